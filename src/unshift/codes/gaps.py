"""What the gaps between a code's tokens mean, and what they cost."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import log

from unshift.codes.reader import LONGEST_SEPARATOR

WORD_MARKS = "/|\\"
_POSSIBLE_WORD_MARKS = "-;,:.+*#~="
# What it costs, in nats, to say that a character is part of a gap.
_USUAL_SEPARATORS = {
    " ": 0.7,
    "\n": 1.0,
    "\r": 0.0,
    ",": 1.5,
    "-": 1.5,
    "/": 1.5,
    ":": 2.0,
    "|": 2.5,
    ";": 2.5,
    ".": 2.5,
}
_OTHER_SEPARATOR = 4.0
_ANOTHER_LENGTH = 3.0


class Spacing:
    """Reads the gaps of a code that spells words.

    The commonest gap parts letters. Another parts words, and so does a line break if nothing else does.
    Punctuation stays.
    """

    def __init__(self, gaps: Sequence[str], usual_letter_gap: str, usual_word_gap: str) -> None:
        self._gaps = gaps
        self._usual = (usual_letter_gap, usual_word_gap)
        self._counts = counts = Counter(gaps[1:-1])
        self.letter_gap = max(
            filter(_can_part_letters, counts),
            # In a text of very short words, the gap between them is the commoner.
            key=lambda gap: (counts[gap] * (2.1 if gap == usual_letter_gap else 1), -len(gap)),
            default=usual_letter_gap,
        )
        self._separators = set(self.letter_gap + WORD_MARKS)
        self._meanings = {gap: self._meaning(gap) for gap in counts}
        if not any(" " in meaning for meaning in self._meanings.values()):
            self._find_word_gap()

    def meanings(self) -> list[str]:
        """What each gap stands for."""
        first = self._meaning(self._gaps[0], is_edge=True).lstrip(" ")
        last = self._meaning(self._gaps[-1], is_edge=True).rstrip(" ")
        return [first, *map(self._meanings.__getitem__, self._gaps[1:-1]), last] if self._gaps[1:] else [first]

    def cost(self) -> float:
        """The cost in nats of all that `meanings` leaves out: which gaps there are, and where each is used."""
        alike: dict[str, list[int]] = {}
        for gap, count in self._counts.items():
            alike.setdefault(self._meanings[gap], []).append(count)
        edges = [self._gaps[0], self._gaps[-1].rstrip()]
        runs = {run for gap in [*self._counts, *edges] for is_dropped, run in self._runs(gap) if is_dropped}
        return sum(map(_entropy, alike.values())) + sum(map(_gap_cost, sorted(runs.difference(self._usual))))

    def _find_word_gap(self) -> None:
        for gap, count in self._counts.most_common(3):
            meaning = self._meanings[gap].strip()
            if meaning and meaning in _POSSIBLE_WORD_MARKS and count >= max(2, len(self._gaps) / 12):
                self._separators.update(meaning)
                self._meanings = {gap: self._meaning(gap) for gap in self._counts}
                return
        self._meanings |= {gap: " " for gap, meaning in self._meanings.items() if meaning in ("\n", "\r\n")}

    def _runs(self, gap: str) -> list[tuple[bool, str]]:
        runs = groupby(gap, lambda character: character in self._separators or character.isspace())
        return [(is_separator, "".join(run)) for is_separator, run in runs]

    def _meaning(self, gap: str, is_edge: bool = False) -> str:
        runs = self._runs(gap)
        if self.letter_gap == " " and len(runs) == 2 and runs[0][1] in ".,;:!?" and runs[1][1] == " ":
            return gap  # Punctuation that clings to the token before it ends a word.
        return "".join(self._break(run, is_edge) if is_separator else run for is_separator, run in runs)

    def _break(self, run: str, is_edge: bool) -> str:
        line_ends = "".join(re.findall("\r?\n", run))
        if line_ends and (is_edge or "\n" not in self.letter_gap):
            return line_ends
        return "" if run == self.letter_gap else " "


def dropped_cost(gaps: Sequence[str], usual: str) -> float:
    """The cost in nats of gaps that mean nothing."""
    counts = Counter(gaps[1:-1])
    # The first token often has the end of a gap before it, as in 0x48, 0x69.
    edges = [edge for edge in (gaps[0].strip(), gaps[-1].strip()) if not any(edge in gap for gap in counts)]
    return _entropy(counts.values()) + sum(_gap_cost(gap) for gap in [*counts, *edges] if gap != usual)


def grouping_cost(groups: Sequence[str]) -> float:
    """The cost in nats of where a stream of digits was broken."""
    lengths = Counter(map(len, groups[:-1]))
    return _entropy(lengths.values()) + _ANOTHER_LENGTH * max(len(lengths) - 1, 0)


def _can_part_letters(gap: str) -> bool:
    return len(gap) <= LONGEST_SEPARATOR and set(gap).isdisjoint("{}" if len(gap) == 1 else "{}0123456789")


def _gap_cost(gap: str) -> float:
    """A character that is repeated is named once."""
    runs = ((character, len(list(run))) for character, run in groupby(gap))
    return sum(_USUAL_SEPARATORS.get(character, _OTHER_SEPARATOR) + log(count) for character, count in runs)


def _entropy(counts: Iterable[int]) -> float:
    counts = list(counts)
    total = sum(counts)
    return sum(count * log(total / count) for count in counts)

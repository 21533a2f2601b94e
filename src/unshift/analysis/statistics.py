"""Letter statistics, as data."""

import codecs
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from math import log
from typing import NamedTuple

from unshift.alphabets import MOST_MARKS, Alphabet, composed
from unshift.analysis.features import LONGEST_PERIOD
from unshift.analysis.resemblance import Resemblance, resemblance_of
from unshift.families.shifts.ciphers import Caesar
from unshift.languages import Language
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.frequencies import coincidence
from unshift.languages.layout import tidy
from unshift.languages.model import model_of
from unshift.native.rewriting import tally

_OPENING = 60  # Characters shown of each shift.


class Period(NamedTuple):
    period: int
    index_of_coincidence: float


class Shift(NamedTuple):
    key: int
    score: float  # Bits a letter by which the language explains this reading better than chance does.
    start: str


@dataclass(frozen=True)
class Analysis:
    """`counts` covers every letter of the text, and the rest the letters of the resemblance's alphabet in a sample."""

    counts: Mapping[str, int]
    resemblance: Resemblance
    shifts: tuple[Shift, ...]
    periods: tuple[Period, ...]
    sampled_letters: int

    @property
    def letters(self) -> int:
        return sum(self.counts.values())

    @property
    def index_of_coincidence(self) -> float:
        return coincidence(list(self.counts.values()))

    @property
    def observed(self) -> dict[str, float]:
        """Each letter's share of the text's uses of the alphabet."""
        counts = {letter: self.counts.get(letter, 0) for letter in self.resemblance.alphabet.letters}
        return {letter: count / (sum(counts.values()) or 1) for letter, count in counts.items()}

    @property
    def expected(self) -> dict[str, float]:
        """The same in the language."""
        letters = self.resemblance.alphabet.letters
        return dict(zip(letters, model_of(self.resemblance.language).frequencies(letters), strict=True))

    @property
    def language_coincidence(self) -> float:
        return sum(share * share for share in self.expected.values())

    @property
    def random_coincidence(self) -> float:
        return 1 / len(self.resemblance.alphabet)

    @property
    def best_shift(self) -> Shift:
        return max(self.shifts, key=lambda shift: shift.score)


def analyze(chunks: Iterable[bytes], sample: str, passage: str, language: Language | None = None) -> Analysis:
    """`chunks` is the whole text in UTF-8. Periods come from `sample`, and scores from the shorter `passage`."""
    sample, passage = tidy(sample), tidy(passage)
    resemblance = resemblance_of(passage, language)
    alphabet = resemblance.alphabet
    counts: Counter[str] = Counter()
    for letter, count in _count_letters(chunks).items():
        counts[_small(letter, alphabet)] += count
    positions = _positions(sample, alphabet)
    longest = min(LONGEST_PERIOD, len(positions) // 2)
    periods = (Period(length, _mean_coincidence(positions, length, len(alphabet))) for length in range(1, longest + 1))
    opening = " ".join(sample.split(maxsplit=_OPENING))[:_OPENING]
    if not _positions(opening, alphabet):
        opening = " ".join(passage.split())[:_OPENING]
    shifts = _shifts(passage, opening, resemblance.language, alphabet)
    return Analysis(dict(sorted(counts.items())), resemblance, tuple(shifts), tuple(periods), len(positions))


def _mean_coincidence(positions: bytes, period: int, size: int) -> float:
    """The index of coincidence of the letters under each letter of a key of this length."""
    columns = (positions[start::period] for start in range(period))
    return sum(coincidence(list(map(column.count, range(size)))) for column in columns) / period


def _positions(text: str, alphabet: Alphabet) -> bytes:
    return bytes(place for place in map({c: alphabet.find(c) for c in set(text)}.__getitem__, text) if place >= 0)


def _count_letters(chunks: Iterable[bytes]) -> dict[str, int]:
    counts = array("q", [0]) * 0x110000
    held = ""
    for text in codecs.iterdecode(chunks, "utf-8", "replace"):
        # The next chunk may bring marks for the last letter, so the end waits.
        text = composed(held + text)
        tally(text[:-MOST_MARKS].encode(), counts)
        held = text[-MOST_MARKS:]
    tally(held.encode(), counts)
    return {chr(point): counts[point] for point in compress(range(len(counts)), counts) if chr(point).isalpha()}


def _small(letter: str, alphabet: Alphabet) -> str:
    """The alphabet knows that Turkish I is the capital of ı."""
    position = alphabet.find(letter)
    return alphabet.letters[position] if position >= 0 else letter.lower()[0]


def _shifts(passage: str, opening: str, language: Language, alphabet: Alphabet) -> Iterator[Shift]:
    letters = len(_positions(passage, alphabet))
    noise = noise_cost(passage)
    for key in range(len(alphabet) if letters else 0):
        cipher = Caesar(key, alphabet)
        saved = noise - text_cost(cipher.decrypt(passage), language)
        yield Shift(key, saved / log(2) / letters, cipher.decrypt(opening))

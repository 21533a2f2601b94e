"""Finds the ciphertext in a text by the cheapest path, and then the few likeliest places for its ends."""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from itertools import accumulate, islice, pairwise, product
from math import inf
from operator import sub

from unshift.ciphers.scopes import Span
from unshift.languages import Language
from unshift.languages.layout import layout_of
from unshift.languages.model import UNIT
from unshift.reading.labels import KEYED, PLAIN, UNREAD, Row, Stretch, cheapest_rows, joined, labelled
from unshift.reading.prices import Characters

_MOST_STRETCHES, _MOST_WAYS = 3, 6  # That are tried by themselves, and ways to place the two ends of each.
_SHORTEST_DATA, _SHORTEST_OF_SEVERAL = 24, 8  # Characters. Some step betters any few.
_IN_WRITING, _LEAST_EXCESS = 2.2, 12.0  # Nats a character that prose seldom costs, and nats beyond that.
_MARGIN = 6.0  # Nats. A way that is this much dearer than the best is not tried.
# In nats, to open a stretch in a rarer language or without word breaks: any ciphertext has a word that would pass.
_RARER_LANGUAGE, _RUN_ON = 8.0, 8.0
# Fitted to the clutter benchmark. A model of the ciphertext that is fitted on the spot is a poor one, so it is given
# this many nats a character, and the evidence counts for only this share of what it says.
_HEAD_START, _TRUST = 0.8, 0.5
_QUOTED, _LINE = r"""(?<!\w)(?:"(.+?)"|“(.+?)”|'(.+?)'|`(.+?)`)(?!\w)""", ".+"
_DATA = r"[\w+/%-]{16,}=*"
_PAIRS = {'""', "''", "``", "“”", "‘’", "«»", "()", "[]", "<>"}
_TRIMMED = re.compile(r"(?s)\S(?:.*\S)?")


class Segmentation:
    """Only what lies within `spans` can be ciphertext."""

    def __init__(self, text: str, spans: list[Span], languages: dict[Language, float]) -> None:
        self.text, self.spans = text, spans
        self.characters = characters = Characters(text)
        self._everything = self._within([Stretch(0, len(text), PLAIN)], PLAIN)
        ranked = sorted(languages, key=languages.__getitem__)
        ranked = [each for each in ranked if each.script in layout_of(text).letters] or ranked[:1]
        writing = {each: characters.as_writing(each) for each in ranked}
        self.language = self._plainest(writing)
        # What each character costs if it is left as it is: in that language, or in the likeliest of another script.
        chosen = dict.fromkeys([self.language, *{each.script: each for each in reversed(ranked)}.values()])
        rows = [Row(PLAIN, *row) for each in chosen for row in zip(writing[each], (0.0, _RUN_ON), strict=True)]
        self._outside = b"".join(row.prices[start:end] for start, end, row in cheapest_rows(characters, rows))

    def _plainest(self, writing: dict[Language, list[bytes]]) -> Language:
        languages = list(writing)
        rows = [
            Row(index, prices, _RARER_LANGUAGE * bool(index) + more)
            for index, language in enumerate(languages)
            for prices, more in zip(writing[language], (0.0, _RUN_ON), strict=True)
        ]
        sizes = Counter({0: 0})
        for start, end, label in labelled(self.characters, rows):
            sizes[label] += (end - start) * (label != UNREAD)
        return languages[max(sizes, key=sizes.__getitem__)]

    def ciphertexts(self) -> Iterator[list[Span]]:
        """The few longest stretches that are no plain text, each with its likeliest ends, and then all together."""
        rows = [Row(PLAIN, self._outside), Row(UNREAD, self.characters.like(0, len(self.text)))]
        unread = self._within(labelled(self.characters, rows), UNREAD)
        longest = nsmallest(_MOST_STRETCHES, unread, key=lambda span: span[0] - span[1])
        for start, end in self._dearest():
            if not any(first <= (start + end) // 2 < last for first, last in unread):
                yield [(start, end)]
                longest.append((start, end))
        for start, end in longest:
            yield from self._enclosing(_QUOTED, start, end)
            yield from ([span] for span in self._likeliest_ends(start, end))
            yield from self._enclosing(_DATA, start, end, least=_SHORTEST_DATA)
        yield [(start, end) for start, end in unread if end - start >= _SHORTEST_OF_SEVERAL]
        for start, end in longest[:1]:  # A text that was only rearranged may pass for writing in places.
            yield from self._enclosing(_LINE, start, end)

    def _dearest(self) -> list[Span]:
        """The tokens furthest from writing, if any. A short ciphertext may not repay two changes of label."""
        most, dearest, excess, start = UNIT * _LEAST_EXCESS, [], 0.0, 0
        for token in re.finditer(r"\S+", self.text):
            if excess <= 0:
                excess, start = 0.0, token.start()
            excess += sum(self._outside[token.start() : token.end() + 1]) - UNIT * _IN_WRITING * (len(token[0]) + 1)
            if excess > most:
                most, dearest = excess, [Stretch(start, token.end(), UNREAD)]
        return self._within(dearest, UNREAD)

    def read_by_key(self, plaintext: str, language: Language) -> Iterator[list[Span]]:
        """Where the key reads best; the few longest such stretches alone; and all that is not plain as it stands."""
        rows = [Row(KEYED, prices) for prices in Characters(plaintext).as_writing(language)]
        stretches = labelled(self.characters, [*rows, Row(PLAIN, self._outside)])
        yield (keyed := self._within(stretches, KEYED))
        yield from ([span] for span in nsmallest(_MOST_STRETCHES, keyed, key=lambda span: span[0] - span[1]))
        yield self._within(joined(Stretch(a, b, KEYED if own == UNREAD else own) for a, b, own in stretches), KEYED)

    def is_everything(self, spans: list[Span]) -> bool:
        """Marks between them make no difference, but words do."""
        has_words_between = any(re.search(r"\w", self.text[end:start]) for (_, end), (start, _) in pairwise(spans))
        joined_up = self._within([Stretch(start, end, PLAIN) for start, end in spans], PLAIN)
        return (spans if has_words_between else joined_up) == self._everything

    def cost_of_ends(self, spans: list[Span]) -> float:
        """Once a quote or a bracket has opened a part, it is no surprise that its fellow closes it."""
        starts, ends = self.characters.starts, self.characters.ends
        cost = 0
        for start, end in spans:
            is_enclosed = start > 0 and self.text[start - 1] + self.text[end : end + 1] in _PAIRS
            prices = (self._price(starts, start), self._price(ends, end))
            cost += min(prices) if is_enclosed else sum(prices)
        return cost / UNIT

    def _likeliest_ends(self, start: int, end: int) -> list[Span]:
        """A ciphertext is of one kind throughout, so its ends are where the text stops being like its middle."""
        middle, characters = (start + end) // 2, self.characters
        first, last = next(span for span in self.spans if span[0] <= middle < span[1])
        dearer_inside = map(sub, characters.like(start, end), self._outside)
        excess = [0.0, *accumulate(_TRUST * (more - UNIT * _HEAD_START) for more in dearer_inside)]  # Up to each place.
        starts = ((self._price(characters.starts, at) - excess[at], at) for at in range(first, middle + 1))
        places = (at for at in range(middle + 1, last + 1) if self.text[at - 1] not in "\r\n")
        ends = ((self._price(characters.ends, at) + excess[at], at) for at in places)
        pairs = product(nsmallest(_MOST_WAYS, starts), nsmallest(_MOST_WAYS, ends))
        ways = nsmallest(_MOST_WAYS, ((a + b, (opens, closes)) for (a, opens), (b, closes) in pairs))
        return [span for cost, span in ways if cost <= ways[0][0] + UNIT * _MARGIN]

    def _enclosing(self, pattern: str, start: int, end: int, least: float = inf) -> Iterator[list[Span]]:
        """The first few matches that hold most of the stretch, or at `least` so many of its characters."""
        spans = (found.span(found.lastindex or 0) for found in re.finditer(pattern, self.text))
        enough = min((end - start) / 2, least)
        holding = (span for span in spans if min(span[1], end) - max(span[0], start) > enough)
        return (self._within([Stretch(*span, UNREAD)], UNREAD) for span in islice(holding, _MOST_STRETCHES))

    def _price(self, prices: bytes, at: int) -> int:
        """An end that the scope already has is free."""
        return 0 if at == len(self.text) or any(at in span for span in self._everything) else prices[at]

    def _within(self, stretches: list[Stretch], label: int) -> list[Span]:
        """The parts of this label's stretches that lie in the spans, without the white space at their ends."""
        # White space alone does not part two stretches.
        own = [each for each in stretches if self.text[each.start : each.end].strip()]
        own = [stretch for stretch in joined(own) if stretch.label == label]
        spans = ((max(start, first), min(end, last)) for start, end, _ in own for first, last in self.spans)
        return [found.span() for span in spans if (found := _TRIMMED.search(self.text, *span))]

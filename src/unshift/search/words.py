"""The strategy that tries words as keys: the user's and the message's own first, and then the language's."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from math import log

from unshift.languages import Language, keywords
from unshift.languages.model import UNIT
from unshift.languages.symbols import Translation
from unshift.native.spelling import END
from unshift.search.spaces import FULL_ORDER, KeySpace, Keyword
from unshift.search.strategies import MARGIN, Found, Strategy

LONGEST_KEYWORD = 16
_GLANCE_MARGIN = 12 * UNIT
_KEPT = 12  # Of a batch.
_WORK_A_WORD = 20  # To make its key.


class Form:
    """A way of making keys of `width` places from words, or only from words of that length. `cost` states it.

    A word is judged at first by `length` codes, with n-grams of this `order`.
    """

    def __init__(
        self,
        spell: Callable[[bytes], bytes],
        width: int,
        cost: float = 0.0,
        *,
        same_length: bool = False,
        order: int = FULL_ORDER,
        length: int = 48,
    ) -> None:
        self.spell = spell
        self.width = width
        self.cost = cost
        self.word_length = width if same_length else 0
        self.order = order
        self.length = length


class Words(Strategy):
    """A depth is a batch of words, up to the `last`. The `hints` are batch 0."""

    def __init__(self, form: Form, hints: tuple[str, ...], last: int) -> None:
        self.form = form
        self.last = last
        self.hints = hints

    def attempts(self, done: int, depth: int) -> Sequence[int]:
        return range(done + 1 if done or not self.hints else 0, min(depth, self.last) + 1)

    def is_finished(self, space: KeySpace, depth: int, recurrences: int) -> bool:
        return depth >= self.last

    def attempt(self, space: KeySpace, number: int) -> Found:
        form, language = self.form, space.reader.language
        words = keywords.batch(language, number) if number else self.hints
        spelled, indices = _spelled(language, number or self.hints, space.reader.letters, form.word_length)
        if not (keys := form.spell(spelled)):
            return Found({}, 0, {})
        glanced, work = space.screening_scorer(form.order, form.length).cheapest(keys, form.width, _GLANCE_MARGIN)
        best = sorted(glanced, key=glanced.__getitem__)[:_KEPT]
        costs, more = space.scorer.cheapest(b"".join(best), form.width, MARGIN)
        named = {}
        for key in costs:
            index = indices[_first_index(keys, key)]
            cost = keywords.word_cost(language, number, index) if number else log(2 * (index + 1) * log(len(words) + 2))
            named[key] = Keyword(cost + form.cost, (words[index],))
        return Found(costs, work + more + _WORK_A_WORD * len(indices), named)

    def near(self, space: KeySpace, key: bytes) -> list[bytes]:
        """A word's near miss is a good start for annealing."""
        return [other for strategy in space.part.strategies(space) for other in strategy.near(space, key)]


def _first_index(keys: bytes, key: bytes) -> int:
    at = keys.find(key)
    while at % len(key):
        at = keys.find(key, at + 1)
    return at // len(key)


@lru_cache(maxsize=1024)
def _spelled(
    language: Language, batch: int | tuple[str, ...], letters: str, length: int
) -> tuple[bytes, Sequence[int]]:
    """The words of this length, or of any, as positions among the letters. Then where each is in its batch."""
    if length:
        return _by_length(language, batch, letters).get(length, (b"", ()))
    chosen = keywords.batch(language, batch) if isinstance(batch, int) else batch
    return "\n".join([*chosen, ""]).translate(_positions(letters)).encode("latin-1"), range(len(chosen))


@lru_cache(maxsize=128)
def _by_length(language: Language, batch: int | tuple[str, ...], letters: str) -> dict[int, tuple[bytes, list[int]]]:
    end = bytes([END])
    words = _spelled(language, batch, letters, 0)[0].split(end)
    length_of = list(map(len, words)).__getitem__
    groups = (
        (length, list(indices)) for length, indices in groupby(sorted(range(len(words)), key=length_of), length_of)
    )
    return {length: (end.join(map(words.__getitem__, indices)) + end, indices) for length, indices in groups}


@lru_cache(maxsize=64)
def _positions(letters: str) -> Translation:
    """A square writes J as I. Any other letter that the alphabet lacks is left out."""

    def position(character: str) -> str:
        at = letters.find("i" if character == "j" and "j" not in letters else character, 0, END)
        return chr(END) if character == "\n" else chr(at) if at >= 0 else ""

    return Translation(position)

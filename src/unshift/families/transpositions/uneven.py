"""Myszkowski and AMSCO, the columnar transpositions whose columns are uneven, and their keys."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count as counting
from itertools import cycle, groupby, islice
from math import log

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keyed import keyword, random_keyword
from unshift.ciphers.keys import spelled
from unshift.ciphers.moves import movers
from unshift.errors import one_of
from unshift.families.transpositions.ciphers import Columnar, Reordering
from unshift.families.transpositions.keys import READ, texts_of, width_cost
from unshift.native.grids import Grid, Strips
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.parts import Order
from unshift.search.spaces import COMPARED, KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

_WIDTHS, _FEWEST_ROWS = range(3, 13), 4


class _ByWord(Reordering):
    key_hint = "with a word, such as banana"
    key: str

    def __init__(self, key: str, *, moves: str = "all", scope: str = "all") -> None:
        super().__init__(moves=moves, scope=scope)
        self._freeze(key=keyword(key))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _grid(self, cells: list[str], ranks: Sequence[int]) -> pictures.Part:
        """Columns of one rank are read together."""
        in_rank = dict.fromkeys(sorted(ranks), "")
        for cell, rank in zip(cells, cycle(ranks)):
            in_rank[rank] += cell
        read = ((f"Column {rank}", line) for rank, line in in_rank.items())
        return pictures.grid(pictures.in_rows(cells, len(ranks)), top=ranks, read=read)


class Myszkowski(_ByWord):
    """A columnar transposition in which the columns under equal letters are read together, row by row."""

    name = "myszkowski"

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        word = random_keyword(chance)[:7]
        return "".join(chance.sample(word + word[:2], len(word) + 2))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return pictures.Picture(
            "The plaintext is written in rows, and read by numbered columns. Equal ones are read together, row by row.",
            self._grid(list(movers(plain, self.moves)), [sorted(set(self.key)).index(own) + 1 for own in self.key]),
        )

    def _sources(self, count: int) -> Iterator[int]:
        for letter in sorted(set(self.key)):
            columns = [column for column, own in enumerate(self.key) if own == letter]
            rows = range(0, count, len(self.key))
            yield from (start + column for start in rows for column in columns if start + column < count)


class Amsco(_ByWord):
    """A columnar transposition whose cells hold one letter and two in turn, along the rows and down the columns.

    The first cell has one, or two in the dialect `two`.
    """

    name = "amsco"
    settings = ("moves", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {**Reordering.choices, "dialect": ("usual", "two")}
    dialect: str = "usual"

    def __init__(self, key: str, *, moves: str = "all", dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(key, moves=moves, scope=scope)
        self._freeze(dialect=one_of(self.choices["dialect"], dialect, "dialect of amsco"))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return random_keyword(chance)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        placed = zip(_columns_in_turn(len(self.key), self.dialect), movers(plain, self.moves), strict=False)
        cells = ["".join(character for _, character in cell) for _, cell in groupby(placed, key=lambda own: own[0])]
        return pictures.Picture(
            "The cells hold one character and two in turn. The ciphertext is their columns, by number.",
            self._grid(cells, Columnar(self.key).ranks),
        )

    def _sources(self, count: int) -> Iterable[int]:
        columns = [array("I") for _ in self.key]
        for place, column in enumerate(islice(_columns_in_turn(len(self.key), self.dialect), count)):
            columns[column].append(place)
        return (place for column in sorted(range(len(columns)), key=self.key.__getitem__) for place in columns[column])


def _columns_in_turn(width: int, dialect: str) -> Iterator[int]:
    """The column of each character."""
    for row in counting(dialect == "two"):
        for column in range(width):
            yield from [column] * (1 + (row + column) % 2)


def myszkowski(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for text in texts_of(layer, constraints):
        for width in _widths(len(text.codes), constraints):
            kernel = Grid(text.codes, in_blocks=False)
            yield text.space(Myszkowski, Order(width, READ, ties=True), kernel, _as_word, width_cost(width))


def amsco(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for text in (text for text in texts_of(layer, constraints) if len(text.codes) <= COMPARED):
        for width in _widths(len(text.codes) * 2 // 3, constraints):
            for dialect in Amsco.choices["dialect"]:
                columns = bytes(islice(_columns_in_turn(width, dialect), len(text.codes)))
                depths, heights = array("i"), array("i", [0]) * width
                for column in columns:
                    depths.append(heights[column])
                    heights[column] += 1
                kernel, cost = Strips(text.codes, columns, depths, heights), width_cost(width) + log(2)
                yield text.space(Amsco, Order(width, READ), kernel, _as_word, cost, dialect=dialect)


def _widths(cells: int, constraints: Constraints) -> list[int]:
    usual = [width for width in _WIDTHS if width * _FEWEST_ROWS <= cells]
    return [width for width in constraints.key_lengths(usual) if 1 < width <= min(cells, len(LATIN))]


def _as_word(ranks: bytes) -> tuple[object, ...]:
    return (spelled(ranks, LATIN.letters),)

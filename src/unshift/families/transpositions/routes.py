"""Routes through a grid and skips round a ring, and their keys."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import gcd, log

from unshift.alphabets import Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keys import whole_number
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted
from unshift.families.transpositions.ciphers import WIDEST_KEY, Reordering
from unshift.families.transpositions.keys import NARROW, Transposed, texts_of, width_cost
from unshift.native.grids import Listed
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.parts import Numbers
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

# With estimates of their shares.
ROUTES = {"spiral": 0.35, "snake": 0.25, "anticlockwise": 0.2, "row-snake": 0.1, "columns": 0.1}
CORNERS = {"top-left": 0.55, "top-right": 0.15, "bottom-left": 0.15, "bottom-right": 0.15}
_RAGGED, _WITH_A_BLANK = 0.2, 0.2  # Of grids, that the last row is short. Of skips, that a blank place is counted.
_WIDEST, _WIDEST_RAGGED = 60, 12
_LONGEST, _READ = 3000, 80  # Characters of a message that is searched, and of each of its readings.
_DRAWN_WIDTHS = range(3, 21)  # In rows as wide as its step, a skip runs down the columns.


class Route(Reordering):
    """Writes rows of this `width`, and reads them along a route from a corner. A short last row has no more cells.

    A `spiral` runs clockwise, and an `anticlockwise` the other way. A `snake` runs along the columns, there and back, a
    `row-snake` along the rows, and `columns` takes each column in the same direction.
    """

    name = "route"
    key_hint = "with width,route, such as 5,spiral or 5,snake, and perhaps a corner such as top-right"
    width: int
    route: str
    corner: str

    def __init__(
        self,
        width: int | str,
        route: str = "spiral",
        corner: str = "top-left",
        *,
        moves: str = "all",
        scope: str = "all",
    ) -> None:
        super().__init__(moves=moves, scope=scope)
        if not 1 <= (columns := whole_number(width) or 0) <= WIDEST_KEY:
            raise InvalidKey(f"{quoted(width)} is not a width: give a key {self.key_hint}")
        self._freeze(width=columns, route=one_of(ROUTES, route, "route"), corner=one_of(CORNERS, corner, "corner"))

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        return [part.strip() for part in key.split(",", 2)]

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return f"{chance.randint(4, 9)},{chance.choice(['spiral', 'snake'])}"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "The plaintext is written in rows, and read along the route. The numbers give each cell's turn."
        return pictures.Picture(caption, self._numbered_grid(plain, self.width))

    def _arguments(self) -> tuple[object, ...]:
        return (self.width, self.route, *[self.corner] * (self.corner != "top-left"))

    def _sources(self, count: int) -> Iterator[int]:
        rows, columns = range(0, count, self.width), range(self.width)
        rows, columns = rows[:: -1 if "bottom" in self.corner else 1], columns[:: -1 if "right" in self.corner else 1]
        # Starting from these two corners mirrors the grid, and so a spiral's direction.
        is_mirrored = self.corner in ("top-right", "bottom-left")
        if self.route in ("spiral", "anticlockwise"):
            places = _spiral(rows, columns) if (self.route == "spiral") != is_mirrored else _spiral(columns, rows)
        else:
            lines, along = (rows, columns) if self.route == "row-snake" else (columns, rows)
            ways = (along, along if self.route == "columns" else along[::-1])
            places = (line + step for turn, line in enumerate(lines) for step in ways[turn % 2])
        return (place for place in places if place < count)


def _spiral(lines: range, along: range) -> Iterator[int]:
    """A cell's place is the sum of its line's and its step's. Each side is peeled off, and the rest is turned."""
    while lines and along:
        yield from (lines[0] + step for step in along)
        lines, along = along[::-1], lines[1:]


class Skip(Reordering):
    """Takes every `step`th character from the first, going round.

    In the dialect `blank`, the count starts from a blank place before the first, and goes round through it.
    """

    name = "skip"
    settings = ("moves", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {**Reordering.choices, "dialect": ("usual", "blank")}
    key_hint = "with a whole number, such as 7"
    step: int
    dialect: str = "usual"

    def __init__(self, step: int | str, *, moves: str = "all", dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(moves=moves, scope=scope)
        if not 1 <= (number := whole_number(step) or 0) < 10**9:
            raise InvalidKey(f"{quoted(step)} is not a step: give a whole number, such as 7")
        self._freeze(step=number, dialect=one_of(self.choices["dialect"], dialect, "dialect of skip"))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return str(chance.choice([23, 29, 31, 37, 41, 43, 47]))  # Few lengths have one of these as a factor.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return pictures.Picture(
            f"The plaintext is read in steps of {self.step}, round and round. The numbers give each cell's turn.",
            self._numbered_grid(plain, self.step if self.step in _DRAWN_WIDTHS else _DRAWN_WIDTHS[-1]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.step,)

    def _sources(self, count: int) -> Iterator[int]:
        blanks = self.dialect == "blank"
        ring = count + blanks
        if count and gcd(self.step, ring) != 1:
            raise UnshiftError(
                f"the step {self.step} shares a factor with the length, {ring}, so it would miss letters: change it"
            )
        return (turn * self.step % ring - blanks for turn in range(blanks, ring))


def routes(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for text in (text for text in texts_of(layer, constraints) if len(text.codes) <= _LONGEST):
        count = len(text.codes)
        usual = [w for w in range(2, min(count // 2, _WIDEST) + 1) if w <= _WIDEST_RAGGED or count % w == 0]
        yield from _space(text, Route, *_routes(count, tuple(constraints.key_lengths(usual))))


def skips_and_narrow_orders(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    """A columnar can read a skip but for where it starts, so they are weighed together."""
    for text in texts_of(layer, constraints):
        yield from (*text.scytales(), *text.orders(NARROW))
        if Skip.name in constraints.ciphers and len(text.codes) <= _LONGEST:
            yield from _skips(text, "usual", 1 - _WITH_A_BLANK)
            yield from _skips(text, "blank", _WITH_A_BLANK)


def _skips(text: Transposed, dialect: str, share: float) -> Iterator[KeySpace]:
    blanks = dialect == "blank"
    ring = len(text.codes) + blanks
    steps = [step for step in range(2, ring) if gcd(step, ring) == 1]
    places = range(blanks, min(ring, _READ + blanks))
    openings = [[at * back % ring - blanks for at in places] for back in (pow(step, -1, ring) for step in steps)]
    costs = [width_cost(step) - log(share) for step in steps]
    return _space(text, Skip, [(step,) for step in steps], costs, openings, dialect=dialect)


@lru_cache(maxsize=4)
def _routes(count: int, widths: tuple[int, ...]) -> tuple[list[tuple[object, ...]], list[float], list[list[int]]]:
    """The keys, their costs, and where in the ciphertext each puts the first characters."""
    keys, costs, openings = [], [], []
    for width, route, corner in product(widths, ROUTES, CORNERS):
        order = Route(width, route, corner).order(count)
        keys.append((width, route, corner))
        costs.append(width_cost(width) - log(ROUTES[route] * CORNERS[corner] * (_RAGGED if count % width else 1)))
        openings.append(sorted(range(count), key=order.__getitem__)[:_READ])
    return [*keys], costs, openings


def _space(
    text: Transposed,
    kind: type[Route | Skip],
    keys: Sequence[tuple[object, ...]],
    costs: list[float],
    openings: list[list[int]],
    **settings: str,
) -> Iterator[KeySpace]:
    if keys:
        texts = b"".join(bytes(map(text.codes.__getitem__, opening)) for opening in openings)
        numbers = b"".join(number.to_bytes(2) for number in range(len(keys)))
        part, kernel = Numbers(numbers, 2, lambda key: costs[int.from_bytes(key)]), Listed(texts, len(openings[0]))
        yield text.space(kind, part, kernel, lambda key: keys[int.from_bytes(key)], 0.0, **settings)

"""The keys of two columnar transpositions in a row, which are annealed together."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import lgamma, log, sqrt

from unshift import priors
from unshift.families.transpositions.chains import may_be_chained
from unshift.families.transpositions.ciphers import Columnar
from unshift.families.transpositions.keys import READ, texts_of, width_cost
from unshift.native.annealing import Annealer
from unshift.native.grids import Twice
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Order
from unshift.search.spaces import KeySpace
from unshift.search.strategies import Annealing, Stage, Strategy

_FEWEST_LETTERS, _WIDEST, _READ = 60, 7, 120
_MOVES, _HEAT = 10, 7.0


class _TwoOrders(Order):
    """The ranks of one transposition's columns, and then of another's."""

    def __init__(self, first: int, second: int) -> None:
        super().__init__(first + second, READ)
        self.cost = lgamma(first + 1) + lgamma(second + 1)
        self._widths = (first, second)

    def strategies(self, space: KeySpace) -> list[Strategy]:
        (first, second), read = self._widths, min(space.length, _READ)
        places, start = bytes(range(first + second)), bytes([*range(first), *range(second)])
        heat = _HEAT * sqrt(read / 100)
        stage = Stage(3, _MOVES * (first * second) ** 2, heat, 0.7 * heat)
        return [Annealing(Annealer(self.MOVES, places, places, split=first), start, read, [stage])]

    def neighbours(self, key: bytes) -> list[bytes]:
        inner, outer = key[: self._widths[0]], key[self._widths[0] :]
        return [near + outer for near in super().neighbours(inner)] + [
            inner + near for near in super().neighbours(outer)
        ]

    def tidied(self, key: bytes) -> bytes:
        return key


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for text in texts_of(layer, constraints) if may_be_chained(layer, constraints, _FEWEST_LETTERS) else ():
        for first, second in product(range(2, _WIDEST + min(constraints.effort, 3)), repeat=2):
            part, kernel = _TwoOrders(first, second), Twice(text.codes, first)
            cost = width_cost(first) + width_cost(second) - log(priors.CHAINED)
            space = text.space(Columnar, part, kernel, lambda key: [key], cost)
            space.steps = partial(_outer_first, space.steps, first)
            yield space


def _outer_first(steps: Callable[[bytes], Steps], first: int, key: bytes) -> Steps:
    return (*steps(key[first:]), *steps(key[:first]))

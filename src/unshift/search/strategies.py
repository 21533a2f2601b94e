"""The ways of looking through a space of keys. They know no cipher."""

from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import cache

from unshift.languages.model import UNIT
from unshift.native.annealing import Annealer
from unshift.native.beam import Beam
from unshift.native.kernels import Tableau
from unshift.search.spaces import FULL_ORDER, KeySpace

# Keys with the scorer's costs, the work that it took, and the words that any of the keys are made from.
Found = namedtuple("Found", "costs work keywords", defaults=[{}])

# The order of n-grams, the number of moves, and the first and last temperature in nats.
Stage = namedtuple("Stage", "order moves hot cold")

MARGIN = 25 * UNIT  # Words seldom overturn more of the letters' verdict than this.
_WIDEST_BEAM, _BEAM_GROWTH, _BEAM_A_KEY_KEPT = 250_000, 3, 20
_REHEATS = 4
_RECURRENCES = 4


class Strategy:
    """A search can go to any depth, and its work grows about in step with that."""

    is_quick = False  # Whether an attempt takes less time than starting a thread does.

    def attempts(self, done: int, depth: int) -> Sequence[int]:
        """The attempts that take a search from one depth to another. The last one is the depth that they reach."""
        raise NotImplementedError

    def attempt(self, space: KeySpace, number: int) -> Found:
        raise NotImplementedError

    def is_finished(self, space: KeySpace, depth: int, recurrences: int) -> bool:
        """Once the best key has recurred, more work is unlikely to find a better one."""
        return recurrences >= _RECURRENCES

    def near(self, space: KeySpace, key: bytes) -> list[bytes]:
        """Keys that may better a good one."""
        return []


class EveryValue(Strategy):
    is_quick = True

    def __init__(self, keys: bytes, width: int) -> None:
        self.keys = keys
        self.width = width

    def attempts(self, done: int, depth: int) -> Sequence[int]:
        return [1]

    def attempt(self, space: KeySpace, number: int) -> Found:
        return Found(*space.scorer.cheapest(self.keys, self.width, MARGIN))

    def is_finished(self, space: KeySpace, depth: int, recurrences: int) -> bool:
        return depth > 0


class BeamSearch(Strategy):
    """Settles the places of a tableau's key in this `order`, reading `length` codes. A depth is `unit` keys wide."""

    first_depth = 1  # A later one holds it back until another strategy has failed.

    def __init__(
        self, kernel: Tableau, value_costs: bytes, order: Callable[[], bytes], length: int, unit: int, distinct: bool
    ) -> None:
        self.kernel = kernel
        self.value_costs = value_costs
        self.order = cache(order)
        self.length = length
        self.unit = unit
        self.distinct = distinct

    def attempts(self, done: int, depth: int) -> Sequence[int]:
        return [depth] if depth >= max(_BEAM_GROWTH * done, self.first_depth) else []

    def attempt(self, space: KeySpace, number: int) -> Found:
        keys, work = self.best_keys(space, number)
        if not keys:
            return Found({}, work)
        tidied = b"".join(space.part.tidied(bytes(list(key))) for key in keys)
        costs, more = space.scorer.cheapest(tidied, len(keys[0]), MARGIN)
        return Found(costs, work + more)

    def best_keys(self, space: KeySpace, depth: int) -> tuple[Sequence[Sequence[int]], int]:
        width, judge = min(self.unit * depth, _WIDEST_BEAM), space.reader.n_grams(FULL_ORDER)
        beam = Beam(self.kernel, judge, self.length, self.value_costs, self.distinct, width)
        return beam.search(self.order(), 2 + width // _BEAM_A_KEY_KEPT)


class Annealing(Strategy):
    """Each attempt scrambles `start` and cools it through the stages, reading `length` codes.

    The best key is then cooled again through the `reheat` stages.
    """

    def __init__(
        self, annealer: Annealer, start: bytes, length: int, stages: Sequence[Stage], reheat: Sequence[Stage] = ()
    ) -> None:
        self.annealer = annealer
        self.start = start
        self.length = length
        self.stages = stages
        self.reheat = reheat

    def attempts(self, done: int, depth: int) -> Sequence[int]:
        return range(done + 1, depth + 1)

    def attempt(self, space: KeySpace, number: int) -> Found:
        key, work = self._cooled(space, self.annealer.scrambled(self.start, number), number, self.stages, self.length)
        costs, more = space.scorer.cheapest(key, len(key), 0)
        return Found(costs, work + more)

    def near(self, space: KeySpace, key: bytes) -> list[bytes]:
        seeds = range(_REHEATS if self.reheat else 0)
        return [self._cooled(space, key, seed, self.reheat, space.length)[0] for seed in seeds]

    def _cooled(
        self, space: KeySpace, key: bytes, seed: int, stages: Sequence[Stage], length: int
    ) -> tuple[bytes, int]:
        total = 0
        for order, moves, hot, cold in stages:
            scorer = space.move_scorer(order, length)
            key, work = self.annealer.anneal(scorer, key, seed + moves, moves, round(UNIT * hot), round(UNIT * cold))
            total += work
        return space.part.tidied(key), total

"""The kinds of key. Each knows its values, what they cost, their neighbours, and which strategies find them.

The schedules for annealing are those that found the most keys for the work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache, partial
from itertools import combinations
from math import lgamma, log
from operator import methodcaller
from types import MappingProxyType

from unshift.languages.model import UNIT
from unshift.native.annealing import Annealer
from unshift.native.beam import BARRED
from unshift.native.judges import Judge
from unshift.native.scorers import Decrypting, Relabelling
from unshift.native.sheets import Scorer
from unshift.native.spelling import END, ranks
from unshift.search.spaces import FULL_ORDER, KeySpace
from unshift.search.strategies import Annealing, BeamSearch, EveryValue, Stage, Strategy
from unshift.search.words import LONGEST_KEYWORD, Form

Limits = Mapping[int, bytes]  # The values that are left for some places of a key.


class Part:
    """A key is bytes, a value for each of its places. `cost` is that of stating any one."""

    cost = 0.0
    limits: Limits = MappingProxyType({})

    def strategies(self, space: KeySpace) -> list[Strategy]:
        raise NotImplementedError

    def forms(self) -> list[Form]:
        """The ways in which a word makes such a key."""
        return []

    def needs_words(self, space: KeySpace) -> bool:
        """Whether its other strategies could miss the key."""
        return True

    def forms_like(self, key: bytes) -> list[Form]:
        """Those that could have made this key, if words may have been tried too little to find it."""
        return []

    def cost_of(self, key: bytes) -> float:
        return self.cost

    def choice_cost(self, key: bytes) -> float:
        """Of what the writer was free to choose under this key."""
        return 0.0

    def neighbours(self, key: bytes) -> list[bytes]:
        return []

    def tidied(self, key: bytes) -> bytes:
        """The one way of writing all the keys that decrypt alike."""
        return key

    def limited(self, limits: Limits) -> Part | None:
        """The keys within these limits too, if there are any."""
        other = copy(self)
        both = {place: bytes(set(own).intersection(limits.get(place, own))) for place, own in self.limits.items()}
        other.limits = {**limits, **both}
        return other if all(both.values()) else None

    def scorer(self, space: KeySpace, judge: Judge, length: int) -> Scorer:
        return Decrypting(space.kernel, judge, length, space.crib)

    def move_scorer(self, space: KeySpace, order: int, length: int) -> Scorer:
        return self.scorer(space, space.reader.judge(order), length)

    def _reassigned(self, key: bytes, values: Iterable[int]) -> list[bytes]:
        places = ((place, self.limits.get(place, values)) for place in range(len(key)))
        return [key[:place] + bytes([value]) + key[place + 1 :] for place, own in places for value in own]

    def value_costs(self, usual: bytes, period: int) -> bytes:
        """For a beam: the usual ones in each place, but for the values that the limits bar."""
        costs = bytearray(usual * period)
        for place, values in self.limits.items():
            costs[place * len(usual) : (place + 1) * len(usual)] = bytes([BARRED]) * len(usual)
            for value in values:
                costs[place * len(usual) + value] = usual[value]
        return bytes(costs)


class Numbers(Part):
    """A few numbers, whose values can all be tried. `keys` lie end to end."""

    def __init__(self, keys: bytes, width: int, cost_of: Callable[[bytes], float]) -> None:
        self._strategy = EveryValue(keys, width)
        self._cost_of = cost_of

    def strategies(self, space: KeySpace) -> list[Strategy]:
        return [self._strategy]

    def cost_of(self, key: bytes) -> float:
        return self._cost_of(key)


class Shifts(Part):
    """A sequence of `period` values, each of which acts alone.

    `value_costs` guide a beam, which cannot ask `cost_of`. Each of the `spellings` gives a word's letters their values.
    """

    _ROWS_READ = 24  # More text than this for each place only slows a beam.
    _ROWS_ENOUGH = 12

    def __init__(
        self, period: int, value_costs: bytes, cost_of: Callable[[bytes], float], spellings: Sequence[bytes] = ()
    ) -> None:
        self.cost = period * log(len(value_costs))
        self._period = period
        self._usual_costs = value_costs
        self._cost_of = cost_of
        self._spellings = spellings

    def forms(self) -> list[Form]:
        spells = (methodcaller("translate", table.ljust(256), bytes([END])) for table in self._spellings)
        return [Form(spell, self._period, log(len(self._spellings)), same_length=True) for spell in spells]

    def needs_words(self, space: KeySpace) -> bool:
        return space.length < self._ROWS_ENOUGH * self._period and self._period <= LONGEST_KEYWORD

    def strategies(self, space: KeySpace) -> list[Strategy]:
        kernel = space.tableau
        period, value_costs = kernel.period, self.value_costs(self._usual_costs, kernel.period)
        unit = min(max(600 // space.length, 2), 6)  # The more text, the surer each step.
        in_turn = partial(bytes, range(period))
        return [BeamSearch(kernel, value_costs, in_turn, self._ROWS_READ * period, unit, distinct=False)]

    def cost_of(self, key: bytes) -> float:
        return self._cost_of(key)

    def neighbours(self, key: bytes) -> list[bytes]:
        return self._reassigned(key, range(len(self._usual_costs)))


class Order(Part):
    """The rank of each of `width` places. Annealing reads `length` codes, at a share `heat` of the usual heat.

    With `ties`, places may share a rank. Words are judged at first by `glance` codes.
    """

    WIDEST_IN_FULL = 50  # A wider key gets no more moves, and has too many neighbours to list.
    MOVES = ("swap",) * 3 + ("swap runs",) * 3 + ("slide",) * 9 + ("rotate",)

    def __init__(self, width: int, length: int, heat: float = 1.0, *, ties: bool = False, glance: int = 48) -> None:
        self.cost = lgamma(width + 1) - ties * width * log(log(2))  # Ties make about 1.44 times the orders a place.
        self._width = width
        self._length = length
        self._heat = heat
        self._ties = ties
        self._glance = glance

    def strategies(self, space: KeySpace) -> list[Strategy]:
        places, rows = bytes(range(self._width)), min(self._length, space.length) / self._width
        heat, moves = self._heat * rows**0.7, 50 * min(self._width, self.WIDEST_IN_FULL) ** 2
        annealer = Annealer(self.MOVES + ("assign",) * 12 * self._ties, places, places)
        return [Annealing(annealer, places, self._length, [Stage(4, moves * (1 + self._ties), heat, 0.55 * heat)])]

    def forms(self) -> list[Form]:
        spell = partial(ranks, width=self._width, with_ties=self._ties)
        return [Form(spell, self._width, same_length=True, length=self._glance)]

    def neighbours(self, key: bytes) -> list[bytes]:
        if len(key) > self.WIDEST_IN_FULL:
            return []
        slides = (key[:a] + key[b:c] + key[a:b] + key[c:] for a, b, c in combinations(range(len(key) + 1), 3))
        return [*slides, *map(key.translate, swaps(len(key))), *self._reassigned(key, range(len(key) * self._ties))]

    def tidied(self, key: bytes) -> bytes:
        return ranks(key + bytes([END]), len(key), with_ties=True)


class Map(Part):
    """Any plain letter for each symbol. `uses` counts the symbols, and `shares` are the letters' frequencies."""

    _READ = 600
    _DRAWS = 200

    def __init__(self, uses: list[int], shares: list[float]) -> None:
        self._uses = uses
        # A common letter has more symbols, though not quite in proportion.
        weights = [share**0.8 for share in shares]
        times = [max(round(self._DRAWS * weight / sum(weights)), 2) for weight in weights]
        self._drawn = b"".join(bytes([letter]) * count for letter, count in enumerate(times))
        self._letter_costs = [log(len(self._drawn) / count) for count in times]

    def strategies(self, space: KeySpace) -> list[Strategy]:
        places = range(len(self._uses))
        free = bytes(place for place in places if place not in self.limits)
        start = bytes(self.limits.get(place, b"\0")[0] for place in places)
        heat = 1.3 + 0.26 * min(space.length, self._READ) / len(places)
        fine = Stage(FULL_ORDER, 300 * len(free), heat, 0.5 * heat)
        rough = Stage(3, 1600 * len(free), 0.95 * heat, 0.7 * heat)
        return [Annealing(Annealer(["assign"], free, self._drawn), start, self._READ, [rough, fine], [fine])]

    def cost_of(self, key: bytes) -> float:
        return sum(map(self._letter_costs.__getitem__, key))

    def choice_cost(self, key: bytes) -> float:
        groups: dict[int, list[int]] = {}
        for letter, count in zip(key, self._uses, strict=True):
            groups.setdefault(letter, []).append(count)
        return choice_cost(groups.values())

    def neighbours(self, key: bytes) -> list[bytes]:
        return self._reassigned(key, range(len(self._letter_costs)))

    def scorer(self, space: KeySpace, judge: Judge, length: int) -> Scorer:
        return self.move_scorer(space, FULL_ORDER, length)

    def move_scorer(self, space: KeySpace, order: int, length: int) -> Scorer:
        # Short n-grams tell letters apart less sharply, so the choice among homophones must weigh less too.
        choice = UNIT if order == FULL_ORDER else round(0.8 * UNIT)
        return Relabelling(space.tableau, space.reader.n_grams(order), length, swaps=False, choice=choice)


def choice_cost(groups: Iterable[Iterable[int]]) -> float:
    """The cost of each choice of a symbol from its group. A group lists how often each of its symbols is used."""
    return min(map(sum, zip(*(_group_costs(tuple(counts)) for counts in groups), strict=True)))


@lru_cache(maxsize=4096)
def _group_costs(counts: tuple[int, ...]) -> list[float]:
    """Under each of some Dirichlet priors, from a language's uneven letters to well-chosen homophones."""
    return [
        lgamma(sum(counts) + weight * len(counts))
        - lgamma(weight * len(counts))
        - sum(lgamma(count + weight) - lgamma(weight) for count in counts)
        for weight in (0.7, 2.0, 8.0, 50.0)
    ]


@cache
def swaps(size: int) -> list[bytes]:
    """A table for `translate` for each pair of values."""
    return [bytes.maketrans(bytes((a, b)), bytes((b, a))) for a, b in combinations(range(size), 2)]

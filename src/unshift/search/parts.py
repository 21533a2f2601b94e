"""The kinds of key. Each knows its values, what they cost, their neighbours, and which strategies find them.

The schedules for annealing are those that found the most keys for the work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from math import lgamma, log, sqrt
from types import MappingProxyType

from unshift.languages.model import UNIT
from unshift.native.annealing import Annealer
from unshift.native.beam import BARRED
from unshift.native.judges import Judge
from unshift.native.kernels import Tableau
from unshift.native.scorers import Decrypting, Relabelling
from unshift.native.sheets import Scorer
from unshift.search.spaces import FULL_ORDER, KeySpace
from unshift.search.strategies import Annealing, BeamSearch, EveryValue, Stage, Strategy

Limits = Mapping[int, bytes]  # The values that are left for some places of a key.


class Part:
    """A key is bytes, a value for each of its places. `cost` is that of stating any one."""

    cost = 0.0
    limits: Limits = MappingProxyType({})

    def strategies(self, space: KeySpace) -> list[Strategy]:
        raise NotImplementedError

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

    def _value_costs(self, usual: bytes, period: int) -> bytes:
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
    """A sequence of values, each of which acts alone. `value_costs` guide a beam, which cannot ask `cost_of`."""

    _ROWS_READ = 24  # More text than this for each place only slows a beam.

    def __init__(self, value_costs: bytes, cost_of: Callable[[bytes], float]) -> None:
        self._usual_costs = value_costs
        self._cost_of = cost_of

    def strategies(self, space: KeySpace) -> list[Strategy]:
        kernel = _tableau(space)
        period, value_costs = kernel.period, self._value_costs(self._usual_costs, kernel.period)
        unit = min(max(600 // space.length, 2), 6)  # The more text, the surer each step.
        return [BeamSearch(kernel, value_costs, bytes(range(period)), self._ROWS_READ * period, unit, distinct=False)]

    def cost_of(self, key: bytes) -> float:
        return self._cost_of(key)

    def neighbours(self, key: bytes) -> list[bytes]:
        return self._reassigned(key, range(len(self._usual_costs)))


class Arrangement(Part):
    """A different plain letter for each cipher letter. `labels` is the text: the `used` letters, numbered from 0."""

    _READ = 300
    _SHORT = 60  # Without word breaks, the right key for so few letters is too lonely a peak for annealing.
    _EVIDENCE = (0, 2, 3, 4, 5, 6)  # The worth of a letter that ends a run of this many known ones.

    def __init__(self, size: int, used: int, labels: bytes) -> None:
        self.cost = lgamma(size + 1) - lgamma(size - used + 1)
        self._size = size
        self._used = used
        self._labels = labels

    def strategies(self, space: KeySpace) -> list[Strategy]:
        spare = (plain for plain in range(self._size) if plain not in self._fixed)
        start = bytes(self.limits[place][0] if place in self.limits else next(spare) for place in range(self._size))
        free = bytes(place for place in range(self._size) if place not in self.limits)
        annealer = Annealer(["swap"], bytes(place for place in free if place < self._used), free)
        heat = sqrt(min(space.length, self._READ) / 100)
        stages = [Stage(3, 15_000, 3.8 * heat, 2.0 * heat), Stage(FULL_ORDER, 6000, 3.2 * heat, 1.6 * heat)]
        strategies: list[Strategy] = [Annealing(annealer, start, self._READ, stages)]
        if space.length <= self._SHORT and not space.reader.spaced:
            value_costs = self._value_costs(bytes(self._size), self._used)
            strategies.append(BeamSearch(_tableau(space), value_costs, self._order(), space.length, 700, distinct=True))
        return strategies

    def neighbours(self, key: bytes) -> list[bytes]:
        return list(map(key.translate, _swaps(self._size, self._fixed)))

    def tidied(self, key: bytes) -> bytes:
        return key[: self._used]

    def limited(self, limits: Limits) -> Part | None:
        other = super().limited(limits)
        return other if other and len(set(other.limits.values())) == len(other.limits) else None

    def move_scorer(self, space: KeySpace, order: int, length: int) -> Scorer:
        return Relabelling(_tableau(space), space.reader.n_grams(order), length, swaps=True, choice=0)

    @property
    def _fixed(self) -> frozenset[int]:
        return frozenset(b"".join(self.limits.values()))

    def _order(self) -> bytes:
        """The sooner the model has much to go on, the less likely a beam is to drop the right key."""

        def evidence(place: int) -> int:
            total = run = 0
            for label in self._labels:
                run = min(run + 1, len(self._EVIDENCE) - 1) if label == place or label in order else 0
                total += self._EVIDENCE[run]
            return total

        order = bytearray(sorted(self.limits))
        while len(order) < self._used:
            order.append(max((place for place in range(self._used) if place not in order), key=evidence))
        return bytes(order)


class Square(Part):
    """An arrangement of 25 letters in rows and columns, which may be turned either way without effect."""

    SIDE = 5
    _READ = 400
    _LONGEST_KEYWORD = 16

    def strategies(self, space: KeySpace) -> list[Strategy]:
        cells, read = bytes(range(self.SIDE**2)), min(space.length, self._READ)
        annealer = Annealer(["swap"] * 7 + ["reshuffle"], cells, cells, _reshuffles(self.SIDE))
        heat = min(0.4 + 0.012 * read, 0.8 + 0.01 * read)
        rough, short, fine = (Stage(*each, heat, heat) for each in ((3, 200_000), (3, 40_000), (FULL_ORDER, 5000)))
        return [Annealing(annealer, cells, read, [rough, fine], [short, fine] if read == space.length else [fine])]

    def cost_of(self, key: bytes) -> float:
        """A square is random, or is a keyword and then the other letters in order."""
        keyed = lgamma(len(key) + 1) - lgamma(len(key) + 1 - _keyword_length(key)) + log(self._LONGEST_KEYWORD)
        return log(2) + min(lgamma(len(key)), keyed)

    def neighbours(self, key: bytes) -> list[bytes]:
        return list(map(key.translate, _swaps(len(key), frozenset())))

    def tidied(self, key: bytes) -> bytes:
        """The turn that ends most like a keyword's square."""
        side = self.SIDE
        rows = [key[start : start + side] for start in range(0, len(key), side)]
        turns = (
            b"".join(row[across:] + row[:across] for row in rows[down:] + rows[:down])
            for down, across in product(range(side), repeat=2)
        )
        return min(turns, key=lambda turn: (_keyword_length(turn), turn))


class Order(Part):
    """The rank of each of `width` places. Annealing reads `length` codes, at a share `heat` of the usual heat."""

    WIDEST_IN_FULL = 50  # A wider key gets no more moves, and has too many neighbours to list.
    _MOVES = ["swap"] * 3 + ["swap runs"] * 3 + ["slide"] * 9 + ["rotate"]

    def __init__(self, width: int, length: int, heat: float = 1.0) -> None:
        self.cost = lgamma(width + 1)
        self._width = width
        self._length = length
        self._heat = heat

    def strategies(self, space: KeySpace) -> list[Strategy]:
        places, rows = bytes(range(self._width)), min(self._length, space.length) / self._width
        heat, moves = self._heat * rows**0.7, 50 * min(self._width, self.WIDEST_IN_FULL) ** 2
        return [
            Annealing(Annealer(self._MOVES, places, places), places, self._length, [Stage(4, moves, heat, 0.55 * heat)])
        ]

    def neighbours(self, key: bytes) -> list[bytes]:
        if len(key) > self.WIDEST_IN_FULL:
            return []
        slides = (key[:a] + key[b:c] + key[a:b] + key[c:] for a, b, c in combinations(range(len(key) + 1), 3))
        return [*slides, *map(key.translate, _swaps(len(key), frozenset()))]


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
        return Relabelling(_tableau(space), space.reader.n_grams(order), length, swaps=False, choice=choice)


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


def _tableau(space: KeySpace) -> Tableau:
    assert isinstance(space.kernel, Tableau), "each place of this part must decide letters of its own"
    return space.kernel


@lru_cache(maxsize=32)
def _swaps(size: int, fixed: frozenset[int]) -> list[bytes]:
    pairs = combinations((value for value in range(size) if value not in fixed), 2)
    return [bytes.maketrans(bytes((a, b)), bytes((b, a))) for a, b in pairs]


def _keyword_length(square: bytes) -> int:
    """How many letters come before those that are in alphabetical order."""
    return next((cell for cell in range(len(square) - 1, 0, -1) if square[cell - 1] > square[cell]), 0)


@cache
def _reshuffles(side: int) -> bytes:
    """Every other order of the rows, and of the columns, and the flip. These keep most of a square's pairs."""
    cells, orders = list(product(range(side), repeat=2)), [(0, *rest) for rest in permutations(range(1, side))][1:]
    rows = [order[row] * side + column for order in orders for row, column in cells]
    columns = [row * side + order[column] for order in orders for row, column in cells]
    return bytes(rows + columns + 2 * [column * side + row for row, column in cells])

"""The search for the order of the columns at one width."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf, lgamma, log

from unshift.families.transpositions.ciphers import Columnar, Permutation
from unshift.languages.model import UNIT
from unshift.native.annealing import shuffled
from unshift.native.judging import Judge, Repeats
from unshift.native.reordering import Grid
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.solvers.moving import WIDEST, Find, Moving, width_cost

KINDS: tuple[type[Columnar | Permutation], ...] = (Columnar, Permutation)
SCYTALES = 0.25  # An estimate of their share of columnar keys.
NARROW = 9  # Most keys are no wider, and all these widths together take a tenth of the work.
READ = 240  # Characters that annealing reads.
COMPARED = 2000  # Characters by which keys of different widths are compared.

# These found the most keys for the work. The temperatures are in nats, for a grid of one row.
_ORDER, _PATIENCE = 4, 8 * UNIT
_HOT, _COLD, _HEAT_BY_ROWS = 1.0, 0.55, 0.7
_HEAT_OF_REPEATS = 0.4  # They tell neighbours apart less sharply than a language does.
_MOVES_A_MILLISECOND, _REPEATS_A_MILLISECOND = 3000, 250_000  # Repeats are counted over the whole text at each move.
_NEAR, _EXPLORED = 12.0, 6  # Nats behind the best key, and how many keys have their neighbours costed.
_KEY_PER_CHARACTER = 0.8  # A key that costs more nats than this could make any text read.
_WIDEST_BLOCK, _ROWS_FOR_WIDE_BLOCKS = 50, 12


class Trial:
    """One cipher and width. Annealing reads only `read` characters. `cost` is that of stating any of its keys."""

    def __init__(
        self, moving: Moving, judge: Judge, kind: type[Columnar | Permutation], width: int, read: int, cost: float
    ) -> None:
        self.moving = moving
        self.judge = judge
        self.kind = kind
        self.width = width
        self.read = min(read, judge.length)
        self.cost = cost + moving.cost + width_cost(width) + lgamma(width + 1)
        self.cost -= log(1 - SCYTALES) if kind is Columnar else 0.0
        self.found: Counter[tuple[int, bytes]] = Counter()

    @property
    def total(self) -> float:
        return min(self.found)[0] / UNIT + self.cost if self.found else inf

    @property
    def recurrences(self) -> int:
        least = min(self.found, default=(0,))[0]
        return sum(count for (cost, _), count in self.found.items() if cost == least)

    @property
    def best(self) -> Columnar | Permutation:
        return self.cipher(min(self.found)[1])

    @property
    def milliseconds_a_move(self) -> float:
        if isinstance(self.judge, Repeats):
            return self.read / _REPEATS_A_MILLISECOND
        return max(self.width / WIDEST, 1) / _MOVES_A_MILLISECOND

    def restart(self, seed: int, moves: int) -> tuple[int, bytes]:
        columns, heat = bytes(range(self.width)), UNIT * (self.read / self.width) ** _HEAT_BY_ROWS
        heat *= _HEAT_OF_REPEATS if isinstance(self.judge, Repeats) else 1
        key, hot, cold = shuffled(columns, columns, seed), round(_HOT * heat), round(_COLD * heat)
        key = self._grid(self.read).anneal(key, seed + moves, moves, hot, cold, _ORDER, _PATIENCE)
        return self._grid(COMPARED).cost(key), key

    def include(self, cipher: Columnar | Permutation) -> None:
        key = bytes(rank - 1 for rank in cipher.ranks)
        self.found[self._grid(COMPARED).cost(key), key] += 1

    def finds(self, margin: float, explored: int) -> list[Find]:
        """The keys found, and those near the best few that cost at most `margin` more."""
        grid, costs = self._grid(COMPARED), {key: cost for cost, key in self.found}
        done: set[bytes] = set()
        for _ in range(explored if self.width <= _WIDEST_BLOCK else 0):
            if (key := min(costs.keys() - done, key=lambda key: (costs[key], key), default=None)) is None:
                break
            done.add(key)
            costs |= grid.nearby(key, min(costs.values()) + round(UNIT * margin) - costs[key])
        keys = sorted(costs, key=costs.__getitem__)[: self.moving.judges]
        return [(self.cipher(key), self.cost, self.cost + costs[key] / UNIT) for key in keys]

    def cipher(self, key: bytes) -> Columnar | Permutation:
        return self.kind(key, moves=self.moving.moves)

    def _grid(self, count: int) -> Grid:
        return Grid(self.judge, self.width, self.kind is Permutation, min(count, self.judge.length))


def trials_of(moving: Moving, judge: Judge, constraints: Constraints, read: int) -> list[Trial]:
    """One for each cipher and width. Each reads `read` characters, or more if that would be few rows."""
    return [
        Trial(moving, judge, kind, width, max(read, _ROWS_FOR_WIDE_BLOCKS * width), constraints.ciphers[kind.name])
        for kind in KINDS
        if kind.name in constraints.ciphers
        for width in _widths(kind, moving.count, constraints.key_length)
    ]


def best_finds(trials: Sequence[Trial]) -> list[Find]:
    """The keys of the leading trials, and their neighbours."""
    leaders = sorted((trial for trial in trials if trial.found), key=lambda trial: trial.total)[:4]
    near = [trial for trial in leaders if trial.total < leaders[0].total + _NEAR]
    return [find for trial in near for find in trial.finds(_NEAR, _EXPLORED)]


def _widths(kind: type[Columnar | Permutation], count: int, given: int | None) -> list[int]:
    if given:
        return [given] if 1 < given <= min(count, 255) else []
    widths = [width for width in range(2, WIDEST + 1) if lgamma(width + 1) < _KEY_PER_CHARACTER * count]
    if kind is Permutation:
        # A small grid used over and over is a wide block, and its user fills the last one.
        widest = min(_WIDEST_BLOCK, count // _ROWS_FOR_WIDE_BLOCKS)
        widths += [width for width in range(WIDEST + 1, widest + 1) if count % width == 0]
    return widths


def restart(trials: Sequence[Trial], times: int, thoroughness: int, budget: Budget) -> None:
    """Anneal each trial afresh, with `thoroughness` moves for each pair of columns."""
    tasks = [
        (trial, trial.found.total() + seed, thoroughness * min(trial.width, _WIDEST_BLOCK) ** 2)
        for trial in trials
        for seed in range(times)
    ]
    if tasks:
        milliseconds = sum(moves * trial.milliseconds_a_move for trial, _, moves in tasks)
        outcomes = budget.map("transposition", lambda task: Trial.restart(*task), tasks, milliseconds / len(tasks))
        for (trial, _, _), outcome in zip(tasks, outcomes, strict=True):
            trial.found[outcome] += 1

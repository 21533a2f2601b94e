"""Shares the restarts of an annealer among rival trials: languages, alphabets and places for a crib."""

from __future__ import annotations

from collections import Counter
from math import inf

from unshift.languages.model import UNIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from unshift.search.budget import Budget

    Kind = TypeVar("Kind", bound="Trial")


class Trial:
    """One search. `cost` states all but the text, and `milliseconds` is the nominal work of a restart."""

    def __init__(self, cost: float, milliseconds: float) -> None:
        self.cost = cost
        self.milliseconds = milliseconds
        self.found: Counter[tuple[int, bytes]] = Counter()

    def restart(self, seed: int) -> tuple[int, bytes]:
        """The cost and key that annealing reaches from a random start."""
        raise NotImplementedError

    @property
    def total(self) -> float:
        return min(self.found)[0] / UNIT + self.cost if self.found else inf

    @property
    def is_settled(self) -> bool:
        """Whether more restarts are unlikely to find a better key."""
        raise NotImplementedError


def shortlist(trials: Sequence[Kind], budget: Budget, name: str, restarts: int, finalists: int) -> list[Kind]:
    """The best trials, after rounds that give each this many restarts and then drop the worse half."""
    kept = list(trials)
    while len(kept) > finalists:
        restart(kept, budget, name, restarts)
        kept = sorted(kept, key=lambda trial: trial.total)[: max(len(kept) // 2, finalists)]
    return kept


def settle(trials: Sequence[Trial], budget: Budget, name: str, restarts: int, rounds: int) -> None:
    """Give each trial this many restarts a round, until the best is settled."""
    for _ in range(rounds if trials else 0):
        restart(trials, budget, name, restarts)
        if min(trials, key=lambda trial: trial.total).is_settled:
            break


def restart(trials: Sequence[Trial], budget: Budget, name: str, count: int) -> None:
    tasks = [(trial, trial.found.total() + seed) for trial in trials for seed in range(count)]
    outcomes = budget.map(name, lambda task: task[0].restart(task[1]), tasks, trials[0].milliseconds)
    for (trial, _), outcome in zip(tasks, outcomes, strict=True):
        trial.found[outcome] += 1

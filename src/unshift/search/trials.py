"""Shares the work among rival spaces of keys, and says when to stop."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, inf

from unshift.languages.model import UNIT
from unshift.search.budget import Budget
from unshift.search.spaces import KeySpace
from unshift.search.strategies import Found, Strategy

_RECURRENCES = 4
_GROWTH = 1.5  # Of the depth, from one round to the next.
_BATCHES = 16  # Of a round. Many attempts take less time than handing them to a thread does.
_WORK_A_MILLISECOND, _MILLISECONDS_AN_ATTEMPT = 300_000, 0.1
_CLEAR_SAVING = 15.0  # Nats, once the key is paid for.
_PROSE_SAVES = 0.9  # Nats a letter. Wrong keys for a text that is long enough to prove one save half of that.


class Trial:
    """One strategy's search of one space. `found` has what each key saves by the letter model, once it is paid for."""

    def __init__(self, space: KeySpace, strategy: Strategy) -> None:
        self.space = space
        self.strategy = strategy
        self.found: dict[bytes, float] = {}
        self.best, self.saving = b"", -inf
        self.depth = 0
        self.milliseconds = 0.0
        self._attempts_by_result: Counter[float] = Counter()

    def note(self, depth: int, found: Found, budget: Budget) -> None:
        costs, work = found
        space, self.depth = self.space, depth
        milliseconds = _MILLISECONDS_AN_ATTEMPT + work / _WORK_A_MILLISECOND
        self.milliseconds += milliseconds
        budget.spent += milliseconds
        spare = space.noise - space.cost
        savings = {key: spare - cost / UNIT - space.part.cost_of(key) for key, cost in costs.items()}
        best = max(savings, key=savings.__getitem__, default=b"")
        self.found |= savings
        self._attempts_by_result[savings.get(best, -inf)] += 1
        if savings and savings[best] > self.saving:
            self.best, self.saving = best, savings[best]

    @property
    def is_finished(self) -> bool:
        """Whether its best key has recurred, so that more work is unlikely to find a better one."""
        return self._attempts_by_result[self.saving] >= (1 if self.strategy.is_exhaustive else _RECURRENCES)

    @property
    def is_solved(self) -> bool:
        """Whether the words clearly prefer its best key to noise, and that has recurred or gives prose."""
        if not self.found:
            return False
        space, saving = self.space, self.space.word_saving(self.best)
        is_clear = saving - space.cost - space.part.cost_of(self.best) >= _CLEAR_SAVING
        return is_clear and (self.is_finished or saving >= _PROSE_SAVES * space.length)


def run_trials(spaces: Iterable[KeySpace], budget: Budget, milliseconds: float) -> list[Trial]:
    """The trials that found a key, best first. Each gets one attempt, and then the nth best gets an nth of the depth.

    It stops when the leader is solved, when all are finished, or when the work is spent.
    """
    trials = [Trial(space, strategy) for space in spaces for strategy in space.part.strategies(space)]
    limit, depth = budget.spent + milliseconds, 2
    while going := [trial for trial in trials if not trial.is_finished]:
        due = [
            (trial, number)
            for rank, trial in enumerate(going, 1)
            for number in trial.strategy.attempts(trial.depth, max(depth // rank, 1))
        ]
        _attempt(due, budget)
        trials.sort(key=lambda trial: -trial.saving)
        if budget.spent >= limit or trials[0].is_solved:
            break
        depth = ceil(_GROWTH * depth)
    return [trial for trial in trials if trial.found]


def _attempt(due: Sequence[tuple[Trial, int]], budget: Budget) -> None:
    def work(batch: Sequence[tuple[Trial, int]]) -> list[Found]:
        return [trial.strategy.attempt(trial.space, number) for trial, number in batch]

    is_quick = all(trial.strategy.is_exhaustive for trial, _ in due)
    size = len(due) if is_quick else min(ceil(len(due) / _BATCHES), _BATCHES)
    batches = [due[start : start + size] for start in range(0, len(due), size or 1)]
    results = [found for batch in budget.workers.map(budget.title, work, batches) for found in batch]
    for (trial, number), found in zip(due, results, strict=True):
        trial.note(number, found, budget)

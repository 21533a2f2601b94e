"""Shares the work among rival spaces of keys, and says when to stop."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, inf

from unshift.languages.model import UNIT
from unshift.search.budget import Budget
from unshift.search.spaces import KeySpace
from unshift.search.strategies import Found, Strategy

_GROWTH = 1.5  # Of the depth, from one round to the next.
_ALWAYS_TRIED = 12  # Trials, however long the shot.
_BATCHES = 16  # Of a round. Many attempts take less time than handing them to a thread does.
_BETWEEN_LOOKS = 96  # Attempts of a round. The longest keys come last, and are seldom needed.
_WORK_A_MILLISECOND, _MILLISECONDS_AN_ATTEMPT = 300_000, 0.1
_CLEAR_SAVING = 15.0  # Nats, once the key is paid for.
_SECOND_OPINION = 12  # Milliseconds. A near miss can pass for prose, and it costs little to go on for so long.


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
        costs, work, keywords = found
        space, self.depth = self.space, depth
        milliseconds = _MILLISECONDS_AN_ATTEMPT + work / _WORK_A_MILLISECOND
        self.milliseconds += milliseconds
        budget.spent += milliseconds
        for key, keyword in keywords.items():
            space.keywords[key] = min(keyword, space.keywords.get(key, keyword))
        savings = {key: space.noise - cost / UNIT - space.cost_of(key) for key, cost in costs.items()}
        best = max(savings, key=savings.__getitem__, default=b"")
        self.found |= savings
        self._attempts_by_result[savings.get(best, -inf)] += 1
        if savings and savings[best] > self.saving:
            self.best, self.saving = best, savings[best]

    @property
    def is_finished(self) -> bool:
        return self.strategy.is_finished(self.space, self.depth, self._attempts_by_result[self.saving])

    @property
    def is_solved(self) -> bool:
        """Whether the words clearly prefer its best key to noise, and that has recurred or gives prose."""
        if not self.found:
            return False
        space, saving = self.space, self.space.word_saving(self.best)
        is_clear = saving - space.cost_of(self.best) >= _CLEAR_SAVING
        return is_clear and (self.is_finished or saving >= space.reader.prose_saves * space.length)


def run_trials(trials: list[Trial], budget: Budget, milliseconds: float, by_results: bool = True) -> list[Trial]:
    """Those that found a key, best first. Each gets one attempt, and then the nth gets an nth of the depth.

    They come likeliest first, and are then ranked `by_results`. It stops when the leader is solved, when all
    are finished, or when the work is spent.
    """
    start, depth = budget.spent, 2
    trials = trials[: max(ceil(budget.breadth * len(trials)), _ALWAYS_TRIED)]
    while going := [trial for trial in trials if not trial.is_finished]:
        due = [
            (trial, number)
            for rank, trial in enumerate(going, 1)
            for number in trial.strategy.attempts(trial.depth, max(depth // rank, 1))
        ]
        for done in range(0, len(due), _BETWEEN_LOOKS):
            if done and _outdoes(max(trials, key=lambda trial: trial.saving), due[done:]):
                break
            _attempt(due[done : done + _BETWEEN_LOOKS], budget)
        ranked, spent = sorted(trials, key=lambda trial: -trial.saving), budget.spent - start
        if spent >= milliseconds or ((spent >= _SECOND_OPINION or ranked[0].is_finished) and ranked[0].is_solved):
            break
        trials, depth = ranked if by_results else trials, ceil(_GROWTH * depth)
    return sorted((trial for trial in trials if trial.found), key=lambda trial: -trial.saving)


def _outdoes(leader: Trial, due: Sequence[tuple[Trial, int]]) -> bool:
    """Whether it has a key that reads, and the others' keys are so much dearer that they could only mend a slip."""
    least = min(trial.space.cost + trial.space.part.cost for trial, _ in due)
    return leader.is_solved and leader.space.cost_of(leader.best) + _CLEAR_SAVING < least


def _attempt(due: Sequence[tuple[Trial, int]], budget: Budget) -> None:
    def work(batch: Sequence[tuple[Trial, int]]) -> list[Found]:
        return [trial.strategy.attempt(trial.space, number) for trial, number in batch]

    is_quick = all(trial.strategy.is_quick for trial, _ in due)
    size = len(due) if is_quick else min(ceil(len(due) / _BATCHES), _BATCHES)
    batches = [due[start : start + size] for start in range(0, len(due), size or 1)]
    results = [found for batch in budget.workers.map(budget.title, work, batches) for found in batch]
    for (trial, number), found in zip(due, results, strict=True):
        trial.note(number, found, budget)

"""The work that a search may do. It is counted, never timed, so the result is the same on any machine."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from unshift.search.workers import Workers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.search.workers import Outcome, Task

_USUAL_WORK = 5000


class Budget:
    """Work is in nominal milliseconds of one core. A solver should scale its own searches by `effort`."""

    def __init__(self, workers: Workers, effort: int = 1) -> None:
        self.workers = workers
        self.effort = effort
        self.spent = 0.0

    @property
    def is_spent(self) -> bool:
        return self.spent >= _USUAL_WORK * self.effort

    def map(
        self, name: str, work: Callable[[Task], Outcome], tasks: Sequence[Task], milliseconds: float = 0.0
    ) -> list[Outcome]:
        """Does the tasks on all cores, and counts that much work for each."""
        self.spent += milliseconds * len(tasks)
        return self.workers.map(name, work, tasks)

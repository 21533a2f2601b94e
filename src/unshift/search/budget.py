"""The work that a search may do. It is counted, never timed, so the result is the same on any machine."""

from unshift.search.workers import Workers

_USUAL_WORK = 5000


class Budget:
    """Work is in nominal milliseconds of one core.

    The search in hand, `title`, may spend `allowance`, and look in this `breadth` of its spaces of keys.
    """

    def __init__(self, workers: Workers, effort: int = 1) -> None:
        self.workers = workers
        self.effort = effort
        self.spent = 0.0
        self.title, self.allowance, self.breadth = "", 0.0, 1.0

    @property
    def is_spent(self) -> bool:
        return self.spent >= _USUAL_WORK * self.effort

    @property
    def share_spent(self) -> float:
        return self.spent / (_USUAL_WORK * self.effort)

    def begin(self, title: str, allowance: float, breadth: float) -> None:
        self.title, self.allowance, self.breadth = title, allowance, breadth

"""Spreads a search over the cores. Results come in order, so the number of cores never shows in them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from unshift.ciphers.base import Cipher

    Task = TypeVar("Task")
    Outcome = TypeVar("Outcome")

# Hears of the work's name and how much of it is done, out of how much. It may raise to stop the search.
Progress = Callable[[str, int, int], None]
# The share of its budget that a search has spent, and the steps and the opening of its best reading so far.
Standing = tuple[float, Sequence["Cipher"], str]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """`follow` is handed a function at the start of each search, which any thread may call to see how it stands."""

    def __init__(
        self,
        progress: Progress | None = None,
        threads: int | None = None,
        follow: Callable[[Callable[[], Standing]], None] = lambda standing: None,
    ) -> None:
        self.follow = follow
        self._progress = progress
        self._threads = threads

    def announce(self, name: str) -> None:
        """A slow search is about to begin."""
        if self._progress:
            self._progress(name, 0, 1)

    def map(self, name: str, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """Each task should take milliseconds, since an interrupt waits for those under way."""
        pool = None
        if (threads := min(self._threads or cores(), len(tasks))) > 1:
            from concurrent.futures import ThreadPoolExecutor

            pool = ThreadPoolExecutor(threads)
        outcomes = []
        try:
            for outcome in pool.map(work, tasks) if pool else map(work, tasks):
                outcomes.append(outcome)
                if self._progress:
                    self._progress(name, len(outcomes), len(tasks))
        finally:
            if pool:
                pool.shutdown(cancel_futures=True)
        return outcomes

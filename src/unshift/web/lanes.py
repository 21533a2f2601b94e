"""Runs work off the event loop, in bounded queues, and stops the work that nobody waits for.

Every job starts in the quick lane. One that announces a slow solver, or reports progress, starts again in the
slow lane. That repeats milliseconds of work, and in return a plain shift never waits for a search.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from unshift.search.workers import Progress, Workers
from unshift.web.progress import Watch

Outcome = TypeVar("Outcome")

QUICK_BYTES = 256 << 10  # A larger text takes a while even when its key is easy.


class Busy(Exception):
    """There is no room for the job, or the server is stopping."""


class _Slow(Exception):
    """The job does not belong in the quick lane."""


class _Lane:
    def __init__(self, threads: int, places: int, newest_first: bool) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._next = self._waiting.pop if newest_first else self._waiting.popleft
        self._pool = ThreadPoolExecutor(threads)
        self._places = threading.BoundedSemaphore(places)

    async def run(self, job: Callable[[Workers], Outcome], workers: Workers) -> Outcome:
        if not self._places.acquire(blocking=False):
            raise Busy
        future: Future[Outcome] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(workers))
                except Exception as error:
                    future.set_exception(error)

        # Cancelling frees a waiting job's place at once, and a running job's only when it has stopped.
        future.add_done_callback(lambda _: self._places.release())
        self._waiting.append(work)
        self._pool.submit(lambda: self._next()())
        return await asyncio.wrap_future(future)


class Lanes:
    def __init__(self, quick_places: int = 64, slow_places: int = 8) -> None:
        # A hard text takes a tenth of a second to prove slow, so a newcomer must not wait out a burst of them.
        self._quick = _Lane(2, quick_places, newest_first=True)
        self._slow = _Lane(2, slow_places, newest_first=False)
        self._closed = False

    async def run(self, job: Callable[[Workers], Outcome], slow: bool = False, watch: Watch | None = None) -> Outcome:
        """The job's outcome. Cancelling this stops the job at its next report of progress."""
        abandoned = threading.Event()
        watched = watch or Watch()

        def report(name: str, done: int, total: int) -> None:
            if abandoned.is_set() or self._closed:
                raise Busy
            watched.trying = name

        try:
            if not slow:
                try:
                    return await self._quick.run(job, Workers(_too_slow, threads=1))
                except _Slow:
                    pass
            return await self._slow.run(_checked_first(job, report), Workers(report, follow=watched.follow))
        finally:
            abandoned.set()

    def close(self) -> None:
        """Stop every search, under way or waiting."""
        self._closed = True


def _too_slow(name: str, done: int, total: int) -> None:
    raise _Slow


def _checked_first(job: Callable[[Workers], Outcome], report: Progress) -> Callable[[Workers], Outcome]:
    def checked(workers: Workers) -> Outcome:
        report("", 0, 1)
        return job(workers)

    return checked

"""The processes that share the lines of `crack --lines`. None outlives the command, and none can hang it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from unshift.errors import UnshiftError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_MOST_ON_WINDOWS = 61  # It cannot wait for more processes at once.
_unwanted = threading.Event()  # In a worker: the command no longer wants its results.


class Processes:
    def __init__(self, count: int) -> None:
        self._stop_heard, self._stop = multiprocessing.Pipe(duplex=False)
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(self._stop_heard,))

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        try:
            with _interrupts_held():
                futures = [self._pool.submit(work, task) for task in tasks]
            yield from (future.result() for future in futures)
        except BrokenExecutor:
            raise UnshiftError("a worker process was killed, perhaps for lack of memory: try again") from None

    def close(self) -> None:
        self._stop.send_bytes(b"")
        self._pool.shutdown()


def stop_if_unwanted(*_: object) -> None:
    if _unwanted.is_set():
        raise InterruptedError


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits the block, so a Ctrl-C cannot reach it before it has learnt to ignore one."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(stop: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_the_command, args=(stop,), daemon=True).start()


def _follow_the_command(stop: Connection) -> None:
    command = multiprocessing.parent_process()
    assert command
    wait([stop, command.sentinel])
    _unwanted.set()
    command.join()
    os._exit(1)

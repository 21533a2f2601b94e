"""Standard error: messages, colour and progress."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress

from unshift.errors import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    import rich.progress

_STYLES = {"bold": 1, "dim": 2, "green": 32, "yellow": 33, "cyan": 36}
_PATIENCE = 1.0  # Seconds of work before a progress bar appears.


def has_colour(descriptor: int) -> bool:
    return os.isatty(descriptor) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def say(message: str, style: str | None = None) -> None:
    """One line on standard error, whatever characters the message has."""
    line = printable(message)
    show(f"unshift: {styled(line, style, has_colour(2)) if style else line}\n")


def show(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()


class ProgressBar:
    """Appears on a terminal once the work has lasted a second, and leaves no trace."""

    def __init__(self, wanted: bool = True) -> None:
        self._due = time.monotonic() + _PATIENCE if wanted and os.isatty(2) else None
        self._bar: rich.progress.Progress | None = None
        self._work: tuple[str, int | None] | None = None

    def update(self, name: str, done: int, total: int | None) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _started_bar()
        if self._work != (name, total):
            self._work = (name, total)
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(name, total=total, completed=done)
        self._bar.update(self._bar.task_ids[0], completed=done)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = self._due = None

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _started_bar() -> rich.progress.Progress:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True, no_color=not has_colour(2)), transient=True, redirect_stdout=False)
    bar.start()
    return bar

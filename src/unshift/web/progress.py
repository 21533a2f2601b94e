"""How far each long search has got, for the page that asked for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from unshift.search.workers import Standing
from unshift.web.recipe import NOT_TEXT

_SHOWN = 300  # Characters of the best reading.


class Watch:
    """The search's thread writes to it, and the event loop reads it."""

    def __init__(self) -> None:
        self.trying = ""
        self._standing: Callable[[], Standing] | None = None

    def follow(self, standing: Callable[[], Standing]) -> None:
        """Later searches only check the first one's reading, or a piece of its text."""
        self._standing = self._standing or standing

    def report(self) -> dict[str, Any]:
        if self._standing is None:
            return {}
        spent, steps, plaintext = self._standing()
        best = {"steps": [step.options() for step in steps], "opening": NOT_TEXT.sub("\ufffd", plaintext[:_SHOWN])}
        return {"trying": self.trying, "spent": min(spent, 1.0), "best": best if steps else None}


class Watches:
    """The searches under way, by the names that their clients gave them."""

    def __init__(self) -> None:
        self._by_name: dict[str, Watch] = {}

    @contextmanager
    def watching(self, name: str | None) -> Iterator[Watch]:
        watch = Watch()
        if name:
            self._by_name[name] = watch
        try:
            yield watch
        finally:
            self._by_name.pop(name or "", None)

    def report(self, name: str) -> dict[str, Any]:
        return self._by_name.get(name, Watch()).report()

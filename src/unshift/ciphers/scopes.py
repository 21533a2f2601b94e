"""Which parts of a message a cipher acts on."""

import re
from collections.abc import Iterable
from itertools import pairwise

from unshift.errors import UnshiftError, quoted

# Each scope's opening and closing mark, and whether the cipher acts between them.
_MARKED = {"braces": (b"{", b"}", True), "unbracketed": (b"[", b"]", False)}
NAMED_SCOPES = ("all", *_MARKED)

Span = tuple[int, int]


def checked_scope(scope: str) -> str:
    """The scope in its usual spelling."""
    return scope if scope in NAMED_SCOPES else scope_of(_ranges(scope))


def scope_of(spans: Iterable[Span]) -> str:
    return ",".join(f"{start}:{end}" for start, end in spans)


def spans_in(text: str, scope: str) -> list[Span]:
    """The stretches of the text that lie in the scope, in characters."""
    if scope not in NAMED_SCOPES:
        return [(start, min(end, len(text))) for start, end in _ranges(scope) if start < len(text)]
    spans, done = [], 0
    for inside, piece in Splitter(scope).split(text.encode("utf-8", "replace")):
        start, done = done, done + len(piece.decode())
        if inside:
            spans.append((start, done))
    return spans


def outside(text: str, spans: Iterable[Span]) -> list[str]:
    """The stretches of the text before, between and after the spans."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


class Splitter:
    """Cuts a message into the pieces inside and outside a scope. It remembers its place from chunk to chunk."""

    def __init__(self, scope: str) -> None:
        self._marks = _MARKED.get(scope)
        self._edges = [] if scope in NAMED_SCOPES else [edge for span in _ranges(scope) for edge in span][::-1]
        self._is_all = scope == "all"
        self._depth = 0
        self._characters = 0

    def split(self, data: bytes) -> list[tuple[bool, bytes]]:
        """Each piece, after whether it is inside. `data` must end where a character does."""
        if self._is_all:
            return [(True, data)]
        pieces = self._by_marks(data, *self._marks) if self._marks else self._by_ranges(data)
        return [piece for piece in pieces if piece[1]]

    def checked(self, result: bytes) -> bytes:
        """What a cipher made of a piece, unless that would move the scope's edges."""
        if self._marks and (self._marks[0] in result or self._marks[1] in result):
            what = "a brace inside the braces" if self._marks[2] else "a bracket outside the brackets"
            raise UnshiftError(f"this key makes {what}, so it could not be undone: change it")
        return result

    def _by_marks(self, data: bytes, opening: bytes, closing: bytes, between: bool) -> list[tuple[bool, bytes]]:
        pieces = []
        for index, part in enumerate(re.split(b"([%s])" % re.escape(opening + closing), data)):
            if index % 2:
                self._depth = self._depth + 1 if part == opening else max(self._depth - 1, 0)
            pieces.append((not index % 2 and bool(self._depth) == between, part))
        return pieces

    def _by_ranges(self, data: bytes) -> list[tuple[bool, bytes]]:
        if not self._edges:
            return [(False, data)]
        text, pieces, done = data.decode("utf-8", "surrogateescape"), [], 0
        while done < len(text):
            inside = len(self._edges) % 2 == 1
            end = self._edges[-1] - self._characters if self._edges else len(text)
            pieces.append((inside, text[done:end].encode("utf-8", "surrogateescape")))
            if self._edges and end <= len(text):
                self._edges.pop()
            done = end
        self._characters += len(text)
        return pieces


def _ranges(scope: object) -> list[Span]:
    spans = []
    for part in str(scope).split(","):
        if not isinstance(scope, str) or not (found := re.fullmatch(r"\s*([0-9]{1,18}):([0-9]{1,18})\s*", part)):
            cure = f"choose from {', '.join(NAMED_SCOPES)}, or give ranges such as 0:12,40:52"
            raise UnshiftError(f"unknown scope {quoted(scope)}: {cure}")
        if int(found[1]) > int(found[2]):
            raise UnshiftError(f"the range {found[1]}:{found[2]} ends before it starts: write start:end")
        spans.append((int(found[1]), int(found[2])))
    for first, second in pairwise(sorted(spans)):
        if first[1] > second[0]:
            raise UnshiftError(f"the ranges {scope_of([first])} and {scope_of([second])} overlap: join them")
    return sorted(spans)

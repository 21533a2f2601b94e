"""Takes a text through a chain of steps, and keeps what each step was given and what it left."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import Any

from unshift.ciphers.base import Cipher
from unshift.ciphers.groups import Groups
from unshift.ciphers.scopes import Span, spans_in
from unshift.errors import UnshiftError, too_long
from unshift.utf8 import to_text
from unshift.web.limits import BODY_LIMIT

MOST_STEPS = 256
_MOST_HELD = 8 * BODY_LIMIT  # Bytes, in all the texts between the steps.
_MOST_SPANS = 50
_SHOWN = 400  # Characters of each step's text.
_CONTEXT = 60  # Characters on each side of a marked part.
NOT_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class StepFailed(Exception):
    def __init__(self, index: int, error: UnshiftError) -> None:
        super().__init__(str(error))
        self.index = index
        self.error = error


@contextmanager
def in_step(index: int) -> Iterator[None]:
    try:
        yield
    except UnshiftError as error:
        raise StepFailed(index, error) from None


class Stage:
    """One step at work. Texts pass between steps as bytes, since those under an XOR need not be UTF-8."""

    def __init__(self, cipher: Cipher, given: bytes, decrypt: bool, group_size: int | None = None) -> None:
        self.cipher = cipher
        self.decrypt = decrypt
        self.groups = None if group_size is None else Groups(cipher, group_size)
        self.given = given
        self.left = b"".join(self.groups.encrypt([given])) if self.groups else _applied(cipher, given, decrypt)

    @cached_property
    def spans(self) -> list[tuple[Span, Span]]:
        """The first parts that the step acts on, in the text that it was given and in the one that it left."""
        if self.cipher.scope == "all":
            return []
        text, found, growth = to_text(self.given), [], 0
        for start, end in spans_in(text, self.cipher.scope)[:_MOST_SPANS]:
            part = text[start:end].encode("utf-8", "replace")
            size = end - start if self.cipher.in_place else len(to_text(self._on_part(part)))
            found.append(((start, end), (start + growth, start + growth + size)))
            growth += size - (end - start)
        return found

    def opening(self, characters: int) -> tuple[str, str]:
        """The start of the ciphertext and of the plaintext, within the first part that the step acts on."""
        texts = [to_text(data if self.spans else data[: 4 * characters]) for data in (self.given, self.left)]
        if self.cipher.scope != "all":
            parts = self.spans[0] if self.spans else ((0, 0), (0, 0))
            texts = [text[start:end] for text, (start, end) in zip(texts, parts, strict=True)]
        given, left = (text[:characters] for text in texts)
        if self.groups:
            given = self.groups.bare(given.encode("utf-8", "ignore"))
            left = left.replace(" ", "") if self.cipher.in_place else left
        return (given, left) if self.decrypt else (left, given)

    def _on_part(self, part: bytes) -> bytes:
        try:
            return _applied(self.cipher.within("all"), part, self.decrypt)
        except UnshiftError:  # Its odd bytes were replaced.
            return part


def stages(steps: Sequence[Cipher], data: bytes, decrypt: bool, group_size: int | None = None) -> Iterator[Stage]:
    held = 0
    for index, cipher in enumerate(steps):
        with in_step(index):
            if (held := held + len(data)) > _MOST_HELD or len(data) > 2 * BODY_LIMIT:
                raise too_long("the page", "use the command for these steps", 2 * BODY_LIMIT)
            stage = Stage(cipher, data, decrypt, group_size)
        yield stage
        data = stage.left


def recipe(done: Sequence[Stage]) -> list[dict[str, Any]]:
    return [
        {
            "step": stage.cipher.options(),
            "given": _excerpt(stage.given, [given for given, _ in stage.spans]),
            "left": _excerpt(stage.left, [left for _, left in stage.spans]),
        }
        for stage in done
    ]


def _applied(cipher: Cipher, data: bytes, decrypt: bool) -> bytes:
    return cipher.decrypt(data) if decrypt else cipher.encrypt(data)


def _excerpt(data: bytes, spans: Sequence[Span]) -> list[str]:
    """The text's opening, as stretches that lie outside and inside the spans in turn."""
    text = to_text(data if spans else data[: 4 * _SHOWN + 4])
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    stretches, room = [], _SHOWN
    for index, (start, end) in enumerate(pairwise(edges)):
        stretch = text[start:end]
        if spans and index % 2 == 0 and len(stretch) > 3 * _CONTEXT:
            stretch = f"{stretch[:_CONTEXT]} … {stretch[-_CONTEXT:]}"
        stretches.append(NOT_TEXT.sub(_spelled, stretch[:room]) + "…" * (len(stretch) > room))
        if (room := room - len(stretch)) < 0:
            break
    return stretches


def _spelled(found: re.Match[str]) -> str:
    return f"\\x{ord(found[0]) & 0xFF:02x}"

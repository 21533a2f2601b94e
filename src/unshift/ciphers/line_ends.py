"""The base of the ciphers that can turn a letter into a line end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from unshift.ciphers.base import StreamCipher
from unshift.errors import one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar


class ControlCipher(StreamCipher):
    """With `dialect="line"`, the message is one line: a final line end stays, and any other is ciphertext."""

    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "line")}
    dialect: str = "usual"

    def __init__(self, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(dialect=one_of(self.choices["dialect"], dialect, f"dialect of {self.name}"))

    def stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        held = b""

        def body() -> Iterator[bytes]:
            nonlocal held
            for chunk in chunks:
                data = held + chunk
                held = b"\r" if data.endswith(b"\r") else final_line_end(data)
                yield data[: len(data) - len(held)]
            if held == b"\r":
                yield held
                held = b""

        yield from super().stream(body() if self.dialect == "line" else chunks, decrypt)
        if held:
            yield held

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        end = final_line_end(data) if self.dialect == "line" else b""
        return super()._whole(data.removesuffix(end), decrypt) + end


def final_line_end(data: bytes) -> bytes:
    return b"\r\n" if data.endswith(b"\r\n") else b"\n" if data.endswith(b"\n") else b""

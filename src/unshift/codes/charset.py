"""Text in another encoding than UTF-8, as a code often holds it."""

from __future__ import annotations

import codecs
from collections.abc import Iterator

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, is_text
from unshift.errors import InvalidKey, UnshiftError, quoted
from unshift.streams.encodings import CODE_PAGES, WIDE, detected, is_wide_or_binary, named_encoding
from unshift.utf8 import to_bytes

_FEWEST_BYTES = 6
_NAMING = 2.0  # An encoding, and as much again for each that the detector ranks higher.
_KEPT = 2


class Charset(Code):
    """The text's bytes in the encoding that the key names, such as `utf-16-le` or `gbk`."""

    name = "charset"
    key_hint = "with an encoding, such as utf-16-le or gbk"
    takes_bytes = True
    key: str

    def __init__(self, key: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        try:
            self._freeze(key=named_encoding(key))
        except UnshiftError:
            raise InvalidKey(f"{quoted(key)} is no encoding: try utf-16-le, gbk or cp1252") from None

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if text.isascii() and "\0" not in text:
            return
        data = to_bytes(text)
        if len(data) < _FEWEST_BYTES or is_text(data):
            return
        # The detector is slow to load, so it is asked only about encodings under which the bytes are text.
        if fitting := [each for each in (WIDE if is_wide_or_binary(data) else CODE_PAGES) if _is_text_in(each, data)]:
            for rank, (encoding, _) in enumerate(detected(data, fitting)[:_KEPT], 1):
                yield cls(encoding), rank * _NAMING

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        encoder = codecs.getincrementalencoder(self.key)("replace")
        pieces = [(encoder.encode(each).hex(" "), each) for each in plain[: pictures.MOST_TOKENS + 1]]
        return pictures.Picture(
            f"Each character is written as its bytes in {self.key}, here in hex.", pictures.tokens(pieces)
        )

    def _encrypt(self, data: bytes) -> bytes:
        try:
            return data.decode().encode(self.key)
        except UnicodeError:
            raise UnshiftError(f"{self.key} cannot write this text: choose another encoding") from None

    def _decrypt(self, data: bytes) -> bytes:
        try:
            return data.decode(self.key).removeprefix("\ufeff").encode()
        except UnicodeError:
            raise UnshiftError(f"the bytes are not valid {self.key}: try `unshift crack`") from None


def _is_text_in(encoding: str, data: bytes) -> bool:
    text = data.decode(encoding, "replace").removeprefix("\ufeff")[:-1]  # The last character may have been cut.
    return "\ufffd" not in text and "".join(text.split()).isprintable()

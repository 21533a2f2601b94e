"""What all ways of hiding share: some of the cover's characters carry the message, and the rest are dropped."""

from __future__ import annotations

import re

from unshift.ciphers import pictures
from unshift.ciphers.keys import whole_number
from unshift.codes.base import Code
from unshift.errors import InvalidKey, UnshiftError, quoted
from unshift.languages.layout import tidy
from unshift.utf8 import to_bytes, to_text

LETTER = r"[^\W\d_]"
WORD = re.compile(f"{LETTER}+(?:['’]{LETTER}+)*")
LARGEST_KEY = 10**8


class Hidden(Code):
    """It can only be read: writing a cover takes an author."""

    limit = 4 << 20
    caption: str

    def places(self, cover: str) -> list[int]:
        """Where the characters are that carry the message."""
        raise NotImplementedError

    def read(self, cover: str) -> str:
        """Letters alone are given in capitals, since their case is the cover's."""
        message = "".join(cover[at] for at in self.places(cover))
        return message.upper() if message.isalpha() else message

    def picture(self, secret: str, plain: str) -> pictures.Picture:
        cover = tidy(secret)
        return pictures.Picture(self.caption, pictures.marked_text(cover, self.places(cover)))

    def _encrypt(self, data: bytes) -> bytes:
        raise UnshiftError(f"{self.name} can only be read: write the text around the message yourself")

    def _decrypt(self, data: bytes) -> bytes:
        if not (message := self.read(tidy(to_text(data)))) and data.strip():
            raise UnshiftError(f"{self.name} finds nothing to read in this text: try `unshift crack`")
        return to_bytes(message)

    def _number(self, key: object, example: str, least: int = 1) -> int:
        if not (number := whole_number(key)) or not least <= number <= LARGEST_KEY:
            raise InvalidKey(f"{quoted(key)} is no key for {self.name}: try {example}")
        return number

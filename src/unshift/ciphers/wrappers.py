"""Keyless disguises that puzzles put around a cipher. Each needs the whole message."""

import re

from unshift.alphabets import MARKS
from unshift.ciphers.base import WholeCipher
from unshift.errors import UnshiftError
from unshift.utf8 import to_text


class Wrapper(WholeCipher):
    def _digits(self, data: bytes, allowed: bytes, group: int, impossible: tuple[int, ...]) -> bytes:
        """The encoded data without its white space, and with full padding."""
        digits = b"".join(data.split()).rstrip(b"=")
        if stranger := digits.translate(None, allowed):
            raise UnshiftError(f"the text is not {self.name}: it has {to_text(stranger[:4])[0]!r}. Try `unshift crack`")
        if len(digits) % group in impossible:
            raise UnshiftError(f"the text is not whole {self.name}: a character is missing or extra. Copy it again")
        return digits + b"=" * (-len(digits) % group)


_LETTERS = bytes(range(ord("A"), ord("Z") + 1))


class Base64(Wrapper):
    """Base64. Unwrapping also accepts the URL-safe form, wrapped lines and missing padding."""

    name = "base64"

    def _encrypt(self, data: bytes) -> bytes:
        from binascii import b2a_base64

        return b2a_base64(data, newline=False)

    def _decrypt(self, data: bytes) -> bytes:
        from binascii import a2b_base64

        digits = self._digits(data, _LETTERS + _LETTERS.lower() + b"0123456789+/-_", 4, (1,))
        return a2b_base64(digits.replace(b"-", b"+").replace(b"_", b"/"))


class Base32(Wrapper):
    """Base32. Unwrapping also accepts small letters, wrapped lines and missing padding."""

    name = "base32"

    def _encrypt(self, data: bytes) -> bytes:
        from base64 import b32encode

        return b32encode(data)

    def _decrypt(self, data: bytes) -> bytes:
        digits = self._digits(data.upper(), _LETTERS + b"234567", 8, (1, 3, 6))
        from base64 import b32decode

        return b32decode(digits)


class Hex(Wrapper):
    """Two hexadecimal digits a byte. Unwrapping accepts either case, white space, and the usual marks between bytes."""

    name = "hex"

    def _encrypt(self, data: bytes) -> bytes:
        return data.hex().encode()

    def _decrypt(self, data: bytes) -> bytes:
        bare = re.sub(rb"(?:[0\\][xX]|%)(?=[0-9a-fA-F]{2})|[:,]", b"", data)
        return bytes.fromhex(self._digits(bare, b"0123456789abcdefABCDEF", 2, (1,)).decode())


class Reverse(Wrapper):
    """The characters in reverse order. A final line end stays in place, and marks stay on their letters."""

    name = "reverse"

    def _encrypt(self, data: bytes) -> bytes:
        text = data.decode("utf-8", "surrogateescape")
        body = text.removesuffix("\n").removesuffix("\r")
        backwards = body[::-1].replace("\n\r", "\r\n")
        if not body.isascii():
            backwards = re.sub(f"(?s)[{MARKS}\u3099\u309a]+.?", lambda cluster: cluster[0][::-1], backwards)
        return (backwards + text[len(body) :]).encode("utf-8", "surrogateescape")

    def _decrypt(self, data: bytes) -> bytes:
        return self._encrypt(data)

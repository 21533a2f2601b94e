"""Keyless disguises that puzzles put around a cipher. Each needs the whole message."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from unshift.ciphers.base import Cipher
from unshift.ciphers.moves import MOVES, checked_moves, guarded, rearranged, unguarded
from unshift.codes.base import GLANCE, Code, is_text, may_be_cut, may_be_xored_text, shortness_cost, unquoted
from unshift.codes.gaps import dropped_cost, grouping_cost, split
from unshift.errors import UnshiftError
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_LETTERS = bytes(range(ord("A"), ord("Z") + 1))
_HEX_DIGITS = b"0123456789abcdefABCDEF"
_PUNCTUATION = bytes(byte for byte in range(33, 127) if not chr(byte).isalnum())
_WHITE_SPACE = b" \t\n\r\v\f"
_SEPARATORS_AS_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_ESCAPED = bytes.maketrans(b"abfnrtv", b"\a\b\f\n\r\t\v")
_PROBE = 240  # Characters: a whole number of groups in every base.
_FEWEST_BYTES = 5


class Wrapper(Code):
    """A code that writes bytes as a stream of digits, among which white space means nothing."""

    digits = b""

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = _plainly_spaced(text[:GLANCE]).strip()[2:-1]  # Clear of any quotes.
        if not cls.digits or not head.isascii() or head.encode().translate(None, cls.digits + b"= \t\r\n\\"):
            return
        groups = unquoted(text, may_be_cut(text)).split()
        for code, cost in cls._dialects():
            yield from code._if_it_opens(groups, cost + grouping_cost(groups) + 2.0 * (len(groups) > 1))

    @classmethod
    def _dialects(cls) -> list[tuple[Wrapper, float]]:
        return [(cls(), 0.0)]

    def _if_it_opens(self, groups: list[str], cost: float) -> Iterator[tuple[Cipher, float]]:
        """This code, if the groups hold text, or are laid out as data and may hold another cipher's bytes."""
        probe = "".join(groups)[:_PROBE]
        try:
            data = self._decrypt(to_bytes(probe))
        except UnshiftError:
            return
        if is_text(data) or (may_be_xored_text(data) and not grouping_cost(groups) and self._is_varied(probe)):
            yield self, cost + shortness_cost(len(data), _FEWEST_BYTES)

    def _is_varied(self, digits: str) -> bool:
        """Whether the digits are as mixed as this code's are, and not just letters that it happens to allow."""
        return len(digits) / 6 < sum(map(str.isupper, digits)) < len(digits) - sum(map(str.isdigit, digits))

    def _bare(self, data: bytes) -> bytes:
        """The data without its quotes and white space."""
        return to_bytes(_plainly_spaced(unquoted(to_text(data)))).translate(None, _WHITE_SPACE)

    def _padded(self, digits: bytes, group: int, impossible: tuple[int, ...]) -> bytes:
        self._check(digits)
        if len(digits) % group in impossible:
            raise UnshiftError(f"the text is not whole {self.name}: a character is missing or extra. Copy it again")
        return digits + b"=" * (-len(digits) % group)

    def _check(self, digits: bytes) -> None:
        if stranger := digits.translate(None, self.digits):
            raise self._refusal(f"it has {to_text(stranger[:4])[0]!r}")


class Base64(Wrapper):
    """Base64. Unwrapping also accepts the URL-safe form, wrapped lines and missing padding."""

    name = "base64"
    digits = _LETTERS + _LETTERS.lower() + b"0123456789+/-_"

    def _encrypt(self, data: bytes) -> bytes:
        from binascii import b2a_base64

        return b2a_base64(data, newline=False)

    def _decrypt(self, data: bytes) -> bytes:
        from binascii import a2b_base64

        digits = self._bare(data).replace(b"-", b"+").replace(b"_", b"/")
        return b"".join(a2b_base64(self._padded(string, 4, (1,))) for string in digits.split(b"=") if string)


class Base32(Wrapper):
    """Base32. Unwrapping also accepts small letters, wrapped lines and missing padding."""

    name = "base32"
    digits = _LETTERS + _LETTERS.lower() + b"234567"

    def _is_varied(self, digits: str) -> bool:
        return not digits.isalpha() and (digits.isupper() or digits.islower())

    def _encrypt(self, data: bytes) -> bytes:
        from base64 import b32encode

        return b32encode(data)

    def _decrypt(self, data: bytes) -> bytes:
        from base64 import b32decode

        strings = self._bare(data).upper().split(b"=")
        return b"".join(b32decode(self._padded(string, 8, (1, 3, 6))) for string in strings if string)


class Hex(Wrapper):
    """Two hexadecimal digits a byte. Unwrapping accepts either case, any separators, and Python's bytes."""

    name = "hex"
    digits = _HEX_DIGITS

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        is_cut, text = may_be_cut(text), _plainly_spaced(text)
        if text.lstrip().startswith(("b'", 'b"')) and _is_bytes_literal(to_bytes(text.strip()[2:])):
            yield cls(), 2.0
        elif not to_bytes(text[:GLANCE]).translate(None, _HEX_DIGITS + _PUNCTUATION + b"xX \t\r\n").strip(b"nr"):
            groups, gaps = split("[0-9a-fA-F]+", re.sub("[0\\\\][xX]", "\\\\", unquoted(text, is_cut)))
            lengths = set(map(len, groups[:-1]))
            are_bytes = not any(length % 2 for length in lengths) or (len(lengths) == 1 and len(groups) > 2)
            are_bytes = are_bytes or lengths == {1, 2}
            is_url = set(gaps[:-1]) == {"%"}
            if groups and are_bytes and not is_url and not any(map(str.isalnum, "".join(gaps))):
                yield from cls()._if_it_opens(groups, grouping_cost(groups) + dropped_cost(gaps, " "))

    def table(self) -> dict[str, str]:
        return {chr(byte): f"{byte:02x}" for byte in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        try:
            pairs = re.findall("..", self._without_separators(unquoted(text, is_cut=True)).decode("latin-1"))
        except UnshiftError:
            return []
        return [
            (pair, chr(int(pair, 16)) if pair < "80" else "") for pair in pairs if not pair.strip(_HEX_DIGITS.decode())
        ]

    def _is_varied(self, digits: str) -> bool:
        return not digits.isalpha() and not digits.isdigit()

    def _without_separators(self, text: str) -> bytes:
        data = to_bytes(_plainly_spaced(text))
        data, prefixes = re.subn(rb"[0\\][xX](?=[0-9a-fA-F])", b" ", data)
        if data.isalnum():
            return data
        groups = data.translate(_SEPARATORS_AS_SPACES).split()
        if set(map(len, groups)) in ({1, 2}, {1} if prefixes else None):  # Bytes without their leading zeros.
            return b"".join(group.zfill(2) for group in groups)
        if len(lengths := set(map(len, groups[:-1]))) > 1 and any(length % 2 for length in lengths):
            self._check(b"".join(groups))
            raise self._refusal("its groups are not whole bytes", "Take out the separators, or copy it again")
        return b"".join(groups)

    def _encrypt(self, data: bytes) -> bytes:
        return data.hex().encode()

    def _decrypt(self, data: bytes) -> bytes:
        if (literal := re.fullmatch(rb"""b(['"])(.*)\1""", data.strip())) and _is_bytes_literal(literal[2]):
            return _unescaped(literal[2])
        digits = self._without_separators(unquoted(to_text(data)))
        return bytes.fromhex(self._padded(digits, 2, (1,)).decode())


def _plainly_spaced(text: str) -> str:
    """Text that is copied from a web page or a word processor often has no-break spaces."""
    return text if text.isascii() else re.sub(r"[^\S\0-\x7f]", " ", text)


def _is_bytes_literal(inside: bytes) -> bool:
    """Whether what stands in b'...' is the bytes themselves, and not their hex digits."""
    return b"\\x" in inside or bool(inside.translate(None, _HEX_DIGITS + _PUNCTUATION + _WHITE_SPACE + b"xXnr"))


def _unescaped(inside: bytes) -> bytes:
    """Built as it goes, since `re.sub` would hold millions of pieces."""
    data, done = bytearray(), 0
    for escape in re.finditer(rb"""\\(?:x([0-9a-fA-F]{2})|([0-3][0-7]{2}|[0-7]{1,2})|([\\'"abfnrtv]))""", inside):
        data += inside[done : escape.start()]
        data.append(
            escape[3].translate(_ESCAPED)[0] if escape[3] else int(escape[1] or escape[2], 16 if escape[1] else 8)
        )
        done = escape.end()
    return bytes(data + inside[done:])


class Reverse(Wrapper):
    """The characters in reverse order. A final line end stays in place, and marks stay on their letters.

    With `moves="letters"`, letters and digits change places, and the rest stay where they are.
    """

    name = "reverse"
    settings = ("moves", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"moves": MOVES}
    moves: str = "all"

    def __init__(self, *, moves: str = "all", scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(moves=checked_moves(moves))

    def _encrypt(self, data: bytes) -> bytes:
        return guarded(self._reversed(data), data, self.moves, self.scope)

    def _decrypt(self, data: bytes) -> bytes:
        return unguarded(self._reversed(data), data, self.moves)

    def _reversed(self, data: bytes) -> bytes:
        return rearranged(data, self.moves, lambda movers: movers[::-1])

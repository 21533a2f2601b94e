"""Keyless disguises that puzzles put around a cipher. Each needs the whole message."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from math import log

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.ciphers.moves import MOVES, checked_moves, guarded, movers, rearranged, unguarded
from unshift.codes.base import Code, is_text, may_be_cut, may_hide_something, shortness_cost, unquoted
from unshift.codes.files import has_signature
from unshift.codes.gaps import dropped_cost, grouping_cost
from unshift.codes.mending import Stream
from unshift.codes.reader import GLANCE, SLIP_COST, listed, plain, split, without_prefixes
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
_FEWEST_BYTES, _FEWEST_OTHER_DIGITS, _FEWEST_KINDS = 5, 16, 8
_OTHER_DIGITS = 3.0  # Nats.
_CAPITALS, _SMALL = _LETTERS.decode(), _LETTERS.decode().lower()
_NUMERALS = "0123456789"
_CROCKFORD, _Z_BASE_32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ybndrfg8ejkmcpqxot1uwisza345h769"


class Wrapper(Code):
    """A code that writes bytes as a stream of digits, among which white space means nothing."""

    digits = b""
    bits = group = 0  # Of a digit, and how many digits make whole bytes, if its slips can be mended.
    block = 0  # How many bytes are written together, if the code works a block at a time.

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = plain(text[:GLANCE]).strip()[2:-1]  # Clear of any quotes.
        if cls.digits and len(to_bytes(head).translate(None, cls.digits + b"= \t\r\n\\")) <= bool(cls.bits):
            groups = unquoted(text, may_be_cut(text)).split()
            for code, cost in cls._dialects():
                yield from code._if_it_opens(groups, cost + grouping_cost(groups) + 2.0 * (len(groups) > 1))

    @classmethod
    def _dialects(cls) -> list[tuple[Wrapper, float]]:
        return [(cls(), 0.0)]

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        places = [place for piece in self._pieces(data) if decrypt and self.bits for place in self._mended(piece)[1]]
        named = listed([f"{place + 1:,}" for place in places])
        return (
            [f"The {self.name} has a slip at digit {named}, and ? stands for any byte that was lost"] if places else []
        )

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if not self.block:
            return super().picture(secret, plain)
        return pictures.Picture(
            f"Each {self.block} bytes, here in hex, are written as {len(self._encrypt(b'a' * self.block))} digits.",
            pictures.blocks(to_bytes(plain), self.block, lambda block: self._encrypt(block).decode()),
        )

    def _if_it_opens(self, groups: list[str], cost: float) -> Iterator[tuple[Cipher, float]]:
        """This code, if the groups hold text, or are laid out as data and may hold another cipher's bytes."""
        digits = "".join(groups)
        slips = len(to_bytes(digits).translate(None, self.digits + b"="))
        # A stray character that was added, not put in a digit's place, leaves the probe a digit short.
        for length in range(_PROBE, _PROBE + (2 if slips else 1)):
            try:
                data = self._decrypt(to_bytes(probe := digits[:length]))
            except UnshiftError:
                continue
            is_data = not slips and may_hide_something(data) and not grouping_cost(groups) and self._is_varied(probe)
            if is_text(data) or is_data or has_signature(data):
                yield self, cost + SLIP_COST * slips + shortness_cost(len(data), _FEWEST_BYTES)
                return

    def _is_varied(self, digits: str) -> bool:
        """Whether the digits are as mixed as this code's are, and not just letters that it happens to allow."""
        return len(digits) / 6 < sum(map(str.isupper, digits)) < len(digits) - sum(map(str.isdigit, digits))

    def _bare(self, data: bytes) -> bytes:
        """The data without its quotes and white space."""
        return to_bytes(plain(unquoted(to_text(data)))).translate(None, _WHITE_SPACE)

    def _check(self, digits: bytes) -> None:
        if stranger := digits.translate(None, self.digits):
            raise self._refusal(f"it has {to_text(stranger[:4])[0]!r}")

    def _decode(self, digits: bytes) -> bytes:
        """Digits without their padding, and without a slip."""
        raise NotImplementedError

    def _mended(self, data: bytes) -> tuple[bytes, list[int]]:
        """The bytes of each padded string in turn, and the places of the slips."""
        stream = Stream(self.digits, self.bits, self.group, self._decode)
        pieces, slips = [], []
        for string in re.finditer(rb"([^=]+)(=*)", self._bare(data)):
            if not (mended := stream.mended(string[1], len(string[2]))):
                self._check(string[1])
                raise UnshiftError(f"the text is not whole {self.name}: a character is missing or extra. Copy it again")
            pieces.append(mended[0])
            slips += [string.start() + place for place in mended[1]]
        return b"".join(pieces), slips

    def _decrypt(self, data: bytes) -> bytes:
        return self._mended(data)[0]


class Radix(Wrapper):
    """A base that is a power of two. `marks` are other digits for it, in order."""

    settings: ClassVar[tuple[str, ...]] = ("marks", "scope")
    usual_digits: ClassVar[str]
    other_digits: ClassVar[tuple[str, ...]] = ()  # The marks that `crack` tries.

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        yield from super().worth_trying(text)
        yield from cls._in_other_digits(text)

    @classmethod
    def _in_other_digits(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        """So many are tried that only those count which give text."""
        groups = text.split()
        probe = "".join(groups)[:_PROBE].rstrip("=")
        used = set(probe)
        if len(probe) < _FEWEST_OTHER_DIGITS or len(used) < _FEWEST_KINDS or grouping_cost(groups):
            return
        for marks in cls.other_digits:
            with suppress(UnshiftError):
                if used.issubset(marks) and is_text((code := cls(marks=marks))._decrypt(probe.encode())):
                    yield code, _OTHER_DIGITS + log(len(cls.other_digits)) + 2.0 * (len(groups) > 1)

    def _checked_marks(self, marks: str) -> str:
        count = len(self.usual_digits)
        if marks != "" and not (re.fullmatch("[!-<>-~]*", str(marks)) and len(marks) == len(set(marks)) == count):
            raise UnshiftError(
                f"{self.name} needs {count} different marks: give its digits in order, without = or spaces"
            )
        return marks

    def _bare(self, data: bytes) -> bytes:
        if not self.marks:
            return super()._bare(data)
        # A stray character must not pass for one of the usual digits.
        usual = dict.fromkeys(self.digits, "?") | dict(zip(self.marks.encode(), self.usual_digits, strict=True))
        return to_bytes(to_text(data.translate(None, _WHITE_SPACE)).translate(usual))

    def _encrypt(self, data: bytes) -> bytes:
        written = self._encode(data)
        return (
            written.translate(bytes.maketrans(self.usual_digits.encode(), self.marks.encode()))
            if self.marks
            else written
        )

    def _encode(self, data: bytes) -> bytes:
        raise NotImplementedError


class Base64(Radix):
    """Base64. Unwrapping also accepts the URL-safe form, wrapped lines and missing padding."""

    name = "base64"
    digits = _LETTERS + _LETTERS.lower() + b"0123456789+/-_"
    usual_digits = digits[:64].decode()
    # The other orders of the capitals, small letters and digits, then those of crypt and bcrypt.
    other_digits = (
        *("".join(order) + "+/" for order in list(permutations([_CAPITALS, _SMALL, _NUMERALS]))[1:]),
        f"./{_NUMERALS}{_CAPITALS}{_SMALL}",
        f"./{_CAPITALS}{_SMALL}{_NUMERALS}",
    )
    bits, group, block = 6, 4, 3

    def _encode(self, data: bytes) -> bytes:
        from binascii import b2a_base64

        return b2a_base64(data, newline=False)

    def _decode(self, digits: bytes) -> bytes:
        from binascii import a2b_base64

        return a2b_base64(digits.replace(b"-", b"+").replace(b"_", b"/") + b"==")


class Base32(Radix):
    """Base32. Unwrapping also accepts small letters, wrapped lines and missing padding."""

    name = "base32"
    digits = _LETTERS + _LETTERS.lower() + b"234567"
    usual_digits: ClassVar[str] = _CAPITALS + "234567"
    other_digits: ClassVar[tuple[str, ...]] = (_CROCKFORD, _CROCKFORD.lower(), _Z_BASE_32)
    bits, group, block = 5, 8, 5

    def _is_varied(self, digits: str) -> bool:
        return not digits.isalpha() and (digits.isupper() or digits.islower())

    def _encode(self, data: bytes) -> bytes:
        from base64 import b32encode

        return b32encode(data)

    def _decode(self, digits: bytes) -> bytes:
        from base64 import b32decode

        return b32decode(digits + b"=" * (-len(digits) % 8), casefold=True)


class Base32Hex(Base32):
    """Base32 in the digits 0 to 9 and A to V."""

    name = "base32hex"
    digits = b"0123456789" + _LETTERS[:22] + _LETTERS[:22].lower()
    usual_digits, other_digits = digits[:32].decode(), ()

    def _is_varied(self, digits: str) -> bool:
        return super()._is_varied(digits) and max(digits.upper()) > "F"

    def _encode(self, data: bytes) -> bytes:
        from base64 import b32hexencode

        return b32hexencode(data)

    def _decode(self, digits: bytes) -> bytes:
        from base64 import b32hexdecode

        return b32hexdecode(digits + b"=" * (-len(digits) % 8), casefold=True)


class Hex(Radix):
    """Two hexadecimal digits a byte. Unwrapping accepts either case, any separators, and Python's bytes."""

    name = "hex"
    digits = _HEX_DIGITS
    usual_digits = _HEX_DIGITS[:16].decode()
    # Sixteen letters in a row, the first sixteen from any start, and the modhex of YubiKeys.
    other_digits = tuple(
        case(marks)
        for case in (str.lower, str.upper)
        for marks in (
            *(_SMALL[at : at + 16] for at in range(11)),
            *(_SMALL[at:16] + _SMALL[:at] for at in range(1, 16)),
            "cbdefghijklnrtuv",
        )
    )
    bits, group = 4, 2

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        yield from cls._in_other_digits(text)
        is_cut, text = may_be_cut(text), plain(text)
        if text.lstrip().startswith(("b'", 'b"')) and _is_bytes_literal(to_bytes(text.strip()[2:])):
            yield cls(), 2.0
        elif (
            len(to_bytes(text[:GLANCE]).translate(None, _HEX_DIGITS + _PUNCTUATION + b"xXhH \t\r\n").strip(b"nr")) <= 1
        ):
            groups, gaps = split("[0-9a-zA-Z]+", without_prefixes(unquoted(text, is_cut), 16))
            lengths = set(map(len, groups[:-1]))
            are_bytes = not any(length % 2 for length in lengths) or (len(lengths) == 1 and len(groups) > 2)
            are_bytes = are_bytes or lengths == {1, 2}
            is_url = set(gaps[:-1]) == {"%"}
            if groups and are_bytes and not is_url and not any(map(str.isalnum, "".join(gaps))):
                yield from cls()._if_it_opens(groups, grouping_cost(groups) + dropped_cost(gaps, " "))

    def table(self) -> dict[str, str]:
        return {chr(byte): self._encrypt(bytes([byte])).decode() for byte in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        try:
            pairs = re.findall("..", self._bare(to_bytes(unquoted(text, is_cut=True))).decode("latin-1"))
        except UnshiftError:
            return []
        written = str.maketrans(self.usual_digits, self.marks or self.usual_digits)
        return [
            (pair.translate(written), chr(int(pair, 16)) if pair < "80" else "")
            for pair in pairs
            if not pair.strip(_HEX_DIGITS.decode())
        ]

    def _is_varied(self, digits: str) -> bool:
        return not digits.isalpha() and not digits.isdigit()

    def _bare(self, data: bytes) -> bytes:
        if self.marks:
            return super()._bare(data)
        if not data.translate(None, _HEX_DIGITS).strip() and (digits := data.strip()).isalnum():
            return digits
        data = to_bytes(without_prefixes(plain(unquoted(to_text(data))), 16))
        groups = data.translate(_SEPARATORS_AS_SPACES).split()
        if set(map(len, groups)) in ({1, 2}, {1} if b"\\" in data else None):  # Bytes without their leading zeros.
            return b"".join(group.zfill(2) for group in groups)
        if len(lengths := set(map(len, groups[:-1]))) > 1 and any(length % 2 for length in lengths):
            self._check(b"".join(groups))
            raise self._refusal("its groups are not whole bytes", "Take out the separators, or copy it again")
        return b"".join(groups)

    def _encode(self, data: bytes) -> bytes:
        return data.hex().encode()

    def _decrypt(self, data: bytes) -> bytes:
        if (literal := re.fullmatch(rb"""b(['"])(.*)\1""", data.strip())) and _is_bytes_literal(literal[2]):
            return _unescaped(literal[2])
        return super()._decrypt(data)

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        return [] if b"b'" in data or b'b"' in data else super().remarks(data, decrypt)

    def _decode(self, digits: bytes) -> bytes:
        return bytes.fromhex(digits.decode())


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
    With `dialect="words"`, each word is reversed where it stands.
    """

    name = "reverse"
    settings = ("moves", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"moves": MOVES, "dialect": ("usual", "words")}
    moves: str = "all"

    def __init__(self, *, moves: str = "all", dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(moves=checked_moves(moves))

    def _encrypt(self, data: bytes) -> bytes:
        if self.dialect == "words":
            return self._decrypt(data)
        return guarded(self._reversed(data), data, self.moves, self.scope)

    def _decrypt(self, data: bytes) -> bytes:
        if self.dialect == "words":
            return re.sub(rb"\S+", lambda word: self._reversed(word[0]), data)
        return unguarded(self._reversed(data), data, self.moves)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        characters = movers(plain, self.moves)
        return pictures.Picture(
            "The plaintext is read from its last character to its first.",
            pictures.grid([list(characters)], read=[("←", characters[: pictures.MOST_COLUMNS][::-1])]),
        )

    def _reversed(self, data: bytes) -> bytes:
        return rearranged(data, self.moves, lambda moving: moving[::-1])

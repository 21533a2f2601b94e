"""Bytes as programs and mail print them."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import inf

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code
from unshift.codes.escapes import choice_cost
from unshift.codes.reader import GLANCE
from unshift.codes.wrappers import Base64
from unshift.errors import UnshiftError
from unshift.utf8 import to_bytes, to_text

_ESCAPE = (
    r"(?:[\\%]u[0-9a-fA-F]{4})+|\\U000[0-9a-fA-F]{5}|\\u\{[0-9a-fA-F]{1,5}\}|U\+[0-9A-F]{4,5}(?: (?=U\+))?"
    r"""|\\x[0-9a-fA-F]{2}|\\[0-3][0-7]{2}|\\[\\'"nrt]"""
)
_ONE_CHARACTER = r"(?:[\\%]u[dD][89abAB]..)?[\\%]u[0-9a-fA-F]{4}"  # In UTF-16, some take two units.
_NUMBERS_BY_WIDTH = {2: (16, 1), 3: (8, 1), 4: (16, 2), 6: (8, 2), 8: (16, 4)}  # In a dump: the base, and the bytes.
_UNSIGNED = b'{"alg":"none"}'
_TOKEN = r"(eyJ[\w-]*)\.([\w-]*)(\.[\w-]*\s*)"


class Escapes(Code):
    r"""The escapes of a string in a program, among plain characters: `\u0048`, `%u0048`, `U+0048`, `\x48` and `\n`."""

    name = "escapes"
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if re.search(r"[\\%]u[0-9a-fA-F{]|\\x|\\U0|U\+[0-9A-F]", text) and not text.lstrip().startswith(("b'", 'b"')):
            bare, count = re.subn(_ESCAPE, "", text.strip())
            # Hex explains a text that is all \x as well, and a few escapes among code are how it was written.
            if count and 4 * len(bare) < 3 * len(text.strip()) and (bare or "u" in text.lower()):
                yield cls(), choice_cost(count, len(bare))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each escape gives a character's number, or a byte's. Other characters stand for themselves."
        return pictures.Picture(caption, self._read_one_by_one(f"(?s){_ONE_CHARACTER}|{_ESCAPE}|.", secret))

    def _encrypt(self, data: bytes) -> bytes:
        try:
            units = data.decode().encode("utf-16-be").hex(" ", 2).split()
        except UnicodeDecodeError:
            raise UnshiftError("escapes writes characters, and this is not UTF-8 text: use hex or base64") from None
        return self._readable_again("".join(f"\\u{unit}" for unit in units).encode())

    def _decrypt(self, data: bytes) -> bytes:
        return re.sub(_ESCAPE.encode(), _unescaped, data)


def _unescaped(found: re.Match[bytes]) -> bytes:
    escape = found[0].decode()
    if len(escape) == 2:
        return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[1], escape[1]).encode()
    digits = re.sub("[^0-9a-fA-F]", "", escape)
    if len(escape) == 4:
        return bytes([int(digits, 16 if escape[1] == "x" else 8)])
    try:
        is_utf16 = escape[1] == "u" and "{" not in escape
        return (bytes.fromhex(digits).decode("utf-16-be") if is_utf16 else chr(int(digits, 16))).encode()
    except UnicodeError:  # Half a character stays as it was written.
        return found[0]


class QuotedPrintable(Code):
    """Mail's `=C3=A9` for the bytes that are not plain ASCII, and `=` before a line break that means nothing."""

    name = "quoted-printable"

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if "=" in text:
            bare, count = re.subn("=[0-9A-F]{2}|=\r?\n", "", text)
            if count >= 2 and "=" not in bare[:-2] and cls()._opens(to_bytes(text)):
                yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "A byte that is not plain ASCII is written as = and its two hex digits."
        return pictures.Picture(caption, self._read_one_by_one("(?s)=[C-F].(?:=[89AB].)+|=\r?\n|=..|.", secret))

    def _encrypt(self, data: bytes) -> bytes:
        return self._readable_again(binascii.b2a_qp(data, quotetabs=True, istext=False))

    def _decrypt(self, data: bytes) -> bytes:
        return binascii.a2b_qp(data)


class Uuencode(Code):
    """Lines of up to 45 bytes that each start with their length. `begin` and `end` may be missing."""

    name = "uuencode"

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        line = text.lstrip("\r\n")[:GLANCE].split("\n")[0].rstrip("\r")
        if re.match("begin [0-7]{3} ", line):
            yield cls(), 0.0
        elif len(line) > 8 and len(line) == 1 + (ord(line[0]) - 30) // 3 * 4 and cls()._opens(to_bytes(line)):
            yield cls(), 1.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "A line's first character gives its number of bytes. Then each 3 bytes are written as 4 characters."
        return pictures.Picture(caption, self._read_one_by_one("(?m)^[!-M][ -`]+", secret))

    def _encrypt(self, data: bytes) -> bytes:
        lines = (binascii.b2a_uu(data[at : at + 45], backtick=True) for at in range(0, len(data), 45))
        return self._readable_again(b"begin 644 message\n%s`\nend" % b"".join(lines))

    def _decrypt(self, data: bytes) -> bytes:
        lines = (line for line in data.splitlines() if line.strip() not in (b"", b"end") and line[:6] != b"begin ")
        try:
            return b"".join(map(binascii.a2b_uu, lines))
        except binascii.Error as error:
            raise self._refusal(str(error).lower()) from None


class Hexdump(Code):
    """What `xxd`, `hexdump` and `od` print: an offset, the bytes as numbers, and perhaps the same as text."""

    name = "hexdump"
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if re.match(r"\s*0{4,16}[: \t][ \t]*[0-9a-fA-F]{2,8} ", text) and not re.fullmatch(r"[01\s]+", text):
            yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each line has an offset, then bytes in hex, and then the same bytes as text."
        return pictures.Picture(caption, pictures.blocks(to_bytes(plain), 1, bytes.hex, in_hex=False))

    def _encrypt(self, data: bytes) -> bytes:
        rows = ((at, data[at : at + 16]) for at in range(0, len(data), 16))
        shown = ((at, row.hex(" ", -2), re.sub(b"[^ -~]", b".", row).decode()) for at, row in rows)
        return self._readable_again("\n".join(f"{at:08x}: {digits:39}  {text}" for at, digits, text in shown).encode())

    def _decrypt(self, data: bytes) -> bytes:
        lines = [[*line.split(maxsplit=1), ""][:2] for line in filter(str.strip, to_text(data).split("\n"))]
        if not all(re.fullmatch(r"[0-9a-fA-F]{4,16}:?|\*", offset) for offset, _ in lines):
            raise self._refusal("a line does not start with an offset")
        is_xxd = bool(lines) and lines[0][0].endswith(":")
        offsets, groups = [offset.rstrip(":") for offset, _ in lines], [_groups(rest, is_xxd) for _, rest in lines]
        try:
            rows = _row_bytes(groups, is_xxd)
        except (ValueError, OverflowError, KeyError):
            raise self._refusal("a line has more than numbers before its text") from None
        return self._joined(offsets, rows, _base_of_offsets(offsets, groups, rows))

    def _joined(self, offsets: list[str], rows: list[bytes], base: int) -> bytes:
        result, last = bytearray(), b""
        for before, offset, row in zip(["", *offsets], offsets, rows, strict=False):
            if offset == "*":  # The last row again, up to the next offset.
                continue
            start = int(offset, base)
            if before == "*" and last:
                if start > self.limit:
                    raise self._refusal("its repeated rows make over 4 MiB", "Dump a smaller file")
                result += last * ((start - len(result)) // len(last))
            if not row:  # The length, which leaves out a last word's padding.
                return bytes(result[:start])
            result += (last := row)
        return bytes(result)


def _groups(row: str, is_xxd: bool) -> list[str]:
    """Without the text at its end. `od` pads its decimal numbers with spaces."""
    is_padded = not is_xxd and re.fullmatch(r"[0-9\s]*", row)
    return (row if is_padded else re.split("  " if is_xxd else r"\||>|   ", row)[0]).split()


def _row_bytes(rows: list[list[str]], is_xxd: bool) -> list[bytes]:
    """The width of the groups tells their base. Only `xxd` leaves the bytes of a word in their order."""
    groups = [group for row in rows for group in row]
    widths = set(map(len, groups))
    if is_xxd and not (widths == {8} and not "".join(groups).strip("01")):
        return [bytes.fromhex("".join(row)) for row in rows]
    is_decimal = widths <= {1, 2, 3} and (len(widths) > 1 or (widths == {3} and re.search("[89]", "".join(groups))))
    base, size = (2, 1) if is_xxd else (10, 1) if is_decimal else _NUMBERS_BY_WIDTH[max(widths, default=2)]
    return [b"".join(int(group, base).to_bytes(size, "little") for group in row) for row in rows]


def _base_of_offsets(offsets: list[str], groups: list[list[str]], rows: list[bytes]) -> int:
    """The one in which they best match the rows' lengths. `od` counts in octal, with seven digits."""

    def error(base: int) -> float:
        if any(int(digit, 16) >= base for digit in set("".join(offsets)) - {"*"}):
            return inf
        steps = zip(pairwise(offsets), rows, strict=False)
        return sum(abs(int(b, base) - int(a, base) - len(row)) for (a, b), row in steps if "*" not in (a, b))

    is_like_od = all(len(offset) == 7 for offset in offsets[:1]) and not any(len(x) == 4 for row in groups for x in row)
    return min((8, 16, 10) if is_like_od else (16, 8, 10), key=error)


class Jwt(Code):
    """A web token's header and claims, a line each. Its signature is neither made nor checked."""

    name = "jwt"

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if text.startswith("eyJ") and re.fullmatch(_TOKEN, text):
            yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        parts = zip(("header", "claims", "signature"), secret.strip().split("."), strict=False)
        pieces = []
        for name, part in parts:
            with suppress(UnshiftError):  # An opening may end in mid-part.
                inside = "" if name == "signature" else pictures.readable(Base64().decrypt(to_bytes(part)))
                pieces.append((pictures.shortened(part), pictures.shortened(inside), name))
        caption = "Dots part a header, the claims and a signature. Each is in Base64, and only the first two hold text."
        return pictures.Picture(caption, pictures.tokens(pieces))

    def _encrypt(self, data: bytes) -> bytes:
        from base64 import urlsafe_b64encode

        return self._readable_again(b"".join(urlsafe_b64encode(x).rstrip(b"=") + b"." for x in (_UNSIGNED, data)))

    def _decrypt(self, data: bytes) -> bytes:
        if not (token := re.fullmatch(_TOKEN.encode(), data)):
            raise self._refusal("it is not three parts with dots between")
        header, claims = Base64().decrypt(token[1]), Base64().decrypt(token[2])
        return claims if header == _UNSIGNED else header + b"\n" + claims

"""Bytes as programs and mail print them."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress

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
    """What `xxd` and `hexdump -C` print: an offset, the bytes in hex, and the same as text."""

    name = "hexdump"
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if re.match(r"\s*0{4,16}(?::|[ \t])[ \t]*[0-9a-fA-F]{2}(?:[0-9a-fA-F]{2})? ", text) and not re.fullmatch(
            r"[01\s]+", text
        ):
            yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each line has an offset, then bytes in hex, and then the same bytes as text."
        return pictures.Picture(caption, pictures.blocks(to_bytes(plain), 1, bytes.hex, in_hex=False))

    def _encrypt(self, data: bytes) -> bytes:
        rows = ((at, data[at : at + 16]) for at in range(0, len(data), 16))
        shown = ((at, row.hex(" ", -2), re.sub(b"[^ -~]", b".", row).decode()) for at, row in rows)
        return self._readable_again("\n".join(f"{at:08x}: {digits:39}  {text}" for at, digits, text in shown).encode())

    def _decrypt(self, data: bytes) -> bytes:
        result, row, is_repeated = bytearray(), b"", False
        for line in filter(str.strip, to_text(data).split("\n")):
            if line.strip() == "*":  # The last row again, up to the next offset.
                is_repeated = True
                continue
            offset, rest = [*line.split(maxsplit=1), ""][:2]
            if not re.fullmatch("[0-9a-fA-F]{4,16}:?", offset):
                raise self._refusal("a line does not start with an offset")
            start = int(offset.rstrip(":"), 16)
            if is_repeated and row:
                if start > self.limit:
                    raise self._refusal("its repeated rows make over 4 MiB", "Dump a smaller file")
                result += row * ((start - len(result)) // len(row))
            if not rest.strip():  # The length, which leaves out a last word's padding.
                return bytes(result[:start])
            row, is_repeated = self._row(rest, is_xxd=offset.endswith(":")), False
            result += row
        return bytes(result)

    def _row(self, rest: str, is_xxd: bool) -> bytes:
        groups = re.split("  " if is_xxd else r"\||>|   ", rest)[0].split()
        # Plain `hexdump` prints little-endian words.
        order = -1 if not is_xxd and groups and len(groups[0]) == 4 else 1
        try:
            return b"".join(bytes.fromhex(group)[::order] for group in groups)
        except ValueError:
            raise self._refusal("a line has more than hex before its text") from None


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

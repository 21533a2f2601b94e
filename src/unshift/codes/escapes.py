"""The web's escapes, which may stand for some characters of a text or for all."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import lgamma

from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, is_text
from unshift.errors import UnshiftError
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_URL_ESCAPE = "%[0-9a-fA-F]{2}"
_NEEDLESS_ESCAPE = "(?i)%(?:3[0-9]|[46][1-9a-f]|[57][0-9a])"  # Of a letter or a digit.
_ENTITY = "&#[0-9]{1,99};?|&#[xX][0-9a-fA-F]{1,99};?|&[A-Za-z][A-Za-z0-9]{1,31};?"
_STRAY = 0.75  # The share of a text that entities leave bare.
_LEFT_BARE = 8.0  # For each character that any encoder would have escaped.


class Url(Code):
    """A URL's percent signs. With `dialect="form"`, a space is a plus sign."""

    name = "url"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "form")}
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if "%" not in text:
            return
        bare, escapes = re.subn(_URL_ESCAPE, "", text.strip())
        if escapes and (escapes > len(bare) / 2 or is_text(cls()._decrypt(to_bytes(text)))):
            cost = _LEFT_BARE * sum(map(bare.count, " %"))
            if re.search(_NEEDLESS_ESCAPE, text):
                cost += choice_cost(escapes, len(bare))
            yield cls(), cost
            if "+" in bare and "%20" not in text:
                yield cls(dialect="form"), cost + 0.7

    def table(self) -> dict[str, str]:
        return {chr(byte): f"%{byte:02X}" for byte in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        tokens = re.findall(f"(?s)%[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F])+|{_URL_ESCAPE}|.", text)
        return [(token, self._decrypt(to_bytes(token)).decode("utf-8", "ignore")) for token in tokens]

    def _encrypt(self, data: bytes) -> bytes:
        from urllib.parse import quote, quote_plus

        return self._readable_again((quote_plus(data) if self.dialect == "form" else quote(data, safe="")).encode())

    def _decrypt(self, data: bytes) -> bytes:
        from urllib.parse import unquote_to_bytes

        return unquote_to_bytes(data.replace(b"+", b" ") if self.dialect == "form" else data)


class Html(Code):
    """HTML's entities: decimal, hexadecimal and named, as browsers read them."""

    name = "html"

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if "&" not in text:
            return
        # A name without its semicolon is more often a parameter of a URL.
        marked = f"(?=&#|&\\w+;)(?:{_ENTITY})"
        bare, escapes = re.subn(marked, "", text.strip())
        meant = [character for entity in re.findall(marked, text) if (character := _character(entity)) != entity]
        # A dash or a quote here and there is how a web page was written, and hides nothing.
        if meant and (any(c.isascii() and c.isalnum() for c in meant) or len(bare) < _STRAY * len(text.strip())):
            yield cls(), choice_cost(escapes, len(bare)) + _LEFT_BARE * sum(map(bare.count, "<>&"))

    def table(self) -> dict[str, str]:
        return {chr(point): f"&#{point};" for point in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        return [(token, self.decrypt(token)) for token in re.findall(f"(?s){_ENTITY}|.", text)]

    def _encrypt(self, data: bytes) -> bytes:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            raise UnshiftError("html writes characters, and this is not UTF-8 text: use hex or base64") from None
        # Browsers read 128 to 159 as cp1252, so those few controls have no entity.
        entities = {ord(c): f"&#{ord(c)};" for c in set(text) if _character(f"&#{ord(c)};") == c}
        return self._readable_again(text.translate(entities).encode())

    def _decrypt(self, data: bytes) -> bytes:
        return to_bytes(re.sub(_ENTITY, lambda entity: _character(entity[0]), to_text(data)))


@lru_cache(maxsize=1024)
def _character(entity: str) -> str:
    from html import unescape

    if (character := unescape(entity)) not in ("", "\ufffd"):
        return character
    # `unescape` drops control characters, which a cipher inside may have made. What is no character stays as written.
    digits = entity[2:].rstrip(";")
    point = int(digits[1:], 16) if digits[0] in "xX" else int(digits)
    return entity if point > 0x10FFFF or 0xD800 <= point <= 0xDFFF else chr(point)


def choice_cost(escaped: int, bare: int) -> float:
    """The cost in nats of saying how many characters were escaped, and which."""
    return lgamma(escaped + bare + 2) - lgamma(escaped + 1) - lgamma(bare + 1) if bare else 0.0

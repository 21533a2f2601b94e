"""The bases that are not powers of two."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import may_be_cut, unquoted
from unshift.codes.gaps import grouping_cost
from unshift.codes.reader import GLANCE
from unshift.codes.wrappers import Wrapper
from unshift.utf8 import to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_ONLY_IN_RFC_1924 = b"vwxy{|}~"
_LONGEST_DRAWN = 200  # Bytes.


class Base58(Wrapper):
    """The bytes as one number, in Bitcoin's 58 digits."""

    name = "base58"
    digits = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
    limit = 16 << 10  # Its time is quadratic.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        data = to_bytes(plain)
        if len(data) > _LONGEST_DRAWN:
            return None  # Every digit depends on every byte, so an opening would show nothing true.
        steps = [(secret.strip(), pictures.shown(data), str(int.from_bytes(data)), data.hex(" "))] * bool(data)
        caption = "The bytes, here in hex, are read as one number, and that is written in base 58."
        return pictures.Picture(caption, pictures.tokens(steps))

    def _if_it_opens(self, groups: list[str], cost: float) -> Iterator[tuple[Cipher, float]]:
        digits = "".join(groups)
        if grouping_cost(groups) or not self._is_varied(digits):
            return
        # The opening of a number says nothing of its first bytes.
        yield from super()._if_it_opens(groups, cost) if len(digits) <= GLANCE else [(self, cost)]

    def _encrypt(self, data: bytes) -> bytes:
        from base58 import b58encode

        return self._readable_again(b58encode(data))

    def _decrypt(self, data: bytes) -> bytes:
        self._check(digits := self._bare(data))
        from base58 import b58decode

        return b58decode(digits)


class Base85(Wrapper):
    """Ascii85, or with `dialect="rfc1924"` the digits that Git uses."""

    name = "base85"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "rfc1924")}
    digits = bytes(range(ord("!"), ord("~") + 1))
    limit = 4 << 20
    block = 4

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if " " in text[:GLANCE].strip() and grouping_cost(text[:GLANCE].split()):
            return
        body = unquoted(text, may_be_cut(text)).strip()
        groups = body.removeprefix("<~").removesuffix("~>").split()
        digits = "".join(groups)
        if body.startswith("<~") or body.endswith("~>"):
            yield cls(), grouping_cost(groups)
        elif digits.isascii() and not (digits.isalnum() and digits in (digits.upper(), digits.lower())):
            cost = grouping_cost(groups) + 2.0 * (len(groups) > 1)
            if not _is_rfc_1924(to_bytes(digits)):
                yield from cls()._if_it_opens(groups, cost + 0.7)
            yield from cls(dialect="rfc1924")._if_it_opens(groups, cost + 1.0)

    def _is_varied(self, digits: str) -> bool:
        symbols = {digit for digit in set(digits) if not digit.isalnum() and digit not in "+/=_{}"}
        return len(symbols) >= 4 and sum(map(str.isupper, digits)) > len(digits) / 8

    def _encrypt(self, data: bytes) -> bytes:
        from base64 import a85encode, b85encode

        digits = b85encode(data) if self.dialect == "rfc1924" else a85encode(data)
        if self._bare(digits) != digits:  # Its first and last digits would be taken for quotes.
            digits = b"'%s'" % digits
        return self._readable_again(digits)

    def _decrypt(self, data: bytes) -> bytes:
        from base64 import a85decode, b85decode

        self._check(digits := self._bare(data))
        is_adobe = self.dialect == "usual" and (digits.startswith(b"<~") or digits.endswith(b"~>"))
        is_rfc_1924 = self.dialect == "rfc1924" or (not is_adobe and _is_rfc_1924(digits))
        digits = digits if is_rfc_1924 else digits.removeprefix(b"<~").removesuffix(b"~>")
        if (len(digits) - (0 if is_rfc_1924 else digits.count(b"z"))) % 5 == 1:  # The library would drop that digit.
            raise self._refusal("a character is missing or extra", "Copy it again")
        try:
            return b85decode(digits) if is_rfc_1924 else a85decode(digits)
        except ValueError as error:
            raise self._refusal(str(error)) from None


def _is_rfc_1924(digits: bytes) -> bool:
    return len(digits.translate(None, _ONLY_IN_RFC_1924)) < len(digits)

"""The bases that are not powers of two."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator, Mapping
from functools import reduce

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, may_be_cut, unquoted
from unshift.codes.gaps import grouping_cost
from unshift.codes.reader import GLANCE
from unshift.codes.wrappers import Wrapper
from unshift.utf8 import to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_DIGITS, _CAPITALS, _SMALL = (each.encode() for each in (string.digits, string.ascii_uppercase, string.ascii_lowercase))
_ONLY_IN_RFC_1924 = b"vwxy{|}~"
_LONGEST_DRAWN = 200  # Bytes.

_RFC_1924 = _DIGITS + _CAPITALS + _SMALL + b"!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = _DIGITS + _SMALL + _CAPITALS + b".-:+=^!/*?&<>()[]{}@%$#"
_BASE_45 = _DIGITS + _CAPITALS + b" $%*+-./:"
_RARER_DIALECT = 2.0
_FEWEST_DIGITS, _READ_AT_ONCE = 7, 200


class OneNumber(Wrapper):
    """The bytes as one number. Each zero byte at the start is written as the first digit."""

    alphabets: ClassVar[Mapping[str, bytes]]
    limit = 16 << 10  # Writing it takes quadratic time.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        data = to_bytes(plain)
        if len(data) > _LONGEST_DRAWN:
            return None  # Every digit depends on every byte, so an opening would show nothing true.
        steps = [(secret.strip(), pictures.shown(data), str(int.from_bytes(data)), data.hex(" "))] * bool(data)
        caption = f"The bytes, here in hex, are read as one number, and that is written in base {len(self.digits)}."
        return pictures.Picture(caption, pictures.tokens(steps))

    def __init__(self, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(digits=self.alphabets[dialect])

    @classmethod
    def _dialects(cls) -> list[tuple[Wrapper, float]]:
        return [(cls(dialect=dialect), _RARER_DIALECT * (dialect != "usual")) for dialect in cls.alphabets]

    def _if_it_opens(self, groups: list[str], cost: float) -> Iterator[tuple[Cipher, float]]:
        number = "".join(groups)
        if grouping_cost(groups) or not self._is_varied(number):
            return
        if may_be_cut(number):  # Its opening says nothing of its first bytes, but shows all its digits.
            is_worth_it = set(self.digits) == set(self._bare(to_bytes(number)))
        else:
            is_worth_it = len(number) >= _FEWEST_DIGITS and self._opens(to_bytes(number))
        if is_worth_it:
            yield self, cost

    def _encrypt(self, data: bytes) -> bytes:
        from base58 import b58encode

        return self._readable_again(b58encode(data, self.digits))

    def _decrypt(self, data: bytes) -> bytes:
        self._check(digits := self._bare(data))
        significant = digits.lstrip(self.digits[:1])
        number = self._value(significant)
        return bytes(len(digits) - len(significant)) + number.to_bytes((number.bit_length() + 7) // 8)

    def _value(self, digits: bytes) -> int:
        """By halves, since a digit at a time takes quadratic time."""
        if len(digits) <= _READ_AT_ONCE:
            return reduce(lambda number, digit: number * len(self.digits) + self.digits.index(digit), digits, 0)
        half = len(digits) // 2
        scale: int = len(self.digits) ** half
        return self._value(digits[:-half]) * scale + self._value(digits[-half:])


class Base58(OneNumber):
    """The bytes as one number, in Bitcoin's 58 digits, or Flickr's or Ripple's."""

    name = "base58"
    settings = ("dialect", "scope")
    digits = (_DIGITS + _CAPITALS + _SMALL).translate(None, b"0OIl")
    alphabets: ClassVar[Mapping[str, bytes]] = {
        "usual": digits,
        "flickr": (_DIGITS + _SMALL + _CAPITALS).translate(None, b"0OIl"),
        "ripple": b"rpshnaf39wBUDNEGHJKLM4PQRST7VWXYZ2bcdeCg65jkm8oFqi1tuvAxyz",
    }
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": tuple(alphabets)}


class Base62(OneNumber):
    """The bytes as one number, in digits, capitals and small letters. With `dialect="inverted"`, capitals come last."""

    name = "base62"
    settings = ("dialect", "scope")
    digits = _DIGITS + _CAPITALS + _SMALL
    alphabets: ClassVar[Mapping[str, bytes]] = {"usual": digits, "inverted": _DIGITS + _SMALL + _CAPITALS}
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": tuple(alphabets)}


class Base36(OneNumber):
    """The bytes as one number, in digits and letters of either case."""

    name = "base36"
    digits = _DIGITS + _SMALL + _CAPITALS
    alphabets: ClassVar[Mapping[str, bytes]] = {"usual": digits[:36]}

    def _is_varied(self, digits: str) -> bool:
        return not digits.isalpha() and (digits.islower() or digits.isupper()) and max(digits.lower()) > "f"

    def _bare(self, data: bytes) -> bytes:
        return super()._bare(data).lower()


class Integer(OneNumber):
    """The bytes as one decimal number, as `bytes_to_long` gives it."""

    name = "integer"
    digits = _DIGITS
    alphabets: ClassVar[Mapping[str, bytes]] = {"usual": digits}

    def _is_varied(self, digits: str) -> bool:
        return len(digits) >= 16


class Base45(Code):
    """RFC 9285's three characters for two bytes. The space is one of them."""

    name = "base45"
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = to_bytes(text.rstrip("\r\n")[:150])
        if len(head) >= 9 and not head.translate(None, _BASE_45) and cls()._opens(head):
            yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return pictures.Picture(
            "Each 2 bytes, here in hex, are written as 3 digits, the lowest first.",
            pictures.blocks(to_bytes(plain), 2, lambda pair: self._encrypt(pair).decode().replace(" ", "␣")),
        )

    def _encrypt(self, data: bytes) -> bytes:
        pairs = (data[at : at + 2] for at in range(0, len(data), 2))
        written = (_BASE_45[int.from_bytes(pair) // 45**place % 45] for pair in pairs for place in range(len(pair) + 1))
        return self._readable_again(bytes(written))

    def _decrypt(self, data: bytes) -> bytes:
        data, result = data.translate(None, b"\r\n"), bytearray()
        if data.translate(None, _BASE_45) or len(data) % 3 == 1:
            raise self._refusal("a character is missing or extra", "Copy it again")
        for group in (data[at : at + 3] for at in range(0, len(data), 3)):
            number = sum(_BASE_45.index(digit) * 45**place for place, digit in enumerate(group))
            if number >> 8 * (len(group) - 1):
                raise self._refusal(f"{group.decode()!r} is too large")
            result += number.to_bytes(len(group) - 1)
        return bytes(result)


class Base85(Wrapper):
    """Ascii85, or with `dialect="rfc1924"` the digits that Git uses, or with `dialect="z85"` ZeroMQ's."""

    name = "base85"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "rfc1924", "z85")}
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
            yield from cls(dialect="z85")._if_it_opens(groups, cost + _RARER_DIALECT)

    def _is_varied(self, digits: str) -> bool:
        symbols = {digit for digit in set(digits) if not digit.isalnum() and digit not in "+/=_{}"}
        return len(symbols) >= 4 and sum(map(str.isupper, digits)) > len(digits) / 8

    def _encrypt(self, data: bytes) -> bytes:
        from base64 import a85encode, b85encode

        digits = a85encode(data) if self.dialect == "usual" else b85encode(data)
        digits = digits.translate(bytes.maketrans(_RFC_1924, _Z85)) if self.dialect == "z85" else digits
        if self._bare(digits) != digits:  # Its first and last digits would be taken for quotes.
            digits = b"'%s'" % digits
        return self._readable_again(digits)

    def _decrypt(self, data: bytes) -> bytes:
        from base64 import a85decode, b85decode

        self._check(digits := self._bare(data))
        if self.dialect == "z85":
            if stranger := digits.translate(None, _Z85):
                raise self._refusal(f"it has {chr(stranger[0])!r}")
            digits = digits.translate(bytes.maketrans(_Z85, _RFC_1924))
        is_adobe = self.dialect == "usual" and (digits.startswith(b"<~") or digits.endswith(b"~>"))
        is_rfc_1924 = self.dialect != "usual" or (not is_adobe and _is_rfc_1924(digits))
        digits = digits if is_rfc_1924 else digits.removeprefix(b"<~").removesuffix(b"~>")
        if (len(digits) - (0 if is_rfc_1924 else digits.count(b"z"))) % 5 == 1:  # The library would drop that digit.
            raise self._refusal("a character is missing or extra", "Copy it again")
        try:
            return b85decode(digits) if is_rfc_1924 else a85decode(digits)
        except ValueError as error:
            raise self._refusal(str(error)) from None


def _is_rfc_1924(digits: bytes) -> bool:
    return len(digits.translate(None, _ONLY_IN_RFC_1924)) < len(digits)


class Base91(Wrapper):
    """Joachim Henke's basE91: two digits for 13 bits, or for 14 where they can hold them."""

    name = "base91"
    digits = _CAPITALS + _SMALL + _DIGITS + b'!#$%&()*+,./:;<=>?@[]^_`{|}~"'
    limit = 4 << 20

    def _is_varied(self, digits: str) -> bool:
        return len(digits) >= 30 and len(set(digits).difference(string.ascii_letters, string.digits, "+/=_{}")) >= 3

    def _bare(self, data: bytes) -> bytes:
        return re.sub(rb"\s+", b"", data)  # Quotes are among its digits.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        pairs = re.findall(b"..", self._bare(to_bytes(secret)))
        numbers = [self.digits.find(low) + 91 * self.digits.find(high) for low, high in pairs]
        return pictures.Picture(
            "The bytes are cut into numbers of 13 or 14 bits, from the lowest. Each is written as 2 digits.",
            pictures.blocks(to_bytes(plain), 1, lambda byte: f"{byte[0]:08b}", in_hex=False),
            pictures.tokens([(pair.decode(), str(number)) for pair, number in zip(pairs, numbers, strict=True)]),
        )

    def _encrypt(self, data: bytes) -> bytes:
        written, held, bits = bytearray(), 0, 0
        for byte in data:
            held, bits = held | byte << bits, bits + 8
            if bits > 13:
                width = 13 if held & 8191 > 88 else 14
                high, low = divmod(held & (1 << width) - 1, 91)
                written += bytes([self.digits[low], self.digits[high]])
                held, bits = held >> width, bits - width
        rest = [held % 91, held // 91][: 0 if not bits else 2 if bits > 7 or held > 90 else 1]
        return self._readable_again(bytes(written) + bytes(self.digits[digit] for digit in rest))

    def _decrypt(self, data: bytes) -> bytes:
        self._check(digits := self._bare(data))
        values = digits.translate(bytes.maketrans(self.digits, bytes(range(91))))
        result, held, bits = bytearray(), 0, 0
        for low, high in zip(values[::2], values[1::2], strict=False):
            number = low + 91 * high
            held, bits = held | number << bits, bits + (13 if number & 8191 > 88 else 14)
            while bits > 7:
                result.append(held & 255)
                held, bits = held >> 8, bits - 8
        return bytes(result) + (bytes([(held | values[-1] << bits) & 255]) if len(values) % 2 else b"")

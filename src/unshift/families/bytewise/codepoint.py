"""The shift that a programmer writes first: chr(ord(c) + 3)."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from unshift.alphabets import Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keys import whole_number
from unshift.ciphers.line_ends import ControlCipher
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted
from unshift.utf8 import to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

CIRCLES = {"95": range(32, 127), "128": range(128)}
BYTES = "256"
_LAST = 0x10FFFF
_SURROGATES, _UNDECODED = range(0xD800, 0xE000), range(0xDC80, 0xDD00)


class Codepoint(ControlCipher):
    """Adds the key to every character's code point. Line ends stay.

    With `wrap`, only the 95 printable ASCII characters move, or all 128, and they move in a circle.
    With `wrap=256`, every byte moves, as under XOR.
    """

    name = "codepoint"
    settings = ("wrap", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"wrap": ("none", *CIRCLES, BYTES), **ControlCipher.choices}
    key_hint = "with a whole number, such as 3"
    key: int
    wrap: str = "none"

    def __init__(self, key: int | str, *, wrap: int | str = "none", dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(wrap=one_of(self.choices["wrap"], str(wrap), "wrap"))
        shift = whole_number(key)
        if shift is None:
            raise InvalidKey(f"{quoted(key)} is not a code-point key: give a whole number, such as 3")
        if self.wrap != "none":
            shift %= int(self.wrap)
        if self.wrap == BYTES:  # It changes where the characters start.
            self._freeze(takes_bytes=True, in_place=False)
        if abs(shift) > _LAST:
            raise InvalidKey(f"the key moves every character out of Unicode: keep it within ±{_LAST}")
        self._freeze(key=shift)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return str(chance.randint(0xAE - ord(" "), 0x2FF - ord("~")))  # Every ASCII character stays visible.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if self.wrap == BYTES:
            pairs = zip(to_bytes(secret), to_bytes(plain), strict=False)
            return pictures.Picture(
                "The key is added to each byte, and 256 is taken off a sum that reaches it.",
                pictures.tokens([(str(a), pictures.shown(bytes([b])), str(b)) for a, b in pairs]),
            )
        return pictures.Picture(
            "Every character has a number, its code point. The key is added to each.",
            pictures.tokens([(a, b, str(ord(a)), str(ord(b))) for a, b in zip(secret, plain, strict=False)]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _start(self, decrypt: bool) -> Callable[[bytes], bytes]:
        if self.wrap == BYTES:
            table = turned_bytes(-self.key if decrypt else self.key)
            return lambda data: data.translate(table)
        images = _Images(-self.key if decrypt else self.key, CIRCLES.get(self.wrap))
        if self.dialect == "usual":
            images[ord("\n")] = ord("\n")

        def rewrite(data: bytes) -> bytes:
            text = data.decode("utf-8", "surrogateescape")
            if self.dialect == "line":
                return text.translate(images).encode("utf-8", "surrogateescape")
            moved = "\r\n".join(part.translate(images) for part in text.split("\r\n"))
            if not decrypt and (moved.count("\n"), moved.count("\r\n")) != (text.count("\n"), text.count("\r\n")):
                cure = "change it, or add --dialect line"
                raise UnshiftError(f"this key turns a character into a line end, so it could not be undone: {cure}")
            return moved.encode("utf-8", "surrogateescape")

        return rewrite


def turned_bytes(shift: int) -> bytes:
    return bytes((byte + shift) % 256 for byte in range(256))


class _Images(dict[int, int]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, shift: int, circle: range | None) -> None:
        self._shift = shift
        self._circle = circle

    def __missing__(self, point: int) -> int:
        circle, image = self._circle, point + self._shift
        if point in _UNDECODED or (circle and point not in circle):
            image = point
        elif circle:
            image = circle[(image - circle.start) % len(circle)]
        elif not 0 <= image <= _LAST or image in _SURROGATES:
            cure = "change it, or add --wrap 95"
            raise UnshiftError(f"this key moves {quoted(chr(point))} to {image}, which is no character: {cure}")
        self[point] = image
        return image

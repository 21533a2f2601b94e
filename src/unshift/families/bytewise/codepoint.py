"""The shift that a programmer writes first: chr(ord(c) + 3)."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from unshift.alphabets import Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keys import whole_number
from unshift.ciphers.line_ends import ControlCipher
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

CIRCLES = {"95": range(32, 127), "128": range(128)}
_LAST = 0x10FFFF
_SURROGATES, _UNDECODED = range(0xD800, 0xE000), range(0xDC80, 0xDD00)


class Codepoint(ControlCipher):
    """Adds the key to every character's code point. Line ends stay.

    With `wrap`, only the 95 printable ASCII characters move, or all 128, and they move in a circle.
    """

    name = "codepoint"
    settings = ("wrap", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"wrap": ("none", *CIRCLES), **ControlCipher.choices}
    key_hint = "with a whole number, such as 3"
    key: int
    wrap: str = "none"

    def __init__(self, key: int | str, *, wrap: int | str = "none", dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(wrap=one_of(self.choices["wrap"], str(wrap), "wrap"))
        shift = whole_number(key)
        if shift is None:
            raise InvalidKey(f"{quoted(key)} is not a code-point key: give a whole number, such as 3")
        if self.wrap in CIRCLES:
            shift %= len(CIRCLES[self.wrap])
        if abs(shift) > _LAST:
            raise InvalidKey(f"the key moves every character out of Unicode: keep it within ±{_LAST}")
        self._freeze(key=shift)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return str(chance.randint(0xAE - ord(" "), 0x2FF - ord("~")))  # Every ASCII character stays visible.

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return pictures.Picture(
            "Every character has a number, its code point. The key is added to each.",
            pictures.tokens([(a, b, str(ord(a)), str(ord(b))) for a, b in zip(secret, plain, strict=False)]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _start(self, decrypt: bool) -> Callable[[bytes], bytes]:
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

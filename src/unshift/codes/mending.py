"""Decodes a stream of digits that has a few slips, so that each costs only the bytes that it touches."""

import re
from collections.abc import Callable

from unshift.codes.base import is_text

_DIGITS_A_SLIP, _MOST_SLIPS = 32, 100
_LOOK_AHEAD = 48  # Digits: a whole number of groups in every base.


class Stream:
    """`decode` takes digits of `bits` bits each, which make whole bytes in groups of `group`."""

    def __init__(self, digits: bytes, bits: int, group: int, decode: Callable[[bytes], bytes]) -> None:
        self._stray = re.compile(b"[^%s]" % re.escape(digits))
        self._digits, self._bits, self._group, self._decode = digits, bits, group, decode

    def slips_in(self, written: bytes) -> int | None:
        """How many strays there are. None if they are too many for slips, or stand at an end, as another part would."""
        count = len(written.translate(None, self._digits))
        is_inside = not self._stray.search(written[: self._group] + written[-2:])
        return count if not count or (is_inside and count <= min(len(written) // _DIGITS_A_SLIP, _MOST_SLIPS)) else None

    def mended(self, written: bytes, padding: int) -> tuple[bytes, list[int]] | None:
        """The bytes, with a question mark for each that is lost, and the places of the slips. None if too many."""
        if (count := self.slips_in(written)) is None:
            return None
        first, *pieces = self._stray.split(written) if count else [written]
        digits = bytearray(first)
        places: list[int] = []
        lost: list[int] = []
        for piece in pieces:
            places.append(len(digits) + len(places) - len(lost))
            if self._took_a_place(digits, piece, len(written) - count + len(lost), padding):
                lost.append(len(digits))
                digits += self._digits[:1]
            digits += piece
        if self._is_whole(len(digits), padding) or not (resumed := self._resumed(bytes(digits), padding)):
            if not self._is_whole(len(digits), 0):
                return None
            data = bytearray(self._decode(bytes(digits)))
        else:
            data, places = bytearray(resumed[0]), [*places, resumed[1]]
            lost = [place for place in lost if place < resumed[1]]
        for place in lost:
            for at in range(place * self._bits // 8, min(((place + 1) * self._bits + 7) // 8, len(data))):
                data[at] = ord("?")
        return bytes(data), sorted(places)

    def _is_whole(self, length: int, padding: int) -> bool:
        return length * self._bits % 8 < self._bits and (not padding or (length + padding) % self._group == 0)

    def _took_a_place(self, before: bytearray, after: bytes, length: int, padding: int) -> bool:
        """Whether a stray stands for a digit. The text after it tells, or else the length of the whole."""
        added, replaced = (self._reads(after[-start % self._group :]) for start in (len(before), len(before) + 1))
        return replaced if added != replaced else not self._is_whole(length, padding)

    def _reads(self, digits: bytes) -> bool:
        digits = digits[: min(len(digits) // self._group * self._group, _LOOK_AHEAD)]
        data = self._decode(digits).lstrip(bytes(range(0x80, 0xC0)))  # It may start inside a character.
        return len(data) >= 4 and is_text(data)

    def _resumed(self, digits: bytes, padding: int) -> tuple[bytes, int] | None:
        """A digit is missing or extra. If text turns to rubbish there, it goes on a few digits later."""
        data = self._decode(digits[: len(digits) // self._group * self._group])
        try:
            text = data.decode()
        except UnicodeDecodeError as error:
            text = data[: error.start].decode()
        good = re.split("[\0-\10\16-\37\177]", text, maxsplit=1)[0].encode()
        place = len(good) * 8 // self._bits // self._group * self._group
        for start in range(place + 1, place + 2 * self._group):
            if place and self._is_whole(len(digits) - start, padding) and self._reads(digits[start:]):
                return self._decode(digits[:place]) + b"?" + self._decode(digits[start:]), place
        return None

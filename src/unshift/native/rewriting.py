"""Runs a cipher over UTF-8 without decoding it to a string."""

from array import array

from unshift.native import uncompiled as cython

BLOCK = 64
OTHER = -1
ATTACHED = -2  # Part of the character before it, so it never moves a key on.


def slot_table(glyphs: list[int]) -> "array[int]":
    """Each code point's place among the glyphs, or OTHER or ATTACHED."""
    slots = array("i", [OTHER]) * (max(0x309A, *glyphs) + 1)
    # Accents, the tails of Hangul syllables and the voicing marks of kana: what Unicode's decomposed form splits off.
    for first, last in [(0x300, 0x36F), (0x1161, 0x11C2), (0x3099, 0x309A)]:
        slots[first : last + 1] = array("i", [ATTACHED]) * (last + 1 - first)
    for slot, point in enumerate(glyphs):
        slots[point] = slot
    return slots


class Rewriter:
    """Sends the letter at position x to `moved[x] + key[i]`, keeping its case. Other bytes pass unchanged.

    `glyphs` are the code points of the small letters, then of the capitals, and `slots` is their `slot_table`.
    `feedback` makes the key an autokey: 1 feeds it the letters read, and -1 the letters written, negated.
    """

    def __init__(
        self, slots: "array[int]", glyphs: list[int], moved: list[int], key: list[int], every: bool, feedback: int
    ) -> None:
        self.slots = slots
        self.glyphs = array("i", glyphs)
        self.moved = array("i", moved)
        self.key = array("i", key)
        self.every = every
        self.feedback = feedback
        self.phase = 0

    def state(self) -> tuple[list[int], int]:
        """The key as feedback has left it, and the place in it of the next character."""
        return list(self.key), self.phase

    def rewrite(self, text: bytes, room: bytearray) -> int:
        """Write the result into `room`, and return its length."""
        source = text
        target = room
        length = len(text)
        with cython.nogil:
            written = self._rewrite(source, length, target)
        return written  # noqa: RET504

    def rewrite_ascii(self, text: bytes, room: bytearray, rows: bytes, strides: bytes) -> None:
        """The same for a repeating key on ASCII, with no branch on the text.

        `rows` has 128 bytes for each key letter, and runs on for BLOCK more. `strides` has 128 or 0 for each byte.
        """
        source, target, table, stride = text, room, rows, strides
        length = len(text)
        turn = 128 * len(self.key)
        row = 128 * self.phase
        with cython.nogil:
            for block in range((length + BLOCK - 1) // BLOCK):
                for at in range(block * BLOCK, min((block + 1) * BLOCK, length)):
                    byte = source[at]
                    target[at] = table[row + byte]
                    row += stride[byte]
                row %= turn
        self.phase = row // 128

    def _rewrite(self, source: bytes, length: int, target: bytearray) -> int:
        slots, glyphs, moved, key = self.slots, self.glyphs, self.moved, self.key
        size, period, known = len(moved), len(key), len(slots)
        phase, every, feedback = self.phase, self.every, self.feedback
        at = 0
        written = 0
        while at < length:
            width = _width(source, at, length)
            point = _decode(source, at, width)
            slot = slots[point] if point < known else OTHER
            after = at + width
            if slot >= 0 and not _mark_at(source, after, length):
                case = size if slot >= size else 0
                image = moved[slot - case] + key[phase]
                image -= size if image >= size else 0
                written = _encode(glyphs[case + image], target, written)
                if feedback:
                    key[phase] = slot - case if feedback > 0 else (size - image) % size
                phase = 0 if phase + 1 == period else phase + 1
            else:
                target[written] = source[at]
                for extra in range(1, width):
                    target[written + extra] = source[at + extra]
                written += width
                if every and slot != ATTACHED and not (point == 13 and after < length and source[after] == 10):
                    if feedback:
                        key[phase] = 0
                    phase = 0 if phase + 1 == period else phase + 1
            at = after
        self.phase = phase
        return written


def flip_pairs(text: bytes, room: bytearray, flips: "array[int]") -> None:
    """Replace two-byte characters, with no branch on the text. `flips` has the bits to change in each pair of bytes."""
    source, target = text, room
    length = len(text)
    owed = 0
    with cython.nogil:
        for at in range(length - 1):
            flip = flips[source[at] << 8 | source[at + 1]]
            target[at] = source[at] ^ owed ^ flip >> 8
            owed = flip & 0xFF
        target[length - 1] = source[length - 1] ^ owed


def shift_ascii(text: bytes, room: bytearray, shift: int) -> None:
    """Shift a-z and A-Z by sums on single bytes, which a C compiler turns into vector instructions."""
    source, target = text, room
    length = len(text)
    first_to_wrap, back = 26 - shift, shift - 26 & 0xFF
    with cython.nogil:
        for at in range(length):
            position = (source[at] | 0x20) - 0x61 & 0xFF
            step = shift if position < first_to_wrap else back
            step &= -(position < 26)
            target[at] = source[at] + step & 0xFF


def pair_table(table: bytes) -> "array[int]":
    """What a table of single bytes makes of each two bytes."""
    pairs = array("H", [0]) * 0x10000
    images, image = pairs, table
    for pair in range(0x10000):
        images[pair] = image[pair >> 8] << 8 | image[pair & 0xFF]
    return pairs


def look_up_pairs(text: bytes, room: bytearray, pairs: "array[int]") -> None:
    """Translate two bytes at a time, which is faster than one. An odd last byte is left out."""
    source, target = text, room
    length = len(text)
    with cython.nogil:
        for at in range(0, length - 1, 2):
            pair = pairs[source[at] | source[at + 1] << 8]
            target[at], target[at + 1] = pair & 0xFF, pair >> 8


def tally(text: bytes, counts: "array[int]") -> None:
    """Add each code point of the text to `counts`, whose last entry takes those beyond it."""
    source = text
    length = len(text)
    last = len(counts) - 1
    at = 0
    with cython.nogil:
        while at < length:
            width = _width(source, at, length)
            counts[min(_decode(source, at, width), last)] += 1
            at += width


def _width(source: bytes, at: int, length: int) -> int:
    """The length of the character here. A byte that starts no valid sequence stands alone."""
    lead = source[at]
    if lead < 0xC2 or lead > 0xF4 or at + 1 >= length or source[at + 1] & 0xC0 != 0x80:
        return 1
    if lead < 0xE0:
        return 2
    if at + 2 >= length or source[at + 2] & 0xC0 != 0x80 or (lead == 0xE0 and source[at + 1] < 0xA0):
        return 1
    if lead < 0xF0:
        return 3
    if at + 3 >= length or source[at + 3] & 0xC0 != 0x80 or (lead == 0xF0 and source[at + 1] < 0x90):
        return 1
    return 4


def _decode(source: bytes, at: int, width: int) -> int:
    lead = source[at]
    if width == 1:
        return lead if lead < 0x80 else 0xDC00 + lead
    if width == 2:
        return (lead & 0x1F) << 6 | source[at + 1] & 0x3F
    point = lead & (0x7F >> width)
    for extra in range(1, width):
        point = point << 6 | source[at + extra] & 0x3F
    return point


def _encode(point: int, target: bytearray, at: int) -> int:
    if point < 0x80:
        target[at] = point
        return at + 1
    if point < 0x800:
        target[at] = 0xC0 | point >> 6
        target[at + 1] = 0x80 | point & 0x3F
        return at + 2
    width = 3 if point < 0x10000 else 4
    target[at] = (0xE0 if width == 3 else 0xF0) | point >> 6 * (width - 1)
    for extra in range(1, width):
        target[at + extra] = 0x80 | point >> 6 * (width - 1 - extra) & 0x3F
    return at + width


def _mark_at(source: bytes, at: int, length: int) -> bool:
    """Whether a combining mark, U+0300 to U+036F, starts here."""
    if at + 1 >= length or source[at] & 0xFE != 0xCC:
        return False
    return 0x80 <= source[at + 1] < (0xC0 if source[at] == 0xCC else 0xB0)

"""Runs a letter cipher over chunks of UTF-8, by the fastest route that gives the right answer."""

from __future__ import annotations

import re
from collections import namedtuple
from functools import cache, lru_cache
from itertools import cycle, islice

from unshift.alphabets import LATIN, Alphabet, composed
from unshift.native import is_compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from unshift.native.rewriting import Rewriter

# The letter at position x goes to moved[x] + key[i]; see `Rewriter`. Digits rotate by `digits`.
Plan = namedtuple("Plan", "moved key every feedback digits", defaults=[(0,), False, 0, 0])

_BULK = 1 << 14  # Below this, a faster route does not repay its set-up.
_RUN_ON = 64  # The inner loop's BLOCK.
_DIGITS = b"0123456789"
_MARK = rb"(?:\xcc[\x80-\xbf]|\xcd[\x80-\xaf]|\xe3\x82[\x99\x9a])"


class Run:
    """One pass of a cipher over one message. It remembers its place in the key from chunk to chunk."""

    def __init__(self, alphabet: Alphabet, plan: Plan) -> None:
        self._alphabet = alphabet
        self._plan = plan
        self._is_ascii = (alphabet.letters + alphabet.capitals).isascii()
        self._is_simple = plan.key == (0,) and not plan.feedback
        self._table = _byte_table(alphabet, plan.moved) if self._is_simple and self._is_ascii else None
        self._loop: Rewriter | None = None
        self._room = bytearray()

    def ascii_table(self) -> bytes | None:
        """The table that does all of this run's work on ASCII, if one can."""
        return None if self._plan.digits else self._table

    def key_state(self) -> tuple[list[int], int]:
        return self._rewriter().state()

    def rewrite(self, data: bytes) -> bytes:
        """The next part of the result. `data` must end where a character and its marks do."""
        if digits := self._plan.digits:
            data = look_up(data, bytes.maketrans(_DIGITS, _DIGITS[digits:] + _DIGITS[:digits]), self._room)
        # Only these two bytes can start a mark, which makes the letter before it another letter.
        is_simple = self._is_simple and b"\xcc" not in data and b"\xcd" not in data
        if is_simple and self._table:
            return look_up(data, self._table, self._room)
        if not self._is_ascii:
            data = self._compose(data)
        if len(self._room) < 4 * len(data):
            self._room = bytearray(4 * len(data))
        written = len(data)
        if len(data) >= _BULK and is_simple and (flips := _pair_flips(self._alphabet, self._plan.moved)):
            from unshift.native.rewriting import flip_pairs

            flip_pairs(data, self._room, flips)
        elif len(data) >= _BULK and self._repeats_over_ascii(data):
            self._rewriter().rewrite_ascii(data, self._room, *_ascii_rows(self._alphabet, self._plan))
        else:
            written = self._rewriter().rewrite(data, self._room)
        return bytes(memoryview(self._room)[:written])

    def _repeats_over_ascii(self, data: bytes) -> bool:
        plan = self._plan
        return self._is_ascii and not plan.feedback and data.isascii() and not (plan.every and b"\r" in data)

    def _rewriter(self) -> Rewriter:
        if self._loop is None:
            from unshift.native.rewriting import Rewriter

            plan = self._plan
            self._loop = Rewriter(*_slots(self._alphabet), list(plan.moved), list(plan.key), plan.every, plan.feedback)
        return self._loop

    def _compose(self, data: bytes) -> bytes:
        """Join each letter of the alphabet that is written as a base and marks."""
        if b"\xcc" not in data and b"\xcd" not in data and b"\xe3" not in data:
            return data
        pattern, letters = _decomposed(self._alphabet)
        return pattern.sub(lambda found: letters[found[0]], data) if letters else data


def look_up(data: bytes, table: bytes, room: bytearray | None = None) -> bytes:
    """`data.translate(table)`, but faster on a large chunk, and faster still with a `room` that is used again."""
    if len(data) < _BULK or not is_compiled():
        return data.translate(table)
    from unshift.native.rewriting import look_up_pairs, shift_ascii

    room = bytearray() if room is None else room
    room += bytes(max(len(data) - len(room), 0))
    if (shift := _shift_tables().get(table)) is not None:
        shift_ascii(data, room, shift)
    else:
        look_up_pairs(data, room, _pair_table(table))
        room[len(data) - 1] = table[data[-1]]  # It may be left over from the pairs.
    return bytes(memoryview(room)[: len(data)])


@cache
def _shift_tables() -> dict[bytes, int]:
    return {_byte_table(LATIN, (*range(shift, 26), *range(shift))): shift for shift in range(26)}


@lru_cache(maxsize=4)
def _pair_table(table: bytes) -> array[int]:
    from unshift.native.rewriting import pair_table

    return pair_table(table)


@lru_cache(maxsize=256)
def _byte_table(alphabet: Alphabet, moved: tuple[int, ...]) -> bytes:
    cases = [alphabet.letters.encode(), alphabet.capitals.encode()]
    return bytes.maketrans(b"".join(cases), bytes(case[position] for case in cases if case for position in moved))


@lru_cache(maxsize=4)
def _ascii_rows(alphabet: Alphabet, plan: Plan) -> tuple[bytes, bytes]:
    size = len(alphabet)
    key = islice(cycle(plan.key), len(plan.key) + _RUN_ON)
    rows = (_byte_table(alphabet, tuple((x + shift) % size for x in plan.moved))[:128] for shift in key)
    strides = bytes(128 if plan.every or alphabet.find(chr(byte)) >= 0 else 0 for byte in range(128))
    return b"".join(rows), strides


@lru_cache(maxsize=4)
def _pair_flips(alphabet: Alphabet, moved: tuple[int, ...]) -> array[int] | None:
    """For an alphabet whose letters all take two bytes, as Cyrillic and Greek ones do."""
    from array import array

    flips = array("H", bytes(2 << 16))
    for case in filter(None, [alphabet.letters, alphabet.capitals]):
        if any(len(letter.encode()) != 2 for letter in case):
            return None
        pairs = [int.from_bytes(letter.encode()) for letter in case]
        for pair, position in zip(pairs, moved, strict=True):
            flips[pair] = pair ^ pairs[position]
    return flips


@lru_cache(maxsize=32)
def _slots(alphabet: Alphabet) -> tuple[array[int], list[int]]:
    from unshift.native.rewriting import slot_table

    glyphs = list(map(ord, alphabet.letters + alphabet.capitals))
    return slot_table(glyphs), glyphs


@lru_cache(maxsize=32)
def _decomposed(alphabet: Alphabet) -> tuple[re.Pattern[bytes], dict[bytes, bytes]]:
    from unicodedata import normalize

    forms = (normalize("NFD", letter) for letter in alphabet.letters + alphabet.capitals)
    letters = {form.encode(): composed(form).encode() for form in forms if len(form) > 1}
    return re.compile(b"(?:%s)(?!%s)" % (b"|".join(map(re.escape, letters)), _MARK)), letters

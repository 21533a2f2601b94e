"""The codes that write each byte as a number."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, is_text, may_be_cut, may_hide_something, shortness_cost, unquoted
from unshift.codes.gaps import dropped_cost, grouping_cost
from unshift.codes.numerals import ANY_BASE, byte_in_any_base, named_base, with_digits
from unshift.codes.reader import GLANCE, SLIP_COST, Tokens, is_mostly, mark_pairs, plain, split, without_prefixes
from unshift.errors import UnshiftError, quoted
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_FEWEST_NUMBERS = 6
_ANOTHER_BASE = 1.0  # For each number.
_UNMODELLED = 6.0  # For a character of a script that no model could tell from a random number.


class NumberCode(Code):
    """Numbers above 255 make them all code points, and so does `dialect="codepoints"`."""

    settings: ClassVar[tuple[str, ...]] = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "codepoints")}
    limit = 4 << 20
    base: ClassVar[int]
    byte_pattern: ClassVar[str]  # One number among many that run together.
    is_in_digits = True

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        is_cut = may_be_cut(text)
        for code, cost in cls._guesses(text):
            try:
                read = code._read(text, is_cut)
                numerals, numbers = code._numbers(read, is_cut)
                data = code._bytes(numbers)
            except UnshiftError:
                continue
            if not code._is_plausible(numbers, data):
                continue
            cost += dropped_cost(read.gaps, " ") + shortness_cost(len(numbers), _FEWEST_NUMBERS)
            cost += SLIP_COST * len(read.slips) + (grouping_cost(read.tokens) if numerals != read.tokens else 0.0)
            cost += _ANOTHER_BASE * len(numbers) * (code.dialect == "mixed")
            yield code, cost + _UNMODELLED * sum(number > 0x52F and number >> 7 != 0x40 for number in numbers)

    def table(self) -> dict[str, str]:
        return {chr(number): self._as_written(self._numeral(number)) for number in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        try:
            numerals, numbers = self._numbers(self._read(text, may_be_cut(text)), may_be_cut(text))
            self._bytes(numbers)
        except UnshiftError:
            return []
        is_wide = self._are_code_points(numbers)
        meant = (chr(number) if number < 128 or is_wide else "" for number in numbers)
        return list(zip(map(self._as_written, numerals), meant, strict=True)) if len(numerals) == len(numbers) else []

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        pieces = self._pieces(data) if decrypt else []
        return [remark for piece in pieces for remark in self._read(to_text(piece)).remarks(self.name)]

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[NumberCode, float]]:
        head = with_digits(plain(text[: 2 * GLANCE]))
        if is_mostly("23456789", head) or (is_mostly("0123456789", head) and head.strip("01 \n")):
            yield cls(), 0.0
            yield cls(dialect="codepoints"), 1.5

    def _is_plausible(self, numbers: list[int], data: bytes) -> bool:
        if len(numbers) < 2 or numbers in (sorted(numbers), sorted(numbers, reverse=True)):
            return False
        if self.dialect == "codepoints" and (not 127 < max(numbers) < 256 or is_text(bytes(numbers))):
            return False  # The usual dialect reads the same, or better.
        if self._are_code_points(numbers):
            return min(numbers) >= 9
        return is_text(data) or may_hide_something(data)

    def _numeral(self, number: int) -> str:
        raise NotImplementedError

    def _is_number(self, run: str, are_apart: bool) -> bool:
        """Where the numbers stand apart, a run of digits that is too long for one is a slip."""
        return not are_apart or (len(run) <= 7 and int(run, self.base) <= 0x10FFFF)

    def _read(self, text: str, is_cut: bool = False) -> Tokens:
        """Each token is a run of digits, and means itself in the usual ones."""
        text = self._as_read(unquoted(text, is_cut))
        text = text if self.marks else without_prefixes(text, self.base)
        pattern = f"[{re.escape(self._symbols) or '0123456789'[: self.base]}]+"
        digits = str.maketrans(self._symbols, "01" if self.marks else "")
        lengths = sorted(map(len, re.findall(pattern, text[:GLANCE])))
        are_apart = len(lengths) >= 8 and lengths[len(lengths) // 2] in ((8,) if self.base == 2 else (2, 3))

        def meaning(run: str) -> str | None:
            return run.translate(digits) if self._is_number(run, are_apart) else None

        read = self._unless_faulty(Tokens(text, pattern, meaning, str.isalnum, is_cut))
        if not read.tokens and text.strip():
            raise self._refusal("it has no digits")
        return read

    def _numbers(self, read: Tokens, is_cut: bool) -> tuple[list[str], list[int]]:
        """The digits of each number, as they were written, and the numbers. A slip gives its own bytes."""
        runs = list(map(read.meanings.__getitem__, read.tokens))
        if not read.slips:
            numerals = self._numerals(runs, is_cut)
            numbers = [int(numeral, self.base) for numeral in numerals]
            return (read.tokens, self._signed(numbers, read.gaps)) if numerals == runs else (numerals, numbers)
        slips = set(read.slips)
        sound = [run for at, run in enumerate(runs) if at not in slips]
        if self._numerals(sound, is_cut) != sound:
            raise self._refusal(f"it has {quoted(runs[read.slips[0]], 20)}")
        each = (
            self._as_written(run).encode("ascii", "replace") if at in slips else [int(run, self.base)]
            for at, run in enumerate(runs)
        )
        return read.tokens, list(chain.from_iterable(each))

    def _signed(self, numbers: list[int], gaps: list[str]) -> list[int]:
        return numbers

    def _numerals(self, runs: list[str], is_cut: bool) -> list[str]:
        """The digits of each number."""
        longest = max(map(len, runs), default=0)
        if longest <= 3 or (longest <= 7 and (len(runs) > 1 or self.dialect == "codepoints")):
            return runs
        numerals, rest = split(self.byte_pattern, "".join(runs))
        if not any(rest[:-1] if is_cut else rest):
            return numerals
        if longest > 7:
            raise self._refusal("its digits do not part into characters", "Put spaces between the numbers")
        return runs

    def _are_code_points(self, numbers: Sequence[int]) -> bool:
        return self.dialect == "codepoints" or max(numbers, default=0) > 255

    def _bytes(self, numbers: Sequence[int]) -> bytes:
        if not self._are_code_points(numbers):
            return bytes(numbers)
        try:
            # JavaScript writes a character beyond 65,535 as two numbers.
            return "".join(map(chr, numbers)).encode("utf-16", "surrogatepass").decode("utf-16").encode()
        except ValueError:
            raise self._refusal("one of its numbers is no character") from None

    def _decrypt(self, data: bytes) -> bytes:
        return self._bytes(self._numbers(self._read(to_text(data)), is_cut=False)[1])

    def _encrypt(self, data: bytes) -> bytes:
        numbers: Sequence[int] = list(map(ord, to_text(data))) if self.dialect == "codepoints" else data
        numerals = {number: self._as_written(self._numeral(number)) for number in set(numbers)}
        return self._readable_again(to_bytes(" ".join(map(numerals.__getitem__, numbers))))


class Decimal(NumberCode):
    """Each byte in decimal. With `dialect="mixed"`, each may be in binary, octal or hexadecimal instead."""

    name = "decimal"
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "codepoints", "mixed")}
    base, byte_pattern = 10, "13(?=10$)|[012][0-9]{2}|[3-9][0-9]|10$"

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[NumberCode, float]]:
        yield from super()._guesses(text)
        if not re.search(r"(?i)[^\W\da-fhox]", head := text[:GLANCE]) and len(tokens := re.findall(ANY_BASE, head)) > 8:
            shown = {
                named_base(t) or (2 if len(t) > 3 else 16 if not t.isdigit() else 10 * (len(t) == 3)) for t in tokens
            }
            if len(shown - {0}) > 1:
                yield cls(dialect="mixed"), 3.0

    def _numeral(self, number: int) -> str:
        return (str, hex, oct, bin)[number % 4](number) if self.dialect == "mixed" else str(number)

    def _read(self, text: str, is_cut: bool = False) -> Tokens:
        if self.dialect != "mixed":
            return super()._read(text, is_cut)
        text = plain(unquoted(text, is_cut))
        is_marked = any(map(named_base, set(re.findall(ANY_BASE, text))))  # Then a short bare number is decimal.

        def meaning(token: str) -> str | None:
            is_decimal = is_marked and token.isdigit() and len(token) <= 3
            byte = byte_in_any_base(token, [10] if is_decimal else [10, 16, 8, 2])
            return None if byte is None else str(byte)

        return self._unless_faulty(Tokens(text, ANY_BASE, meaning, str.isalnum, is_cut))

    def _signed(self, numbers: list[int], gaps: list[str]) -> list[int]:
        """Java and C write the bytes above 127 as negative numbers. A hyphen alone is a separator."""
        if "-" in gaps[1:] or not any(gap.endswith("-") and gap.strip("-") for gap in {" " + gaps[0], *gaps[1:-1]}):
            return numbers
        return [256 - n if gap.endswith("-") and 0 < n <= 128 else n for gap, n in zip(gaps, numbers, strict=False)]


class Octal(NumberCode):
    """Each byte in octal."""

    name = "octal"
    base, byte_pattern = 8, "[0-3][0-7]{2}|[4-7][0-7]|12$"

    def _numeral(self, number: int) -> str:
        return f"{number:o}"


class Binary(NumberCode):
    """Each byte in eight bits, or with `dialect="7"` in seven. `marks` are 0 and 1."""

    name = "binary"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "7")}
    limit = 16 << 20
    mark_count = 2
    base = 2

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[NumberCode, float]]:
        for marks, cost in mark_pairs(with_digits(text[: 2 * GLANCE])):
            marks, cost = ("", 0.0) if marks == "01" else (marks, cost)
            yield cls(marks=marks), cost
            # Elsewhere the length, or the gaps, tell seven bits from eight.
            if may_be_cut(text) or len(marks) > 2 or sum(map(text.count, marks or "01")) % 56 == 0:
                yield cls(marks=marks, dialect="7"), cost + 1.5

    def _is_plausible(self, numbers: list[int], data: bytes) -> bool:
        # Swapping the marks is an XOR, so one order serves for bytes that are not text.
        may_be_raw = self.dialect == "usual" and self.marks[:1] <= self.marks[1:] and may_hide_something(data)
        return len(set(numbers)) > 1 and (may_be_raw or is_text(data))

    def _numeral(self, number: int) -> str:
        bits = f"{number:07b}" if self.dialect == "7" else f"{number:08b}"
        return bits.translate(str.maketrans("01", self._symbols)) if self.marks else bits

    def _is_number(self, run: str, are_apart: bool) -> bool:
        return not are_apart or len(run) <= 8

    def _encrypt(self, data: bytes) -> bytes:
        if self.dialect == "7" and not data.isascii():
            raise UnshiftError("seven bits can write only ASCII: leave out --dialect")
        return super()._encrypt(data)

    def _numerals(self, runs: list[str], is_cut: bool) -> list[str]:
        longest = max(map(len, runs), default=8)
        is_wide = 8 < longest <= 21 and len(runs) > 2 and all(run[0] == "1" for run in runs)
        if 6 <= longest <= (7 if self.dialect == "7" else 8) or is_wide:
            return runs
        bits = "".join(runs)
        width, spare = 7 if self.dialect == "7" else 8, -len(bits) % 8
        if width == 8 and spare and not is_cut:
            # Written as one number, ASCII loses the 0 or two that it starts with.
            if spare <= 2 and "1" not in ("0" * spare + bits)[::8]:
                bits = "0" * spare + bits
            else:
                width = 7
        if len(bits) % width and not is_cut:
            raise self._refusal(f"its {len(bits)} bits are not a whole number of characters", "Copy it again")
        return [bits[at : at + width] for at in range(0, len(bits) - width + 1, width)]

"""The codes that write each byte as a number."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from unshift.ciphers.base import Cipher
from unshift.codes.base import (
    GLANCE,
    Code,
    is_text,
    mark_pairs,
    may_be_cut,
    may_be_xored_text,
    shortness_cost,
    unquoted,
    without_selectors,
)
from unshift.codes.gaps import dropped_cost, grouping_cost, split
from unshift.errors import UnshiftError, quoted
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_FEWEST_NUMBERS = 6
_UNMODELLED = 6.0  # For a character of a script that no model could tell from a random number.


class NumberCode(Code):
    """Numbers above 255 make them all code points, and so does `dialect="codepoints"`."""

    settings: ClassVar[tuple[str, ...]] = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "codepoints")}
    limit = 4 << 20
    base: ClassVar[int]
    prefix: ClassVar[str]  # What a programmer writes before a number.
    byte_pattern: ClassVar[str]  # One number among many that run together.

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        is_cut = may_be_cut(text)
        for code, cost in cls._guesses(text):
            try:
                runs, gaps = code._runs(text, is_cut)
                tokens = code._numerals(runs, is_cut)
                numbers = [int(token, cls.base) for token in tokens]
                data = code._bytes(numbers)
            except UnshiftError:
                continue
            if not code._is_plausible(numbers, data):
                continue
            cost += dropped_cost(gaps, " ") + shortness_cost(len(numbers), _FEWEST_NUMBERS)
            cost += grouping_cost(runs) if tokens != runs else 0.0
            yield code, cost + _UNMODELLED * sum(number > 0x52F and number >> 7 != 0x40 for number in numbers)

    def table(self) -> dict[str, str]:
        return {chr(number): self._numeral(number) for number in range(32, 127)}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        try:
            tokens = self._numerals(self._runs(text, may_be_cut(text))[0], may_be_cut(text))
            self._bytes(numbers := [int(token, self.base) for token in tokens])
        except UnshiftError:
            return []
        is_wide = self._are_code_points(numbers)
        return [(self._marked(t), chr(n) if n < 128 or is_wide else "") for t, n in zip(tokens, numbers, strict=True)]

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[NumberCode, float]]:
        symbols = set(text[:GLANCE])
        if sum(map(str.isalpha, symbols)) <= 2 and not symbols.isdisjoint("23456789"):
            yield cls(), 0.0
            yield cls(dialect="codepoints"), 1.5

    def _is_plausible(self, numbers: list[int], data: bytes) -> bool:
        if len(numbers) < 2 or numbers in (sorted(numbers), sorted(numbers, reverse=True)):
            return False
        if self.dialect == "codepoints" and (not 127 < max(numbers) < 256 or is_text(bytes(numbers))):
            return False  # The usual dialect reads the same, or better.
        if self._are_code_points(numbers):
            return min(numbers) >= 9
        return is_text(data) or may_be_xored_text(data)

    def _numeral(self, number: int) -> str:
        raise NotImplementedError

    def _marked(self, numeral: str) -> str:
        return numeral.translate(str.maketrans("01", self.marks)) if self.marks else numeral

    def _runs(self, text: str, is_cut: bool) -> tuple[list[str], list[str]]:
        """The runs of digits, and the gaps around them."""
        text = without_selectors(unquoted(text, is_cut))
        if self.marks:
            runs, gaps = split(f"[{re.escape(self.marks)}]+", text)
            digits = str.maketrans(self.marks, "01")
            runs = [run.translate(digits) for run in runs]
        else:
            runs, gaps = split(f"[{'0123456789'[: self.base]}]+", re.sub(rf"\b{self.prefix}", "", text))
        if is_cut and len(runs) > 1:
            runs, gaps = runs[:-1], [*gaps[:-2], ""]
        for gap in dict.fromkeys(gaps):
            if stranger := next(filter(str.isalnum, gap), ""):
                marks = ", or name its symbols with --marks" if self.mark_count and not self.marks else ""
                raise self._refusal(f"it has {quoted(stranger)}", f"Try `unshift crack`{marks}")
        if not runs and text.strip():
            raise self._refusal("it has no digits")
        if self.base == 10 and any(map(_ends_with_sign, [" " + gaps[0], *gaps[1:-1]])) and "-" not in gaps[1:]:
            # Java and C write the bytes above 127 as negative numbers.
            for at, run in enumerate(runs):
                if gaps[at].endswith("-") and len(run) <= 3 and 0 < int(run) <= 128:
                    runs[at], gaps[at] = str(256 - int(run)), gaps[at][:-1]
        return runs, gaps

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
        numerals = self._numerals(self._runs(to_text(data), is_cut=False)[0], is_cut=False)
        return self._bytes([int(numeral, self.base) for numeral in numerals])

    def _encrypt(self, data: bytes) -> bytes:
        numbers: Sequence[int] = list(map(ord, to_text(data))) if self.dialect == "codepoints" else data
        numerals = {number: self._numeral(number) for number in set(numbers)}
        return self._readable_again(to_bytes(" ".join(map(numerals.__getitem__, numbers))))


def _ends_with_sign(gap: str) -> bool:
    return gap.endswith("-") and bool(gap.strip("-"))


class Decimal(NumberCode):
    """Each byte in decimal."""

    name = "decimal"
    base, prefix, byte_pattern = 10, "0d", "13(?=10$)|[012][0-9]{2}|[3-9][0-9]|10$"

    def _numeral(self, number: int) -> str:
        return str(number)


class Octal(NumberCode):
    """Each byte in octal."""

    name = "octal"
    base, prefix, byte_pattern = 8, "0o", "[0-3][0-7]{2}|[4-7][0-7]|12$"

    def _numeral(self, number: int) -> str:
        return f"{number:o}"


class Binary(NumberCode):
    """Each byte in eight bits, or with `dialect="7"` in seven. `marks` are 0 and 1."""

    name = "binary"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "7")}
    limit = 16 << 20
    mark_count = 2
    base, prefix = 2, "0b"

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[NumberCode, float]]:
        for marks, cost in mark_pairs(text):
            marks, cost = ("", 0.0) if marks == "01" else (marks, cost)
            yield cls(marks=marks), cost
            # Elsewhere the length, or the gaps, tell seven bits from eight.
            if may_be_cut(text) or sum(map(text.count, marks or "01")) % 56 == 0:
                yield cls(marks=marks, dialect="7"), cost + 1.5

    def _is_plausible(self, numbers: list[int], data: bytes) -> bool:
        # Swapping the marks is an XOR, so one order serves for bytes that are not text.
        may_be_raw = self.dialect == "usual" and self.marks[:1] <= self.marks[1:] and may_be_xored_text(data)
        return len(set(numbers)) > 1 and (may_be_raw or is_text(data))

    def _numeral(self, number: int) -> str:
        return self._marked(f"{number:07b}" if self.dialect == "7" else f"{number:08b}")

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

"""Messages that are carried by something in the cover that comes in two kinds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from unshift.errors import UnshiftError, quoted
from unshift.hidden.base import LETTER, WORD, Hidden

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

BY_THE_ALPHABET = ("letters", "initials")
_SECOND_HALF = "nopqrstuvwxyz"
_CARRIERS = {
    "usual": re.compile(LETTER),
    "typeface": re.compile(LETTER),
    "letters": re.compile(LETTER),
    "initials": WORD,
    "word-case": WORD,
    "word-length": WORD,
    "gaps": re.compile(r"(?<=\S)[^\S\n]++(?=\S)"),
    "line-ends": re.compile(r"[ \t]+"),
    "invisible": re.compile("[\u00ad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]"),
}


class Bits(Hidden):
    """A 0 for each small letter and a 1 for each capital, or as the `dialect` says. The key is how many to read.

    Under `letters` and `initials`, `marks` are the letters that count as 1.
    """

    name = "bits"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": tuple(_CARRIERS)}
    key_is_optional = True
    caption = "Something in the text comes in two kinds, which stand for 0 and 1. The ones are marked."
    key: int | None = None

    def __init__(
        self, key: int | str | None = None, *, dialect: str = "usual", marks: str = "", scope: str = "all"
    ) -> None:
        self._freeze(dialect=dialect)
        super().__init__(dialect=dialect, marks=marks, scope=scope)
        self._freeze(key=None if key is None else self._number(key, "40, for the first 40 bits"))

    def places(self, cover: str) -> list[int]:
        carriers = carriers_in(cover, self.dialect)
        bits = self.values(list(carriers.values()))[: self.key]
        return [at for at, bit in zip(carriers, bits, strict=False) if "1" in bit]

    def read(self, cover: str) -> str:
        return "".join(self.values(list(carriers_in(cover, self.dialect).values())))[: self.key]

    def values(self, carriers: list[str]) -> list[str]:
        """What each stands for."""
        meanings = _by_code_point(carriers) if self.dialect == "invisible" else {}
        meanings = meanings or {carrier: "01"[self._is_one(carrier)] for carrier in set(carriers)}
        return list(map(meanings.__getitem__, carriers))

    def _is_one(self, carrier: str) -> bool:
        if self.dialect in BY_THE_ALPHABET:
            return carrier[0].lower() in (self.marks or _SECOND_HALF)
        if self.dialect == "word-length":
            return sum(map(str.isalpha, carrier)) % 2 == 0
        if self.dialect == "typeface":
            return not carrier.isascii()
        return carrier != " " if self.dialect in ("gaps", "line-ends") else carrier[0].isupper()

    def _checked_marks(self, marks: str) -> str:
        if marks != "" and self.dialect not in BY_THE_ALPHABET:
            raise UnshiftError("--marks applies to bits only with --dialect letters or initials: leave it out")
        if marks != "" and not (isinstance(marks, str) and marks.isalpha()):
            raise UnshiftError(f"the marks are the letters that count as 1, not {quoted(marks)}: try aeiou")
        return marks.lower()

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,) if self.key else ()


def carriers_in(cover: str, dialect: str) -> dict[int, str]:
    """Each by its place. A byte-order mark is none."""
    found = _CARRIERS[dialect].finditer(cover)
    if dialect == "line-ends":
        ends = (run for run in found if cover[run.end() : run.end() + 1] in "\n")
        return {at: cover[at] for run in ends for at in range(*run.span())}
    return {each.start(): each[0] for each in found if each.start() or each[0] != "\ufeff"}


def _by_code_point(carriers: list[str]) -> dict[str, str]:
    """Of four kinds, each is two bits. Otherwise the commonest two are 0 and 1, and any other parts the bytes."""
    counts = Counter(carriers)
    if len(counts) == 4 and min(counts.values()) > 2:
        return dict(zip(sorted(counts), ("00", "01", "10", "11"), strict=True))
    commonest = sorted(carrier for carrier, _ in counts.most_common(2))
    return dict.fromkeys(counts, " ") | dict(zip(commonest, "01", strict=False))

"""Messages that are spelled by some of the cover's own letters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from unshift.errors import InvalidKey, quoted
from unshift.hidden.base import LARGEST_KEY, LETTER, WORD, Hidden

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_GAPS = {"usual": r"\n", "sentences": r"[.!?…][\"'”’»)]*\s|\n[ \t]*\n", "paragraphs": r"\n[ \t]*\n"}
_BLANK_LINE = re.compile(_GAPS["paragraphs"])
_LETTER = re.compile(LETTER)


class Acrostic(Hidden):
    """The first letter of each line, sentence, paragraph or word. A key of 2 takes the second, and -1 the last."""

    name = "acrostic"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": (*_GAPS, "words", "titled")}
    key_is_optional = True
    caption = "One letter of each line, sentence or word spells the message."
    key: int = 1

    def __init__(self, key: int | str = 1, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(key=self._number(key, "1 for first letters, or -1 for last ones", -LARGEST_KEY))

    def places(self, cover: str) -> list[int]:
        places: list[int] = []
        for start, end in _units(cover, self.dialect):
            letters = (at for at in range(start, end)[:: 1 if self.key > 0 else -1] if cover[at].isalpha())
            places += islice(letters, abs(self.key) - 1, abs(self.key))
        return places

    def read(self, cover: str) -> str:
        """Each stanza of a poem is a word."""
        if self.dialect == "titled":
            return Acrostic(self.key).read(cover[_title_end(cover) :])
        stanzas = _BLANK_LINE.split(cover) if self.dialect == "usual" else [cover]
        words = list(filter(None, map(super().read, stanzas)))
        return (" " if sum(map(len, words)) > 2 * len(words) else "").join(words)

    def _arguments(self) -> tuple[object, ...]:
        return () if self.key == 1 else (self.key,)


class Capitals(Hidden):
    """The capitals. `dialect="stray"` skips "I" and those that open a sentence, and `"inside"` any that open a word."""

    name = "capitals"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "stray", "inside")}
    caption = "The capitals spell the message."

    def places(self, cover: str) -> list[int]:
        expected: set[int] = set()
        if self.dialect == "inside":
            expected = {word.start() for word in WORD.finditer(cover)}
        elif self.dialect == "stray":
            expected = {word.start() for word in re.finditer(r"\bI\b", cover)}
            expected.update(Acrostic(dialect="sentences").places(cover))
        return [at for at, character in enumerate(cover) if character.isupper() and at not in expected]


class NthLetter(Hidden):
    """Every `step`-th letter, from the `start`-th, or else the `step`-th. `dialect="characters"` counts all of them."""

    name = "nth-letter"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "characters")}
    key_hint = "with a step, such as 3, or a step and a start, such as 3,1"
    caption = "Letters at equal distances spell the message."
    step: int
    start: int

    def __init__(
        self, step: int | str, start: int | str | None = None, *, dialect: str = "usual", scope: str = "all"
    ) -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(step=self._number(step, "3"), start=self._number(step if start is None else start, "3,1"))

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        if key.count(",") > 1:
            raise InvalidKey(f"{quoted(key)} is more than a step and a start: try 3 or 3,1")
        return [*key.split(",")]

    def places(self, cover: str) -> list[int]:
        if self.dialect == "characters":
            return list(range(self.start - 1, len(cover.rstrip("\n")), self.step))
        return [letter.start() for letter in _LETTER.finditer(cover)][self.start - 1 :: self.step]

    def _arguments(self) -> tuple[object, ...]:
        return (self.step,) if self.start == self.step else (self.step, self.start)


def _units(cover: str, dialect: str) -> Iterator[tuple[int, int]]:
    if dialect == "words":
        yield from (token.span() for token in re.finditer(r"\S+", cover))
        return
    start = _title_end(cover) if dialect == "titled" else 0
    for gap in re.compile(_GAPS.get(dialect, "\n")).finditer(cover, start):
        yield start, gap.start()
        start = gap.end()
    yield start, len(cover)


def _title_end(cover: str) -> int:
    return len(cover) - len(cover.lstrip().partition("\n")[2])

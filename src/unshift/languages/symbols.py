"""Turns text into the symbols of a language's tables."""

from collections.abc import Callable
from functools import cache

from unshift.languages import Language

APOSTROPHE = 255
APOSTROPHES = "'’ʼ"
Image = int | str | None


class Translation(dict[int, Image]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], Image]) -> None:
        self._rule = rule

    def __missing__(self, point: int) -> Image:
        self[point] = image = self._rule(chr(point))
        return image


def script_of(character: str) -> str | None:
    """The script of a letter, if one of our languages is written in it."""
    if not character.isalpha() or character in "ªµº":
        return None
    if character < "\u0250" or "\u1e00" <= character <= "\u1eff":
        return "latin"
    if "\u0400" <= character <= "\u052f":
        return "cyrillic"
    if "\u0370" <= character <= "\u03ff" or "\u1f00" <= character <= "\u1fff":
        return "greek"
    return None


class Symbols:
    """Numbers a language's letters from 1. Other letters of its script are 0, and anything else is a word break."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._numbers = {letter: number for number, letter in enumerate(language.letters, 1)}
        self._numbers |= {"İ": self._numbers.get("i", 0), "I": self._numbers.get("ı", self._numbers.get("i", 0))}
        self.space = len(language.letters) + 1
        self._any = Translation(self.of)
        self._ascii = bytes(self.of(chr(byte)) for byte in range(128)).ljust(256)

    def of(self, character: str) -> int:
        if character in APOSTROPHES and not self._language.apostrophe_splits:
            return APOSTROPHE
        if script_of(character) != self._language.script:
            return self.space
        return self._numbers.get(character) or self._numbers.get(character.lower().replace("ς", "σ"), 0)

    def encode(self, text: str) -> bytes:
        if text.isascii():
            return text.encode().translate(self._ascii)
        return text.translate(self._any).encode("latin-1")


symbols_of = cache(Symbols)

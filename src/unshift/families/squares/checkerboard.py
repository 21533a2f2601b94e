"""The straddling checkerboard, and its keys."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import log
from string import digits

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keyed import LettersToSigns, keyed, random_keyword, shortest_keyword
from unshift.ciphers.keys import spelled
from unshift.errors import InvalidKey
from unshift.families.openings import READ, codes_of, gaps_cost
from unshift.search.arrangements import labelled
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.search.readers import alphabet_reader, latin_languages
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

_CELLS = LATIN.letters + "./"
_BLANKS = list(combinations(digits, 2))
_BLANKS_TRIED = 12


class Checkerboard(LettersToSigns):
    """Writes the first eight letters of a keyed alphabet as one digit, and the others as two.

    The two digits that the top row leaves blank number the other rows. Their last two cells are `.` and `/`.
    """

    name = "checkerboard"
    key_hint = "with a keyword or an alphabet, and two digits, such as garden,2,6"
    letters, signs, fewest_parts, most_parts = _CELLS, "0-9", 3, 3
    cells: str
    blanks: tuple[str, str]

    def __init__(self, key: str, first: int | str, second: int | str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        blanks = (str(first), str(second))
        if tuple(sorted(blanks)) not in _BLANKS:
            raise InvalidKey("a checkerboard's blanks are two different digits: give a key such as garden,2,6")
        self._freeze(cells=keyed(key, _CELLS), blanks=blanks)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return ",".join([random_keyword(chance), *chance.choice(_BLANKS)])

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        number_of = dict(zip(self.cells, _numbers(self.blanks), strict=True))
        letter_at, side = {number: letter for letter, number in number_of.items()}, ["", *self.blanks]
        board = "".join(letter_at.get(row + digit, " ") for row in side for digit in digits)
        word = pictures.keyword_of(self.cells)
        return pictures.Picture(
            "A letter of the top row becomes its column's digit. Any other becomes its row's and its column's.",
            pictures.square(board, len(digits), top=digits, side=side, keyword=word, holds="plain"),
            pictures.tokens([(number_of[letter], letter) for letter in self.letters_in(plain)]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (shortest_keyword(self.cells, _CELLS), *map(int, self.blanks))

    def _written(self, text: str) -> str:
        number_of = dict(zip(self.cells, _numbers(self.blanks), strict=True))
        return "".join(map(number_of.__getitem__, self.letters_in(text)))

    def _read(self, text: str) -> str:
        cells = _cells(self._signs_in(text), self.blanks)
        if cells is None:
            raise self._refusal("it ends in the middle of a letter", "Check the key's two digits")
        return spelled(cells, self.cells)


def _numbers(blanks: tuple[str, str]) -> list[str]:
    return [digit for digit in digits if digit not in blanks] + [row + digit for row in blanks for digit in digits]


def _cells(numerals: str, blanks: tuple[str, str]) -> bytes | None:
    cell_of = {number: cell for cell, number in enumerate(_numbers(blanks))}
    numbers = re.findall(f"[{''.join(blanks)}].|.", numerals)
    return bytes(map(cell_of.__getitem__, numbers)) if not numbers or numbers[-1] in cell_of else None


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    """A blank starts a whole row of letters, so it is one of the commoner digits."""
    numerals = spelled(codes_of(layer, constraints, digits), digits)
    likely = sorted(_BLANKS, key=lambda blanks: -sum(map(numerals.count, blanks)))[: _BLANKS_TRIED * constraints.effort]
    stated = constraints.ciphers[Checkerboard.name] + log(len(_BLANKS)) + gaps_cost(layer)
    for blanks in likely if numerals else ():
        if not (cells := _cells(numerals, blanks)):
            continue
        for language, cost in latin_languages(constraints).items():
            reader = alphabet_reader(language, cost, _CELLS)
            reader.noise_a_code = len(numerals) * log(len(digits)) / len(cells)
            yield labelled(reader, cells[: READ * len(cells) // len(numerals) * 2 + 1], partial(_steps, blanks), stated)


def _steps(blanks: tuple[str, str], key: bytes) -> Steps:
    return (Checkerboard(spelled(key, _CELLS), *blanks),)

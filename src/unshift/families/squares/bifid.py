"""Delastelle's bifid and trifid, and their keys."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from math import log

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keyed import SQUARE, LetterForLetter, keyed, random_keyword, shortest_keyword
from unshift.ciphers.keys import spelled, whole_number
from unshift.errors import InvalidKey, quoted
from unshift.families.openings import READ, codes_of, is_whole
from unshift.native.cells import Fractions
from unshift.search.arrangements import Arrangement, Squares
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.search.pairs import PairReader
from unshift.search.readers import alphabet_reader, latin_languages
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

_PERIODS = range(2, 21)
_ONE_BLOCK, _FIVE = 0.35, 0.25  # Estimates of their shares of the keys.
_FEWEST_ANNEALED = 150


class _Fractionated(LetterForLetter):
    """Writes the first coordinate of each letter of a block, then the second, and reads them back as letters."""

    most_parts = 2
    side: ClassVar[int]
    digits: ClassVar[int]
    cells: str
    period: int | None

    def __init__(self, key: str, period: int | str | None = None, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        size = whole_number(period)
        if period is not None and (size is None or not 1 <= size < 10**9):
            raise InvalidKey(f"{quoted(period)} is not a period: give a whole number, such as 5, or leave it out")
        self._freeze(cells=keyed(key, self.letters), period=size)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return random_keyword(chance) + chance.choice(["", *(f",{period}" for period in (5, 5, 6, 7, 8, 9, 10))])

    def _arguments(self) -> tuple[object, ...]:
        return (shortest_keyword(self.cells, self.letters), *([self.period] if self.period else []))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        numbers = {letter: "".join(str(at + 1) for at in own) for letter, own in self._coordinates().items()}
        plains, secrets = (
            pictures.in_rows(self.letters_in(text), self.period or pictures.OPENING) for text in (plain, secret)
        )
        first = plains[0] if plains else ""
        blocks = [
            (
                pictures.shortened(new),
                pictures.shortened(old),
                pictures.shortened(" ".join(map(numbers.__getitem__, new))),
            )
            for new, old in zip(secrets, plains, strict=False)
        ]
        rows = [list(first), *([numbers[letter][digit] for letter in first] for digit in range(self.digits))]
        return pictures.Picture(
            "Each letter's coordinates are written under it, as the grid shows for the first block. They are then read "
            f"along the rows, {self.digits} at a time, as the coordinates of the cipher letters.",
            self._drawn_key(),
            pictures.grid(rows if first else []),
            pictures.tokens(blocks),
        )

    def _drawn_key(self) -> pictures.Part:
        labels, word = "12345"[: self.side], pictures.keyword_of(self.cells)
        layers = pictures.in_rows(self.cells, self.side**2)
        titles = [f"Layer {label}" * (len(layers) > 1) for label in labels]
        drawn = [
            pictures.square(layer, self.side, title, top=labels, side=labels, keyword=word)
            for layer, title in zip(layers, titles, strict=False)
        ]
        return pictures.squares(drawn, len(drawn))

    def _coordinates(self) -> dict[str, bytes]:
        return dict(zip(self.cells, map(bytes, product(range(self.side), repeat=self.digits)), strict=True))

    def _replaced(self, letters: str, decrypt: bool) -> str:
        coordinates = self._coordinates()
        letter_at, result = {digits: letter for letter, digits in coordinates.items()}, []
        for start in range(0, len(letters), self.period or len(letters) or 1):
            block = letters[start : start + (self.period or len(letters))]
            stream = b"".join(map(coordinates.__getitem__, block))
            if decrypt:
                result += [letter_at[stream[at :: len(block)]] for at in range(len(block))]
            else:
                stream = b"".join(stream[digit :: self.digits] for digit in range(self.digits))
                result += [letter_at[stream[at : at + self.digits]] for at in range(0, len(stream), self.digits)]
        return "".join(result)


class Bifid(_Fractionated):
    """Mixes the rows and columns of each block of `period` letters. With no period, the message is one block."""

    name = "bifid"
    key_hint = "with a keyword or a square, and perhaps a period, such as garden,5"
    letters, side, digits = SQUARE, 5, 2


class Trifid(_Fractionated):
    """The same as bifid, in a cube of 27 cells whose last character is `+`."""

    name = "trifid"
    key_hint = "with a keyword or a cube, and a period, such as garden,5"
    letters, side, digits = LATIN.letters + "+", 3, 3


def bifid(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    return _spaces(Bifid, layer, constraints)


def trifid(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    return _spaces(Trifid, layer, constraints)


def _spaces(kind: type[_Fractionated], layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    codes = codes_of(layer, constraints, kind.letters)
    shares = {period: (1 - _ONE_BLOCK - _FIVE) / 2.6 / period + _FIVE * (period == 5) for period in _PERIODS}
    choices = {period: shares.get(period, 1.0) for period in constraints.key_lengths(_PERIODS) if period < len(codes)}
    choices |= {0: _ONE_BLOCK} if is_whole(layer) and not constraints.key_length else {}
    for language, cost in latin_languages(constraints).items() if codes else ():
        is_square = kind is Bifid
        reader = PairReader(language, cost, SQUARE) if is_square else alphabet_reader(language, cost, kind.letters)
        part = Squares(fewest=_FEWEST_ANNEALED) if is_square else Arrangement(27, 150_000, fewest=_FEWEST_ANNEALED)
        for period, share in choices.items():
            stated = constraints.ciphers[kind.name] - log(share)
            yield KeySpace(
                reader,
                part,
                _kernel(kind.side, kind.digits, codes, period or len(codes)),
                partial(_steps, kind, period),
                stated,
            )


@lru_cache(maxsize=32)
def _kernel(side: int, digits: int, codes: bytes, period: int) -> Fractions:
    sources, count = array("i"), min(len(codes), READ) // 2 * 2
    for at in range(count):
        start = at - at % period
        size = min(period, len(codes) - start)
        for letter, digit in (divmod(row * size + at - start, digits) for row in range(digits)):
            sources.append(codes[start + letter] * digits + digit)
    return Fractions(sources, bytes(count), side, digits)


def _steps(kind: type[_Fractionated], period: int, key: bytes) -> Steps:
    return (kind(spelled(key, kind.letters), period or None),)

"""Porta's cipher, and its keys."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import cycle
from math import log

from unshift.alphabets import LATIN
from unshift.ciphers import pictures
from unshift.ciphers.keyed import LetterForLetter, keyword
from unshift.ciphers.keys import shortest_period
from unshift.families.openings import READ, text_of
from unshift.families.vigenere.keys import length_cost, periods
from unshift.native.kernels import Tableau
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Shifts
from unshift.search.readers import LetterReader, latin_languages
from unshift.search.spaces import KeySpace
from unshift.search.words import Form

_HALF = 13
# A row for each letter, of what it becomes under A or B, under C or D, and so on.
_TABLE = bytes(
    _HALF + (letter + shift) % _HALF if letter < _HALF else (letter - shift) % _HALF
    for letter in range(2 * _HALF)
    for shift in range(_HALF)
)


class Porta(LetterForLetter):
    """Swaps the two halves of the alphabet, turned as each key letter says, so it undoes itself."""

    name = "porta"
    key_hint = "with a word, such as maple"
    key: str

    def __init__(self, key: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(key=keyword(key))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        shifts = list(dict.fromkeys(LATIN.find(letter) // 2 for letter in self.key))
        rows = "".join(LATIN.letters[_TABLE[letter * _HALF + shift]] for shift in shifts for letter in range(_HALF))
        side, top = [LATIN.capitals[2 * shift :][:2] for shift in shifts], LATIN.capitals[:_HALF]
        return pictures.Picture(
            "The key letter in the middle picks a row. A letter of that row changes places with the one at the top.",
            pictures.square(rows, _HALF, top=top, side=side, keyword=""),
            pictures.tokens(list(zip(self.letters_in(secret), self.letters_in(plain), cycle(self.key)))),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _replaced(self, letters: str, decrypt: bool) -> str:
        pairs = zip(map(LATIN.find, letters), cycle(map(LATIN.find, self.key)))
        return "".join(LATIN.letters[_TABLE[letter * _HALF + shift // 2]] for letter, shift in pairs)


class _HalvedShifts(Shifts):
    """Two letters give each shift, so only the list of words can tell how a key is spelled."""

    def forms_like(self, key: bytes) -> list[Form]:
        return self.forms()


class _SpelledAsFound(KeySpace):
    """Gives the keyword itself as the key, and not another spelling of its shifts."""

    def proposals(self, key: bytes) -> Iterator[Proposal]:
        for found in super().proposals(key):
            found.steps = tuple(Porta(re.sub("[^a-z]", "", word)) for word in found.keywords) or found.steps
            yield found


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    text, halved = text_of(layer)[:READ], bytes(letter // 2 for letter in range(len(LATIN)))
    for language, cost in latin_languages(constraints).items():
        reader = LetterReader(Frame(layer, language, LATIN, cost, text))
        steps = reader.advancing_steps("letters")["letters"]
        for period in periods(len(reader.frame.letters), constraints):
            shifts = _HalvedShifts(period, bytes(_HALF), lambda key: len(key) * log(_HALF), [halved])
            tableau = Tableau(_TABLE, _HALF, reader.rows, steps, period)
            yield _SpelledAsFound(
                reader, shifts, tableau, _steps, constraints.ciphers[Porta.name] + length_cost(period)
            )


def _steps(key: bytes) -> Steps:
    return (Porta("".join(LATIN.letters[2 * shift] for shift in shortest_period(key))),)

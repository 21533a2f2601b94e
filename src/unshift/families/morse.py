"""The ciphers that write a text in Morse, with x between letters and xx between words, and then disguise the marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import log
from random import Random
from string import digits

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keyed import LettersToSigns, keyed, keyword, shortest_keyword
from unshift.ciphers.keys import spelled
from unshift.ciphers.morse_table import MORSE
from unshift.errors import InvalidKey, quoted
from unshift.families.openings import READ, codes_of, gaps_cost
from unshift.families.transpositions.ciphers import Columnar
from unshift.languages import Language
from unshift.languages.model import model_of
from unshift.native.cells import BLANK, NO_LETTER, Marks
from unshift.search.arrangements import Arrangement
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Numbers, Order, Part
from unshift.search.readers import Reader, latin_languages
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_MARKS = ".-x"
_MORSE = {character.lower(): marks for character, marks in MORSE.items() if character.isascii()}


class _DisguisedMorse(LettersToSigns):
    """Each sign stands for `count` marks."""

    count: ClassVar[int]

    @classmethod
    def letter_pattern(cls) -> str:
        return f"(?i:[{re.escape(''.join(_MORSE))}])"

    @classmethod
    def groups(cls) -> list[str]:
        """In the order of the key."""
        return ["".join(marks) for marks in product(_MARKS, repeat=cls.count)]

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        group_of, words = self._groups_by_sign(), (self.letters_in(word) for word in plain.split())
        runs = [(_MORSE.get(each, "") + "x", each) for each in " ".join(filter(None, words))]
        return pictures.Picture(
            f"The text is written in Morse, with an x after each letter and each word. The key then turns each "
            f"{'mark' if self.count == 1 else f'{self.count} marks'} into one character.",
            pictures.key(list(group_of.items()), len(pictures.keyword_of("".join(group_of))) * (self.count == 3)),
            pictures.tokens(runs),
            pictures.tokens([(sign, group_of[sign]) for sign in secret.upper() if sign in group_of]),
        )

    def _groups_by_sign(self) -> dict[str, str]:
        raise NotImplementedError

    def _written(self, text: str) -> str:
        words = ("x".join(_MORSE[each] for each in word if each in _MORSE) for word in text.lower().split())
        marks, chance = "xx".join(filter(None, words)), Random(0)
        marks += "x" * (-len(marks) % self.count)
        signs: dict[str, list[str]] = {}
        for sign, group in self._groups_by_sign().items():
            signs.setdefault(group, []).append(sign)
        choices = (signs[marks[at : at + self.count]] for at in range(0, len(marks), self.count))
        return "".join(own[int(chance.random() * len(own))] for own in choices)

    def _read(self, text: str) -> str:
        marks = "".join(map(self._groups_by_sign().__getitem__, self._signs_in(text)))
        character_of = {run: character for character, run in _MORSE.items()}
        words = [word.split("x") for word in re.split("xx+", marks.strip("x")) if word]
        if stranger := next((run for word in words for run in word if run not in character_of), None):
            raise self._refusal(f"this key gives {quoted(stranger)}, which Morse lacks", "Check the key")
        return " ".join("".join(map(character_of.__getitem__, word)) for word in words)


class FractionatedMorse(_DisguisedMorse):
    """Writes each three marks as a letter of a keyed alphabet: `...` is its first, `..-` its second and `..x` next."""

    name = "fractionated-morse"
    key_hint = "with a keyword or an alphabet, such as garden"
    signs, count = "A-Z", 3
    cells: str

    def __init__(self, key: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(cells=keyed(key))

    def _arguments(self) -> tuple[object, ...]:
        return (shortest_keyword(self.cells),)

    def _groups_by_sign(self) -> dict[str, str]:
        return dict(zip(self.cells.upper(), self.groups(), strict=False))


class Morbit(_DisguisedMorse):
    """Writes each two marks as a digit. The key is the digits for `..`, `.-`, `.x` and so on, or a word to rank."""

    name = "morbit"
    key_hint = "with the digits 1 to 9 in any order, or a word of nine letters"
    signs, count = "1-9", 2
    key: str

    def __init__(self, key: str | int, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        ranks = str(key) if not str(key).isalpha() else "".join(map(str, Columnar(keyword(key)).ranks))
        if sorted(ranks) != list(digits[1:]):
            raise InvalidKey(f"{quoted(key)} is not a Morbit key: give one {self.key_hint}")
        self._freeze(key=ranks)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return "".join(chance.sample(digits[1:], 9))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _groups_by_sign(self) -> dict[str, str]:
        return dict(zip(self.key, self.groups(), strict=True))


class Pollux(_DisguisedMorse):
    """Writes each mark as any of its digits. The key is the mark of each digit from 0 to 9."""

    name = "pollux"
    key_hint = "with ten of the marks . - and x, such as x.-x.-x.-x"
    signs, count = "0-9", 1
    key: str

    def __init__(self, key: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        if not isinstance(key, str) or len(key) != len(digits) or set(key.lower()) != set(_MARKS):
            raise InvalidKey(f"{quoted(key)} is not a Pollux key: give one {self.key_hint}, and use all three")
        self._freeze(key=key.lower())

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return "".join(chance.sample(_MARKS * 3 + chance.choice(_MARKS), len(digits)))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _groups_by_sign(self) -> dict[str, str]:
        return dict(zip(digits, self.key, strict=True))


class _MarksReader(Reader):
    prose_saves = 0.25

    def __init__(self, language: Language, cost: float, spaced: bool, noise_a_mark: float) -> None:
        symbols = model_of(language).symbols
        own = symbols.encode(LATIN.letters) + bytes([symbols.space * spaced])
        super().__init__(language, cost, own.ljust(BLANK, b"\0") + bytes([BLANK]), b"", spaced)
        self.letters, self.noise_a_code = LATIN.letters, noise_a_mark

    def word_cost(self, plain: bytes) -> float:
        return super().word_cost(plain.replace(bytes([BLANK]), b""))


class _DigitMarks(Numbers):
    """A Pollux key. The writer chose among each mark's digits."""

    def __init__(self, symbols: bytes) -> None:
        super().__init__(_every_pollux_key(), len(digits), lambda key: len(digits) * log(len(_MARKS)))
        self._uses = [symbols.count(digit) for digit in range(len(digits))]

    def choice_cost(self, key: bytes) -> float:
        return sum(uses * log(key.count(mark)) for uses, mark in zip(self._uses, key, strict=True))


def fractionated(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    symbols = codes_of(layer, constraints, LATIN.letters)[: READ // 2]
    part = Arrangement(len(LATIN), 60_000, 2.5, fewest=300, glance=96)
    return _spaces(FractionatedMorse, symbols, LATIN.letters, part, LATIN.letters, layer, constraints)


def morbit(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    symbols, part = codes_of(layer, constraints, digits[1:])[: READ // 2], Order(9, 200, 1.5, glance=96)
    return _spaces(Morbit, symbols, digits[1:], part, digits[1:], layer, constraints)


def pollux(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    symbols = codes_of(layer, constraints, digits)[:READ]
    return _spaces(Pollux, symbols, digits, _DigitMarks(symbols), _MARKS, layer, constraints) if symbols else iter(())


def _spaces(
    kind: type[FractionatedMorse | Morbit | Pollux],
    symbols: bytes,
    signs: str,
    part: Part,
    key_letters: str,
    layer: Layer,
    constraints: Constraints,
) -> Iterator[KeySpace]:
    def steps(key: bytes) -> Steps:
        return (kind(spelled(key, key_letters)),)

    marks = bytes(map(_MARKS.index, "".join(kind.groups())))
    kernel = Marks(symbols, marks, kind.count, kind is not Pollux, _tree())
    cost = constraints.ciphers[kind.name] + gaps_cost(layer)
    for (language, more), spaced in product(latin_languages(constraints).items() if symbols else (), (True, False)):
        yield KeySpace(_MarksReader(language, more, spaced, log(len(signs)) / kind.count), part, kernel, steps, cost)


@cache
def _tree() -> bytes:
    tree = bytearray([NO_LETTER]) * 128
    for code, letter in enumerate(LATIN.letters):
        tree[int("1" + _MORSE[letter].replace(".", "0").replace("-", "1"), 2)] = code
    return bytes(tree)


@cache
def _every_pollux_key() -> bytes:
    keys = map(bytes, product(range(len(_MARKS)), repeat=len(digits)))
    return b"".join(key for key in keys if 0 in key and 1 in key and 2 in key)

"""A layer as a search sees it: coded for one language and alphabet."""

from collections.abc import Iterator
from functools import lru_cache
from math import log

from unshift.alphabets import ASCII, LATIN, Alphabet
from unshift.languages import Language
from unshift.languages.layout import character_cost, without_quotes
from unshift.languages.model import UNIT, model_of
from unshift.languages.symbols import APOSTROPHE, Translation, symbols_of
from unshift.native.scoring import Grams
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer

_LONGEST_WORD, _CHARACTERS_A_SIGN = 16, 15
_CAPITAL = 2.5  # In an alphabet that has capitals as letters of their own.


def languages_of(layer: Layer, constraints: Constraints) -> Iterator[tuple[Language, float]]:
    """Those that the layer could be in, with their costs. A script with few of the letters is seldom the message."""
    letters = layer.layout.letters
    for language, cost in constraints.languages.items():
        if language.script in letters:
            yield language, cost + 2 * log(sum(letters.values()) / letters[language.script])


def frames(layer: Layer, constraints: Constraints, text: str | None = None) -> list["Frame"]:
    """A frame of the focus, or of this text, for each language and each alphabet that it is shifted over."""
    if alphabet := constraints.alphabet:
        languages = constraints.languages.items() if alphabet == ASCII else languages_of(layer, constraints)
        choices = [(language, alphabet, cost) for language, cost in languages]
    else:
        choices = [
            (language, alphabet, cost + more)
            for language, cost in languages_of(layer, constraints)
            for alphabet, more in _alphabets(language)
        ]
    coded = (Frame(layer, *choice, layer.focus if text is None else text) for choice in choices)
    return [frame for frame in coded if frame.letters and frame.coding.has_letters]


def ascii_frames(layer: Layer, constraints: Constraints, text: str, share: float) -> list["Frame"]:
    """For a cipher that is over the visible ASCII characters this often."""
    is_possible = not constraints.alphabet and (constraints.is_named or not text.replace(" ", "").isalpha())
    languages = [each for each in constraints.languages.items() if each[0].script == "latin" and is_possible]
    coded = (Frame(layer, language, ASCII, cost - log(share), text) for language, cost in languages)
    return [frame for frame in coded if frame.letters]


@lru_cache(maxsize=64)
def _alphabets(language: Language) -> list[tuple[Alphabet, float]]:
    return [(Alphabet(letters), -log(share)) for letters, share in language.alphabets]


class Coding:
    """One byte for each character: its position in the alphabet, or else the alphabet's size plus its symbol."""

    def __init__(self, language: Language, alphabet: Alphabet) -> None:
        symbols, size = symbols_of(language), len(alphabet)
        self.space = size + symbols.space
        own = [symbols.of(letter) for letter in alphabet.letters]
        self.has_letters = any(0 < symbol < symbols.space for symbol in own)
        self.all_letters = all(symbol < symbols.space for symbol in own)
        self.may_be_leet = alphabet == LATIN
        fixed = bytes(range(symbols.space + 1)).ljust(255 - size, b"\0") + bytes([APOSTROPHE])
        self.symbols = bytes(min(symbol, symbols.space) for symbol in own) + fixed
        # A letter model is blind to case and punctuation, so such members of the alphabet pay for themselves.
        prices = [
            character_cost(letter) if symbol >= symbols.space else _CAPITAL * letter.isupper()
            for letter, symbol in zip(alphabet.letters, own, strict=True)
        ]
        self.prices = bytes(round(UNIT * price) for price in prices).ljust(256, b"\0")
        self.not_letters = bytes(range(size, 256))

        def code(character: str) -> int:
            position = alphabet.find(character)
            return position if position >= 0 else min(size + symbols.of(character), APOSTROPHE)

        self._codes = Translation(code)

    def encode(self, text: str) -> bytes:
        return text.translate(self._codes).encode("latin-1")


_coding = lru_cache(maxsize=128)(Coding)


class Frame:
    """A layer's text, coded for one language and alphabet. `cost` is that of stating the two."""

    def __init__(self, layer: Layer, language: Language, alphabet: Alphabet, cost: float, text: str) -> None:
        self.layer = layer
        self.language = language
        self.alphabet = alphabet
        self.cost = cost
        self.size = len(alphabet)
        self.text = text
        self.coding = coding = _coding(language, alphabet)
        self.symbols, self.prices = coding.symbols, coding.prices
        self.spaced = layer.spaced or not coding.all_letters
        self.characters = coding.encode(without_quotes(text) if coding.all_letters else text)
        self.signs = 0  # How many fixed codes are letters in leetspeak.
        if coding.may_be_leet and layer.layout.has_signs:
            self._read_signs_as_letters()
        self.letters = self.characters.translate(None, coding.not_letters)
        space = bytes([coding.space])
        if self.spaced:
            self.codes = space.join(filter(None, self.characters.split(space))) + space
        else:
            self.codes = self.characters.translate(None, space + bytes([APOSTROPHE]))

    def _read_signs_as_letters(self) -> None:
        """A key leaves the digits of leetspeak alone, so each is a known letter that helps to find the others."""
        from unshift.languages.leetspeak import USUAL_LETTERS, signs_in

        if places := signs_in(self.text):
            symbols, characters = symbols_of(self.language), bytearray(self.characters)
            for at in places:
                characters[at] = self.size + symbols.of(self.text[at].translate(USUAL_LETTERS))
            self.characters, self.signs = bytes(characters), len(places)
            if _CHARACTERS_A_SIGN * len(places) > len(characters):  # The layout took them all for word breaks.
                self.spaced = max(map(len, self.characters.split(bytes([self.coding.space])))) <= _LONGEST_WORD

    @property
    def grams(self) -> Grams:
        model = model_of(self.language)
        return model.spaced if self.spaced else model.run_on

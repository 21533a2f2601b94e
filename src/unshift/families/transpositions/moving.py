"""A layer as a search for a transposition sees it: the characters that may have moved, coded for a language."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from math import log

from unshift import priors
from unshift.ciphers.moves import movers
from unshift.ciphers.scopes import scope_of
from unshift.languages import Language
from unshift.languages.model import UNIT
from unshift.languages.symbols import Translation, symbols_of
from unshift.native.judges import KINDS, SILENT
from unshift.search.layers import Layer
from unshift.search.readers import Reader
from unshift.search.rough import cost_as_it_stands
from unshift.utf8 import to_text

_OPENING, _SMALL, _CAPITAL, _GAP, _STOP, _DIGIT, _CLOSING, _OTHER = range(KINDS)
_KIND_OF = {**dict.fromkeys(" \n\t_", _GAP), **dict.fromkeys(".,;:!?)", _STOP), "}": _CLOSING}
# What a letter model cannot see: the cost in nats of each kind of character (column) after each (row).
_LAYOUT = (
    (0, 1.0, 0.5, 4.0, 5.0, 2.0, 5.0, 2.0),
    (0, 0.0, 4.0, 0.0, 0.0, 3.0, 0.0, 1.0),
    (0, 0.5, 0.5, 0.5, 0.5, 2.0, 0.5, 1.0),
    (0, 0.0, 0.5, 5.0, 6.0, 2.0, 6.0, 3.0),
    (0, 4.0, 4.0, 0.0, 3.0, 3.0, 2.0, 3.0),
    (0, 2.0, 2.0, 0.5, 0.5, 0.0, 0.5, 1.0),
    (0, 6.0, 6.0, 3.0, 3.0, 6.0, 6.0, 6.0),
    (0, 1.0, 1.0, 2.0, 3.0, 2.0, 4.0, 3.0),
)
_PER_KIND = 64  # The code of a small letter is its symbol, of a capital 64 more, and of a digit for a letter 128 more.
_KINDS = b"".join(bytes([kind]) * _PER_KIND for kind in (_SMALL, _CAPITAL, _DIGIT)) + bytes(range(_PER_KIND))
_LEET = dict(zip("0134578", "oieastb", strict=True))
_SAMPLE = 4096
_TELLING_FAULTS = 8


class Moving:
    """The characters of a message that move under one value of `--moves`. `scope` leaves out any blank ending."""

    def __init__(self, message: str, moves: str, cost: float, scope: str = "all") -> None:
        self.message = message
        self.moves = moves
        self.cost = cost
        self.scope = scope
        self.text = movers(message, moves)
        self.count = len(self.text)

    def holding(self, message: str) -> Moving:
        """The same way of moving another message's characters."""
        return Moving(message, self.moves, self.cost, self.scope)


class MovedReader(Reader):
    """Reads the letters by the model, and what it cannot see by the kinds of neighbouring characters."""

    def __init__(self, moving: Moving, language: Language, cost: float) -> None:
        sample = moving.text[:_SAMPLE]
        spaced = 16 * sum(map(sample.count, " \n_")) > len(sample)
        is_leet = language.script == "latin" and 8 * sum(map(sample.count, _LEET)) > len(sample)
        symbols = bytes(range(_PER_KIND)) * 3 + bytes([symbols_of(language).space if spaced else 0]) * _PER_KIND
        super().__init__(language, cost, symbols, b"", spaced)
        self.moving = moving
        self.codes = moving.text.translate(_codes(language, sample != sample.upper(), is_leet)).encode("latin-1")
        self.kinds, self.layout = _KINDS, b"" if max(self.codes) < _PER_KIND else _prices(spaced, is_leet)
        # Any order has the language's letters, so a key must beat those taken one at a time.
        self.noise_a_code = cost_as_it_stands(self.codes[:_SAMPLE], self.n_grams(1)) / len(sample)


def movings(layer: Layer) -> list[Moving]:
    """Those worth searching. An editor may have added white space at the end, which no key then moved."""
    message = to_text(layer.data)
    found = [Moving(message, moves, cost) for moves, cost in _values_of_moves(message).items()]
    body = message.removesuffix("\n").removesuffix("\r")
    for text in sorted({body.rstrip("\r\n"), body.rstrip()} - {body}) if layer.scope == "all" else ():
        if (cost := _values_of_moves(text).get("all")) is not None:
            found.append(Moving(text, "all", cost - log(priors.BLANK_ENDING), scope_of([(0, len(text))])))
    return [moving for moving in found if moving.count > 1]


def _values_of_moves(message: str) -> dict[str, float]:
    """With their costs. Where the two do the same, only the default."""
    sample = message[:_SAMPLE].removesuffix("\n").rstrip("\r")
    are_alike = all(movers(text, "letters") == movers(text, "all") for text in (sample, message))
    values = ["all"] if are_alike else _likely_moves(sample)
    return dict.fromkeys(values, log(len(values)))


def _likely_moves(sample: str) -> list[str]:
    """Spaces and stops that have moved fall anywhere: not evenly, and often side by side or inside a word."""
    groups = Counter(map(len, sample.split()))
    if groups.total() > 5 and max(groups.values()) >= 0.9 * (groups.total() - 1):
        return ["letters"]
    spaces, stops = sample.count(" "), sample.count(".") + sample.count(",")
    expected = spaces * (spaces - 1) / max(len(sample), 1) + 0.9 * stops
    seen = len(re.findall(r" (?=[ .,])|[.,](?=[^\W\d])", sample))
    if expected > _TELLING_FAULTS and seen < expected / 8:
        return ["letters"]
    # Deep indents and tables have more neighbouring spaces than chance would give.
    return ["all"] if seen > _TELLING_FAULTS and 0.6 < seen / expected < 1.5 else ["all", "letters"]


@cache
def _codes(language: Language, has_small_letters: bool, is_leet: bool) -> Translation:
    symbols = symbols_of(language)

    def code(character: str) -> int:
        if is_leet and character.isdigit():
            return 2 * _PER_KIND + (symbols.of(_LEET[character]) if character in _LEET else 0)
        if character.isalpha():
            symbol = symbols.of(character)
            return (symbol if symbol < symbols.space else 0) + _PER_KIND * (has_small_letters and character.isupper())
        return 3 * _PER_KIND + _KIND_OF.get(character, _DIGIT if character.isdigit() else _OTHER)

    return Translation(code)


@cache
def _prices(spaced: bool, is_leet: bool) -> bytes:
    letters = {_SMALL, _CAPITAL, _DIGIT} if is_leet else {_SMALL, _CAPITAL}

    def price(before: int, kind: int) -> int:
        # The letter model knows one break between words, or in a text without them, none.
        is_silent = kind not in letters and not (spaced and before in letters)
        is_free = is_leet and _DIGIT in (before, kind) and {before, kind} <= letters
        return round(UNIT * (0.5 if is_free else _LAYOUT[before][kind])) + SILENT * is_silent

    return bytes(price(before, kind) for before in range(KINDS) for kind in range(KINDS))

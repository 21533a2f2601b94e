"""ADFGX and ADFGVX, and their keys.

Under the right order of the columns the cells repeat as letters do, whatever the square. So the order is found first,
then the square, and then the order again, now that the language can judge it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import log
from string import digits

from unshift.alphabets import LATIN
from unshift.ciphers import pictures
from unshift.ciphers.keyed import SQUARE, LettersToSigns, keyed, shortest_keyword
from unshift.ciphers.keys import spelled
from unshift.families.openings import codes_of, is_whole
from unshift.families.transpositions.ciphers import Columnar
from unshift.native.grids import PairedGrid
from unshift.search.arrangements import labelled
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Noise, Proposal, Steps
from unshift.search.parts import Order
from unshift.search.readers import Reader, alphabet_reader, latin_languages
from unshift.search.rough import RepeatsReader
from unshift.search.solving import best_keys, best_words, key_trials, leading_keys, solve, word_trials
from unshift.search.spaces import COMPARED, KeySpace

_WIDTHS = range(2, 16)
_READ, _HEAT = 300, 0.5
_ORDERS_TRIED = 8


class Adfgx(LettersToSigns):
    """Writes each letter as the row and column of its cell, and puts those through a columnar transposition.

    The key is a word, or ranks with spaces between. The square is a keyword, or whole.
    """

    name = "adfgx"
    key_hint = "with key,square, such as maple,garden"
    letters, signs, fewest_parts, most_parts = SQUARE, "ADFGX", 2, 2
    ranks: tuple[int, ...]
    square: str

    def __init__(self, key: str, square: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(ranks=Columnar(key).ranks, square=keyed(square, self.letters))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        letters, pair_of = self.letters_in(plain), dict(zip(self.square, self._pairs(), strict=True))
        return pictures.Picture(
            "Each letter becomes its row and its column. Those are written in rows, and read by numbered columns.",
            pictures.square(self.square, len(self.signs), top=self.signs, side=self.signs, holds="plain"),
            pictures.tokens([(pair_of[letter], letter) for letter in letters]),
            Columnar(self.ranks).grid("".join(map(pair_of.__getitem__, letters))),
        )

    def _arguments(self) -> tuple[object, ...]:
        is_word = len(self.ranks) <= len(LATIN)
        key = spelled((rank - 1 for rank in self.ranks), LATIN.letters) if is_word else " ".join(map(str, self.ranks))
        return (key, shortest_keyword(self.square, self.letters))

    def _pairs(self) -> list[str]:
        return [row + column for row in self.signs for column in self.signs]

    def _written(self, text: str) -> str:
        pair_of = dict(zip(self.square, self._pairs(), strict=True))
        return Columnar(self.ranks).encrypt("".join(map(pair_of.__getitem__, self.letters_in(text))))

    def _read(self, text: str) -> str:
        signs, letter_of = (
            Columnar(self.ranks).decrypt(self._signs_in(text)),
            dict(zip(self._pairs(), self.square, strict=True)),
        )
        if len(signs) % 2:
            raise self._refusal("it has an odd number of letters", "Look for one that was lost or added")
        return "".join(letter_of[signs[at : at + 2]] for at in range(0, len(signs), 2))


class Adfgvx(Adfgx):
    """The same as ADFGX, in a square of 36 cells: the letters, and then the digits."""

    name = "adfgvx"
    letters, signs = LATIN.letters + digits, "ADFGVX"


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    kinds = (kind for kind in (Adfgx, Adfgvx) if kind.name in constraints.ciphers)
    kind, codes = next(
        ((kind, codes) for kind in kinds if (codes := codes_of(layer, constraints, kind.signs.lower()))), (Adfgx, b"")
    )
    languages, uncribbed = latin_languages(constraints), constraints.without_cribs()
    if not codes or len(codes) % 2 or not is_whole(layer) or not languages:
        return
    if layer.is_whole and len(layer.spans) == 1:  # As random letters the signs cost more, and any key would seem good.
        yield Noise(constraints.ciphers[kind.name] + len(codes) * log(len(kind.signs)))
    kernel = PairedGrid(codes, len(kind.signs))
    repeats = RepeatsReader(
        min(languages, key=languages.__getitem__), kernel.plain(b"\0")[:COMPARED], len(kind.letters)
    )
    widths = [width for width in constraints.key_lengths(_WIDTHS) if 1 < width <= kernel.length]
    spaces = [
        KeySpace(repeats, Order(width, _READ, _HEAT, glance=_READ), kernel, lambda key: (), log(width))
        for width in widths
    ]
    trials = key_trials(spaces, budget, budget.allowance / 2)
    trials += word_trials(spaces, layer, constraints, budget, budget.allowance / 2)
    orders = {
        labelled(alphabet_reader(language, cost, kind.letters), kernel.plain(order)[:COMPARED], lambda key: (), 0.0): (
            space,
            order,
        )
        for space, order in leading_keys(trials, _ORDERS_TRIED if len(languages) == 1 else 2)
        for language, cost in languages.items()
    }
    found = best_words(orders, layer, uncribbed, budget)[:1] + best_keys(orders, uncribbed, budget)[:1]
    for cells, square in found:
        first, order = orders[cells]
        reader = Reader(cells.reader.language, cells.reader.cost, square.translate(cells.reader.symbols), b"", False)
        cost = constraints.ciphers[kind.name] + first.cost + cells.cost_of(square) - cells.cost
        again = KeySpace(reader, Order(len(order), _READ), kernel, partial(_steps, kind, square), cost)
        again.keywords, again.other_words = first.keywords, cells.words_of(square)
        yield from again.proposals(order)
        yield from solve([again], layer, uncribbed, budget)


def _steps(kind: type[Adfgx], square: bytes, order: bytes) -> Steps:
    return (kind(" ".join(map(str, order)), spelled(square, kind.letters)),)

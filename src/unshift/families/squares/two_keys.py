"""Four-square and two-square, and their keys."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import chain, product
from math import log

from unshift.ciphers import pictures
from unshift.ciphers.keyed import SQUARE, LetterForLetter, keyed, shortest_keyword
from unshift.ciphers.keys import spelled
from unshift.families.openings import READ, codes_of, is_whole
from unshift.native.cells import Fractions
from unshift.search.arrangements import Squares
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.pairs import PairReader
from unshift.search.readers import latin_languages
from unshift.search.solving import best_keys, hints_for, leading_keys, solve, word_trials
from unshift.search.spaces import KeySpace
from unshift.search.strategies import Strategy
from unshift.search.words import Form

_SIDE, _CELLS = 5, 25
_FEWEST_SHUFFLED, _HEAT = 150, 0.56
_HINTS_TRIED, _MOST_PROPOSED, _SHARE_FOR_WORDS = 6, 10, 8


class _TwoSquares(LetterForLetter):
    """A pair of letters marks two corners of a rectangle, and becomes the other two. X pads an odd last letter."""

    key_hint = "with two keywords or squares, such as maple,garden"
    letters, fewest_parts, most_parts = SQUARE, 2, 2
    upper: str
    lower: str

    def __init__(self, upper: str, lower: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(upper=keyed(upper, SQUARE), lower=keyed(lower, SQUARE))

    def _arguments(self) -> tuple[object, ...]:
        return (shortest_keyword(self.upper, SQUARE), shortest_keyword(self.lower, SQUARE))

    def _plain_squares(self) -> tuple[str, str]:
        raise NotImplementedError

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        pairs = pictures.in_rows(self.letters_in(secret), 2)
        return pictures.Picture(
            "A plain pair marks two corners of a rectangle across the squares. The cipher pair is its other corners.",
            self._drawn_key(),
            pictures.tokens([(pair, self._replaced(pair, decrypt=True)) for pair in pairs if len(pair) == 2]),
        )

    def _drawn_key(self) -> pictures.Part:
        raise NotImplementedError

    def _replaced(self, letters: str, decrypt: bool) -> str:
        if decrypt and len(letters) % 2:
            raise self._refusal("it has an odd number of letters", "Look for one that was lost or added")
        sources, targets = self._plain_squares(), (self.upper, self.lower)
        sources, targets = (targets, sources) if decrypt else (sources, targets)
        result = []
        for first, second in zip(letters[::2], letters[1::2] + "x", strict=False):
            row, column = divmod(sources[0].index(first), _SIDE)
            other_row, other_column = divmod(sources[1].index(second), _SIDE)
            result.append(targets[0][row * _SIDE + other_column] + targets[1][other_row * _SIDE + column])
        return "".join(result)


class FourSquare(_TwoSquares):
    """Finds each pair in two squares that are in alphabetical order, and writes it from the two keyed ones."""

    name = "foursquare"

    def _plain_squares(self) -> tuple[str, str]:
        return SQUARE, SQUARE

    def _drawn_key(self) -> pictures.Part:
        corners = [(SQUARE, "plain", 0), (self.upper, "cipher", 0), (self.lower, "cipher", 1), (SQUARE, "plain", 1)]
        return pictures.squares([pictures.square(cells, _SIDE, holds=side, nth=nth) for cells, side, nth in corners], 2)


class TwoSquare(_TwoSquares):
    """Finds each pair in two keyed squares, one above the other. A pair in one column stays as it is."""

    name = "twosquare"

    def _plain_squares(self) -> tuple[str, str]:
        return self.upper, self.lower

    def _drawn_key(self) -> pictures.Part:
        both = enumerate((self.upper, self.lower))
        return pictures.squares([pictures.square(cells, _SIDE, holds="both", nth=nth) for nth, cells in both], 1)


class _OneSquare(Squares):
    """The keys in which one square is known. `at` is where the other starts."""

    def __init__(self, known: bytes, at: int) -> None:
        super().__init__(2)
        self.known = known
        self.at = at

    def strategies(self, space: KeySpace) -> list[Strategy]:
        return []

    def forms(self) -> list[Form]:
        own = super().forms()[0]

        def spell(words: bytes) -> bytes:
            squares = own.spell(words)
            joined = self.known.join(squares[start : start + _CELLS] for start in range(0, len(squares), _CELLS))
            return (self.known + joined if self.at else joined + self.known) if squares else b""

        return [Form(spell, 2 * _CELLS)]

    def cost_of(self, key: bytes) -> float:
        return super().cost_of(key[self.at : self.at + _CELLS])

    def neighbours(self, key: bytes) -> list[bytes]:
        return []


def four_square(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(FourSquare, layer, constraints, budget)


def two_square(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(TwoSquare, layer, constraints, budget)


def _proposals(kind: type[_TwoSquares], layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """Once one square is known, from annealing or from a hint, the words can be tried as the other."""
    wholes = list(_spaces(kind, layer, constraints))
    words = [word for word in hints_for(layer, constraints)[:_HINTS_TRIED] if word.isascii() and word.isalpha()]
    halves = [
        _half(whole, bytes(map(SQUARE.index, keyed(word, SQUARE))), at, log(4 * len(words)), (word,))
        for whole, word, at in product(wholes, words, (0, _CELLS))
    ]
    found = best_keys(wholes, constraints, budget)
    yield from (proposal for whole, key in found[:_MOST_PROPOSED] for proposal in whole.proposals(key))
    budget.allowance /= _SHARE_FOR_WORDS
    for whole, key in found[:1]:
        first = _half(whole, key[:_CELLS], _CELLS, 0.0, ())
        for _, both in leading_keys(word_trials([first], layer, constraints, budget, budget.allowance), 1):
            halves.insert(0, _half(whole, both[_CELLS:], 0, first.cost_of(both) - first.cost, first.words_of(both)))
    yield from solve(halves, layer, constraints, budget, by_words=True)


def _spaces(kind: type[_TwoSquares], layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    codes = codes_of(layer, constraints, SQUARE)
    if not codes or (len(codes) % 2 and is_whole(layer)):
        return
    pairs = zip(codes[:READ:2], codes[1:READ:2], strict=False)
    corners = ((2 * one, 2 * (_CELLS + other) + 1, 2 * (_CELLS + other), 2 * one + 1) for one, other in pairs)
    sources = array("i", chain.from_iterable(corners))
    squares = (b"\xff\xff" if kind is FourSquare else bytes([0, _CELLS])) * (len(sources) // 4)
    kernel, part = Fractions(sources, squares, _SIDE, 2), Squares(2, heat=_HEAT, fewest=_FEWEST_SHUFFLED)
    for language, cost in latin_languages(constraints).items():
        reader = PairReader(language, cost, SQUARE)
        yield KeySpace(reader, part, kernel, partial(_steps, kind), constraints.ciphers[kind.name])


def _half(whole: KeySpace, known: bytes, at: int, cost: float, words: tuple[str, ...]) -> KeySpace:
    """`cost` states the known square, which these `words` make."""
    stated = whole.cost - whole.reader.cost + cost
    half = KeySpace(whole.reader, _OneSquare(known, at), whole.kernel, whole.steps, stated)
    half.other_words = words
    return half


def _steps(kind: type[_TwoSquares], key: bytes) -> Steps:
    return (kind(spelled(key[:_CELLS], SQUARE), spelled(key[_CELLS:], SQUARE)),)

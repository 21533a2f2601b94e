"""The keys of a Playfair: a square, in the dialect that the ciphertext shows."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import pairwise, product
from math import inf, lgamma, log

from unshift import priors
from unshift.alphabets import LATIN
from unshift.errors import MESSAGE_LIMIT
from unshift.families.playfair.cipher import CELLS, LETTER, Playfair, moved
from unshift.languages import Language
from unshift.languages.model import model_of
from unshift.native.cells import Square
from unshift.search.arrangements import Squares
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.search.pairs import PairReader
from unshift.search.sampling import WINDOW
from unshift.search.spaces import KeySpace

_FEWEST_LETTERS, _FEWEST_NAMED = 12, 4
_FEWEST_ANNEALED = 70  # At the usual effort, a shuffled square is hardly ever found for fewer.
_PARTNER_WEIGHT = 0.2


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    text, fewest = _Ciphertext(layer), _FEWEST_NAMED if constraints.is_named else _FEWEST_LETTERS
    squares = Squares(turns=True, fewest=_FEWEST_ANNEALED // (1 + (constraints.is_named or constraints.effort > 1)))
    is_possible = len(text.letters) >= fewest and (text.absent or not text.has_doubles)
    is_possible = is_possible and (constraints.is_named or not constraints.pins)
    if not is_possible or layer.ignores_breaks or layer.message.size > MESSAGE_LIMIT:
        return
    for language, cost in constraints.languages.items():
        if language.script == "latin":
            letters = LATIN.letters.replace(text.missing(language), "")
            reader, kernel = PairReader(language, cost, letters, True), Square(text.codes(letters), _cells())
            stated = constraints.ciphers[Playfair.name] + text.cost
            yield KeySpace(reader, squares, kernel, partial(text.steps, letters), stated)


class _Ciphertext:
    """The letters from the start of a message, since pairs are counted from there, and the rules that they allow."""

    def __init__(self, layer: Layer) -> None:
        letters = "".join(re.findall(LETTER, layer.focus_of(layer.opening))).lower()
        is_odd = layer.message.size <= WINDOW and len(letters) % 2 == 1
        self.letters = letters[: len(letters) // 2 * 2]
        self.has_doubles = any(map(str.__eq__, self.letters[::2], letters[1::2]))
        self.absent = [letter for letter in LATIN.letters if letter not in letters]
        self.cost = -log(priors.PLAYFAIR_CUT_SHORT) * is_odd - log(priors.PLAYFAIR_DOUBLES) * self.has_doubles
        self.cost -= log(priors.PLAYFAIR_MERGED) * (not self.absent)
        self._scope = "all"
        if is_odd and layer.scope == "all":
            self._scope = f"0:{[found.start() for found in re.finditer(LETTER, layer.opening)][-1]}"

    def missing(self, language: Language) -> str:
        """The letter that the square lacks."""
        if not self.absent:
            return self._merged
        if "i" in self.absent or "j" in self.absent:  # Some write J for I.
            return "j"
        return min(zip(model_of(language).frequencies("".join(self.absent)), self.absent, strict=True))[1]

    def codes(self, letters: str) -> bytes:
        """A letter that the square lacks counts as the one before it."""
        return bytes(max(bisect(letters, letter) - 1, 0) for letter in self.letters)

    def steps(self, letters: str, square: bytes) -> Steps:
        dialect = "doubles" if self.has_doubles else "usual" if self.absent or "j" not in letters else "merged"
        return (Playfair("".join(map(letters.__getitem__, square)), dialect=dialect, scope=self._scope),)

    @cached_property
    def _merged(self) -> str:
        """Two letters that share a cell keep the same company, and never make a pair."""
        pairs = re.findall("..", self.letters)
        company: dict[str, Counter[str]] = {letter: Counter() for letter in LATIN.letters}
        for first, second in pairs:
            company[first][f".{second}"] += 1
            company[second][f"{first}."] += 1

        def cost(two: str) -> float:
            one, other = (company[letter] for letter in two)
            change = _company_cost(one + other) - _company_cost(one) - _company_cost(other)
            return inf if two in pairs or two[::-1] in pairs else change - log(CELLS) * (two == "ij")

        return min(map("".join, pairwise(LATIN.letters)), key=cost)[1]


def _company_cost(company: Counter[str]) -> float:
    """A Dirichlet prior over the 50 partners that a letter can have, before it or after."""
    whole = 2 * CELLS * _PARTNER_WEIGHT
    own = sum(lgamma(count + _PARTNER_WEIGHT) - lgamma(_PARTNER_WEIGHT) for count in company.values())
    return lgamma(company.total() + whole) - lgamma(whole) - own


@cache
def _cells() -> bytes:
    return bytes(cell for first, second in product(range(CELLS), repeat=2) for cell in moved(first, second, -1))

"""The keys of a Playfair: a square, in the dialect that the ciphertext shows."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise, product
from math import exp, inf, lgamma, log

from unshift import priors
from unshift.alphabets import LATIN
from unshift.errors import MESSAGE_LIMIT
from unshift.families.playfair.cipher import CELLS, LETTER, Playfair, moved
from unshift.languages import Language
from unshift.languages.model import UNIT, model_of
from unshift.native import kernels
from unshift.native.judges import Judge, Pairs, pair_costs
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Square
from unshift.search.readers import Reader
from unshift.search.sampling import WINDOW
from unshift.search.solving import solve
from unshift.search.spaces import FULL_ORDER, KeySpace

_FEWEST_LETTERS = 70  # At the usual effort, the right square is hardly ever found for fewer.
_FEWEST_NAMED = 4
_PARTNER_WEIGHT = 0.2
# How often a pair is costed by the pair before it, by itself, and as two lone letters.
_IN_CONTEXT, _AS_A_PAIR, _AS_LETTERS = 0.45, 0.30, 0.25
_PATIENCE = 4 * UNIT


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return solve(_spaces(layer, constraints), layer, constraints, budget)


def _spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    text, has_help = _Ciphertext(layer), bool(constraints.cribs) or constraints.effort > 1
    fewest = _FEWEST_NAMED if constraints.is_named else _FEWEST_LETTERS // (1 + has_help)
    is_possible = len(text.letters) >= fewest and (text.absent or not text.has_doubles)
    if not is_possible or constraints.pins or layer.ignores_breaks or layer.message.size > MESSAGE_LIMIT:
        return
    for language, cost in constraints.languages.items():
        if language.script == "latin":
            letters = LATIN.letters.replace(text.missing(language), "")
            reader, kernel = _PairReader(language, cost, letters), kernels.Square(text.codes(letters), _cells())
            stated = constraints.ciphers[Playfair.name] + text.cost
            yield KeySpace(reader, Square(), kernel, partial(text.steps, letters), stated)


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


class _PairReader(Reader):
    """Reads a square's 25 `letters` a pair at a time, and as words without the fillers."""

    def __init__(self, language: Language, cost: float, letters: str) -> None:
        super().__init__(language, cost, model_of(language).symbols.encode(letters), b"", spaced=False)
        self._letters = letters
        self._filler = re.compile(rb"(?s)(?<=(.))%s(?=\1|\Z)" % re.escape(bytes([letters.find("x") % 256])))

    def judge(self, order: int) -> Judge:
        fine, rough = _tables(self.language, self._letters)
        return Pairs(fine if order == FULL_ORDER else rough, _PATIENCE)

    def word_cost(self, plain: bytes) -> float:
        return super().word_cost(self._filler.sub(b"", plain))


@lru_cache(maxsize=16)
def _tables(language: Language, letters: str) -> tuple[bytes, bytes]:
    """The cost of each pair after each other pair, and the same for a text in which many pairs are wrong.

    Under a square that is half right, a good pair mostly follows a bad one. The second table still rewards it,
    which doubles the squares found for the work.
    """
    model = model_of(language)
    symbols = model.symbols.encode(letters)
    fine = pair_costs(model.run_on, symbols, letters.find("x"))
    shares, rough = model.frequencies(letters), bytearray(fine)
    pairs = bytes(letter for pair in product(range(CELLS), repeat=2) for letter in pair)
    costs = model.run_on.key_costs(b"\0\1", pairs, 2, symbols, bytes(256), 1000 * UNIT)
    for pair, cost in enumerate(costs):
        alone = _AS_A_PAIR * exp(-cost / UNIT) + _AS_LETTERS * shares[pair // CELLS] * shares[pair % CELLS]
        rough[pair :: CELLS**2] = fine[pair :: CELLS**2].translate(_blend(round(-UNIT * log(alone))))
    return fine, bytes(rough)


@cache
def _blend(alone: int) -> bytes:
    chances = (_IN_CONTEXT * exp(-cost / UNIT) + exp(-alone / UNIT) for cost in range(256))
    return bytes(min(round(-UNIT * log(chance)), 255) for chance in chances)


@cache
def _cells() -> bytes:
    return bytes(cell for first, second in product(range(CELLS), repeat=2) for cell in moved(first, second, -1))

"""Reads the 25 letters of a square a pair at a time, which is quick, and forgives a square that is half right."""

import re
from functools import cache, lru_cache
from itertools import product
from math import exp, log

from unshift.languages import Language
from unshift.languages.model import UNIT, model_of
from unshift.native.judges import Judge, Pairs, pair_costs
from unshift.search.readers import Reader
from unshift.search.spaces import FULL_ORDER

CELLS = 25
# How often a pair is costed by the pair before it, by itself, and as two lone letters.
_IN_CONTEXT, _AS_A_PAIR, _AS_LETTERS = 0.45, 0.30, 0.25
_PATIENCE = 4 * UNIT


class PairReader(Reader):
    """Reads a square's 25 `letters` a pair at a time, and as words without any fillers."""

    def __init__(self, language: Language, cost: float, letters: str, has_fillers: bool = False) -> None:
        super().__init__(language, cost, model_of(language).symbols.encode(letters), b"", spaced=False)
        self.letters = letters
        self._filler = letters.find("x") if has_fillers else -1

    def judge(self, order: int) -> Judge:
        fine, rough = _tables(self.language, self.letters, self._filler)
        return Pairs(fine if order == FULL_ORDER else rough, _PATIENCE)

    def word_cost(self, plain: bytes) -> float:
        return super().word_cost(re.sub(rb"(?s)(?<=(.))\x%02x(?=\1|\Z)" % (self._filler % 256), b"", plain))


@lru_cache(maxsize=16)
def _tables(language: Language, letters: str, filler: int) -> tuple[bytes, bytes]:
    """The cost of each pair after each other pair, and the same for a text in which many pairs are wrong.

    Under a square that is half right, a good pair mostly follows a bad one. The second table still rewards it,
    which doubles the squares found for the work.
    """
    model = model_of(language)
    symbols = model.symbols.encode(letters)
    fine = pair_costs(model.run_on, symbols, filler)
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

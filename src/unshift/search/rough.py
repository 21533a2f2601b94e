"""Readers for a text that only part of a key has been taken off. It has no words yet, so they judge by less."""

from random import Random

from unshift.languages import Language
from unshift.languages.model import UNIT
from unshift.native.grids import Listed
from unshift.native.judges import Judge, NGrams, Repeats
from unshift.native.scorers import Decrypting
from unshift.search.readers import Reader

_SHUFFLES = 4


def cost_as_it_stands(codes: bytes, judge: Judge) -> float:
    costs, _ = Decrypting(Listed(codes, len(codes)), judge, len(codes), []).cheapest(bytes(2), 2, 0)
    return min(costs.values()) / UNIT


class RoughReader(Reader):
    """As another reader, but by n-grams of at most this `order`."""

    def __init__(self, reader: Reader, order: int) -> None:
        super().__init__(reader.language, reader.cost, reader.symbols, reader.prices, reader.spaced)
        self.letters = reader.letters
        self._order = order
        self.prose_saves = 0.5  # Pairs of letters save little more.

    def n_grams(self, order: int) -> NGrams:
        return super().n_grams(min(order, self._order))

    def word_cost(self, plain: bytes) -> float:
        return cost_as_it_stands(plain, self.judge(self._order))


class RepeatsReader(Reader):
    """By how much a text repeats itself, whatever its codes stand for. The language gives only the keywords.

    A plaintext has to beat the `sample`, both as it stands and shuffled.
    """

    def __init__(self, language: Language, sample: bytes, size: int, period: int = 1) -> None:
        super().__init__(language, 0.0, b"", b"", spaced=False)
        self._judge, chance = Repeats(size, len(sample), period), Random(0)
        shuffles = (bytes(sorted(sample, key=lambda _: chance.random())) for _ in range(_SHUFFLES))
        self.noise_a_code = min(sum(map(self.word_cost, shuffles)) / _SHUFFLES, self.word_cost(sample)) / len(sample)

    def judge(self, order: int) -> Judge:
        return self._judge

    def word_cost(self, plain: bytes) -> float:
        return cost_as_it_stands(plain, self._judge)

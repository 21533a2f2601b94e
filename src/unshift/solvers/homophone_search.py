"""Searches for a homophonic key in one language. A key gives each symbol's letter, as the model numbers it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress
from math import log
from operator import eq
from random import Random

from unshift.languages import Language
from unshift.languages.model import HIDDEN_BREAK, UNIT, model_of
from unshift.native.homophones import HomophoneAnnealer
from unshift.solvers.polishing import polish
from unshift.solvers.restarts import Trial
from unshift.solvers.symbol_sets import BREAK, SymbolSet, choice_cost

_SYMBOLS_READ = 600  # By a restart. Polishing reads them all.
# Moves for each symbol, the weight of the choice among homophones, and the first and last temperature.
_ROUGH = {3: (1600, 0.8, 0.95, 0.7), 4: (1600, 0.8, 1.25, 0.9)}
_FINE = (300, 1.0, 1.0, 0.5)
_DRAWS = 200
_A_BREAK = 2.0
_RECURRENCES, _SAME = 3, 0.8
_SURE_SAVING = 0.3  # Nats a letter over noise, once the key is paid for. No wrong key comes near it.
_REHEATS, _POLISHING_ROUNDS = 6, 12


class HomophoneTrial(Trial):
    """`fixed` gives the letters of some symbols. A lower `share` of the usual moves makes a quicker restart."""

    def __init__(
        self, text: SymbolSet, language: Language, letters: str, cost: float, fixed: Mapping[int, str], share: float = 1
    ) -> None:
        self.text = text
        self.language = language
        self.letters = letters
        self.fixed = fixed
        self._share = share
        self._model = model = model_of(language)
        self._present = len(text.symbols)
        self._read = text.codes[:_SYMBOLS_READ]
        self.read = len(self._read)
        self._free = bytes(symbol for symbol in range(self._present) if symbol not in fixed)
        self._drawn = _draws(language, letters)
        self._letter_of = dict(zip(model.symbols.encode(letters), letters, strict=True))
        self._grams = model.spaced if text.is_spaced else model.run_on
        super().__init__(cost, share * (2 + len(self._read) / 60))

    def restart(self, seed: int) -> tuple[int, bytes]:
        """Short n-grams have fewer local optima, so they lead the way. Each length suits some texts better."""
        key = bytearray(Random(seed).choices(self._drawn, k=self._present))
        for symbol, letter in self.fixed.items():
            key[symbol] = self._model.symbols.of(letter)
        order = 4 if seed % 3 == 2 else 3
        _, rough = self._anneal(self._read, order, bytes(key), seed, *_ROUGH[order])
        return self._anneal(self._read, self._grams.order, rough, seed + 1, *_FINE)

    @property
    def is_sure(self) -> bool:
        least, best = min(self.found)
        breaks = self._read.count(BREAK)
        letters = self.read - breaks
        noise = letters * log(letters) + _A_BREAK * breaks  # In the annealer's terms, which add n ln n to each.
        return noise - least / UNIT - self._letters_cost(best) >= _SURE_SAVING * letters

    @property
    def is_settled(self) -> bool:
        _, best = min(self.found)
        alike = sum(times for (_, key), times in self.found.items() if self._are_alike(key, best))
        return self.is_sure or alike >= _RECURRENCES

    def polished(self) -> list[bytes]:
        """The best keys by the word model, for the whole text."""
        codes, order = self.text.codes, self._grams.order
        starts = [key for _, key in sorted(self.found)[: max(2000 // len(codes), 1)]]
        starts += [self._anneal(codes, order, starts[0], seed, *_FINE)[1] for seed in range(_REHEATS)]
        letter_costs = self._annealer(codes, order, _FINE[1]).key_costs
        rounds = min(_POLISHING_ROUNDS, max(2000 // len(codes), 2))
        return polish(starts, self._neighbours, letter_costs, self._word_cost, rounds)

    def fixing(self, fixed: Mapping[int, str], share: float = 1) -> "HomophoneTrial":
        return HomophoneTrial(self.text, self.language, self.letters, self.cost, fixed, share)

    def spelled(self, key: bytes) -> str:
        return "".join(map(self._letter_of.__getitem__, key))

    def key_cost(self, key: bytes) -> float:
        """Of each symbol's letter, and of each choice among a letter's symbols."""
        groups: dict[int, list[int]] = {}
        for letter, count in zip(key, self.text.counts, strict=True):
            groups.setdefault(letter, []).append(count)
        return self._letters_cost(key) + choice_cost(groups.values())

    def _letters_cost(self, key: bytes) -> float:
        return sum(log(len(self._drawn) / self._drawn.count(letter)) for letter in key)

    def _anneal(
        self, codes: bytes, order: int, key: bytes, seed: int, moves: int, choice: float, hot: float, cold: float
    ) -> tuple[int, bytes]:
        heat = UNIT * (1.3 + 0.26 * min(len(codes), _SYMBOLS_READ) / self._present)
        count = round(moves * self._share * len(self._free))
        annealer = self._annealer(codes, order, choice)
        return annealer.anneal(key, self._free, self._drawn, seed + count, count, round(hot * heat), round(cold * heat))

    def _annealer(self, codes: bytes, order: int, choice: float) -> HomophoneAnnealer:
        return _annealer(self._grams, codes, self._present, order, round(choice * UNIT))

    def _are_alike(self, key: bytes, other: bytes) -> bool:
        return sum(compress(self.text.counts, map(eq, key, other))) >= _SAME * self.text.length

    def _neighbours(self, key: bytes) -> list[bytes]:
        return [key[:at] + bytes([letter]) + key[at + 1 :] for at in self._free for letter in self._letter_of]

    def _word_cost(self, key: bytes) -> int:
        plain = self.text.codes.translate(key.ljust(256, bytes([self._model.symbols.space])))
        return self._model.words.cost(plain, HIDDEN_BREAK * self.text.is_spaced) + round(UNIT * self.key_cost(key))


_annealer = lru_cache(maxsize=64)(HomophoneAnnealer)


@lru_cache(maxsize=16)
def _draws(language: Language, letters: str) -> bytes:
    """Letters to draw from, each about as often as a symbol stands for it."""
    model = model_of(language)
    weights = [share**0.8 for share in model.frequencies(letters)]
    times = (max(round(_DRAWS * weight / sum(weights)), 2) for weight in weights)
    return b"".join(bytes([letter]) * n for letter, n in zip(model.symbols.encode(letters), times, strict=True))

"""Proposes keys for a cryptogram."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from math import inf, lgamma, sqrt

from unshift.analysis.coincidence import unevenness
from unshift.ciphers.simple import Substitution
from unshift.languages.model import UNIT
from unshift.languages.symbols import APOSTROPHE
from unshift.native.annealing import Annealer, shuffled
from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.cribs import pinned, placements
from unshift.solvers.frames import Frame, frames
from unshift.solvers.layers import Layer, Proposal
from unshift.solvers.polishing import LETTER_MARGIN, polish

_FEWEST_LETTERS = 8  # In fewer, a whole alphabet costs more than it could explain.
_SYMBOLS_READ = 300  # By annealing. Polishing reads them all, and so settles the rare letters.
_MOST_TRIALS = 120
_FINALISTS = 2
_TRIAGE = 4  # Restarts for each trial, in each round that halves their number.
_BATCH, _MOST_RESTARTS = 8, 160
_WORK = 10_000  # Restarts times symbols: a longer text needs fewer.
_RECURRENCES = 4
_POLISHING_ROUNDS = 30
# Swaps, then the first and last temperature in nats for 100 symbols. They found the most keys for the work.
_ROUGH, _FINE = (15_000, 3.8, 2.0), (6_000, 3.2, 1.6)
_ROUGH_ORDER = 3


class _Trial:
    """The search in one frame, with some letters fixed. A key gives the plain letter of each cipher letter in use."""

    def __init__(self, frame: Frame, fixed: dict[int, int], cost: float) -> None:
        self.frame = frame
        self.fixed = fixed
        self.cipher_letters = sorted(set(frame.letters) | set(fixed))
        self.used = len(self.cipher_letters)
        self.cost = cost + frame.cost + lgamma(frame.size + 1) - lgamma(frame.size - self.used + 1)
        self.codes = frame.codes.translate(bytes.maketrans(bytes(self.cipher_letters), bytes(range(self.used))))
        self.found: Counter[tuple[int, bytes]] = Counter()

        start = [fixed.get(letter) for letter in self.cipher_letters] + [None] * (frame.size - self.used)
        spare = (plain for plain in range(frame.size) if plain not in fixed.values())
        self._start = bytes(next(spare) if plain is None else plain for plain in start)
        self._free = bytes(letter for letter, plain in enumerate(start) if plain is None)
        opening = bytes([frame.coding.space] if frame.spaced else [])
        read = opening + self.codes[:_SYMBOLS_READ].replace(bytes([APOSTROPHE]), b"")
        self.read = len(read)
        self._heat = UNIT * sqrt(len(read) / 100)
        self._annealers = [
            Annealer(frame.grams, read, self.used, frame.size, frame.symbols, frame.prices, order)
            for order in (_ROUGH_ORDER, frame.grams.order)
        ]

    def restart(self, seed: int) -> tuple[int, bytes]:
        """Short n-grams have fewer local optima, so they lead the way for the full model."""
        key = shuffled(self._start, self._free, seed)
        for annealer, (swaps, hot, cold) in zip(self._annealers, (_ROUGH, _FINE), strict=True):
            heat = round(hot * self._heat), round(cold * self._heat)
            cost, key = annealer.anneal(key, self._free, seed + swaps, swaps, *heat)
        return cost, key[: self.used]

    @property
    def total(self) -> float:
        return min(self.found)[0] / UNIT + self.cost if self.found else inf

    @property
    def is_settled(self) -> bool:
        least = min(self.found)[0]
        return sum(count for (cost, _), count in self.found.items() if cost == least) >= _RECURRENCES

    def polished(self) -> list[bytes]:
        frame = self.frame
        if frame.is_hopeless(self.total, self.read):
            return [min(self.found)[1]]
        margin = 2 * LETTER_MARGIN
        return polish(
            [key for _, key in sorted(self.found)[: max(6000 // len(self.codes), 3)]],
            self._neighbours,
            lambda keys: frame.grams.key_costs(self.codes, keys, self.used, frame.symbols, frame.prices, margin),
            lambda key: frame.word_cost(self.codes.translate(bytes.maketrans(bytes(range(self.used)), key))),
            rounds=_POLISHING_ROUNDS,
        )

    def _neighbours(self, key: bytes) -> list[bytes]:
        return list(map(key.translate, _swaps(self.frame.size, frozenset(self.fixed.values()))))

    def cipher(self, key: bytes) -> Substitution:
        """Letters that the text lacks run on in order from the one before, as they do after a keyword."""
        alphabet = self.frame.alphabet
        image = dict(zip(key, self.cipher_letters, strict=True))
        spare = [letter for letter in range(len(alphabet)) if letter not in self.cipher_letters]
        for plain in range(len(alphabet)):
            if plain not in image:
                image[plain] = next((letter for letter in spare if letter > image.get(plain - 1, -1)), spare[0])
                spare.remove(image[plain])
        word = "".join(alphabet.letters[image[plain]] for plain in range(len(alphabet)))
        return Substitution(word, alphabet)


@lru_cache(maxsize=16)
def _swaps(size: int, fixed: frozenset[int]) -> list[bytes]:
    pairs = combinations((plain for plain in range(size) if plain not in fixed), 2)
    return [bytes.maketrans(bytes((a, b)), bytes((b, a))) for a, b in pairs]


def doubt(layer: Layer, constraints: Constraints) -> float:
    is_asked_for = constraints.is_named or constraints.pins
    if layer.layout.is_data or sum(layer.layout.letters.values()) < _FEWEST_LETTERS:
        return 8.0 if is_asked_for else inf
    return min(max(-unevenness(layer.focus), 0.0), 3.0 if is_asked_for else inf)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    cost, coded = constraints.ciphers["substitution"], frames(layer, constraints)
    share = max(_MOST_TRIALS // max(len(coded), 1), 1)
    trials = [_Trial(frame, fixed, cost) for frame in coded for fixed in islice(_fixings(frame, constraints), share)]
    while len(trials) > _FINALISTS:
        _restart(trials, _TRIAGE, budget)
        trials = sorted(trials, key=lambda trial: trial.total)[: max(len(trials) // 2, _FINALISTS)]
    for _ in range(budget.effort * min(_MOST_RESTARTS, _WORK // trials[0].read) // _BATCH if trials else 0):
        _restart(trials, _BATCH, budget)
        if min(trials, key=lambda trial: trial.total).is_settled:
            break
    for trial, keys in zip(trials, budget.map("cryptogram", _Trial.polished, trials), strict=True):
        for key in keys:
            yield Proposal((trial.cipher(key),), trial.frame.language, trial.cost)


def _restart(trials: list[_Trial], count: int, budget: Budget) -> None:
    tasks = [(trial, trial.found.total() + seed) for trial in trials for seed in range(count)]
    outcomes = budget.map("cryptogram", lambda task: task[0].restart(task[1]), tasks)
    for (trial, _), outcome in zip(tasks, outcomes, strict=True):
        trial.found[outcome] += 1


def _fixings(frame: Frame, constraints: Constraints) -> Iterator[dict[int, int]]:
    """The pins, joined with each place of the crib that one key could give."""
    pins = pinned(frame, constraints)
    for placement in placements(frame, constraints) if pins is not None else ():
        pairs = {(frame.letters[count], plain) for count, plain in placement.items()} | set((pins or {}).items())
        fixed = dict(pairs)
        if len(pairs) == len(fixed) == len(set(fixed.values())):
            yield fixed

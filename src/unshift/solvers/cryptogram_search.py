"""Searches for the key of a cryptogram. A key gives the plain letter of each cipher letter in use."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice
from math import lgamma, sqrt

from unshift.languages.model import UNIT
from unshift.languages.symbols import APOSTROPHE
from unshift.native.annealing import Annealer, shuffled
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.cribs import placements
from unshift.search.frames import Frame
from unshift.solvers.polishing import LETTER_MARGIN, polish
from unshift.solvers.restarts import Trial, settle, shortlist

_NAME = "cryptogram"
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
# A text without word breaks that has no more letters than this gets a beam search, and fewer restarts.
_SHORT, _RESTARTS_BESIDE_A_BEAM = 60, 32
_BEAM_WIDTH, _WIDEST_BEAM, _BEAM_KEYS = 20_000, 250_000, 600


class CryptogramTrial(Trial):
    """The search in one frame, with some letters fixed."""

    def __init__(self, frame: Frame, fixed: Mapping[int, int], cost: float) -> None:
        self.frame = frame
        self.fixed = fixed
        self.cipher_letters = sorted(set(frame.letters) | set(fixed))
        self.used = len(self.cipher_letters)
        super().__init__(cost + frame.cost + lgamma(frame.size + 1) - lgamma(frame.size - self.used + 1), 0.0)
        self.codes = frame.codes.translate(bytes.maketrans(bytes(self.cipher_letters), bytes(range(self.used))))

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
    def is_settled(self) -> bool:
        least = min(self.found)[0]
        return sum(count for (cost, _), count in self.found.items() if cost == least) >= _RECURRENCES

    @property
    def is_short(self) -> bool:
        """And not reversed, which is too long a shot for a beam."""
        is_reversed = any(step.name == "reverse" for step in self.frame.layer.steps)
        return not (self.frame.spaced or is_reversed) and self.read <= _SHORT and max(self.codes) < self.used

    def polished(self, beam_width: int) -> list[bytes]:
        frame = self.frame
        if not beam_width and frame.is_hopeless(self.total, self.read):
            return [min(self.found)[1]]
        starts = [key for _, key in sorted(self.found)[: max(6000 // len(self.codes), 3)]]
        margin = 2 * LETTER_MARGIN
        return polish(
            starts + self._beam_keys(beam_width) if beam_width else starts,
            self._neighbours,
            lambda keys: frame.grams.key_costs(self.codes, keys, self.used, frame.symbols, frame.prices, margin),
            lambda key: frame.word_cost(self.codes.translate(bytes.maketrans(bytes(range(self.used)), key))),
            rounds=_POLISHING_ROUNDS,
        )

    def _beam_keys(self, width: int) -> list[bytes]:
        from unshift.solvers.beam_search import beam_keys

        fixed = {self.cipher_letters.index(letter): plain for letter, plain in self.fixed.items()}
        frame, count = self.frame, _BEAM_KEYS * width // _BEAM_WIDTH
        return beam_keys(frame.grams, self.codes, frame.symbols, frame.size, self.used, fixed, width, count)

    def _neighbours(self, key: bytes) -> list[bytes]:
        return list(map(key.translate, _swaps(self.frame.size, frozenset(self.fixed.values()))))


def trials_in(
    frames: Sequence[tuple[Frame, Mapping[int, int]]], constraints: Constraints, cost: float
) -> list[CryptogramTrial]:
    """For each frame and its pins, a trial for each place of the cribs."""
    share = max(_MOST_TRIALS // max(len(frames), 1), 1)
    return [
        CryptogramTrial(frame, fixed, cost)
        for frame, pins in frames
        for fixed in islice(_fixings(frame, pins, constraints), share)
    ]


def best_keys(trials: Sequence[CryptogramTrial], budget: Budget) -> Iterator[tuple[CryptogramTrial, list[bytes]]]:
    """The best trials, each with its best keys."""
    if not (finalists := shortlist(trials, budget, _NAME, _TRIAGE, _FINALISTS)):
        return iter(())
    # Among many languages, a text this short has too many readings for a beam to be worth its time.
    is_short = finalists[0].is_short and len({trial.frame.language for trial in trials}) == 1
    restarts = _RESTARTS_BESIDE_A_BEAM if is_short else min(_MOST_RESTARTS, _WORK // finalists[0].read)
    settle(finalists, budget, _NAME, _BATCH, budget.effort * restarts // _BATCH)
    width = min(_BEAM_WIDTH * budget.effort, _WIDEST_BEAM)

    def polished(trial: CryptogramTrial) -> list[bytes]:
        return trial.polished(width if is_short and trial.is_short and not trial.is_settled else 0)

    return zip(finalists, budget.map(_NAME, polished, finalists), strict=True)


@lru_cache(maxsize=16)
def _swaps(size: int, fixed: frozenset[int]) -> list[bytes]:
    pairs = combinations((plain for plain in range(size) if plain not in fixed), 2)
    return [bytes.maketrans(bytes((a, b)), bytes((b, a))) for a, b in pairs]


def _fixings(frame: Frame, pins: Mapping[int, int], constraints: Constraints) -> Iterator[dict[int, int]]:
    """The pins, joined with each place of the crib that one key could give."""
    for placement in placements(frame, constraints):
        pairs = {(frame.letters[count], plain) for count, plain in placement.items()} | set(pins.items())
        fixed = dict(pairs)
        if len(pairs) == len(fixed) == len(set(fixed.values())):
            yield fixed

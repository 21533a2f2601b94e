"""Proposes keys for a Hill cipher of 2 or 3 rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import inf, isqrt, log

from unshift.alphabets import folded
from unshift.families.hill.cipher import Hill, as_matrix, inverse
from unshift.languages.frequencies import coincidence
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT, model_of
from unshift.native.matrices import Rows
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame, frames
from unshift.search.layers import Layer, Proposal
from unshift.solvers.frequencies import LONG_MESSAGE, is_open_to_moves, reversal_doubt
from unshift.utf8 import to_text

_WIDTHS = {2: 0.7, 3: 0.3}  # With estimates of their shares.
_BLOCKS_READ = 70
_COUNTED = 20_000  # Bytes. In a longer message, the ranking finds out whether the letters fill their blocks.
_FEWEST_LETTERS = 14
_FLAT, _MOST_DOUBT = 0.05, 8.0  # A Hill cipher seldom leaves a higher index of coincidence.
# For each width: how many rows are ranked, how many of them are tried in pairs, and how many pairs meet a third row.
_FOR_LONG = {2: (60, 60, 1), 3: (150, 60, 20)}
_QUICK = {2: (160, 160, 1), 3: (500, 100, 30)}
_THOROUGH = {2: (700, 700, 1), 3: (2000, 600, 300)}
_SURE_BLOCKS = 40  # With so many, the true rows are near the top.
_MOST_ROWS = 6000
_KEPT, _MARGIN = 20, 15.0
# Nats saved for each letter: by a text that is no accident, and by prose at best.
_READS, _MOST_SAVED = 0.55, 1.5


class _Trial:
    """The search for one size of matrix, in one language and alphabet."""

    def __init__(self, frame: Frame, width: int, constraints: Constraints) -> None:
        self.frame = frame
        self.width = width
        self.letters = frame.letters[: _BLOCKS_READ * width]
        self.cost = constraints.ciphers[Hill.name] + frame.cost - log(_WIDTHS[width]) + width**2 * log(frame.size) - 1
        # Each row gives every second or third letter of a crib, so it must have one of these.
        coding = frame.coding
        cribs = (coding.encode(crib).translate(coding.symbols, coding.not_letters) for crib in constraints.cribs)
        crib = max(cribs, key=len, default=b"")
        is_usable = width <= len(crib) <= len(self.letters) == len(frame.letters)
        self.patterns = [crib[start::width] for start in range(width)] if is_usable else []
        self.found: list[tuple[int, list[int]]] = []

    @property
    def saving(self) -> float:
        """What the best key saves for each letter, against noise."""
        cost = self.found[0][0] / UNIT + self.cost if self.found else inf
        return log(self.frame.size) - cost / len(self.letters)

    @property
    def is_short(self) -> bool:
        return len(self.letters) < _SURE_BLOCKS * self.width

    def search(self, ranked: int, paired: int, pairs: int) -> list[tuple[int, list[int]]]:
        frame = self.frame
        model, symbols = model_of(frame.language), frame.symbols[: frame.size]
        grams = model.run_on if frame.coding.all_letters else model.spaced  # Only that has a symbol for the rest.
        # An alphabet has an underscore in order to write spaces with it.
        prices = bytes(frame.prices[at] * (letter != "_") for at, letter in enumerate(frame.alphabet.letters))
        rows = Rows(grams, self.letters, symbols, prices, self.width, self.patterns, ranked)
        return rows.join(paired, pairs, _KEPT)

    def proposals(self, most: int) -> Iterator[Proposal]:
        frame = self.frame
        for cost, entries in self.found[:most]:
            if cost <= self.found[0][0] + UNIT * _MARGIN:
                cipher = Hill(inverse(as_matrix(entries), frame.size), frame.alphabet)
                yield Proposal((cipher,), frame.language, self.cost)


def doubt(layer: Layer, constraints: Constraints) -> float:
    if not is_open_to_moves(layer, constraints) or (constraints.key_length and not _widths(constraints)):
        return inf
    if constraints.is_named:
        return 0.0
    counts = Counter(filter(str.isalpha, folded(layer.focus)))
    is_renamed = layer.steps and layer.steps[-1].renames and not layer.is_cut
    if counts.total() < _FEWEST_LETTERS or layer.layout.is_data or is_renamed:
        return inf
    return min(max(coincidence(counts.values()) - _FLAT, 0.0) * 4 * counts.total(), _MOST_DOUBT) + reversal_doubt(layer)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = tidy(to_text(layer.data[:_COUNTED]))
    trials = [
        _Trial(frame, width, constraints)
        for frame in frames(layer, constraints, text)
        for width in _widths(constraints)
        if len(frame.letters) >= 2 * width and (len(frame.letters) % width == 0 or len(layer.data) > _COUNTED)
    ]
    if not constraints.is_named:
        trials = [trial for trial in trials if trial.cost < _MOST_SAVED * len(trial.letters)]
    likeliest = min(trials, key=lambda trial: trial.frame.cost).frame if trials else None
    _search([trial for trial in trials if trial.frame is likeliest], 0, budget)
    if not _is_solved(trials):
        _search([trial for trial in trials if trial.frame is not likeliest], 0, budget)
    if not _is_solved(trials):
        trials.sort(key=lambda trial: -trial.saving)
        for width in _WIDTHS:
            short = [trial for trial in trials if trial.width == width and (trial.is_short or budget.effort > 1)]
            _search(short[: budget.effort + constraints.is_named], budget.effort, budget)
    trials.sort(key=lambda trial: -trial.saving)
    is_long = layer.message.size > LONG_MESSAGE
    for trial in trials[: 1 if is_long else None]:
        behind = (trials[0].saving - trial.saving) * len(trial.letters)
        if behind <= _MARGIN and (constraints.is_named or trial.saving * len(trial.letters) > -_MARGIN / 2):
            yield from trial.proposals(1 if is_long else _KEPT if trial.is_short and trial is trials[0] else 5)


def _is_solved(trials: list[_Trial]) -> bool:
    return any(trial.saving >= _READS for trial in trials)


def _widths(constraints: Constraints) -> list[int]:
    """A key's length may count its rows, or all its numbers."""
    return [width for width in _WIDTHS if constraints.key_length in (None, width, width**2)]


def _search(trials: list[_Trial], effort: int, budget: Budget) -> None:
    """An effort of 0 is the quick search."""

    def work(trial: _Trial) -> list[tuple[int, list[int]]]:
        if not effort:
            return trial.search(*(_QUICK if trial.is_short else _FOR_LONG)[trial.width])
        return trial.search(*(min(size * (1 + isqrt(effort - 1)), _MOST_ROWS) for size in _THOROUGH[trial.width]))

    for trial, found in zip(trials, budget.map("Hill", work, trials, 1 + 25 * min(effort, 20)), strict=True):
        trial.found = found

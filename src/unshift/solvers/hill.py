"""Proposes keys for a Hill cipher of 2 or 3 rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import inf, isqrt, log

from unshift.alphabets import folded
from unshift.analysis.coincidence import coincidence
from unshift.ciphers.hill import Hill, as_matrix, inverse
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT, model_of
from unshift.native.matrices import Rows
from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.frames import Frame, frames
from unshift.solvers.frequencies import is_open_to_moves
from unshift.solvers.layers import Layer, Proposal
from unshift.utf8 import to_text

_WIDTHS = {2: 0.7, 3: 0.3}  # With estimates of their shares.
_READ = 450  # Letters.
_COUNTED = 100_000  # Bytes. In a longer message, the ranking finds out whether the letters fill their blocks.
_FEWEST_LETTERS = 14
_MOST_DOUBT = 12.0
_MOST_ROWS = 6000
_FLAT = 0.05  # A Hill cipher seldom leaves a higher index of coincidence.
# How many rows are ranked, how many of them are tried in pairs, and how many pairs meet a third row.
_QUICK = {2: (200, 200, 1), 3: (500, 100, 30)}
_THOROUGH = {2: (700, 700, 1), 3: (2000, 600, 300)}
_SURE_BLOCKS = 36  # With so many, the true rows are always among those of the quick search.
_THOROUGH_TRIALS = 2
_KEPT, _PROPOSED, _MARGIN = 30, 8, 15.0
_READS = 0.55  # Nats saved for each letter, beyond which a text is no accident.


class _Trial:
    """The search for one size of matrix, in one language and alphabet."""

    def __init__(self, frame: Frame, width: int, constraints: Constraints) -> None:
        self.frame = frame
        self.width = width
        self.letters = frame.letters[:_READ]
        self.cost = constraints.ciphers[Hill.name] + frame.cost - log(_WIDTHS[width]) + width**2 * log(frame.size) - 1
        # Each row gives every second or third letter of a crib, so it must have one of these.
        cribs = (frame.coding.encode(crib).translate(None, frame.coding.not_letters) for crib in constraints.cribs)
        longest = (
            max(cribs, key=len, default=b"")[:200].translate(frame.symbols) if len(frame.letters) <= _READ else b""
        )
        self.patterns = [longest[start::width] for start in range(width)] if len(longest) >= width else []
        self.found: list[tuple[int, list[int]]] = []

    @property
    def saving(self) -> float:
        """What the best key saves for each letter, against noise."""
        cost = self.found[0][0] / UNIT + self.cost if self.found else inf
        return log(self.frame.size) - cost / len(self.letters)

    def search(self, ranked: int, paired: int, pairs: int) -> list[tuple[int, list[int]]]:
        frame = self.frame
        grams, symbols = model_of(frame.language).run_on, frame.symbols[: frame.size]
        return Rows(grams, self.letters, symbols, self.width, self.patterns, ranked).join(paired, pairs, _KEPT)

    def ciphers(self) -> Iterator[Hill]:
        for cost, entries in self.found[: _KEPT if len(self.letters) < 60 else _PROPOSED]:
            if cost <= self.found[0][0] + UNIT * _MARGIN:
                yield Hill(inverse(as_matrix(entries), self.frame.size), self.frame.alphabet)


def doubt(layer: Layer, constraints: Constraints) -> float:
    if not is_open_to_moves(layer, constraints) or (constraints.key_length and not _widths(constraints)):
        return inf
    if constraints.is_named:
        return 0.0
    counts = Counter(filter(str.isalpha, folded(layer.focus)))
    is_renamed = layer.steps and layer.steps[-1].renames and not layer.is_cut
    if counts.total() < _FEWEST_LETTERS or layer.layout.is_data or is_renamed:
        return inf
    return min(max(coincidence(counts.values()) - _FLAT, 0.0) * 4 * counts.total(), _MOST_DOUBT)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = tidy(to_text(layer.data[:_COUNTED]))
    trials = [
        _Trial(frame, width, constraints)
        for frame in frames(layer, constraints, text)
        for width in _widths(constraints)
        if len(frame.letters) >= 2 * width and (len(frame.letters) % width == 0 or len(layer.data) > _COUNTED)
    ]
    _search(trials, _QUICK, 1, budget)
    trials.sort(key=lambda trial: -trial.saving)
    if trials and trials[0].saving < _READS:
        short = [trial for trial in trials if len(trial.letters) < _SURE_BLOCKS * trial.width * budget.effort]
        for width in _WIDTHS:
            leaders = [trial for trial in short if trial.width == width][: _THOROUGH_TRIALS * budget.effort]
            _search(leaders, _THOROUGH, budget.effort, budget)
        trials.sort(key=lambda trial: -trial.saving)
    for trial in trials:
        behind = (trials[0].saving - trial.saving) * len(trial.letters)
        if behind <= _MARGIN and (constraints.is_named or trial.saving * len(trial.letters) > -_MARGIN):
            yield from (Proposal((cipher,), trial.frame.language, trial.cost) for cipher in trial.ciphers())


def _widths(constraints: Constraints) -> list[int]:
    """A key's length may count its rows, or all its numbers."""
    return [width for width in _WIDTHS if constraints.key_length in (None, width, width**2)]


def _search(trials: list[_Trial], sizes: dict[int, tuple[int, int, int]], effort: int, budget: Budget) -> None:
    def work(trial: _Trial) -> list[tuple[int, list[int]]]:
        return trial.search(*(min(size * (1 + isqrt(effort - 1)), _MOST_ROWS) for size in sizes[trial.width]))

    milliseconds = 2 if sizes is _QUICK else 30 * effort
    for trial, found in zip(trials, budget.map("Hill", work, trials, milliseconds), strict=True):
        trial.found = found

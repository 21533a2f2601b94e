"""Proposes scytales, and the narrow keys of a columnar transposition or a block permutation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import log

from unshift.families.transpositions.ciphers import Columnar
from unshift.languages import Language
from unshift.languages.model import UNIT
from unshift.native.judging import Judge
from unshift.native.reordering import Grid
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers import frequencies
from unshift.solvers.moving import Find, Moving, width_cost
from unshift.solvers.orders import COMPARED, NARROW, READ, SCYTALES, best_finds, restart, trials_of
from unshift.solvers.unmoving import proposals

_WIDEST_SCYTALE = 100
_MOVES = 35  # For each pair of columns.
_RESTARTS = (1, 3)  # In each stage.


def doubt(layer: Layer, constraints: Constraints) -> float:
    return frequencies.doubt(layer, constraints)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return proposals(layer, constraints, partial(_search, constraints, budget))


def _search(constraints: Constraints, budget: Budget, moving: Moving, language: Language) -> Iterator[list[Find]]:
    judge = moving.reading(language, constraints.cribs)
    trials = [trial for trial in trials_of(moving, judge, constraints, READ) if trial.width <= NARROW]
    scytales = _scytales(moving, judge, constraints)
    for times in _RESTARTS:
        # In a few rows a wrong key can read well, so a short text gets more tries before it is judged.
        restart(trials, times * budget.effort * (2 if moving.count < 80 else 1), _MOVES, budget)
        yield best_finds(trials) + scytales


def _scytales(moving: Moving, judge: Judge, constraints: Constraints) -> list[Find]:
    if Columnar.name not in constraints.ciphers:
        return []
    widths = [constraints.key_length] if constraints.key_length else range(2, min(moving.count, _WIDEST_SCYTALE + 1))
    finds: list[Find] = []
    for width in widths:
        cost = constraints.ciphers[Columnar.name] + moving.cost + width_cost(width) - log(SCYTALES)
        total = cost + Grid(judge, width, False, min(moving.count, COMPARED)).cost(range(width)) / UNIT
        finds.append((Columnar(width, moves=moving.moves), cost, total))
    return finds

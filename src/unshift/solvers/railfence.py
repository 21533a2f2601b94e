"""Tries every rail fence."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import log

from unshift.families.transpositions.ciphers import RailFence
from unshift.languages import Language
from unshift.languages.model import UNIT
from unshift.native.judging import Judge
from unshift.native.reordering import fence_costs
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers import frequencies
from unshift.solvers.moving import WIDEST, Find, Moving, width_cost
from unshift.solvers.unmoving import proposals

_FROM_THE_TOP = 0.7  # An estimate of the share of zigzags that have no offset.
_READ = 400
_KEPT = 40


def doubt(layer: Layer, constraints: Constraints) -> float:
    return frequencies.doubt(layer, constraints)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return proposals(layer, constraints, partial(_search, constraints))


def _search(constraints: Constraints, moving: Moving, language: Language) -> Iterator[list[Find]]:
    yield fences(moving, moving.reading(language, constraints.cribs), constraints, _READ)


def fences(moving: Moving, judge: Judge, constraints: Constraints, read: int) -> list[Find]:
    """The cheapest keys by the first `read` characters."""
    given, keys = constraints.key_length, []
    for rails in [given] if given else range(2, WIDEST + 1):
        if 1 < rails < moving.count:
            stated = constraints.ciphers[RailFence.name] + moving.cost + width_cost(rails)
            for offset, units in enumerate(fence_costs(judge, rails, min(read, moving.count))):
                cost = stated - log((1 - _FROM_THE_TOP) / (2 * rails - 3) if offset else _FROM_THE_TOP)
                keys.append((cost + units / UNIT, cost, rails, offset))
    best = sorted(keys)[:_KEPT]
    return [(RailFence(rails, offset, moves=moving.moves), cost, total) for total, cost, rails, offset in best]

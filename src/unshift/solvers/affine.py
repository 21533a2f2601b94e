"""Tries every affine key."""

from collections.abc import Iterator

from unshift.solvers import shifts
from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.frames import frames
from unshift.solvers.layers import Layer, Proposal


def doubt(layer: Layer, constraints: Constraints) -> float:
    return shifts.doubt(layer, constraints)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return shifts.likely_keys(frames(layer, constraints, shifts.ordinary_words(layer)), constraints, ("affine",))

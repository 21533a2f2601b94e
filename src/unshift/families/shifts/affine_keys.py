"""Tries every affine key."""

from collections.abc import Iterator

from unshift.families.shifts import keys as shifts
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import frames
from unshift.search.layers import Layer, Proposal


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return shifts.likely_keys(frames(layer, constraints, shifts.ordinary_words(layer)), constraints, ("affine",))

"""Tries every shift over the visible ASCII characters, ROT47 among them."""

from collections.abc import Iterator

from unshift import priors
from unshift.families.shifts.keys import likely_keys
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import ascii_frames
from unshift.search.layers import Layer, Proposal


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    share = 1.0 if "rot47" in constraints.ciphers else priors.ASCII_ALPHABET
    return likely_keys(ascii_frames(layer, constraints, layer.focus, share), constraints, ("caesar", "rot47"))

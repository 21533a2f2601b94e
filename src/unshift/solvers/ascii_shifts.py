"""Tries every shift over the visible ASCII characters, ROT47 among them."""

import re
from collections.abc import Iterator
from math import inf, log

from unshift import priors
from unshift.alphabets import ASCII
from unshift.families.shifts.keys import likely_keys
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame
from unshift.search.layers import Layer, Proposal

_SYMBOL = re.compile(r"[\\^`|~#$%&*<>@\[\]]|[:;=?]\w")  # Nearly every such shift leaves some.


def doubt(layer: Layer, constraints: Constraints) -> float:
    if constraints.alphabet:
        return inf
    return 0.0 if "rot47" in constraints.ciphers or _SYMBOL.search(layer.focus) else -log(priors.ASCII_ALPHABET)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    cost = 0.0 if "rot47" in constraints.ciphers else -log(priors.ASCII_ALPHABET)
    languages = [entry for entry in constraints.languages.items() if entry[0].script == "latin"]
    coded = (Frame(layer, language, ASCII, cost + more, layer.focus) for language, more in languages)
    return likely_keys([frame for frame in coded if frame.letters], constraints, ("caesar", "rot47"))

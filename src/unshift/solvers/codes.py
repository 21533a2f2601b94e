"""Takes off each code that could have written a layer, in each dialect that the code finds worth trying."""

from collections.abc import Iterator
from math import inf, log

from unshift import priors
from unshift.errors import MESSAGE_LIMIT
from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.layers import Layer, Proposal


def doubt(layer: Layer, constraints: Constraints) -> float:
    return 0.0 if layer.spans and layer.message.size <= MESSAGE_LIMIT else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = layer.opening[slice(*layer.spans[0])]
    bases = constraints.rows_for("disguised_codes")
    opened = []
    for row in constraints.rows_for("codes"):
        for code, cost in row.kind.worth_trying(text):
            is_again = layer.steps and layer.steps[-1].name == row.name
            naming = -log(priors.SAME_CODE_AGAIN) if is_again else constraints.ciphers[row.name]
            yield Proposal((code,), None, naming + cost)
            opened += [code] * (row in bases)
    if opened:
        from unshift.solvers import disguised_codes

        # Shifted digits often open too, to bytes that are cheap as noise, and whose searches would then come first.
        if not any(disguised_codes.opens_to_text(code, layer) for code in opened):
            yield from disguised_codes.propose(layer, constraints, budget)

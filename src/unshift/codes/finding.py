"""Takes off each code that could have written a layer, in each dialect that the code finds worth trying."""

from collections.abc import Iterator
from math import log

from unshift import priors
from unshift.codes.compression import Compression
from unshift.errors import MESSAGE_LIMIT
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.utf8 import to_bytes


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    if not layer.spans or layer.message.size > MESSAGE_LIMIT:
        return
    text = layer.opening[slice(*layer.spans[0])]
    bases = constraints.rows_for("codes.disguised")
    opened = []
    # A dialect pays for what it drops from the opening, and will drop as much from the rest.
    lengths = 1.0 if layer.scope != "all" else max(layer.message.size / len(to_bytes(text)), 1.0)
    for row in constraints.rows_for("codes.finding"):
        for code, cost in row.kind.worth_trying(text):
            if isinstance(code, Compression):
                code.refuse_if_swollen(layer.data)
            is_again = layer.steps and layer.steps[-1].name == row.name
            naming = -log(priors.SAME_CODE_AGAIN) if is_again else constraints.ciphers[row.name]
            yield Proposal((code,), None, naming + cost * lengths)
            opened += [code] * (row in bases)
    if opened:
        from unshift.codes import disguised

        # Shifted digits often open too, to bytes that are cheap as noise, and whose searches would then come first.
        if not any(disguised.opens_to_text(code, layer) for code in opened):
            yield from disguised.propose(layer, constraints, budget)

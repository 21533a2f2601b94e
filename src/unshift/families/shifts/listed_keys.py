"""Tries the ciphers that list their own keys, through `Cipher.worth_trying`."""

from collections.abc import Iterator

from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for row in constraints.rows_for("families.shifts.listed_keys"):
        for cipher, cost in row.kind.worth_trying(layer.focus):
            for language, more in constraints.languages.items():
                yield Proposal((cipher,), language, constraints.ciphers[row.name] + cost + more)

"""Tries the ciphers that list their own keys, through `Cipher.worth_trying`."""

from collections.abc import Iterator

from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.layers import Layer, Proposal


def doubt(layer: Layer, constraints: Constraints) -> float:
    return 0.0


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for row in constraints.rows_for("listed"):
        for cipher, cost in row.kind.worth_trying(layer.focus):
            for language, more in constraints.languages.items():
                yield Proposal((cipher,), language, constraints.ciphers[row.name] + cost + more)

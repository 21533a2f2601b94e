"""Takes off each code that could have written a layer, in each dialect that the code finds worth trying."""

from collections.abc import Iterator
from contextlib import suppress
from math import log

from unshift import priors
from unshift.catalog import Row, from_options
from unshift.ciphers.base import Cipher
from unshift.codes.base import is_text
from unshift.codes.compression import Compression
from unshift.codes.finders import merged
from unshift.codes.reader import invisible_cost
from unshift.errors import MESSAGE_LIMIT, UnshiftError
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.utf8 import to_bytes


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    if not layer.spans or layer.message.size > MESSAGE_LIMIT:
        return
    text = layer.opening[slice(*layer.spans[0])]
    bases = constraints.rows_for("codes.finders.disguised")
    opened = []
    # A dialect pays for what it drops from the opening, and will drop as much from the rest.
    lengths = 1.0 if layer.scope != "all" else max(layer.message.size / len(to_bytes(text)), 1.0)
    for row in constraints.rows_for("codes.finders.declared"):
        guesses = list(row.kind.worth_trying(text))
        if not guesses and row.name == constraints.required_code and not layer.steps and not layer.is_cut:
            guesses = list(_on_the_users_word(row, text))
        for code, cost in guesses:
            if isinstance(code, Compression):
                code.refuse_if_swollen(layer.data)
            cost += invisible_cost(text, code.options().get("marks", ""))
            is_again = layer.steps and layer.steps[-1].name == row.name
            naming = -log(priors.SAME_CODE_AGAIN) if is_again else constraints.ciphers[row.name]
            yield Proposal((code,), None, naming + cost * lengths)
            opened += [code] * (row in bases)
    yield from merged.propose(layer, constraints)
    if opened:
        from unshift.codes.finders import disguised

        # Shifted digits often open too, to bytes that are cheap as noise, and whose searches would then come first.
        if not any(disguised.opens_to_text(code, layer) for code in opened):
            yield from disguised.propose(layer, constraints, budget)


def _on_the_users_word(row: Row, text: str) -> Iterator[tuple[Cipher, float]]:
    """A code passes over a text that is too short or too regular to suggest it, which is no reason once it is named."""
    dialects = () if row.kind.key_hint else row.kind.choices.get("dialect", ("usual",))
    for dialect in dialects:
        code = from_options(row.name, dialect=dialect)
        with suppress(UnshiftError):
            if (inside := code.decrypt(to_bytes(text))) != to_bytes(text) and is_text(inside):
                yield code, log(len(dialects))

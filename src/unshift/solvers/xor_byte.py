"""Tries XOR with every single byte."""

from collections import Counter
from collections.abc import Iterator
from math import inf, log

from unshift import priors
from unshift.ciphers.line_ends import final_line_end
from unshift.errors import MESSAGE_LIMIT
from unshift.families.xor.cipher import Xor
from unshift.languages.model import UNIT
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers.prices import prose_or_flag_prices, shortlist, totals, xor_row
from unshift.solvers.trials import EXCERPT, Trial, best_trials, ciphertext_of, likeliest_by_script, may_hide_layout
from unshift.utf8 import to_bytes, to_text

# What each way of taking a final line end costs. Editors and shells add one, but not inside a code.
_BARE, _INSIDE_A_CODE = {"usual": 2.0, "line": 0.0}, {"usual": 0.0, "line": 5.0}


def doubt(layer: Layer, constraints: Constraints) -> float:
    return 0.0 if constraints.key_length in (None, 1) and may_be_xored(layer, constraints) else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    data = xored_bytes(layer)[:EXCERPT]
    counts = Counter(data)
    cost = constraints.ciphers[Xor.name] + log(255) - (0 if constraints.key_length else log(priors.XOR_ONE_BYTE))
    by_script = [
        totals((count * xor_row(byte, prices) for byte, count in counts.items()), 256)
        for prices in map(prose_or_flag_prices, likeliest_by_script(constraints).values())
    ]
    priced = [(cost + min(prices) / UNIT, key) for key, prices in enumerate(zip(*by_script, strict=True)) if key]
    keys = [bytes([key]) for key in shortlist(priced, len(data), constraints)]
    return best_trials((trial for key in keys for trial in trials_of(layer, key, cost)), layer, constraints)


def may_be_xored(layer: Layer, constraints: Constraints) -> bool:
    is_possible = bool(layer.spans) and layer.message.size <= MESSAGE_LIMIT
    return is_possible and (constraints.is_named or (not constraints.alphabet and may_hide_layout(layer)))


def xored_bytes(layer: Layer) -> bytes:
    """The opening of the scope, without a final line end, which may be no part of the ciphertext."""
    data = to_bytes(ciphertext_of(layer))
    return data.removesuffix(final_line_end(data)) or data


def trials_of(layer: Layer, key: bytes, cost: float) -> Iterator[Trial]:
    """The key, with a final line end taken as ciphertext, and with it left alone."""
    data = to_bytes(ciphertext_of(layer))
    dialects = {"usual": 0.0}
    if layer.scope == "all" and final_line_end(layer.message.read(max(layer.message.size - 2, 0), 2)):
        dialects = _INSIDE_A_CODE if layer.steps else _BARE
    for dialect, more in dialects.items():
        cipher = Xor(key, dialect=dialect)
        yield Trial(cipher, to_text(cipher.decrypt(data)), cost + more)

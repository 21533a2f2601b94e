"""Searches for an XOR key of several bytes, helped by any crib and by the way that flags start and end."""

from collections.abc import Iterator, Sequence
from math import inf, log

from unshift import priors
from unshift.codes.base import is_text
from unshift.families.xor.cipher import Xor
from unshift.languages import Language
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers.prices import DEAREST_CHARACTER
from unshift.solvers.trials import best_trials, likeliest_by_script
from unshift.solvers.xor_byte import may_be_xored, trials_of, xored_bytes
from unshift.solvers.xor_search import PRICED, Columns, Start, best_keys, key_cost, starts
from unshift.utf8 import to_bytes

_FEWEST_BYTES = 8
_BYTES_A_KEY_BYTE = 3  # With fewer, some key makes sense of any text.
_LONGEST_FLAG = 120
_STILL_PRINTABLE = 5.0  # Only a few keys leave a text without control characters.
_SURELY_PROSE = 3.5  # Nats a byte. No other script need be tried.
_ASKED_FOR = 60.0  # Nats more that a key may cost, and still be shown to the words.
_WORK = 10  # For each script after the first.


def doubt(layer: Layer, constraints: Constraints) -> float:
    if constraints.key_length == 1 or not may_be_xored(layer, constraints):
        return inf
    data = xored_bytes(layer)
    if constraints.is_named or constraints.key_length:
        return 0.0
    if len(data) < _FEWEST_BYTES:
        return inf
    return 0.0 if not is_text(data) else _STILL_PRINTABLE if len(data) <= _LONGEST_FLAG else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    data = xored_bytes(layer)
    size = min(len(data), PRICED)
    longest = min(max(len(data) // _BYTES_A_KEY_BYTE, *map(len, constraints.cribs), 2), priors.LONGEST_XOR_KEY)
    lengths = [constraints.key_length] if constraints.key_length else range(2, longest + 1)
    cost = constraints.ciphers[Xor.name]
    cost += 0 if constraints.key_length else log((priors.LONGEST_XOR_KEY - 1) / (1 - priors.XOR_ONE_BYTE))
    most = DEAREST_CHARACTER * size + _ASKED_FOR * bool(constraints.is_named or constraints.cribs)
    keys: list[bytes] = []
    for index, language in enumerate(likeliest_by_script(constraints).values()):
        budget.spent += _WORK * bool(index)
        found = list(_starts(data, language, lengths, constraints.cribs))
        keys += best_keys(data, language, found, most)
        if any(start.cost < _SURELY_PROSE * size for start in found):
            break
    trials = (trial for key in dict.fromkeys(keys) for trial in trials_of(layer, key, cost + key_cost(key)))
    return best_trials((trial for trial in trials if any(trial.cipher.key)), layer, constraints)


def _starts(data: bytes, language: Language, lengths: Sequence[int], cribs: Sequence[str]) -> Iterator[Start]:
    prose = Columns(data, language)
    yield from starts(prose, lengths)
    yield from _with_crib(prose, lengths, cribs[0]) if cribs else ()
    if language.script == "latin" and len(data) <= _LONGEST_FLAG:
        flag, end = Columns(data, language, in_a_flag=True), (len(data) - 1, b"}")
        yield from starts(flag, lengths, [end])
        for prefix in priors.FLAG_PREFIXES:
            if len(prefix) < len(data) - 1:
                yield from starts(flag, lengths, [(0, prefix.encode() + b"{"), end])
        yield from _with_crib(flag, lengths, cribs[0].replace(" ", "_")) if cribs else ()


def _with_crib(columns: Columns, lengths: Sequence[int], crib: str) -> Iterator[Start]:
    piece = to_bytes(crib)
    for place in range(len(columns.data) - len(piece) + 1):
        yield from starts(columns, lengths, [(place, piece)])

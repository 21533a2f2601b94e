"""What a message's carriers cost, in nats, if they are there by chance.

A hidden message is worth that, less its own cost as writing.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise, repeat
from math import lgamma, log

from unshift.languages import Language
from unshift.languages.chances import drawn, tossed
from unshift.languages.model import model_of

_WEIGHT = 40  # Letters. A cover may have habits of its own, such as opening each line with "And".
_STRANGER = 0.002  # The share of a letter that the language lacks.
_IN_ORDER = 10.0
_ANY_BIAS = (0.5, 0.5)


@cache
def letter_shares(language: Language, place: int = 0) -> dict[str, float]:
    """Of each capital, among all letters, or with a `place` of 1 or -1 among those that open or end a word."""
    model, letters = model_of(language), language.letters
    weights = model.frequencies(letters)
    if place:
        at_an_edge = model.edge_chances(letters, is_first=place > 0)
        weights = at_an_edge if place > 0 else [weight * end for weight, end in zip(weights, at_an_edge, strict=True)]
    return {letter.upper(): weight / sum(weights) for letter, weight in zip(letters, weights, strict=True)}


def by_chance(letters: str, shares: Mapping[str, float]) -> float:
    """Drawn with these shares, or with odds of their own that start from them, or else in order, as in a table."""
    counts = [(shares.get(letter, _STRANGER), count) for letter, count in Counter(letters.replace(" ", "")).items()]
    total = sum(count for _, count in counts)
    adapted = min(_adapted(counts, total, weight) for weight in (_WEIGHT, _WEIGHT / 10))
    steps = Counter((ord(after) - ord(before)) % 32 for before, after in pairwise(letters))
    return min(drawn_with(letters, shares), adapted + 1, drawn(steps.values(), 32) + _IN_ORDER)


def drawn_with(letters: str, shares: Mapping[str, float]) -> float:
    return -sum(map(log, map(shares.get, letters.replace(" ", ""), repeat(_STRANGER))))


def bits_by_chance(bits: str, width: int) -> float:
    """Tossed with a bias that may depend on the bit before, or else in groups that repeat."""
    groups = Counter(bits[at : at + width] for at in range(0, len(bits), width))
    repeating = _adapted([(2.0**-width, count) for count in groups.values()], groups.total(), _WEIGHT / 10)
    rises, falls = bits.count("01"), bits.count("10")
    in_runs = tossed(rises, bits.count("0") - rises, _ANY_BIAS) + tossed(falls, bits.count("1") - falls, _ANY_BIAS)
    return min(len(bits) * log(2), tossed(bits.count("0"), bits.count("1"), _ANY_BIAS), in_runs, repeating + 1)


def _adapted(counts: Iterable[tuple[float, int]], total: int, weight: float) -> float:
    """A Dirichlet prior of this weight, over each value's share and count."""
    each = sum(lgamma(count + weight * share) - lgamma(weight * share) for share, count in counts)
    return lgamma(total + weight) - lgamma(weight) - each

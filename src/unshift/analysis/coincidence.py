"""How uneven and repetitive letters are, for the solvers."""

from collections import Counter
from collections.abc import Collection
from math import lgamma, log

_WRITING, _UNDER_A_KEY_WORD = 0.066, 0.043


def any_order_cost(counts: Collection[int], usual: float) -> float:
    """The cost of letters whose frequencies are unknown, but that match about this often: a Dirichlet prior."""
    weight = (1 - usual) / (len(counts) * usual - 1)
    whole = weight * len(counts)
    return lgamma(sum(counts) + whole) - lgamma(whole) - sum(lgamma(n + weight) - lgamma(weight) for n in counts if n)


def unevenness(text: str) -> float:
    """By how many nats the letters are likelier to be as uneven as writing's, than flattened by a cipher."""
    return counts_unevenness(Counter(filter(str.isalpha, text.lower())).values())


def counts_unevenness(uses: Collection[int]) -> float:
    counts = [*uses, *[0] * (26 - len(uses))]
    flat = min(sum(counts) * log(len(counts)), any_order_cost(counts, _UNDER_A_KEY_WORD))
    return flat - any_order_cost(counts, _WRITING)


def repeats_evidence(matches: int, in_writing: float, by_chance: float, steadiness: float) -> float:
    """By how many nats this many matches are likelier in writing than by chance, given the mean of each."""
    return _count_cost(matches, by_chance, 2 * steadiness) - _count_cost(matches, in_writing, steadiness)


def _count_cost(count: int, mean: float, steadiness: float) -> float:
    """A negative binomial: a Poisson count whose mean itself varies, by one part in the root of `steadiness`."""
    ways = lgamma(count + steadiness) - lgamma(steadiness) - lgamma(count + 1)
    return steadiness * log(1 + mean / steadiness) + count * log(1 + steadiness / max(mean, 1e-9)) - ways

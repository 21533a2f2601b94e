"""What draws cost, in nats, when their odds are not known beforehand."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from math import fsum, lgamma, log

_SPARSENESS = (0.03, 0.2, 1.0)


def drawn(counts: Collection[int], size: int) -> float:
    """Of draws among `size` values, of which some came this many times each."""
    # Each sparseness is a Dirichlet prior: hex uses a few characters, and a repeating key all of them.
    total = sum(counts)
    return min(
        lgamma(total + size * weight) - lgamma(size * weight) - fsum(map(_rising(weight), counts))
        for weight in _SPARSENESS
    )


@cache
def _rising(weight: float) -> Callable[[int], float]:
    """The logarithm of the rising factorial."""
    return lru_cache(maxsize=1024)(lambda count: lgamma(count + weight) - lgamma(weight))


def repeated(items: Sequence[object]) -> float:
    """Of each item's being new, or the same as an earlier one: a Chinese restaurant process."""
    return lgamma(len(items) + 1) - sum(map(lgamma, Counter(items).values()))


def tossed(heads: int, tails: int, prior: tuple[float, float]) -> float:
    """Of tosses of a coin whose bias has this beta prior."""
    return _log_beta(*prior) - _log_beta(prior[0] + heads, prior[1] + tails)


def length_cost(length: int) -> float:
    """Of a length that is as likely to be between 2 and 4 as between 20 and 40."""
    return 1.3 + log(length)


def _log_beta(first: float, second: float) -> float:
    return lgamma(first) + lgamma(second) - lgamma(first + second)

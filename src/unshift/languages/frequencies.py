"""What the counts of a text's letters say about it."""

from collections.abc import Collection

_TYPICAL = 0.06


def coincidence(counts: Collection[int], assumed_pairs: int = 0) -> float:
    """The chance that two letters match. `assumed_pairs` more, as typical of writing, steady it on a few letters."""
    total = sum(counts)
    matches = sum(count * (count - 1) for count in counts) + _TYPICAL * assumed_pairs
    return matches / max(total * (total - 1) + assumed_pairs, 1)

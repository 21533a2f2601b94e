"""Letters propose keys, and words choose among them."""

from collections.abc import Callable, Iterable

from unshift.languages.model import UNIT

_LETTER_MARGIN = 16 * UNIT  # A neighbour that the letter model likes less than this is not worth reading as words.
_NEIGHBOURS_READ = 50
_WORD_MARGIN = 10 * UNIT
_MOST_KEPT = 60


def polish(
    starts: Iterable[bytes],
    neighbours: Callable[[bytes], list[bytes]],
    letter_costs: Callable[[bytes], list[int]],
    word_cost: Callable[[bytes], int],
    rounds: int,
) -> list[bytes]:
    """Best-first search by the word model. It returns the near misses too, since confidence depends on them."""
    costs = {key: word_cost(key) for key in starts}
    waiting = set(costs)
    for _ in range(rounds):
        key = min(waiting, key=lambda key: (costs[key], key), default=None)
        if key is None or costs[key] > min(costs.values()) + _WORD_MARGIN:
            break
        waiting.remove(key)
        near = [other for other in neighbours(key) if other not in costs]
        own, *others = letter_costs(b"".join([key, *near]))
        for letter_cost, other in sorted(zip(others, near, strict=True))[:_NEIGHBOURS_READ]:
            if letter_cost <= own + _LETTER_MARGIN:
                costs[other] = word_cost(other)
                waiting.add(other)
    ranked = sorted(costs, key=lambda key: (costs[key], key))[:_MOST_KEPT]
    return [key for place, key in enumerate(ranked) if place < 5 or costs[key] <= costs[ranked[0]] + _WORD_MARGIN]

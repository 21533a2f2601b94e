"""Letters propose keys, and words choose among them."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from unshift.languages.model import UNIT

LETTER_MARGIN = 16 * UNIT  # A neighbour that the letter model likes less than this is not worth reading as words.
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
    waiting = sorted((cost, key) for key, cost in costs.items())  # A sorted list is a heap.
    least = waiting[0][0]
    for _ in range(rounds):
        if not waiting or waiting[0][0] > least + _WORD_MARGIN:
            break
        _, key = heappop(waiting)
        near = [other for other in neighbours(key) if other not in costs]
        own, *others = letter_costs(b"".join([key, *near]))
        close = [(cost, other) for cost, other in zip(others, near, strict=True) if cost <= own + LETTER_MARGIN]
        for _, other in sorted(close)[:_NEIGHBOURS_READ]:
            costs[other] = cost = word_cost(other)
            least = min(least, cost)
            heappush(waiting, (cost, other))
    ranked = sorted(costs, key=lambda key: (costs[key], key))[:_MOST_KEPT]
    return [key for place, key in enumerate(ranked) if place < 5 or costs[key] <= costs[ranked[0]] + _WORD_MARGIN]

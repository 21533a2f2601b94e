"""Letters propose keys, and words choose among them."""

from collections.abc import Sequence
from heapq import heappop, heappush

from unshift.languages.model import UNIT
from unshift.search.spaces import KeySpace
from unshift.search.trials import Trial

NEAR_MISS = 10.0  # Nats behind the best key, by words.
_LETTER_MARGIN = 16 * UNIT  # A neighbour that the letter model likes less than this is not worth reading as words.
_HOPELESS = -16.0  # Nats saved by the letter model. True keys of the shortest texts save as little as -10.
_GUESSES = 3
_NONSENSE = 0.66  # Of what prose saves.
_MOST_NEIGHBOURS_READ = 50


def polished(space: KeySpace, trials: Sequence[Trial]) -> dict[bytes, float]:
    """The best keys of these trials and their near misses, each with what it saves by words once it is paid for.

    It is a best-first search. Confidence depends on the near misses, so they are kept.
    """
    found = {key: saving for trial in trials for key, saving in trial.found.items()}
    starts = sorted(found, key=lambda key: -found[key])
    savings: dict[bytes, float] = {}
    waiting: list[tuple[float, bytes]] = []

    def read(keys: Sequence[bytes]) -> None:
        for key in keys:
            if key not in savings:
                savings[key] = space.word_saving(key) - space.cost_of(key)
                heappush(waiting, (-savings[key], key))

    most = space.most_read_as_words
    if found[starts[0]] < _HOPELESS:
        read(starts[:_GUESSES])
        return savings
    read(starts[: most // 2] + [key for trial in trials for key in trial.strategy.near(space, starts[0])])
    for _ in range(len(starts[0])):
        best = max(savings, key=savings.__getitem__)
        if not waiting or len(savings) >= most or -waiting[0][0] < savings[best] - NEAR_MISS:
            break
        _, key = heappop(waiting)
        if key != best and savings[best] + space.cost_of(best) < _NONSENSE * space.reader.prose_saves * space.length:
            break  # It has stopped getting better, and nobody needs the near misses of nonsense.
        if near := [other for other in space.part.neighbours(key) if other not in savings]:
            costs, _ = space.scorer.cheapest(b"".join([key, *near]), len(key), _LETTER_MARGIN)
            close = sorted(costs, key=costs.__getitem__)[: min(_MOST_NEIGHBOURS_READ, 1 + most // 8)]
            read([other if other == key else space.part.tidied(other) for other in close])
    return savings

"""From a cipher's spaces of keys to proposals. Cribs and pins are applied here, once, for every cipher."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice

from unshift.native.kernels import Tableau
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.polishing import NEAR_MISS, polished
from unshift.search.spaces import KeySpace
from unshift.search.trials import Trial, run_trials

_FINALISTS = 5
_FINALIST_MARGIN = 25.0
_PLACES_ONCE_SOLVED, _OVERSPENT_ON_PLACES = 3, 4
_CODES_A_MILLISECOND = 800  # Of the word model.
# The ranking decrypts the whole message for each key that cannot be tried on a sample.
_MOST_PROPOSED, _MOST_BYTES_DECRYPTED = 60, 20_000
_LONG_MESSAGE = 200_000


def solve(spaces: Iterable[KeySpace], layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """The best keys and their near misses."""
    keys = best_keys(spaces, constraints, budget)
    for given, proposal in enumerate(proposal for space, key in keys for proposal in space.proposals(key)):
        size = 0 if all(step.in_place for step in proposal.steps) else layer.message.size
        if given >= _MOST_PROPOSED or (given * size > _MOST_BYTES_DECRYPTED and (given >= 3 or size > _LONG_MESSAGE)):
            return
        yield proposal


def best_keys(spaces: Iterable[KeySpace], constraints: Constraints, budget: Budget) -> list[tuple[KeySpace, bytes]]:
    """Best first. The search is made without the cribs, and then with one more at a time.

    Each shows where the next crib goes. With no cribs, the usual starts of a flag are tried in their place.
    """
    pins = cache(lambda reader: reader.pinned(constraints))
    allowed = filter(None, (space.given(pins(space.reader)) for space in spaces))
    work = budget.allowance / (1 + len(constraints.cribs))
    trials = run_trials(allowed, budget, work)
    free = _finalists(trials, constraints, budget)
    for crib in constraints.cribs or [""]:
        trials = run_trials(_with_crib(trials, crib, work), budget, work)
    cribbed = _finalists(trials, constraints, budget)
    ranked = cribbed + free if constraints.cribs else sorted(cribbed + free, key=lambda entry: -entry[0])
    return [(space, key) for _, space, key in ranked]


def _with_crib(trials: Sequence[Trial], crib: str, work: float) -> list[KeySpace]:
    """A space for each place of the crib, while the work lasts. Those come first that a key has nearly filled."""
    placements = cache(lambda reader: list(reader.placements(crib)))
    is_solved = bool(trials) and trials[0].is_solved
    leaders: dict[KeySpace, Trial] = {}
    for trial in trials[: 1 if is_solved else None]:
        leaders.setdefault(trial.space, trial)
    floating, placed = [], []
    for rank, (space, trial) in enumerate(leaders.items(), 1):
        if not isinstance(space.kernel, Tableau):
            floating += [space.wanting(crib)] if crib else []
        elif places := placements(space.reader):
            plain = space.kernel.plain(trial.best)
            misses = (sum(plain[at] not in codes for at, codes in known.items()) for known in places)
            placed += [(rank * turn, trial, places[at]) for turn, (_, at) in enumerate(sorted(zip(misses, count())), 1)]
    chosen: list[KeySpace] = []
    spent = 0.0
    for _, trial, known in sorted(placed, key=lambda entry: entry[0]):
        if spent > _OVERSPENT_ON_PLACES * work or (is_solved and len(chosen) == _PLACES_ONCE_SOLVED):
            break
        if narrower := trial.space.given(known):
            chosen.append(narrower)
            spent += trial.milliseconds / trial.depth
    return floating + chosen


def _finalists(
    trials: Sequence[Trial], constraints: Constraints, budget: Budget
) -> list[tuple[float, KeySpace, bytes]]:
    """The keys that the words like best in the leading spaces, each after what it saves."""
    near = (trial.space for trial in trials if trial.saving >= trials[0].saving - _FINALIST_MARGIN)
    spaces = list(islice(dict.fromkeys(near), _FINALISTS))
    results = [polished(space, [trial for trial in trials if trial.space is space]) for space in spaces]
    keys = []
    for space, savings in zip(spaces, results, strict=True):
        budget.spent += len(savings) * space.length / _CODES_A_MILLISECOND
        keys += [(saving, space, key) for key, saving in savings.items()]
    keys.sort(key=lambda entry: -entry[0])
    return [
        entry for rank, entry in enumerate(keys) if rank < constraints.top + 3 or entry[0] >= keys[0][0] - NEAR_MISS
    ]

"""From a cipher's spaces of keys to proposals. Cribs and pins are applied here, once, for every cipher."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice, pairwise
from operator import itemgetter

from unshift.alphabets import folded
from unshift.languages.keywords import last_batch
from unshift.native.kernels import Tableau
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.polishing import NEAR_MISS, polished
from unshift.search.spaces import KeySpace
from unshift.search.trials import Trial, run_trials
from unshift.search.words import Words

_MOST_OWN_WORDS = 100
_A_WORD = 7.5  # Nats, to state the commonest. A text that cannot save so much is too short for it.
_FINALISTS = 5
_FINALIST_MARGIN = 25.0
_PLACES_ONCE_SOLVED, _OVERSPENT_ON_PLACES = 3, 4
_CODES_A_MILLISECOND = 800  # Of the word model.
# The ranking decrypts the whole message for each key that cannot be tried on a sample.
_MOST_PROPOSED, _MOST_BYTES_DECRYPTED = 60, 20_000
_LONG_MESSAGE = 200_000


def solve(
    spaces: Iterable[KeySpace], layer: Layer, constraints: Constraints, budget: Budget, by_words: bool = False
) -> Iterator[Proposal]:
    """The best keys and their near misses."""
    keys = best_words(spaces, layer, constraints, budget) if by_words else best_keys(spaces, constraints, budget)
    proposals = ((space, key, proposal) for space, key in keys for proposal in space.proposals(key))
    for given, (space, key, proposal) in enumerate(proposals):
        size = 0 if all(step.in_place for step in proposal.steps) else layer.message.size
        if given >= _MOST_PROPOSED or (given * size > _MOST_BYTES_DECRYPTED and (given >= 3 or size > _LONG_MESSAGE)):
            return
        if size > _LONG_MESSAGE and not constraints.is_named and space.word_saving(key) <= 0:
            return  # It does worse than noise on the sample, and decrypting the rest takes seconds.
        yield proposal


def best_words(
    spaces: Iterable[KeySpace], layer: Layer, constraints: Constraints, budget: Budget
) -> list[tuple[KeySpace, bytes]]:
    """The best keys that words make, and their neighbours. The ranking will see to any cribs and pins."""
    trials = word_trials(spaces, layer, constraints, budget, budget.allowance)
    return [(space, key) for _, space, key in _finalists(trials, constraints, budget)]


def word_trials(
    spaces: Iterable[KeySpace], layer: Layer, constraints: Constraints, budget: Budget, work: float
) -> list[Trial]:
    """A near miss says little about the words to come, so the likeliest spaces and forms keep the most work."""
    hints = hints_for(layer, constraints)
    forms = [
        (space.cost + form.cost, space, form)
        for space in spaces
        if hints or space.part.needs_words(space)
        for form in space.part.forms()
        if constraints.has_hints or space.cost + form.cost + _A_WORD < space.reader.prose_saves * space.length
    ]
    trials = [
        Trial(space, Words(form, hints, last_batch(space.reader.language, budget.effort)))
        for _, space, form in sorted(forms, key=itemgetter(0))
    ]
    return run_trials(trials, budget, work, by_results=False)


def key_trials(spaces: Iterable[KeySpace], budget: Budget, work: float) -> list[Trial]:
    likeliest_first = sorted(spaces, key=lambda space: space.cost + space.part.cost)
    trials = [Trial(space, strategy) for space in likeliest_first for strategy in space.part.strategies(space)]
    return run_trials(trials, budget, work)


def leading_keys(trials: Iterable[Trial], most: int) -> list[tuple[KeySpace, bytes]]:
    """By the scorers alone, for a search that has found only a part of its key."""
    found = [(saving, trial.space, key) for trial in trials for key, saving in trial.found.items()]
    return list(dict.fromkeys((space, key) for _, space, key in sorted(found, key=itemgetter(0), reverse=True)))[:most]


def hints_for(layer: Layer, constraints: Constraints) -> tuple[str, ...]:
    """The user's words, and then the plain words of the message itself, alone and in twos."""
    words = re.findall(r"[^\W\d_]+", folded(layer.outside_of(layer.opening)))[:_MOST_OWN_WORDS]
    return (*constraints.keys, *words, *map("".join, pairwise(words))) if words else constraints.keys


def best_keys(spaces: Iterable[KeySpace], constraints: Constraints, budget: Budget) -> list[tuple[KeySpace, bytes]]:
    """Best first. The search is made without the cribs, and then with one more at a time.

    Each shows where the next crib goes. With no cribs, the usual starts of a flag are tried in their place.
    """
    pins = cache(lambda reader: reader.pinned(constraints))
    allowed = filter(None, (space.fixing(pins(space.reader)) for space in spaces))
    work = budget.allowance / (1 + len(constraints.cribs))
    trials = key_trials(allowed, budget, work)
    free = _finalists(trials, constraints, budget)
    if free and free[0][1] is trials[0].space and _finds_a_keyword(trials[0], free[0][2], constraints, budget):
        free = _finalists(trials, constraints, budget)
    for crib in constraints.cribs or [""]:
        trials = key_trials(_with_crib(trials, crib, work), budget, work)
    cribbed = _finalists(trials, constraints, budget)
    ranked = cribbed + free if constraints.cribs else sorted(cribbed + free, key=lambda entry: -entry[0])
    return [(space, key) for _, space, key in ranked]


def _finds_a_keyword(trial: Trial, key: bytes, constraints: Constraints, budget: Budget) -> bool:
    """Looks for a word that makes the key, or nearly. That also settles the letters that the text lacks."""
    space, before = trial.space, trial.best
    if not (forms := space.part.forms_like(key)) or not trial.is_solved:
        return False
    plain, last = space.kernel.plain(key), last_batch(space.reader.language, 0)
    for number in range(0 if constraints.keys else 1, last + 1):
        for form in forms:
            trial.note(trial.depth, Words(form, constraints.keys, last).attempt(space, number), budget)
        # A word that changes the reading may only be like the right one.
        if trial.best in space.keywords and space.kernel.plain(trial.best) == plain:
            return True
    return trial.best != before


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
            floating += [space.with_floating_crib(crib)] if crib else []
        elif places := [known for known in placements(space.reader) if max(known, default=0) < space.kernel.length]:
            plain = space.kernel.plain(trial.best)
            misses = (sum(plain[at] not in codes for at, codes in known.items()) for known in places)
            placed += [(rank * turn, trial, places[at]) for turn, (_, at) in enumerate(sorted(zip(misses, count())), 1)]
    chosen: list[KeySpace] = []
    spent = 0.0
    for _, trial, known in sorted(placed, key=lambda entry: entry[0]):
        if spent > _OVERSPENT_ON_PLACES * work or (is_solved and len(chosen) == _PLACES_ONCE_SOLVED):
            break
        if narrower := trial.space.fixing(known):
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

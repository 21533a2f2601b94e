"""Proposes keys for a text in which a letter has several symbols."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import inf

from unshift.alphabets import folded
from unshift.analysis.coincidence import counts_unevenness, repeats_evidence
from unshift.languages import Language
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers.restarts import settle, shortlist
from unshift.solvers.symbol_sets import (
    BREAK,
    WORD_BREAKS,
    SymbolSet,
    likeliest_sets,
    noise_of,
    pinned,
    seen_by_a_search,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.solvers.homophone_search import HomophoneTrial

_FEWEST_SYMBOLS, _LONGEST_ALPHABET = 20, 33
_CLEAR = 3.0  # Nats of evidence.
_FEWEST_USES = 2.5  # Of the mean symbol. With fewer, some key turns any text into words.
# For runs of each size: how many times more often they recur than by chance, how steadily, and how much of it is news.
_REPEATS_IN_WRITING = {2: (1.8, 50, 1.0), 3: (6.0, 3, 0.5)}
_RESTARTS, _BATCH, _TRIES, _FINALISTS = 128, 4, 10, 2
_HARD_LENGTH = 200  # A longer text needs fewer restarts.
_MOST_PLACES, _PLACES_ONCE_SOLVED, _QUICK_RESTART = 400, 2, 0.25
_MOST_PROPOSED = 12
_NAME = "homophones"


def doubt(layer: Layer, constraints: Constraints) -> float:
    sets = likeliest_sets(layer, constraints, _evidence, whole=False)
    return min((doubt + _CLEAR * _looks_one_to_one(text) for doubt, text in sets), default=inf)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for _, text in likeliest_sets(layer, constraints, _evidence, whole=True):
        yield from noise_of(text)
        if best := _search(text, seen_by_a_search(text, layer, constraints), budget):
            for key in best.polished()[: _MOST_PROPOSED if text.is_whole else 1]:
                yield Proposal((text.cipher(best.spelled(key)),), best.language, best.cost + best.key_cost(key))
            if best.is_sure:
                return


def _search(text: SymbolSet, constraints: Constraints, budget: Budget) -> HomophoneTrial | None:
    from unshift.solvers.homophone_search import HomophoneTrial

    pins, stated = pinned(text, constraints), constraints.ciphers["symbols"] + text.cost
    trials = [
        HomophoneTrial(text, language, letters, stated + cost, pins)
        for language, cost in constraints.languages.items()
        if (letters := _letters(language, constraints)) and set(pins.values()) <= set(letters)
    ]
    if not trials:
        return None
    best = _best(trials, budget)
    for crib in constraints.cribs:
        share, count = (1, _PLACES_ONCE_SOLVED) if best.is_sure else (_QUICK_RESTART, _MOST_PLACES)
        if places := [best.fixing(fixed, share) for fixed in _fixings(best, crib)[:count]]:
            finalists = shortlist(places, budget, _NAME, budget.effort, 2 * _FINALISTS)
            best = _best([trial.fixing(trial.fixed) for trial in finalists], budget)
    return best


def _evidence(text: SymbolSet, constraints: Constraints) -> float:
    """Twos and threes of symbols recur as those of letters do, whichever homophones are chosen."""
    fewest = _FEWEST_USES / (1 + (text.is_spaced or bool(constraints.cribs)) / 2)
    if len(text.symbols) < _FEWEST_SYMBOLS or text.length < fewest * len(text.symbols):
        return -_CLEAR
    evidence = WORD_BREAKS * text.is_spaced
    for size, (times, steadiness, weight) in _REPEATS_IN_WRITING.items():
        matches, by_chance = text.repeats(size)
        evidence += weight * repeats_evidence(matches, times * by_chance, by_chance, steadiness)
    return evidence


def _looks_one_to_one(text: SymbolSet) -> bool:
    """Homophones are there to even out the counts."""
    return len(text.symbols) <= _LONGEST_ALPHABET and counts_unevenness(text.counts) > _CLEAR


def _best(trials: list[HomophoneTrial], budget: Budget) -> HomophoneTrial:
    """Until the key is found, the right language costs no less than the others, so all get several tries."""
    if len(trials) > _FINALISTS:
        settle(trials, budget, _NAME, 1, _TRIES * budget.effort)
    finalists = sorted(trials, key=lambda trial: trial.total)[:_FINALISTS]
    if not (finalists[0].found and finalists[0].is_settled):
        restarts = budget.effort * _RESTARTS * _HARD_LENGTH // max(finalists[0].read, _HARD_LENGTH)
        settle(finalists, budget, _NAME, _BATCH, restarts // (_BATCH * len(finalists)))
    return min(finalists, key=lambda trial: trial.total)


def _letters(language: Language, constraints: Constraints) -> str:
    """Those that its model tells apart, and that are in the alphabet if one is given."""
    allowed = folded(constraints.alphabet.letters) if constraints.alphabet else language.letters
    return "".join(letter for letter in language.letters if letter in allowed)


def _fixings(trial: HomophoneTrial, crib: str) -> list[Mapping[int, str]]:
    """The letters fixed by each place of the crib, starting with those where the best key has most of it."""
    text, found = trial.text, trial.spelled(min(trial.found)[1])
    words = "".join(letter if letter.isalpha() else " " for letter in crib.replace("'", "").replace("’", "")).split()
    crib = (" " * text.is_spaced).join(words)
    places = []
    for start in range(len(text.codes) - len(crib) + 1 if crib and set("".join(words)) <= set(trial.letters) else 0):
        pairs = set(zip(text.codes[start : start + len(crib)], crib, strict=True)) | set(trial.fixed.items())
        fixed = dict(pairs)
        if len(fixed) == len(pairs) and fixed.pop(BREAK, " ") == " " and " " not in fixed.values():
            places.append((sum(found[symbol] != letter for symbol, letter in fixed.items()), start, fixed))
    return [fixed for _, _, fixed in sorted(places)]

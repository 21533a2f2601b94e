"""Proposes squares for a Playfair."""

import re
from collections import Counter
from collections.abc import Iterator
from math import inf, lgamma, log

from unshift import priors
from unshift.alphabets import LATIN
from unshift.analysis.coincidence import repeats_evidence
from unshift.analysis.sampling import WINDOW
from unshift.ciphers.playfair import CELLS, LETTER, Playfair, keyword_length
from unshift.errors import MESSAGE_LIMIT
from unshift.languages import Language
from unshift.languages.model import model_of
from unshift.solvers.budget import Budget
from unshift.solvers.constraints import Constraints
from unshift.solvers.layers import Layer, Proposal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.solvers.square_search import SquareTrial

_FEWEST_LETTERS = 70  # At the usual effort, the right square is hardly ever found for fewer.
_FEWEST_NAMED = 4
_PAIRS_TESTED = 300
_PAIRS_MATCH = 0.0075  # The chance that two pairs of a text are the same.
_RESTARTS, _BATCH = 96, 4
_MOST_PLACES, _PLACES_ONCE_SOLVED = 400, 2
_FINALISTS = 2
_MOST_PROPOSED = 12
_LONGEST_KEYWORD = 16


def doubt(layer: Layer, constraints: Constraints) -> float:
    """No pair is one letter twice, a letter is missing, and pairs repeat as often as those of writing."""
    letters = _letters(layer)
    fewest = _FEWEST_NAMED if constraints.is_named else _FEWEST_LETTERS // (1 + bool(constraints.cribs))
    if len(letters) < fewest or constraints.pins or layer.ignores_breaks or layer.message.size > MESSAGE_LIMIT:
        return inf
    if constraints.is_named:
        return 0.0
    if layer.layout.is_data:
        return inf
    tested = letters[: 2 * _PAIRS_TESTED].replace("j", "i" if len(set(letters)) > CELLS else "j")
    pairs, straddling = (re.findall("..", tested[start:]) for start in (0, 1))
    alone = sum(count * (count - 1) for count in Counter(tested).values()) / len(tested) / (len(tested) - 1)
    comparisons = len(pairs) * (len(pairs) - 1) / 2
    # The rivals: that letters are as likely anywhere, and that pairs repeat wherever they start, as in a cryptogram.
    by_chance = max(comparisons * alone**2, _matches(straddling) / 1.5)
    evidence = repeats_evidence(_matches(pairs), comparisons * _PAIRS_MATCH, by_chance)
    if _has_doubles(letters):
        evidence = min(evidence, 0.0) + log(priors.PLAYFAIR_DOUBLES) if evidence > 6 else -inf
    else:
        evidence -= len(pairs) * log(1 - alone)
    if len(set(letters)) > CELLS:
        evidence += log(priors.PLAYFAIR_I_OR_J)
    if _is_odd(layer, letters):
        evidence += log(priors.PLAYFAIR_CUT_SHORT)
    # A search is so slow that it takes evidence for it, and not just none against.
    return max(-evidence, 0.0) if evidence > -3 and not (_has_doubles(letters) and len(set(letters)) > CELLS) else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    from unshift.solvers.restarts import settle, shortlist
    from unshift.solvers.square_search import SquareTrial

    letters = _letters(layer)
    trials = []
    for language, cost in constraints.languages.items():
        if language.script == "latin":
            alphabet = _square_letters(letters, language)
            codes = bytes(map(alphabet.index, letters if "j" in alphabet else letters.replace("j", "i")))
            trials.append(SquareTrial(language, alphabet, codes[: len(codes) // 2 * 2], cost))
    if not trials:
        return
    batch = max(_BATCH // len(trials), 1)
    rounds = budget.effort * _RESTARTS // (batch * len(trials) * (1 + bool(constraints.cribs)))
    settle(trials, budget, "Playfair", batch, rounds * 150 // max(trials[0].read, 150) + 1)
    best = min(trials, key=lambda trial: trial.total)
    if constraints.cribs and layer.message.size <= WINDOW and (cribbed := _with_crib(best, constraints.cribs[0])):
        finalists = shortlist(cribbed, budget, "Playfair", budget.effort, _FINALISTS)
        settle(finalists, budget, "Playfair", _BATCH, 8 * budget.effort)
        best = min(finalists, key=lambda trial: trial.total)

    dialect, cost = ("doubles", -log(priors.PLAYFAIR_DOUBLES)) if _has_doubles(letters) else ("usual", 0.0)
    scope = "all"
    if _is_odd(layer, letters) and layer.scope == "all":
        scope = f"0:{[found.start() for found in re.finditer(LETTER, layer.opening)][-1]}"
        cost -= log(priors.PLAYFAIR_CUT_SHORT)
    for square in best.polished()[: _MOST_PROPOSED if layer.message.size <= WINDOW else 1]:
        cipher = Playfair(best.spelled(square), dialect=dialect, scope=scope)
        yield Proposal((cipher,), best.language, best.cost + constraints.ciphers["playfair"] + cost + _key_cost(square))


def _letters(layer: Layer) -> str:
    """From the start of the message, since pairs are counted from there."""
    return "".join(re.findall(LETTER, layer.focus_of(layer.opening))).lower()


def _is_odd(layer: Layer, letters: str) -> bool:
    return layer.message.size <= WINDOW and len(letters) % 2 == 1


def _has_doubles(letters: str) -> bool:
    merged = letters.replace("j", "i") if len(set(letters)) > CELLS else letters
    return any(map(str.__eq__, merged[::2], merged[1::2]))


def _matches(pairs: list[str]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(pairs).values())


def _square_letters(letters: str, language: Language) -> str:
    """All but J, which some writers put for I. If the text has both, all but the rarest letter that it lacks."""
    absent = [letter for letter in LATIN.letters if letter not in letters]
    if not absent or "i" in absent or "j" in absent:
        return LATIN.letters.replace("j", "")
    _, missing = min(zip(model_of(language).frequencies("".join(absent)), absent, strict=True))
    return LATIN.letters.replace(missing, "")


def _key_cost(square: bytes) -> float:
    """A square is random, or is a keyword and then the other letters in order."""
    keyed = lgamma(CELLS + 1) - lgamma(CELLS + 1 - keyword_length(square)) + log(_LONGEST_KEYWORD)
    return log(2) + min(lgamma(CELLS), keyed)


def _with_crib(trial: "SquareTrial", crib: str) -> list["SquareTrial"]:
    """A trial for each place where the crib could stand, starting with those where the best square has most of it."""
    crib = "".join(re.findall(LETTER, crib if "j" in trial.letters else crib.replace("j", "i")))
    if not crib or not set(crib) <= set(trial.letters):
        return []
    plain, places = trial.plain(min(trial.found)[1]), []
    for parity in (0, 1):
        filled = crib[:parity] + "".join(_filled(pair) for pair in re.finditer(r"(.)(?:(?!\1).|$)?", crib[parity:]))
        known = bytes(map(trial.letters.index, filled if "x" in trial.letters else crib))
        for start in range(parity, len(plain) - len(known) + 1, 2):
            if _could_give(known, trial.codes[start : start + len(known)], parity):
                places.append((-sum(map(int.__eq__, known, plain[start:])), start, known))
    count = _PLACES_ONCE_SOLVED if trial.is_settled else _MOST_PLACES
    return [trial.with_crib(known, start) for _, start, known in sorted(places)[:count]]


def _filled(pair: re.Match[str]) -> str:
    return pair[0] + "x" * (len(pair[0]) == 1 and pair.end() < len(pair.string))


def _could_give(plain: bytes, cipher: bytes, parity: int) -> bool:
    """No letter stands for itself. Like pairs give like pairs, and reversed ones give reversed ones."""
    pairs = {(plain[at : at + 2], cipher[at : at + 2]) for at in range(parity, len(plain) - 1, 2)}
    pairs |= {(one[::-1], other[::-1]) for one, other in pairs}
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({other for _, other in pairs})
    return is_one_to_one and not any(map(int.__eq__, plain, cipher))

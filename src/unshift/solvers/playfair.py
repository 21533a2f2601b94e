"""Proposes squares for a Playfair."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import inf, lgamma, log

from unshift import priors
from unshift.alphabets import LATIN
from unshift.analysis.coincidence import repeats_evidence
from unshift.errors import MESSAGE_LIMIT
from unshift.families.playfair.cipher import CELLS, LETTER, Playfair, keyword_length
from unshift.languages import Language
from unshift.languages.frequencies import coincidence
from unshift.languages.model import model_of
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.sampling import WINDOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.solvers.square_search import SquareTrial

_FEWEST_LETTERS = 70  # At the usual effort, the right square is hardly ever found for fewer.
_FEWEST_NAMED = 4
_PAIRS_TESTED = 300
_PAIRS_MATCH, _STEADINESS = 0.0075, 30  # The chance that two pairs of a text are the same.
_STRADDLING_MATCH_MORE = 1.5  # In a Playfair, than chance has it. A pair tells something about the next.
_DOUBLED_BY_CHANCE = 0.04
_FOR_A_SEARCH, _FOR_A_LONG_SHOT = -1.0, 3.0  # Nats of evidence.
_PARTNER_WEIGHT = 0.2
_NAME = "Playfair"
_RESTARTS, _BATCH, _FEWEST_ROUNDS, _ROUNDS_WITH_A_CRIB = 96, 4, 5, 8
_HARD_LENGTH = 150  # A longer text needs fewer restarts.
_MOST_PLACES, _PLACES_ONCE_SOLVED = 400, 2
_FINALISTS = 2
_MOST_PROPOSED = 12
_LONGEST_KEYWORD = 16
_LONGEST_CRIB = 100  # With its fillers, it must fit in what a restart reads.


class _Ciphertext:
    """The letters from the start of a message, since pairs are counted from there, and the rules that they allow."""

    def __init__(self, layer: Layer) -> None:
        letters = "".join(re.findall(LETTER, layer.focus_of(layer.opening))).lower()
        self.is_odd = layer.message.size <= WINDOW and len(letters) % 2 == 1
        self.letters = letters[: len(letters) // 2 * 2]
        self.has_doubles = any(map(str.__eq__, self.letters[::2], letters[1::2]))
        self.absent = [letter for letter in LATIN.letters if letter not in letters]
        self.cost = -log(priors.PLAYFAIR_CUT_SHORT) * self.is_odd - log(priors.PLAYFAIR_DOUBLES) * self.has_doubles
        self.cost -= log(priors.PLAYFAIR_MERGED) * (not self.absent)

    def missing(self, language: Language) -> str:
        """The letter that the square lacks."""
        if not self.absent:
            return self._merged
        if "i" in self.absent or "j" in self.absent:  # Some write J for I.
            return "j"
        return min(zip(model_of(language).frequencies("".join(self.absent)), self.absent, strict=True))[1]

    def codes(self, alphabet: str) -> bytes:
        """A letter that the square lacks counts as the one before it."""
        return bytes(bisect(alphabet, letter) - 1 for letter in self.letters)

    def dialect(self, alphabet: str) -> str:
        return "doubles" if self.has_doubles else "usual" if self.absent or "j" not in alphabet else "merged"

    @cached_property
    def _merged(self) -> str:
        """Two letters that share a cell keep the same company, and never make a pair."""
        pairs = re.findall("..", self.letters)
        company: dict[str, Counter[str]] = {letter: Counter() for letter in LATIN.letters}
        for first, second in pairs:
            company[first][f".{second}"] += 1
            company[second][f"{first}."] += 1

        def cost(two: str) -> float:
            one, other = (company[letter] for letter in two)
            change = _company_cost(one + other) - _company_cost(one) - _company_cost(other)
            return inf if two in pairs or two[::-1] in pairs else change - log(CELLS) * (two == "ij")

        return min(map("".join, pairwise(LATIN.letters)), key=cost)[1]


def doubt(layer: Layer, constraints: Constraints) -> float:
    """No pair is one letter twice, a letter is missing, and pairs repeat as often as those of writing."""
    has_help = bool(constraints.cribs) or constraints.effort > 1
    fewest = _FEWEST_NAMED if constraints.is_named else _FEWEST_LETTERS // (1 + has_help)
    if layer.layout.letters.get("latin", 0) < fewest or constraints.pins or layer.ignores_breaks:
        return inf
    text = _Ciphertext(layer)
    if len(text.letters) < fewest or layer.message.size > MESSAGE_LIMIT or (text.has_doubles and not text.absent):
        return inf
    if constraints.is_named:
        return min(text.cost, 3.0) * bool(layer.steps)
    tested = text.letters[: 2 * _PAIRS_TESTED]
    pairs, straddling = (re.findall("..", tested[start:]) for start in (0, 1))
    alone, comparisons = coincidence(Counter(tested).values()), len(pairs) * (len(pairs) - 1) / 2
    # The rivals: that letters are as likely anywhere, and that pairs repeat wherever they start, as in a cryptogram.
    by_chance = max(comparisons * alone**2, _matches(straddling) / (1 if text.has_doubles else _STRADDLING_MATCH_MORE))
    evidence = repeats_evidence(_matches(pairs), comparisons * _PAIRS_MATCH, by_chance, _STEADINESS)
    is_long_shot = text.cost or len(constraints.languages) > 1 or any(step.name == "reverse" for step in layer.steps)
    if layer.layout.is_data or evidence < (_FOR_A_LONG_SHOT if is_long_shot else _FOR_A_SEARCH):
        return inf
    return text.cost if text.has_doubles else max(text.cost - evidence - len(pairs) * _DOUBLED_BY_CHANCE, 0.0)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    from unshift.solvers.restarts import settle, shortlist
    from unshift.solvers.square_search import SquareTrial

    text, trials = _Ciphertext(layer), []
    for language, cost in constraints.languages.items():
        if language.script == "latin":
            alphabet = LATIN.letters.replace(text.missing(language), "")
            trials.append(SquareTrial(language, alphabet, text.codes(alphabet), cost + constraints.ciphers["playfair"]))
    if not trials:
        return
    batch = max(_BATCH // len(trials), 1)
    restarts = _RESTARTS * min(_HARD_LENGTH / trials[0].read, 1) ** 1.5 / (1 + bool(constraints.cribs))
    settle(trials, budget, _NAME, batch, budget.effort * max(round(restarts / batch / len(trials)), _FEWEST_ROUNDS))
    best = min(trials, key=lambda trial: trial.total)
    if constraints.cribs and layer.message.size <= WINDOW and (cribbed := _with_crib(best, constraints.cribs[0])):
        finalists = shortlist(cribbed, budget, _NAME, budget.effort, _FINALISTS)
        settle(finalists, budget, _NAME, _BATCH, _ROUNDS_WITH_A_CRIB * budget.effort)
        best = min(finalists, key=lambda trial: trial.total)

    scope = "all"
    if text.is_odd and layer.scope == "all":
        scope = f"0:{[found.start() for found in re.finditer(LETTER, layer.opening)][-1]}"
    for square in best.polished()[: _MOST_PROPOSED if layer.message.size <= WINDOW else 1]:
        cipher = Playfair(best.spelled(square), dialect=text.dialect(best.letters), scope=scope)
        yield Proposal((cipher,), best.language, best.cost + text.cost + _key_cost(square))


def _matches(pairs: list[str]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(pairs).values())


def _company_cost(company: Counter[str]) -> float:
    """A Dirichlet prior over the 50 partners that a letter can have, before it or after."""
    whole = 2 * CELLS * _PARTNER_WEIGHT
    own = sum(lgamma(count + _PARTNER_WEIGHT) - lgamma(_PARTNER_WEIGHT) for count in company.values())
    return lgamma(company.total() + whole) - lgamma(whole) - own


def _key_cost(square: bytes) -> float:
    """A square is random, or is a keyword and then the other letters in order."""
    keyed = lgamma(CELLS + 1) - lgamma(CELLS + 1 - keyword_length(square)) + log(_LONGEST_KEYWORD)
    return log(2) + min(lgamma(CELLS), keyed)


def _with_crib(trial: "SquareTrial", crib: str) -> list["SquareTrial"]:
    """A trial for each place where the crib could stand, starting with those where the best square has most of it."""
    crib = "".join(re.findall(LETTER, crib if "j" in trial.letters else crib.replace("j", "i")))[:_LONGEST_CRIB]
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

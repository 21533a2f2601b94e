"""Undoes a shift or Atbash by the letters' frequencies alone, which is all that a transposition leaves of them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import inf, log
from operator import mul

from unshift.alphabets import Alphabet, folded
from unshift.analysis.coincidence import unevenness
from unshift.families.shifts.ciphers import Atbash, Caesar
from unshift.languages import Language
from unshift.languages.model import model_of
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal
from unshift.solvers.frequencies import RAREST, fit, is_open_to_moves

_FEWEST_LETTERS = 20
_REVEALED, _MARGIN = 2, 4.0


def doubt(layer: Layer, constraints: Constraints) -> float:
    if (
        layer.was_replaced
        or sum(layer.layout.letters.values()) < _FEWEST_LETTERS
        or not is_open_to_moves(layer, constraints)
    ):
        return inf
    return max(-unevenness(layer.focus), 0.0)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    prices, seen = constraints.once_named_is_found.ciphers, Counter(folded(layer.focus))
    languages = dict(languages_of(layer, constraints))
    as_it_stands = max((fit(layer.focus, language) for language in languages), default=inf)
    worth: dict[Caesar | Atbash, tuple[float, float]] = {}
    for language in languages:
        for alphabet, share in _alphabets(language, constraints):
            cipher = _best_key([seen[letter] for letter in alphabet.letters], language, alphabet)
            cost = prices[cipher.name] + log(len(alphabet)) * isinstance(cipher, Caesar) - log(share)
            gain = fit(cipher.decrypt(layer.focus), language) - cost - languages[language] + min(languages.values())
            if gain > max(as_it_stands, 0.0):
                worth[cipher] = max(worth.get(cipher, (-inf, 0.0)), (gain, cost))
    for cipher in sorted(worth, key=worth.__getitem__, reverse=True)[:_REVEALED]:
        if worth[cipher][0] > max(worth.values())[0] - _MARGIN:
            yield Proposal((cipher,), None, worth[cipher][1])


def _alphabets(language: Language, constraints: Constraints) -> list[tuple[Alphabet, float]]:
    if constraints.alphabet:
        return [(constraints.alphabet, 1.0)]
    return [(Alphabet(letters), share) for letters, share in language.alphabets]


def _best_key(counts: list[int], language: Language, alphabet: Alphabet) -> Caesar | Atbash:
    prices = _prices(language, alphabet)
    cost, key = min((sum(map(mul, counts[key:] + counts[:key], prices)), key) for key in range(len(counts)))
    return Atbash(alphabet) if sum(map(mul, counts[::-1], prices)) < cost else Caesar(key, alphabet)


@cache
def _prices(language: Language, alphabet: Alphabet) -> list[float]:
    return [-log(max(frequency, RAREST)) for frequency in model_of(language).frequencies(alphabet.letters)]

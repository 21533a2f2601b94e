"""The keys next to the best one that change its flag or its place, and little else.

A search stops at the best key. But one wrong character spoils a flag, so the confidence must know its rivals.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from math import inf
from operator import ne
from string import ascii_lowercase, digits

from unshift.catalog import from_options
from unshift.ciphers.base import Cipher, decrypted
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.errors import UnshiftError
from unshift.languages.costs import exact_parts
from unshift.languages.layout import tidy
from unshift.search.layers import Steps

_LONGEST_KEY = 40  # Characters.
_CHANGES_ELSEWHERE = 3  # With more, the rest of the text has settled it.
_SURE_LEAD = 12.0  # Nats.
_AS_LONG_AS_PROSE = 50  # Characters of a flag.
_ROUNDS = 3  # A rival may turn out to be the best, and then has rivals of its own.


def offer_rivals(ranking: Ranking) -> None:
    if not ranking.is_ahead():
        return
    for _ in range(_ROUNDS):
        best = ranking.best
        if not best or not best.proposed or best.job.method.exhaustive:
            return
        for steps in _rival_steps(best):
            ranking.offer(best.layer, steps, best.language, best.key_cost - best.layer.cost, best.job)
        if ranking.best and ranking.best.plaintext == best.plaintext:
            break
    _distrust_small_leads(ranking.readings())


def _distrust_small_leads(readings: list[Reading]) -> None:
    """That `run` is commoner in prose than `yum` says little of a flag. That `rxn` is no word still says much."""
    best, *others = readings
    if sum(map(len, exact_parts(best.plaintext))) >= _AS_LONG_AS_PROSE:
        return
    for other in others:
        if (gap := other.total - best.total) < _SURE_LEAD and _changes_elsewhere(best, other.plaintext) == 0:
            other.total = best.total + gap * gap / _SURE_LEAD


def _rival_steps(best: Reading) -> Iterator[Steps]:
    for cipher in _neighbours(best.proposed[-1]):
        steps = (*best.proposed[:-1], cipher)
        with suppress(UnshiftError):
            text = tidy(decrypted(best.layer.scoped(steps), best.layer.sample))
            if _changes_elsewhere(best, text) <= _CHANGES_ELSEWHERE:
                yield steps


def _changes_elsewhere(best: Reading, text: str) -> float:
    """How many characters differ outside the flags and places. Infinite unless some differ inside."""
    own = best.plaintext
    inside = sum(sum(map(ne, part, text[own.find(part) :])) for part in exact_parts(own))
    return sum(map(ne, text, own)) - inside if inside and len(text) == len(own) else inf


def _neighbours(cipher: Cipher) -> Iterator[Cipher]:
    """Those whose key, as it is typed, has two characters swapped or one replaced."""
    options = cipher.options()
    if len(key := options.get("key", "")) > _LONGEST_KEY:
        return
    pairs = combinations(range(len(key)), 2)
    keys = [key[:first] + key[last] + key[first + 1 : last] + key[first] + key[last + 1 :] for first, last in pairs]
    for characters in (ascii_lowercase, ascii_lowercase.upper(), digits):
        keys += [
            key[:at] + new + key[at + 1 :] for at, old in enumerate(key) if old in characters for new in characters
        ]
    for other in dict.fromkeys(keys):
        with suppress(UnshiftError):
            yield from_options(**{**options, "key": other})

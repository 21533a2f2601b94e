"""The keys next to the best one that change its flag or its place, and little else.

A search stops at the best key. But one wrong character spoils a flag, so the confidence must know what else it could be.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from operator import ne
from string import ascii_lowercase, digits

from unshift.catalog import from_options
from unshift.ciphers.base import Cipher, decrypted
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.errors import UnshiftError
from unshift.languages.costs import exact_parts
from unshift.languages.layout import tidy

_LONGEST_KEY = 40  # Characters.
_CHANGES_ELSEWHERE = 3  # With more, the rest of the text has settled it.
_ROUNDS = 3  # A rival may turn out to be the best, and then has rivals of its own.


def offer_rivals(ranking: Ranking) -> None:
    for _ in range(_ROUNDS):
        best = ranking.best
        if not best or not best.proposed or best.job.method.exhaustive or not ranking.is_ahead():
            return
        for cipher in _rivals(best):
            steps = (*best.proposed[:-1], cipher)
            ranking.offer(best.layer, steps, best.language, best.key_cost - best.layer.cost, best.job)
        if ranking.best and ranking.best.plaintext == best.plaintext:
            return


def _rivals(best: Reading) -> Iterator[Cipher]:
    own, layer = exact_parts(best.plaintext), best.layer
    for cipher in _neighbours(best.proposed[-1]) if own else ():
        with suppress(UnshiftError):
            text = tidy(decrypted(layer.scoped((*best.proposed[:-1], cipher)), layer.sample))
            if len(text) == len(best.plaintext):
                inside = sum(sum(map(ne, part, text[best.plaintext.find(part) :])) for part in own)
                if inside and sum(map(ne, text, best.plaintext)) - inside <= _CHANGES_ELSEWHERE:
                    yield cipher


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

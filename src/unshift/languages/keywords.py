"""The words that people choose as keys: a language's own, commonest first, and then phrases of two."""

import os
from functools import cache, lru_cache
from math import ceil, isqrt, log

from unshift.errors import UnshiftError
from unshift.languages import Language
from unshift.languages.model import DATA

_FIRST_BATCH, _BATCH = 2000, 10_000
_COMMONEST = 100  # These are no likelier as keys than the next few hundred are.
_A_WORD, _A_PHRASE = 0.45, 0.05  # Estimates of their shares of keys.


def last_batch(language: Language, effort: int) -> int:
    """The usual effort tries every word and one batch of phrases. A greater one tries more phrases."""
    return _word_batches(language) + effort


@lru_cache(maxsize=64)
def batch(language: Language, number: int) -> list[str]:
    """The words to try in this turn, counted from 1."""
    words = _words(language)
    if number <= _word_batches(language):
        return words[_first_rank(number) : _first_rank(number + 1)]
    # Each batch of phrases fills the table of the commonest words with one another to a larger square.
    done, side = (isqrt((number - _word_batches(language) - last) * _BATCH) for last in (1, 0))
    pairs = ((words[rarer], other) for rarer in range(done, side) for other in words[:rarer])
    return [phrase for one, other in pairs for phrase in (other + one, one + other)]


def word_cost(language: Language, number: int, index: int) -> float:
    """Of saying that the key is this word of that batch. A word's chance falls in step with its rank."""
    listed, phrase_batch = len(_words(language)), number - _word_batches(language) - 1
    share, rank = (
        (_A_WORD, _first_rank(number) + index) if phrase_batch < 0 else (_A_PHRASE, phrase_batch * _BATCH + index)
    )
    return log((rank + _COMMONEST) * log(listed / _COMMONEST) / share)


def is_listed(language: Language, word: str) -> bool:
    return f"\n{word}\n" in _text(language)


def _word_batches(language: Language) -> int:
    return 1 + ceil((len(_words(language)) - _FIRST_BATCH) / _BATCH)


def _first_rank(number: int) -> int:
    return 0 if number == 1 else _FIRST_BATCH + (number - 2) * _BATCH


@cache
def _words(language: Language) -> list[str]:
    return _text(language).split()


@cache
def _text(language: Language) -> str:
    try:
        with open(os.path.join(DATA, f"{language.code}.words"), encoding="utf-8") as file:
            return "\n" + file.read()
    except (OSError, ValueError) as error:
        raise UnshiftError(f"cannot read the word list {language.code}.words ({error}): reinstall unshift") from None

"""Whether a text's letters are about as common as a language's, as a transposition leaves them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import lgamma, log
from operator import add

from unshift.errors import MESSAGE_LIMIT
from unshift.languages import LANGUAGES, SCRIPTS, Language
from unshift.languages.model import model_of
from unshift.languages.symbols import symbols_of
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.readers import RAREST

_STEADINESS = 400  # Texts stray from their language's frequencies about as much as samples of this many letters do.
_LANGUAGE_MARGIN = 7.0
_MOST_LANGUAGES = 5
_FEWEST_LETTERS, _FEWEST_IN_A_PART = 8, 20  # Fewer have an anagram that reads, whatever they are.


def takes_whole_message(layer: Layer, constraints: Constraints) -> bool:
    """Whether a cipher that takes the whole message as one may be tried. It makes no use of word breaks."""
    fewest = 1 if constraints.is_named else _FEWEST_IN_A_PART if layer.has_ranges else _FEWEST_LETTERS
    has_letters = sum(layer.layout.letters.values()) >= fewest
    return has_letters and layer.message.size <= MESSAGE_LIMIT and not layer.ignores_breaks


@lru_cache(maxsize=256)
def fit(text: str, language: Language) -> float:
    """How many nats cheaper the letters are with the language's frequencies than as noise."""
    symbols = symbols_of(language)
    counts = [0] * (symbols.space + 1)
    for letter, count in _letter_counts(text).items():
        counts[min(symbols.of(letter), symbols.space)] += count
    foreign = counts.pop()
    usual = len(SCRIPTS[language.script])
    size = usual + sum(map(bool, counts[usual + 1 :]))
    return _counts_fit(counts, _weights(language), size) - max(foreign - sum(counts), 0)


def _counts_fit(counts: Sequence[int], weights: Sequence[float], size: int) -> float:
    """The same for counts. Noise has `size` letters, drawn evenly or with frequencies of their own."""
    total = sum(counts)
    size = max(size, len(counts) - counts.count(0))
    uneven = lgamma(total + size) - lgamma(size) - sum(lgamma(count + 1) for count in counts)
    usual = lgamma(total + sum(weights)) - lgamma(sum(weights))
    usual -= sum(map(lgamma, map(add, counts, weights))) - sum(map(lgamma, weights))
    return min(total * log(size), uneven) - usual


def fitting(text: str, languages: Mapping[Language, float]) -> list[Language]:
    """Those worth searching in, the likeliest first."""
    if len(languages) < 2:
        return list(languages)
    worth = {language: fit(text, language) + log(language.share) for language in LANGUAGES.values()}
    near = [language for language in languages if worth[language] > max(worth.values()) - _LANGUAGE_MARGIN]
    near = near or [max(languages, key=worth.__getitem__)]
    return sorted(near, key=worth.__getitem__, reverse=True)[:_MOST_LANGUAGES]


@lru_cache(maxsize=16)
def _letter_counts(text: str) -> Counter[str]:
    return Counter(filter(str.isalpha, text))


@cache
def _weights(language: Language) -> list[float]:
    """A Dirichlet prior around its frequencies. The first is for the letters that it lacks."""
    return [_STEADINESS * max(share, RAREST) for share in (0.0, *model_of(language).frequencies(language.letters))]

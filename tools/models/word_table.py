"""The hash table of words and word pairs that `native.scoring.Words` reads."""

from collections import defaultdict
from functools import reduce
from math import log

import numpy as np

from tools.models.sources import Lexicon
from unshift.languages.model import UNIT
from unshift.languages.symbols import Symbols
from unshift.native.scoring import extend, fingerprint, home, pair

LOAD = 0.7
STRANGE_LETTERS = 30  # Symbol 0 stands for about this many, which share its probability.
NO_APOSTROPHE = 0.3  # Text without word breaks has none, and typists drop them.


def build(lexicon: Lexicon, symbols: Symbols) -> tuple[bytes, float]:
    """The table, and the share of running words that it has."""
    spellings = {word: _keys(word, symbols) for word in lexicon.words}
    probabilities: dict[int, float] = defaultdict(float)
    for word, probability in lexicon.words.items():
        for key, share in spellings[word]:
            probabilities[key] += probability * share
    for first, following in lexicon.pairs.items():
        listed = sum(lexicon.words[second] for second in following)
        backoff = min(max(1 - sum(following.values()), 0.1) / (1 - listed), 0.9)
        # "it's" without its apostrophe is "its", which keeps its own pairs.
        for first_key, _ in spellings[first][: 1 if first.replace("'", "") in lexicon.pairs else 2]:
            probabilities[pair(first_key, 0)] = backoff
            for second, probability in following.items():
                for second_key, share in spellings[second]:
                    probabilities[pair(first_key, second_key)] += probability * share

    slots = [0] * int(len(probabilities) / LOAD)
    for key, probability in probabilities.items():
        slot = home(key, len(slots))
        while slots[slot]:
            slot = (slot + 1) % len(slots)
        slots[slot] = fingerprint(key) << 6 | min(max(round(-UNIT * log(probability) / 4), 1), 63)
    return np.array(slots, "<u4").tobytes(), min(sum(lexicon.words.values()), 1)


def _keys(word: str, symbols: Symbols) -> list[tuple[int, float]]:
    forms = [(symbols.encode(word), 1.0)]
    if "'" in word:
        forms.append((symbols.encode(word.replace("'", "")), NO_APOSTROPHE))
    return [(reduce(extend, form, 0), share / STRANGE_LETTERS ** form.count(0)) for form, share in forms]

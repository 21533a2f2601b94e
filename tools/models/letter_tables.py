"""The letter n-gram tables that `native.scoring.Grams` reads, counted on text drawn from a lexicon."""

import numpy as np
from numpy.typing import NDArray

from tools.models.sources import Lexicon
from tools.models.word_table import STRANGE_LETTERS
from unshift.languages.model import UNIT
from unshift.languages.symbols import Symbols

CHAINS, CHAIN_LENGTH = 20_000, 500
RARE_SHARE = 0.06  # Rare words are drawn more often than they occur, to stand for those that no list has.
DISCOUNT = 4.0  # Drawn text repeats itself more than real text, so it needs a larger discount than 1.
COMMON_WORDS = 15_000
LOWER_SHARE = 0.02  # Each order keeps this much for the one below, so that no single n-gram is ruinous.

Table = NDArray[np.float64]


def build(lexicon: Lexicon, symbols: Symbols, order: int) -> bytes:
    """The tables for text with word breaks, for text without, and for the spelling of rare words."""
    spelled = [symbols.encode(word.replace("'", "") + " ") for word in lexicon.words]
    text = np.frombuffer(b"".join(spelled[word] for chain in _draw(lexicon) for word in chain.tolist()), np.uint8)
    rare = b"".join(spelled[COMMON_WORDS if len(spelled) > 4 * COMMON_WORDS else 0 :])
    size = symbols.space + 1
    return (
        _table(text, size, order, DISCOUNT)
        + _table(text[text != symbols.space], size - 1, order, DISCOUNT)
        + _table(np.frombuffer(rare, np.uint8), size, order - 1, 1.0)
    )


def from_counts(counts: Table) -> bytes:
    """A plain table of costs, in the order of the counts."""
    return np.minimum(np.round(-UNIT * np.log(_smoothed(counts, DISCOUNT))), 120).astype(np.uint8).tobytes()


def _draw(lexicon: Lexicon) -> NDArray[np.int64]:
    """Chains of word numbers, each word chosen given the one before."""
    random = np.random.default_rng(0)
    number = {word: index for index, word in enumerate(lexicon.words)}
    usual = np.array(list(lexicon.words.values()))
    rare = np.minimum(usual, 1e-6)
    alone = np.cumsum((1 - RARE_SHARE) * usual / usual.sum() + RARE_SHARE * rare / rare.sum())

    # The pairs of word w cover the start of the interval from w to w + 1; the rest of it draws a word alone.
    bounds, seconds = [], []
    for word, index in number.items():
        following = lexicon.pairs.get(word, {})
        bounds += (
            [*(index + np.minimum(np.cumsum(list(following.values())), 1)), index + 1] if following else [index + 1]
        )
        seconds += [*(number[second] for second in following), -1]
    bounds_array, seconds_array = np.array(bounds), np.array(seconds)

    words = np.zeros(CHAINS, np.int64)
    steps = []
    for _ in range(CHAIN_LENGTH):
        paired = seconds_array[np.searchsorted(bounds_array, words + random.random(CHAINS), "right")]
        words = np.where(paired >= 0, paired, np.searchsorted(alone, random.random(CHAINS) * alone[-1]))
        steps.append(words)
    return np.stack(steps, axis=1)


def _table(text: NDArray[np.uint8], size: int, order: int, discount: float) -> bytes:
    grams = np.zeros(len(text) - order + 1, np.int32)
    for offset in range(order):
        grams = grams * size + text[offset : len(grams) + offset]
    counts = np.bincount(grams, minlength=size**order).reshape((size,) * order).astype(np.float64)

    # Symbol 0 in a context hides itself and all before it, which leaves a lower order.
    table = _smoothed(counts, discount)
    for hidden in range(1, order):
        counts = counts.sum(axis=0)
        table[(slice(None),) * (hidden - 1) + (0,)] = _smoothed(counts, discount)
    table[..., 0] /= STRANGE_LETTERS

    # Rare n-grams need less precision, and fewer distinct values compress far better.
    costs = -UNIT * np.log(table)
    step = np.select([costs < 20, costs < 50], [2, 4], 8)
    step[(0,) * (order - 1)] = 1  # Charts show these, the plain letter frequencies.
    rounded = np.minimum(np.round(costs / step) * step, 144).astype(np.uint8)
    return rounded.transpose([*reversed(range(order - 1)), order - 1]).tobytes()


def _smoothed(counts: Table, discount: float) -> Table:
    """Interpolated Kneser-Ney: what is discounted from each n-gram is what the next lower order counts."""
    if counts.ndim == 1:
        return (counts + discount) / (counts + discount).sum()
    taken = np.minimum(counts, discount) + LOWER_SHARE * np.maximum(counts - discount, 0)
    lower = _smoothed(np.minimum(counts, 4 * discount).sum(axis=0), discount)
    spare = taken.sum(axis=-1, keepdims=True) + discount
    return (counts - taken + spare * lower) / (counts.sum(axis=-1, keepdims=True) + discount)

"""Chinese in Latin letters: wordfreq's words, spelled by pypinyin without tones, and with v for ü."""

from collections import Counter, defaultdict
from itertools import islice, pairwise

import wordfreq
from pypinyin import lazy_pinyin

from tools.models.english_pairs import Pairs

CHINESE_WORDS = 60_000
KEPT_WORDS, KEPT_PAIRS = 12_000, 12_000
APART = 0.65  # An estimate of how often a word is written as "ming tian", and not as "mingtian".


def words_and_pairs() -> tuple[dict[str, float], Pairs]:
    """The probability of each written word, and of the syllables that follow each syllable within a Chinese word."""
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for word, probability in islice(wordfreq.get_frequency_dict("zh").items(), CHINESE_WORDS):
        syllables = lazy_pinyin(word, errors="ignore")
        if len(syllables) != len(word) or not "".join(syllables).isascii():
            continue
        words["".join(syllables)] += (1 - APART) * probability
        for syllable in syllables:
            words[syllable] += APART * probability
        for pair in pairwise(syllables):
            pairs[pair] += APART * probability
    kept, total = dict(words.most_common(KEPT_WORDS)), words.total()
    following: Pairs = defaultdict(dict)
    for (first, second), weight in pairs.most_common(KEPT_PAIRS):
        if first in kept and second in kept:
            following[first][second] = weight / kept[first]
    return {word: weight / total for word, weight in kept.items()}, dict(following)

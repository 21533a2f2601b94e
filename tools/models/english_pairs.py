"""English word pairs, from the language model that PocketSphinx ships."""

import struct
from collections import defaultdict
from math import log
from pathlib import Path

import numpy as np
import pocketsphinx

Pairs = dict[str, dict[str, float]]

KEPT = 430_000
WEIGHT = 0.8  # The pairs lean towards speech, so plain word frequencies keep the rest.
_LEVELS = 1 << 16


def following(words: dict[str, float]) -> Pairs:
    """P(second | first), for the pairs that say most beyond the words' own frequencies."""
    scored = []
    for first, second, probability in _read():
        if first in words and second in words:
            mixed = WEIGHT * probability + (1 - WEIGHT) * words[second]
            scored.append((-words[first] * mixed * log(2 * mixed / words[second]), first, second, mixed))
    pairs: Pairs = defaultdict(dict)
    for _, first, second, mixed in sorted(scored)[:KEPT]:
        pairs[first][second] = mixed
    return dict(pairs)


def _read() -> list[tuple[str, str, float]]:
    """Every pair in the model's trie. The package's own dumpers crash, so this reads the file, and checks itself."""
    path = pocketsphinx.get_model_path("en-us/en-us.lm.bin")
    data = Path(path).read_bytes()
    word_count, _, triple_count = struct.unpack_from("<3I", data, 20)
    levels = np.frombuffer(data, "<f4", _LEVELS, 36).tolist()
    words_at = 36 + 3 * 4 * _LEVELS
    starts = np.frombuffer(data, "<u4", 3 * (word_count + 1), words_at)[2::3].tolist()
    pairs_at = words_at + 12 * (word_count + 1)
    names = [name.decode() for name in data[:-1].rsplit(b"\0", word_count)[1:]]

    # Under each word lie those that precede it, packed as: word, back-off level, probability level, first triple.
    word_bits = word_count.bit_length()
    entry_bits = word_bits + 32 + triple_count.bit_length()
    pairs = []
    for second, name in enumerate(names):
        for entry in range(starts[second], starts[second + 1]):
            byte, bit = divmod(entry * entry_bits, 8)
            packed = int.from_bytes(data[pairs_at + byte : pairs_at + byte + 8], "little") >> bit
            level = levels[(packed >> word_bits + 16) % _LEVELS]
            pairs.append((names[packed % (1 << word_bits)], name, 1.0001**level))

    model = pocketsphinx.NGramModel.readfile(path)
    for first, second, probability in pairs[::1000]:
        if abs(model.prob([second, first]) - log(probability, 1.0001)) > 2:
            raise ValueError(f"misread the pair {first} {second}: has the file's format changed?")
    return pairs

"""What each Chinese and Japanese character costs, which tells a real text from one read in the wrong encoding."""

import gzip
from collections import Counter
from importlib.resources import files
from math import log

import msgpack
import wordfreq

from unshift.languages.layout import EAST_ASIAN, RARE_CHARACTER
from unshift.languages.model import UNIT


def build() -> bytes:
    chinese, japanese = _frequencies("zh"), _frequencies("ja")
    # wordfreq lists Chinese in simplified characters only.
    mapping = gzip.decompress((files("wordfreq") / "data" / "_chinese_mapping.msgpack.gz").read_bytes())
    simplified = msgpack.unpackb(mapping, strict_map_key=False)
    costs = bytearray()
    for point in EAST_ASIAN:
        probability = max(chinese.get(simplified.get(point, chr(point)), 0), japanese.get(chr(point), 0))
        costs.append(round(UNIT * min(-log(probability or 1e-30), RARE_CHARACTER)))
    return bytes(costs)


def _frequencies(code: str) -> dict[str, float]:
    weights: dict[str, float] = Counter()
    for word, probability in wordfreq.get_frequency_dict(code).items():
        for character in word:
            weights[character] += probability
    total = sum(weights.values())
    return {character: weight / total for character, weight in weights.items()}

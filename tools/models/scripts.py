"""How common each letter is in the scripts that no language's model covers."""

import gzip
from collections import Counter
from math import log
from pathlib import Path

import msgpack
import wordfreq

from unshift.languages.model import UNIT
from unshift.languages.scripts import LISTED, other_script_of

# Each script's languages, with an estimate of their shares.
LANGUAGES = {
    "CJK": {"zh": 0.75, "ja": 0.25},
    "HANGUL": {"ko": 1.0},
    "ARABIC": {"ar": 0.6, "fa": 0.25, "ur": 0.15},
    "HEBREW": {"he": 1.0},
    "DEVANAGARI": {"hi": 1.0},
    "BENGALI": {"bn": 1.0},
    "TAMIL": {"ta": 1.0},
}
TRADITIONAL = 0.2  # wordfreq lists only the simplified characters.
UNSEEN = 0.005


def letter_table() -> bytes:
    """The cost of each code point within its script, or 0 if its script is not listed."""
    table = bytearray(LISTED)
    for script, languages in LANGUAGES.items():
        letters = [chr(point) for point in range(LISTED) if other_script_of(chr(point)) == script]
        shares = Counter(dict.fromkeys(letters, UNSEEN / len(letters)))
        for code, weight in languages.items():
            counts = _counts(code)
            total = sum(counts[letter] for letter in letters)
            shares.update({letter: weight * counts[letter] / total for letter in letters})
        for letter in letters:
            table[ord(letter)] = round(-UNIT * log(shares[letter]))
    return bytes(table)


def _counts(code: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, probability in wordfreq.get_frequency_dict(code).items():
        for letter in word:
            counts[letter] += probability
    if code == "zh":
        packed = Path(wordfreq.DATA_PATH, "_chinese_mapping.msgpack.gz").read_bytes()
        simplified = msgpack.loads(gzip.decompress(packed), strict_map_key=False)
        counts.update({chr(point): TRADITIONAL * counts[letter] for point, letter in simplified.items()})
    return counts

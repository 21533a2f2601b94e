"""Writing in the scripts that no language's model covers, such as Chinese and Arabic, costed letter by letter."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise
from math import log

from unshift.languages.chances import drawn
from unshift.languages.model import UNIT, table_of
from unshift.languages.symbols import script_of

LISTED = 0x10000  # The code points that the table covers.
_ONE_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK", "IDEOGRAPHIC": "CJK"}
_SIZES, _USUAL_SIZE = {"CJK": 21_000, "HANGUL": 11_172}, 64
_NAMING, _USUAL_NAMING = {"CJK": 3.0}, 8.0
_GOING_ON = 0.2


@cache
def other_script_of(character: str) -> str | None:
    """The script of a letter, or of a mark that is written as one, if none of our languages uses it."""
    if character < "\u0530" or script_of(character) or unicodedata.category(character)[0] not in "LM":
        return None
    name = unicodedata.name(character, "").partition(" ")[0]
    return _ONE_SCRIPT.get(name, name) or None


def letter_cost(letter: str) -> float:
    """Of one that stands alone, and so must name its script."""
    return _naming(letter) + _within_script(letter)


def saved_by_company(text: str) -> float:
    """What is saved on `letter_cost` where a letter is in the same script as the one before."""
    pairs = pairwise(filter(other_script_of, text))
    return sum(_naming(last) - _GOING_ON for first, last in pairs if other_script_of(first) == other_script_of(last))


def saved_on_noise(text: str) -> float:
    """By how much such letters are likelier as writing than as random ones of their scripts."""
    counts: dict[str, Counter[str]] = {}
    for letter in text:
        if script := other_script_of(letter):
            counts.setdefault(script, Counter())[letter] += 1
    saved = 0.0
    for script, own in counts.items():
        size = max(_SIZES.get(script, _USUAL_SIZE), len(own))
        noise = min(own.total() * log(size), drawn(own.values(), size))
        # Without a table, a cipher in runes cannot be told from writing in them.
        saved += noise - sum(count * _within_script(letter) for letter, count in own.items()) if _is_listed(own) else 0
    return saved


def _is_listed(letters: Counter[str]) -> bool:
    return any(ord(letter) < LISTED and table_of("scripts")[ord(letter)] for letter in letters)


def _naming(letter: str) -> float:
    return _NAMING.get(other_script_of(letter) or "", _USUAL_NAMING)


@cache
def _within_script(letter: str) -> float:
    return (table_of("scripts")[ord(letter)] / UNIT if ord(letter) < LISTED else 0.0) or log(
        _SIZES.get(other_script_of(letter) or "", _USUAL_SIZE)
    )

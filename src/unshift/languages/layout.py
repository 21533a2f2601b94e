"""Everything about a text but which letters it has: case, digits, punctuation and word lengths.

A letter cipher leaves all this alone, so it is worked out once for a text's shape. Its cost still
counts, because ROT47, wrappers and encodings change it. The costs, in nats, are estimates for prose.
"""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from math import log

from unshift.languages.model import UNIT, mapped
from unshift.languages.symbols import APOSTROPHES, Translation, script_of

EAST_ASIAN = range(0x3040, 0xA000)
RARE_CHARACTER = 15.0
NOT_TEXT = 20.0
_DIGIT = 2.6
_PUNCTUATION = {" ": 0.2, "\n\r\t": 2.0, ".,": 2.8, "'": 3.0, '-"!?:': 4.8, "();/_": 5.6, "{}": 8.0}
_TYPOGRAPHY = "\u00a0’‘“”„«»–—…€£°§¿¡·•№、。，！？：；（）「」"
_SYMBOL = 9.0
# What is rarer than its characters suggest: a number's start, a digit beside a letter, a stop with no space after it.
_SURPRISES = [(re.compile("(?<!0)0"), 2.0), (re.compile("[aA]0|0[aA]"), 2.0), (re.compile("[.,;:!?)][aA]"), 3.0)]

# A shape has these in place of small letters, their capitals in place of capitals, and 0 for any digit.
_LETTER_OF = {"latin": "a", "cyrillic": "c", "greek": "g"}
_CAPITAL, _NEXT_CAPITAL, _CASE_CHANGE = 2.0, 0.5, 3.0
_TOKEN = re.compile("[aA0]+")
_ODD = re.compile("[aA]0|0[aA]|aA|AAa")
_ODD_OR_ACRONYM = re.compile(r"[aA]0|0[aA]|aA|AAa|\bA{2,5}\b")
_INNER_APOSTROPHE = re.compile(f"(?<![^\\W\\d_])[{APOSTROPHES}]|[{APOSTROPHES}](?![^\\W\\d_])")


class Layout:
    def __init__(self, shape: str) -> None:
        small = shape.lower()
        counts = {script: small.count(letter) for script, letter in _LETTER_OF.items()}
        self.letters = {script: count for script, count in counts.items() if count}
        classes = shape.replace("c", "a").replace("g", "a").replace("C", "A").replace("G", "A")
        self.cost = _case_cost(classes) + _other_cost(classes)
        self.cost += sum(cost * len(pattern.findall(classes)) for pattern, cost in _SURPRISES)
        # Passwords, hashes, leetspeak, camel case, and acronyms among small letters.
        odd = _ODD_OR_ACRONYM if "a" in classes else _ODD
        tokens = _TOKEN.finditer(classes) if odd.search(classes) else ()
        self.odd_tokens = [token.span() for token in tokens if odd.search(token[0])]
        words = [len(word) for word in classes.lower().translate(_WORDS_ONLY).split()]
        self.words = len(words)
        self.grouping = _grouping_cost(words)
        # Which letter model suits a search. Judging tries both when `grouping` allows.
        self.spaced = self.grouping is None or (self.words == 2 and sum(words) < 24)


@lru_cache(maxsize=512)
def _layout(shape: str) -> Layout:
    return Layout(shape)


def layout_of(text: str) -> Layout:
    return _layout(text.translate(_SHAPES))


def tidy(text: str) -> str:
    """The text as the models read it, with as many characters as a cipher counts in it."""
    if not text.isascii():
        text = re.sub("(?s).[\u0300-\u036f]+", "·", unicodedata.normalize("NFC", text))
    return text.replace("\r\n", "\n")


def without_quotes(text: str) -> str:
    """The text with only the apostrophes that stand inside a word."""
    return _INNER_APOSTROPHE.sub(" ", text) if "'" in text or not text.isascii() else text


@cache
def character_cost(character: str) -> float:
    """The cost of a character by itself, with no language to predict it."""
    for characters, cost in _PUNCTUATION.items():
        if character in characters:
            return cost
    if character.isascii() and character.isprintable():
        return _DIGIT if character.isalnum() else _SYMBOL
    if character in _TYPOGRAPHY:
        return 6.0
    if script_of(character):
        return 5.0
    if ord(character) in EAST_ASIAN:
        return _east_asian_costs()[ord(character) - EAST_ASIAN.start] / UNIT
    return NOT_TEXT if unicodedata.category(character) in ("Cc", "Cs", "Co", "Cn") else RARE_CHARACTER - 2


@cache
def _east_asian_costs() -> memoryview:
    return mapped("characters.bin")


def _shape(character: str) -> str:
    if script := script_of(character):
        return _LETTER_OF[script].upper() if character.isupper() else _LETTER_OF[script]
    return "0" if "0" <= character <= "9" else character


_SHAPES = Translation(_shape)
_WORDS_ONLY = Translation(lambda character: "a" if character == "a" else None if character in APOSTROPHES else " ")
_NO_LETTERS = str.maketrans("", "", "aA ")


def _case_cost(classes: str) -> float:
    if "a" not in classes:
        return _CAPITAL
    capitals = classes.count("A")
    runs = len(classes.translate(_CAPITALS_ONLY).split())
    changes = classes.count("aA") + classes.count("AAa")
    prose = _CAPITAL * runs + _NEXT_CAPITAL * (capitals - runs) + _CASE_CHANGE * changes
    return min(prose, 2 * _CASE_CHANGE + log(2) * (capitals + classes.count("a")))


_CAPITALS_ONLY = Translation(lambda character: "A" if character == "A" else " ")


def _other_cost(classes: str) -> float:
    others = classes.translate(_NO_LETTERS)
    if len(others) < 50:
        return _PUNCTUATION[" "] * classes.count(" ") + sum(map(character_cost, others))
    return _PUNCTUATION[" "] * classes.count(" ") + sum(character_cost(c) * n for c, n in Counter(others).items())


def _grouping_cost(words: list[int]) -> float | None:
    """The cost of saying that these word breaks mean nothing, or None when they plainly do."""
    if len(words) <= 1:
        return 2.0
    if len(set(words[:-1])) == 1 and words[-1] <= words[0] and (len(words) > 2 or words[0] >= 5):
        return 3.0 if words[0] == 5 else 6.0
    if len(words) > 8 and words.count(words[1]) > 0.8 * len(words):
        return 3.0 + 6.0 * (len(words) - words.count(words[1]))
    return 4.0 * len(words) if sum(words) > 14 * len(words) or max(words) > 30 else None

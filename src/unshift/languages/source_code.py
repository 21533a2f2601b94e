"""Source code, markup, JSON and addresses. Their marks follow each other in ways of their own, and their names repeat.

The marks are costed on a text's classes, in which `a` and `A` are any letter and `0` is any digit.
"""

import re
from functools import lru_cache
from itertools import compress
from math import log
from string import punctuation

from unshift import priors
from unshift.languages import NAMES
from unshift.languages.chances import length_cost
from unshift.languages.forms import without
from unshift.languages.layout import character_cost, classes_of, layout_of, other_characters_cost
from unshift.languages.model import UNIT, Model, model_of, table_of

# A URL, a path, an e-mail address or a file's name.
ADDRESS = re.compile(
    r"(?<![^\s(<\"'])(?:\w{2,8}://[^\s<>\"')]*[\w/]|[\w.~:-]{0,60}(?:[/\\][\w.-]*\w){2,}/?|[\w.@/-]{1,80}\w\.[^\W\d]\w{1,3})"
    r"(?![\w/])"
)
_SMALL = "[a-zß-öø-\u052f]"  # Beyond ASCII, a change of case starts no new word.
WORD = re.compile(f"[A-ZÀ-ÖØ-Þ]?{_SMALL}+|[A-ZÀ-ÖØ-Þ]+(?!{_SMALL})")

_HASH = "(?<![aA0])(?:[aA]*0+[aA]+0+[aA]|0+[aA]+0)[aA0]{3,}"
_TOKEN = re.compile(rf"({_HASH})|(a+)|(Aa+)|(A+(?!a))|(0+)|(  +|\t+)|(?s:.)")
_HASHES = re.compile(_HASH)
# Symbol 0 is any other character, and the pattern's groups come next.
_MARKS = {mark: symbol for symbol, mark in enumerate(f" \n{punctuation}", _TOKEN.groups + 1)}
SIZE, ORDER = len(_MARKS) + _TOKEN.groups + 1, 3
_DIGIT, _INDENT = 2.7, 1.5  # Each digit, with the chance of another, and the width of a gap.
_NEW, _AGAIN, _NOT_A_NAME = 0.2, 1.7, 1.5
_INITIALS = 0.7  # For each letter. Data is full of short codes, such as those of countries.
_RECENT = 20  # A word that is used again is one of about this many.


def symbols_in(classes: str) -> bytes:
    """One for each word, number, gap and mark, after two line ends."""
    symbols = (token.lastindex or _MARKS.get(token[0], 0) for token in _TOKEN.finditer(classes))
    return bytes([_MARKS["\n"]] * (ORDER - 1) + list(symbols))


def marks_cost(classes: str) -> float:
    """Of everything but which letters the words have, and which characters the hashes have."""
    symbols, table = symbols_in(classes), table_of("marks")
    grams = zip(symbols, symbols[1:], symbols[2:], strict=False)
    cost = sum(table[(first * SIZE + second) * SIZE + third] for first, second, third in grams) / UNIT
    cost += _DIGIT * _HASHES.sub("", classes).count("0") + _INDENT * symbols.count(_TOKEN.groups)
    return cost + other_characters_cost(classes)


@lru_cache(maxsize=64)
def addresses_in(text: str) -> tuple[list[str], str, float]:
    """They, the text without them, and their cost but for their names."""
    matches = list(ADDRESS.finditer(text))
    marks = sum(marks_cost(classes_of(match[0])) - log(priors.ADDRESS) for match in matches)
    return [match[0] for match in matches], without(text, matches), marks


@lru_cache(maxsize=64)
def code_and_prose(text: str) -> tuple[str, str, float]:
    """The lines of each kind, those of prose without their indents, and the cost of saying which is which."""
    lines = text.split("\n")
    is_code = [layout_of(line.strip()).is_source_code for line in lines]
    code = "\n".join(compress(lines, is_code))
    prose = "\n".join(line.strip() for line, kind in zip(lines, is_code, strict=True) if not kind)
    return code, prose, len(lines) * log(2) + character_cost("\n")


def names_cost(text: str, model: Model | None) -> float:
    """Of the rest. With no model, the words are random, but they still repeat."""
    words, cost = _new_words(text)
    if model is None:
        return cost + sum(length_cost(len(word)) + len(word) * log(26) for word in words)
    return cost + sum(_word_cost(word, model) for word in words)


@lru_cache(maxsize=64)
def _new_words(text: str) -> tuple[list[str], float]:
    """Each word where it first stands, and the cost of the repeats and of the hashes."""
    cost = 0.0
    for start, end in [found.span() for found in _HASHES.finditer(classes_of(text))]:
        token, text = text[start:end], text[:start] + " " * (end - start) + text[end:]
        size = 16 if re.fullmatch("[0-9a-f]+|[0-9A-F]+", token) else 36 if token.islower() or token.isupper() else 62
        cost += length_cost(len(token)) + len(token) * log(size)
    seen: dict[str, None] = {}
    for word in map(str.lower, WORD.findall(text)):
        cost += _AGAIN + log(min(len(seen), _RECENT)) if word in seen else _NEW
        seen[word] = None
    return list(seen), cost


@lru_cache(maxsize=8192)
def _word_cost(word: str, model: Model) -> float:
    """As a name, as initials, or as a word of the language, which comments and strings are in."""
    costs = [model_of(NAMES).cost(word), _INITIALS * max(len(word), 2) + len(word) * log(26)] if word.isascii() else []
    if model.symbols.space not in model.symbols.encode(word):
        costs.append(_NOT_A_NAME + model.cost(word))
    return min(costs, default=length_cost(len(word)) + len(word) * log(40))

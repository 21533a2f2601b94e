"""Leetspeak, such as `l33t`, costs what the words that it spells do, and the choice of the letters to replace."""

import re
from functools import lru_cache
from math import inf

from unshift.languages.chances import tossed
from unshift.languages.flags import BRACED
from unshift.languages.model import Model

# The letters that each sign stands for, with the cost of choosing that sign for that letter.
SIGNS = {
    "0": {"o": 0.0},
    "1": {"i": 0.1, "l": 0.1},
    "2": {"z": 0.0, "r": 3.0},
    "3": {"e": 0.0},
    "4": {"a": 0.15},
    "5": {"s": 0.15},
    "6": {"g": 0.8, "b": 2.5},
    "7": {"t": 0.05, "l": 3.0},
    "8": {"b": 0.1},
    "9": {"g": 0.6},
    "@": {"a": 2.0},
    "$": {"s": 2.0},
    "!": {"i": 2.5},
}
USUAL_LETTERS = str.maketrans({sign: next(iter(letters)) for sign, letters in SIGNS.items()})
# A writer replaces the letters of a group about as often as each other. Each has a beta prior for that rate.
_HABITS = {"aeio": (1.5, 0.7), "st": (0.6, 0.7), "bglz": (0.3, 1.2)}
_RARE_LETTER = 1.0  # About what replacing one of the last group costs beyond one of the others.
_MOST_DOUBTS = 8
_TOKEN = re.compile(r"[0-9A-Za-z@$]+")
_MIXED = re.compile(r"[0-9@$][A-Za-z]|[A-Za-z][0-9@$]")
_LONGEST_LEET = 20  # Characters of a token outside a flag. A longer one with digits is data.


@lru_cache(maxsize=16)
def signs_in(text: str) -> list[int]:
    """The places of the signs that may be letters: those in a flag, or all of them if much of the text is mixed."""
    spans = [flag.span(2) for flag in BRACED.finditer(text)]
    mixed = (len(token) for token in _TOKEN.findall(text) if len(token) <= _LONGEST_LEET and _MIXED.search(token))
    if not spans and 3 * sum(mixed) > len(text):
        spans = [(0, len(text))]
    return [at for span in spans for at in range(*span) if text[at] in SIGNS and text[at] != "!"]


def leet_cost(token: str, model: Model) -> float:
    """Of a token in small letters and signs."""
    letters = spelled(token, model)
    return model.cost(letters) + signs_cost(token, letters)


@lru_cache(maxsize=4096)
def spelled(token: str, model: Model) -> str:
    """The likeliest letters for a token in small letters and signs."""
    best = token.translate(USUAL_LETTERS)
    doubts = [at for at, sign in enumerate(token) if sign in "1267"][:_MOST_DOUBTS]
    if not doubts:
        return best

    def cost(letters: str) -> float:
        chosen = (SIGNS[token[at]][letters[at]] + _RARE_LETTER * (letters[at] in "bl") for at in doubts)
        return model.cost(letters) + sum(chosen)

    least = cost(best)
    for at in doubts:
        if token.startswith("11", at) and (doubled := cost(other := f"{best[:at]}ll{best[at + 2 :]}")) < least:
            best, least = other, doubled
    for at in doubts:
        for letter in SIGNS[token[at]].keys() - {best[at]}:
            if (changed := cost(other := best[:at] + letter + best[at + 1 :])) < least:
                best, least = other, changed
    return best


def signs_cost(written: str, letters: str) -> float:
    """Of writing these small letters so, for a writer of leetspeak."""
    replaced = [(sign, letter) for sign, letter in zip(written, letters, strict=True) if sign != letter]
    cost = sum(SIGNS[sign].get(letter, inf) for sign, letter in replaced)
    for group, prior in _HABITS.items():
        kept = sum(map(written.count, group))
        cost += tossed(sum(map(letters.count, group)) - kept, kept, prior)
    return cost

"""What decorates or numbers a text and says nothing. With no model, a cost is that of the form with random letters."""

import re
from functools import cache
from math import log

from unshift.languages.chances import length_cost
from unshift.languages.model import Model

ORNAMENTS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|([^\w\s.]|_)\1{6,}|([`~*#\0])\2{2,}")
LABELS = re.compile(r"(?m)^ {0,4}(?:[A-Za-z]?[0-9]{1,2}[.:)]|\(?[A-Za-z]\)|\([0-9]{1,2}\))(?= +[^\s0-9]|\n| +\Z)")
# What is put around a message once it is encrypted: those, tags, and labels or prompts such as 1. (2) Q3: c = > $
_TAG = r"</?(?:[abipq]|br|em|h[1-6]|li|td|tt|pre|div|code|span|strong)>"
_PROMPT = r"^(?:\(?[A-Za-z]?[0-9]{1,2}[.:)]|\(?[a-z]\)|[a-z] =|>+|\$|[-*•](?= \w)) "
AROUND = re.compile(f"(?m){ORNAMENTS.pattern}|{_TAG}|{_PROMPT}")
_ORNAMENT, _LABEL = 5.0, 4.0
# The odds of the letters that end a colour code, and that start a label.
_ENDINGS, _INITIALS = {"m": 0.9, "k": 0.05}, {"q": 0.3, "a": 0.2, "b": 0.12, "c": 0.1, "d": 0.06, "e": 0.04, "p": 0.03}
_ANOTHER_LETTER = 0.003
_GAPS, _SHORTEST_ALPHABET = "|\t ,", 10
_NO_GAPS = str.maketrans("", "", _GAPS)


def alphabets_in(text: str) -> list[re.Match[str]]:
    """Runs of the alphabet in order, as in the table of a key that is printed beside its puzzle."""
    letters = text.lower().translate(_NO_GAPS)
    return list(_alphabet().finditer(text)) if "efgh" in letters or "rstu" in letters else []


@cache
def _alphabet() -> re.Pattern[str]:
    gap = f"[{_GAPS}]{{0,3}}"
    in_order = "|".join(f"{chr(letter)}{gap}(?={chr(letter + 1)})" for letter in range(ord("a"), ord("z")))
    return re.compile(rf"(?i)\b(?:{in_order}){{{_SHORTEST_ALPHABET - 1},}}[a-z]\b")


def alphabet_cost(run: re.Match[str], model: Model | None) -> float:
    return _ORNAMENT + 2 * log(26)


def ornament_cost(ornament: re.Match[str], model: Model | None) -> float:
    return _ORNAMENT + length_cost(len(ornament[0])) + _characters_cost(ornament[0], _ENDINGS, model)


def label_cost(label: re.Match[str], model: Model | None) -> float:
    return _LABEL + _characters_cost(label[0], _INITIALS, model)


def _characters_cost(text: str, odds: dict[str, float], model: Model | None) -> float:
    letters = re.findall("[a-z]", text.lower())
    cost = sum(-log(odds.get(letter, _ANOTHER_LETTER)) if model else log(26) for letter in letters)
    return cost + log(10) * sum(map(str.isdigit, text))

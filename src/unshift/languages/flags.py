"""The forms that flags take in capture-the-flag contests. With no model, a cost is that of the form full of noise."""

import re
from math import log

from unshift import priors
from unshift.languages.chances import length_cost
from unshift.languages.model import Model

BRACED = re.compile(r"(?<![0-9A-Za-z])(?=[0-9]*[A-Za-z])([0-9A-Za-z]{2,24})\{([!-z|~][ -z|~]{1,200}[!-z|~])\}")
DASHED = re.compile(r"\b([A-Z]{3})-[A-Z]{4}-[0-9]{4}\b")
_ENDINGS = re.compile("(?:ctf|flag)$")
_YEAR = re.compile("(?<=[a-z])(?:20)?[0-9]{2}$")
_A_YEAR, _INITIALS, _RANDOM_NAME, _USUAL_CASE = 5.0, 1.0, 3.0, 1.0


def has_flag(text: str) -> bool:
    """Whether the text has a flag's shape, even with its letters encrypted."""
    return "{" in text or ("-" in text and DASHED.search(text) is not None)


def is_well_known(name: str) -> bool:
    """Whether the word before a brace is one that flags often have."""
    name = _YEAR.sub("", name.lower())
    return name in priors.FLAG_PREFIXES or name.endswith(("ctf", "flag"))


def is_random_flag(text: str) -> bool:
    """Whether the text is just a well-known flag that holds one token like a password, of both cases."""
    if "{" not in text or not (flag := BRACED.fullmatch(text.strip())):
        return False
    name, held = flag.groups()
    return is_well_known(name) and held.isalnum() and not (held.islower() or held.isupper() or held.istitle())


def opened(text: str, model: Model) -> str:
    """The text with each well-known flag replaced by the words that it holds."""
    if not has_flag(text):
        return text
    from unshift.languages.phrases import words_in

    text = DASHED.sub(lambda flag: "" if flag[1] in priors.DASHED_FLAGS else flag[0], text)
    return BRACED.sub(lambda flag: words_in(flag[2], model) if is_well_known(flag[1]) else flag[0], text)


def braced_cost(flag: re.Match[str], model: Model | None) -> float:
    from unshift.languages.phrases import phrase_cost

    name, held = flag.groups()
    cost = -log(priors.FLAG) + _case_cost(name) + _name_cost(name.lower(), model) + unless_english(model)
    return cost + phrase_cost(held, model)


def dashed_cost(flag: re.Match[str], model: Model | None) -> float:
    """Such as SKY-ABCD-1234."""
    is_known = model and flag[1] in priors.DASHED_FLAGS
    name = -log(priors.DASHED_FLAGS[flag[1]]) if is_known else 3 * log(26) + (_RANDOM_NAME if model else 0.0)
    return -log(priors.DASHED_FLAG) + name + unless_english(model) + 4 * log(26) + 4 * log(10)


def unless_english(model: Model | None) -> float:
    return -log(priors.FOREIGN_FLAG_OR_LEET) if model and model.language.code != "en" else 0.0


def _case_cost(name: str) -> float:
    is_usual = re.fullmatch("[A-Z]?[a-z]*[A-Z]*[0-9]*|[A-Z]+[a-z]*|(?:[A-Z][a-z]+)+[A-Z]*[0-9]*", name)
    return _USUAL_CASE if is_usual else 2 * _USUAL_CASE + log(2) * len(name)


def _name_cost(name: str, model: Model | None) -> float:
    """A well-known one, or a word or some initials, which often end in CTF."""
    name, years = _YEAR.subn("", name)
    if model is None:
        return years * _A_YEAR + _random_name(name)
    if name in priors.FLAG_PREFIXES:
        return years * _A_YEAR - log(priors.FLAG_PREFIXES[name])
    stem, endings = _ENDINGS.subn("", name)
    random = (_INITIALS if endings else _RANDOM_NAME) + _random_name(stem)
    cost = min(model.cost(stem), random) if stem.isalpha() else random
    return years * _A_YEAR - log(priors.SOME_CTF if endings else priors.OTHER_FLAG) + cost


def _random_name(name: str) -> float:
    return length_cost(len(name) or 1) + len(name) * log(26 if name.isalpha() else 62)

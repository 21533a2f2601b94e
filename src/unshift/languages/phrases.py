"""What a flag holds: words, leetspeak, numbers and random tokens, joined by some mark.

With no model, the cost is that of the same phrase when its letters and digits are random.
"""

import re
from collections import namedtuple
from functools import lru_cache
from math import log

from unshift.languages.chances import length_cost, repeated
from unshift.languages.layout import HUMP, character_cost
from unshift.languages.leetspeak import SIGNS, signs_cost, spelled
from unshift.languages.model import Model

_TOKEN = re.compile(r"(?:[0-9A-Za-z@$]|[!'](?=[0-9A-Za-z]))+")
_NUMBERED = re.compile(r"(.*[^0-9].*?)([0-9]+)")
_GAPS = {"_": 0.3, "-": 2.0, " ": 2.5}
_MARK, _MOST_FOR_A_MARK = 1.5, 5.0  # Any other gap costs the first, and up to the second for each character.
_GOING_ON, _ENDING = 0.3, 1.4  # After each token.
_LEETSPEAK, _NO_LEETSPEAK = -log(0.45), -log(0.55)
_RUN_TOGETHER = 1.0  # That the only token is several words.
_NUMBER_ON_A_WORD, _SMALL_NUMBER = 0.5, 3.5
_EACH_SIGN = 0.8  # About what `signs_cost` comes to, for choosing a token's reading before the others' are known.
_LONGEST_WORDS = 100
_NOISE = 1.0  # For naming the kind of characters, once they are known to be random.
# Each kind of random token: its characters, how many there are but for case, and its cost among words and alone.
_RANDOM = [
    (re.compile("[0-9]+"), 10, 2.5, 4.0),
    (re.compile("[0-9a-f]+"), 16, 3.5, 2.0),
    (re.compile("[a-z]+"), 26, 4.5, 4.5),
    (re.compile("[0-9a-z]+"), 36, 4.0, 3.5),
    (re.compile("[ -~]+"), 40, 6.0, 6.0),
]

# A token as `written` and as the `letters` that it spells. `rest` is the cost of what is no word in it.
_Reading = namedtuple("_Reading", "written letters rest")


@lru_cache(maxsize=1024)
def phrase_cost(text: str, model: Model | None) -> float:
    tokens, cost = _form(text)
    if not tokens:
        return cost
    random = _all_random([token.lower() for token in tokens], model)
    if model is None:
        return cost + random
    styles = dict.fromkeys(tuple(_reading(token, model, is_leet) for token in tokens) for is_leet in (True, False))
    return cost + min(random, *(_as_words(readings, model) for readings in styles))


def words_in(text: str, model: Model) -> str:
    """The words that a phrase spells, without its numbers and random tokens."""
    return " ".join(filter(None, (_reading(token, model, True).letters for token in _TOKEN.findall(text))))


def has_leetspeak(text: str, model: Model) -> bool:
    readings = [_reading(token, model, True) for token in _TOKEN.findall(text)]
    return 3 * sum(len(each.letters) for each in readings if each.written != each.letters) >= len(text)


@lru_cache(maxsize=256)
def _form(text: str) -> tuple[list[str], float]:
    """The tokens, and the cost of the gaps and of the capitals."""
    tokens, (first, *gaps) = _TOKEN.findall(text), _TOKEN.split(text)
    ends = filter(None, [first, *gaps[-1:]])
    cost = _GOING_ON * len(tokens) + _ENDING + sum(map(_marks_cost, ends)) + repeated(gaps[:-1])
    cost += sum(_GAPS.get(gap) or _marks_cost(gap) for gap in dict.fromkeys(gaps[:-1]))
    return tokens, cost + _case_cost(tokens)


def _marks_cost(marks: str) -> float:
    return _MARK + sum(
        min(character_cost(mark), _MOST_FOR_A_MARK) if " " <= mark <= "~" else character_cost(mark) for mark in marks
    )


def _case_cost(tokens: list[str]) -> float:
    """All small, all capitals, capitals that start words, or any."""
    text = "".join(tokens)
    capitals, small = sum(map(str.isupper, text)), sum(map(str.islower, text))
    if not capitals or not small:
        return 1.8 if capitals else 0.4
    inner = capitals - sum(token[0].isupper() for token in tokens)
    return min(2.0 + log(2) * len(tokens) + 2.0 * inner, 3.0 + log(2) * (capitals + small))


def _all_random(tokens: list[str], model: Model | None) -> float:
    text = "".join(tokens)
    kinds = ((size, alone) for pattern, size, _, alone in _RANDOM if pattern.fullmatch(text))
    letters = min(len(text) * log(size) + (alone if model else _NOISE) for size, alone in kinds)
    return letters + sum(length_cost(len(token)) for token in tokens)


def _random_cost(token: str) -> float:
    if token.isdigit() and len(token) <= 2:
        return _SMALL_NUMBER + log(int(token) + 4) + (token[0] == "0")
    kinds = ((size, prior) for pattern, size, prior, _ in _RANDOM if pattern.fullmatch(token))
    return length_cost(len(token)) + min(prior + len(token) * log(size) for size, prior in kinds)


def _as_words(readings: tuple[_Reading, ...], model: Model) -> float:
    written, letters = (" ".join(reading[part] for reading in readings) for part in (0, 1))
    cost = model.cost(letters)
    if len(readings) == 1:
        cost = min(cost, _RUN_TOGETHER + model.cost(letters, spaced=False))
    cost += _LEETSPEAK + signs_cost(written, letters) if written != letters else _NO_LEETSPEAK
    return cost + sum(reading.rest for reading in readings)


@lru_cache(maxsize=4096)
def _reading(token: str, model: Model, is_leet: bool) -> _Reading:
    """The cheapest: random characters, words, or words with a number after them."""
    if token.isalpha() and not is_leet:
        return _reading(token, model, True)
    readings = [_Reading("", "", _random_cost(token.lower()))]
    for form in dict.fromkeys([token.lower(), HUMP.sub(" ", token).lower()] if len(token) <= _LONGEST_WORDS else []):
        readings.append(_Reading(form, spelled(form, model), 0.0))
        if numbered := _NUMBERED.fullmatch(form):
            # The word may itself end in a sign or two.
            for end in range(numbered.end(1), min(numbered.end(1) + 3, len(form))):
                rest = _NUMBER_ON_A_WORD + _random_cost(form[end:])
                readings.append(_Reading(form[:end], spelled(form[:end], model), rest))

    def cost(reading: _Reading) -> float:
        words = min(model.cost(reading.letters), _RUN_TOGETHER + model.cost(reading.letters, spaced=False))
        return float(words + reading.rest + _EACH_SIGN * sum(map(reading.written.count, SIGNS)))

    return min((each for each in readings if is_leet or each.written == each.letters), key=cost)

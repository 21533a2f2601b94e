"""The things with a form of their own that may stand anywhere in a text: flags, places, dates, UUIDs and ornaments."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import log

from unshift.languages.flags import BRACED, DASHED, braced_cost, dashed_cost
from unshift.languages.model import Model
from unshift.languages.ornaments import LABELS, ORNAMENTS, alphabet_cost, alphabets_in, label_cost, ornament_cost

Cost = Callable[[re.Match[str], Model | None], float]
Found = tuple[re.Match[str], Cost]

_UUID = r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"
_A_UUID = 8.0
# A date, a time, a version or an IP address.
_JOINED = re.compile(r"(?<![\w.:/-])[0-9]{1,4}(?:([-:./])[0-9]{1,3}(?:\1[0-9]{1,4}){1,2}|:[0-9]{2})(?![\w/-]|\.[0-9])")
_JOINED_NUMBERS, _EACH_NUMBER = 5.0, 1.0
# Two things like angles, close together. Compiling the full pattern takes longer than most cracks do.
_LIKE_A_PLACE = re.compile(r"(?s)(?:[0-9](?:[.,][0-9]| ?[°º]| [0-9]{1,2} [0-9]).{0,24}?){2}")


@lru_cache(maxsize=256)
def forms_in(text: str) -> tuple[list[Found], str]:
    """Each with the function that costs it, and the text without them. Ciphers of letters leave most in place."""
    kinds: list[tuple[re.Pattern[str], Cost]] = [(BRACED, braced_cost)] if "{" in text else []
    if text.count("-") >= 2:
        kinds += [(DASHED, dashed_cost), (re.compile(_UUID), _uuid_cost)]
    if _LIKE_A_PLACE.search(text):
        from unshift.languages.coordinates import PLACE, place_cost

        kinds.append((PLACE, place_cost))
    runs = alphabets_in(text)
    found: list[Found] = [(run, alphabet_cost) for run in runs]
    text = without(text, runs)
    for pattern, cost in [*kinds, (_JOINED, _joined_cost), (ORNAMENTS, ornament_cost), (LABELS, label_cost)]:
        matches = list(pattern.finditer(text))
        found += [(match, cost) for match in matches]
        text = without(text, matches)
    return found, text


def flags_and_places(text: str) -> list[str]:
    others = (alphabet_cost, ornament_cost, label_cost, _uuid_cost, _joined_cost)
    return [match[0] for match, cost in forms_in(text)[0] if cost not in others]


def without(text: str, matches: list[re.Match[str]]) -> str:
    """The text with each match, and the spaces around it, closed up to one gap."""
    if not matches:
        return text
    starts, ends = [0, *(match.end() for match in matches)], [*(match.start() for match in matches), len(text)]
    return " ".join(filter(None, (text[start:end].strip(" ") for start, end in zip(starts, ends, strict=True))))


def _joined_cost(numbers: re.Match[str], model: Model | None) -> float:
    return _JOINED_NUMBERS + sum(_EACH_NUMBER + len(each) * log(10) for each in re.findall("[0-9]+", numbers[0]))


def _uuid_cost(uuid: re.Match[str], model: Model | None) -> float:
    return _A_UUID + 31 * log(16)

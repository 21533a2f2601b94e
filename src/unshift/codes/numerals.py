"""Numbers that are written without digits, or in a base that they do not name."""

import re
from collections.abc import Collection
from functools import cache

from unshift.codes.reader import GLANCE, PREFIXES

ANY_BASE = f"(?i:(?:{'|'.join(PREFIXES.values())})?[0-9a-f]+)"
_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ROMAN = ("i ii iii iv v vi vii viii ix", "x xx xxx xl l lx lxx lxxx xc", "c cc")
_COMMONEST_FIRST = " etaoinsrhldcumfpgwybvk.,_TAISxjqz'\nEONRHLDCUMFPGWYBVK{}0123456789!?XJQZ"


def with_digits(text: str) -> str:
    """The text with digits for its Roman numerals or English numbers, if nearly all its words are such."""
    head = text[:GLANCE].lower()
    words = re.findall("[a-z]+", head)[: -1 if len(text) > GLANCE else None]
    if not words or 10 * sum(map(_numerals().__contains__, words)) < 9 * len(words) or re.search("[0-9]", head):
        return text
    if all(word.endswith("ty") for word in re.findall("([a-z]+)-", head)):  # Else hyphens part the numbers.
        text = re.sub("(?i)(?<=ty)-", "", text)
    return re.sub("[A-Za-z]+", lambda word: _numerals().get(word[0].lower(), word[0]), text)


@cache
def _numerals() -> dict[str, str]:
    english = f"{_UNITS} {_TEENS}".split() + [ten + unit for ten in _TENS.split() for unit in ["", *_UNITS.split()[1:]]]
    units, tens, hundreds = (["", *place.split()] for place in _ROMAN)
    roman = [hundred + ten + unit for hundred in hundreds for ten in tens for unit in units]
    return {word: str(number) for words in (english, roman) for number, word in enumerate(words) if word}


def named_base(token: str) -> int | None:
    return next((base for base, prefix in PREFIXES.items() if re.match(f"(?i)(?:{prefix}).", token)), None)


def byte_in_any_base(token: str, bases: Collection[int]) -> int | None:
    """By its prefix, or else in whichever of the bases makes it the commonest character."""
    if base := named_base(token):
        token, bases = re.sub(f"(?i)^(?:{PREFIXES[base]})", "", token), [base]
    fitting = [base for base in bases if len(token) <= 8 and max(int(digit, 36) for digit in token) < base]
    values = [value for base in fitting if (value := int(token, base)) < 256]
    return min(values, key=lambda value: (_COMMONEST_FIRST.find(chr(value)) % 256, value < 32), default=None)

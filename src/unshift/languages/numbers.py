"""A text as random numbers, such as a date, a table or a list."""

import re
from math import lgamma, log

from unshift.languages.chances import length_cost, repeated
from unshift.languages.layout import character_cost

_LONGEST = 9  # Digits of a number that is drawn from a range, and not digit by digit.
_IN_ORDER = 2.0


def numbers_cost(text: str) -> float:
    """Their sizes and their gaps tend to repeat."""
    numbers, gaps = re.findall("[0-9]+", text), re.findall("[^0-9]+", text)
    sizes = [len(number) for number in numbers]
    cost = sum(sizes) * log(10) + len(set(sizes)) * log(5) + repeated(sizes)
    if len(numbers) > 1 and max(sizes) <= _LONGEST:
        cost = min(cost, _from_a_range([int(number) for number in numbers]) + _padding_cost(numbers))
    named = sum(character_cost(character) + 1 for gap in dict.fromkeys(gaps) for character in gap)
    return cost + named + repeated(gaps) + length_cost(len(numbers) or 1)


def _from_a_range(values: list[int]) -> float:
    """Drawn evenly up to the largest, and perhaps sorted."""
    size = max(values) + 1
    cost = length_cost(size) + 1 + len(values) * log(size)
    is_sorted = len(set(values)) == len(values) and sorted(values) in (values, values[::-1])
    return min(cost, cost + _IN_ORDER - lgamma(len(values) + 1)) if is_sorted else cost


def _padding_cost(numbers: list[str]) -> float:
    padded = sum(number != str(int(number)) for number in numbers)
    return _IN_ORDER * (padded if len(set(map(len, numbers))) > 1 else bool(padded))

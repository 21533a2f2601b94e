"""The Nihilist cipher, and its keys.

A cell's digits run from 1 to 5, so the sums in a column leave only a few choices for its key letter. The square is
found with the likeliest of those, and then a beam finds the repeating key.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, cycle

from unshift.ciphers import pictures
from unshift.ciphers.keyed import SQUARE, LettersToSigns, keyed, keyword, shortest_keyword
from unshift.ciphers.keys import spelled
from unshift.errors import quoted
from unshift.families.openings import READ, text_of
from unshift.families.vigenere.keys import SpelledSpace, key_cost, length_cost, periods
from unshift.native.cells import Choosing
from unshift.native.kernels import Tableau
from unshift.search.arrangements import Arrangement
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Shifts
from unshift.search.readers import alphabet_reader, latin_languages
from unshift.search.rough import RoughReader
from unshift.search.solving import key_trials, leading_keys, solve, word_trials
from unshift.search.spaces import KeySpace

_NUMBERS = [10 * row + column for row in range(1, 6) for column in range(1, 6)]
_CELL_OF = {number: cell for cell, number in enumerate(_NUMBERS)}
_GREATEST_SUM = 2 * _NUMBERS[-1]
_FEWEST_SUMS, _PERIODS_TRIED, _SQUARES_TRIED = 12, 3, 6


class Nihilist(LettersToSigns):
    """Adds the numbers of a letter's cell and of the repeating key's, each a row and a column counted from 1."""

    name = "nihilist"
    key_hint = "with key,square, such as maple,garden"
    letters, signs, fewest_parts, most_parts = SQUARE, "0-9", 2, 2
    key: str
    square: str

    def __init__(self, key: str, square: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(key=keyword(key, SQUARE), square=keyed(square, SQUARE))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        letters = self.letters_in(plain)
        terms = zip(letters, self._numbers(letters), cycle(self.key), cycle(self._numbers(self.key)))
        return pictures.Picture(
            "A letter's number is its row and its column. The number of the key's next letter is added to it.",
            pictures.square(self.square, 5, top="12345", side="12345", holds="plain"),
            pictures.tokens(
                [(str(own + added), letter, f"+{added} {key}", str(own)) for letter, own, key, added in terms]
            ),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.key, shortest_keyword(self.square, SQUARE))

    def _numbers(self, letters: str) -> Iterator[int]:
        return (_NUMBERS[self.square.index(letter)] for letter in letters)

    def _written(self, text: str) -> str:
        pairs = zip(self._numbers(self.letters_in(text)), cycle(self._numbers(self.key)))
        return " ".join(str(number + added) for number, added in pairs)

    def _read(self, text: str) -> str:
        self._signs_in(text)
        letters = []
        for number, added in zip(_sums(text), cycle(self._numbers(self.key))):
            if number - added not in _CELL_OF:
                raise self._refusal(f"{quoted(number)} less the key's {added} is no cell", "Check the key")
            letters.append(self.square[_CELL_OF[number - added]])
        return "".join(letters)


def _sums(text: str) -> list[int]:
    """Some write them in two digits each, so that 104 is 04."""
    numbers = map(int, re.findall("1(?:0[0-9]|10)(?![0-9])|[0-9]{1,2}", text))
    return [number + 100 * (number <= _GREATEST_SUM - 100) for number in numbers]


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = text_of(layer)
    sums = [] if re.search(r"[^\W0-9]", text) else _sums(text)[:READ]
    if len(sums) < (1 if constraints.is_named else _FEWEST_SUMS):
        return
    choices = {period: _choices(sums, period) for period in periods(len(sums), constraints)}
    # A multiple of a period that fits says nothing new.
    fitting = [period for period in choices if all(choices[period])]
    fitting = [period for period in fitting if not any(period % other == 0 for other in fitting if 1 < other < period)]
    first: dict[KeySpace, int] = {}
    for language, cost in latin_languages(constraints).items():
        reader = RoughReader(alphabet_reader(language, cost, SQUARE), 3)
        for period in fitting[:_PERIODS_TRIED]:
            height = min(len(sums) // period, 40)
            columns = [(sums[start::period][:height], added) for start, added in enumerate(choices[period])]
            ways = bytes(_CELL_OF[total - each] for column, added in columns for each in added for total in column)
            starts = array("i", accumulate(map(len, choices[period]), initial=0))
            kernel = Choosing(ways, starts, height, reader.letter_prices())
            first[KeySpace(reader, Arrangement(25, 12_000, 2.5, glance=96), kernel, lambda key: (), 0.0)] = period
    trials = word_trials(first, layer, constraints, budget, budget.allowance / 2)
    if not (trials and trials[0].saving > 0.2 * len(sums)):
        trials += key_trials(first, budget, budget.allowance / 2)
    spaces = (
        _space(sums, first[space], space, square, constraints) for space, square in leading_keys(trials, _SQUARES_TRIED)
    )
    yield from solve(spaces, layer, constraints, budget)


def _choices(sums: list[int], period: int) -> list[list[int]]:
    """For each column, the key's numbers that leave only cells."""
    columns = (set(sums[start::period]) for start in range(period))
    return [[added for added in _NUMBERS if all(total - added in _CELL_OF for total in column)] for column in columns]


def _space(sums: list[int], period: int, first: KeySpace, square: bytes, constraints: Constraints) -> KeySpace:
    reader = alphabet_reader(first.reader.language, first.reader.cost, SQUARE)
    added = [_NUMBERS[square.index(letter)] for letter in range(len(SQUARE))]
    table = bytes(square[_CELL_OF.get(total - each, 0)] for total in range(_GREATEST_SUM + 1) for each in added)
    allowed = {place: bytes(map(added.index, choices)) for place, choices in enumerate(_choices(sums, period))}
    shifts = Shifts(period, bytes(len(SQUARE)), partial(key_cost, reader))
    shifts.limits = allowed
    tableau = Tableau(table, len(SQUARE), array("i", sums), array("i", range(len(sums))), period)
    cost = constraints.ciphers[Nihilist.name] + length_cost(period) + first.cost_of(square) - first.cost
    space = SpelledSpace(reader, shifts, tableau, partial(_steps, square), cost)
    space.other_words = first.words_of(square)
    return space


def _steps(square: bytes, key: bytes) -> Steps:
    return (Nihilist(spelled(key, SQUARE), spelled(square, SQUARE)),)

"""The Quagmires, or Vigenère with keyed alphabets, and their keys.

The alphabets are found first, with each column's shift chosen by its letters' frequencies. A beam then finds the
repeating key under the best of them.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterator
from functools import partial
from itertools import cycle, product
from math import lgamma, log

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.keyed import LetterForLetter, keyed, keyword, random_keyword, shortest_keyword
from unshift.ciphers.keys import shortest_period, spelled
from unshift.families.openings import READ, codes_of, text_of
from unshift.families.vigenere.keys import SpelledSpace, key_cost, length_cost, periods
from unshift.languages import Language
from unshift.native.cells import Sliding
from unshift.native.kernels import Tableau
from unshift.search.arrangements import Arrangement, Labels, labelled
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Shifts
from unshift.search.readers import LetterReader, alphabet_reader, latin_languages
from unshift.search.rough import RepeatsReader, RoughReader
from unshift.search.solving import best_keys, hints_for, key_trials, leading_keys, solve, word_trials
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

_SIZE, _STRAIGHT = len(LATIN), bytes(range(len(LATIN)))
# Whether the plain and the cipher alphabet are keyed by one word, in types III, II and I, with estimates of shares.
_TYPES = {(True, True): 0.5, (False, True): 0.2, (True, False): 0.15}
_TWO_WORDS = 0.15
_LONGEST_PERIOD, _PERIODS_TRIED, _FEWEST_ROWS = 20, 4, 5
_ROWS_TO_ALIGN, _FEWEST_SHUFFLED = 20, 150
_LATER_STAGES = 4  # Times less work than finding the alphabets takes.
_RULED_OUT = 10.0  # Nats against a period.
_ALPHABETS_TRIED, _HINTS_TRIED = 12, 30

# The two alphabets, the periods to try with them, the cost of stating them, and their keywords.
Alphabets = namedtuple("Alphabets", "plain cipher periods cost words")


class Quagmire(LetterForLetter):
    """Slides the `cipher` alphabet along the `plain` one, so that each key letter stands under its first letter.

    Each alphabet is a keyword, or whole. An empty one is a-z, so this is all four types and the keyed Vigenère.
    """

    name = "quagmire"
    key_hint = "with key,plain,cipher, such as maple,garden,garden: the last two are keywords, and may be empty"
    most_parts = 3
    key: str
    plain: str
    cipher: str

    def __init__(self, key: str, plain: str = "", cipher: str = "", *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(key=keyword(key), plain=keyed(plain or "a"), cipher=keyed(cipher or "a"))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        first, second = random_keyword(chance), random_keyword(chance)
        alphabets = chance.choice([f"{first},{first}"] * 3 + [first, f",{second}", f"{first},{second}"])
        return f"{random_keyword(chance)},{alphabets}"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        side = list(dict.fromkeys(self.key))
        rows = "".join((2 * self.cipher)[self.cipher.index(letter) :][:_SIZE] for letter in side)
        alphabets = [
            pictures.square(self.plain, _SIZE, "The plain alphabet", holds="plain"),
            pictures.square(
                rows, _SIZE, "The cipher alphabet, from each key letter", keyword=pictures.keyword_of(self.cipher)
            ),
        ]
        return pictures.Picture(
            "The key letter in the middle picks the row that starts with it. A plain letter becomes the one below it.",
            pictures.squares(alphabets, 1),
            pictures.tokens(list(zip(self.letters_in(secret), self.letters_in(plain), cycle(self.key)))),
        )

    def _arguments(self) -> tuple[object, ...]:
        words = (shortest_keyword(each) * (each != LATIN.letters) for each in (self.plain, self.cipher))
        return (self.key, *words)

    def _replaced(self, letters: str, decrypt: bool) -> str:
        source, target, sign = (self.cipher, self.plain, -1) if decrypt else (self.plain, self.cipher, 1)
        pairs = zip(map(source.index, letters), cycle(map(self.cipher.index, self.key)))
        return "".join(target[(cell + sign * shift) % _SIZE] for cell, shift in pairs)


class _SlidAlphabet(Arrangement):
    """One wrong letter moves all those after it, in every column, so only a hot search finds its way."""

    keyed_heat, keyed_moves, keyed_near_moves = 4.9, 6000, 4000


def by_words(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(layer, constraints, budget, by_words=True)


def shuffled(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(layer, constraints, budget, by_words=False)


def _proposals(layer: Layer, constraints: Constraints, budget: Budget, by_words: bool) -> Iterator[Proposal]:
    letters, languages = codes_of(layer, constraints, LATIN.letters)[:READ], latin_languages(constraints)
    if len(letters) < (1 if by_words else _FEWEST_SHUFFLED) or not languages:
        return iter(())
    found = [*_of_one_alphabet(letters, layer, constraints, budget, by_words)]
    budget.allowance /= _LATER_STAGES
    if by_words:
        every_period = periods(len(letters), constraints)
        hinted = (each for language in languages for each in _hinted(language, hints_for(layer, constraints)))
        found += [(language, alphabets._replace(periods=every_period)) for language, alphabets in hinted]
    else:
        found += _of_two_alphabets(letters, layer, constraints, budget)
    spaces = (space for language, alphabets in found for space in _spaces(layer, constraints, language, alphabets))
    return solve(spaces, layer, constraints, budget)


def _hinted(language: Language, hints: tuple[str, ...]) -> Iterator[tuple[Language, Alphabets]]:
    """A short text cannot show which alphabets are right, so the user's words all get a beam."""
    words = [word for word in hints[:_HINTS_TRIED] if word.isascii() and word.isalpha()]
    pairs = [(word * plain, word * cipher, share) for word in words for (plain, cipher), share in _TYPES.items()] + [
        (one, other, _TWO_WORDS / 4) for one, other in product(words[:4], repeat=2) if one != other
    ]
    for plain, cipher, share in pairs:
        one, other = (bytes(map(LATIN.find, keyed(word or "a"))) for word in (plain, cipher))
        named = tuple(dict.fromkeys(filter(None, (plain, cipher))))
        yield language, Alphabets(one, other, (), log(2 * len(words) / share), named)


def _of_one_alphabet(
    letters: bytes, layer: Layer, constraints: Constraints, budget: Budget, by_words: bool
) -> Iterator[tuple[Language, Alphabets]]:
    kinds: dict[KeySpace, tuple[bool, bool, int, float]] = {}
    for language, cost in latin_languages(constraints).items():
        reader = RoughReader(alphabet_reader(language, cost, LATIN.letters), 2)
        for (period, doubt), (sides, share) in product(_likely_periods(letters, constraints).items(), _TYPES.items()):
            part = _SlidAlphabet(_SIZE, moves=24_000, heat=4.0, fewest=_ROWS_TO_ALIGN * period, glance=READ)
            kernel = Sliding(letters[: 50 * period], period, reader.letter_prices(), *sides)
            space = KeySpace(reader, part, kernel, lambda key: (), doubt + period * log(_SIZE) / 2 - log(share))
            kinds[space] = (*sides, period, -log(share))
    work = budget.allowance / 2
    trials = word_trials(kinds, layer, constraints, budget, work) if by_words else key_trials(kinds, budget, work)
    keys = leading_keys(trials, _ALPHABETS_TRIED * budget.effort)
    if keys:  # It may be a letter or two away, as a keyword that no list has is from one that is listed.
        space, key = keys[0]
        keys += [(space, near) for strategy in space.part.strategies(space) for near in strategy.near(space, key)]
    for space, key in keys:
        is_plain, is_cipher, period, cost = kinds[space]
        cost += space.cost_of(key) - space.cost
        plain, cipher = (key if is_keyed else _STRAIGHT for is_keyed in (is_plain, is_cipher))
        yield space.reader.language, Alphabets(plain, cipher, [period], cost, space.words_of(key))


def _of_two_alphabets(
    letters: bytes, layer: Layer, constraints: Constraints, budget: Budget
) -> Iterator[tuple[Language, Alphabets]]:
    """Under the right cipher alphabet the columns line up, whatever the plain one. What is left is a cryptogram."""
    languages, period = latin_languages(constraints), next(iter(_likely_periods(letters, constraints)), len(letters))
    if len(letters) < _ROWS_TO_ALIGN * period:
        return
    reader = RepeatsReader(min(languages, key=languages.__getitem__), letters, _SIZE)
    reader.letters, part = LATIN.letters, Arrangement(_SIZE, glance=READ)
    space = KeySpace(reader, part, Sliding(letters, period, b"", False, True), lambda key: (), 0.0)
    for _, cipher in leading_keys(word_trials([space], layer, constraints, budget, budget.allowance / 2), 2):
        aligned = space.kernel.plain(cipher)
        readers = (alphabet_reader(language, cost, LATIN.letters) for language, cost in languages.items())
        spaces = [labelled(each, aligned, lambda key: (), 0.0, Labels) for each in readers]
        for inner, plain in best_keys(spaces, constraints.without_cribs(), budget)[:1]:
            cost = space.cost_of(cipher) + inner.cost_of(plain) - inner.cost - log(_TWO_WORDS)
            words = (*inner.words_of(plain), *space.words_of(cipher))
            plain = bytes(map(LATIN.find, keyed(words[0]))) if inner.words_of(plain) else plain
            yield inner.reader.language, Alphabets(plain, cipher, [period], cost, words)


def _likely_periods(letters: bytes, constraints: Constraints) -> dict[int, float]:
    """The likeliest first, each with the nats against it: under the right one, a column is as uneven as writing."""

    def cost(period: int) -> float:
        columns, weight = [letters[start::period] for start in range(period)], 1.2
        own = sum(
            lgamma(column.count(letter) + weight) - lgamma(weight) for column in columns for letter in set(column)
        )
        return sum(lgamma(len(column) + _SIZE * weight) - lgamma(_SIZE * weight) for column in columns) - own

    usual = range(2, min(len(letters) // _FEWEST_ROWS, _LONGEST_PERIOD) + 1)
    costs = {period: cost(period) + length_cost(period) for period in constraints.key_lengths(usual)}
    likeliest = sorted(costs, key=costs.__getitem__)[: _PERIODS_TRIED * constraints.effort]
    doubts = {period: costs[period] - costs[likeliest[0]] for period in likeliest}
    return {period: doubt for period, doubt in doubts.items() if doubt < _RULED_OUT * constraints.effort}


def _spaces(layer: Layer, constraints: Constraints, language: Language, alphabets: Alphabets) -> Iterator[KeySpace]:
    plain, cipher = alphabets.plain, alphabets.cipher
    reader = LetterReader(Frame(layer, language, LATIN, constraints.languages[language], text_of(layer)[:READ]))
    cells, steps = [cipher.index(letter) for letter in _STRAIGHT], reader.advancing_steps("letters")["letters"]
    table = bytes(plain[(cell - shift) % _SIZE] for cell in cells for shift in cells)
    for period in alphabets.periods:
        shifts = Shifts(period, bytes(_SIZE), partial(key_cost, reader))
        cost = constraints.ciphers[Quagmire.name] + alphabets.cost + length_cost(period)
        space = SpelledSpace(
            reader, shifts, Tableau(table, _SIZE, reader.rows, steps, period), partial(_steps, alphabets), cost
        )
        space.other_words = alphabets.words
        yield space


def _steps(alphabets: Alphabets, key: bytes) -> Steps:
    parts = (shortest_period(key), alphabets.plain, alphabets.cipher)
    return (Quagmire(*(spelled(part, LATIN.letters) for part in parts)),)

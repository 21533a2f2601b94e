"""The family of ciphers that a text's statistics point to."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import exp, log
from operator import mul
from typing import Literal, NamedTuple

from unshift import priors
from unshift.alphabets import Alphabet
from unshift.analysis.coincidence import (
    LONGEST_PERIOD,
    Period,
    any_order_cost,
    columns_of,
    period_of,
    positions_of,
    usual_coincidence,
)
from unshift.analysis.encoding import likeliest_code
from unshift.catalog import Row
from unshift.families.shifts.ciphers import Caesar
from unshift.languages import LANGUAGES, Language
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.frequencies import coincidence
from unshift.languages.layout import layout_of
from unshift.languages.model import model_of
from unshift.languages.symbols import script_of

_EXCERPT = 400  # Characters enough to tell the languages apart.
_RAREST = 2e-4  # Names and loans bring in any letter now and then.
_DATA_RUN = 20  # Characters. Leetspeak words are shorter.
_MOST_UNEVEN = 0.18  # Over twice any language's index of coincidence.
_NEARLY_EVEN = 1.06  # Under an autokey, letters match about this much more often than random ones.

Family = Literal["none", "readable", "shift", "rearranged", "substitution", "repeating-key", "flat", "encoded"]


class Resemblance(NamedTuple):
    """The likeliest family, and its chance against the others.

    A repeating key has a `period`, and encoded text may have a `code`.
    """

    family: Family
    chance: float
    language: Language
    alphabet: Alphabet
    period: Period | None = None
    advance: str = "letters"
    code: Row | None = None


class _Setting(NamedTuple):
    """A language and an alphabet that it is shifted over. `cost` is that of stating the two, in nats."""

    cost: float
    language: Language
    alphabet: Alphabet


def resemblance_of(passage: str, language: Language | None) -> Resemblance:
    scripts = layout_of(passage).letters
    script = max(scripts, key=scripts.__getitem__, default="latin")
    languages = [language] if language else [each for each in LANGUAGES.values() if each.script == script]
    total = sum(each.share for each in languages)
    settings = [
        _Setting(-log(each.share / total * share), each, Alphabet(name))
        for each in languages
        for name, share in each.alphabets
    ]
    usual = min(settings, key=lambda setting: setting.cost)
    if code := likeliest_code(passage):
        return Resemblance("encoded", 1.0, usual.language, usual.alphabet, code=code[0])
    settings = [setting for setting in settings if positions_of(passage, setting.alphabet, "letters")]
    if not settings:
        return Resemblance("none", 1.0, usual.language, usual.alphabet)
    wrapped = _is_wrapped(passage)
    if not wrapped and (shift := _as_shift(passage, settings)):
        return shift
    if wrapped or _is_unlike_writing(passage):
        return Resemblance("encoded", 1.0, usual.language, usual.alphabet)

    explanations = sorted(_by_frequencies(passage, settings), key=lambda explanation: explanation[0])
    chances: dict[Family, float] = {}
    for cost, found in explanations:
        chances[found.family] = chances.get(found.family, 0.0) + exp(explanations[0][0] - cost)
    best = max((found for _, found in explanations), key=lambda found: chances[found.family])
    return best._replace(chance=chances[best.family] / sum(chances.values()))


def _as_shift(passage: str, settings: list[_Setting]) -> Resemblance | None:
    """The shift under which the passage is likelier as words than as random letters, if there is one."""

    def cost(text: str, setting: _Setting, key: int) -> float:
        plaintext = Caesar(key, setting.alphabet).decrypt(text)
        return setting.cost + log(len(setting.alphabet)) + text_cost(plaintext, setting.language)

    keys = [(setting, key) for setting in settings for key in range(len(setting.alphabet))]
    keys.sort(key=lambda choice: cost(passage[:_EXCERPT], *choice))
    # An opening can be in another language than the rest, so its runners-up get a hearing too.
    least, (_, language, alphabet), key = min(
        ((cost(passage, setting, key), setting, key) for setting, key in keys[:8]), key=lambda entry: entry[0]
    )
    saved = noise_cost(passage) - least
    if saved <= 0:
        return None
    if key == 0:
        # Every alphabet explains readable text alike, so chart the one that has the most of its letters.
        own = [Alphabet(name) for name, _ in language.alphabets]
        alphabet = max(own, key=lambda each: len(positions_of(passage, each, "letters")))
    return Resemblance("shift" if key else "readable", 1 / (1 + exp(-saved)), language, alphabet)


def _is_wrapped(passage: str) -> bool:
    """Base64 and hexadecimal put their letters in long runs with digits, which the models excuse as passwords."""
    tokens = (passage[start:end] for start, end in layout_of(passage).odd_tokens if end - start >= _DATA_RUN)
    wrapped = sum(sum(map(str.isalpha, token)) for token in tokens if not token.isalpha())
    return 2 * wrapped > sum(map(str.isalpha, passage))


def _is_unlike_writing(passage: str) -> bool:
    """ROT47 leaves more symbols than letters, and Bacon's cipher only two different letters."""
    counts = Counter(filter(str.isalpha, passage.lower()))
    if counts.total() >= _DATA_RUN and coincidence(list(counts.values())) > _MOST_UNEVEN:
        return True
    return 2 * counts.total() < len("".join(passage.split()))


def _by_frequencies(passage: str, settings: list[_Setting]) -> Iterator[tuple[float, Resemblance]]:
    """What the letters cost under each family, with every key of the family counted in, so none has to be found."""
    letters = Counter(letter for letter in passage if script_of(letter) == settings[0].language.script)
    settings = [
        _Setting(cost + _outside_cost(letters, language, alphabet), language, alphabet)
        for cost, language, alphabet in settings
    ]
    key_lengths: dict[Alphabet, list[tuple[str, list[list[int]]]]] = {}
    for cost, language, alphabet in sorted(settings, key=lambda setting: setting.cost):
        size = len(alphabet)
        counts = columns_of(positions_of(passage, alphabet, "letters"), 1, size)[0]
        rows = _letter_costs(language, alphabet)
        mixed = any_order_cost(counts, usual_coincidence(language, alphabet))
        costs: dict[Family, float] = {
            "rearranged": _either([sum(map(mul, counts, rows[0])), _any_shift_cost(counts, rows)]),
            # Unless Atbash is named here, a key word of equal letters would explain it best.
            "substitution": _either([mixed, _any_shift_cost(counts[::-1], rows)]),
            "flat": _either([sum(counts) * log(size), any_order_cost(counts, _NEARLY_EVEN / size)]),
        }
        for family, more in costs.items():
            yield cost + more - log(priors.UNREAD_FAMILIES[family]), Resemblance(family, 0.0, language, alphabet)

        # Any kindred language shows the key's length, so only the likeliest tries them all.
        if alphabet not in key_lengths:
            key_lengths[alphabet] = _likely_key_lengths(passage, language, alphabet)
        for advance, columns in key_lengths[alphabet]:
            more = _key_cost(advance, columns, language, alphabet) - log(priors.UNREAD_FAMILIES["repeating-key"])
            yield cost + more, Resemblance("repeating-key", 0.0, language, alphabet, period_of(columns), advance)


def _likely_key_lengths(passage: str, language: Language, alphabet: Alphabet) -> list[tuple[str, list[list[int]]]]:
    steps = {advance: positions_of(passage, alphabet, advance) for advance in priors.ADVANCE}
    longest = min(LONGEST_PERIOD, len(steps["letters"]) // 2)
    choices = [
        (advance, columns_of(positions, length, len(alphabet)))
        for advance, positions in steps.items()
        for length in range(2, longest + 1)
    ]
    return sorted(choices, key=lambda choice: _key_cost(choice[0], choice[1], language, alphabet))[:6]


def _key_cost(advance: str, columns: list[list[int]], language: Language, alphabet: Alphabet) -> float:
    """The cost of columns that are each shifted (Vigenère), mirrored and shifted (Beaufort), or mixed at will."""
    rows, usual = _letter_costs(language, alphabet), usual_coincidence(language, alphabet)
    shifted = sum(_any_shift_cost(column, rows) for column in columns)
    mirrored = sum(_any_shift_cost(column[::-1], rows) for column in columns)
    mixed = sum(any_order_cost(column, usual) for column in columns) - log(priors.MIXED_ALPHABETS)
    return _either([shifted, mirrored, mixed]) + log(LONGEST_PERIOD / priors.ADVANCE[advance])


def _outside_cost(letters: Counter[str], language: Language, alphabet: Alphabet) -> float:
    """The cost of which letters are in the alphabet, and of those that are not, which a cipher leaves alone."""
    shares = dict(zip(language.letters, model_of(language).frequencies(language.letters), strict=True))
    inside = sum(shares.get(letter, 0.0) for letter in alphabet.letters)
    return -sum(
        count * log(inside if alphabet.find(letter) >= 0 else shares.get(letter.lower()[0], 0.0) + _RAREST)
        for letter, count in letters.items()
    )


@cache
def _letter_costs(language: Language, alphabet: Alphabet) -> list[list[float]]:
    """What each letter costs, under each shift."""
    costs = [-log(share + _RAREST) for share in model_of(language).frequencies(alphabet.letters)]
    return [costs[-key:] + costs[:-key] for key in range(len(alphabet))]


def _any_shift_cost(counts: list[int], rows: list[list[float]]) -> float:
    return _either([sum(map(mul, counts, row)) for row in rows])


def _either(costs: list[float]) -> float:
    """The cost when any one of these equally likely explanations will do."""
    least = min(costs)
    return least - log(sum(exp(least - cost) for cost in costs) / len(costs))

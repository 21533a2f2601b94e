"""Letter statistics, as data, and the family of ciphers that they point to."""

import codecs
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import compress
from math import exp, lgamma, log
from operator import mul
from typing import Literal, NamedTuple

from unshift.alphabets import Alphabet
from unshift.ciphers.simple import Caesar
from unshift.languages import LANGUAGES, Language
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.languages.model import model_of
from unshift.languages.symbols import script_of
from unshift.native.rewriting import tally

LONGEST_PERIOD = 20
_OPENING = 60  # Characters shown of each shift.
_EXCERPT = 400  # Characters enough to tell the languages apart.
_RAREST = 2e-4  # Names and loans bring in any letter now and then.
_MOST_MARKS = 32  # Unicode's stream-safe format allows 30 on a letter.
# Estimates of how often a text that no shift reads is of each kind, and of how a key word moves on.
_SHARES = {"rearranged": 0.02, "substitution": 0.38, "repeating-key": 0.4, "flat": 0.2}
_ADVANCES = {"letters": 0.85, "all": 0.15}
_MIXED_ALPHABETS = 0.02  # The share of repeating keys that pick whole alphabets, not shifts.
_DATA_RUN = 20  # Characters. Leetspeak words are shorter.
_MOST_UNEVEN = 0.18  # Over twice any language's index of coincidence.
_NEARLY_EVEN = 1.06  # Under an autokey, letters match about this much more often than random ones.

Family = Literal["none", "readable", "shift", "rearranged", "substitution", "repeating-key", "flat", "encoded"]


class Shift(NamedTuple):
    key: int
    score: float  # Bits a letter by which the language explains this reading better than chance does.
    start: str


class Period(NamedTuple):
    period: int
    index_of_coincidence: float


class Resemblance(NamedTuple):
    """The likeliest family, and its chance against the others. A repeating key has a `period`."""

    family: Family
    chance: float
    language: Language
    alphabet: Alphabet
    period: Period | None = None
    advance: str = "letters"


@dataclass(frozen=True)
class Analysis:
    """`counts` covers every letter of the text, and the rest the letters of the resemblance's alphabet in a sample."""

    counts: Mapping[str, int]
    resemblance: Resemblance
    shifts: tuple[Shift, ...]
    periods: tuple[Period, ...]
    sampled_letters: int

    @property
    def letters(self) -> int:
        return sum(self.counts.values())

    @property
    def index_of_coincidence(self) -> float:
        return _coincidence(list(self.counts.values()))

    @property
    def observed(self) -> dict[str, float]:
        """Each letter's share of the text's uses of the alphabet."""
        counts = {letter: self.counts.get(letter, 0) for letter in self.resemblance.alphabet.letters}
        return {letter: count / (sum(counts.values()) or 1) for letter, count in counts.items()}

    @property
    def expected(self) -> dict[str, float]:
        """The same in the language."""
        letters = self.resemblance.alphabet.letters
        return dict(zip(letters, model_of(self.resemblance.language).frequencies(letters), strict=True))

    @property
    def language_coincidence(self) -> float:
        return _usual_coincidence(self.resemblance.language, self.resemblance.alphabet)

    @property
    def random_coincidence(self) -> float:
        return 1 / len(self.resemblance.alphabet)

    @property
    def best_shift(self) -> Shift:
        return max(self.shifts, key=lambda shift: shift.score)


def analyze(chunks: Iterable[bytes], sample: str, passage: str, language: Language | None = None) -> Analysis:
    """`chunks` is the whole text in UTF-8. Periods come from `sample`, and scores from the shorter `passage`."""
    sample, passage = tidy(sample), tidy(passage)
    resemblance = _resemblance(passage, language)
    alphabet = resemblance.alphabet
    counts: Counter[str] = Counter()
    for letter, count in _count_letters(chunks).items():
        counts[_small(letter, alphabet)] += count
    positions = _positions(sample, alphabet, "letters")
    longest = min(LONGEST_PERIOD, len(positions) // 2)
    periods = (_period(_columns(positions, length, len(alphabet))) for length in range(1, longest + 1))
    opening = " ".join(sample.split(maxsplit=_OPENING))[:_OPENING]
    if not _positions(opening, alphabet, "letters"):
        opening = " ".join(passage.split())[:_OPENING]
    shifts = _shifts(passage, opening, resemblance.language, alphabet)
    return Analysis(dict(sorted(counts.items())), resemblance, tuple(shifts), tuple(periods), len(positions))


def _count_letters(chunks: Iterable[bytes]) -> dict[str, int]:
    counts = array("q", [0]) * 0x110000
    held = ""
    for text in codecs.iterdecode(chunks, "utf-8", "replace"):
        # The next chunk may bring marks for the last letter, so the end waits.
        text = unicodedata.normalize("NFC", held + text)
        tally(text[:-_MOST_MARKS].encode(), counts)
        held = text[-_MOST_MARKS:]
    tally(held.encode(), counts)
    return {chr(point): counts[point] for point in compress(range(len(counts)), counts) if chr(point).isalpha()}


def _small(letter: str, alphabet: Alphabet) -> str:
    """The alphabet knows that Turkish I is the capital of ı."""
    position = alphabet.find(letter)
    return alphabet.letters[position] if position >= 0 else letter.lower()[0]


def _coincidence(counts: list[int]) -> float:
    total = sum(counts)
    return sum(count * (count - 1) for count in counts) / max(total * (total - 1), 1)


def _positions(text: str, alphabet: Alphabet, advance: str) -> bytes:
    """For each step of a key word, the position in the alphabet of the character that it meets, or 255."""
    positions = text.translate({ord(character): alphabet.find(character) % 256 for character in set(text)})
    return positions.encode("latin-1").replace(b"\xff", b"\xff" if advance == "all" else b"")


def _columns(positions: bytes, period: int, size: int) -> list[list[int]]:
    """The letter counts under each letter of a key of this length."""
    return [list(map(positions[start::period].count, range(size))) for start in range(period)]


def _period(columns: list[list[int]]) -> Period:
    return Period(len(columns), sum(map(_coincidence, columns)) / len(columns))


def _shifts(passage: str, opening: str, language: Language, alphabet: Alphabet) -> Iterator[Shift]:
    letters = len(_positions(passage, alphabet, "letters"))
    noise = noise_cost(passage)
    for key in range(len(alphabet) if letters else 0):
        cipher = Caesar(key, alphabet)
        saved = noise - text_cost(cipher.decrypt(passage), language)
        yield Shift(key, saved / log(2) / letters, cipher.decrypt(opening))


class _Setting(NamedTuple):
    """A language and an alphabet that it is shifted over. `cost` is that of stating the two, in nats."""

    cost: float
    language: Language
    alphabet: Alphabet


def _resemblance(passage: str, language: Language | None) -> Resemblance:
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
    settings = [setting for setting in settings if _positions(passage, setting.alphabet, "letters")]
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
        alphabet = max(own, key=lambda each: len(_positions(passage, each, "letters")))
    return Resemblance("shift" if key else "readable", 1 / (1 + exp(-saved)), language, alphabet)


def _is_wrapped(passage: str) -> bool:
    """Base64 and hexadecimal put their letters in long runs with digits, which the models excuse as passwords."""
    tokens = (passage[start:end] for start, end in layout_of(passage).odd_tokens if end - start >= _DATA_RUN)
    wrapped = sum(sum(map(str.isalpha, token)) for token in tokens if not token.isalpha())
    return 2 * wrapped > sum(map(str.isalpha, passage))


def _is_unlike_writing(passage: str) -> bool:
    """ROT47 leaves more symbols than letters, and Bacon's cipher only two different letters."""
    counts = Counter(filter(str.isalpha, passage.lower()))
    if counts.total() >= _DATA_RUN and _coincidence(list(counts.values())) > _MOST_UNEVEN:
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
        counts = _columns(_positions(passage, alphabet, "letters"), 1, size)[0]
        rows = _letter_costs(language, alphabet)
        mixed = _any_order_cost(counts, _usual_coincidence(language, alphabet))
        costs: dict[Family, float] = {
            "rearranged": _either([sum(map(mul, counts, rows[0])), _any_shift_cost(counts, rows)]),
            # Unless Atbash is named here, a key word of equal letters would explain it best.
            "substitution": _either([mixed, _any_shift_cost(counts[::-1], rows)]),
            "flat": _either([sum(counts) * log(size), _any_order_cost(counts, _NEARLY_EVEN / size)]),
        }
        for family, more in costs.items():
            yield cost + more - log(_SHARES[family]), Resemblance(family, 0.0, language, alphabet)

        # Any kindred language shows the key's length, so only the likeliest tries them all.
        if alphabet not in key_lengths:
            key_lengths[alphabet] = _likely_key_lengths(passage, language, alphabet)
        for advance, columns in key_lengths[alphabet]:
            more = _key_cost(advance, columns, language, alphabet) - log(_SHARES["repeating-key"])
            yield cost + more, Resemblance("repeating-key", 0.0, language, alphabet, _period(columns), advance)


def _likely_key_lengths(passage: str, language: Language, alphabet: Alphabet) -> list[tuple[str, list[list[int]]]]:
    steps = {advance: _positions(passage, alphabet, advance) for advance in _ADVANCES}
    longest = min(LONGEST_PERIOD, len(steps["letters"]) // 2)
    choices = [
        (advance, _columns(positions, length, len(alphabet)))
        for advance, positions in steps.items()
        for length in range(2, longest + 1)
    ]
    return sorted(choices, key=lambda choice: _key_cost(choice[0], choice[1], language, alphabet))[:6]


def _key_cost(advance: str, columns: list[list[int]], language: Language, alphabet: Alphabet) -> float:
    """The cost of columns that are each shifted (Vigenère), mirrored and shifted (Beaufort), or mixed at will."""
    rows, usual = _letter_costs(language, alphabet), _usual_coincidence(language, alphabet)
    shifted = sum(_any_shift_cost(column, rows) for column in columns)
    mirrored = sum(_any_shift_cost(column[::-1], rows) for column in columns)
    mixed = sum(_any_order_cost(column, usual) for column in columns) - log(_MIXED_ALPHABETS)
    return _either([shifted, mirrored, mixed]) + log(LONGEST_PERIOD / _ADVANCES[advance])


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


@cache
def _usual_coincidence(language: Language, alphabet: Alphabet) -> float:
    return sum(share * share for share in model_of(language).frequencies(alphabet.letters))


def _any_shift_cost(counts: list[int], rows: list[list[float]]) -> float:
    return _either([sum(map(mul, counts, row)) for row in rows])


def _any_order_cost(counts: list[int], coincidence: float) -> float:
    """The cost of letters whose frequencies are unknown, but about this uneven: a Dirichlet prior."""
    weight = (1 - coincidence) / (len(counts) * coincidence - 1)
    whole = weight * len(counts)
    return lgamma(sum(counts) + whole) - lgamma(whole) - sum(lgamma(n + weight) - lgamma(weight) for n in counts if n)


def _either(costs: list[float]) -> float:
    """The cost when any one of these equally likely explanations will do."""
    least = min(costs)
    return least - log(sum(exp(least - cost) for cost in costs) / len(costs))

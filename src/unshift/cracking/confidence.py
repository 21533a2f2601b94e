"""Turns the ranking's costs into the chance that a reading is right.

Readings compete by their probabilities, softened by a temperature because the models are imperfect.
Three rivals, each a way of being wrong, compete with them:

- the letters are noise;
- the text has some structure, but is in a cipher or a language that we lack;
- the cipher is right, but the search missed the key.
"""

from dataclasses import dataclass
from math import exp, inf
from operator import ne
from typing import NamedTuple

from unshift.ciphers.keyword import KeywordCipher
from unshift.ciphers.simple import Substitution
from unshift.cracking.ranking import Ranking, Reading

CONFIDENT = 0.9
_NEGLIGIBLE = 1e-6


class Calibration(NamedTuple):
    """Costs in nats, and savings over noise in nats a letter. `tools/fit_confidence.py` fits them."""

    temperature: float
    noise: float
    unknown: float
    unknown_saves: float
    missed: float
    missed_saves: float


# For ciphers whose keys are all tried, and for those whose keys are searched.
LISTED = Calibration(1.2, 2.0, 6.0, 0.3, 4.0, 0.3)
SEARCHED = Calibration(1.5, 2.0, 6.0, 0.3, 4.0, 0.6)


class Evidence(NamedTuple):
    """Costs relative to the best reading's."""

    readings: list[float]
    noise: float
    noise_under_best_key: float
    letters: int
    searched: bool


def evidence(ranking: Ranking, readings: list[Reading]) -> Evidence:
    best = readings[0]
    return Evidence(
        [reading.total - best.total for reading in readings],
        ranking.cheapest_noise() - best.total,
        best.key_cost + ranking.noise_under(best) - best.total,
        best.letters,
        isinstance(best.cipher, KeywordCipher | Substitution),
    )


def chances(evidence: Evidence, fit: Calibration) -> list[float]:
    """The chance that each reading is exactly right."""
    rivals = [
        evidence.noise + fit.noise,
        evidence.noise + fit.unknown - fit.unknown_saves * evidence.letters,
        evidence.noise_under_best_key + fit.missed - fit.missed_saves * evidence.letters,
    ]
    least = min(0.0, *rivals)
    weights = [exp((least - cost) / fit.temperature) for cost in evidence.readings + rivals]
    total = sum(weights)
    return [weight / total for weight in weights[: -len(rivals)]]


def nearly_same(reading: Reading, other: Reading) -> bool:
    """Whether nine in ten of the reading's letters are right if the other is."""
    if reading is other or reading.total == inf:
        return reading is other
    same_length = len(reading.plaintext) == len(other.plaintext)
    return same_length and 10 * sum(map(ne, reading.plaintext, other.plaintext)) <= reading.letters


@dataclass(frozen=True)
class Odds:
    """The readings that could be right, each with the chance that it is."""

    likely: list[tuple[Reading, float]]

    @classmethod
    def of(cls, ranking: Ranking, readings: list[Reading]) -> "Odds":
        facts = evidence(ranking, readings)
        pairs = zip(readings, chances(facts, SEARCHED if facts.searched else LISTED), strict=True)
        return cls([(reading, chance) for reading, chance in pairs if chance > _NEGLIGIBLE])

    def confidence(self, reading: Reading) -> float:
        return round(sum((chance for other, chance in self.likely if nearly_same(reading, other)), 0.0), 4)

    def unsettled(self, reading: Reading) -> tuple[int, ...]:
        """The places in the reading's key whose letters the text leaves in doubt."""
        cipher = reading.cipher
        if not isinstance(cipher, KeywordCipher | Substitution):
            return ()
        keys = [
            (other.cipher.key, chance)
            for other, chance in self.likely
            if isinstance(other.cipher, type(cipher)) and len(other.cipher.key) == len(cipher.key)
        ]
        total = sum(chance for _, chance in keys)
        doubtful = {
            place
            for place, letter in enumerate(cipher.key)
            if sum(chance for key, chance in keys if key[place] == letter) < CONFIDENT * total
        }
        return tuple(sorted(doubtful | _unused(reading, cipher)))


def _unused(reading: Reading, cipher: KeywordCipher | Substitution) -> set[int]:
    """The places in the key that no letter of the text meets."""
    text = reading.view.focus
    if isinstance(cipher, Substitution):
        present = set(map(cipher.alphabet.find, set(text)))
        absent = {place for place, letter in enumerate(cipher.key) if cipher.alphabet.find(letter) not in present}
        return absent if len(absent) > 1 else set()  # One missing letter has only one place left.
    period = len(cipher.key)
    is_letter = [cipher.alphabet.find(character) >= 0 for character in text[: 20 * period + 200]]
    steps = is_letter if cipher.advance == "all" else list(filter(None, is_letter))
    return {place for place in range(period) if not any(steps[place::period])}

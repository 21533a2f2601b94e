"""Turns the ranking's costs into the chance that a reading is right.

Readings compete by their probabilities, softened by a temperature because the models are imperfect.
Three rivals, each a way of being wrong, compete with them:

- the letters are noise;
- the text has some structure, but is in a cipher or a language that we lack;
- the cipher is right, but the search missed the key.

So do the readings in `alternatives`, which are never shown.
"""

import re
from collections import namedtuple
from math import exp, inf, log
from operator import ne

from unshift.alphabets import folded
from unshift.ciphers.keyword import KeywordCipher
from unshift.ciphers.simple import Substitution
from unshift.cracking.hints import Hints
from unshift.cracking.ranking import Ranking, Reading
from unshift.languages import SCRIPTS
from unshift.languages.costs import text_cost
from unshift.languages.layout import layout_of

CONFIDENT = 0.9
_NEGLIGIBLE = 1e-6


# A temperature, then costs in nats and savings over noise in nats a letter. `tools/fit_confidence.py` fits them.
Calibration = namedtuple("Calibration", "temperature noise unknown unknown_saves missed missed_saves")

# For ciphers whose keys are all tried, and for those whose keys are searched.
LISTED = Calibration(1.00, 30.00, 7.10, 0.36, 8.65, 0.32)
SEARCHED = Calibration(1.20, 4.26, 9.87, 0.26, 8.00, 0.60)


class Evidence:
    """Costs relative to the best reading's."""

    def __init__(self, ranking: Ranking, readings: list[Reading]) -> None:
        best = readings[0]
        self.readings = [reading.total - best.total for reading in readings]
        self.noise = ranking.cheapest_noise() + _worth_of_hints(ranking.hints, best) - best.total
        self.noise_under_best_key = best.key_cost + ranking.noise_under(best) - best.total
        self.letters = best.letters
        self.searched = isinstance(best.cipher, (KeywordCipher, Substitution))

    def chances(self, fit: Calibration) -> list[float]:
        """The chance that each reading is exactly right."""
        rivals = [
            self.noise + fit.noise,
            self.noise + fit.unknown - fit.unknown_saves * self.letters,
            self.noise_under_best_key + fit.missed - fit.missed_saves * self.letters,
        ]
        least = min(*self.readings, *rivals)
        weights = [exp((least - cost) / fit.temperature) for cost in self.readings + rivals]
        total = sum(weights)
        return [weight / total for weight in weights[: -len(rivals)]]


def _worth_of_hints(hints: Hints, best: Reading) -> float:
    """How unlikely, in nats, the crib and the pins would be to fit a plaintext that nobody has seen."""
    if not hints.pins and not hints.crib:
        return 0.0
    size = len(SCRIPTS[best.language.script])
    pinned = len(set(map(folded, hints.pins)) & set(folded(best.view.focus)))
    return sum(log(max(size - earlier, 1)) for earlier in range(pinned)) + worth_of_crib(hints, best)


def worth_of_crib(hints: Hints, best: Reading) -> float:
    """What its letters cost where they stand, less the choice of that place."""
    text, layout = best.plaintext, layout_of(best.plaintext)
    if not hints.crib or not (span := hints.crib_span(text, layout.grouping is None)):
        return 0.0
    start, end = span
    rest = text[:start] + re.sub(r"[^\W\d_]", "", text[start:end]) + text[end:]
    saved = (best.cost - best.key_cost - layout.cost) - (text_cost(rest, best.language) - layout_of(rest).cost)
    most = (len(text) - len(rest)) * log(len(SCRIPTS[best.language.script]))
    return max(min(saved, most) - log(max(len(layout.words), best.letters / 5)), 0.0)


def nearly_same(reading: Reading, other: Reading) -> bool:
    """Whether nine in ten of the reading's letters are right if the other is."""
    if reading is other:
        return True
    same_length = len(reading.plaintext) == len(other.plaintext)
    return same_length and 10 * sum(map(ne, reading.plaintext, other.plaintext)) <= reading.letters


class Odds:
    """The readings that could be right, each with the chance that it is."""

    def __init__(self, ranking: Ranking, readings: list[Reading]) -> None:
        evidence = Evidence(ranking, readings)
        chances = evidence.chances(SEARCHED if evidence.searched else LISTED)
        self.likely = [pair for pair in zip(readings, chances, strict=True) if pair[1] > _NEGLIGIBLE]

    def confidence(self, reading: Reading) -> float:
        if reading.total == inf:
            return 0.0
        return round(sum((chance for other, chance in self.likely if nearly_same(reading, other)), 0.0), 4)

    def unsettled(self, reading: Reading) -> tuple[int, ...]:
        """The places in the reading's key whose letters the text leaves in doubt."""
        cipher = reading.cipher
        if not isinstance(cipher, (KeywordCipher, Substitution)):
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
        return tuple(sorted(doubtful | cipher.unused_places(reading.view.focus)))

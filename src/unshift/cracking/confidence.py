"""Turns the ranking's costs into the chance that a reading is right.

Readings compete by their probabilities, softened by a temperature because the models are imperfect.
Four rivals, each a way of being wrong, compete with them:

- the letters are noise;
- a part of the text is plain, and the rest is noise;
- the text has some structure, but is in a cipher or a language that we lack;
- the cipher is right, but the search missed the key.

So does the best reading that lacks a crib, which is never shown.
"""

import re
from collections import namedtuple
from math import exp, inf, log
from operator import ne

from unshift import priors
from unshift.alphabets import folded
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.languages import SCRIPTS
from unshift.languages.costs import exact_parts, text_cost
from unshift.languages.flags import has_flag, is_random_flag
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints

CONFIDENT = 0.9
BELIEVABLE = 0.1
_NEGLIGIBLE = 1e-6


# A temperature, then costs in nats and savings over noise in nats a letter. `tools/fit_confidence.py` fits them.
Calibration = namedtuple("Calibration", "temperature noise data unknown unknown_saves missed missed_saves")

# For ciphers whose keys are all tried, and for those whose keys are searched.
LISTED = Calibration(1.00, 10.51, 3.69, 7.81, 0.45, 10.97, 0.46)
SEARCHED = Calibration(1.15, 14.47, -2.19, 7.02, 0.16, 8.53, 1.12)


class Evidence:
    """Costs relative to the best reading's."""

    def __init__(self, ranking: Ranking, readings: list[Reading]) -> None:
        best = readings[0]
        worth = _worth_of_hints(ranking.constraints, best)
        self.readings = [reading.total - best.total for reading in readings]
        self.noise = ranking.cheapest_noise() + worth - best.total
        self.noise_under_best_key = best.key_cost + best.outcome.noise - best.total
        # A text that was brought to be cracked probably hides something. One that has given up a secret may not.
        unreadable = -log(priors.UNREADABLE_PART) if best.steps else 0.0
        self.part_as_noise = ranking.cheapest_part_as_noise() + unreadable + worth - best.total
        # Digits and symbols are often a hash or a list, which nobody encrypted. Random letters are rare,
        # but some chain of codes turns any letters into such data.
        self.may_be_data = not ranking.layers[0].layout.is_writing or _is_decoded_to_data(best)
        if self.may_be_data and best.own_steps and _is_jumble(best.outcome.focus):
            self.noise += log(priors.JUMBLE_UNDER_A_KEY)
        self.letters = best.letters
        if best.steps and not best.own_steps and is_random_flag(best.plaintext):  # It was never going to be words.
            self.letters, self.part_as_noise = 0, inf
        self.searched = not best.job.method.exhaustive

    def chances(self, fit: Calibration) -> list[float]:
        """The chance that each reading is exactly right."""
        rivals = [
            self.noise + (fit.data if self.may_be_data else fit.noise),
            self.part_as_noise,
            self.noise + fit.unknown - fit.unknown_saves * self.letters,
            self.noise_under_best_key + fit.missed - fit.missed_saves * self.letters,
        ]
        least = min(*self.readings, *rivals)
        weights = [exp((least - cost) / fit.temperature) for cost in self.readings + rivals]
        total = sum(weights)
        return [weight / total for weight in weights[: -len(rivals)]]


def _is_decoded_to_data(reading: Reading) -> bool:
    text = reading.outcome.focus
    is_decoded = any(not step.in_place for step in reading.layer.steps)
    return is_decoded and not has_flag(text) and (_is_jumble(text) or not layout_of(text).is_writing)


def _is_jumble(text: str) -> bool:
    """Whether it is mostly tokens of mixed case or with digits, which some key makes of any data."""
    in_odd_tokens = sum(end - start for start, end in layout_of(text).odd_tokens)
    return not has_flag(text) and 2 * in_odd_tokens > sum(map(str.isalnum, text))


def _worth_of_hints(constraints: Constraints, best: Reading) -> float:
    """How unlikely, in nats, the cribs and the pins would be to fit a plaintext that nobody has seen."""
    if not constraints.pins and not constraints.cribs:
        return 0.0
    size, ciphertext = len(SCRIPTS[best.language.script]), folded(best.layer.focus)
    pinned = sum(folded(letter) in ciphertext for letter in constraints.pins)
    return sum(log(max(size - earlier, 1)) for earlier in range(pinned)) + worth_of_cribs(constraints, best)


def worth_of_cribs(constraints: Constraints, best: Reading) -> float:
    """What their letters cost where they stand, less the choice of those places."""
    from unshift.search.cribs import crib_span

    text, worth = best.outcome.pieces()[0], 0.0
    layout = layout_of(text)
    for crib in constraints.cribs:
        if span := crib_span(crib, text):
            start, end = span
            rest = text[:start] + re.sub(r"[^\W\d_]", "", text[start:end]) + text[end:]
            with_it, without = (text_cost(each, best.language) - layout_of(each).cost for each in (text, rest))
            most = (len(text) - len(rest)) * log(len(SCRIPTS[best.language.script]))
            worth += max(min(with_it - without, most) - log(max(len(layout.words), best.letters / 5)), 0.0)
            text = rest
    return worth


def agrees(reading: Reading, other: Reading) -> bool:
    """Whether the reading is right if the other is: nearly in its letters, and exactly in its flags and places."""
    exact = [] if reading is other else exact_parts(reading.plaintext)
    return nearly_same(reading, other) and (not exact or exact_parts(other.plaintext) == exact)


def nearly_same(reading: Reading, other: Reading) -> bool:
    """Whether nine in ten of the reading's letters are right if the other is."""
    if reading is other:
        return True
    if reading.steps and not other.steps:  # However little the steps change, they are wrong if none was needed.
        return False
    own, others = reading.plaintext, other.plaintext
    most = sum(layout_of(own).letters.values()) // 10
    if len(own) == len(others) and _differences(own, others) <= most:
        return True
    # Dialects of a code differ in their gaps, some ciphers add letters, and cuts differ in their ends.
    is_cut_alike = reading.layer.scope == other.layer.scope
    texts = (each.outcome.pieces()[0] if is_cut_alike else each.plaintext for each in (reading, other))
    own, others = ("".join(filter(str.isalnum, text)) for text in texts)
    return min(_differences(own, others), _differences(own[::-1], others[::-1])) <= most


def _differences(text: str, other: str) -> int:
    return sum(map(ne, text, other)) + abs(len(text) - len(other))


class Odds:
    """The readings that could be right, each with the chance that it is."""

    def __init__(self, ranking: Ranking, readings: list[Reading]) -> None:
        evidence = Evidence(ranking, readings)
        chances = evidence.chances(SEARCHED if evidence.searched else LISTED)
        self.likely = [pair for pair in zip(readings, chances, strict=True) if pair[1] > _NEGLIGIBLE]

    def confidence(self, reading: Reading, *, roughly: bool = False) -> float:
        """The chance that nine in ten letters are right, and unless `roughly`, all of each flag and place."""
        is_right_with = nearly_same if roughly else agrees
        chance = sum((chance for other, chance in self.likely if is_right_with(reading, other)), 0.0)
        chance *= reading.layer.certainty
        return round(chance * priors.MEANT_AS_NOISE if chance and reading.has_unexplained_part else chance, 4)

    def unsettled(self, reading: Reading) -> tuple[int, ...]:
        """The places in the last step's key that the text leaves in doubt."""
        if not reading.own_steps or not (own := (cipher := reading.own_steps[-1]).key_places()):
            return ()
        rivals = [(other.own_steps[-1], chance) for other, chance in self.likely if other.own_steps]
        keys = [(rival.key_places(), chance) for rival, chance in rivals if type(rival) is type(cipher)]
        keys = [(key, chance) for key, chance in keys if len(key) == len(own)]
        total = sum(chance for _, chance in keys)
        doubtful = {
            place
            for place, letter in enumerate(own)
            if sum(chance for key, chance in keys if key[place] == letter) < CONFIDENT * total
        }
        return tuple(sorted(doubtful | cipher.unused_places(reading.layer.focus)))

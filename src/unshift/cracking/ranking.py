"""The one judge. A reading's cost is that of its text plus that of stating how to get it."""

from math import exp, inf, log

from unshift import priors
from unshift.alphabets import folded
from unshift.ciphers.base import Cipher
from unshift.cracking.agenda import Job
from unshift.cracking.readings import Outcome, Reading
from unshift.errors import UnshiftError
from unshift.languages import Language
from unshift.languages.costs import is_other_writing, least_noise_cost
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps

_CLEAR_LEAD = 8.0
_SHORTEST_DECODED = 3  # Letters and digits of a part. Some code makes so few of any scrap of a program.
_CHEAPEST_TEXT = 8  # Nats, and one a character for less. A longer focus may still be a short text in many codes.


class Ranking:
    def __init__(self, constraints: Constraints) -> None:
        self.constraints = constraints
        self.best: Reading | None = None
        self.layers: list[Layer] = []  # Each may be just noise.
        self.file: tuple[Layer, str] | None = None  # A layer that is a known kind of file, and that kind.
        self.other_noise: list[float] = []  # What the message costs as the noise that solvers have proposed.
        self.keywords: dict[Cipher, tuple[str, ...]] = {}  # That a proposal's first step names for them all.
        self._readings: dict[str, Reading] = {}
        self._outcomes: dict[tuple[Layer, Steps], tuple[Outcome | None, set[Language]]] = {}

    def offer(self, layer: Layer, steps: Steps, language: Language, cost: float, job: Job) -> Reading | None:
        """Judge a proposal. The answer is the reading of its plaintext, or None if the constraints rule it out."""
        if (entry := self._outcomes.get((layer, steps))) is None:
            entry = self._outcomes[layer, steps] = (self.allowed_outcome(layer, steps), set())
        outcome, offered = entry
        if outcome is None:
            return None
        if language.script not in layout_of(outcome.focus).letters and (steps or not is_other_writing(outcome.focus)):
            return None
        known = self._readings.get(outcome.plaintext)
        if language in offered:
            return known
        offered.add(language)
        reading = Reading(layer, steps, outcome, language, layer.cost + cost, job)
        if known:
            total = min(known.total, reading.cost) - log(1 + exp(-abs(known.total - reading.cost)))
            reading = min(known, reading, key=lambda each: each.cost)
            reading.total = total
        self._readings[outcome.plaintext] = reading
        if self.best is None or self.best is known or reading.total < self.best.total:
            self.best = reading
        return reading

    def add(self, layer: Layer) -> None:
        """Any layer may be just noise. But numbers beside plain words speak for the reading that leaves them alone."""
        if layer.steps and layer.scope == "all":
            from unshift.codes.files import kind_of_file

            if kind := kind_of_file(layer.message.read(0, 300)):
                self.file = (layer, kind)
        is_numbers = layer.is_cut and layer.has_ranges and 3 * sum(map(str.isdigit, layer.focus)) > len(layer.focus)
        if not (is_numbers and (reading := self._readings.get(layer.text))):
            self.layers.append(layer)
            return
        numbers = least_noise_cost(layer.focus) - log(priors.JUST_NUMBERS)
        reading.total = min(reading.total, reading.key_cost + layer.unsampled + layer.outside_cost + numbers)
        self.best = min(self.best or reading, reading, key=lambda each: each.total)

    def readings(self) -> list[Reading]:
        return sorted(self._readings.values(), key=lambda reading: reading.total)

    def cheapest_noise(self) -> float:
        """The cost of the message as noise: bare, inside some of the codes that were tried, or under the best key."""
        costs = [layer.noise for layer in self.layers if layer.scope == "all" and not layer.is_remainder]
        if best := self.best:
            costs += [best.key_cost + best.outcome.noise, best.layer.noise + best.layer.unread]
        return min(costs + self.other_noise)

    def cheapest_part_as_noise(self) -> float:
        """The same, if only a part is noise."""
        return min(
            (layer.noise for layer in self.layers if layer.scope != "all" and not layer.is_remainder), default=inf
        )

    def lead(self) -> float:
        """By how many nats the best reading beats noise."""
        return self.cheapest_noise() - self.best.total if self.best else -inf

    def is_ahead(self) -> bool:
        return self.lead() >= _CLEAR_LEAD

    def is_explained(self) -> bool:
        """Whether the best reading is so like prose that no costlier key is worth a search, if any is left."""
        best = self.best
        return best is not None and self.is_ahead() and (self.constraints.lists_every_key or best.is_like_prose)

    def leaves_a_part(self) -> bool:
        """Whether the best reading has a large stretch that is no writing, or one that is likelier to be noise."""
        best = self.best
        return not best or best.has_unexplained_part or (not best.steps and self.cheapest_part_as_noise() < best.total)

    def is_hopeless(self, layer: Layer) -> bool:
        """Whether the layer would lose even if its focus were as cheap as any text can be."""
        least = layer.cost + layer.outside_cost - layer.unread + min(len(layer.focus), _CHEAPEST_TEXT)
        return self.best is not None and least > self.best.total + _CLEAR_LEAD

    def allowed_outcome(self, layer: Layer, steps: Steps) -> Outcome | None:
        constraints = self.constraints
        if layer.is_cut and not steps:  # The layer that it was cut from has the same text.
            return None
        if constraints.required_code and all(step.name != constraints.required_code for step in layer.steps):
            return None
        try:
            outcome = Outcome(layer, steps)
        except UnshiftError:  # Such as a key that would make a brace inside braces, and so cannot have been used.
            return None
        if layer.is_cut and outcome.plaintext == layer.text:
            return None
        if steps and layer.has_ranges and sum(layout_of(outcome.focus).letters.values()) < _fewest_letters(layer):
            return None
        if layer.steps and layer.has_ranges and sum(map(str.isalnum, outcome.focus)) < _SHORTEST_DECODED:
            return None
        # In a longer message a crib may lie outside the sample, so it is checked at the end.
        if constraints.cribs and outcome.sampled.is_whole and not _has_cribs(outcome, constraints.cribs):
            return None
        return outcome if not constraints.pins or _obeys(layer, outcome, constraints.pins) else None


def _fewest_letters(part: Layer) -> int:
    """That a key for a part must give. Some key makes a word of any abbreviation, or of a few decoded numbers."""
    if not part.is_remainder:
        return 4
    return 6 if part.is_cut else 12


def _has_cribs(outcome: Outcome, cribs: tuple[str, ...]) -> bool:
    from unshift.search.cribs import crib_span

    texts = [outcome.plaintext, *outcome.pieces()]
    return all(any(crib_span(crib, text) for text in texts) for crib in cribs)


def _obeys(layer: Layer, outcome: Outcome, pins: dict[str, str]) -> bool:
    """A pinned letter that the steps never meet stays as it is, so it must have been pinned to itself."""
    inside, anywhere = folded(layer.focus), folded(layer.text)
    for letter, plain in ((folded(letter), folded(plain)) for letter, plain in pins.items()):
        if letter != plain and (not outcome.steps or (letter in anywhere and letter not in inside)):
            return False
    return not outcome.steps or outcome.steps[-1].obeys(pins, layer.focus, outcome.focus)

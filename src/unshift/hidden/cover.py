"""A text that may hide a message, and what is found in it."""

from typing import NamedTuple

from unshift.hidden.chance import by_chance, drawn_with, letter_shares
from unshift.languages import Language
from unshift.languages.layout import tidy
from unshift.languages.model import model_of
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Steps
from unshift.utf8 import to_text

FEWEST_LETTERS = 5
GLANCE = 20  # Letters of a message that are enough to rule it out.
_OTHER_SCRIPT = 8.0  # Nats a letter.
_EXCERPT = 160  # Characters that tell the cover's language.


class Find(NamedTuple):
    """Steps that cost `cost` to state. Their message costs `meant`, and its carriers `chance` if it is not there."""

    steps: Steps
    cost: float
    chance: float
    meant: float
    bare_cover: str | None = None  # If the carriers are no part of the writing.

    @property
    def gain(self) -> float:
        return self.chance - self.meant - self.cost


class Cover:
    """A message is in the cover's own language, or else in the likeliest of all."""

    def __init__(self, layer: Layer, constraints: Constraints, is_named: bool) -> None:
        self.text = tidy(to_text(layer.data))
        self._size = sum(map(str.isalnum, self.text))  # A message with nothing between its letters is not hidden.
        self.is_named = is_named  # Whether the user has said how the message is hidden, so that any length will do.
        script = max(layer.layout.letters, key=layer.layout.letters.__getitem__, default="latin")
        costs = {each: cost for each, cost in constraints.languages.items() if each.script == script}
        costs = costs or dict(constraints.languages)
        self.language = min(costs, key=lambda each: costs[each] + model_of(each).cost(layer.focus[:_EXCERPT]))
        self.languages = {each: costs[each] for each in (self.language, min(costs, key=costs.__getitem__))}

    def meant(self, message: str) -> float:
        """The cost of its letters as writing. Nobody expects word breaks in a hidden message."""
        least = min(self.languages.values())
        return min(_as_writing(message, each) + cost - least for each, cost in self.languages.items())

    def spelled(self, steps: Steps, cost: float, message: str, place: int = 0) -> list[Find]:
        """The find, unless a glance rules it out. `place` is as in `letter_shares`."""
        if len(message) < (1 if self.is_named else FEWEST_LETTERS) or 2 * len(message) > self._size + 1:
            return []
        if not self.may_spell(message[:GLANCE], place):
            return []
        return [Find(steps, cost, by_chance(message, letter_shares(self.language, place)), self.meant(message))]

    def may_spell(self, head: str, place: int = 0) -> bool:
        return self.is_named or drawn_with(head, letter_shares(self.language, place)) > self.meant(head)


def _as_writing(message: str, language: Language) -> float:
    model = model_of(language)
    strangers = model.symbols.encode(message.replace(" ", "")).count(model.symbols.space)
    return model.cost(message, spaced=False) + _OTHER_SCRIPT * strangers

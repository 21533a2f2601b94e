"""Reverses a layer: all its characters, or only its letters."""

from collections.abc import Iterator
from math import log

from unshift import priors
from unshift.codes.reader import GLANCE
from unshift.codes.wrappers import Reverse
from unshift.errors import MESSAGE_LIMIT
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal

_STOPS = (".", "!", "?")


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    is_reversed = not layer.is_cut and layer.steps and isinstance(layer.steps[-1], Reverse)
    if is_reversed or layer.message.size > MESSAGE_LIMIT:
        return iter(())
    cost = constraints.ciphers[Reverse.name]
    ways = {Reverse(): cost}
    if layer.layout.letters and not layer.layout.is_data:
        ways[Reverse(moves="letters")] = cost - log(priors.LETTERS_REVERSED)
    if not layer.spaced:  # Both leave the letters in one order, so the same searches would be made twice.
        best = min(ways, key=lambda way: ways[way] + least_noise_cost(way.decrypt(layer.focus)))
        ways = {best: ways[best]}
    elif " " in (head := layer.focus[:GLANCE]):
        # These would double the layers of every text, so they count only where they give words.
        for way in (Reverse(dialect="words"), Reverse(moves="letters", dialect="words")):
            words = way.decrypt(head)
            if text_cost(words, next(iter(constraints.languages))) < least_noise_cost(words):
                ways[way] = cost - log(priors.LETTERS_REVERSED)
        if layer.is_whole and len(ways) > 2:
            ways = {way: cost + _back_to_front(way.decrypt(layer.focus)) for way, cost in ways.items()}
    return (Proposal((way,), None, cost) for way, cost in ways.items())


def _back_to_front(text: str) -> float:
    """Reversing each word, and reversing the whole, differ only in the words' order. A full stop tells it."""
    words = text.split() or [""]
    return -log(priors.EARLY_FULL_STOP) * (words[0].endswith(_STOPS) and not words[-1].endswith(_STOPS))

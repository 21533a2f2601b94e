"""Reads a message that is nothing but leetspeak. In a flag, or under another step, it stays as it is."""

import re
from collections.abc import Iterator
from math import inf

from unshift.codes.leet import Leet
from unshift.languages import LANGUAGES
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.leetspeak import signs_cost, signs_in
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal

_FEWEST_WORDS = 3


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    is_named, text = constraints.required_code == Leet.name, layer.focus
    if layer.scope != "all" or layer.message.size > Leet.limit or any(step.name == Leet.name for step in layer.steps):
        return
    is_a_sentence = len(text.split()) >= _FEWEST_WORDS and not re.search("[{_]", text)
    if not is_named and (layer.steps or not is_a_sentence or not layer.layout.has_signs or not signs_in(text)):
        return
    step = Leet()
    words = step.decrypt(text)
    cost = signs_cost(text.lower(), words.lower()) if text.isascii() else inf
    if is_named or text_cost(words, LANGUAGES["en"]) + cost < least_noise_cost(words):
        yield Proposal((step,), None, constraints.ciphers[Leet.name] + (0.0 if is_named else cost))

"""Proposes each way of reading a cover whose message is likelier than chance, even at the price of naming the way."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from unshift.ciphers.base import decrypted
from unshift.codes.letter_codes import spelled_aloud
from unshift.errors import UnshiftError
from unshift.hidden import bit_finds, letter_finds
from unshift.hidden.bits import Bits
from unshift.hidden.cover import Cover, Find
from unshift.hidden.letters import Acrostic, Capitals, NthLetter
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import layout_of
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.sampling import WINDOW

LONGEST_COVER = 64 << 10
_KEPT = 3
_LEAST_GAIN = 3.7  # Nats. A message that loses to its cover would only make the cover seem to be noise.
_FINDERS = {
    Acrostic.name: letter_finds.acrostics,
    Capitals.name: letter_finds.capitals,
    NthLetter.name: letter_finds.nth_letters,
    Bits.name: bit_finds.bits,
}


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    is_no_cover = layer.same_size_as or layer.is_remainder or any(step.name in _FINDERS for step in layer.steps)
    if is_no_cover or layer.scope != "all" or layer.message.size > LONGEST_COVER:
        return
    names = [name for name in _FINDERS if name == constraints.required_code]
    if not names and spelled_aloud(layer.text):  # Its initials are the message, but only within the code.
        return
    cover = Cover(layer, constraints, is_named=bool(names))
    finds = [
        find._replace(cost=find.cost + constraints.ciphers[name])
        for name in names or _FINDERS
        for find in _FINDERS[name](cover)
    ]
    for find in sorted(finds, key=lambda find: -find.gain)[:_KEPT]:
        if cover.is_named or find.gain + layer.cost_as_it_stands > _LEAST_GAIN:
            with suppress(UnshiftError):
                yield Proposal(find.steps, None, find.cost + _rest_of_the_cover(layer, cover, find))


def _rest_of_the_cover(layer: Layer, cover: Cover, find: Find) -> float:
    """It is still to be paid for, all but what the message settles."""

    def cost(text: str) -> float:
        return min(least_noise_cost(text), *(text_cost(text, language) for language in cover.languages))

    if find.bare_cover is not None:
        return cost(find.bare_cover)
    # That the message is one run of capitals is the steps' doing, so the price of that form is given back.
    message = layout_of(decrypted(find.steps, cover.text))
    form = message.cost + message.grouping if set(message.classes) == {"A"} else 0.0
    whole = cost(cover.text) if layer.message.size <= WINDOW else inf
    return min(whole, layer.unsampled + cost(layer.text)) - find.chance - form

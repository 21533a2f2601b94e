"""Finds the ways to take wrappers off a message that leave text."""

import codecs
import re
from collections.abc import Iterator
from math import log

from unshift import priors
from unshift.ciphers.base import Cipher
from unshift.ciphers.simple import Atbash, Caesar
from unshift.ciphers.wrappers import Base32, Base64, Hex, Reverse, Wrapper
from unshift.cracking.views import View
from unshift.errors import MESSAGE_LIMIT, UnshiftError
from unshift.languages.costs import noise_cost
from unshift.utf8 import Message

MOST_WRAPPERS = 4
_KEPT = 6  # At each depth. A shift that is off by one often unwraps to printable rubbish.
_PROBE = 240  # Characters: a whole number of groups in every encoding.
_WRAPPER = -log(priors.WRAPPER)
# Any few letters unwrap to a character or two under some shift, and so short a text is cheap.
_FEWEST_BYTES, _MISSING_BYTE = 5, 3.0
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_SHIFTS: list[tuple[tuple[Cipher, ...], float]] = [
    ((), 0.0),
    *(((Caesar(key),), log(50)) for key in range(1, 26)),
    ((Atbash(),), log(20)),
    ((Caesar(47, "ascii"),), log(50)),
]
# How costly the text inside is, the view, the steps that open it, and their cost.
_Opening = tuple[float, View, tuple[Cipher, ...], float]


def unwrapped(view: View) -> Iterator[View]:
    """The message reversed, and each layer of text inside it, both ways round."""
    if view.message.size > MESSAGE_LIMIT:
        return
    layer = [view]
    while layer:
        openings: list[_Opening] = []
        for outer in layer:
            if _wrappers(outer.steps) < MOST_WRAPPERS:
                backwards = _after(outer, (Reverse(),), _WRAPPER)
                openings += _openings(outer)
                if backwards:
                    yield backwards
                    openings += _openings(backwards) if _wrappers(backwards.steps) < MOST_WRAPPERS else []
        openings.sort(key=lambda opening: opening[0])
        layer = [inner for _, outer, steps, cost in openings[:_KEPT] if (inner := _after(outer, steps, cost))]
        yield from layer


def _openings(view: View) -> Iterator[_Opening]:
    """Each shift and decoding that turns the start of the view into text, led by how costly that text is."""
    probe = b"".join(view.message.read(0, 4 * _PROBE).split())[:_PROBE]
    if not probe.isascii():
        return
    for shift, cost in _SHIFTS:
        shifted = shift[0].decrypt(probe) if shift else probe
        for wrapper in (Base64(), Base32(), Hex()):
            try:
                text = _text(wrapper.decrypt(shifted), final=len(probe) < _PROBE)
            except UnshiftError:
                continue
            if text:
                yield (view.cost + cost + noise_cost(text)) / len(probe), view, (*shift, wrapper), cost + _WRAPPER


def _after(view: View, steps: tuple[Cipher, ...], cost: float) -> View | None:
    data = view.message.read(0, view.message.size)
    try:
        for step in steps:
            data = step.decrypt(data)
    except UnshiftError:
        return None
    if steps != (Reverse(),):
        if not _text(data, final=True):
            return None
        cost += _MISSING_BYTE * max(_FEWEST_BYTES - len(data), 0)
    return View(Message.of(data), (*view.steps, *steps), view.cost + cost)


def _text(data: bytes, final: bool) -> str | None:
    try:
        text = codecs.utf_8_decode(data, "strict", final)[0]
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def _wrappers(steps: tuple[Cipher, ...]) -> int:
    return sum(isinstance(step, Wrapper) for step in steps)

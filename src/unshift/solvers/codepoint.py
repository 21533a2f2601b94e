"""Tries every shift of the code points: straight, or around the 95 printable or all 128 ASCII characters."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from heapq import nsmallest
from math import inf, log

from unshift import priors
from unshift.errors import UnshiftError
from unshift.families.codepoint import CIRCLES, Codepoint
from unshift.languages import LANGUAGES, Language
from unshift.languages.model import UNIT
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.sampling import WINDOW
from unshift.solvers import xor_byte
from unshift.solvers.prices import packed, prose_or_flag_prices, shortlist, totals
from unshift.solvers.trials import Trial, best_trials, ciphertext_of, likeliest_by_script, may_hide_layout

_LAST_LETTER = 0x52F  # Of any of our languages.
_SMALL_LETTER, _CAPITAL, _STRANGER = 35, 45, 100  # Prices beyond ASCII.
_USUAL_KEY = 5
# A line end beside a lone space is seldom a real one, but a comma or a bracket in disguise.
_ODD_LINE_END, _ODD_LINE_END_COST = re.compile(r"\S \n|\n \S"), 5.0


def doubt(layer: Layer, constraints: Constraints) -> float:
    return 0.0 if constraints.is_named or (not constraints.alphabet and may_hide_layout(layer)) else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = ciphertext_of(layer)
    prices = _prices(next(iter(likeliest_by_script(constraints).values())))
    body = text.removesuffix("\r\n").removesuffix("\n")
    moved = {"usual": text.replace("\r\n", "").replace("\n", "")} | ({"line": body} if "\n" in body else {})
    priced = []
    for dialect, characters in moved.items():
        counts = Counter(map(ord, characters))
        kept = prices[ord("\n")] * (len(body) - len(characters))
        for wrap, key, price in [*_straight(counts, prices), *_wrapped(counts, prices)] if counts else ():
            cost = constraints.ciphers[Codepoint.name] + _key_cost(wrap, key) + log(2) * (len(moved) - 1)
            priced.append((cost + (price + kept) / UNIT, (key, wrap, dialect, cost)))
    trials = []
    for key, wrap, dialect, cost in shortlist(priced, len(body), constraints):
        with suppress(UnshiftError):  # The key moves a later character out of Unicode.
            hides_line_ends = wrap != "95" and _is_printable(ord("\n") - key, wrap)
            is_one_long_line = "\n" not in text and layer.message.size > WINDOW
            cipher = Codepoint(key, wrap=wrap, dialect="line" if hides_line_ends and is_one_long_line else dialect)
            plaintext = cipher.decrypt(text)
            odd = len(_ODD_LINE_END.findall(plaintext)) if dialect == "usual" and hides_line_ends else 0
            trials.append(Trial(cipher, plaintext, cost + _ODD_LINE_END_COST * odd))
    proposals = list(best_trials(trials, layer, constraints))
    yield from proposals
    # XOR with one bit adds it to some characters and takes it from others, so a shift reads it, in the wrong case.
    if proposals and "xor" in constraints.ciphers and xor_byte.doubt(layer, constraints) < inf:
        yield from xor_byte.propose(layer, constraints, budget)


def _is_printable(point: int, wrap: str) -> bool:
    return (point % 128 if wrap == "128" else point) in CIRCLES["95"]


def _straight(counts: Counter[int], prices: bytes) -> Iterator[tuple[str, int, int]]:
    """A key is told by what it makes of the lowest code point."""
    lowest, size = min(counts), len(prices)
    rows = (count * packed(prices[point - lowest :].ljust(size, bytes([_STRANGER]))) for point, count in counts.items())
    costs = totals(rows, size)
    for image in nsmallest(len(CIRCLES["128"]), range(size), costs.__getitem__):
        if image != lowest:
            yield "none", lowest - image, costs[image]


def _wrapped(counts: Counter[int], prices: bytes) -> Iterator[tuple[str, int, int]]:
    for wrap, circle in CIRCLES.items():
        size, twice = len(circle), prices[circle.start : circle.stop] * 2
        inside = {point - circle.start: count for point, count in counts.items() if point in circle}
        rest = sum(
            count * (prices[point] if point < len(prices) else _STRANGER)
            for point, count in counts.items()
            if point not in circle
        )
        costs = totals((count * packed(twice[place : place + size]) for place, count in inside.items()), size)
        yield from ((wrap, size - back, rest + costs[back]) for back in range(1, size) if inside)


def _key_cost(wrap: str, key: int) -> float:
    """Without a circle there is no last key, and small ones are likelier."""
    choices = len(CIRCLES[wrap]) if wrap in CIRCLES else 2 * (abs(key) + _USUAL_KEY) ** 2 / _USUAL_KEY
    return log(choices / priors.CODEPOINT_WRAPS[wrap])


@cache
def _prices(language: Language) -> bytes:
    """Of each code point up to the last letter."""
    prices = bytearray(prose_or_flag_prices(language)[:128].ljust(_LAST_LETTER + 1, bytes([_STRANGER])))
    for letter in {letter for each in LANGUAGES.values() for letter in each.letters if not letter.isascii()}:
        prices[ord(letter)] = _SMALL_LETTER
        if not (capital := letter.upper()[0]).isascii():
            prices[ord(capital)] = _CAPITAL
    return bytes(prices)

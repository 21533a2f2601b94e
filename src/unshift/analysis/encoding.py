"""The code that a text seems to be written in."""

from collections.abc import Iterator
from math import exp, log
from typing import NamedTuple

from unshift.catalog import CATALOG, Row
from unshift.codes.wrappers import Wrapper
from unshift.errors import UnshiftError
from unshift.languages.costs import least_noise_cost
from unshift.languages.layout import layout_of, tidy

_CHARACTERS_READ = 960  # A whole number of groups in every base.
_LONGER_THAN_A_PASSWORD = 32
_AS_RANDOM_AS_BEFORE = 12.0  # Base64 of random bytes is no cheaper once decoded, but it is still base64.


class Opening(NamedTuple):
    row: Row
    inside: str
    chance: float


def likeliest_code(text: str) -> Opening | None:
    """The code and what it holds, if the text is likelier to be that than random characters."""
    if len(text) > _CHARACTERS_READ:
        text = text[:_CHARACTERS_READ]
        text = text.rpartition(" ")[0] or text.rpartition("\n")[0] or text
    layout = layout_of(tidy(text))
    is_data = bool(layout.letters and layout.is_data)
    most = least_noise_cost(tidy(text)) + _AS_RANDOM_AS_BEFORE * is_data
    openings = _openings(text, is_data and len(text) >= _LONGER_THAN_A_PASSWORD)
    cost, row, inside = min(openings, key=lambda opening: opening[0], default=(most, None, ""))
    return Opening(row, inside, 1 / (1 + exp(cost - most))) if row and cost < most else None


def _openings(text: str, may_hold_any_bytes: bool) -> Iterator[tuple[float, Row, str]]:
    for row in CATALOG.values():
        tried = list(row.kind.worth_trying(text)) if row.is_wrapper else []
        # A search passes over a base that holds bytes which no key could read.
        if may_hold_any_bytes and row.is_wrapper and issubclass(row.kind, Wrapper) and row.kind.digits:
            tried.append((row.kind(), 0.0))
        for code, cost in tried:
            try:
                inside = code.decrypt(text)
            except UnshiftError:
                continue
            yield cost - log(row.share) + least_noise_cost(tidy(inside)), row, inside

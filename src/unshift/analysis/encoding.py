"""The code that a text seems to be written in."""

from collections.abc import Iterator
from math import log

from unshift.catalog import CATALOG, Row
from unshift.errors import UnshiftError
from unshift.languages.costs import least_noise_cost
from unshift.languages.layout import layout_of, tidy

_CHARACTERS_READ = 960  # A whole number of groups in every base.
_AS_RANDOM_AS_BEFORE = 12.0  # Base64 of random bytes is no cheaper once decoded, but it is still base64.


def likeliest_code(text: str) -> tuple[Row, str] | None:
    """The code and what it holds, if the text is likelier to be that than random characters."""
    if len(text) > _CHARACTERS_READ:
        text = text[:_CHARACTERS_READ]
        text = text.rpartition(" ")[0] or text.rpartition("\n")[0] or text
    layout = layout_of(tidy(text))
    most = least_noise_cost(tidy(text)) + _AS_RANDOM_AS_BEFORE * bool(layout.letters and layout.is_data)
    cost, row, inside = min(_openings(text), key=lambda opening: opening[0], default=(most, None, ""))
    return (row, inside) if row and cost < most else None


def _openings(text: str) -> Iterator[tuple[float, Row, str]]:
    for row in CATALOG.values():
        for code, cost in row.kind.worth_trying(text) if row.is_wrapper else ():
            try:
                inside = code.decrypt(text)
            except UnshiftError:
                continue
            yield cost - log(row.share) + least_noise_cost(tidy(inside)), row, inside

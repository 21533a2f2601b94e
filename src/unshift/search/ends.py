"""Where a code really starts and ends, in a cut that may have quotes, dashes or gaps around it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from unshift.ciphers.base import Cipher, decrypted
from unshift.ciphers.scopes import Span
from unshift.errors import UnshiftError

_GAPS = " \r\n"
_IN_USE = 2  # Times that a mark stands in a text.
_ENDS = r"(?s)((?:(?!<~)[\W_]){0,6}).*?((?:(?<!~)[^\w=~]|_){0,6})"


def own_span(text: str, steps: Sequence[Cipher]) -> Span:
    """The text less each end that the steps only swallow, or leave as it is."""
    first, last = _without_foreign_ends(text)
    for start, end in dict.fromkeys([(first, last), (first, len(text)), (0, last)]):
        if end - start < len(text):
            with suppress(UnshiftError):
                inside, whole = (
                    decrypted(steps, each).lstrip(text[:start] + _GAPS).rstrip(text[end:] + _GAPS)
                    for each in (text[start:end], text)
                )
                if inside == whole:
                    return start, end
    return 0, len(text)


def _without_foreign_ends(text: str) -> Span:
    """The text less the white space at its ends, and less any marks there that it does not use inside."""
    ends = re.fullmatch(_ENDS, text)
    assert ends
    inside = text[ends.end(1) : ends.start(2)].rstrip("=")
    foreign = "".join(mark for mark in ends[1] + ends[2] if mark.isspace() or inside.count(mark) < _IN_USE)
    return len(ends[1]) - len(ends[1].lstrip(foreign)), ends.start(2) + len(ends[2].rstrip(foreign))

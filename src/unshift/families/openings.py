"""The start of a message, for the ciphers that count their letters from there."""

import re

from unshift.errors import MESSAGE_LIMIT
from unshift.languages.chances import repeated
from unshift.languages.layout import character_cost, grouping_cost, tidy
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.utf8 import to_text

READ = 600  # Letters or signs, by a search.
_MOST_BYTES, _FEWEST_SIGNS = 40_000, 12


def text_of(layer: Layer) -> str:
    """Nothing, if the message is too long for such a cipher, or the search was to ignore its word breaks."""
    is_open = layer.message.size <= MESSAGE_LIMIT and not layer.ignores_breaks
    return tidy(to_text(layer.data[:_MOST_BYTES])) if is_open else ""


def is_whole(layer: Layer) -> bool:
    return len(layer.data) <= _MOST_BYTES


def gaps_cost(layer: Layer) -> float:
    """Of the gaps and marks among signs, for a cipher that drops them. Any list of numbers has some."""
    sizes = [len(group) for group in re.findall(r"[^\W_]+", layer.focus)]
    gaps = re.findall(r"[\W_]+", "".join(layer.focus.split()))
    marks = sum(map(character_cost, "".join(dict.fromkeys(gaps)))) + repeated(gaps)
    return grouping_cost(sizes) - grouping_cost([]) + marks


def codes_of(layer: Layer, constraints: Constraints, letters: str) -> bytes:
    """Each letter's position among these. Nothing if there are too few, or the text has another letter or digit."""
    found = re.findall(rf"[^\W_]|[{re.escape(letters)}]", text_of(layer).lower())
    strangers = set(found).difference(letters)
    if "a" in letters and "z" in letters:  # A cipher of all the letters leaves digits and accents where they are.
        strangers = {stranger for stranger in strangers if "a" <= stranger <= "z"}
    codes = bytes(letters.index(letter) for letter in found if letter in letters)
    return b"" if strangers or len(codes) < (2 if constraints.is_named else _FEWEST_SIGNS) else codes

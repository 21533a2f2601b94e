"""Finds the stretch of a text that is least like writing. A reading with a bad one may not be the whole story."""

from collections.abc import Iterator

from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.flags import opened
from unshift.languages.layout import character_cost, layout_of
from unshift.languages.model import UNIT, model_of
from unshift.languages.symbols import Translation

_ALLOWANCE = 3 * UNIT  # For a letter. Prose costs about two nats, and a wrong key's letters five.
_FLAW = 15 * UNIT
_RARE_IN_PROSE = 8.0
# A part is large with this many letters and this share of them, or else by its characters.
_LARGE_BY_LETTERS, _LARGE_BY_CHARACTERS = (20, 0.15), (45, 0.4)


def is_flawed(text: str, language: Language) -> bool:
    text = opened(text, model_of(language))
    return _worst_stretch(text, language, layout_of(text).spaced)[0] >= _FLAW


def has_unexplained_part(texts: list[str], language: Language) -> bool:
    """Whether a large part of these pieces of a message is no likelier as writing than as noise."""
    from unshift.languages.forms import forms_in

    # A flag holds anything, and a date or a rule needs no reading.
    parts = [part for text in texts for part in _unexplained(forms_in(text)[1], language)]
    words = (word for part in parts for word in layout_of(part).without_odd_tokens(part).split())
    letters = sum(sum(map(str.isalpha, word)) for word in words if not word.istitle())  # Names can look like noise.
    sizes = [
        (letters, sum(map(str.isalpha, "".join(texts))), *_LARGE_BY_LETTERS),
        (sum(map(len, parts)), sum(map(len, texts)), *_LARGE_BY_CHARACTERS),
    ]
    return any(size >= max(fewest, share * total) for size, total, fewest, share in sizes)


def _unexplained(text: str, language: Language) -> Iterator[str]:
    """The worst stretch of each line, if it is that bad."""
    spaced = layout_of(text).spaced
    for line in text.splitlines():
        excess, start, end = _worst_stretch(line, language, spaced)
        if excess >= _FLAW and text_cost(line[start:end], language) >= least_noise_cost(line[start:end]):
            yield line[start:end]


def _worst_stretch(text: str, language: Language, spaced: bool) -> tuple[int, int, int]:
    model = model_of(language)
    grams = model.spaced if spaced else model.run_on
    return grams.worst_stretch(model.symbols.encode(text), text.translate(_PRICES).encode("latin-1"), _ALLOWANCE)


def _price(character: str) -> int:
    if character.isalpha() or character.isspace():
        return 0
    cost = character_cost(character)
    return _FLAW if cost >= _RARE_IN_PROSE else round(UNIT * (cost - 1))


_PRICES = Translation(_price)

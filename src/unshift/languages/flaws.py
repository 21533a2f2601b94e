"""Finds the stretch of a text that is least like writing. A reading with a bad one may not be the whole story."""

from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.flags import BRACED, opened
from unshift.languages.layout import character_cost, layout_of
from unshift.languages.model import UNIT, model_of
from unshift.languages.symbols import Translation

_ALLOWANCE = 3 * UNIT  # For a letter. Prose costs about two nats, and a wrong key's letters five.
_FLAW = 15 * UNIT
_RARE_IN_PROSE = 8.0
# A part is large with this many letters and this share of them, or else by its characters.
_LARGE_BY_LETTERS, _LARGE_BY_CHARACTERS = (20, 0.15), (45, 0.4)


def is_flawed(text: str, language: Language) -> bool:
    return _worst_stretch(opened(text), language)[0] >= _FLAW


def has_unexplained_part(text: str, language: Language, whole: str) -> bool:
    """Whether a stretch of the text is no likelier as writing than as noise, and is a large part of the whole."""
    text = BRACED.sub(" ", text)  # A flag may hold anything.
    excess, start, end = _worst_stretch(text, language)
    if excess < _FLAW:
        return False
    part = text[start:end]
    layout = layout_of(part)
    letters = sum(map(str.isalpha, layout.without_odd_tokens(part)))
    sizes = [
        (letters, sum(map(str.isalpha, whole)), *_LARGE_BY_LETTERS),
        (len(part), len(whole), *_LARGE_BY_CHARACTERS),
    ]
    is_large = any(size >= max(fewest, share * total) for size, total, fewest, share in sizes)
    return is_large and text_cost(part, language) >= least_noise_cost(part)


def _worst_stretch(text: str, language: Language) -> tuple[int, int, int]:
    model = model_of(language)
    grams = model.spaced if layout_of(text).spaced else model.run_on
    return grams.worst_stretch(model.symbols.encode(text), text.translate(_PRICES).encode("latin-1"), _ALLOWANCE)


def _price(character: str) -> int:
    if character.isalpha() or character.isspace():
        return 0
    cost = character_cost(character)
    return _FLAW if cost >= _RARE_IN_PROSE else round(UNIT * (cost - 1))


_PRICES = Translation(_price)

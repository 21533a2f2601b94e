"""What a whole text costs, in nats: as writing, or as noise. All readings are compared by these.

Writing is prose, source code or a bare phrase, whichever is cheapest, with flags, places and addresses anywhere in it.
Noise has the same forms with random letters, so that a form which any key leaves in place speaks for no key.
"""

import re
from collections import Counter
from functools import cache, lru_cache
from math import fsum, inf, lgamma, log

from unshift import priors
from unshift.alphabets import ASCII
from unshift.languages import LANGUAGES, SCRIPTS, Language
from unshift.languages.chances import drawn
from unshift.languages.flags import has_flag, unless_english
from unshift.languages.layout import HUMP, Layout, character_cost, layout_of, without_quotes
from unshift.languages.model import Model, model_of
from unshift.languages.symbols import Translation, script_of
from unshift.utf8 import to_bytes

_RANDOM_TOKEN = 4.0  # A token that mixes cases or digits is often a password or a hash.
_ACRONYM = 1.5  # A short word in capitals, among small letters, is often just initials.
_LEET_TOKEN = 1.0
_HEX = re.compile("[0-9a-f]*[0-9][0-9a-f]*|[0-9A-F]*[0-9][0-9A-F]*")
_ACCENT = 3.0  # For each letter of noise that is not among its script's usual ones.
_MEAN_WORD = 5
_MOSTLY_LETTERS = 0.4  # Nats a character. Prose spends less than this on all but its letters.
_RANDOM_BYTES = 4.0
_CHEAPEST_LETTER = 1.2  # No prose costs less without its word breaks.
_LONGEST_PHRASE = 200  # A longer token is data, or else text without word breaks, which is read whole.
_MOST_LINES_SORTED = 40
_NAMES_SAVE = 12.0  # Code whose marks cost more than this beyond those of prose is not redeemed by its names.


def text_cost(text: str, language: Language) -> float:
    """The cost of the text when its letters in this language's script are writing in the language."""
    return _cost(text, model_of(language))


def noise_cost(text: str) -> float:
    """The cost of the text when its letters are random, as a cipher that we failed to undo leaves them."""
    if text.isascii() or layout_of(text).letters:
        return _cost(text, None)
    from unshift.languages.scripts import saved_on_noise

    return _cost(text, None) + saved_on_noise(text)


def is_leetspeak(text: str, language: Language) -> bool:
    """Whether much of the text is words with digits for some of their letters, as in `l33t`."""
    if not layout_of(text).odd_tokens or language.script != "latin":
        return False
    from unshift.languages.phrases import has_leetspeak

    return has_leetspeak(text, model_of(language))


def exact_parts(text: str) -> list[str]:
    """The flags and places, which are worth nothing if one character is wrong."""
    if not _may_have_forms(layout_of(text)):
        return []
    from unshift.languages.forms import flags_and_places

    return flags_and_places(text)


def is_a_place(text: str) -> bool:
    """Whether the text is coordinates and nothing else."""
    return exact_parts(text) == [text.strip()] and not has_flag(text)


def is_other_writing(text: str) -> bool:
    """Whether a text has no letters of our languages, but is in another script or names a place."""
    return not layout_of(text).letters and (any(map(str.isalpha, text)) or bool(exact_parts(text)))


def _may_have_forms(layout: Layout) -> bool:
    return layout.has_odd_marks or "0" in layout.classes


def _cost(text: str, model: Model | None) -> float:
    layout = layout_of(text)
    if not _may_have_forms(layout):
        return _prose_cost(text, layout, model)
    from unshift.languages.forms import forms_in

    found, rest = forms_in(text)
    if found:
        latin = model if model is None or model.language.script == "latin" else model_of(LANGUAGES["en"])
        cost = sum(form_cost(match, latin) for match, form_cost in found) + (_cost(rest, model) if rest else 0.0)
    else:
        cost = min(_prose_cost(text, layout, model), _as_a_phrase(text, layout, model))
    if not layout.has_odd_marks or not layout.letters:
        return cost
    return min(cost, _as_code(text, layout, model, cost), _with_addresses(text, model), _line_by_line(text, model))


def _prose_cost(text: str, layout: Layout, model: Model | None) -> float:
    if model is None:
        return layout.cost + _random_prose(text, layout)
    cost = layout.cost + (_words_cost(text, layout, model) if layout.letters else 0.0)
    for script in layout.letters:
        if script != model.language.script:
            cost += _aside_cost(" ".join(text.translate(_ONLY[script]).split()), script)
    return cost


def _as_a_phrase(text: str, layout: Layout, model: Model | None) -> float:
    if len(text) > _LONGEST_PHRASE or not text.isascii() or (model and model.language.code != "en"):
        return inf
    mixed = [end - start for start, end in layout.odd_tokens if layout.has_signs]
    if "a_a" not in layout.classes.lower() and (len(mixed) < 2 or 3 * sum(mixed) < len(text)):
        return inf
    from unshift.languages.phrases import phrase_cost

    phrase = text.rstrip("\n")
    return phrase_cost(phrase, model) - log(priors.BARE_PHRASE) + character_cost("\n") * (len(text) - len(phrase))


def _as_code(text: str, layout: Layout, model: Model | None, to_beat: float) -> float:
    if layout.cost_as_code > min(layout.cost + _NAMES_SAVE, to_beat):
        return inf
    from unshift.languages.source_code import names_cost

    return layout.cost_as_code + names_cost(text, model)


def _line_by_line(text: str, model: Model | None) -> float:
    """Markup often has lines of prose in it, and prose has lines of code."""
    if not 0 < text.count("\n") < _MOST_LINES_SORTED:
        return inf
    from unshift.languages.source_code import code_and_prose, names_cost

    code, prose, cost = code_and_prose(text)
    if not code or not prose:
        return inf
    return cost + layout_of(code).cost_as_code + names_cost(code, model) + _prose_cost(prose, layout_of(prose), model)


def _with_addresses(text: str, model: Model | None) -> float:
    """Each is costed as a scrap of source code."""
    from unshift.languages.source_code import addresses_in, names_cost

    addresses, rest, marks = addresses_in(text)
    if not addresses or not rest:
        return inf
    return marks + sum(names_cost(address, model) for address in addresses) + _prose_cost(rest, layout_of(rest), model)


def _random_prose(text: str, layout: Layout) -> float:
    cost = _random_words(text)
    if layout.odd_tokens:
        tokens = [text[start:end] for start, end in layout.odd_tokens]
        apart = sum(_random_token(token, script) for token in tokens for script in layout.letters)
        cost = min(cost, apart + _random_words(layout.without_odd_tokens(text)))
    return cost


def _random_words(text: str) -> float:
    layout = layout_of(text)
    # Each letter is followed by a word break or not.
    words, letters = len(layout.words), sum(layout.words)
    breaks = words * log(_MEAN_WORD) + (letters - words) * log(_MEAN_WORD / (_MEAN_WORD - 1))
    return min(breaks, layout.grouping) + sum(
        _random_letters(text.translate(_ONLY[script]), script) for script in layout.letters
    )


@lru_cache(maxsize=64)
def least_noise_cost(text: str) -> float:
    """The cost of the text as random letters, numbers, characters or bytes, whichever is least."""
    cost, layout = noise_cost(text), layout_of(text)
    if layout.cost < _MOSTLY_LETTERS * len(text):
        return cost
    if layout.classes.count("0") > sum(layout.letters.values()):
        from unshift.languages.numbers import numbers_cost

        cost = min(cost, numbers_cost(text))
    return min(cost, _random_characters(text), _random_bytes(to_bytes(text)))


def _random_bytes(data: bytes) -> float:
    """Drawn evenly, or from the few values that XOR with a short key leaves."""
    return _RANDOM_BYTES + min(len(data) * log(256), drawn(Counter(data).values(), 256))


def _random_characters(text: str) -> float:
    """As a code or a cipher over ASCII leaves them."""
    counts = Counter(text)
    strangers = sum(
        character_cost(character) for character in counts if not " " <= character <= "~" and character != "\n"
    )
    return strangers + drawn(counts.values(), len(ASCII) + 2)


def _words_cost(text: str, layout: Layout, model: Model) -> float:
    cost = model.cost(without_quotes(layout.without_odd_tokens(text) if layout.odd_tokens else text))
    for start, end in layout.odd_tokens:
        cost += _token_cost(text[start:end], model)
    if cost < layout.grouping + _CHEAPEST_LETTER * sum(layout.words):
        return cost
    return min(cost, layout.grouping + model.cost(text, spaced=False))


@lru_cache(maxsize=4096)
def _token_cost(token: str, model: Model) -> float:
    """The cheapest of a token's explanations: random letters, hexadecimal, words run together, or leetspeak."""
    cost = _random_token(token, model.language.script)
    if not cost or len(token) > _LONGEST_PHRASE:
        return cost
    forms = {HUMP.sub(" ", token), token}
    cost = min(cost, *map(model.cost, forms))
    if token.isalpha() or not token.isascii():
        return cost
    from unshift.languages.leetspeak import USUAL_LETTERS, leet_cost

    # Read as letters, the digits no longer pay as digits.
    refund = layout_of(token.lower()).cost - layout_of(token.lower().translate(USUAL_LETTERS)).cost
    more = _LEET_TOKEN + unless_english(model) - refund
    return min(cost, *(more + leet_cost(form.lower(), model) for form in forms))


def _random_token(token: str, script: str) -> float:
    letters = len(token.translate(_ONLY[script]).replace(" ", ""))
    if not letters:
        return 0.0
    opening = _ACRONYM if token.isalpha() and token.isupper() else _RANDOM_TOKEN
    return opening + letters * log(6 if _HEX.fullmatch(token) else len(SCRIPTS[script]))


@lru_cache(maxsize=64)
def _aside_cost(words: str, script: str) -> float:
    """The cost of the words in another script, in whichever language suits them."""
    languages = (language for language in LANGUAGES.values() if language.script == script)
    return min(model_of(language).cost(words) for language in languages)


def _random_letters(text: str, script: str) -> float:
    """Letters drawn evenly, or with frequencies of their own (a Dirichlet prior), whichever is cheaper."""
    letters = set(text) - {" "}
    counts = list(map(text.count, letters))
    total = sum(counts)
    unusual = letters.difference(SCRIPTS[script])
    size = len(SCRIPTS[script]) + len(unusual)
    uneven = lgamma(total + size) - lgamma(size) - fsum(map(_log_factorial, counts))
    return min(total * log(size), uneven) + _ACCENT * len(unusual)


@cache
def _log_factorial(number: int) -> float:
    return lgamma(number + 1)


def _only(script: str) -> Translation:
    return Translation(lambda character: character.lower()[0] if script_of(character) == script else " ")


_ONLY = {script: _only(script) for script in SCRIPTS}

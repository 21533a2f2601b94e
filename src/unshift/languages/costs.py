"""What a whole text costs, in nats: as writing in a language, or as noise. All readings are compared by these."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, partial
from math import fsum, inf, lgamma, log

from unshift import priors
from unshift.alphabets import ASCII
from unshift.languages import LANGUAGES, SCRIPTS, Language
from unshift.languages.flags import BRACED, DASHED
from unshift.languages.layout import Layout, character_cost, layout_of, without_quotes
from unshift.languages.model import Model, model_of
from unshift.languages.source_code import without_repeats
from unshift.languages.symbols import Translation, script_of
from unshift.utf8 import to_bytes

_RANDOM_TOKEN = 4.0  # A token that mixes cases or digits is often a password or a hash.
_HEX_FLAG = 1.5
_ACRONYM = 1.5  # A short word in capitals, among small letters, is often just initials.
_LEET_DIGIT = 0.7  # A writer of leetspeak replaces about half the letters that have a digit.
_NAME_AGAIN = 2.5  # In source code.
_CLEARLY = 3.0
_LEET = [str.maketrans("0134578", letters) for letters in ("oieastb", "oleastb")]
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_HEX = re.compile("[0-9a-f]*[0-9][0-9a-f]*|[0-9A-F]*[0-9][0-9A-F]*")
_UUID = re.compile(r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b")
_ACCENT = 3.0  # For each letter of noise that is not among its script's usual ones.
_MEAN_WORD = 5
_SPARSENESS = (0.03, 0.2, 1.0)
_MOSTLY_LETTERS = 0.4  # Nats a character. Prose spends less than this on all but its letters.
_RANDOM_BYTES = 4.0
_CHEAPEST_LETTER = 1.2  # No prose costs less without its word breaks.
_LONGEST_PHRASE = 200  # A longer token is data, or else text without word breaks, which is read whole.


def text_cost(text: str, language: Language) -> float:
    """The cost of the text when its letters in this language's script are writing in the language."""
    layout = layout_of(text)
    if cost := _with_uuids(text, partial(text_cost, language=language)):
        return cost
    if layout.is_source_code and (cost := _with_names_once(text, partial(text_cost, language=language))):
        return cost
    cost = layout.cost + _script_cost(text, layout, model_of(language))
    for script in layout.letters:
        if script != language.script:
            cost += _aside_cost(" ".join(text.translate(_ONLY[script]).split()), script)
    return cost


def is_leetspeak(text: str, language: Language) -> bool:
    """Whether much of the text is words with digits for some of their letters, as in `l33t`."""
    model, layout = model_of(language), layout_of(text)
    tokens = [text[start:end] for start, end in layout.odd_tokens]
    leet = [token for token in tokens if _as_leet(token, model) + _CLEARLY < _without_leet(token, model)]
    return bool(leet) and 3 * sum(map(len, leet)) >= sum(map(str.isalnum, text))


def noise_cost(text: str) -> float:
    """The cost of the text when its letters are random, as a cipher that we failed to undo leaves them."""
    layout = layout_of(text)
    if cost := _with_uuids(text, noise_cost):
        return cost
    if layout.is_source_code and (cost := _with_names_once(text, noise_cost)):
        return cost
    cost = _random_words(text)
    if layout.odd_tokens:
        tokens = [text[start:end] for start, end in layout.odd_tokens]
        apart = sum(_random_token(token, script) for token in tokens for script in layout.letters)
        cost = min(cost, apart + _random_words(layout.without_odd_tokens(text)))
    return layout.cost + cost


def _with_uuids(text: str, cost_of: Callable[[str], float]) -> float | None:
    """None if it has none. Each is costed as one long number, so no other order of its digits is any cheaper."""
    rest, count = _UUID.subn("000", text) if text.count("-") >= 4 else (text, 0)
    return cost_of(rest) + count * 29 * log(16) if count else None


def _with_names_once(code: str, cost_of: Callable[[str], float]) -> float | None:
    """None if no name is repeated. Otherwise a key that made a word of one name would be paid each time it stood."""
    rest, repeats = without_repeats(code)
    if not repeats:
        return None
    return layout_of(code).cost + repeats * _NAME_AGAIN + cost_of(rest) - layout_of(rest).cost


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
    """The cost of the text as random letters, random characters or random bytes, whichever is least."""
    cost = noise_cost(text)
    if layout_of(text).cost < _MOSTLY_LETTERS * len(text):
        return cost
    return min(cost, _random_characters(text), _random_bytes(to_bytes(text)))


def numbers_cost(text: str) -> float:
    """The cost of the text as random numbers, such as a date or a list. Their sizes and the gaps tend to repeat."""
    sizes, gaps = [len(number) for number in re.findall("[0-9]+", text)], re.findall("[^0-9]+", text)
    named = sum(character_cost(character) + 1 for gap in set(gaps) for character in gap) + len(set(sizes)) * log(5)
    return sum(sizes) * log(10) + named + _repeated(sizes) + _repeated(gaps)


def _repeated(items: Sequence[object]) -> float:
    """The cost of each item's being new, or the same as an earlier one: a Chinese restaurant process."""
    return lgamma(len(items) + 1) - sum(map(lgamma, Counter(items).values()))


def _random_bytes(data: bytes) -> float:
    """Drawn evenly, or from the few values that XOR with a short key leaves."""
    return _RANDOM_BYTES + min(len(data) * log(256), _drawn(Counter(data).values(), 256))


def _random_characters(text: str) -> float:
    """As a code or a cipher over ASCII leaves them."""
    counts = Counter(text)
    strangers = sum(
        character_cost(character) for character in counts if not " " <= character <= "~" and character != "\n"
    )
    return strangers + _drawn(counts.values(), len(ASCII) + 2)


def _drawn(counts: Collection[int], size: int) -> float:
    # Each sparseness is a Dirichlet prior: hex uses a few characters, and a key word all of them.
    total = sum(counts)
    return min(
        lgamma(total + size * weight)
        - lgamma(size * weight)
        - fsum(lgamma(count + weight) - lgamma(weight) for count in counts)
        for weight in _SPARSENESS
    )


def _script_cost(text: str, layout: Layout, model: Model) -> float:
    if model.language.script == "latin":
        if "{" in text and (flags := BRACED.findall(text)):
            return _rest_cost(BRACED.sub(" ", text), model) + sum(_flag_cost(name, held, model) for name, held in flags)
        if "-" in text and (count := len(DASHED.findall(text))):
            return count * _dashed_flag_cost(model) + _rest_cost(DASHED.sub(" ", text), model)
    return _words_cost(text, layout, model)


def _rest_cost(rest: str, model: Model) -> float:
    layout = layout_of(rest)
    return _words_cost(rest, layout, model) if layout.letters else 0.0


def _words_cost(text: str, layout: Layout, model: Model) -> float:
    cost = model.cost(without_quotes(layout.without_odd_tokens(text) if layout.odd_tokens else text))
    for start, end in layout.odd_tokens:
        cost += _token_cost(text[start:end], model)
    if cost < layout.grouping + _CHEAPEST_LETTER * sum(layout.words):
        return cost
    return min(cost, layout.grouping + model.cost(text, spaced=False))


def _flag_cost(prefix: str, content: str, model: Model) -> float:
    """A flag's name is often well known, and what it holds is often no words at all."""
    prefix = prefix.lower().rstrip("0123456789")
    if prefix in priors.FLAG_PREFIXES:
        cost = -log(priors.FLAG_PREFIXES[prefix])
    else:
        name = prefix.removesuffix("ctf").removesuffix("flag")
        cost = -log(priors.SOME_CTF) + min(model.cost(name), _RANDOM_TOKEN + len(name) * log(26))
    cost += _unless_english(model)
    if _HEX.fullmatch(content.replace("-", "")):
        return cost + min(_rest_cost(content, model), _HEX_FLAG + sum(map(str.isalpha, content)) * log(6))
    return cost + min(_rest_cost(content, model), _RANDOM_TOKEN + least_noise_cost(content) - layout_of(content).cost)


def _dashed_flag_cost(model: Model) -> float:
    """Its dashes come with its form, so the layout's price for them is returned."""
    return -log(priors.DASHED_FLAG) + _unless_english(model) + 4 * log(26) - 2 * character_cost("-")


def _unless_english(model: Model) -> float:
    return 0.0 if model.language.code == "en" else -log(priors.FOREIGN_FLAG_OR_LEET)


@lru_cache(maxsize=4096)
def _token_cost(token: str, model: Model) -> float:
    """The cheapest of a token's explanations: random letters, hexadecimal, words run together, or leetspeak."""
    return min(_without_leet(token, model), _as_leet(token, model))


def _without_leet(token: str, model: Model) -> float:
    cost = _random_token(token, model.language.script)
    if not cost or len(token) > _LONGEST_PHRASE:
        return cost
    return min(cost, *map(model.cost, {_HUMP.sub(" ", token), token}))


def _as_leet(token: str, model: Model) -> float:
    digits = sum(map(token.count, "0134578"))
    if model.language.script != "latin" or not digits or len(token) > _LONGEST_PHRASE:
        return inf
    readings = {form.translate(table) for form in (_HUMP.sub(" ", token), token) for table in _LEET}
    # Read as letters, the digits no longer pay as digits.
    refund = layout_of(token.lower()).cost - layout_of(token.lower().translate(_LEET[0])).cost
    return min(map(model.cost, readings)) + digits * _LEET_DIGIT - refund + _unless_english(model)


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

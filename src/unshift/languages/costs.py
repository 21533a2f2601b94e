"""What a whole text costs, in nats: as writing in a language, or as noise. All readings are compared by these."""

import re
from collections import Counter
from functools import cache, lru_cache
from math import fsum, lgamma, log

from unshift.alphabets import ASCII
from unshift.languages import LANGUAGES, SCRIPTS, Language
from unshift.languages.layout import Layout, character_cost, layout_of, without_quotes
from unshift.languages.model import Model, model_of
from unshift.languages.symbols import Translation, script_of

# Estimates of how often a flag starts, or its name ends, each way.
_FLAG_PREFIXES = {"flag": 0.25, "ctf": 0.1, "picoctf": 0.1, "htb": 0.05, "thm": 0.05, "crypto": 0.02, "key": 0.02}
_SOME_CTF = 0.3
_FLAG = re.compile(r"([A-Za-z]+)(?=[0-9]*\{[^{}\s]{3,}\})")

_RANDOM_TOKEN = 4.0  # A token that mixes cases or digits is often a password or a hash.
_ACRONYM = 1.5  # A short word in capitals, among small letters, is often just initials.
_LEET_DIGIT = 0.7  # A writer of leetspeak replaces about half the letters that have a digit.
_LEET = [str.maketrans("0134578", letters) for letters in ("oieastb", "oleastb")]
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_HEX = re.compile("[0-9a-f]*[0-9][0-9a-f]*|[0-9A-F]*[0-9][0-9A-F]*")
_ACCENT = 3.0  # For each letter of noise that is not among its script's usual ones.
_MEAN_WORD = 5
_SPARSENESS = (0.03, 0.2, 1.0)
_LONGEST_PHRASE = 200  # A longer token is data, or else text without word breaks, which is read whole.


def text_cost(text: str, language: Language) -> float:
    """The cost of the text when its letters in this language's script are writing in the language."""
    layout = layout_of(text)
    cost = layout.cost + _script_cost(text, layout, model_of(language))
    for script in layout.letters:
        if script != language.script:
            cost += _aside_cost(" ".join(text.translate(_ONLY[script]).split()), script)
    return cost


def noise_cost(text: str) -> float:
    """The cost of the text when its letters are random, as a cipher that we failed to undo leaves them."""
    layout = layout_of(text)
    cost = _random_words(text)
    if layout.odd_tokens:
        tokens = [text[start:end] for start, end in layout.odd_tokens]
        apart = sum(_random_token(token, script) for token in tokens for script in layout.letters)
        cost = min(cost, apart + _random_words(layout.without_odd_tokens(text)))
    return layout.cost + cost


def _random_words(text: str) -> float:
    layout = layout_of(text)
    # Each letter is followed by a word break or not.
    words, letters = len(layout.words), sum(layout.words)
    breaks = words * log(_MEAN_WORD) + (letters - words) * log(_MEAN_WORD / (_MEAN_WORD - 1))
    cost = breaks if layout.grouping is None else min(breaks, layout.grouping)
    return cost + sum(_random_letters(text.translate(_ONLY[script]), script) for script in layout.letters)


def symbol_noise_cost(text: str) -> float:
    """The cost of the text when all its characters are random, as a code or a cipher over ASCII leaves them."""
    counts = Counter(text)
    used = [counts.pop(character) for character in ASCII.letters if character in counts]
    others = sum(character_cost(character) * count for character, count in counts.items())
    # Each sparseness is a Dirichlet prior: hex uses a few characters, and a key word all of them.
    return others + min(
        lgamma(sum(used) + len(ASCII) * weight)
        - lgamma(len(ASCII) * weight)
        - sum(lgamma(count + weight) - lgamma(weight) for count in used)
        for weight in _SPARSENESS
    )


def _script_cost(text: str, layout: Layout, model: Model) -> float:
    if "{" in text and (prefixes := _FLAG.findall(text)):
        rest = _FLAG.sub("", text)
        return sum(_flag_cost(prefix.lower(), model) for prefix in prefixes) + _words_cost(rest, layout_of(rest), model)
    return _words_cost(text, layout, model)


def _words_cost(text: str, layout: Layout, model: Model) -> float:
    cost = model.cost(without_quotes(layout.without_odd_tokens(text) if layout.odd_tokens else text))
    for start, end in layout.odd_tokens:
        cost += _token_cost(text[start:end], model)
    return cost if layout.grouping is None else min(cost, layout.grouping + model.cost(text, spaced=False))


def _flag_cost(prefix: str, model: Model) -> float:
    if model.language.script != "latin":
        return 0.0
    if prefix in _FLAG_PREFIXES:
        return -log(_FLAG_PREFIXES[prefix])
    name = prefix.removesuffix("ctf").removesuffix("flag")
    return -log(_SOME_CTF) + min(model.cost(name), _RANDOM_TOKEN + len(name) * log(26))


@lru_cache(maxsize=4096)
def _token_cost(token: str, model: Model) -> float:
    """The cheapest of a token's explanations: random letters, hexadecimal, words run together, or leetspeak."""
    script = model.language.script
    costs = [_random_token(token, script)]
    if not costs[0] or len(token) > _LONGEST_PHRASE:
        return costs[0]
    words = _HUMP.sub(" ", token)
    costs += [model.cost(words), model.cost(token)] if words != token else [model.cost(token)]
    if script == "latin" and (digits := sum(map(token.count, "0134578"))):
        readings = {form.translate(table) for form in (words, token) for table in _LEET}
        # Read as letters, the digits no longer pay as digits.
        refund = layout_of(token.lower()).cost - layout_of(token.lower().translate(_LEET[0])).cost
        costs += [min(map(model.cost, readings)) + digits * _LEET_DIGIT - refund]
    return min(costs)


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

"""Everything about a text but which letters it has: case, digits, punctuation and word lengths.

A letter cipher leaves all this alone, so it is worked out once for a text's shape. Its cost still
counts, because ROT47, wrappers and encodings change it. The costs, in nats, are estimates for prose.
"""

import re
import unicodedata
from functools import cache, cached_property, lru_cache
from math import inf, lgamma, log

from unshift import priors
from unshift.alphabets import composed
from unshift.languages.symbols import APOSTROPHES, Translation, script_of

_RARE_CHARACTER = 13.0
NOT_TEXT = 20.0
_DIGIT = 2.6
_PUNCTUATION = {" ": 0.2, "\n\r\t": 2.0, ".,": 2.8, "'": 3.0, '-"!?:': 4.8, "();/_": 5.6, "{}": 8.0}
_TYPOGRAPHY = "\u00a0’‘“”„«»–—…€£°§¿¡·•№、。，！？：；（）「」《》،؟؛।′″"
_SYMBOL = 9.0
# What is rarer than its characters suggest: a number's start, a digit beside a letter, a stop with no space after it.
_NUMBER, _DIGIT_BY_LETTER, _NO_SPACE = 2.0, 2.0, 3.0
_WIDE_GAP = 3.0  # Several spaces, other than after a stop or to indent a line.
_CLOSING_BRACE = 6.0  # What is saved on a brace that closes another.
_MARKED_WORD = 11.0  # And on the two marks around a word, as in *this*.
_PAIR_BACKWARDS = 12.0  # As in )this(.
_WORD_LENGTHS = (0.0, 2.9, 1.9, 1.8, 2.0, 2.2, 2.4, 2.5, 2.8, 3.1, 3.4, 3.8, 4.2)  # What each costs, from 0 letters.

# A shape has these in place of small letters, their capitals in place of capitals, and 0 for any digit.
_LETTER_OF = {"latin": "a", "cyrillic": "c", "greek": "g"}
_CAPITAL, _NEXT_CAPITAL, _CASE_CHANGE = 2.0, 0.5, 3.0
_FEWEST_SHOUTED = 12
_SHOUTED = rf"(?<![aA])A(?:[^aA]*A){{{_FEWEST_SHOUTED - 1},}}(?![aA])"  # Whole words in capitals, among others.
_BRACES = re.compile(r"\{[^{}\s]{3,}\}")
_NOT_IN_PROSE = re.compile(
    r"""[#-&*+/<->@\[-`{-~]|[aA][.:(][aA]|aA|\(\)|":|;$|^[ \t]|^\(?[aA]\)|---|\0""", re.MULTILINE
)
_EMPHASIS = re.compile(r"(?<!\S)([*`])[aA]{2,}\1(?![aA0])")
_BEYOND_OUR_SCRIPTS = re.compile("[^\0-\u052f\u2000-\u20ff]")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WIDE = re.compile(r"[^\s.]  ")
_TOKEN = re.compile("[aA0]+")
_DATA = re.compile("(?<![aA0])(?=[aA0]{7})(?:[aA]+0|0+[aA])[aA0]*")
_DATA_OPENING, _DATA_DIGIT, _DATA_LETTER = 2.0, 3.4, 0.5
_ACRONYM = re.compile(r"A(?<![aA0]A)A{1,4}(?![aA0])")
_QUOTE = re.compile(rf"[{APOSTROPHES}](?:(?<![^\W\d_].)|(?![^\W\d_]))")


class Layout:
    def __init__(self, shape: str) -> None:
        small = shape.lower()
        self.letters = {script: small.count(letter) for script, letter in _LETTER_OF.items() if letter in small}
        self.classes = classes = shape.replace("c", "a").replace("g", "a").replace("C", "A").replace("G", "A")
        self.cost = _case_cost(classes) + _other_cost(classes)
        self.odd_tokens = _odd_tokens(classes)
        if "0" in classes and self.odd_tokens:
            self.cost = min(self.cost, _cost_with_data(classes))
        self.has_odd_marks = _NOT_IN_PROSE.search(classes) is not None
        self.has_signs = bool(self.odd_tokens) and "0" in classes  # Digits among letters, as in leetspeak.
        self.words = list(map(len, classes.translate(_WORDS_ONLY).split()))
        self.grouping = grouping_cost(self.words)  # Of saying that the gaps mean nothing, and where they are.
        self.looks_grouped = self.grouping < _words_cost(self.words) or len(self.words) <= 1
        # Which letter model a search tries first. Judging weighs both.
        self.spaced = not self.looks_grouped or (len(self.words) == 2 and sum(self.words) < 24)
        # Whether nearly all the letters are mixed with digits, as in base64.
        in_tokens = (classes[start:end] for start, end in self.odd_tokens)
        mixed = sum(len(token) - token.count("0") for token in in_tokens if "0" in token)
        self.is_data = 5 * mixed >= 4 * sum(self.letters.values()) and ("{" not in shape or not mixed)
        self.is_writing = not self.is_data and 2 * sum(self.letters.values()) > len(shape.replace(" ", ""))

    @cached_property
    def cost_as_code(self) -> float:
        """What stands in place of `cost` if the text is source code, markup or JSON."""
        if not self.has_odd_marks or not self.letters:
            return inf
        from unshift.languages.source_code import marks_cost

        return marks_cost(self.classes) - log(priors.SOURCE_CODE)

    @cached_property
    def is_source_code(self) -> bool:
        """Whether that explains its marks better than prose or random characters do. Flags say nothing of it."""
        layout = _layout(_BRACES.sub("", self.classes))
        as_random = len(layout.classes) * log(95) - sum(layout.letters.values()) * log(26)
        return layout.cost_as_code < min(layout.cost, as_random)

    def without_odd_tokens(self, text: str) -> str:
        """The text with spaces in their place."""
        pieces, done = [], 0
        for start, end in self.odd_tokens:
            pieces += [text[done:start], " " * (end - start)]
            done = end
        return "".join([*pieces, text[done:]])


_layout = lru_cache(maxsize=256)(Layout)


@lru_cache(maxsize=256)
def layout_of(text: str) -> Layout:
    return _layout(text.translate(_SHAPES))


def classes_of(text: str) -> str:
    """The text with `a` for each small letter of our languages, `A` for each capital and `0` for each digit."""
    return layout_of(text).classes


def tidy(text: str) -> str:
    """The text as the models read it, with as many characters as a cipher counts in it."""
    if not text.isascii():
        text = re.sub("(?s).[\u0300-\u036f]+", "·", composed(text))
    return text.replace("\r\n", "\n")


def without_quotes(text: str) -> str:
    """The text with only the apostrophes that stand inside a word."""
    return _QUOTE.sub(" ", text) if "'" in text or not text.isascii() else text


@cache
def character_cost(character: str) -> float:
    """The cost of a character by itself, with no language to predict it."""
    for characters, cost in _PUNCTUATION.items():
        if character in characters:
            return cost
    if character.isascii() and character.isprintable():
        return _DIGIT if character.isalnum() else _SYMBOL
    if character in _TYPOGRAPHY:
        return 6.0
    if script_of(character):
        return 5.0
    if character > "\u052f":
        from unshift.languages.scripts import letter_cost, other_script_of

        if other_script_of(character):
            return letter_cost(character)
    return NOT_TEXT if unicodedata.category(character) in ("Cc", "Cs", "Co", "Cn") else _RARE_CHARACTER


def other_characters_cost(classes: str) -> float:
    """Of those beyond ASCII: typography, emoji and writing in other scripts."""
    return sum(map(character_cost, re.findall("[^\t\n -~]", classes))) - _saved_in_other_scripts(classes)


def _saved_in_other_scripts(classes: str) -> float:
    if classes.isascii() or not _BEYOND_OUR_SCRIPTS.search(classes):
        return 0.0
    from unshift.languages.scripts import saved_by_company

    return saved_by_company(classes)


def _shape(character: str) -> str:
    if script := script_of(character):
        return _LETTER_OF[script].upper() if character.isupper() else _LETTER_OF[script]
    return "0" if "0" <= character <= "9" else character


_SHAPES = Translation(_shape)
_WORDS_ONLY = Translation(lambda character: "a" if character in "aA" else None if character in APOSTROPHES else " ")
_NO_LETTERS = str.maketrans("", "", "aA ")
_CAPITALS_ONLY = Translation(lambda character: "A" if character == "A" else " ")
_NEIGHBOURS = Translation(lambda c: "a" if c in "aA" else "." if c in ".,;:!?)" else "0" if c == "0" else " ")


def _odd_tokens(classes: str) -> list[tuple[int, int]]:
    """Passwords, hashes, leetspeak and camel case, and acronyms among small letters."""
    spans = [token.span() for token in _ACRONYM.finditer(classes)] if "AA" in classes and "a" in classes else []
    if _is_mixed(classes):
        spans += [token.span() for token in _TOKEN.finditer(classes) if _is_mixed(token[0])]
    return sorted(spans)


def _is_mixed(text: str) -> bool:
    return "aA" in text or "AAa" in text or ("0" in text and any(pair in text for pair in ("a0", "0a", "A0", "0A")))


def _case_cost(classes: str) -> float:
    if "a" not in classes:
        return _CAPITAL if "A" in classes else 0.0
    capitals = classes.count("A")
    if capitals >= _FEWEST_SHOUTED:
        rest, stretches = re.subn(_SHOUTED, " ", classes)
        if stretches:
            return 2 * _CASE_CHANGE * stretches + _case_cost(rest)
    runs = len(classes.translate(_CAPITALS_ONLY).split()) if "AA" in classes else capitals
    changes = classes.count("aA") + classes.count("AAa")
    prose = _CAPITAL * runs + _NEXT_CAPITAL * (capitals - runs) + _CASE_CHANGE * changes
    return min(prose, 2 * _CASE_CHANGE + log(2) * (capitals + classes.count("a")))


def _other_cost(classes: str) -> float:
    cost = _PUNCTUATION[" "] * classes.count(" ") + sum(map(character_cost, classes.translate(_NO_LETTERS)))
    kinds = " " + classes.translate(_NEIGHBOURS)
    if "0" in kinds:
        cost += _NUMBER * (kinds.count(" 0") + kinds.count(".0") + kinds.count("a0"))
        cost += _DIGIT_BY_LETTER * (kinds.count("a0") + kinds.count("0a"))
    if "  " in classes:
        cost += _WIDE_GAP * len(_WIDE.findall(classes))
    if "{" in classes:
        cost -= _CLOSING_BRACE * len(_BRACES.findall(classes))
    if "”" in classes or ")" in classes:
        cost += _PAIR_BACKWARDS * len(re.findall(r"(?<!\S)[”)][^“”()\s][^“”()]*[“(](?!\S)", classes))
    if "*" in classes or "`" in classes:
        cost -= _MARKED_WORD * len(_EMPHASIS.findall(classes))
    return cost + _NO_SPACE * kinds.count(".a") - _saved_in_other_scripts(classes)


def _cost_with_data(classes: str) -> float:
    """The same, if long runs of letters and digits are hashes or passwords, whose every character is random."""
    cost, rest = 0.0, _DATA.sub("aaa", classes)
    for token in _DATA.findall(classes):
        digits, has_both_cases = token.count("0"), "a" in token and "A" in token
        cost += _DATA_OPENING + _DATA_DIGIT * digits + _DATA_LETTER * (1 + has_both_cases) * (len(token) - digits)
    return cost + _case_cost(rest) + _other_cost(rest)


def grouping_cost(words: list[int]) -> float:
    if len(words) <= 1:
        return 2.0
    if len(set(words[:-1])) == 1 and words[-1] <= words[0] and (len(words) > 2 or words[0] >= 5):
        return 3.0 if words[0] == 5 else 6.0
    # Each size is named when it first comes, and is then as likely as it has been so far.
    sizes = set(words)
    named = sum(max(log(size), 2.0) for size in sizes)
    repeated = lgamma(len(words) + 1) - sum(lgamma(words.count(size)) for size in sizes)
    return named + repeated - log(priors.FALSE_BREAKS)


def _words_cost(words: list[int]) -> float:
    """The cost of these lengths as those of words."""
    return sum(_WORD_LENGTHS[size] if size < len(_WORD_LENGTHS) else 0.35 * size for size in words)

"""What a text looks like, in a few words, for when nothing reads it."""

from collections import Counter

from unshift.analysis.encoding import likeliest_code
from unshift.analysis.resemblance import Resemblance, resemblance_of
from unshift.codes.base import is_text
from unshift.languages.layout import layout_of, tidy
from unshift.search.sampling import WINDOW
from unshift.utf8 import to_bytes

_FEWEST_LETTERS = 20  # That frequencies say anything about.
_MOST_CODES = 3
_LIKELY, _WORTH_NAMING = 0.85, 0.1
_NUMBER_WORDS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight"], 2))


def describe(text: str, longest: int = 400) -> str:
    """A phrase that can follow "it looks like", from the evidence that `analyze` uses. It says less to fit."""
    text, codes = text[:WINDOW], ""
    for _ in range(_MOST_CODES):
        if not (found := likeliest_code(text)):
            break
        codes, text = f"{codes}{found.row.title} around ", found.inside
    resemblance = resemblance_of(tidy(text), None)
    is_telling = len(text) >= _FEWEST_LETTERS
    named = [name for name, chance in resemblance.ciphers.items() if chance >= _WORTH_NAMING and is_telling][:3]
    whole, likeliest = codes + _bare(text, resemblance), f" (likeliest: {', '.join(named)})" if named else ""
    evidence = whole.partition(": ")[0]
    phrases = (whole + likeliest, whole.partition(", or ")[0] + likeliest, evidence + likeliest)
    return next((phrase for phrase in phrases if len(phrase) <= longest), evidence)


def _bare(text: str, found: Resemblance) -> str:
    if not text.strip():
        return "white space alone"
    if not is_text(to_bytes(text)):
        return "bytes that are no text: perhaps a file, a hash or modern encryption"
    text = tidy(text)
    layout = layout_of(text)
    letters, visible = sum(layout.letters.values()), "".join(text.split())
    if 2 * letters < len(visible):
        if 2 * sum(map(str.isalpha, visible)) >= len(visible):
            return "writing in a script other than Latin, Cyrillic or Greek"
        if 2 * sum(map(str.isdigit, visible)) >= len(visible):
            return "digits: perhaps data, a hash, or a code with a table of its own"
        return "symbols: perhaps a code with a table of its own"
    if layout.is_data:
        return "letters mixed with digits: perhaps a hash, a password or modern encryption"
    if letters < _FEWEST_LETTERS:
        return "a text with too few letters to tell its cipher"

    language, length = found.language.name, found.key_length
    is_chance_period = found.family == "repeating-key" and found.chance < _LIKELY
    evidence, family = {
        "readable": (f"in {language}", "partly unencrypted"),
        "shift": ("that a shift partly reads", "several ciphers, or a language that unshift lacks"),
        "rearranged": (f"with {language} letter frequencies", "a transposition, or a language that unshift lacks"),
        "substitution": ("with uneven letter frequencies", "a cryptogram"),
        "repeating-key": (f"with a period of {length}", f"a repeating key of length {length}"),
        "flat": ("with even letter frequencies", "a long key, a cipher over blocks, or noise"),
    }.get("flat" if is_chance_period else found.family, ("unlike writing", "a code with a table of its own"))
    sureness = "probably" if found.chance >= _LIKELY else "perhaps"
    return f"{_shape(layout.words, layout.looks_grouped)} {evidence}: {sureness} {family}"


def _shape(words: list[int], is_grouped: bool) -> str:
    size, count = Counter(words).most_common(1)[0]
    if is_grouped and count > 2 and size in _NUMBER_WORDS:
        return f"{_NUMBER_WORDS[size]}-letter groups"
    return "unbroken text" if is_grouped else "words"

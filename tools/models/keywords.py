"""The words that are tried as keys, commonest first."""

from tools.models.sources import Lexicon
from unshift.languages import Language

WORDS = {"en": 120_000}  # The wheel's size limits these.
USUAL_WORDS = 5000
SHORTEST, LONGEST = 3, 16


def build(lexicon: Lexicon, language: Language) -> bytes:
    own = set(language.letters)
    words = [word for word in lexicon.words if SHORTEST <= len(word) <= LONGEST and own.issuperset(word)]
    return "".join(f"{word}\n" for word in words[: WORDS.get(language.code, USUAL_WORDS)]).encode()

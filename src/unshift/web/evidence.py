"""What the page draws, as data: the wheel and the frequency chart."""

from collections import Counter
from typing import Any

from unshift.alphabets import Alphabet, composed
from unshift.ciphers.base import Cipher
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.scopes import spans_in
from unshift.errors import one_of
from unshift.families.shifts.ciphers import Caesar
from unshift.languages import LANGUAGES, UNDETERMINED, Language
from unshift.languages.model import model_of
from unshift.search.constraints import MOST_LETTERS
from unshift.utf8 import to_text
from unshift.web.recipe import Stage

_COUNTED = 100_000  # Characters. More would not change a bar that anyone could see.


def wheel(cipher: Cipher) -> dict[str, Any] | None:
    if not isinstance(cipher, Caesar) or len(cipher.alphabet) > MOST_LETTERS:
        return None
    alphabet = cipher.alphabet
    return {"alphabet": alphabet.name, "letters": list(alphabet.letters), "shift": cipher.key % len(alphabet)}


def chart(stage: Stage, language_code: str) -> dict[str, Any] | None:
    """A bar for each letter in the step's scope, and the place in the alphabet that the cipher moves it to."""
    one_of(["auto", UNDETERMINED, *LANGUAGES], language_code, "language")
    cipher = stage.cipher
    if not isinstance(cipher, LetterCipher) or len(cipher.alphabet) > MOST_LETTERS:
        return None
    alphabet, unscoped = cipher.alphabet, cipher.within("all")
    apply = unscoped.decrypt if stage.decrypt else unscoped.encrypt
    language = LANGUAGES.get(language_code) or _likeliest_user(alphabet)
    # Where a letter has no one image, the bars count the result's letters instead, and stay put.
    moves = cipher.renames
    text = to_text((stage.given if moves else stage.left)[: 4 * _COUNTED])
    in_scope = "".join(text[start:end] for start, end in spans_in(text, cipher.scope))
    counts = Counter(map(alphabet.find, composed(in_scope[:_COUNTED])))
    return {
        "letters": list(alphabet.letters),
        "counts": [counts[position] for position in range(len(alphabet))],
        "places": [alphabet.find(apply(letter) if moves else letter) for letter in alphabet.letters],
        "moves": moves,
        "language": language.name,
        "expected": model_of(language).frequencies(alphabet.letters),
    }


def _likeliest_user(alphabet: Alphabet) -> Language:
    def fit(language: Language) -> tuple[int, float]:
        return len(set(language.letters) & set(alphabet.letters)), language.share

    return LANGUAGES.get(alphabet.name) or max(LANGUAGES.values(), key=fit)

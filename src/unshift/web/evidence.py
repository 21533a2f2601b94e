"""What the page draws, as data: the wheel, the frequency chart and the aligned letters."""

from collections import Counter
from typing import Any

from unshift.alphabets import Alphabet, best_fitting, composed
from unshift.ciphers.base import Cipher
from unshift.ciphers.keyword import KeywordCipher
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.simple import Caesar
from unshift.cracking.hints import MOST_LETTERS
from unshift.errors import one_of
from unshift.languages import LANGUAGES, Language
from unshift.languages.model import model_of

_COUNTED = 100_000  # Characters. More would not change a bar that anyone could see.
_ALIGNED = 600
_GLIMPSE = 500


def wheel(cipher: Cipher) -> dict[str, Any] | None:
    if not isinstance(cipher, Caesar) or len(cipher.alphabet) > MOST_LETTERS:
        return None
    alphabet = cipher.alphabet
    return {"alphabet": alphabet.name, "letters": list(alphabet.letters), "shift": cipher.key % len(alphabet)}


def chart(cipher: Cipher, text: str, language_code: str, decrypt: bool) -> dict[str, Any] | None:
    """A bar for each of the text's letters, and the place in the alphabet that the cipher moves it to."""
    one_of(["auto", *LANGUAGES], language_code, "language")
    if not isinstance(cipher, LetterCipher) or len(cipher.alphabet) > MOST_LETTERS:
        return None
    alphabet, apply = cipher.alphabet, cipher.decrypt if decrypt else cipher.encrypt
    language = LANGUAGES.get(language_code) or _likeliest_user(alphabet)
    # Where a letter has no one image, the bars count the result's letters instead, and stay put.
    moves = not isinstance(cipher, KeywordCipher) and cipher.scope == "all"
    counts = Counter(map(alphabet.find, composed(text[:_COUNTED] if moves else apply(text[:_COUNTED]))))
    return {
        "letters": list(alphabet.letters),
        "counts": [counts[position] for position in range(len(alphabet))],
        "places": [alphabet.find(apply(letter) if moves else letter) for letter in alphabet.letters],
        "moves": moves,
        "language": language.name,
        "expected": model_of(language).frequencies(alphabet.letters),
    }


def alignment(cipher: Cipher, text: str) -> dict[str, Any] | None:
    """Each opening character with its plain one, and the position of each in the alphabet, or -1."""
    if not isinstance(cipher, LetterCipher):
        return None
    alphabet, opening = cipher.alphabet, composed(text[:_ALIGNED])
    pairs = zip(opening, cipher.decrypt(opening), strict=False)
    return {
        "letters": list(alphabet.letters),
        "capitals": list(alphabet.capitals),
        "cells": [[secret, plain, alphabet.find(secret), alphabet.find(plain)] for secret, plain in pairs],
        "whole": len(text) <= _ALIGNED,
    }


def alphabet_of(text: str) -> Alphabet | None:
    return best_fitting(composed(text[:_GLIMPSE]))


def better_alphabet(cipher: Cipher, text: str) -> str | None:
    """The alphabet to suggest when the cipher's own has none of the text's letters."""
    if not isinstance(cipher, LetterCipher) or any(cipher.alphabet.find(letter) >= 0 for letter in set(text)):
        return None
    fitting = alphabet_of(text)
    return fitting.name if fitting and cipher.alphabet.letters.isalpha() else None


def _likeliest_user(alphabet: Alphabet) -> Language:
    def fit(language: Language) -> tuple[int, float]:
        return len(set(language.letters) & set(alphabet.letters)), language.share

    return LANGUAGES.get(alphabet.name) or max(LANGUAGES.values(), key=fit)

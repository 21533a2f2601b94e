"""Reads the numbers and words that keys are made of, and picks keys at random."""

from unshift.alphabets import LATIN, Alphabet, best_fitting, composed
from unshift.ciphers.base import Cipher
from unshift.errors import InvalidKey, quoted


def whole_number(key: object) -> int | None:
    """The integer that the key is or spells, if any."""
    if not isinstance(key, str):
        return key.__index__() if hasattr(key, "__index__") else None
    text = key.strip()
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not is_digits(digits):
        return None
    number = 0
    for start in range(0, len(digits), 500):  # int() refuses very long numbers.
        part = digits[start : start + 500]
        number = number * 10 ** len(part) + int(part)
    return -number if text.startswith("-") else number


def is_digits(key: str) -> bool:
    return key.isascii() and key.isdigit()


def positions(word: str, alphabet: Alphabet) -> list[int]:
    """Where each letter of a key word stands in the alphabet."""
    if not isinstance(word, str) or not word:
        raise InvalidKey("the key is empty, or not text: give a word, such as lemon")
    letters = composed(word)
    found = [alphabet.find(letter) for letter in letters]
    if -1 in found:
        stranger = letters[found.index(-1)]
        fitting = best_fitting(letters) if stranger.isalpha() else None
        fits = fitting and all(fitting.find(letter) >= 0 for letter in letters)
        cure = f"add --alphabet {fitting.name}" if fitting and fits else "remove it, or name another --alphabet"
        raise InvalidKey(f"the key has {quoted(stranger)}, which is not in the alphabet {alphabet.name}: {cure}")
    return found


def random_key(kind: type[Cipher], alphabet: str | None) -> str:
    from random import SystemRandom

    key = kind.random_key(SystemRandom(), LATIN if alphabet is None else Alphabet(alphabet))
    if key is None:
        raise InvalidKey(f"{kind.name} takes no key: leave out --random-key")
    return key

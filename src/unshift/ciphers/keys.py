"""Reads the numbers and words that keys are made of, and picks keys at random."""

from collections.abc import Iterable, Iterator

from unshift.alphabets import LATIN, Alphabet, best_fitting, composed, folded
from unshift.ciphers.base import Cipher
from unshift.errors import InvalidKey, quoted

_DRAWS = 600  # Enough to find the last of 25 shifts, but for one time in ten thousand million.
_MOST_REMEMBERED = 10_000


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
    """Where each letter of a repeating key stands in the alphabet."""
    if not isinstance(word, str) or not word:
        raise InvalidKey("the key is empty, or not text: give a word, such as lemon")
    letters = "".join(letter if alphabet.find(letter) >= 0 else _plain_greek(letter) for letter in composed(word))
    found = [alphabet.find(letter) for letter in letters]
    if -1 in found:
        stranger = letters[found.index(-1)]
        fitting = best_fitting(letters) if stranger.isalpha() else None
        fits = fitting and all(fitting.find(letter) >= 0 for letter in letters)
        cure = f"add --alphabet {fitting.name}" if fitting and fits else "remove it, or name another --alphabet"
        if fits and alphabet != LATIN:  # The alphabet was chosen for the text, so the key is likelier to be at fault.
            cure = f"write the key in that alphabet, or {cure}"
        raise InvalidKey(f"the key has {quoted(stranger)}, which is not in the alphabet {alphabet.name}: {cure}")
    return found


def spelled(positions: Iterable[int], letters: str) -> str:
    return "".join(map(letters.__getitem__, positions))


def _plain_greek(letter: str) -> str:
    """The Greek alphabet has neither accents nor the final sigma, and few words are written without them."""
    if not "\u0386" <= letter <= "\u03ce":
        return letter
    from unicodedata import normalize

    return folded(normalize("NFD", letter)[0])


def random_keys(kind: type[Cipher], alphabet: str | None) -> Iterator[str]:
    """Keys without end. None comes again while there are others, so that neighbours in a class differ."""
    used: set[str] = set()
    while True:
        key = next((drawn for _ in range(_DRAWS) if (drawn := random_key(kind, alphabet)) not in used), None)
        if key is None or len(used) >= _MOST_REMEMBERED:
            used.clear()
        if key is not None:
            used.add(key)
            yield key


def random_key(kind: type[Cipher], alphabet: str | None) -> str:
    from random import SystemRandom

    key = kind.random_key(SystemRandom(), LATIN if alphabet is None else Alphabet(alphabet))
    if key is None:
        raise InvalidKey(f"{kind.name} takes no key: leave out --random-key")
    return key


def shortest_period(key: bytes) -> bytes:
    """A repeating key, less the part that only repeats it."""
    return key[: (key + key).index(key, 1)]

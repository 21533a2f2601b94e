"""A text of each class that the classifier knows, as setters write it."""

import re
import string
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, product
from random import Random

from benchmarks.puzzles import usual_alphabet
from unshift import Alphabet, Cipher, UnshiftError
from unshift.analysis.classifier import CHAINS, NOISE, PLAIN
from unshift.catalog import CATALOG, TRANSPOSITIONS, from_options
from unshift.utf8 import to_bytes, to_text

CIPHERS = [row.name for row in CATALOG.values() if row.share and not row.is_wrapper]
CLASSES = [*CIPHERS, *CHAINS, PLAIN, NOISE]
_MOVES = [row.name for row in CATALOG.values() if row.family == TRANSPOSITIONS]
_SIGNS = [
    string.punctuation.replace("=", "") + string.digits,
    string.ascii_letters + string.digits,
    "".join(map(chr, range(0x1F400, 0x1F440))),
    "".join(map(chr, range(0x25A0, 0x25E0))),
    "".join(map(chr, range(0x16A0, 0x16E0))),
]
_Options = dict[str, str]


def _key_word(chance: Random, alphabet: Alphabet, plain: str) -> _Options:
    length = chance.choice([chance.randint(3, 8), chance.randint(3, 8), chance.randint(2, 14), chance.randint(2, 20)])
    letters = [letter for letter in plain.lower() if letter in alphabet.letters]
    key = chance.choices(chance.choice([letters or alphabet.letters, alphabet.letters]), k=length)
    return {"key": "".join(key), "advance": chance.choice(["letters", "letters", "letters", "all"])}


def _order(chance: Random, alphabet: Alphabet, plain: str) -> _Options:
    width = chance.choice([chance.randint(3, 9), chance.randint(2, 16)])
    return {"key": ",".join(map(str, chance.sample(range(1, width + 1), width)))}


def _alphabet(chance: Random, alphabet: Alphabet, plain: str) -> _Options:
    return {"key": _key_word(chance, alphabet, plain)["key"] + "".join(chance.choices(alphabet.letters, k=3))}


def _symbols(chance: Random, alphabet: Alphabet, plain: str) -> _Options:
    letters = [letter for letter in plain.replace("İ", "i").lower() if letter.isalpha()]
    meant = [*dict.fromkeys(letters), *chance.choices(letters, k=chance.choice([0, 0, chance.randint(5, 60)]))]
    words = dict.fromkeys("".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 6))) for _ in range(99))
    marks = chance.sample(_SIGNS[0][:31], chance.randint(2, 4))
    groups = islice(map("".join, product(marks, repeat=chance.choice([3, 4, 5]))), 99)
    numbers = [*[range(10, 100)] * 3, range(1, len(meant) + 5), range(100, 1000)]
    signs = chance.choice([*_SIGNS, *numbers, words, groups])
    free = [str(sign) for sign in signs if str(sign).isalpha() or len(str(sign)) > 1 or str(sign) not in plain]
    entries = map("{}={}".format, meant, chance.sample(free, len(free)))
    return {"key": " ".join(entries), "dialect": chance.choice(["usual", "usual", "joined"])}


def _xor(chance: Random, alphabet: Alphabet, plain: str) -> _Options:
    among = chance.choice([range(1, 256), range(1, 128), string.ascii_lowercase.encode()])
    return {"key": "0x" + bytes(chance.choices(among, k=chance.choice([1, chance.randint(2, 16)]))).hex()}


# `--random-key` keeps to keys that suit a lesson. Setters also choose these. A cipher need not be listed.
_OTHER_KEYS: dict[str, Callable[[Random, Alphabet, str], _Options]] = {
    **dict.fromkeys(["vigenere", "beaufort", "autokey"], _key_word),
    **dict.fromkeys(["columnar", "permutation"], _order),
    **dict.fromkeys(["substitution", "playfair"], _alphabet),
    "symbols": _symbols,
    "xor": _xor,
    "railfence": lambda chance, *_: {"key": str(chance.randint(2, 10))},
    "progressive": lambda chance, *_: {
        "key": f"{chance.randrange(26)},{chance.choice([1, -1])}",
        "advance": chance.choice(["letters", "all"]),
    },
    "codepoint": lambda chance, *_: {"key": str(chance.randint(-20, 60)), "wrap": chance.choice(["none", "95"])},
    "hill": lambda chance, *_: {"key": ",".join(str(chance.randrange(26)) for _ in range(chance.choice([4, 9, 9])))},
}


def _cipher(name: str, chance: Random, alphabet: Alphabet, plain: str) -> Cipher:
    kind = CATALOG[name].kind
    settings = {"alphabet": alphabet.name, "moves": chance.choice(["all", "letters"])}
    settings = {setting: value for setting, value in settings.items() if setting in kind.settings}
    if name in _OTHER_KEYS and chance.random() < 0.7:
        for _ in range(20):
            with suppress(UnshiftError):
                return from_options(name, **_OTHER_KEYS[name](chance, alphabet, plain), **settings)
    return from_options(name, kind.random_key(chance, alphabet), **settings)


def ciphertext(name: str, plain: str, language: str, chance: Random) -> str | None:
    """None if the cipher cannot take this text, or leaves it as it is. Noise has its layout, and random letters."""
    alphabet = usual_alphabet(language, chance)
    if name == PLAIN:
        return plain
    if name == NOISE:
        drawn = (chance.choice(alphabet.capitals if c.isupper() else alphabet.letters) for c in plain)
        return "".join(letter if c.isalpha() else c for c, letter in zip(plain, drawn, strict=True))
    steps, text = chance.sample([CHAINS[name], chance.choice(_MOVES)], 2) if name in CHAINS else [name], plain
    for step in steps:
        try:
            secret = to_text(_cipher(step, chance, alphabet, text).encrypt(to_bytes(text)))
        except UnshiftError:
            return None
        if 2 * sum(map(str.__eq__, secret, text)) > 1.6 * len(text):
            return None
        text = secret
    return text


def capitals(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text).upper()


def grouped(text: str, size: int) -> str:
    """Letters that run together, in groups. Any other text stays as it is."""
    return " ".join(text[at : at + size] for at in range(0, len(text), size)) if text.isalnum() else text

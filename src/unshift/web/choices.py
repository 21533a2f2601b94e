"""What the page's menus and examples offer."""

from random import Random
from typing import Any

from unshift.alphabets import LATIN, NAMED, Alphabet
from unshift.catalog import HIDDEN, Row, by_family, from_options
from unshift.codes.morse import Morse
from unshift.codes.wrappers import Base64
from unshift.errors import UnshiftError
from unshift.families.playfair.cipher import Playfair
from unshift.families.shifts.ciphers import Caesar, Substitution
from unshift.families.transpositions.ciphers import RailFence
from unshift.families.vigenere.ciphers import Vigenere
from unshift.languages import LANGUAGES


def choices() -> dict[str, Any]:
    return {
        "ciphers": [_described(row) for rows in by_family().values() for row in rows],
        "languages": {code: language.name for code, language in LANGUAGES.items()},
        "alphabets": {name: letters for name, letters in NAMED.items() if Alphabet(name).name == name},
        "examples": [{"title": title, "text": text} for title, text in _examples().items()],
    }


def _described(row: Row) -> dict[str, Any]:
    kind = row.kind
    random_key = kind.random_key(Random(0), LATIN)
    return {
        "name": row.name,
        "title": row.title,
        "family": row.family,
        "key": "needed" if kind.key_hint else "optional" if kind.key_is_optional else None,
        "key_hint": kind.key_hint,
        "sample_key": row.example_key if _takes_every_letter(row) else random_key or row.example_key,
        "can_encrypt": row.family != HIDDEN,
        "has_random_key": random_key is not None,
        "settings": kind.settings,
        # The page takes the first value of a menu for the default.
        "menus": {name: [*dict.fromkeys([getattr(kind, name), *values])] for name, values in kind.choices.items()},
    }


def _takes_every_letter(row: Row) -> bool:
    try:
        from_options(row.name, row.example_key).encrypt(LATIN.letters)
    except UnshiftError:
        return False
    return True


def _examples() -> dict[str, str]:
    note = "Meet me by the old lighthouse at seven, and bring the other half of the map. Tell no one that I wrote."
    log = "It was a bright morning in the harbour, and nobody had noticed that the smallest of the ships was gone."
    saying = "The best way to keep a secret is to pretend that there is none, and then to talk about the weather."
    poem = (
        "Gulls are calling over the bay,\nAll the boats have sailed away.\nRain is tapping on the door,\n"
        "Dusk is creeping up the shore.\nEvery lamp is burning low,\nNow it is the time to go."
    )
    return {
        "Caesar": Caesar(3).encrypt(note),
        "Vigenère": Vigenere("lemon").encrypt(log),
        "Cryptogram": Substitution("qwertyuiopasdfghjklzxcvbnm").encrypt(saying),
        "Rail fence": RailFence(3).encrypt("The key is under the third stone by the garden gate"),
        "Playfair": Playfair("lantern").encrypt("The boat leaves at midnight from the north pier"),
        "Morse": Morse().encrypt("Come at once and bring a ladder"),
        "Wrapped flag": Base64().encrypt(Caesar(13).encrypt("flag{layers_come_off_one_by_one}")),
        "Acrostic": poem,
        "Russian": Caesar(7, "ru").encrypt("Встречаемся завтра утром у старого моста."),
    }

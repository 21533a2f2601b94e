"""What the page's menus and examples offer."""

from typing import Any

from unshift.alphabets import NAMED, Alphabet
from unshift.catalog import CATALOG, Row
from unshift.ciphers.keyword import Vigenere
from unshift.ciphers.simple import Caesar, Substitution
from unshift.ciphers.wrappers import Base64
from unshift.languages import LANGUAGES


def choices() -> dict[str, Any]:
    return {
        "ciphers": [_described(row) for row in CATALOG.values()],
        "languages": {code: language.name for code, language in LANGUAGES.items()},
        "alphabets": {name: letters for name, letters in NAMED.items() if Alphabet(name).name == name},
        "examples": [{"title": title, "text": text} for title, text in _examples().items()],
    }


def _described(row: Row) -> dict[str, Any]:
    kind = row.kind
    return {
        "name": row.name,
        "title": row.title,
        "family": row.family,
        "key": "needed" if kind.key_hint else "optional" if kind.key_is_optional else None,
        "key_hint": kind.key_hint,
        "sample_key": row.example_key,
        "settings": kind.settings,
        # The page takes the first value of a menu for the default.
        "menus": {name: [*dict.fromkeys([getattr(kind, name), *values])] for name, values in kind.choices.items()},
    }


def _examples() -> dict[str, str]:
    note = "Meet me by the old lighthouse at seven, and bring the other half of the map. Tell no one that I wrote."
    log = "It was a bright morning in the harbour, and nobody had noticed that the smallest of the ships was gone."
    saying = "The best way to keep a secret is to pretend that there is none, and then to talk about the weather."
    return {
        "Caesar": Caesar(3).encrypt(note),
        "Vigenère": Vigenere("lemon").encrypt(log),
        "Cryptogram": Substitution("qwertyuiopasdfghjklzxcvbnm").encrypt(saying),
        "Wrapped flag": Base64().encrypt(Caesar(13).encrypt("flag{layers_come_off_one_by_one}")),
        "Russian": Caesar(7, "ru").encrypt("Встречаемся завтра утром у старого моста."),
    }

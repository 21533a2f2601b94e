"""One row a cipher. The command, the page, the search and the tests all read it.

A row only names its class and its solvers, so that nothing is imported until it is needed.
"""

from __future__ import annotations

from importlib import import_module

from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.errors import InvalidKey, UnshiftError, one_of


class Method:
    """A module of `solvers/`. `effort` is about how many milliseconds it takes on one language and a short text."""

    def __init__(self, module: str, effort: int, *, exhaustive: bool = True) -> None:
        self.module = module
        self.effort = effort
        self.exhaustive = exhaustive  # Whether it tries every key, so that it cannot miss the right one.


class Row:
    """`share` is the prior: how often a puzzle uses the cipher. With none, it is tried only when it is named."""

    def __init__(
        self,
        name: str,
        family: str,
        place: str,
        solvers: tuple[Method, ...],
        share: float,
        example_key: str | None = None,
        *,
        title: str | None = None,
        relatives: tuple[str, ...] = (),
        has_key_length: bool = False,
    ) -> None:
        self.name = name
        self.family = family
        self.module, _, self.class_name = place.partition(".")
        self.solvers = solvers
        self.share = share
        self.example_key = example_key
        self.title = title or self.class_name
        self.relatives = relatives  # Simpler ciphers, searched with it so that a key is reported at its simplest.
        self.has_key_length = has_key_length
        self.is_wrapper = family == WRAPPERS  # It has no secret, and may lie around any cipher.

    @property
    def kind(self) -> type[Cipher]:
        kind: type[Cipher] = getattr(import_module(f"unshift.ciphers.{self.module}"), self.class_name)
        return kind


SHIFTS, ALPHABETS, KEY_WORDS, WRAPPERS = "Shifts", "Other alphabets", "Key words", "Codes"

_SHIFTS = Method("shifts", 1)
_ASCII_SHIFTS = Method("ascii_shifts", 3)
_AFFINE = Method("shifts", 3)
_NAMED_ONLY = Method("listed", 1)
_CODES = Method("codes", 1)
_DISGUISED_CODES = Method("disguised_codes", 4)
_REVERSAL = Method("reversal", 1)
_KEYWORDS = Method("keywords", 60, exhaustive=False)
_CRYPTOGRAM = Method("cryptogram", 60, exhaustive=False)

_ROWS = [
    Row("caesar", SHIFTS, "simple.Caesar", (_SHIFTS, _ASCII_SHIFTS), 0.60, "3"),
    Row("rot13", SHIFTS, "simple.Rot13", (_SHIFTS,), 0, title="ROT13"),
    Row("rot5", SHIFTS, "simple.Rot5", (_NAMED_ONLY,), 0, title="ROT5"),
    Row("rot18", SHIFTS, "simple.Rot18", (_NAMED_ONLY,), 0, title="ROT18"),
    Row("rot47", SHIFTS, "simple.Rot47", (_ASCII_SHIFTS,), 0, title="ROT47"),
    Row("atbash", ALPHABETS, "simple.Atbash", (_SHIFTS,), 0.04),
    Row("affine", ALPHABETS, "simple.Affine", (_AFFINE,), 0.03, "5,8", relatives=("caesar", "atbash")),
    Row(
        "vigenere",
        KEY_WORDS,
        "keyword.Vigenere",
        (_KEYWORDS,),
        0.14,
        "lemon",
        title="Vigenère",
        relatives=("caesar",),
        has_key_length=True,
    ),
    Row("beaufort", KEY_WORDS, "keyword.Beaufort", (_KEYWORDS,), 0.02, "lemon", has_key_length=True),
    Row("autokey", KEY_WORDS, "keyword.Autokey", (_KEYWORDS,), 0.02, "lemon", has_key_length=True),
    Row(
        "substitution",
        ALPHABETS,
        "simple.Substitution",
        (_CRYPTOGRAM,),
        0.15,
        "zebras",
        relatives=("caesar", "atbash", "affine"),
    ),
    Row("base64", WRAPPERS, "wrappers.Base64", (_CODES, _DISGUISED_CODES), 0.03),
    Row("base32", WRAPPERS, "wrappers.Base32", (_CODES, _DISGUISED_CODES), 0.03),
    Row("hex", WRAPPERS, "wrappers.Hex", (_CODES, _DISGUISED_CODES), 0.03),
    Row("reverse", WRAPPERS, "wrappers.Reverse", (_REVERSAL,), 0.03),
]
CATALOG = {row.name: row for row in _ROWS}


def from_options(cipher: str, key: str | None = None, **options: str | None) -> Cipher:
    """The cipher that the options of `encrypt` describe: the reverse of `Cipher.options`."""
    kind = CATALOG[one_of(CATALOG, cipher, "cipher")].kind
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in kind.settings and value != DEFAULTS[name]:
            raise UnshiftError(f"--{name} does not apply to {cipher}: leave it out")
    settings = {name: value for name, value in given.items() if name in kind.settings}
    if key is None and kind.key_hint:
        raise InvalidKey(f"{cipher} needs a key: give --key {kind.key_hint}, or let `unshift crack` find it")
    if key is not None and not kind.key_hint:
        raise InvalidKey(f"{cipher} takes no key: leave out --key")
    return kind(*([] if key is None else kind.key_arguments(key)), **settings)

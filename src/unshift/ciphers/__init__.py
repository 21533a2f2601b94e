"""Keys, checked when made, and their two directions."""

from unshift.ciphers.base import Cipher
from unshift.ciphers.keyword import Autokey, Beaufort, Vigenere
from unshift.ciphers.simple import Affine, Atbash, Caesar, Rot5, Rot13, Rot18, Rot47, Substitution
from unshift.ciphers.wrappers import Base32, Base64, Hex, Reverse
from unshift.errors import InvalidKey, UnshiftError, one_of

_TABLE: list[type[Cipher]] = [
    Caesar,
    Rot13,
    Rot5,
    Rot18,
    Rot47,
    Atbash,
    Affine,
    Vigenere,
    Beaufort,
    Autokey,
    Substitution,
    Base64,
    Base32,
    Hex,
    Reverse,
]
CIPHERS = {kind.name: kind for kind in _TABLE}
_DEFAULTS = {"alphabet": "latin", "advance": "letters", "digits": "keep", "scope": "all"}


def from_options(cipher: str, key: str | None = None, **options: str | None) -> Cipher:
    """The cipher that the options of `encrypt` describe: the reverse of `Cipher.options`."""
    kind = CIPHERS[one_of(CIPHERS, cipher, "cipher")]
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in kind.settings and value != _DEFAULTS[name]:
            raise UnshiftError(f"--{name} does not apply to {cipher}: leave it out")
    settings = {name: value for name, value in given.items() if name in kind.settings}
    if key is None and kind.key_hint:
        raise InvalidKey(f"{cipher} needs a key: give --key {kind.key_hint}, or let `unshift crack` find it")
    if key is not None and not kind.key_hint:
        raise InvalidKey(f"{cipher} takes no key: leave out --key")
    return kind(*([] if key is None else kind._key_arguments(key)), **settings)

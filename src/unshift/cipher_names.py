"""The names that people use for the ciphers."""

from collections.abc import Collection

from unshift.errors import UnshiftError, quoted

# Each takes the same key, and gives the same text, as the cipher that it leads to.
OTHER_NAMES = {
    "caesar": ("shift", "rot"),
    "substitution": ("aristocrat", "patristocrat", "cryptogram", "monoalphabetic", "keyword"),
    "symbols": ("homophonic",),
    "vigenere": ("gronsfeld",),
    "autokey": ("autoclave",),
    "railfence": ("zigzag",),
    "columnar": ("scytale",),
    "checkerboard": ("straddling-checkerboard",),
    "bacon": ("baconian",),
    "hex": ("base16", "hexadecimal"),
    "url": ("percent",),
}


def known_name(name: str, names: Collection[str]) -> str:
    """The one of `names` that is meant, whatever the case, the accents, the hyphens or a final "cipher"."""
    if isinstance(name, str) and name in names:
        return name
    meanings = {_bare(other): known for known in names for other in (known, *OTHER_NAMES.get(known, ()))}
    if (bare := _bare(str(name))) in meanings:
        return meanings[bare]
    from difflib import get_close_matches

    near = get_close_matches(bare[:100], meanings, n=1, cutoff=0.72)
    cure = f"try {meanings[near[0]]}, or see" if near else "see"
    raise UnshiftError(f"unknown cipher {quoted(name)}: {cure} the list in `unshift ciphers`").about("cipher")


def _bare(name: str) -> str:
    from unicodedata import normalize

    letters = "".join(filter(str.isalnum, normalize("NFKD", name[:100].lower())))
    return letters.removesuffix("cipher").removesuffix("code") or letters

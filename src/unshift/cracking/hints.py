"""What the user already knows about a message, checked once."""

import re
from collections.abc import Mapping
from functools import cached_property
from math import log

from unshift.alphabets import Alphabet, as_alphabet, folded
from unshift.catalog import CATALOG
from unshift.ciphers.keyword import ADVANCE_RULES
from unshift.errors import UnshiftError, one_of, quoted
from unshift.languages import LANGUAGES
from unshift.languages.layout import tidy

MOST_CANDIDATES = 1000
MOST_LETTERS = 200  # Of an alphabet: the solvers keep a letter in a byte.
LONGEST_GIVEN_KEY = 200

_KEYWORD = tuple(name for name, row in CATALOG.items() if row.has_key_length)


class Hints:
    """The options of `crack`. `families` and `languages` hold those left open, each with its cost."""

    def __init__(
        self,
        cipher: str = "auto",
        language: str = "auto",
        alphabet: Alphabet | str | None = None,
        top: int = 5,
        crib: str | None = None,
        pin: Mapping[str, str] | str | None = None,
        key_length: int | None = None,
        advance: str | None = None,
    ) -> None:
        self.cipher = one_of(["auto", *CATALOG], cipher, "cipher")
        self.alphabet = None if alphabet is None else as_alphabet(alphabet)
        self.top = _count(top, "--top", MOST_CANDIDATES)
        if not isinstance(crib, str | None):
            raise UnshiftError(f'a crib is one text, such as "north gate", not {quoted(crib)}')
        self.crib = " ".join(folded(tidy(crib or "")).split())
        self.pins = _pins(pin or {})
        self.key_length = None if key_length is None else _count(key_length, "--key-length", LONGEST_GIVEN_KEY)
        self.advance = None if advance is None else one_of(ADVANCE_RULES, advance, "advance rule")
        if self.alphabet and len(self.alphabet) > MOST_LETTERS:
            raise UnshiftError(f"crack takes alphabets of up to {MOST_LETTERS} letters, not {len(self.alphabet)}")
        if cipher not in ("auto", *_KEYWORD) and (key_length or advance == "all"):
            option = "--key-length" if key_length else "--advance"
            raise UnshiftError(f"{option} does not apply to {cipher}: leave it out, or choose {', '.join(_KEYWORD)}")

        if one_of(["auto", *LANGUAGES], language, "language") == "auto":
            self.languages = {entry: -log(entry.share) for entry in LANGUAGES.values()}
        else:
            self.languages = {LANGUAGES[language]: 0.0}
        self.wrapper = cipher if cipher in CATALOG and CATALOG[cipher].is_wrapper else None
        self.unwraps = bool(self.wrapper) or (cipher == "auto" and not key_length)
        shares = {name: CATALOG[name].share or 1.0 for name in self._family_names()}
        self.families = {name: log(sum(shares.values()) / share) for name, share in shares.items()}

    def _family_names(self) -> list[str]:
        if self.wrapper:
            return ["caesar", "atbash"]
        if self.key_length:
            return list(_KEYWORD) if self.cipher == "auto" else [self.cipher]
        if self.cipher != "auto":
            return [*CATALOG[self.cipher].relatives, self.cipher]
        # A pin says that a cipher letter always stands for one plain letter, which a key word does not do.
        return [
            name
            for name, row in CATALOG.items()
            if row.share and not row.is_wrapper and not (self.pins and name in _KEYWORD)
        ]

    def has_crib(self, text: str, spaced: bool = True) -> bool:
        """Whether the text has the crib, case and the width of spaces aside. Unless `spaced`, spaces aside."""
        return self.crib_span(text, spaced) is not None

    def crib_span(self, text: str, spaced: bool) -> tuple[int, int] | None:
        found = self._crib_patterns[spaced].search(folded(text))
        return found.span() if found else None

    def without_crib(self) -> "Hints":
        language = "auto" if len(self.languages) > 1 else next(iter(self.languages)).code
        return Hints(self.cipher, language, self.alphabet, self.top, None, self.pins, self.key_length, self.advance)

    @cached_property
    def _crib_patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        run_on = r"\s*".join(map(re.escape, self.crib.replace(" ", "")))
        return re.compile(run_on), re.compile(r"[\s_]+".join(map(re.escape, self.crib.split())))


def _count(number: object, option: str, most: int) -> int:
    if not isinstance(number, int) or isinstance(number, bool) or not 1 <= number <= most:
        raise UnshiftError(f"{option} takes a whole number from 1 to {most}, not {quoted(number)}")
    return number


def _pins(given: Mapping[str, str] | str) -> dict[str, str]:
    if isinstance(given, str):
        pairs = [pair.strip().partition("=")[::2] for pair in given.split(",") if pair.strip()]
    elif isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        raise UnshiftError(f"pins are a mapping or a text, as in x=e,q=t, not {quoted(given)}")
    pins: dict[str, str] = {}
    for pair in pairs:
        cipher, plain = (tidy(str(letter).strip()) for letter in pair)
        if len(cipher) != 1 or len(plain) != 1:
            raise UnshiftError(f"{quoted(f'{cipher}={plain}')} is not a pin: write cipher=plain letters, as in x=e,q=t")
        for other_cipher, other_plain in pins.items():
            if (folded(other_cipher) == folded(cipher)) != (folded(other_plain) == folded(plain)):
                raise UnshiftError(f"the pins {other_cipher}={other_plain} and {cipher}={plain} clash: drop one")
        pins[cipher] = plain
    return pins

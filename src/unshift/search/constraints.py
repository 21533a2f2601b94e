"""What the user already knows about a message, checked once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from math import log

from unshift.alphabets import Alphabet, as_alphabet, folded
from unshift.catalog import CATALOG, SIGNS, Row
from unshift.cipher_names import known_name
from unshift.ciphers.letters import ADVANCE_RULES
from unshift.errors import UnshiftError, one_of, quoted
from unshift.languages import LANGUAGES, Language, language_named
from unshift.languages.layout import tidy

MOST_CANDIDATES = 1000
MOST_LETTERS = 200  # Of an alphabet: the solvers keep a letter in a byte.
LONGEST_GIVEN_KEY = 200
MOST_EFFORT = 100
MOST_CRIBS = 20
MOST_KEYS = 1_000_000


class Constraints:
    """The options of `crack`. `ciphers` and `languages` hold those left open, each with the cost of naming it."""

    def __init__(
        self,
        cipher: str = "auto",
        language: str = "auto",
        alphabet: Alphabet | str | None = None,
        top: int = 5,
        crib: str | Sequence[str] | None = None,
        pin: Mapping[str, str] | str | None = None,
        key_length: int | None = None,
        advance: str | None = None,
        effort: int = 1,
        keys: str | Sequence[str] | None = None,
    ) -> None:
        self.cipher = cipher = known_name(cipher, ["auto", *CATALOG])
        self.is_named = cipher != "auto"
        self.alphabet = None if alphabet is None else as_alphabet(alphabet)
        self.top = _count(top, "--top", MOST_CANDIDATES)
        self.cribs = _cribs(crib)
        self.pins = _pins(pin or {}, self.is_named and CATALOG[cipher].has_homophones)
        self.key_length = None if key_length is None else _count(key_length, "--key-length", LONGEST_GIVEN_KEY)
        self.advance = None if advance is None else one_of(ADVANCE_RULES, advance, "advance rule")
        self.effort = _count(effort, "--effort", MOST_EFFORT)
        self.keys = _keys(keys)
        self.allows_parts = True
        if self.alphabet and len(self.alphabet) > MOST_LETTERS:
            raise UnshiftError(f"crack takes alphabets of up to {MOST_LETTERS} letters, not {len(self.alphabet)}")

        if language == "auto":
            self.languages = {entry: -log(entry.share) for entry in LANGUAGES.values()}
        else:
            self.languages = {language_named(language): 0.0}
        # A code that was named must be among the steps. A cipher need not be, since a key of 0 counts.
        self.required_code = cipher if self.is_named and CATALOG[cipher].is_wrapper else None
        if self.is_named and not self.required_code:
            self._check_options(CATALOG[cipher])
        self.ciphers = _costs(self._keyed_rows(), self.required_code)

    @property
    def has_hints(self) -> bool:
        """Whether the user is steering the search, and so wants to see even a poor guess."""
        return bool(self.is_named or self.cribs or self.pins or self.keys)

    @cached_property
    def lists_every_key(self) -> bool:
        return all(method.exhaustive for name in self.ciphers for method in CATALOG[name].solvers)

    def rows_for(self, solver: str) -> list[Row]:
        """The ciphers that are left open and that this module is to find."""
        rows = map(CATALOG.__getitem__, self.ciphers)
        return [row for row in rows if any(method.module == solver for method in row.solvers)]

    def key_lengths(self, usual: Sequence[int]) -> Sequence[int]:
        return [self.key_length] if self.key_length else usual

    def longest_key(self, provable: float, most: int) -> int:
        """A text can prove only so long a key, but a crib or a hint gives a key as long as itself."""
        return min(max(int(provable), sum(map(len, self.cribs)), *map(len, self.keys[:1000]), 2), most)

    def in_languages(self, languages: Mapping[Language, float]) -> Constraints:
        return self._but(languages=languages)

    def with_key_length(self, length: int) -> Constraints:
        return self._but(key_length=length)

    def without_cribs(self) -> Constraints:
        return self._but(cribs=())

    def for_a_piece(self) -> Constraints:
        """What still holds of one stretch of the message."""
        return (self.once_named_is_found if self.required_code else self)._but(cribs=(), pins={}, top=1)

    def by_itself(self) -> Constraints:
        """The named cipher over the whole text, with no code around it."""
        return self._but(ciphers={self.cipher: 0.0}, allows_parts=False)

    @cached_property
    def once_named_is_found(self) -> Constraints:
        """Any cipher may lie inside the one that was named."""
        key_length = self.key_length if self.required_code else None
        opened = self._but(cipher="auto", is_named=False, required_code=None, key_length=key_length)
        opened.ciphers = _costs(opened._keyed_rows(), self.required_code)
        return opened

    def _but(self, **changes: object) -> Constraints:
        changed = copy(self)
        for cached in ("once_named_is_found", "lists_every_key"):
            vars(changed).pop(cached, None)
        vars(changed).update(changes)
        return changed

    def _keyed_rows(self) -> list[Row]:
        if not self.is_named:
            rows = (row for row in CATALOG.values() if row.share and not row.is_wrapper)
            return [row for row in rows if row.has_key_length or not self.key_length]
        if self.required_code:
            return []
        named = CATALOG[self.cipher]
        return [*(CATALOG[name] for name in named.relatives if not self.key_length), named]

    def _check_options(self, named: Row) -> None:
        if self.key_length and not named.has_key_length:
            others = ", ".join(row.name for row in CATALOG.values() if row.has_key_length)
            raise UnshiftError(f"--key-length does not apply to {named.name}: leave it out, or choose {others}")
        if self.pins and named.family == SIGNS:
            raise UnshiftError(f"--pin does not apply to {named.name}: give a known word as --crib")
        if self.advance == "all" and "advance" not in named.kind.settings:
            others = ", ".join(row.name for row in CATALOG.values() if "advance" in row.kind.settings)
            raise UnshiftError(f"--advance does not apply to {named.name}: leave it out, or choose {others}")


def _costs(keyed: list[Row], named_code: str | None) -> dict[str, float]:
    """A text has one of the keyed ciphers, so they share the odds. Each code may be there or not."""
    total = sum(row.share or 1.0 for row in keyed)
    costs = {row.name: log(total / (row.share or 1.0)) for row in keyed}
    codes = (row for row in CATALOG.values() if row.is_wrapper)
    return costs | {row.name: 0.0 if row.name == named_code else -log(row.share) for row in codes}


def _count(number: object, option: str, most: int) -> int:
    if not isinstance(number, int) or isinstance(number, bool) or not 1 <= number <= most:
        raise UnshiftError(f"{option} takes a whole number from 1 to {most}, not {quoted(number)}")
    return number


def _cribs(given: object) -> tuple[str, ...]:
    """In small letters, the longest first."""
    cribs = [] if given is None else given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(crib, str) for crib in cribs):
        raise UnshiftError(f'a crib is a text, such as "north gate", or a list of them, not {quoted(given)}')
    if len(cribs) > MOST_CRIBS:
        raise UnshiftError(f"there are {len(cribs)} cribs: give --crib at most {MOST_CRIBS} times")
    tidied = dict.fromkeys(" ".join(folded(tidy(str(crib))).split()) for crib in cribs)
    return tuple(sorted(filter(None, tidied), key=len, reverse=True))


def _keys(given: object) -> tuple[str, ...]:
    """In small letters, and without their spaces. The parts of a key such as `maple,garden` are each a word."""
    keys = [] if given is None else given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(key, str) for key in keys):
        raise UnshiftError(f'a key to try is a word, such as "lantern", or a list of them, not {quoted(given)}')
    if len(keys) > MOST_KEYS:
        raise UnshiftError(f"there are {len(keys):,} words to try: give at most {MOST_KEYS:,}")
    words = folded(tidy(",".join(map(str, keys)))).replace("\n", ",").split(",")
    return tuple(dict.fromkeys(filter(None, ("".join(word.split()) for word in words))))


def _pins(given: Mapping[str, str] | str, has_homophones: bool) -> dict[str, str]:
    if isinstance(given, str):
        pairs = [pair.strip().rpartition("=")[::2] for pair in given.split(",") if pair.strip()]
    elif isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        raise UnshiftError(f"pins are a mapping or a text, as in x=e,q=t, not {quoted(given)}")
    pins: dict[str, str] = {}
    for pair in pairs:
        cipher, plain = (tidy(str(letter).strip()) for letter in pair)
        is_symbol = bool(cipher) and (has_homophones or not cipher.isalpha())
        if (len(cipher) != 1 and not is_symbol) or len(plain) != 1:
            raise UnshiftError(f"{quoted(f'{cipher}={plain}')} is not a pin: write cipher=plain letters, as in x=e,q=t")
        for other_cipher, other_plain in pins.items():
            same_cipher = other_cipher == cipher if is_symbol else folded(other_cipher) == folded(cipher)
            if same_cipher != (folded(other_plain) == folded(plain)) and (same_cipher or not is_symbol):
                raise UnshiftError(f"the pins {other_cipher}={other_plain} and {cipher}={plain} clash: drop one")
        pins[cipher] = plain
    return pins

"""A cryptogram written in anything. With several symbols for a letter, it is the homophonic cipher."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from unshift.alphabets import Alphabet, composed, folded
from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted
from unshift.families.symbols.tokens import CHARACTER, OPENING, Characters, Joined, Separated, any_of, is_character

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

DIALECTS = ("usual", "separated", "joined")
SPACE = "_"  # How a key writes the word break, if that has a symbol too.
MOST_SYMBOLS, LONGEST_SYMBOL = 2000, 40

_EXAMPLE = "write letter=symbol with spaces between, as in 'e=12 e=45 t=20'"


class Symbols(WholeCipher):
    """Writes each letter as its own symbols, in turn. The key is written `e=12 e=45 t=;`.

    Symbols of one character stand where their letters stood. Longer ones are separated by spaces, with a slash
    between words. It decrypts to small letters, and what the key lacks stays.
    """

    name = "symbols"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": DIALECTS}
    key_hint = "with letter=symbol for each symbol, such as 'e=12 e=45 t=20'"
    key: str
    dialect: str = "usual"

    def __init__(self, key: str, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(dialect=one_of(DIALECTS, dialect, "dialect of symbols"))
        self._freeze(key=" ".join(f"{plain}={symbol}" for symbol, plain in _checked(key).items()))
        if dialect == "joined" and not all(map(is_character, self._table)) and not self._width:
            raise InvalidKey("symbols of different lengths cannot be told apart when joined: make them equally long")

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        """Numbers of one width, two for each letter."""
        letters = [letter for letter in dict.fromkeys(folded(alphabet.letters)) if letter.isalpha()] * 2
        width = max(len(str(len(letters) + 10)), 2)
        numbers = chance.sample(range(10 ** (width - 1), 10**width), len(letters))
        return " ".join(f"{letter}={number}" for letter, number in sorted(zip(letters, numbers, strict=True)))

    def cells(self, text: str) -> list[tuple[str, str]]:
        """The text as (symbol, plain) pairs. What is no symbol is paired with itself, and separators are left out."""
        table = self._table

        def mark(symbol: str, written: str) -> str:
            return f"\0{symbol}\0" if symbol in table else written

        parts = self._style(text).rewritten(text.replace("\0", "\ufffd"), mark).split("\0")
        return [
            cell
            for index, part in enumerate(parts)
            for cell in ([(part, table[part])] if index % 2 else zip(part, part, strict=True))
        ]

    def obeys(self, pins: Mapping[str, str], ciphertext: str, plaintext: str) -> bool:
        table = self._table
        return all(table.get(symbol, folded(plain)) == folded(plain) for symbol, plain in pins.items())

    def key_places(self) -> Sequence[str]:
        return self.key.split()

    def named_places(self, places: Sequence[int]) -> str:
        return f"the key's {' '.join(self.key_places()[place] for place in places)}"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        symbols: dict[str, list[str]] = {}
        for entry in sorted(self.key_places()):
            symbols.setdefault(entry[0], []).append(entry[2:])
        return pictures.Picture(
            "Each letter is written as its symbols, in turn. The table marks those that this text uses.",
            pictures.tokens(self.cells(secret)),
            pictures.table({letter: " ".join(its) for letter, its in symbols.items()}),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    @property
    def _table(self) -> dict[str, str]:
        """The plain character of each symbol."""
        return {entry[2:]: " " if entry[0] == SPACE else entry[0] for entry in self.key.split()}

    @property
    def _width(self) -> int | None:
        """The length of every symbol, if they have one."""
        widths = set(map(len, self._table))
        return widths.pop() if len(widths) == 1 else None

    @property
    def _in_place(self) -> bool:
        return self.dialect != "separated" and all(map(is_character, self._table))

    def _style(self, text: str) -> Characters:
        if self._in_place:
            return Characters()
        separated = Separated(any_of(self._table), text)
        if self.dialect == "separated" or not self._width:
            return separated
        characters = "".join(self._table)
        joined = Joined("0-9" if characters.isdecimal() else re.escape(characters), self._width, text)
        found_apart, found_joined = (self._count(style.symbols(text[:OPENING])) for style in (separated, joined))
        return joined if self.dialect == "joined" or found_joined > 2 * found_apart else separated

    def _count(self, symbols: Iterable[str]) -> int:
        return sum(map(self._table.__contains__, symbols))

    def _decrypt(self, data: bytes) -> bytes:
        text = data.decode("utf-8", "surrogateescape")
        return self._style(text).rewritten(text, self._table.get).encode("utf-8", "surrogateescape")

    def _encrypt(self, data: bytes) -> bytes:
        text, table = composed(data.decode("utf-8", "surrogateescape")), self._table
        turns = {plain: cycle([symbol for symbol in table if table[symbol] == plain]) for plain in set(table.values())}
        is_separated = not self._in_place and self.dialect != "joined"
        taken = set(table) if is_separated or self._in_place else set("".join(table))

        def written(found: re.Match[str]) -> str:
            character = found[0]
            plain = "ı" if character == "I" and "ı" in turns else folded(character)
            if plain in turns:
                return next(turns[plain])
            if character[0].isalpha():
                raise UnshiftError(f"the key has no symbol for {quoted(character)}: add one, as in {plain}=99")
            if character in taken:
                raise UnshiftError(
                    f"{quoted(character)} in the text would read as a symbol: remove it, or change the key"
                )
            return "/" if character == " " and is_separated else character

        units = re.compile(f"{CHARACTER}|\\s")
        separator = " " * is_separated
        text = re.sub(r"[^\r\n]+", lambda line: separator.join(map(written, units.finditer(line[0]))), text)
        return text.encode("utf-8", "surrogateescape")


def _checked(key: str) -> dict[str, str]:
    """What each symbol stands for, as the key writes it."""
    if not isinstance(key, str) or not (entries := key.split()):
        raise InvalidKey(f"the key is empty, or not text: {_EXAMPLE}")
    if len(entries) > MOST_SYMBOLS:
        raise InvalidKey(f"the key has {len(entries)} symbols: give at most {MOST_SYMBOLS}")
    table: dict[str, str] = {}
    for entry in entries:
        written, _, symbol = entry.partition("=")
        plain = folded(composed(written))
        if len(plain) != 1 or not (plain.isalnum() or plain == SPACE) or not 0 < len(symbol) <= LONGEST_SYMBOL:
            raise InvalidKey(f"{quoted(entry)} is not a letter and its symbol: {_EXAMPLE}")
        if table.setdefault(symbol, plain) != plain:
            raise InvalidKey(
                f"{quoted(symbol)} stands for {table[symbol]} and {plain}, so it could not be undone: drop one"
            )
    return table

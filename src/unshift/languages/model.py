"""Opens a language's model file. `docs/models.md` has the format."""

import mmap
import os
import struct
import sys
from array import array
from binascii import crc32
from contextlib import suppress
from functools import cache
from io import RawIOBase
from math import exp

from unshift.errors import UnshiftError
from unshift.languages import Language
from unshift.languages.symbols import APOSTROPHE, symbols_of
from unshift.native.scoring import Grams, Words

DATA = os.path.join(os.path.dirname(__file__), "data")
CHECKSUMS = os.path.join(DATA, "checksums.txt")
_PROBES, _PROBE_SIZE = 64, 256
MAGIC = b"unshift\x01"
# Magic and version; symbols; order; cost of a new word; whether it has word pairs; slots of the word table.
HEADER = struct.Struct("<8sBBB?I")
UNIT = 10  # The tables count in tenths of a nat.
HIDDEN_BREAK = 4 * UNIT  # In a text that shows its word breaks, about one in fifty is missing: compounds and tags.


class Model:
    """Word frequencies, and letter n-grams for text with word breaks and without."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.symbols = symbols_of(language)
        data = mapped(language.code)
        magic, size, order, new_word, has_pairs, slots = HEADER.unpack(bytes(data[: HEADER.size]).ljust(HEADER.size))
        letters_at = HEADER.size + 4 * slots
        run_on_at = letters_at + size**order
        rare_at = run_on_at + (size - 1) ** order
        if (magic, size, len(data)) != (MAGIC, self.symbols.space + 1, rare_at + size ** (order - 1)):
            raise _damaged(language.code)
        self.spaced = Grams(data[letters_at:run_on_at], size, order, self.symbols.space)
        self.run_on = Grams(data[run_on_at:rare_at], size - 1, order, self.symbols.space)
        rare = Grams(data[rare_at:], size, order - 1, self.symbols.space)
        self.words = Words(_little_endian(data[HEADER.size : letters_at]), self.spaced, rare, new_word, has_pairs)
        self._alone = data[run_on_at : run_on_at + size - 1]  # The row for a context that is not known.
        self._spaced = data[letters_at:run_on_at]
        self._breaks = bytes([self.symbols.space, APOSTROPHE])

    def cost(self, text: str, spaced: bool = True) -> float:
        """The cost in nats of the text's words. Unless `spaced`, its own word breaks mean nothing."""
        symbols = self.symbols.encode(text)
        if spaced:
            return self.words.cost(symbols, HIDDEN_BREAK) / UNIT
        return self.words.cost(symbols.translate(None, self._breaks), 0) / UNIT

    def frequencies(self, letters: str) -> list[float]:
        """Each letter's share of the language's uses of these letters."""
        symbols = map(self.symbols.of, letters)
        weights = [exp(-self._alone[symbol] / UNIT) if symbol < self.symbols.space else 0.0 for symbol in symbols]
        # Where capitals are letters of their own, about one letter in thirty is one.
        weights = [weight / 30 if letter.isupper() else weight for letter, weight in zip(letters, weights, strict=True)]
        return [weight / (sum(weights) or 1) for weight in weights]

    def edge_chances(self, letters: str, is_first: bool) -> list[float]:
        """That a word starts with each letter, or else that it ends after it."""
        space = self.symbols.space
        pairs = ((space, symbol) if is_first else (symbol, space) for symbol in map(self.symbols.of, letters))
        row = (space + 1) ** (self.language.order - 1)  # The latest symbol is a context's highest digit.
        return [exp(-self._spaced[before * row + after] / UNIT) for before, after in pairs]


model_of = cache(Model)


def checksum(file: RawIOBase) -> str:
    """Of short pieces from all over a model. Reading every byte would take longer than most cracks do."""
    size, total = file.seek(0, os.SEEK_END), 0
    for probe in range(_PROBES):
        file.seek(probe * (size - _PROBE_SIZE) // (_PROBES - 1))
        total = crc32(file.read(_PROBE_SIZE) or b"", total)
    return f"{total:08x}"


@cache
def _checksums() -> dict[str, str]:
    with suppress(OSError, ValueError), open(CHECKSUMS, "rb") as file:
        return dict(line.decode().split() for line in file)
    return {}


def mapped(name: str) -> memoryview:
    """A model's file, checked, and mapped so that only the parts in use are ever read."""
    try:
        with open(os.path.join(DATA, f"{name}.model"), "rb", buffering=0) as file:
            data, found = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), checksum(file)
    except (OSError, ValueError) as error:
        raise UnshiftError(f"cannot open the model file {name}.model ({error}): reinstall unshift") from error
    if found != _checksums().get(name):
        raise _damaged(name)
    return data


table_of = cache(mapped)


def _damaged(name: str) -> UnshiftError:
    return UnshiftError(f"the model file {name}.model is damaged: reinstall unshift")


def _little_endian(data: memoryview) -> memoryview:
    if sys.byteorder == "little":
        return data.cast("I")
    swapped = array("I", bytes(data))
    swapped.byteswap()
    return memoryview(swapped)

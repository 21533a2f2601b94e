"""Prices bytes one at a time, which is enough to shortlist the keys of a cipher over bytes."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp, inf, log

from unshift.alphabets import ASCII
from unshift.families.xor.cipher import xored
from unshift.languages import Language
from unshift.languages.layout import NOT_TEXT, character_cost
from unshift.languages.model import UNIT, model_of
from unshift.search.constraints import Constraints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Key = TypeVar("Key")

EVERY_BYTE = bytes(range(256))
DEAREST_CHARACTER = 4.2  # Nats, on average. Prose costs 3.1, and capitals or leetspeak up to this.
_SHORTLIST, _MARGIN = 16, 25.0
_SHORT, _MOST_WITH_A_CRIB = 100, 1000
_LETTERS, _CAPITALS, _SPACES = 0.78, 0.08, 0.16  # Shares of a text's characters, and of its letters.
_FOREIGN_BYTE = 7.0
_IN_CAPITALS = 6  # In the models' units.
_IN_A_FLAG = {"_": 2.2, "0134": 3.2, "57": 3.8, "2689": 4.5, " ": 6.0}


@cache
def byte_prices(language: Language, in_a_flag: bool = False) -> bytes:
    """Each byte's cost in the language's UTF-8, in the models' units."""
    shares = [exp(-character_cost(chr(byte)) - 1.5 if byte < 128 else -_FOREIGN_BYTE) for byte in range(256)]
    for letter in filter(str.isalpha, ASCII.letters):
        shares[ord(letter)] = exp(-_FOREIGN_BYTE - 2)
    for letter, share in zip(language.letters, model_of(language).frequencies(language.letters), strict=True):
        for form, of_letter in ((letter, 1 - _CAPITALS), (letter.upper(), _CAPITALS)):
            for byte in form.encode():
                shares[byte] += _LETTERS * share * of_letter
    shares[ord(" ")] = _SPACES
    for characters, cost in _IN_A_FLAG.items() if in_a_flag else ():
        for character in characters:
            shares[ord(character)] = exp(-cost)
    return bytes(round(UNIT * min(max(-log(share), 0), NOT_TEXT)) for share in shares)


@cache
def prose_or_flag_prices(language: Language) -> bytes:
    """For a text that may be either, and may be in capitals."""
    prices = bytearray(map(min, byte_prices(language), byte_prices(language, in_a_flag=True)))
    for capital in range(ord("A"), ord("Z") + 1):
        prices[capital] = min(prices[capital], prices[capital + 32] + _IN_CAPITALS)
    return bytes(prices)


def packed(prices: bytes) -> int:
    """The prices under every key as one integer, so that one addition adds to the totals of all the keys."""
    lanes = bytearray(4 * len(prices))
    lanes[0 if sys.byteorder == "little" else 3 :: 4] = prices
    return int.from_bytes(lanes, sys.byteorder)


@lru_cache(maxsize=2048)
def xor_row(byte: int, prices: bytes) -> int:
    """What the byte costs after XOR with each key, `packed`."""
    return packed(xored(EVERY_BYTE, bytes([byte])).translate(prices))


def totals(rows: Iterable[int], keys: int) -> Sequence[int]:
    """Each key's total over these `packed` rows."""
    return memoryview(sum(rows).to_bytes(4 * keys, sys.byteorder)).cast("I").tolist()


def shortlist(priced: Iterable[tuple[float, Key]], characters: int, constraints: Constraints) -> list[Key]:
    """The keys whose price, in nats, leaves the words a chance. With a crib in a short text, all the keys."""
    ordered = sorted(priced, key=lambda entry: entry[0])
    if constraints.cribs and characters < _SHORT:
        return [key for _, key in ordered[:_MOST_WITH_A_CRIB]]
    most = inf if constraints.is_named else _MARGIN + DEAREST_CHARACTER * characters
    return [key for price, key in ordered[:_SHORTLIST] if price <= min(ordered[0][0] + _MARGIN, most)]

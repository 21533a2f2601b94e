"""Prices bytes one at a time, which is enough to shortlist the keys of a cipher over bytes."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from math import exp, log

from unshift.alphabets import ASCII
from unshift.languages import Language
from unshift.languages.layout import NOT_TEXT, character_cost
from unshift.languages.model import UNIT, model_of

_LETTERS, _CAPITALS, _SPACES = 0.78, 0.08, 0.16  # Shares of a text's characters, and of its letters.
_FOREIGN_BYTE = 7.0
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


def packed(prices: bytes) -> int:
    """The prices under every key as one integer, so that one addition adds to the totals of all the keys."""
    lanes = bytearray(4 * len(prices))
    lanes[0 if sys.byteorder == "little" else 3 :: 4] = prices
    return int.from_bytes(lanes, sys.byteorder)


def totals(rows: Iterable[int], keys: int) -> Sequence[int]:
    """Each key's total over these `packed` rows."""
    return memoryview(sum(rows).to_bytes(4 * keys, sys.byteorder)).cast("I").tolist()

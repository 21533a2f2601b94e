"""A picture of how a cipher works on the opening of a message, as data."""

import re
from collections import defaultdict
from typing import Any

from unshift.alphabets import composed
from unshift.ciphers.base import Cipher
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.moves import movers
from unshift.codes.base import Code
from unshift.families.hill.cipher import Hill
from unshift.families.playfair.cipher import SIDE, Playfair
from unshift.families.shifts.ciphers import Caesar
from unshift.families.symbols.cipher import Symbols
from unshift.families.transpositions.ciphers import Columnar, Permutation, RailFence
from unshift.families.vigenere.ciphers import Beaufort
from unshift.web.recipe import Stage

_OPENING = 4000  # Characters.
_ZIGZAG = 64
_ROWS, _COLUMNS = 12, 40
_TOKENS = 80
_PAIRS = 40
_LETTERS = 100


def picture(stage: Stage) -> dict[str, Any] | None:
    """`kind` says how to draw it. `tokens` are pairs of ciphertext and plaintext, and `whole` says that none is cut."""
    cipher = stage.cipher.within("all")
    secret, plain = stage.opening(_OPENING)
    if isinstance(cipher, RailFence):
        return _zigzag(cipher, list(movers(plain, cipher.moves)))
    if isinstance(cipher, Columnar | Permutation):
        return _columns(cipher, list(movers(plain, cipher.moves)))
    if isinstance(cipher, Playfair):
        letters = re.findall("[A-Za-z](?![\u0300-\u036f])", secret)
        return {"kind": "square", "rows": _rows(list(cipher.square.upper()), SIDE), **_blocks(cipher, letters, 2)}
    if isinstance(cipher, Hill):
        letters = [letter for letter in secret if cipher.alphabet.find(letter) >= 0]
        return {"kind": "matrix", "rows": cipher.matrix, **_blocks(cipher, letters, len(cipher.matrix))}
    if isinstance(cipher, Symbols):
        symbols = defaultdict(list)
        for entry in sorted(cipher.key_places()):
            symbols[entry[0]].append(entry[2:])
        return _table({letter: " ".join(its) for letter, its in symbols.items()}, cipher.cells(secret))
    if isinstance(cipher, Code) and cipher.table():
        return _table(cipher.table(), cipher.tokens(secret))
    if isinstance(cipher, LetterCipher) and not cipher.renames:
        return _key_letters(cipher, secret, plain)
    # A shift has the wheel instead.
    if isinstance(cipher, LetterCipher) and not isinstance(cipher, Caesar) and len(cipher.alphabet) <= _LETTERS:
        pairs = [(cipher.encrypt(letter), letter) for letter in cipher.alphabet.letters]
        return {"kind": "alphabet", "tokens": pairs, "whole": True}
    return None


def _key_letters(cipher: LetterCipher, secret: str, plain: str) -> dict[str, Any]:
    """Each token has a third part: the key letter that turns its plain letter into its cipher letter."""
    alphabet, is_subtracted = cipher.alphabet, isinstance(cipher, Beaufort)
    tokens = []
    for one, other in list(zip(composed(secret), composed(plain), strict=False))[:_TOKENS]:
        at, plain_at = alphabet.find(one), alphabet.find(other)
        shift = (at + plain_at if is_subtracted else at - plain_at) % len(alphabet)
        tokens.append((one, other, alphabet.letters[shift] if at >= 0 else ""))
    return {"kind": "subtracted" if is_subtracted else "added", "tokens": tokens, "whole": len(plain) <= _TOKENS}


def _zigzag(cipher: RailFence, characters: list[str]) -> dict[str, Any]:
    period, shown = max(2 * cipher.rails - 2, 1), characters[:_ZIGZAG]
    phases = ((place + cipher.offset) % period for place in range(len(shown)))
    rails = [min(phase, period - phase) for phase in phases]
    return {"kind": "zigzag", "characters": shown, "rails": rails, "whole": len(characters) <= _ZIGZAG}


def _columns(cipher: Columnar | Permutation, characters: list[str]) -> dict[str, Any]:
    rows = _rows(characters, len(cipher.ranks))
    return {
        "kind": "columns" if isinstance(cipher, Columnar) else "blocks",
        "ranks": cipher.ranks[:_COLUMNS],
        "rows": [row[:_COLUMNS] for row in rows[:_ROWS]],
        "whole": len(rows) <= _ROWS and len(cipher.ranks) <= _COLUMNS,
    }


def _blocks(cipher: Cipher, letters: list[str], size: int) -> dict[str, Any]:
    blocks = ["".join(block) for block in _rows(letters, size) if len(block) == size]
    return {"tokens": [(block, cipher.decrypt(block)) for block in blocks[:_PAIRS]], "whole": len(blocks) <= _PAIRS}


def _table(table: dict[str, str], tokens: list[tuple[str, str]]) -> dict[str, Any]:
    return {"kind": "table", "table": list(table.items()), "tokens": tokens[:_TOKENS], "whole": len(tokens) <= _TOKENS}


def _rows(cells: list[str], width: int) -> list[list[str]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]

"""The page's board, as data: each cipher letter or symbol of a message's opening, with its plain letter."""

from collections.abc import Sequence
from typing import Any

from unshift.alphabets import LATIN, Alphabet, composed
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.scopes import spans_in
from unshift.families.shifts.ciphers import Caesar, Substitution
from unshift.families.symbols.cipher import Symbols
from unshift.families.symbols.sets import symbol_sets
from unshift.languages import LANGUAGES
from unshift.utf8 import to_bytes, to_text
from unshift.web.notices import alphabet_of
from unshift.web.recipe import Stage

_ALIGNED = 600


def alignment(done: Sequence[Stage], language: str, unsettled: Sequence[int]) -> dict[str, Any] | None:
    """A cell is a cipher character, its plain one, and their positions in `symbols` and `letters`, or -1.

    `doubtful` lists the symbols that the text does not settle. With `homophones`, several may share a letter.
    `is_own` says that the cipher characters are the message's, and not those of a layer inside it.
    """
    board = _of_stage(done[-1], language, unsettled)
    return board and {**board, "is_own": all("moves" in stage.cipher.settings for stage in done[:-1])}


def blank_board(text: str, language: str) -> dict[str, Any] | None:
    """The board of a text that nothing reads yet. Its plain letters mean nothing."""
    opening = text[: 8 * _ALIGNED]
    visible = "".join(opening.split())
    alphabet = alphabet_of(opening)
    has_letters = alphabet and 2 * sum(alphabet.find(character) >= 0 for character in visible) >= len(visible)
    sets = [] if has_letters else [each for each in symbol_sets(opening, True) if not each.space]
    cipher = sets[0].cipher("a" * len(sets[0].symbols)) if sets else Caesar(0, alphabet or LATIN)
    return alignment([Stage(cipher, to_bytes(opening), decrypt=True)], language, ())


def _of_stage(stage: Stage, language: str, unsettled: Sequence[int]) -> dict[str, Any] | None:
    if isinstance(stage.cipher, LetterCipher):
        return _of_letters(stage.cipher, to_text(stage.given[: 8 * _ALIGNED]), unsettled)
    if isinstance(stage.cipher, Symbols):
        letters = Alphabet(LANGUAGES.get(language, LANGUAGES["en"]).letters)
        return _of_symbols(stage.cipher, stage.opening(8 * _ALIGNED)[0], letters, unsettled)
    return None


def _of_letters(cipher: LetterCipher, text: str, unsettled: Sequence[int]) -> dict[str, Any]:
    alphabet, opening = cipher.alphabet, composed(text[:_ALIGNED])
    inside = {place for span in spans_in(opening, cipher.scope) for place in range(*span)}
    cells = [
        [secret, plain, *((alphabet.find(secret), alphabet.find(plain)) if place in inside else (-1, -1))]
        for place, (secret, plain) in enumerate(zip(opening, cipher.decrypt(opening), strict=False))
    ]
    key = cipher.key if isinstance(cipher, Substitution) else ""
    doubtful = [symbol for place, symbol in enumerate(key) if place in unsettled]
    return _board(alphabet, list(alphabet.letters), cells, doubtful, len(text) <= _ALIGNED, homophones=False)


def _of_symbols(cipher: Symbols, text: str, alphabet: Alphabet, unsettled: Sequence[int]) -> dict[str, Any]:
    in_key = [entry[2:] for entry in cipher.key_places()]
    symbols = sorted(in_key, key=lambda symbol: (len(symbol), symbol))
    pairs = cipher.cells(text)
    cells = [
        [secret, plain, symbols.index(secret) if secret in symbols else -1, alphabet.find(plain)]
        for secret, plain in pairs[:_ALIGNED]
    ]
    doubtful = [symbol for place, symbol in enumerate(in_key) if place in unsettled]
    return _board(alphabet, symbols, cells, doubtful, len(pairs) <= _ALIGNED, homophones=True)


def _board(
    alphabet: Alphabet, symbols: list[str], cells: object, doubtful: list[str], whole: bool, homophones: bool
) -> dict[str, Any]:
    return {
        "letters": list(alphabet.letters),
        "capitals": list(alphabet.capitals),
        "symbols": symbols,
        "cells": cells,
        "doubtful": doubtful,
        "homophones": homophones,
        "whole": whole,
    }

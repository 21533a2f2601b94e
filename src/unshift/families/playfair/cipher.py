"""Playfair: each pair of letters becomes another, by their places in a square of 25."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from math import log

from unshift.alphabets import LATIN, MARKS, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

SIDE = 5
CELLS = SIDE * SIDE
DIALECTS = ("usual", "doubles", "merged")

LETTER = f"[A-Za-z](?![{MARKS}])"
_GAP = f"[^A-Za-z]*(?:[A-Za-z][{MARKS}][^A-Za-z]*)*"
_ANY_PAIR = f"({LETTER})(?:{_GAP}{LETTER})?"
_UNLIKE_PAIR = f"({LETTER})(?:{_GAP}(?!(?i:\\1)){LETTER})?"
_STRAY_FILLER = -log(0.1)  # Some writers part doubled letters even where a pair ends between them.


class Playfair(WholeCipher):
    """Replaces pairs of letters by the corners of their rectangle, or by their neighbours in a row or column.

    The key is a keyword, which starts a square without J, or all 25 letters of a square that lacks any one.
    The dialect `doubles` does not part doubled letters. In `merged`, the lacking letter shares the cell of the one
    before it in the alphabet, as J does with I.
    """

    name = "playfair"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": DIALECTS}
    key_hint = "with a keyword such as monarchy, or the 25 letters of the square"
    square: str  # Its 25 small letters, row by row.
    dialect: str = "usual"

    def __init__(self, key: str, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(dialect=one_of(DIALECTS, dialect, "dialect of playfair"))
        self._freeze(square=_square(key))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return "".join(chance.sample(LATIN.letters.replace("j", ""), CELLS))

    def as_read(self, plaintext: str) -> tuple[str, float]:
        """The text without its fillers, and the cost of those that the rules did not call for."""
        found = list(re.finditer(LETTER, plaintext))
        letters = "".join(letter[0] for letter in found).lower()
        fillers = [at + 1 for at in range(len(letters) - 2) if self._is_parted(letters[at : at + 3])]
        cost = _STRAY_FILLER * sum(at % 2 == 0 for at in fillers)
        if letters[-1:] == self._filler(letters[-2:-1]):
            fillers.append(len(letters) - 1)
        characters = list(plaintext)
        places = [letter.start() for letter in found]
        dropped = {places[at] for at in fillers}
        if _is_in_groups(plaintext):  # The letters close up, so that the groups stay whole.
            kept = [plaintext[place] for place in places if place not in dropped]
            for place, letter in zip(places, kept, strict=False):
                characters[place] = letter
            dropped = set(places[len(kept) :])
        return "".join(character for place, character in enumerate(characters) if place not in dropped), cost

    def opening(self, data: bytes) -> bytes:
        """The longest start of a cut message that has whole pairs."""
        text = data.decode("utf-8", "surrogateescape")
        letters = list(re.finditer(LETTER, text))
        return text[: letters[-1].start()].encode("utf-8", "surrogateescape") if len(letters) % 2 else data

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        pairs = map("".join, pictures.in_rows(re.findall(LETTER, secret), 2))
        return pictures.Picture(
            "To encrypt, a pair in one row moves right, and a pair in one column moves down. Any other pair takes the "
            "other corners of its rectangle.",
            pictures.square(self.square, SIDE, holds="both"),
            pictures.tokens([(pair, self.decrypt(pair)) for pair in pairs if len(pair) == 2]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (self.square,)

    def _encrypt(self, data: bytes) -> bytes:
        return self._rewritten(data, _UNLIKE_PAIR if self.dialect != "doubles" else _ANY_PAIR, 1)

    def _decrypt(self, data: bytes) -> bytes:
        return self._rewritten(data, _ANY_PAIR, -1)

    def _rewritten(self, data: bytes, pair: str, step: int) -> bytes:
        image = lru_cache(maxsize=1 << 16)(partial(self._image, step))
        text = re.sub(pair, lambda found: image(found[0]), self._in_square(data.decode("utf-8", "surrogateescape")))
        return text.encode("utf-8", "surrogateescape")

    def _in_square(self, text: str) -> str:
        """The text with a stand-in for the letter that the square lacks."""
        (missing,) = set(LATIN.letters) - set(self.square)
        stand_in = {"j": "i", "i": "j"}.get(missing)
        if self.dialect == "merged":
            stand_in = LATIN.letters[LATIN.find(missing) - 1]
        for case in (str.lower, str.upper):
            letter = f"{case(missing)}(?![{MARKS}])"
            if stand_in:
                text = re.sub(letter, case(stand_in), text)
            elif re.search(letter, text):
                cure = "write another letter, or add --dialect merged"
                raise UnshiftError(f"the text has {missing.upper()}, which the square lacks: {cure}")
        return text

    def _image(self, step: int, pair: str) -> str:
        """Of two letters and what stands between them, or of one that needs a filler."""
        if len(pair) == 1:
            if step < 0:
                raise self._refusal("it has an odd number of letters", "Look for one that was lost or added")
            filler = self._filler(pair.lower())
            pair += filler.upper() if pair.isupper() else filler
        first, second = pair[0], pair[-1]
        if first.lower() == second.lower() and self.dialect != "doubles":
            raise self._refusal(f"the pair {first}{second} is one letter twice", "Check it, or add --dialect doubles")
        cells = moved(self.square.index(first.lower()), self.square.index(second.lower()), step)
        one, other = (self.square[cell] for cell in cells)
        return (one.upper() if first.isupper() else one) + pair[1:-1] + (other.upper() if second.isupper() else other)

    def _filler(self, after: str) -> str:
        return next(letter for letter in "xqz" if letter != after and letter in self.square)

    def _is_parted(self, three: str) -> bool:
        return three[0] == three[2] and three[1] == self._filler(three[0])


@cache
def moved(first: int, second: int, step: int) -> tuple[int, int]:
    """The cells that a pair of cells goes to. `step` is 1 to encrypt and -1 to decrypt."""
    (row, column), (other_row, other_column) = divmod(first, SIDE), divmod(second, SIDE)
    if row == other_row:
        column, other_column = (column + step) % SIDE, (other_column + step) % SIDE
    elif column == other_column:
        row, other_row = (row + step) % SIDE, (other_row + step) % SIDE
    else:
        column, other_column = other_column, column
    return row * SIDE + column, other_row * SIDE + other_column


def _is_in_groups(text: str) -> bool:
    sizes = list(map(len, text.split()))[:-1]
    return len(sizes) > 1 and sizes.count(sizes[1]) > 0.8 * len(sizes)


def _square(key: str) -> str:
    if not isinstance(key, str) or not (letters := re.sub(r"[\s,/'’-]", "", key)):
        raise InvalidKey("the key is empty, or not text: give a word, such as monarchy")
    if stranger := re.search("[^A-Za-z]", letters):
        raise InvalidKey(f"the key has {quoted(stranger[0])}, but a square holds only the letters a-z: remove it")
    letters = letters.lower()
    if len(letters) == len(set(letters)) == CELLS:
        return letters
    return "".join(dict.fromkeys((letters + LATIN.letters).replace("j", "i")))

"""Ciphers that keep the characters and change their order."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from unshift.alphabets import Alphabet, best_fitting, composed, folded
from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.ciphers.keys import whole_number
from unshift.ciphers.moves import MOVES, checked_moves, guarded, movers, rearranged, unguarded
from unshift.errors import InvalidKey, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

WIDEST_KEY = 100_000


class Transposition(WholeCipher):
    """With `moves="all"` every character moves but a final line end. With "letters", only letters and digits do."""

    settings: ClassVar[tuple[str, ...]] = ("moves", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"moves": MOVES}
    moves: str = "all"

    def __init__(self, *, moves: str = "all", scope: str = "all") -> None:
        super().__init__(scope=scope)
        self._freeze(moves=checked_moves(moves))

    def order(self, count: int) -> list[int]:
        """For each place in a ciphertext of this many characters, the place in the plaintext that it came from."""
        return self._moved(array("I", range(count)), decrypt=False).tolist()

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        last = data[-4:].removesuffix(b"\n").removesuffix(b"\r")[-1:]
        if not decrypt or self.moves != "all" or self.scope != "all" or not last.isspace() or data.endswith(b"\n\r"):
            return []
        what = "a blank line" if last in b"\r\n" else "a space"
        return [f"the text ends with {what}, which was moved like a letter: if the result is scrambled, remove it"]

    def _runs(self, count: int) -> Iterator[tuple[slice, slice]]:
        """Evenly spaced places in the ciphertext, each with those in the plaintext that they came from."""
        raise NotImplementedError

    def _moved(self, characters: array[int], decrypt: bool) -> array[int]:
        result = characters[:]
        for cipher, plain in self._runs(len(characters)):
            result[plain if decrypt else cipher] = characters[cipher if decrypt else plain]
        return result

    def _encrypt(self, data: bytes) -> bytes:
        return guarded(rearranged(data, self.moves, partial(self._moved, decrypt=False)), data, self.moves, self.scope)

    def _decrypt(self, data: bytes) -> bytes:
        return unguarded(rearranged(data, self.moves, partial(self._moved, decrypt=True)), data, self.moves)


class Reordering(Transposition):
    """One whose order is easier to list than to give in runs."""

    def _sources(self, count: int) -> Iterable[int]:
        """As `order`."""
        raise NotImplementedError

    def _numbered_grid(self, plain: str, width: int) -> pictures.Part:
        """Each cell with its turn to be read. That depends on the whole length, which an opening does not show."""
        characters = movers(plain, self.moves)
        order = self.order(len(characters)) if len(plain) < pictures.OPENING else []
        turns = [turn + 1 for turn in sorted(range(len(order)), key=order.__getitem__)]
        return pictures.grid(pictures.in_rows(list(characters), width), turns=pictures.in_rows(turns, width))

    def _moved(self, characters: array[int], decrypt: bool) -> array[int]:
        result = characters[:]
        for place, source in enumerate(self._sources(len(characters))):
            result[source if decrypt else place] = characters[place if decrypt else source]
        return result


class RailFence(Transposition):
    """Writes a zigzag over `rails` lines, begun `offset` places in, and reads each line."""

    name = "railfence"
    key_hint = "with the number of rails, such as 3, or rails,offset"
    rails: int
    offset: int

    def __init__(self, rails: int, offset: int = 0, *, moves: str = "all", scope: str = "all") -> None:
        super().__init__(moves=moves, scope=scope)
        count, start = whole_number(rails), whole_number(offset)
        if count is None or start is None:
            stranger = quoted(rails if count is None else offset)
            raise InvalidKey(f"a rail fence key has whole numbers, not {stranger}: give rails or rails,offset, as 4,2")
        self._freeze(rails=_checked_width(count, "rails"), offset=start % max(2 * count - 2, 1))

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        return [*key.split(",", 1)]

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        rails = chance.randint(3, 8)
        return f"{rails},{chance.randrange(2 * rails - 2)}"

    def _arguments(self) -> tuple[object, ...]:
        return (self.rails, self.offset) if self.offset else (self.rails,)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        characters, period = movers(plain, self.moves), max(2 * self.rails - 2, 1)
        phases = ((place + self.offset) % period for place in range(len(characters)))
        return pictures.Picture(
            "The plaintext is written in a zigzag. The ciphertext is its top rail, then each rail below.",
            pictures.zigzag(characters, [min(phase, period - phase) for phase in phases]),
        )

    def _runs(self, count: int) -> Iterator[tuple[slice, slice]]:
        period, done = max(2 * self.rails - 2, 1), 0
        for rail in range(self.rails):
            # The zigzag crosses an inner rail going down and going up, in turn.
            crossings = sorted({(rail - self.offset) % period, (-rail - self.offset) % period})
            end = done + sum(len(range(first, count, period)) for first in crossings)
            for turn, first in enumerate(crossings):
                yield slice(done + turn, end, len(crossings)), slice(first, count, period)
            done = end


class _Ranked(Transposition):
    """`ranks` tells when each column is read, counting from 1."""

    ranks: tuple[int, ...]

    def __init__(self, key: str | int | Iterable[int], *, moves: str = "all", scope: str = "all") -> None:
        super().__init__(moves=moves, scope=scope)
        if (number := whole_number(key)) is not None:
            ranks = self._ranks_of_number(number, key)
        elif not isinstance(key, Iterable):
            raise InvalidKey(f"{quoted(key)} is not a {self.name} key: give one {self.key_hint}")
        elif not isinstance(key, str):
            ranks = _checked_ranks(list(key))
        elif re.search("[0-9]", key):
            ranks = _checked_ranks(key.replace(",", " ").split())
        else:
            ranks = _ranks_of_word(key)
        self._freeze(ranks=ranks)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        ranks = list(range(1, chance.randint(5, 9) + 1))
        while ranks == sorted(ranks):
            chance.shuffle(ranks)
        return ",".join(map(str, ranks))

    def _ranks_of_number(self, number: int, key: object) -> tuple[int, ...]:
        raise NotImplementedError

    def _arguments(self) -> tuple[object, ...]:
        return (",".join(map(str, self.ranks)),)

    def _reading_order(self) -> list[int]:
        return sorted(range(len(self.ranks)), key=self.ranks.__getitem__)


class Columnar(_Ranked):
    """Writes rows, with no padding, and reads the columns in the key's order.

    The key is a word, the columns' ranks, or one number for that many columns in order: a scytale.
    """

    name = "columnar"
    key_hint = "with a word, ranks such as 3,1,2, or the number of columns"

    def key_warning(self, typed: str) -> str | None:
        digits = typed.strip()
        if 2 < len(digits) < 10 and "".join(sorted(digits)) == "123456789"[: len(digits)]:
            return f"the key was taken as {digits} columns in order: for ranks, write {','.join(digits)}"
        return None

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "The plaintext is written in rows. The ciphertext is its columns, in the order of their numbers."
        return pictures.Picture(caption, self.grid(movers(plain, self.moves)))

    def grid(self, characters: str) -> pictures.Part:
        width = len(self.ranks)
        columns = ((f"Column {self.ranks[column]}", characters[column::width]) for column in self._reading_order())
        return pictures.grid(pictures.in_rows(list(characters), width), top=self.ranks, read=columns)

    def _ranks_of_number(self, number: int, key: object) -> tuple[int, ...]:
        return tuple(range(1, _checked_width(number, "columns") + 1))

    def _arguments(self) -> tuple[object, ...]:
        return (len(self.ranks),) if list(self.ranks) == sorted(self.ranks) else super()._arguments()

    def _runs(self, count: int) -> Iterator[tuple[slice, slice]]:
        width, done = len(self.ranks), 0
        for column in self._reading_order():
            end = done + len(range(column, count, width))
            yield slice(done, end), slice(column, count, width)
            done = end


class Permutation(_Ranked):
    """Reads each block of the key's length in the key's order, a short last block too. The key is a word, or ranks."""

    name = "permutation"
    key_hint = "with a word, or ranks such as 3,1,2"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        rows, order = pictures.in_rows(list(movers(plain, self.moves)), len(self.ranks)), self._reading_order()
        read = (("→", "".join(row[at] for at in order if at < len(row))) for row in rows[: pictures.MOST_ROWS])
        return pictures.Picture(
            "The plaintext is cut into blocks, one to a row. Each block is read in the order of the numbers.",
            pictures.grid(rows, top=self.ranks, read=read),
        )

    def _ranks_of_number(self, number: int, key: object) -> tuple[int, ...]:
        """Its digits are the ranks, since a block read in order would not change."""
        if not 0 <= number < 10**10:
            raise InvalidKey(f"one number is not a permutation key: give one {self.key_hint}")
        return _checked_ranks(str(key).strip())

    def _runs(self, count: int) -> Iterator[tuple[slice, slice]]:
        width, columns = len(self.ranks), self._reading_order()
        whole = count - count % width
        for turn, column in enumerate(columns):
            yield slice(turn, whole, width), slice(column, whole, width)
        for place, column in enumerate((column for column in columns if whole + column < count), whole):
            yield slice(place, place + 1), slice(whole + column, whole + column + 1)


def _checked_width(count: int, what: str) -> int:
    if not 1 <= count <= WIDEST_KEY:
        raise InvalidKey(f"the key has too {'few' if count < 1 else 'many'} {what}: give from 1 to {WIDEST_KEY:,}")
    return count


def _checked_ranks(given: Sequence[object]) -> tuple[int, ...]:
    """Ranks count from 1, or from 0."""
    count = _checked_width(len(given), "ranks")
    numbers = [whole_number(rank) for rank in given]
    first = 0 if 0 in numbers else 1
    cure = f"give each number from 1 to {count} once"
    ranks: dict[int, None] = {}
    for rank, number in zip(given, numbers, strict=True):
        if number is None:
            raise InvalidKey(f"the key has {quoted(rank)}, which is not a rank: give a word, or numbers such as 3,1,2")
        if not first <= number < first + count:
            raise InvalidKey(f"the key has a rank out of range: {cure}, or a word")
        if number + 1 - first in ranks:
            raise InvalidKey(f"the key repeats the rank {number}: {cure}")
        ranks[number + 1 - first] = None
    return tuple(ranks)


def _ranks_of_word(word: str) -> tuple[int, ...]:
    """Equal letters rank from the left. A word in a national alphabet follows that alphabet's order."""
    letters = folded(composed("".join(word.split())))
    if not letters:
        raise InvalidKey("the key is empty: give a word, such as zebra, or ranks such as 3,1,2")
    if not letters.isalpha():
        stranger = next(letter for letter in letters if not letter.isalpha())
        raise InvalidKey(f"the key has {quoted(stranger)}, which is not a letter: remove it")
    alphabet = "".join(sorted(set(letters)))
    if not letters.isascii():
        from unicodedata import normalize

        national = best_fitting(alphabet)
        if national and set(alphabet) <= set(national.letters):
            alphabet = national.letters
        else:
            alphabet = "".join(sorted(alphabet, key=partial(normalize, "NFD")))
    columns = sorted(range(_checked_width(len(letters), "letters")), key=lambda at: alphabet.index(letters[at]))
    return tuple(turn + 1 for turn in sorted(range(len(columns)), key=columns.__getitem__))

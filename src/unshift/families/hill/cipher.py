"""Hill's cipher, which multiplies each block of letters by a matrix."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from math import gcd, isqrt, log
from operator import add, mod, mul

from unshift.alphabets import LATIN, MARKS, Alphabet, as_alphabet, composed
from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.ciphers.keys import positions, whole_number
from unshift.ciphers.moves import pieces
from unshift.errors import InvalidKey, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random

Matrix = tuple[tuple[int, ...], ...]


class Hill(WholeCipher):
    """Multiplies each column of 2 or 3 letters by the key, with a = 0. Other characters stay where they are.

    The key is 4 or 9 numbers row by row, or a word of that length. X pads the last block, or in an alphabet
    without one, the last letter. Decrypting leaves the padding in.
    """

    name = "hill"
    settings = ("alphabet", "scope")
    key_hint = "with 4 or 9 numbers row by row, such as 3,3,2,5, or a word of that length"
    matrix: Matrix
    alphabet: Alphabet = LATIN

    def __init__(
        self,
        key: str | Iterable[int] | Iterable[Iterable[int]],
        alphabet: Alphabet | str = LATIN,
        *,
        scope: str = "all",
    ) -> None:
        super().__init__(scope=scope)
        self._freeze(alphabet=as_alphabet(alphabet))
        size = len(self.alphabet)
        self._freeze(matrix=as_matrix([number % size for number in _numbers(key, self.alphabet)]))
        if gcd(found := determinant(self.matrix) % size, size) != 1:
            raise InvalidKey(
                f"the key's determinant, {found}, shares a factor with {size}, so it could not be undone: "
                "change a number, or use --random-key"
            )

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        while True:
            numbers = [chance.randrange(len(alphabet)) for _ in range(4)]
            if gcd(determinant(as_matrix(numbers)), len(alphabet)) == 1 and numbers[1] and numbers[2]:
                return ",".join(map(str, numbers))

    def as_read(self, plaintext: str) -> tuple[str, float]:
        """The text without its padding, and the cost of saying how much there was."""
        padding = "".join(
            case[self.alphabet.find("x")] for case in (self.alphabet.letters, self.alphabet.capitals) if case
        )
        last = re.search(f"[{re.escape(padding)}]{{1,{len(self.matrix) - 1}}}(?=[\\W\\d_]{{0,40}}\\Z)", plaintext)
        return (
            (plaintext[: last.start()] + plaintext[last.end() :], log(len(self.matrix))) if last else (plaintext, 0.0)
        )

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        size = len(self.matrix)
        blocks = pictures.in_rows(re.findall(self._letter(), composed(secret)), size)[: pictures.MOST_TOKENS + 1]
        return pictures.Picture(
            "Letters count from a = 0. The matrix times each block of plain letters gives its cipher letters.",
            pictures.matrix(self.matrix),
            pictures.tokens([(block, self.decrypt(block)) for block in map("".join, blocks) if len(block) == size]),
        )

    def _arguments(self) -> tuple[object, ...]:
        return (",".join(map(str, chain(*self.matrix))),)

    def _encrypt(self, data: bytes) -> bytes:
        text, letter = self._text(data), self._letter()
        if (short := -len(self._positions(text)) % len(self.matrix)) and (last := re.match(f"(?s).*{letter}", text)):
            padding = self._case_of(last[1])[self.alphabet.find("x")] * short
            text = text[: last.end()] + padding + text[last.end() :]
        return self._multiplied(text, self.matrix)

    def _decrypt(self, data: bytes) -> bytes:
        return self._multiplied(self._text(data), inverse(self.matrix, len(self.alphabet)))

    def _text(self, data: bytes) -> str:
        text = data.decode("utf-8", "surrogateescape")
        return text if self.alphabet.letters.isascii() else composed(text)

    def _letter(self) -> str:
        return f"([{re.escape(self.alphabet.letters + self.alphabet.capitals)}])(?![{MARKS}])"

    def _case_of(self, letter: str) -> str:
        return self.alphabet.letters if letter in self.alphabet.letters else self.alphabet.capitals

    def _positions(self, text: str) -> array[int]:
        cases = (self.alphabet.letters, self.alphabet.capitals)
        position = {letter: at for case in cases for at, letter in enumerate(case)}
        letters = chain.from_iterable(map(re.compile(self._letter()).findall, pieces(text)))
        return array("I", map(position.__getitem__, letters))

    def _multiplied(self, text: str, matrix: Matrix) -> bytes:
        numbers, width = self._positions(text), len(matrix)
        if len(numbers) % width:
            raise self._refusal(
                f"its {len(numbers)} letters do not fill blocks of {width}", "Check for a missing letter"
            )
        columns = [numbers[place::width] for place in range(width)]
        images = chain.from_iterable(zip(*(_sums(row, columns, len(self.alphabet)) for row in matrix), strict=True))
        case = {letter: self._case_of(letter) for letter in self.alphabet.letters + self.alphabet.capitals}
        result = []
        for parts in map(re.compile(self._letter()).split, pieces(text)):
            parts[1::2] = [case[letter][image] for letter, image in zip(parts[1::2], images, strict=False)]
            result.append("".join(parts).encode("utf-8", "surrogateescape"))
        return b"".join(result)


def determinant(matrix: Matrix) -> int:
    return sum(entry * _cofactor(matrix, 0, column) for column, entry in enumerate(matrix[0])) if matrix else 1


def inverse(matrix: Matrix, size: int) -> Matrix:
    """Modulo `size`, which must share no factor with the determinant."""
    scale, places = pow(determinant(matrix), -1, size), range(len(matrix))
    return tuple(tuple(scale * _cofactor(matrix, column, row) % size for column in places) for row in places)


def _cofactor(matrix: Matrix, row: int, column: int) -> int:
    minor = determinant(tuple(rest[:column] + rest[column + 1 :] for rest in matrix[:row] + matrix[row + 1 :]))
    return -minor if (row + column) % 2 else minor


def _sums(row: Sequence[int], columns: Sequence[Iterable[int]], size: int) -> Iterator[int]:
    totals: Iterator[int] = repeat(0)
    for weight, column in zip(row, columns, strict=True):
        totals = map(add, totals, map(mul, column, repeat(weight)))
    return map(mod, totals, repeat(size))


def as_matrix(numbers: Sequence[int]) -> Matrix:
    if len(numbers) not in (4, 9):
        raise InvalidKey(f"a Hill key has 4 or 9 numbers or letters, not {len(numbers)}: give one such as 3,3,2,5")
    width = isqrt(len(numbers))
    return tuple(tuple(numbers[start : start + width]) for start in range(0, len(numbers), width))


def _numbers(key: object, alphabet: Alphabet) -> list[int]:
    parts: list[object]
    if isinstance(key, str):
        parts = [*re.findall(r"[^\s,;\[\]]+", key)]
        if not re.search("[0-9]", key) or (len(parts) == 1 and alphabet.find("0") >= 0):
            return positions("".join(key.split()), alphabet)
    else:
        rows = key if isinstance(key, Iterable) else [key]
        parts = [
            part for row in rows for part in (row if isinstance(row, Iterable) and not isinstance(row, str) else [row])
        ]
    numbers = []
    for part in parts:
        if (number := whole_number(part)) is None:
            raise InvalidKey(f"the key has {quoted(part)}, which is not a whole number: give one such as 3,3,2,5")
        numbers.append(number)
    return numbers

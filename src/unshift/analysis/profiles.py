"""What writing in an alphabet looks like, in any of the languages that use it, and which keys restore that look."""

import sys
from array import array
from collections.abc import Sequence
from functools import cached_property
from math import gcd, log
from operator import getitem

from unshift.alphabets import Alphabet
from unshift.languages.symbols import Translation

UNIT = 10  # The tables count in tenths of a nat.
NO_LETTER = 255


class Profile:
    """`costs` has one for each letter. `affinities` has, for each two, how much likelier than chance they meet."""

    def __init__(self, alphabet: Alphabet, costs: Sequence[int], affinities: Sequence[int]) -> None:
        self.alphabet = alphabet
        self.size = size = len(alphabet)
        self.costs = costs
        self._affinities = [affinities[first * size : (first + 1) * size] for first in range(size)]
        self._positions = Translation(lambda character: alphabet.find(character) % 256)

    def positions(self, text: str) -> bytes:
        """Each character's place in the alphabet, or `NO_LETTER`."""
        return text.translate(self._positions).encode("latin-1")

    def affinity(self, letters: bytes, distance: int) -> float:
        """How much the letters this far apart look like neighbours in writing, in nats."""
        total: int = sum(map(getitem, map(self._affinities.__getitem__, letters), letters[distance:]))
        return total / UNIT

    def gain(self, cost: float, letters: int) -> float:
        """By how many nats so many letters, at this cost, are cheaper than random ones."""
        return letters * log(self.size) - cost / UNIT

    def affine_costs(self, letters: bytes) -> Sequence[int]:
        """The cost under each of `affine_keys`."""
        return _unpacked(sum(letters.count(x) * row for x, row in enumerate(self._affine_rows)), len(self.affine_keys))

    def shift_costs(self, letters: bytes) -> Sequence[int]:
        """The cost under each shift, and then under each shift of the mirrored alphabet."""
        return _unpacked(sum(map(self._shift_rows.__getitem__, letters)), 2 * self.size)

    def period_gains(self, steps: bytes, period: int) -> tuple[float, float]:
        """The gain from shifting each column at will, as Vigenère does, and from mirroring it too, as Beaufort does."""
        columns = [self.shift_costs(steps[start::period]) for start in range(period)]
        letters, key = len(steps) - steps.count(NO_LETTER), period * log(self.size)
        shifted = sum(min(costs[: self.size]) for costs in columns)
        mirrored = sum(min(costs[self.size :]) for costs in columns)
        return self.gain(shifted, letters) - key, self.gain(mirrored, letters) - key

    @cached_property
    def affine_keys(self) -> list[tuple[int, int]]:
        """Each (a, b) that reads x as a·x + b: first the shifts, then the mirrored shifts."""
        others = (a for a in range(2, self.size - 1) if gcd(a, self.size) == 1)
        return [(a, b) for a in (1, -1, *others) for b in range(self.size)]

    @cached_property
    def _affine_rows(self) -> list[int]:
        return self._rows(self.affine_keys)

    @cached_property
    def _shift_rows(self) -> list[int]:
        return self._rows(self.affine_keys[: 2 * self.size]) + [0] * (256 - self.size)

    def _rows(self, keys: list[tuple[int, int]]) -> list[int]:
        """A letter's costs under all the keys lie side by side in one number, so that one addition serves them all."""
        rows = (array("I", [self.costs[(a * x + b) % self.size] for a, b in keys]) for x in range(self.size))
        return [int.from_bytes(row, sys.byteorder) for row in rows]


def _unpacked(row: int, count: int) -> Sequence[int]:
    return array("I", row.to_bytes(4 * count, sys.byteorder))

"""Finds the matrix that undoes a Hill cipher.

Each row of it gives every second or third plain letter by itself, so rows can be ranked alone, and then joined.
A row is numbered by its entries, as digits in base `size`.
"""

from array import array
from math import gcd

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

PATIENCE = 120  # How far a reading may fall behind the pace of those kept, before it is given up.


class Cheapest:
    """Keeps the cheapest few of many numbered things, in order."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.count = 0
        self.bound = 1 << 20  # What a newcomer must cost less than.
        self.costs = array("i", [0]) * (most + 1)
        self.things = array("q", [0]) * (most + 1)

    def add(self, cost: int, thing: int) -> None:
        at = self.count
        while at and self.costs[at - 1] > cost:
            self.costs[at], self.things[at] = self.costs[at - 1], self.things[at - 1]
            at -= 1
        self.costs[at], self.things[at] = cost, thing
        self.count = min(self.count + 1, self.most)
        if self.count == self.most:
            self.bound = self.costs[self.most - 1]


class Rows:
    """The `most` rows whose letters best fit a language's frequencies.

    `letters` are positions in an alphabet, and `symbols` has the model's symbol for each position. `prices` has what
    the model cannot see of each, such as its case. If there are `patterns`, a row's letters must include one of them.
    """

    def __init__(
        self,
        grams: "scoring.Grams",
        letters: bytes,
        symbols: bytes,
        prices: bytes,
        width: int,
        patterns: list[bytes],
        most: int,
    ) -> None:
        self.grams = grams
        self.width = width
        self.size = size = len(symbols)
        self.blocks = len(letters) // width
        self.symbols = symbols * 3  # So that a sum of three positions needs no remainder.
        self.alone = bytes([min(self.grams.table[self.symbols[x]] + prices[x], 255) for x in range(self.size)]) * 3
        self.prices = prices[:size] * 3
        self.row_prices = array("i", [0]) * most
        self.is_unit = bytes([gcd(number, size) == 1 for number in range(size)])
        self.factors = array("i", [gcd(number, size) for number in range(size)])
        columns = [letters[place : self.blocks * width : width] for place in range(width)] + [bytes(self.blocks)]
        tables = [bytes([weight * x % size for x in range(size)]).ljust(256) for weight in range(size)]
        self.multiples = b"".join([column.translate(table) for column in columns[:3] for table in tables])
        self.patterns = b"".join([pattern.ljust(256, b"\xff") for pattern in patterns])
        self.pattern_count = len(patterns)
        self.ranked = Cheapest(most)
        self.streams = bytearray(most * self.blocks)
        with cython.nogil:
            self._rank()

    def costs(self) -> list[int]:
        return [self.ranked.costs[at] for at in range(self.ranked.count)]

    def join(self, paired: int, pairs: int, most: int) -> list[tuple[int, list[int]]]:
        """The cheapest matrices that have an inverse, each after its cost by trigrams.

        The best `paired` rows are tried in pairs. For three rows, the best `pairs` then meet every ranked row.
        """
        best, neighbours = Cheapest(most), Cheapest(pairs)
        count = self.ranked.count
        paired = min(paired, count)
        with cython.nogil:
            for first in range(paired):
                for second in range(paired):
                    if self.width == 2:
                        self._try(first, second, 0, best)
                    elif first != second:
                        self._pair(first, second, neighbours)
            for at in range(neighbours.count):
                first, second = neighbours.things[at] // count, neighbours.things[at] % count
                for third in range(count):
                    self._try(first, second, third, best)
                    self._try(third, first, second, best)
        return [(best.costs[at], self._entries(best.things[at])) for at in range(best.count)]

    def _entries(self, thing: int) -> list[int]:
        entries = []
        for _ in range(self.width):
            row = self.ranked.things[thing % self.ranked.count]
            entries += [row % self.size, row // self.size % self.size, row // self.size // self.size][: self.width]
            thing //= self.ranked.count
        return entries

    def _rank(self) -> None:
        size, blocks = self.size, self.blocks
        for third in range(size if self.width == 3 else 1):
            for second in range(size):
                for first in range(size):
                    a, b, c = first * blocks, (size + second) * blocks, (2 * size + third) * blocks
                    cost = 0
                    for at in range(blocks):
                        cost += self.alone[self.multiples[a + at] + self.multiples[b + at] + self.multiples[c + at]]
                    row = first + size * (second + size * third)
                    if (
                        cost < self.ranked.bound
                        and self._can_be_undone(first, second, third)
                        and self._has_pattern(row)
                    ):
                        self.ranked.add(cost, row)
        for at in range(self.ranked.count):
            self._write(self.ranked.things[at], at)

    def _can_be_undone(self, first: int, second: int, third: int) -> bool:
        """Whether no factor of the size divides all three."""
        for factor in range(2, self.factors[first] + 1):
            if self.factors[first] % factor == 0 and second % factor == 0 and third % factor == 0:
                return False
        return True

    def _write(self, row: int, slot: int) -> None:
        size, blocks = self.size, self.blocks
        a, b, c = row % size * blocks, (size + row // size % size) * blocks, (2 * size + row // size // size) * blocks
        self.row_prices[slot] = 0
        for at in range(blocks):
            position = self.multiples[a + at] + self.multiples[b + at] + self.multiples[c + at]
            self.streams[slot * blocks + at] = self.symbols[position]
            self.row_prices[slot] += self.prices[position]

    def _has_pattern(self, row: int) -> bool:
        if not self.pattern_count:
            return True
        self._write(row, 0)
        for pattern in range(self.pattern_count):
            for start in range(self.blocks):
                at = 0
                while start + at < self.blocks and self.streams[start + at] == self.patterns[256 * pattern + at]:
                    at += 1
                if self.patterns[256 * pattern + at] == 255:
                    return True
        return False

    def _pair(self, first: int, second: int, neighbours: Cheapest) -> None:
        blocks, weight = self.blocks, self.grams.newest * self.grams.size
        cost = self.ranked.costs[first] + self.row_prices[second]
        for at in range(blocks):
            cost += self.grams.table[self.streams[first * blocks + at] * weight + self.streams[second * blocks + at]]
        if cost < neighbours.bound:
            neighbours.add(cost, first * self.ranked.count + second)

    def _try(self, first: int, second: int, third: int, best: Cheapest) -> None:
        blocks, size = self.blocks, self.grams.size
        near = self.grams.newest * size
        far = self.grams.newest
        pace = best.bound // blocks + 1
        cost = last = before = 0
        for at in range(blocks):
            x, y = self.streams[first * blocks + at], self.streams[second * blocks + at]
            cost += self.grams.table[last * near + before * far + x] + self.grams.table[x * near + last * far + y]
            before, last = x, y
            if self.width == 3:
                before, last = y, self.streams[third * blocks + at]
                cost += self.grams.table[y * near + x * far + last]
            if cost > pace * (at + 1) + PATIENCE:
                return
        cost += self.row_prices[first] + self.row_prices[second] + (self.row_prices[third] if self.width == 3 else 0)
        if cost < best.bound and self.is_unit[self._determinant(first, second, third)]:
            best.add(cost, first + self.ranked.count * (second + self.ranked.count * third))

    def _determinant(self, first: int, second: int, third: int) -> int:
        size = self.size
        top, middle = self.ranked.things[first], self.ranked.things[second]
        bottom = self.ranked.things[third] if self.width == 3 else size * size
        a, b, c = top % size, top // size % size, top // size // size
        d, e, f = middle % size, middle // size % size, middle // size // size
        g, h, i = bottom % size, bottom // size % size, bottom // size // size
        determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        return max(determinant, -determinant) % size

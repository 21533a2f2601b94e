"""Searches the keys of the transpositions. A key gives each column of the plaintext its rank, from 0."""

from array import array

from unshift.native.chance import SLACK

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import judging

NO_LIMIT = 1 << 27
FULL_ORDER = 5


class Grid:
    """A columnar transposition, or with `in_blocks` a block permutation. Only `count` characters are read.

    It has its own room to work in, so each thread needs its own.
    """

    def __init__(self, judge: "judging.Judge", width: int, in_blocks: bool, count: int) -> None:
        self.judge = judge
        self.width = width
        self.in_blocks = in_blocks
        self.height, self.long_columns = divmod(judge.length, width)
        self.slack = SLACK
        self.key, self.tried, self.best, self.columns = _zeros(width), _zeros(width), _zeros(width), _zeros(width)
        self.sheet = judge.sheet(width, width if in_blocks else 1, count)
        self.total = 0

    def cost(self, key: "bytes | range") -> int:
        self._start(key, FULL_ORDER)
        return self.total

    def anneal(self, key: bytes, seed: int, moves: int, hot: int, cold: int, order: int, patience: int) -> bytes:
        """The best key met on cooling from `hot` to `cold`.

        A move is given up at the first row where it is `patience` worse than it may be in the end.
        """
        width, state = self.width, seed
        cooling = ((hot - cold) << 16) // max(moves, 1)
        self._start(key, order)
        with cython.nogil:
            least = self.total + 1
            for move in range(moves + 1):
                if self.total < least:
                    least = self.total
                    for column in range(width):
                        self.best[column] = self.key[column]
                state = _next(state)
                first = (state >> 52) * width >> 12
                second = (state >> 40 & 4095) * (width - 1) >> 12
                second += second >= first
                first, second = min(first, second), max(first, second)
                share = state >> 28 & 4095
                state = _next(state)
                choice = state >> 60
                if choice < 3:
                    self._swap(first, second, 1)
                elif choice < 6:
                    self._swap(first, second, 1 + (share * min(second - first, width - second) >> 12))
                elif choice < 15:
                    self._slide(first, first + 1 + (share * (second - first) >> 12), second + 1)
                else:
                    self._slide(0, second, width)
                slack = self.slack[state >> 40 & 1023] * (hot - (cooling * move >> 16)) >> 6
                total = self._tried_cost(order, slack + patience + self._crib_cost())
                if total <= self.total + slack:
                    self._accept(total)
        return bytes([self.best[column] for column in range(width)])

    def nearby(self, key: bytes, margin: int) -> dict[bytes, int]:
        """The keys one swap or slide away that cost at most `margin` more, with their costs."""
        found: dict[bytes, int] = {}
        self._start(key, FULL_ORDER)
        for second in range(self.width):
            for first in range(second):
                for middle in range(first, second + 1):
                    if middle == first:
                        self._swap(first, second, 1)
                    else:
                        self._slide(first, middle, second + 1)
                    total = self._tried_cost(FULL_ORDER, 2 * margin + self._crib_cost())
                    if total <= self.total + margin:
                        found[bytes([self.tried[column] for column in range(self.width)])] = total
        return found

    def _start(self, key: "bytes | range", order: int) -> None:
        for column in range(self.width):
            self.tried[column] = key[column]
        self._accept(self._tried_cost(order, NO_LIMIT))

    def _accept(self, total: int) -> None:
        self.total = total
        for column in range(self.width):
            self.key[column] = self.tried[column]
        for row in range(self.sheet.rows):
            self.sheet.rival[row] = self.sheet.sums[row]

    def _swap(self, first: int, second: int, length: int) -> None:
        for column in range(self.width):
            self.tried[column] = self.key[column]
        for step in range(length):
            self.tried[first + step] = self.key[second + step]
            self.tried[second + step] = self.key[first + step]

    def _slide(self, start: int, middle: int, end: int) -> None:
        """The columns from `middle` to `end` move in front of those from `start`."""
        for column in range(self.width):
            self.tried[column] = self.key[column]
        for column in range(middle, end):
            self.tried[column - middle + start] = self.key[column]
        for column in range(start, middle):
            self.tried[column + end - middle] = self.key[column]

    def _tried_cost(self, order: int, allowance: int) -> int:
        width, height, long_columns = self.width, self.height, self.long_columns
        for column in range(width):
            self.columns[self.tried[column]] = column
        if self.in_blocks:
            done = height * width
            for rank in range(width):
                column = self.columns[rank]
                self.sheet.starts[column], self.sheet.starts[width + column] = rank, done
                done += column < long_columns
        else:
            done = 0
            for rank in range(width):
                column = self.columns[rank]
                self.sheet.starts[column], self.sheet.starts[width + column] = done, done + height
                done += height + (column < long_columns)
        return self.judge.cost(self.sheet, order, allowance)

    def _crib_cost(self) -> int:
        """What the present key pays beyond its rows, and another may save."""
        return self.total - self.sheet.rival[self.sheet.rows - 1]


def fence_costs(judge: "judging.Judge", rails: int, count: int) -> list[int]:
    """The cost of the first `count` characters under each offset of a rail fence."""
    period, length = 2 * rails - 2, judge.length
    sheet, following = judge.sheet(count, 0, count), _zeros(rails + 1)
    costs = []
    for offset in range(period):
        for rail in range(rails + 1):
            following[rail] = 0
        for at in range(period):
            phase = (at + offset) % period
            following[min(phase, period - phase) + 1] += (length - at + period - 1) // period
        for rail in range(rails):
            following[rail + 1] += following[rail]
        phase = offset
        for at in range(count):
            rail = min(phase, period - phase)
            sheet.starts[at] = following[rail]
            following[rail] += 1
            phase = phase + 1 if phase + 1 < period else 0
        costs.append(judge.cost(sheet, FULL_ORDER, NO_LIMIT))
    return costs


def _zeros(count: int) -> "array[int]":
    return array("i", bytes(4 * count))


def _next(state: int) -> int:
    multiplier = 6364136223846793005
    increment = 1442695040888963407
    mask = 0xFFFFFFFFFFFFFFFF
    return (state * multiplier + increment) & mask

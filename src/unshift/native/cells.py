"""The kernels whose key is an arrangement: the letter in each cell of a square or an alphabet."""

from array import array

from unshift.native.kernels import Kernel
from unshift.native.sheets import Sheet

# What `Marks` writes beside the letters.
BLANK = _BLANK = 255  # Python cannot see a constant once it is compiled, so these have two names.
_WORD_BREAK = 26
NO_LETTER = _NO_LETTER = 27


class Square(Kernel):
    """The key is the letter in each of 25 cells. `cells` gives the two plain cells for each two cipher cells."""

    def __init__(self, letters: bytes, cells: bytes) -> None:
        Kernel.__init__(self, len(letters))
        self.letters = letters
        self.cells = cells

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        for cell in range(0 if start else 25):
            sheet.kernel_notes[sheet.tried[cell]] = cell
        for at in range(start, end, 2):
            entry = 2 * (sheet.kernel_notes[self.letters[at]] * 25 + sheet.kernel_notes[self.letters[at + 1]])
            first, second = sheet.tried[self.cells[entry]], sheet.tried[self.cells[entry + 1]]
            sheet.plain[at], sheet.plain[at + 1] = first, second


class Fractions(Kernel):
    """Each plain cell has `digits` coordinates, below `side`, and each is a coordinate of some cipher letter's cell.

    The key may be several squares. `sources` gives each coordinate as (square · size + letter) · digits + digit.
    `squares` says where in the key each plain letter's square starts, or is 255 for one in alphabetical order.
    """

    def __init__(self, sources: "array[int]", squares: bytes, side: int, digits: int) -> None:
        Kernel.__init__(self, len(squares))
        self.sources = sources
        self.squares = squares
        self.side = side
        self.digits = digits
        self.size = side**digits
        powers = [side**digit for digit in reversed(range(digits))]
        self.coordinates = bytes([cell // power % side for cell in range(self.size) for power in powers])

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        digits, size = self.digits, self.size
        for square in range(0 if start else sheet.width // size):
            for cell in range(size):
                notes = (square * size + sheet.tried[square * size + cell]) * digits
                for digit in range(digits):
                    sheet.kernel_notes[notes + digit] = self.coordinates[cell * digits + digit]
            sheet.work += size
        for at in range(start, end):
            cell = sheet.kernel_notes[self.sources[at * digits]]
            for digit in range(1, digits):
                cell = cell * self.side + sheet.kernel_notes[self.sources[at * digits + digit]]
            sheet.plain[at] = cell if self.squares[at] == 255 else sheet.tried[self.squares[at] + cell]


class Sliding(Kernel):
    """Two alphabets of 26, one slid along the other by a repeating key. The key is whichever of them are keyed.

    Each column gets the shift that makes its letters cheapest by `prices`. With no prices, it gets the one that makes
    them most like the columns before it.
    """

    def __init__(self, letters: bytes, period: int, prices: bytes, keys_plain: bool, keys_cipher: bool) -> None:
        Kernel.__init__(self, len(letters))
        self.letters = letters
        self.period = period
        self.prices = prices
        self.keys_plain = keys_plain
        self.keys_cipher = keys_cipher

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        if not start:
            self._note_shifts(sheet)
        column = start % self.period
        for at in range(start, end):
            cell = sheet.kernel_notes[self.letters[at]] - sheet.kernel_notes[26 + column]
            cell += 26 * (cell < 0)
            sheet.plain[at] = sheet.tried[cell] if self.keys_plain else cell
            column = 0 if column + 1 == self.period else column + 1

    def _note_shifts(self, sheet: Sheet) -> None:
        """The notes are each cipher letter's cell, and then the shifts."""
        # The cells' prices, backwards and twice over, so that all of a letter's shifts lie side by side.
        backwards, sums = [0] * 64, [0] * 32
        for cell in range(26):
            sheet.kernel_notes[sheet.tried[cell] if self.keys_cipher else cell] = cell
            if len(self.prices):
                price = self.prices[sheet.tried[cell] if self.keys_plain else cell]
                backwards[26 - cell] = backwards[52 - cell] = price
        for column in range(self.period):
            rows = min((self.length - column + self.period - 1) // self.period, 50)
            for shift in range(32):
                sums[shift] = 0
            for row in range(rows):
                first = 26 - sheet.kernel_notes[self.letters[row * self.period + column]]
                for shift in range(32):
                    sums[shift] += backwards[first + shift]
            best = 0
            for shift in range(26):
                best = shift if sums[shift] < sums[best] else best
            sheet.kernel_notes[26 + column] = best
            for row in range(0 if len(self.prices) else rows):
                cell = (sheet.kernel_notes[self.letters[row * self.period + column]] + 26 - best) % 26
                backwards[26 - cell] -= 1
                backwards[52 - cell] -= 1
            sheet.work += 2 * rows + 30


class Choosing(Kernel):
    """Each column of a repeating key has a few ways of giving cells, and gets the one with the cheapest letters.

    `ways` has them all, each `height` cells long, and those of column c start at `starts[c]`.
    """

    def __init__(self, ways: bytes, starts: "array[int]", height: int, prices: bytes) -> None:
        self.period = len(starts) - 1
        Kernel.__init__(self, height * self.period)
        self.ways = ways
        self.starts = starts
        self.height = height
        self.prices = prices

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        for column in range(0 if start else self.period):
            least = 1 << 28
            for way in range(self.starts[column], self.starts[column + 1]):
                cost = 0
                for at in range(way * self.height, (way + 1) * self.height):
                    cost += self.prices[sheet.tried[self.ways[at]]]
                if cost < least:
                    least, sheet.kernel_notes[column] = cost, way * self.height
                sheet.work += self.height // 2
        for at in range(start, end):
            sheet.plain[at] = sheet.tried[self.ways[sheet.kernel_notes[at % self.period] + at // self.period]]


class Marks(Kernel):
    """Each symbol stands for `count` of Morse's marks: 0 for a dot, 1 for a dash and 2 for a gap.

    `marks` has them for each cell. The key is each cell's symbol or, unless `by_cell`, each symbol's cell. `tree` has
    the letter for each run of marks, read as binary after a 1. A code is written for every mark, and most are blank.
    """

    def __init__(self, symbols: bytes, marks: bytes, count: int, by_cell: bool, tree: bytes) -> None:
        Kernel.__init__(self, len(symbols) * count + 1)
        self.symbols = symbols
        self.marks = marks
        self.count = count
        self.by_cell = by_cell
        self.tree = tree

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        for place in range(0 if start else sheet.width):
            if self.by_cell:
                sheet.kernel_notes[2 + sheet.tried[place]] = place
            else:
                sheet.kernel_notes[2 + place] = sheet.tried[place]
        run, gaps = sheet.kernel_notes[0] if start else 1, sheet.kernel_notes[1] if start else 2
        for at in range(start, end):
            mark, code = 2, _BLANK
            if at + 1 < self.length:
                cell = sheet.kernel_notes[2 + self.symbols[at // self.count]]
                mark = self.marks[cell * self.count + at % self.count]
            if mark < 2 and run < 64:
                run = 2 * run + mark
            elif run > 1:
                code, run, gaps = self.tree[run] if mark == 2 else _NO_LETTER, 1, 1
            elif at + 3 < self.length:  # Gaps at the end are padding.
                code, gaps = _WORD_BREAK if gaps == 1 else _NO_LETTER, 2
            sheet.plain[at] = code
        sheet.kernel_notes[0], sheet.kernel_notes[1] = run, gaps

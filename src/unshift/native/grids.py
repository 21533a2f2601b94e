"""The kernels of the transpositions."""

from array import array

from unshift.native.kernels import Kernel
from unshift.native.sheets import Sheet


class Grid(Kernel):
    """A columnar transposition, or with `in_blocks` a block permutation. The key is each column's rank, from 0.

    Columns of one rank are read together, row by row.
    """

    def __init__(self, text: bytes, in_blocks: bool) -> None:
        Kernel.__init__(self, len(text))
        self.text = text
        self.in_blocks = in_blocks

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        width = sheet.width
        if not start:
            note_columns(sheet, 0, width, self.length, self.in_blocks)
        row, at = start // width, start
        while at < end:
            is_short = self.in_blocks and (row + 1) * width > self.length
            for place in range(at, min(end, (row + 1) * width)):
                notes = 3 * (place - row * width)
                source = sheet.kernel_notes[notes] + row * sheet.kernel_notes[notes + 1]
                sheet.plain[place] = self.text[sheet.kernel_notes[notes + 2] if is_short else source]
            row += 1
            at = row * width


def note_columns(sheet: Sheet, first: int, width: int, length: int, in_blocks: bool) -> None:
    """Three notes for each of these places of the key: where its column starts, its stride, and its last letter."""
    height, long_columns, sizes, starts = length // width, length % width, 768, 1024
    for rank in range(width):
        sheet.kernel_notes[sizes + rank] = sheet.kernel_notes[starts + rank] = 0
    for column in range(width):
        rank = sheet.tried[first + column]
        sheet.kernel_notes[3 * (first + column)] = sheet.kernel_notes[sizes + rank]
        sheet.kernel_notes[sizes + rank] += 1
        sheet.kernel_notes[starts + rank] += (column < long_columns) + (0 if in_blocks else height)
    done = height * width if in_blocks else 0
    for rank in range(width):
        sheet.kernel_notes[starts + rank], done = done, done + sheet.kernel_notes[starts + rank]
    for column in range(width):
        rank, notes = sheet.tried[first + column], 3 * (first + column)
        sheet.kernel_notes[notes] += rank if in_blocks else sheet.kernel_notes[starts + rank]
        sheet.kernel_notes[notes + 1] = width if in_blocks else sheet.kernel_notes[sizes + rank]
        sheet.kernel_notes[notes + 2] = sheet.kernel_notes[starts + rank]
    sheet.work += 3 * width


class Twice(Kernel):
    """Two columnar transpositions. The key is the ranks of the first, which has `width`, and then of the second."""

    def __init__(self, text: bytes, width: int) -> None:
        Kernel.__init__(self, len(text))
        self.text = text
        self.width = width

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        first, second = self.width, sheet.width - self.width
        if not start:
            note_columns(sheet, 0, first, self.length, False)
            note_columns(sheet, first, second, self.length, False)
        for at in range(start, end):
            between = sheet.kernel_notes[3 * (at % first)] + at // first
            sheet.plain[at] = self.text[sheet.kernel_notes[3 * (first + between % second)] + between // second]
        sheet.work += end - start


class PairedGrid(Kernel):
    """A columnar transposition of digits, each two of which are then the row and column of a cell."""

    def __init__(self, digits: bytes, side: int) -> None:
        Kernel.__init__(self, len(digits) // 2)
        self.digits = digits
        self.side = side

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        width = sheet.width
        if not start:
            note_columns(sheet, 0, width, 2 * self.length, False)
        row, column, cell = 2 * start // width, 2 * start % width, 0
        for at in range(2 * start, 2 * end):
            cell = (cell * self.side if at & 1 else 0) + self.digits[sheet.kernel_notes[3 * column] + row]
            sheet.plain[at >> 1] = cell
            column += 1
            if column == width:
                row, column = row + 1, 0
        sheet.work += end - start


class Strips(Kernel):
    """Columns of any shapes, read in the order of the key's ranks. Each character has a column, and a depth in it."""

    def __init__(self, text: bytes, columns: bytes, depths: "array[int]", heights: "array[int]") -> None:
        Kernel.__init__(self, len(text))
        self.text = text
        self.columns = columns
        self.depths = depths
        self.heights = heights

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        done = 0
        for column in range(0 if start else sheet.width):
            sheet.kernel_notes[256 + sheet.tried[column]] = column
        for rank in range(0 if start else sheet.width):
            column = sheet.kernel_notes[256 + rank]
            sheet.kernel_notes[column], done = done, done + self.heights[column]
        for at in range(start, end):
            sheet.plain[at] = self.text[sheet.kernel_notes[self.columns[at]] + self.depths[at]]


class Listed(Kernel):
    """Plaintexts that were made in Python, end to end. The key is the number of one, in two bytes."""

    def __init__(self, texts: bytes, length: int) -> None:
        Kernel.__init__(self, length)
        self.texts = texts

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        offset = (sheet.tried[0] * 256 + sheet.tried[1]) * self.length
        for at in range(start, end):
            sheet.plain[at] = self.texts[offset + at]


class Fence(Kernel):
    """A rail fence. The key is the number of rails, the rail on which the zigzag starts, and 1 if it starts upward."""

    def __init__(self, text: bytes) -> None:
        Kernel.__init__(self, len(text))
        self.text = text

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        rails = sheet.tried[0]
        period = 2 * rails - 2
        offset = period - sheet.tried[1] if sheet.tried[2] else sheet.tried[1]
        if not start:
            for rail in range(rails + 1):
                sheet.kernel_notes[rail] = 0
            for at in range(period):
                phase = (at + offset) % period
                sheet.kernel_notes[min(phase, period - phase) + 1] += (self.length - at + period - 1) // period
            for rail in range(rails):
                sheet.kernel_notes[rail + 1] += sheet.kernel_notes[rail]
        for at in range(start, end):
            phase = (at + offset) % period
            rail = min(phase, period - phase)
            sheet.plain[at] = self.text[sheet.kernel_notes[rail]]
            sheet.kernel_notes[rail] += 1

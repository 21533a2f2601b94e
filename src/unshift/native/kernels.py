"""The ways of decrypting an array of codes under a key. Most ciphers need only fill in the tables of one."""

from array import array

from unshift.native.sheets import Sheet

NO_PLACE = 255


class Kernel:
    """Decrypts `length` codes, a stretch at a time and in order, so that a bad key can be given up early."""

    def __init__(self, length: int) -> None:
        self.length = length

    def plain(self, key: bytes) -> bytes:
        sheet = Sheet(key, self.length, 0)
        self.write(sheet, 0, self.length)
        return bytes([sheet.plain[at] for at in range(self.length)])

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        """Puts a stretch in `sheet.plain`, under the key `sheet.tried`."""


class Tableau(Kernel):
    """Each plain code is looked up in a table: its row by the text, and its column by one place of the key.

    A row has `values` cells. The key's place is the code's step, modulo the period. Where the step is -1, the key
    does not act, and the row is itself the plain code.
    """

    def __init__(self, table: bytes, values: int, rows: "array[int]", steps: "array[int]", period: int) -> None:
        Kernel.__init__(self, len(rows))
        self.table = table
        self.values = values
        self.rows = rows
        self.period = period
        self.places = bytearray(self.length)
        self._note_places(steps)

    def _note_places(self, steps: "array[int]") -> None:
        for at in range(self.length):
            self.places[at] = steps[at] % self.period if steps[at] >= 0 else NO_PLACE

    def values_giving(self, known: dict[int, bytes]) -> dict[int, bytes] | None:
        """The values left for some places, if each of these positions is one of its plain codes. None if none are."""
        limits: dict[int, bytes] = {}
        for at, codes in known.items():
            place, row = self.places[at], self.rows[at]
            if place == NO_PLACE:
                left = bytes([0] if row in codes else [])
            else:
                cells = bytes(self.table[row * self.values : (row + 1) * self.values])
                left = bytes([cells.find(code) for code in codes if code in cells])
                limits[place] = left = bytes([value for value in left if value in limits.get(place, left)])
            if not left:
                return None
        return limits

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        for at in range(start, end):
            place, row = self.places[at], self.rows[at]
            sheet.plain[at] = row if place == NO_PLACE else self.table[row * self.values + sheet.tried[place]]


class Linear(Kernel):
    """Each plain letter is a sum of `terms` inputs, each times a number of the key, modulo `size`.

    A key of several rows uses them in turn, as a matrix does. A code of `size` or more stays as it is.
    """

    def __init__(self, codes: bytes, inputs: bytes, terms: int, size: int) -> None:
        Kernel.__init__(self, len(codes))
        self.codes = codes
        self.inputs = inputs
        self.terms = terms
        self.size = size

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        row = start * self.terms % sheet.width
        for at in range(start, end):
            total = 0
            for term in range(self.terms):
                total += sheet.tried[row + term] * self.inputs[at * self.terms + term]
            sheet.plain[at] = total % self.size if self.codes[at] < self.size else self.codes[at]
            row = row + self.terms if row + self.terms < sheet.width else 0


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


class Grid(Kernel):
    """A columnar transposition, or with `in_blocks` a block permutation. The key is each column's rank, from 0."""

    def __init__(self, text: bytes, in_blocks: bool) -> None:
        Kernel.__init__(self, len(text))
        self.text = text
        self.in_blocks = in_blocks

    def write(self, sheet: Sheet, start: int, end: int) -> None:
        width = sheet.width
        if not start:
            self._note_columns(sheet)
        row, at = start // width, start
        while at < end:
            is_short = (row + 1) * width > self.length
            notes = (width if is_short else 0) - row * width
            offset = 0 if is_short else row * width if self.in_blocks else row
            for place in range(at, min(end, (row + 1) * width)):
                sheet.plain[place] = self.text[sheet.kernel_notes[notes + place] + offset]
            row += 1
            at = row * width

    def _note_columns(self, sheet: Sheet) -> None:
        """Where each column starts in the text, and then where each has its share of a short last row."""
        width = sheet.width
        height, long_columns = self.length // width, self.length % width
        for column in range(width):
            sheet.kernel_notes[2 * width + sheet.tried[column]] = column
        sheet.work += 3 * width
        done = height * width if self.in_blocks else 0
        for rank in range(width):
            column = sheet.kernel_notes[2 * width + rank]
            sheet.kernel_notes[column] = rank if self.in_blocks else done
            done += 0 if self.in_blocks else height
            sheet.kernel_notes[width + column] = done
            done += column < long_columns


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

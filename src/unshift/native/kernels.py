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


def feed_back(rows: "array[int]", steps: "array[int]", period: int, size: int) -> None:
    """Makes a repeating key's rows and steps an autokey's.

    Each plain letter is then a known one less a letter of the key, or plus it (in a row past `size`), or just known.
    """
    count = 1
    for at in range(len(steps)):
        count = max(count, steps[at] + 1)
    letters = array("i", bytes(4 * count))
    signs = array("i", bytes(4 * count))
    for at in range(len(rows)):
        step = steps[at]
        if step >= 0:
            letters[step] = (rows[at] + size - (letters[step - period] if step >= period else 0)) % size
            signs[step] = -signs[step - period] if step >= period else -1
            rows[at] = letters[step] + (size if signs[step] > 0 else 0)
            steps[at] = step if signs[step] else -1

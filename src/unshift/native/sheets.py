"""What the loops that cost keys have in common. A key is bytes, and a cost is in the tables' tenths of a nat."""

from array import array

from unshift.native import uncompiled as cython

NO_LIMIT = 1 << 27


class Sheet:
    """Room to cost keys in. Kernels, judges and scorers hold only constants, so threads share them, but not this.

    `key` is the key to beat, which costs `total`, and `tried` is the one being costed. `work` counts the steps taken.
    """

    def __init__(self, key: bytes, length: int, notes: int) -> None:
        self.width = len(key)
        self.key, self.tried = bytearray(key), bytearray(key)
        self.total = self.work = 0
        self.plain = array("H", bytes(2 * length))  # A C compiler takes a store to bytes to change anything at all.
        self.sums, self.rival_sums = zeros(length), zeros(length)
        self.kernel_notes, self.judge_notes = zeros(5 * 256), zeros(notes)


class Scorer:
    """The cost of the first `length` characters of one ciphertext, under any key."""

    def __init__(self, length: int, notes: int) -> None:
        self.length = length
        self.notes = notes

    def cheapest(self, keys: bytes, width: int, margin: int) -> tuple[dict[bytes, int], int]:
        """Of these keys, which lie end to end, those within `margin` of the best, with their costs. Then the work."""
        count, every_key = len(keys) // width, keys
        sheet, costs = Sheet(keys[:width], self.length, self.notes), zeros(count)
        with cython.nogil:
            self.begin(sheet)
            for index in range(count):
                for place in range(width):
                    sheet.tried[place] = every_key[index * width + place]
                costs[index] = self.cost(sheet, margin)
                if costs[index] < sheet.total:
                    self.accept(sheet, costs[index])
        limit = sheet.total + margin
        return {keys[at * width : (at + 1) * width]: costs[at] for at in range(count) if costs[at] <= limit}, sheet.work

    def begin(self, sheet: Sheet) -> None:
        self.accept(sheet, self.cost(sheet, NO_LIMIT))

    def cost(self, sheet: Sheet, slack: int) -> int:
        """Of the tried key. It may be abandoned once it is unlikely to end within `slack` of the key to beat."""
        return 0

    def accept(self, sheet: Sheet, total: int) -> None:
        """Makes the key that was just costed the one to beat."""
        sheet.total = total

    def cost_of_move(self, sheet: Sheet, first: int, second: int, slack: int) -> int:
        """As `cost`, for a key that is one move from the key to beat. A scorer may know a short cut."""
        return self.cost(sheet, slack)

    def accept_move(self, sheet: Sheet, first: int, second: int, total: int) -> None:
        self.accept(sheet, total)


def zeros(count: int) -> "array[int]":
    return array("i", bytes(4 * count))

"""The ways of costing the codes that a kernel has written."""

from array import array
from math import log

from unshift.native.scoring import Grams
from unshift.native.sheets import Sheet

KINDS = _KINDS = 8  # Python cannot see a constant once it is compiled, so these have two names.
SILENT = _SILENT = 128  # Added to the price of a pair of kinds when the letter model is not to be asked.
APOSTROPHE = 255


class Judge:
    """Costs a plaintext a stretch at a time, in order. It needs `notes` numbers of its own in the sheet.

    A key is given up once it is `patience` further behind than it may be in the end.
    """

    def __init__(self, notes: int, patience: int) -> None:
        self.notes = notes
        self.patience = patience

    def cost(self, sheet: Sheet, start: int, end: int) -> int:
        return 0


class NGrams(Judge):
    """The cost by n-grams of up to this `order`. Code c stands for the model's `symbols[c]`, and adds `prices[c]`.

    If there is a `layout`, it has the price of each kind of character after each kind, where kind 0 opens the text.
    """

    def __init__(
        self, grams: Grams, order: int, symbols: bytes, prices: bytes, kinds: bytes = b"", layout: bytes = b""
    ) -> None:
        Judge.__init__(self, 5, 80)
        self.grams = grams
        self.order = min(order, grams.order)
        self.symbols = symbols
        self.prices = prices
        self.kinds = kinds
        self.layout = layout
        # An n-gram's place in the table is a sum of its symbols, each times the weight for its age.
        older = [grams.size ** (grams.order - age) if age < self.order else 0 for age in range(1, 5)]
        self.weights = array("i", [1, *older])
        self.opening = grams.space if grams.opening else 0

    def cost(self, sheet: Sheet, start: int, end: int) -> int:
        first = self.opening
        second = third = fourth = kind = total = 0
        if start:
            first, second, third = sheet.judge_notes[0], sheet.judge_notes[1], sheet.judge_notes[2]
            fourth, kind = sheet.judge_notes[3], sheet.judge_notes[4]
        for at in range(start, end):
            code = sheet.plain[at]
            symbol = self.symbols[code]
            if symbol == APOSTROPHE:
                continue
            older = second * self.weights[2] + third * self.weights[3] + fourth * self.weights[4]
            cost = self.grams.table[symbol + first * self.weights[1] + older]
            if len(self.layout):
                price = self.layout[kind * _KINDS + self.kinds[code]]
                kind = self.kinds[code]
                cost = price - _SILENT if price >= _SILENT else price + cost
            total += cost + self.prices[code]
            first, second, third, fourth = symbol, first, second, third
        sheet.judge_notes[0], sheet.judge_notes[1], sheet.judge_notes[2] = first, second, third
        sheet.judge_notes[3], sheet.judge_notes[4] = fourth, kind
        return total


class Pairs(Judge):
    """For 25 letters. `costs` has that of each pair after each other pair, so two letters take one look-up."""

    def __init__(self, costs: bytes, patience: int) -> None:
        Judge.__init__(self, 0, patience)
        self.costs = costs

    def cost(self, sheet: Sheet, start: int, end: int) -> int:
        before = sheet.plain[start - 2] * 25 + sheet.plain[start - 1] if start else 0
        total = 0
        for at in range(start, end, 2):
            pair = sheet.plain[at] * 25 + sheet.plain[at + 1]
            total += self.costs[before * 625 + pair]
            before = pair
        return total


def pair_costs(grams: Grams, symbols: bytes, filler: int) -> bytes:
    """The table for `Pairs`. A filler costs what the doubled letter after it would, and that then costs nothing."""
    room = bytearray(625 * 625)
    costs, symbol, size = room, symbols, grams.size
    for before in range(625):
        first, second = before // 25, before % 25
        for third in range(25):
            context = grams.follow(0, symbol[first])
            cost = 0
            if second != filler or third != first:
                context = grams.follow(context, symbol[second])
                cost = grams.table[context * size + symbol[third]]
            row = grams.follow(context, symbol[third]) * size
            for fourth in range(25):
                last = grams.table[row + symbol[fourth]]
                if fourth == filler:
                    last = min(last, grams.table[row + symbol[third]])
                costs[before * 625 + third * 25 + fourth] = min(cost + last, 255)
    return bytes(room)


class Repeats(Judge):
    """The cost, up to a constant, by letters, pairs and triples learnt from the text. A substitution leaves it alone.

    The codes are below `size`, and at most `longest` of them are read. Under a repeating key, only the letters of each
    column are learnt.
    """

    def __init__(self, size: int, longest: int, period: int = 1) -> None:
        # Its notes are the count of each letter in each column, of each pair and of each triple. Then how many
        # triples were met, and which.
        self.pairs_at = size * period
        self.met_at = self.pairs_at + size * size * (size + 1)
        Judge.__init__(self, self.met_at + 1 + longest, 150)
        self.size = size
        self.period = period
        self.gains = array("i", [round(10 * log(1 + seen / 2)) for seen in range(2 * longest)])

    def cost(self, sheet: Sheet, start: int, end: int) -> int:
        size, pairs_at, met_at = self.size, self.pairs_at, self.met_at
        previous = pair = total = 0
        if start:
            previous = sheet.plain[start - 1]
            pair = sheet.plain[start - 2] * size + previous
        else:
            for at in range(sheet.judge_notes[met_at]):
                sheet.judge_notes[sheet.judge_notes[met_at + 1 + at]] = 0
            for at in range(pairs_at + (size * size if self.period == 1 else 0)):
                sheet.judge_notes[at] = 0
        column = start % self.period
        for at in range(start, end):
            code = sheet.plain[at]
            total -= self.gains[sheet.judge_notes[column * size + code]]
            sheet.judge_notes[column * size + code] += 1
            column = 0 if column + 1 == self.period else column + 1
            if self.period == 1:
                triple = pairs_at + (size + pair) * size + code
                pair, previous = previous * size + code, code
                total -= self.gains[sheet.judge_notes[pairs_at + pair]] + self.gains[2 * sheet.judge_notes[triple]]
                sheet.judge_notes[pairs_at + pair] += 1
                sheet.judge_notes[triple] += 1
                sheet.judge_notes[met_at + 1 + at] = triple
                sheet.judge_notes[met_at] = at + 1
        sheet.work += end - start
        return total

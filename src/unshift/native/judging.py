"""Costs a transposed text as it would read in some order, without writing it out."""

from array import array
from math import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

ABANDONED = 1 << 28
KINDS = _KINDS = 8  # Other modules cannot see a constant once it is compiled, so these have two names.
SILENT = _SILENT = 128  # Added to the price of a pair of kinds when the letter model is not to be asked.
CRIB_PAIR = 15  # What it costs to lack one of the cribs' pairs of letters,
CRIB_TRIPLE = 30  # and one of their triples.
LONGEST_CRIB = 30


class Sheet:
    """An order in which to read `count` characters, and room to cost it in. Each thread needs its own.

    It is a grid. Column c of row r comes from `starts[c] + r * stride` in the text, and of a short last row from
    `starts[width + c]`. `sums` gets the cost up to each row, and `rival` holds those of the order to beat.
    """

    def __init__(self, width: int, stride: int, count: int, room: int) -> None:
        self.width = width
        self.stride = stride
        self.count = count
        self.rows = (count + width - 1) // width
        self.starts = array("i", [0]) * (2 * width)
        self.sums = array("i", [0]) * self.rows
        self.rival = array("i", [0]) * self.rows
        self.room = array("i", [0]) * (room + count)


class Judge:
    """`room` is how many numbers it needs to work in, besides one for each character."""

    def __init__(self, text: bytes, room: int) -> None:
        self.text = text
        self.length = len(text)
        self.room = room

    def sheet(self, width: int, stride: int, count: int) -> Sheet:
        return Sheet(width, stride, count, self.room)

    def cost(self, sheet: Sheet, order: int, allowance: int) -> int:
        """The cost by n-grams of up to this order. It may be abandoned once it is `allowance` behind the rival."""
        return 0


class Reading(Judge):
    """The cost in a language. Each code of the text has a symbol of the model, and a kind such as capital or digit.

    `prices` has the cost of each kind after each kind, where kind 0 opens the text. `crib` holds the cribs'
    symbols, with 255 between them.
    """

    def __init__(
        self, grams: "scoring.Grams", text: bytes, symbols: bytes, kinds: bytes, prices: bytes, crib: bytes
    ) -> None:
        Judge.__init__(self, text, 0)
        self.grams = grams
        self.symbols = symbols
        self.kinds = kinds
        self.prices = prices
        self.is_plain = text.translate(symbols) == text and not any(prices)
        self.has_crib = len(crib) > 1
        self.crib_places = array("q", [0]) * 256
        place, wanted = 1, 0
        for symbol in crib[:LONGEST_CRIB]:
            self.crib_places[symbol] |= place
            wanted |= place if symbol != 255 else 0
            place <<= 1
        self.crib_pairs = wanted & wanted << 1
        self.crib_triples = wanted & self.crib_pairs << 1

    def cost(self, sheet: Sheet, order: int, allowance: int) -> int:
        size = self.grams.size
        order = min(order, self.grams.order)
        first_weight = self.grams.newest * size
        second_weight = first_weight // size if order > 2 else 0
        third_weight = second_weight // size if order > 3 else 0
        fourth_weight = third_weight // size if order > 4 else 0
        first = self.grams.space if self.grams.opening else 0
        second = third = fourth = kind = total = row = done = 0
        width, count = sheet.width, sheet.count
        while done < count:
            is_short = done + width > self.length
            skipped = width if is_short else 0
            offset = 0 if is_short else row * sheet.stride
            for column in range(min(width, count - done)):
                code = self.text[sheet.starts[skipped + column] + offset]
                context = first * first_weight + second * second_weight + third * third_weight + fourth * fourth_weight
                if self.is_plain:
                    symbol = code
                    total += self.grams.table[context + symbol]
                else:
                    symbol = self.symbols[code]
                    price = self.prices[kind * _KINDS + self.kinds[code]]
                    kind = self.kinds[code]
                    total += price - _SILENT if price >= _SILENT else price + self.grams.table[context + symbol]
                sheet.room[done + column] = symbol
                first, second, third, fourth = symbol, first, second, third
            if total - sheet.rival[row] > allowance:
                return ABANDONED
            sheet.sums[row] = total
            row += 1
            done += width
        return total + self._missing(sheet) if self.has_crib and count == self.length else total

    def _missing(self, sheet: Sheet) -> int:
        """What is missing of the cribs. Giving credit for their parts leads a search towards the whole."""
        letter = pair = pairs = triples = 0
        for at in range(sheet.count):
            places = self.crib_places[sheet.room[at]]
            triples |= pair << 1 & places
            pair = letter << 1 & places
            pairs |= pair
            letter = places
        return CRIB_PAIR * _ones(self.crib_pairs & ~pairs) + CRIB_TRIPLE * _ones(self.crib_triples & ~triples)


class Repeats(Judge):
    """The cost, up to a constant, by pairs and triples learnt from the text itself. A substitution leaves it alone.

    The codes are below `size`, and at most `longest` of them are read.
    """

    def __init__(self, text: bytes, size: int, longest: int) -> None:
        Judge.__init__(self, text, size * size * (size + 1))
        self.size = size
        self.pair_gains = array("i", [round(10 * log(1 + seen / 2.0)) for seen in range(longest)])
        self.triple_gains = array("i", [round(10 * log(1 + seen / 1.0)) for seen in range(longest)])

    def cost(self, sheet: Sheet, order: int, allowance: int) -> int:
        size = self.size
        triples_at = size * size
        notes_at = triples_at * (size + 1)
        previous = pair = total = row = done = 0
        width, count = sheet.width, sheet.count
        while done < count:
            is_short = done + width > self.length
            skipped = width if is_short else 0
            offset = 0 if is_short else row * sheet.stride
            for column in range(min(width, count - done)):
                code = self.text[sheet.starts[skipped + column] + offset]
                triple = triples_at + pair * size + code
                pair = previous * size + code
                previous = code
                total -= self.pair_gains[sheet.room[pair]] + self.triple_gains[sheet.room[triple]]
                sheet.room[pair] += 1
                sheet.room[triple] += 1
                sheet.room[notes_at + done + column] = triple
            row += 1
            done += width
        for at in range(count):
            sheet.room[sheet.room[notes_at + at]] = 0
        for pair in range(triples_at):
            sheet.room[pair] = 0
        return total


def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count

"""Finds a Playfair square by simulated annealing. A square is 25 bytes: the letter in each cell, from 0 to 24.

Sizes are written as numbers, since the compiler cannot fold a named constant into these loops.
"""

from array import array

from unshift.native.chance import INCREMENT, MASK, MULTIPLIER, SLACK

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

RESHUFFLES = 32  # Moves in 256 that do more than swap two cells.
LOST = 1 << 28


def pair_costs(grams: "scoring.Grams", symbols: bytes, filler: int) -> bytes:
    """The cost of each pair of letters after each other pair, so that scoring takes one look-up for two letters.

    A filler costs what the doubled letter after it would, and that letter then costs nothing.
    """
    room = bytearray(625 * 625)
    costs, symbol, size = room, symbols, grams.size
    with cython.nogil:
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


class SquareAnnealer:
    """`cells` gives the two plain cells for each two cipher cells, and `moves` is orders of the cells, end to end.

    `crib` is the plain letters from the place `crib_at` on. Each that a square gets wrong costs `miss`.
    """

    def __init__(
        self, costs: bytes, cells: bytes, moves: bytes, letters: bytes, crib: bytes, crib_at: int, miss: int
    ) -> None:
        self.costs = costs
        self.cells = cells
        self.moves = moves
        self.letters = letters
        self.length = len(letters) // 2
        self.crib = crib
        self.crib_at = crib_at
        self.miss = miss
        self.slack = SLACK

    def anneal(self, start: bytes, seed: int, count: int, heat: int) -> tuple[int, bytes]:
        """The best square met in `count` moves at one temperature, and its cost."""
        rooms = bytearray(start), bytearray(start), bytearray(25), bytearray(start)
        square, trial, places, best = rooms
        stretches = self.length // 8 + 2
        sums = array("i", [0]) * (2 * stretches)
        kinds = len(self.moves) // 25
        state, multiplier, increment, mask = seed, MULTIPLIER, INCREMENT, MASK
        with cython.nogil:
            self._locate(square, places)
            total = self._score(square, places, sums, stretches, 0, LOST)
            least = total
            now = 0
            for _ in range(count):
                state = (state * multiplier + increment) & mask
                allowed = self.slack[state >> 22 & 1023] * heat >> 6
                first = (state >> 48) * 25 >> 16
                second = (first + 1 + ((state >> 32 & 0xFFFF) * 24 >> 16)) % 25
                is_swap = state >> 14 & 255 >= RESHUFFLES
                if is_swap:
                    self._swap(trial, places, first, second)
                else:
                    move = ((state >> 48) * kinds >> 16) * 25
                    for cell in range(25):
                        trial[cell] = square[self.moves[move + cell]]
                    self._locate(trial, places)
                cost = self._score(trial, places, sums, now, stretches - now, allowed + heat + heat // 2)
                if cost - total <= allowed:
                    total = cost
                    now = stretches - now
                    self._copy(trial, square)
                    if total < least:
                        least = total
                        self._copy(square, best)
                elif is_swap:
                    self._swap(trial, places, first, second)
                else:
                    self._copy(square, trial)
                    self._locate(trial, places)
        return least, bytes(rooms[3])

    def key_costs(self, squares: bytes) -> list[int]:
        """The cost under each of these squares, which lie end to end."""
        sums = array("i", [0]) * (2 * self.length + 4)
        room = bytearray(25)
        costs = []
        for start in range(0, len(squares), 25):
            square = bytearray(squares[start : start + 25])
            self._locate(square, room)
            costs.append(self._score(square, room, sums, 0, self.length + 2, LOST))
        return costs

    def crib_cost(self, square: bytes) -> int:
        cells, room = bytearray(square), bytearray(25)
        self._locate(cells, room)
        return self._missed(cells, room)

    def plain(self, square: bytes) -> bytes:
        room, result = bytearray(25), bytearray(2 * self.length)
        self._locate(bytearray(square), room)
        for at in range(2 * self.length):
            result[at] = square[self.cells[self._cells_of(room, at // 2) + at % 2]]
        return bytes(result)

    def _score(self, square: bytearray, places: bytearray, sums: "array[int]", old: int, new: int, lead: int) -> int:
        """Notes its total after every 8 pairs from `sums[new]` on, and gives up `lead` behind those at `old`."""
        total = self._missed(square, places)
        row = 0
        for stretch in range((self.length + 7) // 8):
            for at in range(stretch * 8, min(stretch * 8 + 8, self.length)):
                entry = self._cells_of(places, at)
                pair = square[self.cells[entry]] * 25 + square[self.cells[entry + 1]]
                total += self.costs[row + pair]
                row = pair * 625
            if total - sums[old + stretch] > lead:
                return LOST
            sums[new + stretch] = total
        return total

    def _missed(self, square: bytearray, places: bytearray) -> int:
        total = 0
        for at in range(self.crib_at, self.crib_at + len(self.crib)):
            if square[self.cells[self._cells_of(places, at >> 1) + (at & 1)]] != self.crib[at - self.crib_at]:
                total += self.miss
        return total

    def _cells_of(self, places: bytearray, pair: int) -> int:
        return 2 * (places[self.letters[2 * pair]] * 25 + places[self.letters[2 * pair + 1]])

    def _swap(self, square: bytearray, places: bytearray, first: int, second: int) -> None:
        square[first], square[second] = square[second], square[first]
        places[square[first]] = first
        places[square[second]] = second

    def _locate(self, square: bytearray, places: bytearray) -> None:
        for cell in range(25):
            places[square[cell]] = cell

    def _copy(self, square: bytearray, into: bytearray) -> None:
        for cell in range(25):
            into[cell] = square[cell]

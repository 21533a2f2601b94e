"""Finds a substitution key by simulated annealing."""

from array import array
from math import log

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

# Quantiles of the exponential distribution, in 64ths: how much worse a swap may be, for each unit of heat.
SLACK = array("i", [round(-64 * log((quantile + 0.5) / 1024)) for quantile in range(1024)])


class Annealer:
    """Swaps the plain letters of two cipher letters, and rescores only the n-grams that they are in.

    An n-gram's place in the table is a sum of its symbols, each times a weight. So for each pair of cipher
    letters, a list of n-grams with one net weight apiece is all that a swap needs.

    The codes below `present` are the cipher letters, and the alphabet has `size`. A lower `order` than the
    table's gives a smoother landscape.
    """

    def __init__(
        self, grams: "scoring.Grams", codes: bytes, present: int, size: int, symbols: bytes, prices: bytes, order: int
    ) -> None:
        self.grams = grams
        self.symbols = symbols
        self.prices = prices
        self.present = present
        self.size = size
        self.length = len(codes)
        self.slack = SLACK
        self.counts = array("i", [codes.count(letter) for letter in range(size)])
        self.fixed = _zeros(self.length)
        self.weights = _zeros(size * self.length)
        self.starts = _zeros(present * size + 1)
        self.touched = _zeros(2 * size * order * self.length + 1)
        self.net_weights = _zeros(len(self.touched))
        self._weigh(codes, order)
        self._pair_up()

    def anneal(self, start: bytes, free: bytes, seed: int, swaps: int, hot: int, cold: int) -> tuple[int, bytes]:
        """The best key met, and its cost, on cooling from `hot` to `cold`.

        A key gives the plain letter of each of `size` cipher letters. Only those listed in `free` change.
        """
        room, best_room = bytearray(start), bytearray(start)
        key, best, movable = room, best_room, free
        choices = len(free)
        in_text = len([letter for letter in free if letter < self.present])
        places, costs = _zeros(self.length), _zeros(self.length)
        state = seed
        with cython.nogil:
            total = self._score(key, places, costs)
            least = total
            for swap in range(swaps if in_text else 0):
                state = _next(state)
                first = movable[(state >> 48) * in_text >> 16]
                second = movable[(state >> 32 & 0xFFFF) * choices >> 16]
                pair = first * self.size + second
                step = self.symbols[key[second]] - self.symbols[key[first]]
                change = (self.prices[key[second]] - self.prices[key[first]]) * (
                    self.counts[first] - self.counts[second]
                )
                for entry in range(self.starts[pair], self.starts[pair + 1]):
                    gram = self.touched[entry]
                    change += self.grams.table[places[gram] + step * self.net_weights[entry]] - costs[gram]
                if 64 * change <= self.slack[state >> 22 & 1023] * (hot - (hot - cold) * swap // swaps):
                    for entry in range(self.starts[pair], self.starts[pair + 1]):
                        gram = self.touched[entry]
                        places[gram] += step * self.net_weights[entry]
                        costs[gram] = self.grams.table[places[gram]]
                    key[first], key[second] = key[second], key[first]
                    total += change
                    if total < least:
                        least = total
                        for cipher in range(self.size):
                            best[cipher] = key[cipher]
        return least, bytes(best_room)

    def _score(self, key: bytearray, places: "array[int]", costs: "array[int]") -> int:
        total = 0
        for gram in range(self.length):
            places[gram] = self.fixed[gram]
        for letter in range(self.present):
            total += self.prices[key[letter]] * self.counts[letter]
            for gram in range(self.length):
                places[gram] += self.symbols[key[letter]] * self.weights[letter * self.length + gram]
        for gram in range(self.length):
            costs[gram] = self.grams.table[places[gram]]
            total += costs[gram]
        return total

    def _weigh(self, codes: bytes, order: int) -> None:
        for gram in range(self.length):
            weight = 1
            for at in range(gram, max(gram - order, -1), -1):
                if codes[at] < self.present:
                    self.weights[codes[at] * self.length + gram] += weight
                else:
                    self.fixed[gram] += self.symbols[codes[at]] * weight
                weight = self.grams.newest * self.grams.size if at == gram else weight // self.grams.size

    def _pair_up(self) -> None:
        count = 0
        for first in range(self.present):
            for second in range(self.size):
                for gram in range(self.length):
                    net = self.weights[first * self.length + gram] - self.weights[second * self.length + gram]
                    self.touched[count] = gram
                    self.net_weights[count] = net
                    count += net != 0
                self.starts[first * self.size + second + 1] = count


def shuffled(key: bytes, free: bytes, seed: int) -> bytes:
    """The key with the plain letters of its `free` cipher letters in a random order."""
    result = bytearray(key)
    state = seed
    for last in range(len(free) - 1, 0, -1):
        state = _next(state)
        other = (state >> 48) * (last + 1) >> 16
        result[free[last]], result[free[other]] = result[free[other]], result[free[last]]
    return bytes(result)


def _next(state: int) -> int:
    """Knuth's 64-bit linear congruential generator, whose high bits are good."""
    multiplier = 6364136223846793005
    increment = 1442695040888963407
    mask = 0xFFFFFFFFFFFFFFFF
    return (state * multiplier + increment) & mask


def _zeros(count: int) -> "array[int]":
    return array("i", bytes(4 * count))

"""Finds a homophonic key by simulated annealing. A key gives the plain letter of each cipher symbol."""

from array import array
from math import log

from unshift.native.chance import INCREMENT, MASK, MULTIPLIER, SLACK

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring


class HomophoneAnnealer:
    """Gives one symbol another letter, and rescores only the n-grams that it is in.

    Letters are the table's own symbols. The codes below `present` are the cipher's symbols, and any other is a word
    break. A letter that comes n times adds n ln n, for the choice among its symbols. Without that, all would be `e`.
    """

    def __init__(self, grams: "scoring.Grams", codes: bytes, present: int, order: int, unit: int) -> None:
        self.grams = grams
        self.present = present
        self.length = len(codes)
        self.slack = SLACK
        self.counts = array("i", [codes.count(symbol) for symbol in range(present)])
        self.choices = array("i", [round(unit * n * log(n or 1)) for n in range(self.length + 1)])
        self.fixed = array("i", [0]) * self.length
        self.starts = array("i", [0]) * (present + 1)
        self.touched = array("i", [0]) * (order * self.length + 1)
        self.weights = array("i", [0]) * (order * self.length + 1)
        self._weigh(codes, order)

    def anneal(
        self, start: bytes, free: bytes, letters: bytes, seed: int, count: int, hot: int, cold: int
    ) -> tuple[int, bytes]:
        """The best key met, and its cost. The `free` symbols change, each time to one drawn from `letters`."""
        rooms = bytearray(start), bytearray(start)
        key, best = rooms
        movable, drawn = free, letters
        movable_count, drawn_count = len(free), len(letters)
        places, costs = array("i", [0]) * self.length, array("i", [0]) * self.length
        uses = array("i", [0]) * 256
        state, multiplier, increment, mask = seed, MULTIPLIER, INCREMENT, MASK
        with cython.nogil:
            total = self._score(key, places, costs, uses)
            least = total
            for move in range(count if movable_count else 0):
                state = (state * multiplier + increment) & mask
                symbol = movable[(state >> 48) * movable_count >> 16]
                old, new = key[symbol], drawn[(state >> 32 & 0xFFFF) * drawn_count >> 16]
                if new == old:
                    continue
                step, moved = new - old, self.counts[symbol]
                change = self.choices[uses[new] + moved] - self.choices[uses[new]]
                change += self.choices[uses[old] - moved] - self.choices[uses[old]]
                for entry in range(self.starts[symbol], self.starts[symbol + 1]):
                    gram = self.touched[entry]
                    change += self.grams.table[places[gram] + step * self.weights[entry]] - costs[gram]
                if 64 * change <= self.slack[state >> 22 & 1023] * (hot - (hot - cold) * move // count):
                    for entry in range(self.starts[symbol], self.starts[symbol + 1]):
                        gram = self.touched[entry]
                        places[gram] += step * self.weights[entry]
                        costs[gram] = self.grams.table[places[gram]]
                    key[symbol] = new
                    uses[old] -= moved
                    uses[new] += moved
                    total += change
                    if total < least:
                        least = total
                        for other in range(self.present):
                            best[other] = key[other]
        return least, bytes(rooms[1])

    def key_costs(self, keys: bytes) -> list[int]:
        """The cost under each of these keys, which lie end to end."""
        places, costs = array("i", [0]) * self.length, array("i", [0]) * self.length
        totals = []
        for start in range(0, len(keys), self.present):
            key = bytearray(keys[start : start + self.present])
            totals.append(self._score(key, places, costs, array("i", [0]) * 256))
        return totals

    def _score(self, key: bytearray, places: "array[int]", costs: "array[int]", uses: "array[int]") -> int:
        total = 0
        for gram in range(self.length):
            places[gram] = self.fixed[gram]
        for symbol in range(self.present):
            total += self.choices[uses[key[symbol]] + self.counts[symbol]] - self.choices[uses[key[symbol]]]
            uses[key[symbol]] += self.counts[symbol]
            for entry in range(self.starts[symbol], self.starts[symbol + 1]):
                places[self.touched[entry]] += key[symbol] * self.weights[entry]
        for gram in range(self.length):
            costs[gram] = self.grams.table[places[gram]]
            total += costs[gram]
        return total

    def _weigh(self, codes: bytes, order: int) -> None:
        """An n-gram's place in the table is a sum of its symbols, each times a weight."""
        count = 0
        for symbol in range(self.present + 1):
            self.starts[symbol] = count
            for gram in range(self.length):
                weight, net = 1, 0
                for at in range(gram, max(gram - order, -1), -1):
                    net += weight if min(codes[at], self.present) == symbol else 0
                    weight = self.grams.newest * self.grams.size if at == gram else weight // self.grams.size
                if symbol == self.present:
                    self.fixed[gram] = net * self.grams.space
                elif net:
                    self.touched[count] = gram
                    self.weights[count] = net
                    count += 1

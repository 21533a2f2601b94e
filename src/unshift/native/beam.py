"""Finds the keys of a short cryptogram by a beam search, which settles one cipher letter at a time."""

from array import array

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

OPEN = 255  # In a key, a cipher letter that has no plain letter yet.
SPREAD = 1024  # A key that trails the best by this much is dropped.
DROPPED = 1 << 28


class Beam:
    """The `width` cheapest partial keys. One pays for each letter that it knows, given the known letters before it.

    The codes below `present` are the cipher letters, and the alphabet has `size`. `start` is the key so far.
    """

    def __init__(
        self, grams: "scoring.Grams", codes: bytes, size: int, symbols: bytes, start: bytes, width: int
    ) -> None:
        self.grams = grams
        self.codes = codes
        self.length = len(codes)
        self.size = size
        self.symbols = symbols
        self.present = len(start)
        self.width = width
        self.count = 1
        self.keys = bytearray(start * width)
        self.costs = array("i", [0]) * width
        self.extended = array("i", [0]) * (width * size)
        self.known = bytearray(symbols)
        self.digits = array("i", [1] + [grams.newest // grams.size**age * grams.size for age in range(grams.order - 1)])

    def settle(self, letter: int) -> None:
        """Give this cipher letter every plain letter that is free, in every key, and keep the cheapest."""
        touched, weights = self._touched(letter)
        count = len(touched)
        tally, taken = array("i", [0]) * SPREAD, array("i", [-1]) * 256
        parents = bytes(self.keys[: self.count * self.present])
        old_keys = parents
        with cython.nogil:
            least = DROPPED
            for key in range(self.count):
                self._extend(key, letter, touched, weights, count, taken)
                for plain in range(self.size):
                    least = min(least, self.extended[key * self.size + plain])
            self._keep(old_keys, letter, least, tally)

    def best_keys(self) -> list[bytes]:
        order = sorted([(self.costs[key], key * self.present) for key in range(self.count)])
        keys = bytes(self.keys)
        return [keys[start : start + self.present] for _, start in order]

    def _touched(self, letter: int) -> tuple["array[int]", "array[int]"]:
        """The n-grams that the letter joins, and its weight in the place of each in the table."""
        touched, weights = array("i"), array("i")
        for gram in range(self.length):
            weight = 0
            for age in range(min(self.grams.order, gram + 1)):
                code = self.codes[gram - age]
                if code == letter:
                    weight += self.digits[age]
                elif code < self.present and self.keys[code] == OPEN:
                    break
            if weight:
                touched.append(gram)
                weights.append(weight)
        return touched, weights

    def _extend(
        self, key: int, letter: int, touched: "array[int]", weights: "array[int]", count: int, taken: "array[int]"
    ) -> None:
        for code in range(self.present):
            plain = self.keys[key * self.present + code]
            self.known[code] = 0 if plain == OPEN else self.symbols[plain]
            taken[plain] = key
        row = key * self.size
        cost = self.costs[key]
        for plain in range(self.size):
            self.extended[row + plain] = 0
        for entry in range(count):
            gram, weight, place = touched[entry], weights[entry], 0
            for age in range(min(self.grams.order, gram + 1)):
                place += self.known[self.codes[gram - age]] * self.digits[age]
            if self.codes[gram] != letter:
                cost -= self.grams.table[place]
            for plain in range(self.size):
                self.extended[row + plain] += self.grams.table[place + self.symbols[plain] * weight]
        for plain in range(self.size):
            self.extended[row + plain] = DROPPED if taken[plain] == key else cost + self.extended[row + plain]

    def _keep(self, old_keys: bytes, letter: int, least: int, tally: "array[int]") -> None:
        for entry in range(self.count * self.size):
            if self.extended[entry] - least < SPREAD:
                tally[self.extended[entry] - least] += 1
        bound, room = 0, self.width
        while bound < SPREAD - 1 and tally[bound] < room:
            room -= tally[bound]
            bound += 1
        kept = 0
        for entry in range(self.count * self.size):
            lag = self.extended[entry] - least
            if lag < bound or (lag == bound and room > 0):
                room -= lag == bound
                parent = entry // self.size * self.present
                for code in range(self.present):
                    self.keys[kept * self.present + code] = old_keys[parent + code]
                self.keys[kept * self.present + letter] = entry % self.size
                self.costs[kept] = self.extended[entry]
                kept += 1
        self.count = kept

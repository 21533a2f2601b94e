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


class Beam:
    """The `width` cheapest partial keys. One pays for each letter that it knows, given the known letters before it.

    `start` is the key so far, and each code is a place in it. The alphabet has `size` letters.
    """

    def __init__(
        self, grams: "scoring.Grams", codes: bytes, symbols: bytes, size: int, start: list[int | None], width: int
    ) -> None:
        self.grams = grams
        self.codes = codes
        self.length = len(codes)
        self.size = size
        self.symbols = symbols
        self.present = len(start)
        self.width = width
        self.count = 1
        self.keys = bytearray([OPEN if plain is None else plain for plain in start]) * width
        # The letters that are fixed from the start count as paid for, so that no cost can fall below 0.
        self.costs = array("i", [256 * self.length]) * width
        self.offers = array("i", [0]) * (2 * width * size)
        self.known = bytearray(symbols)
        self.digits = array("i", [1] + [grams.newest // grams.size**age * grams.size for age in range(grams.order - 1)])

    def settle(self, letter: int) -> None:
        """Give this cipher letter every plain letter that is free, in every key, and keep the cheapest."""
        touched, weights = self._touched(letter)
        count = len(touched)
        places, taken = array("i", [0]) * (count + 1), array("i", [-1]) * 256
        parents = bytes(self.keys[: self.count * self.present])
        old_keys = parents
        # Offers are tallied by cost. The bound falls whenever those under it would fill the beam.
        bound = 512 * self.length
        tally = array("i", [0]) * (bound + 1)
        offered = within = 0
        with cython.nogil:
            for key in range(self.count):
                base = self.costs[key] - self._prepare(key, letter, touched, count, places, taken)
                for plain in range(self.size):
                    if taken[plain] == key:
                        continue
                    cost = base
                    for entry in range(count):
                        cost += self.grams.table[places[entry] + self.symbols[plain] * weights[entry]]
                    if cost < bound:
                        self.offers[offered] = key << 8 | plain
                        self.offers[offered + 1] = cost
                        offered += 2
                        tally[cost] += 1
                        within += 1
                        while within - tally[bound] >= self.width:
                            within -= tally[bound]
                            bound -= 1
            self._keep(old_keys, letter, offered, bound, tally)

    def best_keys(self, count: int) -> list[bytes]:
        keys = bytes(self.keys[: min(count, self.count) * self.present])
        return [keys[start : start + self.present] for start in range(0, len(keys), self.present)]

    def _touched(self, letter: int) -> tuple["array[int]", "array[int]"]:
        """The n-grams that the letter joins, and its weight in the place of each in the table."""
        touched, weights = array("i"), array("i")
        for gram in range(self.length):
            weight = 0
            for age in range(min(self.grams.order, gram + 1)):
                code = self.codes[gram - age]
                if code == letter:
                    weight += self.digits[age]
                elif self.keys[code] == OPEN:
                    break
            if weight:
                touched.append(gram)
                weights.append(weight)
        return touched, weights

    def _prepare(
        self, key: int, letter: int, touched: "array[int]", count: int, places: "array[int]", taken: "array[int]"
    ) -> int:
        """Notes the key's plain letters, and the touched n-grams' places. It returns what those have cost so far."""
        for code in range(self.present):
            plain = self.keys[key * self.present + code]
            self.known[code] = 0 if plain == OPEN else self.symbols[plain]
            taken[plain] = key
        paid = 0
        for entry in range(count):
            gram, place, is_met = touched[entry], 0, False
            for age in range(min(self.grams.order, gram + 1)):
                code = self.codes[gram - age]
                if code == letter:
                    paid += self.grams.table[place] if age and not is_met else 0
                    is_met = True
                elif self.keys[code] != OPEN:
                    place += self.known[code] * self.digits[age]
                else:
                    break
            places[entry] = place
        return paid

    def _keep(self, old_keys: bytes, letter: int, offered: int, bound: int, tally: "array[int]") -> None:
        """A counting sort: with the cheapest keys first, the next bound falls sooner."""
        kept = 0
        for cost in range(bound + 1):
            tally[cost], kept = kept, kept + tally[cost]
        for offer in range(0, offered, 2):
            cost = self.offers[offer + 1]
            if cost <= bound and tally[cost] < self.width:
                key, parent = tally[cost], self.offers[offer] >> 8
                tally[cost] += 1
                for code in range(self.present):
                    self.keys[key * self.present + code] = old_keys[parent * self.present + code]
                self.keys[key * self.present + letter] = self.offers[offer] & 255
                self.costs[key] = cost
        self.count = min(kept, self.width)

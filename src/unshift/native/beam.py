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
        self.offers = array("i", [0]) * (3 * width * size)
        self.known = bytearray(symbols)
        alone = [(self.grams.table[self.symbols[plain]], plain) for plain in range(size)]
        self.commonest = bytes([plain for _, plain in sorted(alone)])
        self.outlooks = array("i", [0]) * size
        self.digits = array("i", [1] + [grams.newest // grams.size**age * grams.size for age in range(grams.order - 1)])

    def settle(self, letter: int, waiting: "array[int]") -> None:
        """Give this cipher letter every plain letter that is free, in every key, and keep the most promising.

        `waiting` has `size` weights in 16ths, the greatest first: one for each cipher letter that is still to come.
        """
        touched, weights = self._touched(letter)
        count = len(touched)
        places, taken = array("i", [0]) * (count + 1), array("i", [-1]) * 256
        parents = bytes(self.keys[: self.count * self.present])
        old_keys = parents
        # Offers are tallied by cost. The bound falls whenever those under it would fill the beam.
        bound = 768 * self.length
        tally = array("i", [0]) * (bound + 1)
        offered = within = 0
        with cython.nogil:
            for key in range(self.count):
                base = self.costs[key] - self._prepare(key, letter, touched, count, places, taken)
                self._look_ahead(key, taken, waiting)
                for plain in range(self.size):
                    if taken[plain] == key:
                        continue
                    cost = base + self.outlooks[plain]
                    for entry in range(count):
                        cost += self.grams.table[places[entry] + self.symbols[plain] * weights[entry]]
                    if cost < bound:
                        self.offers[offered] = key << 8 | plain
                        self.offers[offered + 1] = cost
                        self.offers[offered + 2] = cost - self.outlooks[plain]
                        offered += 3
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

    def _look_ahead(self, key: int, taken: "array[int]", waiting: "array[int]") -> None:
        """For each free letter, what the waiting ones would cost by themselves once it is gone.

        Without this, the keys that spend the common letters first would crowd out the right one.
        """
        rank = before = after = 0
        for index in range(self.size):
            plain = self.commonest[index]
            if taken[plain] != key:
                cost = self.grams.table[self.symbols[plain]]
                after += waiting[rank - 1] * cost if rank else 0
                self.outlooks[plain] = before - after
                before += waiting[rank] * cost
                rank += 1
        for plain in range(self.size):
            self.outlooks[plain] = (self.outlooks[plain] + after) >> 4 if taken[plain] != key else 0

    def _keep(self, old_keys: bytes, letter: int, offered: int, bound: int, tally: "array[int]") -> None:
        """A counting sort: with the cheapest keys first, the next bound falls sooner."""
        kept = 0
        for cost in range(bound + 1):
            tally[cost], kept = kept, kept + tally[cost]
        for offer in range(0, offered, 3):
            cost = self.offers[offer + 1]
            if cost <= bound and tally[cost] < self.width:
                key, parent = tally[cost], self.offers[offer] >> 8
                tally[cost] += 1
                for code in range(self.present):
                    self.keys[key * self.present + code] = old_keys[parent * self.present + code]
                self.keys[key * self.present + letter] = self.offers[offer] & 255
                self.costs[key] = self.offers[offer + 2]
        self.count = min(kept, self.width)

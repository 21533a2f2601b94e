"""The one beam search. It settles a tableau's key a place at a time."""

from array import array

from unshift.native import uncompiled as cython
from unshift.native.judges import NGrams
from unshift.native.kernels import Tableau
from unshift.native.sheets import zeros

BARRED = _BARRED = 255  # Python cannot see a constant once it is compiled, so this has two names.
MARGIN = 400  # A partial key this far behind the best is dropped, even if there is room.
FORESIGHT = 12  # In 16ths: how much the places that are still to come count.
UNWANTED = 1 << 28


class Beam:
    """The `width` cheapest partial keys. One pays for each letter that it knows, given the known letters before it.

    It reads `length` codes. `value_costs` has the cost of each value in each place, or `BARRED`. In a `distinct`
    key, no two places have the same value, and the tableau has one row.
    """

    def __init__(
        self, kernel: Tableau, judge: NGrams, length: int, value_costs: bytes, distinct: bool, width: int
    ) -> None:
        self.kernel = kernel
        self.judge = judge
        self.value_costs = value_costs
        self.distinct = distinct
        self.width = width
        self.period, self.values = kernel.period, kernel.values
        self.count, self.work = 1, 0
        self.is_settled, self.uses = zeros(256), zeros(256)
        self.is_settled[255] = True
        self.read, self.length = zeros(min(length, kernel.length)), 0
        most_grams = judge.order * self._note_what_is_read()
        self.grams, self.offsets = zeros(most_grams), zeros(most_grams * self.values)
        self.own_costs, self.outlooks, self.taken, self.open = [zeros(self.values) for _ in range(4)]
        self.keys, self.parents = array("H", bytes(2 * width * self.period)), array("H", bytes(2 * width * self.period))
        self.totals, self.histogram = zeros(width), zeros(MARGIN)
        self.offers, self.hopes = zeros(width * self.values), zeros(width * self.values)
        if distinct:
            alone = [self.judge.grams.table[self._symbol(0, value)] for value in range(self.values)]
            self.commonest = array("i", sorted(range(self.values), key=alone.__getitem__))
            self.waiting = zeros(self.values + 1)

    def search(self, order: bytes, most: int) -> tuple[list["array[int]"], int]:
        """The best keys, after settling the places in this order, and the work."""
        for place in order:
            self.is_settled[place] = True
            if self.distinct:
                uses = sorted([self.uses[other] for other in order if not self.is_settled[other]], reverse=True)
                self.waiting = array("i", uses + [0] * (self.values + 1))
            with cython.nogil:
                self._settle(place)
        totals, keys = [self.totals[key] for key in range(self.count)], array("H", bytes(self.keys))
        best = sorted(range(self.count), key=totals.__getitem__)[:most]
        return [keys[key * self.period : (key + 1) * self.period] for key in best], self.work

    def _note_what_is_read(self) -> int:
        """All but the apostrophes. It returns the most uses that a place has."""
        most = 0
        for at in range(len(self.read)):
            place = self.kernel.places[at]
            if place < self.period or self.judge.symbols[self.kernel.rows[at]] != 255:
                self.read[self.length] = at
                self.length += 1
                self.uses[place] += 1
                most = max(most, self.uses[place] if place < self.period else 0)
        return most

    def _settle(self, place: int) -> None:
        """Offers each key with each value for the place. An offer's hope adds what the places to come will cost."""
        values, grams = self.values, self._note_grams(place)
        for key in range(self.count):
            start, count = key * values, self._note_open_values(key, place)
            for value in range(values):
                self.offers[start + value] = self.totals[key] + self.own_costs[value]
                self.hopes[start + value] = UNWANTED
            paid = 0
            for entry in range(grams):
                paid += self._offer(key, place, entry, count)
            for index in range(count):
                value = self.open[index]
                self.offers[start + value] -= paid
                self.hopes[start + value] = self.offers[start + value] + self.outlooks[value]
            self.work += (grams + 4) * (count + 8) // 2
        self._keep_the_best(place)

    def _note_grams(self, place: int) -> int:
        """Lists the n-grams that the place joins, and what each value adds to their places in the table."""
        count, values, reach = 0, self.values, 0
        for value in range(values):
            self.own_costs[value] = self.value_costs[place * values + value]
        for gram in range(self.length):
            at = self.read[gram]
            own = self.kernel.places[at]
            reach = self.judge.order if own == place else reach - 1 if self.is_settled[own] else 0
            if reach <= 0:
                continue
            for value in range(values):
                self.offsets[count * values + value] = 0
                if own == place:
                    self.own_costs[value] += self.judge.prices[self.kernel.table[self.kernel.rows[at] * values + value]]
            for age in range(self._known_run(gram)):
                at = self.read[gram - age]
                for value in range(values if self.kernel.places[at] == place else 0):
                    symbol = self._symbol(self.kernel.rows[at], value)
                    self.offsets[count * values + value] += symbol * self.judge.weights[age]
            self.grams[count] = gram
            count += 1
        self.work += self.length + count * values
        return count

    def _offer(self, key: int, place: int, entry: int, count: int) -> int:
        """Adds an n-gram's cost to each of the key's offers. It returns what the n-gram has cost the key so far."""
        gram, index, paid, is_met = self.grams[entry], 0, 0, False
        for age in range(self._known_run(gram)):
            at = self.read[gram - age]
            other, row = self.kernel.places[at], self.kernel.rows[at]
            if other == place:
                paid = self.judge.grams.table[index] if age and not is_met else paid
                is_met = True
            elif other < self.period:
                index += self._symbol(row, self.keys[key * self.period + other]) * self.judge.weights[age]
            else:
                index += self.judge.symbols[row] * self.judge.weights[age]
        index += 0 if gram else self.judge.opening * self.judge.weights[1]
        offers, offsets = key * self.values, entry * self.values
        for turn in range(count):
            value = self.open[turn]
            self.offers[offers + value] += self.judge.grams.table[index + self.offsets[offsets + value]]
        return paid

    def _known_run(self, gram: int) -> int:
        """How many of the n-gram's letters are known, counting back from its last."""
        run, most = 0, min(self.judge.order, gram + 1)
        while run < most and self.is_settled[self.kernel.places[self.read[gram - run]]]:
            run += 1
        return run

    def _note_open_values(self, key: int, place: int) -> int:
        if self.distinct:
            for value in range(self.values):
                self.taken[value] = False
            for other in range(self.period):
                self.taken[self.keys[key * self.period + other]] |= self.is_settled[other] and other != place
            self._look_ahead()
        count = 0
        for value in range(self.values):
            self.open[count] = value
            count += not self.taken[value] and self.value_costs[place * self.values + value] != _BARRED
        # A place that the text never meets would fill the beam with copies.
        return count if self.uses[place] else min(count, 1)

    def _look_ahead(self) -> None:
        """For each free value, what the waiting places would cost by themselves once it is gone.

        Without this, the keys that spend the common letters first would crowd out the right one.
        """
        rank = before = after = 0
        for index in range(self.values):
            value = self.commonest[index]
            if not self.taken[value]:
                cost = self.judge.grams.table[self._symbol(0, value)]
                after += self.waiting[rank - 1] * cost if rank else 0
                self.outlooks[value] = before - after
                before += self.waiting[rank] * cost
                rank += 1
        for value in range(self.values):
            self.outlooks[value] = 0 if self.taken[value] else FORESIGHT * (self.outlooks[value] + after) >> 4

    def _keep_the_best(self, place: int) -> None:
        """Costs are small, so counting them beats sorting."""
        offers, least = self.count * self.values, UNWANTED - MARGIN
        for offer in range(offers):
            least = min(least, self.hopes[offer])
        for behind in range(MARGIN):
            self.histogram[behind] = 0
        for offer in range(offers):
            if self.hopes[offer] - least < MARGIN:
                self.histogram[self.hopes[offer] - least] += 1
        limit, spare = 0, self.width
        while limit < MARGIN - 1 and self.histogram[limit] < spare:
            spare -= self.histogram[limit]
            limit += 1
        for cell in range(self.count * self.period):
            self.parents[cell] = self.keys[cell]
        self.count = 0
        for offer in range(offers):
            behind = self.hopes[offer] - least
            if behind < limit or (behind == limit and spare > 0):
                spare -= behind == limit
                parent = offer // self.values
                for other in range(self.period):
                    self.keys[self.count * self.period + other] = self.parents[parent * self.period + other]
                self.keys[self.count * self.period + place] = offer - parent * self.values
                self.totals[self.count] = self.offers[offer]
                self.count += 1

    def _symbol(self, row: int, value: int) -> int:
        return self.judge.symbols[self.kernel.table[row * self.values + value]]

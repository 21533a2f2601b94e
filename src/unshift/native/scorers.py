"""The two ways of costing a key: decrypt and judge, or rescore only the n-grams that a move has changed."""

from array import array
from math import log

from unshift.native.judges import Judge, NGrams
from unshift.native.kernels import Kernel, Tableau
from unshift.native.sheets import Scorer, Sheet, zeros

ABANDONED = 1 << 28
STRETCH = 16
CRIB_PAIR = 15  # What it costs to lack one of the cribs' pairs of letters,
CRIB_TRIPLE = 30  # and one of their triples.
LONGEST_CRIB = 60


class Decrypting(Scorer):
    """A judge's cost of what a kernel writes, for `length` codes at most.

    The cribs may stand anywhere. `crib` has the codes that will do for each of their letters, and none between cribs.
    """

    def __init__(self, kernel: Kernel, judge: Judge, length: int, crib: list[bytes]) -> None:
        Scorer.__init__(self, min(length, kernel.length), judge.notes)
        self.kernel = kernel
        self.judge = judge
        self.stretches = (self.length + STRETCH - 1) // STRETCH
        self.crib_pairs = self.crib_triples = 0
        if crib and self.length == kernel.length:
            places, wanted = [0] * 256, 0
            for at, codes in enumerate(crib[:LONGEST_CRIB]):
                for code in codes:
                    places[code] |= 2**at
                    wanted |= 2**at
            self.crib_places = array("q", places)
            self.crib_pairs = wanted & wanted << 1
            self.crib_triples = wanted & self.crib_pairs << 1

    def cost(self, sheet: Sheet, slack: int) -> int:
        # The key to beat may be paying for the cribs, which this one could save.
        allowance = slack + self.judge.patience + sheet.total - sheet.rival_sums[self.stretches - 1]
        total = 0
        for stretch in range(self.stretches):
            start = stretch * STRETCH
            end = min(start + STRETCH, self.length)
            self.kernel.write(sheet, start, end)
            total += self.judge.cost(sheet, start, end)
            sheet.work += STRETCH
            if total - sheet.rival_sums[stretch] > allowance:
                return ABANDONED
            sheet.sums[stretch] = total
        return total + self._missing(sheet) if self.crib_pairs else total

    def accept(self, sheet: Sheet, total: int) -> None:
        sheet.total = total
        for stretch in range(self.stretches):
            sheet.rival_sums[stretch] = sheet.sums[stretch]

    def _missing(self, sheet: Sheet) -> int:
        """What is missing of the cribs. Giving credit for their parts leads a search towards the whole."""
        letter = pair = pairs = triples = 0
        for at in range(self.length):
            places = self.crib_places[sheet.plain[at]]
            triples |= pair << 1 & places
            pair = letter << 1 & places
            pairs |= pair
            letter = places
        return CRIB_PAIR * _ones(self.crib_pairs & ~pairs) + CRIB_TRIPLE * _ones(self.crib_triples & ~triples)


class Relabelling(Scorer):
    """For a tableau in which each place of the key is itself the plain letter of one cipher symbol.

    An n-gram's place in the table is a sum of its symbols, each times a weight. So a list of n-grams, with one net
    weight apiece, is all that a move needs. With `swaps`, there is such a list for each pair of places too.

    A letter that comes n times adds n ln n times `choice`, for the choice among its homophones. Without that, every
    symbol would be `e`. The sheet's `sums` are the n-grams' places, and its `rival_sums` their costs.
    """

    def __init__(self, kernel: Tableau, judge: NGrams, length: int, swaps: bool, choice: int) -> None:
        read = [at for at in range(min(length, kernel.length)) if not _is_skipped(kernel, judge, at)]
        Scorer.__init__(self, len(read), 256)
        self.judge = judge
        self.period = kernel.period
        self.partners = self.period if swaps else 0
        self.counts, self.fixed = zeros(256), zeros(self.length)
        self.starts = zeros(self.period * (self.partners + 1) + 1)
        self.grams = zeros((2 * self.partners + 1) * judge.order * self.length + 1)
        self.net_weights = zeros(len(self.grams))
        self._list_grams(self._weights(kernel, array("i", read)))
        self.choices = array("i", [round(choice * n * log(n or 1)) if choice else 0 for n in range(self.length + 1)])

    def cost(self, sheet: Sheet, slack: int) -> int:
        total = 0
        for gram in range(self.length):
            sheet.sums[gram] = self.fixed[gram]
        for letter in range(256):
            sheet.judge_notes[letter] = 0
        for place in range(self.period):
            letter, count, own = sheet.tried[place], self.counts[place], self._list_of(place, 255)
            total += self._choice(sheet, letter, count) - self.choices[count] + self.judge.prices[letter] * count
            sheet.judge_notes[letter] += count
            for entry in range(self.starts[own], self.starts[own + 1]):
                sheet.sums[self.grams[entry]] += self.judge.symbols[letter] * self.net_weights[entry]
        for gram in range(self.length):
            sheet.rival_sums[gram] = self.judge.grams.table[sheet.sums[gram]]
            total += sheet.rival_sums[gram]
        sheet.work += 4 * self.length
        return total

    def cost_of_move(self, sheet: Sheet, first: int, second: int, slack: int) -> int:
        old, new = sheet.key[first], sheet.tried[first]
        moved = self.counts[first] - self.counts[second]
        total = sheet.total + (self.judge.prices[new] - self.judge.prices[old]) * moved
        if not self.partners:
            total += self._choice(sheet, new, moved) + self._choice(sheet, old, -moved)
        step, own = self.judge.symbols[new] - self.judge.symbols[old], self._list_of(first, second)
        for entry in range(self.starts[own], self.starts[own + 1]):
            gram = self.grams[entry]
            total += self.judge.grams.table[sheet.sums[gram] + step * self.net_weights[entry]] - sheet.rival_sums[gram]
        sheet.work += (self.starts[own + 1] - self.starts[own]) // 2
        return total

    def accept_move(self, sheet: Sheet, first: int, second: int, total: int) -> None:
        old, new = sheet.key[first], sheet.tried[first]
        step, own = self.judge.symbols[new] - self.judge.symbols[old], self._list_of(first, second)
        for entry in range(self.starts[own], self.starts[own + 1]):
            gram = self.grams[entry]
            sheet.sums[gram] += step * self.net_weights[entry]
            sheet.rival_sums[gram] = self.judge.grams.table[sheet.sums[gram]]
        sheet.judge_notes[old] -= self.counts[first]
        sheet.judge_notes[new] += self.counts[first]
        sheet.total = total

    def _choice(self, sheet: Sheet, letter: int, more: int) -> int:
        uses = sheet.judge_notes[letter]
        return self.choices[uses + more] - self.choices[uses]

    def _list_of(self, first: int, second: int) -> int:
        """A place's last list is for a move in which no other symbol of the text takes part."""
        return first * (self.partners + 1) + min(second, self.partners)

    def _weights(self, kernel: Tableau, read: "array[int]") -> "array[int]":
        """Each place's weight in each n-gram, and then a row of zeros."""
        weights = zeros((self.period + 1) * self.length)
        self.fixed[0] = self.judge.opening * self.judge.weights[1]
        for gram in range(self.length):
            for age in range(min(self.judge.order, gram + 1)):
                at, weight = read[gram - age], self.judge.weights[age]
                if kernel.places[at] < self.period:
                    weights[kernel.places[at] * self.length + gram] += weight
                    self.counts[kernel.places[at]] += age == 0
                else:
                    self.fixed[gram] += self.judge.symbols[kernel.rows[at]] * weight
        return weights

    def _list_grams(self, weights: "array[int]") -> None:
        count = 0
        for first in range(self.period):
            for second in range(self.partners + 1):
                other = second if second < self.partners else self.period
                for gram in range(self.length):
                    net = weights[first * self.length + gram] - weights[other * self.length + gram]
                    self.grams[count], self.net_weights[count] = gram, net
                    count += net != 0
                self.starts[self._list_of(first, second) + 1] = count


def _is_skipped(kernel: Tableau, judge: NGrams, at: int) -> bool:
    return kernel.places[at] >= kernel.period and judge.symbols[kernel.rows[at]] == 255


def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count

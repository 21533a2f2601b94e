"""Finds a key word by beam search: one key letter at a time, scoring every place where it acts."""

from array import array

try:
    import cython
except ImportError:
    from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

REPEAT, SUBTRACT, FEED_BACK = range(3)  # Vigenère, Beaufort and autokey.
MOST_ROWS = 24  # More text than this for each key letter only slows the beam.
MARGIN = 400  # A partial key this far behind the best is dropped, even if there is room.
APOSTROPHE = 255


class Columns:
    """A text laid out in rows as long as the key. At each step of the key, plain = base + sign · key letter.

    `places[step]` is where in `codes` that step's letter stands, or -1 for a step that meets no letter.
    Code c stands for `symbols[c]` and adds `prices[c]`; the codes below `size` are the alphabet.
    """

    def __init__(
        self,
        grams: "scoring.Grams",
        codes: bytes,
        places: "array[int]",
        size: int,
        symbols: bytes,
        prices: bytes,
        rule: int,
        period: int,
    ) -> None:
        self.grams = grams
        self.codes = codes
        self.places = places
        self.size = size
        self.symbols = symbols
        self.period = period
        # Three turns of the alphabet spare the inner loop a remainder.
        self.turning_symbols = symbols[:size] * 3
        self.turning_prices = prices[:size] * 3
        self.bases = _zeros(len(places))
        self.signs = _zeros(len(places))
        for step in range(len(places)):
            if self.places[step] >= 0:
                letter = self.codes[self.places[step]]
                if rule == FEED_BACK and step >= period:
                    self.bases[step] = (letter + size - self.bases[step - period]) % size
                    self.signs[step] = -self.signs[step - period]
                else:
                    self.bases[step] = (size - letter) % size if rule == SUBTRACT else letter
                    self.signs[step] = 1 if rule == SUBTRACT else -1

    def forced(self, known: dict[int, int]) -> dict[int, int] | None:
        """The key letters that give these plain letters at these steps, or None if no key does."""
        letters: dict[int, int] = {}
        for step, plain in known.items():
            if self.signs[step]:
                letter = ((plain - self.bases[step]) * self.signs[step] + self.size) % self.size
                if letters.setdefault(step % self.period, letter) != letter:
                    return None
            elif plain != self.bases[step]:
                return None
        return letters

    def plain(self, key: bytes) -> bytes:
        """The codes, decrypted."""
        result = bytearray(self.codes)
        for step in range(len(self.places)):
            if self.places[step] >= 0:
                result[self.places[step]] = self._turned(step, key[step % self.period]) % self.size
        return bytes(result)

    def costs(self, keys: bytes) -> list[int]:
        """The letter model's cost of the whole text under each of the keys, which are joined end to end."""
        every_key = keys
        count = len(keys) // self.period
        totals = _zeros(count)
        with cython.nogil:
            for index in range(count):
                totals[index] = self._cost(every_key, index * self.period)
        return [totals[index] for index in range(count)]

    def search(self, width: int, forced: dict[int, int]) -> bytes:
        """Up to `width` promising keys, joined end to end."""
        rows = min((len(self.places) + self.period - 1) // self.period, MOST_ROWS)
        fixed = array("i", [forced.get(column, -1) for column in range(self.period)])
        contexts, next_contexts = _zeros(width * rows), _zeros(width * rows)
        totals, options, histogram = _zeros(width), _zeros(width * self.size), _zeros(MARGIN)
        chosen = _zeros(self.period * width)  # For each column and survivor: its parent · size + its key letter.
        room = bytearray(width * self.period)
        keys = room
        count = 1
        with cython.nogil:
            for column in range(self.period):
                self._extend(column, fixed[column], count, rows, totals, contexts, options)
                count = _select(options, count * self.size, width, histogram, chosen, column * width)
                for survivor in range(count):
                    option = chosen[column * width + survivor]
                    totals[survivor] = options[option]
                    parent, letter = option // self.size, option % self.size
                    for row in range(rows):
                        context = contexts[parent * rows + row]
                        step = row * self.period + column
                        if step < len(self.places) and self.places[step] >= 0:
                            context = self.grams.follow(context, self.turning_symbols[self._turned(step, letter)])
                        next_contexts[survivor * rows + row] = context
                for cell in range(count * rows):
                    contexts[cell] = next_contexts[cell]
            for survivor in range(count):
                parent = survivor
                for column in range(self.period - 1, -1, -1):
                    option = chosen[column * width + parent]
                    keys[survivor * self.period + column] = option % self.size
                    parent = option // self.size
        return bytes(room[: count * self.period])

    def _extend(
        self,
        column: int,
        fixed: int,
        count: int,
        rows: int,
        totals: "array[int]",
        contexts: "array[int]",
        options: "array[int]",
    ) -> None:
        """Cost each partial key with each next letter. What stands before a letter is read along with it."""
        size = self.size
        matters = False
        for parent in range(count):
            for letter in range(size):
                options[parent * size + letter] = totals[parent]
        for row in range(rows):
            step = row * self.period + column
            place = self.places[step] if step < len(self.places) else -1
            if place < 0:
                continue
            base, sign = self.bases[step] + size, self.signs[step]
            matters = matters or sign != 0
            first = place
            while first > 0 and self.codes[first - 1] >= size:
                first -= 1
            for parent in range(count):
                context = contexts[parent * rows + row]
                before = 0
                for at in range(first, place):
                    symbol = self.symbols[self.codes[at]]
                    if symbol != APOSTROPHE:
                        before += self.grams.table[context * self.grams.size + symbol]
                        context = self.grams.follow(context, symbol)
                contexts[parent * rows + row] = context
                line = context * self.grams.size
                for letter in range(size):
                    turned = base + sign * letter
                    cost = self.grams.table[line + self.turning_symbols[turned]] + self.turning_prices[turned]
                    options[parent * size + letter] += before + cost
        # A letter that changes nothing would fill the beam with copies.
        if fixed >= 0 or not matters:
            for option in range(count * size):
                if option % size != max(fixed, 0):
                    options[option] += 1 << 24

    def _cost(self, keys: bytes, start: int) -> int:
        total = 0
        context = self.grams.opening
        at = 0
        column = 0
        for step in range(len(self.places) + 1):
            place = self.places[step] if step < len(self.places) else len(self.codes)
            while at < place:
                symbol = self.symbols[self.codes[at]]
                if symbol != APOSTROPHE:
                    total += self.grams.table[context * self.grams.size + symbol]
                    context = self.grams.follow(context, symbol)
                at += 1
            if 0 <= place < len(self.codes):
                turned = self._turned(step, keys[start + column])
                total += self.grams.table[context * self.grams.size + self.turning_symbols[turned]]
                total += self.turning_prices[turned]
                context = self.grams.follow(context, self.turning_symbols[turned])
                at += 1
            column = 0 if column + 1 == self.period else column + 1
        return total

    def _turned(self, step: int, letter: int) -> int:
        return self.bases[step] + self.size + self.signs[step] * letter


def _select(
    options: "array[int]", count: int, width: int, histogram: "array[int]", chosen: "array[int]", to: int
) -> int:
    """Write the places of the `width` cheapest options into `chosen`. Costs are small, so counting beats sorting."""
    least = options[0]
    for option in range(count):
        least = min(least, options[option])
    for behind in range(MARGIN):
        histogram[behind] = 0
    for option in range(count):
        if options[option] - least < MARGIN:
            histogram[options[option] - least] += 1
    limit = 0
    spare = width
    while limit < MARGIN - 1 and histogram[limit] < spare:
        spare -= histogram[limit]
        limit += 1
    kept = 0
    for option in range(count):
        behind = options[option] - least
        if behind < limit or (behind == limit and spare > 0):
            spare -= behind == limit
            chosen[to + kept] = option
            kept += 1
    return kept


def _zeros(count: int) -> "array[int]":
    return array("i", bytes(4 * count))

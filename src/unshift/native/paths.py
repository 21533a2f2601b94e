"""The cheapest way to give each character of a text a label. A price is a byte, in tenths of a nat."""

from array import array

from unshift.native import uncompiled as cython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.native import scoring

DEAREST = 255


def letter_prices(grams: "scoring.Grams", symbols: bytes, others: bytes) -> bytes:
    """What each symbol costs after those before it in its word, added to the price that it has in `others`."""
    text, extra, length = symbols, others, len(symbols)
    result = bytearray(length)
    prices = result
    with cython.nogil:
        context, previous = grams.opening, grams.space
        for at in range(length):
            symbol, price = text[at], extra[at]
            if symbol < grams.size and (symbol != grams.space or previous != grams.space):
                price += grams.table[context * grams.size + symbol]
                # A word does not pay for following a stretch that has another label.
                context = grams.opening if symbol == grams.space else grams.follow(context, symbol)
                previous = symbol
            prices[at] = min(price, DEAREST)
    return bytes(result)


def cheapest_path(rows: bytes, entries: list[int], changes: bytes) -> list[tuple[int, int, int]]:
    """Viterbi's method. The answer is the start, the end and the label of each stretch.

    `rows` has each label's prices for all the characters, end to end. A stretch also pays its label's price in
    `entries`, and the price in `changes` of the place where it starts.
    """
    prices, change_at, length, count = rows, changes, len(changes), len(entries)
    entry, costs, starts = array("i", entries), array("i", entries), array("i", [0]) * count
    # The last stretch of the cheapest path up to each place.
    last_label, last_start = bytearray(length + 1), array("i", [0]) * (length + 1)
    with cython.nogil:
        least = 0
        for at in range(length):
            leader, before = 0, least
            for label in range(count):
                fresh = change_at[at] + entry[label]
                costs[label] -= before  # Costs are kept above the least, so they cannot overflow.
                if at and fresh < costs[label]:
                    costs[label], starts[label] = fresh, at
                costs[label] += prices[label * length + at]
                leader = label if costs[label] < costs[leader] else leader
            least = costs[leader]
            last_label[at + 1], last_start[at + 1] = leader, starts[leader]
    path, end = [], length
    while end:
        path.append((last_start[end], end, last_label[end]))
        end = last_start[end]
    return path[::-1]

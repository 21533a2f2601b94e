"""Scores a run of symbols against a language's tables. A cost is a negative log-probability, in tenths of a nat.

Symbol 0 is any letter that the language lacks, and as context it means "not known". The language's
letters follow, and the last symbol is a word break.
"""

from array import array

from unshift.native import uncompiled as cython

APOSTROPHE = 255  # Tells "we'll" from "well" in the word table; letter tables skip it.
ABSENT = 1 << 28
GLANCE = 16
LONGEST_WORD = 24
RANDOM_WORD = 80  # One word in 3,000 is a code or a password,
RANDOM_LETTER = 35  # which pays for each letter (ln 26) and for going on.
RING = 32  # Places that a split keeps in mind: more than the longest word.
# The tables list compounds and slips such as "websites" and "ofthe", and spell new words too freely for a split.
SPLIT_REFUND = 10
NEW_WORD_IN_A_SPLIT = 25

HARDEST_SPELLING = 420  # No listed word costs more to spell, so a match beyond it would be a clash of fingerprints.


class Grams:
    """The cost of each symbol after each context of `order - 1` symbols.

    The newest symbol of a context is its highest digit, so contexts that back off alike lie together and compress.
    """

    def __init__(self, table: memoryview, size: int, order: int, space: int) -> None:
        self.table = table
        self.size = size
        self.order = order
        self.space = space
        self.newest = 1
        for _ in range(order - 2):
            self.newest *= size
        self.opening = space * self.newest if space < size else 0

    def key_costs(self, codes: bytes, keys: bytes, width: int, symbols: bytes, prices: bytes, margin: int) -> list[int]:
        """The cost of the text under each key of `width` bytes. Those `margin` behind the best may be estimates.

        A key replaces the codes below `width`. Each code then stands for `symbols[code]`, and adds `prices[code]`.
        """
        text, every_key, symbol_of, price_of = codes, keys, symbols, prices
        length, count = len(codes), len(keys) // width
        costs = array("i", [0]) * count
        with cython.nogil:
            # The key that leads after a glance sets a bound, and most others pass it within a few words.
            leader = 0
            for key in range(count if length > 2 * GLANCE else 0):
                costs[key] = self._cost(text, GLANCE, every_key, key * width, width, symbol_of, price_of, ABSENT)
                leader = key if costs[key] < costs[leader] else leader
            bound = margin + self._cost(text, length, every_key, leader * width, width, symbol_of, price_of, ABSENT)
            for key in range(count):
                costs[key] = self._cost(text, length, every_key, key * width, width, symbol_of, price_of, bound)
        return [costs[key] for key in range(count)]

    def _cost(
        self, text: bytes, length: int, keys: bytes, start: int, width: int, symbols: bytes, prices: bytes, bound: int
    ) -> int:
        total = 0
        context = self.opening
        previous = self.space
        for at in range(length):
            code = keys[start + text[at]] if text[at] < width else text[at]
            symbol = symbols[code]
            total += prices[code]
            if symbol != APOSTROPHE and (symbol != self.space or previous != self.space):
                total += self.table[context * self.size + symbol]
                context = self.follow(context, symbol)
                previous = symbol
            if total > bound:
                return total * length // (at + 1)
        return total

    def worst_stretch(self, symbols: bytes, prices: bytes, allowance: int) -> tuple[int, int, int]:
        """The stretch that costs most above the allowance for each letter: that excess, its start and its end.

        Each character has a symbol, and a price of its own.
        """
        context, previous = self.opening, self.space
        most = running = start = first = last = 0
        for at in range(len(symbols)):
            symbol = symbols[at]
            if running <= 0:
                running, start = 0, at
            running += prices[at]
            if symbol < self.size and (symbol != self.space or previous != self.space):
                running += self.table[context * self.size + symbol]
                running -= allowance if symbol < self.space else allowance // 2
                context, previous = self.follow(context, symbol), symbol
            if running > most:
                most, first, last = running, start, at + 1
        return most, first, last

    def follow(self, context: int, symbol: int) -> int:
        return context // self.size + symbol * self.newest


class Words:
    """The cost of a text as words: known ones by frequency and by the word before, new ones by their spelling.

    `slots` is a hash table with linear probing. An entry is 26 bits of fingerprint and 6 of cost, in fours.
    A new word is spelled like running text (`usual`), like rare words and names (`rare`), or at random.
    """

    def __init__(self, slots: memoryview, usual: Grams, rare: Grams, new_word: int, has_pairs: bool) -> None:
        self.slots = slots
        self.usual = usual
        self.rare = rare
        self.new_word = new_word
        self.has_pairs = has_pairs

    def cost(self, symbols: bytes, hidden_break: int) -> int:
        """The cost of the cheapest reading, where a word break that the text does not show costs `hidden_break`."""
        text = symbols
        length = len(symbols)
        with cython.nogil:
            total = self._read(text, length, hidden_break)
        return total  # noqa: RET504

    def _read(self, symbols: bytes, length: int, hidden_break: int) -> int:
        # Rings over the last positions: the cheapest reading up to each, and its last word.
        best = [0] * 32
        last = [0] * 32
        total = 0
        previous = 0
        start = 0
        while start < length:
            end = start
            word = 0
            while end < length and symbols[end] != self.usual.space:
                word = extend(word, symbols[end])
                end += 1
            if end > start:
                cost = self._known(previous, self._backoff(previous), word) if hidden_break else ABSENT
                if cost == ABSENT:
                    last[start & 31] = previous
                    cost = self._split(symbols, start, end, hidden_break, best, last)
                    word = last[end & 31]
                total += cost
                previous = word
            start = end + 1
        return total

    def _split(self, symbols: bytes, start: int, end: int, hidden_break: int, best: list[int], last: list[int]) -> int:
        size, space = self.usual.size, self.usual.space
        for ahead in range(1, LONGEST_WORD):
            best[(start + ahead) & 31] = ABSENT
        best[start & 31] = 0
        for first in range(start, end):
            best[(first + LONGEST_WORD) & 31] = ABSENT
            previous = last[first & 31]
            backoff = self._backoff(previous)
            before = best[first & 31] + (hidden_break if first > start else 0)
            usual = backoff + self.new_word
            rare = usual
            random = RANDOM_WORD
            usual_context, rare_context = self.usual.opening, self.rare.opening
            word = 0
            for at in range(first, min(end, first + LONGEST_WORD)):
                symbol = symbols[at]
                word = extend(word, symbol)
                if symbol != APOSTROPHE:
                    usual += self.usual.table[usual_context * size + symbol]
                    rare += self.rare.table[rare_context * size + symbol]
                    random += RANDOM_LETTER if symbol else 2 * RANDOM_LETTER
                    usual_context = self.usual.follow(usual_context, symbol)
                    rare_context = self.rare.follow(rare_context, symbol)
                cost = min(
                    usual + self.usual.table[usual_context * size + space],
                    rare + self.rare.table[rare_context * size + space],
                    random,
                )
                if cost < HARDEST_SPELLING:
                    cost = min(cost, self._known(previous, backoff, word))
                if before + cost < best[(at + 1) & 31]:
                    best[(at + 1) & 31] = before + cost
                    last[(at + 1) & 31] = word
        return best[end & 31]

    def _known(self, previous: int, backoff: int, word: int) -> int:
        alone = self._find(word)
        if alone == ABSENT or not backoff:
            return alone
        return min(alone + backoff, self._find(pair(previous, word)))

    def _backoff(self, previous: int) -> int:
        """What a word pays for not being one of those that usually follow; 0 when none are known."""
        if not self.has_pairs or not previous:
            return 0
        cost = self._find(pair(previous, 0))
        return 0 if cost == ABSENT else cost

    def _find(self, key: int) -> int:
        count = len(self.slots)
        slot = home(key, count)
        mark = fingerprint(key)
        while self.slots[slot]:
            if self.slots[slot] >> 6 == mark:
                return 4 * (self.slots[slot] & 63)
            slot = 0 if slot + 1 == count else slot + 1
        return ABSENT


class WordBreaks:
    """Finds the word breaks of one text. `Words` keeps one reading up to each place, which is enough to cost a text.

    This keeps one for each length of the last word, so that "may be" is not lost to "maybe" before the next is seen.
    """

    def __init__(self, words: Words, symbols: bytes) -> None:
        self.words = words
        self.symbols = symbols
        # For each place and length of the last word: the length of the one before, the cost, and the last word.
        self.earlier = bytearray(RING * (len(symbols) + 1))
        self.costs = array("i", [ABSENT]) * (RING * RING)
        self.lasts = array("Q", [0]) * (RING * RING)

    def word_starts(self) -> list[int]:
        """In order. A symbol that is no letter counts as a word."""
        length = len(self.symbols)
        self.costs[0] = 0
        for first in range(length):
            self._words_from(first, length)
        starts, at = [], length
        size = self._cheapest(length, False)
        while at > 0:
            starts.append(at - size)
            at, size = at - size, self.earlier[RING * at + size]
        return starts[::-1]

    def _cheapest(self, place: int, with_backoff: bool) -> int:
        """The length of the last word in the cheapest reading up to a place."""
        row, least, chosen = place % RING * RING, ABSENT, 0
        for size in range(LONGEST_WORD + 1):
            cost = self.costs[row + size]
            if cost < least and with_backoff:
                cost += self.words._backoff(self.lasts[row + size])
            if cost < least:
                least, chosen = cost, size
        return chosen

    def _words_from(self, first: int, length: int) -> None:
        words, row = self.words, first % RING * RING
        size, space = words.usual.size, words.usual.space
        chosen = self._cheapest(first, True)
        before = self.costs[row + chosen] + words._backoff(self.lasts[row + chosen])
        usual = rare = words.new_word + NEW_WORD_IN_A_SPLIT
        usual_context, rare_context = words.usual.opening, words.rare.opening
        word = shorter = 0
        for at in range(first, min(length, first + LONGEST_WORD)):
            symbol = self.symbols[at]
            if symbol == space:
                if at == first:
                    self._offer(first, at + 1, 0, before, chosen)
                break
            shortest, shorter = shorter, word
            word = extend(word, symbol)
            if symbol != APOSTROPHE:
                usual += words.usual.table[usual_context * size + symbol]
                rare += words.rare.table[rare_context * size + symbol]
                usual_context = words.usual.follow(usual_context, symbol)
                rare_context = words.rare.follow(rare_context, symbol)
            spelling = min(
                usual + words.usual.table[usual_context * size + space],
                rare + words.rare.table[rare_context * size + space],
            )
            self._offer(first, at + 1, 0, before + spelling, chosen)
            if spelling < HARDEST_SPELLING:
                self._offer_known(first, at + 1, word, before, chosen)
                # A text without spaces has lost the apostrophes of "don't" and "we'll" too.
                if words.has_pairs and at > first:
                    self._offer_known(first, at + 1, extend(extend(shorter, APOSTROPHE), symbol), before, chosen)
                if words.has_pairs and at > first + 1:
                    stem = extend(extend(shortest, APOSTROPHE), self.symbols[at - 1])
                    self._offer_known(first, at + 1, extend(stem, symbol), before, chosen)
        for slot in range(row, row + RING):
            self.costs[slot] = ABSENT

    def _offer_known(self, first: int, end: int, word: int, before: int, chosen: int) -> None:
        alone, row = self.words._find(word), first % RING * RING
        if alone == ABSENT:
            return
        self._offer(first, end, word, before + alone, chosen)
        for size in range(LONGEST_WORD + 1 if self.words.has_pairs else 0):
            if self.lasts[row + size] and self.costs[row + size] < before + alone:
                cost = self.costs[row + size] + self.words._find(pair(self.lasts[row + size], word))
                self._offer(first, end, word, cost, size)

    def _offer(self, first: int, end: int, word: int, cost: int, earlier: int) -> None:
        slot = end % RING * RING + end - first
        if cost - SPLIT_REFUND < self.costs[slot]:
            self.costs[slot] = cost - SPLIT_REFUND
            self.lasts[slot] = word
            self.earlier[RING * end + end - first] = earlier


def extend(word: int, symbol: int) -> int:
    """The hash of a word, one symbol longer. The empty word is 0."""
    golden = 0x9E3779B97F4A7C15
    mask = 0xFFFFFFFFFFFFFFFF
    mixed = (word + symbol + 1) * golden & mask
    return mixed ^ mixed >> 32


def pair(first: int, second: int) -> int:
    return extend(extend(first, 256) ^ second, 256)


def home(key: int, count: int) -> int:
    return (key >> 32) * count >> 32


def fingerprint(key: int) -> int:
    return key & 0x3FFFFFF or 1

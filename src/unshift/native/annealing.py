"""The one annealer, and the one generator of random numbers."""

from array import array
from collections.abc import Sequence
from math import log

from unshift.native import uncompiled as cython
from unshift.native.sheets import Scorer, Sheet

# Give a place another value; swap two places, or two runs of them; move a run past the next; bring the end to the
# front; take one of the listed orders of the places.
KINDS_OF_MOVE = ("assign", "swap", "swap runs", "slide", "rotate", "reshuffle")
ASSIGN, SWAP, SWAP_RUNS, SLIDE, ROTATE, RESHUFFLE = range(6)
WORK_A_MOVE = 8

# Quantiles of the exponential distribution, in 64ths: how much worse a move may be, for each unit of heat.
SLACK = array("i", [round(-64 * log((quantile + 0.5) / 1024)) for quantile in range(1024)])


class Annealer:
    """Walks among the keys of one kind. Each move draws one of `kinds`, a place from `firsts`, and one of `seconds`.

    That is a value for `assign`, and otherwise another place. To favour any of these, list it more often.
    A key may be two, one after the other. `split` is then where the second starts, and no move crosses it.
    With a `head`, each is like a keyword's alphabet: all but so many of its first places stay in order.
    """

    def __init__(
        self,
        kinds: Sequence[str],
        firsts: bytes,
        seconds: bytes,
        reshuffles: bytes = b"",
        split: int = 0,
        head: int = 0,
    ) -> None:
        self.head = head
        self.split = split
        self.kinds = bytes(map(KINDS_OF_MOVE.index, kinds))
        self.firsts = firsts
        self.seconds = seconds
        self.reshuffles = reshuffles
        self.slack = SLACK

    def scrambled(self, key: bytes, seed: int) -> bytes:
        """A random key: where a walk ends that takes every move."""
        sheet, state = Sheet(key, 0, 0), _next(_next(seed))
        for _ in range(8 * len(self.firsts)):
            state = _next(state)
            first = self._first(state)
            self._move(sheet, self._kind(state), first, self._second(state, first), _next(state))
            _copy(sheet.tried, sheet.key, sheet.width)
        return bytes(sheet.key)

    def anneal(self, scorer: Scorer, key: bytes, seed: int, moves: int, hot: int, cold: int) -> tuple[bytes, int]:
        """The best key met on cooling from `hot` to `cold`, and the work."""
        sheet, best, state = Sheet(key, scorer.length, scorer.notes), bytearray(key), seed
        cooling = ((hot - cold) << 24) // max(moves, 1)
        with cython.nogil:
            scorer.begin(sheet)
            least = sheet.total
            for move in range(moves if len(self.firsts) else 0):
                state = _next(state)
                kind, first = self._kind(state), self._first(state)
                second = self._second(state, first)
                if second == (sheet.key[first] if kind == ASSIGN else first):
                    continue
                state = _next(state)
                self._move(sheet, kind, first, second, state)
                second = 255 if kind == ASSIGN else second
                slack = self.slack[state >> 30 & 1023] * (hot - (cooling * move >> 24)) >> 6
                total = scorer.cost_of_move(sheet, first, second, slack)
                if total <= sheet.total + slack:
                    scorer.accept_move(sheet, first, second, total)
                    _copy(sheet.tried, sheet.key, sheet.width)
                    if total < least:
                        least = total
                        _copy(sheet.key, best, sheet.width)
                elif kind > SWAP or self.head:
                    _copy(sheet.key, sheet.tried, sheet.width)
                else:
                    second = min(second, sheet.width - 1)
                    sheet.tried[first], sheet.tried[second] = sheet.key[first], sheet.key[second]
        return bytes(best), sheet.work + WORK_A_MOVE * moves

    def _move(self, sheet: Sheet, kind: int, first: int, second: int, state: int) -> None:
        """Makes `tried` the key after the move. It must start as the key itself."""
        width, share = sheet.width, state >> 48
        start, end = min(first, second), max(first, second)
        lowest, limit = self.split * (first >= self.split), self.split if first < self.split else width
        if kind == ASSIGN:
            sheet.tried[first] = second
        elif kind <= SWAP_RUNS:
            for step in range(1 if kind == SWAP else 1 + (share * min(end - start, limit - end) >> 16)):
                sheet.tried[start + step], sheet.tried[end + step] = sheet.key[end + step], sheet.key[start + step]
        elif kind == SLIDE:
            _slide(sheet, start, start + 1 + (share * (end - start) >> 16), end + 1)
        elif kind == ROTATE:
            _slide(sheet, lowest, end, limit)
        else:
            order = (share * (len(self.reshuffles) // width) >> 16) * width
            for place in range(width):
                sheet.tried[place] = sheet.key[self.reshuffles[order + place]]
        if self.head:
            _sort(sheet, lowest + self.head, limit)

    def _kind(self, state: int) -> int:
        return self.kinds[(state >> 22 & 1023) * len(self.kinds) >> 10]

    def _first(self, state: int) -> int:
        return self.firsts[(state >> 48) * len(self.firsts) >> 16]

    def _second(self, state: int, first: int) -> int:
        start, end = self.split * (first >= self.split), self.split if first < self.split else len(self.seconds)
        return self.seconds[start + ((state >> 32 & 0xFFFF) * (end - start) >> 16)]


def _slide(sheet: Sheet, start: int, middle: int, end: int) -> None:
    """The places from `middle` to `end` move in front of those from `start`."""
    for place in range(middle, end):
        sheet.tried[place - middle + start] = sheet.key[place]
    for place in range(start, middle):
        sheet.tried[place + end - middle] = sheet.key[place]


def _sort(sheet: Sheet, start: int, end: int) -> None:
    """By insertion, since few are out of place."""
    for place in range(start + 1, end):
        value, hole = sheet.tried[place], place
        while hole > start and sheet.tried[hole - 1] > value:
            sheet.tried[hole] = sheet.tried[hole - 1]
            hole -= 1
        sheet.tried[hole] = value


def _copy(source: bytearray, into: bytearray, width: int) -> None:
    for place in range(width):
        into[place] = source[place]


def _next(state: int) -> int:
    """Knuth's 64-bit linear congruential generator, whose high bits are good."""
    multiplier = 6364136223846793005
    increment = 1442695040888963407
    mask = 0xFFFFFFFFFFFFFFFF
    return (state * multiplier + increment) & mask

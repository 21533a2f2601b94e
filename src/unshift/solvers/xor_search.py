"""Finds a repeating XOR key: each column's byte by the prices of single bytes, and then by the words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import nsmallest
from math import log
from string import ascii_letters, ascii_lowercase

from unshift.families.xor.cipher import xored
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT
from unshift.solvers.prices import EVERY_BYTE, byte_prices, totals, xor_row

PRICED, READ = 1024, 300  # Bytes of the text that the prices see, and that the words do.
# What keys are made of, and how often.
_POOLS = {ascii_lowercase.encode(): 0.35, ascii_letters.encode(): 0.15, EVERY_BYTE[32:127]: 0.25, EVERY_BYTE: 0.25}
_CHOICES, _MARGIN = 7, 11 * UNIT  # The words choose among so many bytes for a column, so close to its cheapest.
_STARTS, _START_MARGIN = 4, 20.0
_NEAR_MISSES = 4
_GAIN_A_COLUMN, _THIN_COLUMN = 25.0, 6  # Nats that the words may save on a column of so few bytes.

# The bytes that each column of a key may have. A column that is left out may have any.
Limits = Mapping[int, bytes]


def key_cost(key: bytes) -> float:
    return min(len(key) * log(len(pool)) - log(share) for pool, share in _POOLS.items() if not key.strip(pool))


class Columns:
    """What each byte of a key costs in each column of the text, for any length of key."""

    def __init__(self, data: bytes, language: Language, in_a_flag: bool = False) -> None:
        self.data = data[:PRICED]
        self.prices = byte_prices(language, in_a_flag)
        rows = {byte: xor_row(byte, self.prices) for byte in set(self.data)}
        self._rows = list(map(rows.__getitem__, self.data))
        self._costs: dict[int, list[Sequence[int]]] = {}
        self._cheapest: dict[tuple[int, int, bytes], int] = {}

    def costs(self, length: int) -> list[Sequence[int]]:
        if length not in self._costs:
            self._costs[length] = [totals(self._rows[column::length], 256) for column in range(length)]
        return self._costs[length]

    def cheapest(self, length: int, column: int, pool: bytes) -> int:
        if (place := (length, column, pool)) not in self._cheapest:
            costs = self.costs(length)[column]
            self._cheapest[place] = costs.index(min(costs)) if pool is EVERY_BYTE else min(pool, key=costs.__getitem__)
        return self._cheapest[place]


class Start:
    """The key that single bytes favour, of one length and within some limits. `refund` is for bytes that are known."""

    def __init__(self, columns: Columns, length: int, limits: Limits, pool: bytes, refund: float) -> None:
        self._costs = columns.costs(length)
        self._pools = [limits.get(column, pool) for column in range(length)]
        self.key = bytes(columns.cheapest(length, column, pool) for column, pool in enumerate(self._pools))
        prices = sum(costs[byte] for costs, byte in zip(self._costs, self.key, strict=True))
        self.cost = prices / UNIT + key_cost(self.key) - refund

    def choices(self) -> list[list[int]]:
        return [
            [byte for byte in nsmallest(_CHOICES, pool, costs.__getitem__) if costs[byte] <= costs[best] + _MARGIN]
            for costs, pool, best in zip(self._costs, self._pools, self.key, strict=True)
        ]


def starts(columns: Columns, lengths: Iterable[int], known: Sequence[tuple[int, bytes]] = ()) -> Iterator[Start]:
    """For each length, unless the known pieces of plaintext, each after its place, rule it out."""
    refund = sum(sum(piece.translate(columns.prices)) for _, piece in known) / UNIT
    for length in lengths:
        if (limits := _limits(columns.data, length, known)) is not None:
            for pool in (EVERY_BYTE, ascii_lowercase.encode()):
                yield Start(columns, length, limits, pool, refund)


def best_keys(data: bytes, language: Language, found: Iterable[Start], most: float) -> list[bytes]:
    """The keys that the words like best, reached from the cheapest starts, if any costs no more than `most`."""

    @cache
    def cost(key: bytes) -> float:
        text = xored(data[:READ], key).decode("utf-8", "surrogateescape")
        return key_cost(key) + text_cost(tidy(text), language)

    ordered = sorted(found, key=lambda start: start.cost)
    distinct = {_shortest(start.key): start for start in reversed(ordered[: 4 * _STARTS])}
    seen: set[bytes] = set()
    noise = least_noise_cost(tidy(data[:READ].decode("utf-8", "surrogateescape")))
    for start in sorted(distinct.values(), key=lambda start: start.cost)[:_STARTS]:
        if start.cost > min(most, ordered[0].cost + _START_MARGIN):
            break
        key, before = start.key, b""
        # The more bytes a column has, the less the words can change.
        in_reach = noise + _GAIN_A_COLUMN * len(key) * min(_THIN_COLUMN * len(key) / len(data), 1)
        while key != before and cost(_shortest(key)) <= (noise + _GAIN_A_COLUMN if before else in_reach):
            before = key
            for column, others in enumerate(start.choices()):
                near = [key, *(key[:column] + bytes([byte]) + key[column + 1 :] for byte in others)]
                seen.update(map(_shortest, near))
                key = min(near, key=lambda each: cost(_shortest(each)))
    return nsmallest(1 + _NEAR_MISSES, sorted(seen), cost)


def _limits(data: bytes, length: int, known: Sequence[tuple[int, bytes]]) -> Limits | None:
    """A known letter may be of either case."""
    limits: dict[int, bytes] = {}
    for start, piece in known:
        for place, (small, capital) in enumerate(zip(piece.lower(), piece.upper(), strict=True), start):
            allowed = limits.get(place % length, EVERY_BYTE)
            limits[place % length] = bytes(b for b in (data[place] ^ small, data[place] ^ capital) if b in allowed)
            if not limits[place % length]:
                return None
    return limits


def _shortest(key: bytes) -> bytes:
    """The part of the key that the rest only repeats."""
    return key[: (key + key).index(key, 1)]

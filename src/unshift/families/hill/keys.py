"""The keys of a Hill cipher. The search is for the matrix that undoes it.

Each row of that gives every second or third plain letter by itself. So the rows are ranked alone, and then a beam
chooses one for each place.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, product, takewhile
from math import gcd, log

from unshift.alphabets import Alphabet
from unshift.families.hill.cipher import Hill, as_matrix, determinant, inverse
from unshift.families.transpositions.frequencies import takes_whole_message
from unshift.languages.layout import tidy
from unshift.native.beam import Beam
from unshift.native.kernels import Linear, Tableau
from unshift.native.scorers import Decrypting
from unshift.search.constraints import Constraints
from unshift.search.frames import frames
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Part
from unshift.search.readers import Reader
from unshift.search.spaces import FULL_ORDER, KeySpace
from unshift.search.strategies import MARGIN, BeamSearch, Strategy
from unshift.utf8 import to_text

_WIDTHS = {2: 0.7, 3: 0.3}  # With estimates of their shares.
_BLOCKS_READ = 60
_COUNTED = 20_000  # Bytes. In a longer message, the ranking finds out whether the letters fill their blocks.
_MOST_SAVED = 1.5  # Nats a letter, by prose at best.
_ROWS_A_DEPTH, _MOST_ROWS = 50, 6000
_KEYS_KEPT = 30


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    if not takes_whole_message(layer, constraints):
        return
    for frame in frames(layer, constraints, tidy(to_text(layer.data[:_COUNTED]))):
        # An alphabet has an underscore in order to write spaces with it.
        prices = bytes(frame.prices[at] * (letter != "_") for at, letter in enumerate(frame.alphabet.letters))
        reader = Reader(frame.language, frame.cost, frame.symbols[: frame.size], prices, not frame.coding.all_letters)
        for width, share in _WIDTHS.items():
            count = len(frame.letters)
            fills_its_blocks = count >= 2 * width and (count % width == 0 or len(layer.data) > _COUNTED)
            # A key's length may count its rows, or all its numbers.
            if fills_its_blocks and constraints.key_length in (None, width, width**2):
                letters = frame.letters[: min(count // width, _BLOCKS_READ) * width]
                inputs = b"".join(letters[start : start + width] * width for start in range(0, len(letters), width))
                matrix, kernel = _Matrix(letters, width, frame.size), Linear(letters, inputs, width, frame.size)
                if constraints.is_named or matrix.cost < _MOST_SAVED * count:
                    cost = constraints.ciphers[Hill.name] - log(share)
                    yield KeySpace(reader, matrix, kernel, partial(_steps, frame.alphabet), cost)


class _Matrix(Part):
    def __init__(self, letters: bytes, width: int, size: int) -> None:
        self.cost = width**2 * log(size) - 1  # About a third have an inverse.
        self._strategy = partial(_RowBeam, letters, width, size)

    def strategies(self, space: KeySpace) -> list[Strategy]:
        return [self._strategy()]


class _RowBeam(BeamSearch):
    """A deeper search has more rows to choose from, as well as a wider beam."""

    def __init__(self, letters: bytes, width: int, size: int) -> None:
        self._width = width
        self._size = size
        self._one_row = Linear(letters[::width], letters, width, size)
        self._rows: list[bytes] = []
        self._stream_of = cache(self._one_row.plain)

    def best_keys(self, space: KeySpace, depth: int) -> tuple[Sequence[Sequence[int]], int]:
        width, blocks = self._width, self._one_row.length
        ranking_work = 0 if self._rows else self._rank_rows(space)
        rows = self._rows[: _ROWS_A_DEPTH * depth]
        streams = b"".join(map(self._stream_of, rows))
        table = b"".join(streams[block::blocks] for block in range(blocks))
        positions = array("i", range(blocks * width))
        tableau = Tableau(table, len(rows), array("i", [at // width for at in positions]), positions, width)
        beam_width = len(rows) if width == 2 else min(len(rows), 20 * depth, 1000)
        beam = Beam(
            tableau, space.reader.n_grams(FULL_ORDER), len(positions), bytes(width * len(rows)), False, beam_width
        )
        choices, work = beam.search(bytes(range(width)), beam_width)
        matrices = (b"".join(map(rows.__getitem__, choice)) for choice in choices)
        invertible = (key for key in matrices if gcd(determinant(as_matrix(key)), self._size) == 1)
        return list(islice(invertible, _KEYS_KEPT)), work + ranking_work

    def _rank_rows(self, space: KeySpace) -> int:
        """By the letters' frequencies. A row gives every second or third letter of a crib, which comes before those."""
        crib = b"".join(codes[:1] for codes in takewhile(bool, space.crib))
        shares = [crib[start :: self._width] for start in range(self._width if crib else 0)]
        scorer = Decrypting(self._one_row, space.reader.n_grams(1), self._one_row.length, [])
        costs, work = scorer.cheapest(_every_row(self._width, self._size), self._width, MARGIN * (1 + len(crib)))
        rows = sorted(costs, key=costs.__getitem__)
        fitting = [row for row in rows if any(share in self._stream_of(row) for share in shares)]
        self._rows = (fitting if len(fitting) >= self._width else rows)[:_MOST_ROWS]
        return work


@cache
def _every_row(width: int, size: int) -> bytes:
    """Of a matrix that has an inverse."""
    return bytes(chain.from_iterable(row for row in product(range(size), repeat=width) if gcd(size, *row) == 1))


def _steps(alphabet: Alphabet, key: bytes) -> Steps:
    return (Hill(inverse(as_matrix(key), len(alphabet)), alphabet),)

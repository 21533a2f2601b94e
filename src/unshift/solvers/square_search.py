"""Searches for a Playfair square in one language."""

import re
from functools import cache, lru_cache, partial
from itertools import combinations, permutations, product
from math import exp, lgamma, log

from unshift.families.playfair.cipher import CELLS, SIDE, keyword_length, moved
from unshift.languages import Language
from unshift.languages.model import UNIT, model_of
from unshift.native.annealing import shuffled
from unshift.native.squares import SquareAnnealer, pair_costs
from unshift.solvers.polishing import polish
from unshift.solvers.restarts import Trial

_KEY_COST = lgamma(CELLS)  # Of 25! squares, each 25 are one square with its rows and columns turned.
_LETTERS_READ = 400  # Letters that a restart reads. More would slow it, and not help it.

_PAIRS = CELLS * CELLS
_IN_ORDER = bytes(range(CELLS))
_ROUGH_MOVES, _CRIB_MOVES, _FINE_MOVES = 200_000, 40_000, 5_000
_MOVES_A_MILLISECOND = 10_000
# How often a pair is costed by the pair before it, by itself, and as two lone letters.
_IN_CONTEXT, _AS_A_PAIR, _AS_LETTERS = 0.45, 0.30, 0.25
_MISSED_ROUGHLY, _MISSED = 3 * UNIT, 12 * UNIT  # For each wrong letter of a crib.
_SURE_SAVING = 0.3  # Nats a letter over noise, once the key is paid for. No wrong square comes near it.
_RECURRENCES, _REHEATS, _POLISHING_ROUNDS = 3, 4, 6
_FILLER = re.compile(r"(?<=(.))x(?=\1|$)")


class SquareTrial(Trial):
    """`letters` are the square's 25, and `codes` and `crib` are places among them. The crib starts at `crib_at`."""

    def __init__(
        self, language: Language, letters: str, codes: bytes, cost: float, crib: bytes = b"", crib_at: int = 0
    ) -> None:
        self._moves = _CRIB_MOVES if crib else _ROUGH_MOVES
        super().__init__(cost, self._moves / _MOVES_A_MILLISECOND)
        self.language = language
        self.letters = letters
        self.codes = codes
        fine, rough = _tables(language, letters)
        start = max(crib_at + len(crib) - _LETTERS_READ, 0)
        start += start % 2
        read = codes[start : start + _LETTERS_READ]
        self.read = len(read)
        self._heat = round(UNIT * min(0.4 + 0.012 * len(read), 0.8 + 0.01 * len(read)))
        self._rough, self._fine = (
            SquareAnnealer(table, _cells(), _reshuffles(), read, crib, crib_at - start, miss)
            for table, miss in ((rough, _MISSED_ROUGHLY), (fine, _MISSED))
        )
        self._whole = SquareAnnealer(fine, _cells(), _reshuffles(), codes, crib, crib_at, _MISSED)

    def restart(self, seed: int) -> tuple[int, bytes]:
        return self._annealed(shuffled(_IN_ORDER, _IN_ORDER, seed), seed, self._moves)

    @property
    def is_settled(self) -> bool:
        least = min(self.found)[0]
        saving = log(CELLS) - (least / UNIT + _KEY_COST) / self.read
        return saving >= _SURE_SAVING or sum(n for (cost, _), n in self.found.items() if cost == least) >= _RECURRENCES

    def polished(self) -> list[bytes]:
        """The best squares for the whole text."""
        starts = [square for _, square in sorted(self.found)[:_REHEATS]]
        starts += [self._annealed(starts[0], seed, _CRIB_MOVES)[1] for seed in range(_REHEATS)]
        starts.append(self._whole.anneal(min(starts, key=self._whole.key_costs), 0, _FINE_MOVES, self._heat)[1])
        return polish(
            map(upright, starts),
            lambda square: list(map(square.translate, _swaps())),
            self._whole.key_costs,
            partial(self._word_cost, self._whole),
            _POLISHING_ROUNDS,
        )

    def with_crib(self, crib: bytes, start: int) -> "SquareTrial":
        return SquareTrial(self.language, self.letters, self.codes, self.cost, crib, start)

    def plain(self, square: bytes) -> bytes:
        return self._whole.plain(square)

    def spelled(self, codes: bytes) -> str:
        return "".join(map(self.letters.__getitem__, codes))

    def _annealed(self, square: bytes, seed: int, moves: int) -> tuple[int, bytes]:
        _, square = self._rough.anneal(square, seed + moves, moves, self._heat)
        _, square = self._fine.anneal(square, seed, _FINE_MOVES, self._heat)
        return self._word_cost(self._fine, square), square

    def _word_cost(self, annealer: SquareAnnealer, square: bytes) -> int:
        """On a short text a wrong square can have the best letters, but seldom the best words."""
        model, plain = model_of(self.language), self.spelled(annealer.plain(square))
        return model.words.cost(model.symbols.encode(_FILLER.sub("", plain)), 0) + annealer.crib_cost(square)


def upright(square: bytes) -> bytes:
    """Of the 25 turns of a square, which all encrypt alike, the one that ends most like a keyword's square."""
    turns = (
        bytes(square[(row + down) % SIDE * SIDE + (column + across) % SIDE] for row, column in _places())
        for down, across in _places()
    )
    return min(turns, key=lambda turn: (keyword_length(turn), turn))


@lru_cache(maxsize=16)
def _tables(language: Language, letters: str) -> tuple[bytes, bytes]:
    """The cost of each pair after each other pair, and the same for a text in which many pairs are wrong.

    Under a square that is half right, a good pair mostly follows a bad one. The second table still rewards it,
    which doubles the squares found for the work.
    """
    model = model_of(language)
    symbols = model.symbols.encode(letters)
    fine = pair_costs(model.run_on, symbols, letters.find("x"))
    shares, rough = model.frequencies(letters), bytearray(fine)
    pairs = bytes(letter for pair in product(range(CELLS), repeat=2) for letter in pair)
    costs = model.run_on.key_costs(b"\0\1", pairs, 2, symbols, bytes(256), 1000 * UNIT)
    for pair, cost in enumerate(costs):
        alone = _AS_A_PAIR * exp(-cost / UNIT) + _AS_LETTERS * shares[pair // CELLS] * shares[pair % CELLS]
        rough[pair::_PAIRS] = fine[pair::_PAIRS].translate(_blend(round(-UNIT * log(alone))))
    return fine, bytes(rough)


@cache
def _blend(alone: int) -> bytes:
    chances = (_IN_CONTEXT * exp(-cost / UNIT) + exp(-alone / UNIT) for cost in range(256))
    return bytes(min(round(-UNIT * log(chance)), 255) for chance in chances)


@cache
def _places() -> list[tuple[int, int]]:
    return [divmod(cell, SIDE) for cell in range(CELLS)]


@cache
def _cells() -> bytes:
    return bytes(cell for first, second in product(range(CELLS), repeat=2) for cell in moved(first, second, -1))


@cache
def _reshuffles() -> bytes:
    """Every other order of the rows, and of the columns, and the flip. These keep most of a square's pairs."""
    orders = [(0, *rest) for rest in permutations(range(1, SIDE))][1:]
    rows = [order[row] * SIDE + column for order in orders for row, column in _places()]
    columns = [row * SIDE + order[column] for order in orders for row, column in _places()]
    flip = [column * SIDE + row for row, column in _places()]
    return bytes(rows + columns + 2 * flip)


@cache
def _swaps() -> list[bytes]:
    return [bytes.maketrans(bytes((a, b)), bytes((b, a))) for a, b in combinations(range(CELLS), 2)]

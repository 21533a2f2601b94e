"""The keys of the transpositions: a few numbers for a rail fence or a scytale, and an order for the others."""

from collections.abc import Callable, Iterator
from functools import partial
from math import lgamma, log

from unshift.catalog import from_options
from unshift.ciphers.base import decrypted
from unshift.families.transpositions.ciphers import Columnar, Permutation, RailFence
from unshift.families.transpositions.frequencies import fitting, is_open_to_moves
from unshift.families.transpositions.moving import MovedReader, Moving, movings
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT
from unshift.native.kernels import Fence, Grid, Kernel
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Numbers, Order, Part
from unshift.search.readers import Reader
from unshift.search.solving import solve
from unshift.search.spaces import KeySpace

NARROW = range(2, 10)  # Most keys are no wider, and all these widths together take a tenth of the work.
WIDE = range(10, 256)
_WIDEST, _WIDEST_SCYTALE = 20, 100
_FROM_THE_TOP, _SCYTALES = 0.7, 0.25  # Estimates of their shares of zigzags, and of columnar keys.
_KEY_A_CHARACTER = 0.8  # A key that costs more nats than this could make any text read.
_READ, _FEWEST_ROWS = 240, 12  # By annealing.
_READ_AS_WORDS = 400  # In a longer text, n-grams leave no doubt for words to settle,
_WORDS_SAVE_MORE = 1.5  # and save about two thirds as much.


class Transposed:
    """The spaces of keys for the characters that moved, as one reader codes them."""

    def __init__(self, moving: Moving, reader: Reader, codes: bytes, constraints: Constraints) -> None:
        self.moving = moving
        self.reader = reader
        self.codes = codes
        self.constraints = constraints

    def fences(self) -> Iterator[KeySpace]:
        choices = (
            count for count in self.constraints.key_lengths(range(2, _WIDEST + 1)) if 1 < count < len(self.codes)
        )
        zigzags = ((rails, start, upward) for rails in choices for start in range(rails) for upward in (0, 1))
        keys = b"".join(bytes(key) for key in zigzags if key[1] != (0 if key[2] else key[0] - 1))
        if keys and RailFence.name in self.constraints.ciphers:
            yield self._space(RailFence, Numbers(keys, 3, _zigzag_cost), Fence(self.codes), 0.0)

    def scytales(self) -> Iterator[KeySpace]:
        widths = self.constraints.key_lengths(range(2, min(len(self.codes), _WIDEST_SCYTALE + 1)))
        for width in widths if Columnar.name in self.constraints.ciphers else ():
            in_order = Numbers(bytes(range(width)), width, lambda key: -log(_SCYTALES))
            yield self._space(Columnar, in_order, Grid(self.codes, in_blocks=False), _width_cost(width))

    def orders(self, widths: range, read: int = _READ, heat: float = 1.0) -> Iterator[KeySpace]:
        for kind in (kind for kind in (Columnar, Permutation) if kind.name in self.constraints.ciphers):
            kernel, cost = Grid(self.codes, in_blocks=kind is Permutation), -log(1 - _SCYTALES) * (kind is Columnar)
            for width in self.constraints.key_lengths(self._usual_widths(kind)):
                if width in widths and width <= len(self.codes):
                    order = Order(width, max(read, _FEWEST_ROWS * width), heat)
                    yield self._space(kind, order, kernel, cost + _width_cost(width))

    def _usual_widths(self, kind: type[Columnar | Permutation]) -> list[int]:
        count = len(self.codes)
        widths = [width for width in range(2, _WIDEST + 1) if lgamma(width + 1) < _KEY_A_CHARACTER * count]
        # A small grid used over and over is a wide block, and its user fills the last one.
        widest = min(Order.WIDEST_IN_FULL, count // _FEWEST_ROWS) if kind is Permutation else 0
        return widths + [width for width in range(_WIDEST + 1, widest + 1) if count % width == 0]

    def _space(
        self, kind: type[RailFence | Columnar | Permutation], part: Part, kernel: Kernel, cost: float
    ) -> KeySpace:
        cost += self.constraints.ciphers[kind.name] + self.moving.cost
        steps = partial(_steps, kind, self.moving)
        if isinstance(self.reader, MovedReader):
            return _MovedSpace(self.reader, part, kernel, steps, cost)
        return KeySpace(self.reader, part, kernel, steps, cost)


class _MovedSpace(KeySpace):
    """The words read the message as the cipher leaves it, with any spaces that did not move."""

    reader: MovedReader
    most_read_as_words = 30

    def word_saving(self, key: bytes) -> float:
        if self.kernel.length > _READ_AS_WORDS:
            costs, _ = self.scorer.cheapest(key, len(key), 0)
            return _WORDS_SAVE_MORE * (self.noise - costs[key] / UNIT)
        message = self.reader.moving.message
        plaintext = decrypted([step.within("all") for step in self.steps(key)], message)
        return least_noise_cost(tidy(message)) - text_cost(tidy(plaintext), self.reader.language)


def fences(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(layer, constraints, budget, Transposed.fences)


def narrow_orders(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return _proposals(layer, constraints, budget, lambda text: iter([*text.scytales(), *text.orders(NARROW)]))


def wide_orders(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for proposal in _proposals(layer, constraints, budget, lambda text: text.orders(WIDE)):
        yield proposal
        cipher = proposal.steps[0]
        if isinstance(cipher, Permutation) and cipher.scope == "all" and "reverse" in constraints.ciphers:
            # If the message was reversed as well, each block still reads, but the last one comes first.
            mirror = Permutation([len(cipher.ranks) + 1 - rank for rank in cipher.ranks], moves=cipher.moves)
            steps = (from_options("reverse", moves=cipher.moves), mirror)
            yield Proposal(steps, proposal.language, proposal.cost + constraints.ciphers["reverse"])


def _proposals(
    layer: Layer, constraints: Constraints, budget: Budget, spaces: Callable[[Transposed], Iterator[KeySpace]]
) -> Iterator[Proposal]:
    costs = dict(languages_of(layer, constraints))
    ways = movings(layer) if costs and is_open_to_moves(layer, constraints) else []
    readers = ((way, MovedReader(way, each, costs[each])) for way in ways for each in fitting(layer.focus, costs))
    texts = (Transposed(way, reader, reader.codes, constraints) for way, reader in readers)
    return solve((space for text in texts for space in spaces(text)), layer, constraints, budget)


def _steps(kind: type[RailFence | Columnar | Permutation], moving: Moving, key: bytes) -> Steps:
    if issubclass(kind, RailFence):
        return (kind(key[0], -key[1] if key[2] else key[1], moves=moving.moves, scope=moving.scope),)
    return (kind(key, moves=moving.moves, scope=moving.scope),)


def _zigzag_cost(key: bytes) -> float:
    return _width_cost(key[0]) - log((1 - _FROM_THE_TOP) / (2 * key[0] - 3) if key[1] else _FROM_THE_TOP)


def _width_cost(width: int) -> float:
    """The cost of stating a number of rails or columns. Each is about as likely as all those of twice its size."""
    return log(3 * width)

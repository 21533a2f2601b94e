"""The keys of the transpositions: a few numbers for a rail fence or a scytale, and an order for the others."""

from collections.abc import Callable, Iterator, Sequence
from math import lgamma, log

from unshift.catalog import from_options
from unshift.ciphers.base import decrypted
from unshift.families.transpositions.ciphers import Columnar, Permutation, RailFence, Transposition
from unshift.families.transpositions.frequencies import fitting, takes_whole_message
from unshift.families.transpositions.moving import MovedReader, Moving, movings
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT
from unshift.native.grids import Fence, Grid
from unshift.native.kernels import Kernel
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Numbers, Order, Part
from unshift.search.readers import Reader
from unshift.search.solving import solve
from unshift.search.spaces import COMPARED, KeySpace

NARROW = range(2, 10)  # Most keys are no wider, and all these widths together take a tenth of the work.
WIDE = range(10, 256)
_AS_WORDS = range(7, 25)
_WIDEST, _WIDEST_SCYTALE = 20, 100
_FROM_THE_TOP, _SCYTALES = 0.7, 0.25  # Estimates of their shares of zigzags, and of columnar keys.
_KEY_A_CHARACTER = 0.8  # A key that costs more nats than this could make any text read.
READ, _FEWEST_ROWS = 240, 12  # By annealing.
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
            yield self.space(RailFence, Numbers(keys, 3, _zigzag_cost), Fence(self.codes), _rails_and_offset, 0.0)

    def scytales(self) -> Iterator[KeySpace]:
        widths = self.constraints.key_lengths(range(2, min(len(self.codes), _WIDEST_SCYTALE + 1)))
        for width in widths if Columnar.name in self.constraints.ciphers else ():
            in_order = Numbers(bytes(range(width)), width, lambda key: -log(_SCYTALES))
            yield self.space(
                Columnar, in_order, Grid(self.codes, in_blocks=False), lambda key: [key], width_cost(width)
            )

    def orders(self, widths: range, read: int = READ, heat: float = 1.0) -> Iterator[KeySpace]:
        for kind in (kind for kind in (Columnar, Permutation) if kind.name in self.constraints.ciphers):
            kernel, cost = Grid(self.codes, in_blocks=kind is Permutation), -log(1 - _SCYTALES) * (kind is Columnar)
            for width in self.constraints.key_lengths(self._usual_widths(kind)):
                if width in widths and width <= len(self.codes):
                    order = Order(width, max(read, _FEWEST_ROWS * width), heat)
                    yield self.space(kind, order, kernel, lambda key: [key], cost + width_cost(width))

    def _usual_widths(self, kind: type[Columnar | Permutation]) -> list[int]:
        count = len(self.codes)
        widths = [width for width in range(2, _WIDEST + 1) if lgamma(width + 1) < _KEY_A_CHARACTER * count]
        # A small grid used over and over is a wide block, and its user fills the last one.
        widest = min(Order.WIDEST_IN_FULL, count // _FEWEST_ROWS) if kind is Permutation else 0
        return widths + [width for width in range(_WIDEST + 1, widest + 1) if count % width == 0]

    def space(
        self,
        kind: type[Transposition],
        part: Part,
        kernel: Kernel,
        arguments: Callable[[bytes], Sequence[object]],
        cost: float,
        **settings: str,
    ) -> KeySpace:
        """`arguments` turns a key into the arguments of the cipher's class."""

        def steps(key: bytes) -> Steps:
            return (kind(*arguments(key), moves=self.moving.moves, scope=self.moving.scope, **settings),)

        cost += self.constraints.ciphers[kind.name] + self.moving.cost
        return (_MovedSpace if isinstance(self.reader, MovedReader) else KeySpace)(
            self.reader, part, kernel, steps, cost
        )


class _MovedSpace(KeySpace):
    """The words read the message as the cipher leaves it, with any spaces that did not move."""

    reader: MovedReader
    most_read_as_words = 30

    def word_saving(self, key: bytes) -> float:
        if (count := self.reader.moving.count) > _READ_AS_WORDS:
            costs, _ = self.scorer.cheapest(key, len(key), 0)
            return _WORDS_SAVE_MORE * (self.noise - costs[key] / UNIT) * min(count, COMPARED) / self.length
        message = self.reader.moving.message
        plaintext = decrypted([step.within("all") for step in self.steps(key)], message)
        return least_noise_cost(tidy(message)) - text_cost(tidy(plaintext), self.reader.language)


def fences(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    return (space for text in texts_of(layer, constraints) for space in text.fences())


def long_words(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    """A narrower order is quick to anneal, and too many words give it for one to be named."""
    return (space for text in texts_of(layer, constraints) for space in text.orders(_AS_WORDS))


def wide_orders(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    spaces = (space for text in texts_of(layer, constraints) for space in text.orders(WIDE))
    for proposal in solve(spaces, layer, constraints, budget):
        yield proposal
        cipher = proposal.steps[0]
        if isinstance(cipher, Permutation) and cipher.scope == "all" and "reverse" in constraints.ciphers:
            # If the message was reversed as well, each block still reads, but the last one comes first.
            mirror = Permutation([len(cipher.ranks) + 1 - rank for rank in cipher.ranks], moves=cipher.moves)
            moves_nothing = list(mirror.ranks) == sorted(mirror.ranks)
            steps = (from_options("reverse", moves=cipher.moves), *[mirror] * (not moves_nothing))
            yield Proposal(steps, proposal.language, proposal.cost + constraints.ciphers["reverse"])


def texts_of(layer: Layer, constraints: Constraints) -> Iterator[Transposed]:
    """For each value of `--moves`, in each language whose frequencies the letters have."""
    costs = dict(languages_of(layer, constraints))
    for way in movings(layer) if costs and takes_whole_message(layer, constraints) else ():
        for language in fitting(layer.focus, costs):
            reader = MovedReader(way, language, costs[language])
            yield Transposed(way, reader, reader.codes, constraints)


def _rails_and_offset(key: bytes) -> tuple[int, int]:
    return key[0], -key[1] if key[2] else key[1]


def _zigzag_cost(key: bytes) -> float:
    return width_cost(key[0]) - log((1 - _FROM_THE_TOP) / (2 * key[0] - 3) if key[1] else _FROM_THE_TOP)


def width_cost(width: int) -> float:
    """The cost of stating a number of rails or columns. Each is about as likely as all those of twice its size."""
    return log(3 * width)

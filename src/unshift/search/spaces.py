"""What a cipher tells the search: a space of keys for each guess at all the rest."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property

from unshift.native.kernels import Kernel, Tableau
from unshift.native.sheets import Scorer
from unshift.search.layers import Proposal, Steps
from unshift.search.readers import Known, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unshift.search.parts import Part

FULL_ORDER = 5
COMPARED = 5000  # Codes by which keys are compared. A strategy may read fewer.
_CODES_READ_AS_WORDS = 60_000
_WORTH_NAMING = 2.0

Keyword = namedtuple("Keyword", "cost words")  # The cost of stating a key as these words.


class KeySpace:
    """The keys of one cipher, in one language and alphabet, at one length.

    `part` says what the keys are, `kernel` decrypts under one, `reader` judges the result, and `steps` makes the
    cipher of one. `cost` states the cipher and its settings.
    """

    def __init__(
        self, reader: Reader, part: Part, kernel: Kernel, steps: Callable[[bytes], Steps], cost: float
    ) -> None:
        self.reader = reader
        self.part = part
        self.kernel = kernel
        self.steps = steps
        self.cost = reader.cost + cost
        self.length = min(kernel.length, COMPARED)
        self.crib: list[bytes] = []
        self.keywords: dict[bytes, Keyword] = {}
        self.other_words: tuple[str, ...] = ()  # The keywords of the cipher's other key parts.
        self._scorers: dict[tuple[str, int, int], Scorer] = {}

    @property
    def noise(self) -> float:
        """What the scorer's cost of a plaintext has to beat."""
        return self.reader.noise_a_code * self.length

    @property
    def most_read_as_words(self) -> int:
        """How many keys are worth a `word_saving`."""
        return max(_CODES_READ_AS_WORDS // self.length, 40)

    @property
    def tableau(self) -> Tableau:
        assert isinstance(self.kernel, Tableau), "each place of this part must decide letters of its own"
        return self.kernel

    @cached_property
    def scorer(self) -> Scorer:
        """The one that compares keys."""
        return self.part.scorer(self, self.reader.judge(FULL_ORDER), self.length)

    def move_scorer(self, order: int, length: int) -> Scorer:
        """One for annealing. A lower order of n-grams gives a smoother landscape."""
        return self._scorer("moves", order, length, lambda: self.part.move_scorer(self, order, length))

    def screening_scorer(self, order: int, length: int) -> Scorer:
        """One for a first look at many unrelated keys."""
        return self._scorer(
            "screening", order, length, lambda: self.part.scorer(self, self.reader.judge(order), length)
        )

    def _scorer(self, use: str, order: int, length: int, make: Callable[[], Scorer]) -> Scorer:
        if (use, order, length) not in self._scorers:
            self._scorers[use, order, length] = make()
        return self._scorers[use, order, length]

    def word_saving(self, key: bytes) -> float:
        """By how many nats the word model finds the plaintext likelier than noise."""
        return self.noise - self.reader.word_cost(self.kernel.plain(key)[: self.length]) - self.part.choice_cost(key)

    def cost_of(self, key: bytes) -> float:
        """Of stating everything but the plaintext. A key costs the cheapest way of stating it."""
        cost = self.part.cost_of(key)
        return self.cost + (min(cost, self.keywords[key].cost) if key in self.keywords else cost)

    def words_of(self, key: bytes) -> tuple[str, ...]:
        """Many words give a short key, so one is named only if that is the cheapest way of stating it."""
        keyword = self.keywords.get(key)
        is_named = keyword and keyword.cost < self.part.cost_of(key) + _WORTH_NAMING
        return (*self.other_words, *(keyword.words if keyword and is_named else ()))

    def proposals(self, key: bytes) -> Iterator[Proposal]:
        cost = self.cost_of(key) + self.part.choice_cost(key)
        yield Proposal(self.steps(key), self.reader.language, cost, self.words_of(key))

    def fixing(self, known: Known | None) -> KeySpace | None:
        """The keys that give these plain codes, if there are any. Only a tableau can tell, so others stay whole."""
        if known is None:
            return None
        if not known or not isinstance(self.kernel, Tableau):
            return self
        limits = self.kernel.values_giving(known)
        if limits is None or (part := self.part.limited(limits)) is None:
            return None
        narrower = copy(self)
        narrower.part = part
        return narrower

    def with_floating_crib(self, crib: str) -> KeySpace:
        """The same keys, but a plaintext pays for what it lacks of this crib too."""
        other = copy(self)
        vars(other).pop("scorer", None)
        other.crib, other._scorers = [*self.crib, *self.reader.crib_codes(crib), b""], {}
        return other

"""A shift that grows with each letter, and its keys."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from math import log
from operator import index

from unshift import priors
from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import whole_number
from unshift.ciphers.letters import ADVANCE_RULES, LetterCipher
from unshift.ciphers.running import Plan
from unshift.errors import InvalidKey, one_of, quoted
from unshift.native.kernels import Linear
from unshift.search.constraints import Constraints
from unshift.search.frames import ascii_frames, frames
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Numbers
from unshift.search.readers import LetterReader
from unshift.search.spaces import KeySpace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

_CHARACTERS_READ = 120


class Progressive(LetterCipher):
    """Shifts the first letter by `start`, and each next one by `step` more. `Progressive(0, 1)` is Trithemius's."""

    name = "progressive"
    settings = ("alphabet", "advance", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"advance": ADVANCE_RULES}
    key_hint = "with a start and a step, such as 0,1"
    renames = False
    start: int
    step: int
    advance: str = "letters"

    def __init__(
        self, start: int, step: int, alphabet: Alphabet | str = LATIN, *, advance: str = "letters", scope: str = "all"
    ) -> None:
        super().__init__(alphabet, scope=scope)
        size = len(self.alphabet)
        try:
            self._freeze(start=index(start) % size, step=index(step) % size)
        except TypeError:
            raise InvalidKey(
                f"a progressive key is two whole numbers, not {quoted(start)} and {quoted(step)}"
            ) from None
        self._freeze(advance=one_of(ADVANCE_RULES, advance, "advance rule"))

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        numbers: list[object] = [whole_number(part) for part in key.split(",")]
        if len(numbers) != 2 or None in numbers:
            raise InvalidKey(f"{quoted(key)} is not a progressive key: give a start and a step, such as 0,1")
        return numbers

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return f"{chance.randrange(len(alphabet))},{chance.randrange(1, len(alphabet))}"

    def from_the_start(self, skipped: Callable[[], Iterable[bytes]]) -> Cipher:
        start = self.start - self.step * self._key_state_after(skipped())[1]
        return Progressive(start, self.step, self.alphabet, advance=self.advance, scope=self.scope)

    def _arguments(self) -> tuple[object, ...]:
        return (self.start, self.step)

    def _plan(self, decrypt: bool) -> Plan:
        size, sign = len(self.alphabet), -1 if decrypt else 1
        shifts = tuple(sign * (self.start + place * self.step) % size for place in range(size))
        return Plan(tuple(range(size)), shifts, self.advance == "all")


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    coded = frames(layer, constraints, layer.focus[:_CHARACTERS_READ])
    return (space for frame in coded for space in _spaces(LetterReader(frame), constraints))


def over_ascii(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    coded = ascii_frames(layer, constraints, layer.focus[:_CHARACTERS_READ], priors.PROGRESSIVE_OVER_ASCII)
    return (space for frame in coded for space in _spaces(LetterReader(frame), constraints))


def _spaces(reader: LetterReader, constraints: Constraints) -> Iterator[KeySpace]:
    """A plain letter is 1 · its cipher letter, less start · 1, less step · its count."""
    frame, rules = reader.frame, reader.advancing_steps(constraints.advance)
    keys = Numbers(_every_key(frame.size), 3, partial(_key_cost, frame.size))
    for advance, counts in rules.items():
        inputs = bytes(term for code, n in zip(frame.codes, counts, strict=True) for term in (code, 1, n % frame.size))
        cost = constraints.ciphers[Progressive.name] - log(priors.ADVANCE[advance]) * (len(rules) - 1)
        kernel = Linear(frame.codes, inputs, 3, frame.size)
        yield KeySpace(reader, keys, kernel, partial(_steps, frame.alphabet, advance), cost)


@cache
def _every_key(size: int) -> bytes:
    return b"".join(bytes([1, start, step]) for start in range(size) for step in range(1, size))


def _key_cost(size: int, key: bytes) -> float:
    of_one = priors.PROGRESSIVE_STEP_OF_ONE
    return log(size) - log(of_one / 2 * (key[2] in (1, size - 1)) + (1 - of_one) / (size - 1))


def _steps(alphabet: Alphabet, advance: str, key: bytes) -> Steps:
    return (Progressive(-key[1], -key[2], alphabet, advance=advance),)

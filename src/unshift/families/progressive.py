"""A shift that grows with each letter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import index

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import whole_number
from unshift.ciphers.letters import ADVANCE_RULES, LetterCipher
from unshift.ciphers.running import Plan
from unshift.errors import InvalidKey, one_of, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar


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

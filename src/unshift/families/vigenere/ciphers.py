"""Ciphers whose repeating key gives each letter in turn a shift of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from unshift.alphabets import LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import is_digits, positions
from unshift.ciphers.letters import ADVANCE_RULES, LetterCipher
from unshift.ciphers.running import Plan
from unshift.errors import one_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar


class KeywordCipher(LetterCipher):
    """The key moves on at each letter of the alphabet, or with `advance="all"` at every character."""

    settings = ("alphabet", "advance", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"advance": ADVANCE_RULES}
    key_hint = "with a word, such as lemon"
    renames = False
    key: str
    advance: str = "letters"
    _shifts: tuple[int, ...]

    def __init__(
        self, key: str, alphabet: Alphabet | str = LATIN, *, advance: str = "letters", scope: str = "all"
    ) -> None:
        super().__init__(alphabet, scope=scope)
        if isinstance(key, str) and is_digits(key) and self._takes_digits():
            shifts = [int(digit) % len(self.alphabet) for digit in key]
        else:
            shifts = positions(key, self.alphabet)
            key = "".join(self.alphabet.letters[shift] for shift in shifts)
        self._freeze(key=key, advance=one_of(ADVANCE_RULES, advance, "advance rule"), _shifts=tuple(shifts))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        """Five to eight different letters, without the first of the alphabet, which would shift nothing."""
        letters = alphabet.letters[1:]
        return "".join(chance.sample(letters, min(chance.randint(5, 8), len(letters))))

    def from_the_start(self, skipped: Callable[[], Iterable[bytes]]) -> Cipher:
        letters, period = self.alphabet.letters, len(self.key)

        def keyed(key: str) -> KeywordCipher:
            return type(self)(key, self.alphabet, advance=self.advance, scope=self.scope)

        # Each letter of the key's state is a constant plus or minus that letter at the start, so two runs solve for it.
        (zeros, phase), (ones, _) = (keyed(letter * period)._key_state_after(skipped()) for letter in letters[:2])
        wanted = self._plan(decrypt=True).key
        shifts = ((wanted[(i - phase) % period] - zeros[i]) * (ones[i] - zeros[i]) for i in range(period))
        return keyed("".join(letters[shift % len(letters)] for shift in shifts))

    def key_places(self) -> Sequence[str]:
        return self.key

    def unused_places(self, ciphertext: str) -> set[int]:
        period = len(self.key)
        is_letter = [self.alphabet.find(character) >= 0 for character in ciphertext[: 20 * period + 200]]
        steps = is_letter if self.advance == "all" else list(filter(None, is_letter))
        return {place for place in range(period) if not any(steps[place::period])}

    def _takes_digits(self) -> bool:
        return self.alphabet.find("0") >= 0

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _adding(self, letter_sign: int, key_sign: int, feedback: int = 0) -> Plan:
        size = len(self.alphabet)
        moved = tuple(letter_sign * x % size for x in range(size))
        return Plan(moved, tuple(key_sign * shift % size for shift in self._shifts), self.advance == "all", feedback)


class Vigenere(KeywordCipher):
    """Adds the repeating key to the text. A key of digits is a Gronsfeld key: each digit is a shift."""

    name = "vigenere"

    def _takes_digits(self) -> bool:
        return True

    def _plan(self, decrypt: bool) -> Plan:
        return self._adding(1, -1 if decrypt else 1)


class Beaufort(KeywordCipher):
    """Takes the text away from the repeating key, so it undoes itself."""

    name = "beaufort"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each plain letter is taken away from the key letter in the middle row, with a = 0."
        return pictures.Picture(caption, self._with_key_letters(secret, plain, lambda at, plain_at: at + plain_at))

    def _plan(self, decrypt: bool) -> Plan:
        return self._adding(-1, 1)


class Autokey(KeywordCipher):
    """Adds the key, and after it the plaintext itself. Under `advance="all"`, other characters add nothing."""

    name = "autokey"

    def _plan(self, decrypt: bool) -> Plan:
        sign = -1 if decrypt else 1
        return self._adding(1, sign, feedback=sign)

"""Ciphers that always send a letter to the same letter."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import index

from unshift.alphabets import ASCII, LATIN, Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import positions, whole_number
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.running import Plan
from unshift.errors import InvalidKey, UnshiftError, one_of, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

DIGIT_RULES = ("keep", "shift")


class Caesar(LetterCipher):
    """Moves each letter `key` places on. The key is any integer, or the letter that the first letter becomes."""

    name = "caesar"
    settings = ("alphabet", "digits", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"digits": DIGIT_RULES}
    key_hint = "with a whole number, such as 3"
    key: int
    digits: str = "keep"

    def __init__(
        self, key: int | str, alphabet: Alphabet | str = LATIN, *, digits: str = "keep", scope: str = "all"
    ) -> None:
        super().__init__(alphabet, scope=scope)
        shift = whole_number(key)
        if shift is None:
            shift = self.alphabet.find(key) if isinstance(key, str) else -1
            if shift < 0:
                cure = "give a whole number, such as 3, or one letter of the alphabet"
                raise InvalidKey(f"{quoted(key)} is not a Caesar key: {cure}")
        period = len(self.alphabet)
        if _rotates_digits(digits, self.alphabet):
            from math import lcm

            period = lcm(period, 10)
        self._freeze(key=shift % period, digits=digits)

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return str(chance.randrange(1, len(alphabet)))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return None  # The page has the wheel for it.

    def __hash__(self) -> int:
        # Quicker than hashing every field, and cracking looks shifts up all the time.
        return hash((self.key, self.alphabet.letters))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _plan(self, decrypt: bool) -> Plan:
        return _rotation(self.alphabet, self.key, self.key if self.digits == "shift" else 0, decrypt)


class _Rotation(LetterCipher):
    """A shift so common that it has a name."""

    settings = Caesar.settings
    choices = Caesar.choices
    _shift: ClassVar[int]
    digits: str = "keep"

    def __init__(self, alphabet: Alphabet | str | None = None, *, digits: str = "keep", scope: str = "all") -> None:
        super().__init__(alphabet, scope=scope)
        _rotates_digits(digits, self.alphabet)
        self._freeze(digits=digits)

    def _plan(self, decrypt: bool) -> Plan:
        return _rotation(self.alphabet, self._shift, self._shift if self.digits == "shift" else 0, decrypt)


class Rot13(_Rotation):
    """A shift of 13."""

    name = "rot13"
    _shift = 13


class Rot5(_Rotation):
    """A shift of 5 over the digits."""

    name = "rot5"
    _shift = 5
    alphabet = Alphabet("0123456789")

    @classmethod
    def worth_trying(cls, text: str) -> Iterable[tuple[Cipher, float]]:
        return [(cls(), 0.0)]


class Rot47(_Rotation):
    """A shift of 47 over the 94 visible ASCII characters."""

    name = "rot47"
    _shift = 47
    alphabet = ASCII


class Rot18(LetterCipher):
    """ROT13 for the letters and ROT5 for the digits."""

    name = "rot18"

    def __init__(self, alphabet: Alphabet | str = LATIN, *, scope: str = "all") -> None:
        super().__init__(alphabet, scope=scope)
        _rotates_digits("shift", self.alphabet)

    @classmethod
    def worth_trying(cls, text: str) -> Iterable[tuple[Cipher, float]]:
        return [(cls(), 0.0)]

    def _plan(self, decrypt: bool) -> Plan:
        return _rotation(self.alphabet, 13, 5, decrypt)


class Atbash(LetterCipher):
    """Reads the alphabet backwards: the first letter becomes the last."""

    name = "atbash"

    def _plan(self, decrypt: bool) -> Plan:
        return Plan(tuple(reversed(range(len(self.alphabet)))))


class Affine(LetterCipher):
    """Sends the letter at position x to position a·x + b."""

    name = "affine"
    key_hint = "with two whole numbers, such as 5,8"
    a: int
    b: int

    def __init__(self, a: int, b: int, alphabet: Alphabet | str = LATIN, *, scope: str = "all") -> None:
        from math import gcd

        super().__init__(alphabet, scope=scope)
        size = len(self.alphabet)
        try:
            self._freeze(a=index(a) % size, b=index(b) % size)
        except TypeError:
            raise InvalidKey(f"an affine key is two whole numbers, not {quoted(a)} and {quoted(b)}") from None
        if gcd(self.a, size) != 1:
            usable = ", ".join([str(other) for other in range(size) if gcd(other, size) == 1][:12])
            raise InvalidKey(
                f"the key's first number, a={a if abs(a) < 10**9 else self.a}, shares a factor with {size}, "
                f"so it could not be undone: use one of {usable}"
            )

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        from math import gcd

        size = len(alphabet)
        multipliers = [a for a in range(2, size - 1) if gcd(a, size) == 1]  # 1 and -1 would give simpler ciphers.
        return f"{chance.choice(multipliers or [size - 1])},{chance.randrange(1, size)}"

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        numbers: list[object] = [whole_number(part) for part in key.split(",")]
        if len(numbers) != 2 or None in numbers:
            raise InvalidKey(f"{quoted(key)} is not an affine key: give two whole numbers, such as 5,8")
        return numbers

    def _arguments(self) -> tuple[object, ...]:
        return (self.a, self.b)

    def _plan(self, decrypt: bool) -> Plan:
        size = len(self.alphabet)
        return _permutation(((self.a * x + self.b) % size for x in range(size)), decrypt)


class Substitution(LetterCipher):
    """Replaces the alphabet by another order of it. A keyword starts that order, and the unused letters follow."""

    name = "substitution"
    key_hint = "with a cipher alphabet, or a keyword such as zebras"
    key: str

    def __init__(self, key: str, alphabet: Alphabet | str = LATIN, *, scope: str = "all") -> None:
        super().__init__(alphabet, scope=scope)
        letters = self.alphabet.letters
        given = positions(key, self.alphabet)
        if len(given) == len(letters) and len(set(given)) < len(letters):
            twice = next(letters[x] for x in given if given.count(x) > 1)
            missing = next(letter for x, letter in enumerate(letters) if x not in given)
            raise InvalidKey(
                f"the key repeats {quoted(twice)} and lacks {quoted(missing)}, so it could not be undone: "
                "give each letter once"
            )
        self._freeze(key="".join(letters[x] for x in dict.fromkeys([*given, *range(len(letters))])))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        """No letter stands for itself."""
        key = list(alphabet.letters)
        while any(map(str.__eq__, key, alphabet.letters)):
            chance.shuffle(key)
        return "".join(key)

    def key_warning(self, typed: str) -> str | None:
        given, letters = positions(typed, self.alphabet), self.alphabet.letters
        twice = [letter for x, letter in enumerate(letters) if given.count(x) > 1]
        if not twice or abs(len(given) - len(letters)) > len(letters) // 6:
            return None
        return f"the key repeats {', '.join(twice)}, so it was taken as a keyword, for {self.key}: check it for a slip"

    def key_places(self) -> Sequence[str]:
        return self.key

    def unused_places(self, ciphertext: str) -> set[int]:
        present = set(map(self.alphabet.find, set(ciphertext)))
        absent = {place for place, letter in enumerate(self.key) if self.alphabet.find(letter) not in present}
        return absent if len(absent) > 1 else set()  # One missing letter has only one place left.

    def named_places(self, places: Sequence[int]) -> str:
        return f"the key for {' '.join(self.alphabet.letters[place] for place in places)}"

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if not (keyword := len(pictures.keyword_of(self.key))):
            return super().picture(secret, plain)
        caption = "The cipher alphabet starts with the keyword, less any repeated letters. The rest follow in order."
        return pictures.Picture(caption, pictures.key(list(zip(self.key, self.alphabet.letters, strict=True)), keyword))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    def _plan(self, decrypt: bool) -> Plan:
        return _permutation(map(self.alphabet.letters.index, self.key), decrypt)


def _rotates_digits(rule: str, alphabet: Alphabet) -> bool:
    if one_of(DIGIT_RULES, rule, "rule for digits") == "keep":
        return False
    if set(alphabet.letters) & set("0123456789"):
        raise UnshiftError(
            "this alphabet has digits, so they cannot also rotate by themselves: choose one or the other"
        )
    return True


def _rotation(alphabet: Alphabet, letters: int, digits: int, decrypt: bool) -> Plan:
    sign = -1 if decrypt else 1
    size = len(alphabet)
    first = sign * letters % size
    return Plan((*range(first, size), *range(first)), digits=sign * digits % 10)


def _permutation(images: Iterable[int], decrypt: bool) -> Plan:
    moved = tuple(images)
    return Plan(tuple(sorted(range(len(moved)), key=moved.__getitem__)) if decrypt else moved)

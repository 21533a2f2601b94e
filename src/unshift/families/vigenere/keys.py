"""The keys of Vigenère, Beaufort and autokey: a sequence of shifts, of each likely length."""

from array import array
from collections.abc import Iterator
from functools import cache, partial
from math import exp, inf, log

from unshift import priors
from unshift.alphabets import Alphabet
from unshift.families.shifts.keys import simplest
from unshift.families.vigenere.ciphers import Autokey, Beaufort, KeywordCipher, Vigenere
from unshift.native.kernels import Tableau
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import frames
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Shifts
from unshift.search.readers import LetterReader
from unshift.search.solving import solve
from unshift.search.spaces import KeySpace

_CHARACTERS_READ = 700  # 14 or so for each letter of the longest key.
_LETTERS_A_KEY_LETTER = 2.5  # With fewer, some key makes sense of any text.


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    # A pin says that a cipher letter always stands for one plain letter, which a key word does not do.
    if constraints.pins and not (constraints.is_named or constraints.key_length):
        return iter(())
    readers = map(LetterReader, frames(layer, constraints, layer.focus[:_CHARACTERS_READ]))
    return solve((space for reader in readers for space in _spaces(reader, constraints)), layer, constraints, budget)


def _spaces(reader: LetterReader, constraints: Constraints) -> Iterator[KeySpace]:
    frame, rules = reader.frame, reader.advancing_steps(constraints.advance)
    shifts = Shifts(bytes(frame.size), partial(_key_cost, reader))
    longest = constraints.longest_key((len(frame.letters) + frame.signs) / _LETTERS_A_KEY_LETTER, priors.LONGEST_KEY)
    for period in constraints.key_lengths(range(1, longest + 1)):
        for kind in (kind for kind in (Vigenere, Beaufort, Autokey) if kind.name in constraints.ciphers):
            for advance, steps in rules.items():
                cost = constraints.ciphers[kind.name] - log(priors.ADVANCE[advance]) * (len(rules) - 1)
                cost += 0 if constraints.key_length else _length_cost(period)
                rows, moving = _fed_back(reader, steps, period) if kind is Autokey else (reader.rows, steps)
                tableau = Tableau(_table(frame.size, kind is Beaufort), frame.size, rows, moving, period)
                yield KeySpace(reader, shifts, tableau, partial(_steps, kind, frame.alphabet, advance), cost)


@cache
def _table(size: int, is_beaufort: bool) -> bytes:
    """A row for each cipher letter, of what each shift makes of it. Then, for autokey, rows that add the shift."""
    sign = -1 if is_beaufort else 1
    taken = (sign * (letter - shift) % size for letter in range(size) for shift in range(size))
    return bytes([*taken, *((letter + shift) % size for letter in range(size) for shift in range(size))])


def _fed_back(reader: LetterReader, steps: "array[int]", period: int) -> tuple["array[int]", "array[int]"]:
    """Under an autokey, each plain letter is a known one, less or plus a letter of the key, or else just known."""
    size, rows, moving = reader.frame.size, reader.rows[:], steps[:]
    earlier: dict[int, tuple[int, int]] = {}
    for at in reader.letter_positions:
        step = steps[at]
        letter, sign = earlier.get(step - period, (0, step < period))
        letter, sign = earlier[step] = (rows[at] - letter) % size, -sign
        rows[at], moving[at] = letter + size * (sign > 0), step if sign else -1
    return rows, moving


def _length_cost(period: int) -> float:
    """Keys of up to 12 letters are about equally common, and longer ones ever rarer."""
    return log(15) + 2 * log(max(period / 12, 1))


def _key_cost(reader: LetterReader, key: bytes) -> float:
    """People choose words and numbers as keys more often than random letters."""
    word = _spelled(key, reader.frame.alphabet)
    costs = {"random": len(key) * log(reader.frame.size)}
    costs["word"] = reader.model.cost(word, spaced=False) if word.isalpha() else inf
    costs["digits"] = len(key) * log(10) if max(key) < 10 else inf
    least = min(costs.values())
    return least - log(sum(priors.KEY_WORDS[kind] * exp(least - cost) for kind, cost in costs.items()))


def _steps(kind: type[KeywordCipher], alphabet: Alphabet, advance: str, key: bytes) -> Steps:
    if kind is not Autokey:
        key = key[: (key + key).index(key, 1)]  # The rest only repeats it.
        if len(key) == 1:
            return simplest(1 if kind is Vigenere else len(alphabet) - 1, key[0], alphabet)
    return (kind(_spelled(key, alphabet), alphabet, advance=advance),)


def _spelled(key: bytes, alphabet: Alphabet) -> str:
    return "".join(map(alphabet.letters.__getitem__, key))

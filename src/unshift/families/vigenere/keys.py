"""The keys of Vigenère, Beaufort and autokey: a sequence of shifts, of each likely length."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import exp, inf, log

from unshift import priors
from unshift.alphabets import Alphabet
from unshift.ciphers.keys import shortest_period, spelled
from unshift.families.shifts.keys import simplest
from unshift.families.vigenere.ciphers import Autokey, Beaufort, KeywordCipher, Vigenere
from unshift.languages.keywords import is_listed
from unshift.native.kernels import Tableau, feed_back
from unshift.search.constraints import Constraints
from unshift.search.frames import frames
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Shifts
from unshift.search.readers import LetterReader, Reader
from unshift.search.spaces import KeySpace

_CHARACTERS_READ = 700  # 14 or so for each letter of the longest key.
_LETTERS_A_KEY_LETTER = 2.5  # With fewer, some key makes sense of any text.
_LETTERS_A_WORD_LETTER = 1.6  # A word costs far less than as many random letters.


def for_words(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    return spaces(layer, constraints, _LETTERS_A_WORD_LETTER)


def spaces(layer: Layer, constraints: Constraints, fewest_rows: float = _LETTERS_A_KEY_LETTER) -> Iterator[KeySpace]:
    # A pin says that a cipher letter always stands for one plain letter, which a repeating key does not do.
    if not constraints.pins or constraints.is_named or constraints.key_length:
        for frame in frames(layer, constraints, layer.focus[:_CHARACTERS_READ]):
            yield from _spaces(LetterReader(frame), constraints, fewest_rows)


class SpelledSpace(KeySpace):
    """Its keys are written as they are, so the list can say whether one is a word."""

    def words_of(self, key: bytes) -> tuple[str, ...]:
        word = spelled(key, self.reader.letters)
        is_word = len(set(key)) > 1 and (key in self.keywords or is_listed(self.reader.language, word))
        return (*self.other_words, *[word] * is_word)


def _spaces(reader: LetterReader, constraints: Constraints, fewest_rows: float) -> Iterator[KeySpace]:
    frame, rules = reader.frame, reader.advancing_steps(constraints.advance)
    for period in periods(len(frame.letters) + frame.signs, constraints, fewest_rows):
        shifts = Shifts(period, bytes(frame.size), partial(key_cost, reader), [bytes(range(frame.size))])
        for kind in (kind for kind in (Vigenere, Beaufort, Autokey) if kind.name in constraints.ciphers):
            for advance, steps in rules.items():
                cost = constraints.ciphers[kind.name] - log(priors.ADVANCE[advance]) * (len(rules) - 1)
                cost += 0 if constraints.key_length else length_cost(period)
                rows, moving = reader.rows[:], steps[:]
                if kind is Autokey:
                    feed_back(rows, moving, period, frame.size)
                tableau = Tableau(_table(frame.size, kind is Beaufort), frame.size, rows, moving, period)
                yield SpelledSpace(reader, shifts, tableau, partial(_steps, kind, frame.alphabet, advance), cost)


@cache
def _table(size: int, is_beaufort: bool) -> bytes:
    """A row for each cipher letter, of what each shift makes of it. Then, for autokey, rows that add the shift."""
    sign = -1 if is_beaufort else 1
    taken = (sign * (letter - shift) % size for letter in range(size) for shift in range(size))
    return bytes([*taken, *((letter + shift) % size for letter in range(size) for shift in range(size))])


def periods(letters: int, constraints: Constraints, fewest_rows: float = _LETTERS_A_KEY_LETTER) -> Sequence[int]:
    longest = constraints.longest_key(letters / fewest_rows, priors.LONGEST_KEY)
    return constraints.key_lengths(range(1, longest + 1)) if letters else ()


def length_cost(period: int) -> float:
    """Keys of up to 12 letters are about equally common, and longer ones ever rarer."""
    return log(15) + 2 * log(max(period / 12, 1))


def key_cost(reader: Reader, key: bytes) -> float:
    """People choose words and numbers as keys more often than random letters."""
    word = spelled(key, reader.letters)
    costs = {"random": len(key) * log(len(reader.letters))}
    costs["word"] = reader.model.cost(word, spaced=False) if word.isalpha() else inf
    costs["digits"] = len(key) * log(10) if max(key) < 10 else inf
    least = min(costs.values())
    return least - log(sum(priors.REPEATING_KEYS[kind] * exp(least - cost) for kind, cost in costs.items()))


def _steps(kind: type[KeywordCipher], alphabet: Alphabet, advance: str, key: bytes) -> Steps:
    if kind is not Autokey:
        key = shortest_period(key)
        if len(key) == 1:
            return simplest(1 if kind is Vigenere else len(alphabet) - 1, key[0], alphabet)
    return (kind(spelled(key, alphabet.letters), alphabet, advance=advance),)

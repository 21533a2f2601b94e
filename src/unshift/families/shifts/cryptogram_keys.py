"""The keys of a cryptogram: an arrangement of the alphabet."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from unshift.alphabets import Alphabet
from unshift.families.shifts.ciphers import Substitution
from unshift.native.kernels import Tableau
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.cribs import pinned
from unshift.search.frames import frames
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.parts import Arrangement, Part
from unshift.search.readers import LetterReader
from unshift.search.solving import solve
from unshift.search.spaces import KeySpace

_FEWEST_LETTERS = 8  # In fewer, a whole alphabet costs more than it could explain.


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    return solve(spaces(layer, constraints), layer, constraints, budget)


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for frame in frames(layer, constraints):
        pins = pinned(frame, constraints)
        if pins is not None and (len(frame.letters) >= _FEWEST_LETTERS or constraints.is_named or pins):
            used = sorted({*frame.letters, *pins})  # A pin binds the key even where the text lacks its letter.
            labels = bytes(map(used.index, frame.letters))
            limits = {used.index(letter): bytes([plain]) for letter, plain in pins.items()}
            if part := Arrangement(frame.size, len(used), labels).limited(limits):
                steps, cost = partial(_steps, frame.alphabet, used), constraints.ciphers[Substitution.name]
                yield relabelling(LetterReader(frame), part, labels, len(used), steps, cost)


def relabelling(
    reader: LetterReader, part: Part, labels: bytes, count: int, steps: Callable[[bytes], Steps], cost: float
) -> KeySpace:
    """The space in which a key is the plain letter for each of `count` labels, and the frame's letters have these."""
    size = reader.frame.size
    rows = array("i", [0 if code < size else code for code in reader.frame.codes])
    return KeySpace(reader, part, Tableau(bytes(range(size)), size, rows, reader.steps(labels), count), steps, cost)


def _steps(alphabet: Alphabet, used: Sequence[int], key: bytes) -> Steps:
    """Letters that the text lacks run on in order from the one before, as they do after a keyword."""
    image = dict(zip(key, used, strict=True))
    spare = [letter for letter in range(len(alphabet)) if letter not in used]
    for plain in range(len(alphabet)):
        if plain not in image:
            image[plain] = next((letter for letter in spare if letter > image.get(plain - 1, -1)), spare[0])
            spare.remove(image[plain])
    return (Substitution("".join(alphabet.letters[image[plain]] for plain in range(len(alphabet))), alphabet),)

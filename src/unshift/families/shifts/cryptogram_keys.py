"""The keys of a cryptogram: an arrangement of the alphabet."""

from array import array
from collections.abc import Callable, Iterator
from functools import partial

from unshift.alphabets import Alphabet
from unshift.ciphers.keys import spelled
from unshift.families.shifts.ciphers import Substitution
from unshift.native.kernels import Tableau
from unshift.native.spelling import inverted
from unshift.search.arrangements import Labels
from unshift.search.constraints import Constraints
from unshift.search.cribs import pinned
from unshift.search.frames import frames
from unshift.search.layers import Layer, Steps
from unshift.search.parts import Part
from unshift.search.readers import LetterReader
from unshift.search.spaces import KeySpace

_FEWEST_LETTERS = 8  # In fewer, a whole alphabet costs more than it could explain.


def spaces(layer: Layer, constraints: Constraints) -> Iterator[KeySpace]:
    for frame in frames(layer, constraints):
        pins = pinned(frame, constraints)
        if pins is None or not (len(frame.letters) >= _FEWEST_LETTERS or constraints.is_named or pins):
            continue
        # A pin binds the key even where the text lacks its letter.
        if part := Labels(frame.size, frame.letters).limited({at: bytes([plain]) for at, plain in pins.items()}):
            steps, cost = partial(_steps, frame.alphabet), constraints.ciphers[Substitution.name]
            yield relabelling(LetterReader(frame), part, frame.letters, frame.size, steps, cost)


def relabelling(
    reader: LetterReader, part: Part, labels: bytes, count: int, steps: Callable[[bytes], Steps], cost: float
) -> KeySpace:
    """The space in which a key is the plain letter for each of `count` labels, and the frame's letters have these."""
    size = reader.frame.size
    rows = array("i", [0 if code < size else code for code in reader.frame.codes])
    return KeySpace(reader, part, Tableau(bytes(range(size)), size, rows, reader.steps(labels), count), steps, cost)


def _steps(alphabet: Alphabet, key: bytes) -> Steps:
    return (Substitution(spelled(inverted(key, len(key)), alphabet.letters), alphabet),)

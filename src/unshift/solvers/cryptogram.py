"""Proposes keys for a cryptogram."""

from collections.abc import Iterator, Sequence
from math import inf

from unshift.alphabets import Alphabet
from unshift.analysis.coincidence import unevenness
from unshift.families.shifts.ciphers import Substitution
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import frames
from unshift.search.layers import Layer, Proposal

_FEWEST_LETTERS = 8  # In fewer, a whole alphabet costs more than it could explain.
_DOUBLES, _MOST_AGAINST_NO_DOUBLES = 0.02, 4.0  # A share of the pairs of letters, and nats.


def doubt(layer: Layer, constraints: Constraints) -> float:
    is_asked_for = constraints.is_named or constraints.pins
    if layer.layout.is_data or sum(layer.layout.letters.values()) < _FEWEST_LETTERS:
        return 8.0 if is_asked_for else inf
    return min(max(-unevenness(layer.focus), _lack_of_doubles(layer.focus)), 3.0 if is_asked_for else inf)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    from unshift.search.cribs import pinned
    from unshift.solvers.cryptogram_search import best_keys, trials_in

    coded = [(frame, pins) for frame in frames(layer, constraints) if (pins := pinned(frame, constraints)) is not None]
    for trial, keys in best_keys(trials_in(coded, constraints, constraints.ciphers["substitution"]), budget):
        for key in keys:
            cipher = _cipher(trial.frame.alphabet, trial.cipher_letters, key)
            yield Proposal((cipher,), trial.frame.language, trial.cost)


def _lack_of_doubles(text: str) -> float:
    """Writing doubles a letter now and then. A Playfair, whose letters are nearly as uneven, never does in a pair."""
    letters = "".join(filter(str.isalpha, text.lower()))
    if any(map(str.__eq__, letters[::2], letters[1::2])):
        return 0.0
    return min(_DOUBLES * len(letters) / 2, _MOST_AGAINST_NO_DOUBLES)


def _cipher(alphabet: Alphabet, cipher_letters: Sequence[int], key: bytes) -> Substitution:
    """Letters that the text lacks run on in order from the one before, as they do after a keyword."""
    image = dict(zip(key, cipher_letters, strict=True))
    spare = [letter for letter in range(len(alphabet)) if letter not in cipher_letters]
    for plain in range(len(alphabet)):
        if plain not in image:
            image[plain] = next((letter for letter in spare if letter > image.get(plain - 1, -1)), spare[0])
            spare.remove(image[plain])
    return Substitution("".join(alphabet.letters[image[plain]] for plain in range(len(alphabet))), alphabet)

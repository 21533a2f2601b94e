"""Keys for a short cryptogram, whose right key is too lonely a peak for annealing to find."""

from array import array
from collections.abc import Mapping

from unshift.native.beam import Beam
from unshift.native.scoring import Grams

_WORTH = (0, 2, 3, 4, 5, 6)  # Of a letter that ends a run of this many known ones.
_FORESIGHT = 12  # In 16ths: how much the letters that are still to come count.


def beam_keys(
    grams: Grams, codes: bytes, symbols: bytes, size: int, used: int, fixed: Mapping[int, int], width: int, count: int
) -> list[bytes]:
    """The `count` best keys by the letter model. The codes below `used` are the cipher letters."""
    beam = Beam(grams, codes, symbols, size, list(map(fixed.get, range(used))), width)
    unknown = set(range(used)) - fixed.keys()
    while unknown:
        letter = max(sorted(unknown), key=lambda letter: _evidence(codes, unknown - {letter}))
        unknown.remove(letter)
        waiting = sorted((_FORESIGHT * codes.count(other) for other in unknown), reverse=True)
        beam.settle(letter, array("i", waiting + [0] * size))
    return beam.best_keys(count)


def _evidence(codes: bytes, unknown: set[int]) -> int:
    """How much the model has to go on. The sooner that grows, the less likely the right key is to be dropped."""
    total = run = 0
    for code in codes:
        run = 0 if code in unknown else min(run + 1, len(_WORTH) - 1)
        total += _WORTH[run]
    return total

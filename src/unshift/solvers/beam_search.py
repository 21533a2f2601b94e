"""Keys for a short cryptogram, whose right key is too lonely a peak for annealing to find."""

from collections.abc import Mapping

from unshift.native.beam import Beam
from unshift.native.scoring import Grams

_WORTH = (0, 1, 3, 6, 8, 9)  # Of a letter that ends a run of this many known ones.


def beam_keys(
    grams: Grams, codes: bytes, symbols: bytes, size: int, used: int, fixed: Mapping[int, int], width: int, count: int
) -> list[bytes]:
    """The `count` best keys by the letter model. The codes below `used` are the cipher letters."""
    beam = Beam(grams, codes, symbols, size, list(map(fixed.get, range(used))), width)
    unknown = set(range(used)) - fixed.keys()
    while unknown:
        letter = max(sorted(unknown), key=lambda letter: _evidence(codes, unknown - {letter}))
        beam.settle(letter)
        unknown.remove(letter)
    return beam.best_keys(count)


def _evidence(codes: bytes, unknown: set[int]) -> int:
    """How much the model has to go on. The sooner that grows, the less likely the right key is to be dropped."""
    total = run = 0
    for code in codes:
        run = 0 if code in unknown else min(run + 1, len(_WORTH) - 1)
        total += _WORTH[run]
    return total

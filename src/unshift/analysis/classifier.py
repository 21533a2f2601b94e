"""Which cipher made a text, by a small fitted network. `docs/models.md` has its training and its format."""

import os
import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from math import exp
from operator import mul

from unshift.alphabets import Alphabet
from unshift.analysis.features import features
from unshift.analysis.profiles import Profile
from unshift.errors import UnshiftError

PATH = os.path.join(os.path.dirname(__file__), "classifier.model")
ONE = 256  # The network counts in whole numbers, so that every machine agrees.
PLAIN, NOISE = "plain", "noise"
# The classes of a cipher with a transposition, and that cipher.
CHAINS = {
    "shift+transposition": "caesar",
    "substitution+transposition": "substitution",
    "vigenere+transposition": "vigenere",
}
_SURPRISE = 0.004  # The share of texts that are like none in its training, of which it knows nothing.


class Classifier:
    def __init__(self, data: bytes) -> None:
        classes, alphabets, widths, packed = data.split(b"\n", 3)
        numbers = struct.unpack(f"<{len(packed) // 2}h", packed)
        rest = iter(numbers)

        def take(count: int) -> list[int]:
            return list(islice(rest, count))

        self.classes = classes.decode().split()
        self.profiles = [
            Profile(alphabet, take(len(alphabet)), take(len(alphabet) ** 2))
            for alphabet in map(Alphabet, alphabets.decode().split())
        ]
        sizes = pairwise(map(int, widths.split()))
        self._layers = [[take(inputs + 1) for _ in range(outputs)] for inputs, outputs in sizes]
        if len(self._layers[-1][-1]) != len(self._layers[-2]) + 1 or take(1):
            raise ValueError("it has the wrong size")

    def chances(self, statistics: Sequence[float]) -> dict[str, float]:
        values = [round(ONE * statistic) for statistic in statistics]
        for layer in self._layers:
            inputs = [ONE, *values]
            sums = [sum(map(mul, weights, inputs)) // ONE for weights in layer]
            values = [total if total > 0 else 0 for total in sums]
        most = max(sums)
        odds = [exp((total - most) / ONE) for total in sums]
        scale, least = (1 - _SURPRISE) / sum(odds), _SURPRISE / len(odds)
        return {name: least + scale * each for name, each in zip(self.classes, odds, strict=True)}


@cache
def classifier() -> Classifier:
    try:
        with open(PATH, "rb") as file:
            return Classifier(file.read())
    except (OSError, ValueError, struct.error) as error:
        raise UnshiftError(f"cannot read classifier.model ({error}): reinstall unshift") from None


def cipher_chances(text: str) -> dict[str, float]:
    """The chance of each cipher, and of the other classes above, if all are equally likely beforehand."""
    return dict(_chances(text))


@lru_cache(maxsize=32)
def _chances(text: str) -> dict[str, float]:
    return classifier().chances(features(text, classifier().profiles))

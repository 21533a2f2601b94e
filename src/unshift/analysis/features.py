"""The statistics of a text that the classifier reads. After any change here, run `tools/fit_classifier.py`."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import asinh, log, sqrt
from operator import eq, mul

from unshift.analysis.profiles import NO_LETTER, Profile
from unshift.languages.frequencies import coincidence
from unshift.languages.symbols import Translation
from unshift.utf8 import to_bytes

LONGEST_PERIOD = 20
_SAMPLE = 600  # Characters. More would tell the ciphers apart little better.
_SURELY_WHOLE = 2000  # Characters. A longer text may be a passage, whose length says nothing.
_FARTHEST = 60  # Apart, that two letters are compared.
_PROGRESS_SHOWN_BY, _SHOWS_ITS_PERIOD = 40, 120  # Letters.
_FOREIGN_LETTER, _AFFINE_KEY = 6.0, 6.0  # Nats.
_KINDS = "aAéx0 \n.,-{(_=+#·?!"
_PUNCTUATION = {".!?": ".", ",;:": ",", "-'\"’": "-", "{}": "{", "()[]<>": "(", "_": "_", "=": "=", "+/": "+"}
_NOT_LETTERS, _J = bytes([NO_LETTER]), 9


def features(text: str, profiles: Sequence[Profile]) -> list[float]:
    """Always as many numbers, mostly between -5 and 5."""
    sample = text.strip()[:_SAMPLE].replace("\r\n", "\n")
    profile = profile_for(sample, profiles)
    steps = profile.positions(sample)
    letters = steps.replace(_NOT_LETTERS, b"")
    visible = "".join(sample.split())
    is_letters = 2 * len(letters) > len(visible)
    whole = len(text) - profile.positions(text).count(NO_LETTER) if len(text) <= _SURELY_WHOLE else None
    # A repeating key over a to z passes over the other letters, which hides its period in their alphabet.
    periods, usual = list(_periods(letters, profile)), profiles[0]
    return [
        profile.size / 10,
        *(0 if whole is None else 1 if whole % divisor == 0 else -1 for divisor in (2, 3)),
        *_shape(sample),
        *_repeats(letters),
        *_repeats(visible[:200]),
        *_repeats(re.findall(r"\w+", sample)),
        *_repeats(re.findall("..", visible[:300])),
        *_blocks(letters),
        *_one_alphabet(letters, profile),
        *periods,
        *(periods if profile is usual else _periods(usual.positions(sample).replace(_NOT_LETTERS, b""), usual)),
        *_periods(steps if is_letters else to_bytes(sample)[:_SAMPLE], profile if is_letters else None),
        _progress(letters[:_PROGRESS_SHOWN_BY], profile, range(1, profile.size)),
        _progress(steps[:_PROGRESS_SHOWN_BY], profile, (1, profile.size - 1)),
    ]


def profile_for(text: str, profiles: Sequence[Profile]) -> Profile:
    """That of the alphabet which the letters are likeliest to be drawn from. The first serves ASCII."""
    if text.isascii():
        return profiles[0]

    def cost(profile: Profile) -> float:
        outside = profile.positions(text).count(NO_LETTER)
        return (len(text) - outside) * log(profile.size) + outside * _FOREIGN_LETTER

    def cost_under_a_key(profile: Profile) -> float:
        letters = profile.positions(text).replace(_NOT_LETTERS, b"")
        return cost(profile) - max(profile.gain(min(profile.affine_costs(letters)), len(letters)) - _AFFINE_KEY, 0)

    # Polish is shifted over a to z as often as over its own letters, and only the frequencies tell which.
    return min(dict.fromkeys([*sorted(profiles, key=cost)[:2], profiles[0]]), key=cost_under_a_key)


def _shape(text: str) -> Iterator[float]:
    """Which kinds of character the text has, and how they are laid out."""
    kinds, length = text.translate(_KIND_OF), len(text) + 1
    yield log(length)
    yield from (3 * sqrt(kinds.count(kind) / length) for kind in _KINDS)
    yield from (3 * sqrt(kinds.count(pair) / length) for pair in ("aA", " A", "a0", "0a", ".a", ",a", " ,", " .", "  "))
    yield from (kinds[:1] == "A", kinds[-1:] == ".", kinds[-1:] == "{", kinds[-1:] == "=")
    words = Counter(map(len, text.split()))
    yield from (log(len(text) / (words.total() + 1) + 1), 2 * coincidence(words.values()))
    yield from (3 * words[size] / (words.total() + 1) for size in (1, 2, 3, 5))
    points = sorted(map(ord, set(text))) or [0]
    yield from (log(1 + point) / 2 for point in (points[0], points[len(points) // 2], points[-1] - points[0]))


def _kind(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.isascii() else "é" if character.islower() else "x"
    if character.isdigit():
        return "0"
    if character in " \r\n\t":
        return " " if character == " " else "\n"
    if not character.isprintable():
        return "!" if character.isascii() else "?"
    listed = (kind for marks, kind in _PUNCTUATION.items() if character in marks)
    return next(listed, "#" if character.isascii() else "·")


_KIND_OF = Translation(_kind)


def _repeats(symbols: Sequence[Hashable]) -> Iterator[float]:
    """How unevenly the symbols are used, and whether their pairs and triples recur more than that explains."""
    counts, length = Counter(symbols), len(symbols)
    chance = coincidence(counts.values())
    yield from (log(length + 1), log(len(counts) + 1), log(chance + 0.005), log(max(counts.values(), default=0) + 1))
    yield _excess(sum(map(eq, symbols, symbols[1:])), length * chance)
    pairs = Counter(pairwise(symbols))
    yield _excess(_matches(pairs.values()), length * length / 2 * chance**2)
    triples = set(zip(symbols, symbols[1:], symbols[2:], strict=False))
    yield _excess(max(length - 2, 0) - len(triples), length * length / 2 * chance**3)


def _blocks(letters: bytes) -> Iterator[float]:
    """A cipher over blocks repeats those that start where a block does, and no others."""
    chance = coincidence(Counter(letters).values())
    for size, start in ((2, 0), (2, 1), (3, 0), (3, 1)):
        blocks = Counter(zip(*(letters[start + place :: size] for place in range(size)), strict=False))
        yield _excess(_matches(blocks.values()), blocks.total() ** 2 / 2 * chance**size)
    yield from (log(sum(map(eq, letters[start::2], letters[start + 1 :: 2])) + 0.3) for start in (0, 1))


def _one_alphabet(letters: bytes, profile: Profile) -> Iterator[float]:
    """How well the frequencies fit as they stand and under the best key of each kind, and then the letters' order."""
    size, length, costs = profile.size, len(letters), profile.affine_costs(letters)
    counts = [letters.count(x) for x in range(size)]
    in_any_order = sum(map(mul, sorted(counts, reverse=True), sorted(profile.costs)))
    shifted, mirrored, atbash, best = min(costs[1:size]), min(costs[size : 2 * size]), costs[2 * size - 1], min(costs)
    for cost in (costs[0], shifted, mirrored, atbash, best, in_any_order):
        yield from (_squashed(profile.gain(cost, length)), _squashed((cost - best) / 10))
    yield from (profile.gain(cost, length) / (length + 1) * 3 for cost in (best, in_any_order))
    a, b = profile.affine_keys[costs.index(best)]
    read = letters[:300].translate(bytes((a * x + b) % size for x in range(size)).ljust(256))
    yield from (profile.affinity(read, distance) / sqrt(length + 1) / 3 for distance in (1, 2, 3, 4, 5))
    yield profile.affinity(read[::-1], 1) / sqrt(length + 1) / 3
    # A two-square leaves some pairs as they are, and a square has no J.
    yield from (profile.affinity(letters[:300], 1) / sqrt(length + 1) / 3, letters.count(_J) == 0)
    # Under an autokey each letter is the sum of two, which favours some.
    yield from (asinh((count - length / size) / sqrt(length / size + 1)) for count in counts[:24])


def _periods(steps: bytes, profile: Profile | None) -> Iterator[float]:
    """Whether characters match more often at the multiples of some distance, and what kind of key would explain it."""
    counts = Counter(steps.replace(_NOT_LETTERS, b""))
    chance = 2 * _matches(counts.values()) / max(len(steps) * (len(steps) - 1), 1)
    ours, theirs = int.from_bytes(steps), int.from_bytes(steps.replace(_NOT_LETTERS, b"\xfe"))
    distances = range(1, min(len(steps), _FARTHEST + 1))
    matches = [(ours ^ theirs >> 8 * d).to_bytes(len(steps)).count(0, d) for d in distances]
    means = [(len(steps) - d) * chance for d in distances]
    excess = {p: _excess(sum(matches[p - 1 :: p]), sum(means[p - 1 :: p])) for p in range(2, LONGEST_PERIOD + 1)}
    periods = sorted(excess, key=excess.__getitem__, reverse=True)
    yield from (excess[periods[0]], excess[periods[1]], excess[periods[-1]], log(periods[0]), excess[2], excess[3])
    yield max(map(_excess, matches[1:12], means[1:12]), default=0.0)
    likely = periods[: 2 if len(steps) > _SHOWS_ITS_PERIOD else 5]
    gains = [profile.period_gains(steps, period) for period in likely] if profile else [(0.0, 0.0)]
    shifted, mirrored = map(max, zip(*gains, strict=True))
    yield from (_squashed(shifted), _squashed(mirrored), _squashed(shifted - mirrored))


def _progress(steps: bytes, profile: Profile, strides: Iterable[int]) -> float:
    """The gain from the best shift that grows by one of these strides at each place."""
    size, number = profile.size, int.from_bytes(steps.replace(_NOT_LETTERS, b"\x80"))
    ramps = (int.from_bytes(_ramp(size, stride)[: len(steps)]) for stride in strides)
    undone = ((number + ramp).to_bytes(len(steps)) for ramp in ramps)
    least = min(min(profile.shift_costs(each.translate(_remainders(size)))[:size]) for each in undone)
    return _squashed(profile.gain(least, len(steps) - steps.count(NO_LETTER)))


@cache
def _ramp(size: int, stride: int) -> bytes:
    return bytes(stride * at % size for at in range(_PROGRESS_SHOWN_BY))


@cache
def _remainders(size: int) -> bytes:
    return bytes(x % size for x in range(128)) + _NOT_LETTERS * 128


def _matches(counts: Collection[int]) -> int:
    """How many two of the things counted are alike."""
    total: int = sum(map(mul, counts, counts))
    return (total - sum(counts)) // 2


def _excess(count: float, mean: float) -> float:
    return asinh((count - mean) / sqrt(mean + 0.5))


def _squashed(nats: float) -> float:
    return asinh(nats / 4)

"""Reads a cover's bits in each way that might give Bacon's cipher or binary."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from math import log
from typing import NamedTuple
from unicodedata import normalize

from unshift import priors
from unshift.alphabets import LATIN
from unshift.codes.letter_codes import Bacon
from unshift.codes.number_codes import Binary
from unshift.hidden.bits import BY_THE_ALPHABET, Bits, carriers_in
from unshift.hidden.chance import bits_by_chance
from unshift.hidden.cover import FEWEST_LETTERS, Cover, Find
from unshift.languages.chances import length_cost
from unshift.languages.costs import least_noise_cost, text_cost

_GLANCE, _MOST_WEIGHED = 16, 120  # Letters of a message: to rule a way out, and to find where the message ends.
_SHORT_MARGIN = 3.0  # Nats that fewer letters than a glance must save.
_LEFTOVER_SAMPLE = 400  # Bits.
_ENCRYPTED = 3.0  # Nats against a message that is no words.
_SWITCH = 2.0  # Nats for each change between two marks that ordinary text has no use for.


class _TwoValued(NamedTuple):
    code: Bacon | Binary
    cost: float
    width: int
    meanings: dict[str, str]

    def read(self, bits: str) -> str:
        """As far as the groups mean anything."""
        groups = (bits[at : at + self.width] for at in range(0, len(bits), self.width))
        return "".join(map(self.meanings.__getitem__, takewhile(self.meanings.__contains__, groups)))


def bits(cover: Cover) -> Iterator[Find]:
    for dialect, share in priors.BITS_IN.items():
        places = carriers_in(cover.text, dialect)
        carriers = list(places.values())
        if len(carriers) < 5 * _fewest(cover):
            continue
        for marks, marks_share in (_halves() if dialect in BY_THE_ALPHABET else {"": 1.0}).items():
            way, cost = Bits(dialect=dialect, marks=marks), -log(share * marks_share)
            read = "".join(way.values(carriers))
            if dialect in ("invisible", "line-ends"):  # These are odd in themselves, so any code may be tried on them.
                bare = "".join(character for at, character in enumerate(cover.text) if at not in places)
                chance = bits_by_chance(read, 8) + _SWITCH * (read.count("01") + read.count("10"))
                yield Find((way,), cost, chance, least_noise_cost(read), bare)
            elif "0" in read and "1" in read:
                for find in _coded(cover, way, cost, read):
                    yield find._replace(bare_cover=normalize("NFKC", cover.text)) if dialect == "typeface" else find


def _fewest(cover: Cover) -> int:
    return 2 if cover.is_named else FEWEST_LETTERS


@cache
def _halves() -> dict[str, float]:
    """Ways to part the alphabet: in the middle, into vowels and consonants, or into runs of one length."""
    runs = ("".join(letter for at, letter in enumerate(LATIN.letters) if at // size % 2) for size in range(1, 13))
    return {"": 0.4, "aeiou": 0.15, "aeiouy": 0.05} | dict.fromkeys(runs, 0.4 / 12)


def _coded(cover: Cover, way: Bits, cost: float, bits: str) -> Iterator[Find]:
    """The cover often goes on after the message, which ends where the two together are cheapest."""
    for reader in _readers():
        width, head = reader.width, reader.read(bits[: reader.width * _GLANCE])
        if len(head) < _fewest(cover) or not (cover.is_named or _may_be_meant(cover, head, bits, width)):
            continue
        message = reader.read(bits)
        ends = [*range(_fewest(cover), min(len(message), _MOST_WEIGHED)), len(message)]
        end = min(ends, key=lambda end: _meant(cover, message[:end]) + _leftover(bits[width * end :]))
        for length in dict.fromkeys([end, len(message) if width * len(message) == len(bits) else end]):
            count = width * length if width * length < len(bits) else None
            steps = (Bits(count, dialect=way.dialect, marks=way.marks), reader.code)
            stated = cost + reader.cost + (length_cost(length) if count else 0.0)
            # A plain ending is cheap by chance too, and must not make a longer message seem the better.
            in_two = bits_by_chance(bits[: width * end], width) + _leftover(bits[width * end : count])
            yield Find(steps, stated, min(in_two, bits_by_chance(bits[:count], width)), _meant(cover, message[:length]))


def _may_be_meant(cover: Cover, head: str, bits: str, width: int) -> bool:
    for start, margin in ((head[: _GLANCE // 2], _SHORT_MARGIN), (head, _SHORT_MARGIN * (len(head) < _GLANCE))):
        least, carriers = _meant(cover, start) + margin, bits[: width * len(start)]
        if len(carriers) * log(2) > least and bits_by_chance(carriers, width) > least:
            return True
    return False


def _meant(cover: Cover, message: str) -> float:
    if message.isalpha() and message.isupper():
        return min(cover.meant(message), len(message) * log(len(LATIN)) + _ENCRYPTED)
    return min(text_cost(message, cover.language), least_noise_cost(message) + _ENCRYPTED)


def _leftover(bits: str) -> float:
    return bits_by_chance(bits[:_LEFTOVER_SAMPLE], 5) * max(len(bits) / _LEFTOVER_SAMPLE, 1)


@cache
def _readers() -> list[_TwoValued]:
    readers = []
    for marks, share in (("", 0.8), ("10", 0.2)):
        for dialect in Bacon.choices["dialect"]:
            table = Bacon(dialect=dialect, marks=marks or "01").table()
            letters = {group: letter for letter, group in reversed(table.items())}
            readers.append(_TwoValued(Bacon(dialect=dialect, marks=marks), -log(0.35 * share), 5, letters))
        for dialect, width, code_share in (("usual", 8, 0.25), ("7", 7, 0.05)):
            code = Binary(dialect=dialect, marks=marks)
            characters = {group: character for character, group in code.table().items()}
            readers.append(_TwoValued(code, -log(code_share * share), width, characters))
    return readers

"""The index of coincidence, of a whole text and of its columns."""

from functools import cache
from typing import NamedTuple

from unshift.alphabets import Alphabet
from unshift.languages import Language
from unshift.languages.model import model_of

LONGEST_PERIOD = 20


class Period(NamedTuple):
    period: int
    index_of_coincidence: float


def coincidence(counts: list[int]) -> float:
    total = sum(counts)
    return sum(count * (count - 1) for count in counts) / max(total * (total - 1), 1)


def positions_of(text: str, alphabet: Alphabet, advance: str) -> bytes:
    """For each step of a key word, the position in the alphabet of the character that it meets, or 255."""
    positions = text.translate({ord(character): alphabet.find(character) % 256 for character in set(text)})
    return positions.encode("latin-1").replace(b"\xff", b"\xff" if advance == "all" else b"")


def columns_of(positions: bytes, period: int, size: int) -> list[list[int]]:
    """The letter counts under each letter of a key of this length."""
    return [list(map(positions[start::period].count, range(size))) for start in range(period)]


def period_of(columns: list[list[int]]) -> Period:
    return Period(len(columns), sum(map(coincidence, columns)) / len(columns))


@cache
def usual_coincidence(language: Language, alphabet: Alphabet) -> float:
    return sum(share * share for share in model_of(language).frequencies(alphabet.letters))

"""Labels each character of a message as plain, as read by one of some keys, or as unread, by the cheapest path."""

from collections import namedtuple
from collections.abc import Iterable
from math import log

from unshift import priors
from unshift.languages import Language
from unshift.languages.model import UNIT
from unshift.native.paths import cheapest_path
from unshift.reading.prices import Characters

UNREAD, PLAIN, KEYED = -1, 0, 1  # Any other keys follow.

Stretch = namedtuple("Stretch", "start end label")
# One way for a label to read the text: its row of prices, and what each stretch of it costs to open, in nats.
Row = namedtuple("Row", "label prices opening", defaults=[0.0])


def labelled(characters: Characters, rows: list[Row], change: float = 0.0) -> list[Stretch]:
    """Each change of label costs `change` nats, and more where the text shows no break."""
    rows = rows + [Row(UNREAD, prices) for prices in characters.as_ciphertext()]
    return joined(Stretch(start, end, row.label) for start, end, row in cheapest_rows(characters, rows, change))


def reads_throughout(plaintext: str, ciphertext: str, language: Language) -> bool:
    """Whether no stretch that a key has replaced is better left as it was, or taken for another ciphertext."""
    characters, extra = Characters(plaintext), -log(priors.UNREADABLE_PART / priors.PLAIN_BESIDE)
    rows = [Row(KEYED, prices, -extra) for prices in characters.as_writing(language)]
    rows += [Row(PLAIN, prices, -extra) for prices in Characters(ciphertext).as_writing(language)]
    return [label for _, _, label in labelled(characters, rows, -log(priors.UNREADABLE_PART))] == [KEYED]


def cheapest_rows(characters: Characters, rows: list[Row], change: float = 0.0) -> list[tuple[int, int, Row]]:
    openings = [round(UNIT * (change + row.opening)) for row in rows]
    path = cheapest_path(b"".join(row.prices for row in rows), openings, characters.changes)
    return [(start, end, rows[index]) for start, end, index in path]


def joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    """Neighbours of the same label become one stretch."""
    result: list[Stretch] = []
    for start, end, label in stretches:
        result.append(Stretch(result.pop().start if result and result[-1].label == label else start, end, label))
    return result

"""What all codes share: dialects, quotes around the text, and the tests that rule a code out cheaply."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from itertools import permutations

from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.errors import UnshiftError, one_of, quoted, too_long

GLANCE = 160  # Characters: enough to rule most codes out.
_LONGEST_WHOLE = 1000  # Characters. A longer opening may have been cut off in mid-token.
_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32), 127])
_TOP_BITS = b"0" * 128 + b"1" * 128
_FEWEST_XORED_BYTES, _LONGEST_PERIOD = 8, 64
_USUAL_PAIRS = {"01": 1.0, "10": 2.0, "AB": 2.0, "ab": 2.0}
_OTHER_PAIR = 6.0


class Code(WholeCipher):
    """A disguise with no secret. `dialect` and `marks` settle what the text cannot say for itself."""

    mark_count: int = 0
    dialect: str = "usual"
    marks: str = ""

    def __init__(self, *, dialect: str = "usual", marks: str = "", scope: str = "all") -> None:
        super().__init__(scope=scope)
        one_of(self.choices.get("dialect", ("usual",)), dialect, f"dialect of {self.name}")
        self._freeze(dialect=dialect, marks=self._checked_marks(marks))

    def table(self) -> dict[str, str]:
        """Each character's token, if the code writes them one at a time."""
        return {}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        """Each token of a message or its opening, beside what it stands for."""
        return []

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if not self.table():
            return None
        caption = "Each character is written as its token. The table marks those that this text uses."
        return pictures.Picture(caption, pictures.tokens(self.tokens(secret)), pictures.table(self.table()))

    def _checked_marks(self, marks: str) -> str:
        if marks == "":
            return marks
        if not self.mark_count:
            raise UnshiftError(f"--marks does not apply to {self.name}: leave it out")
        marks = without_selectors(marks) if isinstance(marks, str) else ""
        if not len(marks) == len(set(marks)) == self.mark_count or any(map(str.isspace, marks)):
            example = "XY" if self.mark_count == 2 else "ADFGX"
            raise UnshiftError(
                f"{self.name} needs {self.mark_count} different marks, not {quoted(marks)}: try {example}"
            )
        return marks

    def _readable_again(self, result: bytes) -> bytes:
        if len(result) > self.limit:
            raise too_long(f"reading {self.name}", "split the text into smaller ones", self.limit)
        return result


def may_be_cut(text: str) -> bool:
    return len(text) > _LONGEST_WHOLE


def unquoted(text: str, is_cut: bool = False) -> str:
    """What stands between the quotes, if the text is in quotes or in Python's b'...'. Else the text itself."""
    body = text.strip()
    is_literal = body.startswith(("b'", 'b"'))
    opening, inside = body[is_literal : is_literal + 1], body[is_literal + 1 :]
    closing = {"'": "'", '"': '"', "“": "”", "‘": "’", "`": "`"}.get(opening)
    if not closing or not (is_cut or inside.endswith(closing)):
        return text
    inside = inside.removesuffix(closing)
    return re.sub(r"\\([\\'nr])", _escaped, inside) if is_literal and "\\" in inside else inside


def _escaped(escape: re.Match[str]) -> str:
    return {"n": "\n", "r": "\r"}.get(escape[1], escape[1])


def without_selectors(text: str) -> str:
    """The text without the invisible character that asks for a symbol to be drawn as an emoji."""
    return text.replace("\ufe0f", "")


def is_text(data: bytes) -> bool:
    """Whether these bytes open a text: UTF-8 without control characters."""
    try:
        length = codecs.utf_8_decode(data, "strict", False)[1]
    except UnicodeDecodeError:
        return False
    return length > len(data) * 0.9 and len(data.translate(None, _CONTROLS)) == len(data)


def may_be_xored_text(data: bytes) -> bool:
    """Whether the top bits repeat. A text's are nearly all alike, so under XOR they show the key's period."""
    if len(data) < _FEWEST_XORED_BYTES:
        return False
    bits = int(data.translate(_TOP_BITS), 2)
    for period in range(1, min(len(data) // 2, _LONGEST_PERIOD) + 1):
        pairs = len(data) - period
        if 4 * ((bits ^ bits >> period) & ((1 << pairs) - 1)).bit_count() <= pairs:
            return True
    return False


def mark_pairs(text: str) -> Iterator[tuple[str, float]]:
    """Each two symbols that the text may be written in, both ways round, with the cost of naming them."""
    head = text[:GLANCE]
    if len(head) < 12 or len(set(head)) > 12:
        return
    visible = "".join(without_selectors(head).split())
    # The separator can be commoner than a mark.
    counts = sorted(((visible.count(symbol), symbol) for symbol in set(visible)), reverse=True)[:3]
    if sum(count for count, _ in counts) < 0.8 * len(visible):
        return
    for (first_count, first), (second_count, second) in permutations(counts, 2):
        if first_count + second_count >= 0.5 * len(visible):
            yield first + second, _USUAL_PAIRS.get(first + second, _OTHER_PAIR)


def shortness_cost(tokens: int, fewest: int) -> float:
    """Any few numbers or letters are a word in some code, and hardly anyone encodes so little."""
    return 2.5 * max(fewest - tokens, 0)

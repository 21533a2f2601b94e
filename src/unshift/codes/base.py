"""What all codes share: dialects, quotes around the text, and the tests that rule a code out cheaply."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

from unshift.ciphers import pictures
from unshift.ciphers.base import WholeCipher
from unshift.ciphers.scopes import Splitter
from unshift.codes.files import has_signature
from unshift.codes.numerals import with_digits
from unshift.codes.reader import Tokens, plain, with_symbols
from unshift.errors import UnshiftError, one_of, quoted, too_long
from unshift.utf8 import to_bytes

_LONGEST_WHOLE = 1000  # Characters. A longer opening may have been cut off in mid-token.
_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32), 127])
_TOP_BITS = b"0" * 128 + b"1" * 128
_FEWEST_XORED_BYTES, _FEWEST_SHIFTED_BYTES, _LONGEST_PERIOD = 8, 12, 64
_STAND_INS = "\ue000\ue001\ue002\ue003\ue004\ue005"


class Code(WholeCipher):
    """A disguise with no secret. `dialect` and `marks` settle what the text cannot say for itself."""

    mark_count: int = 0
    is_in_digits = False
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
        caption, tokens = "Each character is written as its token.", pictures.tokens(self.tokens(secret))
        if not self.marks.isprintable():
            return pictures.Picture(f"{caption} The marks themselves are invisible.", tokens)
        caption += " The table marks those that this text uses."
        return pictures.Picture(caption, tokens, pictures.table(self.table()))

    def _read_one_by_one(self, pattern: str, secret: str) -> pictures.Part:
        """Each match of the pattern, beside what it stands for by itself."""
        pieces = []
        for piece in re.findall(pattern, secret)[: pictures.MOST_TOKENS + 1]:
            with suppress(UnshiftError):  # An opening may end in mid-piece.
                pieces.append((piece, pictures.readable(self._decrypt(to_bytes(piece)))))
        return pictures.tokens(pieces)

    def _checked_marks(self, marks: str) -> str:
        if marks == "":
            return marks
        if not self.mark_count:
            raise UnshiftError(f"--marks does not apply to {self.name}: leave it out")
        marks = marks.replace("\ufe0f", "") if isinstance(marks, str) else ""
        each = _words(marks, self.mark_count) or marks
        if not len(each) == len(set(each)) == self.mark_count or not all(each) or any(map(str.isspace, marks)):
            example = (
                "XY or dit,dah" if self.mark_count == 2 else {4: "ACGT", 5: "ADFGX"}.get(self.mark_count, "ADFGVX")
            )
            raise UnshiftError(
                f"{self.name} needs {self.mark_count} different marks, not {quoted(marks)}: try {example}"
            )
        return marks

    @property
    def _symbols(self) -> str:
        """The marks, one character each. Words have stand-ins."""
        return _STAND_INS[: self.mark_count] if _words(self.marks, self.mark_count) else self.marks

    def _as_read(self, text: str) -> str:
        """The text with its marks as `_symbols`, or its numbers as digits, whatever they were written in."""
        text = plain(text, self.marks)
        if words := _words(self.marks, self.mark_count):
            return with_symbols(text, words, self._symbols)
        return with_digits(text) if self.is_in_digits and not self.marks else text

    def _as_written(self, text: str) -> str:
        """The reverse, for marks that are words. Hyphens join those of one token."""
        if not (words := _words(self.marks, self.mark_count)):
            return text
        spelled = {symbol: word.split("/")[0] for symbol, word in zip(self._symbols, words, strict=True)}
        hyphen = "_" if "-" in self.marks else "-"
        return re.sub(f"[{self._symbols}]+", lambda token: hyphen.join(map(spelled.__getitem__, token[0])), text)

    def _opens(self, data: bytes) -> bool:
        """Whether it gives a text, or bytes that may hide one."""
        try:
            inside = self._decrypt(data)
        except UnshiftError:
            return False
        return is_text(inside) or may_hide_something(inside)

    def _pieces(self, data: bytes) -> list[bytes]:
        """The stretches of the scope."""
        return [piece for inside, piece in Splitter(self.scope).split(data) if inside]

    def _unless_faulty(self, read: Tokens) -> Tokens:
        if read.fault:
            marks = ", or name its symbols with --marks" if self.mark_count and not self.marks else ""
            raise self._refusal(f"{quoted(read.fault, 20)} stands for nothing", f"Try `unshift crack`{marks}")
        return read

    def _readable_again(self, result: bytes) -> bytes:
        if len(result) > self.limit:
            raise too_long(f"reading {self.name}", "split the text into smaller ones", self.limit)
        return result


def _words(marks: str, count: int) -> list[str]:
    """Empty unless the marks are words, which commas part."""
    return marks.split(",") if len(marks) != count and "," in marks else []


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


def is_text(data: bytes) -> bool:
    """Whether these bytes open a text: UTF-8 without control characters."""
    try:
        length = codecs.utf_8_decode(data, "strict", False)[1]
    except UnicodeDecodeError:
        return False
    return length > len(data) * 0.9 and len(data.translate(None, _CONTROLS)) == len(data)


def may_hide_something(data: bytes) -> bool:
    """Whether bytes that are no text are worth a look: a file, or a text under XOR or a shift."""
    return has_signature(data) or _may_be_xored_text(data) or _may_be_shifted_text(data)


def _may_be_shifted_text(data: bytes) -> bool:
    """Whether the bytes keep to half of the circle, as ASCII does."""
    values = sorted(set(data))
    gaps = ((after - before) % 256 for before, after in zip(values, values[1:] + values[:1], strict=True))
    return len(data) >= _FEWEST_SHIFTED_BYTES and max(gaps) > 128


def _may_be_xored_text(data: bytes) -> bool:
    """Whether the top bits repeat. A text's are nearly all alike, so under XOR they show the key's period."""
    if len(data) < _FEWEST_XORED_BYTES:
        return False
    bits = int(data.translate(_TOP_BITS), 2)
    for period in range(1, min(len(data) // 2, _LONGEST_PERIOD) + 1):
        pairs = len(data) - period
        if 4 * ((bits ^ bits >> period) & ((1 << pairs) - 1)).bit_count() <= pairs:
            return True
    return False


def shortness_cost(tokens: int, fewest: int) -> float:
    """Any few numbers or letters are a word in some code, and hardly anyone encodes so little."""
    return 2.5 * max(fewest - tokens, 0)

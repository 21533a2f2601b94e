"""The base of the codes that spell a text letter by letter, from a table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, groupby

from unshift.alphabets import composed
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, may_be_cut, shortness_cost, unquoted
from unshift.codes.gaps import WORD_MARKS, Spacing
from unshift.codes.numerals import with_digits
from unshift.codes.reader import SLIP_COST, Tokens, plain
from unshift.errors import UnshiftError, quoted
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

A_TO_Z = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_MOST_NAMED = 40
_TWO_WORD_MARKS = 15.0  # Where the gaps part the words, a 0 is a letter and not another space.


class LetterCode(Code):
    """A subclass gives its `_table`, the `_pattern` of a token, and its `_guesses` at a text's dialect."""

    limit = 4 << 20
    letter_gap: ClassVar[str] = " "
    word_gap: ClassVar[str] = " / "
    also_read: ClassVar[Mapping[str, str]] = {}  # Tokens that `encrypt` does not write.
    fewest_tokens: ClassVar[int] = 3  # That a message is likely to have.

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        is_cut, bare = may_be_cut(text), _outside_literal(text, may_be_cut(text))
        for code, cost in cls._guesses(with_digits(plain(bare)) if cls.is_in_digits else bare):
            read = code._read(text, is_cut)
            if len(read.meanings) < 2 or read.fault or not code._is_plausible(read.tokens):
                continue
            spacing = Spacing(read.gaps, cls.letter_gap, cls.word_gap)
            cost += _TWO_WORD_MARKS * (" " in read.meanings.values() and " " in spacing.meanings())
            cost += SLIP_COST * len(read.slips) + shortness_cost(len(read.tokens), cls.fewest_tokens)
            yield code, cost + spacing.cost()

    def table(self) -> dict[str, str]:
        return {letter: self._as_written(token) for letter, token in self._table().items()}

    def tokens(self, text: str) -> list[tuple[str, str]]:
        read = self._read(text, may_be_cut(text))
        between = zip(read.gaps, Spacing(read.gaps, self.letter_gap, self.word_gap).meanings(), strict=True)
        letters = [*((self._as_written(token), read.meanings[token]) for token in read.tokens), ("", "")]
        return [pair for pair in chain.from_iterable(zip(between, letters, strict=True)) if pair[1]]

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        if decrypt:
            return [remark for piece in self._pieces(data) for remark in self._read(to_text(piece)).remarks(self.name)]
        # A round trip also shows the punctuation that is written, and then read as a separator.
        table, given = self.table(), Counter(composed(to_text(data)))
        try:
            back = Counter(to_text(self.decrypt(self.encrypt(data))))
        except UnshiftError:
            return ["decrypt cannot read this result back: take the punctuation out of the text"]
        lost = [c for c, count in given.items() if sum(back[form] for form in {c, self._capital(c)}) < count]
        dropped = [c for c in lost if not c.isspace() and self._capital(c) not in table]
        return [f"dropped: {' '.join(dropped[:_MOST_NAMED])}{' ...' * (len(dropped) > _MOST_NAMED)}"] if dropped else []

    @classmethod
    def _guesses(cls, text: str) -> Iterable[tuple[LetterCode, float]]:
        """The dialects that a glance at the text allows, each with its cost."""
        raise NotImplementedError

    def _pattern(self, text: str) -> str:
        raise NotImplementedError

    def _prepared(self, text: str) -> str:
        """The text with whatever its writer did differently throughout put right."""
        return text

    def _spelling(self, token: str) -> str:
        """The token as the table has it."""
        return token

    def _is_plausible(self, tokens: Sequence[str]) -> bool:
        return True

    def _is_mark(self, character: str) -> bool:
        """Whether tokens are made of this character, so that it cannot also stand for itself."""
        return character in self._symbols or (self.is_in_digits and not self.marks and character.isdecimal())

    def _table(self) -> dict[str, str]:
        raise NotImplementedError

    def _read(self, text: str, is_cut: bool = False) -> Tokens:
        text = self._prepared(self._as_read(_outside_literal(text, is_cut)))
        # Of two letters that share a token, the first is read.
        letters = {**self._also_read(), **{token: letter for letter, token in reversed(self._table().items())}}
        return Tokens(
            text, self._pattern(text), lambda token: letters.get(self._spelling(token)), self._is_mark, is_cut
        )

    def _also_read(self) -> Mapping[str, str]:
        return self.also_read

    def _decrypt(self, data: bytes) -> bytes:
        read = self._unless_faulty(self._read(to_text(data)))
        between = Spacing(read.gaps, self.letter_gap, self.word_gap).meanings()
        letters = chain(map(read.meanings.__getitem__, read.tokens), [""])
        return to_bytes(self._as_written("".join(chain.from_iterable(zip(between, letters, strict=True)))))

    def _encrypt(self, data: bytes) -> bytes:
        table, text = self._table(), composed(to_text(data))
        text = text.translate({ord(character): self._known(character, table) for character in dict.fromkeys(text)})
        punctuation_gap = self.letter_gap if self.letter_gap.isspace() else ""

        @cache
        def spelled(word: str) -> str:
            runs = groupby(word, table.__contains__)
            return punctuation_gap.join(
                self.letter_gap.join(map(table.__getitem__, run)) if known else "".join(run) for known, run in runs
            )

        written = re.sub(r"[^\r\n]+", lambda line: self.word_gap.join(map(spelled, line[0].split())), text)
        return self._readable_again(to_bytes(self._as_written(self._finished(written))))

    def _finished(self, written: str) -> str:
        return written

    def _capital(self, character: str) -> str:
        return character.upper()

    def _known(self, character: str, table: Mapping[str, str]) -> str:
        """The character as the code can write it: a capital, if need be without its accent."""
        if (capital := self._capital(character)) in table:
            return capital
        if character in WORD_MARKS + self.letter_gap:
            return " "
        if not character.isalpha() and not self._is_mark(character):
            return character
        from unicodedata import combining, normalize

        bare = "".join(part for part in normalize("NFD", capital) if not combining(part))
        if not all(letter in table for letter in bare):
            raise UnshiftError(f"{self.name} cannot write {quoted(character)}: spell it out in the code's letters")
        return bare


def _outside_literal(text: str, is_cut: bool) -> str:
    """The text without Python's b'...'. Other quotes are punctuation, and stay."""
    return unquoted(text, is_cut) if text.lstrip().startswith(("b'", 'b"')) else text

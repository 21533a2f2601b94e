"""The base of the codes that spell a text letter by letter, from a table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, groupby

from unshift.alphabets import composed
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, may_be_cut, shortness_cost, unquoted, without_selectors
from unshift.codes.gaps import WORD_MARKS, Spacing, split
from unshift.errors import UnshiftError, quoted
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

A_TO_Z = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_MOST_NAMED = 40
_TWO_WORD_MARKS = 15.0  # Where the gaps part the words, a 0 is a letter and not another space.


class LetterCode(Code):
    """A subclass gives its `table`, the `_pattern` of a token, and its `_guesses` at a text's dialect."""

    limit = 4 << 20
    letter_gap: ClassVar[str] = " "
    word_gap: ClassVar[str] = " / "
    also_read: ClassVar[Mapping[str, str]] = {}  # Tokens that `encrypt` does not write.
    fewest_tokens: ClassVar[int] = 3  # That a message is likely to have.

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        is_cut = may_be_cut(text)
        for code, cost in cls._guesses(_outside_literal(text, is_cut)):
            tokens, gaps, meanings = code._read(text, is_cut)
            if len(meanings) < 2 or None in meanings.values() or not code._is_plausible(tokens):
                continue
            spacing = Spacing(gaps, cls.letter_gap, cls.word_gap)
            if not code._stray(spacing.meanings()):
                cost += _TWO_WORD_MARKS * (" " in meanings.values() and " " in spacing.meanings())
                yield code, cost + spacing.cost() + shortness_cost(len(tokens), cls.fewest_tokens)

    def tokens(self, text: str) -> list[tuple[str, str]]:
        tokens, gaps, meanings = self._read(text, may_be_cut(text))
        between = zip(gaps, Spacing(gaps, self.letter_gap, self.word_gap).meanings(), strict=True)
        letters = [*((token, meanings[token] or "") for token in tokens), ("", "")]
        return [pair for pair in chain.from_iterable(zip(between, letters, strict=True)) if pair[1]]

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        if decrypt:
            return []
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
        return character in self.marks

    def _read(self, text: str, is_cut: bool) -> tuple[list[str], list[str], dict[str, str | None]]:
        """The tokens, the gaps around them, and what each token means, if anything."""
        text = self._prepared(without_selectors(_outside_literal(text, is_cut)))
        tokens, gaps = split(self._pattern(text), text)
        if is_cut and tokens:
            tokens, gaps = tokens[:-1], [*gaps[:-2], ""]
        # Of two letters that share a token, the first is read.
        letters = {**self.also_read, **{token: letter for letter, token in reversed(self.table().items())}}
        return tokens, gaps, {token: letters.get(self._spelling(token)) for token in dict.fromkeys(tokens)}

    def _stray(self, between: Iterable[str]) -> str:
        """The first gap that holds more than punctuation."""
        strays = (gap for gap in dict.fromkeys(between) if any(c.isalpha() or self._is_mark(c) for c in gap))
        return next(strays, "")

    def _decrypt(self, data: bytes) -> bytes:
        tokens, gaps, meanings = self._read(to_text(data), is_cut=False)
        between = Spacing(gaps, self.letter_gap, self.word_gap).meanings()
        if stranger := next((token for token in meanings if meanings[token] is None), "") or self._stray(between):
            marks = ", or name its symbols with --marks" if self.mark_count and not self.marks else ""
            raise self._refusal(f"{quoted(stranger.strip(), 20)} stands for nothing", f"Try `unshift crack`{marks}")
        letters = (meanings[token] or "" for token in tokens)
        return to_bytes("".join(chain(chain.from_iterable(zip(between, letters, strict=False)), between[-1:])))

    def _encrypt(self, data: bytes) -> bytes:
        table, text = self.table(), composed(to_text(data))
        text = text.translate({ord(character): self._known(character, table) for character in dict.fromkeys(text)})
        punctuation_gap = self.letter_gap if self.letter_gap.isspace() else ""

        @cache
        def spelled(word: str) -> str:
            runs = groupby(word, table.__contains__)
            return punctuation_gap.join(
                self.letter_gap.join(map(table.__getitem__, run)) if known else "".join(run) for known, run in runs
            )

        written = re.sub(r"[^\r\n]+", lambda line: self.word_gap.join(map(spelled, line[0].split())), text)
        return self._readable_again(to_bytes(self._finished(written)))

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

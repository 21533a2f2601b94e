"""Codes that come from typing: on the wrong keys, on a phone, or on a teleprinter."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code
from unshift.codes.reader import GLANCE, mark_pairs, ungrouped
from unshift.codes.spelling import LetterCode
from unshift.errors import UnshiftError, quoted
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

# The rows of keys, without Shift and with it.
_QWERTY = (
    "1234567890-=",
    "qwertyuiop[]",
    "asdfghjkl;'",
    "zxcvbnm,./",
    "!@#$%^&*()_+",
    "QWERTYUIOP{}",
    'ASDFGHJKL:"',
    "ZXCVBNM<>?",
)
_LAYOUTS = {
    "dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz!@#$%^&*(){}\"<>PYFGCRL?+AOEUIDHTNS_:QJKXBMWVZ",
    "colemak": "1234567890-=qwfpgjluy;[]arstdhneio'zxcvbkm,./!@#$%^&*()_+QWFPGJLUY:{}ARSTDHNEIO\"ZXCVBKM<>?",
    "azerty": "1234567890-=azertyuiop[]qsdfghjklm'wxcvbn,;./!@#$%^&*()_+AZERTYUIOP{}QSDFGHJKLM\"WXCVBN?:><",
}
_WAYS = ("right", "left", *_LAYOUTS, *(f"from-{name}" for name in _LAYOUTS), "russian")
_RUSSIAN = '1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,'
_COMMONEST = "etaoinsrhоеаинтсрл"
_KEYPAD = dict(zip("23456789", ("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"), strict=True))
_BEAM, _LONGEST_WORD = 150, 20
_FIGURES_ON, _FIGURES_OFF = "\x0e", "\x0f"
_ITA2 = f"\0E\nA SIU\rDRJNFCKTZLWHYPQOBG{_FIGURES_ON}MXV{_FIGURES_OFF}"
_SHIFTED, _FIGURES = "EASIUDRNFCKTZLWHYPQOBGMXV", "3-'87$4,!:(5+)2#6019?&./="


class Keyboard(Code):
    """Typed one key to the right of the meant one, or as the `dialect` says."""

    name = "keyboard"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", *_WAYS[1:])}

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = text[:GLANCE].lower()
        letters = sum(map(str.isalpha, head))
        if letters < 8 or 2 * letters < len(head) or not head.isascii():
            return
        # Every way gives letters. Half of any writing is its commonest few.
        least = max(0.5 * letters, sum(map(head.count, _COMMONEST)) + 1)
        for dialect in cls.choices["dialect"]:
            if sum(map(head.translate(_tables(dialect)[1]).count, _COMMONEST)) >= least:
                yield cls(dialect=dialect), 0.5 if dialect == "usual" else 2.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each character is typed with the wrong key, or with the right key under the wrong layout."
        return pictures.Picture(caption, pictures.tokens(list(zip(secret, plain, strict=False))))

    def _encrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate(_tables(self.dialect)[0]))

    def _decrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate(_tables(self.dialect)[1]))


@cache
def _tables(dialect: str) -> tuple[dict[int, int], dict[int, int]]:
    """To encrypt and to decrypt. The last key of a row is followed by its first."""
    meant, step = "".join(_QWERTY), -1 if dialect == "left" else 1
    typed = _LAYOUTS.get(dialect.removeprefix("from-")) or "".join(row[step:] + row[:step] for row in _QWERTY)
    if dialect == "russian" or dialect.startswith("from-"):
        meant, typed = _RUSSIAN if dialect == "russian" else typed, meant
    return str.maketrans(meant, typed), str.maketrans(typed, meant)


class T9(Code):
    """One press of a phone's key for each letter. It decrypts to the likeliest English words."""

    name = "t9"
    limit = 8 << 10

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if re.fullmatch(r"[2-9]{1,14}(?:[ 0,.'!?\n-]{1,3}[2-9]{1,14}){2,}[.!?\s]*", text[:1000].rstrip("0")):
            words = re.findall("[2-9]+", text)
            # Other codes have numbers of one length, or of one digit.
            if len(set(map(len, words))) > 2 and sum(len(set(word)) > 2 for word in words) >= 2:
                yield cls(), 3.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        words = zip(re.findall(f"[2-9]{{1,{_LONGEST_WORD}}}", secret), re.findall("[a-zA-Z]+", plain), strict=False)
        return pictures.Picture(
            "Each letter is one press of its key, so several words may share the same digits.",
            pictures.tokens(list(words)),
            pictures.table({letters: key for key, letters in _KEYPAD.items()}),
        )

    def _encrypt(self, data: bytes) -> bytes:
        text = to_text(data).lower()
        if stranger := re.search(r"[^\Wa-z_]", text):
            raise UnshiftError(f"t9 cannot write {quoted(stranger[0])}: spell it out in the letters a to z")
        return to_bytes(text.translate({ord(letter): key for key, letters in _KEYPAD.items() for letter in letters}))

    def _decrypt(self, data: bytes) -> bytes:
        model, before = model_of(LANGUAGES["en"]), ""

        def word(keys: re.Match[str]) -> str:
            nonlocal before
            before = min(_words_of(keys[0]), key=lambda each: model.cost(f"{before} {each}"))
            return before.upper()

        if any(map(str.isalpha, text := to_text(data))):
            raise self._refusal("it has letters")
        return to_bytes(re.sub(f"[2-9]{{1,{_LONGEST_WORD}}}", word, re.sub(" ?0 ?", " ", text)))


@lru_cache(maxsize=4096)
def _words_of(keys: str) -> list[str]:
    """The likeliest few. Each start of a word is judged by its letters, and the whole as a word."""
    model, starts = model_of(LANGUAGES["en"]), [""]
    unchanged, free = bytes(range(256)), bytes(256)

    def spelling(start: str) -> int:
        return model.spaced.key_costs(model.symbols.encode(start), b"\0", 1, unchanged, free, 0)[0]

    for key in keys:
        starts = sorted(starts, key=spelling)[:_BEAM] if len(starts) > _BEAM else starts
        starts = [start + letter for start in starts for letter in _KEYPAD[key]]
    return sorted(starts, key=model.cost)[:4]


class Baudot(LetterCode):
    """The teleprinter's five bits, ITA2, with its shift to figures. With `dialect="reversed"`, the lowest is first."""

    name = "baudot"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "reversed")}
    mark_count = 2
    fewest_tokens = 6

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[LetterCode, float]]:
        for marks, cost in mark_pairs(text):
            if sum(map(text.count, marks)) % 5 == 0 or len(text) > 1000:
                for dialect in cls.choices["dialect"]:
                    yield cls(dialect=dialect, marks="" if marks == "01" else marks), 0.7 + cost * (marks != "01")

    def _table(self) -> dict[str, str]:
        marks, order = str.maketrans("01", self._symbols or "01"), -1 if self.dialect == "reversed" else 1
        return {character: f"{place:05b}"[::order].translate(marks) for place, character in enumerate(_ITA2)}

    def _prepared(self, text: str) -> str:
        return ungrouped(text, self._symbols or "01", 5)

    def _pattern(self, text: str) -> str:
        return f"[{re.escape(self._symbols or '01')}]{{5}}"

    def _is_plausible(self, tokens: Sequence[str]) -> bool:
        """Any five bits are a token. In writing, few are blanks or line ends, and a shift to figures is undone."""
        count = Counter(tokens)
        blank, feed, back, on, off = (count[self._table()[c]] for c in ("\0", "\n", "\r", _FIGURES_ON, _FIGURES_OFF))
        return 15 * (blank + feed + back + max(abs(on - off) - 1, 0)) <= len(tokens)

    def _encrypt(self, data: bytes) -> bytes:
        table, text = self._table(), to_text(data).upper()
        if stranger := set(text).difference(_ITA2, _FIGURES):
            raise UnshiftError(f"baudot cannot write {quoted(min(stranger))}: spell it out in the code's letters")
        letters = str.maketrans(_FIGURES, _SHIFTED)
        shifted = re.sub(
            f"[{re.escape(_FIGURES)}]+", lambda run: _FIGURES_ON + run[0].translate(letters) + _FIGURES_OFF, text
        )
        return self._readable_again(to_bytes(self._as_written(" ".join(map(table.__getitem__, shifted)))))

    def _decrypt(self, data: bytes) -> bytes:
        figures = str.maketrans(_SHIFTED, _FIGURES, _FIGURES_ON)
        text = to_text(super()._decrypt(data))
        text = re.sub(f"{_FIGURES_ON}[^{_FIGURES_OFF}]*", lambda run: run[0].translate(figures), text)
        return to_bytes(text.replace(_FIGURES_OFF, "").replace("\0", ""))

"""Codes that come from typing: on the wrong keys, on a phone, or on a teleprinter."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import exp
from operator import ne

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import whole_number
from unshift.codes.base import Code
from unshift.codes.reader import GLANCE, is_mostly, listed, mark_pairs, ungrouped
from unshift.codes.spelling import LetterCode
from unshift.errors import InvalidKey, UnshiftError, quoted
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

# The rows of keys, without Shift and with it.
_QWERTY = (
    "`1234567890-=",
    "qwertyuiop[]\\",
    "asdfghjkl;'",
    "zxcvbnm,./",
    "~!@#$%^&*()_+",
    "QWERTYUIOP{}|",
    'ASDFGHJKL:"',
    "ZXCVBNM<>?",
)
_LAYOUTS = {
    "dvorak": "1234567890[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz!@#$%^&*(){}\"<>PYFGCRL?+AOEUIDHTNS_:QJKXBMWVZ",
    "colemak": "1234567890-=qwfpgjluy;[]arstdhneio'zxcvbkm,./!@#$%^&*()_+QWFPGJLUY:{}ARSTDHNEIO\"ZXCVBKM<>?",
    "azerty": "1234567890-=azertyuiop[]qsdfghjklm'wxcvbn,;./!@#$%^&*()_+AZERTYUIOP{}QSDFGHJKLM\"WXCVBN?:><",
}
_IN_EVERY_LAYOUT, _SHIFTED_DIGITS = "`~\\|", "!@#$%^&*()"
_MOVES, _FARTHEST = {"usual": 1, "left": -1}, 9
_OTHER_WAYS = (*_LAYOUTS, *(f"from-{name}" for name in _LAYOUTS), "russian", "shift")
# Each dialect and distance that `crack` tries, with its cost.
_WAYS = {(dialect, distance): 2.0 + distance for dialect in _MOVES for distance in (2, 3)}
_WAYS |= {(dialect, 1): 0.5 if dialect == "usual" else 2.0 for dialect in (*_MOVES, *_OTHER_WAYS)}
_RUSSIAN = '1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,'
_COMMONEST = "etaoinsrhоеаинтсрл"
_KEYPAD = dict(zip("23456789", ("abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"), strict=True))
_BEAM, _KEYS = 150, "[2-9]{1,20}"
_WORTH_NAMING = 0.1
_FIGURES_ON, _FIGURES_OFF = "\x0e", "\x0f"
_ITA2 = f"\0E\nA SIU\rDRJNFCKTZLWHYPQOBG{_FIGURES_ON}MXV{_FIGURES_OFF}"
_SHIFTED, _FIGURES = "EASIUDRNFCKTZLWHYPQOBGMXV", "3-'87$4,!:(5+)2#6019?&./="


class Keyboard(Code):
    """Typed one key to the right of the meant one, or as many as the key says, or as the `dialect` says."""

    name = "keyboard"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": (*_MOVES, *_OTHER_WAYS)}
    key_is_optional = True
    key: int = 1

    def __init__(self, key: int | str = 1, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        if (distance := whole_number(key)) not in range(1, _FARTHEST + 1):
            raise InvalidKey(f"{quoted(key)} is not a number of keys: give one from 1 to {_FARTHEST}")
        if distance != 1 and dialect not in _MOVES:
            raise InvalidKey(f"--dialect {dialect} takes no key: leave out --key")
        self._freeze(key=distance)

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = text[:GLANCE].lower()
        if len(set(head).intersection(_SHIFTED_DIGITS)) > 4 and is_mostly(_SHIFTED_DIGITS + " ,", head):
            yield cls(dialect="shift"), 1.0
        letters = sum(map(str.isalpha, head))
        if letters < 8 or 2 * letters < len(head) or not head.isascii():
            return
        # Every way gives letters. Half of any writing is its commonest few, and more of a longer one.
        least = max(min(0.5 + letters / 1000, 0.58) * letters, sum(map(head.count, _COMMONEST)) + 1)
        for (dialect, distance), cost in _WAYS.items():
            if sum(map(head.translate(_tables(dialect, distance)[1]).count, _COMMONEST)) >= least:
                yield cls(distance, dialect=dialect), cost

    def _arguments(self) -> tuple[object, ...]:
        return () if self.key == 1 else (self.key,)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Each character is typed with the wrong key, or with the right key under the wrong layout."
        return pictures.Picture(caption, pictures.tokens(list(zip(secret, plain, strict=False))))

    def _encrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate(_tables(self.dialect, self.key)[0]))

    def _decrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate(_tables(self.dialect, self.key)[1]))


@cache
def _tables(dialect: str, distance: int) -> tuple[dict[int, int], dict[int, int]]:
    """To encrypt and to decrypt. The last key of a row is followed by its first."""
    meant = "".join(_QWERTY).translate(str.maketrans("", "", _IN_EVERY_LAYOUT))
    if dialect in _MOVES:
        step = _MOVES[dialect] * distance
        meant, typed = "".join(_QWERTY), "".join(row[step:] + row[:step] for row in _QWERTY)
    elif dialect == "shift":
        meant, typed = "1234567890" + _SHIFTED_DIGITS, _SHIFTED_DIGITS + "1234567890"
    elif dialect in _LAYOUTS:
        typed = _LAYOUTS[dialect]
    else:
        meant, typed = _RUSSIAN if dialect == "russian" else _LAYOUTS[dialect.removeprefix("from-")], meant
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
        words = zip(re.findall(_KEYS, secret), re.findall("[a-zA-Z]+", plain), strict=False)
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

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        choices = (words for piece in self._pieces(data) if decrypt for words in _choices(to_text(piece)))
        doubts = (" or ".join(word.upper() for word, chance in each if chance > _WORTH_NAMING) for each in choices)
        named = list(dict.fromkeys(doubt for doubt in doubts if " " in doubt))
        return [f"The same keys spell {listed(named)}"] if named else []

    def certainty(self, data: bytes) -> float:
        choices = [words for piece in self._pieces(data) for words in _choices(to_text(piece))]
        # The chance of each number of wrong letters, up to a tenth of them.
        wrong = [1.0] + [0.0] * (sum(len(words[0][0]) for words in choices) // 10)
        for words in choices:
            misses = [(sum(map(ne, word, words[0][0])), chance) for word, chance in words]
            wrong = [sum(wrong[n - more] * chance for more, chance in misses if more <= n) for n in range(len(wrong))]
        return sum(wrong)

    def _decrypt(self, data: bytes) -> bytes:
        if any(map(str.isalpha, text := to_text(data))):
            raise self._refusal("it has letters")
        words = (choices[0][0].upper() for choices in _choices(text))
        return to_bytes(re.sub(_KEYS, lambda _: next(words), re.sub(" ?0 ?", " ", text)))


@lru_cache(maxsize=4)
def _choices(text: str) -> list[list[tuple[str, float]]]:
    """For each run of keys, the words that it may spell between its neighbours, with their chances, best first."""
    model, options = model_of(LANGUAGES["en"]), list(map(_words_of, re.findall(_KEYS, text)))

    def after(before: str, word: str) -> float:
        return exp(model.cost(before) - model.cost(f"{before} {word}"))

    forward, backward = [{"": 1.0}], [dict.fromkeys(options[-1] if options else [], 1.0)]
    for words in options:
        forward.append(_shares({x: sum(p * after(w, x) for w, p in forward[-1].items()) for x in words}))
    for words in options[-2::-1]:
        backward.append(_shares({w: sum(p * after(w, x) for x, p in backward[-1].items()) for w in words}))
    both = (_shares({w: a[w] * b[w] for w in a}) for a, b in zip(forward[1:], reversed(backward), strict=False))
    return [sorted(chances.items(), key=lambda entry: -round(entry[1], 9)) for chances in both]


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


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
    return sorted(starts, key=model.cost)[:5]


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

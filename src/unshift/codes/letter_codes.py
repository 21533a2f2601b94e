"""The codes that spell a text letter by letter. Each is a table, and the ways that people write its tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from unshift.alphabets import LATIN, Alphabet, as_alphabet
from unshift.ciphers.keys import positions
from unshift.codes.reader import GLANCE, is_mostly, joined, mark_pairs, ungrouped
from unshift.codes.spelling import A_TO_Z, LetterCode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

_Guesses = Iterator[tuple[LetterCode, float]]
_DIGITS = "0123456789"

_DOTS = ".·•∙⋅●"
_NATO = (
    "Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa Quebec Romeo "
    "Sierra Tango Uniform Victor Whiskey X-ray Yankee Zulu Zero One Two Three Four Five Six Seven Eight Nine"
)
_SPOKEN = (
    " Space,Break|.Full stop,Stop,Period,Point,Decimal,Dot|,Comma|-Dash,Hyphen|/Slash,Stroke,Fraction bar|_Underscore|"
    "?Question mark|!Exclamation mark|:Colon|;Semicolon|'Apostrophe|{Open brace,Left brace|}Close brace,Right brace"
)
_PHONE_KEYS = ("ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ")
_CELLS = "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵"
_CELL_PUNCTUATION = ",⠂ ;⠆ :⠒ .⠲ !⠖ ?⠦ '⠄ -⠤ \"⠴ (⠐⠣ )⠐⠜ {⠸⠣ }⠸⠜ _⠨⠤ /⠸⠌"
_IN_NUMBERS = "⠂⠲"  # A comma or a full stop does not end a number.
_NUMBER_SIGN, _LETTER_SIGN, _CAPITAL_SIGN, _DIGIT_CELL = "⠼", "⠰", "⠠", f"[{_CELLS[:10]}]"


class A1Z26(LetterCode):
    """Each letter's place in the alphabet, counted from 1, or from 0 with `dialect="from-0"`."""

    name = "a1z26"
    settings = ("alphabet", "dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "from-0")}
    letter_gap, word_gap = "-", " "
    also_read: ClassVar[Mapping[str, str]] = {"0": " "}
    is_in_digits = True
    fewest_tokens = 8
    alphabet: Alphabet = LATIN

    def __init__(self, alphabet: Alphabet | str = LATIN, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        self._freeze(alphabet=as_alphabet(alphabet))

    def _table(self) -> dict[str, str]:
        letters = self.alphabet.capitals or self.alphabet.letters
        return {letter: str(place) for place, letter in enumerate(letters, self.dialect == "usual")}

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        if not is_mostly(_DIGITS, text) or not (numbers := list(map(int, re.findall(cls()._pattern(text), text)))):
            return
        if 10 * sum(number > 33 for number in numbers) > len(numbers) or numbers in (
            sorted(numbers),
            sorted(numbers)[::-1],
        ):
            return
        numbers = [number for number in numbers if number <= 33]
        # Without a 0, counting from 0 is found as a shift. A long text seldom lacks its alphabet's last letters.
        dialects = {"usual": 2.0, "from-0": 1.0} if 0 in numbers else {"usual": 0.0}
        others = ["el", "es", *(["ru", "uk", "pl", "tr"] if max(numbers) > 26 or len(numbers) < 40 else [])]
        for name in ["latin", *others, *(["de", "sv"] if max(numbers) > 26 else [])]:
            for dialect, cost in dialects.items():
                if max(numbers) <= len(alphabet := Alphabet(name)) or name == "latin":
                    yield cls(alphabet, dialect=dialect), cost + (0.0 if name == "latin" else 4.0)

    def _pattern(self, text: str) -> str:
        is_run_together = (
            len(self.alphabet) < 100
            and 2 * sum(map(len, re.findall("[0-9]{4,}", text))) > sum(map(str.isdigit, text)) / 5
        )
        return "[0-9]{2}" if is_run_together else "[0-9]+"

    def _spelling(self, token: str) -> str:
        return token.lstrip("0") or "0"

    def _capital(self, character: str) -> str:
        place = self.alphabet.find(character)
        return (self.alphabet.capitals or self.alphabet.letters)[place] if place >= 0 else character.upper()


class Polybius(LetterCode):
    """Each letter's row and column in a square without J, or with `dialect="tap"` without K.

    `dialect="6x6"` has every letter and digit. A keyword starts the square. `marks` are the coordinates.
    """

    name = "polybius"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "tap", "6x6")}
    key_is_optional = True
    mark_count = 5
    is_in_digits = True
    fewest_tokens = 8
    key: str = ""

    def __init__(self, key: str | None = None, *, dialect: str = "usual", marks: str = "", scope: str = "all") -> None:
        self._freeze(mark_count=6 if dialect == "6x6" else 5)
        super().__init__(dialect=dialect, marks=marks, scope=scope)
        if key is not None:
            cells = Alphabet(LATIN.letters + _DIGITS) if dialect == "6x6" else LATIN
            positions(key.replace(" ", "").lower() if isinstance(key, str) else key, cells)
            self._freeze(key=key.replace(" ", "").lower())

    def _table(self) -> dict[str, str]:
        if self.dialect == "6x6":
            cells = dict.fromkeys(self.key.upper() + A_TO_Z + _DIGITS)
            return dict(zip(cells, map("".join, product(self._coordinates(), repeat=2)), strict=True))
        absent, stand_in = "KC" if self.dialect == "tap" else "JI"
        square = dict.fromkeys((self.key.upper() + A_TO_Z).replace(absent, stand_in))
        marks = self._coordinates()
        table = {letter: marks[place // 5] + marks[place % 5] for place, letter in enumerate(square)}
        return {**table, absent: table[stand_in]}

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return "".join(chance.sample(LATIN.letters.replace("j", ""), 25))

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        if len(set(text[:GLANCE])) > 16:
            return
        symbols = "".join(sorted(filter(str.isalnum, set(text))))
        if any(set(symbols.upper()) <= set(usual) for usual in ("123456", "ABCDEF", "ADFGVX")):
            yield cls(dialect="6x6"), 2.0 if symbols.isdigit() else 4.0
        elif len(symbols) == 6 and len(text) >= 20:
            yield cls(dialect="6x6", marks=symbols), 5.0 if symbols == "012345" else 12.0
        if not symbols.strip("12345") or not set(symbols.upper()) - set("ADFGX") or not symbols.upper().strip("ABCDE"):
            marks, cost = "", 0.0 if symbols.isdigit() else 2.0
        elif len(symbols) == 5 and len(text) >= 20:
            marks, cost = symbols, 3.0 if symbols == "01234" else 10.0
        else:
            return
        yield cls(marks=marks), cost
        tap = cls(marks=marks, dialect="tap")
        if "J" in tap._read(text).meanings.values():  # The squares differ in that cell alone.
            yield tap, cost + 1.0

    def _prepared(self, text: str) -> str:
        if not self.marks and not re.search("[0-9]", text):
            letters = set(filter(str.isalpha, set(text.upper())))
            if not letters:
                text = re.sub(f"[{_DOTS}]{{1,9}}", lambda taps: str(len(taps[0])), text)
            for marks in ("ABCDEF", "ADFGVX") if self.dialect == "6x6" else ("ABCDE", "ADFGX"):
                if letters <= set(marks):
                    text = text.translate(str.maketrans(marks + marks.lower(), self._coordinates() * 2))
        return ungrouped(joined(text, self._coordinates()), self._coordinates(), 2)

    def _coordinates(self) -> str:
        return self._symbols or "123456"[: self.mark_count]

    def _pattern(self, text: str) -> str:
        return f"[{re.escape(self._coordinates())}]{{2}}"

    def _is_plausible(self, tokens: Sequence[str]) -> bool:
        return list(tokens) != sorted(tokens)

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,) if self.key else ()


class Bacon(LetterCode):
    """Each letter's place in five binary digits. With `dialect="24"`, J is I and V is U. `marks` are A and B."""

    name = "bacon"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "24")}
    mark_count = 2
    fewest_tokens = 5

    def _table(self) -> dict[str, str]:
        merged = {"J": "I", "V": "U"} if self.dialect == "24" else {}
        letters = [letter for letter in A_TO_Z if letter not in merged]
        marks = str.maketrans("01", self._symbols or "AB")
        return {letter: f"{letters.index(merged.get(letter, letter)):05b}".translate(marks) for letter in A_TO_Z}

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        for marks, cost in mark_pairs(text):
            for dialect in cls.choices["dialect"]:
                is_usual = marks in ("AB", "ab", "01")
                yield cls(dialect=dialect, marks="" if is_usual else marks), 0.7 + (0.0 if is_usual else cost)

    def _prepared(self, text: str) -> str:
        if not self.marks:
            text = text.translate(str.maketrans("ab" if re.search("[ABab]", text) else "01", "AB"))
        return ungrouped(joined(text, self._symbols or "AB"), self._symbols or "AB", 5)

    def _pattern(self, text: str) -> str:
        return f"[{re.escape(self._symbols or 'AB')}]{{5}}"


class Multitap(LetterCode):
    """The presses of a phone's keys that type each letter, and 0 for a space."""

    name = "multitap"
    word_gap = " 0 "
    also_read: ClassVar[Mapping[str, str]] = {"0": " ", "1": "."}
    is_in_digits = True
    fewest_tokens = 6

    def _table(self) -> dict[str, str]:
        keys = enumerate(_PHONE_KEYS, 2)
        return {letter: str(key) * presses for key, letters in keys for presses, letter in enumerate(letters, 1)}

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        if is_mostly(_DIGITS, text) and any(digit * 2 in text for digit in _DIGITS[2:]):
            yield cls(), 0.0

    def _prepared(self, text: str) -> str:
        # Where keys run together and 0 parts the words, a gap is only the pause between two letters of one key.
        if "0" in text and (pause := re.search(r"([2-9])([^\w\r\n])\1", text)):
            return re.sub(r"([0-9])(?!\1)(?=[0-9])", lambda key: key[0] + pause[2], text)
        return text

    def _pattern(self, text: str) -> str:
        return "0|1|2+|3+|4+|5+|6+|7+|8+|9+"

    def _is_plausible(self, tokens: Sequence[str]) -> bool:
        return sum(map(len, tokens)) >= 1.35 * len(tokens)  # A letter takes two presses on average.


def spelled_aloud(text: str) -> list[tuple[int, int]]:
    """Where six or more of NATO's words stand in a row. A single other word between two of them is a slip."""
    small, words = text.lower(), [*_NATO.lower().split(), "alpha", "juliet", "whisky", "xray"]
    if sum(word in small for word in words) < 4:
        return []
    word = rf"\b(?:{'|'.join(words)})\b"
    return [found.span() for found in re.finditer(rf"(?i){word}(?:\W+(?:\w+\W+)??{word}){{5,}}", text)]


class Nato(LetterCode):
    """The spelling alphabet of pilots: Alfa, Bravo, Charlie."""

    name = "nato"
    also_read: ClassVar[Mapping[str, str]] = {
        "Alpha": "A",
        "Juliet": "J",
        "Whisky": "W",
        "Xray": "X",
        "X ray": "X",
        "Niner": "9",
        "Tree": "3",
        "Fower": "4",
        "Fife": "5",
        **{digit: digit for digit in _DIGITS},
        **{word: entry[0] for entry in _SPOKEN.split("|") for word in entry[1:].split(",")},
    }

    def _table(self) -> dict[str, str]:
        return dict(zip(A_TO_Z + _DIGITS, _NATO.split(), strict=True))

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        head = text[:GLANCE].lower()
        if sum(word in head for word in _NATO.lower().split()[:26]) + ("alpha" in head) >= 2:
            yield cls(), 0.0

    def _pattern(self, text: str) -> str:
        words = "|".join(sorted([*_NATO.split(), *self.also_read], key=len, reverse=True))
        return rf"(?ai:[(<\[](?:{words})[)>\]]|{words})"

    def _spelling(self, token: str) -> str:
        return token.strip("(<[]>)").capitalize()


class Braille(LetterCode):
    """Uncontracted English Braille, in Unicode's cells."""

    name = "braille"
    letter_gap, word_gap = "", " "
    also_read: ClassVar[Mapping[str, str]] = {"\u2800": " "}

    def _table(self) -> dict[str, str]:
        digits = {digit: _NUMBER_SIGN + cell for digit, cell in zip("1234567890", _CELLS, strict=False)}
        punctuation = {entry[0]: entry[1:] for entry in _CELL_PUNCTUATION.split()}
        return {**dict(zip(A_TO_Z, _CELLS, strict=True)), **digits, **punctuation}

    @classmethod
    def _guesses(cls, text: str) -> _Guesses:
        if not text.isascii() and not set(text[:GLANCE]).isdisjoint(_CELLS):
            yield cls(), 0.0

    def _prepared(self, text: str) -> str:
        text = text.replace(_CAPITAL_SIGN + "⠄", "")  # It ends a run of capitals.
        text = re.sub(f"(?<![\u2801-\u28ff])⠦(?=[{_CAPITAL_SIGN}{_NUMBER_SIGN}{_CELLS}])", "⠴", text)  # Opening quotes.
        numbers = f"{_NUMBER_SIGN}([{_CELLS[:10]}{_IN_NUMBERS}]+)"
        return re.sub(numbers, lambda number: re.sub(f"(?={_DIGIT_CELL})", _NUMBER_SIGN, number[1]), text)

    def _pattern(self, text: str) -> str:
        return f"[{_CAPITAL_SIGN}{_LETTER_SIGN}]{{0,4}}[{_NUMBER_SIGN}⠐⠸⠨]?[\u2800-\u28ff]"

    def _spelling(self, token: str) -> str:
        return token.lstrip(_CAPITAL_SIGN + _LETTER_SIGN)

    def _finished(self, written: str) -> str:
        """One sign serves a whole number, so another must end it before a letter that looks like a digit."""

        def number(found: re.Match[str]) -> str:
            return _NUMBER_SIGN + found[1].replace(_NUMBER_SIGN, "") + (found[2] and _LETTER_SIGN + found[2])

        return re.sub(f"((?:{_NUMBER_SIGN}{_DIGIT_CELL}[{_IN_NUMBERS}]*)+)({_DIGIT_CELL}?)", number, written)

    def _is_mark(self, character: str) -> bool:
        return "\u2800" <= character <= "\u28ff"

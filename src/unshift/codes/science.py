"""Codes from the periodic table and from DNA."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from string import ascii_letters

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code, is_text
from unshift.codes.reader import GLANCE, is_mostly
from unshift.codes.spelling import LetterCode
from unshift.errors import UnshiftError, quoted
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

_ELEMENTS = (
    "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Y Zr Nb "
    "Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au "
    "Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv "
    "Ts Og"
)
# What the codons stand for, from AAA, AAC, AAG and AAT to TTT. A stop codon is a space.
_CODONS = {
    "codons": "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV Y YSSSS CWCLFLF",
    "triplets": ascii_letters + "1234567890 .",
}


class Elements(LetterCode):
    """The atomic numbers of the elements whose symbols spell the text."""

    name = "elements"
    is_in_digits = True
    fewest_tokens = 8

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[LetterCode, float]]:
        if is_mostly("0123456789", text) and not re.search("[0-9]{4}", text):
            yield cls(), 1.0

    def _table(self) -> dict[str, str]:
        return {symbol: str(number) for number, symbol in enumerate(_ELEMENTS.upper().split(), 1)}

    def _pattern(self, text: str) -> str:
        return "[0-9]+"

    def _is_plausible(self, tokens: Sequence[str]) -> bool:
        """Words need the light elements, which ASCII's numbers never reach, and also some beyond an alphabet's."""
        numbers = [int(token) for token in tokens if token.isdecimal()]
        return (
            5 * sum(number < 32 for number in numbers) > len(numbers) > 0
            and max(numbers) > 33
            and numbers != sorted(numbers)
        )

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        return super().remarks(data, decrypt) if decrypt else []

    def _encrypt(self, data: bytes) -> bytes:
        table = self._table()

        def spelled(word: str) -> str:
            first: list[int] = [0] * len(word) + [1]  # The length of a symbol that starts a spelling of the rest.
            for at in reversed(range(len(word))):
                fitting = (n for n in (2, 1) if at + n <= len(word) and first[at + n] and word[at : at + n] in table)
                first[at] = next(fitting, 0)
            if not first[0]:
                raise UnshiftError(f"no elements spell {quoted(word)}: choose other words, without punctuation")
            numbers, at = [], 0
            while at < len(word):
                numbers.append(table[word[at : (at := at + first[at])]])
            return " ".join(numbers)

        lines = (" / ".join(map(spelled, line.split())) for line in to_text(data).upper().split("\n"))
        return self._readable_again(to_bytes("\n".join(lines)))


class Dna(Code):
    """Two bits a base, with the `marks` for 00, 01, 10 and 11. Or three bases a character, by a `dialect`."""

    name = "dna"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", *_CODONS)}
    mark_count = 4
    limit = 4 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        bases = re.sub(r"[\s,-]", "", text[:GLANCE]).upper()
        if len(bases) < 18 or bases.strip("ACGTU") or len(set(bases)) < 4:
            return
        yield from ((cls(dialect=dialect), 2.0) for dialect in _CODONS)
        for marks in map("".join, permutations("ACGT")):
            code = cls(marks="" if marks == "ACGT" else marks)
            opening = to_bytes(bases[: len(bases) // 4 * 4])
            if is_text(code._decrypt(opening)) if code.marks else code._opens(opening):
                yield code, 3.0 * bool(code.marks)

    def table(self) -> dict[str, str]:
        codons = _CODONS.get(self.dialect)
        tokens = map("".join, product(self._symbols or "ACGT", repeat=3 if codons else 4))
        return dict(reversed(list(zip(codons or map(chr, range(256)), tokens, strict=True))))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if self.dialect in _CODONS:
            caption = "Each character is written as three bases. The table marks those that this text uses."
            return pictures.Picture(
                caption, self._read_one_by_one("(?i)[ACGTU]{3}", secret), pictures.table(self.table())
            )
        return pictures.Picture(
            "Each byte, here in hex, is written as four bases, with two bits to a base.",
            pictures.blocks(to_bytes(plain), 1, lambda byte: to_text(self._encrypt(byte))),
        )

    def _encrypt(self, data: bytes) -> bytes:
        table = self.table()
        text = data.decode("latin-1") if self.dialect == "usual" else to_text(data)
        text = text.upper() if self.dialect == "codons" else text
        if stranger := set(text).difference(table):
            raise UnshiftError(f"these {self.dialect} cannot write {quoted(min(stranger))}: leave out --dialect")
        return self._readable_again(to_bytes(self._as_written(" ".join(map(table.__getitem__, text)))))

    def _decrypt(self, data: bytes) -> bytes:
        marks, text = self._symbols or "ACGT", re.sub(r"[\s,-]", "", self._as_read(to_text(data)))
        if set(marks) == set("ACGT"):
            text = text.upper().replace("U", "T")
        codons = _CODONS.get(self.dialect)
        width = 3 if codons else 4
        if set(text).difference(marks) or len(text) % width:
            raise self._refusal(f"it is not groups of {width} bases", "Copy it again")
        digits = text.translate(str.maketrans(marks, "0123"))
        numbers = bytes(int(digits[at : at + width], 4) for at in range(0, len(digits), width))
        return numbers.translate(codons.encode().ljust(256)) if codons else numbers

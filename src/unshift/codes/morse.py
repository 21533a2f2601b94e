"""Morse code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from unshift.ciphers.morse_table import MORSE
from unshift.codes.reader import GLANCE, is_mostly, mark_pairs
from unshift.codes.spelling import LetterCode
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

# The words in which French and Italian have À. It ends them all.
_WITH_GRAVE = r"\b(?:L|Ç|D[EÉ]J|VOIL|DEL|GI|\w{2,}[RT])?Å\b"
_DOTS, _DASHES = ".·•∙⋅●", "-–—−‒―‐_"
# Signals, the rarer accented letters, and the braces that online converters write for flags.
_ALSO_READ = (
    "...-.-=<SK> -.-.-=<KA> ...-.=<SN> ........=<HH> -...-.-=<BK> -.-..-..=<CL> ...---...=SOS ----=CH ..--.=Ð "
    ".--..=Þ --.-.=Ĝ .---.=Ĵ ...-...=Ś --..-.=Ź --..-=Ż ...--..=ß ..-.-=¿ --...-=¡ ----.--={ -----.-=}"
)
# These scripts' letters, each before the Latin one whose sign it has, or before its own.
_SCRIPTS = {
    "russian": "АA БB ВW ГG ДD ЕE ЁE ЖV ЗZ ИI ЙJ КK ЛL МM НN ОO ПP РR СS ТT УU ФF ХH ЦC Ч---. Ш---- ЩQ Ъ--.-- ЫY ЬX "
    "Э..-.. Ю..-- Я.-.-",
    "greek": "ΑA ΒB ΓG ΔD ΕE ΖZ ΗH ΘC ΙI ΚK ΛL ΜM ΝN ΞX ΟO ΠP ΡR ΣS ΤT ΥY ΦF Χ---- ΨQ ΩW",
}
_SPOKEN = ("dit/di,dah/da", "dot,dash")
_OTHER_SCRIPT = 4.0


class Morse(LetterCode):
    """International Morse code. `marks` are the dot and the dash."""

    name = "morse"
    settings = ("dialect", "marks", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "french", "nordic", *_SCRIPTS)}
    mark_count = 2

    def _table(self) -> dict[str, str]:
        signs = dict(MORSE)
        if script := _SCRIPTS.get(self.dialect):
            letters = {entry[0]: signs[entry[1]] if entry[1].isalpha() else entry[1:] for entry in script.split()}
            signs = letters | {character: sign for character, sign in signs.items() if not character.isalpha()}
        return {character: self._marked(sign) for character, sign in signs.items()}

    def _also_read(self) -> Mapping[str, str]:
        return {self._marked(sign): meant for sign, meant in (entry.split("=") for entry in _ALSO_READ.split())}

    def _marked(self, sign: str) -> str:
        return sign.translate(str.maketrans(".-", self._symbols)) if self.marks else sign

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        remarks = super().remarks(data, decrypt)
        may_share = decrypt and self.dialect == "usual" and (self.marks or b".--.-" in data or not data.isascii())
        if may_share and (shared := re.search("[ÀÅ]", to_text(self.decrypt(data)))):
            other = "french" if shared[0] == "Å" else "nordic"
            remarks.append(f"À and Å share a sign, which was read as {shared[0]}: for the other, add --dialect {other}")
        return remarks

    def _decrypt(self, data: bytes) -> bytes:
        text = to_text(super()._decrypt(data))
        if "Å" not in text or self.dialect == "nordic":
            return to_bytes(text)
        ends_words = len(re.findall(_WITH_GRAVE, text)) == text.count("Å") < len(text.strip())
        is_french = ends_words and set(text).isdisjoint("ÄÖ")
        return to_bytes(text.replace("Å", "À") if is_french or self.dialect == "french" else text)

    @classmethod
    def _guesses(cls, text: str) -> Iterator[tuple[LetterCode, float]]:
        if is_mostly(_DOTS + _DASHES, text):
            yield cls(), 0.0
            yield from ((cls(dialect=script), _OTHER_SCRIPT) for script in _SCRIPTS)
            if re.match(r"(?:[.-][^.-]+){12}", text):  # Each mark stands alone, so one of the gaps joins them.
                yield cls(marks=".,-"), 2.0
            if re.search(r"(?<![.-])\.--\.-(?![.-])", text):
                yield from ((cls(dialect=dialect), 2.0) for dialect in ("french", "nordic"))
        head = text[:GLANCE].lower()
        for marks in _SPOKEN:
            if "da" in head and len(re.findall(re.sub("[/,]", "|", marks), head)) * 6 > len(head):
                yield cls(marks=marks), 1.0
        for marks, cost in mark_pairs(text):
            if marks[0] not in _DOTS or marks[1] not in _DASHES:
                yield cls(marks=marks), cost

    def _prepared(self, text: str) -> str:
        if self.marks:
            return text
        # Word processors join three dots, and two hyphens.
        text = text.replace("…", "...").replace("—", "--" if "-" in text else "-")
        dashes = _DASHES if set(text).isdisjoint(_DASHES[:-1]) else _DASHES[:-1]
        return text.translate(str.maketrans(_DOTS + dashes, "." * len(_DOTS) + "-" * len(dashes)))

    def _pattern(self, text: str) -> str:
        return f"[{re.escape(self._symbols or '.-')}]+"

    def _is_mark(self, character: str) -> bool:
        return character.isdigit() or character in (self._symbols or _DOTS + _DASHES[:-1])

"""Brainfuck and Ook. A program can only print: it reads no input, and its steps and memory are limited."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code
from unshift.codes.reader import GLANCE
from unshift.errors import UnshiftError
from unshift.utf8 import to_bytes, to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

MOST_STEPS, CELLS = 3_000_000, 30_000  # A run of one sign is one step.
_MEANINGS = {
    ">": "next byte",
    "<": "byte before",
    "+": "add 1",
    "-": "take 1 away",
    ".": "print it",
    "[": "if it is 0, skip to ]",
    "]": "go back to [",
}
_OOK = {".?": ">", "?.": "<", "..": "+", "!!": "-", "!.": ".", ".!": ",", "!?": "[", "?!": "]"}


class Brainfuck(Code):
    """What a program prints. With `dialect="ook"`, it is in Ook, or only in that language's punctuation."""

    name = "brainfuck"
    settings = ("dialect", "scope")
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"dialect": ("usual", "ook")}
    limit = 2 << 20

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        head = "".join(text[:GLANCE].split())
        if len(head) < 20 or "." not in text:
            return
        if not head.lower().strip("ok.?!") and "!" in text:
            yield cls(dialect="ook"), 0.0
        elif "+" in head and 10 * sum(map(head.count, "+-<>[].")) > 8 * len(head):
            yield cls(), 0.0

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        words = {sign: f"Ook{marks[0]} Ook{marks[1]}" for marks, sign in _OOK.items() if self.dialect == "ook"}
        return pictures.Picture(
            "The ciphertext is a program that works on a row of bytes, and the plaintext is what it prints.",
            pictures.tokens([(words.get(sign, sign), meaning) for sign, meaning in _MEANINGS.items()]),
        )

    def _encrypt(self, data: bytes) -> bytes:
        def change(by: int) -> str:
            tens, units = divmod(abs(by), 8)
            sign = "+" if by > 0 else "-"
            return (f">{'+' * tens}[<{sign * 8}>-]<" if tens > 1 else sign * 8 * tens) + sign * units + "."

        if len(data) > MOST_STEPS // 200:
            raise UnshiftError(
                f"brainfuck writes at most {MOST_STEPS // 200:,} bytes: split the text into smaller ones"
            )
        program = "".join(change(after - before) for before, after in pairwise(b"\0" + data))
        if self.dialect == "ook":
            words = {sign: f"Ook{marks[0]} Ook{marks[1]}" for marks, sign in _OOK.items()}
            program = " ".join(map(words.__getitem__, program))
        return self._readable_again(to_bytes(program))

    def _decrypt(self, data: bytes) -> bytes:
        program = to_text(data)
        if self.dialect == "ook":
            program = "".join(_OOK.get(pair, "") for pair in re.findall("..", re.sub("[^.?!]", "", program)))
        runs = re.findall(r"\++|-+|>+|<+|[][.,]", program)
        if data.strip() and not runs:
            raise self._refusal("it has no instructions")
        return self._run([run[0] for run in runs], self._operands(runs))

    def _operands(self, runs: list[str]) -> list[int]:
        """How far each run goes, or where a bracket's partner is."""
        operands, opened = [-len(run) if run[0] in "-<" else len(run) for run in runs], []
        for at, run in enumerate(runs):
            if run == "[":
                opened.append(at)
            elif run == "]" and opened:
                operands[at] = opened.pop()
                operands[operands[at]] = at
            elif run == "]":
                raise self._refusal("a ] has no [")
        if opened:
            raise self._refusal("a [ has no ]")
        return operands

    def _run(self, signs: list[str], operands: list[int]) -> bytes:
        cells, printed, at, cell = bytearray(CELLS), bytearray(), 0, 0
        for _ in range(MOST_STEPS):
            if at == len(signs):
                return bytes(printed)
            sign = signs[at]
            if sign in "+-":
                cells[cell] = (cells[cell] + operands[at]) & 255
            elif sign in "<>":
                cell = (cell + operands[at]) % CELLS
            elif sign == ".":
                printed.append(cells[cell])
            elif sign == ",":
                cells[cell] = 0
            elif (sign == "[") == (cells[cell] == 0):
                at = operands[at]
            at += 1
        raise UnshiftError(f"the program is still running at the limit of {MOST_STEPS:,} steps: check its loops")

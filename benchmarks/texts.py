"""Runs of whole words from text that the models never saw."""

import random
import re
import unicodedata
from pathlib import Path

from unshift.languages import LANGUAGES
from unshift.languages.symbols import script_of

HALVES = {"fit": 0, "measure": 1}


class Texts:
    """One half of a folder of files such as `en.txt`, each with a sentence a line.

    Confidence is fitted, and everything is tuned, on the odd lines. Figures come from the even ones.
    """

    def __init__(self, folder: Path, half: str) -> None:
        self.half = half
        self.sentences = {
            code: unicodedata.normalize("NFC", path.read_text("utf-8")).splitlines()[HALVES[half] :: 2]
            for code in LANGUAGES
            if (path := folder / f"{code}.txt").exists()
        }

    def runs(self, code: str, letters: int, count: int, breaks: bool = True) -> list[str]:
        """Runs of exactly this many letters, as written, or without `breaks` as capitals alone."""
        words = " ".join(self.sentences[code]).split()
        sizes = [sum(map(str.isalpha, word)) for word in words]
        chance = random.Random(f"{self.half} {code} {letters} {breaks}")
        runs: list[str] = []
        while len(runs) < count:
            start = end = chance.randrange(len(words))
            size = 0
            while size < letters and end < len(words):
                size, end = size + sizes[end], end + 1
            run = " ".join(words[start:end])
            if (
                size == letters
                and sizes[start]
                and {script_of(c) for c in run if c.isalpha()} == {LANGUAGES[code].script}
            ):
                runs.append(run if breaks else _capitals(re.sub(r"[\W\d_]", "", run), code))
        return runs


def _capitals(text: str, code: str) -> str:
    return text.replace("i", "İ").upper() if code == "tr" else text.upper()

"""Texts that nobody encrypted."""

import sysconfig
import uuid
from base64 import b64encode
from pathlib import Path
from random import Random

from benchmarks import strangers
from benchmarks.texts import HALVES, Texts


def source_code(texts: Texts, count: int) -> list[str]:
    """One to four lines of Python's own library."""
    chance = Random(f"{texts.half} source")
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[HALVES[texts.half] :: 2]
    files = [file for file in files if file.name != "this.py"]  # It really is in ROT13.
    excerpts: list[str] = []
    while len(excerpts) < count:
        lines = chance.choice(files).read_text("utf-8").splitlines()
        start = chance.randrange(len(lines))
        if len((excerpt := "\n".join(lines[start : start + chance.randint(1, 4)])).strip()) >= 10:
            excerpts.append(excerpt)
    return excerpts


def hashes(texts: Texts, count: int) -> list[str]:
    chance = Random(f"{texts.half} hashes")
    kinds = [
        lambda: chance.randbytes(6).hex()[: chance.randint(7, 12)],
        lambda: chance.randbytes(chance.choice([16, 20, 32])).hex(),
        lambda: f"commit {chance.randbytes(20).hex()}",
        lambda: str(uuid.UUID(bytes=chance.randbytes(16))),
        lambda: b64encode(chance.randbytes(chance.choice([6, 12, 24]))).decode(),
    ]
    return [kinds[index % len(kinds)]() for index in range(count)]


def numbers(texts: Texts, count: int) -> list[str]:
    chance = Random(f"{texts.half} numbers")
    lists = []
    for _ in range(count):
        least, most = chance.choice([(0, 9), (1, 26), (1, 49), (0, 100), (60, 125), (0, 255), (1900, 2030), (0, 99999)])
        drawn = [chance.randint(least, most) for _ in range(chance.randint(3, 30))]
        lists.append(chance.choice([" ", ", ", ",", "\n", "-"]).join(map(str, drawn)))
    return lists


def other_languages(texts: Texts, count: int) -> list[str]:
    return [puzzle.plaintext for puzzle in strangers.other_languages(texts, "caesar", count, 10, 100)]


KINDS = {
    "Source code": source_code,
    "Hashes and random tokens": hashes,
    "Lists of numbers": numbers,
    "Six languages that it lacks": other_languages,
}

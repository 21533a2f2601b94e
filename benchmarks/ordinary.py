"""Texts that nobody encrypted."""

import json
import re
import sysconfig
import uuid
from base64 import b64encode
from pathlib import Path
from random import Random
from string import ascii_lowercase

from benchmarks import strangers
from benchmarks.flags import place
from benchmarks.texts import HALVES, Texts


def source_code(texts: Texts, count: int) -> list[str]:
    """Python's own library, but for this.py, which really is in ROT13."""
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[HALVES[texts.half] :: 2]
    return _excerpts([file.read_text("utf-8") for file in files if file.name != "this.py"], texts, count)


def c_headers(texts: Texts, count: int) -> list[str]:
    files = sorted(Path(sysconfig.get_path("include")).rglob("*.h"))[HALVES[texts.half] :: 2]
    return _excerpts([file.read_text("utf-8") for file in files], texts, count)


def markup(texts: Texts, count: int) -> list[str]:
    def written(name: str, value: object, indent: str) -> str:
        attribute = f' {_name(texts, chance)}="{_value(texts, chance)}"' * (chance.random() < 0.2)
        if isinstance(value, dict):
            inside = "".join(written(*entry, indent + step) for entry in value.items())
            return f"{indent}<{name}{attribute}>\n{inside}{indent}</{name}>\n"
        return f"{indent}<{name}{attribute}>{value}</{name}>\n"

    chance, documents = Random(f"{texts.half} markup"), []
    for _ in range(count):
        step = chance.choice(["  ", "    ", "\t"])
        documents.append(written(_name(texts, chance), _tree(texts, chance, 3), ""))
    return _excerpts(documents, texts, count)


def json_texts(texts: Texts, count: int) -> list[str]:
    chance = Random(f"{texts.half} json")
    indents = chance.choices([2, 2, 4, None], k=count)
    trees = [json.dumps(_tree(texts, chance, 3 if each else 1), indent=each, ensure_ascii=False) for each in indents]
    return _excerpts(trees, texts, count)


def addresses(texts: Texts, count: int) -> list[str]:
    chance = Random(f"{texts.half} addresses")
    forms = ["https://www.{}.com/{}/{}.html", "http://{}.org/{}?id={}", "/usr/{}/{}/{}", r"C:\{}\{}\{}.txt"]
    forms += ["{}_{}.png", "{}@{}.net"]
    return [chance.choice(forms).format(*(_name(texts, chance) for _ in range(3))) for _ in range(count)]


def coordinates(texts: Texts, count: int) -> list[str]:
    chance = Random(f"{texts.half} coordinates")
    decimal = (f"{chance.uniform(-80, 80):.5f}, {chance.uniform(-180, 180):.5f}" for _ in range(count // 5))
    return [*decimal, *(place(chance) for _ in range(count - count // 5))]


def _excerpts(files: list[str], texts: Texts, count: int) -> list[str]:
    """One to four lines each."""
    chance = Random(f"{texts.half} source")
    excerpts: list[str] = []
    while len(excerpts) < count:
        lines = chance.choice(files).splitlines() or [""]
        start = chance.randrange(len(lines))
        if len((excerpt := "\n".join(lines[start : start + chance.randint(1, 4)])).strip()) >= 10:
            excerpts.append(excerpt)
    return excerpts


def _tree(texts: Texts, chance: Random, depth: int) -> dict[str, object]:
    nested = [depth > 1 and chance.random() < 0.5 for _ in range(chance.randint(1, 4))]
    return {_name(texts, chance): _tree(texts, chance, depth - 1) if each else _value(texts, chance) for each in nested}


def _name(texts: Texts, chance: Random) -> str:
    """One to three words, whole or cut short, joined in one of the ways of programmers."""
    words = re.findall("[a-z]{3,}", chance.choice(texts.sentences["en"])) or ["item"]
    chosen = [word[:3] if chance.random() < 0.25 else word for word in chance.choices(words, k=chance.randint(1, 3))]
    return chance.choice(["_".join(chosen), "-".join(chosen), chosen[0] + "".join(map(str.title, chosen[1:]))])


def _value(texts: Texts, chance: Random) -> object:
    words = chance.choice(chance.choice(list(texts.sentences.values()))).split()
    initials = "".join(chance.choices(ascii_lowercase, k=chance.randint(2, 4)))
    values = [" ".join(words[: chance.randint(1, 4)]), chance.choice(words).title(), initials, initials.upper()]
    return chance.choice([*values, _name(texts, chance), chance.randrange(1000), chance.randbytes(4).hex()])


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
        drawn = sorted(set(drawn)) if chance.random() < 0.3 else drawn
        lists.append(chance.choice([" ", ", ", ",", "\n", "-"]).join(map(str, drawn)))
    return lists


def other_languages(texts: Texts, count: int) -> list[str]:
    return [puzzle.plaintext for puzzle in strangers.other_languages(texts, "caesar", count, 10, 100)]


KINDS = {
    "Python": source_code,
    "C": c_headers,
    "XML": markup,
    "JSON": json_texts,
    "URLs and file names": addresses,
    "Coordinates": coordinates,
    "Hashes and random tokens": hashes,
    "Lists of numbers": numbers,
    "Six languages that it lacks": other_languages,
}

"""Plaintexts drawn from the letter models, and data that nobody encrypted. No benchmark's text is among them."""

import base64
import json
import string
import sysconfig
import uuid
from bisect import bisect
from functools import cache
from itertools import accumulate, pairwise
from math import exp
from pathlib import Path
from random import Random

from benchmarks.texts import HALVES
from unshift import UnshiftError
from unshift.catalog import CATALOG, WRAPPERS
from unshift.languages import LANGUAGES
from unshift.languages.model import DATA, HEADER, UNIT
from unshift.utf8 import to_text

_WORDS = 30_000
_CODES = [
    row
    for row in CATALOG.values()
    if row.family == WRAPPERS and not row.example_key and row.name not in ("reverse", "keyboard", "leet")
]
_LEET = str.maketrans("aeiost", "431057")


@cache
def words_of(code: str) -> list[str]:
    """A walk through the language's n-grams: mostly real words, as often as they are used."""
    letters, chance, model = LANGUAGES[code].letters + " ", Random(code), Path(DATA, f"{code}.model").read_bytes()
    _, size, order, _, _, slots = HEADER.unpack_from(model)
    table, newest = model[HEADER.size + 4 * slots :], size ** (order - 2)

    @cache
    def odds(context: int) -> list[float]:
        costs = table[context * size + 1 : (context + 1) * size]
        return list(accumulate(exp(-cost / UNIT) for cost in costs))

    drawn, context = [], len(letters) * newest
    for _ in range(6 * _WORDS):
        letter = bisect(odds(context), chance.random() * odds(context)[-1])
        drawn.append(letters[letter])
        context = context // size + (letter + 1) * newest
    return "".join(drawn).split()


def _phrase(code: str, letters: int, chance: Random) -> list[str]:
    """Real texts come back to their subject, and have names from elsewhere."""
    pool, words = words_of(code), []
    others = words_of(chance.choice([c for c, each in LANGUAGES.items() if each.script == LANGUAGES[code].script]))
    at, again, foreign = chance.randrange(len(pool)), chance.uniform(0, 0.15), chance.choice([0, 0.03, 0.1])
    while letters > 0:
        at, draw = at + 1, chance.random()
        word = chance.choice(words if words and draw < again else others) if draw < again + foreign else None
        words.append(word or pool[at % len(pool)])
        letters -= len(words[-1])
    return words


def prose(code: str, letters: int, chance: Random) -> str:
    stops, names, numbers = chance.choice([0, 0.08, 0.2]), chance.choice([0, 0.1, 0.3]), chance.choice([0, 0, 0.04])
    gaps, pieces = chance.choice([" ", " ", " " * 8 + "\n"]), []
    for word in _phrase(code, letters, chance):
        if not pieces or pieces[-1].rstrip()[-1] in ".!?" or chance.random() < names:
            word = word.capitalize()
        if chance.random() < numbers:
            word += f" {chance.randrange(10 ** chance.randint(1, 4))}"
        if chance.random() < stops:
            form = chance.choice(
                ["{},"] * 8 + ["{}."] * 6 + ["{}!", "{}?", "{}:", "{};", "({})", '"{}"', "{}'s", "{} -"]
            )
            word = form.format(word)
        pieces.append(word + chance.choice(gaps))
    text = "".join(pieces).rstrip() + chance.choice(["", "."])
    return chance.choice([text, text, text, text.lower(), text.upper()])


def flag(letters: int, chance: Random) -> str:
    words = [word.translate(_LEET) if chance.random() < 0.3 else word for word in _phrase("en", letters, chance)]
    name = chance.choice(["flag", "FLAG", "CTF", "picoCTF", "HTB", chance.choice(words_of("en")) + "ctf"])
    inside = chance.choice([str.lower, str.lower, str.upper, str.title])("_".join(words))
    return chance.choice(["", "", prose("en", chance.randint(5, 60), chance) + " "]) + f"{name}{{{inside}}}"


@cache
def _program() -> str:
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[HALVES["fit"] :: 2]
    return "".join(file.read_text("utf-8") for file in files if file.name != "this.py")


def markup(letters: int, chance: Random) -> str:
    """Source code, JSON or XML."""
    if chance.random() < 0.5:
        start = _program().index("\n", chance.randrange(len(_program()) - 4 * letters - 200)) + 1
        return _program()[start : start + 2 * letters]
    words = _phrase("en", letters + 10, chance)
    fields = {name: chance.choice([value, chance.randrange(999)]) for name, value in pairwise(words[::2])}
    tags = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return chance.choice([json.dumps(fields, indent=chance.choice([None, 2])), tags]) or words[0]


def data(length: int, chance: Random) -> str:
    """Random bytes, numbers or symbols, or a code that has yet to be opened."""
    if chance.random() < 0.4:
        inside = chance.choice(
            [prose("en", length // 2, chance), "".join(chance.choices(string.ascii_letters, k=length))]
        )
        try:
            return chance.choice(_CODES).kind().encrypt(inside)
        except UnshiftError:
            return inside.encode().hex()
    drawn, most = chance.randbytes(length), chance.choice([9, 26, 99, 255, 9999])
    signs = chance.choice([string.printable[:94], string.punctuation, string.digits, string.ascii_letters])
    return chance.choice(
        [
            to_text(drawn),
            drawn.hex(),
            chance.choice([base64.b64encode, base64.b32encode])(drawn).decode(),
            str(uuid.UUID(bytes=chance.randbytes(16))),
            chance.choice([" ", ", ", "\n", "-"]).join(str(chance.randint(0, most)) for _ in drawn),
            "".join(chance.choices(signs, k=length)),
        ]
    )

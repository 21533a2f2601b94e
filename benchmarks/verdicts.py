"""How often `analyze` names the right family, and the right cipher."""

from functools import cache
from random import Random

from benchmarks.bench import Bench, print_table, share
from benchmarks.ciphertexts import CIPHERS, ciphertext, grouped
from benchmarks.puzzles import in_parallel, puzzles
from unshift.analysis.resemblance import resemblance_of
from unshift.analysis.statistics import analyze

FAMILY_OF = {"caesar": "shift", "substitution": "substitution", "vigenere": "repeating-key", "autokey": "flat"}


def family_named(text: str) -> str:
    return analyze([text.encode()], text, text).resemblance.family


def families(bench: Bench) -> None:
    def cell(cipher: str, letters: int) -> str:
        each = bench.count(140) // len(bench.texts.sentences) + 1
        texts = [
            p.ciphertext for code in bench.texts.sentences for p in puzzles(bench.texts, code, cipher, letters, each)
        ]
        return share((named == FAMILY_OF[cipher] for named in in_parallel(family_named, texts)), 0)

    print_table(
        "The family that analyze names",
        ["Letters", "Shift", "Substitution", "Vigenère", "Autokey"],
        ([letters, *(cell(cipher, letters) for cipher in FAMILY_OF)] for letters in (30, 60, 120, 300)),
    )


def ciphers_named(text: str) -> list[tuple[str, float]]:
    return list(resemblance_of(text, None).ciphers.items())


def ciphers(bench: Bench) -> None:
    """Each keyed cipher equally often, and half of the texts in English."""

    runs = cache(bench.texts.runs)

    def row(letters: int) -> list[object]:
        chance, cases = Random(f"{bench.texts.half} {letters}"), []
        for name in CIPHERS:
            wanted = len(cases) + bench.count(100)
            while len(cases) < wanted:
                code = chance.choice(["en", chance.choice(list(bench.texts.sentences))])
                run = chance.choice(runs(code, letters, 100, chance.random() < 0.5))
                if text := ciphertext(name, run, code, chance):
                    cases.append((name, grouped(text, 5) if chance.random() < 0.5 else text))
        named = list(zip(cases, in_parallel(ciphers_named, [text for _, text in cases]), strict=True))
        among = [share(name in dict(found[:count]) for (name, _), found in named) for count in (1, 3)]
        return [
            letters,
            *among,
            share(found[0][0] == name for (name, _), found in named if found and found[0][1] > 0.9),
        ]

    header = ["Letters", "First", "Among the first three", "First, when given over 90%"]
    print_table("The ciphers that analyze names", header, map(row, (25, 50, 100, 200)))

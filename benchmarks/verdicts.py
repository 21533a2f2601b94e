"""How often `analyze` names the right family."""

from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import in_parallel, puzzles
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

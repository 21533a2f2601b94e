"""Fits the constants in `cracking/confidence.py`: `python -m tools.fit_confidence FOLDER`.

It uses the half of the texts that the benchmark does not measure on.
"""

import argparse
from collections.abc import Iterator
from math import log
from pathlib import Path

from scipy.optimize import minimize

from benchmarks import classics, codes, ordinary, strangers, transpositions
from benchmarks.puzzles import Puzzle, in_parallel, letters_right, noise, puzzles
from benchmarks.texts import Texts
from unshift.cracking import confidence
from unshift.cracking.confidence import Calibration, Evidence
from unshift.cracking.search import search
from unshift.languages import LANGUAGES
from unshift.languages.layout import tidy
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers
from unshift.utf8 import Message

# The evidence, which readings agree with the best, and whether the best was right.
Record = tuple[Evidence, list[bool], bool]
BOUNDS = Calibration((1, 4), (-10, 30), (-10, 30), (-10, 40), (0, 1.2), (-10, 40), (0, 1.5))


def training_puzzles(texts: Texts) -> list[Puzzle]:
    chosen = []
    for code in texts.sentences:
        for letters in (3, 4, 5, 6, 8, 10, 14, 20, 30, 40):
            chosen += puzzles(texts, code, "caesar", letters, 60, cipher="caesar")
            chosen += puzzles(texts, code, "caesar", letters, 10, breaks=False, cipher="caesar", language=code)
        for family, letters in (("substitution", 35), ("substitution", 60), ("vigenere", 25), ("autokey", 40)):
            chosen += puzzles(texts, code, family, letters, 4)
    for breaks in (True, False):
        for letters in (15, 20, 25, 30, 40, 50, 70):
            chosen += puzzles(texts, "en", "substitution", letters, 50, breaks, cipher="substitution", language="en")
        for letters, length in ((12, 4), (15, 5), (24, 8), (32, 8), (40, 12), (60, 20)):
            chosen += puzzles(texts, "en", "vigenere", letters, 50, breaks, length, cipher="vigenere", language="en")
    chosen += noise("fit", 600, 5, 60, cipher="caesar") + noise("fit auto", 100, 10, 100)
    chosen += strangers.not_shifts(texts, 600) + strangers.twice_transposed(texts, 60)
    chosen += strangers.other_languages(texts, "caesar", 900, 10, 100, cipher="caesar")
    for family in ("caesar", "substitution", "vigenere"):
        chosen += strangers.other_languages(texts, family, 36, 30, 300)
    chosen += [Puzzle(text, text, "", {}) for make in ordinary.KINDS.values() for text in make(texts, 90)]
    return chosen + list(barely_solvable(texts))


def barely_solvable(texts: Texts) -> Iterator[Puzzle]:
    """Codes, byte ciphers, transpositions and ciphers over blocks, at the lengths where they begin to give way."""
    for write, lengths in ((codes.in_a_code, (4, 6, 10)), (codes.code_points_or_one_byte, (5, 8, 12))):
        for letters in lengths:
            cases = codes.cases(texts, write, letters, False, 40)
            yield from (Puzzle(case.ciphertext, case.plaintext, "en", {}) for case in cases)
    for name, write, widths, letters in (
        ("railfence", transpositions.railfence, range(2, 9), 12),
        ("permutation", transpositions.permutation, range(3, 11), 24),
        ("columnar", transpositions.columnar, range(5, 13), 30),
        ("hill", transpositions.hill, range(2, 4), 20),
    ):
        yield from transpositions.written(texts, "en", write, widths, letters, 50, False, cipher=name, language="en")
    for name, write, letters in (("playfair", classics.playfair, 80), ("symbols", classics.homophonic(40), 100)):
        for case in classics.cases(texts, write, letters, 25, cipher=name, language="en"):
            yield Puzzle(case.ciphertext, case.key.decrypt(case.ciphertext), "en", case.options)


def record(puzzle: Puzzle) -> Record | None:
    ranking = search(Message.of(puzzle.ciphertext.encode()), Constraints(**puzzle.options), Workers(threads=1))
    if ranking.best is None:
        return None
    best = ranking.best
    readings = [reading for reading in ranking.readings() if reading.total < best.total + 25]
    agreeing = [confidence.nearly_same(best, reading) for reading in readings]
    truth = tidy(puzzle.plaintext or "")
    right = best.plaintext == truth or letters_right(_letters(best.plaintext), _letters(truth) or None) >= 0.9
    # Being right in a language that we lack is luck, which must not buy confidence.
    return None if right and puzzle.language not in LANGUAGES else (Evidence(ranking, readings), agreeing, right)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def log_loss(values: list[float], records: list[Record]) -> float:
    fit = Calibration(*map(float, values))
    total = 0.0
    for evidence, agreeing, right in records:
        stated = sum(chance for chance, agrees in zip(evidence.chances(fit), agreeing, strict=True) if agrees)
        total -= log(1e-4 + max(stated if right else 1 - stated, 0))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds en.txt and the like, with a sentence a line")
    chosen = training_puzzles(Texts(parser.parse_args().folder, "fit"))
    records = [found for found in in_parallel(record, chosen) if found]
    for name, searched in (("LISTED", False), ("SEARCHED", True)):
        own = [found for found in records if found[0].searched == searched]
        # The rivals overlap, so from a distant start one can take over another's work, and fit no better.
        fit = minimize(log_loss, getattr(confidence, name), (own,), bounds=BOUNDS, options={"ftol": 1e-5})
        values = ", ".join(f"{value:.2f}" for value in fit.x)
        print(f"{name} = Calibration({values})  # Log loss {fit.fun / len(own):.4f} on {len(own):,} texts.")


if __name__ == "__main__":
    main()

"""Fits the constants in `cracking/confidence.py`: `python -m tools.fit_confidence FOLDER`.

It uses the half of the texts that the benchmark does not measure on.
"""

import argparse
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from math import log
from pathlib import Path
from random import Random

from scipy.optimize import minimize

from benchmarks import classics, clutter, codes, flags, keywords, ordinary, strangers, transpositions
from benchmarks.puzzles import Puzzle, in_parallel, letters_right, noise, puzzles
from benchmarks.texts import Texts
from unshift import Base64, Caesar, Hex, Rot47
from unshift.cracking import confidence
from unshift.cracking.confidence import Calibration, Evidence
from unshift.cracking.rivals import offer_rivals
from unshift.cracking.search import search
from unshift.languages import LANGUAGES
from unshift.languages.costs import exact_parts
from unshift.languages.layout import tidy
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers
from unshift.utf8 import Message, to_bytes

# The evidence, which readings agree with the best, and whether the best was right.
Record = tuple[Evidence, list[bool], bool]
Count = Callable[[int], int]  # Scales a usual number of texts.
BOUNDS = Calibration((1, 4), (-10, 30), (-10, 30), (-10, 40), (0, 1.2), (-10, 40), (0, 1.5))
SPREADS = Calibration(0.15, 3, 3, 3, 0.15, 3, 0.15)  # Of a normal prior around each weight in use.


def training_puzzles(texts: Texts, scale: float) -> list[Puzzle]:
    def count(usual: int) -> int:
        return max(round(usual * scale), 1)

    kinds = (short_prose, barely_solvable, words_as_keys, not_prose, without_an_answer)
    return [puzzle for kind in kinds for puzzle in kind(texts, count)]


def short_prose(texts: Texts, count: Count) -> Iterator[Puzzle]:
    for code in texts.sentences:
        for letters in (3, 4, 5, 6, 8, 10, 14, 20, 30, 40):
            yield from puzzles(texts, code, "caesar", letters, count(60), cipher="caesar")
            yield from puzzles(texts, code, "caesar", letters, count(10), False, cipher="caesar", language=code)
        for family, letters in (("substitution", 35), ("substitution", 60), ("vigenere", 25), ("autokey", 40)):
            yield from puzzles(texts, code, family, letters, count(4))
    for breaks in (True, False):
        for letters in (15, 20, 25, 30, 40, 50, 70):
            yield from puzzles(texts, "en", "substitution", letters, count(50), breaks, **_named("substitution"))
        for letters, length in ((12, 4), (15, 5), (24, 8), (32, 8), (40, 12), (60, 20)):
            yield from puzzles(texts, "en", "vigenere", letters, count(50), breaks, length, **_named("vigenere"))


def barely_solvable(texts: Texts, count: Count) -> Iterator[Puzzle]:
    """Codes, byte ciphers, transpositions and ciphers over blocks, at the lengths where they begin to give way."""
    for write, lengths in ((codes.in_a_code, (4, 6, 10)), (codes.code_points_or_one_byte, (5, 8, 12))):
        for letters in lengths:
            cases = codes.cases(texts, write, letters, False, count(30))
            yield from (Puzzle(case.ciphertext, case.plaintext, "en", {}) for case in cases)
    for name, write, widths, letters in (
        ("railfence", transpositions.railfence, range(2, 9), 12),
        ("permutation", transpositions.permutation, range(3, 11), 24),
        ("columnar", transpositions.columnar, range(5, 13), 30),
        ("hill", transpositions.hill, range(2, 4), 20),
    ):
        yield from transpositions.written(texts, "en", write, widths, letters, count(50), False, **_named(name))
    for name, write, letters in (("playfair", classics.playfair, 80), ("symbols", classics.homophonic(40), 100)):
        for case in classics.cases(texts, write, letters, count(20), **_named(name)):
            yield Puzzle(case.ciphertext, case.key.decrypt(case.ciphertext), "en", case.options)


def words_as_keys(texts: Texts, count: Count) -> Iterator[Puzzle]:
    """At the shortest length that the benchmark measures, and at two thirds of it."""
    for _, ciphers, key, named, unnamed in keywords.ROWS:
        for letters in (named[0], 2 * named[0] // 3):
            yield from keywords.written(texts, ciphers, key, letters, count(15 if named[0] <= 50 else 5), True)
        for letters in unnamed[:1]:
            yield from keywords.written(texts, ciphers, key, letters, count(5), False)


def not_prose(texts: Texts, count: Count) -> Iterator[Puzzle]:
    """Messages in clutter, flags, places, and programs or addresses under a shift or a code."""
    for letters in (25, 90):
        for case in clutter.cases(texts, count(100), letters):
            yield Puzzle(case.text, case.before + case.plaintext + case.after, "en", {})
    for kind, usual in zip(flags.KEYS, (200, 60, 60, 0, 80), strict=True):
        yield from flags.flags(texts, kind, count(usual)) if usual else ()
    yield from flags.places(texts, "A shift", count(60))
    chance = Random("fit other plaintexts")
    for make in (ordinary.source_code, ordinary.c_headers, ordinary.markup, ordinary.json_texts, ordinary.addresses):
        for text in make(texts, count(40)):
            cipher = chance.choice([Caesar(chance.randrange(1, 26)), Base64(), Hex(), Rot47()])
            yield Puzzle(cipher.encrypt(text), text, "en", {})


def without_an_answer(texts: Texts, count: Count) -> Iterator[Puzzle]:
    """Noise, other ciphers and languages than were asked for or are known, and text that nobody encrypted."""
    yield from noise("fit", count(600), 5, 60, cipher="caesar")
    yield from noise("fit auto", count(50), 30, 100) + noise("fit short", count(100), 8, 30)
    for name in ("playfair", "bifid", "vigenere", "substitution"):  # Some word makes sense of any few letters.
        yield from noise(f"fit {name}", count(30), 12, 30, **_named(name))
    yield from strangers.not_shifts(texts, count(600)) + strangers.twice_transposed(texts, count(30))
    yield from strangers.other_languages(texts, "caesar", count(900), 10, 100, cipher="caesar")
    for family in ("caesar", "substitution", "vigenere"):
        yield from strangers.other_languages(texts, family, 6 * count(5), 30, 300)
    yield from (Puzzle(text, text, "", {}) for make in ordinary.KINDS.values() for text in make(texts, count(50)))


def _named(cipher: str) -> dict[str, str]:
    return {"cipher": cipher, "language": "en"}


def record(puzzle: Puzzle) -> Record | None:
    ranking = search(Message.of(to_bytes(puzzle.ciphertext)), Constraints(**puzzle.options), Workers(threads=1))
    if ranking.best and exact_parts(ranking.best.plaintext):
        offer_rivals(ranking)
    if (best := ranking.best) is None or best.has_unexplained_part:  # Its confidence is capped, whatever the fit.
        return None
    readings = [reading for reading in ranking.readings() if reading.total < best.total + 25]
    right = _is_right(readings[0].plaintext, tidy(puzzle.plaintext or ""))
    if right and puzzle.language not in LANGUAGES:  # That is luck, which must not buy confidence.
        return None
    return Evidence(ranking, readings), [confidence.agrees(readings[0], reading) for reading in readings], right


def _is_right(found: str, truth: str) -> bool:
    if found == truth or exact_parts(found) != exact_parts(truth):
        return found == truth
    found, truth = _letters(found).lower(), _letters(truth).lower()
    if len(found) != len(truth):  # Some ciphers add fillers, and some codes lack letters.
        return SequenceMatcher(None, found, truth, autojunk=False).ratio() >= 0.9
    return letters_right(found, truth or None) >= 0.9


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def log_loss(values: list[float], records: list[Record]) -> float:
    fit = Calibration(*map(float, values))
    total = 0.0
    for evidence, agreeing, right in records:
        stated = sum(chance for chance, agrees in zip(evidence.chances(fit), agreeing, strict=True) if agrees)
        total -= log(1e-4 + max(stated if right else 1 - stated, 0))
    return total


def penalised_loss(values: list[float], records: list[Record], in_use: Calibration) -> float:
    """Some rivals are seldom the right one, so a weight keeps its value unless the texts say otherwise."""
    moves = ((value - old) / spread for value, old, spread in zip(values, in_use, SPREADS, strict=True))
    return log_loss(values, records) + sum(move * move for move in moves) / 2


def print_fits(records: list[Record]) -> None:
    for name, searched in (("LISTED", False), ("SEARCHED", True)):
        own = [found for found in records if found[0].searched == searched]
        in_use = getattr(confidence, name)
        fit = minimize(penalised_loss, in_use, (own, in_use), bounds=BOUNDS, options={"ftol": 1e-5})
        values = ", ".join(f"{value:.2f}" for value in fit.x)
        print(
            f"{name} = Calibration({values})  # Log loss {log_loss(fit.x, own) / len(own):.4f} on {len(own):,} texts."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds en.txt and the like, with a sentence a line")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of texts")
    options = parser.parse_args()
    chosen = training_puzzles(Texts(options.folder, "fit"), options.scale)
    Random(0).shuffle(chosen)  # So that each process gets its share of the slow ones.
    print_fits([found for found in in_parallel(record, chosen) if found])


if __name__ == "__main__":
    main()

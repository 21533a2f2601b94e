"""How often transpositions and Hill ciphers are solved."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from random import Random
from typing import Any

import unshift
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import Outcome, Puzzle, attempts, random_cipher, usual_alphabet
from benchmarks.texts import Texts
from unshift.languages import LANGUAGES

# Picks the steps that encrypt. The width is a number of rails, columns, places in a block, or rows of a matrix.
Steps = list[unshift.Cipher]
Writer = Callable[[int, unshift.Alphabet, Random], Steps]


def railfence(width: int, alphabet: unshift.Alphabet, chance: Random, moves: str = "all") -> Steps:
    return [unshift.RailFence(width, chance.randrange(2 * width - 2), moves=moves)]


def columnar(width: int, alphabet: unshift.Alphabet, chance: Random, moves: str = "all") -> Steps:
    return [unshift.Columnar(chance.sample(range(width), width), moves=moves)]


def permutation(width: int, alphabet: unshift.Alphabet, chance: Random, moves: str = "all") -> Steps:
    while (ranks := chance.sample(range(width), width)) == sorted(ranks):
        pass
    return [unshift.Permutation(ranks, moves=moves)]


def hill(width: int, alphabet: unshift.Alphabet, chance: Random) -> Steps:
    while True:
        with suppress(unshift.InvalidKey):
            return [unshift.Hill(chance.choices(range(len(alphabet)), k=width**2), alphabet)]


def any_transposition(width: int, alphabet: unshift.Alphabet, chance: Random) -> Steps:
    write = chance.choice([railfence, columnar, permutation])
    return write(width, alphabet, chance, chance.choice(["all", "letters"]))


def around(family: str, width: int, alphabet: unshift.Alphabet, chance: Random) -> Steps:
    return [random_cipher(family, alphabet, chance), *columnar(width, alphabet, chance)]


# Each row's name, writer, least and greatest width, letters, and the value of -c if one is given.
ROWS: list[tuple[str, Writer, int, int, int, str | None]] = [
    ("Rail fence, 2–8 rails, any offset", railfence, 2, 8, 25, "railfence"),
    ("Rail fence, 2–8 rails, any offset", railfence, 2, 8, 60, None),
    ("Block permutation of 3–10", permutation, 3, 10, 50, "permutation"),
    ("Block permutation of 3–10", permutation, 3, 10, 100, None),
    ("Columnar of 5–9", columnar, 5, 9, 50, "columnar"),
    ("Columnar of 5–12", columnar, 5, 12, 100, "columnar"),
    ("Columnar of 13–20", columnar, 13, 20, 200, "columnar"),
    ("Columnar of 5–12", columnar, 5, 12, 100, None),
    ("Columnar of 4–7 around a cryptogram", partial(around, "substitution"), 4, 7, 400, None),
    ("Columnar of 5–12 around a shift", partial(around, "caesar"), 5, 12, 100, None),
    ("Hill 2×2", hill, 2, 2, 30, "hill"),
    ("Hill 2×2", hill, 2, 2, 80, None),
    ("Hill 3×3", hill, 3, 3, 90, "hill"),
    ("Hill 3×3", hill, 3, 3, 240, None),
]


def written(
    texts: Texts, code: str, write: Writer, widths: range, letters: int, count: int, breaks: bool, **options: Any
) -> list[Puzzle]:
    chance = Random(f"{texts.half} {code} {widths} {letters} {breaks}")
    puzzles = []
    for text in texts.runs(code, letters, count, breaks):
        steps = write(chance.choice(widths), usual_alphabet(code, chance), chance)
        ciphertext = reduce(lambda text, step: step.encrypt(text), steps, text)
        padded = reduce(lambda text, step: step.decrypt(text), reversed(steps), ciphertext)
        puzzles.append(Puzzle(ciphertext, padded, code, options))
    return puzzles


def targets(bench: Bench) -> None:
    seen: list[Outcome] = []

    def cells(puzzles: list[Puzzle]) -> list[object]:
        outcomes = attempts(puzzles)
        seen.extend(outcomes)
        misses = [outcome.search_failed for outcome in outcomes if not outcome.solved]
        return [len(outcomes), share(o.solved for o in outcomes), f"{sum(misses)}, {len(misses) - sum(misses)}"]

    def english() -> Iterator[list[object]]:
        for name, write, least, most, letters, cipher in ROWS:
            options = {"cipher": cipher, "language": "en"} if cipher else {}
            puzzles = written(
                bench.texts, "en", write, range(least, most + 1), letters, bench.count(200), False, **options
            )
            yield [name, letters, "`-c` and `-l en`" if cipher else "None", *cells(puzzles)]

    def languages() -> Iterator[list[object]]:
        for code in bench.texts.sentences:
            for name, write, widths in (
                ("Any transposition", any_transposition, range(3, 11)),
                ("Hill 2×2", hill, range(2, 3)),
            ):
                puzzles = written(bench.texts, code, write, widths, 120, bench.count(20), True)
                yield [LANGUAGES[code].name, name, *cells(puzzles)]

    results = ["Texts", "Solved", "Misses: search, model"]
    print_table(
        "Transpositions and Hill, in English without word breaks",
        ["Cipher", "Letters", "Options", *results],
        english(),
    )
    print_table("120 letters as they were written, with no options", ["Language", "Cipher", *results], languages())
    print(f"\nOf the confident answers above, {share((o.solved for o in seen if o.confident), 2)} are solved.")

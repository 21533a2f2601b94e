"""Puzzles with random keys, and how well each was solved."""

import random
from collections.abc import Callable, Sequence
from math import gcd
from multiprocessing import Pool
from typing import Any, NamedTuple, TypeVar

import unshift
from benchmarks.texts import Texts
from unshift.cracking import crack_with
from unshift.languages import LANGUAGES
from unshift.languages.costs import text_cost
from unshift.languages.layout import tidy
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

FAMILIES = ("caesar", "atbash", "affine", "vigenere", "beaufort", "autokey", "substitution")
Task = TypeVar("Task")
Done = TypeVar("Done")


class Puzzle(NamedTuple):
    ciphertext: str
    plaintext: str | None  # None for noise, which has no right answer.
    language: str
    options: dict[str, Any]


class Outcome(NamedTuple):
    exact: bool
    letters_right: float
    language_right: bool
    confidence: float
    search_failed: bool  # The true text costs less than the one found, so the model was not at fault.

    @property
    def solved(self) -> bool:
        return self.letters_right >= 0.9

    @property
    def confident(self) -> bool:
        return self.confidence >= 0.9


def usual_alphabet(code: str, chance: random.Random) -> unshift.Alphabet:
    """One of the language's alphabets that are in common use, each as often as the others."""
    return unshift.Alphabet(chance.choice([letters for letters, share in LANGUAGES[code].alphabets if share > 0.1]))


def random_cipher(
    family: str,
    alphabet: unshift.Alphabet,
    chance: random.Random,
    key_length: int | None = None,
    rule: str | None = None,
) -> unshift.Cipher:
    letters, size = alphabet.letters, len(alphabet)
    if family == "caesar":
        return unshift.Caesar(chance.randrange(1, size), alphabet)
    if family == "atbash":
        return unshift.Atbash(alphabet)
    if family == "affine":
        a = chance.choice([a for a in range(2, size) if gcd(a, size) == 1])
        return unshift.Affine(a, chance.randrange(size), alphabet)
    if family == "substitution":
        return unshift.Substitution("".join(chance.sample(letters, size)), alphabet)
    kind = {"vigenere": unshift.Vigenere, "beaufort": unshift.Beaufort, "autokey": unshift.Autokey}[family]
    key = "".join(chance.choices(letters, k=key_length or chance.randint(2, 8)))
    return kind(key, alphabet, advance=rule or chance.choice(["letters", "all"]))


def puzzles(
    texts: Texts,
    code: str,
    family: str,
    letters: int,
    count: int,
    breaks: bool = True,
    length: int | None = None,
    rule: str | None = None,
    **options: Any,
) -> list[Puzzle]:
    """`length` and `rule` are a repeating key's, random if not given. `options` are those given to `crack`."""
    chance = random.Random(f"{texts.half} {code} {family} {letters} {breaks}")
    return [
        Puzzle(
            random_cipher(family, usual_alphabet(code, chance), chance, length, rule).encrypt(run), run, code, options
        )
        for run in texts.runs(code, letters, count, breaks)
    ]


def noise(seed: str, count: int, shortest: int, longest: int, **options: Any) -> list[Puzzle]:
    """Random letters, half of them with word breaks."""
    chance = random.Random(seed)
    result = []
    for index in range(count):
        letters = chance.choices(unshift.Alphabet().letters, k=chance.randint(shortest, longest))
        text = "".join(letter + " " * (index % 2 and chance.random() < 0.2) for letter in letters).strip()
        result.append(Puzzle(text, None, "", options))
    return result


def letters_right(found: str, plaintext: str | None) -> float:
    if plaintext is None or len(found) != len(plaintext):
        return 0.0
    pairs = [(a, b) for a, b in zip(found, plaintext, strict=True) if b.isalpha()]
    return sum(a.lower() == b.lower() for a, b in pairs) / len(pairs)


def attempt(puzzle: Puzzle) -> Outcome:
    result = crack_with(puzzle.ciphertext, Constraints(**puzzle.options, top=1), Workers(threads=1))
    if not result.candidates:
        return Outcome(False, 0.0, False, 0.0, True)
    best, truth = result.best, puzzle.plaintext
    search_failed = (
        puzzle.language in LANGUAGES
        and truth != best.plaintext
        and (
            text_cost(tidy(truth or ""), LANGUAGES[puzzle.language])
            < text_cost(tidy(best.plaintext), LANGUAGES[best.language])
        )
    )
    right = letters_right(best.plaintext, truth)
    return Outcome(best.plaintext == truth, right, best.language == puzzle.language, best.confidence, search_failed)


def in_parallel(work: Callable[[Task], Done], tasks: Sequence[Task]) -> list[Done]:
    with Pool() as pool:
        return pool.map(work, tasks, min(len(tasks) // 50 + 1, 20))


def attempts(puzzles: Sequence[Puzzle]) -> list[Outcome]:
    return in_parallel(attempt, puzzles)

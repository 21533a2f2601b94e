"""How often Playfair, homophonic ciphers and short cryptograms are solved, and which side fails when they are not."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from math import log
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

import unshift
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import in_parallel, letters_right
from benchmarks.texts import Texts
from unshift.cracking import crack_with
from unshift.languages import LANGUAGES
from unshift.languages.costs import text_cost
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

# Uses of each letter in a thousand of English, by which a setter shares out the homophones.
_USES = (82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1)

Writer = Callable[[str, Random], tuple[str, unshift.Cipher]]


class Case(NamedTuple):
    ciphertext: str
    key: unshift.Cipher | None  # None for noise.
    options: dict[str, Any]


class Verdict(NamedTuple):
    is_solved: bool
    is_confident: bool
    search_failed: bool  # The true key costs less than the one found, so the model was not at fault.
    seconds: float


def playfair(text: str, chance: Random) -> tuple[str, unshift.Cipher]:
    cipher = unshift.Playfair("".join(chance.sample(ascii_lowercase.replace("j", ""), 25)))
    return cipher.encrypt(text), cipher


def cryptogram(text: str, chance: Random) -> tuple[str, unshift.Cipher]:
    cipher = unshift.Substitution("".join(chance.sample(ascii_lowercase, 26)))
    return cipher.encrypt(text), cipher


def homophonic(symbols: int) -> Writer:
    """Numbers, shared out so that they come about equally often, and each picked at random from its letter's."""

    def write(text: str, chance: Random) -> tuple[str, unshift.Cipher]:
        numbers = chance.sample(range(10, 100), symbols)
        own = {letter: [numbers.pop()] for letter in ascii_lowercase}
        uses = dict(zip(ascii_lowercase, _USES, strict=True))
        while numbers:
            own[max(own, key=lambda letter: uses[letter] / len(own[letter]))].append(numbers.pop())
        key = " ".join(f"{letter}={number}" for letter in own for number in own[letter])
        return " ".join(str(chance.choice(own[letter])) for letter in text.lower()), unshift.Symbols(key)

    return write


# What each row is called, how its texts are written, their letters, and the cipher if it is named.
ROWS: list[tuple[str, Writer, int, str | None]] = [
    ("Playfair", playfair, 250, "playfair"),
    ("Playfair", playfair, 150, "playfair"),
    ("Playfair", playfair, 400, None),
    ("Homophonic, 50 symbols", homophonic(50), 400, "symbols"),
    ("Homophonic, 50 symbols", homophonic(50), 250, "symbols"),
    ("Homophonic, 40 symbols", homophonic(40), 150, "symbols"),
    ("Homophonic, 50 symbols", homophonic(50), 400, None),
    ("Cryptogram", cryptogram, 30, "substitution"),
    ("Cryptogram", cryptogram, 40, "substitution"),
]
_HEADER = ["Solved", "Search failed", "Model failed", "Confident", "Confident and solved", "Median CPU time"]


def cases(texts: Texts, write: Writer, letters: int, count: int, **options: Any) -> list[Case]:
    chance = Random(f"{texts.half} classics {letters}")
    runs = [run for run in texts.runs("en", letters, 2 * count, breaks=False) if run.isascii()][:count]
    return [Case(*write(run, chance), options) for run in runs]


def judge(case: Case) -> Verdict:
    start = time.process_time()
    result = crack_with(case.ciphertext, Constraints(**case.options, top=1), Workers(threads=1))
    seconds = time.process_time() - start
    if not result.candidates or case.key is None:
        return Verdict(False, bool(result.candidates) and result.best.confidence >= 0.9, True, seconds)
    best, truth = result.best, case.key.decrypt(case.ciphertext)
    is_solved = letters_right(best.plaintext, truth) >= 0.9
    same_cipher = [type(step) for step in best.steps] == [type(case.key)]
    search_failed = not same_cipher or _cost(case.key, case) < _cost(best.steps[0], case)
    return Verdict(is_solved, best.confidence >= 0.9, search_failed, seconds)


def figures(verdicts: list[Verdict]) -> list[str]:
    missed = [verdict for verdict in verdicts if not verdict.is_solved]
    return [
        share(verdict.is_solved for verdict in verdicts),
        str(sum(verdict.search_failed for verdict in missed)),
        str(sum(not verdict.search_failed for verdict in missed)),
        share(verdict.is_confident for verdict in verdicts),
        share(verdict.is_solved for verdict in verdicts if verdict.is_confident),
        f"{sorted(verdict.seconds for verdict in verdicts)[len(verdicts) // 2]:.2f} s",
    ]


def targets(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for name, write, letters, cipher in ROWS:
            options = {"cipher": cipher, "language": "en"} if cipher else {}
            count = bench.count(400 if write is cryptogram else 100)
            verdicts = in_parallel(judge, cases(bench.texts, write, letters, count, **options))
            yield [name, letters, "`-c`, `-l`" if cipher else "none", count, *figures(verdicts)]

    print_table("Playfair, homophones, short cryptograms", ["Cipher", "Letters", "Options", "Texts", *_HEADER], rows())
    print_table("Random symbols", ["Symbols", "Texts", "Confident", "Median CPU time"], _noise(bench))


def shortest_playfair(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for letters in (100, 80):
            for effort in (1, 100):
                options = {"cipher": "playfair", "language": "en", "effort": effort}
                verdicts = in_parallel(judge, cases(bench.texts, playfair, letters, bench.count(6), **options))
                yield [letters, effort, len(verdicts), *figures(verdicts)]

    print_table("How short a Playfair is solved", ["Letters", "`--effort`", "Texts", *_HEADER], rows())


def _noise(bench: Bench) -> Iterator[list[object]]:
    chance, count = Random("classics"), bench.count(50)

    def numbers() -> str:
        return " ".join(map(str, chance.choices(range(10, chance.randint(30, 70)), k=chance.randint(20, 400))))

    def pairs() -> str:
        return playfair("".join(chance.choices(ascii_lowercase, k=chance.randint(40, 400))), chance)[0]

    for name, write in (("20 to 400 numbers, of 20 to 60 kinds", numbers), ("Playfair of 40 to 400 letters", pairs)):
        verdicts = in_parallel(judge, [Case(write(), None, {}) for _ in range(count)])
        yield [name, count, figures(verdicts)[3], figures(verdicts)[5]]


def _cost(cipher: unshift.Cipher, case: Case) -> float:
    """Of the plaintext in English, and of the choices among homophones."""
    plaintext = cipher.decrypt(case.ciphertext)
    read, cost = cipher.as_read(plaintext)
    if isinstance(cipher, unshift.Symbols):
        cost += sum(count * log(count) for count in Counter(plaintext).values())
    return cost + text_cost(read, LANGUAGES["en"])

"""How often ciphers are solved whose keys are ordinary words."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from random import Random
from string import ascii_lowercase

from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import Outcome, Puzzle, attempts, noise
from benchmarks.texts import Texts
from unshift import Cipher, UnshiftError
from unshift.catalog import from_options

# Makes a key of some words.
Key = Callable[[list[str], Random], str]


def _one(words: list[str], chance: Random) -> str:
    return chance.choice(words)


def _two(words: list[str], chance: Random) -> str:
    return ",".join(chance.sample(words, 2))


def _with_period(words: list[str], chance: Random) -> str:
    return f"{chance.choice(words)},{chance.randint(3, 10)}"


def _type_three(words: list[str], chance: Random) -> str:
    return "{0},{1},{1}".format(*chance.sample(words, 2))


def _with_blanks(words: list[str], chance: Random) -> str:
    return "{},{},{}".format(chance.choice(words), *sorted(chance.sample(range(10), 2)))


def _of_nine(words: list[str], chance: Random) -> str:
    return chance.choice([word for word in words if len(word) == 9])


def _marks(words: list[str], chance: Random) -> str:
    return "".join(chance.sample(".-x" * 3 + chance.choice(".-x"), 10))


def _with_a_repeat(words: list[str], chance: Random) -> str:
    return chance.choice([word for word in words if len(set(word)) < len(word)])


def _up_to_seven(words: list[str], chance: Random) -> str:
    return chance.choice([word for word in words if len(word) <= 7])


def _shuffled(words: list[str], chance: Random) -> str:
    return "".join(chance.sample(ascii_lowercase.replace("j", ""), 25)) + f",{chance.randint(3, 10)}"


# Each row's name, ciphers, key, letters with -c and -l, and letters with no options.
ROWS: list[tuple[str, list[str], Key, list[int], list[int]]] = [
    ("Playfair", ["playfair"], _one, [20, 30], [40]),
    ("Cryptogram", ["substitution"], _one, [20], [25]),
    ("Vigenère", ["vigenere"], _one, [18], []),
    ("Porta", ["porta"], _one, [25], [60]),
    ("Bifid", ["bifid"], _with_period, [40], [100]),
    ("Trifid", ["trifid"], _with_period, [50], [100]),
    ("Quagmire III", ["quagmire"], _type_three, [100, 300], [300]),
    ("Fractionated Morse", ["fractionated-morse"], _one, [40], [80]),
    ("Morbit", ["morbit"], _of_nine, [40], [60]),
    ("Pollux", ["pollux"], _marks, [40], [60]),
    ("Nihilist", ["nihilist"], _two, [80], [150]),
    ("Checkerboard", ["checkerboard"], _with_blanks, [100], [150]),
    ("Four-square", ["foursquare"], _two, [250], [300]),
    ("Two-square", ["twosquare"], _two, [250], [300]),
    ("ADFGX", ["adfgx"], _two, [200], [300]),
    ("Myszkowski", ["myszkowski"], _with_a_repeat, [100], [150]),
    ("AMSCO", ["amsco"], _one, [100], [150]),
    ("Double columnar, keys of up to 7", ["columnar"] * 2, _up_to_seven, [120], []),
    ("Bifid with a shuffled square", ["bifid"], _shuffled, [300], []),
]


def written(texts: Texts, ciphers: list[str], key: Key, letters: int, count: int, is_named: bool) -> list[Puzzle]:
    """The keys are the different words of five to ten letters that the texts have."""
    words = sorted(set(re.findall(r"\b[a-z]{5,10}\b", " ".join(texts.sentences["en"]))))
    chance, puzzles = Random(f"{texts.half} {ciphers} {letters}"), []
    for text in (run for run in texts.runs("en", letters, 2 * count, breaks=False) if run.isascii()):
        with suppress(UnshiftError):
            steps: list[Cipher] = [from_options(cipher, key(words, chance)) for cipher in ciphers]
            secret = reduce(lambda text, step: step.encrypt(text), steps, text)
            plain = reduce(lambda text, step: step.decrypt(text), reversed(steps), secret)
            puzzles.append(Puzzle(secret, plain, "en", {"cipher": ciphers[0], "language": "en"} if is_named else {}))
    return puzzles[:count]


def targets(bench: Bench) -> None:
    unaided: list[Outcome] = []

    def cell(ciphers: list[str], key: Key, letters: int, is_named: bool) -> str:
        outcomes = attempts(written(bench.texts, ciphers, key, letters, bench.count(60), is_named))
        unaided.extend([] if is_named else outcomes)
        return f"{letters}: {share((outcome.solved for outcome in outcomes), 0)}"

    def rows() -> Iterator[list[object]]:
        for name, ciphers, key, named, unnamed in ROWS:
            lengths = ((named, True), (unnamed, False))
            yield [name, *("; ".join(cell(ciphers, key, n, is_named) for n in own) for own, is_named in lengths)]

    print_table("Words as keys: letters, and the share solved", ["Cipher", "`-c` and `-l en`", "No options"], rows())
    print(f"\nWith no options, {share(o.solved for o in unaided if o.confident)} of the confident answers are solved.")
    lucky = attempts(noise(bench.texts.half, bench.count(200), 14, 30))
    print(f"Of {len(lucky)} random texts of 14 to 30 letters, {share(o.confident for o in lucky)} are confident.")

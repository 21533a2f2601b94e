"""How often codes, and the ciphers over code points and bytes, are solved with no options."""

import base64
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import cycle
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

import unshift
from benchmarks import rarer_codes
from benchmarks.bench import Bench, print_table, share
from benchmarks.dialects import CODES, LETTER_CODES
from benchmarks.puzzles import in_parallel, random_cipher
from benchmarks.texts import Texts

_LONGEST_CHAIN = 8000  # Characters.


class Case(NamedTuple):
    ciphertext: str
    plaintext: str
    must_be_exact: bool


class Verdict(NamedTuple):
    is_right: bool
    is_confident: bool


def in_a_code(text: str, chance: Random) -> str:
    return chance.choice(CODES)(text, chance)


def cipher_in_a_code(text: str, chance: Random) -> str:
    family = chance.choice(["caesar", "vigenere", "substitution"])
    return in_a_code(random_cipher(family, unshift.Alphabet(), chance, rule="letters").encrypt(text), chance)


def in_a_chain(text: str, chance: Random) -> str:
    """Only the first may be a code that loses all but the letters."""
    keeping = [code for code in (*dict.fromkeys(CODES), *rarer_codes.FOR_BYTES) if code not in LETTER_CODES]
    while True:
        written = chance.choice([*keeping, *LETTER_CODES, *rarer_codes.INNERMOST])(text, chance)
        for code in chance.choices(keeping, k=chance.randint(1, 3)):
            written = code(written, chance) if len(written) <= _LONGEST_CHAIN else written
        if len(written) <= _LONGEST_CHAIN:
            return written


def code_points_or_one_byte(text: str, chance: Random) -> str:
    kind = chance.choice(["xor", "xor", "xor", "plain", "95", "128"] if text.isascii() else ["xor", "plain"])
    if kind == "xor":
        return _xored(text, bytes([chance.randrange(1, 256)])).hex()
    if kind == "plain":
        key = chance.choice([*range(-15, 0), *range(1, 31)])
        return "".join(chr(ord(character) + key) for character in text)
    first, size = (32, 95) if kind == "95" else (0, 128)
    key = chance.randrange(1, size)
    return "".join(chr((ord(character) - first + key) % size + first) for character in text)


def repeating_xor(text: str, chance: Random) -> str:
    pool = chance.choice([ascii_lowercase.encode(), bytes(range(33, 127)), bytes(range(256))])
    return base64.b64encode(_xored(text, bytes(chance.choices(pool, k=chance.randint(2, 8))))).decode()


# What each row is called, how its texts are written, their letters, and whether the answer must be exact.
ROWS: list[tuple[str, Callable[[str, Random], str], int, bool]] = [
    ("A code in a random dialect", in_a_code, 25, False),
    ("A chain of 2 to 4 codes", in_a_chain, 25, False),
    ("A code around a shift, Vigenère or a cryptogram", cipher_in_a_code, 80, False),
    ("A code-point shift, or one-byte XOR in hex", code_points_or_one_byte, 25, True),
    ("XOR with 2 to 8 bytes in base64", repeating_xor, 150, True),
]


def cases(texts: Texts, write: Callable[[str, Random], str], letters: int, exact: bool, count: int) -> list[Case]:
    chance = Random(f"{texts.half} {write.__name__}")
    return [Case(write(run, chance), run, exact) for run in texts.runs("en", letters, count)]


def judge(case: Case) -> Verdict:
    result = unshift.crack(case.ciphertext, top=1)
    if not result.candidates:
        return Verdict(False, False)
    found = result.best.plaintext
    is_right = found == case.plaintext if case.must_be_exact else _letters_right(found, case.plaintext) >= 0.9
    return Verdict(is_right, result.best.confidence >= 0.9)


def targets(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for name, write, letters, exact in ROWS:
            verdicts = in_parallel(judge, cases(bench.texts, write, letters, exact, bench.count(300)))
            confident = [verdict.is_right for verdict in verdicts if verdict.is_confident]
            right = share(verdict.is_right for verdict in verdicts)
            measure = "exactly right" if exact else "solved"
            yield [
                f"{name}, {letters} letters",
                measure,
                right,
                share(v.is_confident for v in verdicts),
                share(confident),
            ]

    print_table(
        "Codes and bytes", ["Work", "Measure", "Right", "Confident", "Confident answers that are right"], rows()
    )


def sentences_for(write: Callable[[str, Random], str], texts: Texts, count: int) -> list[Case]:
    """Of 25 letters, with their words alone where the code cannot spell them all."""
    chance = Random(f"{texts.half} {write.__name__}")
    runs = [run for run in texts.runs("en", 25, 2 * count) if run.isascii()][:count]
    if write in rarer_codes.SPELLS:
        words = re.findall(r"\b[a-z]+\b", " ".join(texts.sentences["en"]).lower())
        spelled = [word for word in words if re.fullmatch(rarer_codes.SPELLS[write], word)]
        starts = (chance.randrange(len(spelled) - 25) for _ in range(count))
        runs = [re.findall(r"^(?: ?\w){25}\w*", " ".join(spelled[at : at + 25]))[0] for at in starts]
    return [Case(write(run, chance), run, False) for run in runs]


def words_right(case: Case) -> float:
    found = unshift.crack(case.ciphertext, top=1).candidates
    ours, theirs = (
        re.sub(r"[^a-z\s]", "", text.lower()).split() for text in (found[0].plaintext if found else "", case.plaintext)
    )
    return sum(map(str.__eq__, ours, theirs)) / len(theirs)


def each_code(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for write in (*dict.fromkeys(CODES), *rarer_codes.FOR_BYTES, *rarer_codes.INNERMOST, *rarer_codes.SPELLS):
            verdicts = in_parallel(judge, sentences_for(write, bench.texts, bench.count(100)))
            yield [write.__name__, share(each.is_right for each in verdicts), share(map(all, verdicts))]
        typed = sentences_for(rarer_codes.t9, bench.texts, bench.count(100))
        yield ["t9, by words", share(in_parallel(words_right, typed)), ""]

    print_table("Each code, 25 letters", ["Code", "Solved", "Solved and confident"], rows())


def _xored(text: str, key: bytes) -> bytes:
    return bytes(byte ^ mask for byte, mask in zip(text.encode(), cycle(key)))


def _letters_right(found: str, plaintext: str) -> float:
    """Only letters are compared, since most codes keep no case or punctuation."""
    ours, theirs = ("".join(filter(str.isalpha, text.upper())) for text in (found, plaintext))
    if len(ours) == len(theirs):
        return sum(map(str.__eq__, ours, theirs)) / len(theirs)
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()

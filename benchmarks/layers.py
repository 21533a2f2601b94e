"""How often a cipher is solved inside codes or beside plain text, and how often ordinary text is left alone."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

import unshift
from benchmarks import ordinary
from benchmarks.bench import Bench, print_table, share
from benchmarks.dialects import CODES
from benchmarks.puzzles import FAMILIES, in_parallel, letters_right, random_cipher
from benchmarks.texts import Texts

SEARCHED = ("vigenere", "beaufort", "autokey", "substitution")
WRAPPERS = (unshift.Base64(), unshift.Base32(), unshift.Hex(), unshift.Reverse())
LATIN = unshift.Alphabet()


class Case(NamedTuple):
    ciphertext: str
    plaintext: str
    heading: str = ""  # Must be left as it is.
    measure: str = "solved"  # Or "exact", or "same letters" for a code that keeps no case.
    cipher: str = "auto"


class Verdict(NamedTuple):
    is_right: bool
    is_confident: bool


def under_wrappers(texts: Texts, chance: Random, count: int, is_named: bool = False) -> Iterator[Case]:
    for index, run in enumerate(texts.runs("en", 110, count // 2) + texts.runs("en", 110, count // 2, breaks=False)):
        family = SEARCHED[index % len(SEARCHED)]
        secret, wrappers = (
            random_cipher(family, LATIN, chance).encrypt(run),
            chance.choices(WRAPPERS, k=chance.randint(1, 3)),
        )
        for wrapper in wrappers:
            secret = wrapper.encrypt(secret)
        yield Case(secret, run, cipher=family if is_named else "auto")


def under_wrappers_named(texts: Texts, chance: Random, count: int) -> Iterator[Case]:
    return under_wrappers(texts, chance, count, is_named=True)


def title_above_groups(texts: Texts, chance: Random, count: int) -> Iterator[Case]:
    for index, (title, run) in enumerate(
        zip(_headings(texts, chance, count), texts.runs("en", 100, count, False), strict=True)
    ):
        secret = random_cipher(FAMILIES[index % len(FAMILIES)], LATIN, chance, rule="letters").encrypt(run)
        title = chance.choice([title, title.upper(), f"Part {chance.randint(1, 9)}: {title}"]) + "\n" * chance.randint(
            1, 2
        )
        yield Case(title + in_groups(secret), title + in_groups(run), title)


def words_then_cipher(texts: Texts, chance: Random, count: int) -> Iterator[Case]:
    for words, run in zip(_headings(texts, chance, count), texts.runs("en", 30, count), strict=True):
        words += chance.choice([": ", ": ", ". ", " ", "\n"])
        if chance.random() < 0.5:
            yield Case(words + unshift.Caesar(chance.randrange(1, 26)).encrypt(run), words + run, words, "exact")
        else:
            yield Case(words + chance.choice(CODES)(run, chance), words + run, words.rstrip(), "same letters")


def two_shifts(texts: Texts, chance: Random, count: int) -> Iterator[Case]:
    for lines in zip(texts.runs("en", 30, count), texts.runs("en", 40, count), strict=True):
        lines = chance.sample(lines, 2)
        secret = (
            unshift.Caesar(key).encrypt(line) for key, line in zip(chance.sample(range(1, 26), 2), lines, strict=True)
        )
        yield Case("\n".join(secret), "\n".join(lines), measure="exact")


ROWS: list[tuple[str, Callable[[Texts, Random, int], Iterator[Case]]]] = [
    ("A repeating key or a cryptogram under 1 to 3 wrappers, 110 letters, solved", under_wrappers),
    ("The same, with `-c` naming the family", under_wrappers_named),
    ("A title above 100 letters in groups, solved with the title intact", title_above_groups),
    ("Plain words, then 30 letters in a code or a shift, exactly right", words_then_cipher),
    ("Two lines under different shifts, exactly right", two_shifts),
]


def judge(case: Case) -> Verdict:
    result = unshift.crack(case.ciphertext, case.cipher, top=1)
    found = result.best.plaintext if result.candidates else ""
    right = {
        "solved": letters_right(found[len(case.heading) :], case.plaintext[len(case.heading) :]) >= 0.9,
        "exact": found == case.plaintext,
        "same letters": _as_a_code_has_it(found) == _as_a_code_has_it(case.plaintext),
    }
    return Verdict(right[case.measure] and found.startswith(case.heading), result.confident)


def is_confidently_changed(text: str, **options: Any) -> bool:
    result = unshift.crack(text, top=1, **options)
    return result.confident and result.best.plaintext != text


def targets(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for name, make in ROWS:
            cases = list(make(bench.texts, Random(f"{bench.texts.half} {name}"), bench.count(200)))
            verdicts = in_parallel(judge, cases)
            sure = [verdict.is_right for verdict in verdicts if verdict.is_confident]
            yield [name, share(v.is_right for v in verdicts), share(v.is_confident for v in verdicts), share(sure)]

    print_table("Layers and parts", ["Work", "Right", "Confident", "Confident answers that are right"], rows())
    # Each text in a language that we lack takes the longest search there is.
    counts = {make: 50 if make is ordinary.other_languages else 250 for make in ordinary.KINDS.values()}
    kinds = {name: make(bench.texts, bench.count(counts[make])) for name, make in ordinary.KINDS.items()}
    changed = ([name, share(in_parallel(is_confidently_changed, texts))] for name, texts in kinds.items())
    print_table("Ordinary text", ["Text", "Confidently changed"], changed)


def _headings(texts: Texts, chance: Random, count: int) -> list[str]:
    runs = [run for letters in (12, 18, 25) for run in texts.runs("en", letters, count)]
    return [run[0].upper() + run[1:].rstrip(".,;:") for run in chance.sample(runs, count)]


def in_groups(letters: str) -> str:
    return " ".join(re.findall(".{1,5}", letters))


def _as_a_code_has_it(text: str) -> str:
    """Some codes keep only the letters, and their squares have one cell for two of them."""
    return "".join(filter(str.isalpha, text.upper())).translate(str.maketrans("JKV", "ICU"))

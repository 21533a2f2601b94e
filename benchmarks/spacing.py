"""How many words come back when a sentence has lost its breaks."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

import unshift
from benchmarks.bench import Bench, print_table, share
from benchmarks.layers import in_groups
from unshift.languages import LANGUAGES

LETTERS = 80


def word_spans(words: list[str]) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, words), initial=0)))


def restored(run: str, code: str, write: Callable[[str], str]) -> list[bool]:
    """Whether each word comes back with a break at both ends, and none inside. Digits and punctuation are dropped."""
    apostrophe = " " if LANGUAGES[code].apostrophe_splits else ""
    words = re.findall(r"[^\W\d_]+", re.sub("['’]", apostrophe, run.lower()))
    plaintext = write("".join(words))
    found = set(word_spans((unshift.Candidate(plaintext, code, 1.0, ()).spaced or plaintext).split()))
    return [span in found for span in word_spans(words)]


def is_plain(run: str) -> bool:
    """Whether it has only ordinary words: no numbers, hyphens, initials or acronyms, whose breaks are a convention."""
    words = [word.strip(',.;:!?"“”()') for word in run.split()]
    return all(re.fullmatch(r"[^\W\d_]+(?:['’][^\W\d_]+)?", word) and word[1:] == word[1:].lower() for word in words)


def word_breaks(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for code in bench.texts.sentences:
            runs = bench.texts.runs(code, LETTERS, bench.count(1000 if code == "en" else 200))
            columns = [(runs, str), (runs, in_groups), (list(filter(is_plain, runs)), str)]
            shares = (share(word for run in some for word in restored(run, code, write)) for some, write in columns)
            yield [LANGUAGES[code].name, *shares]

    header = ["Language", "Run together", "In groups", "Only texts of ordinary words"]
    print_table(f"Words restored rightly in {LETTERS} letters", header, rows())

"""How often a hidden message is found, and how often one is "found" in ordinary text."""

import sysconfig
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import unshift
from benchmarks.bench import Bench, print_table, share
from benchmarks.codes import Case, judge
from benchmarks.covers import WAYS, Hide
from benchmarks.puzzles import in_parallel
from benchmarks.texts import HALVES, Texts
from unshift.catalog import CATALOG, HIDDEN


def cases(texts: Texts, hide: Hide, count: int) -> list[Case]:
    chance = Random(f"{texts.half} {hide.__name__}")
    messages = [run.lower() for run in texts.runs("en", 20, 2 * count, breaks=False) if run.isascii()][:count]
    return [Case(hide(message, texts, chance), message, False) for message in messages]


def prose(texts: Texts, chance: Random) -> str:
    """Half of it is English."""
    sentences = texts.sentences["en" if chance.random() < 0.5 else chance.choice(list(texts.sentences))]
    return " ".join(chance.choices(sentences, k=chance.choice([1, 1, 2, 4, 8, 16])))


def verse(texts: Texts, chance: Random) -> str:
    """Prose in short lines, each with a capital."""
    lines = textwrap.wrap(" ".join(chance.choices(texts.sentences["en"], k=12)), chance.randint(25, 50))
    return "\n".join(line[0].upper() + line[1:] for line in lines[: chance.randint(4, 24)])


def code(texts: Texts, chance: Random) -> str:
    files = [*Path(sysconfig.get_path("stdlib")).glob("*.py"), *Path(sysconfig.get_path("include")).glob("*.h")]
    lines = chance.choice(sorted(files)[HALVES[texts.half] :: 2]).read_text("utf-8").splitlines()
    start = chance.randrange(max(len(lines) - 5, 1))
    return "\n".join(lines[start : start + chance.randint(5, 30)])


INNOCENT: dict[str, Callable[[Texts, Random], str]] = {"Prose": prose, "Verse": verse, "Python and C": code}


def innocent(texts: Texts, write: Callable[[Texts, Random], str], count: int) -> list[str]:
    chance = Random(f"{texts.half} {write.__name__}")
    return [write(texts, chance) for _ in range(count)]


def accusation(text: str) -> float:
    """The confidence of the best reading, if that is a hidden message."""
    best = unshift.crack(text, top=1).candidates[:1]
    return best[0].confidence if best and any(CATALOG[step.name].family == HIDDEN for step in best[0].steps) else 0.0


def targets(bench: Bench) -> None:
    def found() -> Iterator[list[str]]:
        for name, hide in WAYS.items():
            verdicts = in_parallel(judge, cases(bench.texts, hide, bench.count(100)))
            yield [name, share(each.is_right for each in verdicts), share(all(each) for each in verdicts)]

    def imagined() -> Iterator[list[str]]:
        for name, write in INNOCENT.items():
            chances = in_parallel(accusation, innocent(bench.texts, write, bench.count(1000)))
            yield [name, share(each > 0 for each in chances), share(each >= 0.9 for each in chances)]

    print_table("Hidden messages of 20 letters", ["Way", "Read", "Read and confident"], found())
    print_table("Hidden messages in ordinary text", ["Text", "One is the best reading", "Confidently"], imagined())

"""Time and memory of whole processes, each beside its yardstick in the same run."""

import json
import os
import random
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median

import unshift
from benchmarks import classics, codes, layers, transpositions
from benchmarks.bench import Bench, print_table
from benchmarks.puzzles import puzzles

MIB = 1 << 20
TR = "tr A-Za-z D-ZA-Cd-za-c"
TRANSLATE = """
import sys
letters = sys.argv[1]
table = str.maketrans(letters + letters.upper(), letters[3:] + letters[:3] + (letters[3:] + letters[:3]).upper())
while text := sys.stdin.read(1 << 18):
    sys.stdout.write(text.translate(table))
"""


def seconds(command: str) -> float:
    """The time of a command whose input, if any, follows `<`. No shell stands between, so none is timed."""
    words = shlex.split(command)
    source = words.pop() if "<" in words else os.devnull
    with open(source, "rb") as stdin:
        start = time.perf_counter()
        done = subprocess.run(
            [w for w in words if w != "<"], stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
    if done.returncode > 1 or b"Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed: {done.stderr.decode()}")
    return time.perf_counter() - start


def side_by_side(commands: list[str], yardsticks: list[str]) -> tuple[float, float, float]:
    """The median times of the two, and of their ratio. They run in turn, since a shared machine's speed drifts."""
    seconds(commands[0])
    times = [(seconds(command), seconds(yardstick)) for command, yardstick in zip(commands, yardsticks, strict=True)]
    own, other = zip(*times, strict=True)
    return median(own), median(other), median(map(truediv, own, other))


def peak_memory(command: str, feed: str = "true") -> str:
    """As GNU time reports it, for the command alone."""
    if not os.path.exists("/usr/bin/time"):
        return "needs GNU time"
    done = subprocess.run(f"{feed} | /usr/bin/time -f %M {command} >/dev/null", shell=True, stderr=subprocess.PIPE)
    return f"{int(done.stderr.split()[-1]) * 1024 / 1e6:.0f} MB"


def _other_ciphers(bench: Bench) -> Iterator[tuple[str, list[str]]]:
    texts, chance = bench.texts, random.Random(0)
    yield "a code in a random dialect, 25 letters", [codes.in_a_code(run, chance) for run in texts.runs("en", 25, 21)]
    shifted = (unshift.Caesar(7).encrypt(run) for run in texts.runs("en", 100, 15, breaks=False))
    yield "a title above a shift in groups", [f"The third letter\n{layers.in_groups(run)}" for run in shifted]
    for title, write, widths, letters in (
        ("a rail fence", transpositions.railfence, range(2, 9), 60),
        ("a block permutation of 3–10", transpositions.permutation, range(3, 11), 100),
        ("a columnar of 5–12", transpositions.columnar, range(5, 13), 100),
        ("a columnar of 13–20", transpositions.columnar, range(13, 21), 200),
        ("a columnar around a cryptogram", partial(transpositions.around, "substitution"), range(4, 8), 400),
        ("Hill 2×2", transpositions.hill, range(2, 3), 80),
        ("Hill 3×3", transpositions.hill, range(3, 4), 240),
    ):
        written = transpositions.written(texts, "en", write, widths, letters, 11, False)
        yield f"{title}, {letters} letters", [puzzle.ciphertext for puzzle in written]
    for title, write in (("50 homophones", classics.homophonic(50)), ("Playfair", classics.playfair)):
        yield f"{title}, 400 letters", [case.ciphertext for case in classics.cases(texts, write, 400, 11)]


def processes(bench: Bench) -> None:
    ours, python = bench.program("unshift", "unshift"), bench.program("unshift")
    sentences = bench.texts.sentences["en"]
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as name:

        def saved(text: str) -> str:
            path = Path(name, f"{len(os.listdir(name))}.txt")
            path.write_text(text, "utf-8")
            return str(path)

        def repeated(text: str) -> str:
            return saved(text * (1_000_000 // len(text) + 1))

        def some(family: str) -> list[str]:
            return [saved(puzzle.ciphertext) for puzzle in puzzles(bench.texts, "en", family, 100, 15)]

        def letters(count: int) -> list[str]:
            return [saved("".join(chance.choices(unshift.Alphabet().letters + " " * 5, k=count))) for _ in range(5)]

        lines = [unshift.Caesar(chance.randrange(1, 26)).encrypt(chance.choice(sentences)) for _ in range(10_000)]
        line_files = [saved(line + "\n") for line in lines[:21]]
        jobs = [
            ("`encrypt`, one line", "encrypt -k 3", line_files),
            ("`crack -c caesar`, one line", "crack -c caesar", line_files),
            ("`crack`, one Caesar sentence", "crack", line_files),
            (
                "`judge blocks`, 1,000 KB",
                "judge blocks",
                [repeated("".join(f"START\n{s[:200].upper()}\nEND\n" for s in sentences))] * 11,
            ),
            (
                "`judge commands`, 1,000 KB",
                "judge commands",
                [repeated("".join(f"E {s}\nD {s}\n" for s in sentences))] * 11,
            ),
            ("`judge note`, 1,000 KB", "judge note", [repeated(unshift.Caesar(7).encrypt("\n".join(sentences)))] * 11),
            (
                "`crack -c caesar -l en --lines --json`, 10,000 sentences",
                "crack -c caesar -l en --lines --json",
                [saved("\n".join(lines))] * 11,
            ),
            ("`crack`, a 100-letter cryptogram", "crack", some("substitution")),
            ("`crack`, 100 letters of Vigenère", "crack", some("vigenere")),
            *((f"`crack`, {title}", "crack", list(map(saved, texts))) for title, texts in _other_ciphers(bench)),
            ("`crack --lines`, 10,000 blank lines", "crack --lines", [saved("\n" * 10_000)] * 11),
            ("`crack`, 100 characters of noise", "crack", letters(100)),
            ("`crack`, 1 MB of noise", "crack", letters(1_000_000)),
        ]

        def rows() -> Iterator[list[str]]:
            for title, arguments, files in jobs:
                commands = [f"{ours} {arguments} {file}" for file in files]
                own, _, ratio = side_by_side(commands, [f"{python} -c pass"] * len(files))
                yield [title, f"{1000 * own:.0f} ms", f"{ratio:.1f}", peak_memory(commands[0])]

        print_table("Short work", ["Work", "Time", "Times `python -c pass`", "Memory"], rows())

        def beside(peer: str, family: str) -> list[str]:
            chosen = [puzzle.ciphertext for puzzle in puzzles(bench.texts, "en", family, 100, 9)]
            own, other, ratio = side_by_side(
                [f"{ours} crack -c {family} -l en {saved(text)}" for text in chosen],
                [f"{shlex.join(bench.peer(peer, family))} < {saved(json.dumps([text]))}" for text in chosen],
            )
            return [
                f"`-c {family} -l en`",
                f"{1000 * own:.0f} ms",
                f"{peer}: {1000 * other:.0f} ms",
                f"{1 / ratio:.1f}",
            ]

        print_table(
            "Cracking 100 letters, beside the peers",
            ["Work", "Time", "Peer", "Times as fast"],
            [beside("lantern", "caesar"), beside("subbreaker", "substitution")],
        )


def bulk(bench: Bench) -> None:
    ours, python = bench.program("unshift", "unshift"), bench.program("unshift")
    english = unshift.Caesar(7).encrypt("\n".join(bench.texts.sentences["en"]) + "\n")
    with tempfile.TemporaryDirectory() as name:

        def filled(text: str, size: int) -> Path:
            path, block = Path(name, f"{len(os.listdir(name))}.txt"), text.encode()
            with path.open("wb") as file:
                file.writelines([block] * (int(size * MIB * min(bench.scale, 1)) // len(block)))
            return path

        big, plain = filled(english, 512), filled(english.encode("ascii", "ignore").decode(), 256)
        jobs = [
            ("`cat`, 512 MiB", f"cat {big}", "`tr`", f"{TR} < {big}"),
            ("`encrypt`, 512 MiB", f"{ours} encrypt -k 3 {big}", "`tr`", f"{TR} < {big}"),
            ("`crack`, 512 MiB", f"{ours} crack {big}", "`tr`", f"{TR} < {big}"),
            (
                "`encrypt -c vigenere`, 256 MiB",
                f"{ours} encrypt -c vigenere -k lemon {plain}",
                "`tr`",
                f"{TR} < {plain}",
            ),
        ]
        if caesar := shutil.which("caesar", path=os.environ["PATH"] + ":/usr/games"):
            jobs.insert(1, ("bsdgames' `caesar 3`, 512 MiB", f"{caesar} 3 < {big}", "`tr`", f"{TR} < {big}"))
        if "ru" in bench.texts.sentences:
            russian = filled("\n".join(bench.texts.sentences["ru"]) + "\n", 256)
            translate = shlex.join([python, "-X", "utf8", "-c", TRANSLATE, unshift.Alphabet("ru").letters])
            command = f"{ours} encrypt -k 3 -a ru {russian}"
            jobs.append(("`encrypt -a ru`, 256 MiB of Russian", command, "`str.translate`", f"{translate} < {russian}"))

        def rows() -> Iterator[list[str]]:
            for title, command, peer, yardstick in jobs:
                own, other, ratio = side_by_side([command] * 7, [yardstick] * 7)
                yield [title, f"{own:.2f} s", f"{peer}: {other:.2f} s", f"{1 / ratio:.2f}", peak_memory(command)]

        print_table("Large files", ["Work", "Time", "Yardstick", "Times as fast", "Memory"], rows())

        one_line = filled(english.replace("\n", " "), 512)
        plain.unlink()
        tenfold = Path(name, "tenfold.txt")
        subprocess.run(f"cat {f'{one_line} ' * 10} > {tenfold}", shell=True, check=True)

        def memory(command: str) -> Iterator[str]:
            for file in (one_line, tenfold):
                yield peak_memory(f"{ours} {command} {file}")
                yield peak_memory(f"{ours} {command}", feed=f"cat {file}")

        print_table(
            "Memory, with no line break in the input",
            ["Command", "512 MiB file", "512 MiB pipe", "5 GiB file", "5 GiB pipe"],
            ([f"`{command}`", *memory(command)] for command in ("encrypt -k 3", "crack")),
        )

"""How often a shift is found, and how honest the confidence is."""

from collections.abc import Iterator

from benchmarks import pictures, strangers
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import Outcome, attempts, noise, puzzles
from unshift.languages import LANGUAGES

LENGTHS = (3, 4, 5, 8, 12, 20, 40, 60)
BINS = 10


def english(bench: Bench) -> None:
    def cells(letters: int, breaks: bool) -> Iterator[str]:
        chosen = puzzles(
            bench.texts, "en", "caesar", letters, bench.count(5000), breaks, cipher="caesar", language="en"
        )
        yield share((outcome.exact for outcome in attempts(chosen)), 2)
        theirs = bench.ask_peer("lantern", "caesar", [puzzle.ciphertext for puzzle in chosen])
        yield share((found == puzzle.plaintext for found, puzzle in zip(theirs, chosen, strict=True)), 2)

    print_table(
        "English shifts",
        ["Letters", "With word breaks", "lantern", "Without", "lantern"],
        ([letters, *cells(letters, True), *cells(letters, False)] for letters in (5, 8, 12, 20)),
    )


def languages(bench: Bench) -> None:
    results = {
        (code, letters): attempts(puzzles(bench.texts, code, "caesar", letters, bench.count(500), cipher="caesar"))
        for code in bench.texts.sentences
        for letters in LENGTHS
    }

    def pooled(codes: list[str], shortest: int, longest: int) -> list[Outcome]:
        return [o for (code, n), found in results.items() if code in codes and shortest <= n <= longest for o in found]

    def row(name: str, codes: list[str]) -> list[str]:
        exact = [share(outcome.exact for outcome in pooled(codes, n, n)) for n in (3, 5, 8, 12, 20)]
        return [name, *exact, share(outcome.language_right for outcome in pooled(codes, 60, 60))]

    every = list(bench.texts.sentences)
    print_table(
        "Shifts in any language",
        ["Language", "3 letters", "5", "8", "12", "20", "Language named at 60"],
        [*(row(LANGUAGES[code].name, [code]) for code in every), row("**All**", every)],
    )

    bins = calibration_bins(pooled(every, 3, 40))
    error = sum(count * abs(stated - observed) for stated, observed, count in bins) / sum(count for *_, count in bins)
    count = bench.count(600)
    foreign = attempts(strangers.other_languages(bench.texts, "caesar", count, 20, 100, cipher="caesar"))
    print_table(
        "Confidence in shifts",
        ["Measure", "Result"],
        [
            ["Confident answers that are exactly right", share(o.exact for o in pooled(every, 3, 60) if o.confident)],
            [
                "Right answers at 20 letters or more that are confident",
                share(o.confident for o in pooled(every, 20, 60) if o.exact),
            ],
            ["Expected calibration error, 3 to 40 letters", f"{error:.3f}"],
            [
                "Random letters called confident",
                share((o.confident for o in attempts(noise("measure", count, 20, 200, cipher="caesar"))), 2),
            ],
            ["Other ciphers, confident and wrong", misled(attempts(strangers.not_shifts(bench.texts, count)))],
            ["Six languages that it lacks, confident and wrong", misled(foreign)],
        ],
    )
    if bench.pictures:
        pictures.calibration(bins, bench.pictures / "calibration.svg")


def misled(outcomes: list[Outcome]) -> str:
    return share((outcome.confident and not outcome.solved for outcome in outcomes), 2)


def calibration_bins(outcomes: list[Outcome]) -> list[tuple[float, float, int]]:
    """For each tenth of the scale: the mean confidence, the share solved, and how many there were."""
    bins = [[o for o in outcomes if min(int(o.confidence * BINS), BINS - 1) == index] for index in range(BINS)]
    return [
        (sum(o.confidence for o in group) / len(group), sum(o.solved for o in group) / len(group), len(group))
        for group in bins
        if group
    ]

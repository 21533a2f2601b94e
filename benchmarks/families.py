"""How often the rest of the family is solved, alone and beside the specialist solvers."""

from collections.abc import Iterator
from statistics import mean

from benchmarks import pictures, strangers
from benchmarks.accuracy import misled
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import FAMILIES, Outcome, Puzzle, attempts, letters_right, noise, puzzles
from unshift.languages import LANGUAGES


def targets(bench: Bench) -> None:
    texts = bench.texts
    seen: dict[bool, list[Outcome]] = {True: [], False: []}

    def row(name: str, measure: str, count: int, code: str, family: str, letters: int, **options: object) -> list[str]:
        cells, misses = [], []
        for breaks in (True, False):
            outcomes = attempts(puzzles(texts, code, family, letters, bench.count(count), breaks, **options))
            seen[breaks] += outcomes
            cells.append(share(getattr(outcome, measure) for outcome in outcomes))
            misses += [outcome.search_failed for outcome in outcomes if not outcome.solved]
        return [name, measure.replace("_", " "), *cells, f"{sum(misses)}, {len(misses) - sum(misses)}"]

    def rows() -> Iterator[list[str]]:
        for letters in (30, 50, 60, 100):
            name = f"`-c substitution -l en`, {letters} letters"
            yield row(name, "letters_right", 300, "en", "substitution", letters, cipher="substitution", language="en")
        for key in (5, 8, 12):
            name = f"`-c vigenere -l en`, key of {key}, {5 * key} letters"
            yield row(name, "solved", 300, "en", "vigenere", 5 * key, length=key, cipher="vigenere", language="en")
        for family in FAMILIES:
            yield row(f"No options, {family}, 80 letters", "solved", 150, "en", family, 80)
        for letters in (12, 20):
            yield row(f"No options, caesar, {letters} letters", "exact", 1000, "en", "caesar", letters)
        for code in [code for code in ("de", "es", "ru") if code in texts.sentences]:
            for family, letters in (("substitution", 150), ("vigenere", 80)):
                name = f"No options, {LANGUAGES[code].name} {family}, {letters} letters"
                yield row(name, "solved", 40, code, family, letters)
        right = [share((outcome.solved for outcome in seen[breaks] if outcome.confident), 2) for breaks in seen]
        yield ["Confident answers, all of the above", "solved", *right, ""]

    print_table("The whole family", ["Work", "Measure", "With word breaks", "Without", "Misses: search, model"], rows())

    count = bench.count(60)
    foreign = [
        p
        for family in ("substitution", "vigenere")
        for p in strangers.other_languages(texts, family, count // 2, 50, 200)
    ]
    print_table(
        "Confident and wrong, with no options",
        ["Text", "Share"],
        [
            ["Random letters, 20 to 200", misled(attempts(noise("measure", bench.count(100), 20, 200)))],
            ["English under a double transposition", misled(attempts(strangers.twice_transposed(texts, count)))],
            ["Cryptograms and Vigenère texts in six languages that it lacks", misled(attempts(foreign))],
        ],
    )


def beside_peers(bench: Bench) -> None:
    def accuracy(solver: str, family: str, chosen: list[Puzzle]) -> float:
        if solver == "unshift":
            return mean(outcome.letters_right for outcome in attempts(chosen))
        found = bench.ask_peer(solver, family, [puzzle.ciphertext for puzzle in chosen])
        return mean(letters_right(text, puzzle.plaintext) for text, puzzle in zip(found, chosen, strict=True))

    contests = [
        ("Substitution", "substitution", None, (50, 100, 200), ("unshift", "subbreaker", "lantern"), 20),
        ("Vigenère with a key of 5", "vigenere", 5, (25, 50, 100, 200), ("unshift", "lantern"), 60),
    ]
    charts = {}
    for title, family, key, lengths, solvers, count in contests:
        # The peers move a key only at letters, so the texts are made that way.
        options = {"length": key, "rule": "letters", "cipher": family, "language": "en"}
        sets = {n: puzzles(bench.texts, "en", family, n, bench.count(count), **options) for n in lengths}
        charts[title] = curves = {solver: {n: accuracy(solver, family, sets[n]) for n in lengths} for solver in solvers}
        rows = ([solver, *(share([value]) for value in curve.values())] for solver, curve in curves.items())
        print_table(f"{title}: letters right", ["Letters", *map(str, lengths)], rows)
    if bench.pictures:
        pictures.by_length(charts, bench.pictures / "accuracy.svg")

"""How often a shifted note that was saved in a code page is read as it was written."""

from random import Random

from benchmarks.bench import Bench, print_table, share
from unshift import Caesar
from unshift.streams.encodings import guesses

PAGES = {
    "Western, cp1252": ("cp1252", ["fr", "de", "es", "it", "pt", "sv"]),
    "Polish, cp1250": ("cp1250", ["pl"]),
    "Turkish, cp1254": ("cp1254", ["tr"]),
    "Greek, cp1253": ("cp1253", ["el"]),
    "Cyrillic, cp1251": ("cp1251", ["ru", "uk"]),
    "Russian, KOI8-R": ("koi8-r", ["ru"]),
    "Russian, cp866": ("cp866", ["ru"]),
}


def notes(bench: Bench, language: str, encoding: str) -> list[str]:
    """Shifted runs of 70 letters that the code page can hold, and that are not ASCII."""
    chance, count = Random(f"{language} {encoding}"), bench.count(100)
    alphabets = [language] if language in ("ru", "uk", "el") else [language, "latin"]
    runs = bench.texts.runs(language, 70, 5 * count)
    shifted = (Caesar(chance.randrange(1, 24), chance.choice(alphabets)).encrypt(run) for run in runs)
    return [n for n in shifted if not n.isascii() and n.encode(encoding, "ignore").decode(encoding) == n][:count]


def is_read(note: str, encoding: str) -> bool:
    saved = note.encode(encoding)
    return saved.decode(guesses(saved, "the note")[0], "replace") == note


def shifted_notes(bench: Bench) -> None:
    read = {
        name: [
            is_read(note, page) for code in codes if code in bench.texts.sentences for note in notes(bench, code, page)
        ]
        for name, (page, codes) in PAGES.items()
    }
    read["All"] = [outcome for outcomes in read.values() for outcome in outcomes]
    rows = ([name, len(outcomes), share(outcomes)] for name, outcomes in read.items())
    print_table("Code pages", ["Saved in", "Notes", "Read as written"], rows)

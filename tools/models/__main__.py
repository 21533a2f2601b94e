"""Builds the model files: `python -m tools.models [CODE ...]`."""

import argparse
from functools import partial
from math import log
from pathlib import Path

from tools.models import keywords, letter_tables, programs, scripts, sources, word_table
from unshift.languages import LANGUAGES, NAMES, Language
from unshift.languages.model import CHECKSUMS, DATA, HEADER, MAGIC, UNIT, checksum
from unshift.languages.symbols import symbols_of

UNLISTED = 0.015  # An estimate of the running words that no list has: names, coinages and slips.
SPELLED_NEW = 0.3  # An estimate of the share of a letter model's words that are not in the list.


def model_file(language: Language) -> bytes:
    lexicon = sources.lexicon(language)
    symbols = symbols_of(language)
    slots, coverage = word_table.build(lexicon, symbols)
    new_word = round(-UNIT * log(min((1 - coverage + UNLISTED) / SPELLED_NEW, 1)))
    header = HEADER.pack(MAGIC, symbols.space + 1, language.order, new_word, bool(lexicon.pairs), len(slots) // 4)
    return header + slots + letter_tables.build(lexicon, symbols, language.order)


BUILDERS = {
    **{language.code: partial(model_file, language) for language in (*LANGUAGES.values(), NAMES)},
    "scripts": scripts.letter_table,
    "marks": lambda: letter_tables.from_counts(programs.marks_counts()),
}


def write_checksums() -> None:
    lines = []
    for path in sorted(Path(DATA).glob("*.model")):
        with path.open("rb", buffering=0) as file:
            lines.append(f"{path.stem} {checksum(file)}\n")
    Path(CHECKSUMS).write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", metavar="CODE", help=f"build only these, of: {' '.join(BUILDERS)}")
    for code in parser.parse_args().only or BUILDERS:
        if code not in BUILDERS:
            parser.error(f"no model has the code {code}")
        size = Path(DATA, f"{code}.model").write_bytes(BUILDERS[code]())
        print(f"{code}.model: {size:,} bytes", flush=True)
        if language := LANGUAGES.get(code):
            Path(DATA, f"{code}.words").write_bytes(keywords.build(sources.lexicon(language), language))
        write_checksums()


if __name__ == "__main__":
    main()

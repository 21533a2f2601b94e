"""Builds the model files: `python -m tools.models [CODE ...]`."""

import argparse
from math import log
from pathlib import Path

from tools.models import letter_tables, sources, word_table
from unshift.languages import LANGUAGES, Language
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


def write_checksums() -> None:
    lines = []
    for code in LANGUAGES:
        with Path(DATA, f"{code}.model").open("rb", buffering=0) as file:
            lines.append(f"{code} {checksum(file)}\n")
    Path(CHECKSUMS).write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", metavar="CODE", help=f"build only these, of: {' '.join(LANGUAGES)}")
    for code in parser.parse_args().only or LANGUAGES:
        if code not in LANGUAGES:
            parser.error(f"no language has the code {code}")
        size = Path(DATA, f"{code}.model").write_bytes(model_file(LANGUAGES[code]))
        print(f"{code}.model: {size:,} bytes", flush=True)
    write_checksums()


if __name__ == "__main__":
    main()

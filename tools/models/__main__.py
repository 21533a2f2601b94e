"""Builds the model files: `python -m tools.models [CODE ...]`."""

import argparse
from math import log
from pathlib import Path

from tools.models import characters, letter_tables, sources, word_table
from unshift.languages import LANGUAGES, Language
from unshift.languages.model import DATA, HEADER, MAGIC, UNIT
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


def main() -> None:
    files = {code: f"{code}.model" for code in LANGUAGES} | {"characters": "characters.bin"}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", metavar="CODE", help=f"build only these, of: {' '.join(files)}")
    for name in parser.parse_args().only or files:
        if name not in files:
            parser.error(f"no language has the code {name}")
        data = model_file(LANGUAGES[name]) if name in LANGUAGES else characters.build()
        Path(DATA, files[name]).write_bytes(data)
        print(f"{files[name]}: {len(data):,} bytes", flush=True)


if __name__ == "__main__":
    main()

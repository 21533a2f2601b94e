"""Source code, markup and JSON from pinned packages: the names in them, and the order of their marks."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import wordfreq
from numpy.typing import NDArray

from unshift.languages.layout import classes_of
from unshift.languages.source_code import ADDRESS, ORDER, SIZE, WORD, symbols_in

FILES = {
    "Python": [("django", "*.py"), ("numpy", "*.py")],
    "C": [("Cython", "*.c"), ("numpy", "*.h")],
    "JavaScript": [("django", "*.js")],
    "HTML and CSS": [("django", "*.html"), ("django", "*.css")],
    "XML": [("docx", "*.xml"), ("django", "*.svg")],
}
EXCERPTS = 6000  # Of each kind.
KEPT_NAMES, ENGLISH_WORDS = 12_000, 20_000
ENGLISH = 0.25  # These few programs lack most of the words that others will use as names.
_LONGEST_LINE = 200  # A longer one was written by a program.


def names() -> dict[str, float]:
    """The probability of each word of a name, where it is not repeating one nearby."""
    counts = Counter(word for text in _excerpts() for word in sorted({word.lower() for word in WORD.findall(text)}))
    total = counts.total()
    words = Counter(
        {word: (1 - ENGLISH) * count / total for word, count in counts.most_common(KEPT_NAMES) if count > 1}
    )
    for word, probability in islice(wordfreq.get_frequency_dict("en").items(), ENGLISH_WORDS):
        if word.isascii() and word.isalpha():
            words[word] += ENGLISH * probability
    return dict(words.most_common())


def marks_counts() -> NDArray[np.float64]:
    """How often each kind of token follows each two."""
    counts = np.zeros((SIZE,) * ORDER)
    for text in _excerpts():
        symbols = symbols_in(classes_of(text))
        for at in range(len(symbols) - ORDER + 1):
            counts[tuple(symbols[at : at + ORDER])] += 1
    return counts


@cache
def _excerpts() -> list[str]:
    """Runs of one to six lines, as people paste them, and the addresses in those files."""
    chance = Random(0)
    kinds = [[path.read_text("utf-8") for place in places for path in _paths(*place)] for places in FILES.values()]
    addresses = sorted({found for texts in kinds for text in texts for found in ADDRESS.findall(text)})
    excerpts = [address for address in addresses if "/" in address and len(address) < 80]
    data = [json.loads(gzip.decompress(path.read_bytes())) for path in _paths("botocore", "service-2.json.gz")[::12]]
    kinds += [[text for tree in data for text in _as_json(tree, chance)], [_as_xml(tree, chance) for tree in data]]
    for texts in kinds:
        files = [[line for line in text.splitlines() if len(line) < _LONGEST_LINE] for text in texts]
        for lines in chance.choices(files, [len(lines) ** 0.5 for lines in files], k=EXCERPTS):
            start = chance.randrange(len(lines))
            excerpt = "\n".join(lines[start : start + chance.randint(1, 6)])
            excerpts.append(excerpt.strip() if chance.random() < 0.5 else excerpt)
    return excerpts


def _paths(package: str, pattern: str) -> list[Path]:
    return sorted(Path(find_spec(package).origin).parent.rglob(pattern))


def _as_json(tree: dict, chance: Random) -> Iterator[str]:
    yield json.dumps(tree, indent=chance.choice([2, 4]))
    separators = chance.choice([(",", ":"), (", ", ": ")])
    yield "\n".join(json.dumps(shape, separators=separators) for shape in tree["shapes"].values())


def _as_xml(tree: dict, chance: Random) -> str:
    """The packages' own XML keeps everything in attributes. Much XML has text between its tags."""

    def element(name: str, value: object) -> ElementTree.Element:
        made = ElementTree.Element(re.sub(r"\W", "", name))
        if isinstance(value, dict | list):
            entries = value.items() if isinstance(value, dict) else (("item", each) for each in value)
            made.extend(element(*entry) for entry in entries)
        else:
            made.text = " ".join(re.sub("<.*?>", "", str(value)).split()[: chance.randint(1, 6)])
        return made

    ElementTree.indent(root := element("service", tree))
    return ElementTree.tostring(root, "unicode")

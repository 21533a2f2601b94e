"""Source code is not prose: its marks are common, and it repeats names that no dictionary has."""

import re

# Each is written over a text's shape, in which `a` and `A` are any letter and `0` is any digit.
_SIGNS = [
    re.compile(pattern)
    for pattern in (
        r"[aA0_\])] [-+*/|&=!<>:]?==? \S",  # An assignment or a comparison.
        r"aa\([aA0_\"')]",  # A call.
        r"aa\._?aa",  # An attribute.
        r"[aA]{2}\[[aA0\"':\]-]",  # An index.
        r"(?:[aA]{2}|\s|\.)__?[aA]{2}",  # A name in snake case.
        r"(?m)^(?:    |\t)+\S",  # An indent.
        r"(?m)[aA0)\]\"'](?:\)[:;,]| \{|[\"'],)$",  # The end of a statement or an entry.
    )
]
_FEWEST_KINDS = 2
_MOST_BETWEEN_SIGNS = 200  # Characters, on average. A page of prose has a few by chance.
_FLAG = re.compile(r"\{[^{}\s]*\}")
_NAME = re.compile("[A-Za-z]+")

MARKS = "_=()[]<>#%&|+\"':/"


def is_source_code(shape: str) -> bool:
    if not any(map(shape.__contains__, "_=([")) or " " not in shape:
        return False
    shape = _FLAG.sub("{}", shape)
    counts = [len(sign.findall(shape)) for sign in _SIGNS]
    return sum(map(bool, counts)) >= _FEWEST_KINDS and sum(counts) * _MOST_BETWEEN_SIGNS >= len(shape)


def without_repeats(code: str) -> tuple[str, int]:
    """The code with each name only where it first stands, and how many were taken out."""
    seen: set[str] = set()

    def once(name: re.Match[str]) -> str:
        is_new = name[0].lower() not in seen
        seen.add(name[0].lower())
        return name[0] if is_new else " "

    rest, names = _NAME.subn(once, code)
    return rest, names - len(seen)

"""Where in a text the crib could stand, and which plain letters that would fix."""

import re
from collections.abc import Iterator
from itertools import accumulate

from unshift.alphabets import folded
from unshift.cracking.hints import Hints
from unshift.cracking.views import Frame


def placements(frame: Frame, hints: Hints) -> Iterator[dict[int, int]]:
    """For each place that fits the crib's pattern: the plain letter of each of the frame's letters there, by count."""
    view, alphabet = frame.view, frame.alphabet
    plain = [position for position in map(alphabet.find, hints.crib) if position >= 0]
    if not plain or not view.is_whole:
        yield {}
        return
    letter = f"[{re.escape(alphabet.letters + alphabet.capitals)}]"
    parts = [letter if alphabet.find(character) >= 0 else _literal(character) for character in hints.crib]
    if view.layout.grouping is not None:
        parts = [r"\s*".join(part for part, character in zip(parts, hints.crib, strict=True) if character != " ")]
    text = view.focus.replace("’", "'")
    letters_before = list(accumulate((code < frame.size for code in frame.characters), initial=0))
    starts = [found.start() for found in re.finditer(f"(?={''.join(parts)})", text, re.IGNORECASE)]
    # A crib is usually whole words, so those places come first.
    for start in sorted(starts, key=lambda start: text[start - 1 : start].isalpha()):
        known = dict(enumerate(plain, letters_before[start]))
        if max(known) < len(frame.letters):
            yield known
    if not starts and view.scope == "braces":  # The crib may lie outside them.
        yield {}


def pinned(frame: Frame, hints: Hints) -> dict[int, int] | None:
    """The pins as positions in the frame's alphabet, or None if it lacks one of their letters."""
    find = frame.alphabet.find
    pins = {find(cipher): find(plain) for cipher, plain in hints.pins.items() if folded(cipher) != folded(plain)}
    kept = {find(letter): find(letter) for letter, plain in hints.pins.items() if folded(letter) == folded(plain)}
    kept.pop(-1, None)
    return None if -1 in pins or -1 in pins.values() else pins | kept


def _literal(character: str) -> str:
    return r"[\s_]+" if character == " " else re.escape(character)

"""Whether a text has a crib, where in a ciphertext it could stand, and which plain letters that would fix."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, islice, product

from unshift import priors
from unshift.alphabets import LATIN, folded
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame

# Capitals hide these differences: STRASSE may be Straße, and a Turkish I is ı.
_ALIKE = {"ss": ("ss", "ß"), "ß": ("ß", "ss"), "i": ("i", "ı"), "ı": ("ı", "i"), "σ": ("σ", "ς")}
_PIECE = re.compile("(?s)ss|.")
_MOST_SPELLINGS = 16
_MOST_PLACEMENTS = 400

Placement = dict[int, int]  # The plain letter of some of a frame's letters, by their count.


def crib_span(crib: str, text: str) -> tuple[int, int] | None:
    """Where the text has the crib, case and the width of spaces aside. If it has no word breaks, spaces aside."""
    found = _pattern(crib, not layout_of(text).looks_grouped).search(folded(text))
    return found.span() if found else None


def has_cribs(cribs: Iterable[str], text: str) -> bool:
    return all(crib_span(crib, text) for crib in cribs)


def placements(frame: Frame, crib: str) -> Iterator[Placement]:
    """Each way that the crib fits the frame's layout, the likeliest first. With none, the ways that a flag starts."""
    return islice(_places(frame, crib), _MOST_PLACEMENTS) if crib else _flag_prefixes(frame)


def pinned(frame: Frame, constraints: Constraints) -> dict[int, int] | None:
    """The pins as positions in the frame's alphabet, or None if it lacks one of their letters."""
    find, given = frame.alphabet.find, constraints.pins.items()
    pins = {find(cipher): find(plain) for cipher, plain in given if folded(cipher) != folded(plain)}
    kept = {find(letter): find(letter) for letter, plain in given if folded(letter) == folded(plain)}
    kept.pop(-1, None)
    return None if -1 in pins or -1 in pins.values() else pins | kept


@lru_cache(maxsize=64)
def _pattern(crib: str, spaced: bool) -> re.Pattern[str]:
    gap = "" if spaced else r"\s*"

    def piece(letters: str) -> str:
        spellings = (gap.join(map(re.escape, spelling)) for spelling in _ALIKE.get(letters, (letters,)))
        return r"[\s_]+" if letters == " " else f"(?:{'|'.join(spellings)})"

    return re.compile(gap.join(piece(letters) for letters in _PIECE.findall(crib) if spaced or letters != " "))


def _places(frame: Frame, crib: str) -> Iterator[Placement]:
    layer = frame.layer
    if not layer.is_whole or (layer.scope != "all" and crib_span(crib, layer.text)):
        yield {}  # It may lie outside what the search sees.
        return
    text = layer.focus.replace("’", "'")
    letters_before = list(accumulate((code < frame.size for code in frame.characters), initial=0))
    found = []
    for spelling in _spellings(crib, frame):
        plain = [position for position in map(frame.alphabet.find, spelling) if position >= 0]
        for start, end in (fit.span(1) for fit in re.finditer(f"(?=({_shape(spelling, frame)}))", text, re.I)):
            known = dict(enumerate(plain, letters_before[min(start, len(letters_before) - 1)]))
            if max(known, default=0) < len(frame.letters):
                # A crib is usually whole words, so those places come first.
                found.append((text[start - 1 : start].isalpha(), text[end : end + 1].isalpha(), known))
    yield from (place[2] for place in sorted(found, key=lambda place: place[:2]))
    if not found and layer.scope != "all":
        yield {}


def _spellings(crib: str, frame: Frame) -> Iterator[str]:
    own = frame.language.letters + "ς"
    choices = [
        [spelling for spelling in _ALIKE.get(letters, (letters,)) if spelling == letters or spelling[0] in own]
        for letters in _PIECE.findall(crib)
    ]
    return map("".join, islice(product(*choices), _MOST_SPELLINGS))


def _shape(spelling: str, frame: Frame) -> str:
    """A pattern for the ciphertext of this spelling: any letter for each that the key moves."""
    alphabet = frame.alphabet
    letter = f"[{re.escape(alphabet.letters + alphabet.capitals)}]"
    parts = [
        letter if alphabet.find(character) >= 0 else r"[\s_]+" if character == " " else re.escape(character)
        for character in spelling
        if character != " " or not frame.layer.layout.looks_grouped
    ]
    return (r"\s*" if frame.layer.layout.looks_grouped else "").join(parts)


def _flag_prefixes(frame: Frame) -> Iterator[Placement]:
    """The word before a brace is probably one of a few."""
    if (
        frame.language.code != "en"
        or frame.alphabet != LATIN
        or not (word := re.search(r"[A-Za-z]+(?=\{)", frame.text))
    ):
        return
    end = sum(code < frame.size for code in frame.characters[: word.end()])
    fitting = [prefix for prefix in priors.FLAG_PREFIXES if len(prefix) == len(word[0])]
    for prefix in fitting + ["ctf"] * (len(word[0]) > 3):
        yield dict(enumerate(map(LATIN.find, prefix), end - len(prefix)))

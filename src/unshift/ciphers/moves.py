"""Which characters a transposition moves, under each value of `--moves`."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, islice

from unshift.alphabets import MARKS, composed
from unshift.errors import UnshiftError, one_of
from unshift.utf8 import CHUNK

MOVES = ("all", "letters")

_MARKS = f"{MARKS}\u3099\u309a"
# A letter takes its marks along, and CR LF is one line end. No two of these fuse when they become neighbours.
_MOVER = {"all": f"(\r*[^\r{_MARKS}][{_MARKS}]*)", "letters": f"([^\\W_][{_MARKS}]*)"}
_ASCII_THAT_STAYS = bytes(byte for byte in range(128) if not chr(byte).isalnum())


def checked_moves(moves: str) -> str:
    return one_of(MOVES, moves, "value of --moves")


def movers(text: str, moves: str) -> str:
    """The characters that change places, in order, each as one code point."""
    return "".join(_movers_in(piece, moves) for piece in pieces(_body(text)))


def _movers_in(piece: str, moves: str) -> str:
    if "\r" in piece or (not piece.isascii() and re.search(f"[{_MARKS}]", piece)):
        return "".join(composed(mover.lstrip("\r"))[0] for mover in re.findall(_MOVER[moves], piece))
    if moves == "all":
        return piece
    # Most of what stays is ASCII, and a table drops that far faster than a pattern does.
    rest = piece.encode("utf-8", "surrogatepass").translate(None, _ASCII_THAT_STAYS).decode("utf-8", "surrogatepass")
    return rest if rest.isascii() else re.sub(r"[\W_]+", "", rest)


def rearranged(data: bytes, moves: str, rearrange: Callable[[array[int]], array[int]]) -> bytes:
    """The message with its movers in a new order. `rearrange` is given a number for each, and returns them all."""
    text = data.decode("utf-8", "surrogateescape")
    body = _body(text)
    if moves == "all" and "\r" not in body and (body.isascii() or not re.search(f"[{_MARKS}]", body)):
        codec = ("ascii", "strict") if body.isascii() else ("utf-32-le", "surrogatepass")
        moved = rearrange(array("B" if body.isascii() else "I", body.encode(*codec))).tobytes().decode(*codec)
    else:
        moved = "".join(_refilled(body, re.compile(_MOVER[moves]), rearrange))
    return (moved + text[len(body) :]).encode("utf-8", "surrogateescape")


def guarded(secret: bytes, plain: bytes, moves: str, scope: str) -> bytes:
    """A line break that has moved to the end would be taken for a final one, which stays. So a CR follows it."""
    if moves != "all" or plain.endswith(b"\n") or not secret.rstrip(b"\r").endswith(b"\n"):
        return secret
    if scope != "all":
        raise UnshiftError("this key ends the scope with a line break, so it could not be undone: change it")
    return secret + b"\r"


def unguarded(plain: bytes, secret: bytes, moves: str) -> bytes:
    """The plaintext without the CR that `guarded` added."""
    is_guarded = moves == "all" and secret.endswith(b"\r") and secret.rstrip(b"\r").endswith(b"\n")
    return plain[:-1] if is_guarded else plain


def _body(text: str) -> str:
    return text.removesuffix("\n").rstrip("\r")


def _refilled(body: str, mover: re.Pattern[str], rearrange: Callable[[array[int]], array[int]]) -> Iterator[str]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    numbered = array("I")
    for piece in pieces(body):
        numbered.extend(map(numbers.__getitem__, mover.findall(piece)))
    moved = map(list(numbers).__getitem__, rearrange(numbered))
    for piece in pieces(body):
        parts = mover.split(piece)
        parts[1::2] = islice(moved, len(parts) // 2)
        yield "".join(parts)


def pieces(body: str) -> Iterator[str]:
    """The text in parts that divide no character, since a list of all in a long one would take gigabytes."""
    boundary, start = re.compile(f"(?<!\r)(?![{_MARKS}])|\\Z"), 0
    while start < len(body):
        found = boundary.search(body, start + CHUNK)
        end = found.start() if found else len(body)
        yield body[start:end]
        start = end

"""The parts that a cipher's picture is made of, as data for the page. Each cuts itself to what a screen can show."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Part = dict[str, Any]

OPENING = 4000  # The characters of a message that a picture is made from.
MOST_TOKENS = 80
MOST_ROWS, MOST_COLUMNS = 12, 40
_LONGEST_ZIGZAG = 64
_LONGEST_MARKED_TEXT = 1500
_SHORTEST_TAIL = 6  # Fewer letters than this end a random alphabet in order by chance.


class Picture:
    """A sentence or two that say how the cipher works, and the parts that show it on this message."""

    def __init__(self, caption: str, *parts: Part) -> None:
        self.caption = caption
        self.parts = parts


def tokens(pieces: Sequence[Sequence[str]]) -> Part:
    """Each piece is (ciphertext, plaintext), and then whatever turns one into the other, such as a key letter."""
    return {"kind": "tokens", "tokens": pieces[:MOST_TOKENS], "whole": len(pieces) <= MOST_TOKENS}


def blocks(data: bytes, size: int, write: Callable[[bytes], str], in_hex: bool = True) -> Part:
    """The bytes, `size` at a time, beside what a code writes for them."""
    each = in_rows(data[: size * (MOST_TOKENS + 1)], size)
    return tokens([(write(block), shown(block), *[block.hex(" ")] * in_hex) for block in each])


def key(pairs: Sequence[tuple[str, str]], keyword: int = 0) -> Part:
    """A whole alphabet as (cipher letter, plain letter), with the first `keyword` cipher letters marked."""
    return {"kind": "key", "tokens": pairs, "keyword": keyword}


def table(entries: Mapping[str, str]) -> Part:
    """Each plain character's token. The page marks those that the picture's tokens use."""
    return {"kind": "table", "table": list(entries.items())}


def square(
    cells: str,
    width: int,
    title: str = "",
    *,
    top: Sequence[str] = (),
    side: Sequence[str] = (),
    keyword: str | None = None,
    holds: str = "",
    nth: int | None = None,
) -> Part:
    """A mixed alphabet in rows, with `top` and `side` as its coordinates. The letters of its `keyword` are marked.

    With `holds` as "plain", "cipher" or "both", pointing at a token finds those of its letters here, or only the `nth`.
    """
    return {
        "kind": "square",
        "title": title,
        "rows": in_rows(list(cells), width),
        "top": list(top),
        "side": list(side),
        "keyword": keyword_of(cells) if keyword is None else keyword,
        "holds": holds,
        "nth": nth,
    }


def squares(parts: Sequence[Part], across: int) -> Part:
    """Squares whose places beside one another matter."""
    return {"kind": "squares", "squares": parts, "across": across}


def matrix(rows: Sequence[Sequence[int]]) -> Part:
    return {"kind": "matrix", "rows": rows}


def grid(
    rows: Sequence[Sequence[str]],
    *,
    top: Sequence[int] = (),
    turns: Sequence[Sequence[int]] = (),
    read: Iterable[tuple[str, str]] = (),
) -> Part:
    """Plaintext in rows. `top` ranks the columns, `turns` says when each cell is read, and `read` is labelled lines."""
    whole = len(rows) <= MOST_ROWS and all(len(row) <= MOST_COLUMNS for row in rows)
    return {
        "kind": "grid",
        "rows": [row[:MOST_COLUMNS] for row in rows[:MOST_ROWS]],
        "top": top[:MOST_COLUMNS],
        "turns": [row[:MOST_COLUMNS] for row in turns[:MOST_ROWS]],
        "read": [(label, shortened(line)) for label, line in list(read)[:MOST_COLUMNS]],
        "whole": whole,
    }


def zigzag(characters: str, rails: Sequence[int]) -> Part:
    shown = slice(_LONGEST_ZIGZAG)
    whole = len(characters) <= _LONGEST_ZIGZAG
    return {"kind": "zigzag", "characters": list(characters[shown]), "rails": rails[shown], "whole": whole}


def marked_text(text: str, places: Iterable[int]) -> Part:
    """A text with the characters that carry a hidden message marked."""
    return {
        "kind": "text",
        "characters": list(text[:_LONGEST_MARKED_TEXT]),
        "places": [place for place in places if place < _LONGEST_MARKED_TEXT],
        "whole": len(text) <= _LONGEST_MARKED_TEXT,
    }


def shown(data: bytes) -> str:
    """The bytes as a hex dump shows them: a dot for each that is not printable ASCII, and a mark for a space."""
    return "".join("␣" if byte == 32 else chr(byte) if 32 < byte < 127 else "·" for byte in data)


def readable(data: bytes) -> str:
    """The bytes as text, or in hex if they are only part of a character."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.hex(" ")


def in_rows(cells: Sequence[Any], width: int) -> list[Any]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def keyword_of(cells: str) -> str:
    """The cells that come before the rest of the alphabet follows in order, with any digits and signs after it."""
    ranks = [(not cell.isalpha(), cell) for cell in cells]
    last_break = max((at for at in range(1, len(ranks)) if ranks[at - 1] > ranks[at]), default=0)
    return cells[:last_break] if len(cells) - last_break >= _SHORTEST_TAIL else ""


def shortened(line: str) -> str:
    return line if len(line) <= MOST_COLUMNS else f"{line[:MOST_COLUMNS]}…"

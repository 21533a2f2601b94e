"""`unshift ciphers`: every cipher and code by family, each with an example."""

from argparse import Namespace

from unshift.catalog import CATALOG, Row, by_family, from_options
from unshift.cipher_names import OTHER_NAMES
from unshift.cli import DONE
from unshift.errors import printable
from unshift.streams import sink

_PLAIN = "Meet me at noon"
_OWN_PLAIN = {"rot5": "Room 12", "elements": "Bacon"}  # The usual one would stay as it is, or be refused.
_COVERS = {"acrostic": "Hop\nIn", "capitals": "tHe pIn", "nth-letter": "ash ski", "bits": "aBBa"}
_KEY_WIDTH, _RESULT_WIDTH = 23, 34


def run(options: Namespace) -> int:
    width = max(map(len, CATALOG))
    lines = [f'What `unshift encrypt -c NAME -k KEY` makes of "{_PLAIN}":']
    for family, rows in by_family().items():
        lines += ["", family]
        for row in rows:
            key = _shortened(row.example_key or "", _KEY_WIDTH)
            lines.append(f"  {row.name:{width}} {key:{_KEY_WIDTH}} {_shortened(_example(row), _RESULT_WIDTH)}")
            if others := OTHER_NAMES.get(row.name):
                lines.append(f"    also called {', '.join(others)}")
    sink.write(None, ["\n".join([*lines, ""]).encode()])
    return DONE


def _example(row: Row) -> str:
    cipher = from_options(row.name, row.example_key)
    if cover := _COVERS.get(row.name):
        return f'(reads {cipher.decrypt(cover)} in "{printable(cover)}")'
    if plain := _OWN_PLAIN.get(row.name):
        return f'("{plain}" becomes {cipher.encrypt(plain)})'
    return printable(cipher.encrypt(_PLAIN.encode()).decode("utf-8", "backslashreplace"))


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."

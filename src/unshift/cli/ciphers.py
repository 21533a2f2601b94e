"""`unshift ciphers`: every cipher and code by family, each with an example."""

from argparse import Namespace

from unshift.catalog import CATALOG, Row, from_options
from unshift.cipher_names import OTHER_NAMES
from unshift.cli import DONE
from unshift.errors import UnshiftError, printable
from unshift.streams import sink

_PLAIN = "Meet me at noon"
_DIGITS = "12"
_KEY_WIDTH, _RESULT_WIDTH = 23, 34


def run(options: Namespace) -> int:
    width = max(map(len, CATALOG))
    lines = [f'What `unshift encrypt -c NAME -k KEY` makes of "{_PLAIN}":']
    for family in dict.fromkeys(row.family for row in CATALOG.values()):
        lines += ["", family]
        for row in (row for row in CATALOG.values() if row.family == family):
            key = _shortened(row.example_key or "", _KEY_WIDTH)
            lines.append(f"  {row.name:{width}} {key:{_KEY_WIDTH}} {_shortened(_example(row), _RESULT_WIDTH)}")
            if others := OTHER_NAMES.get(row.name):
                lines.append(f"    also called {', '.join(others)}")
    sink.write(None, ["\n".join([*lines, ""]).encode()])
    return DONE


def _example(row: Row) -> str:
    cipher = from_options(row.name, row.example_key)
    try:
        secret = cipher.encrypt(_PLAIN.encode())
        if secret == _PLAIN.encode():
            return f"(only digits: {_DIGITS} becomes {cipher.encrypt(_DIGITS)})"
    except UnshiftError:
        return "(only read, never written)"
    return printable(secret.decode("utf-8", "backslashreplace"))


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."

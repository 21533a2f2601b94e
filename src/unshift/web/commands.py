"""Writes the shell command that gives the same result as the page."""

import re
import shlex
from collections.abc import Sequence

from unshift.ciphers.base import Cipher

_FILE = "message.txt"
_LONGEST_TEXT = 20_000  # Characters. Linux takes 128 KiB in one argument.
# An argument cannot hold these, or a terminal would act on them when they are pasted.
_UNPASTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SHORT_FLAGS = {"cipher": "-c", "key": "-k", "alphabet": "-a"}


def command(verb: str, text: str, steps: Sequence[Cipher], groups: int | None = None) -> dict[str, str | None]:
    """The line, quoted for a POSIX shell, and the file that it reads if the text cannot go on the line."""
    inline = len(text) <= _LONGEST_TEXT and not _UNPASTABLE.search(text)
    stages = [["unshift", verb, *_flags(step), *(["--groups", str(groups)] if groups else [])] for step in steps]
    if inline and len(steps) > 1:
        stages.insert(0, ["printf", "%s", text])  # `-t` would add a line end, which the next step might encode.
    else:
        stages[0] += ["-t", text] if inline else [_FILE]
    return {"line": " | ".join(map(shlex.join, stages)), "file": None if inline else _FILE}


def _flags(step: Cipher) -> list[str]:
    return [word for name, value in step.options().items() for word in (_SHORT_FLAGS.get(name, f"--{name}"), value)]

"""Writes the shell command that gives the same result as the page."""

import re
import shlex
from collections.abc import Sequence

from unshift.utf8 import to_bytes, to_text
from unshift.web.recipe import Stage

_FILE = "message.txt"
_LONGEST_TEXT = 20_000  # Characters. Linux takes 128 KiB in one argument.
# An argument cannot hold these, or a terminal would act on them when they are pasted.
_UNPASTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# These make the command guess at an encoding, or take off a byte order mark.
_NOT_PLAIN_UTF8 = re.compile("[\0\3\4\ud800-\udfff]")
_SHORT_FLAGS = {"cipher": "-c", "key": "-k", "alphabet": "-a"}


def command(
    text: str, done: Sequence[Stage], groups: int | None = None, spaced_in: str | None = None
) -> dict[str, str | None]:
    """The line, quoted for a POSIX shell, and the file that it reads if the text cannot go on the line.

    `spaced_in` is the language in which to restore the word breaks.
    """
    commands = [[*_words(stage), *(["--groups", str(groups)] if groups else [])] for stage in done]
    commands[-1] += ["--spaces", "-l", spaced_in] if spaced_in else []
    is_inline = len(text) <= _LONGEST_TEXT
    if not is_inline:
        commands[0].append(_FILE)
    elif _UNPASTABLE.search(text):
        commands.insert(0, ["printf", "%b", _UNPASTABLE.sub(_in_octal, text.replace("\\", "\\\\"))])
    elif len(done) > 1:
        commands.insert(0, ["printf", "%s", text])  # `-t` would add a line end, which the next step might encode.
    else:
        commands[0] += ["-t", text]
    return {"line": " | ".join(map(shlex.join, commands)), "file": None if is_inline else _FILE}


def _words(stage: Stage) -> list[str]:
    options = stage.cipher.options()
    if not stage.cipher.takes_bytes and _NOT_PLAIN_UTF8.search(to_text(stage.given)):
        options["encoding"] = "utf-8"
    flags = (word for name, value in options.items() for word in (_SHORT_FLAGS.get(name, f"--{name}"), value))
    return ["unshift", "decrypt" if stage.decrypt else "encrypt", *flags]


def _in_octal(character: re.Match[str]) -> str:
    return "".join(f"\\0{byte:03o}" for byte in to_bytes(character[0]))

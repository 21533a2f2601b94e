"""Opens the input that a command's options name."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable

from unshift.cli.terminal import ProgressBar, say
from unshift.errors import UnshiftError
from unshift.streams.decoding import Text, named_encoding
from unshift.streams.source import Source


def open_text(options: Namespace, trial: Callable[[str], tuple[float, str]], as_unicode: bool = False) -> Text:
    """The input's text. `trial` does the command's job on a sample, to settle the encoding if it is in doubt."""

    def choose(evidence: bytes) -> str:
        from unshift.streams.detection import legacy_encoding

        encoding, rivals = legacy_encoding(evidence, trial, as_unicode)
        if rivals and options.command != "judge":
            say(f"the encoding is in doubt: read as {encoding}, but it may be {rivals[0]}. Name it with --encoding")
        return encoding

    if getattr(options, "text", None) is not None:
        if options.file is not None:
            raise UnshiftError("there are two inputs: give a file or --text, not both. Put quotes around the text")
        if options.encoding is not None:
            named_encoding(options.encoding)
        return Text(Source("the text", data=options.text.encode("utf-8", "surrogateescape")), "utf-8", choose)

    source = Source.open(options.file, suggest_text=hasattr(options, "text"))
    if source.is_terminal():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        say(f"waiting for the text: type or paste it, then press {end} on a new line. Or name a file")
    if source.file and source.size and writes_to_standard_output(options) and _is_standard_output(source):
        raise UnshiftError("standard output is the input file, which would grow for ever: use --output to replace it")
    return Text(source, options.encoding, choose)


def final_newline(options: Namespace) -> list[bytes]:
    return [] if getattr(options, "text", None) is None else [b"\n"]


def writes_to_standard_output(options: Namespace) -> bool:
    return options.output in (None, "-")


def writes_to_terminal(options: Namespace) -> bool:
    return writes_to_standard_output(options) and os.isatty(1)


def watch(text: Text, bar: ProgressBar, name: str) -> None:
    source = text.source
    if not source.is_terminal():
        source.on_read = lambda done: bar.update(name, done, source.size)


def _is_standard_output(source: Source) -> bool:
    try:
        return source.file is not None and source.file.fileno() != 1 and os.path.sameopenfile(source.file.fileno(), 1)
    except OSError:
        return False

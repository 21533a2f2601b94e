"""The input and the output that a command's options name."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator

from unshift.cli.terminal import ProgressBar, say
from unshift.errors import InputKept, UnshiftError, quoted, too_long
from unshift.streams import sink
from unshift.streams.decoding import Text
from unshift.streams.encodings import named_encoding
from unshift.streams.source import Source

_LONGEST_LIST = 32 << 20
_NEVER_IN_TEXT = bytes([*range(9), *range(14, 27), *range(28, 32)])  # Controls, but for white space and colours.


def open_text(options: Namespace, raw: bool = False) -> Text:
    """The input's text, or if `raw` its bytes as they are."""
    if getattr(options, "text", None) is not None:
        if options.file is not None:
            raise UnshiftError("there are two inputs: give a file or --text, not both. Put quotes around the text")
        if options.encoding is not None:
            named_encoding(options.encoding)
        return Text(
            Source("the text", data=options.text.encode("utf-8", "surrogateescape")), "utf-8", announce_guess, raw
        )

    source = Source.open(options.file, suggest_text=hasattr(options, "text"))
    if source.is_terminal():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        say(f"waiting for the text: type or paste it, then press {end} on a new line. Or name a file")
    if writes_to_standard_output(options) and source.is_file(1) and source.file and source.file.fileno() != 1:
        raise UnshiftError("standard output is the input file, which would grow for ever: use --output to replace it")
    return Text(source, options.encoding, announce_guess, raw)


def lines_of(path: str) -> list[str]:
    """Of a second file, such as a list of words."""
    text = Text(Source.open(path, suggest_text=False), None, lambda encoding, rivals: None, False)
    data = bytearray()
    for chunk in text.chunks():
        data += chunk
        if len(data) > _LONGEST_LIST:
            raise too_long("a list of words", "give a shorter one", _LONGEST_LIST)
    return data.decode("utf-8", "replace").splitlines()


def announce_guess(encoding: str, rivals: list[str]) -> None:
    reading = "utf-8, with its odd bytes left as they are" if encoding == "utf-8" else encoding
    say(f"the input is not plain UTF-8, and was read as {reading}. If that is wrong, name its --encoding")


def write_result(options: Namespace, text: Text, chunks: Iterable[bytes], encode: bool = True) -> None:
    """Write UTF-8 to the output, in the input's encoding if `encode`."""
    is_windows_console = os.name == "nt" and writes_to_terminal(options)  # It takes only UTF-8.

    def then_close() -> Iterator[bytes]:
        yield from text.encoded(chunks) if encode and not is_windows_console else chunks
        text.source.close()  # Windows cannot replace a file that is open.

    sink.write(options.output, then_close())


def keep_input_if_unsure(options: Namespace, text: Text, is_confident: bool) -> None:
    if not is_confident and replaces_input(options, text):
        raise InputKept(
            f"unsure, so {quoted(options.output, 300)} is kept as it was: leave out -o to see the best guess"
        )


def with_final_newline(options: Namespace, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The result of `--text` ends its line, unless it is bytes, which one more would spoil."""
    if getattr(options, "text", None) is None:
        yield from chunks
        return
    result = b"".join(chunks)
    is_text = result.decode("utf-8", "ignore").encode().translate(None, _NEVER_IN_TEXT) == result
    yield result + b"\n" if is_text else result


def replaces_input(options: Namespace, text: Text) -> bool:
    return not writes_to_standard_output(options) and text.source.is_file(options.output)


def writes_to_standard_output(options: Namespace) -> bool:
    return options.output in (None, "-")


def writes_to_terminal(options: Namespace) -> bool:
    return writes_to_standard_output(options) and os.isatty(1)


def watch(text: Text, bar: ProgressBar, name: str) -> None:
    source = text.source
    if not source.is_terminal():
        source.on_read = lambda done: bar.update(name, done, source.size)

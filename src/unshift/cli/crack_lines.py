"""`unshift crack --lines`: each line is a message of its own."""

import os
import signal
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from unshift.ciphers.base import to_text
from unshift.cli import DONE, UNSURE
from unshift.cli.crack import formatted
from unshift.cli.inputs import writes_to_terminal
from unshift.cli.terminal import ProgressBar, say
from unshift.cracking import crack_with
from unshift.cracking.hints import Hints
from unshift.cracking.workers import Workers, cores
from unshift.streams import sink
from unshift.streams.decoding import Text
from unshift.streams.lines import line_batches

if TYPE_CHECKING:
    from multiprocessing.pool import Pool

_WORTH_PROCESSES = 0.1  # Seconds of work ahead. This only picks who does the work, never its result.
_BATCH_TIME = 0.02


def crack_lines(options: Namespace, text: Text, hints: Hints) -> int:
    outcomes: Counter[bool | None] = Counter()

    def results(stack: ExitStack, bar: ProgressBar) -> Iterator[bytes]:
        done = 0
        for line, (output, confident) in _cracked(text, hints, options, stack):
            outcomes[confident] += 1
            done += len(line)
            bar.update("cracking lines", done, text.source.size)
            yield output
        if options.text is not None and not (options.json or options.top):
            yield b"\n"

    with ExitStack() as stack, ProgressBar(not writes_to_terminal(options) and not text.source.is_terminal()) as bar:
        lines = results(stack, bar)
        sink.write(options.output, lines if options.json or options.top else text.encoded(lines))
    if not options.quiet:
        unsure = f"; {outcomes[False]} unsure: see why with --json, or name the --language" if outcomes[False] else ""
        say(f"{outcomes[True]} of {outcomes[True] + outcomes[False]} messages read with confidence{unsure}")
    return UNSURE if outcomes[False] else DONE


def _cracked(
    text: Text, hints: Hints, options: Namespace, stack: ExitStack
) -> Iterator[tuple[bytes, tuple[bytes, bool | None]]]:
    """Most of a short line's work is in Python, which threads cannot share, so many lines go to processes."""
    pool = None
    spent, count = 0.0, 0
    for lines in line_batches(text.chunks()):
        for index, line in enumerate(lines):
            # The first line also loads the models, so it says little about the rest.
            each = spent / (count - 1) if count > 1 else 0.0
            if each * (len(lines) - index) > _WORTH_PROCESSES and len(lines) - index >= cores() > 1:
                pool = pool or stack.enter_context(_pool())
                work = partial(_one_line, hints, options, 1)
                rest = lines[index:]
                yield from zip(rest, pool.imap(work, rest, int(_BATCH_TIME / each) + 1), strict=True)
                break
            start = time.monotonic()
            outcome = _one_line(hints, options, None, line)
            spent, count = spent + (time.monotonic() - start) * bool(count), count + 1
            yield line, outcome


def _pool() -> "Pool":
    import multiprocessing

    return multiprocessing.Pool(cores(), _leave_signals_to_the_parent)


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # If the parent is killed, end without a word.


def _one_line(hints: Hints, options: Namespace, threads: int | None, line: bytes) -> tuple[bytes, bool | None]:
    """The line's output, and whether it is confident: None when it has no candidates."""
    message = line.rstrip(b"\r\n")
    result = crack_with(to_text(message), hints, Workers(threads=threads))
    confident = result.confident if result.candidates else None
    if options.json or options.top:
        return formatted(result, options) + (b"" if options.json else b"\n"), confident
    plaintext = message
    for step in result.best.steps if result.candidates else ():
        plaintext = step.decrypt(plaintext)
    return plaintext.replace(b"\r", b"\\r").replace(b"\n", b"\\n") + line[len(message) :], confident

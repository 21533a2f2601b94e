"""`unshift crack --lines`: each line is a message of its own."""

import gc
import os
import signal
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from unshift.cli import DONE, UNSURE
from unshift.cli.inputs import final_newline, writes_to_terminal
from unshift.cli.reports import formatted
from unshift.cli.terminal import ProgressBar, say
from unshift.cracking import crack_with
from unshift.cracking.hints import Hints
from unshift.solvers.workers import Workers, cores
from unshift.streams import sink
from unshift.streams.decoding import Text
from unshift.streams.lines import line_batches
from unshift.utf8 import to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from multiprocessing.pool import Pool

_WORTH_PROCESSES = 0.05  # Seconds of work ahead. This only picks who does the work, never its result.
_BATCH_TIME = 0.2


def crack_lines(options: Namespace, text: Text, hints: Hints) -> int:
    total: Counter[str] = Counter()

    def results(stack: ExitStack, bar: ProgressBar) -> Iterator[bytes]:
        for output, tally in _cracked(text, hints, options, stack):
            total.update(tally)
            bar.update("cracking lines", total["bytes"], text.source.size)
            yield output
        yield from () if options.json or options.top else final_newline(options)

    with ExitStack() as stack, ProgressBar(not writes_to_terminal(options) and not text.source.is_terminal()) as bar:
        lines = results(stack, bar)
        sink.write(options.output, lines if options.json or options.top else text.encoded(lines))
    if not options.quiet:
        advice = f"; {total['unsure']} unsure: --json shows which, and --language may help" if total["unsure"] else ""
        say(f"{total['confident']} of {total['confident'] + total['unsure']} messages read with confidence{advice}")
    return UNSURE if total["unsure"] else DONE


def _cracked(text: Text, hints: Hints, options: Namespace, stack: ExitStack) -> Iterator[tuple[bytes, Counter[str]]]:
    """Most of a short line's work is in Python, which threads cannot share, so many lines go to processes."""
    gc.set_threshold(20_000)  # Each line makes many small objects, and few cycles.
    pool, processes = None, cores()
    times: list[float] = []
    for lines in line_batches(text.chunks()):
        for index, line in enumerate(lines):
            # The first lines also load the models, so the usual time is the median of the last few.
            usual = sorted(times)[len(times) // 2] if len(times) > 2 else 0.0
            if usual * (len(lines) - index) > _WORTH_PROCESSES and len(lines) - index >= processes > 1:
                pool = pool or stack.enter_context(_pool())
                batches = _batches(lines, index, int(_BATCH_TIME / usual), processes)
                yield from pool.imap(partial(_crack_batch, hints, options, 1), batches)
                break
            began = time.monotonic()
            outcome = _crack_batch(hints, options, None, [line])
            times = [*times[-8:], time.monotonic() - began]
            yield outcome


def _batches(lines: list[bytes], start: int, most: int, processes: int) -> Iterator[list[bytes]]:
    """Large ones first, since each costs a round trip, and small ones last, so that no process ends up waiting."""
    while start < len(lines):
        size = max(min(most, (len(lines) - start) // (processes + 1)), most // 40, 1)
        yield lines[start : start + size]
        start += size


def _pool() -> "Pool":
    import multiprocessing

    return multiprocessing.Pool(cores(), _leave_signals_to_the_parent)


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # If the parent is killed, end without a word.


def _crack_batch(
    hints: Hints, options: Namespace, threads: int | None, lines: list[bytes]
) -> tuple[bytes, Counter[str]]:
    outputs = []
    tally = Counter(bytes=sum(map(len, lines)))
    for line in lines:
        message = line.rstrip(b"\r\n")
        result = crack_with(to_text(message), hints, Workers(threads=threads))
        tally["confident" if result.confident else "unsure"] += bool(result.candidates)
        if options.json or options.top:
            outputs += [formatted(result, options), b"" if options.json else b"\n"]
            continue
        plaintext = message
        for step in result.best.steps if result.candidates else ():
            plaintext = step.decrypt(plaintext)
        outputs += [plaintext.replace(b"\r", b"\\r").replace(b"\n", b"\\n"), line[len(message) :]]
    return b"".join(outputs), tally

"""`unshift crack --lines`: each line is a message of its own."""

import gc
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial

from unshift.ciphers.base import decrypted
from unshift.cli import DONE, OBJECTS_BETWEEN_COLLECTIONS, UNSURE
from unshift.cli.inputs import keep_input_if_unsure, with_final_newline, write_result, writes_to_terminal
from unshift.cli.reports import formatted, spaced
from unshift.cli.terminal import ProgressBar, say
from unshift.cracking import crack_with
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers, cores
from unshift.streams.decoding import Text
from unshift.streams.lines import line_batches
from unshift.utf8 import to_text

_WORTH_PROCESSES = 0.05  # Seconds of work ahead. This only picks who does the work, never its result.
_BATCH_TIME = 0.2
_MOST_NAMED = 20

# The output; how many bytes, lines, and confident and unsure lines gave it; and the unsure ones, counted from 1.
_Batch = tuple[bytes, Counter[str], list[int]]


def crack_lines(options: Namespace, text: Text, constraints: Constraints) -> int:
    total: Counter[str] = Counter()
    unsure: list[int] = []  # The numbers of the first few such lines.
    is_report = options.json or options.top

    def results(stack: ExitStack, bar: ProgressBar) -> Iterator[bytes]:
        for output, tally, places in _cracked(text, constraints, options, stack):
            unsure.extend(total["lines"] + place for place in places[: _MOST_NAMED - len(unsure)])
            total.update(tally)
            keep_input_if_unsure(options, text, not total["unsure"])
            bar.update("cracking lines", total["bytes"], text.source.size)
            yield output

    with ExitStack() as stack, ProgressBar(not writes_to_terminal(options) and not text.source.is_terminal()) as bar:
        output = results(stack, bar)
        write_result(options, text, output if is_report else with_final_newline(options, output), encode=not is_report)
    if not options.quiet:
        named = ", ".join(f"line {number}" for number in unsure)
        more = f" and {total['unsure'] - len(unsure)} more" if total["unsure"] > len(unsure) else ""
        advice = f"; {total['unsure']} unsure: {named}{more}. --language may help" if unsure else ""
        say(f"{total['confident']} of {total['confident'] + total['unsure']} messages read with confidence{advice}")
    return UNSURE if total["unsure"] else DONE


def _cracked(text: Text, constraints: Constraints, options: Namespace, stack: ExitStack) -> Iterator[_Batch]:
    """Most of a short line's work is in Python, which threads cannot share, so many lines go to processes."""
    pool, processes = None, cores()
    times: list[float] = []
    for lines in line_batches(text.chunks(), "each line under --lines", "leave out --lines"):
        done = 0
        for index in [index for index, line in enumerate(lines) if not line.isspace()]:
            # The first lines also load the models, so the usual time is the median of the last few.
            usual = sorted(times)[len(times) // 2] if len(times) > 2 else 0.0
            if usual * (len(lines) - index) > _WORTH_PROCESSES and len(lines) - index >= processes > 1:
                from unshift.cli.line_workers import Processes

                pool = pool or stack.enter_context(closing(Processes(processes)))
                batches = _batches(lines, done, int(_BATCH_TIME / usual), processes)
                yield from pool.map(partial(_crack_in_worker, constraints, options), batches)
                break
            began = time.perf_counter()
            outcome = _crack_batch(constraints, options, Workers(), lines[done : index + 1])
            times, done = [*times[-8:], time.perf_counter() - began], index + 1
            yield outcome
        else:
            yield _crack_batch(constraints, options, Workers(), lines[done:])


def _batches(lines: list[bytes], start: int, most: int, processes: int) -> Iterator[list[bytes]]:
    """Large ones first, since each costs a round trip, and small ones last, so that no process ends up waiting."""
    while start < len(lines):
        size = max(min(most, (len(lines) - start) // (processes + 1)), most // 40, 1)
        yield lines[start : start + size]
        start += size


def _crack_in_worker(constraints: Constraints, options: Namespace, lines: list[bytes]) -> _Batch:
    from unshift.cli.line_workers import stop_if_unwanted

    stop_if_unwanted()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # A spawned process does not inherit it.
    return _crack_batch(constraints, options, Workers(stop_if_unwanted, threads=1), lines)


def _crack_batch(constraints: Constraints, options: Namespace, workers: Workers, lines: list[bytes]) -> _Batch:
    outputs, unsure = [], []
    tally = Counter(bytes=sum(map(len, lines)), lines=len(lines))
    for number, line in enumerate(lines, 1):
        message = line.rstrip(b"\r\n")
        result = crack_with(to_text(message), constraints, workers)
        tally["confident" if result.confident else "unsure"] += bool(result.candidates)
        if result.candidates and not result.confident:
            unsure.append(number)
        if options.json or options.top:
            outputs += [formatted(result, options), b"" if options.json else b"\n"]
            continue
        plaintext = decrypted(result.steps, message)
        if options.spaces and result.candidates and result.steps == result.best.steps:
            plaintext = spaced(result.best, [plaintext])
        outputs += [plaintext.replace(b"\r", b"\\r").replace(b"\n", b"\\n"), line[len(message) :]]
    return b"".join(outputs), tally, unsure

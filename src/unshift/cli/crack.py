"""`unshift crack`."""

import os
from argparse import Namespace
from collections.abc import Iterator

from unshift.catalog import CATALOG
from unshift.ciphers.base import replay
from unshift.cli import DONE, UNSURE, reports
from unshift.cli.encrypt import warn_of_alphabet
from unshift.cli.inputs import (
    keep_input_if_unsure,
    lines_of,
    open_text,
    watch,
    with_final_newline,
    write_result,
    writes_to_terminal,
)
from unshift.cli.terminal import ProgressBar, has_colour, say, show
from unshift.cracking import Result, crack_with
from unshift.cracking.verdict import answers
from unshift.errors import MESSAGE_LIMIT, printable, too_long
from unshift.languages.layout import layout_of
from unshift.native import is_compiled
from unshift.search.constraints import Constraints
from unshift.search.sampling import prose_offset
from unshift.search.workers import Progress, Workers
from unshift.streams.decoding import Text
from unshift.utf8 import to_bytes, to_text

_SHOWN = 5
_SHORT = 1000  # Characters.


def run(options: Namespace) -> int:
    top = options.top if options.top is not None else 1 if options.lines and not options.json else _SHOWN
    pins = ",".join(options.pin or [])
    constraints = Constraints(
        options.cipher,
        options.language,
        options.alphabet,
        top,
        options.crib,
        pins,
        options.key_length,
        options.advance,
        options.effort,
        [*(options.key or []), *(lines_of(options.words) if options.words else [])],
    )
    text = _input(options, constraints)
    if options.lines:
        from unshift.cli.crack_lines import crack_lines

        return crack_lines(options, text, constraints)

    with ProgressBar() as bar:
        watch(text, bar, "reading")
        workers = Workers(_reporter(bar, options.quiet))
        if options.json or options.top is not None:
            sample = _whole_message(text, "--json" if options.json else "--top")
            result = crack_with(sample, constraints, workers)
            bar.close()
            keep_input_if_unsure(options, text, result.confident)
            write_result(options, text, [reports.formatted(result, options)], encode=False)
        else:
            sample, result = _stream(options, text, constraints, workers, bar)
    if not options.quiet:
        _summarise(result, sample, constraints, options)
    return DONE if result.confident else UNSURE


def _input(options: Namespace, constraints: Constraints) -> Text:
    def is_ciphertext(evidence: bytes) -> bool:
        from unshift.cli import xored_files
        from unshift.codes.files import is_compressed

        return is_compressed(evidence) or xored_files.is_xored(evidence, constraints)

    text = open_text(options, raw=constraints.is_named and CATALOG[constraints.cipher].kind.takes_bytes)
    if not constraints.is_named and not options.lines:
        text.is_ciphertext = is_ciphertext
    return text


def _reporter(bar: ProgressBar, quiet: bool) -> Progress:
    warned = quiet or is_compiled()

    def report(name: str, done: int, total: int) -> None:
        nonlocal warned
        if not warned:
            say("this copy is not compiled, so the search is much slower: reinstall with a C compiler to speed it up")
            warned = True
        bar.update(name, done, total)

    return report


def _whole_message(text: Text, needed_by: str) -> str:
    def limited() -> Iterator[bytes]:
        size = 0
        for chunk in text.chunks():
            size += len(chunk)
            if max(size, text.source.size or 0) > MESSAGE_LIMIT:
                raise too_long(needed_by, f"leave out {needed_by}, or add --lines")
            yield chunk

    return to_text(b"".join(limited()))


def _stream(
    options: Namespace, text: Text, constraints: Constraints, workers: Workers, bar: ProgressBar
) -> tuple[str, Result]:
    """Crack a sample and stream the whole input through its key. The result's plaintexts are only the sample's."""
    message = text.message(prose_offset)
    if constraints.required_code and message.size > MESSAGE_LIMIT:
        raise too_long(constraints.required_code, "split it into smaller ones")
    if text.raw and message.size > MESSAGE_LIMIT:
        from unshift.cli.xored_files import opening_answers

        result = opening_answers(message, constraints, workers)
    else:
        result = answers(message, constraints, workers)
    opening, found = to_text(message.read(0, 4096)), result.candidates
    keep_input_if_unsure(options, text, result.confident)
    if writes_to_terminal(options):
        bar.close()
        if found and _is_a_file(found[0].plaintext):
            say("the result is not text, so it is not shown: add -o FILE to save it")
            return opening, result
    watch(text, bar, "decrypting")
    plaintext = replay(result.steps, text.chunks())
    if options.spaces and found and result.steps == found[0].steps:
        plaintext = iter([reports.spaced(found[0], plaintext)])
    write_result(options, text, with_final_newline(options, plaintext))
    if writes_to_terminal(options) and os.isatty(2) and found and not found[0].plaintext.endswith("\n"):
        show("" if options.text is not None or options.quiet else "\n")
    return opening, result


def _is_a_file(plaintext: str) -> bool:
    if plaintext[:300].replace("\n", "").isprintable():
        return False
    from unshift.codes.files import kind_of_file

    return kind_of_file(to_bytes(plaintext[:300])) is not None


def _summarise(result: Result, sample: str, constraints: Constraints, options: Namespace) -> None:
    if constraints.alphabet and warn_of_alphabet(constraints.alphabet, sample[:4096], "nothing to crack"):
        return
    if not result.candidates:
        say(f"no confident reading: {_why_none(sample[:4096], constraints)}", "yellow")
        return
    say(reports.summary(result, constraints, sample[:4096]), "green" if result.confident else "yellow")
    if result.steps != result.best.steps:
        return
    if os.isatty(2) and not options.spaces and not options.json and len(sample) <= _SHORT and result.best.spaced:
        say(f"with word breaks (--spaces): {printable(' '.join(result.best.spaced.split()))}")
    if not result.confident and os.isatty(2) and options.top is None and not options.json and result.candidates[1:]:
        show(reports.table(result.candidates[1:], has_colour(2), os.get_terminal_size(2).columns or 80, first=2))


def _why_none(sample: str, constraints: Constraints) -> str:
    if not sample:
        return "the input is empty"
    if constraints.required_code:
        return _with_looks(f"the text is not {constraints.required_code}", sample, ". Leave out --cipher")
    if not any(map(str.isalpha, sample)):
        return _with_looks("the text has no letters", sample) if len(sample) > 20 else "the text has no letters"
    if constraints.cribs or constraints.pins:
        option = "--crib" if constraints.cribs else "--pin"
        return f"no key gives a text that fits. Check {option}, or try another --cipher"
    if len(constraints.languages) == 1:
        return f"the text has no {next(iter(constraints.languages)).name} letters. Leave out --language"
    if constraints.is_named and layout_of(sample).letters:
        return _with_looks(f"{constraints.cipher} cannot have written it", sample, ". Leave out --cipher")
    return "the text has no Latin, Cyrillic or Greek letters"


def _with_looks(cause: str, sample: str, cure: str = "") -> str:
    return f"{cause}. {reports.looks(sample, beside=f'no confident reading: {cause}{cure}')}{cure}"

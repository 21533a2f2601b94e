"""`unshift analyze`."""

import json
import locale
import os
from argparse import Namespace

from unshift.analysis.report import Report, analysis_of
from unshift.cli import DONE, charts
from unshift.cli.inputs import open_text, watch, writes_to_standard_output, writes_to_terminal
from unshift.cli.terminal import ProgressBar, has_colour
from unshift.errors import UnshiftError
from unshift.search.sampling import prose_offset
from unshift.streams import sink

_OPENING = 4000  # Bytes: more than a handout has room for.


def run(options: Namespace) -> int:
    for name, path in (("the input", options.file), ("--output", options.output)):
        if path and options.svg not in (None, "-") and os.path.realpath(options.svg) == os.path.realpath(path):
            raise UnshiftError(f"--svg names the same file as {name}: give the picture a file of its own")
    if options.no_answer and options.svg is None:
        raise UnshiftError("--no-answer is for the handout: name its file with --svg")
    text = open_text(options)
    with ProgressBar() as bar:
        watch(text, bar, "reading")
        message = text.message(prose_offset)
        opening = message.read(0, _OPENING).decode("utf-8", "ignore")
        watch(text, bar, "counting")
        analysis = analysis_of(message, text.chunks(), options.language)
    text.source.close()

    if options.svg is not None:
        from unshift.cli.handout import handout

        sink.write(options.svg, [handout(analysis, opening if options.no_answer else None).encode()])
    if options.svg != "-" or not writes_to_standard_output(options):
        if options.json:
            report = json.dumps(Report(analysis).to_dict(), ensure_ascii=False) + "\n"
        else:
            report = charts.report(analysis, _look(options))
        sink.write(options.output, [report.encode()])
    return DONE


def _look(options: Namespace) -> charts.Look:
    if not writes_to_terminal(options):
        return charts.Look()
    blocks = locale.getencoding().lower().replace("-", "") == "utf8"
    return charts.Look(os.get_terminal_size(1).columns or charts.WIDTH, has_colour(1), blocks)

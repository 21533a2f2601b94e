"""`unshift analyze`."""

import json
import locale
import os
from argparse import Namespace

from unshift.analysis.sampling import passage, prose_offset
from unshift.analysis.statistics import Analysis, analyze
from unshift.cli import DONE, charts, findings
from unshift.cli.inputs import open_text, watch, writes_to_standard_output, writes_to_terminal
from unshift.cli.terminal import ProgressBar, has_colour
from unshift.errors import UnshiftError
from unshift.languages import LANGUAGES
from unshift.streams import sink

_SAMPLE = 1 << 18  # Bytes. A longer text's periods are measured on this much of it.


def run(options: Namespace) -> int:
    for name, path in (("the input", options.file), ("--output", options.output)):
        if path and options.svg not in (None, "-") and os.path.realpath(options.svg) == os.path.realpath(path):
            raise UnshiftError(f"--svg names the same file as {name}: give the picture a file of its own")
    text = open_text(options)
    with ProgressBar() as bar:
        watch(text, bar, "reading")
        message = text.message(prose_offset)
        offset, prose = passage(message)
        sample = message.read(max(min(offset, message.size - _SAMPLE), 0), _SAMPLE)
        watch(text, bar, "counting")
        analysis = analyze(text.chunks(), sample.decode("utf-8", "replace"), prose, LANGUAGES.get(options.language))
    text.source.close()

    if options.svg is not None:
        from unshift.cli.handout import handout

        sink.write(options.svg, [handout(analysis).encode()])
    if options.svg != "-" or not writes_to_standard_output(options):
        report = _as_json(analysis) if options.json else charts.report(analysis, _look(options))
        sink.write(options.output, [report.encode()])
    return DONE


def _look(options: Namespace) -> charts.Look:
    if not writes_to_terminal(options):
        return charts.Look()
    blocks = locale.getencoding().lower().replace("-", "") == "utf8"
    return charts.Look(os.get_terminal_size(1).columns or charts.WIDTH, has_colour(1), blocks)


def _as_json(analysis: Analysis) -> str:
    found = analysis.resemblance
    numbers = {
        "letters": analysis.letters,
        "counts": analysis.counts,
        "index_of_coincidence": analysis.index_of_coincidence,
        "language": found.language.code,
        "alphabet": found.alphabet.name,
        "expected": {letter: round(share, 5) for letter, share in analysis.expected.items()},
        "shifts": [shift._replace(score=round(shift.score, 3))._asdict() for shift in analysis.shifts],
        "periods": [period._asdict() for period in analysis.periods],
        "sampled_letters": analysis.sampled_letters,
        "family": found.family,
        "key_length": found.period.period if found.period else None,
        "summary": findings.conclusion(analysis),
    }
    return json.dumps(numbers, ensure_ascii=False) + "\n"

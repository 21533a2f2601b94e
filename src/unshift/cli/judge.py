"""`unshift judge`."""

from argparse import Namespace

from unshift.cli import DONE
from unshift.cli.inputs import open_text
from unshift.judges import PROBLEMS
from unshift.streams import sink


def run(options: Namespace) -> int:
    text = open_text(options, lambda sample: (float("inf"), sample))
    # A judge compares the output with an answer file, which has no byte order mark.
    sink.write(options.output, text.encoded(PROBLEMS[options.problem](text), keep_mark=options.problem == "note"))
    return DONE

"""`unshift judge`."""

from argparse import Namespace

from unshift.cli import DONE
from unshift.cli.inputs import open_text, write_result
from unshift.judges import PROBLEMS


def run(options: Namespace) -> int:
    text = open_text(options)
    # A judge compares the output with an answer file, which has no byte order mark.
    output = text.encoded(PROBLEMS[options.problem](text), keep_mark=options.problem == "note")
    write_result(options, text, output, encode=False)
    return DONE

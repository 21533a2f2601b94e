"""`unshift completion`."""

from argparse import Namespace

import shtab

from unshift.cli import DONE
from unshift.cli.arguments import whole_parser
from unshift.streams import sink


def run(options: Namespace) -> int:
    sink.write(None, [shtab.complete(whole_parser(shtab.FILE), options.shell).encode(), b"\n"])
    return DONE

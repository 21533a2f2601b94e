"""The `unshift` command: parse a request, call the library, show the result."""

import gc
import sys

DONE, UNSURE, FAILED, INTERRUPTED = 0, 1, 2, 130
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # A search makes many small objects, and few cycles.


def program() -> int:
    """`main`, in a process of its own."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    status = main()
    gc.freeze()  # Collecting at exit would take a tenth of a short run.
    return status


def main(argv: list[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except BrokenPipeError:
        return DONE
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: list[str]) -> int:
    # Imported here, so that a Ctrl-C during start-up is as quiet as a later one.
    from importlib import import_module

    from unshift.cli.arguments import parse
    from unshift.cli.terminal import say
    from unshift.errors import InputKept, UnshiftError

    try:
        options = parse(argv)
        # Each command is a module of its own, so none pays for another's imports.
        module = "encrypt" if options.command == "decrypt" else options.command
        status: int = import_module(f"unshift.cli.{module}").run(options)
    except UnshiftError as error:
        say(str(error))
        return UNSURE if isinstance(error, InputKept) else FAILED
    except MemoryError:
        say("out of memory: give a smaller text, or close other programs")
        return FAILED
    return status

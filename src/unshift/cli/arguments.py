"""The command line's grammar and help."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from functools import partial

import unshift
from unshift.catalog import CATALOG
from unshift.cipher_names import known_name
from unshift.ciphers.letters import ADVANCE_RULES
from unshift.errors import UnshiftError
from unshift.families.shifts.ciphers import DIGIT_RULES
from unshift.streams import sink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_ALPHABETS = "latin (a-z), ru, uk, el, es, pl, tr, sv, de, ascii, or the letters themselves"
_LITERAL = "\0"  # No real argument has one, so it can shield a value that looks like an option.


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Given no width, argparse imports shutil to find one, on every run.
        super().__init__(prog, max_help_position=26, width=80)

    def _format_action_invocation(self, action: argparse.Action) -> str:
        if not action.option_strings or action.nargs == 0:
            return super()._format_action_invocation(action)
        return f"{', '.join(action.option_strings)} {action.metavar}"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=_Help, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        pointer = "" if "`unshift " in message else f". See `{self.prog} --help`"  # One place to look is enough.
        raise UnshiftError(message.replace(_LITERAL, "") + pointer)

    def print_help(self, file: object = None) -> None:
        sink.write(None, [self.format_help().encode()])

    def value(self, *flags: str, metavar: str, help: str, **settings: Any) -> argparse.Action:
        """Add an option that takes a value."""
        convert = settings.pop("type", str)

        def read(text: str) -> object:
            try:
                return convert(text.removeprefix(_LITERAL))
            except UnshiftError as error:
                raise argparse.ArgumentTypeError(error) from None
            except ValueError:
                raise argparse.ArgumentTypeError(f"{text.removeprefix(_LITERAL)!r} is not a whole number") from None

        return self.add_argument(*flags, metavar=metavar, help=help, type=read, **settings)

    def shielded(self, argv: list[str]) -> list[str]:
        """The arguments, with each option's value marked as one even if it starts with a hyphen."""
        takes_value = {flag for action in self._actions if action.nargs is None for flag in action.option_strings}
        result: list[str] = []
        rest = iter(argv)
        for argument in rest:
            flag, equals, value = argument.partition("=")
            if argument == "--":
                return [*result, argument, *rest]
            if equals and flag.startswith("--") and flag in takes_value:
                result += [flag, _LITERAL + value]
            elif argument in takes_value and (following := next(rest, None)) is not None:
                result += [argument, _LITERAL + following]
            else:
                result.append(argument)
        return result


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from unshift.native import is_compiled

        build = "compiled" if is_compiled() else "not compiled, so slower: reinstall with a C compiler to speed it up"
        sink.write(None, [f"unshift {unshift.__version__} ({build})\n".encode()])
        parser.exit()


def _utf8(text: str) -> str:
    """An argument as it was typed, even in an ASCII locale."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape") if os.name == "posix" else text


def _file(parser: _Parser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the input (default: standard input)")
    parser.value("--encoding", metavar="NAME", help="the input's encoding (default: UTF-8, or else a guess)")
    parser.value("-o", "--output", metavar="FILE", help="write here, whole or not at all; it may be the input")


def _input(parser: _Parser) -> None:
    parser.value("-t", "--text", metavar="TEXT", type=_utf8, help="the text itself, in place of a file")
    _file(parser)


def _language(parser: _Parser) -> None:
    from unshift.languages import LANGUAGES

    codes = ["auto", *LANGUAGES]
    by_name = {language.name.lower(): code for code, language in LANGUAGES.items()}

    def code(name: str) -> str:
        return by_name.get(name.lower(), name.lower())

    help = f"a name such as english, or one of: {' '.join(codes)}"
    parser.value("-l", "--language", metavar="NAME", type=code, default="auto", choices=codes, help=help)


def _cipher_name(parser: _Parser, names: list[str], help: str) -> None:
    """The first name is the default."""

    known = partial(known_name, names=names)
    help += "; `unshift ciphers` lists them"
    parser.value("-c", "--cipher", metavar="NAME", type=known, default=names[0], choices=names, help=help)


def _crack(parser: _Parser) -> None:
    _input(parser)
    _cipher_name(parser, ["auto", *CATALOG], "one of the steps, if you know it")
    _language(parser)
    parser.value("-a", "--alphabet", metavar="NAME", type=_utf8, help=f"{_ALPHABETS} (default: find it)")
    parser.value(
        "--crib", metavar="TEXT", type=_utf8, action="append", help="words known to be in the plaintext; repeatable"
    )
    parser.value(
        "-k", "--key", metavar="WORD", type=_utf8, action="append", help="a word to try first as a key; repeatable"
    )
    parser.value("--words", metavar="FILE", help="the same for each line of this file")
    parser.value("--pin", metavar="x=e,q=t", type=_utf8, action="append", help="cipher letter x stands for plain e")
    parser.value("--key-length", metavar="N", type=int, help="the key's letters or bytes, or how many rails or columns")
    parser.value("--advance", metavar="RULE", choices=ADVANCE_RULES, help="a repeating key moves on at: letters, all")
    parser.value("--effort", metavar="N", type=int, default=1, help="allow N times the usual search, from 1 to 100")
    parser.add_argument("--spaces", action="store_true", help="restore the word breaks of text that lacks them")
    parser.value("--top", metavar="N", type=int, help="show the N best readings as a table")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each message")
    parser.add_argument("--lines", action="store_true", help="treat each line as a message of its own")
    parser.add_argument("-q", "--quiet", action="store_true", help="leave out the summary")


def _cipher(parser: _Parser) -> None:
    _input(parser)
    _cipher_name(parser, list(CATALOG), "the cipher or code (default: caesar)")
    parser.value("-k", "--key", metavar="KEY", type=_utf8, help="the key that encrypts, such as 3, lemon or 5,8")
    parser.value("-a", "--alphabet", metavar="NAME", type=_utf8, help=_ALPHABETS)
    parser.value(
        "--advance",
        metavar="RULE",
        choices=ADVANCE_RULES,
        help="a repeating key moves on at: letters, all",
    )
    parser.value("--digits", metavar="RULE", choices=DIGIT_RULES, help="keep, or shift: a Caesar key also rotates 0-9")
    parser.value("--moves", metavar="WHAT", help="what a transposition moves: all (default), or letters")
    parser.value("--dialect", metavar="NAME", help="a variant, such as tap (polybius) or 24 (bacon)")
    parser.value("--marks", metavar="XY", type=_utf8, help="a code's own symbols, such as 01 for dot and dash")
    parser.value("--wrap", metavar="N", help="a code-point shift wraps around 95 or 128 ASCII characters, or 256 bytes")
    parser.value("--scope", metavar="PART", help="the part to act on: all, braces, unbracketed, or 0:12,40:52")
    parser.add_argument("--lines", action="store_true", help="treat each line as a message of its own")


def _decrypt(parser: _Parser) -> None:
    _cipher(parser)
    parser.add_argument("--spaces", action="store_true", help="restore the word breaks of text that lacks them")
    parser.value("-l", "--language", metavar="NAME", default="auto", help="the language of those words")


def _encrypt(parser: _Parser) -> None:
    _cipher(parser)
    parser.add_argument("--random-key", action="store_true", help="pick a key a message, named on standard error")
    parser.value("--groups", metavar="N", type=int, help="write only capitals and digits, in groups of N")


def _judge(parser: _Parser) -> None:
    parser.add_argument("problem", choices=["blocks", "commands", "note"], help="which problem's input this is")
    _file(parser)


def _analyze(parser: _Parser) -> None:
    _input(parser)
    _language(parser)
    parser.add_argument("--json", action="store_true", help="print the numbers as JSON")
    parser.value("--svg", metavar="FILE", help="also save the charts as a picture")
    parser.add_argument("--no-answer", action="store_true", help="leave the answer off that picture, for a class")


def _serve(parser: _Parser) -> None:
    parser.value("--port", metavar="N", type=int, default=8026, help="the port (default: 8026); 0 picks a free one")


def _completion(parser: _Parser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish", "tcsh"], help="the shell to write it for")


_COMMANDS: dict[str, tuple[str, Callable[[_Parser], None], list[str]]] = {
    "crack": (
        "find the plaintext and key of a scrambled text",
        _crack,
        [
            'crack -t "Phhw ph dw qrrq"',
            "crack secret.txt -o plain.txt",
            'crack -c caesar --top 26 -t "Khoor"',
            "crack --lines --json messages.txt",
            'crack --crib north --crib gate -t "fsq ise zdctt vltq"',
            'crack --spaces -t "PHHWP HDWWK HROGE ULGJH"',
            "crack -c playfair -l english --effort 10 hard.txt",
        ],
    ),
    "encrypt": (
        "encrypt with a key, or write in a code",
        _encrypt,
        [
            'encrypt -k 3 -t "Meet me at noon"',
            "encrypt -c vigenere -k lemon letter.txt -o secret.txt",
            'encrypt -c morse -t "Hi Tom"',
            "encrypt -k 7 -a ru homework.txt",
            "encrypt -c substitution --random-key --groups 5 puzzle.txt",
            "encrypt --lines --random-key class.txt -o puzzles.txt 2> keys.txt",
        ],
    ),
    "decrypt": (
        "decrypt with the key that encrypted, or read a code",
        _decrypt,
        [
            'decrypt -k 3 -t "Phhw ph dw qrrq"',
            "decrypt -c rot13 --scope unbracketed hint.txt",
            "decrypt -c columnar -k zebra --moves letters groups.txt",
        ],
    ),
    "analyze": (
        "chart a text's letter statistics",
        _analyze,
        ["analyze secret.txt", "analyze secret.txt --svg handout.svg"],
    ),
    "serve": ("open a workbench in the browser, on this computer only", _serve, ["serve", "serve --port 0"]),
    "judge": ("solve one of three contest problems", _judge, ["judge note letter.in", "judge blocks < sets.in"]),
    "ciphers": ("list the ciphers and codes, with an example of each", lambda parser: None, ["ciphers"]),
    "completion": ("print a script for shell completion", _completion, ["completion bash > ~/.unshift.bash"]),
}
_EXITS = "exit status: 0 done, 1 no confident reading, 2 bad input, 130 interrupted"


def _described(summary: str, examples: list[str]) -> dict[str, Any]:
    lines = "".join(f"  unshift {example}\n" for example in examples)
    return {"description": f"{summary[0].upper()}{summary[1:]}.", "epilog": f"examples:\n{lines}\n{_EXITS}"}


def whole_parser(file_completion: object = None) -> argparse.ArgumentParser:
    examples = [examples[0] for _, _, examples in list(_COMMANDS.values())[:5]]
    summary = "crack, encrypt and decrypt classical ciphers and codes, offline"
    parser = _Parser(prog="unshift", **_described(summary, examples))
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version, and whether it is compiled")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, (summary, add_options, examples) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, **_described(summary, examples))
        add_options(command)
        for action in command._actions:
            if action.metavar == "FILE":
                action.complete = file_completion  # type: ignore[attr-defined]
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    if not argv or argv[0] not in _COMMANDS:
        whole = whole_parser()
        whole.parse_args(argv[:1])
        whole.error(f"name a command: {', '.join(_COMMANDS)}")
    # Building only the parser that is needed saves a few milliseconds.
    summary, add_options, examples = _COMMANDS[argv[0]]
    parser = _Parser(prog=f"unshift {argv[0]}", **_described(summary, examples))
    add_options(parser)
    arguments = parser.shielded(argv[1:])
    options, extra = parser.parse_known_args(arguments, argparse.Namespace(command=argv[0]))
    # Before Python 3.12, an option between two positional arguments hides the second.
    if len(extra) == 1 and getattr(options, "file", "") is None and (extra[0] == "-" or extra[0][:1] != "-"):
        options.file = extra.pop()
    if extra:
        cure = "" if extra[0].startswith("-") else " (give one file, or the text in quotes after --text)"
        parser.error(f"unrecognized argument {extra[0]}{cure}")
    return options

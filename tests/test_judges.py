"""`unshift judge`, and the stand-alone submissions in `examples/`."""

import random
import string
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
BOM = b"\xef\xbb\xbf"
LETTER = """Dear zq42,

The harbour froze last week, so the ferry is late and your parcel is still with me.
I've wrapped it twice, and I will send it on the 3rd if the wind drops.

Yours always,
Maud
"""


def shifted(text: str, key: int) -> bytes:
    def moved(character: str) -> str:
        first = ord("a" if character.islower() else "A")
        return chr(first + (ord(character) - first + key) % 26)

    return text.translate({ord(letter): moved(letter) for letter in string.ascii_letters}).encode()


def judge(problem: str, data: bytes, *more: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([sys.executable, "-m", "unshift", "judge", problem, *more], input=data, capture_output=True)


def submission(problem: str, data: bytes) -> subprocess.CompletedProcess[bytes]:
    # As on a judge, -I and -S leave nothing to import but the standard library.
    return subprocess.run([sys.executable, "-I", "-S", EXAMPLES / f"{problem}.py"], input=data, capture_output=True)


def output(run: subprocess.CompletedProcess[bytes]) -> bytes:
    assert (run.returncode, run.stderr) == (0, b"")
    return run.stdout


both_solvers = pytest.mark.parametrize("solve", [judge, submission])


@both_solvers
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_blocks_at_full_size(solve, end):
    chance = random.Random(1)
    messages = ["".join(chance.choices(string.ascii_uppercase + "  ,.7@[`{", k=200)) for _ in range(95)]
    # The first three encrypt to END, START and ENDOFINPUT.
    messages += ["ZIY", "NOVMO", "ZIYJADIKPO", "  TWO  SPACES  ", " "]
    lines = [line for message in messages for line in (b"START", shifted(message, 5), b"END")]
    assert output(solve("blocks", end.join([*lines, b"ENDOFINPUT", b""]))).decode() == "\n".join(messages) + "\n"


@both_solvers
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_commands_at_full_size(solve, end):
    chance = random.Random(2)
    characters = string.ascii_letters + string.punctuation + string.digits + "   "
    texts = [f" {''.join(chance.choices(characters, k=99_998))} " for _ in range(5)]
    given = b"".join(b"E " + text.encode() + end + b"D " + text.encode() + end for text in texts)
    assert output(solve("commands", given)) == b"".join(
        shifted(text, 2) + b"\n" + shifted(text, -2) + b"\n" for text in texts
    )


@both_solvers
@pytest.mark.parametrize(
    "start", ["", "1204 5531 0097\n" * 60_000, "Zzz, " * 200_000], ids=["prose", "after a table", "after one word"]
)
def test_note_at_full_size(solve, start):
    letter = start + LETTER * ((1_024_000 - len(start)) // len(LETTER))
    assert output(solve("note", shifted(letter, 17))) == letter.encode()


@pytest.mark.parametrize("key", range(26))
def test_the_note_submission_finds_every_key(key):
    assert output(submission("note", shifted(LETTER, key))) == LETTER.encode()


@both_solvers
@pytest.mark.parametrize(
    "letter",
    [
        "I miss you.",
        "Dear Max,\r\n\r\nCome home soon.\r\n",
        "COME AT ONCE\rBRING A LAMP\r",
        "A big fox naps all day, and my dog is too lazy to bark at him.\n",
        "The café is shut — see you at six.\n",
        "12 + 30 = 42\n",
        "",
    ],
)
def test_a_short_note_keeps_all_but_its_shift(solve, letter):
    assert output(solve("note", shifted(letter, 24))) == letter.encode()


@both_solvers
def test_a_readable_note_keeps_its_byte_order_mark_and_its_words(solve):
    assert output(solve("note", BOM + LETTER.encode())) == BOM + LETTER.encode()


STRAYS = {
    "byte order mark": ("blocks", BOM + b"START\nFGH\nEND\nENDOFINPUT\n", b"ABC\n"),
    "CR": ("blocks", b"START\rFGH\rEND\rSTART\rA\rEND\rENDOFINPUT\r", b"ABC\nV\n"),
    "no final newline": ("blocks", b"START\nFGH\nEND\nENDOFINPUT", b"ABC\n"),
    "blank lines": ("blocks", b"\nSTART\nFGH\nEND\n\n  \nSTART\nA\nEND\n\nENDOFINPUT\n", b"ABC\nV\n"),
    "spaces around markers": ("blocks", b" START \n FGH \n\tEND \n ENDOFINPUT \n", b" ABC \n"),
    "lower case": ("blocks", b"start\nFgh\nEnd\nendofinput\nSTART\n", b"Abc\n"),
    "no ENDOFINPUT": ("blocks", b"START\nFGH\nEND", b"ABC\n"),
    "lines after ENDOFINPUT": ("blocks", b"START\nFGH\nEND\nENDOFINPUT\nSTART\nA\nEND\n\xc3\xa9?\n", b"ABC\n"),
    "DOS end of file": ("blocks", b"START\r\nFGH\r\nEND\r\nENDOFINPUT\x1a", b"ABC\n"),
    "no data sets": ("blocks", b"ENDOFINPUT\n", b""),
    "empty": ("blocks", b"", b""),
    "many data sets": ("blocks", b"START\r\nFGH\r\nEND\r\n" * 50_000, b"ABC\n" * 50_000),
    "long message": ("blocks", b"START\n" + b"F" * 600_000 + b"\nEND\n", b"A" * 600_000 + b"\n"),
    "commands: byte order mark": ("commands", BOM + b"E az\n", b"cb\n"),
    "commands: CR": ("commands", b"E az\rD AZ\r", b"cb\nYX\n"),
    "commands: no final newline": ("commands", b"E az\nD cb", b"cb\naz\n"),
    "commands: blank lines": ("commands", b"\nE az\n\n \t\nD cb\n\n", b"cb\naz\n"),
    "commands: lower case": ("commands", b"e az\nd cb\n", b"cb\naz\n"),
    "commands: no text": ("commands", b"E\nD \r\nE a\nd", b"\n\nc\n\n"),
    "commands: form feed is no line end": ("commands", b"E a\x0cb\x1cc\n", b"c\x0cd\x1ce\n"),
    "commands: long text": ("commands", b"E " + b"z" * 600_000, b"b" * 600_000 + b"\n"),
    "commands: empty": ("commands", b"", b""),
}


@pytest.mark.parametrize(("problem", "given", "expected"), STRAYS.values(), ids=STRAYS)
def test_a_stray_form_with_one_meaning_is_accepted(problem, given, expected):
    assert output(judge(problem, given)) == expected


WHOLE_SET = b"START\nFGH\nEND\n"
FAULTS = {
    "ends after START": ("blocks", WHOLE_SET + b"START\n", b"ABC\n", 5),
    "ends after the message": ("blocks", WHOLE_SET + b"START\nFGH\n", b"ABC\n", 6),
    "ENDOFINPUT for END": ("blocks", WHOLE_SET + b"START\nFGH\nENDOFINPUT\n", b"ABC\n", 6),
    "START for END": ("blocks", b"START\r\nFGH\r\nSTART\r\n", b"", 3),
    "two lines of message": ("blocks", b"START\nFGH\nFGH\nEND\n", b"", 3),
    "no START": ("blocks", WHOLE_SET + b"\nFGH\nEND\n", b"ABC\n", 5),
    "late in a long file": ("blocks", WHOLE_SET * 40_000 + b"BEGIN\n", b"ABC\n" * 40_000, 120_001),
    "unknown command": ("commands", b"E az\n\nX az\nE az\n", b"cb\n", 3),
    "no space after the command": ("commands", b"Eaz\n", b"", 1),
    "control characters": ("commands", b"E az\r\x1b[2J\r", b"cb\n", 2),
    "late among many commands": ("commands", b"E az\r\n" * 100_000 + b"?", b"cb\n" * 100_000, 100_001),
}


@pytest.mark.parametrize(("problem", "given", "before", "line"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_reported_by_line_after_the_results_before_it(problem, given, before, line):
    run = judge(problem, given)
    assert (run.returncode, run.stdout) == (2, before)
    message = run.stderr.decode().rstrip("\r\n")
    assert f"line {line}:" in message
    assert message.isprintable()


def test_a_file_is_read_and_named_in_errors(tmp_path):
    (tmp_path / "orders.txt").write_bytes(b"E az\nX\n")
    run = judge("commands", b"", str(tmp_path / "orders.txt"))
    assert run.stdout == b"cb\n"
    assert b"orders.txt, line 2:" in run.stderr


def test_odd_bytes_after_endofinput_change_no_result_but_the_guess_is_named():
    run = judge("blocks", WHOLE_SET + b"ENDOFINPUT\n\xff?\n")
    assert (run.returncode, run.stdout, run.stderr.count(b"\n")) == (0, b"ABC\n", 1)
    assert b"--encoding" in run.stderr


@pytest.mark.parametrize(("problem", "start"), [("blocks", b"START\n"), ("commands", b"E ")])
def test_an_endless_line_is_refused_before_it_ends(problem, start):
    command = [sys.executable, "-m", "unshift", "judge", problem]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        with pytest.raises(OSError, match=r"Broken pipe|Invalid argument"):
            for piece in [start, *[b"A" * (1 << 20)] * 20]:
                process.stdin.write(piece)
        assert b"16 MiB" in process.stderr.read()
    assert process.returncode == 2


def test_a_line_of_exactly_the_limit_is_read():
    size = (16 << 20) - 2
    assert output(judge("commands", b"E " + b"a" * size + b"\r\n")) == b"c" * size + b"\n"

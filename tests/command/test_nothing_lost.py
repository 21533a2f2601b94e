"""`encrypt` says what it drops, and never replaces a file with something that cannot be turned back."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from unshift import Columnar, Permutation, RailFence, Reverse
from unshift.utf8 import CHUNK

NOTE = "Jump the wall, and wait.\nBring a ladder\n"


@pytest.mark.parametrize(
    "options",
    [
        ["-c", "morse"],
        ["-k", 3, "--groups", 5],
        ["-c", "playfair", "-k", "monarchy"],
        ["-c", "hill", "-k", "6,24,1,13,16,10,20,17,15"],
    ],
    ids=str,
)
def test_a_lossy_result_does_not_replace_its_input(cli, tmp_path, options):
    (tmp_path / "note").write_bytes(NOTE.encode() + b"s")
    done = cli("encrypt", *options, "note", "-o", "./note")
    assert (done.returncode, "kept as it was" in done.message) == (2, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [NOTE.encode() + b"s"]
    assert cli("encrypt", *options, "note", "-o", "other").returncode == 0


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["-c", "vigenere", "-k", "lemon"], NOTE * (CHUNK // 10)),
        (["-c", "base64"], NOTE),
        (["-c", "railfence", "-k", 3], NOTE),
        (["-c", "morse"], "WAIT HERE\n"),
    ],
    ids=["vigenere", "base64", "railfence", "morse"],
)
def test_a_result_that_turns_back_replaces_its_input(cli, tmp_path, options, text):
    (tmp_path / "note").write_bytes(text.encode())
    assert cli("encrypt", *options, "note", "-o", "note").returncode == 0
    assert (tmp_path / "note").read_bytes() == cli("encrypt", *options, input=text).stdout != text.encode()
    assert cli("decrypt", *options, "note").stdout == text.encode()


@pytest.mark.parametrize(
    ("code", "text", "message"),
    [
        ("a1z26", "left and/or right, at a café", "unshift: dropped: / é\n"),
        ("morse", "left|right", "unshift: dropped: |\n"),
        ("morse", "left and/or right, at a café", ""),
        ("polybius", "Jam, please!", ""),
    ],
)
def test_what_a_code_drops_is_named(cli, code, text, message):
    assert cli("encrypt", "-c", code, "-t", text).message.replace("\r", "") == message


@pytest.mark.parametrize("moves", ["all", "letters"])
@settings(max_examples=400)
@given(text=st.text("ab \n\r\u0301", max_size=9))
@example(text="\nab")
@example(text="a\nb")
def test_lines_come_back_from_any_transposition(moves, text):
    for kind, key in [(RailFence, [2]), (Columnar, ["cab"]), (Permutation, ["3,1,2"]), (Reverse, [])]:
        cipher = kind(*key, moves=moves)
        assert cipher.decrypt(cipher.encrypt(text)) == text


def test_a_moved_line_break_that_the_first_release_wrote_still_decrypts():
    assert RailFence(2).decrypt("ab\n\n") == "a\nb\n"


@pytest.mark.parametrize(("digits", "result"), [("ff41", b"\xffA"), ("4100", b"A\0"), ("c3a909", "é\t\n".encode())])
def test_only_text_gets_a_final_newline(cli, digits, result):
    assert cli("decrypt", "-c", "hex", "-t", digits).stdout == result

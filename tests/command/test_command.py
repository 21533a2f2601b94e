import json
import os
import re
import select
import shutil
import signal
import subprocess
import unicodedata
from contextlib import closing

import pytest
from samples import LONG, SHORT, shift

from unshift import Base64, Vigenere
from unshift.cli import main
from unshift.cli.line_workers import Processes

OVER_THE_LIMIT = b"word " * (17 << 18)


@pytest.mark.posix
def test_a_large_file_matches_tr(cli, tmp_path):
    data = bytes(range(9, 127)) * 9000
    (tmp_path / "in").write_bytes(data)
    expected = subprocess.run(["tr", "A-Za-z", "D-ZA-Cd-za-c"], input=data, capture_output=True).stdout
    assert cli("encrypt", "-k", 3, "in").stdout == cli("decrypt", "-k", -3, input=data).stdout == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("english", "abc я"), ("a-z", "abc я"), ("EN", "abc я"), ("German", "äbc я"), ("RU", "zab а")],
)
def test_an_alphabet_is_known_by_its_other_names(cli, name, expected):
    assert cli("encrypt", "-k", 1, "-a", name, input="zab я").stdout.decode() == expected


@pytest.mark.parametrize("value", ["-abc", "--", "--help", "a=b", ""])
def test_a_value_may_look_like_an_option(cli, value):
    expected = shift(value, 1).encode() + b"\n"
    assert (
        cli("encrypt", "-k", 1, "-t", value).stdout == cli("encrypt", "--key=1", f"--text={value}").stdout == expected
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a command"),
        (["encrypt"], "--key"),
        (["encrypt", "-k", "2.5"], "2.5"),
        (["encrypt", "-c", "rot13", "-k", "1"], "no key"),
        (["encrypt", "-c", "ceasar"], "caesar"),
        (["encrypt", "-c", "atbash", "--digits", "shift"], "--digits"),
        (["encrypt", "-k", "1", "."], "folder"),
        (["encrypt", "-k", "1", "--encoding", "rot13"], "encoding"),
        (["encrypt", "-k", "1", "-o", "no/such/file"], "cannot write"),
        pytest.param(["encrypt", "-k", "1", "-o", "/dev/full"], "space", marks=pytest.mark.posix),
        (["crack", "Khoor\nzruog"], "--text"),
        (["crack", "one", "two"], "quotes"),
        (["crack", "one", "-t", "two"], "not both"),
        (["crack", "--top", "many"], "whole number"),
        (["crack", "--pin", "xe"], "x=e"),
        (["encrypt", "-k", "1", "-a", "a-z0-9"], "range"),
        (["decrypt", "-c", "hex"], "not hex"),
        (["decrypt", "-c", "hex", "-t", "0x4 0xg"], "not hex"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    done = cli(*arguments, input="some words\n")
    assert (done.returncode, done.stdout, done.message.count("\n")) == (2, b"", 1)
    assert cause in done.message


@pytest.mark.parametrize(
    "arguments", [["crack", "--json"], ["crack", "--top", 2], ["crack", "--lines"], ["encrypt", "-c", "hex"]]
)
def test_what_holds_a_whole_message_has_a_limit(cli, arguments):
    done = cli(*arguments, input=OVER_THE_LIMIT)
    assert (done.returncode, done.stdout) == (2, b"")
    assert "16 MiB" in done.message


def test_crack_streams_a_large_pipe(cli):
    plain = (LONG + " ") * 110_000
    done = cli("crack", input=shift(plain, 5))
    assert (done.returncode, done.stdout == plain.encode()) == (0, True)
    assert done.message.startswith("unshift: caesar key 5, English")


def test_an_unsure_result_says_what_would_help(cli):
    done = cli("crack", "-t", "Xaa")
    assert done.returncode == 1
    assert "unsure" in done.message and "--language" in done.message
    assert cli("crack", "-q", "-t", "Xaa").message == ""


def test_json_steps_replay_through_decrypt(cli):
    data = Base64().encrypt(Vigenere("oak", advance="all").encrypt(LONG)).encode()
    best = json.loads(cli("crack", "--json", input=data).stdout)["candidates"][0]
    assert best["steps"] == [{"cipher": "base64"}, {"cipher": "vigenere", "key": "oak", "advance": "all"}]
    for step in best["steps"]:
        data = cli("decrypt", *(f"--{name}={value}" for name, value in step.items()), input=data).stdout
    assert data.decode() == best["plaintext"] == LONG


def test_lines_keep_their_order_and_ends(cli):
    wrapped = Base64().encrypt("first line here\nsecond line there")
    done = cli("crack", "--lines", input=f"{shift(SHORT, 1)}\r\n\n42\r{wrapped}")
    assert (done.returncode, done.stdout.decode()) == (0, f"{SHORT}\r\n\n42\rfirst line here\\nsecond line there")


def test_many_lines_give_the_same_on_one_core(cli, tmp_path, monkeypatch):
    text = "".join(f"{shift(SHORT, number)} {number}\n" for number in range(1500))
    arguments = ["crack", "--lines", "--json", "-c", "caesar", "-l", "en"]
    output = cli(*arguments, input=text).stdout
    (tmp_path / "in").write_bytes(text.encode())
    monkeypatch.setattr("unshift.cli.crack_lines.cores", lambda: 1)
    main([*arguments, str(tmp_path / "in"), "-o", str(tmp_path / "out")])
    assert output == (tmp_path / "out").read_bytes()
    found = [json.loads(line)["candidates"][0]["plaintext"] for line in output.splitlines()]
    assert found == [f"{SHORT} {number}" for number in range(1500)]


def test_more_cores_than_windows_can_wait_for_still_make_a_pool():
    with closing(Processes(64)) as pool:
        assert list(pool.map(abs, [-1, -2])) == [1, 2]


def test_a_table_defuses_control_characters(cli):
    output = cli("crack", "--top", 2, "-c", "caesar", input=shift(SHORT, 1) + "\x1b\x07\x9b").stdout.decode()
    assert SHORT + r"\x1b\x07\x9b" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("arguments", [["encrypt", "-k", "-3"], ["crack", "--lines"]])
@pytest.mark.posix
def test_a_live_pipe_is_answered_line_by_line(command, arguments):
    with subprocess.Popen([*command, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for line in (SHORT + "\n", "the café is open\n"):
            process.stdin.write(shift(line, 3).encode())
            assert process.stdout.readline().decode() == line
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_a_closed_pipe_ends_it_quietly(cli):
    reader, writer = os.pipe()
    os.close(reader)
    done = cli("encrypt", "-k", 1, input=SHORT, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.message) == (0, "")


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
@pytest.mark.posix
def test_a_terminal_is_told_what_is_awaited_and_shown_runners_up(command, no_color, coloured):
    ours, theirs = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    with subprocess.Popen([*command, "crack"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment):
        screen = os.read(ours, 4096)
        os.write(ours, b"Xaa\n\x04")
        while b"Plaintext" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"waiting for the text" in screen
    # On a busy machine a progress bar appears too, and moves the cursor even without colour.
    assert bool(re.search(rb"\x1b\[[0-9;]*m", screen)) == coloured


@pytest.mark.posix
def test_slow_work_shows_a_progress_bar_on_a_terminal(command):
    ours, theirs = os.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": theirs, "bufsize": 0}
    with subprocess.Popen([*command, "encrypt", "-k", "1"], env={**os.environ, "TERM": "xterm"}, **streams) as process:
        screen = b""
        for _ in range(300):
            process.stdin.write(b"line\n")
            screen += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""
            if b"encrypting" in screen:
                break
    os.close(ours)
    os.close(theirs)
    assert b"encrypting" in screen


@pytest.mark.posix
def test_completion_offers_options_and_their_values(cli):
    script = cli("completion", "bash").stdout.decode()
    assert subprocess.run(["bash", "-n"], input=script.encode()).returncode == 0
    assert "--key-length" in script and "vigenere" in script


@pytest.mark.skipif(not shutil.which("fish"), reason="needs fish")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("crack sec", "secret.txt"), ("encrypt -o sec", "secret.txt"), ("encrypt -c vig", "vigenere")],
)
def test_fish_completes_files_and_values(cli, tmp_path, typed, offered):
    (tmp_path / "secret.txt").touch()
    (tmp_path / "script").write_bytes(cli("completion", "fish").stdout)
    script = f"function unshift; end; source script; complete -C 'unshift {typed}'"
    environment = {**os.environ, "HOME": str(tmp_path)}
    done = subprocess.run(["fish", "--no-config", "-c", script], cwd=tmp_path, env=environment, capture_output=True)
    assert offered in done.stdout.decode().split()


@pytest.mark.parametrize(
    ("key", "result", "warning"),
    [
        ("qwertyuiopqdfghjklzxcvbnm", "qwe", "repeats q"),
        ("qwertyuiopasdfghjklzxcvbnmm", "qwe", "repeats m"),
        ("qwertyuiopasdfghjklzxcvbnm", "qwe", ""),
        ("balloon", "bal", ""),
    ],
)
def test_a_cipher_alphabet_with_a_slip_is_used_with_a_warning(cli, key, result, warning):
    done = cli("encrypt", "-c", "substitution", "-k", key, input="abc")
    assert (done.returncode, done.stdout.decode(), bool(done.message)) == (0, result, bool(warning))
    assert warning in done.message


def test_analyze_never_normalises_a_long_stack_of_marks_at_once(tmp_path, monkeypatch):
    """The time that it takes is quadratic in the stack's height."""
    normalize, heights = unicodedata.normalize, []

    def measured(form, text):
        heights.append(text.count("\u0316"))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    (tmp_path / "in").write_text("bb" + "\u0301\u0316" * 20_000 + " ce\u0301", "utf-8")
    assert main(["analyze", "--json", str(tmp_path / "in"), "-o", str(tmp_path / "out")]) == 0
    assert json.loads((tmp_path / "out").read_bytes())["counts"] == {"b": 2, "c": 1, "é": 1}
    assert 0 < max(heights) < 2000


NOISE = "qhvbzkwrtxmjdplfgyceonsiuawkzqbxvjrmhtdlpgfyncoesuiakxqzwbjvhrtmldgp"


@pytest.mark.parametrize("options", [[], ["--lines"], ["--spaces"]], ids=repr)
@pytest.mark.parametrize("text", [NOISE, NOISE.encode().hex()], ids=["bare", "in hex"])
def test_no_words_are_invented_for_noise(cli, text, options):
    done = cli("crack", "-l", "en", *options, input=text)
    assert (done.returncode, done.stdout.decode().replace(" ", "")) == (1, NOISE)


def test_a_named_cipher_prints_even_a_poor_guess(cli):
    done = cli("crack", "-l", "en", "-c", "vigenere", "--key-length", 9, input=NOISE)
    assert done.returncode == 1 and len(done.stdout) == len(NOISE) and done.stdout.decode() != NOISE


def test_unsure_lines_are_named(cli):
    sure = "Phhw ph dw wkh rog eulgjh\n"
    done = cli("crack", "-c", "caesar", "--lines", input=f"{sure}\n{NOISE}\n{sure * 300}{NOISE}\n")
    assert "2 unsure: line 3, line 304." in done.message

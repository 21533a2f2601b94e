"""`-o` writes a whole file or none."""

import errno
import glob
import os
import signal
import subprocess
import sys

import pytest
from samples import SHORT, shift

from unshift.cli import main
from unshift.errors import UnshiftError
from unshift.streams import sink

UNSURE = "Hei maailma zxq qpw"


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("abc\n")
    return path


def test_it_may_name_the_input_and_keeps_its_permissions(cli, old):
    old.chmod(0o640)
    mode = old.stat().st_mode
    assert cli("encrypt", "-k", 1, old, "-o", old).stdout == b""
    assert (old.read_text(), old.stat().st_mode) == ("bcd\n", mode)


@pytest.mark.posix
def test_it_writes_through_a_link(cli, old, tmp_path):
    (tmp_path / "link").symlink_to(old)
    cli("encrypt", "-k", 1, "-t", "x", "-o", "link")
    assert ((tmp_path / "link").is_symlink(), old.read_text()) == (True, "y\n")


@pytest.mark.posix
def test_it_writes_through_a_pipe_or_a_device(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    cli("encrypt", "-k", 1, "-t", "x", "-o", "pipe")
    assert os.read(reader, 10) == cli("encrypt", "-k", 1, "-t", "x", "-o", "/dev/stdout").stdout == b"y\n"
    os.close(reader)


@pytest.mark.posix
def test_a_failed_write_leaves_the_old_file(cli, old, tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = cli("encrypt", "-k", 1, "-o", old, input="a" * 100_000, preexec_fn=limit)
    assert (done.returncode, old.read_text(), os.listdir(tmp_path)) == (2, "abc\n", ["old.txt"])


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.posix
def test_a_stop_leaves_the_old_file(command, old, tmp_path, stop):
    with subprocess.Popen([*command, "encrypt", "-k", "1", "-o", old], stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"line\n" * 200_000)  # Returns only once most of it has been read.
        process.send_signal(signal.Signals[stop])
        process.wait(60)
    assert (old.read_text(), os.listdir(tmp_path)) == ("abc\n", ["old.txt"])


@pytest.mark.posix
def test_an_interrupt_that_wakes_no_read_still_stops_it():
    """`interrupt_main` leaves things as a signal does that comes just before a read."""
    script = (
        "import _thread, threading, unshift.cli;"
        "threading.Timer(0.5, _thread.interrupt_main).start();"
        "raise SystemExit(unshift.cli.main(['encrypt', '-k', '1']))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as process:
        assert process.wait(60) == 130


def test_appending_to_the_input_is_refused(cli, old):
    with old.open("ab") as same:
        assert cli("encrypt", "-k", 1, old, stdout=same).returncode == 2
    assert old.read_text() == "abc\n"


@pytest.mark.parametrize("options", [[], ["--json"], ["--top", 2], ["--lines"]], ids=str)
def test_an_unsure_result_does_not_replace_its_input(cli, old, tmp_path, options):
    old.write_text(UNSURE)
    done = cli("crack", "-q", "-c", "caesar", *options, old, "-o", old)
    assert (done.returncode, old.read_text(), os.listdir(tmp_path)) == (1, UNSURE, ["old.txt"])
    assert "kept as it was" in done.message


@pytest.mark.posix
def test_the_input_is_known_behind_a_link_or_a_redirection(cli, old, tmp_path):
    old.write_text(UNSURE)
    (tmp_path / "link").symlink_to(old)
    with old.open("rb") as same:
        assert "kept" in cli("crack", "-c", "caesar", "-o", "link", input=None, stdin=same).message
    assert old.read_text() == UNSURE


def test_a_confident_result_replaces_its_input_and_an_unsure_one_another_file(cli, old):
    assert cli("crack", "-c", "caesar", "-t", UNSURE, "-o", old).returncode == 1
    assert len(old.read_text()) == len(UNSURE + "\n")
    old.write_text(shift(SHORT, 3))
    assert (cli("crack", old, "-o", old).returncode, old.read_text()) == (0, SHORT)


@pytest.mark.parametrize(
    "arguments",
    [["encrypt", "-k", "1"], ["crack"], ["crack", "--json"], ["crack", "--lines"], ["analyze"], ["judge", "note"]],
    ids=" ".join,
)
def test_the_input_is_closed_before_it_is_replaced_as_windows_demands(old, monkeypatch, arguments):
    old.write_text(shift(SHORT, 3))
    replace, was_open = os.replace, []

    def watched(draft, path):
        links = glob.glob("/proc/self/fd/*") if sys.platform == "linux" else []  # Windows itself refuses.
        was_open.append(path in map(os.path.realpath, links))
        replace(draft, path)

    monkeypatch.setattr(os, "replace", watched)
    assert (main([*arguments, str(old), "-o", str(old)]), was_open) == (0, [False])


@pytest.mark.parametrize(("platform", "outcome"), [("win32", BrokenPipeError), ("linux", UnshiftError)])
def test_on_windows_einval_means_a_closed_pipe(monkeypatch, platform, outcome):
    def refuse(descriptor, chunks):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch, pytest.raises(outcome):
        patch.setattr(sink, "_write_all", refuse)
        patch.setattr(sys, "platform", platform)
        sink.write(None, [b"text"])

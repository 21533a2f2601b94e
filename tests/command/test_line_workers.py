"""The processes of `crack --lines`, under each way that a system starts them."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from samples import SHORT, shift

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs /proc and two cores"),
    pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"]),
]
LINES = 2000
# Each worker leaves a file named after its process, so that a test need not guess which ones are workers.
SCRIPT = """
import multiprocessing, os, sys
from unshift.cli import line_workers, main

start_worker = line_workers._start_worker

def announced(*arguments):
    start_worker(*arguments)
    open(f"worker-{os.getpid()}", "w").close()

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    line_workers._start_worker = announced
    sys.exit(main(["crack", "-q", "--lines", "-c", "caesar", "in", "-o", "out"]))
"""


@contextmanager
def cracking(folder, method, lines):
    """The command in a process group of its own, and one of its workers."""
    (folder / "script.py").write_text(SCRIPT)
    (folder / "in").write_text("".join(f"{shift(SHORT, number)} {number}\n" for number in range(lines)))
    command = [sys.executable, "script.py", method]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_until(lambda: any(folder.glob("worker-*")))
            yield process, int(next(folder.glob("worker-*")).name.removeprefix("worker-"))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + 60  # Only a failing test waits this long.
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(group):
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                return False
    return True


def test_every_line_is_cracked_in_order(tmp_path, method):
    with cracking(tmp_path, method, LINES) as (process, _):
        assert (process.communicate(timeout=120)[1], process.returncode) == (b"", 0)
    assert (tmp_path / "out").read_text().splitlines() == [f"{SHORT} {number}" for number in range(LINES)]


def test_killing_the_command_leaves_no_worker(tmp_path, method):
    with cracking(tmp_path, method, 20 * LINES) as (process, _):
        process.kill()
        wait_until(lambda: is_gone(process.pid))
        assert process.wait() == -signal.SIGKILL


def test_killing_a_worker_ends_the_command_with_a_message(tmp_path, method):
    with cracking(tmp_path, method, 20 * LINES) as (process, worker):
        os.kill(worker, signal.SIGKILL)
        message = process.communicate(timeout=60)[1].decode()
        assert (process.returncode, message.count("\n"), "worker process was killed" in message) == (2, 1, True)
        wait_until(lambda: is_gone(process.pid))
    assert not (tmp_path / "out").exists()


def test_ctrl_c_as_the_workers_start_is_quiet(tmp_path, method):
    with cracking(tmp_path, method, 20 * LINES) as (process, _):
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
        wait_until(lambda: is_gone(process.pid))

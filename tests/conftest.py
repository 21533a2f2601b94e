import os
import signal
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def command():
    return [sys.executable, "-m", "unshift"]


@pytest.fixture
def cli(command, tmp_path):
    """Runs the command in an empty folder, and checks that it never shows a traceback."""

    def run(*arguments, input=b"", env=None, **settings):
        data = input.encode() if isinstance(input, str) else input
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
        environment = {**os.environ, **(env or {})}
        done = subprocess.run([*command, *map(str, arguments)], input=data, cwd=tmp_path, env=environment, **settings)
        done.message = done.stderr.decode(errors="replace")
        assert "Traceback" not in done.message
        return done

    return run


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs POSIX")


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would every command that the tests start and interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)

"""`unshift serve` as a command: how it starts, refuses and stops."""

import json
import os
import random
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

SERVE = [sys.executable, "-m", "unshift", "serve"]
WITHOUT_STARLETTE = "import sys; sys.modules['starlette'] = None; from unshift.cli import main; sys.exit(main())"


def complaint(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_it_prints_its_address_and_ctrl_c_ends_it_quietly_mid_search() -> None:
    with subprocess.Popen([*SERVE, "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.fullmatch(r"http://(127\.0\.0\.1:\d+)/\n", server.stdout.readline())
            assert address
            noise = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=400))
            with closing(HTTPConnection(address[1])) as search, closing(HTTPConnection(address[1])) as page:
                search.request("POST", "/api/crack", json.dumps({"text": noise}))
                page.request("GET", "/")
                assert b"<title>unshift" in page.getresponse().read()
                server.send_signal(signal.SIGINT)
                assert (*server.communicate(timeout=60), server.returncode) == ("", "", 130)
        finally:
            server.kill()


def test_a_busy_port_is_named() -> None:
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"port {port} is already in use" in complaint([*SERVE, "--port", str(port)])


@pytest.mark.parametrize("port", ["-1", "65536"])
def test_an_impossible_port_is_refused_even_without_the_extra(port: str) -> None:
    assert "1 to 65535" in complaint([sys.executable, "-c", WITHOUT_STARLETTE, "serve", "--port", port])


def test_a_missing_extra_gets_its_install_command() -> None:
    message = complaint([sys.executable, "-c", WITHOUT_STARLETTE, "serve", "--port", "0"])
    assert re.search("pip install .*starlette uvicorn$", message)
    assert sys.executable in message


def test_an_address_that_cannot_be_printed_gets_one_line(cli) -> None:
    with open("/dev/full", "wb") as full:
        done = cli("serve", "--port", 0, stdout=full, timeout=60)
    assert (done.returncode, done.message.count("\n")) == (2, 1)
    assert "cannot write standard output" in done.message

"""What a slow or stalled client can make the server hold."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from select import select

import pytest

MIB = 1 << 20
SERVE = (
    "import sys, unshift.cli, unshift.web.limits; unshift.web.limits.PATIENCE = float(sys.argv[1]);"
    "unshift.cli.main(['serve', '--port', '0'])"
)


@contextmanager
def serving(patience):
    command = [sys.executable, "-c", SERVE, str(patience)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield int(server.stdout.readline().strip("/\n").rpartition(":")[2])
        finally:
            server.terminate()
        assert server.stderr.read() == ""


@pytest.fixture(scope="module")
def impatient():
    with serving(0.5) as port:
        yield port


def begun(port, data):
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    client.sendall(data)
    return client


def headers(size):
    return f"POST /api/encrypt HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {size}\r\n\r\n".encode()


def answer(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, json.loads(response.read())


def test_a_stalled_upload_gets_408_and_is_dropped(impatient):
    with begun(impatient, headers(1000) + b'{"text": ') as client:
        status, content = answer(client)
        assert (status, "send it again" in content["error"], client.recv(1)) == (408, True, b"")


@pytest.mark.parametrize("start", [b"", b"POST /api/crack HTTP/1.1\r\nHo"], ids=["silence", "half the headers"])
def test_a_request_that_never_begins_is_dropped(impatient, start):
    with begun(impatient, start) as client, suppress(ConnectionResetError):
        assert client.recv(1) == b""


def test_large_uploads_share_a_bounded_room_that_small_ones_do_not_need():
    with serving(60) as port, ExitStack() as stack:
        uploads = [stack.enter_context(begun(port, headers(4 * MIB))) for _ in range(7)]
        (refused,) = select(uploads, [], [], 60)[0]
        assert answer(refused)[0] == 503
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as small:
            small.request("POST", "/api/encrypt", json.dumps({"text": "abc", "steps": [{"key": 1}]}))
            assert json.loads(small.getresponse().read())["text"] == "bcd"
        uploads.remove(refused)
        body = json.dumps({"text": "abc", "steps": [{"key": 2}]}).encode().ljust(4 * MIB)
        for upload in uploads:
            upload.sendall(body)
            assert answer(upload)[1]["text"] == "cde"
        assert answer(stack.enter_context(begun(port, headers(4 * MIB) + body)))[0] == 200

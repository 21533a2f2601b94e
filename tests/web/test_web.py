"""The workbench's routes, its guards and its behaviour under load, over real connections."""

import json
import os
import random
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any

import pytest
import uvicorn

from unshift.search.workers import Workers
from unshift.web import actions
from unshift.web.app import create_app
from unshift.web.lanes import Lanes

CAESAR = "Phhw ph dw qrrq"
CRYPTOGRAM = "Zit wtlz vqn zg atth q ltektz ol zg hktztfr ziqz zitkt ol fgft"
MIB = 1 << 20
PATIENCE = 60  # Seconds. Only a failing test waits this long.


@contextmanager
def serving(lanes: Lanes) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(lanes), log_config=None, lifespan="off", ws="none"))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            lanes.close()
            server.should_exit = True
            thread.join(PATIENCE)


@pytest.fixture(scope="module")
def port() -> Iterator[int]:
    with serving(Lanes()) as number:
        yield number


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE))


def fetch(port: int, path: str, body: object = None, **headers: str) -> tuple[HTTPResponse, bytes]:
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with connect(port) as connection:
        connection.request("GET" if data is None else "POST", path, data, headers)
        response = connection.getresponse()
        return response, response.read()


def post(port: int, route: str, body: object) -> tuple[int, Any]:
    response, content = fetch(port, f"/api/{route}", body)
    return response.status, json.loads(content)


@pytest.mark.parametrize(
    ("text", "fields", "arguments"),
    [
        (CAESAR, {}, []),
        (CAESAR, {"cipher": "caesar", "top": 26, "crib": None}, ["-c", "caesar", "--top", "26"]),
        ("Тулезх, плу", {"language": "ru", "alphabet": "ru"}, ["-l", "ru", "-a", "ru"]),
        (CRYPTOGRAM, {"pin": "z=t,t=e", "crib": "secret"}, ["--pin", "z=t,t=e", "--crib", "secret"]),
        (CRYPTOGRAM, {"pin": {"z": "t"}}, ["--pin", "z=t"]),
        ("", {}, []),
    ],
)
def test_crack_returns_the_bytes_that_the_command_prints(
    port: int, text: str, fields: dict[str, object], arguments: list[str]
) -> None:
    command = [sys.executable, "-m", "unshift", "crack", "--json", *arguments]
    printed = subprocess.run(command, input=text.encode(), capture_output=True).stdout
    response, content = fetch(port, "/api/crack", {"text": text, **fields})
    assert (response.status, content) == (200, printed)


def test_half_a_surrogate_pair_survives(port: int) -> None:
    _, answer = post(port, "crack", {"text": f"{CAESAR} \ud83d"})
    assert answer["candidates"][0]["plaintext"] == "Meet me at noon \ud83d"


def test_encrypting_and_decrypting(port: int) -> None:
    key = {"cipher": "vigenere", "key": "lemon"}
    assert post(port, "encrypt", {"text": "Attack at dawn", "steps": [key]})[1]["text"] == "Lxfopv ef rnhr"
    assert post(port, "decrypt", {"text": "Lxfopv ef rnhr", "steps": [key]})[1]["text"] == "Attack at dawn"


def test_the_chart_moves_each_letter_to_its_plain_place(port: int) -> None:
    _, answer = post(port, "decrypt", {"text": "Dda!", "steps": [{"key": "d"}]})
    chart = answer["chart"]
    assert answer["wheel"]["shift"] == 3
    assert (chart["counts"][:4], chart["places"][:4]) == ([1, 0, 0, 2], [23, 24, 25, 0])
    assert chart["letters"][chart["expected"].index(max(chart["expected"]))] == "e"


def test_over_ascii_the_chart_expects_small_letters(port: int) -> None:
    chart = post(port, "decrypt", {"text": "6", "steps": [{"cipher": "rot47"}]})[1]["chart"]
    expected = dict(zip(chart["letters"], chart["expected"], strict=True))
    assert expected["!"] == 0 < expected["z"] < expected["e"]
    assert 0 < expected["E"] < expected["e"] / 10


def test_a_text_outside_the_alphabet_gets_a_suggestion(port: int) -> None:
    assert post(port, "encrypt", {"text": "Съешь", "steps": [{"key": 3}]})[1]["better_alphabet"] == "ru"


def test_letters_are_aligned_inside_the_wrappers(port: int) -> None:
    steps = [{"cipher": "hex"}, {"cipher": "caesar", "key": "3"}]
    _, answer = post(port, "explain", {"text": "4b6c21", "steps": steps})
    assert answer["alignment"]["cells"] == [["K", "H", 10, 7], ["l", "i", 11, 8], ["!", "!", -1, -1]]


@pytest.mark.skipif(os.name != "posix", reason="the command is quoted for a POSIX shell")
@pytest.mark.parametrize(
    "text", ['-t it\'s "$HOME" `id` \\ !! *\n\tйо', "two\r\nlines\0\x1b[2J", "long " * 30_000], ids=len
)
def test_the_command_reproduces_the_result(port: int, text: str, tmp_path: Path) -> None:
    steps = [{"cipher": "rot47"}, {"cipher": "vigenere", "key": "'$", "alphabet": "ascii", "advance": "all"}]
    command = post(port, "explain", {"text": text, "steps": steps})[1]["command"]
    if command["file"]:
        (tmp_path / command["file"]).write_bytes(text.encode())
    script = f'unshift() {{ "$0" -m unshift "$@"; }}; {command["line"]}'
    printed = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, cwd=tmp_path).stdout
    for step in steps:
        text = post(port, "decrypt", {"text": text, "steps": [step]})[1]["text"]
    assert printed.decode().removesuffix("\n") == text
    assert "\x1b" not in command["line"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_file_is_decoded(port: int, encoding: str) -> None:
    text = "Ишщчлюжлушё ожищчж ъщчху ъ шщжчхйх ухшщж."
    assert post(port, "decode", text.encode(encoding))[1]["text"] == text


@pytest.mark.parametrize(
    ("route", "body", "complaint"),
    [
        ("crack", b"", "not valid JSON"),
        ("crack", b'{"text": ', "line 1, column 10"),
        ("crack", b'{"text": "\xff"}', "not valid JSON"),
        pytest.param("crack", b"[" * 200_000, "not valid JSON", id="deep"),
        ("crack", ["text"], "must be a JSON object"),
        ("crack", {}, '"text" is missing'),
        ("crack", {"text": 3}, '"text" must be a string'),
        ("crack", {"text": "a", "colour": "red"}, 'unknown field "colour"'),
        ("crack", {"text": "a", "top": True}, '"top" must be a whole number'),
        ("crack", {"text": "a", "top": 0}, "from 1 to 1000"),
        ("crack", {"text": "a" * 50_000, "top": 1000}, "too large"),
        ("crack", {"text": "a", "cipher": "enigma"}, 'unknown cipher "enigma"'),
        ("crack", {"text": "a", "language": "xx"}, "unknown language"),
        ("crack", {"text": "a", "alphabet": "aa"}, "repeats"),
        ("crack", {"text": "a", "crib": "a" * 5000}, "too long"),
        ("crack", {"text": "a", "pin": "x"}, "not a pin"),
        ("crack", {"text": "a", "pin": {"x": 1}}, "must be strings"),
        ("encrypt", {"text": "a"}, 'no "steps"'),
        ("encrypt", {"text": "a", "key": 1}, 'unknown field "key"'),
        ("encrypt", {"text": "a", "steps": [{}]}, "needs a key"),
        ("encrypt", {"text": "a", "steps": [{"key": 1}], "language": "xx"}, "unknown language"),
        ("decrypt", {"text": "a!", "steps": [{"cipher": "base64"}]}, "not base64"),
        ("explain", {"text": "a", "steps": ["caesar"]}, "a step must be"),
        ("explain", {"text": "a", "steps": [{"cipher": "rot13"}] * 257}, "too long"),
        ("decode/klingon", b"a", "unknown encoding"),
        ("sheets", {"text": " ", "steps": [{"key": 1}]}, "0 lines"),
        ("sheets", {"text": "et\nmé", "steps": [{"cipher": "symbols", "key": "e=1"}]}, "line 2"),
    ],
)
def test_a_bad_request_gets_400_and_a_message(port: int, route: str, body: object, complaint: str) -> None:
    status, answer = post(port, route, body)
    assert status == 400
    assert complaint in answer["error"]


@pytest.mark.parametrize(("path", "status"), [("/api/crack", 405), ("/static/../app.py", 404)])
def test_a_wrong_address_gets_a_message(port: int, path: str, status: int) -> None:
    response, content = fetch(port, path)
    assert (response.status, list(json.loads(content))) == (status, ["error"])


@pytest.mark.parametrize(("size", "status"), [(4 * MIB, 200), (4 * MIB + 1, 413), (20 * MIB, 413)])
def test_the_limit_is_four_mebibytes(port: int, size: int, status: int) -> None:
    assert post(port, "crack", json.dumps({"text": CAESAR}).encode().ljust(size))[0] == status


@pytest.mark.parametrize(
    ("header", "start"),
    [
        (("Content-Length", str(1 << 30)), b"{"),
        (("Transfer-Encoding", "chunked"), (b"100000\r\n" + b" " * MIB + b"\r\n") * 5),
    ],
    ids=["declared", "chunked"],
)
def test_413_comes_before_the_body_ends(port: int, header: tuple[str, str], start: bytes) -> None:
    with connect(port) as connection:
        connection.putrequest("POST", "/api/crack")
        connection.putheader(*header)
        connection.endheaders(start)
        response = connection.getresponse()
        assert response.status == 413
        assert "4 MiB" in json.loads(response.read())["error"]


@pytest.mark.parametrize("body", [None, {"text": CAESAR}], ids=["page", "api"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:{port}"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "127.0.0.1.site.example:{port}", "Origin": "http://127.0.0.1.site.example:{port}"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(port: int, body: object, headers: dict[str, str], status: int) -> None:
    sent = {name: value.format(port=port) for name, value in headers.items()}
    assert fetch(port, "/api/crack" if body else "/", body, **sent)[0].status == status


def test_the_page_may_load_nothing_from_elsewhere(port: int) -> None:
    policy = fetch(port, "/")[0].headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'none'", "'self'", "'script'"}


class EndlessSearch:
    """Stands in for cracking the text "endless", and ends only when it is stopped."""

    def __init__(self) -> None:
        self.started = threading.Semaphore(0)
        self.stopped = threading.Semaphore(0)
        self._crack = actions.crack

    def __call__(self, body: bytes, workers: Workers) -> object:
        if body != b"endless":
            return self._crack(body, workers)
        workers.map("search", len, [body])  # The quick lane gives up here.
        self.started.release()
        try:
            while True:
                workers.map("search", threading.Event().wait, [0.005])
        finally:
            self.stopped.release()


@pytest.fixture
def endless(monkeypatch: pytest.MonkeyPatch) -> EndlessSearch:
    search = EndlessSearch()
    monkeypatch.setattr(actions, "crack", search)
    return search


def test_an_abandoned_search_stops(endless: EndlessSearch) -> None:
    with serving(Lanes()) as port:
        with connect(port) as connection:
            connection.request("POST", "/api/crack", b"endless")
            assert endless.started.acquire(timeout=PATIENCE)
        assert endless.stopped.acquire(timeout=PATIENCE)


def test_a_full_queue_refuses_searches_but_not_the_page_or_a_shift(endless: EndlessSearch) -> None:
    with serving(Lanes(slow_places=2)) as port, connect(port) as first, connect(port) as second:
        for connection in (first, second):
            connection.request("POST", "/api/crack", b"endless")
            assert endless.started.acquire(timeout=PATIENCE)
        refused, content = fetch(port, "/api/crack", {"text": CRYPTOGRAM})
        assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
        assert "try again" in json.loads(content)["error"]
        assert fetch(port, "/")[0].status == 200
        assert post(port, "crack", {"text": CAESAR})[1]["candidates"][0]["plaintext"] == "Meet me at noon"


def test_twenty_hard_searches_each_get_an_answer_or_503(port: int) -> None:
    noise = ["".join(random.Random(seed).choices("abcdefghijklmnopqrstuvwxyz", k=40)) for seed in range(20)]
    with ThreadPoolExecutor(20) as pool:
        searches = [
            pool.submit(post, port, "crack", {"text": text, "cipher": "substitution", "language": "en"})
            for text in noise
        ]
        assert fetch(port, "/")[0].status == 200
        outcomes = {(status, *answer) for status, answer in (search.result() for search in searches)}
    assert outcomes - {(503, "error")} == {(200, "confident", "candidates")}
    assert post(port, "crack", {"text": CRYPTOGRAM})[0] == 200

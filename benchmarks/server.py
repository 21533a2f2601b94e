"""The workbench's server beside the command, at rest and under load."""

import json
import re
import shlex
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench, print_table
from benchmarks.puzzles import noise
from benchmarks.speed import seconds

SENTENCE = "Phhw ph eb wkh rog oljkwkrxvh dw vhyhq"
HARD_SEARCHES = 20
CLIENTS = 50


def ask(port: int, text: str | None = None) -> tuple[int, float]:
    """The status and time of cracking a text, or of loading the page, on a new connection."""
    start = time.perf_counter()
    connection = HTTPConnection("127.0.0.1", port)
    if text is None:
        connection.request("GET", "/")
    else:
        connection.request("POST", "/api/crack", json.dumps({"text": text}), {"Content-Type": "application/json"})
    response = connection.getresponse()
    response.read()
    connection.close()
    return response.status, time.perf_counter() - start


def latency(bench: Bench) -> None:
    ours = bench.program("web", "unshift")
    with subprocess.Popen([ours, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            command = f"{ours} crack --json -t {shlex.quote(SENTENCE)}"
            at_rest = [(seconds(command), ask(port, SENTENCE)[1]) for _ in range(21)]
            with ThreadPoolExecutor(HARD_SEARCHES) as pool:
                hard = [pool.submit(ask, port, p.ciphertext) for p in noise("server", HARD_SEARCHES, 120, 120)]
                loaded = []
                while not all(search.done() for search in hard):
                    loaded.append((ask(port, SENTENCE)[1], ask(port)[1]))
                    time.sleep(0.1)
        finally:
            server.terminate()

    statuses = Counter(search.result()[0] for search in hard)
    load = ", ".join(f"{count} got {status}" for status, count in sorted(statuses.items()))
    names = [
        "A Caesar sentence through `crack --json`",
        "The same through `POST /api/crack`",
        f"The same during {HARD_SEARCHES} hard searches, of which {load}",
        "The page during those searches",
    ]
    times = [*zip(*at_rest, strict=True), *zip(*loaded, strict=True)]
    print_table(
        "The server",
        ["Work", "Median", "Worst"],
        (
            [name, f"{1000 * median(each):.1f} ms", f"{1000 * max(each):.0f} ms"]
            for name, each in zip(names, times, strict=True)
        ),
    )


def memory(bench: Bench) -> None:
    """Each load gets a new server. Linux keeps a process's peak."""
    text = (SENTENCE + ". ") * ((4 << 20) // (len(SENTENCE) + 2) - 10)
    loads = {
        "Crack a shift": ("crack", {"text": text}),
        "Encrypt with a shift": ("encrypt", {"text": text, "steps": [{"key": 3}]}),
        "Encrypt to Morse, which is refused as too long": ("encrypt", {"text": text, "steps": [{"cipher": "morse"}]}),
        "Crack with an emoji and 8 readings": ("crack", {"text": "\U0001f600" + text, "cipher": "caesar", "top": 8}),
    }
    print_table(
        f"The server's memory, when {CLIENTS} clients send 4 MiB at once",
        ["Work", "Peak", "Answers"],
        ([name, *_peak(bench, route, json.dumps(fields).encode())] for name, (route, fields) in loads.items()),
    )


def _peak(bench: Bench, route: str, body: bytes) -> tuple[str, str]:
    def send(port: int) -> int:
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("POST", f"/api/{route}", body)
        with connection.getresponse() as response:
            response.read()
            return response.status

    command = [bench.program("web", "unshift"), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            with ThreadPoolExecutor(CLIENTS) as pool:
                statuses = Counter(pool.map(send, [port] * CLIENTS))
            kibibytes = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
        finally:
            server.terminate()
    answers = ", ".join(f"{count} got {status}" for status, count in sorted(statuses.items()))
    return f"{kibibytes * 1024 / 1e6:.0f} MB", answers

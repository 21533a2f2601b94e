"""A running workbench, and a page that fails its test on any console error or outside request."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

import pytest

from .workbench import Workbench

if TYPE_CHECKING:
    from playwright.sync_api import Browser

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CAN_RUN = bool(CHROMIUM and find_spec("playwright") and find_spec("axe_playwright_python"))
NEEDS = (
    "the browser tests need Chromium on PATH (apt install chromium) and Playwright "
    "(scripts/environment browser). Then run: scripts/test tests/browser"
)


def pytest_itemcollected(item: pytest.Item) -> None:
    # Skipped by a mark rather than by the fixture, so that the summary gives the reason once.
    if not CAN_RUN and os.environ.get("UNSHIFT_BROWSER_TESTS") != "required":
        item.add_marker(pytest.mark.skip(NEEDS))


@pytest.fixture(scope="package")
def chromium() -> Iterator[Browser]:
    if not CAN_RUN:
        pytest.fail(NEEDS, pytrace=False)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="package")
def address() -> Iterator[str]:
    command = [sys.executable, "-m", "unshift", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture
def bench(chromium: Browser, address: str) -> Iterator[Workbench]:
    permissions = ["clipboard-read", "clipboard-write"]
    with chromium.new_context(permissions=permissions, reduced_motion="reduce") as context:
        page = context.new_page()
        bench = Workbench(page)
        page.on("console", lambda message: bench.faults.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: bench.faults.append(str(error)))
        page.on("request", lambda sent: None if sent.url.startswith(address) else bench.faults.append(sent.url))
        page.goto(address)
        bench.settle()
        yield bench
        assert bench.faults == []

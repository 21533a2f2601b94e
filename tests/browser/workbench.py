"""The page's parts, found as a person would find them."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page
    from playwright.sync_api._generated import LocatorAssertions


def expect(locator: Locator) -> LocatorAssertions:
    """Imported late, so that without Playwright the tests are still collected, and then skipped."""
    from playwright import sync_api

    sync_api.expect.set_options(timeout=30_000)
    return sync_api.expect(locator)


class Workbench:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.faults: list[str] = []
        self.text = page.locator("textarea")
        self.output = page.locator("#output")
        self.facts = page.get_by_role("definition")
        self.notice = page.locator("#notice")
        self.drawing = page.locator("#drawing")
        self.wheel = page.get_by_role("slider", name="Cipher wheel")

    def settle(self) -> None:
        self.page.locator("#result[aria-busy=false]").wait_for()

    def press(self, button: str) -> None:
        self.page.get_by_role("button", name=button, exact=True).click()

    def choose_mode(self, name: str) -> None:
        self.page.get_by_role("radio", name=name).check()

    def menu(self, name: str) -> Locator:
        return self.page.get_by_role("combobox", name=name)

    def field(self, name: str) -> Locator:
        return self.page.get_by_role("textbox", name=name, exact=True)

    def step(self, number: int) -> Locator:
        return self.page.get_by_role("form", name=f"Step {number}", exact=True)

    def encrypt(self, text: str, cipher: str, key: str | None = None) -> None:
        self.choose_mode("Encrypt")
        self.text.fill(text)
        self.menu("Cipher").select_option(cipher)
        if key is not None:
            self.field("Key").fill(key)
        self.settle()

    def crack_as(self, text: str, *candidates: dict) -> None:
        """For a state that the search gives only by chance, the test supplies the candidates."""
        readings = [{"language": "en", **candidate} for candidate in candidates]
        self.page.route("**/api/crack", lambda route: route.fulfill(json={"candidates": readings}))
        self.choose_mode("Crack")
        self.text.fill(text)
        self.settle()

    def letter(self, cipher_letter: str) -> Locator:
        return self.page.get_by_role("textbox", name=re.compile(f"^Cipher {re.escape(cipher_letter)} stands for"))

    def copied(self, what: str) -> str:
        self.press(f"Copy {what}")
        expect(self.page.locator(f"#copy-{what}")).to_have_text("Copied")
        return str(self.page.evaluate("navigator.clipboard.readText()"))

    def drop(self, file: Path) -> None:
        """Through the browser's own drag and drop, as from a file manager."""
        box, tools = self.text.bounding_box(), self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            tools.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})

    def open(self, name: str, data: bytes) -> None:
        self.page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        expect(self.page.locator("#text-note")).to_contain_text(f"Read {name}")
        self.settle()

    def saved(self) -> tuple[str, bytes]:
        with self.page.expect_download() as download:
            self.press("Save")
        return download.value.suggested_filename, download.value.path().read_bytes()

    def printed_by_the_command(self) -> bytes:
        script = f'unshift() {{ "$0" -m unshift "$@"; }}; {self.copied("command")}'
        return subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, check=True).stdout

    def accessibility_findings(self) -> list[str]:
        from axe_playwright_python.sync_playwright import Axe  # type: ignore[import-untyped]

        self.settle()
        violations = Axe().run(self.page).response["violations"]
        return [f"{found['id']}: {node['html']}" for found in violations for node in found["nodes"]]

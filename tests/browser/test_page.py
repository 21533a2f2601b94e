"""Each thing that a person can do on the page."""

from __future__ import annotations

import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pytest

from .workbench import Workbench, expect

if TYPE_CHECKING:
    from playwright.sync_api import Route

CAESAR, PLAIN = "Phhw ph dw qrrq", "Meet me at noon"


def test_typing_shows_the_plaintext_and_its_facts(bench: Workbench) -> None:
    bench.text.press_sequentially(CAESAR)
    expect(bench.output).to_have_text(PLAIN)
    expect(bench.facts).to_have_text(["Caesar", "3", "English", "99.9%"])
    expect(bench.page.locator("#announcer")).to_contain_text(f"Key 3, Language English, Confidence 99.9%. {PLAIN}")


def test_a_runner_up_is_a_click_away(bench: Workbench) -> None:
    bench.text.fill(CAESAR)
    bench.page.get_by_text("Runners-up").click()
    second = bench.page.locator("#candidates button").nth(1)
    second.click()
    expect(bench.notice).to_contain_text("runner-up")
    expect(bench.output).to_have_text(second.locator(".opening").inner_text())
    expect(bench.output).not_to_have_text(PLAIN)


def test_decrypt_starts_from_the_key_that_was_found(bench: Workbench) -> None:
    bench.text.fill("Elq hvoi fieyw mh zthzwtsx, ec xpib hup faog npagr es fvr hexz")
    expect(bench.output).to_contain_text("The tide turns")
    bench.choose_mode("Decrypt")
    expect(bench.field("Key")).to_have_value("lemon")
    bench.settle()
    expect(bench.output).to_contain_text("The tide turns")


def test_hints_narrow_the_search(bench: Workbench) -> None:
    bench.text.fill("Ald")
    bench.menu("Cipher").select_option("caesar")
    bench.page.get_by_text("More hints").click()
    bench.field("Known words").fill("pas")
    expect(bench.output).to_have_text("Pas")
    bench.field("Known words").fill("zzz")
    expect(bench.notice).to_contain_text("No reading fits")


def test_every_example_is_solved(bench: Workbench) -> None:
    examples = {
        "Caesar": "old lighthouse",
        "Vigenère": "bright morning",
        "Cryptogram": "keep a secret",
        "Rail fence": "third stone",
        "Playfair": "north pier",
        "Morse": "BRING A LADDER",
        "Wrapped flag": "flag{layers",
        "Acrostic": "GARDEN",
        "Russian": "завтра утром",
    }
    for title, words in examples.items():
        bench.press(title)
        expect(bench.output).to_contain_text(words)
        bench.press("Clear")
        expect(bench.output).to_be_empty()


def test_a_dropped_file_is_read_in_its_own_encoding(bench: Workbench, tmp_path: Path) -> None:
    (tmp_path / "letter.txt").write_bytes("Ишщчлюжлушё ожищчж ъщчху ъ шщжчхйх ухшщж.".encode("cp1251"))
    bench.drop(tmp_path / "letter.txt")
    expect(bench.output).to_have_text("Встречаемся завтра утром у старого моста.")
    expect(bench.page.get_by_text("Read letter.txt as cp1251")).to_be_visible()


def test_a_chosen_file_is_read_unless_it_is_too_large(bench: Workbench) -> None:
    for data in (CAESAR.encode("utf-16"), b"a" * (5 << 20)):
        with bench.page.expect_file_chooser() as chooser:
            bench.press("Open a file")
        chooser.value.set_files({"name": "note.txt", "mimeType": "text/plain", "buffer": data})
        expect(bench.output).to_have_text(PLAIN)
    expect(bench.page.get_by_text("Cannot read note.txt")).to_contain_text("4 MiB")


def test_a_slow_answer_never_replaces_a_newer_one(bench: Workbench) -> None:
    page = bench.page
    held: list[Route] = []
    page.route("**/api/crack", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/crack"):
        bench.text.fill("Wkh rog dqvzhu")
    with page.expect_event("requestfailed") as abandoned:
        bench.text.fill(CAESAR)
    expect(bench.output).to_have_text(PLAIN)
    held[0].fulfill(response=held[0].fetch())
    assert "Wkh rog" in (abandoned.value.post_data or "")
    assert bench.copied("result") == PLAIN


def test_a_busy_server_is_asked_again(bench: Workbench) -> None:
    bench.page.route("**/api/crack", lambda route: route.fulfill(status=503, json={"error": "busy"}), times=1)
    bench.text.fill(CAESAR)
    expect(bench.output).to_have_text(PLAIN)
    assert "503" in bench.faults.pop()  # The browser's own note of the status.


def test_a_stopped_server_is_explained_and_waited_for(bench: Workbench) -> None:
    bench.page.route("**/api/crack", lambda route: route.abort())
    bench.text.fill(CAESAR)
    expect(bench.notice).to_contain_text("unshift serve")
    bench.page.unroute("**/api/crack")
    expect(bench.output).to_have_text(PLAIN)
    assert all("ERR_FAILED" in fault for fault in bench.faults)
    bench.faults.clear()


def test_a_bad_key_is_explained_and_options_apply(bench: Workbench) -> None:
    bench.choose_mode("Encrypt")
    bench.text.fill("ab{яа}")
    bench.field("Key").fill("three")
    expect(bench.notice).to_contain_text("is not a Caesar key")
    bench.field("Key").fill("1")
    bench.page.get_by_text("More options").click()
    bench.menu("Apply to").select_option("braces")
    bench.menu("Alphabet").fill("ru")
    expect(bench.output).to_have_text("ab{аб}")


def test_the_wheel_turns_by_keyboard_and_the_chart_follows(bench: Workbench) -> None:
    bench.text.fill(CAESAR)
    expect(bench.wheel).to_have_attribute("aria-valuenow", "3")
    bar = bench.page.locator(".bar", has_text="h")
    for key, text, under in [
        ("ArrowRight", "Ldds ld zs mnnm", "d"),
        ("Home", CAESAR, "h"),
        ("ArrowLeft", "Qiix qi ex rssr", "i"),
    ]:
        bench.wheel.press(key)
        expect(bench.output).to_have_text(text)
        bar_box, slot_box = bar.bounding_box(), bench.page.locator(".slot", has_text=under).bounding_box()
        assert bar_box and slot_box and bar_box["x"] == pytest.approx(slot_box["x"], abs=1)
    expect(bench.field("Key")).to_have_value("25")


def test_the_wheel_turns_by_dragging_and_clicking(bench: Workbench) -> None:
    bench.choose_mode("Encrypt")
    bench.text.fill("abc")
    expect(bench.output).to_have_text("def")
    bench.wheel.scroll_into_view_if_needed()
    box, mouse = bench.wheel.bounding_box(), bench.page.mouse
    assert box

    def at(letters_from_top: int) -> tuple[float, float]:
        angle, radius = math.tau * letters_from_top / 26, box["width"] / 2
        return box["x"] + radius * (1 + 0.63 * math.sin(angle)), box["y"] + radius * (1 - 0.63 * math.cos(angle))

    mouse.move(*at(4))
    mouse.down()
    mouse.move(*at(0), steps=4)
    mouse.up()
    expect(bench.output).to_have_text("hij")
    mouse.click(*at(-2))
    expect(bench.output).to_have_text("fgh")
    mouse.dblclick(*at(3))
    bench.settle()
    expect(bench.output).to_have_text("ijk")


def test_a_cryptogram_is_corrected_by_pins_and_undone(bench: Workbench) -> None:
    page = bench.page
    bench.press("Cryptogram")
    expect(page.get_by_text("vqn reads way")).to_be_attached()
    page.locator(".tile[data-letter=n]").click()
    page.keyboard.type("x")
    expect(bench.output).to_contain_text("The best wax to keep a secret")
    expect(bench.letter("n")).to_be_focused()

    bench.letter("z").press("Enter")
    expect(page.get_by_text("Pinned: n=x, z=t.")).to_be_visible()
    bench.letter("z").press("7")
    expect(page.get_by_text("“7” is not in this alphabet")).to_be_visible()
    bench.letter("n").press("Backspace")
    expect(bench.output).to_contain_text("best way")
    page.keyboard.press("Control+z")
    expect(bench.output).to_contain_text("best wax")
    bench.press("Clear pins")
    expect(bench.output).to_contain_text("best way")
    bench.press("Undo")
    expect(bench.output).to_contain_text("best wax")


def test_a_pin_that_nothing_fits_can_be_undone(bench: Workbench) -> None:
    bench.menu("Cipher").select_option("caesar")
    bench.text.fill(CAESAR)
    bench.letter("p").press("Enter")
    bench.letter("h").press("a")
    expect(bench.notice).to_contain_text("No reading fits")
    for mode in ("Decrypt", "Crack"):
        bench.choose_mode(mode)
        bench.settle()
    expect(bench.page.get_by_text("Pinned: p=m, h=a.")).to_be_visible()
    bench.press("Undo")
    expect(bench.output).to_have_text(PLAIN)


def test_the_result_and_its_quoted_command_are_copied(bench: Workbench) -> None:
    text = 'Lw\'v "qrrq" dw $krph,\nvr phhw ph wkhuh'
    bench.text.fill(text)
    assert bench.copied("result") == 'It\'s "noon" at $home,\nso meet me there'
    assert shlex.split(bench.copied("command")) == ["unshift", "decrypt", "-c", "caesar", "-k", "3", "-t", text]


def test_markup_stays_text(bench: Workbench, tmp_path: Path) -> None:
    markup = "<h5>Meet me at the old bridge</h5> <img src=x> <script>alert(1)</script> when the sun goes down"
    (tmp_path / "<h5>.txt").write_text(markup)
    readings = [markup, markup.replace("old", "odd")]
    bench.crack_as("", *({"plaintext": reading, "confidence": 1, "steps": []} for reading in readings))
    bench.drop(tmp_path / "<h5>.txt")
    expect(bench.output).to_have_text(markup)
    elements = bench.page.locator("main :is(h5, img, script)")
    expect(elements).to_have_count(0)
    bench.encrypt(markup, "vigenere", "<h5>")
    expect(bench.notice).to_contain_text('"<"')
    bench.menu("Cipher").select_option("html")
    bench.press("Add a step")
    expect(bench.page.locator("#stages")).to_contain_text(markup)
    expect(elements).to_have_count(0)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_it_fits_and_axe_finds_nothing(bench: Workbench, width: int, scheme: Literal["light", "dark"]) -> None:
    page = bench.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)

    def faults() -> list[str]:
        findings = bench.accessibility_findings()
        if width < 400:
            controls = page.locator(":is(button, select, summary, input:not([type=checkbox])):visible")
            findings += controls.evaluate_all("all => all.filter(it => it.offsetHeight < 44).map(it => it.outerHTML)")
        return findings + ["too wide"] * (page.evaluate("document.documentElement.scrollWidth") > width)

    assert faults() == []
    bench.press("Cryptogram")
    bench.letter("z").press("Enter")
    page.get_by_text("More hints").click()
    page.get_by_text("Runners-up").click()
    assert faults() == []
    bench.choose_mode("Encrypt")
    page.get_by_text("More options").click()
    bench.text.fill("я" * 300)
    assert faults() == []
    for cipher in ("railfence", "columnar", "playfair", "bacon", "rot47"):
        bench.encrypt("Meet me at the old bridge when the sun goes down", cipher)
        assert faults() == [], cipher
    bench.press("Add a step")
    assert faults() == []
    bench.crack_as(CAESAR, {"plaintext": PLAIN, "confidence": 0.01, "steps": [{"cipher": "caesar", "key": "3"}]})
    assert faults() == []
    bench.press("Show the best guess")
    assert faults() == []

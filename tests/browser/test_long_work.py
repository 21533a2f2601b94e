"""A long search shows itself and can be stopped, an unsure one names ciphers, and a class gets its sheets."""

import random
import re

from .workbench import expect

NOISE = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=300))


def test_a_hard_search_shows_its_progress_and_stops_at_its_best_reading(bench):
    page = bench.page
    bench.text.fill("Phhw ph dw qrrq")
    expect(bench.output).to_have_text("Meet me at noon")
    bench.press("More hints")
    bench.text.fill(NOISE)
    bench.menu("Effort").select_option("100")
    expect(page.locator("#trying")).to_have_text(re.compile("^Trying .+…$"))
    expect(page.locator("#so-far-steps")).to_contain_text("Best so far: ")
    expect(page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    expect(bench.output).to_be_hidden()
    with page.expect_event("requestfailed") as abandoned:
        page.get_by_role("button", name="Stop").press("Enter")
    assert abandoned.value.url.endswith("/api/crack")
    expect(bench.notice).to_contain_text("The search was stopped. This is the best reading so far")
    expect(page.get_by_role("textbox", name="Best guess")).not_to_be_empty()
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#result")).to_be_focused()
    assert bench.accessibility_findings() == []


def test_the_likeliest_ciphers_are_bars_that_search_for_one(bench):
    bench.page.set_viewport_size({"width": 375, "height": 800})
    bench.crack_as("Zit wtlz vqn zg atth q ltektz ol zg hktztfr ziqz zitkt ol fgft qfr zitf zg zqsa qwgxz zit vtqzitk")
    first = bench.page.locator("#likeliest button").first
    expect(first).to_have_text(re.compile(r"^Substitution \d\d%$"))
    assert bench.accessibility_findings() == []
    bench.page.unroute("**/api/crack")
    first.click()
    expect(bench.menu("Cipher")).to_have_value("substitution")
    expect(bench.output).to_contain_text("keep a secret")
    expect(first).to_be_hidden()


def test_each_pupil_gets_a_key_and_the_answers_print_apart(bench):
    page = bench.page
    bench.encrypt("abc\n\n" * 30, "caesar")
    bench.press("Make class sheets")
    puzzles, answers = page.locator("#puzzle-list li"), page.locator("#answer-list li")
    expect(puzzles).to_have_count(30)
    keys = [int(answer.removeprefix("abcCaesar ")) for answer in answers.all_text_contents()]
    assert sorted(keys[:25]) == list(range(1, 26))
    assert puzzles.all_text_contents() == [("abcdefghijklmnopqrstuvwxyz" * 2)[key : key + 3] for key in keys]
    assert bench.accessibility_findings() == []

    page.evaluate("() => { window.print = () => {}; }")
    for name, shown, hidden in [("puzzles", puzzles, answers), ("answers", answers, puzzles)]:
        page.emulate_media(media="screen")
        bench.press(f"Print the {name}")
        page.emulate_media(media="print")
        expect(shown.last).to_be_visible()
        for secret in (hidden.first, bench.text, bench.output):
            expect(secret).to_be_hidden()

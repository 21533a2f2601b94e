"""An unsure answer looks unsure, nothing out of sight changes a result, and faults are in the page's words."""

import pytest

from .workbench import expect

CAESAR, PLAIN = "Phhw ph dw qrrq", "Meet me at noon"
NOISE = "xqzj vvkw pqpq zzxw mmjq kkfz wqxv bbgh"
GUESS = {"plaintext": "Some made up words", "steps": [{"cipher": "vigenere", "key": "abc", "advance": "all"}]}


def test_noise_is_described_and_its_guess_is_folded_away(bench):
    bench.menu("Cipher").select_option("caesar")
    bench.text.fill(NOISE)
    expect(bench.notice).to_contain_text("Nothing was found")
    expect(bench.notice).to_contain_text("It looks like four-letter groups")
    expect(bench.output).to_be_hidden()
    expect(bench.facts).to_have_count(0)
    expect(bench.letter("x")).to_have_value("")
    bench.press("Show the best guess")
    expect(bench.notice).to_contain_text("Almost surely wrong")
    expect(bench.page.get_by_role("textbox", name="Best guess")).not_to_be_empty()


def test_search_harder_raises_the_effort_in_plain_sight(bench):
    bench.crack_as(NOISE, {**GUESS, "confidence": 0.78})
    expect(bench.notice).to_contain_text("Unsure")
    for effort in (5, 25, 100):
        with bench.page.expect_request("**/api/crack") as asked:
            bench.press("Search harder")
        assert asked.value.post_data_json["effort"] == effort
        expect(bench.menu("Effort")).to_have_value(str(effort))
        bench.settle()
    expect(bench.page.get_by_role("button", name="Search harder")).to_have_count(0)


def test_near_twins_show_what_tells_them_apart(bench):
    texts = ["The best way to keep it", "The best wax to keep it", "The best way to keeps it", "Something else again"]
    bench.crack_as(NOISE, *({"plaintext": text, "confidence": 1, "steps": []} for text in texts))
    bench.page.get_by_text("Runners-up").click()
    expect(bench.page.locator(".chance")).to_have_text(["99.9%", "1 change", "1 change", "99.9%"])
    expect(bench.page.locator("#candidates mark")).to_have_text(["x", "s"])
    expect(bench.page.get_by_text("“wax” for “way”")).to_be_visible()


def test_a_hint_stays_in_sight_until_a_new_text_drops_it(bench):
    bench.text.fill(CAESAR)
    bench.press("More hints")
    bench.field("Known words").fill("noon")
    bench.press("More hints")
    expect(bench.field("Known words")).to_be_visible()
    expect(bench.field("Key length")).to_be_hidden()
    bench.press("Clear")
    bench.text.fill("Dwwdfn dw gdzq")
    expect(bench.output).to_have_text("Attack at dawn")
    expect(bench.field("Known words")).to_be_hidden()


def test_pasting_over_a_text_drops_its_hints_and_says_so(bench):
    bench.text.fill(CAESAR)
    bench.menu("Language").select_option("en")
    bench.text.press_sequentially("!")
    expect(bench.menu("Language")).to_have_value("en")
    bench.text.fill("Dwwdfn dw gdzq")
    expect(bench.menu("Language")).to_have_value("")
    expect(bench.page.get_by_text("hints were dropped")).to_be_visible()


def test_clear_can_be_undone_with_the_hints_and_pins(bench):
    bench.text.fill(CAESAR)
    bench.menu("Language").select_option("en")
    bench.letter("p").press("m")
    bench.press("Clear")
    expect(bench.output).to_be_empty()
    bench.press("Undo clear")
    expect(bench.output).to_have_text(PLAIN)
    expect(bench.menu("Language")).to_have_value("en")
    expect(bench.page.get_by_text("Pinned: p=m.")).to_be_visible()


def test_a_hopeless_guess_brings_no_option_to_decrypt(bench):
    bench.crack_as(NOISE, {**GUESS, "confidence": 0.02})
    bench.choose_mode("Decrypt")
    bench.text.fill("Lxfopv ef rnhr")
    bench.field("Key").fill("lemon")
    expect(bench.output).to_have_text("Attack at dawn")


def test_an_option_that_decrypt_takes_over_is_in_sight(bench):
    bench.crack_as(NOISE, {**GUESS, "confidence": 1})
    bench.choose_mode("Decrypt")
    expect(bench.menu("Key moves on at")).to_have_value("all")


@pytest.mark.parametrize("confidence", [0.02, 0.78])
def test_a_guess_never_replaces_the_users_key(bench, confidence):
    bench.encrypt(PLAIN, "beaufort", "mine")
    bench.crack_as(NOISE, {**GUESS, "confidence": confidence})
    bench.choose_mode("Decrypt")
    expect(bench.field("Key")).to_have_value("mine")


def test_the_users_key_comes_back_after_a_sure_one(bench):
    bench.encrypt(CAESAR, "beaufort", "mine")
    bench.choose_mode("Crack")
    expect(bench.output).to_have_text(PLAIN)
    bench.choose_mode("Decrypt")
    expect(bench.field("Key")).to_have_value("3")
    bench.press("Bring back mine")
    expect(bench.field("Key")).to_have_value("mine")
    expect(bench.menu("Cipher")).to_have_value("beaufort")


def test_an_old_answer_cannot_be_copied_while_a_new_one_is_pending(bench):
    bench.text.fill(CAESAR)
    expect(bench.output).to_have_text(PLAIN)
    held = []
    bench.page.route("**/api/crack", lambda route: held.append(route))
    bench.text.fill("Dwwdfn dw gdzq")
    for name in ("Copy result", "Copy command"):
        expect(bench.page.get_by_role("button", name=name)).to_be_disabled()
    while not held:
        bench.page.wait_for_timeout(20)
    held[0].continue_()
    assert bench.copied("result") == "Attack at dawn"


def test_each_known_word_is_a_crib_unless_they_are_in_quotes(bench):
    bench.text.fill(CAESAR)
    bench.menu("Cipher").select_option("caesar")
    bench.press("More hints")
    bench.field("Known words").fill('"meet noon"')
    expect(bench.notice).to_contain_text("No reading fits")
    bench.field("Known words").fill("meet noon")
    expect(bench.facts.first).to_have_text("Caesar")
    expect(bench.output).to_have_text(PLAIN)


@pytest.mark.parametrize("confidence", [0.02, 0.17])
def test_the_letters_to_pin_are_the_messages_own(bench, confidence):
    steps = [{"cipher": "caesar", "key": "12"}, {"cipher": "reverse"}, {"cipher": "affine", "key": "19,15"}]
    bench.crack_as("Oazz fz rjda", {"plaintext": "se", "confidence": confidence, "steps": steps})
    expect(bench.page.locator("#letters label")).to_have_text(list("adfjorz"))


def test_symbols_are_pinned_and_two_may_share_a_letter(bench):
    steps = [{"cipher": "symbols", "key": "e=12 e=45 m=7 t=20"}]
    bench.crack_as("7 12 45 20", {"plaintext": "meet", "confidence": 0.5, "steps": steps})
    expect(bench.page.locator("#letters label")).to_have_text(["7", "12", "20", "45"])
    bench.letter("12").press("o")
    with bench.page.expect_request(lambda sent: '"45"' in (sent.post_data or "") and "crack" in sent.url) as asked:
        bench.letter("45").press("o")
    assert asked.value.post_data_json["pin"] == {"12": "o", "45": "o"}
    bench.settle()


@pytest.mark.parametrize("width", [1280, 375])
def test_the_board_stays_put_when_a_pin_removes_the_wheel(bench, width):
    bench.page.set_viewport_size({"width": width, "height": 700})
    bench.text.fill(CAESAR)
    bench.letter("q").click()
    before = bench.letter("q").bounding_box()["y"]
    bench.page.keyboard.press("s")
    expect(bench.wheel).to_be_hidden()
    assert bench.letter("q").bounding_box()["y"] == pytest.approx(before, abs=2)


def test_ciphertext_that_is_still_readable_gets_a_notice(bench):
    bench.encrypt("Meet me", "rot5")
    expect(bench.notice).to_have_text("Nothing changed: the text has no digits.")
    bench.encrypt("Приходи в дом B", "caesar", "1")
    expect(bench.notice).to_contain_text("set “Alphabet” to Russian")
    bench.press("Set it")
    expect(bench.output).to_have_text("Рсйцпей г епн B")
    expect(bench.menu("Alphabet")).to_have_value("ru")


def test_errors_name_the_pages_fields(bench):
    bench.text.fill(CAESAR)
    bench.press("More hints")
    for length in ("0", "1.5"):
        bench.field("Key length").fill(length)
        bench.settle()
        expect(bench.notice).to_contain_text("“Key length” ")
        expect(bench.field("Key length")).to_have_attribute("aria-invalid", "true")
    bench.encrypt("abc", "affine", "26,1")
    expect(bench.notice).to_contain_text("a=26")
    bench.encrypt("abc", "vigenere", "a!")
    expect(bench.notice).to_contain_text("name another “Alphabet”")
    bench.field("Key").fill("")
    expect(bench.notice).to_have_text("Vigenère needs a key: fill it in with a word, such as lemon.")

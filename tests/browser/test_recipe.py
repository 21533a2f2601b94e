"""Chains of steps, the pictures of ciphers, and the teacher's options."""

import re
import shlex

from .workbench import expect

FLAG, TURNED = "flag{layers_come_off_one_by_one}", "synt{ynlref_pbzr_bss_bar_ol_bar}"


def rows(locator):
    return locator.locator("tr").all_text_contents()


def test_each_step_has_its_key_and_the_text_that_it_leaves(bench):
    bench.press("Wrapped flag")
    stages = bench.page.locator("#stages li")
    expect(stages).to_have_text([re.compile("^The textc3lu"), f"1 Base64 {TURNED}", f"2 Caesar key 13{FLAG}"])
    expect(bench.wheel).to_be_visible()
    bench.press("1 Base64")
    expect(bench.wheel).to_be_hidden()


def test_a_key_is_shown_when_a_code_comes_after_it(bench):
    steps = [{"cipher": "caesar", "key": "1"}, {"cipher": "base64"}]
    bench.crack_as("THli", {"plaintext": "Hi!", "confidence": 1, "steps": steps})
    expect(bench.facts).to_have_text(["Caesar, then Base64", "1", "English", "99.9%"])


def test_decrypt_takes_the_whole_chain_and_a_step_can_be_changed_or_removed(bench):
    bench.press("Wrapped flag")
    bench.press("Change these steps")
    expect(bench.menu("Cipher")).to_have_count(2)
    bench.step(2).get_by_label("Key", exact=True).fill("12")
    expect(bench.output).to_have_text("gmbh{mbzfst_dpnf_pgg_pof_cz_pof}")
    bench.wheel.press("ArrowRight")
    expect(bench.output).to_have_text(FLAG)
    bench.step(2).get_by_role("button", name="Remove").click()
    expect(bench.output).to_have_text(TURNED)


def test_decrypt_undoes_the_steps_of_encrypt_backwards(bench):
    bench.encrypt("Hi!", "caesar", "1")
    bench.press("Add a step")
    expect(bench.output).to_have_text("SWoh")
    bench.choose_mode("Decrypt")
    expect(bench.output).to_have_text("Hi!")
    bench.press("Keep the old text")
    expect(bench.notice).to_contain_text("Step 1. The text is not base64")
    expect(bench.notice).not_to_contain_text("unshift")
    bench.text.fill("SWoh")
    expect(bench.output).to_have_text("Hi!")


def test_the_parts_of_a_partly_plain_message_are_marked(bench):
    steps = [{"cipher": "hex", "scope": "5:9"}]
    bench.crack_as("Say: 4869 now", {"plaintext": "Say: Hi now", "confidence": 1, "steps": steps})
    expect(bench.page.locator("#stages mark")).to_have_text(["4869", "Hi"])
    bench.choose_mode("Decrypt")
    expect(bench.field("Character ranges")).to_have_value("5:9")
    bench.field("Character ranges").fill("5:7")
    expect(bench.output).to_have_text("Say: H69 now")


def test_the_pictures(bench):
    bench.encrypt("WEAREDISCOVERED", "railfence", "3")
    expect(bench.drawing.get_by_role("img")).to_have_accessible_name("Rail 1: WECR. Rail 2: ERDSOEE. Rail 3: AIVD")
    bench.encrypt("attack at", "columnar", "cab")
    assert rows(bench.drawing) == ["312", "att", "ack", "␣at"]
    expect(bench.drawing.get_by_role("listitem")).to_have_text(["Column 1 tca", "Column 2 tkt", "Column 3 aa␣"])
    bench.encrypt("attack", "permutation", "cab")
    expect(bench.drawing.get_by_role("listitem")).to_have_text(["→ tta", "→ cka"])
    bench.encrypt("hide", "playfair", "playfairexample")
    assert rows(bench.drawing) == ["PLAYF", "IREXM", "BCDGH", "KNOQS", "TUVWZ"]
    bench.drawing.get_by_role("listitem").last.hover()
    expect(bench.drawing.locator(".to")).to_have_text(["D", "O"])
    bench.encrypt("sos", "morse")
    expect(bench.drawing.locator(".tokens li")).to_have_text(["S...", "O---", "S..."])
    expect(bench.drawing.locator(".used")).to_have_text(["O ---", "S ..."])
    bench.encrypt("at", "vigenere", "lemon")
    expect(bench.drawing.get_by_role("listitem")).to_have_text(["all", "tex"])
    bench.encrypt("Hi", "xor", "0x2a")
    expect(bench.drawing.get_by_role("listitem")).to_have_text(["H48⊕2a62", "i69⊕2a43"])
    bench.encrypt("Hi! ", "base64")
    expect(bench.drawing.get_by_role("listitem")).to_have_text(["Hi!48 69 21SGkh", "␣20IA=="])
    bench.encrypt("a", "substitution", "zebras")
    expect(bench.drawing.locator(".keyword")).to_have_text(list("zebras"))


def test_the_rot47_chart_has_labels(bench):
    bench.encrypt("Hello", "rot47")
    expect(bench.page.locator(".slot span:visible")).to_have_count(94)


def test_word_breaks_are_restored_unless_that_is_turned_off(bench):
    bench.text.fill("PHHWP HDWWK HROGE ULGJH")
    expect(bench.output).to_have_text("MEET ME AT THE OLD BRIDGE")
    bench.page.get_by_label("Restore the word breaks").uncheck()
    assert bench.copied("result") == "MEETM EATTH EOLDB RIDGE"


def test_a_random_key_in_groups_is_a_puzzle_that_the_key_solves(bench):
    bench.encrypt("Attack at dawn!", "substitution")
    bench.field("Groups").fill("5")
    expect(bench.output).to_have_text("ZQQZB HZQRZ VK")
    bench.press("Random key")
    expect(bench.field("Key")).to_have_value(re.compile("^[a-z]{26}$"))
    key = bench.field("Key").input_value()
    expected = "".join(key[ord(letter) - ord("a")] for letter in "attackatdawn").upper()
    assert bench.copied("result").split() == [expected[:5], expected[5:10], expected[10:]]
    assert shlex.split(bench.copied("command"))[4:8] == ["-k", key, "--groups", "5"]

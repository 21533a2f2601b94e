"""A text keeps every byte on its way in, across the modes and out, and is shown as it should be read."""

import re

import pytest

from .workbench import expect

SAYING = "the best way to keep a secret is to pretend that there is none and then to talk about the weather"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(300) + bytes(range(256))
EMOJI = [*map(chr, range(0x1F600, 0x1F616)), "❤️", "👍🏽", "🇫🇷", "☀️"]


def in_emoji(text):
    return "".join(EMOJI[ord(letter) * 7 % 26] if letter.isalpha() else letter for letter in text)


def test_a_cryptogram_in_emoji_is_solved_around_a_pin(bench):
    bench.text.fill(in_emoji(SAYING))
    expect(bench.output).to_have_text(SAYING)
    fields = bench.page.locator("#letters input")
    expect(fields).to_have_count(len(set(SAYING)) - 1)
    fields.nth(fields.evaluate_all("all => all.findIndex(it => it.value === 'y')")).press("x")
    expect(bench.output).to_have_text(SAYING.replace("way", "wax"))
    bench.press("Undo")
    expect(bench.output).to_have_text(SAYING)
    expect(bench.menu("Cipher")).to_have_value("")


def test_an_unsolved_cryptogram_in_emoji_has_a_board_to_start_from(bench):
    bench.text.fill(in_emoji("the best way to"))
    expect(bench.notice).to_contain_text("Nothing was found")
    expect(bench.page.locator("#letters input")).to_have_count(9)
    bench.letter(in_emoji("t")).press("t")
    expect(bench.output).to_have_text(re.compile("^t.. ...t ... t.$"))


def test_a_western_file_reads_as_if_pasted_and_its_encoding_can_be_changed(bench):
    data = "Oh fdié hvw suêw, hw od fuèph hvw à fôwé gx exuhdx.".encode("cp1252")
    bench.open("note.txt", data)
    expect(bench.output).to_have_text("Le café est prêt, et la crème est à côté du bureau.")
    menu = bench.menu("Read the file as")
    expect(menu.locator("option").first).to_have_attribute("value", menu.input_value())
    menu.select_option("cp1251")
    expect(bench.text).to_have_value(data.decode("cp1251"))


def test_a_binary_file_is_opened_and_saved_byte_for_byte(bench):
    bench.encrypt("", "xor", "0x2a")
    bench.choose_mode("Decrypt")
    bench.open("picture.enc", bytes(byte ^ 0x2A for byte in PNG))
    bench.menu("Read the file as").select_option("bytes")
    expect(bench.output).to_contain_text("\\x89PNG")
    expect(bench.text).not_to_be_editable()
    assert bench.saved() == ("result.png", PNG)
    assert bench.printed_by_the_command() == PNG
    bench.press("Clear")
    expect(bench.text).to_be_editable()


def test_a_decoded_file_is_saved(bench):
    bench.encrypt("", "hex")
    bench.open("picture.png", PNG)
    expect(bench.output).to_have_text(PNG.hex())
    bench.choose_mode("Decrypt")
    assert bench.saved() == ("result.png", PNG)


def test_line_ends_survive_xor_and_the_copied_command(bench):
    bench.encrypt("", "xor", "0x01")
    bench.open("note.txt", b"ab\r\ncd\\n")
    assert bench.saved()[1] == bench.printed_by_the_command() == b"`c\x0c\x0bbe]o"
    bench.choose_mode("Decrypt")
    assert bench.saved()[1] == bench.printed_by_the_command() == b"ab\r\ncd\\n"


def test_the_copied_command_restores_the_word_breaks_that_are_shown(bench):
    bench.text.fill("PHHWP HDWWK HROGE ULGJH")
    expect(bench.output).to_have_text("MEET ME AT THE OLD BRIDGE")
    assert bench.printed_by_the_command() == b"MEET ME AT THE OLD BRIDGE\n"
    bench.page.get_by_label("Restore the word breaks").uncheck()
    assert bench.printed_by_the_command() == b"MEETM EATTH EOLDB RIDGE\n"


@pytest.mark.parametrize("cipher", ["vigenere", "columnar", "railfence"])
def test_decrypt_takes_over_the_result_even_in_groups(bench, cipher):
    bench.encrypt("Attack at dawn!", cipher)
    bench.field("Groups").fill("5")
    secret = bench.copied("result")
    bench.choose_mode("Decrypt")
    expect(bench.text).to_have_value(secret)
    expect(bench.output).to_have_text("ATTAC KATDA WN")
    bench.choose_mode("Encrypt")
    expect(bench.text).to_have_value("Attack at dawn!")


def test_pasted_groups_under_a_transposition_get_a_notice_that_cures_them(bench):
    bench.encrypt("", "railfence", "3")
    bench.choose_mode("Decrypt")
    bench.text.fill("WECRL TEERD SOEEF EAOCA IVDEN")
    bench.press("Set it")
    expect(bench.output).to_have_text("WEARE DISCO VERED FLEEA TONCE")


def test_the_cures_for_russian_under_a_latin_key_lead_to_a_result(bench):
    bench.encrypt("Приходи в дом", "vigenere")
    bench.press("Set it")
    expect(bench.notice).to_contain_text("write it in the text's letters")
    bench.press("Pick one")
    expect(bench.field("Key")).to_have_value(re.compile("^[а-яё]+$"))
    expect(bench.notice).to_be_hidden()
    expect(bench.output).to_have_text(re.compile("^[А-ЯЁ](?!риходи)[а-яё ]{12}$"))


def test_a_greek_key_may_have_accents_and_a_final_sigma(bench):
    bench.encrypt("ααααα", "vigenere", "λόγος")
    bench.press("Set it")
    expect(bench.output).to_have_text("λογοσ")


def test_errors_call_a_cipher_what_the_menu_calls_it(bench):
    bench.encrypt("", "a1z26")
    bench.choose_mode("Decrypt")
    bench.text.fill("xor")
    expect(bench.notice).to_contain_text('not A1Z26: "xor"')


def test_morse_never_wraps_inside_a_letter(bench):
    bench.page.set_viewport_size({"width": 375, "height": 800})
    bench.encrypt("jump quickly over your lazy fox" * 3, "morse")
    lines_of_each_letter = """output => {
        const walker = document.createTreeWalker(output, NodeFilter.SHOW_TEXT), counts = [];
        for (let node; (node = walker.nextNode()); ) for (const found of node.data.matchAll(/[.-]+/g)) {
            const range = new Range();
            range.setStart(node, found.index);
            range.setEnd(node, found.index + found[0].length);
            counts.push(range.getClientRects().length);
        }
        return counts;
    }"""
    assert bench.output.evaluate(lines_of_each_letter) == [1] * 78


@pytest.mark.parametrize("width", [1280, 375])
def test_the_wheel_stays_put_when_turning_it_changes_the_mode(bench, width):
    bench.page.set_viewport_size({"width": width, "height": 700})
    bench.press("Wrapped flag")
    bench.settle()
    bench.wheel.focus()
    before = bench.wheel.bounding_box()["y"]
    bench.page.keyboard.press("ArrowLeft")
    expect(bench.output).to_contain_text("gmbh")
    assert bench.wheel.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_key_from_anywhere_comes_back_with_its_cipher(bench):
    bench.text.fill("Rjjy rj fy sttz sjfw ymj gwnilj")
    expect(bench.facts.nth(1)).to_have_text("5")
    bench.choose_mode("Decrypt")
    for cipher in ("atbash", "vigenere", "caesar"):
        bench.menu("Cipher").select_option(cipher)
    expect(bench.field("Key")).to_have_value("5")

"""Plaintexts that are not prose: flags, coordinates, source code and other scripts."""

import base64
import codecs
import re
from urllib.parse import quote

import pytest
from samples import A_TO_Z, shift

import unshift
from unshift import Substitution, Vigenere, crack

DIGITS = "0123456789"
FLAGS = ["flag{0p3n_7h3_64rd3n_g473}", "nightCTF{W41T_BY_TH3_CL0CK_T0W3R}", "HTB{l4nt3rn5-4ll-n1ght_9c41f07e}"]
PLACES = ["N 48° 51.502 E 002° 17.670", "33°51'25\"S 151°12'55\"E", "N47 36.348 W122 19.927"]
SHIFTS = {
    "letters only": lambda text: shift(text, 9),
    "rot18": lambda text: shift(shift(text, 13), 5, DIGITS),
    "digits as far": lambda text: shift(shift(text, 14), 14, DIGITS),
}


def in_base64(text):
    return base64.b64encode(text.encode()).decode()


def read(text, **options):
    result = crack(text, **options)
    return result.best.plaintext, result.confident


@pytest.mark.parametrize("encrypt", SHIFTS.values(), ids=SHIFTS)
@pytest.mark.parametrize("plain", [*FLAGS, f"Look under the bench at {PLACES[0]}"])
def test_leetspeak_and_coordinates_show_whether_the_digits_moved(plain, encrypt):
    assert read(encrypt(plain)) == (plain, True)


def test_coordinates_that_are_a_place_either_way_are_unsure():
    kept, moved = (
        f"Look under the bench at N {place}" for place in ("41 22.350 W 103 14.207", "30 11.249 W 092 03.196")
    )
    result = crack(shift(kept, 1))
    assert not result.confident
    assert [each.plaintext for each in result.candidates[:2]] == [kept, moved]


def test_digits_may_be_letters_of_the_alphabet():
    both = A_TO_Z + DIGITS
    assert read(FLAGS[0].translate(str.maketrans(both, both[11:] + both[:11]))) == (FLAGS[0], True)


def test_random_digits_are_taken_to_have_stayed():
    plain = "flag{5e0c71d9a2b84f36}"
    first, second = crack(codecs.encode(plain, "rot13")).candidates[:2]
    assert (first.plaintext, second.plaintext) == (plain, shift(plain, 5, DIGITS))
    assert first.confidence + second.confidence <= 1


@pytest.mark.parametrize("plain", PLACES)
def test_a_place_is_a_plaintext(plain):
    assert read(in_base64(plain)) == (plain, True)
    assert crack(plain).best.steps == ()


@pytest.mark.parametrize(
    "plain",
    [
        "明天早上在车站见面",
        "鍵は玄関の植木鉢の下にあります",
        "열쇠는 문 앞에 있습니다",
        "המפתח נמצא מתחת לאבן",
        "กุญแจอยู่ใต้ก้อนหิน",
    ],
)
@pytest.mark.parametrize("encode", [in_base64, quote])
def test_writing_in_any_script_is_a_plaintext(plain, encode):
    result = crack(encode(plain))
    assert (result.best.plaintext, result.best.language, result.confident) == (plain, "und", True)


def test_the_command_names_no_language_for_another_script(cli):
    done = cli("crack", "--spaces", input=in_base64("明天早上在车站见面"))
    assert (done.returncode, done.stdout.decode()) == (0, "明天早上在车站见面")
    assert "base64, language undetermined" in done.message


@pytest.mark.parametrize(
    "text",
    [
        "    </row>\n    <row>\n      <cellValue>\n",
        '{"id": "kzt", "rate": 0.0021, "tags": ["fx", "asia"]}',
        "static int buf_len(const struct buf *b) { return b->n; }",
        "https://files.example.org/img/map_v2.png?w=640",
    ],
)
def test_source_code_is_left_alone_and_found_inside_a_code(text):
    assert crack(text).best.steps == ()
    assert read(in_base64(text)) == (text, True)


@pytest.mark.parametrize("text", ["1 2 3 5 8 13 21", "2, 4, 6, 8, 10, 12, 14, 16, 18"])
def test_a_list_of_numbers_is_no_message(text):
    assert not crack(text).confident


@pytest.mark.parametrize(
    "plain", ["jin tian wan shang wo men qu kan dian ying", "laoshi rang women mingtian jiao zuoye"]
)
def test_pinyin_is_read_by_syllables_or_by_words(plain):
    best = crack(shift(plain, 4)).best
    assert (best.plaintext, best.language) == (plain, "zh")


@pytest.mark.parametrize("plain", [FLAGS[0], FLAGS[1], "picoCTF{th3r315n0pl4c3l1k3h0m3}", f"the flag is {FLAGS[0]}"])
def test_leetspeak_guides_the_search_for_a_repeating_key(plain):
    assert read(Vigenere("tqrwm").encrypt(plain)) == (plain, True)


def test_a_flag_is_unsure_if_the_text_does_not_settle_a_letter(cli):
    """The sentence has no b, f, j, m or p, so they could change places."""
    sentence = "We will wait at the old station until the clock strikes nine, and then everyone goes. The key is "
    secret = Substitution("qmjzrtvxkbwfyophlsgduaneci")
    done = cli("crack", input=secret.encrypt(sentence + "key{pig_cat}"))
    assert (done.returncode, done.stdout.decode().startswith(sentence)) == (1, True)
    assert {"key{big_cat}", "key{pig_cat}"} <= set(re.findall(r"key\{\w+\}", done.stdout.decode() + done.message))
    assert read(secret.encrypt(sentence + "key{red_cat_in_the_garden}"))[1]


@pytest.mark.parametrize(
    "plain",
    [
        "THECACHEISATNORTHTWENTYEIGHTONEZERODECIMALONESIXONEEASTZEROTHREEONESEVENDECIMALONETWOTWO",
        "NORTH NINE ONE FOUR ONE SEVEN SEVEN SEVEN WEST SIX THREE ONE SEVEN ZERO SIX SIX NINE",
    ],
)
def test_a_place_in_words_is_read_though_it_repeats_them(plain):
    assert crack(unshift.Substitution("qwertyuiopasdfghjklzxcvbnm").encrypt(plain)).best.plaintext == plain


@pytest.mark.parametrize("rails", [2, 3])
def test_a_flag_is_read_under_a_shift_and_a_rail_fence(rails):
    flag = "flag{f3nc3s_4nd_sh1fts_t0g3th3r}"
    assert crack(unshift.RailFence(rails).encrypt(unshift.Caesar(9).encrypt(flag))).best.plaintext == flag

"""Messages that are partly plain, or that have several keys."""

import base64
import re

import pytest
from samples import LONG, SHORT, shift

import unshift
from unshift import Base64, Caesar, Columnar, Morse, Permutation, Pollux, Substitution, Vigenere, crack
from unshift.search.layers import Cut, Layer
from unshift.utf8 import Message

LINES = [
    "Keep to the left of the old wall",
    "The second gate is never locked",
    "Count seven trees from the corner",
    SHORT,
]


def groups(text):
    return " ".join(re.findall(".{1,5}", re.sub("[^A-Z]", "", text.upper())))


def b64(text):
    return base64.b64encode(text.encode()).decode()


def read(text, **options):
    result = crack(text, **options)
    assert result.confident
    assert result.best.decrypt(text) == result.best.plaintext
    return result.best.plaintext


@pytest.mark.parametrize("title", ["Message 3: the second letter\n\n", "THE SECOND LETTER\r\n", "Café notes, été: "])
@pytest.mark.parametrize(
    "cipher", [Caesar(9), Vigenere("moss"), Substitution("zebras"), Columnar("3,1,4,2", moves="letters")], ids=repr
)
def test_a_title_above_groups_stays(title, cipher):
    assert read(title + cipher.encrypt(groups(LONG)) + "\n") == title + groups(LONG) + "\n"


def test_a_title_above_a_code_is_not_all_there_is_to_read():
    assert read("The second letter\n" + Morse().encrypt(LONG)) == "The second letter\n" + LONG.upper()


def test_a_title_above_a_message_longer_than_the_sample():
    words = LONG.split() + SHORT.split()
    plain = " ".join(words[index * index % len(words)] for index in range(3000))
    assert read("Here is the whole story:\n" + b64(plain)) == "Here is the whole story:\n" + plain


def test_a_sentence_before_each_layer():
    secret = "Start here. " + b64("Well done, keep going. " + ("Nearly there: " + b64(SHORT)).encode().hex())
    assert read(secret) == f"Start here. Well done, keep going. Nearly there: {SHORT}"


def test_notes_in_brackets_stay():
    result = crack(shift("Behind the third post", 13) + " [please bring a pen] " + shift("at knee height", 13))
    assert result.best.steps == (Caesar(13, scope="unbracketed"),)


def test_markers_stay():
    assert read(f"START\n{shift(LONG.upper(), 8)}\nEND\nENDOFINPUT\n") == f"START\n{LONG.upper()}\nEND\nENDOFINPUT\n"


@pytest.mark.parametrize("keys", [(0, 3), (3, 0), (5, 13)])
@pytest.mark.parametrize("between", ["\n", " "])
def test_two_keys(keys, between):
    assert read(shift(LONG, keys[0]) + between + shift(SHORT, keys[1])) == LONG + between + SHORT


def test_each_line_gets_its_own_key():
    secret = "\n".join(map(shift, LINES, (4, 19, 11, 23)))
    assert read(secret) == "\n".join(LINES)
    assert sorted(step.key for step in crack(secret).best.steps) == [4, 11, 19, 23]


@pytest.mark.parametrize(
    "plain", [f"{SHORT} Ask for Zbigniew Przybylski.", "Dear Xochitl,\n" + LONG, f"{LONG} 51.4778 N"]
)
def test_a_text_is_cut_only_when_that_explains_it_better(plain):
    assert crack(shift(plain, 6)).best.steps == (Caesar(6),)


@pytest.mark.parametrize("key", [0, 7])
@pytest.mark.parametrize(
    "rest", ["xkqv zjwpa bmtrl oeuhd sfg ycinqw vbxmza lrkpt", "q83vEjRWeJ0rzf8SNFZ4kKv17xI0VniQm2Jd7Hs0aLw9Xc4TbYe1"]
)
def test_a_large_unread_part_makes_a_reading_unsure(key, rest):
    best = crack(f"{shift(SHORT, key)}\n{rest}", "caesar").best
    assert best.plaintext.startswith(SHORT) and best.confidence < 0.9


def test_a_named_shift_is_not_bent_to_one_word_so_that_another_cipher_may_read_the_rest():
    assert crack("sijizis. Z vy zifvmqjoqu", "caesar").best.confidence < 0.9


def test_a_reference_gets_no_key_of_its_own():
    plain = "The ferry leaves from the old harbour at six (Jas. 5:16) so wait by the steps (Lk. 19:8,9; 20:1,4; 21:7)."
    assert crack(shift(plain, 7)).best.plaintext == plain


@pytest.mark.parametrize("key", [0, 13])
@pytest.mark.parametrize(
    "numbers",
    ["N 47 12.913 W 031 19.137", "2021-05-12 14:09:51", "23, 24, 29, 11, 49, 26, 46, 48", "7.115.202.224:8080"],
)
def test_numbers_beside_words_stay_numbers(numbers, key):
    plain = f"The cache is hidden near the old oak at {numbers}"
    result = crack(shift(plain, key))
    assert (result.best.plaintext, result.confident) == (plain, True)


AROUND = [
    ("3) ", ""),
    ("Q7: ", "\n"),
    ("\x1b[1;31m", "\x1b[0m\n"),
    ("Week two\n========\n\n> ", "\n\nThanks,\nMarta\n"),
    ("请解开: <p>", "</p> 😀"),
    ('{"id": 12, "body": "', '"}'),
    ("$ cat note.txt\n```\n", "\n```\n[5 marks]"),
]


@pytest.mark.parametrize(("before", "after"), AROUND, ids=repr)
@pytest.mark.parametrize(
    "cipher", [Caesar(9), Vigenere("moss"), Columnar("3,1,4,2", moves="letters"), Morse(), Base64()], ids=repr
)
def test_what_is_around_a_message_stays_byte_for_byte(before, after, cipher):
    plain = re.sub("[,.]", "", LONG.upper())
    assert read(before + cipher.encrypt(plain) + after) == before + plain + after


@pytest.mark.parametrize(
    "form", ["Cookie: session=%s; path=/", "https://example.com/?q=%s&page=2", "Try (%s).", "c = %s"]
)
def test_a_code_takes_its_padding_and_nothing_beside_it(form):
    assert read(form % b64("meet me by the old bridge")) == form % "meet me by the old bridge"


@pytest.mark.parametrize("form", ["“%s”", "(%s)"])
def test_a_reversal_leaves_the_pair_of_marks_around_it(form):
    assert read(form % LONG[::-1]) == form % LONG


def test_a_code_leaves_the_line_ends_before_a_note_in_brackets():
    assert read(b64(LONG) + "\n\n[7 marks]") == LONG + "\n\n[7 marks]"


def test_a_signature_stays_though_the_key_makes_a_name_of_it():
    assert read(shift(LONG, 11) + " -- Alice") == LONG + " -- Alice"


def test_capitals_beside_small_letters_keep_their_case():
    assert read("c = " + shift(groups(LONG), 1) + "\nprovided.") == "c = " + groups(LONG) + "\nprovided."


def test_a_label_stays_though_it_fills_whole_blocks():
    assert read("Ciphertext: " + Permutation("3,1,2").encrypt(LONG)) == "Ciphertext: " + LONG


def test_the_table_of_a_key_stays_beside_its_puzzle():
    table = "\n\nKey\nA|B|C|D|E|F|G|H|I|J|K|L|M\n-------------------------\nN|O|P|Q|R|S|T|U|V|W|X|Y|Z\n"
    assert read(shift(LINES[0], 13) + table) == LINES[0] + table


def test_dates_and_times_are_no_unread_part():
    lines = ["09:12:44] Martin: %s", "09:13:02] Helen: what does that mean?", "09:15:37] Martin: %s"]
    chat = "".join(f"[03/05/2024, {line}\n" for line in lines)
    assert read(chat % (shift(LINES[0], 6), shift(LINES[1], 6))) == chat % tuple(LINES[:2])


def test_a_code_is_found_among_the_odd_tokens_of_a_log():
    log = "Jun 02 11:40:19 ns1 named[77]: query[TXT] %s.cdn.example.org from 10.1.4.9"
    assert read(log % base64.b32encode(LINES[2].encode()).decode().lower().rstrip("=")) == log % LINES[2]


def test_digits_in_groups_are_found_under_a_title():
    plain = re.sub("[^A-Z]", "", LONG.upper())[:90]
    secret = " ".join(re.findall(".{1,5}", re.sub(r"\D", "", Pollux("x.-x.-x.-x").encrypt(plain))))
    assert read("From the second notebook\n\n" + secret) == "From the second notebook\n\n" + plain


def test_natos_words_after_a_title_are_no_acrostic():
    secret = "Particularly useful: " + unshift.Nato().encrypt("take the last ferry home tonight").lower()
    assert unshift.crack(secret).best.plaintext == "Particularly useful: TAKE THE LAST FERRY HOME TONIGHT"


def test_ascii85_over_several_lines_ends_at_its_delimiter():
    plain = "carried out in the field comply with"
    secret = base64.a85encode(plain.encode(), adobe=True, wrapcol=20).decode()
    assert unshift.crack(f"Transition metal ion {secret}").best.plaintext == f"Transition metal ion {plain}"


def test_a_plain_field_between_two_ciphered_ones_stays():
    assert read(f"{shift(LINES[0], 5)},pending,{shift(LINES[1], 5)}") == f"{LINES[0]},pending,{LINES[1]}"


@pytest.mark.parametrize(
    ("cipher", "gap"), [(unshift.Rot47(), "\n"), (unshift.Hex(), " "), (Caesar(13), " "), (unshift.Codepoint(1), "\n")]
)
def test_a_few_ciphered_words_among_plain_ones_are_found(cipher, gap):
    before, plain, after = "Here is the note we found in the drawer.", "look under the mat", "Tell us what it says."
    assert read(gap.join([before, cipher.encrypt(plain), after])) == gap.join([before, plain, after])


def test_what_any_earlier_key_has_read_is_closed_to_another():
    layer = Layer(Message.of(LONG.encode()), (Caesar(3, scope="60:120"), Caesar(5, scope="0:30")))
    closed = [layer.cut(Cut(scope, 0, 0)).was_replaced for scope in ("10:20", "35:55", "70:90")]
    assert closed == [True, False, True]

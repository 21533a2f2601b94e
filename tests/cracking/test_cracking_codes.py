import base64
import gzip
import json
import struct
from itertools import cycle
from random import Random

import pytest
from samples import LONG, SENTENCES, SHORT, shift

from benchmarks.dialects import CODES, LETTER_CODES
from unshift import Codepoint, Morse, Progressive, Xor, crack

FLAG = "flag{the_lantern_is_under_the_bridge}"
PLAIN = "bring the lantern to the old bridge"


def xored(text, key):
    return bytes(byte ^ mask for byte, mask in zip(text.encode(), cycle(key)))


def moved(text, key):
    return "".join(chr(ord(character) + key) for character in text)


def wrapped(text, key, first, size):
    return "".join(chr((ord(character) - first + key) % size + first) for character in text)


def growing(text, start, step):
    shifts = iter(range(start, start + step * len(text), step))
    return "".join(shift(character, next(shifts)) if character.isalpha() else character for character in text)


def sure(ciphertext, **options):
    result = crack(ciphertext, top=1, **options)
    assert result.confident
    return result.best


@pytest.mark.parametrize("write", dict.fromkeys(CODES))
@pytest.mark.parametrize("key", [0, 11])
def test_a_code_in_any_dialect_is_read_with_the_shift_inside_it(write, key):
    found = sure(write(shift(PLAIN, key), Random(key))).plaintext
    assert found == PLAIN or (write in LETTER_CODES and "".join(found.lower().split()) == PLAIN.replace(" ", ""))


@pytest.mark.parametrize("key", [1, 3, -5, 27, 200, 12000])
@pytest.mark.parametrize("plain", [SHORT, "Meet me at noon", FLAG])
def test_a_shift_of_code_points_gives_the_spaces_back(plain, key):
    assert sure(moved(plain, key) + "\n").plaintext == plain + "\n"


@pytest.mark.parametrize(("key", "first", "size"), [(20, 32, 95), (81, 32, 95), (60, 0, 128), (10, 0, 128)])
def test_a_shift_may_wrap_around_ascii(key, first, size):
    best = sure(wrapped(SHORT, key, first, size))
    assert (best.plaintext, best.steps[0].key, best.steps[0].wrap) == (SHORT, key, str(size))


@pytest.mark.parametrize("code", ["de", "ru", "el", "pl"])
def test_the_ciphers_over_bytes_work_in_other_languages(code):
    plain = SENTENCES[code]
    for ciphertext in (moved(plain, 4), xored(plain, b"\x99").hex(), base64.b64encode(xored(plain, b"owl"))):
        best = sure(ciphertext)
        assert (best.plaintext, best.language) == (plain, code)


@pytest.mark.parametrize(("start", "step"), [(0, 1), (7, -1), (20, 5)])
@pytest.mark.parametrize("plain", [SHORT, LONG * 3, FLAG], ids=["short", "long", "flag"])
def test_a_growing_shift_is_not_taken_for_a_key_word(plain, start, step):
    assert sure(growing(plain, start, step)).steps == (Progressive(start, step),)


@pytest.mark.parametrize(("start", "step"), [(0, 1), (40, -1), (9, 7), (61, 30)])
@pytest.mark.parametrize("plain", [SHORT, FLAG], ids=["prose", "flag"])
def test_a_quick_search_is_made_though_the_classifier_sees_only_noise(plain, start, step):
    secret = "".join(chr((ord(c) - 33 + start + step * at) % 94 + 33) for at, c in enumerate(plain.replace(" ", "")))
    assert sure(secret).plaintext == plain.replace(" ", "")


def test_a_growing_shift_over_ascii_and_over_other_letters():
    assert sure("".join(chr(ord(c) - 3 - place) for place, c in enumerate(FLAG))).plaintext == FLAG
    assert sure(Progressive(4, 1, "ru", advance="all").encrypt(SENTENCES["ru"])).plaintext == SENTENCES["ru"]


@pytest.mark.parametrize(
    "key", [b"\x01", b"\x10", b" ", b"*", b"\xff", b"ox", b"\x13\x87\xc0\x2a\x55", b"sixteen byte key"]
)
@pytest.mark.parametrize("write", [bytes, bytes.hex, base64.b64encode, repr, lambda data: str(list(data))])
def test_xor_is_found_bare_or_inside_a_code(write, key):
    best = sure(write(xored(LONG, key)))
    assert (best.plaintext, best.steps[-1]) == (LONG, Xor(key))


@pytest.mark.parametrize("key", [54, 111, 160, 208, 240])
@pytest.mark.parametrize("write", [bytes, bytes.hex, base64.b64encode])
def test_a_shift_of_bytes_that_wraps_is_found(write, key):
    best = sure(write(bytes((byte + key) % 256 for byte in LONG.encode())))
    assert (best.plaintext, best.steps[-1].key % 256) == (LONG, key)


@pytest.mark.parametrize("key", [b"\x07", b"\xa5", b"key", b"\x91\x02\xe7\x4c", b"secret"])
def test_xor_of_a_flag(key):
    assert sure(xored(FLAG, key).hex()).plaintext == FLAG


@pytest.mark.parametrize("size", [400, 1500])
def test_a_long_text_is_read_whole_though_its_ciphertext_has_few_letters(size):
    chance = Random(size)
    plain = " ".join(chance.choices(f"{LONG} {SHORT} (twice)".split(), k=size // 5))
    for ciphertext in (moved(plain, -30), moved(plain, 500), xored(plain, b"lemon"), xored(plain, b"\xa7").hex()):
        assert sure(ciphertext).plaintext == plain


def test_xor_with_one_bit_is_not_taken_for_a_shift():
    assert sure(xored("institutions, for example, are", b"\x10").hex()).steps[-1] == Xor(b"\x10")


def test_a_line_end_far_into_one_long_line_is_ciphertext():
    plain = " ".join([LONG, SHORT] * 20) + " (the end)"
    assert crack(moved(plain, -30), "codepoint", top=1).best.plaintext == plain


def test_percent_signs_before_hex_are_named_as_url_escapes():
    assert sure("".join(f"%{byte:02x}" for byte in SHORT.encode())).steps[0].name == "url"


def test_a_line_end_after_xor_is_left_alone():
    assert sure(xored(SHORT, b"\x07") + b"\n").plaintext == SHORT + "\n"
    assert sure(xored(SHORT + "\n", b"\x01")).plaintext == SHORT + "\n"


def test_a_crib_and_a_key_length_find_a_key_that_the_text_alone_does_not():
    plain, key = "Vex Zygmunt at the old quay by dusk", bytes([200, 17, 99, 250, 3, 141, 77, 180, 36, 222, 90, 8])
    ciphertext = xored(plain, key).hex()
    assert crack(ciphertext, "xor", crib="the old quay by").best.plaintext == plain
    assert crack(xored(LONG, key + key[::-1]), key_length=24).best.plaintext.split()[:3] == LONG.split()[:3]
    steps = [step for candidate in crack(ciphertext, "xor", key_length=1).candidates for step in candidate.steps]
    assert {len(step.key) for step in steps if step.name == "xor"} == {1}


@pytest.mark.parametrize(
    ("cipher", "ciphertext", "step"),
    [("codepoint", "Khoor", Codepoint(3)), ("progressive", "Hfnos", Progressive(0, 1)), ("xor", "Idmmn", Xor(b"\1"))],
)
def test_a_named_cipher_is_tried_on_one_word(cipher, ciphertext, step):
    best = crack(ciphertext, cipher, crib="hello").best
    assert (best.plaintext, best.steps) == ("Hello", (step,))


@pytest.mark.parametrize("key", [b"\xa7", b"e", b"\x00\x91\xfe", b"the "])
@pytest.mark.parametrize("options", [[], ["-c", "xor"]])
def test_the_command_reads_raw_bytes_under_xor(cli, tmp_path, key, options):
    data = xored(LONG, key)
    (tmp_path / "in").write_bytes(data)
    done = cli("crack", *options, "in")
    assert (done.returncode, done.stdout.decode()) == (0, LONG) and "encoding" not in done.message
    assert json.loads(cli("crack", *options, "--json", input=data).stdout)["candidates"][0]["plaintext"] == LONG


def test_raw_bytes_too_many_to_hold_are_streamed(cli):
    plain = (LONG + "\n").encode() * 100_000
    assert cli("crack", input=plain.translate(bytes(byte ^ 0xA7 for byte in range(256)))).stdout == plain


@pytest.mark.parametrize(
    "data", [bytes(500), struct.pack("<300I", *range(300)), b"\0\0\0\0" * 40 + gzip.compress(LONG.encode(), mtime=0)]
)
def test_a_binary_file_that_no_key_reads_is_still_refused(cli, data):
    done = cli("crack", input=data)
    assert done.returncode == 2 and "is binary" in done.message


@pytest.mark.parametrize(
    "numbers", ["4 8 15 16 23 42", "1999, 2004, 2011, 2020", "72 68 75 81 90 66 70 73 88", "192.168.10.14", "3-1-4-1-5"]
)
def test_a_list_of_numbers_is_not_confidently_changed(numbers):
    assert not crack(numbers).confident


def test_a_stray_entity_is_part_of_the_plaintext():
    plain = "The keeper didn&#8217;t lock the old gate last night"
    assert sure(shift(plain, 5)).plaintext == plain
    assert sure("&lt;b&gt;Bring the lantern&lt;/b&gt; tonight").plaintext == "<b>Bring the lantern</b> tonight"


def test_a_long_message_in_morse_is_not_taken_for_a_code_that_drops_its_dashes():
    plain = " ".join([PLAIN] * 600).upper()
    assert sure(Morse().encrypt(plain)).plaintext == plain


@pytest.mark.parametrize("plain", ["Please leave the letters late tonight", "Do leave a lamp lit by the ledge, Lena"])
def test_escapes_that_a_cipher_made_by_chance_are_not_decoded(plain):
    secret = "".join(chr(33 + (ord(c) + 14) % 94) if c != " " else c for c in plain)
    assert "=6" in secret
    assert sure(secret).plaintext == plain

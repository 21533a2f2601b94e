import base64
import pickle
import random
import re

import pytest
from samples import A_TO_Z, LONG, RUSSIAN, SENTENCES, SHORT, shift

import unshift
from unshift import (
    Affine,
    Atbash,
    Autokey,
    Base32,
    Base64,
    Beaufort,
    Caesar,
    Hex,
    Reverse,
    Substitution,
    Vigenere,
    crack,
)
from unshift.cracking import crack_with
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

MIXED = Substitution("qmjztgfkpwlsboxncryevhiadu")


def run_on(text):
    return re.sub("[^A-Z]", "", text.upper())


def replayed(text, steps):
    for step in steps:
        text = step.decrypt(text)
    return text


@pytest.mark.parametrize("code", SENTENCES)
def test_language_and_alphabet_are_found(code):
    for alphabet in {code, code if code in ("ru", "uk", "el") else "latin"}:
        result = crack(Caesar(11, alphabet).encrypt(SENTENCES[code]))
        assert (result.best.plaintext, result.best.language, result.confident) == (SENTENCES[code], code, True)
        assert result.best.steps == (Caesar(11, alphabet),)


@pytest.mark.parametrize(
    ("plain", "letters"),
    [
        ("Hello", A_TO_Z),
        (run_on(SHORT), A_TO_Z),
        (" ".join(re.findall(".{1,5}", run_on(SHORT))), A_TO_Z),
        ("The key is hV9qZx2LkP0wJr7TbQ", A_TO_Z),
        ("sha1 of the file: 9f3ac0ffee51d2b7a4c8e6f0d1b2a3c4d5e6f708", A_TO_Z),
        ("密文：“Bring the map” 🙂", A_TO_Z),
        ("Пароль от двери: open the garden gate", A_TO_Z),
        ("El nino escondio la llave detras de la montana", A_TO_Z),
        ("Iuuenes uero ad uillam uenerunt", A_TO_Z),
        (SENTENCES["ru"].replace("ё", "е"), RUSSIAN.replace("ё", "")),
        ("someCTF{5h1ft3d_w0rd5_4r3_345y_7be1}", A_TO_Z),
        ("flag{OpenTheSecondDoor}", A_TO_Z),
    ],
)
def test_awkward_shifts(plain, letters):
    assert crack(shift(plain, 7, letters)).best.plaintext == plain


@pytest.mark.parametrize("start", ["0123456789\n", "17,42.5,0x3fa9\n", "wkh ", "|  12 | xq7 | ok |\n"], ids=repr)
@pytest.mark.parametrize("size", [1500, 3_000_000])
def test_a_long_start_does_not_fool_the_sample(start, size):
    plain = start * (size // len(start)) + LONG + "\n" + start * (size // len(start) // 3)
    assert crack(shift(plain, 9), "caesar").best.steps == (Caesar(9),)


@pytest.mark.parametrize("cipher", [Vigenere("garden"), Beaufort("moss", advance="all"), Autokey("frost")], ids=repr)
def test_a_key_word_found_in_the_middle_fits_the_start(cipher):
    secret = cipher.encrypt("a tiny start. " + "12345 " * 2001 + LONG + " " + SHORT)
    assert crack(secret, cipher.name).best.steps == (cipher,)
    assert crack(secret).best.steps == (cipher,)


@pytest.mark.parametrize("plain", [LONG, run_on(LONG)], ids=["spaced", "run on"])
@pytest.mark.parametrize(
    "cipher",
    [
        Atbash(),
        Affine(5, 8),
        Vigenere("xqzt"),
        Vigenere("wheelbarrow", advance="all"),
        Beaufort("moss"),
        Autokey("frost"),
    ],
    ids=repr,
)
def test_auto_names_the_cipher_and_key(cipher, plain):
    result = crack(cipher.encrypt(plain))
    assert (result.best.plaintext, result.confident) == (plain, True)
    assert result.best.steps[0].options()["cipher"] == cipher.name
    assert result.best.steps[0].options().get("key") == cipher.options().get("key")


def test_a_key_of_forty_letters():
    cipher = Vigenere("".join(random.Random(1).choices(A_TO_Z, k=40)))
    assert crack(cipher.encrypt(f"{LONG} {SHORT} {LONG[4:]}"), "vigenere", "en").best.steps == (cipher,)


def test_a_cryptogram_names_what_it_cannot_settle():
    best = crack(MIXED.encrypt(LONG)).best
    assert best.plaintext == LONG
    assert {A_TO_Z[place] for place in best.unsettled} == set(A_TO_Z) - set(LONG.lower())


@pytest.mark.parametrize(
    ("code", "cipher"), [("de", Vigenere("wald")), ("es", Autokey("año", "es")), ("ru", Beaufort("зима", "ru"))]
)
def test_key_words_in_other_languages(code, cipher):
    best = crack(cipher.encrypt(SENTENCES[code])).best
    assert (best.steps, best.language) == ((cipher,), code)


@pytest.mark.parametrize(
    ("used", "asked", "reported"),
    [
        (Vigenere("keykey"), {"key_length": 6}, Vigenere("key")),
        (Vigenere("ddd"), {"cipher": "vigenere"}, Caesar(3)),
        (Beaufort("z"), {"cipher": "beaufort"}, Atbash()),
        (Affine(1, 4), {"cipher": "affine"}, Caesar(4)),
        (Affine(7, 2), {"cipher": "substitution"}, Affine(7, 2)),
        (unshift.Rot13(), {"cipher": "rot13"}, Caesar(13)),
        (unshift.Rot47(), {}, Caesar(47, "ascii")),
        (Caesar(3, "ascii"), {}, Caesar(3, "ascii")),
    ],
    ids=repr,
)
def test_a_key_is_reported_at_its_simplest(used, asked, reported):
    assert crack(used.encrypt(SHORT), **asked).best.steps == (reported,)


@pytest.mark.parametrize(
    "layers",
    [
        [Base64()],
        [Reverse()],
        [Caesar(3), Hex()],
        [Base32(), Caesar(20)],
        [Base64(), Atbash(), Reverse(), Hex()],
        [Caesar(8), Reverse(), Base64(), Base32(), Hex()],
        [Base64(), Base64(), Caesar(13), Base64(), Reverse()],
        [Vigenere("lemon"), Base64()],
    ],
    ids=repr,
)
def test_wrappers_come_off_and_the_steps_replay(layers):
    secret = SHORT
    for layer in layers:
        secret = layer.encrypt(secret)
    result = crack(secret + "\n")
    assert (result.best.plaintext.strip(), result.confident) == (SHORT, True)
    assert all(replayed(secret + "\n", candidate.steps) == candidate.plaintext for candidate in result.candidates)


def test_only_the_braces_may_be_encrypted():
    assert crack("myCTF{" + shift("under_the_third_stone", 4) + "}").best.steps == (Caesar(4, scope="braces"),)


@pytest.mark.parametrize("cipher", [Caesar(6), Vigenere("oak"), MIXED], ids=repr)
def test_every_candidate_has_the_crib(cipher):
    candidates = crack(cipher.encrypt("wait by the old mill"), crib="Old Mill", language="en").candidates
    assert candidates and all("old mill" in candidate.plaintext for candidate in candidates)


def test_a_crib_outside_the_sample_still_counts():
    secret = shift((LONG + "\n") * 100 + "zebra crossing", 4)
    candidates = crack(secret, "caesar", crib="zebra").candidates
    assert candidates[0].steps == (Caesar(4),)
    assert all("zebra" in candidate.plaintext for candidate in candidates)
    assert crack(secret, "caesar", crib="giraffe").candidates == ()


def test_pins_bind_even_when_wrong():
    secret = MIXED.encrypt(SHORT)
    assert {c.plaintext[0] for c in crack(secret, language="en", pin={secret[0]: "q"}).candidates} == {"Q"}
    assert crack("Xaa", "caesar", pin="x=b").best.plaintext == "Bee"


def test_a_crib_that_is_not_there_is_not_forced_in_confidently():
    secret = shift("We will meet at the old mill by the river after the sun goes down behind the western hills", 3)
    assert crack(secret, language="en", crib="river").confident
    assert crack(secret, language="en", crib="secret").best.confidence < 0.1


def test_right_hints_raise_the_confidence():
    plain = "my uncle hid the map in a jar"
    secret = MIXED.encrypt(plain)
    pins = {cipher: letter for cipher, letter in zip(secret, plain, strict=True) if letter != " "}
    assert crack(secret).best.confidence < 0.9
    assert crack(secret, crib="jar", pin={secret[11]: "d"}).best.confidence > 0.25
    pinned = crack(secret, pin=pins)
    assert (pinned.best.plaintext, pinned.confident) == (plain, True)


def test_pins_that_spell_nonsense_are_not_confident():
    best = crack("abc defg hijkl", pin=dict(zip("abcdefghijkl", "qxzjvkwpfgbm", strict=True))).best
    assert best.plaintext == "qxz jvkw pfgbm" and best.confidence < 0.9


def test_a_short_heading_in_the_clear_does_not_unsettle_a_long_text():
    assert crack("Exercise seven:\n" + shift(LONG + " " + SHORT, 9)).confident


@pytest.mark.parametrize("label", ["Задание 3.", "Привет:", "Λύση:"])
def test_a_label_in_another_script_does_not_hide_the_key(label):
    assert crack(f"{label} Wkh nhb lv xqghu wkh pdw").best.plaintext == f"{label} The key is under the mat"


@pytest.mark.parametrize(("mark", "between"), [("0x", " "), ("0x", ", "), ("\\x", ""), ("", ":"), ("", " ")])
def test_hex_is_read_however_it_is_spelled(mark, between):
    best = crack(between.join(f"{mark}{byte:02x}" for byte in LONG.encode())).best
    assert (best.plaintext, best.steps) == (LONG, (Hex(),))


@pytest.mark.parametrize("text", ["OLBC", "GSGP"])
def test_a_short_word_is_not_unwrapped_to_a_single_letter(text):
    assert {len(candidate.plaintext) for candidate in crack(text).candidates} == {4}


NOISE = random.Random(5)


@pytest.mark.parametrize(
    ("text", "cipher"),
    [
        ("Xaa", "auto"),
        ("".join(NOISE.choices(A_TO_Z + "    ", k=70)), "auto"),
        ("a" * 80, "caesar"),
        (NOISE.randbytes(20).hex(), "auto"),
        (base64.b64encode(NOISE.randbytes(3000)).decode(), "auto"),
        (MIXED.encrypt(LONG), "caesar"),
        (Vigenere("lemon").encrypt(LONG), "caesar"),
        (Vigenere("lemon", "ascii").encrypt(SHORT), "auto"),
        (NOISE.randbytes(100).hex(" "), "auto"),
        ("7f:d1:3e:29:17:7d:66:14", "auto"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_not_confident(text, cipher):
    assert crack(text, cipher).best.confidence < 0.9


def test_no_letters_no_candidates():
    result = crack("12 + 34")
    assert (result.candidates, result.confident) == ((), False)
    with pytest.raises(ValueError, match="no candidate"):
        _ = result.best


def test_every_shift_can_be_listed():
    candidates = crack("Jgnnq", "caesar", top=26).candidates
    assert {c.plaintext for c in candidates} == {shift("Hello", key) for key in range(26)}
    assert [c.confidence for c in candidates] == sorted((c.confidence for c in candidates), reverse=True)


def test_a_result_is_a_value_whatever_the_number_of_cores():
    secret = MIXED.encrypt("meet me by the old mill tonight")
    one, many = (crack_with(secret, Constraints(language="en"), Workers(threads=count)) for count in (1, 5))
    assert one == many == pickle.loads(pickle.dumps(one))
    with pytest.raises(AttributeError):
        one.best.confidence = 1


@pytest.mark.parametrize(
    "options",
    [{"cipher": "enigma"}, {"language": "xx"}, {"top": 0}, {"pin": "x=e,y=e"}, {"cipher": "caesar", "key_length": 3}],
    ids=repr,
)
def test_bad_options_raise_value_errors(options):
    with pytest.raises(ValueError):
        crack("abc", **options)


@pytest.mark.parametrize("name", ["text", "cipher", "language", "alphabet", "crib", "pin"])
def test_an_argument_of_the_wrong_type_is_refused(name):
    with pytest.raises(unshift.UnshiftError):
        crack(**{"text": "abc", name: [7]})

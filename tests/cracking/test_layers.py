"""Chains of steps, and the options that narrow the search for them."""

import base64
import random
import re

import pytest
from samples import A_TO_Z, LONG, RUSSIAN, SHORT, shift

import unshift
from unshift import Base64, Caesar, Reverse, Substitution, Vigenere, crack

MIXED = Substitution("qmjztgfkpwlsboxncryevhiadu")
RUN_ON = re.sub("[^A-Z]", "", f"{LONG} {SHORT}".upper())


def b64(text, times=1):
    for _ in range(times):
        text = base64.b64encode(text.encode()).decode()
    return text


def read(text, *arguments, **options):
    result = crack(text, *arguments, **options)
    assert result.confident
    assert all(candidate.decrypt(text) == candidate.plaintext for candidate in result.candidates)
    return result.best.plaintext


@pytest.mark.parametrize("plain", [LONG, RUN_ON], ids=["spaced", "run on"])
@pytest.mark.parametrize("cipher", [Vigenere("maple"), MIXED], ids=repr)
def test_a_searched_cipher_is_found_backwards(cipher, plain):
    assert read(cipher.encrypt(plain)[::-1]) == plain


def test_letters_may_be_reversed_while_the_spaces_stay():
    backwards = iter(re.findall(r"\w", LONG)[::-1])
    assert crack(re.sub(r"\w", lambda _: next(backwards), LONG)).best.steps == (Reverse(moves="letters"),)


def test_many_layers_come_off_and_are_named_once(cli):
    done = cli("crack", input=b64(shift(SHORT, 3), 20))
    assert (done.returncode, done.stdout.decode()) == (0, SHORT)
    assert "base64 ×20, then caesar key 3, English" in done.message


def test_sixty_four_steps_may_lead_to_a_layer():
    best = crack("Meet me at the old bridge".replace(" ", "%" + "25" * 63 + "20")).best
    assert (best.plaintext, len(best.steps)) == ("Meet me at the old bridge", 64)


@pytest.mark.parametrize(
    "flag",
    [
        "flag{gON9qhDNDve3bAzhLVxKI5ro}",
        "flag{nCrbZINl91huSS6AZPsK20FKcpXzkIRP}",
        "HTB{51f5904d67f0658cc0adc256abe0ee02}",
    ],
)
def test_a_decoded_flag_may_hold_random_characters(flag):
    result = crack(b64(flag))
    assert (result.best.plaintext, result.confident) == (flag, True)


@pytest.mark.parametrize(
    "inside", ["N 51 28.675 W 000 00.088", "S 33 51.408 E 151 12.917", "<p>Hello <b>world</b></p>"]
)
def test_a_decoding_that_is_no_prose_comes_before_any_far_fetched_key(inside):
    assert crack(b64(inside)).best.plaintext == inside


def test_names_are_not_taken_for_an_unread_part():
    result = crack(shift("Zbyszko, P., Drascic, D. & Grodzki, J., wrote the first report on the old bridge.", 16))
    assert result.confident


@pytest.mark.parametrize("hint", [{}, {"cipher": "vigenere"}, {"cipher": "base64"}, {"key_length": 5}], ids=repr)
def test_a_true_hint_never_loses_the_answer(hint):
    assert crack(b64(Vigenere("maple").encrypt(LONG)), **hint).best.steps == (Base64(), Vigenere("maple"))


def test_a_named_code_must_be_among_the_steps_and_a_named_shift_may_be_zero():
    assert crack(shift(SHORT, 3), "morse").candidates == ()
    assert read(b64(LONG), "caesar") == LONG


def test_a_long_message_is_read_through_a_code_that_shrinks_it():
    plain = " ".join(random.Random(1).choices(LONG.split(), k=4000))
    assert read(" ".join(f"{byte:08b}" for byte in shift(plain, 5).encode())) == plain


@pytest.mark.parametrize("plain", ["flag{doors_open_for_the_patient}", "Take this flag{a_long_way_from_home}"])
def test_a_key_word_is_tried_on_the_whole_flag(plain):
    assert crack(Vigenere("cedar").encrypt(plain)).best.steps == (Vigenere("cedar"),)


@pytest.mark.parametrize("flag", ["CTF{ZibbyDibbyGibby}", "flag{7c1e90ab42f3}", "SKY-QZVK-4471"])
def test_a_clean_decoding_is_trusted(flag):
    assert crack(b64(flag)).best.steps == (Base64(),)


@pytest.mark.parametrize("flag", ["NCL-WKPD-9021", "SKY-QZVK-4471"])
def test_a_flag_with_dashes_gives_its_key_away(flag):
    assert read(shift(flag, 11)) == flag


@pytest.mark.parametrize(
    "text",
    [
        'import { byId } from "./dom.js";',
        "if (n) { xs[k] = fn(q); }",
        "e41b07c",
        "5f0c1d2e-8a41-4be7-9c03-77d1aa20f6b4",
        "a9e02788-8419-12da-2dab-75aa04a659ed",
        "177, 205, 120, 89, 167, 95",
        "16,36,55,5,9,80,35,70,7",
        "30,6,13,43,23,7,44,42,30,7,31,35",
        '    d[t] = _copy_immutable\nt = getattr(types, "CodeType", None)\n'
        "if t is not None:\n    d[t] = _copy_immutable",
        "\nimport sys as _sys\n",
    ],
)
def test_text_that_nobody_encrypted_is_not_confidently_changed(text):
    result = crack(text)
    assert not result.confident or result.best.plaintext == text


@pytest.mark.parametrize(
    "code",
    [
        "    if extra_xdgs:\n        xdgs = (xdgs or []) + extra_xdgs",
        '    log(f"MAX_OPEN_FILES: {MAX_OPEN_FILES!r}")\n    sys.exit(1)',
        "        self._dbgwarnfmt_impl = self._owner._dbgwarnfmt_impl",
        "        ns = meta.__prepare__(name, bases, **kwds)\n    else:\n        ns = {}\n    return meta, ns, kwds",
        "    raise KeyError('no option %s' % optn, optn)",
    ],
)
def test_source_code_is_read_as_it_stands_or_through_its_key(code):
    assert crack(code).best.steps == ()
    assert crack(shift(code, 9)).best.plaintext == code


@pytest.mark.parametrize("secret", ["bWVldCBtZSBieSB0aGUgb2xkIGJyaWRnZQ==", "zrrg zr ol gur byq oevqtr"])
@pytest.mark.parametrize(
    "code", ['def main():\n    note = "%s"\n    print(note)', "x = decode('%s');", '{"note":"%s"}']
)
def test_a_string_inside_source_code_is_read_and_the_code_is_left(code, secret):
    assert read(code % secret) == code % "meet me by the old bridge"


@pytest.mark.parametrize("sizes", [(3, 7), (1, 9)], ids=repr)
def test_groups_of_uneven_size_are_no_words(sizes):
    chance, letters, groups = random.Random(2), RUN_ON, []
    while letters:
        size = chance.randint(*sizes)
        letters, groups = letters[size:], [*groups, letters[:size]]
    assert read(MIXED.encrypt(" ".join(groups))) == " ".join(groups)


@pytest.mark.parametrize(
    ("plain", "alphabet", "crib"),
    [
        ("KAPININ ANAHTARI ILIK SUYUN ALTINDA DURUYOR", "tr", "ILIK"),
        ("Kapının anahtarı ılık suyun altında duruyor", "tr", "ILIK"),
        ("Ο δρόμος προς το λιμάνι είναι κλειστός", "el", "προς"),
        ("Ο δρόμος προς το λιμάνι είναι κλειστός", "el", "ΠΡΟΣ"),
        ("Das Haus steht am Ende der Straße", "latin", "STRASSE"),
        ("DAS HAUS STEHT AM ENDE DER STRASSE", "latin", "Straße"),
        ("Ключ лежит под камнем", RUSSIAN, "КЛЮЧ"),
    ],
)
def test_a_crib_fits_in_any_case(plain, alphabet, crib):
    assert crack(Caesar(5, alphabet).encrypt(plain), crib=crib).best.steps == (Caesar(5, alphabet),)


def test_every_candidate_has_every_crib(cli):
    secret = Vigenere("oak").encrypt("wait by the old mill")
    candidates = crack(secret, language="english", crib=["mill", "Wait"]).candidates
    assert candidates[0].plaintext == "wait by the old mill"
    assert all("mill" in each.plaintext and "wait" in each.plaintext for each in candidates)
    assert cli("crack", "-l", "en", "--crib", "mill", "--crib", "wait", input=secret).stdout == b"wait by the old mill"


def test_pins_work_on_a_tiny_text():
    assert crack("Qz vxmm", pin="q=g,z=o,v=w").best.plaintext.startswith("Go w")


def test_a_pin_outside_the_braces_is_applied():
    candidates = crack("zzz{" + shift("under_the_stone", 4) + "}", language="en", pin="z=b").candidates
    assert candidates and all(each.plaintext.startswith("bbb") for each in candidates)


@pytest.mark.parametrize("effort", [0, 101, 1.5, "2", True])
def test_effort_has_limits(effort):
    with pytest.raises(unshift.UnshiftError, match="1 to 100"):
        crack("abc", effort=effort)


def test_more_effort_does_more_work():
    from unshift.cracking import crack_with
    from unshift.search.constraints import Constraints
    from unshift.search.workers import Workers

    def reports(effort):
        heard = []
        noise = "".join(random.Random(3).choices(A_TO_Z, k=60))
        crack_with(noise, Constraints("substitution", "en", effort=effort), Workers(lambda *news: heard.append(news)))
        return len(heard)

    assert reports(3) > 1.5 * reports(1)


@pytest.mark.parametrize("key", [-9, 3, 30, 1000])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.b32encode])
def test_a_base_is_found_under_a_shift_of_its_code_points(encode, key):
    plain = "The ferry leaves the north pier at seven."
    result = crack("".join(chr(byte + key) for byte in encode(plain.encode())))
    assert (result.best.plaintext, result.confident) == (plain, True)

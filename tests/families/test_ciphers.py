import base64
import pickle
import unicodedata

import pycipher
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_TO_Z, RUSSIAN, SENTENCES, shift

import unshift
from unshift import Affine, Alphabet, Atbash, Autokey, Beaufort, Caesar, Substitution, Vigenere
from unshift.catalog import from_options
from unshift.ciphers.running import look_up

CAPITALS = st.text(A_TO_Z.upper(), max_size=60)
WORDS = st.text(A_TO_Z, min_size=1, max_size=12)
TRICKY = st.text("abzAZ 09{}\r\nяЯйиñn\u0301\u0306\u0303İıßς密🙂", max_size=40)
EVERY_KIND = [
    Caesar(3),
    Caesar(17, digits="shift"),
    Caesar(5, "ru"),
    Caesar(4, "es", scope="braces"),
    Caesar(9, "tr"),
    Caesar(2, "abc123🙂"),
    unshift.Rot5(),
    unshift.Rot13(),
    unshift.Rot18(),
    unshift.Rot47(),
    Atbash("el"),
    Affine(7, 3, "de"),
    Substitution("zebras"),
    Vigenere("lemon"),
    Vigenere("31415", advance="all"),
    Vigenere("ключ", "ru", advance="all"),
    Beaufort("año", "es"),
    Autokey("queen"),
    Autokey("queen", advance="all", scope="braces"),
]


def nfc(text):
    return unicodedata.normalize("NFC", text)


@given(CAPITALS, WORDS, st.integers(0, 25), st.sampled_from([1, 3, 5, 7, 9, 11, 15, 25]), st.permutations(A_TO_Z))
def test_ciphers_agree_with_pycipher(text, word, b, a, order):
    digits = [ord(letter) % 10 for letter in word]
    for ours, theirs in [
        (Caesar(b), pycipher.Caesar(b)),
        (unshift.Rot13(), pycipher.Rot13()),
        (Atbash(), pycipher.Atbash()),
        (Affine(a, b), pycipher.Affine(a, b)),
        (Vigenere(word), pycipher.Vigenere(word)),
        (Vigenere("".join(map(str, digits))), pycipher.Gronsfeld(digits)),
        (Beaufort(word), pycipher.Beaufort(word)),
        (Autokey(word), pycipher.Autokey(word)),
        (Substitution("".join(order)), pycipher.SimpleSubstitution("".join(order))),
    ]:
        assert ours.encrypt(text) == theirs.encipher(text)
        assert ours.decrypt(text) == theirs.decipher(text)


@pytest.mark.parametrize(
    ("cipher", "plain", "secret"),
    [
        (Caesar(27), "yz", "za"),
        (Caesar(-1), "yz", "xy"),
        (Caesar("D"), "Abc", "Def"),
        (Caesar("1" + "0" * 5000), "a", chr(ord("a") + pow(10, 5000, 26))),
        (Caesar(-3, digits="shift"), "B 0129", "Y 7896"),
        (Caesar(1, scope="braces"), "a{a{a}a}a}a", "a{b{b}b}a}a"),
        (Caesar(1, "tr"), "Hh Iı İi", "Iı İi Jj"),
        (Caesar(1, "de"), "Üü ßẞ", "ẞß aA"),
        (Caesar(1, "el"), "Σοφός ω", "Τπχός α"),
        (Caesar("2", "abc123"), "cab 3 C", "2c1 b C"),
        (Caesar(1), "e\u0301e q\u0301", "e\u0301f q\u0301"),
        (unshift.Rot5(), "a 059", "a 504"),
        (unshift.Rot18(), "Room 409", "Ebbz 954"),
        (unshift.Rot47(), "Hi, 5!", "w:[ dP"),
        (Substitution("zebras"), "flee at once", "siaa zq lkba"),
        (Vigenere("bcd"), "a é\r\naa", "b é\r\ncd"),
        (Vigenere("bcd", advance="all"), "a\r\na e\u0301a", "b\r\nd e\u0301d"),
        (Autokey("b", advance="all"), "cc c", "de c"),
        (unshift.Reverse(), "ae\u0301\r\nb\r\n", "b\r\ne\u0301a\r\n"),
        (unshift.Hex(), "é!", "c3a921"),
    ],
)
def test_answers_worked_out_by_rule(cipher, plain, secret):
    assert cipher.encrypt(plain) == secret
    assert cipher.decrypt(secret) == plain
    assert cipher.encrypt(plain.encode()) == secret.encode()


@pytest.mark.parametrize("cipher", EVERY_KIND, ids=repr)
@given(text=TRICKY, cuts=st.lists(st.integers(0, 80)))
def test_chunks_and_normal_forms_change_nothing(cipher, text, cuts):
    whole = cipher.encrypt(text)
    data, edges = text.encode(), [0, *sorted(cuts), None]
    chunks = [data[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    assert b"".join(cipher.stream(chunks, decrypt=False)) == whole.encode()
    assert nfc(cipher.encrypt(unicodedata.normalize("NFD", text))) == nfc(cipher.encrypt(nfc(text))) == nfc(whole)
    assert nfc(cipher.decrypt(whole)) == nfc(text)


@pytest.mark.parametrize("cipher", [Caesar(3), Caesar(3, "ru"), Vigenere("lemon", advance="all")], ids=repr)
@given(data=st.binary(max_size=40).filter(lambda data: b"\xcc" not in data))
def test_invalid_utf8_loses_no_byte(cipher, data):
    assert cipher.decrypt(cipher.encrypt(data)) == data


def test_bulk_routes_give_the_plain_answers():
    english, russian = (SENTENCES["en"] + "\n") * 500, (SENTENCES["ru"] + " ok—\n") * 500
    assert Caesar(3).encrypt(english + "é") == shift(english, 3) + "é"
    assert Caesar(30, "ru").encrypt(russian) == shift(russian, 30, RUSSIAN)
    letters = "".join(filter(str.isalpha, Vigenere("lemon").encrypt(english))).upper()
    assert letters == pycipher.Vigenere("lemon").encipher(english)
    by_position = "".join(shift(character, [1, 2, 3][at % 3]) for at, character in enumerate(english))
    assert Vigenere("bcd", advance="all").encrypt(english) == by_position


@given(st.binary(max_size=40))
def test_wrappers_agree_with_the_standard_library(data):
    assert unshift.Base64().encrypt(data) == base64.b64encode(data)
    assert unshift.Base64().decrypt(b" \n" + base64.urlsafe_b64encode(data).rstrip(b"=")) == data
    assert unshift.Base32().decrypt(base64.b32encode(data).lower().rstrip(b"=")) == data
    assert unshift.Hex().decrypt(data.hex(" ").upper().encode()) == data


@pytest.mark.parametrize("cipher", [*EVERY_KIND, unshift.Base64()], ids=repr)
def test_a_cipher_is_a_value(cipher):
    assert (
        pickle.loads(pickle.dumps(cipher))
        == cipher
        == eval(repr(cipher), {name: getattr(unshift, name) for name in unshift.__all__})
    )
    assert hash(from_options(**cipher.options())) == hash(cipher)
    assert cipher != Caesar(25)
    with pytest.raises(AttributeError):
        cipher.key = 1


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Caesar(2.5), "whole number"),
        (lambda: Caesar("ab"), "one letter"),
        (lambda: Caesar(1, "abca"), "repeats"),
        (lambda: Caesar(1, "ascii", digits="shift"), "digits"),
        (lambda: Alphabet("a"), "two letters"),
        (lambda: Affine(13, 1), "26"),
        (lambda: Vigenere(""), "empty"),
        (lambda: Vigenere("ключ"), "--alphabet ru"),
        (lambda: Vigenere("a", advance="words"), "letters, all"),
        (lambda: Beaufort("123"), "not in the alphabet"),
        (lambda: Substitution("a" + A_TO_Z[:-1]), 'lacks "z"'),
        (lambda: unshift.Rot47(scope="braces").encrypt("{N}"), "undone"),
        (lambda: unshift.Base64().decrypt("a!"), "not base64"),
    ],
)
def test_bad_keys_are_refused_with_the_reason(make, reason):
    with pytest.raises(ValueError, match=reason):
        make()


@pytest.mark.parametrize("length", [40_000, 40_001])
def test_a_large_chunk_is_looked_up_as_a_small_one_is(length):
    data = (bytes(range(256)) * 200)[ord("z") :][:length]
    shifts = [unshift.Caesar(key).encrypt(bytes(range(128))) + bytes(range(128, 256)) for key in range(26)]
    for table in [*shifts, bytes(range(256))[::-1]]:
        assert look_up(data, table) == data.translate(table)

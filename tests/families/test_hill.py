"""Hill's cipher, both ways."""

import pickle
import random
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import SENTENCES

from unshift import Alphabet, Hill, InvalidKey, UnshiftError
from unshift.catalog import from_options


@pytest.mark.parametrize(
    ("cipher", "plain", "expected"),
    [
        # The usual textbook examples.
        (Hill("3,3,2,5"), "HELP", "HIAT"),
        (Hill("GYBNQKURP"), "ACT CAT", "POH FIN"),
        (Hill("hill"), "short example", "apadj tftwlfj"),
        # The first letter of a pair gains the second.
        (Hill("1,1,0,1"), "Ab, 1 é cD!\r\n", "Bb, 1 é fD!\r\n"),
        (Hill("1,1,0,1"), "be\u0301c", "de\u0301c"),
        (Hill("1,1,0,1", "ru"), "Яб еб", "Аб ёб"),
        (Hill("1,1,0,1", scope="braces"), "bb{bb}", "bb{cb}"),
    ],
)
def test_known_answers(cipher, plain, expected):
    assert cipher.encrypt(plain) == expected
    assert cipher.decrypt(expected) == plain


@pytest.mark.parametrize(
    ("cipher", "plain", "padded"),
    [
        (Hill("hill"), "Run!\n", "Runx!\n"),
        (Hill("GYBNQKURP"), "STOP.", "STOPXX."),
        (Hill("1,1,0,1", "ru"), "мир", "миря"),
        (Hill("hill"), "12", "12"),
    ],
)
def test_padding_follows_the_last_letter(cipher, plain, padded):
    assert cipher.decrypt(cipher.encrypt(plain)) == padded


def test_letters_with_separate_accents_are_letters_of_their_alphabet():
    cipher = Hill("1,1,0,1", "ru")
    assert cipher.encrypt(normalize("NFD", SENTENCES["ru"])) == cipher.encrypt(SENTENCES["ru"])


def test_blocks_run_on_through_a_long_message():
    assert Hill("GYBNQKURP").encrypt("a ct." * 120_000) == "p oh." * 120_000


@given(st.integers(), st.sampled_from(["latin", "ru", "es", "ascii", "01"]))
def test_a_random_key_can_be_undone_and_restated(seed, name):
    alphabet = Alphabet(name)
    cipher = Hill(Hill.random_key(random.Random(seed), alphabet), alphabet)
    text = alphabet.letters * 2
    assert cipher.decrypt(cipher.encrypt(text)) == text != cipher.encrypt(text)
    assert from_options(**cipher.options()) == cipher == pickle.loads(pickle.dumps(cipher))


@pytest.mark.parametrize("key", ["7 8 11 11", "[[7, 8], [11, -15]]", "HILL", [7, 8, 11, 37], [(7, 8), (11, 11)]])
def test_ways_to_write_a_key(key):
    assert Hill(key).matrix == ((7, 8), (11, 11))


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("1,2,3,4", "determinant, 24, shares a factor with 26"),
        ("13,0,0,1", "determinant"),
        ("1,2,3", "4 or 9"),
        ("lemon", "4 or 9"),
        ("1,2,x,4", "not a whole number"),
        ("ключ", "--alphabet"),
        ("", "empty"),
        (None, "not a whole number"),
    ],
)
def test_bad_keys_are_refused_with_the_reason(key, reason):
    with pytest.raises(InvalidKey, match=reason):
        Hill(key)


def test_a_text_that_fills_no_blocks_is_refused():
    with pytest.raises(UnshiftError, match="5 letters do not fill blocks of 2"):
        Hill("hill").decrypt("ab cde")

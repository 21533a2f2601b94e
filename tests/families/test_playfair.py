import pickle
import random

import pycipher
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_TO_Z

from unshift import Alphabet, InvalidKey, Playfair, UnshiftError
from unshift.catalog import from_options

NO_J = A_TO_Z.replace("j", "")
PAIRS = st.lists(st.permutations(NO_J.upper()).map(lambda letters: letters[0] + letters[1]), max_size=30).map("".join)


@given(PAIRS, st.permutations(NO_J).map("".join))
def test_it_agrees_with_pycipher(text, square):
    assert Playfair(square).encrypt(text) == pycipher.Playfair(square).encipher(text)
    assert Playfair(square).decrypt(text) == pycipher.Playfair(square).decipher(text)


def test_the_textbook_example():
    cipher = Playfair("Playfair example")
    assert cipher.square == "playfirexmbcdghknoqstuvwz"
    assert cipher.encrypt("HIDETHEGOLDINTHETREESTUMP") == "BMODZBXDNABEKUDMUIXMMOUVIF"


@pytest.mark.parametrize(
    ("text", "read_back"),
    [
        ("Hello, Jim!", "Helxlo, IXim!"),
        ("xx", "xqxq"),
        ("a a\r\n", "ax ax\r\n"),
        ("Aa", "AXax"),
        ("ij", "ixix"),
        ("café 12 e\u0301j\u0301o", "café 12 e\u0301j\u0301o"),
        ("", ""),
    ],
)
def test_fillers_stay_in_and_other_characters_stay_put(text, read_back):
    cipher = Playfair("monarchy")
    assert cipher.decrypt(cipher.encrypt(text)) == read_back


def test_a_whole_square_may_lack_another_letter():
    cipher = Playfair(A_TO_Z.replace("q", ""))
    assert cipher.encrypt("ij xx") == "jf yvyv"
    with pytest.raises(UnshiftError, match="Q, which the square lacks"):
        cipher.encrypt("quay")


@pytest.mark.parametrize(("text", "reason"), [("ABC", "odd number"), ("AB CC", "CC is one letter twice")])
def test_a_text_that_it_cannot_have_made_is_refused(text, reason):
    with pytest.raises(UnshiftError, match=reason):
        Playfair("monarchy").decrypt(text)


def test_any_letter_can_share_the_cell_of_the_one_before_it():
    cipher = Playfair(A_TO_Z[:25], dialect="merged")
    assert (cipher.encrypt("AZ"), cipher.decrypt("EU"), cipher.decrypt("ZA")) == ("EU", "AY", "UE")


def test_doubled_letters_can_be_left_unparted():
    cipher = Playfair(NO_J, dialect="doubles")
    assert (cipher.encrypt("eel"), cipher.decrypt("aanv")) == ("aanv", "eelx")


@pytest.mark.parametrize("key", ["", " ", "r2d2", "ключ", 5, None])
def test_bad_keys_are_refused(key):
    with pytest.raises(InvalidKey):
        Playfair(key)


def test_it_is_a_value():
    cipher = Playfair(Playfair.random_key(random.Random(1), Alphabet()), dialect="doubles", scope="braces")
    assert from_options(**cipher.options()) == cipher == pickle.loads(pickle.dumps(cipher))


@pytest.mark.parametrize(
    ("plaintext", "read"),
    [
        ("BALXL OONX", "BALL OON"),
        ("THE NEXT ONE", "THE NEXT ONE"),
        ("foxqxy", "foxxy"),
        ("BALXL OONSA REUPX", "BALLO ONSAR EUP"),
        ("", ""),
    ],
)
def test_the_model_reads_it_without_fillers(plaintext, read):
    assert Playfair("monarchy").as_read(plaintext) == (read, 0)

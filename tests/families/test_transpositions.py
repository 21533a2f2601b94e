"""Rail fence, columnar and block permutation, both ways."""

import pickle
import random
from unicodedata import normalize

import pycipher
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import LONG, SHORT

from unshift import Alphabet, Columnar, InvalidKey, Permutation, RailFence, UnshiftError
from unshift.catalog import from_options

LETTERS = "".join(filter(str.isalpha, LONG)).upper()
ranks = st.integers(1, 12).flatmap(lambda width: st.permutations(range(1, width + 1)))
moves = st.sampled_from(["all", "letters"])
ciphers = st.one_of(
    st.builds(RailFence, st.integers(1, 12), st.integers(-30, 30), moves=moves),
    st.builds(Columnar, ranks, moves=moves),
    st.builds(Permutation, ranks, moves=moves),
)


@pytest.mark.parametrize("rails", [2, 3, 4, 7, 20])
def test_a_rail_fence_agrees_with_pycipher(rails):
    assert RailFence(rails).encrypt(LETTERS) == pycipher.Railfence(rails).encipher(LETTERS)


@given(st.integers(2, 9), st.integers(0, 20), st.integers(0, 40))
def test_an_offset_is_a_zigzag_begun_with_blanks(rails, offset, count):
    with_blanks = pycipher.Railfence(rails).encipher("-" * offset + LETTERS[:count], keep_punct=True)
    assert RailFence(rails, offset).encrypt(LETTERS[:count]) == with_blanks.replace("-", "")


@pytest.mark.parametrize("word", ["zebra", "balloon", "Ab", "counterrevolutionary"])
def test_a_columnar_agrees_with_pycipher(word):
    assert Columnar(word).encrypt(LETTERS) == pycipher.ColTrans(word).encipher(LETTERS)


@pytest.mark.parametrize("word", ["zebra", "balloon", "counterrevolutionary"])
def test_a_permutation_is_a_columnar_in_each_block(word):
    blocks = (LETTERS[start : start + len(word)] for start in range(0, len(LETTERS), len(word)))
    assert Permutation(word).encrypt(LETTERS) == "".join(map(pycipher.ColTrans(word).encipher, blocks))


@pytest.mark.parametrize(
    ("cipher", "plain", "expected"),
    [
        (Columnar(2), "one two\n", "oeton w\n"),
        (Columnar(2, moves="letters"), "a1, b_2!\r\n", "ab, 1_2!\r\n"),
        (Permutation("2,1"), "a\r\nbc\r\n", "\r\nacb\r\n"),
        (Permutation("2,1"), normalize("NFD", "éaöb"), normalize("NFD", "aébö")),
        (Permutation("2,1"), "мир🙂", "им🙂р"),
        (Permutation("2,1", scope="braces"), "ab{cdef} {gh}", "ab{dcfe} {hg}"),
        (RailFence(50), "short", "short"),
    ],
)
def test_what_moves(cipher, plain, expected):
    assert cipher.encrypt(plain) == expected
    assert cipher.decrypt(expected) == plain


@given(ciphers, st.text("ab 1,\r\n\u0301я🙂", max_size=40))
def test_decrypting_undoes_encrypting(cipher, text):
    assert cipher.decrypt(cipher.encrypt(text + "\n")) == text + "\n"


def test_a_line_break_that_moves_to_the_end_is_not_taken_for_a_final_one():
    assert Columnar("2,1").encrypt("ab\nc") == "bca\n\r"
    assert Columnar("2,1").decrypt("bca\n\n") == "ab\nc\n"
    with pytest.raises(UnshiftError, match="could not be undone"):
        Columnar("2,1", scope="braces").encrypt("{ab\nc}")


@pytest.mark.parametrize("moves", ["all", "letters"])
def test_a_message_of_many_chunks(moves):
    text = "e\u0301\r\nab" * 120_000
    expected = {"all": "\r\ne\u0301ba" * 120_000, "letters": "a\r\ne\u0301e\u0301b\r\nba" * 60_000}
    assert Permutation("2,1", moves=moves).encrypt(text) == expected[moves]


@given(ciphers, st.integers(0, 60))
def test_the_order_tells_where_each_character_came_from(cipher, count):
    assert "".join(LETTERS[place] for place in cipher.order(count)) == cipher.encrypt(LETTERS[:count])


@given(ciphers)
def test_options_and_pickles_give_the_same_cipher(cipher):
    assert from_options(**cipher.options()) == cipher == pickle.loads(pickle.dumps(cipher))


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("Tea pot", (5, 2, 1, 4, 3, 6)),
        ("2, 0, 1", (3, 1, 2)),
        ("3 1 2", (3, 1, 2)),
        ("ёжае", (3, 4, 1, 2)),
        ("złm", (3, 1, 2)),
        ("féa", (3, 2, 1)),
    ],
)
def test_ways_to_write_ranks(key, expected):
    assert Columnar(key).ranks == Permutation(key).ranks == expected


def test_a_key_is_given_at_its_simplest():
    assert Columnar("abcd").options() == {"cipher": "columnar", "key": "4"}
    assert RailFence(3, 4).options() == {"cipher": "railfence", "key": "3"}


def test_digits_run_together():
    assert Permutation("312").ranks == (3, 1, 2)
    assert "write 3,1,2" in Columnar("312").key_warning("312")


@pytest.mark.parametrize(
    ("cipher", "key", "reason"),
    [
        ("railfence", "0", "too few rails"),
        ("railfence", "9" * 5000, "too many rails"),
        ("railfence", "three", "whole numbers"),
        ("railfence", "3,1,2", "whole numbers"),
        ("columnar", "", "empty"),
        ("columnar", "-2", "too few columns"),
        ("columnar", "2,2,1", "repeats the rank 2"),
        ("columnar", "1,2,5", "out of range"),
        ("columnar", "1,b", "not a rank"),
        ("columnar", "key!", "not a letter"),
        ("permutation", "4", "out of range"),
        ("permutation", "-21", "one number"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_keys_are_refused_with_the_reason(cipher, key, reason):
    with pytest.raises(InvalidKey, match=reason):
        from_options(cipher, key)


def test_an_unknown_value_of_moves_is_refused():
    with pytest.raises(UnshiftError, match="all, letters"):
        RailFence(3, moves="words")


@pytest.mark.parametrize("kind", [RailFence, Columnar, Permutation])
def test_a_random_key_changes_the_text(kind):
    for seed in range(30):
        assert from_options(kind.name, kind.random_key(random.Random(seed), Alphabet())).encrypt(SHORT) != SHORT

from itertools import pairwise

import pytest
import secretpy
from hypothesis import given
from hypothesis import strategies as st

from unshift import Codepoint, Progressive, UnshiftError, Xor
from unshift.catalog import from_options

CIPHERS = [
    Codepoint(3),
    Codepoint(-40, wrap=95),
    Codepoint(18, wrap=128, dialect="line"),
    Progressive(4, 7),
    Progressive(-5, -1, "ascii", advance="all"),
    Xor("key"),
    Xor("0x0a6b", dialect="line"),
]


@pytest.mark.parametrize(
    ("cipher", "plain", "secret"),
    [
        (Codepoint(3), "Hi you.\r\nя\n", "Kl#|rx1\r\nђ\n"),
        (Codepoint(10, wrap=95), "z é\t", "%*é\t"),
        (Codepoint(18, wrap=128, dialect="line"), "axe\n", "s\nw\n"),
        (Progressive(0, 1), "aa, aaz", "ab, cdd"),
        (Progressive(1, 2, advance="all"), "A a", "B f"),
        (Xor("0x0102"), "Hi\0\0", "Ik\1\2"),
        (Xor("  "), "Hi\n", "hI*"),
        (Xor("0x20", dialect="line"), "Hi\r\n", "hI\r\n"),
    ],
)
def test_answers_worked_out_by_rule(cipher, plain, secret):
    assert cipher.encrypt(plain) == secret
    assert cipher.decrypt(secret) == plain


def test_trithemius_agrees_with_secretpy():
    plain = "thequickbrownfoxjumpsoverthelazydog"
    assert Progressive(0, 1).encrypt(plain) == secretpy.Vigenere().encrypt(plain, "abcdefghijklmnopqrstuvwxyz")


@pytest.mark.parametrize("cipher", CIPHERS, ids=repr)
@given(text=st.text("axZ é€\r\n"), cuts=st.lists(st.integers(0, 30)))
def test_chunks_change_nothing(cipher, text, cuts):
    data = text.encode()
    chunks = [data[start:end] for start, end in pairwise([0, *sorted(cuts), len(data) + 30])]
    assert b"".join(cipher.stream(chunks, decrypt=False)) == cipher.encrypt(data)


@pytest.mark.parametrize("cipher", [Progressive(4, 7), Xor("lemon")], ids=repr)
def test_a_key_found_in_the_middle_is_turned_back(cipher):
    skipped, plain = b"Seven ships", b"left at dawn"
    whole = cipher.from_the_start(lambda: [skipped]).decrypt(skipped + cipher.encrypt(plain))
    assert whole.endswith(plain)


@pytest.mark.parametrize("cipher", CIPHERS, ids=repr)
def test_a_cipher_is_a_value(cipher):
    assert from_options(**cipher.options()) == cipher == eval(repr(cipher), globals())


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda: Codepoint("x"), "whole number"),
        (lambda: Codepoint(3, wrap=94), "choose from none, 95, 128"),
        (lambda: Codepoint(-40).encrypt("a b"), "no character"),
        (lambda: Codepoint(-22).encrypt("a b"), "into a line end"),
        (lambda: from_options("progressive", "3"), "a start and a step"),
        (lambda: Xor(""), "empty"),
        (lambda: Xor("0x123"), "two digits for each byte"),
    ],
)
def test_refusals_name_the_cause(act, reason):
    with pytest.raises(UnshiftError, match=reason):
        act()


def test_xor_takes_any_bytes(cli):
    assert cli("decrypt", "-c", "xor", "-k", "0xff", input=b"\xb7\x96\xff\x00").stdout == b"Hi\x00\xff"

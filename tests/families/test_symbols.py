import pickle
import random

import pycipher
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_TO_Z, SENTENCES

from unshift import Alphabet, InvalidKey, Symbols, UnshiftError
from unshift.catalog import from_options

NUMBERS = "e=12 e=45 t=20 m=13 a=10"
FAMILY = "👩‍👩‍👧"


@pytest.mark.parametrize(
    ("key", "dialect", "text", "written"),
    [
        (NUMBERS, "usual", "meet me, at 2!\r\n", "13 12 45 20 / 13 12 , / 10 20 / 2 !\r\n"),
        (NUMBERS, "joined", "meet me!", "13124520 1312!"),
        ("e=; e=K t=k m==", "usual", "meet me.", "=;Kk =;."),
        ("e=; t=k m=+", "separated", "meet me", "+ ; ; k / + ;"),
        (f"a=👍 b=👍🏽 c={FAMILY} d=🇸🇪 e=🇪🇸", "usual", "abc de", f"👍👍🏽{FAMILY} 🇸🇪🇪🇸"),
        ("a=1 b=11 _=0", "usual", "ab a", "1 11 0 1"),
        ("д=ᚠ а=ᚢ", "usual", "да", "ᚠᚢ"),
    ],
)
def test_both_ways(key, dialect, text, written):
    cipher = Symbols(key, dialect=dialect)
    assert cipher.encrypt(text) == cipher.encrypt(text.upper()) == written
    assert cipher.decrypt(written) == text


@pytest.mark.parametrize(
    "text",
    [
        "13-12-45-20 13-12",
        "13,12,45,20 / 13,12",
        "13, 12, 45, 20 | 13, 12",
        "13 12 45 20   13 12",
        "13/12/45/20 13/12",
        "13.12.45.20..13.12",
        "13124520 1312",
    ],
)
def test_any_separators_are_read(text):
    assert Symbols(NUMBERS).decrypt(text + "\n") == "meet me\n"


def test_what_the_key_lacks_stays():
    assert Symbols(NUMBERS).decrypt("13 120 45 99 20") == "m120e99t"
    assert Symbols("a=👍").decrypt("👍🏽👍?") == "👍🏽a?"


@given(st.text(A_TO_Z.replace("j", ""), min_size=6), st.permutations(A_TO_Z.replace("j", "")))
def test_it_reads_pycipher_s_polybius_square_in_groups(text, square):
    digits = pycipher.PolybiusSquare("".join(square), chars="12345").encipher(text)
    key = " ".join(f"{letter}={place // 5 + 1}{place % 5 + 1}" for place, letter in enumerate(square))
    assert Symbols(key).decrypt(" ".join(digits[at : at + 5] for at in range(0, len(digits), 5))) == text


@given(st.text("abez 019.,-'\n", max_size=30), st.integers(0, 99))
def test_a_random_key_undoes_itself(text, seed):
    cipher = Symbols(Symbols.random_key(random.Random(seed), Alphabet()))
    assert cipher.decrypt(cipher.encrypt(f"the end {text}")) == f"the end {text}"
    assert from_options(**cipher.options()) == cipher == pickle.loads(pickle.dumps(cipher))


def test_a_random_key_suits_the_alphabet():
    cipher = Symbols(Symbols.random_key(random.Random(1), Alphabet("ru")))
    assert cipher.decrypt(cipher.encrypt(SENTENCES["ru"])) == SENTENCES["ru"].lower()


@pytest.mark.parametrize(("text", "reason"), [("tea", 'no symbol for "a"'), ("tee;", "would read as a symbol")])
def test_a_text_that_could_not_come_back_is_refused(text, reason):
    with pytest.raises(UnshiftError, match=reason):
        Symbols("t=; e=8").encrypt(text)


@pytest.mark.parametrize("key", ["", "e", "e=", "=1", "12=e", "e=1 t=1", "?=1", 5])
def test_bad_keys_are_refused(key):
    with pytest.raises(InvalidKey):
        Symbols(key)


def test_joined_symbols_need_one_width():
    with pytest.raises(InvalidKey, match="different lengths"):
        Symbols("a=1 b=11", dialect="joined")


def test_cells_pair_each_symbol_with_its_letter():
    cells = Symbols(NUMBERS).cells("13 12 / 10 20 !")
    assert cells == [("13", "m"), ("12", "e"), (" ", " "), ("10", "a"), ("20", "t"), ("!", "!")]

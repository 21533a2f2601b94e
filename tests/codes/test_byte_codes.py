import base64
import html
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshift import Base32, Base58, Base64, Base85, Binary, Decimal, Hex, Html, Octal, Reverse, UnshiftError, Url, Xor
from unshift.catalog import from_options

KINDS = [Binary, Octal, Decimal, Base58, Base85, Url, Html, Base64, Base32, Hex]
DIALECTS = [Binary(marks="xQ"), Binary(dialect="7"), Base85(dialect="rfc1924"), Url(dialect="form")]
CODES = [*(kind() for kind in KINDS), *DIALECTS]
SENTENCE = "Leave the boat by the third willow, and walk."


@pytest.mark.parametrize(
    ("code", "plain", "written"),
    [
        (Binary(), "Hi!", "01001000 01101001 00100001"),
        (Binary(dialect="7", marks=".#"), "H!", "#..#... .#....#"),
        (Octal(), "Hi!", "110 151 41"),
        (Decimal(), "Hé", "72 195 169"),
        (Decimal(dialect="codepoints"), "Hé", "72 233"),
        (Base58(), "Hello World!", "2NEpo7TZRRrLZSi2U"),
        (Base85(), "Man ", "9jqo^"),
        (Url(), "a/é!", "a%2F%C3%A9%21"),
        (Html(), "é\1\x92", "&#233;&#1;\x92"),
    ],
)
def test_textbook_answers(code, plain, written):
    assert code.encrypt(plain) == written
    assert code.decrypt(written) == plain
    assert from_options(**code.options()) == code


@pytest.mark.parametrize(
    ("code", "written", "plain"),
    [
        (Binary(), "1001000,1101001,100001\r\n", "Hi!"),
        (Binary(), "0b1001000 0b1101001", "Hi"),
        (Binary(), "0100 1000 0110 1001", "Hi"),
        (Binary(), "100100011010010100001", "Hi!"),
        (Binary(), "100100001101001", "Hi"),
        (Binary(), "10000101111 100000 10000101111", "Я Я"),
        (Octal(), r"\110\151\041", "Hi!"),
        (Octal(), "110151041", "Hi!"),
        (Decimal(), "[72, 105, 33]", "Hi!"),
        (Decimal(), "7210533", "Hi!"),
        (Decimal(), "072105033010", "Hi!\n"),
        (Decimal(), "1071 32 55357 56832", "Я 😀"),
        (Decimal(), "[-61, -87, 116, -61, -87]", "été"),
        (Decimal(), "72-105-33", "Hi!"),
        (Decimal(), "72 - 105 - 33", "Hi!"),
        (Hex(), "48 a 69 9", "H\ni\t"),
        (Hex(), "0x48,0xa,0x69,0xd", "H\ni\r"),
        (Hex(), "4 8 6 9", "Hi"),
        (Hex(), "0x9 0xa", "\t\n"),
        (Hex(), r"b'H\151\0\v\x21'", "Hi\0\v!"),
        (Base64(), "SA==\naQ==IQ==", "Hi!"),
        (Base32(), "JA====== NE======", "Hi"),
        (Html(), "It&#146;s &#000000072;i &copy 5 &#xD800;", "It’s Hi © 5 &#xD800;"),
        (Hex(), "48;69-21", "Hi!"),
        (Hex(), "{0x48, 0x69}", "Hi"),
        (Hex(), "b'4869'\n", "Hi"),
        (Hex(), r"b'H\x69\n'", "Hi\n"),
        (Base64(), r"b'SGkh\n'", "Hi!"),
        (Base64(), "“SGkh”", "Hi!"),
        (Base32(), '"JBUSC==="', "Hi!"),
        (Base85(), "<~9jq\r\no^~>\n", "Man "),
        (Base85(), "Xk~0{Zv", "hello"),
        (Html(), "&#x48;&#105 &eacute;&amp;lt; &nosuch;", "Hi é&lt; &nosuch;"),
    ],
)
def test_dialects_are_read(code, written, plain):
    assert code.decrypt(written) == plain


@given(st.binary(max_size=40))
def test_codes_agree_with_the_standard_library(data):
    assert Base85().decrypt(base64.a85encode(data, adobe=True, wrapcol=9)) == data
    assert Base85(dialect="rfc1924").decrypt(repr(base64.b85encode(data)).encode()) == data
    assert Url().decrypt(quote(data).encode()) == data
    assert Html().decrypt(html.escape(data.decode("latin-1"))) == data.decode("latin-1")
    assert Hex().decrypt(repr(b"\0" + data).encode()) == b"\0" + data


@pytest.mark.parametrize("code", [code for code in CODES if code not in (Html(), Binary(dialect="7"))], ids=repr)
@given(data=st.binary(max_size=40))
def test_any_bytes_come_back(code, data):
    assert code.decrypt(code.encrypt(data)) == data


def test_bytes_that_are_not_text_pass_through_a_string():
    assert Hex().encrypt(Xor("0xff").encrypt("Hi")) == "b796"
    assert Xor("0xff").decrypt(Hex().decrypt("b796")) == "Hi"


@pytest.mark.parametrize("code", CODES, ids=repr)
def test_a_text_or_its_opening_suggests_a_dialect_that_reads_it(code):
    for plain in (SENTENCE, SENTENCE * 100):
        written = code.encrypt(plain)
        for length in (1301, 1302, 1303):
            assert plain in readings(code.worth_trying(written[:length]), written)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind is not Html])
def test_a_code_may_hold_bytes_that_are_not_text(kind):
    data = Xor("0xa10c77").encrypt(SENTENCE.encode())
    written = kind().encrypt(data)
    assert data in readings(kind.worth_trying(written.decode()), written)


def readings(guesses, written):
    for code, _ in guesses:
        try:
            yield code.decrypt(written)
        except UnshiftError:
            continue


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", [SENTENCE, "WKHERDWLVJRQHQRZ", "50% & more", "70 80 90 100", "a bad face", ""])
def test_ordinary_text_suggests_no_code(kind, text):
    assert not list(kind.worth_trying(text))


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda: Binary().decrypt("0100100001"), "10 bits"),
        (lambda: Binary().decrypt("xQxxQxxx"), "--marks"),
        (lambda: Binary(dialect="7").encrypt("é"), "only ASCII"),
        (lambda: Octal().decrypt("110 158"), '"8" stands for nothing'),
        (lambda: Decimal().decrypt("72 9999999"), "no character"),
        (lambda: Decimal().decrypt("7" * 9001), "do not part"),
        (lambda: Base58().decrypt("RK0"), "'0'"),
        (lambda: Base58().decrypt("2" * 20000), "16 KiB"),
        (lambda: Base85().decrypt("9jqo^9"), "missing or extra"),
        (lambda: Hex().decrypt("41f 20 440"), "not whole bytes"),
        (lambda: Base85().decrypt("uuuuu"), "overflow"),
        (lambda: Html().encrypt(b"\xff"), "not UTF-8"),
    ],
)
def test_refusals_name_the_cause(act, reason):
    with pytest.raises(UnshiftError, match=reason):
        act()


def test_reversing_the_letters_leaves_the_rest_in_place():
    assert Reverse(moves="letters").decrypt("mo, Ti2H!\n") == "H2, iTom!\n"


def test_tokens_stand_beside_their_characters():
    assert Decimal().tokens("72, 105") == [("72", "H"), ("105", "i")]
    assert Hex().tokens("0x48 0x69 0x2") == [("48", "H"), ("69", "i"), ("02", "\2")]
    assert Url().tokens("a%C3%A9") == [("a", "a"), ("%C3%A9", "é")]
    assert Binary().table()["A"] == "01000001"


@pytest.mark.parametrize("code", CODES, ids=repr)
@given(text=st.text() | st.text("01789 ,\nabxQzu'\"\\%&#;<~>=\udc80") | st.text("01 ") | st.text("0123456789 "))
def test_any_text_gives_a_result_or_a_refusal(code, text):
    assert all(cost >= 0 for _, cost in code.worth_trying(text))
    assert isinstance(code.tokens(text), list)
    try:
        assert isinstance(code.decrypt(text), str)
    except UnshiftError as error:
        assert "\n" not in str(error)

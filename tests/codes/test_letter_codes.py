import pickle

import pycipher
import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshift import A1Z26, Bacon, Braille, Morse, Multitap, Nato, Polybius, UnshiftError
from unshift.catalog import from_options

KINDS = [Morse, A1Z26, Polybius, Bacon, Multitap, Nato, Braille]
DIALECTS = [
    Morse(marks="10"),
    A1Z26("ru", dialect="from-0"),
    Polybius("zebra", dialect="tap", marks="VWXYZ"),
    Bacon(dialect="24", marks="-]"),
]
PANGRAM = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG"


@pytest.mark.parametrize(
    ("code", "plain", "written"),
    [
        (Morse(), "Hi Tom", ".... .. / - --- --"),
        (Morse(), "No 5?\r\nOk {é}\n", "-. --- / ..... ..--..\r\n--- -.- / { ..-.. }\n"),
        (Morse(marks="01"), "sos", "000 111 000"),
        (A1Z26(), "Hi, Tom's cat!", "8-9, 20-15-13'19 3-1-20!"),
        (A1Z26(), "I a be", "9 1 2-5"),
        (A1Z26("ru"), "Яма", "33-14-1"),
        (A1Z26(dialect="from-0"), "Zap", "25-0-15"),
        (Polybius(), "Hi Tom", "23 24 / 44 34 32"),
        (Polybius(marks="ADFGX"), "Hi", "DF DG"),
        (Polybius(dialect="tap"), "Jam", "25 11 32"),
        (Bacon(), "Hi Tom", "AABBB ABAAA / BAABB ABBBA ABBAA"),
        (Bacon(dialect="24"), "Kz", "ABAAB BABBB"),
        (Multitap(), "Hi Tom", "44 444 0 8 666 6"),
        (Nato(), "Ax 9", "Alfa X-ray / Nine"),
        (Morse(), "Déjà là", "-.. ..-.. .--- .--.- / .-.. .--.-"),
        (Morse(), "Gå på", "--. .--.- / .--. .--.-"),
        (Polybius(dialect="6x6"), "Fj 90", "16 24 / 66 53"),
        (Braille(), "1,250.a", "⠼⠁⠂⠃⠑⠚⠲⠰⠁"),
        (Braille(), "Hi Tom", "⠓⠊ ⠞⠕⠍"),
        (Braille(), "10a, 2z", "⠼⠁⠚⠰⠁⠂ ⠼⠃⠵"),
    ],
)
def test_textbook_answers(code, plain, written):
    assert code.encrypt(plain) == written
    assert code.decrypt(written) == plain.upper()
    assert "".join(meaning for _, meaning in code.tokens(written)) == plain.upper().replace("À", "Å")


def test_a_keyed_square_agrees_with_pycipher():
    expected = pycipher.PolybiusSquare("ZEBRACDFGHIKLMNOPQSTUVWXY", 5, "ABCDE").encipher("THEQUICKBROWNFOX")
    assert Polybius("zebra").decrypt(expected) == "THEQUICKBROWNFOX"


@pytest.mark.parametrize(
    ("code", "written", "plain"),
    [
        (Morse(), "···· ··   − −−− −−", "HI TOM"),
        (Morse(), "••••|••||_|___|__", "HI TOM"),
        (Morse(), "..../..//-/---/--/", "HI TOM"),
        (Morse(), ".... / .. // - / --- / --", "HI TOM"),
        (Morse(), "....x..xx-x---x--", "HI TOM"),
        (Morse(), ".... ..\r\n- --- --\r\n", "HI TOM\r\n"),
        (Morse(), "....\n..\n\n-\n---\n--\n", "HI TOM\n"),
        (Morse(), "…. .. / - —- —", "HI TOM"),
        (Morse(), "..-. { .... .. _ - --- -- }", "F{HI_TOM}"),
        (Morse(), "b'.... ..'", "HI"),
        (Morse(marks="🐟🐋"), "🐟🐟🐟🐟-🐟🐟 🐋-🐋🐋🐋-🐋🐋", "HI TOM"),
        (A1Z26(), "08 09  20 15 13.", "HI TOM."),
        (A1Z26(), "0809 201513", "HI TOM"),
        (A1Z26(), "8 9 0 20 15 13", "HI TOM"),
        (A1Z26(), "8,9;20,15,13;15,11", "HI TOM OK"),
        (A1Z26(), "8 9, 20 15 13", "HI, TOM"),
        (A1Z26(), "8_9 20_15_13", "HI TOM"),
        (A1Z26(), '"8-9," 20-15-13...', '"HI," TOM...'),
        (Polybius(), "2324 443432", "HI TOM"),
        (Polybius(), "23244 43432 3425\n", "HITOMOK\n"),
        (Polybius(), "2 3 2 4 / 4 4 3 4 3 2", "HI TOM"),
        (Polybius(), "2-3,2-4,{,4-4,_,3-4,3-2,}", "HI{T_OM}"),
        (Polybius(), "df dg / gg fg fd", "HI TOM"),
        (Polybius(), ".. ...  .. ....", "HI"),
        (Bacon(), "0011101000 100110111001100", "HI TOM"),
        (Bacon(), "aabb baba aaba abb", "HIT"),
        (Bacon(), "A A B B B A B A A A", "HI"),
        (Multitap(), "44-444 8-666-6", "HI TOM"),
        (Multitap(), "44 44408666 6", "HI TOM"),
        (Nato(), "ALPHA, juliet, Xray; niner, 4", "AJX; 94"),
        (Nato(), "HotelIndia TangoOscarMike", "HI TOM"),
        (Braille(), "⠠⠓⠊\u2800⠠⠠⠞⠕⠍", "HI TOM"),
        (Braille(), "⠦⠠⠠⠓⠊⠠⠄⠎⠦⠴ ⠼⠉⠲⠁⠙", '"HIS?" 3.14'),
        (Morse(dialect="french"), ".--. .--.-", "PÀ"),
        (Morse(dialect="nordic"), ".--.- / ... .", "Å SE"),
        (Polybius(dialect="6x6"), "AX DG / XX VF", "FJ 90"),
        (Braille(), "⠓ ⠊   ⠞ ⠕ ⠍", "HI TOM"),
    ],
)
def test_dialects_are_read(code, written, plain):
    assert code.decrypt(written) == plain


@pytest.mark.parametrize(
    "code",
    [
        *(kind() for kind in KINDS),
        Morse(marks="xo"),
        Morse(marks="-."),
        A1Z26(dialect="from-0"),
        Polybius(dialect="tap"),
        Polybius(marks="01234"),
        Polybius(dialect="6x6"),
        Bacon(dialect="24"),
        Bacon(marks="10"),
    ],
    ids=repr,
)
def test_a_text_or_its_opening_suggests_the_code_that_wrote_it(code):
    written = code.encrypt(" ".join([PANGRAM] * 100))
    for text in (code.encrypt(PANGRAM), written[:1301], written[:1302], written[:1303]):
        assert code in dict(code.worth_trying(text))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "text", ["Wait... no - yes. Or not.", "Bravo! The hotel is in India.", "1 2 3 4 5", "-- -- --", "", "x = a[1] + 22"]
)
def test_ordinary_text_suggests_no_code(kind, text):
    assert not list(kind.worth_trying(text))


def test_what_is_thrown_away_is_paid_for():
    def cost(text):
        return dict(A1Z26.worth_trying(text))[A1Z26()]

    assert cost("8-9-4-5 20-8-5 11-5-25") < cost("8;9;4;5 20;8;5 11;5;25") < cost("8;9;4;5 20;8  5|11;5;25")


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda: Morse().decrypt(".-.-.-.-.-.- ..."), r'"\.-\.-\.-\.-\.-\.-" stands for nothing'),
        (lambda: Morse().decrypt("ADA DD"), "--marks"),
        (lambda: Morse().encrypt("жук"), 'cannot write "ж"'),
        (lambda: Morse().encrypt("0" * 800_000), "over 4 MiB"),
        (lambda: Morse(marks="xx"), "2 different marks"),
        (lambda: A1Z26().decrypt("8 27"), '"27"'),
        (lambda: A1Z26().encrypt("room 5"), 'cannot write "5"'),
        (lambda: Polybius().decrypt("23 24 4"), '"4"'),
        (lambda: Polybius("k3y"), "not in the alphabet"),
        (lambda: Bacon().decrypt("AAAAB BBBBB"), '"BBBBB"'),
        (lambda: Bacon(dialect="25"), "choose from usual, 24"),
        (lambda: Nato().decrypt("Alfa Banana"), '"Banana"'),
    ],
)
def test_refusals_name_the_cause(act, reason):
    with pytest.raises(UnshiftError, match=reason):
        act()


def test_accents_that_a_code_lacks_are_dropped():
    assert A1Z26().decrypt(A1Z26().encrypt("Süße Fe\u0301e")) == "SUSSE FEE"


@pytest.mark.parametrize("code", [*(kind() for kind in KINDS), *DIALECTS], ids=repr)
def test_a_code_is_a_value(code):
    assert from_options(**code.options()) == code == pickle.loads(pickle.dumps(code)) == eval(repr(code), globals())


@pytest.mark.parametrize("kind", KINDS)
@given(words=st.lists(st.text("ABCDEFGHIKLMNOPQRSTUVWXYZ", min_size=2, max_size=9), min_size=3, max_size=6))
def test_words_come_back(kind, words):
    assert kind().decrypt(kind().encrypt(" ".join(words))) == " ".join(words)


@pytest.mark.parametrize("code", [*(kind() for kind in KINDS), *DIALECTS], ids=repr)
@given(text=st.text() | st.text(".-/ \n\r01259ABab{'\\]^⠁⠼⠠\udc80") | st.text("123 -"))
def test_any_text_gives_a_result_or_a_refusal(code, text):
    assert all(cost >= 0 for _, cost in code.worth_trying(text))
    assert isinstance(code.tokens(text), list)
    for act in (code.decrypt, code.encrypt):
        try:
            assert isinstance(act(text), str)
        except UnshiftError as error:
            assert "\n" not in str(error)

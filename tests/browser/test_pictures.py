"""Each cipher shows how it works, and a keyword can be given and is pointed out."""

import pytest

from .workbench import expect


def rows(table):
    return table.locator("tbody tr").evaluate_all("all => all.map(row => [...row.cells].map(it => it.textContent))")


def pieces(bench):
    return bench.drawing.get_by_role("list", name="The text, piece by piece").first.get_by_role("listitem")


def test_a_keyword_that_no_list_has_is_tried_and_named(bench):
    bench.encrypt("Look in the old oak", "playfair", "quillfeather")
    secret = bench.copied("result")
    bench.crack_as(secret)
    bench.page.unroute("**/api/crack")
    bench.press("More hints")
    bench.field("Keywords to try").fill("inkwell, Quillfeather")
    expect(bench.facts.filter(has_text="quillfeather")).to_be_visible()
    expect(bench.output).to_contain_text("in the old oak")
    expect(bench.drawing.locator(".keyword")).to_have_text(list("QUILFEATHR"))


def test_an_unsure_result_leads_to_the_keyword_field(bench):
    bench.crack_as("Oazz fz rjda", {"plaintext": "Meet me here", "confidence": 0.2, "steps": [{"cipher": "atbash"}]})
    bench.page.get_by_role("button", name="Try a keyword").press("Enter")
    expect(bench.field("Keywords to try")).to_be_focused()


def test_the_spaced_reading_of_a_playfair_drops_its_fillers(bench):
    bench.encrypt("See the green balloon at the little door of the mill", "playfair", "garden")
    bench.field("Groups").fill("5")
    secret = bench.copied("result")
    bench.choose_mode("Crack")
    bench.text.fill(secret)
    expect(bench.output).to_have_text("SEE THE GREEN BALLOON AT THE LITTLE DOOR OF THE MILL")
    bench.page.get_by_label("Restore the word breaks").uncheck()
    expect(bench.output).to_contain_text("X")


def test_a_slip_in_a_code_is_pointed_out(bench):
    bench.text.fill("13-5-5-20 13-5 1-20 20-8-5 15-12-4 2-18-9-4-7-5 1-20 41-15-15-14")
    expect(bench.notice).to_contain_text('"41"')


@pytest.mark.parametrize(
    ("cipher", "key", "plain", "expected"),
    [
        ("route", "3,spiral", "abcdefgh", [["a1", "b2", "c3"], ["d7", "e8", "f4"], ["g6", "h5"]]),
        ("skip", "3", "abcde", [["a1", "b3", "c5"], ["d2", "e4"]]),
        ("amsco", "cab", "abcdefghi", [["a", "bc", "d"], ["ef", "g", "hi"]]),
        ("myszkowski", "aba", "abcde", [["a", "b", "c"], ["d", "e"]]),
        ("bifid", "garden,3", "dogs", [["d", "o", "g"], ["1", "3", "1"], ["4", "5", "1"]]),
        ("adfgx", "cab,garden", "red", [["A", "F", "A"], ["X", "A", "G"]]),
    ],
)
def test_the_grid(bench, cipher, key, plain, expected):
    bench.encrypt(plain, cipher, key)
    assert rows(bench.drawing.get_by_role("group", name="The grid")) == expected


@pytest.mark.parametrize(
    ("cipher", "key", "keyword", "first"),
    [
        ("nihilist", "ad,garden", "GARDEN", "r13+12 a25"),
        ("checkerboard", "garden,2,6", "GARDEN", "r3"),
        ("trifid", "garden,1", "GARDEN", "r113r"),
        ("foursquare", "maple,garden", "MAPLEGARDEN", "reua"),
        ("quagmire", "g,,garden", "GARDEN", "rgq"),
        ("fractionated-morse", "garden", "GARDEN", "r.-.x"),
    ],
)
def test_the_keyword_is_marked_beside_the_text(bench, cipher, key, keyword, first):
    bench.encrypt("red", cipher, key)
    expect(bench.drawing.locator(".keyword")).to_have_text(list(keyword))
    expect(pieces(bench).first).to_have_text(first)


def test_pointing_at_a_pair_finds_each_letter_in_its_own_square(bench):
    bench.encrypt("be at", "foursquare", "maple,garden")
    pieces(bench).nth(1).hover()
    expect(bench.drawing.locator(".from")).to_have_text(["A", "T"])
    expect(bench.drawing.locator(".to")).to_have_text(["L", "P"])
    pieces(bench).first.locator("..").press("ArrowLeft")
    expect(bench.drawing.locator(".from")).to_have_text(["B", "E"])


def test_wide_pictures_fit_a_phone_and_pass_axe(bench):
    bench.page.set_viewport_size({"width": 375, "height": 800})
    for cipher in ("quagmire", "foursquare", "trifid", "adfgvx", "skip", "checkerboard", "jwt", "baudot"):
        bench.encrypt("Meet me at the old bridge", cipher)
        expect(bench.drawing).to_be_visible()
        assert bench.page.evaluate("document.documentElement.scrollWidth") <= 375, cipher
        assert bench.accessibility_findings() == [], cipher


@pytest.mark.parametrize(
    ("cipher", "plain", "expected"),
    [
        ("base45", "AB", ["AB41 42BB8"]),  # RFC 9285's example.
        ("escapes", "é😀", ["é\\u00e9", "😀\\ud83d\\ude00"]),
        ("quoted-printable", "té", ["tt", "é=C3=A9"]),
        ("uuencode", "Cat", ["Cat#0V%T"]),
        ("charset", "Hi", ["H48 00", "i69 00"]),
        ("keyboard", "hi", ["hj", "io"]),
        ("t9", "go home", ["go46", "home4663"]),
        ("dna", "H", ["H48CAGA"]),
    ],
)
def test_a_code_is_shown_piece_by_piece(bench, cipher, plain, expected):
    bench.encrypt(plain, cipher)
    expect(pieces(bench)).to_have_text(expected)


def test_hidden_letters_are_marked_in_their_text(bench):
    bench.press("Acrostic")
    expect(bench.output).to_have_text("GARDEN")
    expect(bench.drawing.locator("mark")).to_have_text(list("GARDEN"))
    assert bench.printed_by_the_command() == b"GARDEN\n"
    assert bench.accessibility_findings() == []
    bench.choose_mode("Decrypt")
    bench.menu("Cipher").select_option("nth-letter")
    bench.text.fill("Ash tree, all up")
    expect(bench.drawing.locator("mark")).to_have_text(list("help"))


def test_invisible_marks_are_named(bench):
    secret = "0100100001101001".translate(str.maketrans("01", "\u200b\u200c"))
    steps = [{"cipher": "binary", "marks": "\u200b\u200c"}]
    bench.crack_as(secret, {"plaintext": "Hi", "confidence": 1, "steps": steps})
    expect(bench.facts.filter(has_text="marks")).to_have_text("marks U+200B U+200C")
    expect(pieces(bench)).to_have_text(["01001000H", "01101001i"])
    expect(bench.drawing.get_by_role("list", name="The table")).to_have_count(0)

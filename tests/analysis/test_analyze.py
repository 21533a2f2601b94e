"""`unshift analyze`: its numbers, its charts and its conclusion."""

import base64
import json
import os
import random
import re
import string
import subprocess
import sys
import unicodedata
from collections import Counter
from itertools import combinations, cycle
from xml.etree import ElementTree

import pytest

from unshift.analysis.statistics import analyze

ENGLISH = (
    "When the ferry stopped running, the islanders rowed their letters across the sound by night. Each was sealed in "
    "a tin and written in a cipher that the schoolteacher had taught them, so that the harbour master, who read "
    "everything, would learn nothing of their plans for the spring. He kept copies all the same, and spent most of "
    "that winter at his kitchen table with a pencil, counting and growing more puzzled every evening."
)
RUSSIAN = "Старый рыбак ещё до рассвета вышел к морю и долго смотрел на тёмную воду, пока не поднялся ветер."
GREEK = "Ο γέρος ψαράς βγήκε στη θάλασσα πριν από την αυγή και κοίταζε για ώρα το σκοτεινό νερό."
TURKISH = "Işık yanınca yaşlı balıkçı denize çıktı ve İstanbul kıyısında uzun süre karanlık suya baktı."
A_TO_Z = string.ascii_lowercase
RUSSIAN_LETTERS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
HOSTILE = b'<b>&"]]> \x1b[2J\x07\xc2\x9b\xe2\x80\xae\xef\xbf\xbf \xff </text><script>' + ENGLISH.encode()


def keyed(text: str, keys, letters: str = A_TO_Z) -> str:
    keys = iter(keys)
    return "".join(
        letters[(letters.index(each) + next(keys)) % len(letters)] if each in letters else each for each in text.lower()
    )


def run(data: bytes | str, *options: object, **environment: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [sys.executable, "-m", "unshift", "analyze", *map(str, options)],
        input=data.encode() if isinstance(data, str) else data,
        capture_output=True,
        env=os.environ | environment,
    )


def charts(data: bytes | str, *options: object, **environment: str) -> str:
    done = run(data, *options, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def numbers(data: bytes | str, *options: object) -> dict:
    return json.loads(charts(data, "--json", *options))


def matching(letters) -> float:
    pairs = list(combinations(letters, 2))
    return sum(first == second for first, second in pairs) / len(pairs)


def test_letters_are_counted_whatever_their_case():
    found = numbers("AaB, bc! 42")
    assert (found["letters"], found["counts"]) == (5, {"a": 2, "b": 2, "c": 1})
    assert found["index_of_coincidence"] == pytest.approx(2 / 10)


def test_a_period_is_the_mean_of_its_columns():
    letters = re.findall("[a-z]", ENGLISH.lower())
    expected = {n: sum(matching(letters[start::n]) for start in range(n)) / n for n in range(1, 21)}
    found = {row["period"]: row["index_of_coincidence"] for row in numbers(ENGLISH)["periods"]}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "letters", "words"),
    [("", 0, "no letters"), ("12 + 30", 0, "no letters"), ("x", 1, "too short"), ("שלום עולם", 8, "No family")],
)
def test_a_text_with_little_to_chart_says_so(text, letters, words, tmp_path):
    assert numbers(text)["letters"] == letters
    assert words in charts(text, "--svg", tmp_path / "page.svg")
    ElementTree.parse(tmp_path / "page.svg")


@pytest.mark.parametrize(
    ("form", "encoding"),
    [("NFC", "utf-8"), ("NFD", "utf-8-sig"), ("NFD", "utf-16"), ("NFC", "cp1251"), ("NFC", "koi8-r")],
)
def test_counts_are_the_same_in_every_form_and_encoding(form, encoding):
    secret = keyed(RUSSIAN, cycle([7]), RUSSIAN_LETTERS)
    found = numbers(unicodedata.normalize(form, secret).encode(encoding))
    assert found["counts"] == Counter(filter(str.isalpha, secret))
    assert "Caesar shift of Russian with key 7" in found["summary"]


def test_counts_do_not_depend_on_where_the_input_is_cut():
    text = "йё한글é" * 20
    data = unicodedata.normalize("NFD", text).encode()
    assert analyze((bytes([byte]) for byte in data), "", "").counts == Counter(text)


def test_a_long_text_is_counted_whole_and_its_sample_is_stated():
    text = "0123 4567\n" * 40_000 + (keyed(ENGLISH, cycle([3])) + "\n") * 3000 + "é"
    found = numbers(text)
    assert found["counts"] == Counter(filter(str.isalpha, text))
    assert found["family"] == "shift"
    assert f"in a sample of {found['sampled_letters']:,} letters" in charts(text)


@pytest.mark.parametrize(
    ("text", "language", "small"),
    [(GREEK, "el", GREEK.lower()), (TURKISH, "tr", TURKISH.translate({73: "ı", 304: "i"}))],
)
def test_a_language_is_charted_in_its_own_alphabet(text, language, small):
    found = numbers(text)
    assert (found["family"], found["language"], found["alphabet"]) == ("readable", language, language)
    assert found["counts"] == Counter(filter(str.isalpha, small.lower()))


def test_a_named_language_is_the_one_compared():
    assert numbers(ENGLISH, "-l", "de")["language"] == "de"
    assert "no letters to compare with those of Russian" in numbers(ENGLISH, "-l", "ru")["summary"]


def autokeyed(text: str) -> str:
    return keyed(text, (A_TO_Z.index(letter) for letter in "queen" + text.lower() if letter in A_TO_Z))


def at_every_character(text: str, keys: list[int]) -> str:
    return "".join(keyed(character, [key]) for character, key in zip(text, cycle(keys)))


FAMILIES = {
    "plain": (ENGLISH, "readable", None),
    "caesar": (keyed(ENGLISH, cycle([11])), "shift", None),
    "atbash": (ENGLISH.lower().translate(str.maketrans(A_TO_Z, A_TO_Z[::-1])), "substitution", None),
    "mixed": (ENGLISH.lower().translate(str.maketrans(A_TO_Z, "qwertyuiopasdfghjklzxcvbnm")), "substitution", None),
    "vigenere": (keyed(ENGLISH, cycle([11, 4, 12, 14, 13, 2])), "repeating-key", 6),
    "every character": (at_every_character(ENGLISH, [3, 19, 7, 22, 10]), "repeating-key", 5),
    "russian": (keyed(RUSSIAN, cycle([5, 20, 11]), RUSSIAN_LETTERS), "repeating-key", 3),
    "autokey": (autokeyed(ENGLISH), "flat", None),
    "noise": (keyed(ENGLISH, random.Random(1).choices(range(26), k=500)), "flat", None),
    "reversed": (ENGLISH.lower()[::-1], "rearranged", None),
    "base64": (base64.b64encode(ENGLISH.encode()).decode(), "encoded", None),
    "hex": (ENGLISH.encode().hex(), "encoded", None),
    "rot47": (ENGLISH.translate({code: 33 + (code + 14) % 94 for code in range(33, 127)}), "encoded", None),
    "two letters": ("aabbb aabaa ababb ababb abbba babba abbba", "encoded", None),
}


@pytest.mark.parametrize(("text", "family", "key_length"), FAMILIES.values(), ids=FAMILIES)
def test_the_family_is_recognised(text, family, key_length):
    found = analyze([text.encode()], text, text).resemblance
    assert (found.family, found.key_length) == (family, key_length)


def test_the_likeliest_ciphers_are_listed_in_order():
    found = numbers(FAMILIES["vigenere"][0])["ciphers"]
    chances = [each["chance"] for each in found]
    assert found[0]["cipher"] == "vigenere" and chances == sorted(chances, reverse=True) and sum(chances) <= 1
    assert "Likeliest ciphers: vigenere 9" in charts(FAMILIES["vigenere"][0])
    assert numbers(ENGLISH)["ciphers"] == numbers("")["ciphers"] == []


def test_the_conclusion_gives_the_length_of_a_repeating_key():
    found = numbers(FAMILIES["vigenere"][0])
    assert found["key_length"] == 6
    assert "looks like a cipher with a repeating key of length 6" in found["summary"]


def test_only_periods_that_stand_out_are_marked():
    shown = charts("Elq hvoi fieyw mh zthzwtsx, ec xpib hup faog npagr es fvr hexz")
    marked = {int(period): float(index) for period, index in re.findall(r"^ +> +(\d+) (0\.\d+)", shown, re.MULTILINE)}
    assert 5 in marked
    assert all(index > 1 / 26 for period, index in marked.items() if period != 5)


@pytest.mark.parametrize("length", [12, 45])
def test_the_conclusion_admits_that_a_text_is_short(length):
    assert "too short" in numbers(keyed(ENGLISH[:length], cycle([11, 4, 12, 14, 13])))["summary"]


def test_the_charts_list_every_shift_in_key_order_and_end_with_the_conclusion():
    secret = keyed(ENGLISH, cycle([3]))
    shown = charts(secret)
    rows = re.findall(r"^([ >]) +(\d+) +[-+]\d+\.\d\d  (.{14})", shown, re.MULTILINE)
    assert rows == [(">" if key == 3 else " ", str(key), keyed(secret[:14], cycle([-key]))) for key in range(26)]
    assert shown.split("\n\n")[-1].startswith("The text looks like a Caesar shift of English with key 3")


@pytest.mark.parametrize("text", [HOSTILE, RUSSIAN, "漢字" * 20 + ENGLISH], ids=["hostile", "russian", "wide"])
def test_the_charts_are_plain_and_fit_80_columns_in_an_ascii_locale(text):
    for line in charts(text, LC_ALL="C", PYTHONUTF8="0").split("\n"):
        assert line.isprintable()
        assert sum(1 + (unicodedata.east_asian_width(character) == "W") for character in line) <= 80


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_declined(no_color, coloured):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "unshift", "analyze", "-t", "42"]
    subprocess.run(command, stdout=theirs, env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_markup_and_control_characters_stay_text_in_the_picture(tmp_path):
    charts(HOSTILE, "--svg", tmp_path / "page.svg")
    page = ElementTree.parse(tmp_path / "page.svg").getroot()
    assert {element.tag.partition("}")[2] for element in page.iter()} == {
        "svg",
        "title",
        "desc",
        "rect",
        "text",
        "path",
    }
    assert any(text.startswith('<b>&"]]> \\x1b[2J') for text in page.itertext())


def test_the_picture_can_take_the_place_of_the_charts():
    assert ElementTree.fromstring(charts(ENGLISH, "--svg", "-")).tag == "{http://www.w3.org/2000/svg}svg"


def test_a_picture_that_cannot_be_saved_or_would_replace_another_file_is_an_error(tmp_path):
    page = tmp_path / "page.svg"
    page.write_text(ENGLISH)
    missing = tmp_path / "missing" / "page.svg"
    for options in (["--svg", missing], ["--svg", page, "-o", page], ["--svg", page, page]):
        done = run(ENGLISH, *options)
        assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)

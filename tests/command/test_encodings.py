import codecs
import json
import random
import re
import subprocess
import sys
import unicodedata

import pytest
from samples import A_TO_Z, RUSSIAN, SENTENCES, SHORT, shift

from unshift import Vigenere
from unshift.streams.encodings import guesses
from unshift.utf8 import CHUNK

JAPANESE = "表の道で待っています。ソースとアルバムを持ってきてください。" + SHORT
POLISH = "aąbcćdeęfghijklłmnńoóprsśtuwyzźż"
MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
UNMARKED = [
    *((SHORT + " “é” 🙂", A_TO_Z, encoding) for encoding in ("utf-16-be", "utf-32-le")),
    *((SENTENCES["ru"], RUSSIAN, encoding) for encoding in ("cp1251", "koi8-r", "cp866", "utf-16-le")),
    (SENTENCES["fr"] + " “oui”", A_TO_Z, "cp1252"),
    ("我们明天在桥边见面，请带上這張地圖。" + SHORT, A_TO_Z, "gbk"),
    ("我們明天在橋邊見面，請帶上這張地圖。" + SHORT, A_TO_Z, "big5"),
    (JAPANESE, A_TO_Z, "shift_jis"),
]
# The detector may take these for another code page.
HARD_TO_GUESS = [
    (SENTENCES["pl"], shift(SENTENCES["pl"], 7, POLISH), "cp1250"),
    (SENTENCES["ru"].lower(), Vigenere("зима", "ru").encrypt(SENTENCES["ru"].lower()), "koi8-r"),
    (SENTENCES["ru"], shift(SENTENCES["ru"], 7, RUSSIAN), "mac-cyrillic"),
    (SENTENCES["ru"].upper(), shift(SENTENCES["ru"].upper(), 7, RUSSIAN), "koi8-r"),
    (SENTENCES["de"], shift(SENTENCES["de"], 7), "cp850"),
]


def named_guess(done):
    """The encoding that the command says it used, in the one line that says so."""
    (line,) = [line for line in done.message.splitlines() if "--encoding" in line]
    return codecs.lookup(re.search(r"read as ([\w-]+)", line)[1]).name


@pytest.mark.parametrize("encoding", MARKED)
def test_utf8_or_a_marked_file_is_read_in_silence(cli, encoding):
    text = SHORT + " “é” 🙂\r\n"
    plain, secret = text.encode(encoding), shift(text, 7).encode(encoding)
    for done, expected in [(cli("encrypt", "-k", 7, input=plain), secret), (cli("crack", "-q", input=secret), plain)]:
        assert (done.stdout, done.message) == (expected, "")


@pytest.mark.parametrize(("text", "letters", "encoding"), UNMARKED, ids=[row[2] for row in UNMARKED])
def test_another_file_reads_the_same_and_its_encoding_is_named(cli, tmp_path, text, letters, encoding):
    plain, secret = (text + "\r\n").encode(encoding), shift(text + "\r\n", 7, letters).encode(encoding)
    (tmp_path / "plain").write_bytes(plain)
    encrypted = cli("encrypt", "-k", 7, "-a", letters, "plain")
    assert (encrypted.stdout, encrypted.message.count("\n")) == (secret, 1)
    assert plain.decode(named_guess(encrypted)).startswith(text[:10])
    assert cli("crack", input=secret).stdout == plain


@pytest.mark.parametrize(("plain", "secret", "encoding"), HARD_TO_GUESS, ids=[row[2] for row in HARD_TO_GUESS])
def test_a_guess_is_named_even_when_quiet_and_the_option_overrides_it(cli, plain, secret, encoding):
    assert named_guess(cli("crack", "-q", "-c", "caesar", input=secret.encode(encoding)))
    done = cli("crack", "-q", "--encoding", encoding, input=secret.encode(encoding))
    assert (done.stdout, done.message) == (plain.encode(encoding), "")


def test_json_is_utf8_whatever_the_input(cli):
    done = cli("crack", "--json", "--lines", input=(shift(SENTENCES["ru"], 7, RUSSIAN) + "\r\n").encode("cp1251"))
    assert json.loads(done.stdout.decode())["candidates"][0]["plaintext"] == SENTENCES["ru"]


def test_utf8_needs_neither_the_guesser_nor_the_cracker():
    script = (
        "import sys, unshift.cli; unshift.cli.main(['encrypt', '-k', '1']);"
        "print(*[name for name in sys.modules if name.startswith(('chardet', 'unshift.cracking'))])"
    )
    done = subprocess.run([sys.executable, "-c", script], input="café\n".encode(), capture_output=True)
    assert done.stdout.decode().split() == ["dbgé"]


@pytest.mark.parametrize(("tail", "encoding"), [("e\u0301 ok", "utf-8"), (JAPANESE, "shift_jis")])
def test_a_character_may_straddle_two_chunks(cli, tmp_path, tail, encoding):
    (tmp_path / "in").write_bytes(("a" * (CHUNK - 1) + tail).encode(encoding))
    expected = "b" * (CHUNK - 1) + shift(tail, 1).replace("f\u0301", "e\u0301")
    assert cli("encrypt", "-k", 1, "in").stdout == expected.encode(encoding)
    assert cli("encrypt", "-k", 1, input=(tmp_path / "in").read_bytes()).stdout == expected.encode(encoding)


def test_decomposed_text_cracks(cli):
    secret = unicodedata.normalize("NFD", shift(SENTENCES["ru"], 4, RUSSIAN))
    assert unicodedata.normalize("NFC", cli("crack", input=secret).stdout.decode()) == SENTENCES["ru"]


@pytest.mark.parametrize(
    "data", [b"ab\xff\xfecd \xc3", b"\xfe abc def\n", b"caf\xe9s \x80a \xe2\x82z\n", b"one\0two\n"]
)
def test_damaged_text_loses_no_byte(cli, data):
    assert cli("encrypt", "-k", 1, input=data).stdout == shift(data.decode("latin-1"), 1).encode("latin-1")


def test_ff_fe_at_the_start_is_a_byte_order_mark(cli):
    done = cli("encrypt", "-k", 1, input=b"\xff\xfea\0bc\n")
    assert (done.stdout, done.message) == (b"\xff\xfeb\0bc\n", "")


@pytest.mark.parametrize("data", [b"\x7fELF\2\1\1" + bytes(200), b"\0\0" + random.Random(0).randbytes(3000), bytes(64)])
def test_a_binary_file_is_refused(cli, data):
    done = cli("crack", input=data)
    assert (done.returncode, done.stdout, "binary" in done.message) == (2, b"", True)


def test_truly_ambiguous_bytes_name_the_option(cli):
    assert "--encoding" in cli("encrypt", "-k", 1, "-a", "ru", input="щш".encode("cp1251")).message
    assert cli("encrypt", "-k", 1, "-a", "ru", "--encoding", "cp1251", input=b"\xf9").stdout == "ъ".encode("cp1251")


def test_a_letter_that_the_encoding_lacks_is_named(cli):
    done = cli("encrypt", "-k", 1, "-a", "de", "--encoding", "cp1252", input="Ü".encode("cp1252"))
    assert (done.returncode, "ẞ" in done.message, "UTF-8" in done.message) == (2, True, True)


def test_an_ascii_locale_changes_nothing(cli):
    environment = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = cli("crack", "-t", shift(SENTENCES["ru"], 4, RUSSIAN), env=environment)
    assert done.stdout.decode() == SENTENCES["ru"] + "\n"


def test_the_wrong_alphabet_gets_a_hint(cli):
    assert "--alphabet el" in cli("encrypt", "-k", 1, "-t", SENTENCES["el"]).message
    assert "--alphabet latin" in cli("crack", "-a", "ru", "-t", SHORT).message
    assert cli("encrypt", "-k", 26, "-t", SHORT).message == ""


@pytest.mark.parametrize(
    "plain",
    [
        "Le colis est prêt, près de la rivière, derrière la troisième barrière.",
        "La chiave è sotto il vaso più grande, così nessuno la troverà.",
        "Mañana por la mañana, en el jardín de la señora Muñoz.",
    ],
)
def test_a_shifted_western_note_is_read_as_written_under_most_keys(plain):
    notes = [shift(plain, key).encode("cp1252") for key in range(26)]
    assert sum(note.decode(guesses(note, "note")[0]) == note.decode("cp1252") for note in notes) >= 20


@pytest.mark.parametrize(
    ("plain", "encoding"),
    [
        ("המפתח נמצא מתחת לאבן הגדולה ליד הגשר", "cp1255"),
        ("المفتاح تحت الحجر الكبير قرب الجسر القديم", "cp1256"),
        ("\x1b[1m" + SENTENCES["ru"] + "\x1b[0m", "cp1251"),
        *((SENTENCES[code], page) for code, page in [("pl", "cp1250"), ("tr", "cp1254"), ("el", "cp1253")]),
    ],
)
def test_plain_text_in_a_rarer_code_page_still_wins(plain, encoding):
    assert guesses(plain.encode(encoding), "note")[0] == encoding


def test_utf8_with_one_bad_byte_is_still_utf8():
    assert guesses(SENTENCES["ru"].encode() + b"\xff", "note") == ["utf-8"]

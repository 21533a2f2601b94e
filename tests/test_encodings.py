import json
import random
import unicodedata

import pytest
from samples import A_TO_Z, RUSSIAN, SENTENCES, SHORT, shift

from unshift import Vigenere
from unshift.utf8 import CHUNK

JAPANESE = "表の道で待っています。ソースとアルバムを持ってきてください。" + SHORT
SAVED = [
    *(
        (SHORT + " “é” 🙂", A_TO_Z, encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-32", "utf-16-be", "utf-32-le")
    ),
    *((SENTENCES["ru"], RUSSIAN, encoding) for encoding in ("cp1251", "koi8-r", "utf-16-le")),
    (SENTENCES["ru"].upper(), RUSSIAN, "koi8-r"),
    (SENTENCES["fr"] + " “oui”", A_TO_Z, "cp1252"),
    (SENTENCES["pl"], "aąbcćdeęfghijklłmnńoóprsśtuwyzźż", "cp1250"),
    ("我们明天在桥边见面，请带上這張地圖。" + SHORT, A_TO_Z, "gbk"),
    ("我們明天在橋邊見面，請帶上這張地圖。" + SHORT, A_TO_Z, "big5"),
    (JAPANESE, A_TO_Z, "shift_jis"),
]


@pytest.mark.parametrize(("text", "letters", "encoding"), SAVED, ids=[row[2] for row in SAVED])
def test_a_file_reads_the_same_however_it_was_saved(cli, tmp_path, text, letters, encoding):
    plain, secret = (text + "\r\n").encode(encoding), shift(text + "\r\n", 7, letters).encode(encoding)
    (tmp_path / "secret").write_bytes(secret)
    encrypted = cli("encrypt", "-k", 7, "-a", letters, input=plain)
    assert (encrypted.stdout, encrypted.message) == (secret, "")
    assert cli("decrypt", "-k", 7, "-a", letters, "secret").stdout == cli("crack", "secret").stdout == plain
    assert json.loads(cli("crack", "--json", "--lines", "secret").stdout)["candidates"][0]["plaintext"] == text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_a_key_word_does_not_hide_the_encoding(cli, encoding):
    plain = SENTENCES["ru"].lower()
    assert cli("crack", input=Vigenere("зима", "ru").encrypt(plain).encode(encoding)).stdout == plain.encode(encoding)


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
    "data", [b"ab\xff\xfecd \xc3", b"\xff\xfe abc def\n", b"caf\xe9s \x80a \xe2\x82z\n", b"one\0two\n"]
)
def test_damaged_text_loses_no_byte(cli, data):
    assert cli("encrypt", "-k", 1, input=data).stdout == shift(data.decode("latin-1"), 1).encode("latin-1")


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

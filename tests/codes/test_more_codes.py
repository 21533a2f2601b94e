"""The rarer codes, against their standards' examples or another implementation."""

import base64
import binascii
import bz2
import gzip
import lzma
import os
import quopri
import string
import subprocess
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unshift
from unshift import UnshiftError, crack, from_options

PLAIN = "bring the lantern to the old mill"
DATA = PLAIN.encode()
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200, 256)) * 2
HELLO = "++++++++[>++++[>++>+++>+++>+<<<<-]>+>+>->>+[<]<-]>>.>---.+++++++..+++."
FOR_BYTES = ["base32hex", "base36", "base45", "base62", "base91", "integer", "uuencode", "hexdump", "quoted-printable"]
FOR_BYTES += ["gzip", "zlib", "bzip2", "xz", "brainfuck", "brainfuck ook", "dna", "jwt", "base85 z85", "base58 ripple"]


def code(words):
    name, _, dialect = words.partition(" ")
    return from_options({"cipher": name, "dialect": dialect or "usual"})


@pytest.mark.parametrize(
    ("name", "plain", "written"),
    [
        ("base32hex", b"foobar", "CPNMUOJ1E8======"),  # RFC 4648
        ("base45", b"Hello!!", "%69 VD92EX0"),  # RFC 9285
        ("base45", b"ietf!", "QED8WEX0"),
        ("base85 z85", bytes.fromhex("864fd26fb559f75b"), "HelloWorld"),  # ZeroMQ's RFC 32
        ("base91", b"test", "fPNKd"),
        ("base62", b"\x0f\x04", "100"),
        ("base36", int("hello", 36).to_bytes(4), "hello"),
        ("integer", b"Hi", "18537"),
        ("escapes", "é😀".encode(), r"\u00e9\ud83d\ude00"),
        ("quoted-printable", "thé".encode(), "th=C3=A9"),
        ("uuencode", b"Cat", "begin 644 message\n#0V%T\n`\nend"),
        ("hexdump", b"Hi!\n", "00000000: 4869 210a" + " " * 32 + "Hi!."),
        ("baudot", b"A 1.", "00011 00100 11011 10111 11100 11111"),
        ("t9", b"GOOD MORNING", "4663 6676464"),
        ("keyboard", b"Hello?", "Jr;;pZ"),
        ("keyboard dvorak", b"hello", "d.nnr"),
        ("keyboard russian", "привет".encode(), "ghbdtn"),
        ("elements", b"BACON SNACK", "56 27 7 / 50 89 19"),
        ("dna", b"Hi", "CAGA CGGC"),
        ("dna codons", b"MW", "ATG TGG"),
        ("reverse words", b"one two\nsix", "eno owt\nxis"),
    ],
)
def test_textbook_answers(name, plain, written):
    assert (code(name).encrypt(plain), code(name).decrypt(written.encode())) == (written.encode(), plain)


@pytest.mark.parametrize(
    ("name", "written", "plain"),
    [
        ("escapes", r"%u0048\x69 \u{21}\n\101 U+0042 U+0043 \ud800", "Hi !\nA BC \\ud800"),
        ("hexdump", "00000000  48 69 21  |Hi!|\n00000003\n", "Hi!"),
        ("hexdump", "0000000 6948 0021\n0000003\n", "Hi!"),
        ("hexdump", "00000000  61 62  |ab|\n*\n00000006  63  |c|\n", "abababc"),
        ("hexdump", "0000000 110 151 041\n0000003\n", "Hi!"),
        ("hexdump", "0000000  72 105  33  10\n0000004\n", "Hi!\n"),
        ("hexdump", "0000000 064510 000041\n0000003\n", "Hi!"),
        ("hexdump", "00000000: 01001000 01101001 00100001    Hi!\n", "Hi!"),
        ("hexdump", f"0000000{' 61' * 16}\n*\n0000040 62\n0000041\n", "a" * 32 + "b"),
        ("brainfuck", f"Says hello: {HELLO}", "Hello"),
        ("brainfuck ook", "..... ..... ..... .!?!! .?... ..... ..... ...?. ?!.?. .!.", "A"),
        ("jwt", "eyJhIjoxfQ.eyJiIjoyfQ.c2ln", '{"a":1}\n{"b":2}'),
        ("dna triplets", "aaa, AAC, TTG, TTU", "ab ."),
    ],
)
def test_other_forms_are_read(name, written, plain):
    assert code(name).decrypt(written) == plain


@pytest.mark.parametrize("name", FOR_BYTES)
@given(data=st.binary(max_size=60))
def test_any_bytes_come_back(name, data):
    assert code(name).decrypt(code(name).encrypt(data)) == data


@pytest.mark.parametrize("name", [*FOR_BYTES, "escapes", "baudot", "t9", "keyboard", "elements", "dna codons"])
@given(text=st.text(max_size=30) | st.text("0123479 :*\n|\\u%=.+-<>ACGT\udc80", max_size=40))
def test_any_text_gives_a_result_or_a_refusal(name, text):
    assert all(cost >= 0 for _, cost in code(name).worth_trying(text))
    for act in (code(name).decrypt, code(name).encrypt):
        try:
            assert isinstance(act(text), str)
        except UnshiftError as error:
            assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(
    "written",
    [
        *(base64.b64encode(library.compress(DATA)) for library in (gzip, zlib, bz2, lzma)),
        base64.b32hexencode(DATA),
        binascii.b2a_uu(DATA),
        str(int.from_bytes(DATA)),
        base64.b64encode(quopri.encodestring(DATA, quotetabs=True)),
        "".join(f"%u{byte:04X}" for byte in DATA),
        " ".join(word[::-1] for word in PLAIN.split()),
        *(code(name).encrypt(PLAIN) for name in ["keyboard left", "baudot reversed", "brainfuck ook"]),
        *(code(name).encrypt(PLAIN) for name in ["base85 z85", "base58 flickr", "base62 inverted", "dna triplets"]),
    ],
    ids=range(17),
)
def test_crack_finds_them(written):
    result = crack(written, top=1)
    assert (result.best.plaintext.lower(), result.confident) == (PLAIN, True)


@pytest.mark.parametrize(
    ("name", "plain"),
    [("elements", "NO ONE CAN PASS THIS BARN IN SUCH PANIC"), ("t9", "BRING THE LANTERN TO THE DOOR")],
)
def test_crack_finds_those_that_spell_only_some_words(name, plain):
    assert crack(code(name).encrypt(plain)).best.plaintext == plain


@pytest.mark.parametrize(
    ("name", "written", "reason"),
    [
        ("brainfuck", b"+[]", "3,000,000 steps"),
        ("brainfuck", b"+[.", "has no ]"),
        ("base45", b"GGW", "too large"),
        ("gzip", gzip.compress(DATA)[:-9], "end is missing"),
        ("zlib", zlib.compress(bytes(17 << 20)), "over 16 MiB"),
        ("hexdump", b"00000000  61 62  |ab|\n*\nffffffff\n", "over 4 MiB"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(name, written, reason):
    with pytest.raises(UnshiftError, match=reason):
        code(name).decrypt(written)


def test_crack_refuses_a_message_that_swells(cli):
    done = cli("crack", input=base64.b64encode(zlib.compress(bytes(17 << 20))))
    assert (done.returncode, done.stdout, "16 MiB" in done.message) == (2, b"", True)


def test_a_file_is_named_and_saved_whole(cli, tmp_path):
    done = cli("crack", "-o", "out", input=gzip.compress(PNG).hex())
    assert (done.returncode, (tmp_path / "out").read_bytes(), "PNG" in done.message) == (0, PNG, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_file_stays_off_a_terminal():
    ours, theirs = os.openpty()
    subprocess.run(
        [sys.executable, "-m", "unshift", "crack", "-t", PNG.hex()], stdout=theirs, stderr=theirs, check=True
    )
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"-o FILE" in shown and b"IHDR" not in shown


def test_t9_is_unsure_of_words_that_share_their_keys():
    result = crack("4663 2273 729 2665 7325", "t9")
    assert not result.confident
    assert "The same keys spell" in result.note


@pytest.mark.parametrize(
    ("name", "written", "plain"),
    [
        ("t9", "43556", "HELLO"),
        ("keyboard", "jr;;p", "hello"),
        ("elements", "5 8 10", "BONE"),
        ("base62", "W0cn", "the"),
    ],
)
def test_a_named_code_is_tried_on_a_text_too_short_to_suggest_it(name, written, plain):
    assert crack(written, name).best.plaintext == plain


NOTE = "Bring the lantern to the old mill"
BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


@pytest.mark.parametrize(
    ("written", "usual", "other"),
    [
        (NOTE.encode().hex(), "0123456789abcdef", "abcdefghijklmnop"),
        (NOTE.encode().hex(), "0123456789abcdef", "HIJKLMNOPABCDEFG"),
        (NOTE.encode().hex(), "0123456789abcdef", "cbdefghijklnrtuv"),
        (base64.b32encode(NOTE.encode()).decode(), BASE_64[:26] + "234567", "ybndrfg8ejkmcpqxot1uwisza345h769"),
        (base64.b64encode(NOTE.encode()).decode(), BASE_64, BASE_64.swapcase()),
        (base64.b64encode(NOTE.encode()).decode(), BASE_64, "./" + BASE_64[:62]),
    ],
)
def test_a_base_in_other_digits(written, usual, other):
    written = written.translate(str.maketrans(usual, other))
    best = crack(written).best
    assert (best.plaintext, best.steps[0].marks, best.encrypt(NOTE)) == (NOTE, other, written)


@pytest.mark.parametrize("marks", ["abc", "a" * 16, "abcdefghijklmno=", "abcdefghijklmnoé"])
def test_other_digits_must_be_whole_and_plain(marks):
    with pytest.raises(UnshiftError, match="16 different marks"):
        from_options({"cipher": "hex", "marks": marks})


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("myp,j ukt 'd,uty, u[ ukt ['g .p''", "bring the lantern to the old mill"),
        ("!)( !)! !)! !!^ #@ !)( !)! #@ (& !!^ #@ !!) !!! !!! !!)", "meet me at noon"),
        ("8r1n9 7h3 14n73rn 70 7h3 01d m111 47 1900", "bring the lantern to the old mill at 1900"),
    ],
)
def test_other_ways_of_typing(written, plain):
    result = crack(written)
    assert (result.best.plaintext, result.confident) == (plain, True)


def test_the_offsets_of_an_octal_dump_are_no_part_of_its_text():
    dump = "0000000 102 162 151 156 147 040 164 150 145 040 154 141 156 164 145 162\n0000020 156 056\n0000022\n"
    assert crack(dump).best.plaintext == "Bring the lantern."


@pytest.mark.parametrize(
    ("step", "plain"),
    [
        (unshift.Bacon(dialect="24"), "NEVER LEAVE YOUR JACKET"),
        (unshift.Polybius(), "JUST ENJOY THE JOURNEY"),
        (unshift.Polybius(dialect="tap"), "KICKTHEBACKOFTHEKITCHENCLOCK"),
        (unshift.Bacon(dialect="24"), "DU MUSST UNS UNBEDINGT BESUCHEN"),
    ],
)
def test_letters_that_a_code_merges_are_told_apart(step, plain):
    best = crack(secret := step.encrypt(plain)).best
    assert (best.plaintext, best.decrypt(secret)) == (plain, plain)


@pytest.mark.parametrize("key", ["", "i", "ijk", "ij,jk", "1j", 3])
def test_merged_needs_pairs_of_different_letters(key):
    with pytest.raises(unshift.InvalidKey, match="try ij,uv"):
        unshift.Merged(key)


@pytest.mark.parametrize("text", ["flag{y0u_4r3_4_m4st3r}", "e4 e5 Nf3 Nc6 Bb5 a6", "My PS5 plays mp3 and mp4 in 4k"])
def test_digits_among_letters_are_not_always_leetspeak(text):
    assert "leet" not in [step.name for step in crack(text).steps]


@pytest.mark.parametrize("plain", ["Small specialized companies thrive.", "Rivers feed lonely valleys!"])
def test_a_full_stop_tells_reversed_words_from_a_reversed_text(plain):
    for written in (plain[::-1], " ".join(word[::-1] for word in plain.split())):
        result = crack(written)
        assert (result.best.plaintext, result.confident) == (plain, True)


def test_padding_between_streams_is_skipped():
    packed = lzma.compress(b"one ") + bytes(40_000) + lzma.compress(b"two")
    assert from_options({"cipher": "xz"}).decrypt(packed) == b"one two"

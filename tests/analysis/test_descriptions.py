"""What is said about a text that nothing reads, and what a notebook is given."""

import base64
import json
import random
import re

import pytest
from samples import A_TO_Z, LONG, SHORT, shift

import unshift
from unshift.analysis.description import describe

CHANCE = random.Random(4)
LETTERS = re.sub("[^A-Z]", "", (LONG + SHORT).upper())
SHUFFLED = " ".join(re.findall(".{1,5}", "".join(CHANCE.sample(LETTERS, len(LETTERS)))))
NOISE = "".join(CHANCE.choices(A_TO_Z, k=90))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHUFFLED, "five-letter groups with English letter frequencies: probably a transposition"),
        (NOISE, "unbroken text with even letter frequencies"),
        (unshift.Vigenere("moss").encrypt(LONG + SHORT), "a repeating key of length 4"),
        (unshift.Morse().encrypt(NOISE), "Morse around unbroken text"),
        (base64.b64encode(CHANCE.randbytes(90)).decode(), "Base64 around bytes that are no text"),
        ("3 1415 92 6535 897 93 2384 626", "digits"),
        ("שלום עולם, מה נשמע", "a script other than"),
        ("xq zv", "too few letters"),
    ],
    ids=range(8),
)
def test_a_text_is_described(text, expected):
    assert expected in describe(text)


def test_gibberish_is_never_called_readable(cli):
    done = cli("crack", "-c", "caesar", input=SHUFFLED)
    assert done.returncode == 1
    assert re.search(r"\(likeliest: (columnar|railfence)", done.message)
    assert "English letter frequencies" in done.message and "already readable" not in done.message


def test_a_code_needs_no_language(cli):
    done = cli("crack", "-c", "caesar", input=unshift.Morse().encrypt(NOISE))
    assert done.returncode == 1
    assert "Morse" in done.message and "--language" not in done.message


@pytest.mark.parametrize(
    ("text", "options", "step"),
    [
        (SHUFFLED, ["-c", "caesar"], "Try without --cipher"),
        (base64.b64encode(base64.b32encode(SHUFFLED.encode())).decode(), ["-c", "atbash"], "Try without --cipher"),
        (NOISE, ["-c", "vigenere", "-l", "en"], "Try --effort 10"),
        (NOISE[:30], ["-c", "substitution", "-l", "en"], "Try a known word as --crib"),
        (SHUFFLED, ["-c", "morse"], "Leave out --cipher"),
    ],
    ids=range(5),
)
def test_a_failure_is_short_and_ends_with_one_next_step(cli, text, options, step):
    message = cli("crack", *options, input=text).message.strip()
    assert (len(message) <= 200, message.rpartition(". ")[2]) == (True, step)


def test_leetspeak_is_named(cli):
    assert "leetspeak" in cli("crack", input=shift("m337 m3 47 7h3 0ld br1dg3 70n1gh7", 5)).message
    assert "leetspeak" not in cli("crack", input=shift("Meet me at 10 on the 3rd", 5)).message


@pytest.mark.parametrize("name", ["morse", "binary", "base64", "nato", "braille"])
def test_analyze_names_a_code(name):
    cipher = {
        kind.name: kind for kind in (unshift.Morse, unshift.Binary, unshift.Base64, unshift.Nato, unshift.Braille)
    }
    report = unshift.analyze(cipher[name]().encrypt(SHORT))
    assert (report.family, report.code) == ("encoded", name)


def test_analyze_gives_python_what_the_command_prints(cli):
    secret = shift(LONG, 3)
    report = unshift.analyze(secret, "English")
    assert report.to_dict() == json.loads(cli("analyze", "--json", "-l", "en", input=secret).stdout)
    assert (report.family, report.code, report) == ("shift", None, unshift.analyze(secret.encode(), "en"))


def test_a_notebook_shows_the_text_as_text():
    table = unshift.crack(shift("Press <b>the red button</b> & wait for the others", 3), "caesar")._repr_html_()
    assert "Press &lt;b&gt;the red button&lt;/b&gt; &amp; wait" in table
    assert "<b>" not in table and "caesar key 3" in table

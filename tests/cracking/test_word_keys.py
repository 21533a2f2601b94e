"""Keys that are words: from the language, from the user and from the message."""

import json
import re
from random import Random
from string import ascii_lowercase

import pytest
from samples import LONG

import unshift
from unshift.catalog import from_options

RUN_ON = re.sub("[^a-z]", "", LONG.lower()).replace("j", "i")
SHORT = "wewillmeetbehindthechurchatnine"


@pytest.mark.parametrize(
    ("name", "key", "keywords"),
    [
        ("substitution", "harvest", {"harvest"}),
        ("vigenere", "mountain", {"mountain"}),
        ("porta", "window", {"window"}),
        ("playfair", "kingdom", {"kingdom"}),
        ("bifid", "thunder,5", {"thunder"}),
    ],
)
def test_a_word_is_found_on_a_short_text_and_named(name, key, keywords):
    cipher = from_options(name, key)
    secret = cipher.encrypt(SHORT)
    best = unshift.crack(secret, name, language="en").best
    assert (best.plaintext, set(best.keywords)) == (cipher.decrypt(secret), keywords)


def test_the_keyword_settles_letters_that_the_text_lacks():
    best = unshift.crack(unshift.Substitution("blacksmith").encrypt(LONG)).best
    assert best.keywords == ("blacksmith",)
    assert best.encrypt("jazz quiz") == unshift.Substitution("blacksmith").encrypt("jazz quiz")


def test_a_keyword_on_the_plain_side_is_named():
    keyed = "".join(dict.fromkeys("whisper" + ascii_lowercase))
    secret = LONG.lower().translate(str.maketrans(keyed, ascii_lowercase[5:] + ascii_lowercase[:5]))
    assert unshift.crack(secret).best.keywords == ("whisper",)


def test_a_random_alphabet_has_no_keyword():
    secret = unshift.Substitution("".join(Random(1).sample(ascii_lowercase, 26))).encrypt(LONG)
    assert "keywords" not in unshift.crack(secret).to_dict()["candidates"][0]


def test_the_users_word_is_tried_under_every_cipher_and_a_wrong_one_does_no_harm():
    cipher = unshift.Playfair("qvzorblag")
    secret = cipher.encrypt(SHORT)
    result = unshift.crack(secret, keys=["nothing", "qvzorblag"])
    assert (result.best.plaintext, result.best.keywords, result.confident) == (
        cipher.decrypt(secret),
        ("qvzorblag",),
        True,
    )
    assert unshift.crack(unshift.Caesar(3).encrypt(LONG), keys=["nothing"]).best.plaintext == LONG


def test_a_title_is_tried_unasked():
    cipher = unshift.Playfair("vandermolk")
    secret = cipher.encrypt(SHORT.upper())
    best = unshift.crack(f"A letter from Professor Vandermolk:\n\n{secret}\n").best
    assert cipher.decrypt(secret) in best.plaintext


def test_the_command_takes_a_file_of_words(cli, tmp_path):
    (tmp_path / "words.txt").write_bytes(b"\xef\xbb\xbfone\r\nQvzorblag\r\n\r\ntwo\r\n")
    done = cli("crack", "--json", "--words", tmp_path / "words.txt", "-t", unshift.Playfair("qvzorblag").encrypt(SHORT))
    assert json.loads(done.stdout)["candidates"][0]["keywords"] == ["qvzorblag"]


@pytest.mark.parametrize(
    "steps",
    [
        [unshift.Columnar("maple"), unshift.Columnar("garden")],
        [unshift.Columnar("maple"), unshift.Vigenere("stone")],
        [unshift.Vigenere("moss"), unshift.Columnar("maple")],
    ],
    ids=["double columnar", "under a repeating key", "over a repeating key"],
)
def test_a_chain_with_a_transposition(steps):
    plain = secret = RUN_ON + SHORT + "andifthesnowholdsoffwecanreachtheharbourbeforethefishermenputouttoseaatdawn"
    for step in steps:
        secret = step.encrypt(secret)
    assert unshift.crack(secret, language="en").best.plaintext == plain


@pytest.mark.parametrize("seed", range(4))
def test_no_word_makes_short_noise_confident(seed):
    assert not unshift.crack("".join(Random(seed).choices(SHORT + ascii_lowercase * 3, k=16)), language="en").confident


@pytest.mark.parametrize("cipher", [unshift.Porta("maple"), unshift.Playfair("maple")], ids=repr)
def test_a_true_pin_keeps_the_answer(cipher):
    secret = cipher.encrypt(SHORT)
    plain = cipher.decrypt(secret)
    letter = next(each for each in secret if secret.count(each) == 1)
    result = unshift.crack(secret, cipher.name, language="en", pin={letter: plain[secret.index(letter)]})
    assert result.best.plaintext == plain


def test_a_crib_is_placed_among_a_checkerboards_letters():
    cipher = from_options("checkerboard", "".join(Random(2).sample(ascii_lowercase, 26)) + ",2,6")
    result = unshift.crack(cipher.encrypt(SHORT), "checkerboard", language="en", crib="behind the church")
    assert "BEHINDTHECHURCH" in result.best.plaintext


@pytest.mark.parametrize("gap", [" ", "-"])
@pytest.mark.parametrize("seed", range(6))
def test_a_list_of_numbers_is_not_read_as_morse_in_digits(seed, gap):
    chance = Random(seed)
    numbers = gap.join(str(chance.randrange(10 ** chance.randint(1, 4))) for _ in range(8))
    assert unshift.crack(numbers).steps == ()


@pytest.mark.parametrize(
    "noise",
    [
        "47.11, 89.58, 92.82, 77.03, 44.46, 43.13, 73.59, 89.73, 45.80",
        "XGDADFXFFGFGFFDAFXXDFFFAGADDDAAFAGGGFGDF",
        "DAAAVGAGGGFFFAGVGFDGVAAGDDGDVFAAVFXGAGGGVGDXGAFGAD",
        "cpnfddy gtdjykd qnfizml",
    ],
)
def test_noise_that_some_key_turns_into_words_is_not_believed(noise):
    assert all(candidate.confidence < 0.5 for candidate in unshift.crack(noise).candidates)

"""The names of the ciphers, and the library's small conveniences."""

import pytest
from samples import SENTENCES, shift

import unshift
from unshift.catalog import CATALOG


@pytest.mark.parametrize(
    ("name", "key", "secret"),
    [
        ("Aristocrat", "zebra", "zebr"),
        ("patristocrat", "zebra", "zebr"),
        ("scytale", "2", "acbd"),
        ("gronsfeld", "31", "dcfe"),
        ("Vigenère cipher", "b", "bcde"),
        ("rail-fence", "2", "acbd"),
    ],
)
def test_a_cipher_answers_to_the_names_that_people_use(cli, name, key, secret):
    assert cli("encrypt", "-c", name, "-k", key, input="abcd").stdout.decode() == secret
    assert unshift.from_options({"cipher": name, "key": key}).encrypt("abcd") == secret


@pytest.mark.parametrize(("typo", "cure"), [("ceasar", "try caesar"), ("skytale", "try columnar"), ("enigma", ": see")])
def test_a_typo_gets_the_nearest_name_and_no_long_list(cli, typo, cure):
    with pytest.raises(unshift.UnshiftError, match=cure):
        unshift.crack("abc", typo)
    message = cli("crack", "-c", typo, input="abc").message
    assert (cure in message, "`unshift ciphers`" in message, len(message) <= 200) == (True, True, True)
    assert "--help" not in message


def test_the_list_has_every_cipher_under_its_family_and_fits_a_terminal(cli):
    _, *families = cli("ciphers").stdout.decode().split("\n\n")
    rows = [(family.splitlines()[0], line) for family in families for line in family.splitlines()[1:]]
    listed = {line.split()[0]: (family, line.split()[1:]) for family, line in rows if line[2] != " "}
    assert {name: family for name, (family, _) in listed.items()} == {row.name: row.family for row in CATALOG.values()}
    assert listed["caesar"][1] == ["3", "Phhw", "ph", "dw", "qrrq"]
    assert listed["elements"][1] == ['("Bacon"', "becomes", "56", "27", "7)"]
    assert listed["capitals"][1] == ["(reads", "HI", "in", '"tHe', 'pIn")']
    assert max(len(line) for _, line in rows) <= 80


@pytest.mark.parametrize("name", CATALOG)
def test_options_make_the_same_cipher_again(name):
    cipher = unshift.from_options({"cipher": name, "key": CATALOG[name].example_key, "scope": "braces"})
    assert isinstance(cipher, getattr(unshift, CATALOG[name].class_name))
    assert unshift.from_options(cipher.options()) == cipher


@pytest.mark.parametrize("options", ["caesar", {"key": 3}, {"cipher": "caesar", "key": 3, "colour": "red"}])
def test_bad_options_are_refused(options):
    with pytest.raises(unshift.UnshiftError):
        unshift.from_options(options)


def test_a_reply_goes_through_the_steps_backwards():
    assert unshift.crack("UGhodyBwaCBkdyBxcnJx").best.encrypt("Hi!") == "S2wh"


@pytest.mark.parametrize("language", ["en", "fr", "ru"])
def test_the_score_is_that_of_analyze(language):
    text = SENTENCES[language]
    expected = unshift.analyze(text).to_dict()["shifts"][0]["score"]
    assert unshift.score(text) == unshift.score(text.encode(), language) == pytest.approx(expected, abs=0.001)


def test_gibberish_scores_below_nothing():
    assert unshift.score(shift(SENTENCES["en"], 7)) < unshift.score("") == unshift.score("123", "en") == 0


@pytest.mark.parametrize("secret", ["Xaa", "FXL-DJEG-4821"])
def test_a_shift_has_no_keyword(secret):
    best = unshift.crack(secret).best
    assert ([step.name for step in best.steps], best.keywords) == (["caesar"], ())

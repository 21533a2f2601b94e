"""The classifier, on real sentences. It was trained on invented ones."""

import re
from random import Random

import pytest
from samples import LONG, SHORT

from benchmarks.ciphertexts import CIPHERS, CLASSES
from unshift import Caesar, Columnar, Substitution
from unshift.analysis.classifier import PATH, Classifier, cipher_chances, classifier
from unshift.analysis.features import features
from unshift.catalog import CATALOG, TRANSPOSITIONS, from_options

PLAIN = f"{LONG} {SHORT} We shall wait for you behind the chapel, where the path turns down towards the river."
LETTERS = re.sub("[^A-Z]", "", PLAIN.upper())
MOVES = {name for name in CIPHERS if CATALOG[name].family == TRANSPOSITIONS}


def likeliest(text, count):
    chances = cipher_chances(text)
    return sorted(chances, key=chances.get, reverse=True)[:count]


def test_it_was_trained_on_this_catalog_and_these_statistics():
    with open(PATH, "rb") as file:
        inputs = int(file.read().split(b"\n")[2].split()[0])
    assert (classifier().classes, inputs) == (CLASSES, len(features(PLAIN, classifier().profiles)))


@pytest.mark.parametrize("plain", [PLAIN, LETTERS], ids=["words", "letters"])
@pytest.mark.parametrize("name", CIPHERS)
def test_each_cipher_is_among_the_likeliest(name, plain):
    key = CATALOG[name].kind.random_key(Random(1), Caesar(1).alphabet)
    secret = from_options(name, key).encrypt(plain)
    if name in MOVES:  # These seven have nearly the same statistics.
        assert name in likeliest(secret, len(MOVES)) and set(likeliest(secret, 3)) <= MOVES
    else:
        assert name in likeliest(secret, 3)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PLAIN, "plain"),
        (Random(1).randbytes(60).hex(), "noise"),
        (Columnar("zebra").encrypt(Caesar(7).encrypt(LETTERS)), "shift+transposition"),
        (Columnar("zebra").encrypt(Substitution("qwertzuiop").encrypt(LETTERS)), "substitution+transposition"),
    ],
    ids=range(4),
)
def test_the_other_classes_are_told(text, name):
    assert likeliest(text, 1) == [name]


@pytest.mark.parametrize("text", ["", " ", "a", "7", "\udc80\0", "漢字" * 900, "a" * 5000, PLAIN], ids=range(8))
def test_any_text_leaves_every_class_a_chance(text):
    chances = cipher_chances(text)
    assert sum(chances.values()) == pytest.approx(1) and min(chances.values()) > 1e-4


def test_a_file_that_was_cut_short_is_refused():
    with open(PATH, "rb") as file, pytest.raises(ValueError, match="size"):
        Classifier(file.read()[:-2])

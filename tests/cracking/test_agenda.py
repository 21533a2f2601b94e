"""The classifier sends the slow searches to the right cipher first."""

import re
from math import inf

import pytest
from samples import LONG

import unshift
from unshift.cracking import crack_with
from unshift.cracking.agenda import Agenda
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.workers import Workers
from unshift.utf8 import Message

LETTERS = "".join(filter(str.isalpha, LONG)).upper() + "ANDTHEFARMERSCAMEONEAFTERANOTHERTOSITINHERKITCHENANDCOPYIT"


@pytest.mark.parametrize(
    ("cipher", "title"),
    [
        (unshift.Vigenere("lemon"), "Vigenère"),
        (unshift.Substitution("qwertyuiopasdfghjklzxcvbnm"), "Substitution"),
        (unshift.Playfair("monarchy"), "Playfair"),
        (unshift.Hill("3,3,2,5"), "Hill"),
    ],
)
def test_the_first_slow_search_is_for_the_cipher_that_was_used(cipher, title):
    heard = []

    def hear(name, done, total):
        heard.extend([name] * (done == 0))

    crack_with(cipher.encrypt(LETTERS), Constraints(), Workers(hear))
    assert heard[0] == title


def test_a_long_text_is_searched_as_it_stands_before_it_is_searched_backwards():
    secret = "1902\n\n" + " ".join(re.findall(".{1,5}", unshift.Playfair("monarchy").encrypt(LETTERS * 30)))
    bare = Layer(Message.of(secret.encode()))
    agenda, constraints = Agenda(), Constraints()
    for layer in (bare, bare.after((unshift.Reverse(),), 3.5)):
        agenda.add(layer, constraints)
    task = agenda.take(inf, lambda job, layer: "playfair" in job.ciphers and bool(layer.steps))
    assert task.delay > 2

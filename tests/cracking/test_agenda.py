"""The classifier sends the slow searches to the right cipher first."""

import pytest
from samples import LONG

import unshift
from unshift.cracking import crack_with
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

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

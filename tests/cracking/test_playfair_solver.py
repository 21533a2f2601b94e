import random
import re

import pycipher
import pytest
from samples import A_TO_Z, LONG, SENTENCES, SHORT

import unshift
from unshift.cracking import crack_with
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

STORY = (
    f"{LONG} {SHORT} We will meet at the foot of the hill soon after the bell rings, and the six of us can "
    "walk quietly to the mill, where the keeper has left a dozen boxes of apples and a little coffee."
)
LETTERS = re.sub("[^A-Z]", "", STORY.upper())
SQUARE = "TGVAKHZCRMBWYEPDOLXUIQSNF"
CIPHER = unshift.Playfair(SQUARE)
SECRET = CIPHER.encrypt(LETTERS)
FILLED = pycipher.Playfair(SQUARE).decipher(SECRET)


def test_it_is_found_with_no_options_and_fillers_cost_no_confidence():
    best = unshift.crack(SECRET).best
    assert FILLED.count("X") > LETTERS.count("X") + 4
    assert (best.plaintext, best.language, [step.name for step in best.steps]) == (FILLED, "en", ["playfair"])
    assert best.confidence > 0.99


def test_spaces_and_punctuation_stay():
    secret = CIPHER.encrypt(STORY)
    assert unshift.crack(secret, "playfair", "en").best.plaintext == CIPHER.decrypt(secret)


def test_a_keyword_shows_at_the_start_of_the_square():
    (step,) = unshift.crack(unshift.Playfair("monarchy").encrypt(LETTERS), "playfair", "en").best.steps
    assert step.square == "monarchybdefgiklpqstuvwxz"


def test_it_is_found_in_another_language():
    text = f"{SENTENCES['nl']} Daarna liep hij langs de rivier naar het dorp, waar zijn zuster al uren op hem wachtte "
    text += "met een grote pan soep en het nieuws dat de burgemeester de brug morgen voor iedereen wil sluiten."
    secret = CIPHER.encrypt(re.sub("[^A-Z]", "", text.upper()))
    best = unshift.crack(secret, "playfair").best
    assert (best.plaintext, best.language) == (CIPHER.decrypt(secret), "nl")


def test_doubled_letters_need_not_have_been_parted():
    secret = unshift.Playfair(SQUARE, dialect="doubles").encrypt(LETTERS * 2)
    assert unshift.crack(secret, "playfair", "en").best.plaintext == LETTERS * 2


@pytest.mark.parametrize("shared", ["IJ", "YZ", "UV"])
def test_a_cell_may_be_written_as_either_of_two_letters(shared):
    chance = random.Random(shared)
    cipher = unshift.Playfair("".join(chance.sample(A_TO_Z.upper().replace(shared[1], ""), 25)), dialect="merged")
    secret = cipher.encrypt(f"{LETTERS}JUSTIFYTHEMAJORJOURNEY{LETTERS}")
    written = re.sub(shared[0], lambda _: chance.choice(shared), secret)
    assert len(set(written)) == 26
    assert unshift.crack(written, "playfair", "en").best.plaintext == cipher.decrypt(secret)


def test_a_lost_last_letter_leaves_the_rest_readable():
    assert unshift.crack(SECRET[:-1], "playfair", "en").best.plaintext == FILLED[:-2] + SECRET[-2]


def test_a_crib_is_written_without_fillers_and_opens_a_short_text():
    secret = CIPHER.encrypt("WEWILLMEETATTHEFOOTOFTHEHILLSOONAFTERTHEBELLRINGSANDTHENWALKTOTHEHOUSETOGETHER")
    best = unshift.crack(secret, "playfair", "en", crib="we will meet at the foot of the hill").best
    assert best.plaintext == CIPHER.decrypt(secret)


def test_the_number_of_cores_does_not_show():
    options = Constraints("playfair", "en")
    one, three = (crack_with(SECRET[:200], options, Workers(threads=count)) for count in (1, 3))
    assert one == three

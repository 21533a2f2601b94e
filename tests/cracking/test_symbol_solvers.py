import base64
import random
import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import A_TO_Z, LONG, SENTENCES, SHORT

import unshift
from unshift.cracking import crack_with
from unshift.families.symbols.sets import sets_in
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.workers import Workers
from unshift.utf8 import Message, to_bytes

TEXT = LONG.lower()
WORDS = re.sub("[^a-z ]", "", TEXT)
LETTERS = WORDS.replace(" ", "")
STORY = f"{TEXT} {SHORT.lower()} we will meet at the foot of the hill soon after the bell rings, and then walk home."
STORY_LETTERS = re.sub("[^a-z]", "", STORY)

NUMBERS = [str(number) for number in range(10, 100)]
EMOJI = [chr(0x1F600 + number) for number in range(60)]
RUNES = [chr(0x16A0 + number) for number in range(40)]
MARKS = "!@#$%^&*()+=[]<>~|\\/;:0123456789"
ANIMALS = "ant bee cat dog eel fox gnu hen ibis jay kiwi lion mole newt owl pig rat seal toad vole wolf yak zebu emu"


def key_for(text, pool, count=0):
    """Each letter's symbols. Those beyond one each go to the commonest letters."""
    pool = random.Random(0).sample(list(pool), len(pool))
    key = {letter: [pool.pop()] for letter in sorted(set(filter(str.isalpha, text)))}
    for _ in range(count - len(key)):
        key[max(key, key=lambda letter: text.count(letter) / len(key[letter]))].append(pool.pop())
    return key


def written(text, pool, separator="", gap=" ", count=0):
    key, chance = key_for(text, pool, count), random.Random(0)
    return gap.join(separator.join(chance.choice(key.get(letter, letter)) for letter in word) for word in text.split())


def layer(text):
    return Layer(Message.of(to_bytes(text)))


FORMS = {
    "emoji": (written(TEXT, EMOJI), TEXT),
    "emoji, each apart": (written(TEXT, EMOJI, " ", " / "), TEXT),
    "runes without breaks": (written(LETTERS, RUNES), LETTERS),
    "runes with a mark between words": (written(WORDS, RUNES, gap="᛫"), WORDS),
    "punctuation": (written(TEXT, MARKS), TEXT),
    "Greek letters for English": (written(TEXT, "αβγδεζηθικλμνξοπρστυφχψω"), TEXT),
    "numbers with dashes": (written(WORDS, NUMBERS, "-"), WORDS),
    "numbers with commas": (written(LETTERS, NUMBERS, ", "), LETTERS),
    "a number a line": (written(LETTERS, NUMBERS, "\n"), LETTERS),
    "a number for the space": (written(WORDS, NUMBERS[:-1], " ", " 99 "), WORDS),
    "numbers run together": (written(LETTERS, NUMBERS), LETTERS),
    "words": (written(LETTERS, ANIMALS.split(), " "), LETTERS),
    "groups of marks": (written(WORDS, ["".join(three) for three in product("+*#", repeat=3)], " ", " / "), WORDS),
    "under a title": (f"A note for you\n{written(LETTERS, NUMBERS, ' ')}", f"A note for you\n{LETTERS}"),
    "inside base64": (base64.b64encode(written(TEXT, EMOJI).encode()).decode(), TEXT),
}
HOMOPHONIC = written(STORY_LETTERS, NUMBERS, " ", count=45)


@pytest.mark.parametrize(("secret", "text"), FORMS.values(), ids=FORMS)
def test_a_cryptogram_is_found_in_any_symbols(secret, text):
    best = unshift.crack(secret, language="en").best
    assert (best.plaintext, best.steps[-1].name, best.confidence > 0.9) == (text, "symbols", True)


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        (HOMOPHONIC, STORY_LETTERS),
        (written(STORY_LETTERS, A_TO_Z + A_TO_Z.upper(), count=50), STORY_LETTERS),
        (written(STORY, EMOJI, count=60), STORY),
    ],
    ids=["numbers", "both cases", "emoji with breaks"],
)
def test_a_letter_may_have_several_symbols(secret, text):
    best = unshift.crack(secret, language="en").best
    assert sum(map(str.__ne__, best.plaintext, text)) <= 3  # A symbol that comes once may fit two letters.
    assert (len(best.plaintext), best.confidence > 0.9) == (len(text), True)


@pytest.mark.parametrize("code", ["fr", "ru"])
def test_the_language_may_have_any_script_and_accents(code):
    text = SENTENCES[code].lower()
    best = unshift.crack(written(text, EMOJI), "symbols").best
    assert best.language == code
    assert sum(map(str.__ne__, best.plaintext, text)) <= 5


def test_a_long_title_does_not_lower_the_confidence():
    best = unshift.crack(f"{SHORT}\n{written(TEXT[:96], EMOJI)}", language="en").best
    assert (best.plaintext, best.confidence > 0.9) == (f"{SHORT}\n{TEXT[:96]}", True)


def test_a_symbol_that_first_comes_late_in_a_long_text_is_read():
    text = LETTERS * 30 + "thequickfoxwasjustamazed"
    assert unshift.crack(written(text, EMOJI), "symbols", "en").best.plaintext == text


@pytest.mark.parametrize("count", [0, 45])
def test_every_candidate_obeys_a_pin(count):
    secret = written(STORY_LETTERS, NUMBERS, " ", count=count)
    symbol = key_for(STORY_LETTERS, NUMBERS, count)["k"][0]
    result = unshift.crack(secret, "symbols", "en", pin={symbol: "q"})
    assert {candidate.decrypt(f"{symbol} {symbol}") for candidate in result.candidates} == {"qq"}
    assert "gardener" in result.best.plaintext


def test_cribs_open_a_short_homophonic_text():
    secret = written(LETTERS[:70], NUMBERS, " ", count=36)
    best = unshift.crack(secret, "symbols", "en", crib=["the gardener kept a notebook", "first frost"]).best
    assert sum(map(str.__eq__, best.plaintext, LETTERS)) >= 66


@pytest.mark.parametrize(("length", "kinds"), [(40, 30), (120, 40), (60, 18)])
def test_random_symbols_are_not_called_writing(length, kinds):
    secret = " ".join(random.Random(length).choices(NUMBERS[-kinds:], k=length))
    assert all(candidate.confidence < 0.5 for candidate in unshift.crack(secret, "symbols", "en").candidates)


def test_the_number_of_cores_does_not_show():
    one, three = (crack_with(HOMOPHONIC, Constraints("symbols", "en"), Workers(threads=count)) for count in (1, 3))
    assert one == three


@given(st.text("ab12 ,-/=_\0\n\\]^😀\u0301\udc80", max_size=80) | st.text(max_size=80))
def test_the_symbols_of_any_text_are_each_used_and_numbered_by_how_often(text):
    for each in sets_in(layer(text), Constraints("symbols")):
        assert [each.labels.count(label) for label in range(len(each.symbols))] == sorted(each.counts, reverse=True)

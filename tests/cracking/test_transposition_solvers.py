"""Cracking transpositions and Hill ciphers. The ciphertexts are made by code that shares none with the library."""

import base64
import random
from functools import partial

import pytest
from samples import A_TO_Z, LONG, RUSSIAN, SENTENCES, SHORT, shift

import unshift
from unshift.ciphers.moves import movers
from unshift.cracking import crack_with
from unshift.native.grids import Fence, Grid
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers

STORY = (
    f"{LONG} Nobody had asked her to keep it, and her sons thought the habit rather foolish. But the farmers came one "
    "after another to sit in her kitchen, and they copied the dates onto the backs of envelopes while she made the "
    "tea. By the end of the winter there was hardly a house in the valley without a page in her words, and the "
    "schoolmaster had begun to talk about having the whole thing printed in the spring."
)


def capitals(text, count=None):
    return "".join(filter(str.isalpha, text)).upper()[:count]


def zigzag(text, rails, offset=0):
    path = [*range(rails), *range(rails - 2, 0, -1)]
    return "".join(text[at] for at in sorted(range(len(text)), key=lambda at: path[(at + offset) % len(path)]))


def by_columns(text, ranks):
    return "".join(text[ranks.index(rank) :: len(ranks)] for rank in sorted(ranks))


def by_blocks(text, ranks):
    return "".join(by_columns(text[start : start + len(ranks)], ranks) for start in range(0, len(text), len(ranks)))


def letters_only(write, text, *key):
    moved = iter(write("".join(filter(str.isalnum, text)), *key))
    return "".join(next(moved) if character.isalnum() else character for character in text)


def multiplied(text, matrix, letters=A_TO_Z, case=str.upper):
    numbers, width = [letters.index(letter) for letter in text.lower()], len(matrix)
    blocks = [numbers[start : start + width] for start in range(0, len(numbers), width)]
    sums = (sum(a * b for a, b in zip(row, block, strict=True)) for block in blocks for row in matrix)
    return case("".join(letters[total % len(letters)] for total in sums))


def shuffled(width):
    return random.Random(width).sample(range(1, width + 1), width)


def steps_of(candidate):
    return [step.options() for step in candidate.steps]


def listed(ranks):
    return ",".join(map(str, ranks))


TWO, THREE = [[7, 8], [11, 11]], [[6, 24, 1], [13, 16, 10], [20, 17, 15]]
CASES = {
    "rails": (SHORT, zigzag(SHORT, 4), {"cipher": "railfence", "key": "4"}),
    "an offset": (SHORT, zigzag(SHORT, 5, 3), {"cipher": "railfence", "key": "5,3"}),
    "twenty rails": (LONG, zigzag(LONG, 20, 7), {"cipher": "railfence", "key": "20,7"}),
    "rails of letters": (LONG, letters_only(zigzag, LONG, 3), {"cipher": "railfence", "key": "3", "moves": "letters"}),
    "a scytale": (STORY, by_columns(STORY, range(31)), {"cipher": "columnar", "key": "31"}),
    "columns": (SHORT, by_columns(SHORT, [3, 6, 1, 5, 2, 4]), {"cipher": "columnar", "key": "3,6,1,5,2,4"}),
    "twenty columns": (
        capitals(STORY, 251),
        by_columns(capitals(STORY, 251), shuffled(20)),
        {"cipher": "columnar", "key": listed(shuffled(20))},
    ),
    "blocks of letters": (
        LONG,
        letters_only(by_blocks, LONG, shuffled(7)),
        {"cipher": "permutation", "key": listed(shuffled(7)), "moves": "letters"},
    ),
    "wide blocks": (
        capitals(STORY, 420),
        by_blocks(capitals(STORY, 420), shuffled(28)),
        {"cipher": "permutation", "key": listed(shuffled(28))},
    ),
    "a flag": ("flag{the_r41ls_g0_d0wn}", zigzag("flag{the_r41ls_g0_d0wn}", 3), {"cipher": "railfence", "key": "3"}),
    "Hill of two": (capitals(LONG, 60), multiplied(capitals(LONG, 60), TWO), {"cipher": "hill", "key": "7,8,11,11"}),
    "Hill of three": (
        capitals(LONG, 120),
        multiplied(capitals(LONG, 120), THREE),
        {"cipher": "hill", "key": "6,24,1,13,16,10,20,17,15"},
    ),
}


@pytest.mark.parametrize(("plaintext", "ciphertext", "step"), CASES.values(), ids=CASES)
def test_the_key_is_found_with_no_options(plaintext, ciphertext, step):
    best = unshift.crack(ciphertext).best
    assert (best.plaintext, steps_of(best)) == (plaintext, [step])


@pytest.mark.parametrize("code", SENTENCES)
def test_a_columnar_is_found_in_every_language(code):
    best = unshift.crack(by_columns(SENTENCES[code], [4, 1, 5, 3, 2])).best
    assert (best.plaintext, best.language) == (SENTENCES[code], code)


def test_a_hill_cipher_is_found_in_another_alphabet():
    plaintext, letters = capitals(SENTENCES["ru"], 60), RUSSIAN
    assert unshift.crack(multiplied(plaintext, [[2, 5], [7, 3]], letters)).best.plaintext == plaintext


@pytest.mark.parametrize("rename", [lambda text: shift(text, 11), unshift.Atbash().encrypt], ids=["shift", "Atbash"])
def test_a_shift_is_found_with_a_transposition(rename):
    assert unshift.crack(by_columns(rename(capitals(LONG)), shuffled(7))).best.plaintext == capitals(LONG)


@pytest.mark.parametrize(
    ("write", "key"),
    [(by_columns, shuffled(6)), (by_blocks, shuffled(5)), (zigzag, 4)],
    ids=["columns", "blocks", "rails"],
)
def test_a_cryptogram_is_found_inside_a_transposition(write, key):
    renamed = capitals(STORY).translate(str.maketrans(A_TO_Z.upper(), "QWERTYUIOPASDFGHJKLZXCVBNM"))
    assert unshift.crack(write(renamed, key)).best.plaintext == capitals(STORY)


def test_wide_blocks_that_were_reversed_come_out_in_their_order():
    plaintext = capitals(STORY, 420)
    assert unshift.crack(by_blocks(plaintext, shuffled(21))[::-1]).best.plaintext == plaintext


@pytest.mark.parametrize("moves", ["all", "letters"])
def test_thirty_kilobytes_of_blocks_with_spaces_are_cracked(moves):
    words, chance = STORY.split(), random.Random(30)
    plaintext = " ".join(" ".join(words[start : start + 12]) for start in chance.choices(range(len(words)), k=480))
    ciphertext = (by_blocks if moves == "all" else partial(letters_only, by_blocks))(plaintext, shuffled(7))
    result = unshift.crack(ciphertext)
    assert (result.best.plaintext, result.best.confidence > 0.9) == (plaintext, True)


def test_a_long_message_is_cracked_whole():
    words = STORY.split()
    plaintext = " ".join(" ".join(words[start:]) for start in range(len(words) - 1)) * 3
    assert unshift.crack(by_columns(plaintext, shuffled(8))).best.plaintext == plaintext


@pytest.mark.parametrize(
    ("cipher", "ciphertext", "length"),
    [
        ("railfence", zigzag(SHORT, 4), 5),
        ("columnar", by_columns(SHORT, shuffled(6)), 7),
        ("permutation", by_blocks(SHORT, shuffled(6)), 4),
    ],
)
def test_the_key_length_is_obeyed_even_if_wrong(cipher, ciphertext, length):
    steps = [
        candidate.steps[-1]
        for candidate in unshift.crack(ciphertext, cipher=cipher, key_length=length).candidates
        if candidate.steps
    ]
    assert {step.rails if cipher == "railfence" else len(step.ranks) for step in steps} == {length}


def test_the_key_length_may_be_wider_than_the_usual_search():
    ciphertext = by_columns(STORY, shuffled(23))
    assert unshift.crack(ciphertext, cipher="columnar", key_length=23).best.plaintext == STORY


@pytest.mark.parametrize("length", [3, 9])
def test_a_hill_key_length_counts_rows_or_numbers(length):
    ciphertext = multiplied(capitals(LONG, 60), TWO)
    candidates = unshift.crack(ciphertext, cipher="hill", key_length=length).candidates
    assert {len(step.matrix) for candidate in candidates for step in candidate.steps if step.name == "hill"} == {3}


@pytest.mark.parametrize(
    ("cipher", "plaintext", "write", "crib"),
    [
        ("columnar", "XQZJVKWUMBRAKPXFZQ", lambda text: by_columns(text, shuffled(7)), "jvkwumbrak"),
        ("hill", "ZYXQJKVUZZQWMEETAT", lambda text: multiplied(text, TWO), "qjkvuzzqw"),
    ],
)
def test_a_crib_finds_a_text_that_the_language_would_not(cipher, plaintext, write, crib):
    assert unshift.crack(write(plaintext), cipher=cipher, language="en").best.plaintext != plaintext
    assert unshift.crack(write(plaintext), cipher=cipher, language="en", crib=crib).best.plaintext == plaintext


@pytest.mark.parametrize("cipher", ["railfence", "columnar", "permutation", "hill"])
@pytest.mark.parametrize("text", ["a", "ab", "abc", "aaaaaaaa", "1234 5678", "a\r\nb\r\nc\r\nd", "e\u0301tude 😀 ß İ"])
def test_odd_texts_give_candidates_that_replay(cipher, text):
    try:
        candidates = unshift.crack(text, cipher=cipher).candidates
    except unshift.UnshiftError as error:
        assert "letters" in str(error)
    else:
        assert [each.decrypt(text) for each in candidates] == [each.plaintext for each in candidates]


@pytest.mark.parametrize(
    ("cipher", "ciphertext"),
    [("columnar", by_columns(capitals(LONG, 45), shuffled(12))), ("hill", multiplied(capitals(LONG, 30), THREE))],
)
def test_the_number_of_cores_does_not_show(cipher, ciphertext):
    one, three = (crack_with(ciphertext, Constraints(cipher), Workers(threads=count)) for count in (1, 3))
    assert one.to_dict() == three.to_dict()


@pytest.mark.parametrize("length", [37, 40, 41])
def test_the_kernels_undo_what_the_ciphers_do(length):
    plaintext, ranks = LONG[:length], shuffled(8)
    key = bytes(rank - 1 for rank in ranks)
    assert Grid(by_columns(plaintext, ranks).encode(), in_blocks=False).plain(key).decode() == plaintext
    assert Grid(by_blocks(plaintext, ranks).encode(), in_blocks=True).plain(key).decode() == plaintext
    for offset, (rail, upward) in enumerate([(0, 0), (1, 0), (2, 0), (3, 0), (4, 1), (3, 1), (2, 1), (1, 1)]):
        assert Fence(zigzag(plaintext, 5, offset).encode()).plain(bytes([5, rail, upward])).decode() == plaintext


@pytest.mark.parametrize(
    ("key", "plaintext", "read"),
    [(TWO, "GO HOMEX!", "GO HOME!"), (THREE, "go homxx\n", "go hom\n"), (TWO, "exit", "exit"), (TWO, "ABXX", "ABX")],
)
def test_a_hill_plaintext_is_read_without_its_padding(key, plaintext, read):
    assert unshift.Hill(key).as_read(plaintext)[0] == read


def test_movers_are_one_character_each():
    text = "e\u0301t_é, 1\r\n—ß\r\n"
    assert (movers(text, "all"), movers(text, "letters"), movers("a_é—1\n", "letters")) == (
        "ét_é, 1\n—ß",
        "été1ß",
        "aé1",
    )


def test_a_transposition_is_found_under_a_title_and_inside_a_code():
    body = by_columns(capitals(LONG), shuffled(6))
    assert unshift.crack(f"Second letter\n\n{body}").best.plaintext == f"Second letter\n\n{capitals(LONG)}"
    assert unshift.crack(base64.b64encode(zigzag(LONG, 3).encode()).decode()).best.plaintext == LONG


@pytest.mark.parametrize("alphabet", [A_TO_Z + "0123456789_", "ascii"])
def test_a_hill_cipher_is_found_in_a_given_alphabet(alphabet):
    plaintext = LONG[:80].replace(" ", "_").lower()
    ciphertext = multiplied(plaintext, [[3, 2], [5, 7]], unshift.Hill("1,0,0,1", alphabet).alphabet.letters, str)
    assert unshift.crack(ciphertext, cipher="hill", alphabet=alphabet).best.plaintext == plaintext

"""Messages that are longer than the sample on which a key is found."""

import base64
import random
import re
from pydoc_data.topics import topics

import pytest
from samples import shift

import unshift
from unshift import Caesar, Substitution, Vigenere, crack
from unshift.cracking.long_messages import CHECKED_WHOLE
from unshift.cracking.search import search
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers
from unshift.utf8 import Message

# Python's own manual is the longest prose that every installation has.
MANUAL = " ".join(" ".join(topics[name] for name in ("objects", "execmodel", "exceptions")).split())
PROSE = " ".join(re.findall(r"(?<=\. )[A-Z][a-z ,]{40,}\.", MANUAL))
ODD = " Write to QZXK_desk@qzxk.vx.ca (or see get_tkt.py) and ask for Bosah Ebo (ed.) by name. "


def page(size):
    return PROSE[:600].rpartition(" ")[0] + ODD + PROSE[600:size].partition(" ")[2]


def test_a_few_signs_of_a_program_do_not_make_a_page_source_code():
    assert layout_of("if (n_max > 0) { return get_tkt(desk[n_max]); }").is_source_code
    assert not layout_of(page(3000)).is_source_code


@pytest.mark.parametrize("key", [0, 7])
def test_an_odd_stretch_in_a_long_message_opens_few_layers(key):
    plain = page(3000) * 6
    ranking = search(Message.of(shift(plain, key).encode()), Constraints(), Workers())
    assert plain.startswith(ranking.best.plaintext)
    assert len(ranking.layers) < 40


def test_a_name_in_a_plain_page_is_not_confidently_changed():
    best = crack(page(3000)).best
    assert best.confidence < 0.9 or best.steps == ()


def test_a_code_in_a_long_shifted_page_is_still_read():
    before, after = PROSE[:1500].rpartition(".")[0] + ".\n", "\n" + PROSE[1500:3000].partition(". ")[2]
    text = shift(before, 7) + "bWVldCBtZSBieSB0aGUgb2xkIGJyaWRnZQ==" + shift(after, 7)
    assert crack(text).best.plaintext == before + "meet me by the old bridge" + after


def prose(size, seed):
    chance, sentences, lines = random.Random(seed), re.findall(r"[A-Z][^.]*\.", PROSE), ""
    while len(lines) < size:
        lines += chance.choice(sentences) + "\n"
    return lines


def b64(text):
    return base64.b64encode(text.encode()).decode()


SHIFT, WORD, MIXED = Caesar(7).encrypt, Vigenere("maple").encrypt, Substitution("zebras").encrypt


@pytest.mark.parametrize(
    "parts",
    [
        pytest.param([(6000, SHIFT), (12000, str)], id="plain after"),
        pytest.param([(12000, str), (6000, WORD)], id="plain before"),
        pytest.param([(40, str), (18000, SHIFT), (40, str)], id="header and footer"),
        pytest.param([(9000, SHIFT), (9000, MIXED)], id="change of key"),
        pytest.param([(9000, WORD), (9001, WORD)], id="repeating key starts again"),
        pytest.param([(9000, str), (300, SHIFT), (9000, str)], id="one ciphered paragraph"),
        pytest.param([(9000, SHIFT), (300, lambda text: b64(text[:-1]) + "\n"), (9000, SHIFT)], id="one in a code"),
        pytest.param([(400, SHIFT), (400, str)] * 20, id="every other paragraph"),
    ],
)
def test_each_part_of_a_long_message_comes_out_exactly(parts):
    pieces = [(prose(size, seed), write) for seed, (size, write) in enumerate(parts)]
    result = crack("".join(write(piece) for piece, write in pieces))
    assert (result.best.plaintext, result.confident) == ("".join(piece for piece, _ in pieces), True)


def test_the_parts_may_be_inside_a_code():
    first, second = prose(6000, 1), prose(9000, 2)
    assert crack(b64(SHIFT(first) + second)).best.plaintext == first + second


def test_a_dropped_letter_costs_no_more_than_its_word():
    plain = prose(18000, 3)
    at = plain.index(" the ", 9000) + 2
    found = crack(WORD(plain)[:at] + WORD(plain)[at + 1 :]).best.plaintext
    assert (found[: at - 2], found[at + 1 :]) == (plain[: at - 2], plain[at + 2 :])


def test_a_stretch_that_does_not_read_is_named_and_keeps_the_file(cli, tmp_path):
    chance, before = random.Random(4), prose(9000, 4)
    noise = " ".join("".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(40))
    (tmp_path / "note").write_text(text := SHIFT(before) + noise + "\n" + SHIFT(prose(9000, 5)))
    done = cli("crack", "-c", "caesar", "note")
    assert done.returncode == 1 and f"does not read from line {before.count(chr(10)) + 1}, column 1" in done.message
    assert cli("crack", "-c", "caesar", "note", "-o", "note").returncode == 1
    assert (tmp_path / "note").read_text() == text


@pytest.mark.parametrize("write", [SHIFT, WORD], ids=["shift", "repeating key"])
@pytest.mark.parametrize("footer", ["", "Sent from my phone\n"])
def test_a_very_long_message_is_checked_in_windows_up_to_its_end(cli, write, footer):
    done = cli("crack", input=write(prose(50_000, 6) * (CHECKED_WHOLE // 50_000 + 1)) + footer)
    assert "Checked 64 KiB of 4 MiB" in done.message
    assert (done.returncode, "does not read from about byte 4," in done.message) == (
        (1, True) if footer else (0, False)
    )


def test_a_very_long_message_may_have_a_plain_header():
    header, body = "Here is the whole story, as I was told it:\n", prose(50_000, 7) * (CHECKED_WHOLE // 50_000 + 1)
    result = crack(header + WORD(body), top=1)
    assert result.confident and result.best.plaintext == header + body


def test_a_long_code_may_have_plain_words_at_both_ends():
    before, body, after = "Here is the story:\n", prose(9000, 8), "\nSent from my phone\n"
    assert crack(before + b64(body) + after).best.plaintext == before + body + after


def test_a_long_text_in_a_script_without_a_model_comes_out_of_its_code():
    plain = "明天早上我们在学校后面的老桥旁边见面，请不要告诉别人。" * 80
    assert plain.startswith(unshift.crack(unshift.Base64().encrypt(plain), "base64").best.plaintext[:200])

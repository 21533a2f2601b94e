"""A page of prose always has an odd stretch, which must neither be changed nor start a long search."""

import re
from pydoc_data.topics import topics

import pytest
from samples import shift

from unshift import crack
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
    assert layout_of(ODD).is_source_code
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

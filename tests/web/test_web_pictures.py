"""Every cipher and code is drawn, in both directions, whatever the text."""

import json
from contextlib import suppress

import pytest

from unshift.catalog import CATALOG, HIDDEN, from_options
from unshift.errors import UnshiftError
from unshift.web.pictures import picture
from unshift.web.recipe import Stage

USUAL = "Bacon snack"  # Even the elements can spell it.
ODD = ["", " ", "a", "?!", "Straße, ıİ é\u0301 😀 Ключ\r\n", "Jj 1921\n\n", f"{USUAL} " * 399]


def each_dialect(name):
    row = CATALOG[name]
    for dialect in row.kind.choices.get("dialect", [None]):
        with suppress(UnshiftError):  # The example's key may not suit it.
            yield from_options(name, row.example_key, dialect=dialect)


def both_ways(cipher, plain):
    there = Stage(cipher, plain.encode(), decrypt=False)
    return there, Stage(cipher, there.left, decrypt=True)


@pytest.mark.parametrize("name", [name for name in CATALOG if name != "caesar"])  # That has the wheel.
def test_it_has_a_picture_with_something_in_it(name):
    cipher = from_options(name, CATALOG[name].example_key)
    plain = {"symbols": "meet at ten", "rot5": "1921"}.get(name, USUAL)
    is_hidden = CATALOG[name].family == HIDDEN
    for stage in [Stage(cipher, plain.encode(), decrypt=True)] if is_hidden else both_ways(cipher, plain):
        first, *_ = picture(stage)["parts"]
        assert any(first.get(content) for content in ("tokens", "rows", "squares", "characters"))


@pytest.mark.parametrize("name", CATALOG)
def test_any_text_that_it_takes_can_be_drawn_in_little_room(name):
    for cipher in each_dialect(name):
        for plain in ODD:
            try:
                stages = both_ways(cipher, plain)
            except UnshiftError:
                continue
            assert all(len(json.dumps(picture(stage))) < 50_000 for stage in stages)

"""An error knows the option that cures it."""

import pickle

import pytest

import unshift
from unshift.errors import UnshiftError, in_pieces


@pytest.mark.parametrize(
    ("attempt", "option"),
    [
        (lambda: unshift.Vigenere("зима"), "alphabet"),
        (lambda: unshift.Caesar("--top"), "key"),
        (lambda: unshift.Affine(26, 1), "key"),
        (lambda: unshift.crack("abc", key_length=0), "key_length"),
        (lambda: unshift.Caesar(1).encrypt(3), None),
    ],
)
def test_the_option_to_change(attempt, option):
    with pytest.raises(UnshiftError) as raised:
        attempt()
    assert raised.value.option == option


def test_a_marked_option_survives_the_way_back_from_a_worker():
    error = pickle.loads(pickle.dumps(UnshiftError("too long").about("crib")))
    assert (str(error), error.option) == ("too long", "crib")


def test_a_message_is_cut_at_its_options_but_not_inside_what_was_typed():
    assert in_pieces('"--top" and a--b (--key-length): add --dialect from-0.') == [
        '"--top" and a--b (',
        {"option": "key_length"},
        "): ",
        {"option": "dialect", "value": "from-0"},
        ".",
    ]


def test_an_affine_key_is_named_as_it_was_typed():
    with pytest.raises(UnshiftError, match="a=26, shares a factor"):
        unshift.Affine(26, 1)

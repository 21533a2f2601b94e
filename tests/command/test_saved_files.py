"""Ciphertext as editors and web pages leave it."""

import pytest
from samples import SHORT

from unshift import Base32, Base64, Caesar, Columnar, Hex, RailFence, crack


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
@pytest.mark.parametrize(
    ("code", "written"),
    [
        (Hex(), "63 6f 6d 65 20 61 74 20 6f 6e 63 65"),
        (Base64(), "Y29t ZSBh dCBv bmNl"),
        (Base32(), "MNXW2ZJA MF2CA33O MNSQ===="),
    ],
)
def test_any_space_may_part_the_digits(code, written, space):
    text = written.replace(" ", space)
    assert code.decrypt(text) == crack(text).best.plaintext == "come at once"


@pytest.mark.parametrize(
    ("ending", "options", "warning"),
    [
        ("", [], None),
        ("\r\n", [], None),
        ("\n\n", [], "ends with a blank line"),
        ("\r\n\r\n", [], "ends with a blank line"),
        ("  \n", [], "ends with a space"),
        ("  \n\n", ["--moves", "letters"], None),
    ],
)
def test_white_space_after_a_transposition_is_not_moved_in_silence(cli, ending, options, warning):
    done = cli("decrypt", "-c", "railfence", "-k", 3, *options, input="WECRERDSOEEAIVD" + ending)
    assert done.returncode == 0
    if warning:
        assert warning in done.message
    else:
        assert (done.stdout.decode(), done.message) == ("WEAREDISCOVERED" + ending, "")


@pytest.mark.parametrize("ending", ["\n\n", "\r\n\r\n\r\n", "  \n", "\n   \n"])
@pytest.mark.parametrize("cipher", [RailFence(3), Columnar("zebra"), Caesar(3)], ids=repr)
def test_crack_sees_past_white_space_that_was_added(cipher, ending):
    result = crack(cipher.encrypt(SHORT) + ending, language="en")
    assert (result.confident, result.best.plaintext) == (True, SHORT + ending)

"""The inner loops are one source, which must give the same answers compiled or not."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from samples import SENTENCES, SHORT

import unshift
from unshift.native import is_compiled


@pytest.fixture(scope="module")
def plain_python(tmp_path_factory):
    """An environment with a copy of the package that has no extensions, and in which Cython cannot be imported."""
    assert is_compiled(), "the inner loops were not compiled, so there is nothing to compare: install a C compiler"
    folder, package = tmp_path_factory.mktemp("uncompiled"), Path(unshift.__file__).parent
    shutil.copytree(package, folder / "unshift", ignore=shutil.ignore_patterns("*.so", "*.pyd", "data", "__pycache__"))
    (folder / "unshift/languages/data").symlink_to(package / "languages/data")
    (folder / "cython.py").write_text("raise ImportError")
    return {"PYTHONPATH": str(folder)}


def test_it_says_that_it_is_slower(cli, plain_python):
    assert b"slower" in cli("--version", env=plain_python).stdout


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["encrypt", "-k", "5", "-a", "ru"], SENTENCES["ru"] * 200),
        (["encrypt", "-c", "vigenere", "-k", "lemon"], SHORT * 300),
        (["crack", "--json"], unshift.Caesar(4).encrypt(SENTENCES["de"])),
        (["crack", "--json", "-c", "autokey", "-l", "en", "--key-length", "3"], unshift.Autokey("oak").encrypt(SHORT)),
        (["crack", "--json", "-c", "substitution", "-l", "en"], unshift.Substitution("zebras").encrypt(SHORT)),
        (["crack", "--json", "-c", "railfence", "-l", "en"], unshift.RailFence(4, 1).encrypt(SHORT)),
        (
            ["crack", "--json", "-c", "columnar", "-l", "en", "--key-length", "6"],
            unshift.Columnar("zebras").encrypt(SHORT),
        ),
        (["crack", "--json", "-c", "hill", "-l", "en", "--key-length", "2"], unshift.Hill("3,3,2,5").encrypt(SHORT)),
    ],
    ids=["Russian", "bulk key word", "shift", "beam", "annealing", "rails", "columns", "matrices"],
)
def test_the_answers_are_the_same(cli, plain_python, arguments, text):
    done = cli(*arguments, input=text, env=plain_python)
    assert (done.returncode, done.stdout) == (0, cli(*arguments, input=text).stdout)


SHORT_SEARCHES = """
from unshift.families.playfair.cipher import moved
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.native.homophones import HomophoneAnnealer
from unshift.native.squares import SquareAnnealer, pair_costs
from unshift.solvers.beam_search import beam_keys

grams, letters = model_of(LANGUAGES["en"]).run_on, bytes(range(1, 27))
codes = bytes(number * number % 23 % 12 for number in range(60))
print(beam_keys(grams, codes[:20], letters, 26, 12, {0: 4}, 40, 5))
print(HomophoneAnnealer(grams, codes, 12, 5, 10).anneal(letters[:12], bytes(range(12)), letters, 7, 2000, 30, 10))
cells = bytes(cell for pair in range(625) for cell in moved(pair // 25, pair % 25, -1))
squares = SquareAnnealer(pair_costs(grams, letters[:25], 23), cells, bytes(range(25))[::-1], codes, b"\\4\\7", 3, 30)
print(squares.anneal(bytes(range(25)), 7, 2000, 15))
"""


def test_the_loops_for_squares_homophones_and_beams_are_the_same(plain_python):
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", SHORT_SEARCHES], env={**os.environ, **more})
        for more in ({}, plain_python)
    )
    assert compiled == plain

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
    ids=["Russian", "bulk repeating key", "shift", "beam", "annealing", "rails", "columns", "matrices"],
)
def test_the_answers_are_the_same(cli, plain_python, arguments, text):
    done = cli(*arguments, input=text, env=plain_python)
    assert (done.returncode, done.stdout) == (0, cli(*arguments, input=text).stdout)


SHORT_SEARCHES = """
from array import array
from unshift.families.playfair.cipher import moved
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.native.annealing import Annealer
from unshift.native.beam import Beam
from unshift.native.judges import NGrams, Pairs, Repeats, pair_costs
from unshift.native.cells import Square
from unshift.native.grids import Grid
from unshift.native.kernels import Tableau
from unshift.native.scorers import Decrypting, Relabelling

grams, letters, places = model_of(LANGUAGES["en"]).run_on, bytes(range(1, 27)), bytes(range(25))
codes, judge = bytes(number * number % 23 % 12 for number in range(60)), NGrams(grams, 5, letters, bytes(26))
labelled = Tableau(bytes(range(26)), 26, array("i", [0] * 60), array("i", list(codes)), 12)
print(Beam(labelled, judge, 20, bytes(12 * 26), True, 40).search(places[:12], 5))
homophones = Relabelling(labelled, judge, 60, False, 10)
print(Annealer(["assign"], places[:12], places).anneal(homophones, places[:12], 7, 2000, 30, 10))
cells = bytes(cell for pair in range(625) for cell in moved(pair // 25, pair % 25, -1))
squares = Decrypting(Square(codes, cells), Pairs(pair_costs(grams, letters[:25], 23), 40), 60, [b"\\4", b"\\7"])
print(Annealer(["swap", "reshuffle"], places, places, places[::-1]).anneal(squares, places, 7, 2000, 15, 15))
repeats = Decrypting(Grid(codes, in_blocks=False), Repeats(12, 60), 60, [])
print(Annealer(["slide"], places[:6], places[:6]).anneal(repeats, places[:6], 7, 200, 15, 5))
"""


def test_the_loops_for_squares_homophones_and_beams_are_the_same(plain_python):
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", SHORT_SEARCHES], env={**os.environ, **more})
        for more in ({}, plain_python)
    )
    assert compiled == plain

"""The inner loops are one source, which must give the same answers compiled or not."""

import shutil
from pathlib import Path

import pytest
from samples import SENTENCES, SHORT

import unshift


@pytest.fixture(scope="module")
def plain_python(tmp_path_factory):
    """An environment with a copy of the package that has no extensions, and in which Cython cannot be imported."""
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
    ],
    ids=["Russian", "bulk key word", "shift", "beam", "annealing"],
)
def test_the_answers_are_the_same(cli, plain_python, arguments, text):
    done = cli(*arguments, input=text, env=plain_python)
    assert (done.returncode, done.stdout) == (0, cli(*arguments, input=text).stdout)

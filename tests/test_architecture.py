"""The rules of docs/architecture.md."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import unshift
from unshift.catalog import CATALOG

PACKAGE = Path(unshift.__file__).parent
# Each may import only from its own package and from the levels before it.
LEVELS = [
    {"errors", "values", "priors", "native"},
    {"alphabets", "cipher_names"},
    {"utf8"},
    {"streams"},
    {"ciphers"},
    {"languages"},
    {"catalog"},
    {"search"},
    {"families"},
    {"codes"},
    {"reading", "hidden"},
    {"analysis", "options"},
    {"cracking"},
    {"judges", "web"},
    {"cli"},
    {"__init__", "__main__"},
]
LEVEL = {name: level for level, names in enumerate(LEVELS) for name in names}
SOURCES = {path: ast.parse(path.read_text("utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}


def package_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(tree):
    """Each name that is imported from unshift, after the package that it comes from."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "unshift":
            yield from ((f"{node.module}.{each.name}".split(".")[1], each.name) for each in node.names)


def test_imports_point_down():
    found = [(package_of(path), other) for path, tree in SOURCES.items() for other, _ in imports(tree)]
    assert len(found) > 500
    assert {(own, other) for own, other in found if own != other and LEVEL[other] >= LEVEL[own]} == set()


def test_no_module_imports_anothers_private_names():
    found = [(path.name, name) for path, tree in SOURCES.items() for _, name in imports(tree)]
    assert [(module, name) for module, name in found if re.match("_[^_]", name)] == []


def test_the_engine_knows_no_cipher():
    known = {*CATALOG, *(row.class_name for row in CATALOG.values()), "LetterCipher", "KeywordCipher"}
    for path, tree in SOURCES.items():
        if package_of(path) == "cracking":
            words = {getattr(node, field, None) for node in ast.walk(tree) for field in ("value", "id", "name")}
            assert known.isdisjoint(words), path.name


def test_every_solver_of_the_catalog_exists():
    modules = {method.module for row in CATALOG.values() for method in row.solvers}
    assert all((PACKAGE / f"{module.replace('.', '/')}.py").exists() for module in modules)
    assert all(row.solvers for row in CATALOG.values())


@pytest.mark.parametrize(
    ("arguments", "solvers"),
    [
        (["encrypt", "-k", "3"], set()),
        (["crack", "-q"], {"budget", "constraints", "frames", "layers", "sampling", "workers"}),
    ],
    ids=["encrypt", "crack"],
)
def test_a_plain_shift_imports_little(arguments, solvers):
    program = "import sys; from unshift.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", program, *arguments, "-t", "Phhw ph dw wkh rog eulgjh"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert {name.rpartition(".")[2] for name in loaded if name.startswith("unshift.search.")} == solvers
    heavy = {"dataclasses", "concurrent.futures", "chardet", "rich", "json", "unshift.codes.base"}
    assert heavy & loaded == set()

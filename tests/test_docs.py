"""The docs' examples run, and print what the docs say. A command that does not exit 0 ends in `# exits 1` or so."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import unshift
from unshift.catalog import CATALOG, HIDDEN

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CATALOG_PAGES = [ROOT / "docs/ciphers.md", ROOT / "docs/codes.md"]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands(page, tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console"))):
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=tmp_path, env=environment, capture_output=True, text=True)
        status = re.search(r"# exits (\d)$", command)
        assert done.returncode == (int(status[1]) if status else 0), (command, done.stderr)
        pattern = ".*".join(map(re.escape, expected.strip().split("...")))
        assert re.fullmatch(pattern, (done.stdout + done.stderr).strip(), re.DOTALL), (
            command,
            done.stdout,
            done.stderr,
        )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not heading or heading in anchors(target), (path, heading)


def test_every_cipher_has_an_example():
    examples = "".join(block for page in CATALOG_PAGES for block in blocks(page, "console"))
    hidden = {name for name, row in CATALOG.items() if row.family == HIDDEN}
    assert set(re.findall(r"unshift encrypt -c (\S+)", examples)) == set(CATALOG) - hidden
    assert set(re.findall(r"unshift decrypt -c (\S+)", examples)) >= hidden


def test_every_dialect_is_explained():
    manual = "".join(page.read_text("utf-8") for page in CATALOG_PAGES)
    dialects = {dialect for row in CATALOG.values() for dialect in row.kind.choices.get("dialect", ())}
    assert set(re.findall(r"`--dialect ([\w-]+)`", manual)) == dialects - {"usual"}


def test_the_whole_public_api_is_documented():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in unshift.__all__ if f"`{name}" not in manual or not getattr(unshift, name).__doc__] == []
    assert doctest.testmod(unshift).failed == 0

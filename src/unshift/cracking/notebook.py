"""A result as a notebook shows it."""

from collections.abc import Sequence
from html import escape

from unshift.cracking.results import Candidate
from unshift.cracking.wording import percent, recipe
from unshift.errors import printable
from unshift.languages import name_of

_CHARACTERS_SHOWN = 500


def html_table(candidates: Sequence[Candidate], is_confident: bool) -> str:
    caption = "" if is_confident else "<caption>No confident reading</caption>"
    rows = [_row("th", ["Confidence", "Language", "Cipher and key", "Plaintext"])]
    for each in candidates:
        text = "\n".join(map(printable, each.plaintext[:_CHARACTERS_SHOWN].splitlines()))
        text += "…" * (len(each.plaintext) > _CHARACTERS_SHOWN)
        rows.append(_row("td", [percent(each.confidence), name_of(each.language), printable(recipe(each.steps)), text]))
    # The classes keep a notebook from taking the dollar signs of a text for mathematics.
    return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{"".join(rows)}</table>'


def _row(tag: str, cells: list[str]) -> str:
    style = "text-align: left; white-space: pre-wrap"
    return "<tr>" + "".join(f'<{tag} style="{style}">{escape(cell)}</{tag}>' for cell in cells) + "</tr>"

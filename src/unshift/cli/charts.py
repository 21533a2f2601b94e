"""An analysis as charts made of characters."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from unshift.analysis import findings
from unshift.analysis.statistics import Analysis
from unshift.cli.terminal import styled
from unshift.errors import printable

WIDTH = 80
_NARROWEST = 50
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Look(NamedTuple):
    """What the output can show. The default suits a file or a pipe."""

    columns: int = WIDTH
    colour: bool = False
    blocks: bool = False

    @property
    def width(self) -> int:
        return min(max(self.columns, _NARROWEST), WIDTH) - 1

    def paint(self, text: str, style: str) -> str:
        return styled(text, style, self.colour)

    def bar(self, fraction: float, room: int) -> str:
        if not self.blocks:
            return "#" * round(fraction * room)
        whole, eighths = divmod(round(8 * fraction * room), 8)
        return "█" * whole + _EIGHTHS[eighths].strip()

    def wrapped(self, text: str, style: str = "") -> list[str]:
        lines = textwrap.wrap(text, self.width, break_on_hyphens=False)
        return [self.paint(line, style) for line in lines] if style else lines


def report(analysis: Analysis, look: Look) -> str:
    sections: list[Iterable[str]] = [look.wrapped(findings.headline(analysis), "bold")]
    if analysis.shifts:
        sections += [_frequencies(analysis, look)]
    sections += [look.wrapped(findings.other_letters(analysis))]
    if analysis.shifts:
        sections += [_shifts(analysis, look)]
    if analysis.periods:
        sections += [_periods(analysis, look)]
    sections += [look.wrapped(findings.likeliest_ciphers(analysis)), look.wrapped(findings.conclusion(analysis))]
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _frequencies(analysis: Analysis, look: Look) -> Iterator[str]:
    observed, expected = analysis.observed, analysis.expected
    tallest = max(*observed.values(), *expected.values())
    digits = max(len("count"), len(f"{max(analysis.counts.values()):,}"))
    room = (look.width - digits - 21) // 2
    yield look.paint("Letter frequencies", "bold")
    yield look.paint(f"   {'count':>{digits}}   text {'':{room}}  {analysis.resemblance.language.name}", "dim")
    for letter, share in observed.items():
        ours = look.paint(look.bar(share / tallest, room).ljust(room), "cyan")
        theirs = look.paint(look.bar(expected[letter] / tallest, room), "dim")
        count = analysis.counts.get(letter, 0)
        yield f" {letter} {count:{digits},} {share:6.1%} {ours}  {expected[letter]:6.1%} {theirs}".rstrip()


def _shifts(analysis: Analysis, look: Look) -> Iterator[str]:
    best = findings.shown_key(analysis)
    language = analysis.resemblance.language.name
    yield from look.wrapped(f"Every shift, scored as {language} (above 0 reads better than chance)", "bold")
    yield look.paint("  key  score  start of the text", "dim")
    for key, score, start in analysis.shifts:
        line = f"{'>' if key == best else ' '} {key:3} {score:+6.2f}  {printable(start)}"
        line = (set_cell_size(line, look.width) if cell_len(line) > look.width else line).rstrip()
        yield look.paint(line, "green") if key == best else line


def _periods(analysis: Analysis, look: Look) -> Iterator[str]:
    marked = findings.shown_periods(analysis)
    rows = [(f"{'>' if period in marked else ' '} {period:3}", value) for period, value in analysis.periods]
    yardsticks = [
        (analysis.resemblance.language.name, analysis.language_coincidence),
        ("random", analysis.random_coincidence),
    ]
    longest = max(value for _, value in rows + yardsticks)

    def line(label: str, value: float, style: str) -> str:
        return f"{label:>10} {value:.4f} {look.paint(look.bar(value / longest, look.width - 18), style)}".rstrip()

    yield from look.wrapped(findings.period_title(analysis), "bold")
    yield from (line(label, value, "green" if ">" in label else "cyan") for label, value in rows)
    yield from (line(label, value, "dim") for label, value in yardsticks)

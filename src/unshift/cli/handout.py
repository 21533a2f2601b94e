"""An analysis as one printable SVG page."""

import textwrap
from collections.abc import Iterator
from html import escape
from math import ceil

from rich.cells import set_cell_size

from unshift.analysis import findings
from unshift.analysis.features import LONGEST_PERIOD
from unshift.analysis.statistics import Analysis
from unshift.errors import printable

_WIDTH, _HEIGHT = 794, 1123  # A4, at 96 pixels an inch.
_LEFT, _RIGHT = 56, 738
_PLOT = _LEFT + 36  # Leaves room for an axis's labels.
_CHART_HEIGHT = 150
_SHIFT_CELLS = 37
_QUESTION = "Which kind of cipher is this, and what is its key? Compare the text's letters with the language's."
# Dark against light, so that the bars differ in a grey print too.
_INK, _QUIET, _RULE = "#1c2430", "#566173", "#dde2e9"
_TEXT, _LANGUAGE, _UNMARKED, _WASH = "#1f4e8c", "#e9b95c", "#9db6d9", "#eaf0f9"
_SANS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
_MONO = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


def handout(analysis: Analysis, puzzle: str | None = None) -> str:
    """With the text of a `puzzle`, it shows that in place of the shifts, and points out no answer."""
    conclusion = findings.conclusion(analysis) if puzzle is None else _QUESTION
    marked = findings.shown_periods(analysis) if puzzle is None else []
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'role="img" font-family="{_SANS}" font-size="11" fill="{_INK}">',
        f"<title>Letter statistics</title><desc>{_safe(conclusion)}</desc>",
        _box(0, 0, _WIDTH, _HEIGHT, "#fff"),
        _text(_LEFT, 72, "Letter statistics", font_size=26, font_weight="bold"),
        _text(_RIGHT, 72, findings.headline(analysis), font_size=13, fill=_QUIET, text_anchor="end"),
        *_conclusion(conclusion, top=92),
        *(_frequencies(analysis, top=216) if analysis.shifts else ()),
        _text(_LEFT, 436 if analysis.shifts else 216, findings.other_letters(analysis), fill=_QUIET),
        *(_puzzle(puzzle, top=470) if puzzle is not None else _shifts(analysis, top=470) if analysis.shifts else ()),
        *(_periods(analysis, marked, top=852) if analysis.periods else ()),
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


def _conclusion(sentence: str, top: int) -> Iterator[str]:
    lines = textwrap.wrap(sentence, 96, break_on_hyphens=False)
    yield _box(_LEFT, top, _RIGHT - _LEFT, 88, _WASH)
    yield _box(_LEFT, top, 4, 88, _TEXT)
    for index, line in enumerate(lines):
        yield _text(_LEFT + 18, top + 58 + 19 * (index - len(lines) / 2), line, font_size=13)


def _frequencies(analysis: Analysis, top: int) -> Iterator[str]:
    observed, expected = analysis.observed, analysis.expected
    base = top + 28 + _CHART_HEIGHT
    yield _heading(top, "Letter frequencies")
    for x, name, colour in ((570, "This text", _TEXT), (660, analysis.resemblance.language.name, _LANGUAGE)):
        yield _box(x, top - 10, 11, 11, colour) + _text(x + 16, top, name)
    ticks = _ticks(max(*observed.values(), *expected.values()))
    yield from _grid(base, ticks, ".0%")
    slot = (_RIGHT - _PLOT) / len(observed)
    for index, letter in enumerate(observed):
        middle = _PLOT + (index + 0.5) * slot
        yield _bar(middle - 0.38 * slot, base, 0.38 * slot, observed[letter] / ticks[-1], _TEXT)
        yield _bar(middle, base, 0.38 * slot, expected[letter] / ticks[-1], _LANGUAGE)
        yield _text(middle, base + 17, letter, font_size=13, text_anchor="middle")


def _puzzle(text: str, top: int) -> Iterator[str]:
    """Wide apart, so that a pupil can write between the lines."""
    yield _heading(top, "The text")
    for index, line in enumerate(textwrap.wrap(" ".join(text.split()), 74, max_lines=9, placeholder=" …")):
        yield _text(_LEFT, top + 44 + 37 * index, line, font_family=_MONO, font_size=15)


def _shifts(analysis: Analysis, top: int) -> Iterator[str]:
    yield _heading(top, "Every shift")
    legend = f"Key, score as {analysis.resemblance.language.name} (above 0 reads better than chance), start of the text"
    yield _text(_LEFT, top + 18, legend, fill=_QUIET)
    best = findings.shown_key(analysis)
    rows = ceil(len(analysis.shifts) / 2)
    height, width = 312 / rows, (_RIGHT - _LEFT) / 2 - 8
    for key, score, start in analysis.shifts:
        x, y = _LEFT + key // rows * (width + 16), top + 30 + key % rows * height
        weight, line = "bold" if key == best else "normal", y + height / 2 + 4
        yield _box(x, y, width, height, _WASH) if key == best else ""
        yield _box(x, y + height, width, 0.5, _RULE)
        yield _text(x + 22, line, str(key), text_anchor="end", font_weight="bold")
        yield _text(x + 68, line, f"{score:+.2f}", text_anchor="end", font_weight=weight, fill=_QUIET)
        start = set_cell_size(printable(start), _SHIFT_CELLS).rstrip()
        yield _text(x + 82, line, start, font_family=_MONO, font_weight=weight)


def _periods(analysis: Analysis, marked: list[int], top: int) -> Iterator[str]:
    base = top + 44 + _CHART_HEIGHT
    yield _heading(top, findings.period_title(analysis))
    legend = "How often two letters match when their distance is a multiple of the period. A repeating key makes peaks."
    yield _text(_LEFT, top + 18, legend, fill=_QUIET)
    ticks = _ticks(max(analysis.language_coincidence, *(value for _, value in analysis.periods)))
    right = _RIGHT - 66
    yield from _grid(base, ticks, ".2f", right)
    slot = (right - _PLOT) / LONGEST_PERIOD
    for period, value in analysis.periods:
        middle = _PLOT + (period - 0.5) * slot
        yield _bar(middle - 0.3 * slot, base, 0.6 * slot, value / ticks[-1], _TEXT if period in marked else _UNMARKED)
        weight = "bold" if period in marked else "normal"
        yield _text(middle, base + 17, str(period), text_anchor="middle", font_weight=weight)
    language, chance = (
        base - _CHART_HEIGHT * value / ticks[-1]
        for value in (analysis.language_coincidence, analysis.random_coincidence)
    )
    for y in (language, chance):
        yield f'<path d="M{_PLOT} {y:.1f}H{right}" stroke="{_INK}" stroke-dasharray="4 3"/>'
    yield _text(right + 6, min(language, chance - 12) + 4, analysis.resemblance.language.name)
    yield _text(right + 6, chance + 4, "Random")


def _ticks(tallest: float) -> list[float]:
    step = next(step for step in (0.02, 0.05, 0.1, 0.2) if tallest <= 5 * step)
    return [step * index for index in range(ceil(tallest / step) + 1)]


def _grid(base: float, ticks: list[float], form: str, right: float = _RIGHT) -> Iterator[str]:
    for tick in ticks:
        y = base - _CHART_HEIGHT * tick / ticks[-1]
        yield _box(_PLOT, y, right - _PLOT, 1, _RULE if tick else _QUIET)
        yield _text(_PLOT - 8, y + 4, format(tick, form), fill=_QUIET, text_anchor="end")


def _heading(y: float, words: str) -> str:
    return _text(_LEFT, y, words, font_size=15, font_weight="bold")


def _bar(x: float, base: float, width: float, fraction: float, colour: str) -> str:
    return _box(x, base - _CHART_HEIGHT * fraction, width, _CHART_HEIGHT * fraction, colour) if fraction else ""


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def _text(x: float, y: float, words: str, **style: object) -> str:
    attributes = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in style.items())
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{_safe(words)}</text>' if words else ""


def _safe(words: str) -> str:
    """XML cannot hold most control characters even as entities, so they are spelled out first."""
    return escape(printable(words))

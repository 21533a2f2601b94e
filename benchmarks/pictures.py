"""The charts of docs/benchmarks.md."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

# Fixed ids and no date, so that the same figures give the same file.
matplotlib.rcParams.update(
    {"svg.hashsalt": "unshift", "svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
)


def calibration(bins: list[tuple[float, float, int]], path: Path) -> None:
    figure = Figure(figsize=(5, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], "--", color="grey", linewidth=1, label="perfect")
    axes.plot([stated for stated, _, _ in bins], [observed for _, observed, _ in bins], "o-", label="unshift")
    for stated, observed, count in bins:
        axes.annotate(f"{count:,}", (stated, observed), (-6, 6), textcoords="offset points", ha="right", fontsize=7)
    axes.set(xlabel="Stated confidence", ylabel="Share that was right", title="Shifts of 3 to 40 letters (with counts)")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def by_length(charts: dict[str, dict[str, dict[int, float]]], path: Path) -> None:
    figure = Figure(figsize=(8.5, 3.6), layout="constrained")
    for axes, (title, curves) in zip(figure.subplots(1, len(charts)), charts.items(), strict=True):
        for solver, curve in curves.items():
            colour = {"unshift": "C0", "subbreaker": "C1"}.get(solver, "C2")
            axes.plot(list(curve), list(curve.values()), "o-", label=solver, color=colour)
        axes.set(title=title, xlabel="Letters of text", ylabel="Letters right", ylim=(0, 1.04))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})

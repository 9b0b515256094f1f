"""Charts as SVG that can stand inside a web page."""

import io
import re
import warnings
from typing import Any, Final

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from fcbtool.reports.page import Histogram, Lines, Ranges, tone_of

_WIDTH: Final = 7.6
_LONGEST_LABEL: Final = 44
_BLUE: Final = "#2b6cb0"
_COLOURS: Final = {"good": "#1a7f5a", "bad": "#c2410c", "": "#5b6675"}
# Text stays text, so that the browser has fonts for every script, and a name with $ in it is no formula.
_STYLE: Final[Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa4b2",
    "axes.axisbelow": True,
    "grid.color": "#e5e9ef",
}


def svg(chart: Histogram | Lines | Ranges, number: int) -> str:
    """`number` keeps the ids of one page's charts apart."""
    height = 0.9 + 0.26 * len(chart.rows) if isinstance(chart, Ranges) else 2.8
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of glyphs that only Matplotlib's own font lacks
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"svg.hashsalt": str(number)})
        figure = Figure((_WIDTH, height), layout="constrained")
        axes = figure.subplots()
        if isinstance(chart, Ranges):
            _ranges(axes, chart)
        elif isinstance(chart, Lines):
            _lines(axes, chart)
        else:
            _histogram(axes, chart)
        axes.set_xlabel(_label(chart.axis, 80))
        file = io.StringIO()
        figure.savefig(file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    drawn = file.getvalue()
    # Inside HTML it needs no prologue or namespaces, and its groups' ids would repeat.
    drawn = drawn[drawn.index("<svg") :].replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)
    return re.sub(r'<g id="\w+"', "<g", drawn.replace(' xmlns:xlink="http://www.w3.org/1999/xlink"', "", 1))


def _label(text: str, longest: int = _LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _ranges(axes: Axes, chart: Ranges) -> None:
    for at, (_, value, interval) in enumerate(chart.rows):
        colour = _COLOURS[tone_of(interval, chart.even)]
        axes.plot(interval, (at, at), color=colour, linewidth=2.5, alpha=0.55, solid_capstyle="butt")
        axes.plot(value, at, "o", color=colour, markersize=5)
    axes.axvline(chart.even, color="#9aa4b2", linewidth=1, linestyle="--")
    axes.set_yticks(range(len(chart.rows)), [_label(name) for name, _, _ in chart.rows])
    axes.set_ylim(len(chart.rows) - 0.4, -0.6)
    in_points = FuncFormatter(lambda share, _: f"{round(100 * share, 3):+g} pts" if abs(share) > 1e-9 else "0")
    axes.xaxis.set_major_formatter(PercentFormatter(1) if chart.even else in_points)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _lines(axes: Axes, chart: Lines) -> None:
    lines = [
        axes.plot(range(1, len(values) + 1), values, color=colour, marker=marker, markersize=4)[0]
        for (_, values), colour, marker in zip(chart.series, (_BLUE, _COLOURS["bad"]), "os", strict=True)
    ]
    axes.legend(lines, [" " + _label(name) for name, _ in chart.series], frameon=False)  # a leading _ would hide one
    axes.set_ylim(bottom=0)
    axes.set_ylabel("Life")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")


def _histogram(axes: Axes, chart: Histogram) -> None:
    total = sum(count for _, count in chart.counts)
    axes.bar([at for at, _ in chart.counts], [count / total for _, count in chart.counts], color=_BLUE)
    axes.set_ylabel("Games")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.grid(axis="y")

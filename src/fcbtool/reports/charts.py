"""Charts as SVG that can stand inside a web page. Text stays text, so that the browser has fonts for every script."""

import contextlib
import itertools
import math
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, assert_never
from xml.etree import ElementTree

from fcbtool.reports.page import Chances, Histogram, Lines, Ranges, odds, tone_of

_WIDTH: Final = 730
_PLOT_HEIGHT: Final = 215
_ROW_HEIGHT: Final = 26
_LINE_HEIGHT: Final = 20
_FONT_SIZE: Final = 13
_MOST_MARKS: Final = 5
_LONGEST_LABEL: Final = 44
_INK, _AXIS, _GRID = "#1c2430", "#9aa4b2", "#e5e9ef"
_TONES: Final = {"good": "#1a7f5a", "bad": "#c2410c", "": "#5b6675"}
_SERIES: Final = ("#2b6cb0", "#c2410c", "#1a7f5a", "#7c3aed")


def svg(chart: Chances | Histogram | Lines | Ranges) -> str:
    """It has no ids or styles, so a page may hold any number. A game's chart links to its turns and mistakes."""
    if isinstance(chart, Ranges):
        plot = _ranges(chart)
    elif isinstance(chart, Lines):
        plot = _lines(chart)
    elif isinstance(chart, Histogram):
        plot = _histogram(chart)
    elif isinstance(chart, Chances):
        plot = _chances(chart)
    else:
        assert_never(chart)
    return ElementTree.tostring(plot.root, encoding="unicode")


@dataclass(frozen=True)
class _Scale:
    """Puts the values from `low` to `high` on the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, most: int, finest: float) -> list[float]:
        """Round values, 1, 2 or 5 times a power of ten apart."""
        rough = max((self.high - self.low) / most, finest)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
        return [round(n * step, 9) for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


class _Plot:
    """Two axes, with room under them for the ticks and the title of the level one."""

    def __init__(self, x: _Scale, y: _Scale, title: str) -> None:
        self.x, self.y = x, y
        self.top, self.bottom = sorted((y.start, y.end))
        height = round(self.bottom) + 48
        self.root = ElementTree.Element("svg", width=str(_WIDTH), height=str(height), viewBox=f"0 0 {_WIDTH} {height}")
        self.root.attrib |= {"font-size": str(_FONT_SIZE), "fill": _INK}
        self.parent = self.root  # of what is added
        title = _label(title, 80)
        self.text(title, min((x.start + x.end) / 2, _WIDTH - _width(title) / 2), self.bottom + 36)

    def add(self, tag: str, **attributes: float | str) -> ElementTree.Element:
        written = {key.replace("_", "-"): v if isinstance(v, str) else f"{v:.1f}" for key, v in attributes.items()}
        return ElementTree.SubElement(self.parent, tag, written)

    @contextlib.contextmanager
    def link(self, anchor: str, tip: str) -> Iterator[None]:
        self.parent = self.add("a", href=f"#{anchor}")
        self.add("title").text = tip
        yield
        self.parent = self.root

    def text(self, words: str, x: float, y: float, anchor: str = "middle", **more: str) -> None:
        self.add("text", x=x, y=y, dy=".35em", text_anchor=anchor, **more).text = words

    def rule(self, x1: float, y1: float, x2: float, y2: float, colour: str = _AXIS, **more: str) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, shape_rendering="crispEdges", **more)

    def points(self, values: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in values)

    def x_axis(self, ticks: Sequence[float], written: Callable[[float], str], grid: bool = False) -> None:
        for tick in ticks:
            at = self.x(tick)
            if grid:
                self.rule(at, self.top, at, self.bottom, _GRID)
            self.rule(at, self.bottom, at, self.bottom + 5)
            self.text(written(tick), at, self.bottom + 16)
        self.rule(self.x.start, self.bottom, self.x.end, self.bottom)
        self.rule(self.x.start, self.top, self.x.start, self.bottom)

    def y_axis(self, title: str, ticks: Sequence[float], written: Callable[[float], str]) -> None:
        for tick in ticks:
            self.rule(self.x.start, self.y(tick), self.x.end, self.y(tick), _GRID)
            self.text(written(tick), self.x.start - 7, self.y(tick), "end")
        self.text(title, -(self.top + self.bottom) / 2, 9, transform="rotate(-90)")

    def marker(self, x: float, y: float, colour: str, square: bool = False) -> None:
        """Squares tell a series apart without its colour."""
        if square:
            self.add("rect", x=x - 3.2, y=y - 3.2, width=6.4, height=6.4, fill=colour)
        else:
            self.add("circle", cx=x, cy=y, r=3.8, fill=colour)


def _label(text: str, longest: int = _LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _width(text: str) -> float:
    """At least what a wide sans-serif font needs, since the reader's font is not known."""

    def ems(letter: str) -> float:
        if unicodedata.category(letter) == "Mn":
            return 0
        if letter in "MWmw@%…" or unicodedata.east_asian_width(letter) in "WF":
            return 1
        return 0.42 if letter in " .,:;'!-fijlrtI" else 0.76 if letter.isupper() else 0.64

    return _FONT_SIZE * sum(map(ems, text))


def _percent(share: float) -> str:
    return f"{round(100 * share, 3):g}%"


def _points(share: float) -> str:
    return f"{round(100 * share, 3):+g} pts" if share else "0"


def _number(value: float) -> str:
    return f"{value:,g}" if abs(value) < 1e6 else f"{value:.2g}"


def _ranges(chart: Ranges) -> _Plot:
    names = [_label(name) for name, _, _ in chart.rows]
    ends = [chart.even, *(end for _, value, interval in chart.rows for end in (value, *interval))]
    margin = (max(ends) - min(ends)) / 20 or 0.01
    left = 10 + max(map(_width, names), default=0)
    x = _Scale(min(ends) - margin, max(ends) + margin, min(left, _WIDTH * 0.7), _WIDTH - 24)
    y = _Scale(-0.6, len(names) - 0.4, 4, 4 + _ROW_HEIGHT * (len(names) + 0.2))
    plot = _Plot(x, y, chart.axis)
    plot.x_axis(x.ticks(int(x.end - x.start) // 64, 1e-5), _percent if chart.even else _points, grid=True)
    plot.rule(x(chart.even), plot.top, x(chart.even), plot.bottom, stroke_dasharray="5 3")
    for row, (name, (_, value, (low, high))) in enumerate(zip(names, chart.rows, strict=True)):
        colour = _TONES[tone_of((low, high), chart.even)]
        plot.text(name, x.start - 7, y(row), "end")
        plot.add("line", x1=x(low), y1=y(row), x2=x(high), y2=y(row), stroke=colour, stroke_width=3.4, opacity=".55")
        plot.marker(x(value), y(row), colour)
    return plot


def _lines(chart: Lines) -> _Plot:
    values = [value for _, series in chart.series for value in series]
    longest = max((len(series) for _, series in chart.series), default=0)
    top = 8 + _LINE_HEIGHT * len(chart.series)  # the legend stands above, where it hides nothing
    x = _Scale(0.5, max(longest, 1) + 0.5, 58, _WIDTH - 12)
    y = _Scale(min([0, *values]), 1.05 * max([0, *values]) or 1, top + _PLOT_HEIGHT, top)
    plot = _Plot(x, y, chart.axis)
    plot.y_axis("Life", y.ticks(6, 0.01), _number)
    plot.x_axis(x.ticks(14, 1), _number)
    for number, ((name, series), colour) in enumerate(zip(chart.series, itertools.cycle(_SERIES))):
        path = [(x(at), y(value)) for at, value in enumerate(series, 1)]
        key = _LINE_HEIGHT * (number + 0.5)
        for line in (path, [(x.start, key), (x.start + 26, key)]):
            points = " ".join(f"{px:.1f},{py:.1f}" for px, py in line)
            plot.add("polyline", points=points, fill="none", stroke=colour, stroke_width=2, stroke_linejoin="round")
        for px, py in [*path[:: 1 + longest // 70], (x.start + 13, key)]:
            plot.marker(px, py, colour, square=number % 2 == 1)
        plot.text(_label(name), x.start + 34, key, "start")
    return plot


def _histogram(chart: Histogram) -> _Plot:
    total = sum(count for _, count in chart.counts) or 1
    shares = {at: count / total for at, count in chart.counts}
    x = _Scale(min(shares, default=1) - 0.9, max(shares, default=1) + 0.9, 58, _WIDTH - 12)
    y = _Scale(0, 1.05 * max(shares.values(), default=0) or 1, 8 + _PLOT_HEIGHT, 8)
    plot = _Plot(x, y, chart.axis)
    plot.y_axis("Games", y.ticks(6, 0.001), _percent)
    plot.x_axis(x.ticks(14, 1), _number)
    for at, share in shares.items():
        left, right = x(at - 0.4), x(at + 0.4)
        plot.add("rect", x=left, y=y(share), width=max(1, right - left), height=y(0) - y(share), fill=_SERIES[0])
    return plot


def _chances(chart: Chances) -> _Plot:
    """The area between the line and an even chance has the colour of whoever is ahead."""
    moments, own, other = chart.moments, _SERIES[chart.near], _SERIES[1 - chart.near]
    stacked = max((len(moment.marks) for moment in moments), default=0)
    top = 14 + _LINE_HEIGHT * min(stacked, _MOST_MARKS)
    x, y = _Scale(-0.4, len(moments) - 0.6, 58, _WIDTH - 12), _Scale(0, 1, top + _PLOT_HEIGHT, top)
    plot = _Plot(x, y, chart.heads[0])
    plot.y_axis(_label(chart.names[chart.near], 28), [0, 0.25, 0.5, 0.75, 1], _percent)
    step = math.ceil(len(moments) / 20)
    last = len(moments) - 1
    ticks = [at for at in range(0, last, step) if last - at >= step] + [last]
    plot.x_axis(ticks, lambda at: moments[int(at)].label)
    path = [(float(at), moment.chance) for at, moment in enumerate(moments)]
    crossings = [
        (at + (0.5 - was) / (now - was), 0.5)
        for (at, was), (_, now) in itertools.pairwise(path)
        if (was - 0.5) * (now - 0.5) < 0
    ]
    for colour, bound, name, height in ((own, max, chart.near, 0.94), (other, min, 1 - chart.near, 0.06)):
        outline = [(0.0, 0.5), *((at, bound(chance, 0.5)) for at, chance in sorted(path + crossings)), (last, 0.5)]
        plot.add("polygon", points=plot.points(outline), fill=colour, opacity=".25")
        plot.text(_label(chart.names[name]), x.start + 8, y(height), "start", fill=colour, font_weight="600")
    plot.rule(x.start, y(0.5), x.end, y(0.5), stroke_dasharray="5 3")
    plot.add("polyline", points=plot.points(path), fill="none", stroke=_INK, stroke_width=2, stroke_linejoin="round")
    for at, moment in enumerate(moments):
        ended = moment.player is None
        with plot.link("end" if ended else f"turn-{moment.label}", f"{moment.label}: {odds(moment.chance)}"):
            plot.add("rect", x=x(at - 0.4), y=top, width=x(0.8) - x(0), height=_PLOT_HEIGHT, opacity="0")
            colour = _INK if moment.player is None else _SERIES[moment.player]
            plot.marker(x(at), y(moment.chance), colour, square=moment.player == 1)
        for row, (rank, player) in enumerate(moment.marks[:_MOST_MARKS]):
            middle, height = x(min(at + 0.5, x.high)), top - 12 - _LINE_HEIGHT * row  # made on the way to the next turn
            if row == 0:
                plot.rule(middle, top, middle, plot.bottom, stroke_dasharray="2 3")
            with plot.link(f"mistake-{rank}", f"{chart.heads[2]} {rank}: {chart.names[player]}"):
                plot.add("circle", cx=middle, cy=height, r=9, fill=_SERIES[player])
                plot.text(str(rank), middle, height, fill="#fff", font_size="11", font_weight="600")
    return plot

"""Each mark stands where the axes' own labels say that its value is."""

from xml.etree import ElementTree

import pytest

from fcbtool.reports.charts import svg
from fcbtool.reports.page import Histogram, Lines, Ranges


def drawn(chart):
    return ElementTree.fromstring(svg(chart))


def reader(root, axis, first, second):
    """From a pixel to a value, by two ticks, each given as its label and its value."""
    labels = [text for text in root.iter("text") if (text.get("text-anchor") == "end") == (axis == "y")]
    start, end = (next(float(t.get(axis)) for t in labels if t.text == label) for label, _ in (first, second))
    return lambda pixel: first[1] + (float(pixel) - start) / (end - start) * (second[1] - first[1])


def test_ranges():
    root = drawn(Ranges("", "Won", [("Ox", 0.6, (0.55, 0.7)), ("Cow", 0.48, (0.4, 0.52)), ("Hen", 0.3, (0.2, 0.4))]))
    share = reader(root, "x", ("20%", 0.2), ("60%", 0.6))
    bars = [line for line in root.iter("line") if line.get("opacity")]
    assert [share(dot.get("cx")) for dot in root.iter("circle")] == pytest.approx([0.6, 0.48, 0.3], abs=0.001)
    ends = [share(bar.get(end)) for bar in bars for end in ("x1", "x2")]
    assert ends == pytest.approx([0.55, 0.7, 0.4, 0.52, 0.2, 0.4], abs=0.001)
    assert len({bar.get("stroke") for bar in bars}) == 3  # better, undecided and worse
    assert [text.text for text in root.iter("text") if text.get("y") == bars[1].get("y1")] == ["Cow"]


def test_differences_are_in_points():
    labels = [text.text for text in drawn(Ranges("", "", [("Ox", 0, (-0.04, 0.04))], even=0)).iter("text")]
    assert {"-4 pts", "0", "+4 pts"} <= set(labels)


def test_lines():
    root = drawn(Lines("", "Turn", [("Ox", [10, 7.5, 2]), ("Cow", [10, 9]), ("Hen", [4])]))
    turn, life = reader(root, "x", ("1", 1), ("3", 3)), reader(root, "y", ("0", 0), ("10", 10))
    points = [point.split(",") for point in next(root.iter("polyline")).get("points").split()]
    assert [value for x, y in points for value in (turn(x), life(y))] == pytest.approx([1, 10, 2, 7.5, 3, 2], abs=0.01)
    assert {"Ox", "Cow", "Hen"} <= {text.text for text in root.iter("text")}


def test_histogram():
    root = drawn(Histogram("", "Turns", [(4, 30), (6, 10)]))
    turns, share = reader(root, "x", ("4", 4), ("6", 6)), reader(root, "y", ("0%", 0), ("60%", 0.6))
    bars = [(turns(float(r.get("x")) + float(r.get("width")) / 2), share(r.get("y"))) for r in root.iter("rect")]
    assert bars == [pytest.approx((4, 0.75), abs=0.01), pytest.approx((6, 0.25), abs=0.01)]


@pytest.mark.parametrize(
    "chart",
    [
        Ranges("", "", []),
        Ranges("", "", [("竜" * 300, 0.5, (0.5, 0.5))]),
        Ranges("", "", [("</svg>&", 1, (0, 1))], even=0),
        Lines("", "", []),
        Lines("", "", [("a", []), ("b", [0, 0])]),
        Lines("", "", [("a", [-3, 1e9] * 200)]),
        Histogram("", "", []),
        Histogram("", "", [(1, 0)]),
        Histogram("", "", [(1, 1), (400, 10**9)]),
    ],
)
def test_any_figures_stay_inside_the_picture(chart):
    root = drawn(chart)
    for mark in root.iter():
        for names, most in ((("x", "x1", "x2", "cx"), "width"), (("y", "y1", "y2", "cy"), "height")):
            places = [float(mark.get(name)) for name in names if mark.get(name) and not mark.get("transform")]
            assert all(0 <= place <= float(root.get(most)) for place in places)
    assert len(list(root.iter("text"))) < 30

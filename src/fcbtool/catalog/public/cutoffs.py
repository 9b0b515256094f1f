"""Finding texts that a list cut short. Such a text ends in `CUT`, which the grammar never reads as understood."""

import html
import re
import statistics
from collections import defaultdict
from collections.abc import Callable

from fcbtool.catalog.importing.entry import CUT
from fcbtool.catalog.public.scraped import BROKEN_TAG

_FIELD_WIDTH = range(248, 260)  # a database column of 255, give or take how its markup was counted
_CLOSED = re.compile(r"""(?:[.!?\])]|[.!?]")$""")
_DANGLING = re.compile(
    r"""(?:[,&+]|\b(?:a|an|the|of|and|or|if|your|its|into|from|with|by|may|When|If)|only (?:cast|use) "[^"]*")$"""
)


def _measure(break_tag: str) -> Callable[[str], int]:
    return lambda raw: len(html.unescape(BROKEN_TAG.sub("<b", raw)).replace("<br/>", break_tag))


_MEASURES = (_measure("<br/>"), _measure("<br />"))


def stops_mid_sentence(raw: str, text: str) -> bool:
    last = text.rpartition("\n")[2]
    if last.count("[") > last.count("]") and not last.endswith(("]", ".", "!", ")")):
        return True
    return not _CLOSED.search(last) and (bool(_DANGLING.search(last)) or _MEASURES[0](raw) in _FIELD_WIDTH)


def mark_cut_off(printings: list[tuple[str, str, str]]) -> list[str]:
    """From each printing's set, raw text and repaired text: the text, marked if it is cut off.

    A set whose texts stop in mid-sentence at one length was stored in too narrow a column. Any other text of that
    length in the set is taken as cut too, though it happens to end with a full stop.
    """
    midway = [stops_mid_sentence(raw, text) for _, raw, text in printings]
    cut_in: dict[str, list[str]] = defaultdict(list)
    for (set_name, raw, _), cut in zip(printings, midway, strict=True):
        if cut and _MEASURES[0](raw) in _FIELD_WIDTH:
            cut_in[set_name].append(raw)
    widths = {}
    for set_name, raws in cut_in.items():
        if len(raws) >= 3:
            measure = min(_MEASURES, key=lambda measure: statistics.pvariance(map(measure, raws)))
            widths[set_name] = (measure, statistics.median_low(map(measure, raws)))
    marked = []
    for (set_name, raw, text), cut in zip(printings, midway, strict=True):
        at_width = set_name in widths and abs(widths[set_name][0](raw) - widths[set_name][1]) <= 1
        if cut:
            text += CUT
        elif at_width or BROKEN_TAG.search(raw) or raw.rstrip().endswith("■"):
            text = f"{text}\n{CUT}".lstrip()
        marked.append(text)
    return marked

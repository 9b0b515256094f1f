"""Laying a table out in a terminal of any width, so that no name or number is cut.

The first of these that fits is used: a line for each row, with long text wrapped; the same without the spare columns;
each row's name on a line of its own, above its figures; each figure after its own header.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from fcbtool.files import printable
from fcbtool.reports.page import Bar, Cell, Table, Words

_COLORS: Final = {"good": "green", "bad": "red", "warning": "yellow"}
_STYLES: Final = _COLORS | {"strong": "bold", "heading": "bold cyan", "faint": "dim"}
_GRID_STYLES: Final = _STYLES | {"good": "black on green", "bad": "white on red"}
_GAP: Final = 2
_NARROW: Final = 60  # below it, names get a line of their own sooner than wrap beside the figures
_PIPE: Final = 80  # the width of a pipe, unless COLUMNS says otherwise
# The least widths that are wrapped to.
_NAME: Final = 22
_SENTENCE: Final = 18
_WORDS: Final = 14
_BAR: Final = 4


def styled(cell: Cell, styles: dict[str, str] = _STYLES) -> Text:
    if isinstance(cell, Bar):
        return Text(cell.label)
    parts = [Words(part) if isinstance(part, str) else part for part in (cell if isinstance(cell, tuple) else [cell])]
    return Text.assemble(*((printable(part.text).replace("\t", " "), styles.get(part.tone, "")) for part in parts))


def wrapped(text: Text, width: int, out: Console) -> list[Text]:
    if "\n" not in text.plain and text.cell_len <= width:
        return [text]
    lines = list(text.wrap(out, width, overflow="fold"))
    for line in lines:
        line.rstrip()
    return lines


def hanging(lead: Text, text: Text, out: Console, whole: bool = False) -> Iterator[Text]:
    """Its lines, the later ones set further in than the first.

    A `whole` text stays on one line in a pipe, for grep, and no path or address in it is split.
    """
    indent = lead.cell_len + (0 if lead.plain.strip() else 2)
    wrap = lead.cell_len + text.cell_len > out.width
    if whole and wrap:
        paths = [word for word in text.plain.split() if "/" in word or "\\" in word]
        wrap = (out.is_terminal or out.width < _PIPE) and indent + _longest_word(paths) <= out.width
    if wrap and out.width - indent < _longest_word([text.plain]) <= out.width:  # the indent would split a word
        lead, text, indent = Text(), lead + text if lead.plain.strip() else text, 0
    for index, row in enumerate(wrapped(text, max(out.width - indent, 10), out) if wrap else [text]):
        yield Text.assemble(" " * indent if index else lead, row, no_wrap=True)


@dataclass
class _Column:
    cells: list[Text | Bar]  # the header first
    left: bool
    most: int  # the width at which nothing wraps
    least: int

    def text(self, row: int) -> Text:
        cell = self.cells[row]
        return styled(cell) if isinstance(cell, Bar) else cell

    def lines(self, row: int, width: int, out: Console) -> list[Text]:
        if not isinstance(cell := self.cells[row], Bar):
            return wrapped(cell, width, out)
        room = min(cell.full, width - cell_len(cell.label) - 1)
        length = max(round(cell.share * room), cell.share > 0)
        rest = "░" * (room - length) if cell.rest else ""
        return [Text.assemble(cell.label, " ", ("█" * length, cell.color), (rest, cell.rest))]


_Band = list[tuple[_Column, int]]  # columns that share a line, with their widths


def fitted(table: Table, out: Console) -> Iterator[Text]:
    """The table's lines, none wider than the terminal."""
    if table.grid:
        yield from _grid(table, out.width)
        return
    worded = [
        at for at in table.left if not any(isinstance(cell, Bar) for row in table.rows for cell in row[at : at + 1])
    ]
    key = next((at for at in worded if table.headers[at]), worded[0] if worded else 0)
    columns = [_column(table, at, at == key, out.width) for at in range(len(table.headers))]
    bands, dropped = _arranged(columns, key, table.spare, out.width)
    for row in range(0 if bands and any(table.headers) else 1, len(table.rows) + 1):
        if row > 1 and (table.spaced or not table.rows[row - 1]):
            yield Text()
        if not bands:
            yield from _labelled(columns, key, row, out)
        for band in bands:
            yield from _line(band, row, out)
    if names := ", ".join(filter(None, (table.headers[at] for at in sorted(dropped)))):
        yield from wrapped(styled(Words(f"A wider terminal also shows: {names.rstrip('.')}.", "faint")), out.width, out)


def _column(table: Table, at: int, key: bool, width: int) -> _Column:
    given = [row[at] if at < len(row) else "" for row in table.rows]
    cells = [cell if isinstance(cell, Bar) else styled(cell) for cell in given]
    header, left = styled(Words(table.headers[at], "strong")), at in table.left
    texts = [cell.plain for cell in cells if isinstance(cell, Text)]
    most = least = max((cell_len(line) for text in texts for line in text.split("\n")), default=0)
    if left:
        name, other = width if width < _NARROW else _NAME, _SENTENCE if most > 2 * _WORDS else _WORDS // 2
        wraps_to = name if key else other
        least = min(most, max(wraps_to, min(_longest_word(texts), width if key else width - _GAP)))
    for bar in (cell for cell in cells if isinstance(cell, Bar)):
        most, least = max(most, cell_len(bar.label) + 1 + bar.full), max(least, cell_len(bar.label) + 1 + _BAR)
    least = max(least, min(header.cell_len, max(_WORDS, _longest_word([header.plain]))))
    return _Column([header, *cells], left, max(most, header.cell_len), least)


def _longest_word(texts: Sequence[str]) -> int:
    return max((cell_len(word) for text in set(texts) for word in text.split()), default=0)


def _arranged(columns: list[_Column], key: int, spare: Sequence[int], width: int) -> tuple[list[_Band], Sequence[int]]:
    """The lines of a row, and the columns that are left out. No lines, if the figures cannot share one."""
    choices = [spare[:count] for count in range(len(spare) + 1)]
    for dropped in choices:
        if band := _band([column for at, column in enumerate(columns) if at not in dropped], width):
            return [band], dropped
    for dropped in choices:
        lead = [column for at, column in enumerate(columns[:key]) if at not in dropped]
        room = width - sum(column.most + _GAP for column in lead)
        rest = [column for at, column in enumerate(columns) if at > key and at not in dropped and column.most]
        word = _longest_word([columns[key].text(row).plain for row in range(len(columns[key].cells))])
        if room >= (word if word <= width else _WORDS) and (band := _band(rest, width - _GAP)) is not None:
            name = (columns[key], min(room, columns[key].most))
            # The figures start under the name, if that costs them no room.
            indent = min(width - room, width - sum(wide + _GAP for _, wide in band))
            blank = _Column([Text()] * len(columns[key].cells), True, 0, 0)
            return [[*((column, column.most) for column in lead), name], [(blank, indent), *band]], dropped
    return [], ()


def _band(columns: list[_Column], width: int) -> _Band | None:
    widths = [min(column.most, max(width, column.least)) for column in columns]
    for _ in range(sum(widths) + _GAP * (len(widths) - 1) - width):
        if not (loose := [at for at, column in enumerate(columns) if widths[at] > column.least]):
            return None
        widths[max(loose, key=widths.__getitem__)] -= 1
    return list(zip(columns, widths, strict=True))


def _line(band: _Band, row: int, out: Console) -> Iterator[Text]:
    for parts in zip_longest(*(column.lines(row, width, out) for column, width in band), fillvalue=Text()):
        pieces: list[str | Text] = []
        for part, (column, width) in zip(parts, band, strict=True):
            padding = " " * (width - part.cell_len)
            pieces += [part, padding, " " * _GAP] if column.left else [padding, part, " " * _GAP]
        line = Text.assemble(*pieces)
        line.rstrip()
        if line:
            yield line


def _labelled(columns: list[_Column], key: int, row: int, out: Console) -> Iterator[Text]:
    def labelled(column: _Column) -> Text:
        return Text.assemble(column.text(0), ": " * bool(column.text(0)), column.text(row))

    names = [column.text(row) if columns[key].left else labelled(column) for column in columns[: key + 1]]
    yield from wrapped(Text(" " * _GAP).join(filter(None, names)), out.width, out)
    lines: list[Text] = []
    for figure in (labelled(column) for column in columns[key + 1 :] if column.text(row)):
        if lines and lines[-1].cell_len + figure.cell_len + 2 * _GAP <= out.width:
            lines[-1] += Text(" " * _GAP) + figure
        else:
            lines.append(figure)
    for line in lines:
        yield from hanging(Text(" " * _GAP), line, out)


def _grid(table: Table, width: int) -> Iterator[Text]:
    """As many columns at a time as fit. Where the names would crowd them, each row goes by its first word, its rank."""
    rows = [[styled(Words(header, "strong")) for header in table.headers]]
    rows += [[styled(cell, _GRID_STYLES) for cell in row] for row in table.rows]
    columns = len(table.headers) - 1
    each = 1 + max(3, *(cell.cell_len for row in rows for cell in row[1:]))

    def parts(labels: list[Text]) -> int:
        side_by_side = (width - max(label.cell_len for label in labels)) // each
        return math.ceil(columns / side_by_side) if side_by_side > 0 else columns + 1

    labels = min([row[0] for row in rows], [Text(row[0].plain.partition(" ")[0]) for row in rows], key=parts)
    step, room = math.ceil(columns / parts(labels)), max(label.cell_len for label in labels)
    for start in range(1, columns + 1, step):
        if start > 1:
            yield Text()
        for label, row in zip(labels, rows, strict=True):
            cells = [Text(" " * (each - cell.cell_len)) + cell for cell in row[start : start + step]]
            yield Text.assemble(label, " " * (room - label.cell_len), *cells)

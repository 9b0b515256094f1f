"""The cells of an .xlsx workbook as text, as its owner sees them."""

import datetime
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from fcbtool.catalog.importing.cells import WIDEST, Broken, as_text

_DATES = (datetime.date, datetime.time, datetime.timedelta)


class Tab(NamedTuple):
    title: str
    visible: bool
    rows: Iterator[list[str]]


def tabs_of(data: bytes) -> Iterator[Tab]:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no cards
        values, formulas = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only) for only in (True, False))
        merged = _merged_cells(zipfile.ZipFile(io.BytesIO(data)))
        for tab in values.worksheets:
            yield Tab(tab.title, tab.sheet_state == "visible", _rows(tab, formulas[tab.title], merged[tab.title]))


def _merged_cells(archive: zipfile.ZipFile) -> dict[str, dict[tuple[int, int], int]]:
    """By sheet, from the first row and column of each range to its last row. openpyxl gives none when it streams."""
    from openpyxl.utils import coordinate_to_tuple

    links = {
        link.get("Id"): link.get("Target", "") for link in ElementTree.XML(archive.read("xl/_rels/workbook.xml.rels"))
    }
    merged = {}
    for sheet in ElementTree.XML(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        xml = archive.read(posixpath.normpath(posixpath.join("/xl", links[link])).lstrip("/"))
        ranges = re.findall(rb"<(?:\w+:)?mergeCell [^>]*?ref=.([A-Z]+\d+):[A-Z]+(\d+)", xml)
        merged[sheet.get("name", "")] = {coordinate_to_tuple(first.decode()): int(last) for first, last in ranges}
    return merged


def _rows(tab: Any, formulas: Any, merged: dict[tuple[int, int], int]) -> Iterator[list[str]]:
    tab.reset_dimensions()  # some programs declare a wrong size
    formulas.reset_dimensions()
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    for number, (values, written) in enumerate(zip(tab.iter_rows(), formulas.iter_rows(), strict=False), 1):
        row = [_text(value, formula) for value, formula in zip(values[:WIDEST], written, strict=False)]
        for column, (last, text) in spanning.items() if any(row) else ():
            if number <= last:
                row += [""] * (column - len(row))
                row[column - 1] = text
        spanning |= {n: (merged[number, n], text) for n, text in enumerate(row, 1) if (number, n) in merged}
        yield row


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if isinstance(value, _DATES):
        shown = str(value).removesuffix(" 00:00:00")
        mend = "Format the column as text, and type it again."
        return Broken(shown, f"the spreadsheet has turned cell {cell.coordinate} into the date {shown}. {mend}")
    if cell.data_type == "e":
        return Broken(value, f"cell {cell.coordinate} shows the error {value}. Mend its formula, or type the value.")
    # A formula that can give "" is saved without a value, and rightly empty.
    if value is None and formula.data_type == "f" and '""' not in (written := str(formula.value)):
        mend = "Open and save the file in a spreadsheet program."
        return Broken(written, f"the formula in cell {formula.coordinate} has not been worked out. {mend}")
    # Excel writes a control character as _x000A_.
    text = re.sub("(?i)_x000([9abd])_", lambda found: chr(int(found[1], 16)), as_text(value))
    return re.sub("\r+\n?", "\n", text)

"""Writing cards in our own layout, so that importing the file gives the same cards."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from fcbtool.cards.names import fold
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.importing.own_layout import column_of, row_of
from fcbtool.catalog.importing.sheets import header_key
from fcbtool.errors import FcbError
from fcbtool.files import guard_cell

_COLUMNS = ("name", "type", "world", "attributes", "level", "power", "atk", "defense", "text", "number")
_IF_USED = ("aliases", "sets", "version")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Table = list[dict[str, str | int | None]]


def kind_of(path: str | Path) -> str:
    kind = "csv" if str(path) == "-" else Path(path).suffix.lower().lstrip(".")
    if kind not in ("csv", "tsv", "json", "xlsx"):
        raise FcbError(f"{path}: the file's ending picks the format. End it with .csv, .tsv, .json or .xlsx.")
    return kind


def export_bytes(entries: Sequence[Entry], kind: str) -> bytes:
    rows = [row_of(entry) for entry in entries]
    _tell_namesakes_apart(entries, rows)
    headers: dict[str, str] = {}
    for entry, row in zip(entries, rows, strict=True):
        row |= {headers.setdefault(header_key(header), header): cell for header, cell in entry.card.extras}
    # A column of the user's must not be taken for one of ours that is left out.
    rivalled = {column_of(header) for header in headers.values()}
    used = [column for column in _IF_USED if column in rivalled or any(row.get(column) for row in rows)]
    columns = [*_COLUMNS, *used, *headers.values()]
    table = [{column: row.get(column) for column in columns} for row in rows]
    if kind == "json":
        return (json.dumps(table, ensure_ascii=False, indent=2) + "\n").encode()
    return _workbook(columns, table) if kind == "xlsx" else _separated(columns, table, "\t" if kind == "tsv" else ",")


def _tell_namesakes_apart(entries: Sequence[Entry], rows: Table) -> None:
    """Without numbers, two cards of one name would read back as a mistake."""
    unnumbered: Counter[str] = Counter()
    for entry, row in zip(entries, rows, strict=True):
        if not entry.card.numbers:
            unnumbered[fold(entry.card.name)] += 1
            row["version"] = count if (count := unnumbered[fold(entry.card.name)]) > 1 else None


def _separated(columns: list[str], table: Table, delimiter: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(map(guard_cell, columns))
    writer.writerows([guard_cell(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in table)
    # Without a byte order mark, Excel reads UTF-8 in the local code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _workbook(columns: list[str], table: Table) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "B2"
    rows: list[Sequence[str | int | None]] = [columns, *(list(row.values()) for row in table)]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            value = _NOT_IN_XML.sub("", value) if isinstance(value, str) else value
            cell = sheet.cell(number, column, value if value != "" else None)
            if isinstance(value, str) and value:
                cell.data_type = "s"  # never a formula, nor an error such as #N/A
                if guard_cell(value) != value:
                    cell.quotePrefix = True
    sheet.column_dimensions["A"].width, sheet.column_dimensions["I"].width = 36, 70
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()

"""A table of text cells, from whatever a card list was saved as. The kind of file is told by its content."""

import contextlib
import csv
import io
import json
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fcbtool import files
from fcbtool.cards.names import fold
from fcbtool.catalog import limits
from fcbtool.catalog.importing.cells import WIDEST, as_text
from fcbtool.catalog.importing.workbook import tabs_of
from fcbtool.errors import FcbError

IsHeader = Callable[[Sequence[str]], bool]
_HEADER_WITHIN = 50


class SheetRow(NamedTuple):
    place: str
    cells: dict[str, str]
    problem: tuple[str, str] | None = None  # a column, and what is wrong with the row's shape
    typed: str = ""  # the row as it stands in a file whose cells are split by commas


class _Line(NamedTuple):
    place: str
    cells: list[str]
    typed: str = ""


@dataclass
class Sheet:
    headers: list[str]
    rows: list[SheetRow]
    warnings: list[str] = field(default_factory=list)
    is_csv: bool = False

    def keyed(self) -> dict[str, str]:
        return {header_key(header): header for header in self.headers}


def header_key(header: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", fold(header)))


def read_sheets(data: bytes, name: str, is_header: IsHeader, encoding: str | None = None) -> list[Sheet]:
    """More than one only for a workbook with cards on several sheets."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzipped(data, name)
    if data.startswith(b"PK\x03\x04"):
        return _from_zip(data, name, is_header, encoding)
    if data.startswith(b"SQLite format 3\0"):
        return [_from_sqlite(data, name, is_header)]
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FcbError(f"{name} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    text, used, guessed = files.decode(data, name, encoding)
    if not text.strip():
        raise FcbError(f"{name} is empty. A card list starts with a header such as: name,type,world")
    if re.match(r"(?i)\s*<(!doctype|html|\?xml)", text):
        mend = (
            "Share it with anyone who has the link" if "/spreadsheets/" in name else "Use the address of the raw file"
        )
        raise FcbError(f"{name} is a web page, not a card list. {mend}, or save it as CSV.")
    text = re.sub(r"(?s)\A\s*```\w*(\n.*\n)```\s*\Z", r"\1", text)  # pasted from a chat or a wiki
    is_json = re.match(r'\s*(?:(?://|#).*\n\s*)*(\{\s*["}]|\[\s*([\[{\]"]|$))', text)
    sheet = _from_json(text, name) if is_json else _from_csv(text, name, is_header)
    if guessed:
        sheet.warnings.append(f"not UTF-8, so read as {used}. If names look wrong, give --encoding")
    return [sheet]


def _too_large(name: str) -> FcbError:
    return files.too_large(f"{name}, once unpacked,", limits.LIST_BYTES, "card list")


def _gunzipped(data: bytes, name: str) -> bytes:
    import gzip

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.LIST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise FcbError(f"{name} is a damaged gzip file. Download or pack it again.") from None
    if len(unpacked) > limits.LIST_BYTES:
        raise _too_large(name)
    return unpacked


def _from_zip(data: bytes, name: str, is_header: IsHeader, encoding: str | None) -> list[Sheet]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # zipfile never unpacks more than a member declares.
        if sum(member.file_size for member in archive.infolist()) > limits.LIST_BYTES:
            raise _too_large(name)
        members = [member for member in archive.namelist() if not re.search(r"/$|^__MACOSX|(^|/)\.", member)]
        if "xl/workbook.xml" in members:
            return _from_workbook(data, name, is_header)
        inner = archive.read(members[0]) if len(members) == 1 else b"PK"
    except (FcbError, MemoryError):
        raise
    except Exception:  # zipfile, XML and openpyxl each fail in their own ways
        raise FcbError(f"{name} is a damaged workbook or zip file. Save it again, as .xlsx or CSV.") from None
    if inner.startswith((b"PK", b"\x1f\x8b")):
        raise FcbError(f"{name} is neither an .xlsx workbook nor a zip of one list. Save the cards as .xlsx or CSV.")
    return read_sheets(inner, name, is_header, encoding)


def _from_workbook(data: bytes, name: str, is_header: IsHeader) -> list[Sheet]:
    sheets, passed_over = [], []
    for tab in tabs_of(data):
        rows = (_Line(f"sheet {tab.title}, row {number}", row) for number, row in enumerate(tab.rows, 1))
        if sheet := _under_header(rows, name, is_header) if tab.visible else None:
            sheets.append(sheet)
        else:
            passed_over.append(tab.title)
    if not sheets:
        raise _no_header(name)
    if len(sheets) == 1 and not passed_over:
        sheets[0].rows = [row._replace(place=row.place.rpartition(", ")[2]) for row in sheets[0].rows]
    sheets[0].warnings += [f"sheet {title} is hidden or has no card header, and was not read" for title in passed_over]
    return sheets


def _from_sqlite(data: bytes, name: str, is_header: IsHeader) -> Sheet:
    try:
        with contextlib.closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data[:18] + b"\1\1" + data[20:])  # an image in memory cannot be in WAL mode
            database.text_factory = lambda raw: raw.decode(errors="replace")
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name != 'card'")
            for (table,) in tables.fetchall():
                rows = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
                headers = [column[0] for column in rows.description]
                if "abilities" in headers and "folded_names" in headers:
                    raise FcbError(f"{name} is a catalog. Write its cards out with: fcb --db {name} card export FILE")
                if is_header(headers):
                    cells = (dict(zip(headers, map(as_text, row), strict=True)) for row in rows)
                    return Sheet(headers, [SheetRow(f"row {n}", row) for n, row in enumerate(cells, 1)])
    except sqlite3.Error as error:
        raise FcbError(f"{name} is a damaged SQLite file ({error}). Download or copy it again.") from None
    raise FcbError(f"{name} is an SQLite file with no table of cards. It needs the columns name and type.")


def _from_json(text: str, name: str) -> Sheet:
    try:
        try:
            parsed = json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            try:
                parsed = [json.loads(line) for line in text.split("\n") if line.strip()]
            except json.JSONDecodeError:
                raise error from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FcbError(f"{name}, {place}: this is not valid JSON ({error.msg}). Mend it there.") from None
    except (RecursionError, ValueError):
        raise FcbError(f"{name} nests too deeply or holds a huge number. Write one array of cards.") from None
    if isinstance(parsed, dict):
        arrays = [
            value for value in parsed.values() if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        parsed = arrays[0] if len(arrays) == 1 else [parsed]
    rows = []
    headers: dict[str, str] = {}
    for number, card in enumerate(parsed, 1):
        if not isinstance(card, dict):
            rows.append(SheetRow(f"card {number}", {}, ("name", 'this is not an object such as {"name": "..."}.')))
            continue
        for nested in ("cost", "columns"):  # as `card search --json` prints them
            if isinstance(card.get(nested), dict):
                card = card.pop(nested) | card
        cells, problem = {}, None
        for key, value in card.items():
            if (cell := _json_text(value)) is None and header_key(key) in ("name", "text"):
                problem = (header_key(key), "this must be text.")
            cells[headers.setdefault(header_key(key), key.strip())] = json.dumps(value) if cell is None else cell
        rows.append(SheetRow(f"card {number}", cells, problem))
    return Sheet(list(headers.values()), rows)


def _json_text(value: object) -> str | None:
    if isinstance(value, list) and not any(isinstance(part, (list, dict)) for part in value):
        return "\n".join(map(as_text, value))
    return None if isinstance(value, (list, dict)) else as_text(value)


def _from_csv(text: str, name: str, is_header: IsHeader) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LIST_BYTES))
    lines = [line + "\n" for line in text.split("\n")]
    for start, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            if len(line) < 100_000 and is_header(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
                sheet = _under_header(_csv_rows(lines, start, delimiter, name), name, is_header)
                if sheet:
                    sheet.is_csv = True
                    return sheet
    raise _no_header(name)


def _csv_rows(lines: list[str], start: int, delimiter: str, name: str) -> Iterator[_Line]:
    line = start
    while line < len(lines):
        first = line
        reader = csv.reader(
            (lines[index] for index in range(first, len(lines))),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for row in reader:
                typed = "".join(lines[line : first + reader.line_num]) if delimiter == "," else ""
                yield _Line(f"line {line + 1}", [files.unguard_cell(cell) for cell in row], typed)
                line = first + reader.line_num
        except csv.Error:
            row = _loosely_quoted(lines, line, first + reader.line_num, delimiter, name)
            yield _Line(f"line {line + 1}", row, lines[line] if delimiter == "," else "")
            line = first + reader.line_num


def _loosely_quoted(lines: list[str], start: int, end: int, delimiter: str, name: str) -> list[str]:
    """A row typed by hand, where a cell such as `"Flare" When ...` starts with a quote and is not quoted."""
    line, mark = lines[start].rstrip("\n"), re.escape(delimiter)
    if end - start > 1 or line.count('"') % 2:
        raise FcbError(f'{name}, line {start + 1}: a quote (") is opened and not closed. Close it, or write it twice.')
    cell = rf'(?:^|{mark}) *(?:"((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*))'
    return [files.unguard_cell(quoted.replace('""', '"') or bare) for quoted, bare in re.findall(cell, line)]


def _under_header(rows: Iterable[_Line], name: str, is_header: IsHeader) -> Sheet | None:
    rows = iter(rows)
    for _, (place, headers, _) in zip(range(_HEADER_WITHIN), rows, strict=False):
        if is_header(headers):
            header_place = place
            break
    else:
        return None
    width = max(index for index, header in enumerate(headers) if header.strip()) + 1
    keys = [header_key(header) for header in headers[:width]]
    if twice := next((key for key in keys[:WIDEST] if key and keys.count(key) > 1), None):
        raise FcbError(f"{name}, {header_place}: two columns are called '{twice}'. Rename or remove one.")
    names = [header.strip() or f"(column {index + 1})" for index, header in enumerate(headers[:width])]
    sheet = Sheet(names, [])
    for place, row, typed in rows:
        filled = [cell for cell in row if cell.strip()]
        if not filled or (len(filled) == 1 and filled[0].startswith("#")):
            continue
        if all(cell.strip().lower() == header.strip().lower() for cell, header in zip(row, headers, strict=False)):
            continue  # the header again, where lists were pasted together
        problem = None
        if any(cell.strip() for cell in row[width:]):
            mend = "Put a cell that holds the separator in quotes, or give the column a header."
            problem = (str(width + 1), f"the row has more cells than the header's {width}. {mend}")
        sheet.rows.append(SheetRow(place, dict(zip(names, row, strict=False)), problem, typed))
    unnamed = (name for name, key in zip(names, keys, strict=True) if not key)
    for empty in [name for name in unnamed if not any(row.cells.get(name, "").strip() for row in sheet.rows)]:
        sheet.headers.remove(empty)
    return sheet


def _no_header(name: str) -> FcbError:
    return FcbError(
        f"{name} has no header row with the columns name and type. Add one, such as:\n"
        "name,type,world,attributes,level,power,atk,defense,text,number"
    )

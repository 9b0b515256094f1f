"""Deck lists kept as CSV, JSON or Cockatrice's XML, taken apart into rows."""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from typing import Final
from xml.parsers import expat

from fcbtool.cards.names import name_key
from fcbtool.decks.decklist import TITLES, FileFormat
from fcbtool.decks.files.headings import heading
from fcbtool.decks.lookup import quoted
from fcbtool.errors import FcbError
from fcbtool.files import unguard_cell

_SPELLINGS: Final = {
    "name": ("name", "card", "cardname", "cards", "カード名", "カード", "名前", "ชื่อการ์ด", "การ์ด", "ชื่อ"),
    "count": ("count", "qty", "quantity", "copies", "amount", "cardcount", "枚数", "จำนวน"),
    "number": ("number", "cardnumber", "cardno", "cardid"),
    "section": ("section", "role", "board", "zone"),
    "buddy": ("buddy",),
    "deck": ("deck", "deckname"),
    "rules": ("rules", "ruleset"),
}
_COLUMNS: Final = {name_key(spelling): column for column, spellings in _SPELLINGS.items() for spelling in spellings}
# What `deck show` adds about each card.
_FROM_THE_CATALOG: Final = ("type", "level", "power", "atk", "defense", "gauge", "life", "support", "standing", "valid")
_HEADER_WITHIN: Final = 10


@dataclass(frozen=True)
class Row:
    name: str
    count: str = ""
    number: str = ""
    section: str = ""
    buddy: bool = False
    line: int | None = None


@dataclass
class DeckRows:
    format: FileFormat
    rows: list[Row] = field(default_factory=list)
    labels: list[tuple[int | None, str, str]] = field(default_factory=list)  # line, "name" or "rules", value
    extras: list[str] = field(default_factory=list)  # what was not read
    repeated: list[str] = field(default_factory=list)  # nor this, but the catalog has it

    def unread(self, what: str, title: str = "") -> None:
        kept = self.repeated if name_key(title) in _FROM_THE_CATALOG else self.extras
        if len(kept) < 100 and what not in kept:
            kept.append(what)


def read_table(text: str, source: str) -> DeckRows | None:
    """None for a list in plain text."""
    text = re.sub(r"(?m)^```\w*$", "", text)  # as pasted from a chat
    if re.match(r'\s*(?:\{\s*["\'}]|\[\s*[{"\]])', text) or source.lower().endswith(".json"):
        return _read_json(text, source)
    if re.match(r"\s*<(?:\?xml|!DOCTYPE|cockatrice_deck|deck[ >].*</deck>)", text, re.S):
        return _read_xml(text, source)
    for index, line in enumerate(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            columns = [_COLUMNS.get(name_key(cell)) for cell in line[:2000].split(delimiter)]
            if ("name" in columns or "number" in columns) and len(set(columns) - {None}) > 1:
                return _read_csv(text, source, index, delimiter)
    return None


def _read_csv(text: str, source: str, header_index: int, delimiter: str) -> DeckRows:
    table = DeckRows("csv")
    *above, body = text.split("\n", header_index)
    for line, title in enumerate(above, 1):
        if title.strip(' ,;\t"') and not title.lower().startswith("sep="):
            table.unread(f"line {line}, above the header")
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=False)
    try:
        header = next(reader)
        columns = [_COLUMNS.get(name_key(cell)) for cell in header]
        for column in _SPELLINGS:
            if columns.count(column) > 1:
                raise FcbError(f"{source}, line {header_index + 1}: two columns give the {column}. Keep one.")
        start = reader.line_num
        for cells in reader:
            line, start = header_index + start + 1, reader.line_num
            cells = [unguard_cell(cell.strip()) for cell in cells]
            if any(cells[len(header) :]) or any("\n" in c for c, known in zip(cells, columns, strict=False) if known):
                raise FcbError(
                    f"{source}, line {line}: the row does not fit the header. "
                    f'Put double quotes around a name that holds "{delimiter}", and close every quote.'
                )
            if cells == [title.strip() for title in header] or re.fullmatch(r"[-:=]{3,}", "".join(cells)):
                continue
            values: dict[str, str] = {}
            for title, known, cell in zip(header, columns, cells, strict=False):
                if known:
                    values[known] = cell
                elif cell:
                    table.unread(f"the column {quoted(title)}", title)
            _take_row(table, values, source, line)
    except csv.Error as error:
        raise FcbError(f"{source}, line {header_index + reader.line_num}: {error}. Check its quotes.") from None
    return table


def _take_row(table: DeckRows, values: dict[str, str], source: str, line: int | None) -> None:
    for column, label in (("deck", "name"), ("rules", "rules")):
        if values.get(column):
            table.labels.append((line, label, values[column]))
    name, number, count = values.get("name", ""), values.get("number", ""), values.get("count", "")
    if "count" not in values and name and re.fullmatch(r"[1-9]\d?", number):  # "Number" as in "how many"
        count, number = number, ""
    first = next((cell for cell in values.values() if cell), "")
    part = heading(first) if first.startswith(("#", "//")) else None
    if part and part.section:
        table.rows.append(Row(first, line=line))
    elif line and (first.startswith(("# ", "//")) or name_key(first) == "total" or name_key(name) == "total"):
        table.unread(f"line {line}")
    elif name or number:
        buddy = name_key(values.get("buddy", "")) not in ("", "no", "n", "false", "0", "-")
        table.rows.append(Row(name, count.strip("xX× "), number, values.get("section", ""), buddy, line))
    elif count:
        where = f"{source}, line {line}" if line else source
        raise FcbError(f"{where}: a count of {quoted(count)} has no card. Give its name or number.")


def _read_json(text: str, source: str) -> DeckRows:
    try:
        # Numbers stay text, so that counts are judged in one place. Pairs keep a repeated key's both values.
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        raise FcbError(f"{source}, line {error.lineno}: this is not valid JSON ({error.msg}). Mend it there.") from None
    except RecursionError:
        raise FcbError(f"{source} is nested too deeply to be a deck.") from None
    if isinstance(data, list):
        data = (("cards", data),)
    if not isinstance(data, tuple):
        raise FcbError(f'{source}: a JSON deck is an object with "flag", "buddy" and "cards".')
    table = DeckRows("json")
    for key, value in data:
        word = name_key(key)
        if word in ("name", "deck", "rules") and isinstance(value, str):
            if value.strip():
                table.labels.append((None, "rules" if word == "rules" else "name", " ".join(value.split())))
        elif (part := heading("main" if word == "cards" else key)) and part.section:
            for item in _items(value):
                _take_item(table, item, TITLES[part.section].lower(), source)
        elif value is not None:
            table.unread(f"the key {quoted(key)}", key)
    return table


def _items(value: object) -> list[object]:
    """A section may be a list, one card, or an object of names and counts."""
    if isinstance(value, tuple) and not any(name_key(key) in _COLUMNS for key, _ in value):
        return [(("name", name), ("count", count)) for name, count in value]
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _take_item(table: DeckRows, item: object, section: str, source: str) -> None:
    pairs = (("name", item),) if isinstance(item, str) else item
    if not isinstance(pairs, tuple):
        raise FcbError(f'{source}: each card under "{section}" is a name, or an object with "count" and "name".')
    values = {"section": section}
    for key, value in pairs:
        column = _COLUMNS.get(name_key(key))
        if column is None:
            table.unread(f"the key {quoted(key)}", key)
        elif isinstance(value, str) or (column == "buddy" and isinstance(value, bool)):
            values[column] = str(value).strip()
        elif value is not None or column == "count":
            raise FcbError(f'{source}: a card\'s {quoted(key)} must be text or a number. Mend it under "{section}".')
    if not (values.get("name") or values.get("number")):
        raise FcbError(f'{source}: a card under "{section}" has no "name". Give its name or number.')
    _take_row(table, values, source, None)


def _read_xml(text: str, source: str) -> DeckRows:
    table = DeckRows("xml", repeated=["its Cockatrice layout"])
    parser = expat.ParserCreate()
    parser.buffer_text = True
    within: list[tuple[str, dict[str, str]]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        if not within and tag != "cockatrice_deck":
            raise FcbError(f"{source} is XML, but not a Cockatrice deck. Save the deck as text, CSV or JSON.")
        if tag == "card":
            zone = within[-1][1].get("name", "") if within[-1][0] == "zone" else ""
            if not attributes.get("name", "").strip():
                raise FcbError(f'{source}, line {line}: a card has no "name". Give its name or number.')
            if heading(zone):
                table.rows.append(Row(attributes["name"], attributes.get("number", "1").strip(), "", zone, line=line))
            else:
                table.unread(f"the zone {quoted(zone)}")
        within.append((tag, attributes))

    def words(data: str) -> None:
        if within[-1][0] == "deckname" and data.strip():
            table.labels.append((None, "name", " ".join(data.split())))

    def doctype(*_: object) -> None:
        raise FcbError(f"{source} has a DOCTYPE, which no Cockatrice deck has. Save the deck as text, CSV or JSON.")

    parser.StartElementHandler, parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = start, words, doctype
    parser.EndElementHandler = lambda _: within.pop()
    try:
        # The text is decoded already, so its declaration has no more to say.
        parser.Parse(re.sub(r"<\?xml[^>\n]*>", "", text, count=1), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise FcbError(f"{source}, line {error.lineno}: this is not valid XML ({cause}). Mend it there.") from None
    return table

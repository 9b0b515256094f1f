"""Reading a restricted list: CSV with the columns card, copies and flag."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.decks.decklist import place
from fcbtool.decks.files.lines import plain
from fcbtool.decks.files.reading import MAX_COUNT, whole_count
from fcbtool.decks.lookup import Lookup, quoted
from fcbtool.decks.validation.legality import Restriction
from fcbtool.errors import FcbError
from fcbtool.files import MEGABYTE, decode, read_bytes, unguard_cell

_SPELLINGS: Final = {
    "card": ("card", "cards", "name", "cardname"),
    "copies": ("copies", "limit", "count", "max", "maxcopies", "qty", "quantity"),
    "flag": ("flag", "flags", "flagname"),
}
_COLUMNS: Final = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_HEADER_WITHIN: Final = 10
_SUGGEST_FOR: Final = 20


def read_restrictions(path: str | Path, lookup: Lookup) -> tuple[list[Restriction], list[str]]:
    """The list, and a warning for each thing in it that limits nothing, since a typo must not lift a limit unseen."""
    source = "standard input" if str(path) == "-" else str(path)
    text = decode(read_bytes(path, MEGABYTE, "restricted list"), source).text
    flags = Lookup.of(lookup.flags())
    found: list[Restriction] = []
    warnings: list[str] = []

    def known(typed: str, card: Card | None, among: Lookup, kind: str) -> str:
        if card is None:
            hint = among.suggest(typed).question() if len(warnings) < _SUGGEST_FOR else ""
            warnings.append(f"{where}: No {kind} is named {quoted(typed)}. {hint}".rstrip())
        return card.name if card else typed

    for line, row in _rows(text, source, warnings):
        where, name, typed = place(source, line), row.get("card", ""), row.get("copies", "")
        copies = 0 if name_key(typed) in ("banned", "ban", "forbidden") else whole_count(typed)
        if not name:
            raise FcbError(f"{where}: the row names no card. Give its name or number.")
        if copies is None:
            raise FcbError(
                f"{where}: {quoted(typed)} is not a number of copies for {quoted(name)}. Write a whole number from 0 "
                f"to {MAX_COUNT}, and put double quotes around a name that holds a comma."
            )
        name, cell = known(name, lookup.find(name), lookup, "card"), row.get("flag", "")
        everywhere = name_key(cell) in ("", "-", "*", "all", "any", "allflags")
        for flag in [None] if everywhere else [cell] if flags.find(cell) else re.split(r"\s*[/;,|]\s*", cell):
            under = flag and known(flag, flags.find(flag) or flags.find(f"{flag} World"), flags, "flag")
            if flag != "":
                found.append(Restriction(name, copies, under))
    if not found:
        warnings.append(f"{source} lists no card, so it limits nothing.")
    return found, warnings


def _rows(text: str, source: str, warnings: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    skipped, delimiter = _header(text, source)
    body = io.StringIO(text.split("\n", skipped)[-1])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=False)
    try:
        header = next(reader)
        columns = [_COLUMNS.get(name_key(cell)) for cell in header]
        if twice := [column for column in _SPELLINGS if columns.count(column) > 1]:
            raise FcbError(f"{place(source, skipped + 1)}: two columns give the {twice[0]}. Keep one.")
        others = [quoted(title) for title, column in zip(header, columns, strict=True) if title.strip() and not column]
        if others and "flag" not in columns:
            warnings.append(f"{source} has no column flag, so it limits every flag. Not read: {', '.join(others[:9])}.")
        for cells in reader:
            line = skipped + reader.line_num
            if not "".join(cells).strip() or cells[0].startswith(("# ", "//")) or cells == header:
                continue
            row = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            if any(map(str.strip, cells[len(header) :])) or "\n" in row.get("card", "").strip():
                raise FcbError(
                    f"{place(source, line)}: the row does not fit the header. "
                    f'Put double quotes around a name that holds "{delimiter}", and close every quote.'
                )
            yield line, {column: plain(unguard_cell(cell)) for column, cell in row.items()}
    except csv.Error as error:
        raise FcbError(f"{place(source, skipped + reader.line_num)}: {error}. Check its quotes.") from None


def _header(text: str, source: str) -> tuple[int, str]:
    """The lines above the header, and what stands between its cells."""
    for index, line in enumerate(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            if {"card", "copies"} <= {_COLUMNS.get(name_key(cell)) for cell in line[:2000].split(delimiter)}:
                return index, delimiter
    raise FcbError(f"{source} is not a restricted list. Its first line must name the columns: card,copies,flag")

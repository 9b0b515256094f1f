"""Reading a card list into repaired, merged cards, without a database."""

from collections.abc import Sequence
from pathlib import Path

from fcbtool.cards.card import Card
from fcbtool.catalog.crew import ALONE, Crew
from fcbtool.catalog.importing.download import obtain
from fcbtool.catalog.importing.entry import MINE, Listing, Note
from fcbtool.catalog.importing.own_layout import columns_of, read_own
from fcbtool.catalog.importing.sheets import header_key, read_sheets
from fcbtool.catalog.public.layouts import COLUMNS, read_public
from fcbtool.errors import FcbError

_BAD_ROWS_SHOWN = 20


def read_list(path: str | Path) -> list[Card]:
    """The cards of a list in any layout. Their abilities are not read yet."""
    listing = parse_list(obtain(str(path)), str(path))
    return [entry.card for entry in listing.entries]


def parse_list(
    data: bytes, name: str, *, skip_bad: bool = False, encoding: str | None = None, crew: Crew = ALONE
) -> Listing:
    sheets = read_sheets(data, name, _is_header, encoding)
    listing = Listing(name, _layout(sheets[0].headers), sum(len(sheet.rows) for sheet in sheets))
    listing.notes += [Note("warning", "file", "", "", warning) for sheet in sheets for warning in sheet.warnings]
    if listing.layout == MINE:
        read_own(sheets, listing)
    else:
        for other in sheets[1:]:
            sheets[0].rows += other.rows
        read_public(sheets[0], listing, crew)
    if listing.bad_rows and not skip_bad:
        raise FcbError(_refusal(listing))
    listing.notes += listing.bad_rows
    return listing


def _layout(headers: Sequence[str]) -> str:
    keys = {header_key(header) for header in headers}
    return next((layout for layout, marks in COLUMNS.items() if keys >= {"name", *marks}), MINE)


def _is_header(row: Sequence[str]) -> bool:
    """One that lacks `name` or `type` still counts if it is plainly a header, so that the lack can be named."""
    if len(row) > 500 or not all(len(cell) < 200 for cell in row):
        return False
    columns = columns_of(row)
    return {"name", "type"} <= columns.keys() or len(columns) >= 3 or _layout(row) != MINE


def _refusal(listing: Listing) -> str:
    bad = listing.bad_rows
    lines = [f"{listing.name}, {note.place}, {note.message}" for note in bad[:_BAD_ROWS_SHOWN]]
    if len(bad) > _BAD_ROWS_SHOWN:
        lines.append(f"...and {len(bad) - _BAD_ROWS_SHOWN:,} more bad rows.")
    rows = "that row" if len(bad) == 1 else "those rows"
    return "\n".join([*lines, f"Nothing was imported. Mend {rows}, or give --skip-bad to import the others."])

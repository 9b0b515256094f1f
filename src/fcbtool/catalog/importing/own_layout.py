"""Our own layout: a designer's spreadsheet, and what `card export` writes."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from fcbtool.cards.card import Card, CardType
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import limits
from fcbtool.catalog.importing import cells, commas
from fcbtool.catalog.importing.cost_cells import with_cost
from fcbtool.catalog.importing.entry import MINE, PRINTED, SOURCES, STATS, Entry, Extras, Listing, Note, joined
from fcbtool.catalog.importing.sheets import Sheet, SheetRow, header_key
from fcbtool.catalog.marks import lines_of
from fcbtool.errors import FcbError

# Each column, and the other headers that mean it. "Card" may stand before any of them.
_HEADERS = {
    "name": ("card",),
    "type": (),
    "world": ("worlds",),
    "attributes": ("attribute", "attr"),
    "level": ("size", "lv", "lvl"),
    "power": ("pow",),
    "atk": ("critical", "crit"),
    "defense": ("def", "defence"),
    "text": ("rules text", "ability", "abilities", "effect", "effects", "ability text", "effect text"),
    "number": ("numbers", "card no"),
    "gauge": ("gauge cost", "cost gauge"),
    "life": ("life cost", "cost life"),
    "cost": ("costs", "call cost", "cast cost", "equip cost"),
    "aliases": ("alias", "other names"),
    "sets": ("set",),
    "version": (),
}
_COLUMN_OF = {name_key(header): column for column, others in _HEADERS.items() for header in (column, *others)}
_FIELD_OF = {column: column for column in _HEADERS} | {"world": "worlds", "number": "numbers"}
# What `card search` prints beside a card is worked out, and not the user's to keep.
_WORKED_OUT = {"source": set(SOURCES), "support": {"full", "partial"}, "doubts": set(STATS)}


def column_of(header: str) -> str | None:
    """Case, spaces and punctuation do not matter, nor does a remark in brackets."""
    keys = (name_key(header), name_key(re.sub(r"\(.*\)|\[.*\]", "", header)))
    return next((_COLUMN_OF[k] for key in keys for k in (key, key.removeprefix("card")) if k in _COLUMN_OF), None)


def columns_of(headers: Sequence[str]) -> dict[str, str]:
    """Our columns, with the header that stands for each. A column's own name comes before its other names."""
    found: dict[str, str] = {}
    for header in sorted(headers, key=lambda h: (name_key(h) not in _HEADERS, name_key(h) not in _COLUMN_OF)):
        if column := column_of(header):
            found.setdefault(column, header)
    return found


def read_own(sheets: list[Sheet], listing: Listing) -> None:
    seen: dict[str, list[int]] = {}
    numbered: dict[str, Entry] = {}
    for sheet in sheets:
        columns = columns_of(sheet.headers)
        if sheet.rows and (lacking := [column for column in ("name", "type") if column not in columns]):
            raise FcbError(f"{listing.name} has no column '{lacking[0]}'. Every card needs a name and a type.")
        # A sheet may have a column for each kind of cost.
        played = {h: c for h in sheet.headers if (c := column_of(h)) and (c == "cost" or columns[c] == h)}
        others = [header for header in sheet.headers if header not in played]
        _note_unplayed(others, columns, listing)
        for row in sheet.rows:
            try:
                _keep(_entry_in(row, played, others, sheet.is_csv, listing.notes), seen, numbered, listing)
            except cells.BadCell as bad:
                hint = "" if "comma" in str(bad) else commas.hint(row)
                message = f"column {columns.get(bad.column, bad.column)}: {bad}{hint}"
                name = row.cells.get(columns["name"], "")[:80]
                listing.bad_rows.append(Note("skipped", "bad row", row.place, name, message))


def _entry_in(row: SheetRow, played: dict[str, str], others: list[str], is_csv: bool, notes: list[Note]) -> Entry:
    commas.refuse_split_cells(row, played)
    if row.problem:
        raise cells.BadCell(*row.problem)
    values: dict[str, str] = {}
    for header, column in played.items():
        cells.refuse_broken(cell := row.cells.get(header, ""), column, is_csv)
        if values.get(column, "").strip().lower() in cells.NOTHING:
            values[column] = cell
        elif cell.strip().lower() not in cells.NOTHING:
            raise cells.BadCell(header, "the row has a cost in another column too. Keep it in one.")
    entry = entry_of(values, row.place, notes)
    if values.get("cost", "").strip().strip("0").isdigit():
        notes.append(Note("warning", "cost without a unit", row.place, entry.card.name, "it is taken as gauge"))
    extras = {header: row.cells.get(header, "") for header in others}
    ours = [h for h in others if h in _WORKED_OUT and _WORKED_OUT[h].issuperset(extras[h].split())]
    return with_extras(entry, {header: cell for header, cell in extras.items() if header not in ours})


def with_extras(entry: Entry, given: Mapping[str, str]) -> Entry:
    """By header. An empty cell clears what the card had under it."""
    extras = {cells.label(header, "header"): cells.extra(cell, header) for header, cell in given.items()}
    cleared = frozenset(header_key(header) for header, cell in extras.items() if not cell)
    kept = joined_extras(entry.card.extras, tuple(pair for pair in extras.items() if pair[1]), cleared)
    return replace(entry.but(extras=kept), cleared=cleared)


def joined_extras(old: Extras, new: Extras, cleared: Container[str] = ()) -> Extras:
    by_key = {header_key(header): (header, cell) for header, cell in (*old, *new)}
    return tuple(pair for key, pair in by_key.items() if key not in cleared)


def _note_unplayed(others: list[str], columns: dict[str, str], listing: Listing) -> None:
    lacking = [column for column in _HEADERS if column not in columns]
    for header in others:
        if header not in listing.unread_columns:
            listing.unread_columns.append(header)
            near = process.extractOne(name_key(header), lacking, scorer=fuzz.ratio, score_cutoff=70)
            message = f"column '{header}' is kept, and not played" + (f". Did you mean {near[0]}?" if near else "")
            listing.notes.append(Note("warning", "unread column", "", "", message))


def _keep(entry: Entry, seen: dict[str, list[int]], numbered: dict[str, Entry], listing: Listing) -> None:
    """Rows that say the same are printings of one card. Rows that differ need a number each to be told apart."""
    card = entry.card
    for number in card.numbers:
        other = numbered.get(fold(number))
        if other and name_key(other.card.name) != name_key(card.name):
            raise cells.BadCell("number", f"{number} is already {other.card.name}, on {other.place}. Renumber one.")
    namesakes = seen.setdefault(name_key(card.name), [])
    for index in namesakes:
        other = listing.entries[index]
        differing = [field for field in PRINTED[1:] if getattr(card, field) != getattr(other.card, field)]
        if not differing and fold(card.name) == fold(other.card.name):
            labels = ("numbers", "aliases", "sets")
            both = {label: joined(getattr(other.card, label), getattr(card, label)) for label in labels}
            listing.entries[index] = other.but(**both, extras=joined_extras(card.extras, other.card.extras))
            listing.notes.append(
                Note("repair", "repeated row", entry.place, card.name, f"the same card as {other.place}")
            )
            break
        apart = (card.numbers or other.card.numbers) and not set(card.numbers) & set(other.card.numbers)
        if fold(card.name) == fold(other.card.name) and not apart and entry.version == other.version:
            mend = "Remove or rename one, or give each its own number."
            raise cells.BadCell("name", f"{other.place} has this name too, with another {differing[0]}. {mend}")
    else:
        if namesakes:
            message = f"{listing.entries[namesakes[0]].place} has this name too; both are kept, and count as one name"
            listing.notes.append(Note("warning", "one name, different cards", entry.place, card.name, message))
        namesakes.append(len(listing.entries))
        listing.entries.append(entry)
    numbered |= {fold(number): entry for number in card.numbers}


def entry_of(values: Mapping[str, str], place: str, notes: list[Note]) -> Entry:
    """One row, by column. Raises `BadCell`."""
    name, kind = cells.name(values["name"]), cells.card_type(values["type"])
    stats = {stat: cells.number(values.get(stat, ""), stat) for stat in STATS}
    if kind == "Impact" and stats["level"] is not None and (stats["power"] or stats["defense"]):
        kind = "Impact Monster"
        notes.append(Note("repair", "type", place, name, "an Impact with a level and stats is an Impact Monster"))
    has = stats_of(kind) if kind != "Flag" or any(stats.values()) else ()
    for stat, value in stats.items():
        if stat not in has and value:
            raise cells.BadCell(stat, f"{kind}s have no {stat}. Leave it empty, or change the type.")
        if stat not in has or (kind, stat, value) == ("Item", "defense", 0):
            stats[stat] = None
    text = "\n".join(lines_of(cells.card_text(values.get("text", ""), "text")))
    card = Card(
        name=name,
        type=kind,
        worlds=_list(values, "world", r"[/／,;]"),
        attributes=_list(values, "attributes", r"[/／,;]"),
        level=stats["level"],
        power=stats["power"],
        atk=stats["atk"],
        defense=stats["defense"],
        text="" if text == "-" else text,
        numbers=_list(values, "number", r"\s/\s|[,;]"),
        aliases=tuple(alias for alias in _list(values, "aliases", r"\s/\s") if alias != name),
        source=MINE,
    )
    card = with_cost(card, values)
    sets = tuple(name for name in _list(values, "sets", r"[/,;]") if name not in map(set_of, card.numbers))
    unstated = {field for column, field in _FIELD_OF.items() if column not in values}
    return Entry(replace(card, sets=sets), (), place, frozenset(unstated), values.get("version", "").strip())


def stats_of(kind: CardType) -> tuple[str, ...]:
    """A flag has stats only if it fights."""
    return STATS if "Monster" in kind else STATS[1:] if kind in ("Item", "Flag") else ()


def _list(values: Mapping[str, str], column: str, separator: str) -> tuple[str, ...]:
    cell = values.get(column, "")
    if len(cell) > limits.TEXT_LENGTH:
        raise cells.BadCell(column, f"it is over the limit of {limits.TEXT_LENGTH:,} characters. Shorten it.")
    parts = (cells.label(part, column) for part in re.split(rf"\n|{separator}", cell))
    return joined(tuple(part for part in parts if part not in ("", "-")))


def row_of(entry: Entry) -> dict[str, str | int | None]:
    """The row that reads back as this entry."""
    card = entry.card

    def listed(parts: tuple[str, ...]) -> str:
        return " / ".join(parts)

    return {
        "name": card.name,
        "type": card.type,
        "world": listed(card.worlds),
        "attributes": listed(card.attributes),
        **{stat: getattr(card, stat) for stat in STATS},
        "text": card.text,
        "number": listed(card.numbers),
        "aliases": listed(card.aliases),
        "sets": listed(card.sets),
    }

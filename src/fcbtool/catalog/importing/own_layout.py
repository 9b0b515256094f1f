"""Our own layout: a designer's spreadsheet, and what `card export` writes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from fcbtool.cards.card import Card, CardType
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs, limits
from fcbtool.catalog.importing import cells
from fcbtool.catalog.importing.entry import MINE, PRINTED, STATS, Entry, Listing, Note, joined
from fcbtool.catalog.importing.sheets import Sheet, header_key
from fcbtool.catalog.marks import lines_of
from fcbtool.errors import FcbError

# Each column, and the other headers that mean it.
_HEADERS = {
    "name": ("card_name", "card"),
    "type": ("card_type",),
    "world": ("worlds",),
    "attributes": ("attribute",),
    "level": ("size", "lv"),
    "power": ("pow",),
    "atk": ("critical", "crit"),
    "defense": ("def", "defence"),
    "text": ("card_text", "rules_text", "ability", "abilities", "effect", "effects"),
    "number": ("numbers", "card_number", "card_no"),
    "gauge": ("gauge_cost", "cost_gauge"),
    "life": ("life_cost", "cost_life"),
    "aliases": ("alias", "other_names"),
    "sets": ("set",),
    "version": (),
}
_COLUMN_OF = {header: column for column, others in _HEADERS.items() for header in (column, *others)}
_FIELD_OF = {column: column for column in _HEADERS} | {"world": "worlds", "number": "numbers"}


def columns_of(headers: Sequence[str]) -> dict[str, str]:
    """Our columns, with the header that stands for each. A column's own name comes before its other names."""
    found: dict[str, str] = {}
    for header in sorted(headers, key=lambda header: header_key(header) not in _HEADERS):
        if column := _COLUMN_OF.get(header_key(header)):
            found.setdefault(column, header)
    return found


def read_own(sheets: list[Sheet], listing: Listing) -> None:
    seen: dict[str, list[int]] = {}
    numbered: dict[str, Entry] = {}
    for sheet in sheets:
        columns = columns_of(sheet.headers)
        if sheet.rows and (lacking := [column for column in ("name", "type") if column not in columns]):
            raise FcbError(f"{listing.name} has no column '{lacking[0]}'. Every card needs a name and a type.")
        _note_unread(sheet, columns, listing)
        for row in sheet.rows:
            values = {column: row.cells.get(header, "") for column, header in columns.items()}
            try:
                if row.problem:
                    raise cells.BadCell(*row.problem)
                entry = entry_of(values, row.place, listing.notes)
                _keep(entry, seen, numbered, listing)
            except cells.BadCell as bad:
                message = f"column {columns.get(bad.column, bad.column)}: {bad}"
                listing.bad_rows.append(Note("skipped", "bad row", row.place, values["name"][:80], message))


def _note_unread(sheet: Sheet, columns: dict[str, str], listing: Listing) -> None:
    lacking = [column for column in _HEADERS if column not in columns]
    for header in sheet.headers:
        if header not in columns.values() and header not in listing.unread_columns:
            listing.unread_columns.append(header)
            near = process.extractOne(header_key(header), lacking, scorer=fuzz.ratio, score_cutoff=70)
            hint = f". Did you mean {near[0]}?" if near else ""
            hint = ". Costs go in the text, or in the columns gauge and life" if header_key(header) == "cost" else hint
            listing.notes.append(Note("warning", "unread column", "", "", f"column '{header}' is unread{hint}"))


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
            listing.entries[index] = other.but(**both)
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
    if 0 < (stats["power"] or 0) < 100 and (stats["atk"] or 0) >= 1000:
        notes.append(
            Note("warning", "unlikely stat", place, name, "power and ATK look swapped; they are kept as given")
        )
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
    card = _with_cost(
        card, {resource: cells.number(values.get(resource, ""), resource) for resource in costs.RESOURCES}
    )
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


def _with_cost(card: Card, given: dict[costs.Resource, int | None]) -> Card:
    if all(amount is None for amount in given.values()):
        return card
    from fcbtool.catalog.storage.trees import with_abilities

    read = with_abilities(card)
    if costs.has_cost_line(card.text) or any(costs.cost_of(read, resource) for resource in given):
        for resource, amount in given.items():
            if amount is not None and amount != (printed := costs.cost_of(read, resource)):
                raise cells.BadCell(
                    resource, f"it says {amount}, but the text's cost is {printed} {resource}. Change one."
                )
        return card
    if not any(given.values()):
        return card
    if card.type == "Flag":
        raise cells.BadCell("gauge" if given["gauge"] else "life", "Flags have no cost. Leave it empty.")
    line = costs.cost_line(card, given["gauge"] or 0, given["life"] or 0)
    return replace(card, text=cells.card_text(f"{line}\n{card.text}".strip(), "text"))


def doubts(card: Card) -> list[str]:
    """What a designer has probably forgotten."""
    wanted = STATS if card.is_monster else ("power", "atk") if card.type == "Item" else ()
    found = [f"it has no {', '.join(lacking)}"] if (lacking := [s for s in wanted if getattr(card, s) is None]) else []
    if not card.text and card.type in ("Spell", "Impact"):
        found.append("it has no text, so it does nothing")
    if not card.worlds and card.type != "Flag":
        found.append("it has no world, so most flags cannot use it")
    return found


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

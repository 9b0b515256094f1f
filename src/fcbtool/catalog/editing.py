"""Adding, changing and removing one card. Values are given as the cells of our own layout."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fcbtool.cards.card import Card
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs
from fcbtool.catalog.importing import cells
from fcbtool.catalog.importing.entry import MINE, STATS, Entry, Note
from fcbtool.catalog.importing.merging import FieldChange, changes_between
from fcbtool.catalog.importing.own_layout import doubts, entry_of, row_of, stats_of
from fcbtool.catalog.storage.rows import Row, items
from fcbtool.catalog.store import Catalog
from fcbtool.errors import FcbError

_OPTIONS = {"attributes": "--attribute", "aliases": "--alias", "name": "The name"}


@dataclass(frozen=True)
class Edited:
    card: Card
    changes: tuple[FieldChange, ...]
    warnings: tuple[str, ...]


def add_card(catalog: Catalog, values: Mapping[str, str]) -> Edited:
    entry, warnings = _entry(values)
    with catalog.writing() as writer:
        from fcbtool.catalog.storage.readers import read_rows

        _refuse_clash(catalog, entry.card, None)
        rows = read_rows([(0, entry)])
        writer.save(rows)
    return Edited(rows[0].card(), (), warnings)


def edit_card(catalog: Catalog, name_or_number: str, values: Mapping[str, str]) -> Edited:
    """An edited card is the user's own from then on, so no list overwrites it unasked."""
    from fcbtool.catalog.storage.readers import read_rows

    with catalog.writing() as writer:
        row = _only_row(catalog, name_or_number)
        old = row.entry()
        entry, warnings = _entry(_cells_after(row, values))
        sets = tuple(name for name in old.card.sets if name not in map(set_of, entry.card.numbers))
        doubted = tuple(stat for stat in old.card.doubts if stat not in values and stat in stats_of(entry.card.type))
        entry = replace(entry.but(sets=sets, doubts=doubted), lists=old.lists)
        changes = changes_between(old.card, entry.card)
        if changes or doubted != old.card.doubts:
            _refuse_clash(catalog, entry.card, row)
            row = read_rows([(row.id, entry)])[0]
            writer.save([row])
    return Edited(row.card(), tuple(changes), warnings)


def remove_cards(catalog: Catalog, names_or_numbers: list[str]) -> list[Card]:
    """All of them, or none if one cannot be found."""
    with catalog.writing() as writer:
        rows = list(dict.fromkeys(_only_row(catalog, name) for name in names_or_numbers))
        writer.remove([row.id for row in rows])
    return [row.card() for row in rows]


def _cells_after(row: Row, values: Mapping[str, str]) -> dict[str, str]:
    after = {column: "" if value is None else str(value) for column, value in row_of(row.entry()).items()}
    if "type" in values:
        try:
            kind = cells.card_type(values["type"])
        except cells.BadCell as bad:
            raise _refusal(bad) from None
        after |= {stat: "" for stat in STATS if stat not in stats_of(kind) or kind == "Flag" != row.type}
    if "text" not in values and values.keys() & costs.RESOURCES:
        after["text"] = "\n".join(line for line in row.text.splitlines() if not costs.is_plain_cost(line))
        after |= {"gauge": str(row.gauge), "life": str(row.life)}
    return after | dict(values)


def _entry(values: Mapping[str, str]) -> tuple[Entry, tuple[str, ...]]:
    notes: list[Note] = []
    try:
        entry = entry_of(values, "", notes)
    except cells.BadCell as bad:
        raise _refusal(bad) from None
    return entry, (*(note.message for note in notes), *doubts(entry.card))


def _refusal(bad: cells.BadCell) -> FcbError:
    return FcbError(f"{_OPTIONS.get(bad.column, f'--{bad.column}')}: {bad} Nothing was changed.")


def _only_row(catalog: Catalog, name_or_number: str) -> Row:
    rows = catalog.rows_required(name_or_number)
    rows = [row for row in rows if fold(row.name) == fold(name_or_number)] or rows
    rows = [row for row in rows if row.source == MINE and not row.numbers][:1] or rows
    if len(rows) > 1 and all(row.numbers for row in rows):
        choices = ", ".join(f"{items(row.numbers)[0]} ({row.name})" for row in rows)
        if len({items(row.folded_numbers)[0] for row in rows}) > 1 or len({row.name for row in rows}) > 1:
            raise FcbError(f"'{name_or_number}' is {len(rows)} different cards. Say which: {choices}.")
    return next((row for row in rows if not row.numbers), rows[0])


def _refuse_clash(catalog: Catalog, card: Card, before: Row | None) -> None:
    had = (*items(before.name_keys), *items(before.folded_numbers)) if before else ()
    others = [row for row in catalog.rows() if row is not before]
    for name in (card.name, *card.aliases):
        other = next((row for row in others if name_key(name) in items(row.name_keys)), None)
        if other and name_key(name) not in had:
            raise FcbError(f"'{name}' is already the card {other.name}. Pick another name, or use: fcb card edit")
    for number in card.numbers:
        other = next((row for row in others if fold(number) in items(row.folded_numbers)), None)
        if other and fold(number) not in had:
            raise FcbError(f"--number: {number} is already the card {other.name}. Pick another.")

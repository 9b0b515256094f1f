"""Adding, changing and removing one card. Values are given as the cells of our own layout."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fcbtool.cards.card import Card
from fcbtool.cards.eras import set_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs
from fcbtool.catalog.importing import cells
from fcbtool.catalog.importing.entry import MINE, STARTER, STATS, Entry, Extras, Note
from fcbtool.catalog.importing.merging import FieldChange, changes_between
from fcbtool.catalog.importing.own_layout import column_of, entry_of, row_of, stats_of, with_extras
from fcbtool.catalog.importing.sheets import header_key
from fcbtool.catalog.slips import Slips
from fcbtool.catalog.storage.rows import Row, items
from fcbtool.catalog.store import Catalog
from fcbtool.errors import FcbError

_OPTIONS = {"attributes": "--attribute", "aliases": "--alias", "name": "The name"}


@dataclass(frozen=True)
class Edited:
    card: Card
    changes: tuple[FieldChange, ...]
    warnings: tuple[str, ...]


def add_card(catalog: Catalog, values: Mapping[str, str], extras: Mapping[str, str] = {}) -> Edited:
    """`extras` are the user's own columns."""
    from fcbtool.catalog.storage.readers import read_rows

    entry, notes = _entry(values, (), extras)
    with catalog.writing() as writer:
        _refuse_clash(catalog, entry.card, None)
        (row,) = read_rows([(0, entry)])
        edited = _edited(catalog, row, [], notes)
        writer.save([row])
    return edited


def edit_card(
    catalog: Catalog, name_or_number: str, values: Mapping[str, str], extras: Mapping[str, str] = {}
) -> Edited:
    """An edited card is the user's own from then on, so no list overwrites it unasked. Its extras do not make it so."""
    from fcbtool.catalog.storage.readers import read_rows

    with catalog.writing() as writer:
        row = _only_row(catalog, name_or_number)
        old = row.entry()
        entry, notes = _entry(_cells_after(row, values), old.card.extras, extras)
        sets = tuple(name for name in old.card.sets if name not in map(set_of, entry.card.numbers))
        doubted = tuple(stat for stat in old.card.doubts if stat not in values and stat in stats_of(entry.card.type))
        entry = replace(entry.but(sets=sets, doubts=doubted, likely_era=old.card.likely_era), lists=old.lists)
        if not values and old.card.source != STARTER:
            entry = old.but(extras=entry.card.extras)
        changes = changes_between(old.card, entry.card)
        changes += [FieldChange(row.name, "doubts", old.card.doubts, doubted)] * (doubted != old.card.doubts)
        if changes:
            _refuse_clash(catalog, entry.card, row)
            (row,) = read_rows([(row.id, entry)])
            writer.save([row])
        return _edited(catalog, row, changes, notes)


def _edited(catalog: Catalog, row: Row, changes: list[FieldChange], notes: list[Note]) -> Edited:
    card = row.card()
    slips = Slips([*(other for other in catalog.rows() if other.id != row.id), row]).of(card)
    return Edited(card, tuple(changes), (*(note.message for note in notes), *(slip.message for slip in slips)))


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
    if "text" not in values and "cost" in values:
        after["text"] = "\n".join(line for line in row.text.splitlines() if not costs.has_cost_line(line))
    elif "text" not in values and values.keys() & costs.RESOURCES:
        after["text"] = "\n".join(line for line in row.text.splitlines() if not costs.is_plain_cost(line))
        after |= {"gauge": str(row.gauge), "life": str(row.life)}
    return after | dict(values)


def _entry(values: Mapping[str, str], had: Extras, extras: Mapping[str, str]) -> tuple[Entry, list[Note]]:
    kept = {header_key(header) for header, _ in had}
    if ours := next((header for header in extras if column_of(header) and header_key(header) not in kept), None):
        raise FcbError(
            f"--column: '{ours}' is the card's {column_of(ours)}, not a column of your own. Pick another name."
        )
    notes: list[Note] = []
    try:
        return with_extras(entry_of(values, "", notes).but(extras=had), extras), notes
    except cells.BadCell as bad:
        raise _refusal(bad) from None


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

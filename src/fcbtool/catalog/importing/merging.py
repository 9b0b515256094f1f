"""Merging a card list into the catalog, in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs
from fcbtool.catalog.importing.download import STALL_SECONDS, obtain
from fcbtool.catalog.importing.entry import (
    COMMUNITY,
    MINE,
    OFFICIAL,
    PRINTED,
    STARTER,
    STATS,
    Entry,
    Listing,
    Note,
    joined,
    shown,
)
from fcbtool.catalog.importing.lists import parse_list
from fcbtool.catalog.importing.own_layout import doubts
from fcbtool.catalog.importing.pairing import differing, pair
from fcbtool.catalog.public.printings import is_whole
from fcbtool.catalog.store import Catalog

_TRUST = {STARTER: 0, COMMUNITY: 1, OFFICIAL: 2}
_LABELS = ("numbers", "aliases")


@dataclass(frozen=True)
class FieldChange:
    card: str
    field: str
    old: Any
    new: Any


@dataclass
class ImportReport:
    """`kept` counts stored cards that the list would have changed, had it been allowed to."""

    list: str
    layout: str
    rows: int
    cards: int
    dry_run: bool
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    kept: int = 0
    skipped: int = 0
    partial: int = 0
    unread_columns: tuple[str, ...] = ()
    changes: tuple[FieldChange, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass
class _Plan:
    report: ImportReport
    update: bool
    writes: list[tuple[int, Entry]] = field(default_factory=list)
    changes: list[FieldChange] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def note(self, kind: Any, fault: str, entry: Entry, message: str) -> None:
        self.notes.append(Note(kind, fault, entry.place, entry.card.name, message))


def import_list(
    catalog: Catalog,
    source: str | Path,
    *,
    sha256: str | None = None,
    update: bool = False,
    skip_bad: bool = False,
    dry_run: bool = False,
    encoding: str | None = None,
    timeout: float = STALL_SECONDS,
    progress: Callable[[str, int, int | None], None] = lambda stage, done, total: None,
) -> ImportReport:
    """Import a file or an http(s) address. With `update`, a list in our own layout may overwrite stored cards."""
    data = obtain(str(source), sha256, timeout, lambda done, total: progress("Downloading", done, total))
    progress("Checking the list", 0, None)
    listing = parse_list(data, "standard input" if source == "-" else str(source), skip_bad=skip_bad, encoding=encoding)
    from fcbtool.catalog.storage.writing import read_rows

    def planned() -> tuple[ImportReport, Any]:
        plan = _plan(catalog, listing, update, dry_run)
        rows = read_rows(plan.writes, lambda done, total: progress("Reading card text", done, total))
        for (_, entry), row in zip(plan.writes, rows, strict=True):
            plan.report.partial += row.support == "partial"
            if row.support == "partial" and row.source == MINE:
                plan.note(
                    "warning", "text not understood", entry, "the engine cannot play all of it: see fcb card explain"
                )
        return replace(plan.report, changes=tuple(plan.changes), notes=(*listing.notes, *plan.notes)), rows

    if dry_run:
        return planned()[0]
    with catalog.writing() as writer:
        report, rows = planned()
        writer.save(rows)
    return report


def changes_between(old: Card, new: Card) -> list[FieldChange]:
    fields = differing(old, new, (*PRINTED, *_LABELS))
    return [FieldChange(new.name, field, getattr(old, field), getattr(new, field)) for field in fields]


def _plan(catalog: Catalog, listing: Listing, update: bool, dry_run: bool) -> _Plan:
    report = ImportReport(listing.name, listing.layout, listing.rows, len(listing.entries), dry_run)
    report.skipped = sum(note.kind == "skipped" for note in listing.notes)
    report.unread_columns = tuple(listing.unread_columns)
    plan, rows = _Plan(report, update), catalog.rows()
    stored = [row.entry() for row in rows]
    pairs = pair(listing.entries, stored)
    numbered = {fold(number): old.card.name for old in stored for number in old.card.numbers}
    for place, new in enumerate(listing.entries):
        if place not in pairs:
            report.added += 1
            plan.writes.append((0, new))
            _warn_of_new(new, numbered, plan)
            continue
        old = stored[pairs[place]]
        merged = _own_over(old, new, plan) if new.card.source == MINE else _public_over(old, new, plan)
        if merged is None:
            report.kept += 1
        elif merged == old:
            report.unchanged += 1
        else:
            report.updated += 1
            plan.writes.append((rows[pairs[place]].id, replace(merged, place=new.place)))
            plan.changes += changes_between(old.card, merged.card)
    return plan


def _warn_of_new(new: Entry, numbered: dict[str, str], plan: _Plan) -> None:
    for number in new.card.numbers:
        if (other := numbered.get(fold(number))) and name_key(other) != name_key(new.card.name):
            plan.note("warning", "number in use", new, f"{other} has the number {number} too")
    for doubt in doubts(new.card) if new.card.source == MINE else ():
        plan.note("warning", "something missing", new, doubt)


def _with_labels(entry: Entry, old: Entry, new: Entry) -> Entry:
    """The numbers, other names, sets and lists of both."""
    names = joined(old.card.aliases, new.card.aliases)
    if entry.card.source != MINE:
        names = joined(names, (old.card.name, new.card.name))
    both = entry.but(
        numbers=joined(old.card.numbers, new.card.numbers),
        aliases=tuple(name for name in names if name != entry.card.name),
    )
    return replace(both, sets=joined(old.sets, new.sets), lists=joined(old.lists, new.lists))


def _own_over(old: Entry, new: Entry, plan: _Plan) -> Entry | None:
    """None keeps the stored card. A column that the list lacks changes nothing."""
    text = old.card.text
    if "text" in new.unstated and new.card.text:  # the list gives only a cost
        text = "\n".join([new.card.text, *(line for line in text.splitlines() if not costs.is_plain_cost(line))])
        text = old.card.text if costs.has_cost_line(text.partition("\n")[2]) else text
    new = new.but(**{field: getattr(old.card, field) for field in new.unstated & {*PRINTED, *_LABELS}})
    new = new.but(text=text) if "text" in new.unstated else new
    fields = differing(old.card, new.card)
    if plan.update and not old.lists:
        return replace(new, sets=old.sets if "sets" in new.unstated else new.sets)
    if not fields:
        return _with_labels(old, old, new)
    if plan.update or old.card.source == STARTER:
        return _with_labels(new, old, new)
    whose = "your card" if old.card.source == MINE else f"the {old.card.source} list's card"
    plan.note("conflict", "kept", new, f"{whose} has {_contrast(old.card, new.card, fields)}. --update overwrites it")
    return None


def _public_over(old: Entry, new: Entry, plan: _Plan) -> Entry | None:
    if old.card.source == MINE:
        if not (fields := differing(old.card, new.card)):
            return old
        mend = "Remove yours and import again to get the list's"
        plan.note("conflict", "kept", new, f"your card has {_contrast(old.card, new.card, fields)}. {mend}")
        return None
    trust = _TRUST[new.card.source] - _TRUST[old.card.source]
    fuller = trust > 0 or (trust == 0 and set(new.card.numbers) >= set(old.card.numbers))
    best, other = (new, old) if fuller else (old, new)
    if not is_whole(best.card.text) and other.card.text and is_whole(other.card.text):
        best = best.but(text=other.card.text)
        if best.card.text != old.card.text:
            plan.note("repair", "text from another list", new, f"took the whole text from the {other.card.source} list")
    if not best.card.worlds and best.card.type != "Flag":
        best = best.but(worlds=other.card.worlds)
    if trust and (fields := differing(best.card, other.card, ("type", *STATS))):
        plan.note(
            "conflict",
            "lists disagree",
            new,
            f"kept the {best.card.source} list's {_contrast(best.card, other.card, fields)}",
        )
    return _with_labels(best, old, new)


def _contrast(kept: Card, other: Card, fields: list[str]) -> str:
    return "; ".join(
        "other text"
        if field == "text"
        else f"{field} {shown(getattr(kept, field))}, not {shown(getattr(other, field))}"
        for field in fields
    )

"""Merging a card list into the catalog, in one transaction."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fcbtool.cards.card import Card
from fcbtool.cards.doubts import doubt_of
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog import costs
from fcbtool.catalog.crew import ALONE, Crew, crew_for
from fcbtool.catalog.importing.download import STALL_SECONDS, PublicList, obtain
from fcbtool.catalog.importing.entry import (
    COMMUNITY,
    DOUBTFUL_LEVEL,
    MINE,
    NOT_UNDERSTOOD,
    OFFICIAL,
    PRINTED,
    STARTER,
    STATS,
    Entry,
    Listing,
    Note,
    shown,
)
from fcbtool.catalog.importing.lists import parse_list
from fcbtool.catalog.importing.own_layout import joined_extras
from fcbtool.catalog.importing.pairing import differing, pair
from fcbtool.catalog.importing.sheets import header_key
from fcbtool.catalog.public.twins import filled, with_labels
from fcbtool.catalog.slips import Slips
from fcbtool.catalog.storage.rows import Row, labels_of
from fcbtool.catalog.store import Catalog
from fcbtool.errors import FcbError

Progress = Callable[[str, int, int | None], None]
_MOST_ADVISED = 100  # cards of one list; finding a near wording is slow
_BYTES_FOR_A_CORE = 300_000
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
class Plan:
    """What one list does to the cards."""

    report: ImportReport
    update: bool
    written: list[int] = field(default_factory=list)  # places among the cards
    unchanged: dict[int, str] = field(default_factory=dict)  # from those places to places in the list
    advised: int = 0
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
    progress: Progress = lambda stage, done, total: None,
) -> ImportReport:
    """Import a file or an http(s) address. With `update`, a list in our own layout may overwrite stored cards."""
    data = obtain(str(source), sha256, timeout, lambda done, total: progress("Downloading", done, total))
    progress("Checking the list", 0, None)
    name = "standard input" if source == "-" else str(source)
    with _crew_for(data) as crew:
        listing = parse_list(data, name, skip_bad=skip_bad, encoding=encoding, crew=crew or ALONE)
        return _import(catalog, [listing], update, dry_run, progress, crew)[0]


def fetch_lists(
    catalog: Catalog,
    wanted: Sequence[PublicList],
    *,
    dry_run: bool = False,
    timeout: float = STALL_SECONDS,
    progress: Progress = lambda stage, done, total: None,
) -> list[ImportReport]:
    """Download public lists and import them together: all of them, or none."""
    files = []
    for public in wanted:
        try:
            stage = functools.partial(progress, f"Downloading the {public.name} list")
            files.append(obtain(public.url, public.sha256, timeout, stage))
        except FcbError as error:
            others = [f"Or get one list alone: fcb card fetch {one.name}" for one in wanted if one != public]
            raise FcbError("\n".join([str(error), *others])) from None
    listings = []
    with _crew_for(*files) as crew:
        for public, data in zip(wanted, files, strict=True):
            progress(f"Checking the {public.name} list", 0, None)
            listings.append(parse_list(data, public.url, skip_bad=True, crew=crew or ALONE))
        return _import(catalog, listings, False, dry_run, progress, crew)


def _crew_for(*files: bytes) -> contextlib.AbstractContextManager[Crew | None]:
    """None for small files, which may yet be workbooks of many cards: their readers are found later."""
    shares = sum(map(len, files)) // _BYTES_FOR_A_CORE
    return crew_for(shares) if shares > 1 else contextlib.nullcontext()


def total_of(reports: Sequence[ImportReport]) -> ImportReport:
    """Counts are summed, and all else joined."""
    first, *others = reports
    total = dict(vars(first))
    for other in others:
        for key, value in total.items():
            more = getattr(other, key)
            total[key] = f"{value}, {more}" if isinstance(value, str) else value if key == "dry_run" else value + more
    return ImportReport(**total)


def _import(
    catalog: Catalog, listings: Sequence[Listing], update: bool, dry_run: bool, progress: Progress, crew: Crew | None
) -> list[ImportReport]:
    from fcbtool.catalog.storage.readers import get_ready, read_rows

    get_ready(crew or ALONE)
    with contextlib.nullcontext() if dry_run else catalog.writing() as writer:
        stored = catalog.rows()
        entries = [row.entry() for row in stored]
        plans = [merge(entries, listing, update) for listing in listings]
        last = {place: plan for plan in plans for place in plan.written}
        kept = {p: row for p in last if p < len(stored) and (row := _relabelled(stored[p], entries[p]))}
        unread = [(stored[p].id if p < len(stored) else 0, entries[p]) for p in last if p not in kept]
        read = iter(read_rows(unread, functools.partial(progress, "Reading card text"), crew))
        rows = [kept.get(place) or next(read) for place in last]
        if writer:
            writer.save(rows)
    if any(listing.layout == MINE for listing in listings):
        slips = Slips([*(row for place, row in enumerate(stored) if place not in last), *rows])
    for (place, plan), row in zip(last.items(), rows, strict=True):
        entry = entries[place]
        plan.report.partial += row.support == "partial"
        if doubt := doubt_of(entry.card):
            plan.note("warning", DOUBTFUL_LEVEL if "level" in row.doubts else "stats missing", entry, doubt)
        if plan.report.layout == row.source == MINE:
            _tell_of_own(replace(entry, card=row.card()), slips, plan)
    for plan in plans:  # what a designer has yet to mend is told again
        for place, line in plan.unchanged.items() if plan.report.layout == MINE else ():
            if stored[place].source == MINE and stored[place].support == "partial":
                _tell_problems(Entry(stored[place].card(), place=line), plan)
    return [
        replace(plan.report, dry_run=dry_run, changes=tuple(plan.changes), notes=tuple(plan.notes)) for plan in plans
    ]


def _tell_of_own(entry: Entry, slips: Slips, plan: Plan) -> None:
    for slip in slips.of(entry.card):
        plan.note("warning", slip.fault, entry, slip.message)
    for ability in entry.card.abilities:
        if ability.official:
            plan.note("reading", "official wording", entry, " ".join(ability.official.splitlines()))
    _tell_problems(entry, plan)


def _tell_problems(entry: Entry, plan: Plan) -> None:
    from fcbtool.cardtext.loose.advice import problems_of

    plan.advised += bool(entry.card.unread)
    if plan.advised <= _MOST_ADVISED:
        for problem in problems_of(entry.card):
            offer = f". Try: {problem.suggestion}" if problem.suggestion else ""
            plan.note("warning", NOT_UNDERSTOOD, entry, f'in "{problem.sentence}": {problem.message}{offer}')
    elif entry.card.unread:
        plan.note("warning", NOT_UNDERSTOOD, entry, "the engine cannot play all of it: see fcb card explain")


def _relabelled(row: Row, entry: Entry) -> Row | None:
    """For a card that only gains numbers or sets, and need not be read again."""
    changed = differing(row.entry().card, entry.card, (*PRINTED, "aliases", "source"))
    return None if changed else row._replace(**labels_of(entry))


def changes_between(old: Card, new: Card) -> list[FieldChange]:
    fields = differing(old, new, (*PRINTED, *_LABELS))
    changes = [FieldChange(new.name, field, getattr(old, field), getattr(new, field)) for field in fields]
    before, after = ({header_key(header): cell for header, cell in card.extras} for card in (old, new))
    headers = {header_key(header): header for header, _ in (*old.extras, *new.extras)}
    extras = [FieldChange(new.name, header, before.get(key), after.get(key)) for key, header in headers.items()]
    return changes + [change for change in extras if change.old != change.new]


def merge(entries: list[Entry], listing: Listing, update: bool = False) -> Plan:
    """Changes `entries` in place. New cards go at the end."""
    report = ImportReport(listing.name, listing.layout, listing.rows, len(listing.entries), dry_run=True)
    report.skipped = sum(note.kind == "skipped" for note in listing.notes)
    report.unread_columns = tuple(listing.unread_columns)
    plan = Plan(report, update, notes=list(listing.notes))
    pairs = pair(listing.entries, entries)
    numbered = {fold(number): old.card.name for old in entries for number in old.card.numbers}
    for place, new in enumerate(listing.entries):
        if place not in pairs:
            report.added += 1
            plan.written.append(len(entries))
            entries.append(new)
            _warn_of_new(new, numbered, plan)
            continue
        old = entries[pairs[place]]
        merged = _own_over(old, new, plan) if new.card.source == MINE else _public_over(old, new, plan)
        if merged is None:
            report.kept += 1
        elif merged == old:
            report.unchanged += 1
            plan.unchanged[pairs[place]] = new.place
        else:
            report.updated += 1
            plan.written.append(pairs[place])
            entries[pairs[place]] = replace(merged, place=new.place)
            plan.changes += changes_between(old.card, merged.card)
    return plan


def _warn_of_new(new: Entry, numbered: dict[str, str], plan: Plan) -> None:
    for number in new.card.numbers:
        if (other := numbered.get(fold(number))) and name_key(other) != name_key(new.card.name):
            plan.note("warning", "number in use", new, f"{other} has the number {number} too")


def _own_over(old: Entry, new: Entry, plan: Plan) -> Entry | None:
    """None keeps the stored card. A column that the list lacks changes nothing."""
    text = old.card.text
    if "text" in new.unstated and new.card.text:  # the list gives only a cost
        text = "\n".join([new.card.text, *(line for line in text.splitlines() if not costs.is_plain_cost(line))])
        text = old.card.text if costs.has_cost_line(text.partition("\n")[2]) else text
    new = new.but(**{field: getattr(old.card, field) for field in new.unstated & {*PRINTED, *_LABELS}})
    new = new.but(text=text) if "text" in new.unstated else new
    new = new.but(extras=joined_extras(old.card.extras, new.card.extras, new.cleared))
    fields = differing(old.card, new.card)
    # Filling one of the user's own columns loses nothing, so only changing it needs --update.
    rewritten = [c for c in changes_between(old.card, old.but(extras=new.card.extras).card) if c.old is not None]
    if plan.update and not old.lists:
        return new.but(sets=old.card.sets) if "sets" in new.unstated else new
    if not fields and (plan.update or not rewritten):
        return with_labels(old.but(extras=new.card.extras), old, new)
    if plan.update or old.card.source == STARTER:
        return with_labels(new, old, new)
    whose = "your card" if old.card.source == MINE else f"the {old.card.source} list's card"
    contrast = _contrast(old.card, new.card, fields) or f"other {', '.join(change.field for change in rewritten)}"
    plan.note("conflict", "kept", new, f"{whose} has {contrast}. --update overwrites it")
    return None


def _public_over(old: Entry, new: Entry, plan: Plan) -> Entry | None:
    if old.card.source == MINE:
        if not (fields := differing(old.card, new.card)):
            return old
        mend = "Remove yours and import again to get the list's"
        plan.note("conflict", "kept", new, f"your card has {_contrast(old.card, new.card, fields)}. {mend}")
        return None
    trust = _TRUST[new.card.source] - _TRUST[old.card.source]
    fuller = trust > 0 or (trust == 0 and set(new.card.numbers) >= set(old.card.numbers))
    best, other = (new, old) if fuller else (old, new)
    merged = filled(best, other)
    if best.card.text != merged.card.text != old.card.text:
        plan.note("repair", "text from another list", new, f"took the whole text from the {other.card.source} list")
    if trust and (fields := differing(best.card, other.card, ("type", *STATS))):
        plan.note(
            "conflict",
            "lists disagree",
            new,
            f"kept the {best.card.source} list's {_contrast(best.card, other.card, fields)}",
        )
    return with_labels(merged.but(extras=old.card.extras), old, new)


def _contrast(kept: Card, other: Card, fields: list[str]) -> str:
    return "; ".join(
        "other text"
        if field == "text"
        else f"{field} {shown(getattr(kept, field))}, not {shown(getattr(other, field))}"
        for field in fields
    )

"""Keeping a catalog in step with the program: its schema, its corrections, its starter cards and its ability trees."""

import json
import zlib
from collections.abc import Callable
from dataclasses import replace
from importlib import resources
from typing import TYPE_CHECKING

from fcbtool.cards.names import name_key
from fcbtool.cardtext.version import GRAMMAR_VERSION
from fcbtool.catalog.importing.entry import STARTER, Entry, joined
from fcbtool.catalog.storage import database
from fcbtool.catalog.storage.database import Database
from fcbtool.catalog.storage.rows import ROW_VERSION, Row, items
from fcbtool.fingerprint import fingerprint

if TYPE_CHECKING:
    from fcbtool.catalog.storage.writing import Writer


def starter_list() -> bytes:
    return resources.files("fcbtool.db").joinpath("starter_cards.csv").read_bytes()


def starter_entries() -> list[Entry]:
    from fcbtool.catalog.importing.lists import parse_list

    entries = parse_list(starter_list(), "the starter cards").entries
    return [replace(entry.but(source=STARTER), lists=(STARTER,)) for entry in entries]


def _stamps() -> dict[str, str]:
    return {
        "reading": f"{GRAMMAR_VERSION}.{ROW_VERSION}",
        "starters": f"{zlib.crc32(starter_list()):08x}",
        "corrections": fingerprint("catalog/public", "db/corrections.toml", "db/community.toml", "db/spellings.toml"),
    }


def bring_up_to_date(db: Database, notify: Callable[[str], None]) -> None:
    stamps = _stamps()
    if db.revision() == database.REVISIONS[-1] and stamps.items() <= db.settings().items():
        return
    from fcbtool.catalog.storage.readers import read_rows
    from fcbtool.catalog.storage.writing import migrate, transaction

    if not db.writable():
        db.move_to_memory()
    with transaction(db) as writer:  # all is checked again, since another command may have got here first
        if backup := migrate(db, writer):
            notify(f"The catalog was upgraded. The old one is kept as {backup}.")
        settings = db.settings()
        entries = stored = {row.id: row.entry() for row in db.rows()}
        if settings.get("corrections") != stamps["corrections"]:
            # Once a catalog has had corrections, a wrong-looking stat on an edited card may be the user's choice.
            entries = _corrected(stored, "corrections" not in settings, notify)
            writer.remove([id for id in stored if id not in entries])
        anew = settings.get("reading") != stamps["reading"]
        if anew and len(entries) > 500:
            notify(f"This version of fcb reads card text anew: {len(entries):,} cards, this once.")
        writer.save(read_rows([(id, entry) for id, entry in entries.items() if anew or entry != stored[id]]))
        if settings.get("starters") != stamps["starters"]:
            _follow_starters(db.rows(), set(json.loads(settings.get("starters_given", "[]"))), writer)
        for key, stamp in stamps.items():
            writer.remember(key, stamp)


def _corrected(stored: dict[int, Entry], edited_too: bool, notify: Callable[[str], None]) -> dict[int, Entry]:
    if all(entry.lists in ((), (STARTER,)) for entry in stored.values()):
        return stored
    from fcbtool.catalog.public.revising import revised

    entries = revised(stored, edited_too)
    if changed := sum(entries.get(id) != entry for id, entry in stored.items()):
        notify(
            f"Known faults of the public lists were corrected in {changed:,} of the stored cards; your edits are kept. "
            "Some corrections need the lists again: fcb card fetch"
        )
    return entries


def _follow_starters(rows: list[Row], given: set[str], writer: "Writer") -> None:
    """A starter card is added only once, so one that the user removed or renamed stays so."""
    from fcbtool.catalog.storage.readers import read_rows

    shipped = {name_key(entry.card.name): entry for entry in starter_entries()}
    untouched = {name_key(row.name): row for row in rows if row.source == STARTER}
    taken = {key for row in rows for key in items(row.name_keys)}
    changes = []
    for key, entry in shipped.items():
        if row := untouched.get(key):
            changes.append((row.id, entry.but(aliases=joined(entry.card.aliases, items(row.aliases)))))
        elif key not in given and key not in taken:
            changes.append((0, entry))
    writer.remove([row.id for key, row in untouched.items() if key not in shipped])
    writer.save(read_rows(changes))
    writer.remember("starters_given", json.dumps(sorted(shipped)))

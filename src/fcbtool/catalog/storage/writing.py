"""Every change to the catalog: one transaction that takes the write lock before it reads."""

import contextlib
import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import resources
from pathlib import Path

from sqlalchemy import event
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, col, create_engine, delete

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.storage import database
from fcbtool.catalog.storage.database import Database
from fcbtool.catalog.storage.rows import Row, row_for
from fcbtool.catalog.storage.schema import CardRecord, Setting
from fcbtool.catalog.storage.trees import with_abilities
from fcbtool.files import write_atomically

Progress = Callable[[int, int], None]


def read_rows(entries: Sequence[tuple[int, Entry]], progress: Progress | None = None) -> list[Row]:
    """Each entry, with its text read, as the row with that id; 0 is a new row."""
    rows = []
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)  # reading makes a great many small objects and hardly any cycles
    try:
        for done, (id, entry) in enumerate(entries, 1):
            rows.append(row_for(replace(entry, card=_read(entry.card)), id))
            if progress:
                progress(done, len(entries))
    finally:
        gc.set_threshold(*thresholds)
    return rows


def _read(card: Card) -> Card:
    """A bug in the grammar must cost one card, not every command that opens the catalog."""
    try:
        return with_abilities(card)
    except Exception as error:
        problem = f"fcb has a bug in reading this text ({type(error).__name__}); please report it"
        return replace(card, abilities=(Ability(card.text, problem=problem, blocks_play=True),))


class Writer:
    def __init__(self, session: Session) -> None:
        self.session = session

    def save(self, rows: Sequence[Row]) -> None:
        self.session.bulk_update_mappings(CardRecord, [row._asdict() for row in rows if row.id])
        fresh = [row._asdict() | {"id": None} for row in rows if not row.id]
        self.session.bulk_insert_mappings(CardRecord, fresh, render_nulls=True)

    def remove(self, ids: Sequence[int]) -> None:
        for id in ids:
            self.session.connection().execute(delete(CardRecord).where(col(CardRecord.id) == id))

    def remember(self, key: str, value: str) -> None:
        self.session.merge(Setting(key=key, value=value))
        self.session.flush()


@contextlib.contextmanager
def transaction(db: Database) -> Iterator[Writer]:
    engine = create_engine("sqlite://", creator=lambda: db.connection, poolclass=StaticPool)
    # The driver would begin only at the first write, and never before a change of schema.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    with db.guarded(), Session(engine) as session, session.begin():
        session.connection()
        db.check_whole()
        yield Writer(session)


def migrations_folder() -> Path:
    return Path(str(resources.files("fcbtool.db"))) / "migrations"


def migrate(db: Database, writer: Writer) -> Path | None:
    """Bring the schema up to date. Returns the backup, if there was anything to back up."""
    revision = db.revision()
    if revision == database.REVISIONS[-1]:
        return None
    from alembic import command
    from alembic.config import Config

    backup = None
    if revision is not None and not db.in_memory:
        backup = db.path.with_name(f"{db.path.name}.schema-{revision}.bak")
        write_atomically(backup, db.connection.serialize())
    config = Config(attributes={"connection": writer.session.connection()})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    # Foreign keys are never switched on: with them, rebuilding a table would delete its children.
    command.upgrade(config, database.REVISIONS[-1])
    if db.connection.execute("PRAGMA foreign_key_check").fetchone():
        raise db.damaged("its tables disagree")
    db.connection.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
    return backup

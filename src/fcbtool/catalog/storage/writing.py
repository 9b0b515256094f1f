"""Every change to the catalog: one transaction that takes the write lock before it reads."""

import contextlib
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path

from sqlalchemy import Connection, event
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, SQLModel, col, create_engine, delete

from fcbtool.catalog.storage import database
from fcbtool.catalog.storage.database import Database
from fcbtool.catalog.storage.rows import Row
from fcbtool.catalog.storage.schema import CardRecord, Setting
from fcbtool.files import write_atomically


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


def _create(connection: Connection) -> None:
    """What the migrations end with, since importing Alembic would take an eighth of a first command's time."""
    SQLModel.metadata.create_all(connection, [SQLModel.metadata.tables[name] for name in ("card", "setting")])
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (database.REVISIONS[-1],))


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    # Foreign keys are never switched on: with them, rebuilding a table would delete its children.
    command.upgrade(config, database.REVISIONS[-1])


def migrate(db: Database, writer: Writer) -> Path | None:
    """Bring the schema up to date. Returns the backup, if there was anything to back up."""
    revision = db.revision()
    if revision == database.REVISIONS[-1]:
        return None
    backup = None
    if revision is None:
        _create(writer.session.connection())
    else:
        if not db.in_memory:
            backup = db.path.with_name(f"{db.path.name}.schema-{revision}.bak")
            write_atomically(backup, db.connection.serialize())
        upgrade(writer.session.connection())
        if db.connection.execute("PRAGMA foreign_key_check").fetchone():
            raise db.damaged("its tables disagree")
    db.connection.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
    return backup

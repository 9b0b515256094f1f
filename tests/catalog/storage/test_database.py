"""Nothing is lost: by a kill, a full disk, a rival command, a migration, or a file that is not ours."""

import contextlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel, create_engine

from fcbtool.catalog.importing.merging import import_list
from fcbtool.catalog.storage import database, readers, upkeep, writing
from fcbtool.catalog.storage.rows import Row
from fcbtool.catalog.storage.schema import CardRecord
from fcbtool.catalog.store import Catalog
from fcbtool.errors import FcbError


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def many(prefix, count):
    return "name,type\n" + "".join(f"{prefix} {number},Monster\n" for number in range(count))


def test_the_migrations_the_models_and_the_rows_agree(fcb):
    new, migrated = (create_engine(f"sqlite:///{path}") for path in (fcb.db, fcb.folder / "migrated.db"))
    with migrated.begin() as connection:
        writing.upgrade(connection)
    for engine in (new, migrated):
        with engine.connect() as connection:
            context = MigrationContext.configure(connection)
            assert compare_metadata(context, SQLModel.metadata) == []
            assert context.get_current_revision() == database.REVISIONS[-1]
        engine.dispose()
    assert tuple(CardRecord.model_fields) == Row._fields
    revisions = ScriptDirectory(str(writing.migrations_folder())).walk_revisions()
    assert tuple(script.revision for script in revisions)[::-1] == database.REVISIONS


def damage(path):
    data = path.read_bytes()
    path.write_bytes(data[:20_000] + b"\xff" * (len(data) - 20_000))


def foreign(path, mode):
    path.unlink()
    sql(path, f"PRAGMA journal_mode = {mode}; CREATE TABLE card (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer fcb"),
        (damage, "is damaged"),
        (lambda path: os.truncate(path, 10_000), "is damaged"),
        (lambda path: foreign(path, "DELETE"), "not an fcb catalog"),
        (lambda path: foreign(path, "WAL"), "not an fcb catalog"),
        (lambda path: path.write_text("name,type\n" * 50), "not an fcb catalog"),
        (lambda path: path.write_text("x"), "not an fcb catalog"),
    ],
)
def test_a_newer_damaged_or_foreign_database_is_refused_and_not_touched(fcb, spoil, message):
    spoil(fcb.db)
    before = fcb.db.read_bytes()
    for command in (("search",), ("add", "Ox", "--type", "spell")):
        result = fcb("card", *command)
        assert result.code == 2 and message in result.err
    assert {path.name: path.read_bytes() for path in fcb.folder.iterdir()} == {"catalog.db": before}


def test_a_kill_in_mid_import_leaves_the_catalog_whole(fcb):
    before, size = fcb.names(), fcb.db.stat().st_size
    dying = """
import os, sys
from fcbtool.catalog.importing import merging
from fcbtool.catalog import store
from fcbtool.catalog.storage import writing
save = writing.Writer.save
catalog = store.Catalog(sys.argv[1])
catalog._db.connection.execute("PRAGMA cache_size = 1")
writing.Writer.save = lambda self, rows: (save(self, rows), os._exit(9))
merging.import_list(catalog, sys.argv[2])
"""
    assert subprocess.run([sys.executable, "-c", dying, fcb.db, fcb.file(many("Ox", 1000))]).returncode == 9
    assert fcb.db.stat().st_size > size  # it died with the file half written
    assert fcb.names() == before


def test_a_full_disk_leaves_the_catalog_whole(fcb):
    before = fcb.db.read_bytes()
    with Catalog(fcb.db) as catalog, pytest.raises(FcbError, match="disk full"):
        catalog._db.connection.execute("PRAGMA max_page_count = 1")  # no more than it has now
        import_list(catalog, fcb.file(many("Ox", 1000)))
    assert fcb.db.read_bytes() == before


def test_a_command_closes_the_catalog(fcb, monkeypatch):
    """Windows cannot move or delete an open file."""
    closed, close = [], Catalog.close
    monkeypatch.setattr(Catalog, "close", lambda catalog: (closed.append(catalog.path), close(catalog)))
    assert (fcb("card", "search").code, fcb("card", "show", "No Such Card").code) == (0, 2)
    assert closed == [fcb.db] * 2


def test_two_commands_at_once_both_land_even_on_a_catalog_that_is_not_there_yet(fcb):
    starters = len(fcb.names())
    fcb.db.unlink()
    start = [sys.executable, "-m", "fcbtool", "--db", fcb.db, "card", "import"]
    lists = [fcb.file(many(name, 50) + "Shared,Spell\n", f"{name}.csv") for name in ("Ox", "Cow")]
    rivals = [subprocess.Popen([*start, path], stdout=subprocess.DEVNULL) for path in lists]
    assert [rival.wait() for rival in rivals] == [0, 0]
    assert len(fcb.names()) == starters + 101


def test_a_catalog_held_too_long_by_another_command_says_so(fcb, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with Catalog(fcb.db) as rival, rival.writing():
        assert "in use by another command" in fcb("card", "add", "Ox", "--type", "spell").err


def test_a_second_catalog_in_one_process_leaves_the_firsts_lock_in_place(fcb):
    rival = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with Catalog(fcb.db) as first, first.writing():
        Catalog(fcb.db).close()
        assert (
            b"database is locked" in subprocess.run([sys.executable, "-c", rival, fcb.db], capture_output=True).stderr
        )


def test_a_foreign_database_with_rows_in_its_log_is_not_touched(fcb):
    with contextlib.closing(sqlite3.connect(fcb.folder / "live")) as live:
        live.executescript("PRAGMA journal_mode = WAL; CREATE TABLE card (name)")
        for ending in ("", "-wal"):
            shutil.copy(fcb.folder / f"live{ending}", f"{fcb.db}{ending}")
    before = {path.name: path.read_bytes() for path in fcb.folder.iterdir()}
    assert "not an fcb catalog" in fcb("card", "search").err
    assert {path.name: path.read_bytes() for path in fcb.folder.iterdir()} == before


# A rival that keeps the command from reading, from beginning to write, and from committing.
LOCKS = ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM card LIMIT 1"]


@pytest.mark.parametrize("lock", LOCKS)
@pytest.mark.parametrize("ending", ["Ctrl-C", "release"])
def test_a_wait_for_a_lock_ends_with_ctrl_c_or_with_the_lock(fcb, monkeypatch, lock, ending):
    """The first nap is in Python, where a signal is heard, so SQLite did not do all the waiting."""

    def nap(seconds):
        naps.append(seconds)
        signal.raise_signal(signal.SIGINT) if ending == "Ctrl-C" else rival.rollback()

    naps = []
    monkeypatch.setattr(database, "WAIT_SECONDS", 5)
    monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=time.monotonic, sleep=nap))
    with contextlib.closing(sqlite3.connect(fcb.db, isolation_level=None)) as rival:
        rival.executescript(lock)
        code = fcb("card", "add", "Zebu", "--type", "spell").code
    assert (code, len(naps), fcb.names("zebu")) == ((130, 1, []) if ending == "Ctrl-C" else (0, 1, ["Zebu"]))


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_backs_up_first_and_is_all_or_nothing(fcb, monkeypatch, fails):
    fcb.load(many("Ox", 3))
    cards, before, head = fcb.json("card", "search"), fcb.db.read_bytes(), database.REVISIONS[-1]
    folder = shutil.copytree(writing.migrations_folder(), fcb.folder / "migrations")
    (folder / "versions" / "next.py").write_text(f"""
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("card", recreate="always") as table:
        table.add_column(sa.Column("artist", sa.String))
    assert not {fails}
""")
    monkeypatch.setattr(writing, "migrations_folder", lambda: folder)
    monkeypatch.setattr(database, "REVISIONS", (*database.REVISIONS, "next"))
    monkeypatch.delenv("FCB_DEBUG", raising=False)
    assert fcb("card", "search").code == (2 if fails else 0)
    assert (fcb.folder / f"catalog.db.schema-{head}.bak").read_bytes() == before
    assert fcb.db.read_bytes() == before if fails else fcb.json("card", "search") == cards


@pytest.mark.parametrize("writable", [True, False])
def test_stored_trees_are_used_until_the_grammar_changes(fcb, monkeypatch, writable):
    fcb.load("name,type,text\nOx,Spell,Draw a card.\n")
    sql(fcb.db, "UPDATE card SET abilities = '[]', does = ''")
    assert fcb.names("ox source:mine does:draw") == []
    before = fcb.db.read_bytes()
    monkeypatch.setattr(upkeep, "GRAMMAR_VERSION", "newer")
    monkeypatch.setattr(database.Database, "writable", lambda self: writable)
    assert fcb.names("ox source:mine does:draw") == ["Ox"]
    assert (fcb.db.read_bytes() != before) == writable


def test_starter_cards_follow_the_shipped_set_and_spare_the_users_work(fcb, monkeypatch):
    def ship(power, names):
        text = "name,type,power\n" + "".join(f"{name},Monster,{power}\n" for name in names.split())
        monkeypatch.setattr(upkeep, "starter_list", text.encode)

    ship(1000, "Changed Dropped Edited Removed Renamed")
    fcb.json("card", "edit", "Edited", "--power", "7000")
    fcb.json("card", "edit", "Renamed", "--name", "Pet")
    fcb.json("card", "remove", "Removed")
    fcb.json("card", "add", "Mine", "--type", "monster", "--power", "8000")
    ship(2000, "Changed Edited Removed Renamed Mine New")
    powers = {card["name"]: card["power"] for card in fcb.json("card", "search")}
    assert powers == {"Changed": 2000, "Edited": 7000, "Mine": 8000, "New": 2000, "Pet": 1000}


def test_a_fault_in_the_grammar_costs_only_that_card(fcb, monkeypatch):
    monkeypatch.setattr(readers, "with_abilities", lambda card: 1 / 0)
    assert fcb.json("card", "add", "Ox", "--type", "spell", "--text", "Draw a card.")["support"] == "partial"

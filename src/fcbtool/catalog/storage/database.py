"""Opening the catalog's file, and telling its failures in the user's words."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from fcbtool.catalog.storage.rows import Row
from fcbtool.errors import FcbError
from fcbtool.files import data_folder

APPLICATION_ID = int.from_bytes(b"FCBt")
REVISIONS = ("0001", "0002")  # those of db/migrations in order, known here so that Alembic loads only when one is due
WAIT_SECONDS = 120.0


def catalog_path(path: str | Path | None = None) -> Path:
    return Path(path or os.environ.get("FCB_DB") or data_folder() / "catalog.db").expanduser()


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.in_memory = False
        if path.is_dir():
            raise FcbError(
                f"The catalog {path} is a folder. Give --db or FCB_DB a file, such as {path / 'catalog.db'}."
            )
        with self.guarded():
            self._check_header()
            path.parent.mkdir(parents=True, exist_ok=True)
            self.connection = sqlite3.connect(
                path.absolute(), timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )

    def _check_header(self) -> None:
        """Merely opening and closing another program's database can rewrite it, if it has a write-ahead log."""
        if self.path.is_file():
            with open(self.path, "rb") as file:
                header = file.read(100)
            if header[18:20] == b"\2\2" and int.from_bytes(header[68:72]) != APPLICATION_ID:
                raise self._foreign()
            if 0 < len(header) < 100:  # SQLite would take a file of one byte for an empty one
                raise self._foreign()

    def revision(self) -> str | None:
        """None for a file that is still empty."""
        with self.guarded():
            owner, objects = self.connection.execute(
                "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
            ).fetchone()
            if not owner and not objects:
                return None
            if owner != APPLICATION_ID:
                raise self._foreign()
            found = self.connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if found is None:
            raise self.damaged("it has no version")
        if found[0] not in REVISIONS:
            raise FcbError(
                f"The catalog {self.path} was written by a newer fcb (schema {found[0]}), and was not touched. "
                "Upgrade fcb, or pick another catalog with --db."
            )
        return str(found[0])

    def settings(self) -> dict[str, str]:
        with self.guarded():
            return dict(self.connection.execute("SELECT key, value FROM setting"))

    def rows(self) -> list[Row]:
        with self.guarded():
            return list(
                map(Row._make, self.connection.execute(f"SELECT {', '.join(Row._fields)} FROM card ORDER BY id"))
            )

    def check_whole(self) -> None:
        with self.guarded():
            verdict = self.connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise self.damaged("its pages do not add up")

    def move_to_memory(self) -> None:
        """For a read-only catalog that this version has to bring up to date before it can use it."""
        with self.guarded():
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            self.connection.backup(copy)
        self.connection.close()
        self.connection, self.in_memory = copy, True

    def writable(self) -> bool:
        return os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            reason = error.strerror or error
            raise FcbError(f"The catalog {self.path} cannot be opened: {reason}. Pick another with --db.") from None
        except Exception as error:
            cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors
            if not isinstance(cause, sqlite3.Error):
                raise
            raise self._explained(cause) from None

    def _explained(self, error: sqlite3.Error) -> FcbError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            return self._foreign()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return FcbError(f"The catalog {self.path} is in use by another command. Try again when that has ended.")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return FcbError(f"The catalog {self.path} cannot be written ({error}), and is as it was. Is the disk full?")
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            return self.read_only()
        return self.damaged(str(error))

    def read_only(self) -> FcbError:
        return FcbError(f"The catalog {self.path} cannot be written. Make it and its folder writable, or use --db.")

    def damaged(self, why: str) -> FcbError:
        return FcbError(
            f"The catalog {self.path} is damaged ({why}), and was not touched. "
            "Restore a copy, or move it away and import your lists again."
        )

    def _foreign(self) -> FcbError:
        return FcbError(
            f"{self.path} is not an fcb catalog, or is a damaged one, and was not touched. "
            f"Pick another with --db. If it is a card list, run: fcb card import {self.path}"
        )

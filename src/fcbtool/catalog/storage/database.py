"""Opening the catalog's file, and telling its failures in the user's words."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self, TypeVar

from fcbtool.catalog.storage.rows import Row
from fcbtool.errors import FcbError
from fcbtool.files import data_folder

APPLICATION_ID = int.from_bytes(b"FCBt")
REVISIONS = (
    "0001",
    "0002",
    "0003",
)  # those of db/migrations in order, known here so that Alembic loads only when one is due
WAIT_SECONDS = 120.0
_NAP_SECONDS = 0.05

T = TypeVar("T")


def catalog_path(path: str | Path | None = None) -> Path:
    return Path(path or os.environ.get("FCB_DB") or data_folder() / "catalog.db").expanduser()


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _patiently(step: Callable[..., T], *arguments: Any) -> T:
    """Waits for another command's lock. SQLite could do all the waiting, but Ctrl-C cannot stop it meanwhile."""
    until = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return step(*arguments)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > until:
                raise
        time.sleep(_NAP_SECONDS / 10)


class _Cursor(sqlite3.Cursor):
    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        _patiently(super().execute, sql, parameters)
        return self


class _Connection(sqlite3.Connection):
    def cursor(self, factory: Any = _Cursor) -> Any:
        return super().cursor(factory)

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        return _Cursor(self).execute(sql, parameters)

    def commit(self) -> None:
        _patiently(super().commit)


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
            self.connection: sqlite3.Connection = sqlite3.connect(
                path.absolute(),
                timeout=_NAP_SECONDS,
                factory=_Connection,
                isolation_level=None,
                check_same_thread=False,
            )

    def _check_header(self) -> None:
        """Merely opening and closing another program's database can rewrite it, if it has a write-ahead log.

        Only SQLite may open the file: closing it in any other way drops every lock that this process holds on it.
        """
        if not self.path.is_file() or not (size := self.path.stat().st_size):
            return
        if size < 100:  # SQLite would take a file of one byte for an empty one
            raise self._foreign()
        if not os.access(self.path, os.R_OK):
            raise PermissionError("Permission denied")
        real = self.path.resolve()
        if not os.path.exists(f"{real}-wal"):
            return
        with contextlib.closing(sqlite3.connect(f"{real.as_uri()}?immutable=1", uri=True)) as untouched:
            if untouched.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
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
            self.connection.backup(copy, progress=lambda *_: None)  # which lets Ctrl-C in while it waits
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
        code = _code(error)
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

"""Card names for a shell's Tab key: quick, silent, and never making or changing a catalog."""

import contextlib
import sqlite3
from pathlib import Path

from fcbtool.cards.names import fold
from fcbtool.catalog.storage.database import catalog_path


def complete_name(path: str | Path | None, typed: str) -> list[str]:
    start = fold(typed)
    try:
        uri = f"{catalog_path(path).absolute().as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(uri, uri=True, timeout=0.2)) as connection:
            rows = connection.execute("SELECT name FROM card WHERE instr(folded_names, ?) = 1", (start,))
            return sorted({name for (name,) in rows})
    except (sqlite3.Error, OSError, ValueError):
        return []

"""Invented card lists, and `fcb` run in this process on a catalog of its own."""

import contextlib
import csv
import io
import json
import shutil
import sqlite3
from typing import NamedTuple

import pytest

from fcbtool.catalog.importing.lists import parse_list
from fcbtool.catalog.store import Catalog
from fcbtool.cli.main import run

OFFICIAL_COLUMNS = {
    "card_no": "", "name": "", "world": "Dragon World", "attribute": "Wyrm", "size": 1, "power": 3000, "critical": 2,
    "defense": 1000, "ability_effect": "-", "type": "Monster",
}  # fmt: skip
NO_STATS = {"size": 0, "power": 0, "critical": 0, "defense": 0}


def official(*printings):
    """A list in the official layout. Each printing gives only what differs from a plain monster."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE card ({', '.join(OFFICIAL_COLUMNS)})")
        for place, printing in enumerate(printings, 1):
            row = OFFICIAL_COLUMNS | {"card_no": f"ZZ{place:02}/0001EN", "name": "Moss Wyrm"} | printing
            database.execute(f"INSERT INTO card VALUES ({', '.join('?' * len(row))})", list(row.values()))
        database.commit()
        return database.serialize()


def community(*cards):
    plain = {"name": "Moss Wyrm", "type": "Monster", "world": "Dragon World", "size": 1, "power": 3000, "critical": 2}
    plain |= {"defense": 1000, "skill": "", "attributes_text": "Wyrm", "sets_text": "", "cost": "[Call Cost] ."}
    text = io.StringIO()
    writer = csv.DictWriter(text, plain)
    writer.writeheader()
    writer.writerows(plain | card for card in cards)
    return text.getvalue().encode()


def cards_in(data, **options):
    return [
        entry.card for entry in parse_list(data.encode() if isinstance(data, str) else data, "x", **options).entries
    ]


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Fcb:
    def __init__(self, folder, capsys):
        self.folder, self.db, self._capsys = folder, folder / "catalog.db", capsys

    def __call__(self, *args):
        code = run(["--db", str(self.db), *map(str, args)])
        return Result(code, *self._capsys.readouterr())

    def json(self, *args):
        result = self(*args, "--json")
        assert result.code == 0, result.err
        return json.loads(result.out)

    def names(self, *query):
        return [card["name"] for card in self.json("card", "search", *query)]

    def file(self, content, name="list.csv"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, content, *options):
        return self.json("card", "import", self.file(content), *options)


@pytest.fixture
def fcb(tmp_path, tmp_path_factory, capsys):
    fresh = tmp_path_factory.getbasetemp() / "starters.db"
    Catalog(fresh).close()
    shutil.copy(fresh, tmp_path / "catalog.db")
    return Fcb(tmp_path, capsys)

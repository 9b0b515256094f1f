"""Has the release write the folder `release`: `python -m tests.promises.record [CHECKOUT]`.

Without a checkout of the release, it takes one from git. Run it only to record more of that release, never to make a
failing test pass.
"""

import contextlib
import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import fcbtool
from tests.promises import surface
from tests.promises.inputs import CARDS, DECK, KEPT, RELEASE, dump, fcb, fcb_json, restore, working_in

ROOT = Path(__file__).resolve().parents[2]


def store():
    """What a user of the release would have on disk."""
    Path("cards.csv").write_text(CARDS, "utf-8")
    fcb("card", "import", "cards.csv")
    _write_public_list("public.list")
    fcb("card", "import", "public.list")
    stats = ["--level", 1, "--power", 4000, "--atk", 2, "--defense", 1000, "--gauge", 1]
    text = ["--text", "[Move]", "--text", "When this card attacks, draw a card."]
    fcb("card", "add", "Hay Ox", "--type", "monster", "--world", "Ember World", "--alias", "วัวฟาง", *stats, *text)
    fcb("card", "edit", "Ashwing Drake", "--power", 7000)
    fcb("card", "remove", "Quench", "--yes")
    (KEPT / "catalog.sql").write_bytes(dump("catalog.db").encode())
    (KEPT / "cards-shown.json").write_text(_listed(fcb_json("card", "search", "source:mine")), "utf-8")
    for ending in ("csv", "tsv", "json", "xlsx"):
        fcb("card", "export", KEPT / f"cards.{ending}", "source:mine")

    typed = KEPT / "deck-typed.txt"
    typed.write_text(DECK.replace("4 Harpoon\n", ""), "utf-8")
    fcb("deck", "add", typed, 4, "Harpoon")
    for ending in ("txt", "csv", "json"):
        fcb("deck", "export", typed, KEPT / f"deck.{ending}")
    fcb("deck", "generate", "--flag", "Tide World", "--seed", 1, "--output", "generated.txt")
    shutil.copy("generated.txt", KEPT / "deck-generated.txt")
    (KEPT / "deck-generated-shown.json").write_text(fcb("deck", "export", "generated.txt", "--json"), "utf-8")
    fcb("simulate", typed, "generated.txt", "--games", 2, "--seed", 1, "--workers", 1, "--log", "games.jsonl")
    (KEPT / "games.jsonl.gz").write_bytes(gzip.compress(Path("games.jsonl").read_bytes(), mtime=0))


def _write_public_list(path):
    """Two printings of an invented card, in the official list's layout."""
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        columns = "card_no, name, world, attribute, size, power, critical, defense, ability_effect, type"
        database.execute(f"CREATE TABLE card ({columns})")
        card = "'Moss Wyrm', 'Dragon World', 'Wyrm', 1, 3000, 2, 1000, '[Move]', 'Monster'"
        database.execute(f"INSERT INTO card VALUES ('ZZ01/0001EN', {card}), ('ZZ02/0007EN', {card})")


def _listed(things):
    return "[\n" + ",\n".join(json.dumps(thing, ensure_ascii=False) for thing in things) + "\n]\n"


def write():
    shutil.rmtree(KEPT, ignore_errors=True)
    KEPT.mkdir()
    (KEPT / ".gitattributes").write_text("* -text\n")
    with tempfile.TemporaryDirectory() as folder, working_in(Path(folder)):
        store()
    for name, (observe, least) in surface.PARTS.items():
        with tempfile.TemporaryDirectory() as folder, working_in(Path(folder)):
            restore("catalog.db")
            (KEPT / f"{name}.facts").write_text("\n".join([*observe().lines(least), ""]), "utf-8")


def main(checkout=None):
    with tempfile.TemporaryDirectory() as folder:
        source, installed = Path(folder, "source"), Path(folder, "installed")
        if checkout:
            shutil.copytree(checkout, source, ignore=shutil.ignore_patterns(".*"))
        else:
            subprocess.run(["git", "archive", "--output", f"{source}.zip", RELEASE], cwd=ROOT, check=True)
            shutil.unpack_archive(f"{source}.zip", source)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", installed, source]
        subprocess.run(pip, env=os.environ | {"FCB_PURE": "1"}, check=True)
        again = [sys.executable, "-m", "tests.promises.record", "--installed", installed]
        subprocess.run(again, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(installed)}, check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--installed"]:
        assert Path(fcbtool.__file__).is_relative_to(sys.argv[2]), "today's code would be recorded as the release"
        write()
    else:
        main(*sys.argv[1:])

"""The invented cards and decks that the release was given, and `fcb` run in this process. It works in both versions."""

import contextlib
import io
import json
import os
import sqlite3
from pathlib import Path
from unittest import mock

from fcbtool.cli.main import run

RELEASE = "125182b"
KEPT = Path(__file__).with_name("release")

CARDS = """\
name,type,world,attributes,level,power,atk,defense,text,number,aliases,sets
Tide World,Flag,Tide World,,,,,,You may use <Tide World> and <Generic> cards.,TW01/0001,,
"Reef King, Orm",Monster,Tide World,Eel / Royal,3,8000,3,6000,"[Call Cost] Pay 2 gauge.
When this card enters the field, destroy a size 1 or less monster on your opponent's field.
[Double Attack]",TW01/0002 / PR/0002,,
Brine Eel,Monster,Tide World,Eel,2,6000,2,4000,[Penetrate],TW01/0003,ปลาไหล,Tide Box
Kelp Guard,Monster,Tide World,Plant,2,4000,2,6000,"[Call Cost] Put the top card of your deck into this card's soul.
[Soulguard]
[Move]",TW01/0004,,
Pearl Diver,Monster,Tide World,Human,1,3000,2,1000,"When this card attacks, draw a card.",TW01/0005,,
Écume Crab,Monster,Tide World / Ember World,Crab,1,4000,2,3000,[Counterattack],TW01/0006,,
Sprat,Monster,Tide World,Eel,0,2000,1,1000,[Act] Pay 1 gauge and you gain 1 life.,TW01/0007,,
Driftwood,Monster,Tide World,Plant,3,0,0,1000,,TW01/0008,,
Harpoon,Item,Tide World,Weapon,,4000,2,,[Equip Cost] Pay 1 life.,TW01/0009,,
Sea Wall,Spell,Tide World,Shield,,,,,"You may only cast this card during an attack on your opponent's turn.
[Counter] Nullify the attack.",TW01/0010,,
Undertow,Spell,Tide World,,,,,,"[Cast Cost] Pay 1 gauge.
Destroy a monster on your opponent's field.",TW01/0011,,
Slack Water,Spell,Tide World,,,,,,"[Set]
Monsters on your field get power+1000.",TW01/0012,,
Spring Tide!,Impact,Tide World,,,,,,"[Cast Cost] Pay 2 gauge.
Deal 2 damage to your opponent.",TW01/0013,,
=Flotsam,Spell,Tide World,,,,,,Put the top two cards of your deck into your gauge.,TW01/0014,,
Riddle of the Deep,Spell,Tide World,,,,,,The sea hums a tune that nobody knows.,TW01/0015,,
Storm Petrel,Monster,Tide World,Bird,1,9000,3,6000,,TW01/0016,,
"""

DECK = """\
# Typed by hand.
Name: High Tide
Rules: basic
Flag: Tide World
Buddy: Brine Eel
3 Brine Eel
4x Reef King, Orm
Kelp Guard x4
4 Pearl Diver  # draws
4 Écume Crab
4 TW01/0007
4 Driftwood
4 Harpoon
4 Sea Wall
4 Undertow
3 Slack Water
4 Spring Tide!
3 =Flotsam
1 Riddle of the Deep

Sideboard
2 Storm Petrel
"""


def fcb(*args, codes=(0,)):
    """What the command prints."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run([str(arg) for arg in args])
    assert code in codes, f"fcb {' '.join(map(str, args))} gave exit {code}: {err.getvalue()}"
    out.flush()
    return out.buffer.getvalue().decode("utf-8-sig")


def fcb_json(*args):
    return json.loads(fcb(*args, "--json"))


@contextlib.contextmanager
def working_in(folder):
    """The folder holds the catalog, the deck folder and the cache, and is the working directory."""
    places = {"FCB_DB": str(folder / "catalog.db"), "FCB_DECKS": str(folder / "decks"), "FCB_RULES": "basic"}
    places["FCB_CACHE"] = str(folder / "cache")
    with mock.patch.dict(os.environ, places), contextlib.chdir(folder):
        yield


def dump(catalog):
    """The database as SQL, with the header's fields that a plain dump leaves out."""
    with contextlib.closing(sqlite3.connect(catalog)) as database:
        fields = ("page_size", "application_id", "user_version", "journal_mode")
        header = [f"PRAGMA {field} = {database.execute(f'PRAGMA {field}').fetchone()[0]};" for field in fields]
        return "\n".join([*header, *database.iterdump(), ""])


def restore(catalog, kept=KEPT):
    with contextlib.closing(sqlite3.connect(catalog)) as database:
        database.executescript((kept / "catalog.sql").read_bytes().decode())

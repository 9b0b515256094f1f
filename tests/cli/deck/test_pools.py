"""Starting from what a player owns, and finding opponents for it."""

import json
import shutil
from pathlib import Path

import pytest

from fcbtool.catalog.store import Catalog
from fcbtool.cli.main import run
from tests.cli.deck.test_commands import LEGAL, Result

COLUMNS = "name,type,world,size,power,critical,defense,skill,attributes_text,sets_text\n"


@pytest.fixture(scope="module")
def starter_catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("pools") / "catalog.db"
    Catalog(path).close()
    return path


@pytest.fixture
def fcb(starter_catalog, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FCB_DECKS", str(tmp_path / "mine"))
    monkeypatch.setenv("FCB_DEBUG", "1")
    monkeypatch.delenv("FCB_RULES", raising=False)
    monkeypatch.setattr("fcbtool.files.data_folder", lambda: tmp_path)
    shutil.copy(starter_catalog, "cards.db")
    Path("legal.txt").write_text(LEGAL)

    def command(line, *more):
        capsys.readouterr()
        return Result(run(["--db", "cards.db", *line.split(), *more]), *capsys.readouterr())

    return command


def import_real_cards(fcb):
    """In the layout of a public list, which is what makes a card real."""
    rows = [
        f"{world} World,Flag,{world} World,,,,,You may use <{world} World> cards.,,\n" for world in ("Magic", "Hero")
    ]
    for world, code in (("Magic", "TD01"), ("Hero", "BT01"), ("Magic", "XBT01")):
        rows += [f"{code} Beast {n},Monster,{world} World,1,{1000 * n},1,1000,,,{code}\n" for n in range(1, 17)]
    Path("real.csv").write_text(COLUMNS + "".join(rows))
    assert fcb("card import real.csv").code == 0


def counts(result):
    data = json.loads(result.out)
    found = {card["name"]: card["count"] for card in data["cards"]}
    return found | {data["buddy"]: found.get(data["buddy"], 0) + 1}


def test_pools_are_joined_and_a_restricted_list_holds_in_every_command(fcb):
    Path("spells.txt").write_text("2 Quench\n1 White Heat\n")
    Path("more.txt").write_text("1 Quench\n")
    Path("limits.csv").write_text("card,copies,flag\nKiln Whelp,1,ember\n")
    pools = "--pool spells.txt --pool more.txt --pool type:monster --pool type:item"
    held = counts(fcb(f"deck generate --flag ember --seed 1 --json --limits limits.csv {pools}"))
    spells = {card["name"] for card in fcb("card search type:spell or type:impact --json").json}
    assert 0 < held.get("Quench", 0) + held.get("White Heat", 0) == sum(held.get(name, 0) for name in spells)
    assert held.get("Quench", 0) <= 3 and held.get("White Heat", 0) <= 1 and held.get("Kiln Whelp", 0) <= 1
    checked = fcb("deck validate legal.txt --limits limits.csv --json")
    assert (checked.code, [problem["code"] for problem in checked.json["problems"]]) == (1, ["restricted"])
    assert fcb("deck optimize legal.txt --limits limits.csv --games 10").code == 1
    searched = fcb(
        "deck optimize legal.txt --games 10 --policy passive --workers 1 --json --pool spells.txt --pool",
        "name=Kiln Whelp",
    )
    assert searched.json["pool"] == 3


def test_a_deck_as_the_pool_gives_its_flag_and_its_cards(fcb):
    assert counts(fcb("deck generate --pool legal.txt --json")) == counts(fcb("deck export legal.txt --json"))
    assert fcb("deck generate --pool bramble-siege --json").json["flag"] == "Bramble World"


@pytest.mark.parametrize(
    "line",
    [
        "deck new mine --flag Dragon-World",
        "deck new mine --from set:TD01",
        "deck add legal.txt Dragoenergy",
        "deck generate --around Dragoenergy",
        "deck generate --flag ember --pool set:TD01",
        "deck show real.txt",
        "deck generate --from real.txt --flag ember",
        "simulate legal.txt --against era",
    ],
)
def test_a_real_name_before_any_import_points_to_fetch(fcb, line):
    Path("real.txt").write_text("4 Dragoenergy\n")
    assert "fcb card fetch" in fcb(line).err


def test_home_made_cards_are_no_import(fcb):
    Path("own.csv").write_text("name,type\nSpark,Spell\n")
    assert fcb("card import own.csv").code == 0
    assert "fcb card fetch" in fcb("deck add legal.txt Dragoenergy").err


def test_from_a_box_to_opponents_of_its_era(fcb):
    import_real_cards(fcb)
    made = fcb("deck new box.txt --from set:TD01 --json").json
    assert (made["valid"], made["flag"]) == (True, "Magic World") and "counts are ours" in made["changes"][-1]
    assert {name.split()[0] for name in counts(fcb("deck export box.txt --json"))} == {"TD01"}
    assert "--against era" in fcb("simulate box.txt --games 1 --policy passive").err
    assert "--against era" not in fcb("simulate legal.txt --games 1 --policy passive").err
    played = fcb("simulate box.txt --games 1 --policy passive --against era --json")
    assert played.code == 0, played.err
    assert {match["decks"][1]["name"] for match in played.json} == {"Magic World (first)", "Hero World (first)"}
    assert "invented" not in played.err
    compared = fcb("deck compare box.txt box.txt --games 2 --policy passive --against era:x --json")
    assert [opponent["name"] for opponent in compared.json["opponents"]] == ["Magic World (x)"]

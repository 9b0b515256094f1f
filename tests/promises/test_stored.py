"""What users stored with the release opens whole."""

import contextlib
import dataclasses
import gzip
import json
import shutil
import sqlite3
from collections import Counter

import pytest

import fcbtool
from tests.promises.inputs import KEPT, dump, fcb, fcb_json, restore

CARDS = json.loads((KEPT / "cards-shown.json").read_text("utf-8"))
HIGH_TIDE = Counter(
    dict.fromkeys(["Reef King, Orm", "Kelp Guard", "Pearl Diver", "Écume Crab", "Sprat", "Driftwood"], 4)
    | dict.fromkeys(["Harpoon", "Sea Wall", "Undertow", "Spring Tide!"], 4)
    | {"Brine Eel": 3, "Slack Water": 3, "=Flotsam": 3, "Riddle of the Deep": 1}
)


def own_cards():
    """With the keys that the release had."""
    return [{key: card[key] for key in CARDS[0]} for card in fcb_json("card", "search", "source:mine")]


def test_the_dump_restores_the_catalog_exactly(tmp_path):
    restore(tmp_path / "old")
    assert dump(tmp_path / "old").encode() == (KEPT / "catalog.sql").read_bytes()
    assert (tmp_path / "old").read_bytes()[68:72] == b"FCBt"


def test_a_catalog_keeps_what_was_imported_added_edited_and_removed(home):
    assert own_cards() == CARDS
    assert len(CARDS) == 16 + 2
    assert fcb_json("card", "show", "วัวฟาง")["name"] == "Hay Ox"
    assert fcb_json("card", "show", "Ashwing Drake")["power"] == 7000
    assert fcb_json("card", "search", "name=Quench") == []
    assert [card["name"] for card in fcb_json("card", "search", 'set:"Tide Box"')] == ["Brine Eel"]
    assert fcb_json("card", "show", "Cinder Shield")["source"] == "starter"
    (public,) = fcb_json("card", "search", "source:official")
    assert (public["name"], public["text"], len(public["numbers"])) == ("Moss Wyrm", "[Move]", 2)


def test_its_stored_abilities_are_those_that_the_text_now_reads_as(home):
    with fcbtool.Catalog() as catalog:
        cards = catalog.all()
    assert len(cards) > 100
    for card in cards:
        assert card.abilities == fcbtool.read_card(dataclasses.replace(card, abilities=())).abilities, card.name


def test_a_card_that_is_lost_from_it_is_noticed(home):
    with contextlib.closing(sqlite3.connect("catalog.db")) as database, database:
        database.execute("DELETE FROM card WHERE name = 'Hay Ox'")
    assert [card["name"] for card in CARDS if card not in own_cards()] == ["Hay Ox"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "xlsx"])
def test_a_card_export_gives_the_same_cards(home, ending):
    fcb("card", "remove", "--yes", *[card["name"] for card in CARDS])
    assert own_cards() == []
    fcb("card", "import", KEPT / f"cards.{ending}")
    assert own_cards() == CARDS
    assert len(fcb_json("card", "search", 'set:"Tide Box"')) == 1


def counts(entries):
    return Counter({entry["name"]: entry["count"] for entry in entries})


@pytest.mark.parametrize("name", ["deck-typed.txt", "deck.txt", "deck.csv", "deck.json"])
def test_a_deck_file_is_the_same_deck_and_can_be_edited(home, name):
    shutil.copy(KEPT / name, name)
    deck = fcb_json("deck", "show", name)
    head = [deck[key] for key in ("name", "rules", "flag", "buddy", "valid")]
    assert head == ["High Tide", "basic", "Tide World", "Brine Eel", True]
    assert (counts(deck["cards"]), counts(deck["sideboard"])) == (HIGH_TIDE, {"Storm Petrel": 2})
    fcb("deck", "remove", name, 1, "Harpoon")
    assert counts(fcb_json("deck", "show", name)["cards"]) == HIGH_TIDE - Counter(["Harpoon"])


def test_a_generated_deck_is_the_same_deck(home):
    then = json.loads((KEPT / "deck-generated-shown.json").read_text("utf-8"))
    now = fcb_json("deck", "show", KEPT / "deck-generated.txt")
    assert (now["valid"], now["flag"], now["buddy"]) == (True, then["flag"], then["buddy"])
    assert counts(now["cards"]) == counts(then["cards"])


@pytest.mark.parametrize("game", [0, 1])
def test_a_log_is_replayed_whole(home, game):
    log = gzip.decompress((KEPT / "games.jsonl.gz").read_bytes())
    (home / "games.jsonl").write_bytes(log)
    events = [event for event in map(json.loads, log.splitlines()) if event["game"] == game]
    replayed = fcb_json("replay", "games.jsonl", "--game", game)
    assert [{key: new[key] for key in old} for old, new in zip(events, replayed, strict=True)] == events
    story = " ".join(fcb("replay", "games.jsonl", "--game", game).split())
    called = {event["card"] for event in events if event["event"] == "call"}
    assert called
    assert all(name in story for name in called)

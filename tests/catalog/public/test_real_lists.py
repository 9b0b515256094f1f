import contextlib
import csv
import re
import sqlite3
import unicodedata
from dataclasses import replace

import pytest

from fcbtool.cards.names import name_key
from fcbtool.catalog.export import export_bytes
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.search import query
from fcbtool.catalog.storage.rows import row_for
from tests.catalog.support import cards_in
from tests.real import OFFICIAL, listings, printed_cards, printed_game

pytestmark = pytest.mark.usefixtures("shared")


def listed():
    database = sqlite3.connect(":memory:")
    database.deserialize(OFFICIAL.read_bytes())
    return contextlib.closing(database)


def card(number):
    (found,) = (card for card in printed_cards() if number in card.numbers)
    return found


def test_every_card_is_found_by_its_name_as_printed_and_in_lower_case_ascii():
    rows = sorted((row_for(Entry(card)) for card in printed_cards()), key=lambda row: row.name)
    places = {number: place for place, row in enumerate(rows) for number in row.numbers.splitlines()}
    with listed() as database:
        printings = database.execute("SELECT card_no, name FROM card").fetchall()
    assert len(printings) == len(places) == 2997
    for number, name in printings:
        typed = unicodedata.normalize("NFKD", re.sub("[“”]", '"', name)).encode("ascii", "ignore").decode().lower()
        # Among its neighbours, to be quick; among all cards where the name could be taken for syntax.
        place = places[number]
        among = rows if re.search(r"(?i)[():=<>]|\b(or|and|not)\b", name) else rows[max(0, place - 10) : place + 10]
        for asked in (name, typed, typed.split()):
            assert number in query.search(among, asked, (), "name")[0].numbers or name == "Dragon Force", asked


def test_a_trial_deck_imports_with_its_stats_put_right(fcb):
    with listed() as database:
        database.executescript("DELETE FROM card WHERE card_no NOT LIKE 'TD07/%'")
        fcb.load(database.serialize())
    shown = fcb.json("card", "show", "TD07/0001EN")
    assert (shown["power"], shown["atk"], shown["defense"]) == (9000, 2, 1000)
    assert shown["name"] in fcb.names("keyword:double attack")


def test_the_community_sample(fcb, shared):
    fcb.json("card", "import", shared / "cards" / "community-sample.csv")
    assert len(fcb.names("source:community", "type:impact monster")) == 1
    (both,) = fcb.json("card", "search", "world:magic", "world:darkness dragon")
    assert "Black Dragon" in both["attributes"]
    assert fcb.names("source:community", "keyword:penetrate") == []


def test_no_markup_or_garbling_is_left():
    left = re.compile(r'<br|</|="|&\w+;|[■【】＜＞@＠〔\u3040-\u30fa\uff01-\uff5e]|  |\[Counster')
    assert [card.numbers for card in printed_cards() if left.search(card.text + card.name)] == []


def test_the_known_faults():
    assert "<Dungeon World>" in card("TD04/0020EN").text
    assert len(card("S-PR/077EN").text.splitlines()) == 3
    assert "<Katana World>" in card("PR/0017EN").text
    assert card("D-BT03/0019EN").text.endswith("…")
    assert (card("BT01/0021EN").atk, len(card("BT01/0021EN").numbers)) == (3, 5)
    assert (card("PR/0306EN").power, card("PR/0306EN").atk) == (10000, 3)
    assert sum(card.name == "Dragon Force" for card in printed_cards()) == 3
    assert card("D-TD01/0005EN") is card("D-SS03/0048EN")
    assert card("PR/0143EN") is card("PR/0260EN") is card("H-TD02/0017EN")
    assert card("PR/0276EN").type == "Monster"
    assert "monter" not in card("H-BT03/0069EN").text
    assert card("D-CBT/0012EN").text.startswith("[Call Cost]")
    assert (card("H-EB01/0009EN").power, card("H-EB01/0009EN").atk) == (410, 2)


def test_the_corrections():
    assert card("TD04/0015EN").text.startswith("[Set]\n")
    assert '"Akatsuki"' in card("H-EB01/0050EN").text and '"Mission"' in card("H-EB01/0051EN").text
    assert card("BT05/0118EN").name.startswith("Purgatory Knights,")
    assert "[Counter]" in card("D-BT04/0091EN").text and "[Call Cost]" not in card("PR/0054EN").text
    assert "Weapon" in card("D-BT02/0058EN").attributes
    assert '"under' not in card("BT03/S001EN").text and "reveal" not in card("BT02/0018EN").text


def test_the_corrections_of_the_whole_game(shared):
    named = {label: card for card in printed_game() for label in (card.name, *card.aliases, *card.numbers)}
    wrong_texts = [f"D-BT02A-SS02/00{n}EN" for n in (13, 14, 15)] + ["H-TD02/0007EN", "H-TD02/0014EN"]
    assert [named[number].text[-1] for number in wrong_texts] == ["…"] * 5
    assert (named["D-BT01/0002EN"].level, "Black Dragon" in named["PR/0254EN"].attributes) == (2, True)
    for card in (named["PR/0160EN"], named["H-PP01/0030EN"]):
        assert set(re.findall(r"[^\x00-\x7f]", card.name + card.text)) == {"☆"}
    listed = {entry.card.name: entry.card for entry in listings()[1].entries}
    with open(shared / "cards" / "community-corrections.csv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["name"] in listed]
    found = [str(getattr(listed[row["name"]], row["field"])).replace("1000000000", "∞") for row in rows]
    assert len(rows) > 35 and found == [row["japanese"] for row in rows]
    assert [card.name for card in printed_game() if card.type == "Flag" and "(" in card.name] == []
    assert not any("\ufffd" in card.text or "cannot be used under" in card.text for card in printed_game())


def test_every_name_in_the_real_decks_is_a_card(shared):
    known = {name_key(name) for card in printed_cards() for name in (card.name, *card.aliases)}
    lists = [path.read_text("utf-8") for path in (shared / "decks").glob("*.txt")]
    names = {name for text in lists for name in re.findall(r"(?m)^(?:\d+|Flag:|Buddy:) (.+)", text)}
    assert len(lists) == 30
    assert {name for name in names if name_key(name) not in known} == set()


def test_all_cards_come_back_from_an_export():
    exported = export_bytes([Entry(card) for card in printed_cards()], "csv")
    assert cards_in(exported) == [replace(card, source="mine") for card in printed_cards()]


def test_a_name_with_quotes_of_its_own_keeps_its_spaces_when_quoted(shared):
    run_together = [
        card.name for card in printed_cards() if '"' in card.name and card.name.replace(' "', '"') in card.text
    ]
    assert [name for name in run_together if ' "' in name] == []

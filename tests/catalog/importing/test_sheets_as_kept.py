"""Sheets as designers keep them, and what spreadsheets do to them."""

import contextlib
import datetime
import io
import json
import sqlite3

import openpyxl
import pytest

from fcbtool.cards.card import Card
from fcbtool.catalog.export import export_bytes
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.importing.lists import read_list
from fcbtool.errors import FcbError
from tests.catalog.support import cards_in


@pytest.mark.parametrize(
    "header",
    [
        "CardName,CardType,CardLevel,RulesText,gaugeCost",
        "cardname,CARDTYPE,lvl,cardText,cost-gauge",
        "Name*,Type (pick one),Size:,Card Effect,Cost (gauge)",
    ],
)
def test_headers_are_known_however_they_are_written(header):
    row = ["Ox", "Monster", "2", "[Move]", "1"]
    for data in (f"{header}\n{','.join(row)}\n", json.dumps([dict(zip(header.split(","), row, strict=True))])):
        (card,) = cards_in(data)
        assert (card.name, card.level, card.text, card.extras) == ("Ox", 2, "[Call Cost] Pay 1 gauge.\n[Move]", ())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("name,type,power,atk,defense,number\nOx,Monster,4,000,2,1000", "column power: the comma in 4,000"),
        ("name,type,power,atk,defense,notes\nOx,Monster,12,500,2,1000", "column power: the comma in 12,500"),
        ("name,type,defense,number\nOx,Monster,1,000", "column defense: the comma in 1,000"),
        ("name,type,defense,text\nOx,Monster,1,500,", "column defense: the comma in 1,500"),
        ("name,type,power\nOx,Monster,4,000", "'4,000' is one cell"),
        ("name,type,text,notes\nOx,Item,This card gets power+3,000.", "column text: the comma in .*power\\+3,000"),
        ("name,type,text,number\nOx,Item,When this card attacks, draw a card.", "column text: the comma in"),
        ("name,type,world\nOx, the Great,Monster", "'Ox, the Great' is one cell"),
    ],
)
def test_a_comma_without_quotes_is_named_as_the_cause(data, cause):
    with pytest.raises(FcbError, match=f"line 2.*{cause}"):
        cards_in(data)


@pytest.mark.parametrize(
    ("data", "power", "defense"),
    [
        ("name,type,power,defense,number\nOx,Monster,500,500,001", 500, 500),
        ("name,type,power,defense,number\nOx,Monster,5,4,010", 5, 4),
        ('name,type,power,defense\nOx,Monster,"4,000","1,000"', 4000, 1000),
        ('name, type, text, notes, power, defense\nOx, Monster, [Move], so fast,"4000", 100', 4000, 100),
        ("name,type,text,power,defense\nOx,Monster,[Lifelink 1] power+1000,500,100", 500, 100),
    ],
)
def test_cells_that_only_look_split_are_read(data, power, defense):
    assert [(card.power, card.defense) for card in cards_in(data)] == [(power, defense)]


def workbook(rows, *merged):
    book = openpyxl.Workbook()
    for row in (["name", "type", "world", "text", "number", "added"], *rows):
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: workbook([["Ox", "Spell", "#REF!"]]), "row 2, column world: cell C2 shows the error #REF!"),
        (lambda: workbook([["#N/A", "Spell"]]), "cell A2 shows the error #N/A"),
        (lambda: workbook([["Ox", "Spell", "", "", datetime.date(2024, 1, 2)]]), "cell E2 into the date 2024-01-02"),
        (lambda: workbook([["Ox", "Spell", "", "=Z9"]]), "formula in cell D2 has not been worked out"),
        (lambda: "name,type,text\nOx,Spell,#VALUE!\n", "line 2, column text: #VALUE! is a spreadsheet's error"),
        (lambda: "name,type,number\nOx,Spell,2-Jan\n", "line 2, column number: .* the date 2-Jan"),
    ],
)
def test_a_cell_that_a_spreadsheet_spoilt_is_named(data, message):
    with pytest.raises(FcbError, match=message):
        cards_in(data())


def test_merged_cells_line_breaks_and_dates_of_the_users_own():
    rows = [["Ox", "Spell", "Hay", "Hum._x000D__x000A_Sing.", "", datetime.date(2024, 1, 2)], ["Cow"], ["Elk", "Item"]]
    ox, cow, elk = cards_in(workbook(rows, "B2:B3", "C2:C9"))
    assert [(card.type, card.worlds) for card in (cow, elk)] == [("Spell", ("Hay",)), ("Item", ("Hay",))]
    assert (ox.text, ox.extras, cow.text) == ("Hum.\nSing.", (("added", "2024-01-02"),), "")


def test_characters_that_xml_lacks_do_not_spoil_an_exported_workbook():
    stored = Card("O\ufffex", "Spell", text="Hum\uffff.", extras=(("=notes", "=1+1"),))
    for kind in ("xlsx", "csv"):
        (card,) = cards_in(export_bytes([Entry(stored)], kind))
        assert (card.name, card.text, card.extras) == ("Ox", "Hum.", stored.extras)


def test_rows_still_in_a_write_ahead_log_are_read_and_the_list_is_not_touched(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "list.db")) as database:
        database.executescript("""
            CREATE TABLE card (name, type); INSERT INTO card VALUES ('Ox', 'Spell');
            PRAGMA journal_mode = WAL; INSERT INTO card VALUES ('Cow', 'Spell');
        """)
        before = {name: (tmp_path / name).read_bytes() for name in ("list.db", "list.db-wal")}
        assert [card.name for card in read_list(tmp_path / "list.db")] == ["Ox", "Cow"]
        assert {name: (tmp_path / name).read_bytes() for name in before} == before


@pytest.mark.parametrize(
    ("cost", "text", "stored"),
    [
        ("1 gauge and 2 life", "Hum.", "[Cast Cost] [Pay 1 gauge & Pay 2 life]\nHum."),
        ("2L + 1G", "", "[Cast Cost] [Pay 1 gauge & Pay 2 life]"),
        ("Gauge: 1, Life: 2", "", "[Cast Cost] [Pay 1 gauge & Pay 2 life]"),
        ("[Cast Cost] Pay two gauge.", "", "[Cast Cost] Pay 2 gauge."),
        ("2", "", "[Cast Cost] Pay 2 gauge."),
        ("1 life", "[Cast Cost] [Pay 1 life]", "[Cast Cost] [Pay 1 life]"),
        ("Free", "Hum.", "Hum."),
        ("-", "[Cast Cost] Pay 1 life.", "[Cast Cost] Pay 1 life."),
        ("1 gauge or 2 life", "", "[Cast Cost] 1 gauge or 2 life"),
        ("Pay 1 gauge & discard a card", "Hum.", "[Cast Cost] Pay 1 gauge & discard a card\nHum."),
        ("discard a card", "[Cast Cost] [Discard a card]", "[Cast Cost] [Discard a card]"),
    ],
)
def test_a_cost_in_words_becomes_text(cost, text, stored):
    assert cards_in(f"name;type;Call Cost;Cast Cost;text\nOx;Spell;;{cost};{text}\n")[0].text == stored


@pytest.mark.parametrize("cost", ["2 gauge", "1 gauge and 1 life", "free", "discard a card"])
def test_a_cost_in_words_that_contradicts_the_text_is_an_error(cost):
    with pytest.raises(FcbError, match="line 2, column Cost: it says"):
        cards_in(f"name,type,Cost,text\nOx,Spell,{cost},[Cast Cost] Pay 1 gauge.\n")


SHEET = 'name,type,world,text,Rarity,Flavor\nOx,Spell,Generic,Draw a card.,RR,"Moo,\nsaid he."\n'


def extras(fcb, kind="csv"):
    assert fcb("card", "export", fcb.folder / f"out.{kind}", "source:mine").code == 0
    (card,) = read_list(fcb.folder / f"out.{kind}")
    return dict(card.extras)


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx"])
def test_the_users_other_columns_last_through_import_edit_and_export(fcb, kind):
    assert fcb.load(SHEET)["unread_columns"] == ["Rarity", "Flavor"]
    fcb.json("card", "edit", "Ox", "--gauge", 1)
    assert extras(fcb, kind) == {"Rarity": "RR", "Flavor": "Moo,\nsaid he."}


def test_a_new_column_is_added_but_only_update_changes_or_clears_one(fcb):
    fcb.load(SHEET)
    assert fcb.load("name,type,Artist\nOx,Spell,Me\n")["updated"] == 1
    changed = "name,type,rarity,Flavor\nOx,Spell,C,\n"
    assert fcb.load(changed)["kept"] == 1
    assert len(fcb.load(changed, "--update")["changes"]) == 2
    assert extras(fcb) == {"rarity": "C", "Artist": "Me"}


def test_the_designers_sheet_has_its_costs(fcb, shared):
    fcb.json("card", "import", shared / "cards" / "designer-sheet.csv")
    assert fcb.names("source:mine life=1") == ["Treasure Dive"]
    assert [len(fcb.names(f"source:mine gauge={gauge}")) for gauge in (1, 2, 3)] == [7, 2, 2]

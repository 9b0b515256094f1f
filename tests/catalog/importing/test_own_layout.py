import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pytest

from fcbtool.catalog import limits
from fcbtool.catalog.importing.lists import parse_list, read_list
from fcbtool.errors import FcbError
from tests.catalog.support import cards_in

HEADER = ["name", "type", "world", "attributes", "level", "power", "atk", "defense", "text", "aliases"]
CARDS_WORDS = ["Card Name", " TYPE", "World", "Attribute", "Size", "Power", "Critical", "DEF", "Text", "Alias"]
ROW = ['Ox, "Big"', "Monster", "Hay World / Generic", "Beast", 2, 5000, 3, 4000, "[Move]\n[Penetrate]", "วัว / 牛"]


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("cards.csv", data)
    return packed.getvalue()


def but(**cells):
    return saved([HEADER, [cells.get(column, cell) for column, cell in zip(HEADER, ROW, strict=True)]])


WAYS = {
    "semicolons": lambda: saved([["sep=;"], HEADER, ROW], ";"),
    "utf-16 tabs": lambda: saved([HEADER, ROW], "\t", "utf-16"),
    "bom": lambda: saved([HEADER, ROW], encoding="utf-8-sig"),
    "title and gaps": lambda: saved([["My cards, by name"], [], HEADER, [""] * 10, [*ROW, ""], [], HEADER]),
    "the cards' words": lambda: saved([CARDS_WORDS, ROW]),
    "numbers": lambda: but(level="2.0", power="5,000", atk="３", defense="4000.0"),
    "european numbers": lambda: but(level="2,000", power="5.000", defense="4 000,00"),
    "bullets": lambda: but(text="■[Move] ■ [Penetrate]", type=" monster"),
    "json": lambda: json.dumps([dict(zip(HEADER, ROW, strict=True)) | {"world": ["Hay World", "Generic"]}]),
    "xlsx": lambda: workbook([["Notes"]], [["Title"], [], [None, *HEADER], [None, *ROW]]),
    "gzip": lambda: gzip.compress(but()),
    "zip": lambda: zipped(but()),
}  # fmt: skip


@pytest.mark.parametrize("way", WAYS)
def test_a_list_reads_the_same_however_it_was_saved(way):
    (card,) = cards_in(WAYS[way]())
    assert (card.name, card.type, card.worlds) == ('Ox, "Big"', "Monster", ("Hay World", "Generic"))
    assert (card.level, card.power, card.atk, card.defense) == (2, 5000, 3, 4000)
    assert (card.attributes, card.text, card.aliases) == (("Beast",), "[Move]\n[Penetrate]", ("วัว", "牛"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (but(power="lots"), "line 2, column power: 'lots' is not a whole number"),
        (but(power="5,5"), "column power"),
        (but(level=-1), "column level"),
        (but(power="9" * 25), "over the limit"),
        (but(type="Monstre"), "Did you mean Monster"),
        (but(type="Spell"), "Spells have no level"),
        (but(name=" "), "column name: it is empty"),
        (but(name="\x1b[31mOx"), "U\\+001B"),
        (but(text="x" * 5001), "limit is 5,000"),
        (but(text="(" * 33), "limit of 32"),
        (but() + b"Cow,Moster\n", "line 4, column type"),
        ("name,type\nOx,Spell,Hay\n", "line 2, column 3: the row has more cells"),
        ('name,type,text\nOx,Spell,"Hum.\nCow,Spell,Sing.\n', "line 2: a quote"),
        ("name,type,text\nOx,Spell,Hum.\nox,Spell,Sing.\n", "line 3, column name: line 2 has this name too"),
        ("name,type,number\nOx,Spell,A/1\nCow,Spell,A/1\n", "A/1 is already Ox"),
        ("name,type,gauge,text\nOx,Spell,1,[Cast Cost] Pay 2 gauge.\n", "column gauge: it says 1"),
        ("name,type,life,text\nOx,Spell,0,[Cast Cost] [Pay 2 life & Hum]\n", "column life: it says 0"),
        ("name,type,name\n", "two columns"),
        ("name,world,power\nOx,Hay,1\n", "no column 'type'"),
        ("4 Ox\n", "no header"),
        ("", "is empty"),
        ("<!DOCTYPE html>", "web page"),
        ('[{"name": "Ox",]', "line 1, column 16"),
        ("[1]", "no header"),
        ("[" * 100_000, "nests too deeply"),
        (b"PK\x03\x04junk", "damaged"),
        (b"SQLite format 3\0junk" + bytes(200), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_list_names_the_place(data, message):
    with pytest.raises(FcbError, match=message):
        cards_in(data)


def test_a_text_at_the_limits_is_taken():
    text = "(" * 32 + "x" * 4936 + ")" * 32
    assert cards_in(but(text=text))[0].text == text


def test_a_hand_typed_cell_may_start_with_a_quote():
    assert cards_in('name,type,text\nOx,Spell,"Hum" Draw a card.\nCow,Spell,\n')[0].text == '"Hum" Draw a card.'


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("Monster,2,,[Move]", "[Call Cost] Pay 2 gauge.\n[Move]"),
        ("Item,1,2,", "[Equip Cost] [Pay 1 gauge & Pay 2 life]"),
        ("Spell,0,0,Draw a card.", "Draw a card."),
        ("Spell,2,0,[Cast Cost] Pay 2 gauge.", "[Cast Cost] Pay 2 gauge."),
    ],
)
def test_cost_columns_become_text(row, text):
    assert cards_in(f"name,type,gauge,life,text\nOx,{row}\n")[0].text == text


def test_other_columns_are_reported_as_unread():
    listing = parse_list(b"name,type,Powr,artist\nOx,Monster,5000,me\n", "x")
    assert listing.unread_columns == ["Powr", "artist"]
    assert "Did you mean power?" in listing.notes[0].message


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_a_list_past_the_limit_is_refused_also_once_unpacked(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LIST_BYTES", 1000)
    (tmp_path / "x").write_bytes(pack(b"name,type\n" + b"\n" * 1000))
    with pytest.raises(FcbError, match="over the limit"):
        read_list(tmp_path / "x")

"""`card add`, `edit`, `remove`, `export`, `show` and `search` as a user meets them."""

import csv
import io

import openpyxl
import pytest

from fcbtool.catalog.completion import complete_name
from tests.catalog.support import community, official

OX = (
    "Ox",
    "--type",
    "monster",
    "--world",
    "Hay World",
    "--size",
    "1",
    "--power",
    "5,000",
    "--atk",
    "2",
    "--def",
    "1000",
)
AWKWARD = [
    "[bold]x[/]",
    "=1+1",
    "'; DROP TABLE card; --",
    "'=2",
    "+1",
    "@x",
    ":smile:",
    'a "b" (c',
    "type:flag",
    "#1",
    "竜",
]


def test_adding_shows_the_card_and_how_each_ability_is_read(fcb):
    card = fcb.json("card", "add", *OX, "--gauge", "2", "--text", "【Penetrate】", "--text", "Moo loudly.")
    assert card["cost"] == {"gauge": 2, "life": 0}
    assert card["text"] == "[Call Cost] Pay 2 gauge.\n【Penetrate】\nMoo loudly."
    assert [ability["plays"] is not None for ability in card["abilities"]] == [True, True, False]
    assert "NOT UNDERSTOOD" in fcb("card", "edit", "ox", "--power", "1000").out


def test_a_name_in_use_is_refused(fcb):
    fcb.json("card", "add", *OX)
    fcb.json("card", "add", "Cow", "--type", "spell")
    for command in (("add", "OX!", "--type", "spell"), ("edit", "Cow", "--name", "ox")):
        assert "already the card Ox" in fcb("card", *command).err


def test_editing_changes_only_what_is_named(fcb):
    before = fcb.json("card", "add", *OX, "--gauge", "2", "--text", "[Move]")
    after = fcb.json("card", "edit", "ox", "--life", "1", "--atk", "3")
    assert after["cost"] == {"gauge": 2, "life": 1}
    assert {change["field"] for change in after["changes"]} == {"atk", "text"}
    assert (after["power"], after["worlds"]) == (before["power"], before["worlds"])
    assert fcb.json("card", "edit", "ox", "--type", "spell", "--text", "")["power"] is None


def test_cards_of_one_name_are_shown_and_removed_by_number(fcb):
    fcb.load(official({}, {"world": "Hero World", "power": 8000}))
    assert "ZZ02/0001EN" in fcb("card", "show", "Moss Wyrm").err
    assert fcb("card", "remove", "Moss Wyrm").code == 2
    assert fcb("card", "remove", "ZZ01/0001EN", "No Such Card").code == 2
    assert len(fcb.names("moss wyrm")) == 2
    assert fcb("card", "remove", "zz01/0001").code == 0
    assert fcb.json("card", "show", "moss", "wyrm")["power"] == 8000


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_is_stored_found_and_shown_as_that_text(fcb, name):
    assert name in fcb("card", "add", name, "--type", "spell").out
    assert fcb.names(name)[0] == name
    assert name in fcb("card", "search", name).out
    assert name in fcb("card", "show", name).out


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "xlsx"])
def test_export_then_import_into_an_empty_catalog_gives_the_same_cards(fcb, ending):
    empty = fcb.db.read_bytes()
    rows = io.StringIO()
    csv.writer(rows).writerows(
        [
            ("name", "type", "text"),
            *((" " * (n == "'=2") + "'" * (n == "'=2") + n, "Spell", "-1 " + n) for n in AWKWARD),
        ]
    )
    fcb.load(rows.getvalue())
    fcb.load(official({"ability_effect": "■Hum at a 《Wyrm》 and the"}, {"name": "Moss, Wyrm"}))
    fcb.load(community({"name": "Twin", "sets_text": "BT3"}, {"name": "Twin", "world": "Hero World", "power": 9000}))
    fcb.json("card", "edit", fcb.names("source:starter type:monster")[0], "--power", "1234", "--alias", "ไฟ")

    def everything():
        return [card | {"source": None} for card in fcb.json("card", "search")], fcb.names("set:BT03")

    before, path = everything(), fcb.folder / f"out.{ending}"
    assert fcb("card", "export", path).code == 0
    fcb.db.write_bytes(empty)
    assert fcb.json("card", "import", path)["unread_columns"] == []
    assert everything() == before


def test_a_spreadsheet_runs_no_exported_cell(fcb):
    fcb.json("card", "add", "=1+1", "--type", "spell", "--text", "@sum")
    for name in ("out.csv", "out.xlsx"):
        fcb("card", "export", fcb.folder / name, "source:mine")
    for text in ((fcb.folder / "out.csv").read_text(), fcb("card", "search", "=1+1", "--format", "csv").out):
        assert [(row["name"], row["text"]) for row in csv.DictReader(io.StringIO(text))] == [("'=1+1", "'@sum")]
    cell = openpyxl.load_workbook(fcb.folder / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_an_export_that_finds_nothing_spares_the_old_file(fcb):
    path = fcb.file("precious")
    assert "No cards found" in fcb("card", "export", path, "zzzz").err
    assert path.read_text() == "precious"


def test_finding_nothing_suggests_names_and_points_to_fetch_only_while_there_are_only_starters(fcb):
    result = fcb("card", "search", "zzzz", "--json")
    assert (result.code, result.out.strip()) == (0, "[]")
    assert "fcb card fetch" in result.err and "fcb card fetch" in fcb("card", "show", "zzzz").err
    fcb.load(official({}))
    assert fcb("card", "search", "mos wirm").err == "No cards found. Did you mean 'Moss Wyrm'?\n"


def test_options_are_terms_and_only_a_table_has_a_limit_of_its_own(fcb):
    by_options = fcb.names("--type", "monster", "--level", "<=1", "--power", "3000..", "--sort", "power", "--reverse")
    assert by_options == fcb.names("type:monster level<=1 power>=3000", "--sort", "-power") != []
    assert len(fcb.names()) == len(fcb.names("--limit", "0")) >= 80
    assert len(fcb.names("--limit", "3")) == 3
    assert fcb("card", "search").err.startswith("50 of ")


def test_completion_offers_names_and_never_makes_a_catalog(fcb):
    fcb.load(official({}))
    assert complete_name(fcb.db, "moss w") == ["Moss Wyrm"]
    assert complete_name(fcb.folder / "none.db", "m") == []
    assert not (fcb.folder / "none.db").exists()

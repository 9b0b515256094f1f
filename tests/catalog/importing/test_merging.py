import pytest

from tests.catalog.support import community, official

MINE = "name,type,world,level,power,atk,defense,text,number\nOx,Monster,Hay World,1,5000,2,1000,[Move],MY/1\n"


def counts(report):
    return tuple(report[key] for key in ("added", "updated", "unchanged", "kept"))


@pytest.mark.parametrize("data", [MINE, official({}, {"critical": 1}, {"name": "Cow"}), community({})], ids=len)
def test_importing_twice_changes_nothing(fcb, data):
    added = fcb.load(data)["added"]
    before = fcb.db.read_bytes()
    assert counts(fcb.load(data)) == (0, 0, added, 0)
    assert fcb.db.read_bytes() == before


def test_a_dry_run_reports_the_same_and_changes_nothing(fcb):
    before = fcb.db.read_bytes()
    dry = fcb.load(MINE, "--dry-run")
    assert fcb.db.read_bytes() == before
    assert dry == fcb.load(MINE) | {"dry_run": True}


def test_a_bad_row_stops_everything_unless_it_may_be_skipped(fcb):
    path = fcb.file(MINE + "Cow,Monster,,one\n")
    refused = fcb("card", "import", path)
    assert (refused.code, refused.out, fcb.names("source:mine")) == (2, "", [])
    assert "list.csv, line 3, column level" in refused.err
    assert "line 3" in fcb("card", "import", path, "--skip-bad").out
    assert fcb.names("source:mine") == ["Ox"]


def test_an_edited_spreadsheet_overwrites_only_with_update_and_shows_what_changed(fcb):
    fcb.load(MINE)
    edited = fcb.file(MINE.replace("5000", "6000").replace("[Move]", "[Penetrate]"), "new.csv")
    assert "--update" in fcb("card", "import", edited).out
    assert fcb.json("card", "show", "ox")["power"] == 5000
    shown = fcb("card", "import", edited, "--update").out
    assert "Ox: power 5000 -> 6000" in shown and "- [Move]" in shown and "+ [Penetrate]" in shown
    assert fcb.names("source:mine", "power=6000", "keyword:penetrate") == ["Ox"]


def test_a_renamed_row_follows_its_number_but_another_card_with_that_number_is_new(fcb):
    fcb.load(MINE)
    assert counts(fcb.load(MINE.replace("Ox", "Bull"), "--update")) == (0, 1, 0, 0)
    assert counts(fcb.load("name,type,number\nHush,Spell,MY/1\n", "--update")) == (1, 0, 0, 0)
    assert fcb.names("source:mine") == ["Bull", "Hush"]


def test_a_list_of_other_names_adds_them_and_changes_nothing_else(fcb):
    fcb.load(official({}))
    fcb.load("name,type,aliases\nMoss Wyrm,Monster,มังกร\n")
    fcb.load(official({}))
    card = fcb.json("card", "show", "มังกร")
    assert (card["name"], card["power"], card["source"]) == ("Moss Wyrm", 3000, "official")


def test_no_public_list_overwrites_a_users_card_or_edit(fcb):
    data = official({}, {"name": "Ox"})
    fcb.load(MINE)
    fcb.load(data)
    fcb.json("card", "edit", "Moss Wyrm", "--power", "9000", "--name", "Mossy")
    assert counts(fcb.load(data, "--update")) == (0, 0, 0, 2)
    assert [(c["name"], c["power"]) for c in fcb.json("card", "search", "not source:starter")] == [
        ("Mossy", 9000),
        ("Ox", 5000),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_two_public_lists_merge_the_same_in_either_order(fcb, order):
    lists = [
        official({"ability_effect": "■When this card attacks, draw a"}),
        community(
            {"name": "Moss, Wyrm", "critical": 1, "skill": "When this card attacks, draw a card.", "sets_text": "BT3"}
        ),
    ][::order]
    assert "lists disagree" in [note["fault"] for data in lists for note in fcb.load(data)["notes"]]
    (card,) = fcb.json("card", "search", "source:community source:official set:BT03 set:ZZ01")
    assert (card["name"], card["atk"], card["support"]) == ("Moss Wyrm", 2, "full")
    assert [counts(fcb.load(data)) for data in lists] == [(0, 0, 1, 0)] * 2


def test_a_fuller_copy_of_a_list_brings_its_votes_and_an_older_one_does_not_undo_them(fcb):
    part, whole = official({"critical": 1}), official({"critical": 1}, {}, {})
    for data in (part, whole, part):
        fcb.load(data)
    assert [(card["atk"], len(card["numbers"])) for card in fcb.json("card", "search", "moss wyrm")] == [(2, 3)]


def test_cut_off_and_missing_texts_are_partial(fcb):
    fcb.load(official({"ability_effect": "[Move]<br/>■"}, {"name": "Hush", "type": "Spell"}, {"name": "Plain"}))
    assert fcb.names("source:official support:partial") == ["Hush", "Moss Wyrm"]

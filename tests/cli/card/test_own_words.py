from fcbtool.catalog.importing.lists import read_list
from tests.catalog.support import community

LOOSE, OFFICIAL = "On call: draw 1", "When this card enters the field, draw a card."
TWO_FAULTS = "When this card attacks, moo loudly.\nDestroy a monster."


def notes(report, fault):
    return [note["message"] for note in report["notes"] if note["fault"] == fault]


def test_loose_words_are_stored_as_typed_and_shown_and_exported_as_read(fcb):
    assert notes(fcb.load(f"name,type,text\nOx,Monster,{LOOSE}\n"), "official wording") == [OFFICIAL]
    assert fcb.json("card", "show", "Ox")["text"] == LOOSE
    assert f"read as: {OFFICIAL}" in fcb("card", "edit", "Ox", "--level", 1).out
    for options, text in (([], LOOSE), (["--official"], OFFICIAL)):
        fcb("card", "export", fcb.folder / "out.csv", "source:mine", *options)
        assert [card.text for card in read_list(fcb.folder / "out.csv")] == [text]


def test_a_public_list_is_not_read_loosely(fcb):
    assert notes(fcb.load(community({"skill": LOOSE})), "official wording") == []
    assert fcb.names("source:community support:partial") == ["Moss Wyrm"]


def test_all_problems_are_told_at_once_and_the_wording_to_try_works(fcb):
    sheet = f'name,type,text\nOx,Monster,"{TWO_FAULTS}"\n'
    for _ in ("new", "unchanged"):
        moo, destroy = notes(fcb.load(sheet), "text not understood")
    offer = fcb.json("card", "add", "Cow", "--type", "monster", "--text", TWO_FAULTS)["abilities"][1]["try"]
    assert "moo" in moo and destroy.endswith(f"Try: {offer}")
    assert fcb("card", "edit", "Cow", "--level", 1).out.count("NOT UNDERSTOOD") == 2
    assert fcb.json("card", "edit", "Cow", "--text", offer)["support"] == "full"


def test_a_cost_in_loose_words_is_played(fcb):
    fcb.load("name,type,cost,text\nOx,Spell,2G and discard 1,Draw two cards.\n")
    assert fcb.names("source:mine support:full gauge=2") == ["Ox"]

import csv
import io
import json

import pytest

from tests.catalog.support import fcb

__all__ = ["fcb"]

CARDS = """name,type,world,level,power,atk,defense,text,number
Moss Wyrm,Monster,Fen World,1,3000,2,1000,"[Move]
When this card attacks, flip a coin.",FEN/1
Bog Wyrm,Monster,Fen World,1,3000,2,1000,"When this card is destroyed, flip a coin.",FEN/2
Mist,Spell,Fog World,,,,,[Cast Cost] Sing [b]loudly[/b].,FOG/1
Rain,Spell,Fog World,,,,,Draw a card.,FOG/2
"""


@pytest.fixture
def mine(fcb):
    (fcb.folder / "mine.csv").write_text(CARDS)
    assert fcb("card", "import", str(fcb.folder / "mine.csv")).code == 0
    return fcb


def test_explain_gives_each_ability_and_null_for_an_unread_one(mine):
    result = json.loads(mine("card", "explain", "moss", "wyrm", "--json").out)
    move, coin = result["abilities"]
    assert (result["name"], move["text"], coin["plays"]) == ("Moss Wyrm", "[Move]", None)
    assert "empty area" in move["plays"] and coin["text"][coin["stopped_at"] :] == "flip a coin."


def test_explain_marks_the_place_and_keeps_markup_as_text(mine):
    words = " ".join(mine("card", "explain", "Mist").out.split())
    assert "▶Sing" in words and "[b]loudly[/b]" in words and "charged" in words


def test_explain_suggests_a_name(mine):
    result = mine("card", "explain", "Moss Wirm")
    assert result.code == 2 and "Moss Wyrm" in result.err


def test_coverage_counts_and_ranks(mine):
    result = json.loads(mine("card", "coverage", "source:mine", "--json").out)
    assert [result[key] for key in ("cards", "full", "partial", "reworded")] == [4, 1, 3, 0]
    assert [(one["name"], one["full"]) for one in result["worlds"]] == [("Fen World", 0), ("Fog World", 1)]
    assert [(one["name"], one["cards"]) for one in result["sets"]] == [("FEN", 2), ("FOG", 2)]
    assert (result["blockers"][0]["phrase"], result["blockers"][0]["cards"]) == ("flip a coin", 2)


def test_coverage_of_a_deck_counts_its_names_and_warns_of_unknown_ones(mine):
    (mine.folder / "fen.txt").write_text("4 Moss Wyrm\n4 Rain\n1 Nothing Like It\n")
    result = mine("card", "coverage", "--deck", str(mine.folder / "fen.txt"), "--format", "csv")
    assert list(csv.reader(io.StringIO(result.out)))[1] == ["fen", "2", "1", "1", "0"]
    assert result.code == 0 and "Nothing Like It" in result.err


@pytest.mark.parametrize("by", ["phrase", "card", "world", "set"])
def test_coverage_tables(mine, by):
    assert "1 of 4 cards play in full (25.0%)" in mine("card", "coverage", "source:mine", "--by", by).out


def test_coverage_of_nothing_is_no_error_but_decks_must_be_given(fcb):
    assert json.loads(fcb("card", "coverage", "zzzz", "--json").out)["cards"] == 0
    assert fcb("card", "coverage", "--by", "deck").code == 2


def test_a_name_that_no_card_has_is_said_by_explain_and_coverage(fcb):
    text = 'Put a ""{}"" from your drop zone into your hand.'
    rows = [
        f'{name},Spell,Fog World,"{text.format(wanted)}"' for name, wanted in (("Dew", "Moonbeem"), ("Moonbeam", "Dew"))
    ]
    (fcb.folder / "mine.csv").write_text("\n".join(["name,type,world,text", *rows]))
    fcb("card", "import", str(fcb.folder / "mine.csv"))
    for command in (["explain", "Dew"], ["coverage", "source:mine"], ["coverage", "Dew", "--by", "absent"]):
        (one,) = json.loads(fcb("card", *command, "--json").out)["absent"]
        assert (one["card"], one["kind"], one["value"], one["hint"]) == (
            "Dew",
            "name",
            "Moonbeem",
            'Is the name "Moonbeam" meant?',
        )
        assert "No card in the" in " ".join(fcb("card", *command).out.split())
    assert json.loads(fcb("card", "explain", "Moonbeam", "--json").out)["absent"] == []
    assert "Moonbeem" in fcb("card", "coverage", "--by", "absent", "--format", "csv").out


def test_explain_shows_the_official_wording_and_what_to_try(fcb):
    text = "On death: heal 1\nOn call: exile an enemy. Then gain 2 juicy life."
    (fcb.folder / "mine.csv").write_text(
        f'name,type,level,power,atk,defense,text\nEel,Monster,1,1000,1,1000,"{text}"\n'
    )
    assert fcb("card", "import", str(fcb.folder / "mine.csv")).code == 0
    read, unread = json.loads(fcb("card", "explain", "Eel", "--json").out)["abilities"]
    assert (read["text"], read["official"]) == ("On death: heal 1", "When this card is destroyed, you gain 1 life.")
    assert read["try"] is None and unread["try"].endswith("on your opponent's field. Then you gain 2 life.")
    assert len(unread["problems"]) == 2 and "exile" in unread["problem"] and "juicy" in unread["problem"]
    words = " ".join(fcb("card", "explain", "Eel").out.split())
    assert "Read as:" in words and "Try:" in words

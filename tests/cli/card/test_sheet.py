import re

import pytest

from fcbtool.cards.card import CARD_TYPES, Card
from fcbtool.reports.faces import face_of
from fcbtool.reports.sheet import Stack, render_sheet

CARDS = """name,type,world,level,power,atk,defense,text,Flavor
ปลากัด,Monster,Fen World,1,3000,2,1000,On call: draw 1,It bites.
<b>Mist</b>,Spell,Fen World,,,,,<script>alert(1)</script>,
"""


@pytest.fixture
def sheet(fcb):
    (fcb.folder / "mine.csv").write_text(CARDS, encoding="utf-8")
    assert fcb("card", "import", str(fcb.folder / "mine.csv")).code == 0

    def written(*arguments):
        assert fcb("card", "sheet", str(fcb.folder / "cards.html"), *arguments).code == 0
        return (fcb.folder / "cards.html").read_text(encoding="utf-8")

    return written


def test_a_set_is_a_page_that_loads_nothing_and_keeps_text_as_text(sheet):
    page = sheet("source:mine")
    assert page.count("<article") == 2 and all(words in page for words in ("ปลากัด", "On call: draw 1", "It bites."))
    assert "&lt;b&gt;Mist" in page and not re.search(r"<script|src=|href=|url\(|@import", page)
    assert "When this card enters the field, draw a card." in sheet("source:mine", "--official")


def test_a_deck_prints_every_copy_nine_to_a_page(sheet):
    page = sheet("--deck", "ember-rush")
    counts = [part.count("<article") for part in page.split('<section class="page">')[1:]]
    assert sum(counts) >= 52 and set(counts[:-1]) == {9} and "width: 63mm; height: 88mm" in page
    assert "Buddy" in page and page.count("<figure>") < sum(counts) / 2  # a screen shows no copies


def test_a_query_in_place_of_the_file_is_refused(fcb):
    result = fcb("card", "sheet", "source:mine")
    assert result.code == 2 and "file first" in result.err


def test_nothing_found_writes_nothing(fcb):
    assert fcb("card", "sheet", str(fcb.folder / "cards.html"), "zzzz").code == 0
    assert not (fcb.folder / "cards.html").exists()


def test_each_type_has_a_frame_of_its_own():
    page = render_sheet("", [Stack(Card(type, type)) for type in CARD_TYPES])
    frames = re.findall(r'class="card ([\w-]+)"', page)
    assert len(set(frames)) == len(CARD_TYPES) and all(f".card.{frame} " in page for frame in set(frames) - {"monster"})


def test_longer_text_is_smaller_and_thai_vowels_take_no_room():
    sizes = [face_of(Card("A", "Spell", text="Draw a card. " * times)).text_size for times in (1, 60, 380)]
    assert sizes[0] > sizes[1] > sizes[2] >= 2.5
    assert face_of(Card("ที่" * 15, "Spell")).name_size == face_of(Card("ท" * 15, "Spell")).name_size


def test_a_report_shows_the_text_of_its_decks_cards(fcb):
    report = fcb.folder / "report.html"
    quick = ("--games", "2", "--workers", "1", "--policy", "random")
    assert fcb("simulate", "ember-rush", "ember-rush", *quick, "--report", str(report)).code == 0
    page = report.read_text(encoding="utf-8")
    assert page.count(">Ashwing Drake</h3>") == 1 and "<b>[Penetrate]</b>" in page

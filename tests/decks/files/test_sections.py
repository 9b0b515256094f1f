"""A line never changes section in silence."""

from collections import Counter

import pytest

from fcbtool.cards.rulesets import OFFICIAL_2014
from fcbtool.decks.diff import differences
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck, read_deck_file
from fcbtool.decks.files.saving import editing
from fcbtool.decks.files.shelf import starter_files
from fcbtool.decks.files.writing import render
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.validation.report import validate
from fcbtool.errors import FcbError
from tests.decks.cards import ANT, AXES, BEAR, CARDS, LOOKUP, OWL, WOLF, WOOD, card, check, held, read
from tests.real import starter_cards

DECK = "Flag: Wood World\nBuddy: Wolf\n46 Ant\n4 Wolf\n"
TWO_LINES = "2 Twin\n3 Cub\n"


def sizes(deck):
    counts = Counter()
    for entry in deck.entries:
        counts[entry.section] += entry.count
    return deck.size, counts["sideboard"], counts["maybe"]


def outcome(text):
    report = check(text, OFFICIAL_2014)
    return *sizes(report.deck), [problem.code for problem in report.problems]


@pytest.mark.parametrize(
    "start",
    ["Sideboard - ", "Sideboard: ", "Side deck (5): ", "SIDE – ", "[Sideboard] ", "**Sideboard:** ", "Sideboard ",
     "Sideboard (5) ", "サイドデッキ：", "【サイド】",
     "ไซด์บอร์ด ", "// Sideboard\n", "#sideboard\n", "## Side deck (5)\n",
     "# --- SIDEBOARD ---\n", "// Sideboard (against control)\n", "/* side */\n", "// SB:\n", "＃サイドデッキ 5枚\n",
     "# การ์ดสำรอง 5 ใบ\n", "ไซด์เด็ค\n", "Sideboard\n// Spells\n", "Spells (sideboard)\n"],
)  # fmt: skip
def test_ways_to_start_the_sideboard(start):
    assert outcome(DECK + start + TWO_LINES) == (51, 5, 0, [])


@pytest.mark.parametrize(
    "side",
    ["Sideboard: 2 Twin, 3 Cub", "Side: Twin x2; Cub x3", "SB: 2 Twin\nSB: 3 Cub", "2 Twin (sideboard)\n3 Cub [SB]",
     "2x Twin - side\n3x Cub (WD01) 7 [Sideboard]"],
)  # fmt: skip
def test_a_sideboard_given_line_by_line(side):
    assert outcome(DECK + side) == (51, 5, 0, [])


@pytest.mark.parametrize(
    "start",
    ["//Maybeboard\n", "Maybe:\n", "# Considering\n", "Maybe board (5)\n", "Considering - ", "候補\n", "# Maybe?\n"],
)
def test_a_maybe_list_is_kept_and_neither_checked_nor_played(start):
    text = DECK + start + "9 Twin\n3 No Such Card\n"
    assert outcome(text) == (51, 0, 12, [])
    for format in ("text", "csv", "json"):
        assert held(read(render(read(text), format))) == held(read(text))


@pytest.mark.parametrize(
    "deck",
    [DECK, "Buddy: Wolf\n46 Ant\n4 Wolf\nFlag: Wood World", "1 Wood World\n47 Ant\n4 Wolf (buddy)",
     "Flag\nWood World\nBuddy\nWolf\n50 Ant", "// Main\n47 Ant\n4 Wolf (buddy)\nWood World",
     "Main deck: 50 Ant\nBuddy: Wolf\nWood World"],
)  # fmt: skip
@pytest.mark.parametrize("start", ["Sideboard\n", "// Sideboard\n", "Sideboard - "])
def test_a_flag_or_buddy_line_starts_the_deck(start, deck):
    assert outcome(start + TWO_LINES + "\n" + deck) == (51, 5, 0, [])


def test_a_flag_in_a_sideboard_that_stands_first_stays_there():
    assert outcome("Sideboard\n1 Sea World\n2 Twin\n" + DECK) == (51, 3, 0, [])


@pytest.mark.parametrize(
    ("text", "size", "side", "code"),
    [
        (DECK + "SB: " + TWO_LINES, 51, 5, "section"),
        ("Flag: Wood World\nBuddy: Wolf\nSideboard: 2 Twin\n50 Ant", 51, 2, "section"),
        ("Flag: Wood World\n50 Ant\nSideboard\n2 Twin\nBuddy: Wolf\n3 Cub", 51, 5, "section"),
        (DECK + "// sideboard ideas for Saturday\n" + TWO_LINES, 56, 0, "unmarked-sideboard"),
        (DECK + "1 Drone\n# maybe these\n" + TWO_LINES, 57, 0, "unmarked-sideboard"),
        (DECK + "// spares\n" + TWO_LINES, 56, 0, "unmarked-sideboard"),
        (DECK + "1 Drone\n\n" + TWO_LINES, 57, 0, "unmarked-sideboard"),
        (DECK + "2 Twin // sideboard", 53, 0, "section"),
        (DECK + "2 Twin (from the side deck)", 53, 0, "section"),
        (DECK + "2 Twin (maybe)", 51, 0, "section"),
        ("count,name,board\n1,Wood World,\n1,Wolf,buddy\n50,Ant,main\n2,Twin,bench", 53, 0, "section"),
    ],
)
def test_a_line_whose_section_is_in_doubt_is_told(text, size, side, code):
    found = outcome(text)
    assert (found[0], found[1], found[3]) == (size, side, [code])


def test_lines_that_are_in_no_doubt_are_not_told():
    assert outcome("Flag: Wood World\nBuddy: Wolf\n46 Ant\nSB: 2 Twin\n4 Wolf") == (51, 2, 0, [])
    assert outcome("# maybe add a sideboard\n" + DECK.replace("4 Wolf", "# Buddy\n4 Wolf (maybe 3)")) == (51, 0, 0, [])


def test_a_heading_that_swallows_the_deck_is_named():
    [error] = check("Flag: Wood World\nBuddy: Wolf\n// Maybe\n2 Twin\n\n50 Ant").errors
    assert error.code == "deck-size" and "line 3" in error.message and "`Main deck`" in error.message


@pytest.mark.parametrize(
    "line",
    ["4 Wolf (might drop to three)",
     "4x Wolf [foil]", "Wolf (foil) x4", "Wolf x4 (borrowed) // ask",
     "4 Wolf - for now",
     "4 Wolf <- key card", "4 Wolf (WD01) 2", "4 Wolf [WD01]", "4 Wolf *F*", "4 Wolf (WD01-0012)", "4 Wolf WD01-0012",
     "4 Wolf (H-BT01) 0012 *F*", "4 [WD01] Wolf", "4 Wolf (PR) 7", "Wolf (WD01) 4", "4 Wolf (WD01/0001EN) (foil)",
     "Monsters - 4x Wolf", "Size 1: 4 Wolf", "Monsters (24): Wolf x4", "Deck: 4 Wolf", "Weapons 4 Wolf", "4枚 Wolf",
     "Wolf 4枚", "Wolf×4枚", "４枚Wolf", "Wolf4枚", "4 ใบ Wolf", "Wolf 4 ใบ", "Wolf ๔ใบ", "Wolf จำนวน 4 ใบ",
     "Wolf (4枚)", "モンスター 4 Wolf", "4 Wolf ※予定"],
)  # fmt: skip
def test_remarks_sets_headings_and_counts_around_a_card(line):
    deck = read(line)
    assert (held(deck), deck.remarks) == ([("main", 4, WOLF, False)], [])


@pytest.mark.parametrize(
    "line", ["Wolf (3 or 4)", "4 Wolf (x3)", "4 Wolf (in Sumer)", "4 Wolf - in Sumer", "Weapon Wolf"]
)
def test_what_may_be_a_count_or_part_of_a_name_is_no_remark(line):
    assert [entry.card for entry in read(line).entries] == [None]


def test_what_looks_like_the_rest_of_a_name_is_told():
    assert [remark.code for remark in read("4 Wolf - Winter Coat").remarks] == ["remark"]


@pytest.mark.parametrize("line", ["2 Axe (WD01) 15", "2 Axe [WD01-0015]", "2 Axe WD01-0015EN"])
def test_a_set_and_a_number_pick_among_cards_of_one_name(line):
    deck = read(line)
    assert (held(deck), deck.remarks) == ([("main", 2, AXES[1], False)], [])


@pytest.mark.parametrize(
    "text",
    [
        "デッキ名：狼\nフラッグ Wood World\nバディ Wolf\nモンスター 50枚\nサイズ1\n46枚 Ant\n魔法（4枚）\nCub 4枚\n"
        "合計51枚",
        "デッキ名 狼\n【フラッグ】\nWood World\n■バディ：Wolf\n必殺モンスター46枚\n46 Ant\n必殺技\nアイテム×4\n4 Cub",
        "ชื่อเด็ค: 狼\nแฟลก Wood World\nบัดดี้ Wolf\nมอนสเตอร์ 46 ใบ\nไซส์ 1\n46 ใบ Ant\nเวทมนตร์ 4 ใบ\nCub 4 ใบ\nรวม 51 ใบ",
        "ชื่อ 狼\nธง: Wood World\nการ์ดเวทย์ (46 ใบ)\n46 Ant\nไอเท็ม\nท่าไม้ตาย\n4 Cub\nWolf (บัดดี้)",
    ],
)
def test_japanese_and_thai_lists(text):
    report = check(text)
    assert (report.problems, report.deck.name, report.deck.size, report.deck.buddy.card) == ((), "狼", 51, WOLF)


COCKATRICE = """<?xml version="1.0" encoding="UTF-16"?>
<cockatrice_deck version="1">
  <deckname>Wolves &amp; owls</deckname>
  <comments>Sideboard</comments>
  <zone name="side"><card number="2" name="Wolf"/></zone>
  <zone name="main">
    <card number="1" name="Wood World"/>
    <card number="4" name="Owl&apos;s Eye, &quot;Watcher&quot;"/>
  </zone>
  <zone name="tokens"><card number="1" name="Ant"/></zone>
</cockatrice_deck>
"""


def test_a_cockatrice_deck_is_read_but_not_edited(tmp_path):
    path = tmp_path / "wolves.cod"
    path.write_text(COCKATRICE, encoding="utf-16")
    deck = read_deck_file(path, LOOKUP)
    assert held(deck) == [("sideboard", 2, WOLF, False), ("flag", 1, WOOD, False), ("main", 4, OWL, False)]
    assert (deck.name, deck.entries[2].line, "tokens" in deck.remarks[0].message) == ("Wolves & owls", 8, True)
    with pytest.raises(FcbError, match="text copy"), editing(path, LOOKUP) as draft:
        draft.add(ANT)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (COCKATRICE[:-30], "not valid XML"),
        (COCKATRICE.replace('"4"', '"many"'), "line 8"),
        ('<?xml version="1.0"?><svg/>', "not a Cockatrice deck"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><cockatrice_deck/>', "DOCTYPE"),
    ],
)
def test_bad_xml_is_refused(text, words):
    with pytest.raises(FcbError, match=words):
        read(text)


def test_names_that_differ_only_in_a_mark():
    spark, better = card("Spark"), card("Spark+", power=9000)
    lookup = Lookup.of([spark, better])
    deck = read_deck("2 Spark+\n1 spark", lookup)
    assert ([entry.card for entry in deck.entries], deck.remarks) == ([better, spark], [])
    assert len(differences(read_deck("2 Spark", lookup), read_deck("2 Spark+", lookup))) == 2
    assert '"Spark" or "Spark+"' in read_deck("2 Spark!", lookup).remarks[0].message
    draft = Draft(deck, lookup)
    draft.remove("Spark+", None)
    assert draft.text() == "1 spark\n"


HEADINGS = ["Sideboard", "Main Deck", "Maybe", "Lost Deck", "Buddy", "Flag", "Spells", "Size 1", "Total"]


def test_a_card_named_as_a_heading_changes_no_list():
    lookup = Lookup.of([*starter_cards(), *CARDS, *map(card, HEADINGS)])
    for path in starter_files():
        assert validate(read_deck_file(path, lookup), OFFICIAL_2014, lookup).problems == ()
    text = (
        "Flag\n1 Wood World\nBuddy\n1 Wolf\nMain Deck\nSize 1\n48 Ant\nSpells\n2 Cub\nSideboard:\n2 Twin\n1 Cub\n2 Ant"
    )
    assert held(read_deck(text, lookup)) == held(read(text))


@pytest.mark.parametrize("name", HEADINGS)
def test_a_card_named_as_a_heading_is_had_by_its_count(name):
    named = card(name)
    draft = Draft(read("1 Ant"), Lookup.of([*CARDS, named]))
    draft.add(named, 2)
    draft.set_buddy(named)
    assert held(draft.deck) == [("buddy", 1, named, False), ("main", 1, ANT, False), ("main", 2, named, False)]


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("1 Ant\nSide - 2x Wolf\n1 Cub", lambda d: d.remove("Wolf", 2, "sideboard"), "1 Ant\nSideboard\n1 Cub"),
        ("Side: 2 Wolf, 1 Cub", lambda d: d.remove("Wolf", 2, "sideboard"), "Sideboard\n1 Cub"),
        ("Wolf (foil)", lambda d: d.add(WOLF), "2 Wolf (foil)"),
        ("4 Wolf (WD01) 4", lambda d: d.remove("Wolf"), "3 Wolf (WD01) 4"),
        ("# Sideboard\n1 Cub", lambda d: d.set_flag(WOOD), "Flag: Wood World\n# Sideboard\n1 Cub"),
        ("Side\n1 Cub\nBuddy: Wolf\n1 Ant", lambda d: d.remove("Wolf"), "Side\n1 Cub\nMain deck\n1 Ant"),
        ("51 Ant\nSB: 1 Cub\n1 Twin", lambda d: d.remove("Ant"), "50 Ant\nSB: 1 Cub\nSideboard\n1 Twin"),
        ("// Maybe\n1 Cub", lambda d: d.add(BEAR), "1 Slumbering Bear\n// Maybe\n1 Cub"),
    ],
)
def test_an_edit_moves_no_other_line_to_another_section(before, edit, after):
    draft = Draft(read(before), LOOKUP)
    edit(draft)
    assert draft.text() == after + "\n"


@pytest.mark.parametrize(
    "text",
    [
        '{"flag": "Wood World", "sideboard": [{"count": 2, "name": "Twin", "buddy": true}]}',
        '{"sideboard": ["Twin", "Sea World"]}',
        "count,name,number\n4,Wolf,x//7",
    ],
)
def test_odd_tables_read_back_as_text(text):
    assert held(read(render(read(text)))) == held(read(text))

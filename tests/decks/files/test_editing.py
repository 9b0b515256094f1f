from concurrent.futures import ThreadPoolExecutor

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.decks.choosing import choose_flag, requests
from fcbtool.decks.diff import Difference, differences
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.files.saving import editing
from fcbtool.decks.files.writing import render
from fcbtool.errors import FcbError
from tests.decks.cards import ANT, AXES, BEAR, LOOKUP, OWL, WOLF, WOOD, check, held, listed, read


def edited(text, edit):
    draft = Draft(read(text), LOOKUP)
    edit(draft)
    return draft.text().removesuffix("\n")


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("# mine\n • wolf x2  // 2 is few\n\n1 Ant", lambda d: d.add(WOLF), "# mine\n • wolf x3  // 2 is few\n\n1 Ant"),
        ("Drone 02 (2)", lambda d: d.add(LOOKUP.find("Drone 02")), "Drone 02 (3)"),
        ("Wolf # why", lambda d: d.add(WOLF), "2 Wolf # why"),
        ("1 Ant\n\nSideboard\n1 Wolf", lambda d: d.add(WOLF, 2), "1 Ant\n2 Wolf\n\nSideboard\n1 Wolf"),
        ("Sideboard\n1 Wolf", lambda d: d.add(ANT), "1 Ant\nSideboard\n1 Wolf"),
        ("1 Ant", lambda d: d.add(ANT, 2, "sideboard"), "1 Ant\nSideboard\n2 Ant"),
        ("SB: 1 Ant", lambda d: d.add(WOLF, 2, "sideboard"), "SB: 1 Ant\nSideboard\n2 Wolf"),
        ("Size 1\n1 Ant\nSpells\n1 Riddle", lambda d: d.add(WOLF), "Size 1\n1 Ant\n1 Wolf\nSpells\n1 Riddle"),
        ("1 WD01/0013EN", lambda d: d.add(AXES[1]), "1 WD01/0013EN\n1 Axe (WD01/0015EN)"),
        ("Buddy: Wolf\n1 Wolf // keep me\n2x Wolf", lambda d: d.remove("Wolf", 3), "Buddy: Wolf\n// keep me"),
        ("Buddy\nWolf\n1 Ant", lambda d: d.remove("Wolf", None), "1 Ant"),
        ("4 Wolf (buddy)", lambda d: d.remove("Wolf"), "3 Wolf (buddy)"),
        ("Name: A\n# list\n1 Ant", lambda d: d.set_flag(WOOD), "Name: A\nFlag: Wood World\n# list\n1 Ant"),
        ("Flag - Sea World # old", lambda d: d.set_flag(WOOD), "Flag - Wood World # old"),
        ("Buddy - Ant\n1 Wolf", lambda d: d.set_buddy(WOLF), "Buddy - Wolf\n1 Wolf"),
        ("47 Ant (buddy)\n4x Wolf # go", lambda d: d.set_buddy(WOLF), "47 Ant\n4x Wolf (buddy) # go"),
        ("# plan\nName: A\n1 Ant", lambda d: d.set_label("Name", "B"), "# plan\nName: B\n1 Ant"),
    ],
)
def test_an_edit_changes_only_what_it_must(before, edit, after):
    assert edited(before, edit) == after


def test_fix_mends_a_typo_and_a_missing_flag_but_nothing_unsure():
    before = "Buddy: Wolf\n• 2x Slumbring Bear // big\n1 Drone 03\n1 Wofl\n5 Twin"
    after = "Flag: Wood World\nBuddy: Wolf\n• 2x Slumbering Bear // big\n1 Drone 03\n1 Wofl\n5 Twin"
    assert edited(before, lambda draft: draft.fix(BASIC)) == after


@pytest.mark.parametrize("text", ["1 Wood Wrold\n1 Twin", "Flag: Wood World\n1 Wood World\n1 Twin"])
def test_fix_leaves_one_flag(text):
    assert [entry.section for entry in read(edited(text, lambda draft: draft.fix(BASIC))).entries] == ["flag", "main"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, encoding):
    path = tmp_path / "deck.txt"
    path.write_bytes("# café\r\n2× Wolf\r\n".encode(encoding))
    with editing(path, LOOKUP) as draft:
        draft.add(WOLF)
    assert path.read_bytes() == "# café\r\n3× Wolf\r\n".encode(encoding)


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_table_is_edited_in_its_format(tmp_path, format):
    path = tmp_path / f"deck.{format}"
    path.write_text(render(read("Name: A\n2 Wolf (buddy)"), format))
    with editing(path, LOOKUP) as draft:
        draft.add(BEAR)
    deck = read_deck_file(path, LOOKUP)
    assert (deck.format, deck.name, held(deck)) == (format, "A", [("main", 2, WOLF, True), ("main", 1, BEAR, False)])


@pytest.mark.parametrize("text", ["2 Wolf\n", "count,name,price\n3,Wolf,9\n"])
def test_an_edit_that_fails_or_would_lose_something_changes_nothing(tmp_path, text):
    path = tmp_path / "deck.txt"
    path.write_text(text)
    with pytest.raises(FcbError, match=r"only 2|price"), editing(path, LOOKUP) as draft:
        draft.add(ANT)
        draft.remove("Wolf", 3)
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])


def test_edits_made_at_once_all_count(tmp_path):
    pytest.importorskip("fcntl")
    path = tmp_path / "deck.txt"
    path.write_text("1 Ant\n")

    def add(_):
        with editing(path, LOOKUP) as draft:
            draft.add(ANT)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(8)))
    assert path.read_text() == "9 Ant\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["slumber"], [(None, BEAR)]),
        (["wolf"], [(None, WOLF)]),
        (["3", "slumbering", "bear"], [(3, BEAR)]),
        (["bear", "3"], [(3, BEAR)]),
        (["2", "owl's", "eye", "4x", "bear"], [(2, OWL), (4, BEAR)]),
        (["2 bear", "Ant"], [(2, BEAR), (None, ANT)]),
        (["2 Axe WD01/0015EN"], [(2, AXES[1])]),
    ],
)
def test_cards_on_a_command_line(words, expected):
    assert [(request.count, request.card) for request in requests(words, LOOKUP)] == expected


@pytest.mark.parametrize(("words", "message"), [(["dron"], "2 names"), (["Krakn"], "Kraken"), (["0", "Ant"], "count")])
def test_unclear_cards_on_a_command_line(words, message):
    with pytest.raises(FcbError, match=message):
        requests(words, LOOKUP)


def test_a_flag_may_leave_off_its_world():
    assert choose_flag("wood", LOOKUP) == WOOD


def test_the_standing():
    assert check(listed("4 Wolf", size=48)).standing() == "48 of 51; no buddy"
    assert check(listed("Buddy: Wolf", "3 Twin")).standing() == "51 of 51; too many Twin"
    assert check(listed("Buddy: Wolf")).standing() == "51 of 51; legal under basic"


def test_differences_ignore_how_a_list_is_written():
    a = read("Flag: Wood World\nBuddy: Wolf\n3 Wolf\n2 Ant")
    assert differences(a, read("ant x1\n4 Wulf (buddy)\n1 Wood World\nAnt")) == []
    assert differences(a, read("Flag: Wood World\n4 Wolf\n1 Ant\nSideboard\n1 Ant")) == [
        Difference("buddy", "Wolf", 1, 0),
        Difference("main", "Ant", 2, 1),
        Difference("sideboard", "Ant", 0, 1),
    ]

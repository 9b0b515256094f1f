"""Decks of 2017 and after, from their lines to the deck that is played."""

import pytest

from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018, RULE_SETS
from fcbtool.decks.diff import Difference, differences
from fcbtool.decks.files.editing import Draft
from fcbtool.decks.files.reading import read_deck
from fcbtool.decks.files.restrictions import read_restrictions
from fcbtool.decks.files.writing import list_of, render
from fcbtool.decks.lookup import Lookup
from fcbtool.decks.stats import deck_stats
from fcbtool.decks.validation.legality import Restriction, is_legal
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.versions import aligned, changes
from fcbtool.lab.running.packing import Packer, unpack
from tests.decks.cards import CARDS, DAWN, DUSK, LOOKUP, LOST, VOID, card, check, held, listed, read
from tests.real_decks import later_reports


def lost_deck(*counts):
    return "Lost Deck\n" + "".join(f"{count} {husk.name}\n" for count, husk in zip(counts, LOST, strict=False))


THIRTY = lost_deck(4, 4, 4, 4, 4, 4, 4, 2)
DIALS = "Extra flag: Dial I\nExtra flag: Dial II"
WHOLE = listed(DIALS, "Buddy: Wolf", "2 Void", flag="Hub") + THIRTY + "Sideboard\n2 Wolf\n"
PAIR = listed("Buddy: Dawn", "Buddy: Dusk", "3 Dawn", "3 Dusk", "2 Void", size=52) + THIRTY


def codes(text, rules=OFFICIAL_2018, **options):
    report = check(text, rules, **options)
    if report.valid and not options.get("counts_only"):
        assert is_legal(report.playable(), rules, options.get("restricted", ()))
    return [problem.code for problem in report.problems]


def test_ruling_l1_a_belost_flag_cannot_start():
    [problem] = check(listed("Buddy: Wolf", flag="Void"), OFFICIAL_2018).problems
    assert (problem.code, problem.suggestion) == ("flag-count", "Wood World") and "`1 Void`" in problem.message


@pytest.mark.parametrize(
    ("lost", "expected"),
    [
        (THIRTY, []),
        (lost_deck(4, 4, 4, 4, 4, 4, 4, 1), ["lost-deck"]),
        (lost_deck(4, 4, 4, 4, 4, 4, 4, 3), ["lost-deck"]),
        (lost_deck(5, 4, 4, 4, 4, 4, 4, 1), ["too-many-copies"]),
        (lost_deck(4, 4, 4, 4, 4, 4, 4) + "2 Cub", ["lost-deck"]),
        ("", ["lost-deck"]),
    ],
)
def test_ruling_l2_the_lost_deck_is_thirty_lost_cards_and_four_of_a_name(lost, expected):
    assert codes(listed("Buddy: Wolf", "2 Void") + lost) == expected


def test_lost_cards_need_their_flag_and_stay_out_of_the_deck():
    assert codes(listed("Buddy: Wolf") + THIRTY) == ["lost-deck"]
    assert codes(listed("Buddy: Wolf", "3 Void") + THIRTY) == ["too-many-copies"]
    assert codes(listed("Buddy: Wolf", "1 Husk A", flag="The Pack")) == ["lost-deck"]
    assert codes(listed("Buddy: Husk A")) == ["buddy"]
    assert codes(listed("Buddy: Husk A", "1 Void") + THIRTY) == []


@pytest.mark.parametrize("rules", RULE_SETS.values())
def test_ruling_l30_four_of_a_dragod_under_a_foreign_flag(rules):
    assert codes(listed("Buddy: Wolf", "4 Deity"), rules) == []


def test_ruling_l32_an_item_is_a_buddy_only_if_it_says_so():
    assert check(listed("Buddy: Crown")).playable().buddy.name == "Crown"
    assert codes(listed("Buddy: WD01/0013EN")) == ["buddy"]


@pytest.mark.parametrize("line", ["1 Common Sense", "1 Kraken", "1 Deity", "1 Wolf", "Sideboard\n1 Common Sense"])
def test_ruling_l46_a_collaboration_holds_only_its_title(line):
    idols = "Flag: Moon Idols\nBuddy: Singer\n50 Singer\n"
    assert codes(idols) == []
    assert [(p.severity, p.code) for p in check(idols + line, OFFICIAL_2018).problems] == [("error", "foreign-card")]


def test_no_other_deck_holds_a_collaborations_card():
    assert codes(listed("Buddy: Wolf", "1 Singer", flag="The Pack")) == ["foreign-card"]


def test_ruling_l48_a_limit_counts_the_sideboard_under_its_flag():
    restricted = [Restriction("Wolf", 1, "The Pack")]
    lines = "Buddy: Ant", "1 Wolf", "Sideboard", "1 Wolf"
    assert codes(listed(*lines, flag="The Pack"), restricted=restricted) == ["restricted"]
    assert codes(listed(*lines[:2], flag="The Pack"), restricted=restricted) == []
    assert codes(listed(*lines), restricted=restricted) == []


@pytest.mark.parametrize("name", ["Wolf", "Hub", "Dial I", "Husk A"])
def test_a_ban_reaches_every_part_of_a_deck(name):
    text = WHOLE.partition("Sideboard")[0]
    assert codes(text, restricted=[Restriction(name, 0)]) == ["restricted"]
    assert not is_legal(check(text).playable(), OFFICIAL_2018, [Restriction(name, 0)])


@pytest.mark.parametrize(
    ("lines", "size", "rules", "expected"),
    [
        ("Buddy: Dawn\nBuddy: Dusk\n4 Dawn\n4 Dusk", 52, OFFICIAL_2018, []),
        ("Buddy: Dawn\nBuddy: Dusk", 52, BASIC, []),
        ("Buddy: Dawn\nBuddy: Dusk", 51, OFFICIAL_2018, ["deck-size"]),
        ("Buddy: Dusk\nBuddy: Dawn\nBuddy: Noon", 53, BASIC, []),
        ("Buddies: Dawn & Dusk", 52, BASIC, []),
        ("Buddies\nDawn\nDusk\n2 Wolf", 52, BASIC, []),
        ("4 Dawn (buddy)\n4 Dusk (buddy)", 52, BASIC, []),
        ("Buddy: Dawn", 51, BASIC, ["buddy-partner"]),
        ("Buddy: Dawn\nBuddy: Dusk\nBuddy: Wolf", 52, BASIC, ["buddy"]),
        ("Buddy: Mimic\n4 Tidal Wave", 51, BASIC, []),
        ("Buddy: Wolf\n1 Mimic\n4 Tidal Wave", 51, BASIC, ["unusable-card"]),
    ],
)
def test_buddies(lines, size, rules, expected):
    assert codes(listed(lines, size=size), rules) == expected


@pytest.mark.parametrize(
    ("flag", "lines", "expected"),
    [
        ("Hub", DIALS, []),
        ("Hub", "Extra flags\nDial I\nDial II\n1 Wolf", []),
        ("Hub", "1 Dial I\n1 Dial II", []),
        ("Hub", "Extra flag: Dial I", ["flag-count"]),
        ("Hub", DIALS + "\nExtra flag: Dial I", ["flag-count"]),
        ("The Pack", "Extra flag: Deep Pack", []),
        ("The Pack", "Extra flag: Sea World", ["flag-count"]),
        ("The Pack", "Extra flag: Wolf", ["flag-count"]),
        ("The Pack", "4 Last Pack", []),
        ("The Pack", "5 Last Pack", ["too-many-copies"]),
        ("Wood World", "Extra flag: Deep Pack", ["flag-count"]),
        ("Wood World", "1 Last Pack", ["flag-count"]),
    ],
)
def test_extra_flags_and_flags_in_the_deck(flag, lines, expected):
    assert codes(listed("Buddy: Wolf", lines, flag=flag), BASIC) == expected


def test_each_part_reaches_the_game_and_its_workers():
    report = check(WHOLE)
    deck, pair = report.playable(), check(PAIR).playable()
    assert [report.as_json()[key] for key in ("cards", "lost_deck", "extra_flags")] == [51, 30, ["Dial I", "Dial II"]]
    assert [flag.name for flag in deck.extra_flags] == ["Dial I", "Dial II", "Hub Awake"]
    assert (len(deck.cards), deck.cards.count(VOID), len(deck.lost_deck)) == (50, 2, 30)
    assert (pair.buddies, len(pair.cards)) == ([DAWN, DUSK], 50)
    for one in (deck, pair):
        assert unpack(Packer().deck(one)) == one
        assert check(render(list_of(one))).playable() == one
        assert changes(one, aligned(one, deck)[0]) == []
    assert {change.place for change in changes(deck, pair)} == {"flag", "extra flag", "buddy", "deck"}


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize("text", [WHOLE, PAIR])
def test_each_format_reads_back(text, format):
    again = read(render(read(text), format))
    assert (sorted(map(repr, held(again))), again.remarks) == (sorted(map(repr, held(read(text)))), [])


def test_differences_and_statistics():
    other = read(WHOLE.replace("2 Husk H", "1 Husk H").replace("Extra flag: Dial II\n", ""))
    expected = [Difference("extra flag", "Dial II", 1, 0), Difference("second", "Husk H", 2, 1)]
    assert differences(read(WHOLE), other) == expected
    stats = deck_stats(read(PAIR))
    assert (stats.cards, stats.types["Flag"], stats.types["Monster"], stats.lost_deck) == (52, 2, 50, {"Monster": 30})


def test_an_edit_puts_each_card_where_it_belongs():
    draft = Draft(read("# mine\n1 Ant\nSideboard\n1 Cub"), LOOKUP)
    draft.set_flag(LOOKUP.find("Hub"))
    draft.set_buddy(DAWN)
    draft.add_companions()
    draft.add(LOST[0], 4)
    draft.add(VOID, 2)
    draft.remove("Husk A")
    rest = "1 Ant\n2 Void\nSideboard\n1 Cub\nLost Deck\n3 Husk A\n"
    assert draft.text() == f"# mine\nFlag: Hub\n{DIALS}\nBuddy: Dawn\nBuddy: Dusk\n{rest}"
    draft.set_flag(LOOKUP.find("Wood World"))
    draft.set_buddy(LOOKUP.find("Crown"))
    assert draft.text() == f"# mine\nFlag: Wood World\nBuddy: Crown\n{rest}"


def test_fix_adds_the_lines_that_a_flag_or_buddy_calls_for():
    draft = Draft(read("Flag: Hub\nBuddy: Dawn"), LOOKUP)
    draft.fix(BASIC)
    assert draft.text() == f"Flag: Hub\n{DIALS}\nBuddy: Dawn\nBuddy: Dusk\n"


def test_of_namesakes_the_one_that_the_flag_can_use_is_meant():
    sea, wood = card("Switch", world="Sea World"), card("Switch")
    deck = read_deck("Flag: Wood World\n2 Switch", Lookup.of([*CARDS, sea, wood]))
    assert (deck.entries[1].card, deck.remarks) == (wood, [])


@pytest.mark.parametrize(
    "text",
    [
        'card,copies,flag\nwulf,1,The Pack / wood\n"Owl\'s Eye, ""Watcher""",0,\n',
        "\ufeffSpring list\r\n\r\nFlag;Card Name;Limit\r\nthe pack;PR/0007EN;1,0\r\nWood World;Wolf;1\r\n;;\r\n"
        "all;Owls Eye Watcher;banned\r\n",
    ],
)
def test_a_restricted_list_as_people_save_it(tmp_path, text):
    (tmp_path / "limits.csv").write_bytes(text.encode())
    rows = [("Wolf", 1, "The Pack"), ("Wolf", 1, "Wood World"), ('Owl\'s Eye, "Watcher"', 0, None)]
    assert read_restrictions(tmp_path / "limits.csv", LOOKUP) == ([Restriction(*row) for row in rows], [])


def test_a_restricted_list_with_no_rows_is_told(tmp_path):
    (tmp_path / "limits.csv").write_text("card,copies,flag\n")
    found, (warning,) = read_restrictions(tmp_path / "limits.csv", LOOKUP)
    assert not found and "limits nothing" in warning


def test_a_typo_in_a_restricted_list_is_told(tmp_path):
    (tmp_path / "limits.csv").write_text("card,copies,flag\nKrakn,1,\nWolf,1,Wood Wrold\n")
    first, second = read_restrictions(tmp_path / "limits.csv", LOOKUP)[1]
    assert "line 2" in first and '"Kraken"' in first and "line 3" in second and '"Wood World"' in second


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 Wolf\n", "card,copies,flag"),
        ("card,copies,flag\nWolf,,\n", "line 2"),
        ("card,copies,flag\nWolf,-1,\n", "line 2"),
        ("card,copies,flag\nOwl's Eye, Watcher,1\n", "double quotes"),
        ("card,copies\n,1\n", "names no card"),
    ],
)
def test_a_bad_restricted_list_is_refused(tmp_path, text, words):
    (tmp_path / "limits.csv").write_text(text)
    with pytest.raises(FcbError, match=words):
        read_restrictions(tmp_path / "limits.csv", LOOKUP)


def test_the_later_real_lists_are_legal_and_can_use_their_cards(shared):
    reports = later_reports().values()
    told = {
        p.message for report in reports for p in report.problems if p.code not in ("unsupported-text", "doubtful-card")
    }
    assert (len(reports), told) == (175, set())
    assert all(is_legal(report.playable(), report.rules) for report in reports)

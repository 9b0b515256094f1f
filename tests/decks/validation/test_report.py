import pytest

from fcbtool.abilities.tree import ANY_NUMBER
from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014, OFFICIAL_2018, RULE_SETS
from fcbtool.decks.files.reading import read_deck_file
from fcbtool.decks.files.shelf import files_in
from fcbtool.decks.validation.legality import is_legal, room_for
from fcbtool.decks.validation.report import validate
from fcbtool.errors import CheckFailed
from tests.decks.cards import ANT, BEAR, KRAKEN, LOOKUP, WOLF, WOOD, check, listed
from tests.real_decks import real_lookup

FIVE_WOLVES = listed("Buddy: Wolf", "4 Wolf")


def codes(report):
    return [problem.code for problem in report.problems]


def only_problem(report):
    [problem] = report.problems
    return problem


@pytest.mark.parametrize("rules", [OFFICIAL_2014, OFFICIAL_2018])
def test_ruling_86_the_official_sets_allow_four_copies_and_the_buddy(rules):
    report = check(FIVE_WOLVES, rules)
    assert report.problems == ()
    assert is_legal(report.playable(), rules)


@pytest.mark.parametrize("rules", RULE_SETS.values())
def test_ruling_87_two_of_one_omni_lord_under_a_foreign_flag(rules):
    problem = only_problem(check(listed("Buddy: Wolf", "2 Kraken"), rules))
    assert (problem.code, problem.card, problem.line) == ("too-many-copies", "Kraken", 3)
    assert check(listed("Buddy: Wolf", "1 Kraken"), rules).problems == ()


def test_ruling_90_basic_counts_the_buddy_and_says_what_allows_it():
    problem = only_problem(check(FIVE_WOLVES))
    assert (problem.code, problem.card, problem.line) == ("too-many-copies", "Wolf", 3)
    assert "official-2014, official-2018) allow it" in problem.message
    assert not is_legal(check(FIVE_WOLVES, OFFICIAL_2014).playable(), BASIC)


def test_an_omni_lord_is_limited_except_under_its_own_world():
    assert check(listed("Buddy: Wolf", "4 Wood Lord")).valid
    assert codes(check(listed("Buddy: Wolf", "2 Wood Lord", flag="The Pack"))) == ["too-many-copies"]


@pytest.mark.parametrize(
    ("legal", "one_more"),
    [
        ("2 Twin", "3 Twin"),
        ("6 Cub", "7 Cub"),
        ("2 Wolf\n2 Wolf in Summer", "3 Wolf\n2 Wolf in Summer"),
        ("1 wolf\n1 Wulf\n2 PR/0007EN", "2 wolf\n1 Wulf\n2 PR/0007EN"),
        ("2 WD01/0013EN\n2 WD01/0015EN", "3 WD01/0013EN\n2 WD01/0015EN"),
        ("3 Wolf\nSideboard\n1 Wolf", "3 Wolf\nSideboard\n2 Wolf"),
    ],
)
def test_limits_from_text_and_across_printings_spellings_and_the_sideboard(legal, one_more):
    assert check(listed("Buddy: Ant", legal)).problems == ()
    problem = only_problem(check(listed("Buddy: Ant", one_more)))
    assert problem.code == "too-many-copies" and problem.message.endswith("Remove 1.")


@pytest.mark.parametrize(("size", "basic", "official"), [(50, False, False), (51, True, True), (55, False, True)])
def test_deck_size(size, basic, official):
    text = listed("Buddy: Wolf", size=size)
    assert (check(text).valid, check(text, OFFICIAL_2014).valid) == (basic, official)
    assert any("official-2014" in problem.message for problem in check(text).problems) == (official and not basic)


def test_the_sideboard_holds_ten_and_is_not_played():
    report = check(listed("Buddy: Wolf", "Sideboard", "10 Ant"))
    assert (report.as_json()["cards"], len(report.playable().cards)) == (51, 50)
    assert codes(check(listed("Buddy: Wolf", "Sideboard", "11 Ant"))) == ["sideboard-size"]


@pytest.mark.parametrize(
    ("lines", "size", "rules", "advice"),
    [
        (["Buddy: Wolf", "4 Wolf"], 52, BASIC, "`4 Wolf (buddy)`"),
        (["3 Wolf (buddy)"], 50, BASIC, "`Buddy: Wolf`"),
        (["4 Wolf (buddy)"], 50, OFFICIAL_2014, "`Buddy: Wolf`"),
        (["3 Wolf"], 50, BASIC, "`Buddy: NAME`"),
        (["5 Wolf"], 51, OFFICIAL_2014, "`5 Wolf (buddy)`"),
    ],
)
def test_the_other_reading_is_named_but_never_taken(lines, size, rules, advice):
    report = check(listed(*lines, size=size), rules)
    assert not report.valid and advice in report.errors[0].message


def test_a_reading_that_is_illegal_too_is_not_named():
    assert "makes it legal" not in only_problem(check(listed("4 Wolf (buddy)", size=50))).message


def test_with_no_buddy_the_warning_names_the_monster_set_aside():
    report = check(listed("4 Wolf"))
    deck = report.playable()
    assert (report.as_json()["buddy"], only_problem(report).card) == (None, "Ant")
    assert (deck.buddy, deck.cards.count(ANT), len(deck.cards)) == (ANT, 46, 50)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Buddy: Eel"], "cannot use"),
        (["Buddy: WD01/0013EN"], "does not say that it can be the buddy"),
        (["Buddy: Wolf", "Buddy: Twin"], "one buddy"),
        (["Buddy: Wolf", "2 Wolf (buddy)"], "twice"),
    ],
)
def test_illegal_buddies(lines, words):
    problem = only_problem(check(listed(*lines)))
    assert problem.code == "buddy" and words in problem.message


def test_a_missing_flag_names_the_one_that_fits():
    problem = only_problem(check(listed("Buddy: Slumbering Bear", "1 Kraken", flag=None)))
    assert (problem.code, problem.suggestion) == ("flag-count", "Wood World")


@pytest.mark.parametrize("text", [listed("Buddy: Wolf", "1 Sea World"), listed("Buddy: Wolf", flag="Wolf")])
def test_not_exactly_one_flag(text):
    assert codes(check(text)) == ["flag-count"]


def test_unusable_cards_and_unread_text_are_only_warnings():
    report = check(listed("Buddy: Wolf", "2 Eel", "2 Wanderer", "1 Riddle", "1 Eel"))
    assert report.valid
    assert [(p.code, p.card, p.line) for p in report.problems] == [
        ("unusable-card", "Eel", 3),
        ("unsupported-text", "Riddle", 5),
    ]


def test_an_attribute_flag_uses_cards_by_attribute():
    assert only_problem(check(listed("Buddy: Wolf", "1 Twin", flag="The Pack"))).card == "Twin"


def test_every_problem_at_once():
    report = check("Buddy: Axe WD01/0013EN\n5 Wolf\n2 Slumbring Bear\nSideboard\n11 Ant")
    expected = {"flag-count", "deck-size", "buddy", "too-many-copies", "unknown-card", "sideboard-size"}
    assert (set(codes(report)), report.as_json()["cards"]) == (expected, 8)
    with pytest.raises(CheckFailed, match=r'line 3: .* Did you mean "Slumbering Bear"\?'):
        report.playable()


def test_a_name_and_a_number_that_disagree_are_not_guessed_at():
    problem = only_problem(check(listed("Buddy: Ant", "2 Wolf WD01/0002EN")))
    assert problem.code == "unknown-card" and "Slumbering Bear" in problem.message and problem.mend is None


def test_an_unmarked_sideboard():
    text = listed("Buddy: Wolf") + "4 Cub\n2 Twin\n4 Drone\n"
    problem = only_problem(check(text, OFFICIAL_2014))
    assert (problem.severity, problem.code, problem.line) == ("warning", "unmarked-sideboard", 4)
    assert check(listed("Buddy: Wolf") + "2 Twin\n", OFFICIAL_2014).problems == ()
    assert codes(check(listed("Buddy: Wolf") + "// spares\n2 Twin\n", OFFICIAL_2014)) == ["unmarked-sideboard"]


def test_counts_only_goes_by_the_names_as_typed():
    fillers = "".join(f"4 Stranger {letter}\n" for letter in "ABCDEFGHIJKL")
    assert check(f"1 Moon World\nBuddy: Hare\n2 Hare\n{fillers}", counts_only=True).problems == ()
    assert codes(check(f"Buddy: Hare\n3 stranger a\n{fillers}", counts_only=True)) == [
        "flag-count",
        "deck-size",
        "too-many-copies",
    ]


def test_room_for_more_copies():
    deck = Deck("Wolves", WOOD, WOLF, (WOLF, WOLF, KRAKEN))
    summer = LOOKUP.find("Wolf in Summer")
    cards = (WOLF, summer, BEAR, KRAKEN, ANT, WOOD)
    assert [room_for(deck, card, BASIC) for card in cards] == [1, 1, 4, 0, ANY_NUMBER, 0]
    assert room_for(deck, WOLF, OFFICIAL_2014) == 2
    assert room_for(Deck("Summer", WOOD, BEAR, (summer,) * 3), WOLF, BASIC) == 1


def real_report(path, rules=OFFICIAL_2014):
    return validate(read_deck_file(path, real_lookup()), rules, real_lookup())


def test_the_thirty_real_lists_are_legal_and_eighteen_only_officially(shared):
    paths = files_in(shared / "decks")
    reports = [real_report(path) for path in paths]
    assert [report.refusal() for report in reports if not report.valid] == []
    assert {code for report in reports for code in codes(report)} <= {"unsupported-text"}
    basic = [real_report(path, BASIC).valid for path in paths]
    assert (len(basic), basic.count(False)) == (30, 18)
    assert [is_legal(report.playable(), BASIC) for report in reports] == basic


def test_a_typed_list_with_a_typo(shared):
    [error] = real_report(shared / "decks/typed/player-2017-skull-warriors.txt").errors
    assert (error.code, error.line) == ("unknown-card", 25)
    assert error.card.replace("Toruble", "Trouble") in error.message


def test_a_typed_list_with_no_flag_and_an_unmarked_sideboard(shared):
    report = real_report(shared / "decks/typed/player-2015-adil-diablos.txt")
    [error] = report.errors
    assert error.code == "flag-count" and "`Flag: Ancient World`" in error.message
    assert any("last 10 cards" in p.message and "sideboard" in p.message for p in report.problems)

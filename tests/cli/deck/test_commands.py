import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from fcbtool.catalog.store import Catalog
from fcbtool.cli.deck.loading import load_decks, starter_decks
from fcbtool.cli.main import run
from fcbtool.errors import CheckFailed, FcbError

SPELLS = ["Cinder Shield", "Quench", "Fan the Coals", "White Heat", "Searing Lunge"]
MONSTERS = ["Kiln Whelp", "Flint Runner", "Bellows Keeper", "Spark Newt", "Slagjaw Dragon", "Twinflame Dragon"]
LEGAL = "Flag: Ember World\nBuddy: Ashwing Drake\n2 Ashwing Drake\n4 Magma Pike\n" + "".join(
    f"4 {name}\n" for name in SPELLS + MONSTERS
)


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    path = tmp_path_factory.mktemp("decks") / "catalog.db"
    Catalog(path).close()
    return path


@pytest.fixture
def deck(database, tmp_path, monkeypatch, capsys):
    """Runs `fcb deck ...` in an empty folder that holds legal.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FCB_DECKS", str(tmp_path / "mine"))
    monkeypatch.setenv("FCB_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FCB_RULES", raising=False)
    write("legal.txt", LEGAL)

    def command(*args):
        capsys.readouterr()
        return Result(run(["--db", str(database), "deck", *args]), *capsys.readouterr())

    return command


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_validate_reports_in_the_promised_form(deck):
    result = deck("validate", write("rush.txt", LEGAL + "1 Quench\n"), "--json")
    report = result.json
    assert result.code == 1
    assert {key: report[key] for key in ("deck", "rules", "valid", "flag", "buddy", "cards")} == {
        "deck": "rush", "rules": "basic", "valid": False, "flag": "Ember World", "buddy": "Ashwing Drake", "cards": 52,
    }  # fmt: skip
    assert [(p["severity"], p["code"], p["card"], p["line"]) for p in report["problems"]] == [
        ("error", "deck-size", None, None),
        ("error", "too-many-copies", "Quench", 16),
    ]


def test_validate_with_no_deck_checks_the_users_folder_or_else_the_starters(deck):
    assert [report["valid"] for report in deck("validate", "--json").json] == [True] * 4
    write("mine/one.txt", LEGAL)
    assert [report["deck"] for report in deck("validate", "--json").json] == ["one"]


def test_an_unreadable_file_does_not_hide_the_others(deck):
    result = deck("validate", write("bad.txt", "\0\0\1"), "legal.txt", "--json")
    assert (result.code, [report["deck"] for report in result.json]) == (2, ["legal"])
    assert "bad.txt" in result.err


def test_the_rule_set_is_the_option_then_the_line_then_the_variable(deck, monkeypatch):
    monkeypatch.setenv("FCB_RULES", "official-2018")
    stated = write("stated.txt", "Rules: Official 2014\n" + LEGAL)
    asked = (["legal.txt"], [stated], [stated, "--rules", "basic"])
    assert [deck("validate", *args, "--json").json["rules"] for args in asked] == [
        "official-2018",
        "official-2014",
        "basic",
    ]
    assert deck("validate", stated, "--rules", "modern").code == 2


def test_a_deck_on_standard_input(deck, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LEGAL.encode("utf-16"))))
    assert deck("validate", "-", "--json").json["valid"]


def test_a_typo_changes_only_with_fix_and_is_shown(deck):
    typo = write("typo.txt", LEGAL.replace("Kiln Whelp", "Kiln Whlep"))
    assert deck("validate", typo).code == 1 and "Whlep" in Path(typo).read_text()
    result = deck("validate", typo, "--fix")
    assert (result.code, Path(typo).read_text()) == (0, LEGAL)
    assert '"Kiln Whlep" is now "Kiln Whelp"' in result.out


def test_users_text_is_never_markup(deck):
    name = write("odd.txt", "Name: [bold]x[/red] :smile:\n" + LEGAL + "1 [/]Nobody\n")
    for command in ("validate", "show", "stats"):
        assert "[bold]x[/red] :smile:" in deck(command, name).out


def test_building_a_deck_without_an_editor(deck):
    assert deck("new", "My Drakes", "--flag", "ember").out.endswith("My Drakes: 0 of 51; no buddy\n")
    assert deck("add", "my drakes", "4", "cinder", "2", "quench").out.endswith("6 of 51; no buddy\n")
    assert deck("add", "my-drakes", "--buddy", "ashwing").out.endswith("7 of 51\n")
    assert deck("remove", "My Drakes", "cinder", "--count", "3").out.endswith("4 of 51\n")
    assert Path("mine/my-drakes.txt").read_text() == (
        "Name: My Drakes\nFlag: Ember World\nBuddy: Ashwing Drake\n1 Cinder Shield\n2 Quench\n"
    )
    assert deck("generate", "--from", "my drakes", "--output", "mine/my-drakes.txt", "--seed", "1").code == 0
    [mine, *starters] = deck("list", "--json").json
    assert (mine["name"], mine["valid"], len(starters)) == ("My Drakes", True, 4)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["new", "legal.txt"], "already exists"),
        (["add", "legal.txt", "Quench", "dragon"], "No card is named"),
        (["add", "legal.txt", "dragon"], "Type more"),
        (["add", "legal.txt", "Squall World"], "--flag"),
        (["add", "legal.txt", "--buddy", "Quench"], "not a monster"),
        (["add", "ember rush", "Quench"], "Copy it first"),
        (["remove", "legal.txt", "5", "Quench"], "only 4"),
        (["remove", "legal.txt", "Soot Lancer"], "No card in the deck"),
        (["show", "legal"], "legal.txt"),
        (["generate"], "--flag"),
        (["generate", "--flag", "ember", "--pool", "dragon", "-o", "legal.txt"], "too few"),
        (["generate", "--flag", "ember", "--buddy", "Old Ironbark"], "cannot"),
        (["odds", "legal.txt", "quench", "--at-least", "1", "--at-least", "2"], "--at-least"),
    ],
)
def test_refusals_change_nothing(deck, args, words):
    result = deck(*args)
    assert result.code == (1 if words == "cannot" else 2) and words in result.err
    assert Path("legal.txt").read_text() == LEGAL


@pytest.mark.parametrize("ending", ["txt", "csv", "json"])
def test_an_exported_deck_is_the_same_deck(deck, ending):
    assert deck("export", "Ember Rush", "--output", f"copy.{ending}").code == 0
    assert deck("diff", "Ember Rush", f"copy.{ending}", "--json").json == {
        "a": "Ember Rush",
        "b": "Ember Rush",
        "changes": [],
    }


@pytest.mark.parametrize("format", ["json", "csv"])
def test_what_show_prints_reads_back(deck, format):
    shown = write(f"shown.{format}", deck("show", "legal.txt", "--format", format).out)
    assert deck("validate", shown, "--json").json["problems"] == []
    assert deck("diff", "legal.txt", shown, "--json").json["changes"] == []


def test_odds_of_four_copies_on_the_first_turn(deck):
    assert (
        round(deck("odds", "legal.txt", "cinder", "shield", "--turn", "1", "--json").json["probability"], 4) == 0.4105
    )
    assert "41.05%" in deck("odds", "legal.txt", "quench", "--turn", "1").out


def test_odds_of_two_things_at_once_and_without_the_buddy(deck):
    both = deck("odds", "legal.txt", "type:item", "--and", "does:shield", "--turn", "0", "--json").json
    assert both["probability"] == pytest.approx(1 - (2 * 9_366_819 - 5_245_786) / 15_890_700)  # C(46, 42, 50; 6)
    assert deck("odds", "legal.txt", "ashwing", "--json").json["queries"][0]["copies"] == 2


def test_an_unfinished_deck_gets_its_figures_and_exit_1(deck):
    short = write("short.txt", LEGAL.replace("4 Magma Pike\n", ""))
    for args in (["odds", short, "quench"], ["stats", short], ["draw", short]):
        result = deck(*args, "--json")
        assert (result.code, result.json["deck"]) == (1, "short") and "Add 4" in result.err


def test_draw_repeats_with_its_seed(deck):
    first = deck("draw", "legal.txt", "--hands", "3", "--json").json
    assert [len(deal["hand"]) for deal in first["hands"]] == [6, 6, 6]
    assert deck("draw", "legal.txt", "--hands", "3", "--seed", str(first["seed"]), "--json").json == first


def test_stats_are_charted(deck):
    stats = deck("stats", "legal.txt", "--json").json
    assert (stats["types"]["Monster"], stats["roles"]) == (27, {"shields": 4, "removal": 4, "draw": 4})
    assert "  Monster         27 █" in deck("stats", "legal.txt").out


def test_generate_keeps_to_its_pool_buddy_and_seed(deck):
    args = ["generate", "--flag", "Ember World", "--buddy", "kiln", "--pool", "not level=3", "--seed", "4"]
    assert deck(*args, "--output", "made.txt").code == 0
    shown = deck("show", "made.txt", "--json").json
    assert (shown["valid"], shown["buddy"]) == (True, "Kiln Whelp")
    assert all(card["level"] != 3 for card in shown["cards"])
    assert Path("made.txt").read_text() == "Name: made\n" + deck(*args).out


def test_decks_that_play_each_other_are_legal_and_agree_on_the_rules(deck, database):
    old, new = (write(f"pool/{year}.txt", f"Rules: official-{year}\n{LEGAL}") for year in (2014, 2018))
    with Catalog(database) as catalog:
        own, against, rules = load_decks([old], starter_decks(), catalog=catalog)
        assert (len(own[0].cards), len(against), rules.name) == (50, 4, "official-2014")
        assert len(load_decks([], ["pool"], "basic", catalog)[1]) == 2
        with pytest.raises(FcbError, match="disagree"):
            load_decks([old, new], catalog=catalog)
        with pytest.raises(CheckFailed, match=r"five\.txt, line 16: There are 5 copies"):
            load_decks([old, write("five.txt", LEGAL + "1 Quench\n")], catalog=catalog)

"""The lab's commands as a user types them."""

import csv
import html
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from fcbtool.cli.main import run
from fcbtool.decks.files.shelf import locate


@pytest.fixture
def fcb(starter_catalog, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, value in {"FCB_DB": starter_catalog, "FCB_DECKS": str(tmp_path / "none"), "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("FCB_RULES", raising=False)
    shutil.copy(locate("ember-rush"), "mine.txt")

    def call(line, code=0):
        """What it printed: the result, or for a failure the message."""
        returned = run(shlex.split(line))
        printed = capsys.readouterr()
        assert returned == code, printed.err
        assert "bug" not in printed.err
        return printed.err if code else printed.out

    return call


@pytest.fixture
def odd_card(fcb, starter_catalog, monkeypatch):
    """odd.txt is mine.txt with a card that is not understood."""
    monkeypatch.setenv("FCB_DB", shutil.copy(starter_catalog, "own.db"))
    Path("cards.csv").write_text("name,type,world,text\nOdd [red]Spell,Spell,Ember World,Juggle three moons.\n")
    fcb("card import cards.csv")
    text = Path("mine.txt").read_text().replace("Name: Ember Rush", "Name: Odd")
    Path("odd.txt").write_text(re.sub(r"(?m)^(\d) Cinder Shield", r"\1 Odd [red]Spell", text))


def test_simulate_with_no_decks_has_the_promised_keys(fcb):
    result = json.loads(fcb("simulate --games 5 --seed 7 --json --policy-b random"))
    assert {"draws", "unfinished", "first_player_wins", "mean_turns", "endings", "seconds"} < set(result)
    assert (result["games"], result["seed"], result["rules"]) == (5, 7, "basic")
    assert [(side["policy"], side["went_first"], side["ignored"]) for side in result["decks"]] == [
        ("expert", 3, []), ("random", 2, []),
    ]  # fmt: skip


def test_one_deck_meets_the_starters_or_those_named(fcb):
    assert len(json.loads(fcb("simulate mine.txt --games 1 --json"))) == 4
    results = json.loads(fcb("simulate mine.txt --against bramble-siege mine.txt --games 1 --json"))
    assert [result["decks"][1]["name"] for result in results] == ["Bramble Siege", "Ember Rush"]
    assert isinstance(json.loads(fcb("simulate mine.txt --against mine.txt --games 1 --json")), list)


def test_the_printed_replay_tells_the_logged_game(fcb):
    shown = fcb("simulate mine.txt bramble-siege --games 1 --policy-a aggro --log games.jsonl")
    assert fcb(re.search(r"fcb (replay .*)", shown)[1]) == fcb("replay games.jsonl --game 0")


COMMANDS = [
    "simulate --games 4 --cards",
    "simulate mine.txt --games 2 --against bramble-siege --against mine.txt --cards",
    "tournament --games 2",
    "deck compare mine.txt bramble-siege --against mine.txt=2 --against mirage-famine --games 6 --no-align",
    "deck optimize mine.txt --against bramble-siege --pool world:ember --games 20 --keep quench",
    "card rate Quench --deck mine.txt --against mine.txt --games 4 --peers 1 --vary gauge=1",
]


@pytest.mark.parametrize("line", COMMANDS)
def test_results_fit_the_terminal_and_come_as_csv(fcb, line):
    shown = fcb(f"{line} --seed 12345")
    assert "seed 12345" in shown
    assert all(len(row) <= 80 for row in shown.splitlines() if not row.startswith("  fcb "))
    header, *rows = csv.reader(io.StringIO(fcb(f"{line} --format csv")))
    assert len(header) >= 5
    assert all(len(row) == len(header) for row in rows)


@pytest.mark.parametrize("line", COMMANDS[1:5])
def test_a_reports_command_repeats_its_run(fcb, line):
    def result(line):
        return re.sub(r'"seconds": .*', "", fcb(f"{line} --json"))

    first = result(f"{line.replace(' --cards', '')} --report report.html")
    command = re.search(r'<pre id="command">fcb (.*?)</pre>', Path("report.html").read_text(encoding="utf-8"))[1]
    assert result(html.unescape(command)) == first


def test_every_command_repeats_what_the_engine_cannot_play_and_strict_refuses_it(fcb, odd_card):
    for line in [
        "simulate mine.txt odd.txt --games 1",
        "tournament mine.txt odd.txt --games 1",
        "deck compare mine.txt mine.txt --against odd.txt --games 1",
        "deck optimize mine.txt --against odd.txt --games 10",
        "card rate Quench --deck mine.txt --against odd.txt --games 1 --peers 0",
    ]:
        assert "Odd [red]Spell" in fcb(line)
        assert "Juggle three moons." in fcb(f"{line} --json")
        assert "Juggle three moons." in fcb(f"{line} --strict", 1)


def test_an_illegal_deck_is_refused_with_validations_messages(fcb):
    Path("big.txt").write_text(Path("mine.txt").read_text() + "4 Cinder Shield\n")
    for line in (
        "simulate big.txt",
        "tournament big.txt mine.txt",
        "deck compare mine.txt big.txt",
        "deck optimize big.txt",
    ):
        assert "Cinder Shield" in fcb(line, 1)


def test_optimize_writes_a_legal_deck_and_leaves_its_input(fcb):
    original = Path("mine.txt").read_bytes()
    Path("box.txt").write_text("4 Quench\n2 No Such Card\n")
    result = json.loads(fcb("deck optimize mine.txt --pool box.txt --seconds 0.2 --output new.txt --json"))
    assert (result["pool"], result["output"]) == (1, "new.txt")
    assert Path("mine.txt").read_bytes() == original
    fcb("deck validate new.txt")


def test_weights_in_a_tournament_give_the_best_deck_against_that_field(fcb):
    line = "tournament --games 1 --policy passive --json mine.txt bramble-siege"
    assert json.loads(fcb(line))["against_field"] is None
    decks = json.loads(fcb(f"{line}=3 ./mine.txt=0"))["against_field"]["decks"]
    assert {row["name"]: row["weight"] for row in decks} == {"Ember Rush": 0, "Bramble Siege": 1}


def test_real_practice_reaches_compare_and_its_report_repeats_it(fcb, monkeypatch, tmp_path):
    monkeypatch.setenv("FCB_CACHE", str(tmp_path / "cache"))
    line = "deck compare mine.txt bramble-siege --against mine.txt --games 2 --practice 1 --attempts 2 --report r.html"
    result = json.loads(fcb(f"{line} --json"))
    assert (result["attempts"], result["practice_allowance"] > 0) == (2, True)
    assert len(list(tmp_path.glob("cache/practice/*"))) == 4
    assert "--attempts 2" in Path("r.html").read_text(encoding="utf-8")


def test_optimize_keeps_to_the_decks_era_unless_told_otherwise(fcb, starter_catalog, monkeypatch):
    monkeypatch.setenv("FCB_DB", shutil.copy(starter_catalog, "own.db"))
    numbers = [f"BT01/00{n}" for n in range(10, 24)] + ["H-BT01/0001", "X-BT01/0001"]
    rows = [f"Ox {at},Monster,Ember World,1,1000,1,1000,{number}" for at, number in enumerate(numbers)]
    Path("cards.csv").write_text("\n".join(["name,type,world,level,power,atk,defense,number", *rows]))
    fcb("card import cards.csv")
    Path("old.txt").write_text(
        "Flag: Ember World\nBuddy: Ox 0\n2 Ox 0\n" + "".join(f"4 Ox {n}\n" for n in range(1, 13))
    )
    line = "deck optimize old.txt --against old.txt --games 10 --policy greedy"
    found = [json.loads(fcb(f"{line} {more} --json")) for more in ("", "--era Hundred", "--pool number:BT01")]
    assert [(result["era"], result["pool"]) for result in found] == [("first", 14), ("hundred", 15), (None, 16)]
    assert "no card newer than the era first" in fcb(line)
    assert "There is no era y" in fcb(f"{line} --era y", 2)


def test_a_policys_prints_stay_out_of_the_result(fcb):
    assert json.loads(fcb("simulate --games 2 --json --policy tests.lab.rogues:Chatty"))["games"] == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate mine.txt mine.txt mine.txt", "fcb tournament"),
        ("simulate --against mine.txt", "one deck of your own"),
        ("simulate --policy-a blanced", "Did you mean balanced"),
        ("simulate mine.txt --log ./mine.txt", "inputs"),
        ("simulate --log out --report out", "also --log"),
        ("simulate --log nowhere/games.jsonl", "folder that does not exist"),
        ("simulate --report .", "is a folder"),
        ("simulate --games 0 --log games.jsonl", "--games"),
        ("tournament mine.txt=0 bramble-siege=0", "Every weight is 0"),
        ("tournament mine.txt=-1 bramble-siege", "0 or more"),
        ("tournament mine.txt=lots bramble-siege", "not a number"),
        ("deck compare mine.txt mine.txt mine.txt", "one argument too many"),
        ("deck compare mine.txt mine.txt --against mine.txt=lots", "not a number"),
        ("deck optimize mine.txt --output mine.txt", "inputs"),
        ("deck optimize mine.txt --keep 'Acorn Page'", "Acorn Page"),
        ("deck optimize mine.txt --pool box.txt", "no such file"),
        ("card rate Qunech", "Quench"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(fcb, tmp_path, line, message):
    before = Path("mine.txt").read_bytes()
    assert message in fcb(line, 2)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]
    assert Path("mine.txt").read_bytes() == before

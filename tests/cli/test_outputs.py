"""Every command that writes a file, pointed at every kind of file."""

import io
import json
import os
import shlex
import shutil
from pathlib import Path

import pytest

from fcbtool.cli import outputs
from fcbtool.decks.files.shelf import locate
from fcbtool.lab.running.runner import Runner
from tests.catalog.support import fcb

__all__ = ["fcb"]

QUICK = "--games 2 --seed 1 --workers 1 --policy random"
WRITERS = {
    f"simulate a.txt b.txt {QUICK} --log": "log",
    f"simulate a.txt b.txt {QUICK} --report": "page",
    f"tournament a.txt b.txt {QUICK} --report": "page",
    f"deck compare a.txt b.txt --against a.txt {QUICK} --report": "page",
    "deck optimize a.txt --against b.txt --report": "page",
    "deck optimize a.txt --against b.txt -o": "deck",
    "deck export a.txt": "deck",
    "deck generate --flag ember --seed 1 -o": "deck",
    "card export": "cards",
    "play a.txt b.txt --seed 1 --save": "saved",
    "analyze a.txt b.txt --seed 1 --policy random --trials 100 --report": "page",
    "card sheet --deck a.txt": "page",
    f"card rate quench --peers 0 {QUICK} --report": "page",
    f"card balance quench {QUICK} --report": "page",
}
KINDS = {
    "deck": outputs.DECK,
    "cards": outputs.CARD_LIST,
    "log": outputs.LOG,
    "page": outputs.PAGE,
    "saved": outputs.SAVED_GAME,
}
SHEET = "name,type,notes\nMoss Charm,Spell,my own idea\n"
CONTENTS = {
    "deck": "# mine\nFlag: Ember World\n4 Quench\n",
    "cards": SHEET,
    "log": '{"game": 0, "turn": 0, "event": "start"}\n',
    "saved": '{"game": 0, "turn": 0, "event": "start", "saved": {}}\n',
    "page": "<!DOCTYPE html><p>Mine",
    "notes": "Things to buy\n2 sleeves\na playmat\n",
    "picture": "\x89PNG\r\n\x1a\n\0\0",
}


@pytest.fixture
def run(fcb, monkeypatch):
    monkeypatch.chdir(fcb.folder)
    monkeypatch.setenv("FCB_DECKS", str(fcb.folder / "decks"))
    monkeypatch.setattr("sys.stdin", io.StringIO())
    shutil.copy(locate("ember-rush"), "a.txt")
    shutil.copy(locate("bramble-siege"), "b.txt")
    return lambda line: fcb(*shlex.split(line))


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(run, line):
    before = everything()
    result = run(line)
    assert (result.code, result.out, everything()) == (2, "", before), line
    return result.err


@pytest.mark.parametrize("command", WRITERS)
def test_the_catalog_and_other_kinds_of_file_are_refused_before_any_game(run, monkeypatch, command):
    monkeypatch.setattr(Runner, "__init__", lambda *_: pytest.fail("games were started"))
    os.link("catalog.db", "linked.csv")
    assert "is the catalog" in refused(run, f"{command} linked.csv")
    for kind, content in CONTENTS.items():
        if kind != WRITERS[command]:
            Path("target.csv").write_text(content, "latin-1")
            assert f"not {KINDS[WRITERS[command]].name}" in refused(run, f"{command} target.csv")


@pytest.mark.parametrize("command", [command for command in WRITERS if "optimize" not in command])
def test_a_file_of_the_same_kind_is_replaced_and_kept(run, command):
    Path("target.csv").write_text(old := CONTENTS[WRITERS[command]])
    result = run(f"{command} target.csv")
    assert result.code == 0 and "target.csv.bak" in result.out + result.err
    assert Path("target.csv.bak").read_text() == old != Path("target.csv").read_text()
    assert KINDS[WRITERS[command]].holds(Path("target.csv").read_bytes())


@pytest.mark.parametrize(
    "line",
    [
        "deck export a.txt ./a.txt",
        "deck optimize a.txt --against b.txt -o a.txt",
        "deck optimize a.txt --against b.txt -o b.txt",
        "deck optimize ember-rush --pool a.txt -o a.txt",
    ],
)
def test_an_input_is_refused(run, line):
    assert "one of this command's inputs" in refused(run, line)


def test_a_format_that_is_only_read_is_not_written(run):
    assert "only reads" in refused(run, "deck export a.txt a.cod")


def test_a_forgotten_file_name_does_not_cost_the_first_deck(run):
    assert "a.txt is a deck, not a web page" in refused(run, "tournament --report a.txt b.txt ember-rush")
    assert "the name of a deck" in refused(run, "tournament --report ember-rush a.txt b.txt")


@pytest.mark.parametrize("kind", ["log", "page", "cards"])
def test_only_a_deck_is_edited(run, kind):
    Path("target.txt").write_text(CONTENTS[kind])
    refused(run, "deck add target.txt quench")


def test_an_edit_keeps_the_first_version_and_the_last(run):
    versions = []
    for _ in range(3):
        versions.append(Path("a.txt").read_text())
        run("deck add a.txt quench")
    assert [Path(name).read_text() for name in ("a.txt.1.bak", "a.txt.bak")] == [versions[0], versions[2]]


def test_a_sheets_notes_outlive_repeated_exports(run):
    Path("mine.csv").write_text(SHEET)
    run("card import mine.csv")
    for query in ("source:mine", "quench", "drake"):
        assert run(f"card export mine.csv {query}").code == 0
    assert Path("mine.csv.1.bak").read_text() == SHEET


@pytest.mark.parametrize("ending", ["json", "xlsx", "tsv"])
def test_cards_and_decks_are_told_apart_in_every_format(run, ending):
    assert [run(f"card export cards.{ending} {query}").code for query in ("quench", "drake")] == [0, 0]
    assert "is a card list" in refused(run, f"deck export a.txt cards.{ending}")
    assert [run(f"deck export {deck} deck.{ending}").code for deck in ("a.txt", "b.txt")] == [0, 0]
    assert "is a deck" in refused(run, f"card export deck.{ending}")


@pytest.mark.parametrize("name", ["X", "'My Deck'"])
def test_a_decks_name_as_the_output_means_that_deck(run, name):
    run(f"deck new {name} --flag ember")
    assert run(f"deck generate --from {name} -o {name} --seed 1").code == 0
    assert run(f"deck validate {name}").code == 0
    assert sorted(os.listdir()) == ["a.txt", "b.txt", "catalog.db", "decks"]
    assert "Starter decks cannot be changed" in refused(run, "deck export a.txt ember-rush")


@pytest.mark.parametrize("steering", ["\x1b[2J", "\x9b", "\u202e", "\u2067"])
def test_a_name_cannot_steer_the_terminal(run, steering):
    name = f"Odd{steering}Deck"
    deck = {"name": name, "flag": "Ember World", "cards": [{"count": 1, "name": f"No{steering}Such"}]}
    Path("odd.json").write_text(json.dumps(deck))
    for format in ("table", "csv", "json"):
        for command in ("show odd.json", "validate odd.json", "diff odd.json a.txt", "export odd.json"):
            result = run(
                f"deck {command} --format {format.replace('table', 'text') if 'export' in command else format}"
            )
            assert "Such" in result.out and steering not in result.out + result.err
    assert json.loads(run("deck export odd.json --json").out)["name"] == name
    run("deck export odd.json odd.txt")
    assert steering not in Path("odd.txt").read_text("utf-8")

import functools
import json
import re
import shlex
from pathlib import Path

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.catalog.storage import trees
from fcbtool.decks.files.shelf import locate
from fcbtool.lab.analysis import review, weighing
from fcbtool.lab.analysis.record import Deal
from fcbtool.lab.running.log import line
from fcbtool.watch.replays import play_again
from tests.real import read
from tests.real_decks import starter_decks
from tests.reports.test_html import Dom
from tests.watch.keyboard import at_a_terminal

DECKS = "ember-rush squall-barrage"
GAME = "--seed 7 --policy-a random --policy-b balanced"
PLAY = "play ember-rush bramble-siege --seed 7 --first --policy balanced"


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(trees, "with_abilities", read)
    monkeypatch.setattr(review, "TRIALS", 100)
    monkeypatch.setattr(weighing, "_HINT_TRIALS", 10)


@functools.cache
def two_games():
    decks = [starter_decks()[name] for name in ("Ember Rush", "Squall Barrage")]
    deals = [Deal(decks, BASIC, 7, number, number) for number in range(2)]
    return "".join(
        line(event) for deal in deals for event in play_again(deal, ("random", "balanced"), [None] * 2, None)
    )


@pytest.fixture
def log(fcb):
    Path("games.jsonl").write_text(two_games(), "utf-8")
    return Path("games.jsonl")


def edit(log, change):
    events = [json.loads(row) for row in log.read_text("utf-8").splitlines()]
    for event in events:
        change(event)
    log.write_text("".join(json.dumps(event) + "\n" for event in events))


def as_released(event):
    for key in ("lists", "choices"):
        event.pop(key, None)


def test_a_logged_game_is_analysed_as_the_seeded_one(fcb, log):
    code, shown, _ = fcb("analyze games.jsonl --game 1 --json")
    assert (code, shown) == fcb(f"analyze {DECKS} {GAME} --game 1 --json")[:2]
    data, end = json.loads(shown), json.loads(log.read_text("utf-8").splitlines()[-1])
    assert [one["turn"] for one in data["chances"]] == list(range(1, end["turn"] + 1))
    assert data["winner"] == end["winner"] == 1 and data["chances"][-1]["win_chance"] < 0.5
    costs = [mistake["cost"] for mistake in data["mistakes"] if mistake["player"] == 0]
    assert costs and data["decks"][0]["cost"] == pytest.approx(sum(costs), abs=1e-3)
    for mistake in data["mistakes"]:
        assert mistake["played"] != mistake["better"]
        assert mistake["cost"] == pytest.approx(mistake["better_chance"] - mistake["win_chance"], abs=2e-4)


def test_the_page_has_each_turn_and_the_commands_work(fcb, log):
    name = "<script>x</script>"
    edit(log, lambda event: event.update(decks=[name, "B"]) if "decks" in event else None)
    code, shown, _ = fcb("analyze games.jsonl --report game.html")
    text = Path("game.html").read_text("utf-8")
    dom, turns = Dom(text), int(re.search(r"wins on turn (\d+)", shown)[1])
    assert code == 0 and dom.tags.count("svg") == 1 and "script" not in dom.tags and ("b", name) in dom.texts
    assert text.count('class="board"') == turns + 1 + text.count('id="mistake-')
    assert all(f'id="{link[1:]}"' in text for link in dom.links) and "#mistake-1" in dom.links
    watch, take_up = (" ".join(shlex.split(row)[3:]) for row in shown.splitlines() if row.startswith("  fcb "))
    assert fcb(watch)[0] == 0
    turn = re.search(r"--turn (\d+)", take_up)[1]
    assert re.search(r"── Turn (\d+)", fcb(take_up)[1])[1] == turn


def test_a_log_without_its_lists_finds_its_decks_or_asks_for_them(fcb, log):
    mine = Path(locate("ember-rush")).read_text("utf-8").replace("Name: Ember Rush", "Name: Mine")
    edit(log, as_released)
    edit(log, lambda event: event.update(decks=["Mine", "Squall Barrage"]) if "decks" in event else None)
    code, _, errors = fcb("analyze games.jsonl")
    assert code == 2 and 'No deck named "Mine"' in errors and "fcb analyze games.jsonl DECK_A DECK_B" in errors
    code, _, errors = fcb("analyze games.jsonl bramble-siege squall-barrage")
    assert code == 1 and "deal other hands" in errors
    Path("any.txt").write_text(mine, "utf-8")
    code, shown, errors = fcb("analyze games.jsonl")
    assert code == 0 and "any.txt and squall-barrage" in errors and "Win chance of Mine" in shown


def _changed_cards(event):
    for card in event["lists"][1]["printed"] if "lists" in event else ():
        card["power"] = card["power"] and card["power"] + 1000


@pytest.mark.parametrize(
    ("change", "options", "code", "words"),
    [
        (_changed_cards, "", 1, "it goes another way on turn 2"),
        (lambda event: event.pop("seed", None), "", 1, "damaged"),
        (lambda event: event.update(lists=[{}]), "", 1, "damaged"),
        (lambda event: None, "--seed 1", 2, "A log has its own seed"),
        (lambda event: None, "--practice 100", 2, "A log has its own seed"),
        (lambda event: None, DECKS, 2, "holds its own decks"),
    ],
)
def test_a_game_that_cannot_be_analysed_gets_a_clear_message(fcb, log, change, options, code, words):
    edit(log, change)
    result = fcb(f"analyze games.jsonl {options}")
    assert result[:2] == (code, "") and words in result[2]


def test_a_game_that_may_go_on_shows_nothing_hidden(fcb):
    fcb(f"{PLAY} --save game", "1\n" * 3)
    start, *events = map(json.loads, Path("game").read_text("utf-8").splitlines())
    code, shown, _ = fcb("analyze game --json --report game.html")
    data, story = json.loads(shown), Path("game.html").read_text("utf-8").partition('id="caveats"')[0]
    assert code == 0 and not data["finished"] and data["decks"][1]["cost"] is None
    unseen = set(start["hands"][1]) - {start["buddies"][1]} - {e.get("card") for e in events if e["event"] == "declare"}
    assert unseen and not [name for name in unseen if name in story] and start["hands"][0][0] in story


def test_a_hint_ranks_the_options(fcb):
    shown = fcb(PLAY, "h\nh\n")[1]
    first, again = (re.findall(r"(?m)^ +(\d+) +(\d+)%  (.*)", part) for part in shown.split("Hint: ")[1:])
    chances = [int(chance) for _, chance, _ in first]
    assert first == again and len(first) == 5 and chances == sorted(chances, reverse=True)
    assert f"Hint: {first[0][0]}, {first[0][2]}" in shown


def test_the_end_of_a_game_offers_its_analysis_and_another_try(fcb, monkeypatch):
    at_a_terminal(monkeypatch)
    code, shown, _ = fcb(PLAY.replace("--first", "--second"), "p\n" * 40 + "v\nt 99\nt 2\nq\nq\n")
    after = shown.partition("Type v for an analysis")[2]
    assert code == 0 and "Your win chance as each turn starts" in after and "Better, " in after
    assert (
        "Type t and a turn from 1 to" in after and "── Turn 2: You" in after and after.endswith("You left the game.\n")
    )


def test_going_back_to_a_turn_is_the_game_as_it_was(fcb):
    fcb(f"{PLAY} --save whole", "1\n" * 10)
    fcb(f"{PLAY} --save back", "1\n" * 10 + "t 3\n")
    assert "game-7.fcb" in fcb("play whole --turn 3", "s\n")[1]
    whole, back, taken = (Path(name).read_text("utf-8").splitlines() for name in ("whole", "back", "game-7.fcb"))
    assert back == taken and back[1:] == whole[1 : len(back)]
    assert json.loads(back[-1])["turn"] == 3 and len(back) < len(whole)


def test_a_logged_or_seeded_game_is_taken_up_on_either_side(fcb, log):
    fcb("play games.jsonl --game 1 --turn 3 --side b --save logged")
    code, shown, _ = fcb(f"play {DECKS} {GAME} --game 1 --turn 3 --side b --save seeded")
    assert code == 0 and "You play Squall Barrage, and random plays Ember Rush" in shown and "── Turn 3: You" in shown
    assert Path("logged").read_text("utf-8") == Path("seeded").read_text("utf-8")
    was = [event for event in map(json.loads, log.read_text("utf-8").splitlines()) if event["game"] == 1]
    now = [json.loads(row) | {"game": 1} for row in Path("logged").read_text("utf-8").splitlines()]
    assert now[1:] == was[1 : len(now)]
    assert "You play Squall Barrage" in fcb("play logged")[1] and "Ember Rush charges a card" in fcb("replay logged")[1]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play games.jsonl", "say from which turn"),
        ("play games.jsonl --turn 99", "Give --turn a number from 1 to"),
        (f"play {DECKS} --turn 2", "--turn needs a game"),
        (f"play {DECKS} --game 2", "Add --turn"),
    ],
)
def test_taking_a_game_up_needs_a_game_and_a_turn(fcb, log, command, words):
    code, _, errors = fcb(command)
    assert code == 2 and words in errors


def test_a_game_of_expert_is_shown_again_by_what_was_printed_or_saved(fcb, monkeypatch, tmp_path):
    monkeypatch.setenv("FCB_CACHE", str(tmp_path / "cache"))
    shown = fcb(f"simulate {DECKS} --games 1 --seed 7 --policy-b random --practice 2 --workers 1 --log games.jsonl")[1]
    command = " ".join(shlex.split(shown.splitlines()[-1])[3:])
    code, told, _ = fcb(command)
    assert "--policy-a expert" in command and "with 2 games of practice" in " ".join(told.split())
    assert (code, told) == fcb("replay games.jsonl")[:2]
    assert json.loads(fcb(f"replay {DECKS} --seed 7 --json")[1])[0]["policies"] == ["balanced", "balanced"]
    assert "expert plays Ember Rush" in fcb("play squall-barrage ember-rush --seed 7 --practice 2 --save game")[1]
    fcb("play game --save again")
    start = json.loads(Path("again").read_text("utf-8").partition("\n")[0])
    assert (start["policies"], start["practice"]) == ([None, "expert"], 2)


def test_the_judge_knows_a_deck_as_well_as_its_player_did(fcb):
    fcb(f"simulate {DECKS} --games 1 --seed 7 --policy-a random --policy-b expert --practice 2 --log practised.jsonl")
    for judge, practised in (("auto", [False, True]), ("general", [False, False])):
        assert json.loads(fcb(f"analyze practised.jsonl --judge {judge} --json")[1])["practised"] == practised

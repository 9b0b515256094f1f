import json
from pathlib import Path

import pytest

from fcbtool.lab.running.log import EventLog
from fcbtool.watch.story import Teller
from tests.scenes import monster, placed, scene, side, spell

DECKS = "ember-rush squall-barrage"


@pytest.fixture
def log(fcb):
    assert (
        fcb(f"simulate {DECKS} --games 3 --seed 7 --policy-a balanced --policy-b greedy --workers 1 --log games.jsonl")[
            0
        ]
        == 0
    )
    return Path("games.jsonl")


def test_a_game_played_again_is_the_game_in_the_log(fcb, log):
    again = f"replay {DECKS} --seed 7 --game 1 --policy-a balanced --policy-b greedy"
    logged = [event for event in map(json.loads, log.read_text("utf-8").splitlines()) if event["game"] == 1]
    assert json.loads(fcb(f"{again} --json")[1]) == logged
    code, told, _ = fcb(again)
    assert (code, told) == fcb("replay games.jsonl --game 1")[:2]
    assert f"{logged[0]['decks'][logged[-1]['winner']]} wins on turn {logged[-1]['turn']}" in told
    assert told.count("╭") == logged[-1]["turn"]
    assert max(map(len, told.splitlines())) <= 80


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_saved_on_windows_reads_alike(fcb, log, encoding):
    told = fcb("replay games.jsonl")
    Path("saved.jsonl").write_bytes(log.read_text("utf-8").replace("\n", "\r\n\r\n").encode(encoding))
    assert fcb("replay saved.jsonl") == told == fcb("replay -", log.read_bytes())


def test_a_log_with_only_the_promised_events_is_told(fcb, log):
    promised = ("start", "turn", "charge", "call", "equip", "cast", "act", "attack", "battle_end", "end")
    events = [event for event in map(json.loads, log.read_text("utf-8").splitlines()) if event["event"] in promised]
    events.insert(2, events[1] | {"event": "something new"})
    log.write_text("".join(json.dumps(event, sort_keys=True) + "\n" for event in events))
    call = next(event for event in events if event["event"] == "call")
    assert f"calls {call['card']} to the {call['area']}" in fcb("replay games.jsonl")[1]


def test_stepping_waits_after_each_move(fcb, log):
    whole = fcb("replay games.jsonl --step", b"a\n")[1]
    assert "wins on turn" in whole and whole.count("Enter: next move") == 1
    part = fcb("replay games.jsonl --step", b"\n\xff\nq\n")[1]
    assert "wins on turn" not in part and part.count("Enter: next move") == part.count("╭") == 3


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda text: text, "--game 9", "Give --game a number from 0 to 2"),
        (lambda text: text, "--seed 1", "A log has its own seed"),
        (lambda text: "", "", "holds no games"),
        (lambda text: "Flag: Ember World\n", "", "line 1: this is not a whole line of JSON"),
        (lambda text: text.replace('"life": 10', '"life": "ten"', 1), "", 'line 1: "board" is missing or'),
        (lambda text: text.replace('"player": 0', '"player": 5', 1), "", 'line 1: "player"'),
    ],
)
def test_a_bad_log_gets_a_clear_error(fcb, log, change, options, words):
    log.write_text(change(log.read_text("utf-8")), "utf-8")
    code, _, errors = fcb(f"replay games.jsonl {options}")
    assert code == 2 and words in errors


def test_a_log_that_stops_short_is_told_with_a_warning(fcb, log):
    log.write_text("".join(log.read_text("utf-8").splitlines(True)[:9]), "utf-8")
    code, told, errors = fcb("replay games.jsonl")
    assert code == 0 and "Turn 1" in told and "stops before this game ends" in errors


def test_an_exchange_in_words():
    events = []
    bolt = spell("[Cast Cost] Pay 2 gauge.", "Destroy a monster on your opponent's field.", name="Bolt")
    guard = placed(monster("1000/1/2000", "[Soulguard]", name="Guard"), soul=1)
    you = side(left=monster("3000/2/1000", "[Penetrate]", name="Lancer"), hand=[bolt], gauge=2)
    fight = scene(you, side(center=guard), rules="basic", observer=EventLog(events.append))
    fight.cast(bolt)
    fight.opponent.guard()
    fight.attack("left", target="center")
    fight.settle()
    assert [line.text for line in Teller(("Ann", "Bo")).tell(events)] == [
        "Ann casts Bolt.",
        "Ann spends 2 gauge.",
        "Filler goes from a soul to the drop zone.",
        "Soulguard keeps Guard on the field.",
        "Ann attacks Guard (center, DEF 2000) with Lancer (power 3000, ATK 2).",
        "Guard is destroyed: power 3000 reaches its DEF 2000.",
        "Bo takes 2 damage from [Penetrate]: 8 life left.",
    ]

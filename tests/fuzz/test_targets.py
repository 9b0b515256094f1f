"""The fuzzer's targets without atheris: a few seeded changes to their seeds, and inputs that once went wrong."""

import json
import random

import pytest

from tests.fuzz.targets import TARGETS
from tests.promises.inputs import fcb


@pytest.mark.parametrize("name", TARGETS)
def test_changed_seeds_are_read_or_refused(name):
    target, rng = TARGETS[name], random.Random(1)
    seeds = target.seeds()
    for number in range(40):
        target.check(target.reworded(rng.choice(seeds).encode(), number))


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("card-text", "fcbtool.cardtext.reading.read_card"),
        ("query", "fcbtool.catalog.search.query.compile_query"),
        ("deck-lines", "fcbtool.decks.files.writing.render"),
        ("log", "fcbtool.watch.story.Teller.tell"),
    ],
)
def test_a_fault_is_not_swallowed(monkeypatch, name, part):
    seed = TARGETS[name].seeds()[0].encode()
    TARGETS[name].check(seed)
    monkeypatch.setattr(part, lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        TARGETS[name].check(seed)


@pytest.mark.parametrize("empty", [None, ""])
@pytest.mark.parametrize("event", ["attack", "put"])
def test_a_log_with_empty_values(tmp_path, event, empty):
    board = [dict.fromkeys(("life", "deck", "hand", "gauge", "drop"), 1)] * 2
    line = {"game": 0, "turn": 1, "player": 0, "event": event, "board": board, "attackers": None, "card": empty}
    (tmp_path / "log").write_text(json.dumps(line | {"from": "drop", "to": empty}))
    told = {"attack": "Deck A attacks the fighter", "put": "A card goes from Deck A's drop zone to the hand."}
    assert told[event] in fcb("--db", tmp_path / "unused", "replay", tmp_path / "log")

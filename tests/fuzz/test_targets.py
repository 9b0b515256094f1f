"""The fuzzer's targets without atheris: a few seeded changes to their seeds, and inputs that once went wrong."""

import random

import pytest

from tests.fuzz.targets import TARGETS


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

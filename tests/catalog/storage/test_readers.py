import pytest

from fcbtool.cards.card import Card
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.storage import readers

ENTRIES = [(n, Entry(Card(f"Ox {n}", "Spell", text=f"You gain {n} life."))) for n in range(1, 6)]


@pytest.mark.parametrize(("python", "read_here"), [(readers.sys.executable, 3), ("no such program", 5)])
def test_a_second_core_gives_the_same_rows_and_its_failure_costs_only_time(monkeypatch, python, read_here):
    alone, steps = readers.read_rows(ENTRIES), []
    monkeypatch.setattr(readers, "_cores", lambda cards: 2)
    monkeypatch.setattr(readers.sys, "executable", python)
    assert readers.read_rows(ENTRIES, lambda done, total: steps.append(done)) == alone
    assert len(steps) == read_here

import sys
import threading

import pytest

from fcbtool.cards.card import Card
from fcbtool.catalog import crew
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.storage import readers

ENTRIES = [(n, Entry(Card(f"Ox {n}", "Spell", text=f"You gain {n} life."))) for n in range(1, 6)]


@pytest.mark.parametrize(("python", "helped"), [(sys.executable, True), ("no such program", False), ("killed", False)])
def test_a_second_core_gives_the_same_rows_and_its_failure_costs_only_time(monkeypatch, python, helped):
    alone, steps = readers.read_rows(ENTRIES), []
    monkeypatch.setattr(crew, "_cores", lambda shares: 2)
    monkeypatch.setattr(crew, "_BATCH", 1)
    monkeypatch.setattr(sys, "executable", sys.executable if python == "killed" else python)
    asked, ask = threading.Event(), crew._Helper.ask

    def asking(helper, *job):
        if python == "killed":
            helper.process.kill()
        asked.set()
        return ask(helper, *job)

    def progress(done, total):
        steps.append(done)
        assert python == "no such program" or asked.wait(60)  # so that the helper has taken a batch

    monkeypatch.setattr(crew._Helper, "ask", asking)
    assert readers.read_rows(ENTRIES, progress) == alone
    assert (len(steps) < len(ENTRIES)) == helped

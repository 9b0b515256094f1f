from dataclasses import replace

import pytest

from tests.digests import record
from tests.digests.record import RECORDS, RENEW, changes
from tests.real import read, starter_cards


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name.startswith("starter") else pytest.mark.real_cards) for name in RECORDS]
)
def test_nothing_has_changed_unnoticed(name, request):
    if not name.startswith("starter"):
        request.getfixturevalue("shared")
    found = changes(name, list(RECORDS[name]()))
    assert not found, "\n".join([*found, RENEW])


def test_a_card_that_is_read_otherwise_is_named(monkeypatch):
    cards = list(starter_cards())
    index = next(index for index, card in enumerate(cards) if "Pay 1 gauge" in card.text)
    cards[index] = read(replace(cards[index], text=cards[index].text.replace("Pay 1 gauge", "Pay 2 gauge")))
    monkeypatch.setattr(record, "starter_cards", lambda: cards)
    (line,) = changes("starter-cards", list(RECORDS["starter-cards"]()))
    assert line.startswith(f"{cards[index].name}: full ")

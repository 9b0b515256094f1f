import random

from fcbtool.cards.card import Card
from fcbtool.cards.eras import era_of
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.public.dating import dated


def rows(count, *sets, name="Row", type="Monster", attributes=()):
    return [Entry(Card(name, type, attributes=attributes, sets=sets))] * count


LIST = [
    *rows(1, name="Before all"),
    *rows(40, "D-BT01"),
    *rows(1, "BT01", name="Reprint"),
    *rows(1, "PR", name="After a reprint"),
    *rows(1, name="Banner", type="Flag"),
    *rows(10, "D-BT02"),
    *rows(25, "X-BT01"),
    *rows(1, "S-SD01", name="Misspelt"),
    *rows(25, "X-BT01"),
    *rows(1, name="Late in x"),
    *rows(50, name="Marked", attributes=("Astrodragon",)),
    *rows(1, name="Last"),
]


def eras(entries):
    return {entry.card.name: era_of(entry.card) for entry in dated(entries) if entry.card.name != "Row"}


def test_a_card_with_no_set_code_is_of_the_era_that_is_running_in_the_list():
    assert eras(LIST) == {
        "Before all": None, "Reprint": "first", "After a reprint": "triple-d", "Banner": None, "Late in x": "x",
        "Misspelt": "x", "Marked": "ace", "Last": "ace",
    }  # fmt: skip


def test_a_short_or_shuffled_list_dates_nothing():
    for entries in (LIST[:60], random.Random(1).sample(LIST, len(LIST))):
        assert dated(entries) == entries

"""The real cards, repaired and read once. Ask for the `shared` fixture first, so as to skip without them."""

import functools

from fcbtool.cards.names import name_key
from fcbtool.catalog.importing.lists import parse_list, read_list
from fcbtool.catalog.importing.merging import merge
from fcbtool.catalog.storage.trees import with_abilities
from fcbtool.catalog.storage.upkeep import starter_entries
from tests.conftest import SHARED

OFFICIAL = SHARED / "cards" / "official-en.sqlite"
WHOLE = SHARED / "cards" / "official-en-whole.sqlite"
LATE = SHARED / "cards" / "community-late.csv"


@functools.cache
def printed_cards():
    """Repaired and merged, with no abilities yet."""
    return tuple(read_list(OFFICIAL))


@functools.cache
def real_cards():
    return tuple(read(card) for card in printed_cards())


@functools.cache
def listings():
    return tuple(parse_list(path.read_bytes(), path.name) for path in (WHOLE, LATE))


@functools.cache
def printed_game():
    """Both lists as an import merges them, with no abilities yet."""
    entries = []
    for listing in listings():
        merge(entries, listing)
    return tuple(entry.card for entry in entries)


read = functools.cache(with_abilities)


@functools.cache
def starter_cards():
    return tuple(with_abilities(entry.card) for entry in starter_entries())


@functools.cache
def _index():
    index = {}
    for card in printed_cards():
        for label in (card.name, *card.aliases, *card.numbers):
            index.setdefault(label, card)
            index.setdefault(name_key(label), card)
    return index


@functools.cache
def real_card(name_or_number):
    """One card, or None, without reading all the others' text."""
    card = _index().get(name_or_number) or _index().get(name_key(name_or_number))
    return card and read(card)

"""Giving a stored card its ability tree."""

from dataclasses import replace

from fcbtool.cards.card import Card
from fcbtool.cardtext.reading import read_card
from fcbtool.catalog.marks import polish


def with_abilities(card: Card) -> Card:
    """The text stays as its owner typed it; the grammar sees it with standard brackets and keywords."""
    return replace(card, abilities=read_card(replace(card, text=polish(card.text))).abilities)

"""Reading a card's printed text into abilities."""

from dataclasses import replace

from fcbtool.cards.card import Card
from fcbtool.cards.tree import Ability


def read_card(card: Card) -> Card:
    lines = [line.strip() for line in card.text.splitlines() if line.strip()]
    return replace(card, abilities=tuple(Ability(line, problem="not read", blocks_play=True) for line in lines))

"""Designers' own words, put into official wording before the grammar reads them."""

from fcbtool.cards.card import Card


def official_text(card: Card) -> str:
    """A read card's text with each loose ability as it was read. The rest stays as typed."""
    if not any(ability.official for ability in card.abilities):
        return card.text
    return "\n".join(ability.official or ability.text for ability in card.abilities)

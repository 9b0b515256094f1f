"""Where a flag or a buddy may stand in a deck."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import deck_rule, name_keys


def names_card(card: Card, says: t.DeckRuleName, other: Card) -> bool:
    """Whether the card has this rule, about the other card."""
    rule = deck_rule(card, says)
    return rule is not None and any(name_key(name) in name_keys(other) for name in rule.names)


def may_be_buddy(card: Card) -> bool:
    return card.is_monster or deck_rule(card, "buddy") is not None


def may_start(flag: Card) -> bool:
    return not any(
        isinstance(rule, t.DeckRule) and rule.says in ("not_first_flag", "starts_under", "back_of")
        for rule in flag.rules
    )


def may_be_in_deck(flag: Card, first: Card) -> bool:
    rule = deck_rule(flag, "in_deck")
    return rule is not None and (not rule.names or names_card(flag, "in_deck", first))


def may_be_extra_flag(extra: Card, first: Card) -> bool:
    """A back is no card of its own to a player, but the engine needs it among a deck's extra flags."""
    beside = names_card(first, "starts_with", extra)
    return beside or names_card(extra, "starts_under", first) or names_card(extra, "back_of", first)


def opens_lost_deck(flag: Card) -> bool:
    return any(isinstance(node, t.TakeLostDeck) for node in walk(flag.rules))

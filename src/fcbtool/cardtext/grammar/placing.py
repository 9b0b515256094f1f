"""Putting cards somewhere, for the phrases that say so."""

from dataclasses import dataclass, replace
from typing import Literal

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar import nouns as n
from fcbtool.cardtext.grammar.nouns import Group, Place
from fcbtool.cardtext.meaning.drafts import (
    Mention,
    Owned,
    ShuffleIt,
    Unclear,
)


@dataclass(frozen=True)
class Goal:
    """Where cards are put; `whose` is None for their owner's zone."""

    to: Literal["hand", "gauge", "drop", "top", "bottom", "soul", "deck"]
    whose: t.Who | None = None
    host: t.Cards | None = None


def put_cards(cards: t.Cards, goals: list[Goal], manner: str = "") -> t.Effect:
    options: list[t.Effect] = []
    for goal in goals:
        if "facedown" in manner and goal.to != "soul":
            raise Unclear("only a soul can be face down")
        moved = Owned(cards, goal.whose) if goal.whose else cards
        to = "bottom" if goal.to == "deck" else goal.to
        put = t.Put(moved, to, goal.host, "facedown" in manner, "order" in manner and to in ("top", "bottom"))
        # A card put "into" a deck is lost in it.
        options.append(t.Steps((put, ShuffleIt())) if goal.to == "deck" else put)
    return options[0] if len(options) == 1 else t.OneOf(tuple(options))


# The cards, how they go ("face down"), where to, where from, and how again.
Placing = tuple[Group, str, list[Goal], Place | None, str]


def placed(placing: Placing, default: Place = ()) -> t.Effect:
    nouns, early, goals, origin, late = placing
    return put_cards(n.target(from_place(nouns, origin) if origin else nouns, default), goals, f"{early} {late}")


def from_place(nouns: Group, origin: Place) -> Group:
    if any(noun.place for noun in nouns.nouns):
        raise Unclear("the text gives these cards two places")
    return replace(nouns, nouns=tuple(replace(noun, place=origin) for noun in nouns.nouns))


def returned(placing: Placing) -> t.Effect:
    """Cards are returned from the field, unless the text says otherwise."""
    return placed(placing, n.FIELD)


def top_cards(whose: t.Who | None, amount: t.Amount, goals: list[Goal]) -> t.Effect:
    return put_cards(Mention(t.Top(whose or "you", amount), plural=True), goals)


def up_to_top(most: int, whose: t.Who | None, goals: list[Goal]) -> t.Effect:
    if not 0 < most <= 10:
        raise Unclear("too many cards to offer")
    options = tuple(top_cards(whose, t.Fixed(count), goals) for count in range(most, 0, -1))
    return t.Attempt(t.OneOf(options) if most > 1 else options[0], optional=True)


def shuffled_in(placing: Placing) -> t.Effect:
    if [goal.to for goal in placing[2]] != ["deck"]:
        raise Unclear("cards can be shuffled only into a deck")
    return placed(placing, n.FIELD)

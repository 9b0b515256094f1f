"""Putting cards somewhere, for the phrases that say so."""

import re
from dataclasses import dataclass, replace
from typing import Any, Final, Literal

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Place
from fcbtool.cardtext.meaning.drafts import (
    Mention,
    Owned,
    ShuffleIt,
    Unclear,
)


@dataclass(frozen=True)
class Goal:
    """Where cards are put; `whose` is None for their owner's zone."""

    to: Literal[t.Destination, "deck"]
    whose: t.Who | None = None
    host: t.Cards | None = None


def put_cards(cards: t.Cards, goals: list[Goal], manner: str = "") -> t.Effect:
    options: list[t.Effect] = []
    for goal in goals:
        if "facedown" in manner and goal.to not in ("soul", "buddy"):
            raise Unclear("only a soul, or a card in the buddy zone, can be face down")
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


def shuffled_in(placing: Placing) -> t.Effect:
    if [goal.to for goal in placing[2]] != ["deck"]:
        raise Unclear("cards can be shuffled only into a deck")
    return placed(placing, n.FIELD)


_STAT: Final = re.compile(r"(size|level|power|defense|def|critical|atk) ?(\d+)|(\d+) ?(power|defense|def|critical|atk)")
_FIELDS: Final = {"size": "level", "def": "defense", "critical": "atk"}


def disguised(nouns: Group, stats: str) -> t.Effect:
    """`stats` is as in "《Drake》/size 0/6000 power/6000 defense/2 critical"."""
    attributes = tuple(re.findall(r"[《«]([^》»]+)[》»]", stats))
    fields: dict[str, Any] = {}
    for part in filter(None, [one.strip() for one in re.sub(r"[《«][^》»]+[》»]", "", stats).lower().split("/")]):
        if not (found := _STAT.fullmatch(part)):
            raise Unclear("only attributes, a size and three stats can stand in these quotes")
        fields[_FIELDS.get(name := found[1] or found[4], name)] = int(found[2] or found[3])
    if len(fields) != 4:
        raise Unclear("a monster needs a size and three stats")
    return t.Disguise(Owned(n.target(nouns), "you"), t.Blank(attributes=attributes, **fields))

"""What an ability states outright: its limit, and rules about the card itself."""

from dataclasses import replace
from typing import Final

from rapidfuzz import fuzz

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import name_keys, trait
from fcbtool.cardtext.meaning.drafts import (
    Cheaper,
    Clause,
    FlagAllows,
    Given,
    Holds,
    OnlyDuring,
    Unclear,
    nodes,
    rewritten,
    steps,
)
from fcbtool.cardtext.meaning.sentences import Clauses

_SAME_NAME: Final = 85  # how alike a misquoted name is to the card's own


def _is_own(name: str, card: Card) -> bool:
    return any(fuzz.ratio(name_key(name), key) >= _SAME_NAME for key in name_keys(card))


def statements(clauses: Clauses, card: Card, title: str | None) -> tuple[list[t.Rule], t.Limit | None, list[Clause]]:
    """The rules and the limit that are stated outright, and the clauses that are left."""
    rules: list[t.Rule] = []
    limit = None
    left: list[Clause] = []
    for clause in clauses:
        says = clause.says
        if isinstance(says, t.Alias) and len(clauses) > 1:  # under an "if" or for a time, it is a change like any other
            clause = replace(clause, says=(says := Holds(((t.Affect(t.THIS, (says.also,)), None),))))
        if not isinstance(says, (t.Rule, t.Limit)):
            left.append(clause)
            continue
        governed = not clause.opens and bool(left)
        if isinstance(says, t.FreeIf):
            given = left.pop() if governed else None
            if not (given and given.opens and isinstance(given.says, Given)):
                raise Unclear("the text does not say when the card is free")
            says = t.FreeIf(given.says.condition)
        elif isinstance(says, Cheaper) and governed:
            given = left.pop()
            if not (given.opens and isinstance(given.says, Given)):
                raise Unclear("the text does not say when the card is cheaper")
            says = replace(says, condition=given.says.condition)
        elif governed and not (isinstance(says, OnlyDuring) or (clause is clauses[-1] and _ends_plainly(says, left))):
            raise Unclear("a restriction needs a sentence of its own")
        if isinstance(says, t.Rule):
            rules.append(_about_itself(says, card))
        elif limit:
            raise Unclear("the ability has two limits")
        else:
            limit = _named(says, card, title)
    return rules, limit, left


def _ends_plainly(says: t.Rule | t.Limit, clauses: Clauses) -> bool:
    """One sentence with no "if", so that a limit at its end can only be on all of it."""
    plain = not any(isinstance(one.says, Given) for one in clauses) and not any(one.opens for one in clauses[1:])
    return plain and isinstance(says, t.Limit)


def _named(limit: t.Limit, card: Card, title: str | None) -> t.Limit:
    if limit.times < 1:
        raise Unclear("a limit of 0 allows nothing")
    if not limit.name:
        return limit if limit.name is None else replace(limit, name=card.name)
    if title and fuzz.ratio(name_key(limit.name), name_key(title)) >= _SAME_NAME:
        return replace(limit, name=title)
    return replace(limit, name=card.name) if _is_own(limit.name, card) else limit


def _about_itself(rule: t.Rule, card: Card) -> t.Rule:
    """Rules that quote the card's name, often with a slip, must mean this card."""
    if isinstance(rule, FlagAllows):
        if card.type != "Flag":
            raise Unclear(f"the engine cannot play this on a {card.type.lower()}")
        return t.Usable(rule.cards)
    if isinstance(rule, t.Copies):
        others = tuple(name for name in rule.together_with if not _is_own(name, card))
        if rule.together_with and len(others) == len(rule.together_with):
            raise Unclear("this limit does not name this card")
        return t.Copies(rule.limit, others)
    if isinstance(rule, t.Requirement) and isinstance(rule.condition, t.Compare) and rule.condition.comparison == "<":
        names = [node for node in nodes(rule) if isinstance(node, t.Is) and node.trait == "name"]
        if names and not _is_own(names[0].value, card):
            raise Unclear("this limit does not name this card")
        return rewritten(rule, lambda node: trait("name", card.name) if node in names else node)
    return rule


def cheapened(cost: t.Cost, saving: Cheaper) -> t.Cost:
    parts = parts_of(cost.pay)
    paid = [
        part
        for part in parts
        if isinstance(part, t.Pay) and (part.resource, part.whose, part.up_to) == (saving.resource, "you", None)
    ]
    if len(paid) != 1:
        raise Unclear(f"the card has no one cost in {saving.resource} to change")
    less: t.Effect = replace(paid[0], amount=t.Sum((paid[0].amount, t.Scaled(saving.amount, -1))))
    price, off = paid[0].amount, saving.amount
    if isinstance(price, t.Fixed) and isinstance(off, t.Fixed) and not price.value < off.value < t.ANY_NUMBER:
        less = replace(paid[0], amount=t.Fixed(max(0, price.value - off.value)))
    if saving.condition:
        less = t.If(saving.condition, less, paid[0])
    return replace(cost, pay=steps([less if part is paid[0] else part for part in parts]))


def with_limit(rules: list[t.Rule], limit: t.Limit | None, card: Card) -> list[t.Rule]:
    if limit is None:
        return rules
    if limit.name is None or (card.type not in ("Spell", "Impact") and limit.name != card.name):
        raise Unclear("it is unclear what this limit is on; to limit casts or calls, quote the card's name")
    return [*rules, t.Requirement(limit=limit)]

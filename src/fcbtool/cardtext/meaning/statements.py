"""What an ability states outright: its limit, and rules about the card itself."""

from dataclasses import replace
from typing import Final

from rapidfuzz import fuzz

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import name_keys, trait
from fcbtool.cardtext.meaning.drafts import (
    Clause,
    Given,
    OnlyDuring,
    Unclear,
    nodes,
    rewritten,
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
        if not isinstance(says, (t.Rule, t.Limit)):
            left.append(clause)
            continue
        governed = not clause.opens and bool(left)
        if isinstance(says, t.FreeIf):
            given = left.pop() if governed else None
            if not (given and given.opens and isinstance(given.says, Given)):
                raise Unclear("the text does not say when the card is free")
            says = t.FreeIf(given.says.condition)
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


def with_limit(rules: list[t.Rule], limit: t.Limit | None, card: Card) -> list[t.Rule]:
    if limit is None:
        return rules
    if limit.name is None or (card.type not in ("Spell", "Impact") and limit.name != card.name):
        raise Unclear("it is unclear what this limit is on; to limit casts or calls, quote the card's name")
    return [*rules, t.Requirement(limit=limit)]

"""The part that a card plays in a deck, and the gauge that it makes and spends."""

from dataclasses import fields, is_dataclass

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.facts import does


def is_shield(card: Card) -> bool:
    return "shield" in does(card)


def is_removal(card: Card) -> bool:
    """It can take an opposing card off the field. Destroying or returning only one's own does not count."""
    done = does(card)
    if "remove" in done or not {"destroy", "bounce"} & done:
        return "remove" in done
    nodes = walk(card.rules)
    slots = {node.slot: node.cards for node in nodes if isinstance(node, t.Named)}
    taken = [n.cards for n in nodes if isinstance(n, t.Destroy) or (isinstance(n, t.Put) and n.to == "hand")]
    taken += [slots[node.slot] for node in walk(taken) if isinstance(node, t.Recall) and node.slot in slots]
    return any(
        (isinstance(node, t.Zone) and node.whose != "you" and node.zone in ("field", "left", "center", "right", "item"))
        or (isinstance(node, t.Ref) and node.which not in ("this", "host"))
        for node in walk(taken)
    )


def draws(card: Card) -> bool:
    return "draw" in does(card)


def gauge_made(card: Card) -> int:
    """What one use of each of its abilities puts into its owner's gauge."""
    return _most(card.rules, made=True)


def gauge_spent(card: Card) -> int:
    """What playing it takes, with one use of each ability. Transform and Ride stand in for the Call Cost."""
    costs = [_most(rule, made=False) for rule in card.rules if isinstance(rule, t.Cost)]
    return max(costs, default=0) + _most([rule for rule in card.rules if not isinstance(rule, t.Cost)], made=False)


def _most(node: object, made: bool) -> int:
    """Of branches that exclude each other, the largest counts."""
    if isinstance(node, t.Pay):
        return _fixed(node.amount) if not made and node.resource == "gauge" and node.whose == "you" else 0
    if isinstance(node, t.Put):
        return _own_cards(node.cards) if made and node.to == "gauge" else 0
    if isinstance(node, (t.If, t.Attempt)):
        action = _most(node.action, made) if isinstance(node, t.Attempt) else 0
        return max(action + _most(node.then, made), _most(node.otherwise, made))
    if isinstance(node, t.OneOf):
        return max(_most(option, made) for option in node.options)
    if isinstance(node, t.RockPaperScissors):
        return max(_most(outcome, made) for outcome in (node.win, node.lose, node.tie))
    if isinstance(node, (list, tuple)):
        modes = [_most(part, made) for part in node if isinstance(part, t.OnCast) and part.mode]
        return sum(_most(part, made) for part in node) - sum(modes) + max(modes, default=0)
    if isinstance(node, (t.Rule, t.Effect, t.Modifier, t.Change)) and is_dataclass(node):
        return sum(_most(getattr(node, field.name), made) for field in fields(node))
    return 0


def _fixed(amount: t.Amount) -> int:
    """An amount that the game decides counts as 1."""
    return amount.value if isinstance(amount, t.Fixed) and amount.value < t.ANY_NUMBER else 1


def _own_cards(cards: t.Cards) -> int:
    nodes = walk(cards)
    source = next((node for node in nodes if isinstance(node, (t.Zone, t.Top))), None)
    pick = next((node for node in nodes if isinstance(node, t.Pick)), None)
    if source and (source.whose == "opponent" or (source.whose == "each" and pick)):
        return 0
    return _fixed(pick.most) if pick else _fixed(source.count) if isinstance(source, t.Top) else 1

"""What a card's abilities do, in the words that players search by."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card

DOINGS: Final = {
    "attack": "orders an attack",
    "boost": "raises power, ATK or DEF",
    "bounce": "returns a card from the field to hand",
    "call": "calls a monster by an effect",
    "cast": "casts a spell by an effect",
    "damage": "deals effect damage to the opponent",
    "destroy": "destroys a card",
    "discard": "makes the opponent discard",
    "discount": "lowers a cost",
    "drain": "takes away the opponent's gauge",
    "draw": "draws cards",
    "equip": "equips an item by an effect",
    "extra-turn": "gives another turn",
    "forbid": "keeps the opponent from doing something",
    "gauge": "adds to your gauge",
    "grant": "gives a keyword or an ability",
    "heal": "gains life",
    "look": "looks at or reveals cards",
    "mill": "puts the top of a deck into the drop zone",
    "move": "moves a monster to another area",
    "nullify": "nullifies an attack, a card or an ability",
    "protect": "keeps a card from being destroyed, returned or rested",
    "recover": "brings a card back from the drop zone",
    "redirect": "changes the target of an attack",
    "remove": "takes an opposing card off the field without destroying it",
    "rest": "rests a card",
    "search": "takes a chosen card from the deck",
    "shield": "nullifies an attack or reduces damage",
    "soul": "puts a card into a soul",
    "stand": "stands a card",
    "weaken": "lowers power, ATK or DEF",
    "win": "wins the game",
}
_FIELD: Final = ("field", "left", "center", "right", "item")
_PLAIN: Final[dict[object, str]] = {
    t.AttackWith: "attack",
    t.ExtraTurn: "extra-turn",
    t.Gain: "grant",
    t.Grant: "grant",
    t.Look: "look",
    t.MoveTo: "move",
    t.Nullify: "nullify",
    t.Protect: "protect",
    t.Redirect: "redirect",
    t.Stand: "stand",
}


def does(card: Card) -> set[str]:
    """Keys of `DOINGS`. What a card pays is not what it does, so costs are left out."""
    rules = [rule for rule in card.rules if not isinstance(rule, t.Cost)]
    named = {node.slot: node.cards for node in walk(card.rules) if isinstance(node, t.Named)}
    found: set[str] = set()
    for rule in rules:
        nodes = walk(rule)
        slots = named | {node.slot: node.cards for node in nodes if isinstance(node, t.Named)}
        paid = {id(part) for node in nodes if isinstance(node, t.Act) for part in walk(node.cost)}
        for node in nodes:
            found.update(word for word in _doings(node, slots) if id(node) not in paid or word == "gauge")
    return found


def _doings(node: t.Node, slots: dict[int, t.Cards]) -> list[str]:
    if type(node) in _PLAIN:
        return [_PLAIN[type(node)]]
    if isinstance(node, t.Put):
        return _put(node, slots)
    if isinstance(node, t.Play):
        return [node.how if node.how in ("call", "cast") else "equip", *_fetching(_origins(node.cards, slots, 0))]
    if isinstance(node, t.Cancel):
        return {"attack": ["nullify", "shield"], "use": ["nullify"], "leaving": ["protect"], "turn": []}[node.what]
    if isinstance(node, t.ReduceDamage):
        return [] if node.amount is not None and _negative(node.amount) else ["shield"]
    if isinstance(node, t.Alter) and node.stat != "level":
        return ["weaken"] if node.how == "cap" or _negative(node.amount) or node.amount == t.Fixed(0) else ["boost"]
    if isinstance(node, t.Forbid):
        if node.action == "be_damaged":
            return ["shield"]
        return ["forbid"] if node.who != "you" and node.action != "be_nullified" else []
    checks = [
        ("destroy", isinstance(node, t.Destroy) and node.cards != t.THIS),
        ("rest", isinstance(node, t.Rest) and node.cards != t.THIS),
        ("draw", isinstance(node, t.Draw) and node.who != "opponent"),
        ("damage", isinstance(node, t.Damage) and node.who != "you"),
        ("heal", isinstance(node, t.Life) and node.how == "gain" and node.who != "opponent"),
        ("drain", isinstance(node, t.Pay) and node.resource == "gauge" and node.whose == "opponent"),
        ("discount", isinstance(node, t.Discount) and node.amount > 0),
        ("win", isinstance(node, t.Win) and node.who == "you"),
    ]
    return [word for word, holds in checks if holds]


def _put(put: t.Put, slots: dict[int, t.Cards]) -> list[str]:
    origins = _origins(put.cards, slots, 0)
    theirs = {zone for zone, whose in origins if whose != "you"}
    on_field = any(zone in _FIELD for zone, _ in origins)
    checks = [
        (
            "gauge",
            put.to == "gauge" and any(whose == "you" or (zone, whose) == ("top", "each") for zone, whose in origins),
        ),
        ("soul", put.to == "soul"),
        ("bounce", put.to == "hand" and on_field),
        ("remove", put.to != "hand" and any(zone in _FIELD for zone in theirs)),
        ("discard", put.to == "drop" and "hand" in theirs),
        ("drain", "gauge" in theirs),
        ("mill", put.to == "drop" and any(zone == "top" for zone, _ in origins)),
    ]
    fetched = _fetching(origins)
    return [word for word, holds in checks if holds] + [w for w in fetched if w == "search" or put.to == "hand"]


def _fetching(origins: list[tuple[str, str]]) -> list[str]:
    zones = [zone for zone, _ in origins]
    return [word for zone, word in (("deck", "search"), ("drop", "recover")) if zone in zones]


def _origins(cards: t.Cards, slots: dict[int, t.Cards], depth: int) -> list[tuple[str, str]]:
    """The zones that these cards are taken from, each with whose it is."""
    if isinstance(cards, t.Zone):
        return [(cards.zone, cards.whose)]
    if isinstance(cards, t.Top):
        return [("top", cards.whose)]
    if isinstance(cards, t.Ref):
        return [("self", "you")] if cards.which in ("this", "answered") else [("field", "you")]
    if isinstance(cards, t.Pick):
        return _origins(cards.among, slots, depth)
    if isinstance(cards, t.Only):
        return _origins(cards.cards, slots, depth)
    if isinstance(cards, t.Named):
        return _origins(cards.cards, slots, depth)
    if isinstance(cards, t.Joined):
        return [origin for part in cards.parts for origin in _origins(part, slots, depth)]
    if isinstance(cards, t.Recall) and cards.slot in slots and depth < 8:
        return _origins(slots[cards.slot], slots, depth + 1)
    return [("soul", "you")]


def _negative(amount: t.Amount) -> bool:
    if isinstance(amount, t.Fixed):
        return amount.value < 0
    return isinstance(amount, t.Scaled) and (amount.times < 0) != _negative(amount.amount)

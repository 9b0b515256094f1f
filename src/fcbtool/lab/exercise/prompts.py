"""Invented cards that make an event happen, for abilities that wait for one that games seldom bring."""

from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card, CardType
from fcbtool.cards.traits import trait
from fcbtool.lab.exercise.wishes import conjuncts

NAME: Final = "Prompt"
ANY_FLAG: Final = Card("Any World", "Flag", abilities=(t.Ability("", (t.Usable(t.AllOf(())),)),))
_GOALS: Final[dict[t.ZoneName, t.Destination]] = {"hand": "hand", "gauge": "gauge", "deck": "bottom", "drop": "drop"}
_WAYS: Final[dict[t.EventKind, t.Way]] = {
    "equip": "equip",
    "transform": "transform",
    "ride": "ride",
    "station": "station",
    "set": "cast",
}


def card_doing(effect: t.Effect, like: t.Cards | t.Filter | None = None, title: str | None = None) -> Card:
    """Free, and usable at any time under any flag. It has the name, type and attributes that `like` asks for."""
    wanted = like.filter if isinstance(like, t.Only) else like if isinstance(like, t.Filter) else None
    parts = conjuncts((wanted,) if wanted else ())
    traits = [one for part in parts for one in (part.parts[:1] if isinstance(part, t.AnyOf) else [part])]

    def values(kind: str) -> tuple[str, ...]:
        return tuple(one.value for one in traits if isinstance(one, t.Is) and one.trait.startswith(kind))

    needs = t.InBattle("attack") if effect == t.Cancel("attack") else None
    kind: CardType = "Monster" if "monster" in values("type") else "Item" if "item" in values("type") else "Spell"
    rule: t.Rule = t.OnCast(effect, counter=True, condition=needs)
    if kind != "Spell":
        rule = t.Act(effect, counter=True, condition=needs, limit=t.Limit(), zones=("hand",))
    ability = t.Ability("", (t.UsableWith(), rule), title)
    return Card(" ".join(values("name")) or NAME, kind, values("world"), values("attribute"), abilities=(ability,))


def named(card: Card, zone: t.ZoneName) -> t.Cards:
    return t.Pick(t.Only(t.Zone(zone, "each"), trait("name", card.name)))


def play(card: Card, zone: t.ZoneName, way: t.Way | None = None) -> t.Effect:
    return t.Play(way or ("call" if card.is_monster else "equip" if card.type == "Item" else "cast"), named(card, zone))


def prompt(event: t.Event, subject: Card | None, zone: t.ZoneName, host: Card | None, own: bool) -> t.Effect | None:
    """What makes the event happen to a `subject` in that zone, or None if ordinary play does.

    `own` says that the prompt is cast by the owner of the card that waits.
    """
    kind, who = (
        event.kind,
        event.who if own or event.who == "each" else "you" if event.who == "opponent" else "opponent",
    )
    if kind in ("damaged", "would_be_damaged", "would_lose") and event.how != "attack":
        return t.Damage(who, t.Fixed(2))
    if kind == "gain_life":
        return t.Life(who, "gain", t.ONE)
    if kind == "pay_life":
        return t.Pay("life", t.ONE)
    if kind in ("draw", "hand_grows"):
        return t.Draw(who, t.ONE)
    if kind == "would_discard":
        return t.Put(t.Pick(t.Zone("hand", who)), "drop")
    if kind == "attack_nullified":
        return t.Cancel("attack")
    if subject is None:
        return None
    cards = named(subject, zone)
    if kind in ("destroyed", "would_be_destroyed", "would_leave", "soulguard") and event.how != "attack":
        return t.Destroy(cards)
    if kind == "soul_added" or (kind == "put" and event.to[:1] == ("soul",)):
        return t.Put(cards, "soul", named(host, "field") if host else t.Pick(t.Zone("field", "you")))
    if kind == "put":
        return t.Put(cards, _GOALS.get(event.to[0], "drop") if event.to else "drop")
    if kind == "soul_changed":
        return t.Put(t.Top("you", t.ONE), "soul", cards)
    if kind in ("rest", "stand"):
        return t.Steps((t.Rest(cards), t.Stand(cards)))
    if kind == "move":
        return t.MoveTo(cards)
    if kind == "enter" or kind in _WAYS:
        return play(subject, zone, _WAYS.get(kind) if kind != "equip" or subject.type == "Item" else None)
    return None

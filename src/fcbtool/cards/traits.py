"""What can be told of a card without a game: its keywords, its printed cost, and which flags can use it."""

from collections.abc import Sequence
from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import with_kin
from fcbtool.abilities.walk import parts_of
from fcbtool.cards.card import Card
from fcbtool.cards.names import attribute_key, fold, name_key, world_key


def trait(kind: t.TraitName, value: str) -> t.Is:
    if kind in ("type", "keyword"):
        return t.Is(kind, value.lower(), value.lower())
    if kind == "person":
        return t.Is(kind, value, _words(value))
    if kind == "world":
        return t.Is(kind, value, world_key(value))
    if kind in ("attribute", "attribute_part"):
        return t.Is(kind, value, attribute_key(value))
    return t.Is(kind, value, name_key(value))


def _words(name: str) -> str:
    return f" {' '.join(''.join([letter if letter.isalnum() else ' ' for letter in fold(name)]).split())} "


def compare(left: int, comparison: t.Comparison, right: int) -> bool:
    if comparison == ">=":
        return left >= right
    if comparison == "<=":
        return left <= right
    if comparison == "==":
        return left == right
    if comparison == "<":
        return left < right
    if comparison == ">":
        return left > right
    assert_never(comparison)


def keywords(card: Card) -> list[str]:
    """The keywords that the card itself has."""
    return [name for rule in card.rules if isinstance(rule, t.Keyword) for name in with_kin(rule.name)]


def type_keys(card: Card) -> list[str]:
    return ["impact monster", "impact", "monster"] if card.type == "Impact Monster" else [card.type.lower()]


def name_keys(card: Card) -> list[str]:
    return [name_key(card.name)] + [name_key(alias) for alias in card.aliases]


def printed_cost(card: Card, resource: t.Resource) -> int:
    """What the Call, Cast or Equip Cost always takes."""
    total = 0
    for rule in card.rules:
        if isinstance(rule, t.Cost) and rule.of == "play":
            for part in parts_of(rule.pay):
                if isinstance(part, t.Pay) and part.resource == resource and part.whose == "you":
                    amount = part.amount
                    total += amount.value if isinstance(amount, t.Fixed) else 0
    return total


def printed_stat(card: Card, stat: str) -> int | None:
    return {"level": card.level, "power": card.power, "atk": card.atk, "defense": card.defense}.get(stat)


def printed_match(like: t.Filter, card: Card) -> bool:
    """Whether the card as printed fits. What only a game can tell does not."""
    wanted = t.closed(like)
    if isinstance(wanted, t.AllOf):
        return all(printed_match(part, card) for part in wanted.parts)
    if isinstance(wanted, t.AnyOf):
        return any(printed_match(part, card) for part in wanted.parts)
    if isinstance(wanted, t.Unlike):
        return not printed_match(wanted.filter, card)
    if isinstance(wanted, t.StatIs):
        value, amount = printed_stat(card, wanted.stat), wanted.amount
        return value is not None and isinstance(amount, t.Fixed) and compare(value, wanted.comparison, amount.value)
    if isinstance(wanted, t.Is):
        return _has_trait(wanted, card)
    if isinstance(wanted, (t.State, t.Related)):
        return False
    assert_never(wanted)


def _has_trait(wanted: t.Is, card: Card) -> bool:
    if wanted.trait == "type":
        return wanted.key in type_keys(card)
    if wanted.trait == "keyword":
        return wanted.key in keywords(card)
    if wanted.trait == "title":
        return wanted.key in [name_key(ability.title) for ability in card.abilities if ability.title is not None]
    if wanted.trait == "person":
        return any(wanted.key in _words(name) for name in (card.name, *card.aliases))
    if wanted.trait == "world":
        return wanted.key in [world_key(world) for world in card.worlds]
    if wanted.trait == "name" or wanted.trait == "name_part":
        keys = name_keys(card) + [rule.also.trait.key for rule in card.rules if isinstance(rule, t.Alias)]
    elif wanted.trait == "attribute" or wanted.trait == "attribute_part":
        keys = [attribute_key(attribute) for attribute in card.attributes]
    else:
        assert_never(wanted.trait)
    return any(wanted.key in key for key in keys) if wanted.trait.endswith("_part") else wanted.key in keys


def flag_admits(flag: Card, card: Card) -> bool:
    """Whether the flag's own text covers the card. A flag that does not say takes its world and Generic."""
    allowed = [rule.cards for rule in flag.rules if isinstance(rule, t.Usable)]
    if not allowed and deck_rule(flag, "not_first_flag") is None:
        allowed = [trait("world", world) for world in (*(flag.worlds or (flag.name,)), "Generic")]
    return any(printed_match(wanted, card) for wanted in allowed)


def usable(flag: Card, card: Card, buddies: Sequence[Card] = ()) -> bool:
    """Whether a fighter with this flag and these buddies may call, cast or equip the card."""
    if flag_admits(flag, card) or suits_any_flag(card):
        return True
    for rule in card.rules:
        if isinstance(rule, t.UsableWith) and rule.flags is not None and printed_match(rule.flags, flag):
            return True
    opened = [rule for buddy in buddies for rule in buddy.rules if isinstance(rule, t.Usable)]
    return any(
        printed_match(one.cards, card) and (one.flags is None or printed_match(one.flags, flag)) for one in opened
    )


def suits_any_flag(card: Card) -> bool:
    held = keywords(card)
    return "omni lord" in held or "dragod" in held or t.UsableWith() in card.rules


def setup_of(flag: Card) -> t.Setup:
    for rule in flag.rules:
        if isinstance(rule, t.Setup):
            return rule
    return t.Setup()


def deck_rule(card: Card, says: t.DeckRuleName) -> t.DeckRule | None:
    for rule in card.rules:
        if isinstance(rule, t.DeckRule) and rule.says == says:
            return rule
    return None

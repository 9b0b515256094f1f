"""The conditions that several families of phrases are read into."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Noun
from fcbtool.cardtext.meaning.drafts import (
    Itself,
    Mention,
    Pronoun,
    Unclear,
    all_hold,
    among,
    only,
    some,
)

ATTACKERS: Final = t.Ref("attackers")
TARGET: Final = t.Ref("target")
ATTACK: Final = t.InBattle("attack")
LINK: Final = t.InBattle("link")
ALONE: Final = t.InBattle("alone")
YOUR_ITEM: Final = t.Zone("item", "you")


def both(*parts: t.Condition | None) -> t.Condition:
    condition = all_hold(parts)
    assert condition is not None
    return condition


def done_to(kind: n.Kind, role: str, details: list[Any]) -> t.Cards:
    return only(Pronoun(role, plural=True), n.description(Group((n.detailed(Noun(kind=kind), details),))))


def parts_of_filter(wanted: t.Filter) -> tuple[t.Filter, ...]:
    return wanted.parts if isinstance(wanted, t.AllOf) else (wanted,)


def hosted(host: Group) -> t.Condition:
    holding = [replace(noun, filters=(*noun.filters, n.HOLDING_THIS)) for noun in host.nouns]
    return some(Mention(n.pool(replace(host, nouns=tuple(holding)))))


def being(nouns: Group, state: t.Filter) -> t.Condition:
    return n.exists(narrowed_to(nouns, state), n.FIELD)


def while_attacking(nouns: Group, *more: t.Condition | None) -> t.Condition:
    return both(ATTACK, being(nouns, t.State("attacking")), *more)


def attack_count(nouns: Group, bound: tuple[t.Comparison, t.Amount]) -> t.Compare:
    """A link attack counts once."""
    return t.Compare(t.TimesThisTurn(t.Event("attack", during=some(only(ATTACKERS, among(n.pool(nouns)))))), *bound)


def has_dealt(nouns: Group, who: t.Who, attack: str) -> t.Condition:
    event = t.Event("deal_damage", n.pool(nouns), who=who, how="attack" if attack else None)
    return t.Compare(t.TimesThisTurn(event), ">=", t.ONE)


def with_partner(nouns: Group | None) -> t.Condition:
    if nouns is None:
        return LINK
    plain = [replace(noun, owner=None, place=()) if _is_yours(noun) else noun for noun in nouns.nouns]
    wanted = n.description(replace(nouns, nouns=tuple(plain)))
    distinct = n.ANOTHER in (wanted.parts if isinstance(wanted, t.AllOf) else (wanted,))
    return both(LINK, some(only(ATTACKERS, wanted, *([] if distinct else [n.ANOTHER]))))


def _is_yours(noun: n.Noun) -> bool:
    return noun.owner in (None, "you") and noun.place in ((), (n.Spot("field", "you"),))


def happened(nouns: Group, verb: Any, period: Any = "turn") -> t.Condition:
    if any(noun.quantity.word not in ("a", "bare") for noun in nouns.nouns) or not (
        nouns.either or len(nouns.nouns) == 1
    ):
        raise Unclear("only one kind of card can be counted here")
    parts = tuple(t.Compare(t.TimesThisTurn(event, period), ">=", t.ONE) for event in verb(nouns))
    return parts[0] if len(parts) == 1 else t.Or(parts)


def uses_of(title: str) -> t.EventKind:
    """A keyword that can be used once a game is an [Act]; the other keywords that are "used" are triggers."""
    entry = KEYWORD_TABLE.get(title.lower())
    if entry is None:
        raise Unclear("only a keyword can stand here")
    return "act" if entry.once_a_game else "trigger"


def any_holds(parts: list[t.Condition]) -> t.Condition:
    return parts[0] if len(parts) == 1 else t.Or(tuple(parts))


def entered(nouns: Group, fields: dict[str, Any], period: Any = "turn") -> t.Condition:
    """Nothing marks a card with how it came, so this counts such arrivals, which only this card's own can tell."""
    cards = nouns.nouns[0].known
    if cards not in (t.THIS, Pronoun("it")):
        raise Unclear("only this card can stand here")
    return t.Compare(t.TimesThisTurn(t.Event("enter", Itself(cards), **fields), period), ">=", t.ONE)


def narrowed_to(nouns: Group, wanted: t.Filter) -> Group:
    return replace(nouns, nouns=tuple(replace(noun, filters=(*noun.filters, wanted)) for noun in nouns.nouns))

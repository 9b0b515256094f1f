"""Phrases for costs that change: "if you would call a 《Drake》, its [Call Cost] is reduced by 1 gauge"."""

from dataclasses import dataclass, replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Spot
from fcbtool.cardtext.grammar.doings.modifiers import holds, scaled
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Cheaper, Holds, Unclear, all_of, among, any_of

_IN_HAND: Final = among(t.Zone("hand", "you"))
_TYPES: Final = {"call": ["monster"], "cast": ["spell", "impact"], "equip": ["item"]}


@dataclass(frozen=True)
class Saving:
    """So much less, `per` times over. `resource` is None where the text names it only before the cost."""

    amount: int
    resource: t.Resource | None = None
    per: t.Amount = t.ONE

    def of(self, named: t.Resource | None) -> t.Resource:
        resources: set[t.Resource] = {one for one in (named, self.resource) if one}
        if len(resources) != 1:
            raise Unclear("it is unclear whether gauge or life is meant")
        return resources.pop()


def _saving(way: str, amount: t.Amount, resource: Any, count: t.Amount | None) -> Saving:
    sign = 1 if way.startswith("reduce") else -1
    if isinstance(amount, t.Fixed):
        return Saving(sign * amount.value, resource or None, count or t.ONE)
    if count:
        raise Unclear("only a number can be given for each card")
    return Saving(sign, resource or None, amount)


def cost_of(verb: str, nouns: Group) -> Group:
    """A [Cast Cost] is only on cards that are cast."""
    filters = [trait("type", kind) for kind in _TYPES.get(verb, ["monster"])]
    wanted = any_of(filters) if verb != "cast" else all_of([any_of(filters), t.Unlike(n.MONSTER)])
    narrowed = []
    for noun in nouns.nouns:
        told = noun.filter.parts if isinstance(noun.filter, t.AllOf) else (noun.filter,)
        narrowed.append(noun if filters[0] in told else replace(noun, filters=(*noun.filters, wanted)))
    return replace(nouns, nouns=tuple(narrowed))


def _discount(verb: Any, nouns: Group, named: t.Resource | None, saving: Saving, *more: t.Filter) -> t.Modifier:
    owners = {noun.owner for noun in nouns.nouns if noun.owner}
    if len(owners) > 1:
        raise Unclear("it is unclear whose cards are meant")
    plain = replace(nouns, nouns=tuple(replace(one, owner=None) for one in nouns.nouns))
    wanted = all_of([n.description(cost_of(verb, plain) if verb else plain), *more])
    of: Any = "play" if verb in _TYPES or not verb else verb
    return t.Discount(next(iter(owners), "each"), wanted, saving.of(named), saving.amount, saving.per, of)


def _listed(named: t.Resource | None, first: Any, others: list[Any], saving: Saving) -> Holds:
    return holds(*[_discount(verb, nouns, named, saving) for verbs, nouns in [first, *others] for verb in verbs])


def _when_played(verb: str, nouns: Group, elsewhere: str, price: tuple[Any, Any, Saving]) -> Holds:
    named, cost, saving = price
    places = {noun.place for noun in nouns.nouns} - {()}
    if cost != verb or not places <= {(Spot("hand"),), (Spot("hand", "you"),)} or (places and elsewhere):
        raise Unclear("only the cost of playing a card from your hand, or from elsewhere, can be changed so")
    yours = n.owned_by(replace(nouns, nouns=tuple(replace(one, place=()) for one in nouns.nouns)), "you")
    origin = [_IN_HAND] if places else [t.Unlike(_IN_HAND)] if elsewhere else []
    return holds(_discount(verb, yours, named, saving, *origin))


def _cheaper(named: t.Resource | None, verb: str, saving: Saving) -> t.Rule:
    return Cheaper(saving.of(named), scaled(saving.per, saving.amount), "play" if verb in _TYPES else verb)


_ALL: Final = Saving(t.ANY_NUMBER)


TABLE: Final[Table] = {
    "Cost": {"$call|cast|equip|transform|ride cost~": same},
    "Portion": {"the? (amount of)? $gauge|life cost? (written in|on / needed to pay for / of|in)": same},
    "Saving": {"is|are $reduced|increased by Amount $gauge|life? ForEach?": _saving},
    "ItsPrice": {
        "Portion? (its|their|the / that card's) Cost Saving": lambda *price: price,
        "$reduce|increase (its|their|the / that card's) Cost by Amount $gauge|life ForEach?": lambda way, verb, *rest: (
            None,
            verb,
            _saving(way, *rest),
        ),
        "you may call|cast|equip it without paying Portion its Cost": lambda named, verb: (named, verb, _ALL),
    },
    "CostsOf": {
        "the Cost (and the? Cost !of)* (and Cost)? of !_This Either": lambda first, middle, last, nouns: (
            [first, *middle, *([last] if last else [])],
            nouns,
        )
    },
    "PriceChange": {
        "Number (less $gauge|life / $gauge|life less)": Saving,
        "Number (more $gauge|life / $gauge|life more)": lambda amount, what: Saving(-amount, what),
    },
    "Clause": {"&if|when Repricing &_Break": lambda what: [what]},
    "Repricing": {
        "if|when you would? $call|cast|equip Either $(other than from your hand)? , ItsPrice": _when_played,
        "if Noun would be called From? , ItsPrice": lambda noun, place, price: _when_played(
            "call", Group((replace(noun, place=place or noun.place),)), "", price
        ),
    },
    "Modifier": {
        "Portion? CostsOf (and CostsOf)* Saving": _listed,
        "Whose Head After* cost~ PriceChange": lambda whose, kind, details, saving: holds(
            _discount("", Group((n.detailed(n.Noun(kind=kind, owner=whose), details),)), None, saving)
        ),
        "you do not have to pay Portion the? Cost of Head you"
        " use|cast|call After*": lambda named, verb, kind, details: holds(
            _discount(verb, Group((n.detailed(n.Noun(kind=kind, owner="you"), details),)), named, _ALL)
        ),
        "the? Head you $cast|call After* cannot be nullified": lambda kind, verb, details: holds(
            t.Forbid(
                "you", "be_nullified", n.description(cost_of(verb, Group((n.detailed(n.Noun(kind=kind), details),))))
            )
        ),
    },
    "Statement": {
        "Portion? (_This's Cost / the Cost of _This) Saving": _cheaper,
        "the $gauge|life cost (of _This)? Saving": lambda named, saving: _cheaper(named, "call", saving),
    },
    "Paying": {
        "Number $gauge|life reduced by Number ForEach": lambda amount, what, less, count: t.Pay(
            what, t.Sum((t.Fixed(amount), scaled(count, -less)))
        ),
    },
}

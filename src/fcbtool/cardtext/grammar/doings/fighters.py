"""Phrases for what the opponent does, or each fighter: "your opponent discards a card"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards.nouns import Group
from fcbtool.cardtext.grammar.doings.effects import (
    discarding,
    gauge_lost,
    life_change,
    one_or,
)
from fcbtool.cardtext.grammar.doings.placing import (
    Goal,
    top_cards,
)
from fcbtool.cardtext.grammar.peg import Table
from fcbtool.cardtext.meaning.drafts import (
    Unclear,
)


def _their_payment(amount: int, what: Any) -> Any:
    def pay(who: t.Who) -> t.Effect:
        if who != "opponent":
            raise Unclear("only one fighter can pay")
        return t.Pay(what, t.Fixed(amount), whose="opponent")

    return pay


def _from_hand(nouns: Group, who: t.Who, to: Any) -> t.Effect:
    discard = discarding(nouns, who)
    if not isinstance(discard, t.Put):
        raise Unclear("only one fighter can be offered this choice")
    return replace(discard, to=to)


TABLE: Final[Table] = {
    "Actor": {
        "your opponent / they": "opponent",
        "each fighter / both|all fighters / you and your opponent each?": "each",
    },
    "_TheyDo": {"put~ the top Number? card~ of their / draws|discards|drops|takes|gains|loses|shuffles|mills": None},
    "TheirDeed": {
        "choose~ Single ,? and discard~|drop~ it|them / choose~ and discard~|drop~ Single": lambda nouns: (
            lambda who: discarding(nouns, who)
        ),
        "choose~ and put~ Single ($(into their gauge) / on the $top|bottom of their deck)": lambda nouns, to: (
            lambda who: _from_hand(nouns, who, to.split()[-1])
        ),
        "discard~|drop~ Single $(at random)?": lambda nouns, random: lambda who: discarding(nouns, who, random),
        "draw~ (Number / a) card~": lambda count: lambda who: t.Draw(who, one_or(count)),
        "take~ Number damage": lambda value: lambda who: t.Damage(who, t.Fixed(value)),
        "$gain~|lose~ Number life": lambda verb, value: lambda who: life_change(who, verb, t.Fixed(value)),
        "lose~ Number gauge": lambda count: lambda who: gauge_lost(count, who),
        "pay~ Number $gauge|life": _their_payment,
        "mill~ Number card~?": lambda count: lambda who: top_cards(who, t.Fixed(count), [Goal("drop")]),
        "put~ the top Number? card~ of their deck~ into their ($gauge / drop zone~)": lambda count, gauge: (
            lambda who: top_cards(who, one_or(count), [Goal("gauge" if gauge else "drop")])
        ),
        "shuffle~ their deck~": lambda: t.Shuffle,
    },
}

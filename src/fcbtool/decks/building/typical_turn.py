"""What a deck can expect to have in a typical turn, and so how often a card's conditions will hold in it.

These are rough figures for choosing cards without playing games.
"""

import math
from collections.abc import Iterable, Iterator
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Card
from fcbtool.cards.traits import compare, printed_match

# Cards in each zone in the middle of a game. The field is worked out from its monsters, item and Set cards.
_ZONE_SIZES: Final = {"hand": 4.0, "deck": 28.0, "gauge": 3.0, "drop": 9.0, "soul": 0.4}
_ON_FIELD: Final = {"monster": 1.8, "item": 0.7, "set": 0.5}
_AREA_FILLED: Final = 0.55
_LIFE_SHARES: Final = (0.08, 0.09, 0.1, 0.1, 0.1, 0.09, 0.09, 0.09, 0.08, 0.14, 0.03, 0.01)  # of 1 life and up
_SITUATION: Final = {"link": 0.2, "alone": 0.8, "nullified": 0.2}


class TypicalTurn:
    """For a deck that holds each card so many times. The opponent is taken to hold ordinary cards."""

    def __init__(self, held: Iterable[tuple[Card, float]], flag: Card, buddy: Card | None) -> None:
        self.held = list(held)
        self.flag = flag
        self.buddy = buddy
        self._shares: dict[tuple[t.Filter | None, str], float] = {}
        self._groups = {
            kind: [(card, copies) for card, copies in self.held if kind in ("all", _place(card))]
            for kind in ("all", *_ON_FIELD)
        }

    def fits(self, wanted: t.Filter | None, card: Card) -> float:
        """How likely the card is to fit: 0 or 1 by what is printed, and between for what a game decides."""
        if wanted is None:
            return 1.0
        if isinstance(wanted, t.AllOf):
            return math.prod(self.fits(part, card) for part in wanted.parts)
        if isinstance(wanted, t.AnyOf):
            return max(self.fits(part, card) for part in wanted.parts)
        if isinstance(wanted, t.Unlike):
            return 1 - self.fits(wanted.filter, card)
        if isinstance(wanted, t.State) and wanted.state == "buddy":
            return float(self.buddy is not None and card.name == self.buddy.name)
        if isinstance(wanted, t.Is) or (isinstance(wanted, t.StatIs) and wanted.stat != "soul"):
            return float(printed_match(wanted, card))
        return 0.3 if isinstance(wanted, (t.Related, t.StatIs)) else 0.7

    def share(self, wanted: t.Filter | None, group: str = "all") -> float:
        if (wanted, group) not in self._shares:
            cards = self._groups[group]
            fitting = sum(copies * self.fits(wanted, card) for card, copies in cards)
            self._shares[wanted, group] = fitting / sum(copies for _, copies in cards) if cards else 0.0
        return self._shares[wanted, group]

    def count(self, cards: t.Cards, wanted: t.Filter | None = None) -> float:
        """How many such cards there will be."""
        if isinstance(cards, t.Only):
            return self.count(cards.cards, t.AllOf((cards.filter, wanted)) if wanted else cards.filter)
        if isinstance(cards, t.Named):
            return self.count(cards.cards, wanted)
        if isinstance(cards, t.Joined):
            return sum(self.count(part, wanted) for part in cards.parts)
        if isinstance(cards, t.Pick):
            return min(self.amount(cards.most), 0.8 * self.count(cards.among, wanted))
        if isinstance(cards, t.Zone):
            own = self._own(cards.zone, wanted) if cards.whose != "opponent" else 0.0
            return own + (_theirs(cards.zone, wanted) if cards.whose != "you" else 0.0)
        if isinstance(cards, t.Top):
            return self.amount(cards.count) * (self.share(wanted) if cards.whose == "you" else _ordinary(wanted))
        if isinstance(cards, t.SoulOf):
            return 0.8 * self.share(wanted)
        likeliest = max(self.share(wanted), self.share(wanted, "monster"), self.share(wanted, "item"))
        return 0.25 * likeliest if cards == t.Ref("host") else likeliest  # few cards ever reach a soul

    def _own(self, zone: str, wanted: t.Filter | None) -> float:
        if zone in ("flag", "buddy"):
            card = self.flag if zone == "flag" else self.buddy
            return self.fits(wanted, card) if card else 0.0
        if zone in _ZONE_SIZES:
            return _ZONE_SIZES[zone] * self.share(wanted)
        if zone == "field":
            return sum(size * self.share(wanted, group) for group, size in _ON_FIELD.items())
        return (
            _ON_FIELD["item"] * self.share(wanted, "item")
            if zone == "item"
            else _AREA_FILLED * self.share(wanted, "monster")
        )

    def amount(self, amount: t.Amount) -> float:
        if isinstance(amount, t.Fixed):
            return amount.value
        if isinstance(amount, t.Count):
            return self.count(amount.cards) * (0.6 if amount.different else 1)
        if isinstance(amount, t.Sum):
            return sum(self.amount(part) for part in amount.parts)
        if isinstance(amount, t.Scaled):
            return self.amount(amount.amount) * amount.times / amount.per
        if isinstance(amount, t.StatOf):
            return {"power": 4000, "defense": 3000, "soul": 0.6}.get(amount.stat, 2)
        return 6 if isinstance(amount, t.LifeOf) else 0.3 if isinstance(amount, t.TimesThisTurn) else 1.5

    def chance(self, condition: t.Condition | None) -> float:
        if condition is None:
            return 1.0
        if isinstance(condition, t.And):
            return math.prod(self.chance(part) for part in condition.parts)
        if isinstance(condition, t.Or):
            return 1 - math.prod(1 - self.chance(part) for part in condition.parts)
        if isinstance(condition, t.Not):
            inner = condition.condition
            return 0.8 if isinstance(inner, (t.During, t.InBattle)) else 1 - self.chance(inner)
        if isinstance(condition, t.Compare):
            return self._compared(condition)
        return _SITUATION.get(condition.state, 1.0) if isinstance(condition, t.InBattle) else 0.95

    def _compared(self, test: t.Compare) -> float:
        if not isinstance(test.right, t.Fixed):
            return 0.35
        if isinstance(test.left, t.LifeOf):
            shares = list(enumerate(_LIFE_SHARES, 1))
        elif isinstance(test.left, t.StatOf) and test.left.stat in ("power", "defense"):
            return 0.4
        elif isinstance(test.left, t.Count) and _is_single(test.left.cards):
            there = min(1.0, self.amount(test.left))
            shares = [(0, 1 - there), (1, there)]
        else:
            shares = list(enumerate(_poisson(self.amount(test.left))))
        return sum(share for value, share in shares if compare(value, test.comparison, test.right.value))

    def available(self, cards: t.Cards) -> float:
        """The chance that a cost or an effect finds the cards that it must have."""
        if isinstance(cards, t.Named):
            return self.available(cards.cards)
        if isinstance(cards, t.Joined):
            return math.prod(self.available(part) for part in cards.parts)
        if isinstance(cards, t.Pick):
            least = round(self.amount(cards.least))
            return self._compared(t.Compare(t.Count(cards.among), ">=", t.Fixed(least)))
        return 1.0


def _poisson(mean: float) -> Iterator[float]:
    mean = min(max(mean, 0.0), 40.0)
    share = math.exp(-mean)
    for value in range(1, 80):
        yield share
        share *= mean / value


def _is_single(cards: t.Cards) -> bool:
    while isinstance(cards, t.Only):
        cards = cards.cards
    if isinstance(cards, t.Zone):
        return cards.whose != "each" and cards.zone in ("left", "center", "right", "item", "flag", "buddy")
    return isinstance(cards, t.Ref)


def _place(card: Card) -> str:
    if card.is_monster:
        return "monster"
    stays = any(isinstance(rule, t.Keyword) and rule.name == "set" for rule in card.rules)
    return "item" if card.type == "Item" else "set" if stays else ""


def _theirs(zone: str, wanted: t.Filter | None) -> float:
    size = _ZONE_SIZES.get(zone, 2.3 if zone == "field" else _AREA_FILLED)
    return size * _ordinary(wanted)


def _ordinary(wanted: t.Filter | None) -> float:
    """The share of an unknown opponent's cards that fit."""
    if wanted is None:
        return 1.0
    if isinstance(wanted, t.AllOf):
        return math.prod(_ordinary(part) for part in wanted.parts)
    if isinstance(wanted, t.AnyOf):
        return min(1.0, sum(_ordinary(part) for part in wanted.parts))
    if isinstance(wanted, t.Unlike):
        return 1 - _ordinary(wanted.filter)
    if isinstance(wanted, t.Is):
        return {"monster": 0.75, "item": 0.22, "spell": 0.05}.get(wanted.key, 0.03)
    if isinstance(wanted, t.StatIs) and isinstance(wanted.amount, t.Fixed):
        usual = (
            (1000, 2000, 3000, 3000, 4000, 5000, 6000, 7000)
            if wanted.stat in ("power", "defense")
            else (0, 1, 1, 1, 2, 2, 2, 3)
        )
        return sum(compare(value, wanted.comparison, wanted.amount.value) for value in usual) / len(usual)
    return 0.5

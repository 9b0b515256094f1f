"""What a deck can expect to have in a typical turn, and so what a card is worth in it.

These are rough figures for choosing cards without playing games.
"""

import math
from collections.abc import Iterable, Iterator
from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import sources, story_of
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.traits import compare, keywords, printed_match
from fcbtool.cards.value import Odds, Prices, Valuer, moment, on_arrival

# Cards in each zone in the middle of a game. The field is worked out from its monsters, item and Set cards.
_ZONE_SIZES: Final = {"hand": 4.0, "deck": 28.0, "gauge": 3.0, "drop": 9.0, "soul": 0.4}
_ON_FIELD: Final = {"monster": 1.8, "item": 0.7, "set": 0.5}
_LIFE_SHARES: Final = (0.08, 0.09, 0.1, 0.1, 0.1, 0.09, 0.09, 0.09, 0.08, 0.14, 0.03, 0.01)  # of 1 life and up
_NO_CALL: Final = t.Forbid("you", "call", t.Related("among", t.THIS))


class TypicalTurn(Odds):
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

    def worth(self, card: Card, gauge: float) -> float:
        """A card in hand is worth about 1, and one gauge `gauge`: more in a deck that spends much."""
        prices = Prices(
            card=900, gauge=round(1000 * gauge), soul=300, life=400, damage=700, own_card=1300, removal=1700,
            shield=1500, atk=850, power=120, defense=120,
        )  # fmt: skip
        rules, costs, text = card.rules, 0.0, 0.0
        modes: list[float] = []
        for rule in rules:
            points: float = Valuer(prices, self, story_of(rule, rules), card).rule(rule)
            if isinstance(rule, (t.Act, t.Triggered, t.Static)):
                once = isinstance(rule, t.Static) or (isinstance(rule, t.Triggered) and on_arrival(list(rule.events)))
                points *= (1 if "field" in rule.zones else 0.3) * (1 if once or card.is_monster else 1.6)
            if isinstance(rule, t.Cost):
                costs += points
            elif isinstance(rule, t.OnCast) and rule.mode:
                modes.append(points)
            else:
                text += points
        stats = prices.power * min(card.power or 0, 10_000) + prices.defense * min(card.defense or 0, 9000)
        body = (prices.atk * min(card.atk or 0, 5) + stats / 1000) * (1.4 if card.type == "Item" else 1)  # it stays
        # A card waits in hand for its moment, so an even chance each turn is nearly as good as always.
        usable = 1 - (1 - self.playable(card)) ** 2
        return usable * (body + min(text + max(modes, default=0), 4500) + costs) / 1000 - 0.5 * (1 - usable)

    def playable(self, card: Card) -> float:
        """The chance that its conditions hold and that its cost finds its cards."""
        chance = 1.0
        for rule in card.rules:
            if isinstance(rule, t.Requirement):
                chance *= self._chance(rule.condition) * moment(self, rule.moments) / 100
            elif isinstance(rule, t.Cost) and rule.of == "play":
                chance *= self.payable(rule.pay) / 100
            elif isinstance(rule, t.OnlyBy) and {"call", "cast", "equip"} & set(rule.ways):
                chance *= 0.1 * min(1.0, 12 * self._share(rule.source)) if rule.source else 0.02
            elif isinstance(rule, t.Static) and rule.modifier == _NO_CALL:
                chance *= 0.02
        return chance

    def payable(self, cost: t.Effect | None) -> int:
        chance = 1.0
        for node in walk(cost):
            if isinstance(node, t.Pick):
                chance *= self._compared(t.Compare(t.Count(node.among), ">=", t.Fixed(self.amount(node.least) // 100)))
            elif isinstance(node, t.Pay):
                chance *= 0.75 ** max(0.0, self.amount(node.amount) / 100 - 2)
        return round(100 * chance)

    def times(self, event: t.Event) -> int:
        times = _times(event.kind) * self._chance(event.during) * (0.3 if event.how == "effect" or event.title else 1)
        for cards in (event.card, event.other):
            if cards is not None and cards != t.THIS:
                one_side = any(isinstance(s, t.Zone) and s.zone in ("left", "right") for s in sources(cards))
                times *= min(1.0, self.count(cards) / 100) * (0.2 if one_side else 1)
        return round(times)

    def _fits(self, node: t.Filter | None, card: Card | None) -> float:
        """How likely the card, or with None an opposing one, is to fit. What is printed on a card gives 0 or 1."""
        if node is None:
            return 1.0
        wanted = t.closed(node)
        if isinstance(wanted, t.AllOf):
            return math.prod(self._fits(part, card) for part in wanted.parts)
        if isinstance(wanted, t.AnyOf):
            return min(1.0, sum(self._fits(part, card) for part in wanted.parts))
        if isinstance(wanted, t.Unlike):
            return 1 - self._fits(wanted.filter, card)
        if isinstance(wanted, t.State):
            state = wanted.state
            if state == "buddy":
                return 0.1 if card is None else float(self.buddy is not None and card.name == self.buddy.name)
            if state in ("standing", "rested", "attacking", "attacked", "in_battle", "transformed", "ridden"):
                return 0.7 if card else 0.5
            if state in ("stationed", "face_down", "reversed", "oppressing", "stopped"):
                return 0.3 if card else 0.05
            assert_never(state)
        if isinstance(wanted, t.Related) or (isinstance(wanted, t.StatIs) and wanted.stat == "soul"):
            return 0.3 if card else 0.5
        return float(printed_match(wanted, card)) if card else _ordinary(wanted)

    def _share(self, wanted: t.Filter | None, group: str = "all") -> float:
        if (wanted, group) not in self._shares:
            cards = self._groups[group]
            fitting = sum(copies * self._fits(wanted, card) for card, copies in cards)
            self._shares[wanted, group] = fitting / sum(copies for _, copies in cards) if cards else 0.0
        return self._shares[wanted, group]

    def share(self, wanted: t.Filter | None) -> int:
        return round(100 * self._share(wanted))

    def there(self, cards: t.Zone | t.Ref | t.SoulOf | t.Recall, wanted: t.Filter | None) -> int:
        if isinstance(cards, t.Zone):
            own = self._own(cards.zone, wanted) if cards.whose != "opponent" else 0.0
            theirs = _ZONE_SIZES.get(cards.zone, 2.3 if cards.zone == "field" else 0.55) * self._fits(wanted, None)
            return round(100 * (own if cards.whose == "you" else own + theirs))
        if isinstance(cards, t.SoulOf):
            return round(80 * self._share(wanted))
        likeliest = max(self._share(wanted, group) for group in ("all", "monster", "item"))
        return round(likeliest * (25 if cards == t.Ref("host") else 100))  # few cards ever reach a soul

    def _own(self, zone: t.ZoneName, wanted: t.Filter | None) -> float:
        if zone == "under_flag":
            return 0.0
        if zone in ("flag", "first_flag", "buddy"):
            card = self.buddy if zone == "buddy" else self.flag
            return self._fits(wanted, card) if card else 0.0
        if zone in ("hand", "deck", "gauge", "drop", "soul"):
            return _ZONE_SIZES[zone] * self._share(wanted)
        if zone in ("field", "item"):
            return sum(n * self._share(wanted, group) for group, n in _ON_FIELD.items() if zone in ("field", group))
        if zone in ("left", "center", "right"):
            return 0.55 * self._share(wanted, "monster")
        assert_never(zone)

    def chance(self, condition: t.Condition | None) -> int:
        return round(100 * self._chance(condition))

    def _chance(self, node: t.Condition | None) -> float:
        if node is None:
            return 1.0
        condition = t.closed(node)
        if isinstance(condition, t.And):
            return math.prod(self._chance(part) for part in condition.parts)
        if isinstance(condition, t.Or):
            return 1 - math.prod(1 - self._chance(part) for part in condition.parts)
        if isinstance(condition, t.Not):
            inner = condition.condition
            return 0.8 if isinstance(inner, (t.During, t.InBattle)) else 1 - self._chance(inner)
        if isinstance(condition, t.Compare):
            return self._compared(condition)
        if isinstance(condition, t.During):
            return 0.95
        state = condition.state
        if state in ("link", "nullified", "alone", "battle", "attack", "you_attacked", "opponent_attacked"):
            return 0.2 if state in ("link", "nullified") else 0.8 if state == "alone" else 1.0
        assert_never(state)

    def _compared(self, test: t.Compare) -> float:
        if not isinstance(test.right, t.Fixed):
            return 0.35
        if isinstance(test.left, t.LifeOf):
            shares = list(enumerate(_LIFE_SHARES, 1))
        elif isinstance(test.left, t.StatOf) and test.left.stat in ("power", "defense"):
            return 0.4
        elif isinstance(test.left, t.Count) and _is_single(test.left.cards):
            there = min(1.0, self.amount(test.left) / 100)
            shares = [(0, 1 - there), (1, there)]
        else:
            shares = list(enumerate(_poisson(self.amount(test.left) / 100)))
        return sum(share for value, share in shares if compare(value, test.comparison, test.right.value))


def _times(kind: t.EventKind) -> int:
    """How often it comes while one card is on the field, in hundredths."""
    if kind in ("attack", "attack_phase", "attack_phase_end", "final_phase", "end_phase", "enter", "equip", "set"):
        return 100 if kind in ("enter", "equip", "set") else 130
    if kind in ("start_phase", "main_phase", "battle_end", "damaged", "destroyed", "deal_damage", "cast", "attacked",
                "would_be_damaged", "would_be_destroyed", "would_leave", "would_lose", "would_equip",
                "would_discard"):  # fmt: skip
        return 75
    if kind in ("destroy", "call", "act", "transform", "ride", "buddy_call", "attack_nullified", "put", "soul_added",
                "soul_changed", "move", "rest", "stand", "soulguard", "gain_life", "pay_life", "draw",
                "charge", "use", "trigger", "station", "hand_grows", "reversal"):  # fmt: skip
        return 50 if kind == "destroy" else 10 if kind == "buddy_call" else 25
    assert_never(kind)


def _poisson(mean: float) -> Iterator[float]:
    mean = min(max(mean, 0.0), 40.0)
    share = math.exp(-mean)
    for value in range(1, 80):
        yield share
        share *= mean / value


def _is_single(cards: t.Cards) -> bool:
    source, *others = sources(cards)
    one = isinstance(source, t.Zone) and source.whose != "each" and source.zone not in ("field", *_ZONE_SIZES)
    return not others and (one or isinstance(source, t.Ref))


def _place(card: Card) -> str:
    return "monster" if card.is_monster else "item" if card.type == "Item" else "set" if "set" in keywords(card) else ""


def _ordinary(wanted: t.Is | t.StatIs) -> float:
    """The share of an unknown opponent's cards that fit."""
    if isinstance(wanted, t.Is):
        return {"monster": 0.75, "item": 0.22, "spell": 0.05}.get(wanted.key, 0.03)
    if not isinstance(wanted.amount, t.Fixed):
        return 0.5
    large = wanted.stat in ("power", "defense")
    usual = (1000, 2000, 3000, 3000, 4000, 5000, 6000, 7000) if large else (0, 1, 1, 1, 2, 2, 2, 3)
    return sum(compare(value, wanted.comparison, wanted.amount.value) for value in usual) / len(usual)

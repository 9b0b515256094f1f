"""A rough worth for each card in a given deck, from its stats and ability tree. One card in hand is worth 1."""

import math
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.decks.building.typical_turn import TypicalTurn

DAMAGE: Final = 0.7
LIFE: Final = 0.4
REMOVAL: Final = 1.7
SHIELD: Final = 1.5
_ATK: Final = 0.85
_POWER: Final = 0.12 / 1000
_DEFENSE: Final = 0.12 / 1000
_KEYWORDS: Final = {"move": 0.3, "counterattack": 0.25, "transform": 0.3, "ride": 0.3}
_MORE_ATTACKS: Final = {"double attack": 1, "triple attack": 1.7, "quadruple attack": 2.2, "hextuple attack": 3}
_MARKS: Final = {
    "attacks_past_center": 0.7, "attacks_with_center": 0.6, "attacks_all_monsters": 0.8, "attacks_everything": 1.5,
    "cannot_attack": -1.8, "cannot_attack_fighter": -1.2, "cannot_attack_sides": -0.2, "cannot_attack_center": -0.4,
    "cannot_link": -0.1, "stays_rested": -1.0, "cannot_stand": -1.0, "attack_cannot_be_nullified": 0.4,
}  # fmt: skip
# How many times an event comes while one card is on the field.
_TIMES: Final = {
    "enter": 1.0, "equip": 1.0, "set": 1.0, "attack": 1.3, "destroyed": 0.7, "deal_damage": 0.7, "destroy": 0.5,
    "start_phase": 0.8, "main_phase": 0.8, "attack_phase": 1.3, "final_phase": 1.3, "end_phase": 1.3, "cast": 0.7,
    "attacked": 0.6, "battle_end": 0.9, "damaged": 0.8, "buddy_call": 0.1,
}  # fmt: skip
_ARRIVALS: Final = ("enter", "equip", "set", "transform", "ride")
_NO_CALL: Final = t.Forbid("you", "call", t.Related("among", t.THIS))
_LASTING: Final = {"battle": 0.6, "turn": 0.55, "opponent_turn": 0.7, "source": 1.0, "game": 1.0}
# What one of your own cards is worth where it lies. The gauge's worth depends on the deck.
_LYING: Final = {"hand": 0.9, "field": 1.3, "soul": 0.3}


class Appraiser:
    """`gauge` is what one gauge is worth: more in a deck that spends much."""

    def __init__(self, typical: TypicalTurn, gauge: float) -> None:
        self.typical = typical
        self.gauge = gauge

    def worth(self, card: Card) -> float:
        costs = sum(self.effect(rule.pay) for rule in card.rules if isinstance(rule, t.Cost) and rule.of == "play")
        modes = [self._cast(rule) for rule in card.rules if isinstance(rule, t.OnCast) and rule.mode]
        abilities = sum(self._rule(rule, card) for rule in card.rules) + max(modes, default=0)
        # A card waits in hand for its moment, so an even chance each turn is nearly as good as always.
        usable = 1 - (1 - self.playable(card)) ** 2
        return usable * (_body(card) + min(abilities, 4.5) + costs) - 0.5 * (1 - usable)

    def playable(self, card: Card) -> float:
        """The chance that its conditions hold and that its cost finds its cards."""
        chance = 1.0
        for rule in card.rules:
            if isinstance(rule, t.Requirement):
                chance *= self.typical.chance(rule.condition) * self._moment(rule.moments)
            elif isinstance(rule, t.Cost) and rule.of == "play":
                chance *= self._payable(rule.pay)
            elif isinstance(rule, t.OnlyBy) and {"call", "cast", "equip"} & set(rule.ways):
                chance *= 0.1 * min(1.0, 12 * self.typical.share(rule.source)) if rule.source else 0.02
            elif isinstance(rule, t.Static) and rule.modifier == _NO_CALL:
                chance *= 0.02
        return chance

    def _moment(self, moments: tuple[t.Event, ...]) -> float:
        return max((min(0.8, self._times(event)) for event in moments), default=1.0)

    def _payable(self, cost: t.Effect | None) -> float:
        chance = 1.0
        for node in walk(cost):
            if isinstance(node, t.Pick):
                chance *= self.typical.available(node)
            elif isinstance(node, t.Pay):
                chance *= 0.75 ** max(0.0, self.typical.amount(node.amount) - 2)
        return chance

    def _cast(self, rule: t.OnCast) -> float:
        return self.effect(rule.effect) * self.typical.chance(rule.condition) * self._moment(rule.moments)

    def _rule(self, rule: t.Rule, card: Card) -> float:
        if isinstance(rule, t.Keyword):
            return -LIFE * min(rule.amount, 10) if rule.name == "lifelink" else _keyword(rule.name, card)
        if isinstance(rule, t.OnCast):
            return 0.0 if rule.mode else self._cast(rule)
        if isinstance(rule, t.CallableTo):
            return -0.1
        if not isinstance(rule, (t.Act, t.Triggered, t.Static)):
            return 0.0
        chance = self.typical.chance(rule.condition) * (1 if "field" in rule.zones else 0.3)
        if isinstance(rule, t.Static):
            return chance * self._modifier(rule.modifier, card)
        lasts = 1.0 if card.is_monster else 1.6
        if isinstance(rule, t.Triggered):
            once = all(event.card == t.THIS and event.kind in _ARRIVALS for event in rule.events)
            each = [self._times(event) for event in rule.events]
            times = max(each) if once else lasts * sum(each)
            return chance * times * self.effect(rule.effect)
        gain = self.effect(rule.effect) + (self.effect(rule.cost) if rule.cost else 0)
        return chance * lasts * self._payable(rule.cost) * self._moment(rule.moments) * max(0.0, gain)

    def _times(self, event: t.Event) -> float:
        times = _TIMES.get(event.kind, 0.7 if event.kind.startswith("would") else 0.25)
        for cards in (event.card, event.other):
            if cards is not None and cards != t.THIS:
                source = _source(cards)
                one_side = isinstance(source, t.Zone) and source.zone in ("left", "right")
                times *= min(1.0, self.typical.count(cards)) * (0.2 if one_side else 1)
        return times * self.typical.chance(event.during) * (0.3 if event.how == "effect" or event.title else 1)

    def _modifier(self, modifier: t.Modifier, card: Card | None = None) -> float:
        if isinstance(modifier, t.Affect):
            this = card if modifier.cards == t.THIS else None
            each = sum(self._change(change, this) for change in modifier.changes)
            number = 1.0 if modifier.cards == t.THIS else min(3.0, self.typical.count(modifier.cards))
            return each * number * (-1 if _whose(modifier.cards) == "opponent" else 1)
        if isinstance(modifier, t.Forbid):
            good = modifier.action in ("be_damaged", "be_nullified")
            return 0.0 if modifier.who == "each" else 0.3 if good == (modifier.who == "you") else -0.6
        if isinstance(modifier, t.Discount) and modifier.who == "you":
            return modifier.amount * self.gauge * min(1.0, 3 * self.typical.share(modifier.cards))
        return 0.1

    def _change(self, change: t.Change, card: Card | None) -> float:
        if isinstance(change, t.Alter) and change.how == "add":
            amount = self.typical.amount(change.amount)
            price = {"power": _POWER, "defense": _DEFENSE, "atk": _ATK, "level": -0.5}.get(change.stat, 0)
            return max(-1.0, min(amount * price, 2.0 if change.stat == "atk" else 0.7))
        if isinstance(change, t.Grant):
            return _keyword(change.keyword, card)
        if isinstance(change, t.Mark):
            return _MARKS.get(change.mark, 0.1)
        return -0.2 if isinstance(change, t.Nullify) else 0.15

    def effect(self, effect: t.Effect | None) -> float:
        """Negative for what hurts its owner, as a cost does."""
        typical = self.typical
        if isinstance(effect, t.Steps):
            return sum(self.effect(part) for part in effect.parts)
        if isinstance(effect, t.If):
            chance = typical.chance(effect.condition)
            return chance * self.effect(effect.then) + (1 - chance) * self.effect(effect.otherwise)
        if isinstance(effect, t.Attempt):
            chance, otherwise = self._payable(effect.action), self.effect(effect.otherwise)
            done = self.effect(effect.action) + self.effect(effect.then)
            best = max if effect.chooser == "you" else min
            return chance * (best(done, otherwise) if effect.optional else done) + (1 - chance) * otherwise
        if isinstance(effect, t.OneOf):
            return (max if effect.chooser == "you" else min)(self.effect(option) for option in effect.options)
        if isinstance(effect, t.Repeat):
            return min(4.0, typical.amount(effect.times)) * self.effect(effect.effect)
        if isinstance(effect, t.RockPaperScissors):
            return sum(self.effect(outcome) for outcome in (effect.win, effect.lose, effect.tie)) / 3
        if isinstance(effect, t.Later):
            return min(1.0, 1.3 * self._times(effect.event)) * self.effect(effect.effect)
        if isinstance(effect, t.Apply):
            return _LASTING[effect.until] * self._modifier(effect.modifier)
        return self._action(effect) if effect else 0.0

    def _action(self, effect: t.Effect) -> float:
        amount, count = self.typical.amount, self.typical.count
        if isinstance(effect, t.Pay):
            price = self.gauge if effect.resource == "gauge" else LIFE
            return price * amount(effect.amount) * (-1 if effect.whose == "you" else 0.7)
        if isinstance(effect, t.Draw):
            return min(4.0, amount(effect.amount)) * {"you": 0.9, "opponent": -0.7, "each": 0.2}[effect.who]
        if isinstance(effect, t.Damage):
            return min(6.0, amount(effect.amount)) * {"you": -LIFE, "opponent": DAMAGE, "each": 0.2}[effect.who]
        if isinstance(effect, t.Life):
            change = {"gain": amount(effect.amount), "lose": -amount(effect.amount), "set": 0}[effect.how]
            return change * {"you": LIFE, "opponent": -DAMAGE, "each": 0}[effect.who]
        if isinstance(effect, t.Destroy):
            return self._moved(effect.cards, "drop")
        if isinstance(effect, t.Put):
            return self._moved(effect.cards, effect.to)
        if isinstance(effect, (t.Rest, t.Stand)):
            gain = min(2.0, count(effect.cards)) * (1 if isinstance(effect, t.Stand) else -1)
            return -0.4 * gain if _whose(effect.cards) == "opponent" else 0.9 * gain
        if isinstance(effect, t.Play):
            return min(2.0, count(effect.cards)) * (0.3 if _zone(effect.cards) == "hand" else 1.0)
        if isinstance(effect, t.Cancel):
            return {"attack": SHIELD, "use": 1.0, "leaving": 1.0, "turn": 2.0}[effect.what]
        if isinstance(effect, t.ReduceDamage):
            return SHIELD if effect.amount is None else min(SHIELD, 0.5 * abs(amount(effect.amount)))
        if isinstance(effect, t.Win):
            return 4.0 if effect.who == "you" else -6.0
        return {t.ExtraTurn: 3.0, t.OnTopOf: -0.5, t.AttackWith: 0.8, t.Redirect: 0.4}.get(type(effect), 0.0)

    def _moved(self, cards: t.Cards, to: str) -> float:
        number, zone = min(4.0, self.typical.count(cards)), _zone(cards)
        lying = _LYING | {"gauge": self.gauge}
        change = lying.get(to, 0.0) - lying.get(zone, 0.0)
        if _whose(cards) == "you":
            return number * change
        if zone == "field":
            single = isinstance(cards, (t.Pick, t.Named)) or _whose(cards) == "opponent"
            # A pick is cast only when it has a target, so a narrow one is worth more than its share.
            return (math.sqrt(number) if single else 0.3) * REMOVAL * (0.55 if to == "hand" else 1)
        return -0.7 * number * change


def _body(card: Card) -> float:
    if card.power is None and card.atk is None:
        return 0.0
    power, defense = min(card.power or 0, 10_000), min(card.defense or 0, 9000)
    body = _ATK * min(card.atk or 0, 5) + _POWER * power + _DEFENSE * defense
    return 1.4 * body if card.type == "Item" else body  # an item stays for the whole game


def _keyword(name: str, card: Card | None) -> float:
    atk = min(card.atk or 0, 4) if card else 2
    if name in _MORE_ATTACKS:
        return _MORE_ATTACKS[name] * (0.55 * atk + 0.3)
    if name == "soulguard":
        souls = card is None or any(
            isinstance(node, t.OnTopOf) or (isinstance(node, t.Put) and node.to == "soul") for node in walk(card.rules)
        )
        return 0.7 if souls else 0.05
    return 0.2 * atk if name == "penetrate" else _KEYWORDS.get(name, 0.0)


def _source(cards: t.Cards) -> t.Cards:
    while isinstance(cards, (t.Only, t.Named, t.Pick, t.Joined)):
        cards = (
            cards.among if isinstance(cards, t.Pick) else cards.parts[0] if isinstance(cards, t.Joined) else cards.cards
        )
    return cards


def _whose(cards: t.Cards) -> str:
    source = _source(cards)
    if isinstance(source, (t.Zone, t.Top)):
        return source.whose
    if isinstance(source, t.SoulOf):
        return _whose(source.cards)
    return "opponent" if isinstance(source, t.Ref) and source.which in ("attackers", "answered", "other") else "you"


def _zone(cards: t.Cards) -> str:
    """Remembered cards are taken to come from the deck, as most do."""
    source = _source(cards)
    if isinstance(source, t.Zone):
        return "field" if source.zone in ("left", "center", "right", "item") else source.zone
    return "soul" if isinstance(source, t.SoulOf) else "field" if isinstance(source, t.Ref) else "deck"

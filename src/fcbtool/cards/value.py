"""What a piece of card text is worth to its owner in a typical game, at the prices of whoever asks.

Chances, rates, amounts and numbers of cards are all in hundredths.
"""

from dataclasses import dataclass
from math import isqrt
from typing import Final, assert_never

from mypy_extensions import mypyc_attr

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE, KeywordName
from fcbtool.abilities.selectors import ON_FIELD, UNTOLD, Story, picks, sources, whose, zones
from fcbtool.abilities.walk import walk
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import LEVEL_LIMIT

_ARRIVALS: Final = ("enter", "call", "equip", "transform", "ride", "station", "set")
_MOST: Final = 2_000_000


@dataclass(frozen=True)
class Prices:
    """In points. `power` and `defense` are for each 1000."""

    card: int  # in hand
    gauge: int
    soul: int
    life: int  # one's own
    damage: int  # to the opponent
    own_card: int  # on the field
    removal: int
    shield: int
    atk: int
    power: int
    defense: int
    mill: int = 0  # a card off the other deck

    def lying(self, zone: t.ZoneName | t.Destination) -> int:
        """What a card there is worth to its owner."""
        if zone in ("field", "left", "center", "right", "item", "flag"):
            return self.own_card
        if zone in ("hand", "gauge", "soul"):
            return self.card if zone == "hand" else self.gauge if zone == "gauge" else self.soul
        if zone == "buddy":  # cards count those that are face down there
            return self.soul
        if zone in ("deck", "top", "bottom", "drop", "under_flag", "first_flag"):
            return 0
        assert_never(zone)


@mypyc_attr(allow_interpreted_subclasses=True)
class Odds:
    """What to expect of a game, knowing nothing of the decks."""

    def chance(self, condition: t.Condition | None) -> int:
        return 100 if condition is None else 67

    def times(self, event: t.Event) -> int:
        return 75

    def payable(self, cost: t.Effect | None) -> int:
        return 100

    def share(self, wanted: t.Filter | None) -> int:
        """Of one's own cards."""
        return 100

    def there(self, cards: t.Zone | t.Ref | t.SoulOf | t.Recall, wanted: t.Filter | None) -> int:
        return 100 if isinstance(cards, (t.Ref, t.Recall)) else 200

    def count(self, selector: t.Cards, wanted: t.Filter | None = None) -> int:
        cards = t.closed(selector)
        if isinstance(cards, t.Only):
            return self.count(cards.cards, cards.filter if wanted is None else t.AllOf((cards.filter, wanted)))
        if isinstance(cards, t.Named):
            return self.count(cards.cards, wanted)
        if isinstance(cards, t.Joined):
            return sum([self.count(part, wanted) for part in cards.parts])
        if isinstance(cards, t.Pick):
            return min(self.amount(cards.most), self.count(cards.among, wanted) * 4 // 5)
        if isinstance(cards, t.Top):
            return self.amount(cards.count) * (100 if wanted is None else self.share(wanted)) // 100
        return self.there(cards, wanted)

    def amount(self, node: t.Amount) -> int:
        amount = t.closed(node)
        if isinstance(amount, t.Fixed):
            return _within(100 * amount.value, _MOST)
        if isinstance(amount, t.Count):
            return self.count(amount.cards) * (60 if amount.different else 100) // 100
        if isinstance(amount, t.Sum):
            return sum([self.amount(part) for part in amount.parts])
        if isinstance(amount, t.Scaled):
            return _within(self.amount(amount.amount) * amount.times // amount.per, _MOST)
        if isinstance(amount, t.Capped):
            return _within(self.amount(amount.amount), 100 * abs(amount.most))
        if isinstance(amount, t.StatOf):
            return 350_000 if amount.stat in ("power", "defense") else 60 if amount.stat == "soul" else 200
        if isinstance(amount, (t.LifeOf, t.TimesThisTurn, t.Recalled)):
            return 600 if isinstance(amount, t.LifeOf) else 150 if isinstance(amount, t.Recalled) else 30
        assert_never(amount)


ANY_GAME: Final = Odds()


def typical(amount: t.Amount) -> int:
    """As a whole number."""
    return (ANY_GAME.amount(amount) + 50) // 100


def lasting(until: t.Until) -> int:
    """What an effect that lasts so long is worth beside one that stays."""
    if until in ("battle", "phase", "turn"):
        return 60
    if until in ("next_turn", "own_turn", "opponent_turn"):
        return 70
    if until in ("source", "game"):
        return 100
    assert_never(until)


class Valuer:
    """For the text of one rule, on `card` if that is known. With `target`, an effect is done to one card there."""

    def __init__(
        self, prices: Prices, odds: Odds, story: Story = UNTOLD, card: Card | None = None, target: t.Zone | None = None
    ) -> None:
        self.prices, self.odds, self.story, self.card, self.target = prices, odds, story, card, target

    def rule(self, node: t.Rule) -> int:
        """An ability's worth while its card is where it works; what hurts its owner is negative, as a cost is."""
        rule, odds = t.closed(node), self.odds
        if isinstance(rule, t.Static):
            return self.modifier(rule.modifier) * odds.chance(rule.condition) // 100
        if isinstance(rule, t.Triggered):
            each = [odds.times(event) for event in rule.events]
            times = max(each) if on_arrival(list(rule.events)) else sum(each)
            return self.effect(rule.effect) * odds.chance(rule.condition) * times // 10_000
        if isinstance(rule, (t.Act, t.OnCast)):
            gain = self.effect(rule.effect)
            if isinstance(rule, t.Act):
                gain = max(gain + self.effect(rule.cost), 0) * odds.payable(rule.cost) // 100
            return gain * odds.chance(rule.condition) * moment(odds, rule.moments) // 10_000
        if isinstance(rule, t.Cost):
            return self.effect(rule.pay) if rule.of == "play" else 0
        if isinstance(rule, t.Keyword):
            return -self.prices.life * min(rule.amount, 10) if rule.name == "lifelink" else self._keyword(rule.name)
        if isinstance(rule, (t.FreeIf, t.CannotBeNullified, t.CannotBeAnswered, t.CastTogether, t.Alias, t.CallableTo)):
            return self.prices.card // (-9 if isinstance(rule, t.CallableTo) else 9)
        if isinstance(rule, (t.Requirement, t.OnlyBy, t.Usable, t.UsableWith, t.Setup, t.Copies, t.DeckRule)):
            return 0  # they say whether the card can be played, not what it gives
        if isinstance(rule, t.FlagIs):
            return self.prices.own_card * (2 if rule.what == "fighting" else 0)
        assert_never(rule)

    def effect(self, node: t.Effect | None) -> int:
        if node is None:
            return 0
        effect, p, odds = t.closed(node), self.prices, self.odds
        if isinstance(effect, t.Steps):
            return sum([self.effect(part) for part in effect.parts])
        if isinstance(effect, t.If):
            return _mixed(odds.chance(effect.condition), self.effect(effect.then), self.effect(effect.otherwise))
        if isinstance(effect, t.Attempt):
            done, otherwise = self.effect(effect.action) + self.effect(effect.then), self.effect(effect.otherwise)
            if effect.optional:
                done = max(done, otherwise) if effect.chooser == "you" else min(done, otherwise)
            return _mixed(odds.payable(effect.action), done, otherwise)
        if isinstance(effect, t.OneOf):
            each = [self.effect(option) for option in effect.options]
            return max(each) if effect.chooser == "you" else min(each)
        if isinstance(effect, t.Repeat):
            return self._times(effect.times, 4, self.effect(effect.effect))
        if isinstance(effect, t.RockPaperScissors):
            return (self.effect(effect.win) + self.effect(effect.lose) + self.effect(effect.tie)) // 3
        if isinstance(effect, t.Later):
            then = Valuer(p, odds, self.story.at(effect.event), self.card).effect(effect.effect)
            return then * min(100, odds.times(effect.event) * 6 // 5) // 100
        if isinstance(effect, t.Apply):
            return self.modifier(effect.modifier) * lasting(effect.until) // 100
        if isinstance(effect, t.Pay):
            price = p.gauge if effect.resource == "gauge" else p.life
            return self._times(effect.amount, 10, _for(effect.whose, -price, price * 7 // 10))
        if isinstance(effect, t.Draw):
            return self._times(effect.amount, 4, _for(effect.who, p.card, -p.card * 7 // 9))
        if isinstance(effect, t.Damage):
            return self._times(effect.amount, 6, _for(effect.who, -p.life, p.damage))
        if isinstance(effect, t.Life):
            if effect.how == "set":  # cards set their owner's life to save it, and the opponent's to lower it
                return 0 if effect.who == "each" else 2 * _for(effect.who, p.life, p.damage)
            return self._times(effect.amount, 10, _for(effect.who, p.life, -p.damage)) * _sign(effect.how == "gain")
        if isinstance(effect, (t.Destroy, t.Put)):
            return self._moved(effect.cards, effect.to if isinstance(effect, t.Put) else "drop")
        if isinstance(effect, t.Rest):
            return self._sided(effect.cards, 2, -p.atk, p.card // 2)
        if isinstance(effect, t.AttackWith) and effect.at_this:
            return self._sided(effect.cards, 2, 0, p.shield // 2)
        if isinstance(effect, (t.Stand, t.AttackWith)):
            return self._sided(effect.cards, 2, p.card, -p.card // 2)
        if isinstance(effect, t.Play):
            from_hand = all(zone.zone == "hand" for zone in self._zones(effect.cards))
            return self._number(effect.cards, 2) * p.card // (270 if from_hand else 90)
        if isinstance(effect, t.Cancel):
            what = effect.what
            if what in ("attack", "battle"):
                return p.shield
            if what in ("use", "leaving", "destruction", "discard", "turn", "phase"):
                return p.card * (20 if what in ("turn", "phase") else 10) // 9
            if what == "phases_to_final":
                return -p.card
            assert_never(what)
        if isinstance(effect, t.ReduceDamage):
            return p.shield if effect.amount is None else min(abs(odds.amount(effect.amount)), 300) * p.shield // 300
        if isinstance(effect, (t.Win, t.ExtraTurn)):
            return p.card * (_for(effect.who, 4, -6) if isinstance(effect, t.Win) else 3)
        if isinstance(effect, (t.Redirect, t.OnTopOf, t.MoveTo)):
            return p.card // (2 if isinstance(effect, t.Redirect) else -2 if isinstance(effect, t.OnTopOf) else 9)
        if isinstance(effect, (t.ExtraPhase, t.TakeLostDeck)):
            return p.card * (2 if isinstance(effect, t.ExtraPhase) else 5)
        if isinstance(effect, t.Flip):  # a reversal is what a deck of such flags works towards
            reversal = effect.how == "reverse"
            return self._sided(effect.cards, 1, p.card * (1 if reversal else -6), p.card * (0 if reversal else 6))
        if isinstance(effect, t.Disguise):
            blank = effect.card
            stats = min(blank.power or 0, 9000) * p.power + min(blank.defense or 0, 9000) * p.defense
            body = min(blank.atk or 0, 5) * p.atk + stats // 1000
            taken = self._moved(effect.cards, "drop")
            return taken + self._sided(effect.cards, 4, body, p.card // 4 if blank.power is None else -body)
        if isinstance(effect, (t.Choose, t.Look, t.Shuffle)):
            return 0  # they only prepare for other effects
        assert_never(effect)

    def _times(self, amount: t.Amount, most: int, points: int) -> int:
        return _within(self.odds.amount(amount), 100 * most) * points // 100

    def _number(self, cards: t.Cards, most: int) -> int:
        return 100 if self.target is not None or cards == t.THIS else max(min(self.odds.count(cards), 100 * most), 0)

    def _zones(self, cards: t.Cards) -> list[t.Zone]:
        return zones(cards, self.story) if self.target is None else [self.target]

    def _side(self, cards: t.Cards, ours: int, theirs: int) -> int:
        """Where the cards may be either fighter's, the ability is used when it pays; less so if it takes them all."""
        owner = whose(cards, self.story) if self.target is None else self.target.whose
        if owner != "each":
            return ours if owner == "you" else theirs
        everyone = any(isinstance(source, (t.Zone, t.Top)) for source in sources(cards, self.story))
        return max(ours, theirs) // (4 if everyone and not picks(cards, self.story) else 1)

    def _sided(self, cards: t.Cards, most: int, ours: int, theirs: int) -> int:
        number = self._number(cards, most)
        return self._side(cards, ours * number // 100, theirs * number // 100)

    def _moved(self, cards: t.Cards, to: t.Destination) -> int:
        p, places = self.prices, self._zones(cards)
        zone = places[0].zone if places else "drop"
        gain = p.lying(to) - p.lying(zone)
        if zone == "deck" and (to == "drop" or to == "under_flag"):
            return self._sided(cards, 20, 0, p.mill)
        if zone not in ON_FIELD:
            return self._sided(cards, 4, gain, -gain * 7 // 10)
        # Removal is cast only when it has a target, so a narrow one is worth more than its share.
        number = self._number(cards, 4)
        removed = isqrt(100 * number) * p.removal * (55 if to == "hand" else 100) // 10_000
        return self._side(cards, gain * number // 100, removed)

    def modifier(self, node: t.Modifier) -> int:
        modifier, p = t.closed(node), self.prices
        if isinstance(modifier, t.Affect):
            valuer = self if modifier.cards == t.THIS else Valuer(p, self.odds)
            gain = sum([valuer.change(change) for change in modifier.changes])
            return self._sided(modifier.cards, 3, gain, -gain)
        if isinstance(modifier, t.Forbid):
            action = modifier.action
            if action in ("be_damaged", "be_nullified", "lose_cards", "be_flipped"):
                return _for(modifier.who, p.card // 3, -p.card // 3)
            if action in ("lose", "anything"):
                return _for(modifier.who, 3 * p.card, -3 * p.card) * _sign(action == "lose")
            if action in ("call", "cast", "equip", "act", "counter", "draw", "charge", "gain_life", "link_attack",
                          "link_attack_fighter", "reduce_damage", "draw_any"):  # fmt: skip
                return 0 if modifier.who == "each" else _for(modifier.who, -p.atk * 2 // 3, p.card // 3)
            assert_never(action)
        if isinstance(modifier, t.Discount):
            saved = _within(modifier.amount * typical(modifier.per), 10) * (
                p.gauge if modifier.resource == "gauge" else p.life
            )
            return _for(modifier.who, saved * min(100, 3 * self.odds.share(modifier.cards)) // 100, -saved // 2)
        if isinstance(modifier, (t.MayCast, t.Room, t.OnceMore, t.AsIfThere)):
            return p.card // 3
        if isinstance(modifier, t.LevelLimit):
            more = _within(modifier.limit - LEVEL_LIMIT, 3) * p.atk // 2
            return _for(modifier.who, more, -more)
        assert_never(modifier)

    def change(self, node: t.Change) -> int:
        """For the changed card's owner."""
        change, p = t.closed(node), self.prices
        if isinstance(change, t.Alter):
            stat, by = change.stat, self.odds.amount(change.amount)
            if change.how != "add":
                by -= self.odds.amount(t.StatOf(t.THIS, stat))
                by = min(by, -100) if change.how == "cap" else by
            if stat in ("power", "defense"):
                return _within(by, 600_000) * (p.power if stat == "power" else p.defense) // 100_000
            if stat in ("atk", "level"):
                return _within(by, 250) * (p.atk if stat == "atk" else -p.atk // 2) // 100
            assert_never(stat)
        if isinstance(change, t.Grant):
            return self._keyword(change.keyword)
        if isinstance(change, t.Gain):
            return Valuer(p, self.odds, Story(change.rule), self.card).rule(change.rule)
        if isinstance(change, t.Inherit):
            return p.card * min(self.odds.count(change.cards), 200) // 300
        if isinstance(change, t.Mark):
            return p.atk * _mark(change.mark) // 100
        if isinstance(change, t.Nullify):
            return p.atk // 3 * _sign(change.keyword == "lifelink")
        if isinstance(change, (t.Protect, t.AlsoIs, t.AlsoNamed)):
            return p.atk // (4 if isinstance(change, t.Protect) else 12)
        assert_never(change)

    def _keyword(self, name: KeywordName) -> int:
        card, (flat, for_each_atk) = self.card, KEYWORD_TABLE[name].worth
        if name == "soulguard" and card is not None and not any(_gives_soul(node) for node in walk(card.rules)):
            flat //= 10
        return self.prices.atk * (flat + for_each_atk * (2 if card is None else min(card.atk or 0, 4))) // 100


def _mark(mark: t.MarkName) -> int:
    """In hundredths of an ATK."""
    if mark in ("attacks_past_center", "attacks_with_center", "attacks_all_monsters", "attacks_everything"):
        return 175 if mark == "attacks_everything" else 80
    if mark in ("attack_cannot_be_nullified", "attack_cannot_be_redirected", "damage_cannot_be_reduced",
                "attacks_in_final_phase", "cannot_be_attacked", "cannot_be_link_attacked",
                "counts_as_buddy"):  # fmt: skip
        return 50 if mark == "attack_cannot_be_nullified" else 25
    if mark in ("cannot_attack", "cannot_attack_fighter", "stays_rested", "cannot_stand"):
        return -210 if mark == "cannot_attack" else -60 if mark == "cannot_stand" else -125
    if mark in ("cannot_attack_sides", "cannot_attack_center", "cannot_link", "must_attack"):
        return -30
    assert_never(mark)


def on_arrival(events: list[t.Event]) -> bool:
    return any(event.card == t.THIS and event.kind in _ARRIVALS for event in events)


def moment(odds: Odds, moments: tuple[t.Event, ...]) -> int:
    """The chance that one of them comes."""
    return max([min(80, odds.times(event)) for event in moments]) if moments else 100


def _gives_soul(node: t.Node) -> bool:
    return isinstance(node, t.OnTopOf) or (isinstance(node, t.Put) and node.to == "soul")


def _for(who: t.Who, ours: int, theirs: int) -> int:
    return ours if who == "you" else theirs if who == "opponent" else ours + theirs


def _mixed(chance: int, then: int, otherwise: int) -> int:
    return (chance * then + (100 - chance) * otherwise) // 100


def _within(number: int, most: int) -> int:
    return max(-most, min(number, most))


def _sign(positive: bool) -> int:
    return 1 if positive else -1

"""What a piece of card text is worth in a typical game, and whether working it out would read hidden cards."""

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.policies.scripted.weights import Weights


def source_of(cards: t.Cards) -> t.Cards:
    """The zone or reference that a selector draws on."""
    while True:
        if isinstance(cards, (t.Only, t.Named)):
            cards = cards.cards
        elif isinstance(cards, t.Pick):
            cards = cards.among
        elif isinstance(cards, t.Joined) and cards.parts:
            cards = cards.parts[0]
        else:
            return cards


def zone_of(cards: t.Cards) -> str:
    source = source_of(cards)
    if isinstance(source, t.Zone):
        return "field" if source.zone in ("left", "center", "right", "item") else source.zone
    if isinstance(source, t.SoulOf):
        return "soul"
    return "field" if isinstance(source, t.Ref) else "deck" if isinstance(source, t.Top) else "named"


def whose(cards: t.Cards) -> str:
    source = source_of(cards)
    if isinstance(source, (t.Zone, t.Top)):
        return source.whose
    if isinstance(source, t.SoulOf):
        return whose(source.cards)
    return "you" if isinstance(source, t.Ref) and source.which in ("this", "host") else "each"


def is_hidden(node: object, own: bool) -> bool:
    """Whether this is a pile that the policy cannot see into. `own` says that the text is on its own card."""
    if isinstance(node, t.Zone):
        if node.zone == "hand":
            return node.whose != ("you" if own else "opponent")
        return node.zone == "deck" or node.zone == "gauge"
    return isinstance(node, t.Top)


def peeks(node: object, own: bool, face_down: bool) -> bool:
    """Whether working the node out could depend on which cards are hidden, and not only on how many."""
    for part in walk(node):
        tells = isinstance(part, (t.Only, t.StatOf, t.Related)) or (isinstance(part, t.Count) and bool(part.different))
        if tells and any(is_hidden(n, own) or (face_down and _is_their_soul(n, own)) for n in walk(part)):
            return True
    return False


def _is_their_soul(node: object, own: bool) -> bool:
    soul = isinstance(node, t.SoulOf) or (isinstance(node, t.Zone) and node.zone == "soul")
    return soul and isinstance(node, t.Cards) and whose(node) != ("you" if own else "opponent")


def typical(amount: t.Amount) -> i64:
    return max(-20_000, min(amount.value, 20_000)) if isinstance(amount, t.Fixed) else 2


def how_many(cards: t.Cards) -> i64:
    if isinstance(cards, t.Named):
        return how_many(cards.cards)
    if isinstance(cards, t.Pick):
        return min(typical(cards.most), 3)
    if isinstance(cards, t.Top):
        return min(typical(cards.count), 20)
    return 1 if isinstance(source_of(cards), (t.Ref, t.Recall)) else 2


class Guesser:
    """Points are for the card's owner."""

    def __init__(self, weights: Weights, mill: i64) -> None:
        self.weights = weights
        self.mill = mill  # a card off the other deck

    def effect(self, effect: t.Effect | None) -> i64:
        if effect is None:
            return 0
        if isinstance(effect, t.Steps):
            return sum([self.effect(part) for part in effect.parts])
        if isinstance(effect, t.If):
            return (2 * self.effect(effect.then) + self.effect(effect.otherwise)) // 3
        if isinstance(effect, t.Attempt):
            both = self.effect(effect.action) + self.effect(effect.then)
            return max(both, 10) if effect.optional else both
        if isinstance(effect, t.OneOf):
            each = [self.effect(option) for option in effect.options]
            return max(each) if effect.chooser == "you" else min(each)
        if isinstance(effect, t.RockPaperScissors):
            return (self.effect(effect.win) + self.effect(effect.lose) + self.effect(effect.tie)) // 3
        if isinstance(effect, t.Repeat):
            return min(typical(effect.times), 5) * self.effect(effect.effect)
        if isinstance(effect, t.Later):
            return self.effect(effect.effect) * 2 // 3
        return self._plain(effect)

    def _plain(self, effect: t.Effect) -> i64:
        w = self.weights
        if isinstance(effect, t.Pay):
            price = min(typical(effect.amount), 10) * (w.gauge * 2 // 3 if effect.resource == "gauge" else w.own_life)
            return -price if effect.whose == "you" else price
        if isinstance(effect, t.Put):
            return self._put(effect)
        if isinstance(effect, t.Destroy):
            return how_many(effect.cards) * (-120 if whose(effect.cards) == "you" else 220)
        if isinstance(effect, t.Draw):
            return _sign(effect.who) * min(typical(effect.amount), 5) * w.draw
        if isinstance(effect, t.Damage):
            return -_sign(effect.who) * min(typical(effect.amount), 10) * (w.their_life + 20)
        if isinstance(effect, t.Life):
            change = 2 if effect.how == "set" else min(typical(effect.amount), 10)
            hurts = effect.how == "lose" or (effect.how == "set" and effect.who == "opponent")
            return _sign(effect.who) * (-change if hurts else change) * (w.own_life + 20)
        if isinstance(effect, t.Apply):
            return self.modifier(effect.modifier)
        if isinstance(effect, t.Rest):
            return -60 if whose(effect.cards) == "you" else 120
        if isinstance(effect, (t.Play, t.Stand, t.AttackWith, t.Cancel, t.ReduceDamage, t.Redirect)):
            return 170
        if isinstance(effect, t.Win):
            return 600 if effect.who == "you" else -300
        return 600 if isinstance(effect, t.ExtraTurn) else 0

    def _put(self, put: t.Put) -> i64:
        count, zone, owner = how_many(put.cards), zone_of(put.cards), whose(put.cards)
        if zone == "deck" and put.to == "drop":
            return count * self.mill if owner != "you" else 0
        gain = count * (self._place(put.to) - self._place(zone))
        theirs = owner == "opponent" or (owner == "each" and zone == "field")
        return -gain if theirs else gain // 2 if zone == "field" else gain

    def _place(self, zone: str) -> i64:
        w = self.weights
        if zone == "field":
            return 240
        return w.draw if zone == "hand" else w.gauge * 2 // 3 if zone == "gauge" else w.soul if zone == "soul" else 0

    def modifier(self, modifier: t.Modifier) -> i64:
        if isinstance(modifier, t.Forbid):
            return 60 if modifier.action in ("be_damaged", "be_nullified") else -30 * _sign(modifier.who)
        if isinstance(modifier, t.Discount):
            return 50 * _sign(modifier.who) * (1 if modifier.amount > 0 else -1)
        if not isinstance(modifier, t.Affect):
            return 80
        gain: i64 = sum([self.change(change) for change in modifier.changes]) * how_many(modifier.cards)
        owner = whose(modifier.cards)
        return gain if owner == "you" else -gain if owner == "opponent" else max(gain, -gain)

    def change(self, change: t.Change) -> i64:
        """For the changed card's owner."""
        w = self.weights
        if isinstance(change, t.Alter):
            by: i64 = typical(change.amount) if change.how == "add" else -1 if change.how == "cap" else 1
            if change.stat in ("power", "defense"):
                return (by // 1000 or by) * (w.power if change.stat == "power" else w.defense)
            return min(by, 5) * (w.atk if change.stat == "atk" else -30)
        if isinstance(change, t.Grant):
            return 100 if change.keyword.endswith(" attack") else 40
        if isinstance(change, t.Mark):
            hinders = change.mark.startswith("cannot_") and not change.mark.startswith("cannot_be_")
            return -25 if hinders or change.mark == "stays_rested" else 50
        if isinstance(change, t.Nullify):
            return 30 if change.keyword == "lifelink" else -30
        return self.rule(change.rule) if isinstance(change, t.Gain) else 40 if isinstance(change, t.Protect) else 5

    def rule(self, rule: t.Rule) -> i64:
        """An ability that stays in play, for about a turn."""
        if isinstance(rule, t.Static):
            return self.modifier(rule.modifier) * (3 if rule.condition is None else 2) // 3
        if isinstance(rule, t.Act):
            return max(self.effect(rule.effect) + self.effect(rule.cost), 20)
        if isinstance(rule, t.Triggered):
            return self.effect(rule.effect) * (3 if rule.condition is None else 2) // 4
        return 0


def _sign(who: str) -> i64:
    return 1 if who == "you" else -1 if who == "opponent" else 0


def milled(nodes: list[t.Node]) -> i64:
    """How many cards this text takes off the other deck."""
    puts = [part for part in nodes if isinstance(part, t.Put) and isinstance(part.cards, t.Top)]
    return sum([how_many(put.cards) for put in puts if whose(put.cards) == "opponent"])

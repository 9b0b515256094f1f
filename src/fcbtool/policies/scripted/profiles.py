"""What a policy works out once about each card and each way to use it, from the ability tree alone."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import Story, is_hidden, sources, story_of, zones
from fcbtool.abilities.walk import parts_of, walk
from fcbtool.cards.facts import SHIELD, SUPPLY, TRICK, UseFacts
from fcbtool.cards.value import ANY_GAME, Prices, Valuer, on_arrival, typical
from fcbtool.engine import codes
from fcbtool.engine.prepare.printed_card import PrintedCard
from fcbtool.engine.prepare.ways_to_use import Use
from fcbtool.engine.query.kinds import Test
from fcbtool.engine.query.lowering import test
from fcbtool.engine.rules.battle import attacks_a_turn
from fcbtool.policies.scripted.weights import ZERO, Weights

_STRONGEST: Final[i64] = 12_000  # more power or DEF than this adds no worth
_MOST_ATK: Final[i64] = 10


def facts_of(use: Use) -> UseFacts:
    return UseFacts(use.effect, use.cost, _story(use), use.counter, len(use.events) > 0 or _names_a_time(use))


def _names_a_time(use: Use) -> bool:
    return any(isinstance(node, (t.During, t.InBattle)) for node in walk(use.conditions))


def _story(use: Use) -> Story:
    rule = use.rule
    return (
        story_of(rule, [])
        if isinstance(rule, (t.Act, t.Triggered))
        else Story((use.cost, use.effect, use.events), "drop")
    )


def hides(cards: t.Cards, own: bool, face_down: bool) -> bool:
    """Whether the policy cannot see them. `own` says that the text is on its own card."""
    if any(is_hidden(source, own) for source in sources(cards)):
        return True
    return face_down and any(z.zone == "soul" and z.whose != ("you" if own else "opponent") for z in zones(cards))


def peeks(node: object, own: bool, face_down: bool) -> bool:
    """Whether working the node out could depend on which cards are hidden, and not only on how many."""
    for part in walk(node):
        tells = isinstance(part, (t.Only, t.StatOf, t.Related)) or (isinstance(part, t.Count) and bool(part.different))
        if tells and any(isinstance(n, t.Cards) and hides(n, own, face_down) for n in walk(part)):
            return True
    return False


class Finisher:
    """An impact that deals damage, with what it asks for."""

    def __init__(self, use: Use, damage: i64) -> None:
        self.use: Final = use
        self.reach = damage  # the most life at which it wins
        self.their_areas: i64 = 0  # a bit for each opposing area that must be empty
        self.open_center = False
        self.conditions: list[Test] = []  # all the others
        for condition in use.conditions:
            self._note(condition)

    def _note(self, condition: t.Condition) -> None:
        if isinstance(condition, t.And):
            for part in condition.parts:
                self._note(part)
            return
        if isinstance(condition, t.Compare) and condition.left == t.LifeOf("opponent") and "<" in condition.comparison:
            self.reach = min(self.reach, typical(condition.right) - (1 if condition.comparison == "<" else 0))
            return
        empty = _wanted_empty(condition)
        for zone in empty:
            self.open_center = self.open_center or (zone.zone == "center" and zone.whose != "opponent")
            self.their_areas |= 0 if zone.whose == "you" else 2 if zone.zone == "center" else 7
        if not empty and not peeks(condition, True, True):
            self.conditions.append(test(condition))


def _wanted_empty(condition: t.Condition) -> list[t.Zone]:
    """The centers, or the opposing field, that the condition wants without a monster."""
    inner = condition.condition if isinstance(condition, t.Not) else condition
    if not (isinstance(inner, t.Compare) and isinstance(inner.left, t.Count)):
        return []
    none = (inner.comparison, typical(inner.right)) in (("==", 0), ("<=", 0), ("<", 1))
    some = (inner.comparison, typical(inner.right)) in ((">=", 1), (">", 0))
    if not (none if inner is condition else some):
        return []
    return [zone for zone in zones(inner.left.cards) if zone.zone == "center" or zone == t.Zone("field", "opponent")]


class Entry:
    """What a card's arrival triggers."""

    def __init__(self, use: Use) -> None:
        self.use: Final = use
        self.conditions: Final = [test(condition) for condition in use.conditions]


class Profile:
    """One card. `text` is what its abilities add while it is on the field, and `keep` what it is worth in hand."""

    def __init__(self, printed: PrintedCard, nodes: list[t.Node], w: Weights, prices: Prices) -> None:
        self.is_monster = printed.is_monster and not printed.is_impact_monster
        self.is_item = printed.card.type == "Item"
        self.level: i64 = printed.level
        self.text: i64 = 0
        self.own_statics: i64 = 0  # the part that shows in its stats once it is there
        self.in_soul: i64 = 0
        self.in_drop: i64 = 0
        self.on_attack: i64 = 0
        self.marks: i64 = 0
        self.lifelink: i64 = 0
        self.entries: list[Entry] = []  # what its arrival triggers
        self.on_entry: i64 = 0
        self.uses_souls = any(_is_own_soul(node) for node in nodes)
        self.together = any(isinstance(node, t.CastTogether) for node in nodes)
        entering = [use for use in printed.plays if use.kind != "cast" and not printed.is_impact_monster]
        self.choosy = any(use.conditions or not use.plain_cost for use in entering) or len(printed.own_levels) > 0
        self.gauge: i64 = min([use.gauge for use in printed.plays], default=0)
        self.shield_gauge: i64 = -1  # what it costs as a shield from hand, if it is one
        self.finisher: Finisher | None = None
        self.conditions: list[Test] = []  # those that do not come with the moment
        self.sends: Use | None = None  # as an impact, it picks a card and has it attack
        self.traps: i64 = 0  # a bit for each kind of event of other cards that triggers it
        self.body: i64 = 0
        self.keep: i64 = 0
        self._study(printed, nodes, w, prices)

    def _study(self, printed: PrintedCard, nodes: list[t.Node], w: Weights, prices: Prices) -> None:
        for rule in printed.card.rules:
            self._read(rule, prices)
        for use in printed.text.waiting:
            for watch in use.watches:
                self.traps |= 1 << watch.kind if use.triggered and not watch.own else 0
        for use in printed.triggers:
            if on_arrival(use.events):
                self.entries.append(Entry(use))
                self.on_entry += (
                    Valuer(prices, ANY_GAME, _story(use)).effect(use.effect) * (2 if use.conditions else 3) // 3
                )
        for part in printed.statics:
            if part.on_itself and isinstance(part.change, t.Mark) and part.condition is None:
                self.marks |= part.bit
        self.text = self.text * w.ability // 100
        self.body = (
            body_worth(w, printed.power, printed.atk, printed.defense, printed.keywords) + self.text + self.own_statics
        )
        if self.is_item:
            self.body = self.body * w.item // 100
        if any(isinstance(node, t.AttackWith) for node in nodes):
            sending = [use for use in printed.plays if use.kind == "cast" and use.when & codes.IN_FINAL]
            self.sends = next((use for use in sending if use.target_slot >= 0), None)
        for use in printed.plays + [act for act in printed.acts if act.zones >> codes.HAND & 1]:
            if not use.by_effect_only:
                self.keep = max(self.keep, self._keep(printed, use, w, Valuer(prices, ANY_GAME, _story(use))))

    def _read(self, rule: t.Rule, prices: Prices) -> None:
        if isinstance(rule, t.Keyword) and rule.name == "lifelink":
            self.lifelink = min(rule.amount, 99)
        if not isinstance(rule, (t.Static, t.Act, t.Triggered)):
            return
        if isinstance(rule, t.Triggered) and on_arrival(list(rule.events)):
            return
        worth = Valuer(prices, ANY_GAME, story_of(rule, [])).rule(rule)
        worth = max(worth, 20) if isinstance(rule, t.Act) else worth
        if "soul" in rule.zones:
            self.in_soul += worth
        elif "drop" in rule.zones:
            self.in_drop += worth // 2
        elif isinstance(rule, t.Static) and isinstance(rule.modifier, t.Affect) and rule.modifier.cards == t.THIS:
            self.own_statics += worth
        elif rule.zones != ("hand",):
            self.text += worth
        if isinstance(rule, t.Triggered) and any(e.kind == "attack" and e.card == t.THIS for e in rule.events):
            self.on_attack += worth

    def _keep(self, printed: PrintedCard, use: Use, w: Weights, valuer: Valuer) -> i64:
        role = facts_of(use).role
        if use.plays_card and use.kind != "act" and not _names_a_time(use):
            self.conditions = [test(c) for c in use.conditions if not peeks(c, True, True)]
        if use.kind not in ("cast", "act"):
            extra = 0 if use.plain_cost else valuer.effect(use.cost) + use.gauge * w.gauge * 2 // 3
            worth = self.body + self.on_entry + extra
            if use.kind != "call":
                return w.keep_item + (worth - 250) // 3 - use.gauge * w.keep_cost
            return worth * w.keep_monster // 100 + w.call - self.level * w.keep_level - use.gauge * w.keep_cost
        damage = sum([typical(p.amount) for p in parts_of(use.effect) if isinstance(p, t.Damage) and p.who != "you"])
        if use.when & codes.IN_FINAL and damage > 0:
            self.finisher, self.conditions = Finisher(use, min(damage, 99)), []
            return w.keep_impact
        if role == SHIELD:
            self.shield_gauge = use.gauge
            return w.keep_shield - (use.gauge + use.life) * w.keep_cost
        if role == TRICK:
            return w.keep_trick - use.gauge * w.keep_cost
        worth = valuer.effect(use.effect) + valuer.effect(use.cost) + self.on_entry
        if printed.keywords & codes.SET_KEYWORD:
            worth += self.text * 3
        return (w.keep_supply if role == SUPPLY else w.keep_other) + max(min(worth, 400), 0) * w.keep_spell // 100


def _is_own_soul(node: t.Node) -> bool:
    if isinstance(node, t.StatOf):
        return node.stat == "soul" and node.cards == t.THIS
    return isinstance(node, t.SoulOf) and node.cards == t.THIS


def swings_of(keywords: i64) -> i64:
    if keywords == 0 or keywords & codes.MANY_ATTACKS == 0:
        return 1
    return attacks_a_turn(keywords)


def body_worth(w: Weights, power: i64, atk: i64, defense: i64, keywords: i64) -> i64:
    """What stats and keywords are worth on the field, souls aside."""
    atk = min(atk, _MOST_ATK)
    offence = atk * w.atk + min(power, _STRONGEST) * w.power // 1000
    worth = w.monster + offence + min(defense, _STRONGEST) * w.defense // 1000
    if keywords != 0:
        worth += offence * (swings_of(keywords) - 1) * w.second_attack // 100
        worth += atk * w.penetrate if keywords & codes.PENETRATE else ZERO
        worth += w.move if keywords & codes.MOVE else ZERO
        worth += w.counterattack if keywords & codes.COUNTERATTACK else ZERO
    return worth

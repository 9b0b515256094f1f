"""The ways in which a card can be used, each with when it is legal and the program that carries it out."""

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE, KeywordName
from fcbtool.abilities.selectors import picks
from fcbtool.abilities.walk import parts_of, walk
from fcbtool.cards.card import Card
from fcbtool.cards.facts import UseFacts
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import keywords
from fcbtool.engine.codes import (
    ACTIONS,
    ALWAYS,
    AS_COUNTER,
    AS_NAMED_COUNTER,
    AT_NAMED_TIME,
    BEFORE_HIT,
    CALM,
    FIELD_BITS,
    FORMS,
    HAND,
    IN_FINAL,
    IN_MAIN,
    KEYWORDS,
    OPPONENTS_TURN,
    OWN_TURN,
    UseKind,
    place_bits,
)
from fcbtool.engine.prepare import program as p
from fcbtool.engine.prepare.demands import Demand
from fcbtool.engine.prepare.watches import Watch
from fcbtool.engine.query.kinds import Selector, Test
from fcbtool.engine.query.lowering import selector, test


class Use:
    """One way to use a card: to call, equip or cast it, or one of its abilities."""

    def __init__(self, kind: UseKind, effect: t.Effect, cost: t.Effect | None) -> None:
        self.kind: UseKind = kind
        self.effect = effect
        self.cost = cost
        self.plays_card = kind not in ("act", "trigger")
        self.calls = kind == "call"
        self.triggered = kind == "trigger"
        self.action: i64 = 0 if kind == "trigger" else ACTIONS.get(kind, ACTIONS["equip"])  # what would forbid it
        self.form: t.Form | None = None
        for form in FORMS:
            if form == kind:
                self.form = form
        self.titles: list[str] = []  # the keys of its quoted name and keywords
        self.ops: list[p.Op] = []
        self.ability: t.Ability | None = None  # the printed ability, for an [Act] or a trigger
        self.rule: t.Rule | None = None
        self.when: i64 = 0
        self.situations: i64 = ALWAYS  # outside these, its conditions cannot hold or it has no target
        self.zones: i64 = 1 << HAND
        self.counter = False
        self.answerable = True
        self.conditions: list[t.Condition] = []
        self.events: list[t.Event] = []  # what triggers it, or the only moments at which it can be used
        self.limits: list[t.Limit] = []
        self.keyword: i64 = 0  # nullifying this keyword nullifies the use
        self.once_a_game = False
        self.by_effect_only = False
        self.discounted = False  # its cost is that of playing the card, which other cards can change
        self.target_slot = -1
        nodes = walk((effect, cost))
        self.recalls_payment = t.Recalled("paid") in nodes
        self.changes_level = any(isinstance(node, t.Alter) and node.stat == "level" for node in nodes)
        self.needs: t.Pick | None = None  # a target without which it cannot be declared
        self.on_top_of: t.Cards | None = None
        self.needs_base = False
        # A cost of nothing but fixed gauge and life is checked without walking it.
        self.plain_cost = True
        self.only_costs = False  # and nothing else in its text limits it
        self.gauge = 0
        self.life = 0
        self.facts: UseFacts | None = None  # once a player has asked
        # The same again as play asks it, from `lower`.
        self.test: Test | None = None
        self.watches: list[Watch] = []
        self.demand: Demand | None = None  # a cost that is not plain
        self.prospect: Demand | None = None  # an [Act] that costs nothing must be able to do some of this
        self.targets: Selector | None = None
        self.bases: Selector | None = None
        for part in parts_of(cost or p.NOTHING):
            if isinstance(part, t.Pay) and isinstance(part.amount, t.Fixed) and part.whose == "you":
                self.gauge += part.amount.value if part.resource == "gauge" else 0
                self.life += part.amount.value if part.resource == "life" else 0
            else:
                self.plain_cost = False
            if isinstance(part, t.OnTopOf):
                self.on_top_of = part.cards
                self.needs_base = not any(pick.least == t.Fixed(0) for pick in picks(part.cards))

    def lower(self) -> "Use":
        """Once all that limits it is known."""
        self.test = test(t.And(tuple(self.conditions))) if self.conditions else None
        self.watches = [Watch(event) for event in self.events]
        self.demand = None if self.plain_cost or self.cost is None else Demand(self.cost)
        self.prospect = Demand(self.effect) if self.kind == "act" and self.cost is None else None
        self.targets = None if self.needs is None else selector(self.needs.among)
        self.bases = None if self.on_top_of is None else selector(self.on_top_of)
        return self


def plays_as(use: Use, way: t.Way) -> bool:
    return use.kind == way or (way == "transform" and use.kind == "impact transform")


def play_uses(card: Card, paid: bool) -> list[Use]:
    """Calling, equipping or casting the card: a use for each mode, and again for each way to play it free."""
    if card.type == "Flag" or any(ability.blocks_play for ability in card.abilities):
        return []
    cost = _cost(card, "play") if paid else None
    uses = _plays(card, cost, None)
    for use in uses:
        use.discounted = paid
    for rule in card.rules:
        if isinstance(rule, t.FreeIf) and cost is not None:
            uses += _plays(card, None, rule.condition)
    for way in FORMS:
        if way in keywords(card) and card.is_monster:
            use = _entering(card, way, _cost(card, way) if paid else None)
            use.when, use.keyword = IN_FINAL if way == "impact transform" else IN_MAIN, KEYWORDS[way]
            use.zones |= FIELD_BITS if way == "transform" or way == "ride" else 0
            use.discounted = paid
            uses.append(use)
    for use in uses:
        use.by_effect_only = any(isinstance(rule, t.OnlyBy) and use.kind in rule.ways for rule in card.rules)
        use.answerable = t.CannotBeAnswered() not in card.rules
        restricted = use.conditions or use.limits or use.needs is not None or use.when & IN_FINAL
        use.only_costs = use.plain_cost and not restricted
    return [use.lower() for use in uses]


def _cost(card: Card, of: str) -> t.Effect | None:
    parts = [rule.pay for rule in card.rules if isinstance(rule, t.Cost) and rule.of == of]
    return t.Steps(tuple(parts)) if parts else None


def _plays(card: Card, cost: t.Effect | None, free_if: t.Condition | None) -> list[Use]:
    if card.is_monster or card.type == "Item":
        uses = [_entering(card, "call" if card.is_monster else "equip", cost)]
    else:
        modes: list[t.OnCast | None] = [rule for rule in card.rules if isinstance(rule, t.OnCast) and rule.mode]
        uses = [_cast(card, cost, mode) for mode in modes or [None]]
    for use in uses:
        if free_if is not None:
            use.conditions.append(free_if)
        for rule in card.rules:
            if isinstance(rule, t.Requirement):
                _restrict(use, rule.condition, rule.moments, rule.limit)
        _schedule(use, IN_FINAL if card.type in ("Impact", "Impact Monster") else IN_MAIN)
    return uses


def _entering(card: Card, kind: t.Way, cost: t.Effect | None) -> Use:
    use = Use(kind, p.NOTHING, cost)
    builder = p.Builder(p.first_free_slot(cost))
    if use.form is None:
        builder.emit(p.BUDDY_CALL)
    if kind != "call":
        builder.emit(p.BEFORE_EQUIP)
    if cost is not None:
        builder.cost(cost, True)
    for code in (p.ANSWER, p.ANSWERED, p.ENTER, p.ENTERED, p.FINISH):
        builder.emit(code)
    use.ops = builder.finish()
    return use


def _cast(card: Card, cost: t.Effect | None, mode: t.OnCast | None) -> Use:
    rules = [rule for rule in card.rules if isinstance(rule, t.OnCast) and (rule is mode or not rule.mode)]
    use = Use("cast", t.Steps(tuple([rule.effect for rule in rules])), cost)
    use.rule = mode
    use.titles = [name_key(one.title) for one in card.abilities if one.title and any(r in one.rules for r in rules)]
    for rule in rules:
        use.counter = use.counter or rule.counter
        _restrict(use, rule.condition, rule.moments, None)
    builder = p.Builder(p.first_free_slot((cost, use.effect)))
    if cost is not None:
        builder.cost(cost, True)
    stays = "set" in keywords(card)
    _target(use, builder, required=not stays)
    if any(isinstance(rule, t.CastTogether) for rule in card.rules):
        builder.emit(p.TOGETHER)
    for code in [p.ANSWER, p.ANSWERED, p.ENTER, p.ENTERED] if stays else [p.ANSWER, p.ANSWERED]:
        builder.emit(code)
    return _resolved(use, builder, use.effect)


def act_use(act: t.Act) -> Use:
    use = Use("act", act.effect, act.cost)
    use.rule, use.counter, use.zones = act, act.counter, place_bits(act.zones)
    use.answerable = act.answerable
    _restrict(use, act.condition, act.moments, act.limit)
    _under_keyword(use, act.keyword)
    builder = p.Builder(p.first_free_slot(act))
    if act.cost is None:
        _target(use, builder, required=True)
    _schedule(use, IN_MAIN)
    builder.emit(p.ANSWER)
    builder.emit(p.ANSWERED)
    return _resolved(use, builder, act.effect if act.cost is None else t.Attempt(act.cost, False, act.effect)).lower()


def trigger_use(trigger: t.Triggered, first_free: int = 0) -> Use:
    use = Use("trigger", trigger.effect, None)
    use.rule, use.zones = trigger, place_bits(trigger.zones)
    use.answerable = trigger.answerable
    _under_keyword(use, trigger.keyword)
    _restrict(use, trigger.condition, trigger.events, trigger.limit)
    builder = p.Builder(max(first_free, p.first_free_slot(trigger)))
    _target(use, builder, required=False)
    builder.emit(p.ANSWER)
    builder.emit(p.ANSWERED)
    return _resolved(use, builder, trigger.effect).lower()


def _under_keyword(use: Use, keyword: KeywordName | None) -> None:
    if keyword is not None:
        use.keyword = KEYWORDS[keyword]
        if KEYWORD_TABLE[keyword].once_a_game:
            use.answerable, use.once_a_game = False, True
            use.limits.append(t.Limit(1, "game", keyword))


def _target(use: Use, builder: p.Builder, required: bool) -> None:
    builder.choose_target(use.effect)
    use.target_slot = builder.target_slot
    target, parts = builder.target, parts_of(use.effect)
    if required and target is not None and target.least != t.Fixed(0):
        leads = any(node is target for node in walk(parts[0]))
        if leads and (len(parts) == 1 or target.target or isinstance(parts[0], t.Choose)):
            use.needs = target


def _resolved(use: Use, builder: p.Builder, effect: t.Effect) -> Use:
    builder.add(effect)
    builder.emit(p.FINISH)
    use.ops = builder.finish()
    return use


def _restrict(use: Use, condition: t.Condition | None, events: tuple[t.Event, ...], limit: t.Limit | None) -> None:
    if isinstance(condition, t.And):
        use.conditions += condition.parts
    elif condition is not None:
        use.conditions.append(condition)
    use.events += events
    if limit is not None:
        use.limits.append(limit)


def _situations(use: Use) -> i64:
    situations = ALWAYS
    for condition in use.conditions:
        if isinstance(condition, t.During) and condition.whose != "each":
            situations &= OWN_TURN if condition.whose == "you" else OPPONENTS_TURN
        elif isinstance(condition, t.InBattle) and condition.state in ("attack", "you_attacked", "opponent_attacked"):
            situations &= BEFORE_HIT | BEFORE_HIT << 3
        elif isinstance(condition, t.InBattle) or _counts_fighters(condition):
            situations &= ~(CALM | CALM << 3)
    if use.needs is not None and _are_fighting(use.needs.among):
        situations &= ~(CALM | CALM << 3)
    return situations


def _counts_fighters(condition: t.Condition) -> bool:
    if not (isinstance(condition, t.Compare) and condition.comparison == ">=" and condition.right == t.ONE):
        return False
    return isinstance(condition.left, t.Count) and _are_fighting(condition.left.cards)


def _are_fighting(cards: t.Cards) -> bool:
    """Outside a battle there are none of them."""
    if not isinstance(cards, t.Only):
        return cards == t.Ref("attackers") or cards == t.Ref("target")
    parts = cards.filter.parts if isinstance(cards.filter, t.AllOf) else (cards.filter,)
    states = [part.state for part in parts if isinstance(part, t.State)]
    return any(state in ("in_battle", "attacking", "attacked") for state in states) or _are_fighting(cards.cards)


def _schedule(use: Use, own_phase: i64) -> None:
    if use.events:
        return
    nodes = walk(use.conditions)
    phases = [phase for node in nodes if isinstance(node, t.During) for phase in node.phases]
    use.when = own_phase
    use.situations = _situations(use)
    if use.counter:
        use.when |= IN_MAIN | AS_COUNTER
        if "main" in phases or "final" in phases:
            use.when |= AS_NAMED_COUNTER
    elif use.kind == "act" and (set(phases) - {"main"} or any(isinstance(c, t.InBattle) for c in use.conditions)):
        use.when |= AT_NAMED_TIME

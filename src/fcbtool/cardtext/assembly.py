"""A parsed ability into rules: what is a cost, a restriction, a trigger, a standing effect or a spell's effect."""

from dataclasses import replace
from typing import Any, Final

from rapidfuzz import fuzz

from fcbtool.cards import tree as t
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import name_keys, parts_of, trait
from fcbtool.cardtext.drafts import (
    Aside,
    Clause,
    Do,
    For,
    Given,
    Holds,
    Option,
    Options,
    Otherwise,
    Outcome,
    Quoted,
    ShuffleIt,
    Unclear,
    When,
    all_hold,
    among,
    modest,
    nodes,
    only,
    rewritten,
    some,
    steps,
)
from fcbtool.cardtext.grammar.abilities import Draft
from fcbtool.cardtext.grammar.events import timed
from fcbtool.cardtext.sentences import Clauses, effect_of, is_outcome, price_of, reach

_SAME_NAME: Final = 85  # how alike a misquoted name is to the card's own
_PAYABLE: Final = (
    t.Pay,
    t.Put,
    t.Rest,
    t.Stand,
    t.Destroy,
    t.Choose,
    t.Look,
    t.Shuffle,
    ShuffleIt,
    t.OneOf,
    t.Damage,
    t.Life,
)
_YOUR_FIELD: Final = t.Zone("field", "you")


def assemble(draft: Draft, card: Card) -> list[t.Rule]:
    def given(node: Any) -> Any:
        if not isinstance(node, Quoted):
            return node
        rules = assemble(node.draft, replace(card, type="Monster"))
        if len(rules) > 1 or not isinstance(rules[0], (t.Static, t.Triggered, t.Act)):
            raise Unclear("only one [Act], triggered or standing ability can be given")
        return rules[0]

    rules = modest(tuple(_assembled(draft, card)))
    return list(rewritten(rules, given) if any(isinstance(node, Quoted) for node in nodes(rules)) else rules)


def _assembled(draft: Draft, card: Card) -> list[t.Rule]:
    if draft.label in ("call", "cast", "equip", "transform", "ride"):
        return _cost(draft)
    if draft.label in ("crossnize", "equipment change", "d-share"):
        return _spelled_out(draft)
    if draft.label.startswith("d"):
        return _shared(assemble(replace(draft, label=draft.label[2:]), card))
    rules, limit, clauses = _statements(draft.clauses, card, draft.title)
    if draft.label:
        return _act(draft, clauses, rules, limit)
    if not clauses:
        if draft.counter:
            raise Unclear("[Counter] has no effect to go with")
        return _limited(rules, limit, card)
    if card.type in ("Spell", "Impact") and _is_cast(draft, clauses):
        return _limited(rules, limit, card) + _cast(draft, clauses)
    if draft.counter:
        return _act(draft, clauses, rules, limit)
    standing = _standing(clauses, ())
    triggers = [rule for rule in standing if isinstance(rule, t.Triggered)]
    if limit and len(triggers) == 1 and limit.name != card.name:
        return rules + [replace(rule, limit=limit) if isinstance(rule, t.Triggered) else rule for rule in standing]
    return _limited(rules, limit, card) + standing


def _is_own(name: str, card: Card) -> bool:
    return any(fuzz.ratio(name_key(name), key) >= _SAME_NAME for key in name_keys(card))


def _statements(clauses: Clauses, card: Card, title: str | None) -> tuple[list[t.Rule], t.Limit | None, list[Clause]]:
    """The rules and the limit that are stated outright, and the clauses that are left."""
    rules: list[t.Rule] = []
    limit = None
    left: list[Clause] = []
    for clause in clauses:
        says = clause.says
        if not isinstance(says, (t.Rule, t.Limit)):
            left.append(clause)
            continue
        governed = not clause.opens and bool(left)
        if isinstance(says, t.FreeIf):
            given = left.pop() if governed else None
            if not (given and given.opens and isinstance(given.says, Given)):
                raise Unclear("the text does not say when the card is free")
            says = t.FreeIf(given.says.condition)
        elif governed:
            raise Unclear("a restriction needs a sentence of its own")
        if isinstance(says, t.Rule):
            rules.append(_about_itself(says, card))
        elif limit:
            raise Unclear("the ability has two limits")
        else:
            limit = _named(says, card, title)
    return rules, limit, left


def _named(limit: t.Limit, card: Card, title: str | None) -> t.Limit:
    if limit.times < 1:
        raise Unclear("a limit of 0 allows nothing")
    if not limit.name:
        return limit if limit.name is None else replace(limit, name=card.name)
    if title and fuzz.ratio(name_key(limit.name), name_key(title)) >= _SAME_NAME:
        return replace(limit, name=title)
    return replace(limit, name=card.name) if _is_own(limit.name, card) else limit


def _about_itself(rule: t.Rule, card: Card) -> t.Rule:
    """Rules that quote the card's name, often with a slip, must mean this card."""
    if isinstance(rule, t.Copies):
        others = tuple(name for name in rule.together_with if not _is_own(name, card))
        if rule.together_with and len(others) == len(rule.together_with):
            raise Unclear("this limit does not name this card")
        return t.Copies(rule.limit, others)
    if isinstance(rule, t.Requirement) and isinstance(rule.condition, t.Compare) and rule.condition.comparison == "<":
        names = [node for node in nodes(rule) if isinstance(node, t.Is) and node.trait == "name"]
        if names and not _is_own(names[0].value, card):
            raise Unclear("this limit does not name this card")
        return rewritten(rule, lambda node: trait("name", card.name) if node in names else node)
    return rule


def _limited(rules: list[t.Rule], limit: t.Limit | None, card: Card) -> list[t.Rule]:
    if limit is None:
        return rules
    if limit.name is None or (card.type not in ("Spell", "Impact") and limit.name != card.name):
        raise Unclear("it is unclear what this limit is on; to limit casts or calls, quote the card's name")
    return [*rules, t.Requirement(limit=limit)]


def _opening(clauses: Clauses) -> tuple[list[t.Condition], tuple[t.Event, ...], Clauses]:
    """The "during", "if" and "when" that an [Act] or a cost begins with, and what follows them."""
    conditions: list[t.Condition] = []
    moments: tuple[t.Event, ...] = ()
    for at, clause in enumerate(clauses):
        says = clause.says
        if isinstance(says, Given) and not _governs_only_part(clauses, at, first=not conditions):
            conditions.append(says.condition)
        elif isinstance(says, When) and not moments and not says.once and not says.until:
            moments = says.events
        else:
            return conditions, moments, clauses[at:]
    return conditions, moments, ()


def _governs_only_part(clauses: Clauses, at: int, first: bool) -> bool:
    end = reach(clauses, at, gate=True)
    if end == len(clauses):
        return False
    opposite = clauses[end].says == Given(Otherwise())
    return opposite or getattr(clauses[at].says, "trailing", False) or not (first or clauses[end].opens)


def _cost(draft: Draft) -> list[t.Rule]:
    if draft.label in ("transform", "ride"):
        name: Any = draft.label
        return [t.Keyword(name), *([t.Cost(price_of(draft.cost), name)] if draft.cost else [])]
    conditions, moments, clauses = _opening(draft.cost)
    first = draft.cost[0].says
    if conditions and not moments and not (isinstance(first, Given) and first.when):
        raise Unclear("it is unclear whether this is a condition of playing the card, or of paying")
    clauses = [replace(clause, says=_lifelink_lost(clause.says, moments)) for clause in clauses]
    return [
        *([t.Requirement(all_hold(conditions), moments)] if moments or conditions else []),
        t.Cost(price_of(clauses)),
    ]


def _lifelink_lost(says: Any, moments: tuple[t.Event, ...]) -> Any:
    """A cost that nullifies the Lifelink of the card being destroyed says nothing of how long."""
    if isinstance(says, Holds) and len(says.modifiers) == 1 and not says.until:
        affect = says.modifiers[0][0]
        if isinstance(affect, t.Affect) and affect.changes == (t.Nullify("lifelink"),):
            named = [node for node in nodes(affect) if isinstance(node, t.Is)]
            same = named and named == [node for node in nodes(moments) if isinstance(node, t.Is)]
            return Do(t.Apply(replace(affect, cards=t.Ref("event")) if same else affect, "turn"))
    return says


def _spelled_out(draft: Draft) -> list[t.Rule]:
    """Keywords that stand for an ability."""
    if draft.label == "d-share":
        return [t.Keyword("d-share")]
    if draft.label == "crossnize":
        host = t.Pick(only(_YOUR_FIELD, trait("attribute", "Neodragon"), t.Unlike(among(t.THIS))))
        effect = effect_of(draft.clauses) if draft.clauses else t.Put(only(t.THIS, among(_YOUR_FIELD)), "soul", host)
        return [t.Keyword("crossnize"), t.Act(effect, keyword="crossnize")]
    items = t.Zone("item", "you")
    change = t.Attempt(t.Put(t.Pick(items), "hand"), optional=True)
    event = t.Event("would_equip", t.THIS)
    limit = t.Limit(name="Equipment Change")
    zones: tuple[t.ZoneName, ...] = ("hand", "deck", "drop", "soul")
    return [t.Keyword("equipment change"), t.Triggered((event,), change, some(items), limit, zones, "equipment change")]


def _shared(rules: list[t.Rule]) -> list[t.Rule]:
    sharing = only(_YOUR_FIELD, trait("keyword", "d-share"))
    return [t.Static(t.Affect(sharing, tuple(t.Gain(rule) for rule in rules)))]


def _act(draft: Draft, clauses: Clauses, stated: list[t.Rule], limit: t.Limit | None) -> list[t.Rule]:
    keyword: Any = draft.label if draft.label in ("overturn", "overkill") else None
    cost = None
    if keyword:
        conditions, moments, price = _opening(sorted(draft.cost, key=lambda clause: not _is_time(clause)))
        cost = price_of(price) if price else None
    else:
        conditions, moments, clauses = _opening(clauses)
        cost, clauses = _act_cost(clauses)
    for rule in stated:
        if not isinstance(rule, t.Requirement) or (rule.moments and moments):
            raise Unclear("this cannot stand in an [Act]")
        conditions, moments = [*conditions, *filter(None, [rule.condition])], moments or rule.moments
    effect = effect_of(clauses)
    if isinstance(effect, t.Attempt) and effect == t.Attempt(effect.action, True) and cost is None:
        effect = effect.action  # using it is the choice
    if (
        isinstance(effect, t.Attempt)
        and effect.then
        and not effect.otherwise
        and cost is None
        and _is_payable(effect.action)
    ):
        cost, effect = effect.action, effect.then
    counter = draft.counter or bool(keyword and (conditions or moments))
    act = t.Act(effect, cost, counter, all_hold(conditions), moments, limit, keyword=keyword)
    return [t.Keyword(keyword), act] if keyword else [act]


def _is_time(clause: Clause) -> bool:
    return isinstance(clause.says, (Given, When))


def _act_cost(clauses: Clauses) -> tuple[t.Effect | None, Clauses]:
    end = next((at for at, clause in enumerate(clauses) if not isinstance(clause.says, Do)), len(clauses))
    if not (end and is_outcome(clauses, end, "done")) or any(clause.says == Outcome("undone") for clause in clauses):
        return None, clauses
    if any(clause.opens for clause in clauses[1:end]):
        return None, clauses
    cost = steps([clause.says.effect for clause in clauses[:end] if isinstance(clause.says, Do)])
    return (cost, clauses[end + 1 :]) if _is_payable(cost) else (None, clauses)


def _is_payable(cost: t.Effect) -> bool:
    return all(isinstance(part, _PAYABLE) for part in parts_of(cost))


def _is_cast(draft: Draft, clauses: Clauses) -> bool:
    """On a spell: whether this happens as it is cast, and not while it lies somewhere."""
    if draft.counter or clauses[-1].says == Do(Aside("may_cast")):
        return True
    for clause in clauses:
        says = clause.says
        if isinstance(says, When):
            return says.once or says.until is not None
        if isinstance(says, Holds):
            return says.until is not None
        if isinstance(says, (Do, For, Options)):
            return True
    return False


def _cast(draft: Draft, clauses: Clauses) -> list[t.Rule]:
    if clauses[-1].says == Do(Aside("may_cast")):
        conditions, moments, rest = _opening(clauses[:-1])
        if rest or not any(node == t.Ref("host") for node in nodes(tuple(conditions))):
            raise Unclear('it is unclear what "it" is')
        return [t.Requirement(all_hold(conditions), moments), t.Static(t.MayCast(t.THIS), zones=("soul",))]
    first = clauses[0].says
    if isinstance(first, When) and not (first.once or first.until) and "phase" not in first.events[0].kind:
        return [t.Requirement(moments=first.events), t.OnCast(effect_of(clauses[1:], gate=True), draft.counter)]
    if isinstance(first, Options) and len(clauses) == 1 and not first.may:
        return [_mode(option, draft.counter) for option in first.options]
    return [t.OnCast(effect_of(clauses), draft.counter)]


def _mode(option: Option, counter: bool) -> t.Rule:
    clauses: Clauses = option.clauses
    conditions: list[t.Condition | None] = []
    moments: tuple[t.Event, ...] = ()
    for at, clause in enumerate(clauses):
        if isinstance(clause.says, t.Requirement):
            opening, _, rest = _opening(clauses[:at])
            if rest:
                raise Unclear("a restriction needs a sentence of its own")
            conditions, moments, clauses = [*opening, clause.says.condition], clause.says.moments, clauses[at + 1 :]
            break
    return t.OnCast(effect_of(clauses), counter or option.counter, True, all_hold(conditions), moments)


def _standing(clauses: Clauses, conditions: tuple[t.Condition, ...]) -> list[t.Rule]:
    """Triggered and static abilities, under the conditions that led into them."""
    rules: list[t.Rule] = []
    at = 0
    if not clauses:
        raise Unclear("the sentence stops before it says what happens")
    while at < len(clauses):
        says = clauses[at].says
        if isinstance(says, Given):
            after = next((one.says for one in clauses[at:] if not isinstance(one.says, Given)), None)
            end = len(clauses) if isinstance(after, When) else reach(clauses, at)
            rules += _standing(clauses[at + 1 : end], (*conditions, says.condition))
            at = end
        elif isinstance(says, When) and not (says.once or says.until):
            return [*rules, _triggered(says.events, clauses[at + 1 :], conditions)]
        elif isinstance(says, Holds) and not (says.until or says.may):
            rules += [t.Static(one, all_hold([*conditions, when])) for one, when in says.modifiers]
            at += 1
        elif says == Do(Aside("ability_unnullifiable")) and rules and not conditions:
            rules = [replace(rule, unnullifiable=True) if isinstance(rule, t.Static) else rule for rule in rules]
            at += 1
        elif says == Do(Aside("unnullifiable")):
            rules.append(t.CannotBeNullified(all_hold(conditions)))
            at += 1
        elif says == Do(Aside("unreducible")):
            rules.append(t.Static(t.Affect(t.THIS, (t.Mark("damage_cannot_be_reduced"),)), all_hold(conditions)))
            at += 1
        else:
            raise Unclear('the text does not say when this happens; begin with [Act], "When" or "At"')
    return rules


def _triggered(events: tuple[t.Event, ...], clauses: Clauses, conditions: tuple[t.Condition, ...]) -> t.Rule:
    effect = effect_of(clauses, gate=True)
    checks: list[t.Condition] = []
    while isinstance(effect, t.If) and effect.otherwise is None and isinstance(clauses[len(checks)].says, Given):
        checks, effect = [*checks, effect.condition], effect.then
    # What is said before "when" must hold as the event happens.
    times = [one for one in conditions if not any(isinstance(node, t.Cards) for node in nodes(one))]
    others = [one for one in conditions if one not in times]
    return t.Triggered(timed(events, all_hold(times)), effect, all_hold([*others, *checks]))

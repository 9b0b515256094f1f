"""A parsed ability into rules: what is a cost, a restriction, a trigger, a standing effect or a spell's effect."""

import re
from dataclasses import replace
from functools import reduce
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.walk import parts_of
from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.situations.events import timed
from fcbtool.cardtext.grammar.wholes.abilities import Draft
from fcbtool.cardtext.meaning.drafts import (
    Aside,
    Cheaper,
    Clause,
    Do,
    For,
    Given,
    Holds,
    Mention,
    OnlyDuring,
    Option,
    Options,
    Otherwise,
    Outcome,
    Pronoun,
    Quoted,
    ShuffleIt,
    Unanswerable,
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
from fcbtool.cardtext.meaning.sentences import (
    Clauses,
    effect_of,
    hangs_on,
    is_on_the_way_out,
    is_outcome,
    price_of,
    reach,
    sentence_end,
)
from fcbtool.cardtext.meaning.statements import cheapened, statements, with_limit

_PAYABLE: Final = (
    t.Flip,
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
_MANY_AT_ONCE: Final = ("attack", "destroyed", "put")
_YOUR_FIELD: Final = t.Zone("field", "you")
_RULE_IN_TITLE: Final = re.compile(
    r"\b(?:(?:once|twice|times) (?:per|a|each)|per (?:turn|battle|game)|only (?:on|in|if|when|during|once|against)"
    r"|only$|(?:your|opponent's) (?:turn|hand|\w+ phase)|drop zone|unless|if (?:you|your|this)|cost:"
    r"|(?:\d+|one|two|three) (?:gauge|life|damage|cards?)|(?:discard|rest|drop) (?:a|this) card)\b",
    re.IGNORECASE,
)


def assemble(draft: Draft, card: Card) -> list[t.Rule]:
    def given(node: Any) -> Any:
        if not isinstance(node, Quoted):
            return node
        rules = assemble(node.draft, replace(card, type="Monster"))
        if len(rules) > 1 or not isinstance(rules[0], (t.Static, t.Triggered, t.Act)):
            raise Unclear("only one [Act], triggered or standing ability can be given")
        return rules[0]

    if draft.title and _RULE_IN_TITLE.search(draft.title):
        raise Unclear("a title is not played, and this one reads like a rule; write it as a sentence")
    said = [clause for clause in draft.clauses if not isinstance(clause.says, Unanswerable)]
    if len(said) < len(draft.clauses):
        rules = _marked(tuple(_assembled(replace(draft, clauses=tuple(said)), card)), answerable=False)
    else:
        rules = tuple(_assembled(draft, card))
    if draft.keyword:
        rules = (t.Keyword(draft.keyword), *_marked(rules, needed=False, keyword=draft.keyword))
    rules = _with_own_attributes(modest(rules), card)
    return list(rewritten(rules, given) if any(isinstance(node, Quoted) for node in nodes(rules)) else rules)


def _marked(rules: tuple[t.Rule, ...], needed: bool = True, **fields: Any) -> tuple[t.Rule, ...]:
    if needed and not any(isinstance(rule, (t.Act, t.Triggered)) for rule in rules):
        raise Unclear("this can be said only of an [Act] or a triggered ability")
    return tuple(replace(rule, **fields) if isinstance(rule, (t.Act, t.Triggered)) else rule for rule in rules)


def _with_own_attributes(rules: tuple[t.Rule, ...], card: Card) -> tuple[t.Rule, ...]:
    """One of the card's own attributes in quotes is that attribute, unless the text also marks it as one."""
    text = card.text.lower()
    quoted = {
        name_key(one) for one in card.attributes if f'"{one}"'.lower() in text and f"《{one}》".lower() not in text
    }
    if not quoted or quoted == {name_key(card.name)} or any(isinstance(node, t.AlsoIs) for node in nodes(rules)):
        return rules

    def meant(node: Any) -> Any:
        named = isinstance(node, t.Is) and node.trait == "name" and node.key in quoted
        return trait("attribute", node.value) if named else node

    return rewritten(rules, meant)


def _assembled(draft: Draft, card: Card) -> list[t.Rule]:
    keyword = KEYWORD_TABLE.get(draft.label)
    if draft.label in ("call", "cast", "equip") or (keyword and keyword.form == "priced"):
        return _cost(draft)
    if keyword and not keyword.once_a_game:
        return _spelled_out(draft)
    if draft.label.startswith("d"):
        return _shared(assemble(replace(draft, label=draft.label[2:]), card))
    rules, limit, clauses = statements(draft.clauses, card, draft.title)
    if draft.label:
        return _act(draft, clauses, rules, limit)
    if not clauses:
        if draft.counter:
            raise Unclear("[Counter] has no effect to go with")
        return with_limit(rules, limit, card)
    if card.type in ("Spell", "Impact") and _is_cast(draft, clauses):
        return with_limit(rules, limit, card) + _cast(draft, clauses)
    if draft.counter:
        return _act(draft, clauses, rules, limit)
    if any(isinstance(getattr(clause.says, "effect", None), t.TakeLostDeck) for clause in clauses):
        return _act(draft, clauses, rules, limit)  # Belost is offered, and passing it up spends nothing
    _refuse_doubtful_triggers(clauses, limit)
    standing = _standing(clauses, ())
    triggers = [rule for rule in standing if isinstance(rule, t.Triggered)]
    if limit and len(triggers) == 1 and limit.name != card.name:
        during = all_hold([rule.condition for rule in rules if isinstance(rule, OnlyDuring)])
        limited = replace(triggers[0], limit=limit, events=timed(triggers[0].events, during))
        stated = [rule for rule in rules if not isinstance(rule, OnlyDuring)]
        return stated + [limited if rule is triggers[0] else rule for rule in standing]
    return with_limit(rules, limit, card) + standing


def _refuse_doubtful_triggers(clauses: Clauses, limit: t.Limit | None) -> None:
    for at, clause in enumerate(clauses):
        says = clause.says
        if not isinstance(says, When):
            continue
        if says.together and limit is None and any(event.kind in _MANY_AT_ONCE for event in says.events):
            raise Unclear('the engine triggers for each card; write "a", or add a limit')
        apart = at and clause.opens and not clause.then and not hangs_on(clauses[at:])
        if apart and says.events == (t.Event("end_phase", who="you"),):
            raise Unclear('it is unclear whether this happens once or every turn; use "then", or a line of its own')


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
    if draft.label in KEYWORD_TABLE:
        name: Any = draft.label
        return [t.Keyword(name), *([t.Cost(price_of(draft.cost), name)] if draft.cost else [])]
    cheaper = [clause.says for clause in draft.cost if isinstance(clause.says, Cheaper)]
    cost = _time_first([clause for clause in draft.cost if clause.says not in cheaper] or draft.cost)
    conditions, moments, clauses = _opening(cost)
    first = cost[0].says
    if conditions and not moments and _takes_all_if_any(cost):
        return [t.Cost(price_of(cost))]
    if conditions and not moments and not (isinstance(first, Given) and first.when):
        raise Unclear("it is unclear whether this is a condition of playing the card, or of paying")
    clauses = [replace(clause, says=_lifelink_lost(clause.says, moments)) for clause in clauses]
    return [
        *([t.Requirement(all_hold(conditions), moments)] if moments or conditions else []),
        reduce(cheapened, cheaper, t.Cost(price_of(clauses))),
    ]


def _time_first(cost: Clauses) -> Clauses:
    """As in "Pay 2 gauge when you have no monsters"."""
    last = cost[-1].says
    return (cost[-1], *cost[:-1]) if isinstance(last, Given) and last.when else cost


def _takes_all_if_any(cost: Clauses) -> bool:
    """In "if you have one or more hand cards, drop them all", the "if" only spares whoever has none."""
    given, then = cost[0].says, cost[1].says if len(cost) > 1 else None
    if not (isinstance(given, Given) and isinstance(then, Do) and isinstance(then.effect, t.Put)):
        return False
    any_at_all = isinstance(given.condition, t.Compare) and (given.condition.comparison, given.condition.right) == (
        ">=",
        t.ONE,
    )
    return any_at_all and not any(isinstance(node, (t.Pick, t.Top)) for node in nodes(then.effect.cards))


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
    if draft.label != "equipment change":
        raise Unclear("this keyword needs its ability written out")
    items = t.Zone("item", "you")
    change = t.Attempt(t.Put(t.Pick(items), "hand"), optional=True)
    event = t.Event("would_equip", t.THIS)
    limit = t.Limit(name="Equipment Change", unless_declined=True)
    zones: tuple[t.ZoneName, ...] = ("hand", "deck", "drop", "soul")
    return [t.Keyword("equipment change"), t.Triggered((event,), change, some(items), limit, zones, "equipment change")]


def _shared(rules: list[t.Rule]) -> list[t.Rule]:
    sharing = only(_YOUR_FIELD, trait("keyword", "d-share"))
    return [t.Static(t.Affect(sharing, tuple(t.Gain(rule) for rule in rules)))]


def _act(draft: Draft, clauses: Clauses, stated: list[t.Rule], limit: t.Limit | None) -> list[t.Rule]:
    keyword: Any = draft.label if draft.label in KEYWORD_TABLE else None
    cost = None
    if keyword:
        conditions, moments, price = _opening(sorted(draft.cost, key=lambda clause: not _is_time(clause)))
        cost = price_of(price) if price else None
    else:
        conditions, moments, clauses = _opening(_times_before_cost(clauses))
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
    if cost is None:
        cost, effect = _unmarked_cost(effect)
    counter = draft.counter or bool(keyword and (conditions or moments))
    act = t.Act(effect, cost, counter, all_hold(conditions), moments, limit, keyword=keyword)
    return [t.Keyword(keyword), act] if keyword else [act]


def _times_before_cost(clauses: Clauses) -> Clauses:
    """As in "You may discard this card during an attack if you have ... If you do, ..."."""
    end = sentence_end(clauses, 0) if clauses else 0
    if not (
        is_outcome(clauses, end, "done")
        and isinstance(clauses[0].says, Do)
        and isinstance(clauses[end - 1].says, Given)
    ):
        return clauses
    return [*sorted(clauses[:end], key=lambda clause: not _is_time(clause)), *clauses[end:]]


def _unmarked_cost(effect: t.Effect) -> tuple[t.Effect | None, t.Effect]:
    """In "[Act] Rest this card and draw a card", a card that is already rested must not draw again and again."""
    parts = parts_of(effect)
    end = next((at for at, part in enumerate(parts) if not _is_sacrifice(part)), 0)
    return (steps(parts[:end]), steps(parts[end:])) if end else (None, effect)


def _is_sacrifice(effect: t.Effect) -> bool:
    if not (isinstance(effect, t.Rest) or (isinstance(effect, t.Put) and effect.to == "drop")):
        return False
    inside = nodes(effect.cards)
    picks = [node for node in inside if isinstance(node, t.Pick)]
    sides = {node.whose for node in inside if isinstance(node, t.Zone) and node.zone != "deck"}
    if not picks:
        return t.THIS in inside[:3] and not any(isinstance(node, t.SoulOf) for node in inside)
    own = sides == {"you"} or (not sides and t.SoulOf(t.THIS) in inside)
    return own and all(pick.least != t.Fixed(0) for pick in picks)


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
    for at, clause in enumerate(clauses):
        says = clause.says
        if isinstance(says, When):
            return says.once or says.until is not None
        if isinstance(says, Holds):
            return says.until is not None or is_on_the_way_out(clauses, at)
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
    if isinstance(first, Options) and len(clauses) == 1 and not (first.may or first.every):
        return [_mode(option, draft.counter) for option in first.options]
    return [t.OnCast(_targeted(effect_of(clauses)), draft.counter)]


def _targeted(effect: t.Effect) -> t.Effect:
    """A spell that begins "Choose a ..." cannot be cast without one."""
    first, *rest = parts_of(effect)
    if not (
        isinstance(first, t.Choose)
        and isinstance(first.cards, Mention)
        and isinstance(pick := first.cards.cards, t.Pick)
    ):
        return effect
    hidden = any(isinstance(node, t.Zone) and node.zone in ("deck", "hand", "gauge") for node in nodes(pick))
    if hidden or pick.chooser != "you" or not isinstance(pick.least, t.Fixed) or not pick.least.value:
        return effect
    return steps([t.Choose(replace(first.cards, cards=replace(pick, target=True))), *rest])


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
    return t.OnCast(_targeted(effect_of(clauses)), counter or option.counter, True, all_hold(conditions), moments)


def _standing(clauses: Clauses, conditions: tuple[t.Condition, ...]) -> list[t.Rule]:
    """Triggered and static abilities, under the conditions that led into them."""
    rules: list[t.Rule] = []
    at = 0
    last: t.Condition | None = None
    if not clauses:
        raise Unclear("the sentence stops before it says what happens")
    while at < len(clauses):
        says = clauses[at].says
        if isinstance(says, Given):
            after = next((one.says for one in clauses[at:] if not isinstance(one.says, Given)), None)
            end = len(clauses) if isinstance(after, When) else reach(clauses, at)
            condition = says.condition
            if isinstance(condition, Otherwise) and last is not None:
                condition = t.Not(last)
            elif end < len(clauses) and _carries_on(clauses[end]):
                raise Unclear('it is unclear whether the "if" governs the next sentence too; join them with "and"')
            rules += _standing(clauses[at + 1 : end], (*conditions, condition))
            at, last = end, says.condition
        elif isinstance(says, When) and _only_lessens(clauses[at:]):
            rules.append(_triggered(says.events, clauses[at + 1 : at + 2], conditions))
            at += 2
        elif isinstance(says, When) and not (says.once or says.until):
            return [*rules, _triggered(says.events, clauses[at + 1 :], conditions)]
        elif isinstance(says, Holds) and not (says.until or says.may or says.instead):
            rules += [t.Static(one, all_hold([*conditions, when])) for one, when in says.modifiers]
            at += 1
        elif isinstance(says, Options) and says.every:
            rules += [rule for option in says.options for rule in _standing(option.clauses, conditions)]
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


def _only_lessens(clauses: Clauses) -> bool:
    """In "damage you take is reduced by 2, and your monsters get ...", what follows holds all the while."""
    when, lessen, *rest = [clause.says for clause in clauses] + [None]
    if not (
        isinstance(when, When)
        and not when.once
        and isinstance(lessen, Do)
        and isinstance(lessen.effect, t.ReduceDamage)
    ):
        return False
    return isinstance(rest[0], Holds) and not rest[0].until


def _carries_on(clause: Clause) -> bool:
    return isinstance(clause.says, Holds) and any(isinstance(node, Pronoun) for node in nodes(clause.says.modifiers))


def _triggered(events: tuple[t.Event, ...], clauses: Clauses, conditions: tuple[t.Condition, ...]) -> t.Rule:
    effect = effect_of(clauses, gate=True)
    checks: list[t.Condition] = []
    while isinstance(effect, t.If) and effect.otherwise is None and isinstance(clauses[len(checks)].says, Given):
        checks, effect = [*checks, effect.condition], effect.then
    # What is said before "when" must hold as the event happens.
    times = [one for one in conditions if not any(isinstance(node, t.Cards) for node in nodes(one))]
    others = [one for one in conditions if one not in times]
    return t.Triggered(timed(events, all_hold(times)), effect, all_hold([*others, *checks]))

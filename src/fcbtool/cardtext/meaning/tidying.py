"""The last steps to a tree: only the names that are recalled, asides where they belong, and each rule's zones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD
from fcbtool.abilities.walk import parts_of
from fcbtool.cardtext.grammar.cards.nouns import ANOTHER, HOLDING_THIS, ITEMS, MONSTER, ZERO
from fcbtool.cardtext.meaning.drafts import (
    BEFORE_THEIR_TURN,
    LATER_TURNS,
    Aside,
    Unclear,
    all_hold,
    among,
    children,
    nodes,
    only,
    rewritten,
    some,
    steps,
)

_TAKES_A_PICK: Final = (t.Disguise, t.Put, t.Play, t.Destroy, t.Rest, t.Stand)
_NOTHING: Final = t.Steps(())
_EVENT: Final = t.Ref("event")


def tidied(rules: Sequence[t.Rule]) -> list[t.Rule]:
    """For rules that share their names: one ability's, or a card's cost and effects."""
    if all(isinstance(rule, t.Keyword) for rule in rules):
        return list(rules)
    shaped = rewritten(tuple(rules), _shaped)
    recalled = sorted({node.slot for node in nodes(shaped) if isinstance(node, t.Recall)})

    def renamed(node: Any) -> Any:
        if isinstance(node, t.Named) and node.slot not in recalled:
            return node.cards
        if isinstance(node, (t.Named, t.Recall)):
            return replace(node, slot=recalled.index(node.slot))
        if isinstance(node, t.Steps):
            return steps(
                [part for part in node.parts if not (isinstance(part, t.Choose) and isinstance(part.cards, t.Ref))]
            )
        if isinstance(node, (t.Apply, t.Later)) and node.until in (*LATER_TURNS, BEFORE_THEIR_TURN):
            return _timed(node)
        return _any_soul(node) if isinstance(node, t.Pick) else node

    return [_placed(rule) for rule in rewritten(shaped, renamed)]


def _shaped(node: Any) -> Any:
    if isinstance(node, t.Steps):
        return _fused(parts_of(node))
    if isinstance(node, t.OneOf) and all(_nullifies_some_use(option) for option in node.options):
        # Only one of them can apply, so there is nothing to choose.
        return t.If(t.Or(tuple(one.condition for one in node.options if isinstance(one, t.If))), t.Cancel("use"))
    if isinstance(node, t.Attempt) and node.then:
        action = _at_least_one(node.action)
        return node if action == node.action else replace(node, action=action, optional=True)
    if isinstance(node, t.Triggered) and any(event.kind == "call" for event in node.events):
        return replace(node, events=tuple(map(_arrival, node.events))) if _EVENT in nodes(node.effect) else node
    if isinstance(node, t.Triggered) and node.condition and _asks_where_it_was(node):
        # Such events are matched before the card moves.
        events = tuple(replace(event, during=all_hold([event.during, node.condition])) for event in node.events)
        return replace(node, events=events, condition=None)
    if isinstance(node, t.OnCast) and not isinstance(node.effect, t.Steps):
        # A spell with nothing else to do needs its target anyway, however it is worded.
        return rewritten(node, lambda one: replace(one, target=False) if isinstance(one, t.Pick) else one)
    if isinstance(node, t.Cost):
        return _with_its_base(node)
    if isinstance(node, t.Act) and node.cost:
        return replace(node, cost=_at_least_one(node.cost))
    if isinstance(node, t.Static) and isinstance(node.modifier, t.Affect):
        if _guards_itself_as_a_soul(node.modifier):
            # The engine looks off the field only for a plain "this card".
            condition = all_hold([node.condition, some(node.modifier.cards)])
            return replace(node, modifier=replace(node.modifier, cards=t.THIS), condition=condition)
        return replace(node, modifier=replace(node.modifier, cards=_the_only(node.modifier.cards)))
    return node


def _with_its_base(cost: t.Cost) -> t.Cost:
    """The area is named before anything is paid, so "on top of that card" must say again which cards will do."""
    bases = [one.cards for one in nodes(cost) if isinstance(one, t.OnTopOf) and isinstance(one.cards, t.Recall)]
    if not bases:
        return cost
    said = {t.OnTopOf(t.Recall(one.slot)): one.cards for one in nodes(cost) if isinstance(one, t.Named)}
    return rewritten(cost, lambda node: t.OnTopOf(said[node]) if isinstance(node, t.OnTopOf) and node in said else node)


def _nullifies_some_use(effect: t.Effect) -> bool:
    return isinstance(effect, t.If) and effect.then == t.Cancel("use") and effect.otherwise is None


def _guards_itself_as_a_soul(affect: t.Affect) -> bool:
    this = isinstance(affect.cards, t.Only) and affect.cards.cards == t.THIS
    guards = all(isinstance(change, t.Protect) and change.against == "soul_loss" for change in affect.changes)
    return this and guards and any(isinstance(node, t.SoulOf) for node in nodes(affect.cards))


def _asks_where_it_was(rule: t.Triggered) -> bool:
    """As in "When this card is destroyed, if it is in the center"."""
    if not all(event.kind == "destroyed" and event.card == t.THIS for event in rule.events):
        return False
    own = [node for node in nodes(rule.condition) if isinstance(node, t.Only) and node.cards == t.THIS]
    return any(isinstance(node, t.Zone) and node.zone in ON_FIELD[1:] for node in nodes(tuple(own)))


def _arrival(event: t.Event) -> t.Event:
    """A monster is declared before it is on the field, so to do anything to it a trigger waits until it is there."""
    if event.kind != "call":
        return event
    monster = event.card or _EVENT
    return replace(event, kind="enter", card=monster if MONSTER in nodes(monster) else only(monster, MONSTER))


def _fused(parts: list[t.Effect]) -> t.Effect:
    """ "Choose a monster, and call it" is one step, so that only a monster that can be called is offered."""
    result: list[t.Effect] = []
    for part in parts:
        last = result[-1] if result else None
        if isinstance(part, t.Shuffle) and part == last:
            continue
        if isinstance(last, t.Choose) and isinstance(last.cards, t.Named):
            recall = t.Recall(last.cards.slot)
            if isinstance(part, _TAKES_A_PICK) and part.cards == recall:
                result[-1] = replace(part, cards=last.cards)
                continue
            affect = part.modifier if isinstance(part, t.Apply) and nodes(part).count(recall) == 1 else None
            if isinstance(part, t.Apply) and isinstance(affect, t.Affect) and affect.cards == recall:
                result[-1] = replace(part, modifier=replace(affect, cards=last.cards))
                continue
        result.append(part)
    return steps(result)


def _at_least_one(action: t.Effect) -> t.Effect:
    """With "up to" or "any number", taking none is not doing it."""
    action = rewritten(
        action,
        lambda node: (
            t.Top(node.whose, t.ONE) if node == t.Top(getattr(node, "whose", "you"), t.ONE, up_to=True) else node
        ),
    )
    choices = [node for node in nodes(action) if isinstance(node, (t.Pick, t.Pay))]
    if len(choices) != 1 or getattr(choices[0], "least", getattr(choices[0], "amount", None)) != ZERO:
        return action
    least = {"least" if isinstance(choices[0], t.Pick) else "amount": t.ONE}
    return rewritten(action, lambda node: replace(node, **least) if node == choices[0] else node)


def _the_only(cards: t.Cards) -> t.Cards:
    """A standing effect on "a card you are riding" or "a monster battling it" has nothing to choose."""
    if isinstance(cards, t.Joined):
        return t.Joined(tuple(_the_only(part) for part in cards.parts))
    if not (isinstance(cards, t.Pick) and cards.least == cards.most == t.ONE):
        return cards
    for node in nodes(cards):
        related = isinstance(node, t.Related) and node.relation in ("battling", "in_front")
        if related or node in (t.Ref("host"), ITEMS[0]) or (isinstance(node, t.Zone) and node.zone in ON_FIELD[1:]):
            return cards.among
    return cards


def _any_soul(pick: t.Pick) -> t.Cards:
    """One soul "from a monster" is one from the souls of all; more must come from a card that has them."""
    souls = pick.among.cards if isinstance(pick.among, t.Only) else pick.among
    if not (isinstance(souls, t.SoulOf) and isinstance(souls.cards, t.Pick) and souls.cards.most == t.ONE):
        return pick
    host = souls.cards
    if pick.most == t.ONE:
        narrowed: t.Cards = host.among
    else:
        yours = all(node.whose == "you" for node in nodes(host) if isinstance(node, t.Zone))
        enough = pick.least if yours and pick.least != ZERO else t.ONE
        narrowed = replace(host, among=only(host.among, t.StatIs("soul", ">=", enough)))
    return rewritten(pick, lambda node: t.SoulOf(narrowed) if node == souls else node)


def without_asides(rule: t.Rule) -> tuple[t.Rule | None, list[t.Rule], set[str]]:
    """A spell's effect, the rules said among it, and what is said of its damage."""
    if not isinstance(rule, (t.OnCast, t.Act, t.Triggered)):
        return rule, [], set()
    said: list[tuple[Aside, t.Condition | None]] = []
    effect = _lifted(rule.effect, (), said)
    rules: list[t.Rule] = []
    marks: set[str] = set()
    for aside, condition in said:
        if aside.says == "unnullifiable" and isinstance(rule, t.OnCast) and not rule.mode:
            rules.append(t.CannotBeNullified(condition))
        elif aside.says in ("unreducible", "final") and (condition is None or isinstance(effect, t.If)):
            marks.add(aside.says)
        else:
            raise Unclear("this cannot be said here")
    return None if effect == _NOTHING else replace(rule, effect=effect), rules, marks


def _lifted(effect: t.Effect, conditions: tuple[t.Condition, ...], said: list[Any]) -> t.Effect:
    if isinstance(effect, Aside):
        said.append((effect, all_hold(conditions)))
        return _NOTHING
    if isinstance(effect, t.Steps):
        return steps([_lifted(part, conditions, said) for part in effect.parts])
    if isinstance(effect, t.If) and effect.otherwise is None:
        then = _lifted(effect.then, (*conditions, effect.condition), said)
        return _NOTHING if then == _NOTHING else replace(effect, then=then)
    return effect


def marked(rule: t.Rule, marks: set[str]) -> t.Rule:
    fields: dict[str, Any] = dict.fromkeys(marks, True)
    return rewritten(rule, lambda node: replace(node, **fields) if isinstance(node, t.Damage) else node)


def on_a_flag(rule: t.Rule) -> t.Rule:
    """What would work on the field works while the flag is in play."""
    if isinstance(rule, (t.Act, t.Triggered, t.Static)) and rule.zones == ("field",):
        return replace(rule, zones=("flag",))
    return rule


def _is_for_all(modifier: t.Modifier) -> bool:
    """Whether it is for whatever is in some place on the field, and not for certain cards."""
    if not isinstance(modifier, t.Affect):
        return False
    cards = modifier.cards.cards if isinstance(modifier.cards, t.Only) else modifier.cards
    return all(isinstance(one, t.Zone) and one.zone in ON_FIELD for one in getattr(cards, "parts", (cards,)))


def _timed(lasting: t.Apply | t.Later) -> t.Effect:
    if str(lasting.until) == BEFORE_THEIR_TURN:
        return t.If(t.During("you"), replace(lasting, until="turn"), replace(lasting, until="own_turn"))
    until, whose = LATER_TURNS[lasting.until]
    turn = None if whose == "each" else t.During(whose)
    if isinstance(lasting, t.Apply) and _is_for_all(lasting.modifier) and t.Mark("cannot_attack") in nodes(lasting):
        # It holds for cards that come later too.
        return t.Later(t.Event("attack_phase", who=whose), replace(lasting, until="turn"), until=until, next_turn=True)
    if isinstance(lasting, t.Apply):
        return replace(lasting, until=until, next_turn=True, condition=all_hold([turn, lasting.condition]))
    event = lasting.event
    if not (event.kind.endswith("_phase") and event.who == whose):
        event = replace(event, during=all_hold([turn, event.during]))
    return replace(lasting, event=event, until=until, next_turn=True)


def _placed(rule: t.Rule) -> t.Rule:
    """An ability works where its first words about this card put it."""
    if isinstance(rule, t.Static) and isinstance(rule.modifier, t.Affect):
        gained = tuple(t.Gain(_placed(one.rule)) if isinstance(one, t.Gain) else one for one in rule.modifier.changes)
        rule = replace(rule, modifier=replace(rule.modifier, changes=gained))
    if not isinstance(rule, (t.Act, t.Triggered, t.Static)) or rule.zones != ("field",):
        return rule
    events = getattr(rule, "events", ()) or getattr(rule, "moments", ())
    if any(event.card == t.THIS and event.kind == "soul_added" for event in events):
        return replace(rule, zones=("soul",))
    if any(event.card == t.THIS and event.kind == "put" for event in events):
        return replace(rule, zones=_zone_names([zone for event in events for zone in event.origin or ("field",)]))
    parts = [getattr(rule, name, None) for name in ("condition", "cost", "modifier", "effect")]
    zones = _first_place((*events, *parts)) or ("field",)
    both = (
        isinstance(rule, t.Static) and isinstance(rule.modifier, t.Affect) and isinstance(rule.modifier.cards, t.Joined)
    )
    if both and zones == ("field",) and not rule.condition and t.Ref("host") in nodes(rule):
        zones = ("field", "soul")  # "this card on the field and the item with this card in its soul"
    if zones == ("soul",):
        # From a soul, "another" can only mean another than its host.
        rule = rewritten(rule, lambda node: t.Unlike(among(t.Ref("host"))) if node == ANOTHER else node)
    return replace(rule, zones=zones)


def _first_place(node: Any) -> tuple[t.ZoneName, ...]:
    if isinstance(node, t.Ref):
        return ("field",) if node.which == "this" else ("soul",) if node.which == "host" else ()
    if isinstance(node, t.Related) and node == HOLDING_THIS:
        return ("soul",)
    if isinstance(node, t.Only) and node.cards == t.THIS:
        for part in node.filter.parts if isinstance(node.filter, t.AllOf) else (node.filter,):
            if isinstance(part, t.Related) and part.relation == "among":
                places = part.cards.parts if isinstance(part.cards, t.Joined) else (part.cards,)
                if not all(isinstance(one, (t.Zone, t.SoulOf)) for one in places):
                    raise Unclear("it is unclear where this card has to be")
                return _zone_names([one.zone if isinstance(one, t.Zone) else "soul" for one in places])
    if isinstance(node, (t.Unlike, t.Gain)) or (isinstance(node, t.Not) and not _first_place(node.condition)):
        return ()
    if isinstance(node, t.Not):
        if _first_place(node.condition) != ("field",):
            raise Unclear("it is unclear where this card has to be")
        return ("field",)
    return next((zones for part in children(node) if (zones := _first_place(part))), ())


def _zone_names(zones: list[Any]) -> tuple[t.ZoneName, ...]:
    return tuple(dict.fromkeys(["field" if zone in ON_FIELD else zone for zone in zones]))

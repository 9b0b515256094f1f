"""Rejects any tree that the engine's contract does not cover, however well its words were read."""

from typing import Any, Final, NamedTuple

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.selectors import ON_FIELD, sources, zones
from fcbtool.abilities.walk import NODE_TYPES, parts_of
from fcbtool.cards.card import Card
from fcbtool.cardtext.meaning.antecedents import base_of
from fcbtool.cardtext.meaning.drafts import Unclear, children, nodes

DEEPEST: Final = 32
_KINDS: Final = frozenset(NODE_TYPES.values())
_LEAVING: Final = ("would_be_destroyed", "would_leave")
_WITH_AMOUNT: Final = ("damaged", "would_be_damaged", "deal_damage", "gain_life", "pay_life")
_FLAG_RULES: Final = (t.Usable, t.Setup, t.FlagIs, t.DeckRule, t.Copies, t.Keyword, t.Act, t.Triggered, t.Static)
_ON_FIELD_ONLY: Final = (t.Destroy, t.Rest, t.Stand, t.MoveTo, t.AttackWith, t.Redirect, t.OnTopOf, t.Affect)
_TYPES_PLAYED: Final = {"call": "monster", "transform": "monster", "ride": "monster", "equip": "item"}


class Context(NamedTuple):
    """What is known where a node stands. `named` grows as the tree is read."""

    named: set[int]
    events: tuple[t.Event, ...] = ()
    picks: bool = False
    call_cost: bool = False
    depth: int = 0


def check(rule: t.Rule, card: Card, others: list[t.Rule]) -> None:
    """`others` are all the card's rules, whose cost and moments a spell's effect may refer to."""
    _check_fit(rule, card, others)
    inside = nodes(rule)
    kinds = set(map(type, inside))
    _require(kinds.issubset(_KINDS), "this cannot be said here")
    if t.AttackWith in kinds:
        _check_ordered_attack(inside)
    context = Context(set(), call_cost=isinstance(rule, t.Cost) and card.is_monster)
    if isinstance(rule, (t.OnCast, t.Cost)):
        earlier = tuple(one for one in others[: others.index(rule)] if isinstance(one, (t.Cost, t.OnCast)))
        moments = tuple(event for one in others if isinstance(one, t.Requirement) for event in one.moments)
        named = {node.slot for node in nodes(earlier) if isinstance(node, t.Named)}
        context = context._replace(named=named, events=moments)
    _visit(rule, context)


def _require(holds: Any, reason: str) -> None:
    if not holds:
        raise Unclear(reason)


def _check_ordered_attack(inside: list[t.Node]) -> None:
    """An ordered attack begins once the ability has resolved, so "that attack" would find no attacker."""
    ordered = False
    for node in inside:
        ordered = ordered or isinstance(node, t.AttackWith)
        _require(
            not (ordered and isinstance(node, t.Affect) and node.cards == t.Ref("attackers")),
            "the attack has not begun here; say this of the card, before it is told to attack",
        )


def _check_fit(rule: t.Rule, card: Card, others: list[t.Rule]) -> None:
    """Whether a card of this type can have the rule."""
    cast = card.type in ("Spell", "Impact")
    kind = card.type.lower()
    _require(_suits(rule, card), f"the engine cannot play this on a {kind}")
    if isinstance(rule, (t.OnCast, t.CastTogether)):
        _require(cast, f"a {kind} is not cast")
    if isinstance(rule, t.Static) and rule.zones == ("soul",) and isinstance(affect := rule.modifier, t.Affect):
        acts = any(isinstance(change, (t.Mark, t.Grant)) for change in affect.changes)
        _require(not (acts and base_of(affect.cards) == t.THIS), "a soul does not fight; say this of its card")
    if isinstance(rule, t.CallableTo):
        _require(card.is_monster, f"a {kind} cannot be called there")
    if isinstance(rule, t.Keyword):
        types = {
            "any card": True,
            "monsters and items": not cast,
            "monsters": card.is_monster,
            "spells and impacts": cast,
        }
        _require(types[KEYWORD_TABLE[rule.name].on], f"a {kind} cannot have this keyword")
    if cast and isinstance(rule, (t.Act, t.Triggered, t.Static)) and rule.zones == ("field",):
        _require(
            t.Keyword("set") in others,
            'without [Set] the card does not stay on the field to do this; a passing effect needs "for this turn"',
        )
    if isinstance(rule, t.Cost):
        costs = [one for one in others if isinstance(one, t.Cost) and one.of == rule.of]
        _require(len(costs) == 1, "the card has two costs")
        _require(not any(map(_is_benefit, nodes(rule))), "this is no cost; put the effect on a line of its own")
    if isinstance(rule, (t.OnCast, t.Requirement)) and cast:
        _check_timing(rule, card, others)
    if isinstance(rule, t.Requirement) and rule.moments:
        timed = [one for one in others if isinstance(one, t.Requirement) and one.moments]
        _require(len(timed) == 1, "two things cannot be happening at once")
    if isinstance(rule, t.Setup):
        _require(rule.life > 0 and rule.hand + rule.gauge < 40, "a game cannot start so")


def _suits(rule: t.Rule, card: Card) -> bool:
    if isinstance(rule, t.DeckRule):
        return (rule.says in ("buddy", "partners")) != (card.type == "Flag")
    if card.type == "Flag":
        return isinstance(rule, _FLAG_RULES) and not getattr(rule, "flags", None)
    return not isinstance(rule, (t.Setup, t.FlagIs))


def _is_benefit(node: t.Node) -> bool:
    if isinstance(node, t.Life):
        return node.who == "you" and node.how == "gain"
    return (isinstance(node, t.Draw) and node.who == "you") or (isinstance(node, t.Damage) and node.who == "opponent")


def _check_timing(rule: t.OnCast | t.Requirement, card: Card, others: list[t.Rule]) -> None:
    """A card that needs a [Counter] and lacks it would sit idle in every game."""
    if not any(isinstance(one, t.OnCast) for one in others):
        return
    if any(getattr(one, "counter", False) or getattr(one, "moments", ()) for one in others):
        return
    if isinstance(rule, t.OnCast):
        idle = any(part in (t.Cancel("attack"), t.Cancel("use")) for part in parts_of(rule.effect))
    else:
        phase = "final" if card.type == "Impact" else "main"
        parts = rule.condition.parts if isinstance(rule.condition, t.And) else (rule.condition,)
        times = [part for part in parts if isinstance(part, t.During)]
        idle = any(time.whose == "opponent" or phase not in (time.phases or (phase,)) for time in times)
    _require(not idle, "without [Counter] the card cannot be cast at such a time")


def _visit(node: Any, context: Context) -> None:
    if isinstance(node, tuple):
        for part in children(node):
            _visit(part, context)
        return
    _require(context.depth < DEEPEST, "the text is nested too deeply")
    if isinstance(node, (t.Fixed, t.Is, t.Zone)):
        return
    _check_cards(node, context)
    if isinstance(node, (t.Effect, t.Affect)):
        _check_effect(node, context)
    events, picks = context.events, context.picks
    if isinstance(node, t.Event):
        events, picks = (node,), False
    elif isinstance(node, (t.Condition, t.Amount, t.Filter, t.Change)):
        picks = False
    elif isinstance(node, t.Effect):
        events, picks = (node.event, *node.also) if isinstance(node, t.Later) else events, True
    elif isinstance(node, t.Rule):
        events = getattr(node, "events", ()) or getattr(node, "moments", ()) or events
    inner = Context(context.named, events, picks, context.call_cost, context.depth + 1)
    if isinstance(node, t.Gain):
        inner = Context(set(), depth=inner.depth)
    if isinstance(node, (t.Triggered, t.Later)):
        _check_trigger(node, inner.events)
    if isinstance(node, t.Act):
        _visit((node.condition, node.moments, node.cost, node.effect), inner)
    else:
        _visit(tuple(children(node)), inner)
    if isinstance(node, t.Named):
        context.named.add(node.slot)


def _check_trigger(node: t.Triggered | t.Later, events: tuple[t.Event, ...]) -> None:
    """A trigger resolves after the use that set it off, and once for each card."""
    inside, kinds = nodes(node.effect), {event.kind for event in events}
    answers = any(isinstance(one, t.Cancel) and one.what == "use" for one in inside)
    _require(not answers, "a triggered ability comes too late to nullify this; use [Counter] [Act]")
    if "cast" in kinds:
        moved = [one.cards for one in inside if isinstance(one, (t.Put, t.Play, t.Destroy))]
        _require(t.Ref("event") not in map(base_of, moved), "the spell is gone before a triggered ability resolves")
    if "destroy" in kinds:
        amounts = tuple(one.amount for one in inside if isinstance(one, (t.Damage, t.Life, t.Draw)))
        counted = [base_of(one.cards) for one in nodes(amounts) if isinstance(one, t.Count)]
        _require(t.Ref("other") not in counted, "the engine cannot count the cards destroyed at one time")


def _check_cards(node: t.Node, context: Context) -> None:
    if isinstance(node, (t.Pick, t.Named)):
        _require(context.picks, 'only an effect can choose cards; to mean them all, write "all"')
    elif isinstance(node, t.Recall):
        _require(node.slot in context.named, "it is unclear which card is meant")
    elif isinstance(node, t.Ref) and node.which in ("event", "other"):
        _require(context.events, "it is unclear which card is meant")
    elif isinstance(node, t.Recalled) and node.what == "event":
        kinds = [event.kind for event in context.events]
        _require(kinds and all(kind in _WITH_AMOUNT for kind in kinds), "it is unclear which amount is meant")
    elif isinstance(node, (t.Forbid, t.Discount)):
        itself = t.Related("among", t.THIS) in nodes(node) and t.Unlike(t.Related("among", t.THIS)) not in nodes(node)
        _require(not itself, "the card is not yet on the field when this would matter")
    elif isinstance(node, t.SoulOf):
        _require(not isinstance(base_of(node.cards), t.SoulOf), "only a card on the field has a soul")
    elif isinstance(node, t.AllOf):
        _require(not any(t.Unlike(part) in node.parts for part in node.parts), "no card can be like this")
    elif isinstance(node, t.Grant):
        _require(KEYWORD_TABLE[node.keyword].grantable, "this keyword cannot be given")
    elif isinstance(node, t.Compare):
        hidden = [one for one in nodes(node) if isinstance(one, t.Only) and _is_hidden(one.cards)]
        _require(not hidden, "nobody can see these cards")


def _is_hidden(cards: t.Cards) -> bool:
    return isinstance(cards, t.Zone) and cards.zone in ("gauge", "deck")


def _check_effect(node: t.Node, context: Context) -> None:
    kinds = [event.kind for event in context.events]
    if isinstance(node, t.Cancel) and node.what in ("leaving", "destruction"):
        _require(kinds and all(kind in _LEAVING for kind in kinds), "no card is about to leave the field here")
    elif isinstance(node, t.Cancel) and node.what == "discard":
        _require(kinds == ["would_discard"], "no card is about to be dropped here")
    elif isinstance(node, t.ReduceDamage):
        _require(kinds and set(kinds) == {"would_be_damaged"}, "no damage is about to be dealt here")
    elif isinstance(node, t.OnTopOf):
        _require(context.call_cost, "only a [Call Cost] can put this card on top of another")
        _require(not isinstance(base_of(node.cards), t.Recall), "it is unclear which card this one goes on top of")
        _require(all(one.whose == "you" for one in _zones(node.cards)), "it can go only on top of your own monster")
    elif isinstance(node, t.Choose):
        _require(isinstance(node.cards, t.Named), "nothing is done with the chosen cards")
    elif isinstance(node, t.RockPaperScissors):
        _require(node.win or node.lose or node.tie, "the game has no outcome")
    elif isinstance(node, t.AttackWith) and node.at_this:
        starts = [(event.kind, event.who) for event in context.events] == [("attack_phase", "opponent")]
        _require(starts, "an attack can be drawn only at the start of your opponent's attack phase")
    elif isinstance(node, (t.Play, t.AttackWith)):
        yours = [one.whose == "you" or one == t.Zone("soul", "each") for one in _zones(node.cards)]
        _require(all(yours), "you can play only your own cards")
    elif isinstance(node, t.Put) and node.host:
        hosts = _zones(node.host)
        _require(not node.cards == node.host == t.THIS, 'it is unclear which card "its" is of')
        _require(all(one.zone in ON_FIELD for one in hosts), "only a card on the field has a soul")
        sides = {one.whose for one in [*hosts, *_zones(node.cards)]} | ({"you"} if node.host == t.THIS else set())
        _require(len(sides - {"each"}) < 2, "a card can go only into its owner's souls")
    if isinstance(node, _ON_FIELD_ONLY) and node.cards and not _works_elsewhere(node):
        _require(all(one.zone in ON_FIELD for one in _zones(node.cards)), "this works only on cards on the field")
    if isinstance(node, t.Play) and isinstance(node.cards, t.Pick) and isinstance(node.cards.among, t.Only):
        wanted = node.cards.among.filter
        if isinstance(wanted, t.Is) and wanted.trait == "type" and node.how in _TYPES_PLAYED:
            _require(_TYPES_PLAYED[node.how] in wanted.key, f"you cannot {node.how} such a card")


def _works_elsewhere(node: t.Node) -> bool:
    zones = (
        {zone.zone for zone in _zones(node.cards)} - set(ON_FIELD) if isinstance(node, (t.Stand, t.Affect)) else set()
    )
    if isinstance(node, t.Affect) and zones == {"soul"}:
        return all(isinstance(one, t.Protect) and one.against in ("soul_loss", "nullify") for one in node.changes)
    if isinstance(node, t.Affect):
        return all(isinstance(one, t.AlsoIs) for one in node.changes)
    return zones == {"buddy"}


def _zones(cards: t.Cards) -> list[t.Zone]:
    """Where the cards themselves are, as far as the text says."""
    return [zone for source in sources(cards) if not isinstance(source, t.Ref) for zone in zones(source)]

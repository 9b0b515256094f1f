"""Rules, effects and modifiers in plain words."""

import re
from collections.abc import Sequence
from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import parts_of
from fcbtool.cardtext.explain.cards import (
    STATS,
    WHO,
    WHOSE,
    amount,
    condition,
    event,
    every,
    keyword,
    kind,
    listed,
    zone,
)

_FIGHTER: Final = WHO | {"each": "each fighter"}
_GOALS: Final = {
    "hand": "into {} hand", "gauge": "into {} gauge", "drop": "into {} drop zone", "top": "on top of {} deck",
    "bottom": "on the bottom of {} deck", "soul": "into a soul",
}  # fmt: skip
_CANCELS: Final = {
    "attack": "nullify the attack", "use": "nullify the card being answered",
    "leaving": "keep that card on the field", "turn": "end the turn",
}  # fmt: skip
_MARKS: Final = {
    "attacks_past_center": "can attack the fighter past a center monster",
    "attacks_with_center": "can attack although its own center is filled",
    "attacks_in_final_phase": "can attack in the final phase",
    "attacks_all_monsters": "attacks every opposing monster whenever it attacks one",
    "attacks_everything": "attacks every opposing monster and the fighter at once",
    "cannot_attack_sides": "cannot attack the left or right",
    "cannot_attack_center": "cannot attack the center",
    "cannot_attack_fighter": "cannot attack the fighter",
    "cannot_link": "cannot link attack",
    "attack_cannot_be_nullified": "cannot have its attack nullified",
    "attack_cannot_be_redirected": "cannot have its attack's target changed",
    "damage_cannot_be_reduced": "deals damage that cannot be reduced",
    "stays_rested": "does not stand in the start phase",
    "cannot_attack": "cannot attack", "cannot_stand": "cannot stand", "cannot_be_attacked": "cannot be attacked",
    "cannot_be_link_attacked": "cannot be link attacked",
}  # fmt: skip
_HARMS: Final = {
    "destroy": "be destroyed", "return": "be returned to hand", "leave": "leave the field", "rest": "be rested",
    "nullify": "have its abilities nullified", "soul_loss": "have its souls taken", "weaken": "have its stats lowered",
}  # fmt: skip
_BY: Final = {
    "anything": "", "attacks": " by attacks", "effects": " by effects",
    "opponent_effects": " by your opponent's effects",
}  # fmt: skip
_BANS: Final = {
    "call": "call {}", "cast": "cast {}", "equip": "equip {}", "act": "use an [Act] of {}", "charge": "charge",
    "counter": "use a [Counter]", "draw": "draw by effects", "gain_life": "gain life", "be_damaged": "be dealt damage",
    "link_attack": "link attack", "link_attack_fighter": "link attack a fighter directly",
}  # fmt: skip
_OTHERS: Final = {"attack": "the monster that it attacks", "destroy": "the destroyed card", "soul_added": "that host"}
_WAYS: Final = {
    "call": "called", "equip": "equipped", "transform": "transformed into", "ride": "ridden", "cast": "cast",
}  # fmt: skip
_KEYWORDS: Final = {
    "penetrate": "when it attacks and destroys the center monster, it deals its ATK to your opponent",
    "soulguard": "when it would leave the field, you may drop one of its souls to keep it",
    "move": "as either attack phase starts, it may go to an empty area",
    "double attack": "it stands again after attacking, once a turn",
    "triple attack": "it stands again after attacking, twice a turn",
    "quadruple attack": "it stands again after attacking, three times a turn",
    "hextuple attack": "it stands again after attacking, five times a turn",
    "counterattack": "if it survives an attack, it may destroy an attacking monster whose DEF is at most its power",
    "set": "it stays on the field once cast",
    "transform": "you can equip it as an item from your hand or field",
    "ride": "you can equip it as an item from your hand or field",
    "omni lord": "any flag can use it, but only one copy outside its own world",
    "d-share": "it has the [D] abilities of the cards on your field",
    "overturn": "once a game, and it cannot be answered",
    "overkill": "once a game, and it cannot be answered",
}


def rules(parts: Sequence[t.Rule]) -> str:
    return " ".join(_rule(rule) for rule in parts)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _story(lead: str, what: t.Effect) -> str:
    """One sentence for each step; under a lead-in, later ones start with "Then"."""
    first, *others = [effect(part) for part in parts_of(what)]
    return " ".join([_sentence(lead + first), *[_sentence(f"then {words}") for words in others]])


def _rule(node: t.Rule) -> str:
    rule = t.closed(node)
    if isinstance(rule, t.OnCast):
        needs = _needs(rule.condition, rule.moments)
        lead = f"one option{f' (only {needs})' if needs else ''}: " if rule.mode else "when cast: "
        return "[Counter] " * rule.counter + _story(lead, rule.effect)
    if isinstance(rule, t.Act):
        notes = [f"only {needs}" for needs in [_needs(rule.condition, rule.moments)] if needs]
        notes += [*_where(rule.zones), *([_limit(rule.limit)] if rule.limit else [])]
        head = "[Counter] " * rule.counter + "[Act] " + (f"({'; '.join(notes)}) " if notes else "")
        cost = f"Cost: {effect(rule.cost)}. " if rule.cost else ""
        return head + cost + _story("effect: " if cost else "", rule.effect)
    if isinstance(rule, t.Triggered):
        notes = [*_where(rule.zones), *([_limit(rule.limit)] if rule.limit else [])]
        lead = f"when {', or when '.join(event(one) for one in rule.events)}"
        lead += f", if {condition(rule.condition)}: " if rule.condition else ": "
        return _name_other(_story(lead, rule.effect), rule.events) + _aside(notes)
    if isinstance(rule, t.Static):
        notes = [*_where(rule.zones), *["this cannot be nullified"] * rule.unnullifiable]
        lead = f"while {condition(rule.condition)}: " if rule.condition else ""
        return _sentence(lead + modifier(rule.modifier)) + _aside(notes)
    return _sentence(_plain_rule(rule))


def _aside(notes: list[str]) -> str:
    return f" ({_sentence('; '.join(notes))})" if notes else ""


def _name_other(words: str, events: tuple[t.Event, ...]) -> str:
    """An event's second card, by its part in that kind of event."""
    names = {_OTHERS.get(one.kind) for one in events}
    name = names.pop()
    return words.replace(every(t.Ref("other")), name) if name and not names and " time " not in words else words


def _plain_rule(rule: t.AnyRule) -> str:
    assert not isinstance(rule, (t.OnCast, t.Act, t.Triggered, t.Static))
    if isinstance(rule, t.Keyword):
        if rule.name == "lifelink":
            harm = "lose the game" if rule.amount >= t.INFINITE else f"take {rule.amount} damage"
            return f"[Lifelink]: when it leaves the field, you {harm}"
        return keyword(rule.name) + (f": {_KEYWORDS[rule.name]}" if rule.name in _KEYWORDS else "")
    if isinstance(rule, t.Cost):
        return f"{'cost' if rule.of == 'play' else f'cost of {keyword(rule.of)}'}: {effect(rule.pay)}"
    if isinstance(rule, t.FreeIf):
        return f"you may play it without paying its cost if {condition(rule.condition)}"
    if isinstance(rule, t.Requirement):
        needs = [_needs(rule.condition, rule.moments), _limit(rule.limit) if rule.limit else ""]
        return f"playable only {', and '.join(filter(None, needs))}"
    if isinstance(rule, t.CallableTo):
        return f"it can be called only to the {listed(rule.areas, 'or')}"
    if isinstance(rule, t.OnlyBy):
        ways = listed([_WAYS[way] for way in rule.ways], "or")
        return f"it can be {ways} only by the effect of a {kind(rule.source)}"
    if isinstance(rule, t.CannotBeNullified):
        return "playing it cannot be nullified" + (f" if {condition(rule.condition)}" if rule.condition else "")
    if isinstance(rule, t.CastTogether):
        return "any number of copies can be cast as one use"
    if isinstance(rule, t.Usable):
        kinds = rule.cards.parts if isinstance(rule.cards, t.AnyOf) else (rule.cards,)
        return f"you can use {listed([kind(one, plural=True) for one in kinds])}"
    if isinstance(rule, t.UsableWith):
        return "any flag can use it" if rule.flags is None else f"a flag that is a {kind(rule.flags)} can use it too"
    if isinstance(rule, t.Setup):
        return f"you start with {rule.hand} cards in hand, {rule.gauge} gauge and {rule.life} life"
    if isinstance(rule, t.Copies):
        names = [f'"{name}"' for name in rule.together_with]
        others = f", counted together with {listed(names)}" if names else ""
        return f"a deck may hold {'any number of' if rule.limit is None else f'at most {rule.limit}'} copies{others}"
    assert_never(rule)


def _until(until: t.Until) -> str:
    match until:
        case "battle" | "turn" | "game":
            return "for the rest of the game" if until == "game" else f"for this {until}"
        case "opponent_turn":
            return "until your opponent's next turn ends"
        case "source":
            return "while this card stays on the field"
    assert_never(until)


def _needs(holds: t.Condition | None, moments: tuple[t.Event, ...]) -> str:
    words = [f"when {', or when '.join(event(one) for one in moments)}"] if moments else []
    return ", and ".join([*words, *([f"if {condition(holds)}"] if holds else [])])


def _where(zones: tuple[t.ZoneName, ...]) -> list[str]:
    places = ["a soul" if name == "soul" else f"your {zone(name)}" for name in zones]
    return [] if zones == ("field",) else [f"works from {listed(places, 'or')}"]


def _limit(limit: t.Limit) -> str:
    times = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
    return f"{times} a {limit.per} " + (f'for all "{limit.name}" together' if limit.name else "for each card")


def _inner(what: t.Effect) -> str:
    """In brackets unless it is one plain step, so that the reach of each "if" shows."""
    branches = isinstance(what, t.Attempt) and bool(what.then or what.otherwise)
    return f"{{{effect(what)}}}" if branches or isinstance(what, (t.Steps, t.If, t.OneOf, t.Later)) else effect(what)


def effect(node: t.Effect) -> str:
    what = t.closed(node)
    if isinstance(what, t.Steps):
        return ", then ".join(_inner(part) for part in what.parts)
    if isinstance(what, t.If):
        otherwise = f"; otherwise {_inner(what.otherwise)}" if what.otherwise else ""
        return f"if {condition(what.condition)}, {_inner(what.then)}{otherwise}"
    if isinstance(what, t.Attempt):
        who = "you" if what.chooser == "you" else "they"
        action = _inner(what.action).removeprefix("you ")
        if what.chooser == "opponent":
            action = re.sub(r"^your opponent (\w+)s ", r"\1 ", action)
        words = [f"{WHO[what.chooser]} may " * what.optional + action]
        words += [f"if {who} do, {_inner(what.then)}"] if what.then else []
        return "; ".join([*words, *([f"if {who} do not, {_inner(what.otherwise)}"] if what.otherwise else [])])
    if isinstance(what, t.OneOf):
        chooser = "" if what.chooser == "you" else "as your opponent chooses, "
        return f"{chooser}either {', or '.join(_inner(option) for option in what.options)}"
    if isinstance(what, t.Repeat):
        times = "{} times" if isinstance(what.times, t.Fixed) else "as many times as {}"
        return f"{_inner(what.effect)}, {times.format(amount(what.times))}"
    if isinstance(what, t.RockPaperScissors):
        outcomes = (("you win", what.win), ("you lose", what.lose), ("it is a tie", what.tie))
        return "; ".join(["play Rock-Paper-Scissors", *[f"if {name}, {_inner(one)}" for name, one in outcomes if one]])
    if isinstance(what, t.Apply):
        whenever = f", whenever {condition(what.condition)}" if what.condition else ""
        return f"{_until(what.until)}{whenever}, {modifier(what.modifier)}"
    if isinstance(what, t.Later):
        often = "the next" if what.once else "each"
        return f"{_until(what.until)}, {often} time {event(what.event)}, {_inner(what.effect)}"
    if isinstance(what, (t.Choose, t.Destroy, t.Rest, t.Stand)):
        return f"{type(what).__name__.lower()} {every(what.cards)}"
    if isinstance(what, t.Look):
        return f"{'reveal' if what.reveal else 'look at'} {every(what.cards)}"
    if isinstance(what, t.Put):
        goal = _GOALS[what.to].format(_owner(what.cards))
        if what.host:
            goal = "into this card's soul" if what.host == t.THIS else f"into the soul of {every(what.host)}"
        return f"put {every(what.cards)} {goal}" + " face down" * what.face_down + " in any order" * what.any_order
    if isinstance(what, t.MoveTo):
        return f"move {every(what.cards)} to an open {listed(what.areas, 'or')} area"
    if isinstance(what, t.Play):
        words = [f"{what.how}{' into' * (what.how == 'transform')} {every(what.cards)}"]
        if len(what.areas) < 3 or what.open_area:
            words.append(f"to {'an open' if what.open_area else 'the'} {listed(what.areas, 'or')} area")
        words += [f"on top of {every(what.on_top_of)}"] if what.on_top_of else []
        return " ".join([*words, "by paying its cost" if what.pay else "without paying its cost"])
    if isinstance(what, t.OnTopOf):
        return f"put this card on top of {every(what.cards)}"
    if isinstance(what, t.AttackWith):
        return f"attack with {every(what.cards)}"
    if isinstance(what, t.Redirect):
        return f"change the attack's target to {every(what.cards) if what.cards else 'the fighter'}"
    if isinstance(what, t.Pay):
        theirs = " of your opponent's" * (what.whose == "opponent")
        most = "" if what.up_to is None else " or more" if what.up_to == t.ANY_NUMBER else f" to {what.up_to}"
        if not isinstance(what.amount, t.Fixed):
            return f"pay {_so_much(what.amount, what.resource)}{theirs}{most}"
        return f"pay {amount(what.amount)}{most}{theirs} {what.resource}"
    if isinstance(what, t.Draw):
        return f"{_does(what.who, 'draw')} {_so_much(what.amount, 'cards')}"
    if isinstance(what, t.Shuffle):
        whose = "both decks" if what.who == "each" else f"{WHOSE[what.who]} deck"
        return f"shuffle {whose}" + " if it was searched" * what.if_searched
    if isinstance(what, t.Damage):
        firm = " that cannot be reduced" * what.unreducible
        return f"{_does(what.who, 'take')} {_so_much(what.amount, 'damage')}{firm}"
    if isinstance(what, t.Life):
        if what.how == "set":
            whose = "each fighter's" if what.who == "each" else WHOSE[what.who]
            return f"{whose} life becomes {amount(what.amount)}"
        return f"{_does(what.who, what.how)} {_so_much(what.amount, 'life')}"
    if isinstance(what, t.Cancel):
        return _CANCELS[what.what]
    if isinstance(what, t.ReduceDamage):
        if isinstance(what.amount, t.Fixed) and what.amount.value < 0:
            return f"increase that damage by {-what.amount.value}"
        return f"reduce that damage {'to 0' if what.amount is None else f'by {amount(what.amount)}'}"
    if isinstance(what, t.Win):
        return f"{_does(what.who, 'win')} the game"
    if isinstance(what, t.ExtraTurn):
        return "you take another turn after this one"
    assert_never(what)


def _owner(cards: t.Cards) -> str:
    while isinstance(cards, (t.Only, t.Named, t.Pick, t.SoulOf)):
        cards = cards.among if isinstance(cards, t.Pick) else cards.cards
    owners = {_owner(part) for part in cards.parts} if isinstance(cards, t.Joined) else set()
    if isinstance(cards, (t.Zone, t.Top)) and cards.whose != "each":
        return WHOSE[cards.whose]
    return "your" if cards in (t.THIS, t.Ref("host")) else owners.pop() if len(owners) == 1 else "the owner's"


def _so_much(value: t.Amount, noun: str) -> str:
    if isinstance(value, t.Fixed):
        return f"{value.value} {'card' if (noun, value) == ('cards', t.ONE) else noun}"
    return f"{noun} equal to {amount(value)}"


def _does(who: t.Who, verb: str) -> str:
    return f"you {verb}" if who == "you" else f"{_FIGHTER[who]} {verb}s"


def modifier(node: t.Modifier) -> str:
    what = t.closed(node)
    if isinstance(what, t.Affect):
        subject = every(what.cards)
        subject = f"each of {subject.replace('all ', 'the ', 1)}" if subject.startswith("all ") else subject
        several = what.cards == t.Ref("attackers") or isinstance(what.cards, t.Joined) or _is_plural_pick(what.cards)
        subject = f"each of {subject}" if several and not subject.startswith("each of") else subject
        gifts = [gift for change in what.changes if (gift := _gift(change))]
        others = [_change(change) for change in what.changes if not _gift(change)]
        return f"{subject} {' and '.join([*([f'gets {listed(gifts)}'] if gifts else []), *others])}"
    if isinstance(what, t.Forbid):
        if what.action == "be_nullified":
            return f"{WHOSE[what.who]} casts and calls of {kind(what.cards, plural=True)} cannot be nullified"
        cards = "monsters" if (what.action, what.cards) == ("call", None) else kind(what.cards, True)
        words = ["neither fighter can" if what.who == "each" else f"{WHO[what.who]} cannot"]
        words.append(_BANS[what.action].format(cards))
        words += [f"from the {listed([zone(name) for name in what.origin], 'or')}"] if what.origin else []
        return " ".join([*words, *([f"to the {listed(what.areas, 'or')}"] if what.areas else [])])
    if isinstance(what, t.Discount):
        change = f"{abs(what.amount)} {'less' if what.amount >= 0 else 'more'} {what.resource}"
        return f"{WHOSE[what.who]} {kind(what.cards, plural=True)} cost {change}"
    if isinstance(what, t.MayCast):
        return f"you can cast {every(what.cards).replace('all ', '', 1)} as if from your hand"
    assert_never(what)


def _is_plural_pick(cards: t.Cards) -> bool:
    cards = cards.cards if isinstance(cards, t.Named) else cards
    return isinstance(cards, t.Pick) and cards.most != t.ONE


def _gift(change: t.Change) -> str | None:
    if isinstance(change, t.Grant):
        return keyword(change.keyword)
    if not (isinstance(change, t.Alter) and change.how == "add"):
        return None
    if isinstance(change.amount, t.Fixed):
        return f"{STATS[change.stat]}{change.amount.value:+}"
    if isinstance(change.amount, t.Scaled) and change.amount.per == 1 and isinstance(change.amount.amount, t.Count):
        return f"{STATS[change.stat]}{change.amount.times:+} times {amount(change.amount.amount)}"
    return f"extra {STATS[change.stat]} equal to {amount(change.amount)}"


def _change(node: t.Change) -> str:
    change = t.closed(node)
    if isinstance(change, t.Grant):
        return f"gets {keyword(change.keyword)}"
    if isinstance(change, t.Alter):
        return f"has {STATS[change.stat]} {'at most ' * (change.how == 'cap')}{amount(change.amount)}"
    if isinstance(change, t.Nullify):
        return f"loses {keyword(change.keyword) if change.keyword else 'all its printed abilities'}"
    if isinstance(change, t.Gain):
        return f"has the ability {{{_rule(change.rule).removesuffix('.')}}}"
    if isinstance(change, t.AlsoIs):
        return f"is also a {kind(change.trait)}"
    if isinstance(change, t.Mark):
        return _MARKS[change.mark]
    if isinstance(change, t.Protect):
        return f"cannot {_HARMS[change.against]}{_BY[change.by]}"
    assert_never(change)

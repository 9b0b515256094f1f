"""What is done, with braces for how far each "if", "may" and "either" reaches."""

import re
from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import reaches_newcomers
from fcbtool.cardtext.explain import amounts, conditions, events, modifiers, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import braced, does, spaced


def effect(node: t.Effect, context: Context) -> str:
    what = t.closed(node)
    match what:
        case t.Steps():
            return ", then ".join(_inner(part, context) for part in what.parts) or "do nothing"
        case t.If():
            otherwise = f"; otherwise {_inner(what.otherwise, context)}" if what.otherwise else ""
            return f"if {conditions.condition(what.condition, context)}, {_inner(what.then, context)}{otherwise}"
        case t.Attempt():
            return _attempt(what, context)
        case t.OneOf():
            chooser = "" if what.chooser == "you" else f"as {does(what.chooser, 'choose')}, "
            return f"{chooser}either {', or '.join(_inner(option, context) for option in what.options)}"
        case t.Repeat():
            often = amounts.nested(what.times, context)
            often = f"{often} times" if isinstance(what.times, t.Fixed) else f"as many times as {often}"
            return f"do {braced(effect(what.effect, context))} {often}"
        case t.RockPaperScissors():
            outcomes = (("you win", what.win), ("you lose", what.lose), ("it is a tie", what.tie))
            told = [f"if {name}, {_inner(one, context)}" for name, one in outcomes if one]
            return "; ".join(["play Rock-Paper-Scissors", *told])
        case t.Apply():
            whenever = f", whenever {conditions.condition(what.condition, context)}" if what.condition else ""
            holds = modifiers.modifier(what.modifier, context, now=not reaches_newcomers(what))
            return f"{terms.span(what.until, what.next_turn)}{whenever}, {holds}"
        case t.Later():
            awaited = (what.event, *what.also)
            when = (
                f"{'the next' if what.once else 'each'} time {', or '.join(events.event(e, context) for e in awaited)}"
            )
            return f"{terms.span(what.until, what.next_turn)}, {when}, {_inner(what.effect, context.after(awaited))}"
        case t.Choose() | t.Destroy() | t.Rest() | t.Stand():
            return f"{type(what).__name__.lower()} {selectors.every(what.cards, context)}"
        case t.Look():
            return f"{'reveal' if what.reveal else 'look at'} {selectors.every(what.cards, context)}"
        case t.Put():
            manner = " face down" * what.face_down + " in any order" * what.any_order
            return f"put {selectors.every(what.cards, context, moving=True)} {_destination(what, context)}{manner}"
        case t.MoveTo():
            side = "the opposing side, which it then oppresses" if what.oppress else "its side"
            trading = " (they may also stay, or trade places)" * what.rearrange
            goal = f"an open {terms.areas(what.areas)} area of {side}{trading}"
            return f"move {selectors.every(what.cards, context)} to {goal}"
        case t.Disguise():
            cards = selectors.every(what.cards, context, moving=True)
            return f"put {cards} face down on its owner's field as {terms.blank(what.card)}"
        case t.Flip():
            cards = selectors.every(what.cards, context)
            return f"reverse {cards}" if what.how == "reverse" else f"turn {cards} face down"
        case t.ExtraPhase():
            return "there is another attack phase after this phase"
        case t.TakeLostDeck():
            return "remove your deck from the game, and shuffle your Lost Deck to take its place"
        case t.Play():
            return _play(what, context)
        case t.OnTopOf():
            return f"put this card on top of {selectors.every(what.cards, context)}"
        case t.AttackWith():
            if what.at_this:
                aim = "this card" + " and the fighter" * what.at_fighter
                return f"make {selectors.every(what.cards, context)} attack {aim} alone, if it can"
            return f"attack {'the fighter ' * what.at_fighter}with {selectors.every(what.cards, context)}"
        case t.Redirect():
            target = selectors.every(what.cards, context) if what.cards else "the fighter on the attacked side"
            return f"change the attack's target to {target}"
        case t.Pay():
            return _pay(what, context)
        case t.Draw():
            return f"{does(what.who, 'draw')} {amounts.so_much(what.amount, 'cards', context)}"
        case t.Shuffle():
            return f"shuffle {terms.whose(what.who, 'each fighter')} deck" + " if it was searched" * what.if_searched
        case t.Damage():
            firm = " (which cannot be reduced)" * what.unreducible
            firm += " (from which nothing can save a fighter at 0 life)" * what.final
            return f"{does(what.who, 'take')} {amounts.so_much(what.amount, 'damage', context)}{firm}"
        case t.Life():
            return _life(what, context)
        case t.Cancel():
            return _cancel(what.what, context)
        case t.ReduceDamage():
            return _reduce(what.amount, context)
        case t.Win():
            return f"{does(what.who, 'win')} the game"
        case t.ExtraTurn():
            return "you take another turn after this one"
    assert_never(what)


def _inner(what: t.Effect, context: Context) -> str:
    steers = isinstance(what, (t.Flow, t.Later)) and not isinstance(what, t.Repeat)
    return braced(effect(what, context), steers)


def _attempt(what: t.Attempt, context: Context) -> str:
    action, who = _inner(what.action, context), "you" if what.chooser == "you" else "they"
    if what.optional:
        # "You may draw" needs no second subject, unless someone else is to do it.
        own = r"^you ()(?=\w)" if what.chooser == "you" else r"^your opponent (\w+)s(?= )"
        action = re.sub(own, r"\1", action)
        is_sentence = action.startswith(("you ", "your ", "each ", "for ", "until ", "while "))
        action = f"{terms.fighter(what.chooser)} may {'choose that ' * is_sentence}{action}"
    done = [f"if {who} do, {_inner(what.then, context)}"] if what.then else []
    failed = [f"if {who} do not, {_inner(what.otherwise, context)}"] if what.otherwise else []
    return "; ".join([action, *done, *failed])


def _destination(what: t.Put, context: Context) -> str:
    to = what.to
    owner = terms.whose(context.owner(what.cards), "its owner" if context.is_one(what.cards) else "their owner")
    match to:
        case "hand" | "gauge" | "drop":
            return f"into {owner} {terms.zone(to)}"
        case "top":
            return f"on top of {owner} deck"
        case "bottom":
            return f"on the bottom of {owner} deck"
        case "soul":
            return f"into {selectors.soul(what.host, context) if what.host else 'a soul'}"
        case "buddy":
            return f"into {owner} buddy zone"
        case "flag" | "under_flag":
            return f"{'on top of' if to == 'flag' else 'under'} {owner} flag"
    assert_never(to)


def _play(what: t.Play, context: Context) -> str:
    area = ""
    if len(what.areas) < 3:
        area = f"to {'an open' if what.open_area else 'the'} {terms.areas(what.areas)} area"
    elif what.open_area:
        area = "to an open area"
    base = f"on top of {selectors.every(what.on_top_of, context)}" if what.on_top_of else ""
    cost = "by paying its cost" if what.pay else "without paying its cost"
    return spaced(
        terms.way(what.how)[0],
        selectors.every(what.cards, context, moving=True),
        area,
        base,
        "as the buddy call" * what.buddy,
        cost,
    )


def _pay(what: t.Pay, context: Context) -> str:
    purse = spaced("" if what.whose == "you" else f"of {terms.whose(what.whose)}", terms.resource(what.resource))
    most = "" if what.up_to is None else "or more" if what.up_to == t.ANY_NUMBER else f"to {what.up_to}"
    if isinstance(what.amount, t.Fixed):
        return spaced("pay", amounts.amount(what.amount, context), most, purse)
    return spaced("pay as much", purse, "as", amounts.nested(what.amount, context), most)


def _life(what: t.Life, context: Context) -> str:
    how = what.how
    match how:
        case "gain" | "lose":
            return f"{does(what.who, how)} {amounts.so_much(what.amount, 'life', context)}"
        case "set":
            return f"{terms.whose(what.who, 'each fighter')} life becomes {amounts.amount(what.amount, context)}"
    assert_never(how)


def _cancel(what: t.Cancellable, context: Context) -> str:
    kinds = {event.kind for event in context.events}
    match what:
        case "attack":
            return "nullify the attack"
        case "use":
            declared = kinds and kinds <= {"call", "cast", "use"}
            return f"nullify {events.party('event', context) if declared else 'the card or ability being answered'}"
        case "leaving":
            told = kinds and kinds <= {"would_be_destroyed", "would_leave"}
            return f"keep {events.party('event', context) if told else 'the card about to leave'} on the field"
        case "destruction":
            return "nullify the destruction, so that it does not count as one"
        case "discard":
            return "that effect drops none of your hand cards"
        case "turn" | "phase" | "battle":
            return f"end the {what}"
        case "phases_to_final":
            return "end the phase, and go on with the final phase"
    assert_never(what)


def _reduce(by: t.Amount | None, context: Context) -> str:
    if isinstance(by, t.Fixed) and by.value < 0:
        return f"increase that damage by {-by.value}"
    return f"reduce that damage {'to 0' if by is None else f'by {amounts.amount(by, context)}'}"

"""Whole abilities: when each works, from where, how often, and what it does."""

from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.walk import parts_of
from fcbtool.cardtext.explain import conditions, effects, events, filters, modifiers, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed, spaced


def rule(node: t.Rule, beside: tuple[t.Rule, ...] = ()) -> str:
    """`beside` is the card's rules: its cost and its effects when cast share their names and their moment."""
    context = Context.of(node)
    if isinstance(node, (t.Cost, t.OnCast)):
        moments = tuple(moment for one in beside if isinstance(one, t.Requirement) for moment in one.moments)
        context = Context.of(node, tuple(one for one in beside if isinstance(one, (t.Cost, t.OnCast)))).after(moments)
    words = _rule(node, context)
    return words if words.endswith((".", ".)")) else _sentence(words)


def _rule(node: t.Rule, context: Context) -> str:
    what = t.closed(node)
    match what:
        case t.OnCast():
            context = context.after(what.moments or context.events)
            needs = _needs(what.condition, what.moments, context)
            lead = spaced("one option" if what.mode else "when cast", needs and f"(only {needs})")
            return "[Counter] " * what.counter + _story(f"{lead}: ", what.effect, context)
        case t.Act():
            return _act(what, context.after(what.moments))
        case t.Triggered():
            return _triggered(what, context.after(what.events))
        case t.Static():
            return _static(what, context)
        case t.Keyword():
            meaning = _meaning(what)
            return terms.keyword(what.name) + (f": {meaning}" if meaning else "")
        case t.Cost():
            return f"{_cost_name(what)}: {effects.effect(what.pay, context)}"
        case t.FreeIf():
            return f"you may play this card without paying its cost if {conditions.condition(what.condition, context)}"
        case t.Requirement():
            needs = _needs(what.condition, what.moments, context.after(what.moments))
            return f"playable only {'; and only '.join(filter(None, [needs, *_limit(what.limit)]))}"
        case t.CallableTo():
            if not what.areas:
                return "this card cannot be called"
            return f"this card can be called only to the {terms.areas(what.areas)}"
        case t.OnlyBy():
            ways = listed([terms.way(way)[1] for way in what.ways], "or")
            return f"this card can be {ways} only by the effect of {article(filters.kind(what.source, context))}"
        case t.CannotBeNullified():
            return spaced("playing this card cannot be nullified", _needs(what.condition, (), context))
        case t.Alias():
            return f"wherever it is, this card is also {article(filters.kind(what.also.trait, context))}"
        case t.CastTogether():
            return "any number of copies can be cast as one use"
        case t.Usable():
            kinds = what.cards.parts if isinstance(what.cards, t.AnyOf) else (what.cards,)
            told = [
                braced(filters.kind(one, context, True), len(kinds) > 1 and filters.has_clauses(one)) for one in kinds
            ]
            under = (
                f" while this card is your buddy and your flag {filters.fits(what.flags, context)}"
                if what.flags
                else ""
            )
            return f"you can use {listed(told)}{under}"
        case t.CannotBeAnswered():
            return "your opponent cannot answer the playing of this card"
        case t.FlagIs():
            fighting = "this flag is a card on your field: it attacks even with your center filled, and never leaves"
            return fighting if what.what == "fighting" else "the text of the flags under this one still holds"
        case t.DeckRule():
            return _deck_rule(what)
        case t.UsableWith():
            if what.flags is None:
                return "any flag can use this card"
            return f"a flag that {filters.fits(what.flags, context)} can use this card too"
        case t.Setup():
            return f"you start with {what.hand} cards in hand, {what.gauge} gauge and {what.life} life"
        case t.Copies():
            names = [f'"{name}"' for name in what.together_with]
            others = f", counted together with {listed(names)}" if names else ""
            return (
                f"a deck may hold {'any number of' if what.limit is None else f'at most {what.limit}'} copies{others}"
            )
    assert_never(what)


def _deck_rule(rule: t.DeckRule) -> str:
    says, quoted = rule.says, [f'"{name}"' for name in rule.names]
    every, any_one = (listed(quoted, word) if quoted else "" for word in ("and", "or"))
    match says:
        case "buddy":
            return spaced("this card can be your buddy", every)
        case "partners":
            return f"as your buddy, this card starts in the buddy zone with {every}"
        case "not_first_flag":
            return spaced("this card cannot be your starting flag", every)
        case "in_deck":
            return spaced("this flag can be a card of your deck", any_one and f"if your starting flag is {any_one}")
        case "starts_with":
            return f"this flag starts beside {every}"
        case "starts_under":
            return f"this flag can start face down under {any_one}"
        case "back_of":
            return f"this flag is the back of {any_one}"
    assert_never(says)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _story(lead: str, what: t.Effect, context: Context) -> str:
    """One sentence for each step, so that an "if" reaches to its full stop and the lead-in covers them all."""
    first, *others = [effects.effect(part, context) for part in parts_of(what) or [what]]
    return " ".join([_sentence(lead + first), *[_sentence(f"then {words}") for words in others]])


def _aside(notes: list[str]) -> str:
    return f" ({_sentence('; '.join(notes))})" if notes else ""


def _act(act: t.Act, context: Context) -> str:
    needs = _needs(act.condition, act.moments, context)
    notes = [_where(act.zones), *[f"only {needs}"] * bool(needs), *_limit(act.limit), *_part_of(act)]
    cost = f"Cost: {effects.effect(act.cost, context)}. " if act.cost else ""
    story = _story("effect: " if cost else "", act.effect, context)
    return f"{'[Counter] ' * act.counter}[Act] ({'; '.join(notes)}) {cost}{story}"


def _triggered(trigger: t.Triggered, context: Context) -> str:
    lead = events.any_of(trigger.events, context)
    if trigger.condition:
        joint = "; in either case if" if len(trigger.events) > 1 else ", if"
        lead += f"{joint} {conditions.condition(trigger.condition, context)}"
    # What happens to this card itself already says where it is.
    obvious = trigger.zones == ("field",) and all(event.card == t.THIS for event in trigger.events)
    notes = [_where(trigger.zones)] * (not obvious)
    notes += ["triggers for each such card"] * any(events.counts_each_card(one, context) for one in trigger.events)
    return _story(f"{lead}: ", trigger.effect, context) + _aside([*notes, *_limit(trigger.limit), *_part_of(trigger)])


def _static(static: t.Static, context: Context) -> str:
    lead = f"while {conditions.condition(static.condition, context)}: " if static.condition else ""
    notes = [_where(static.zones), *["this ability cannot be nullified"] * static.unnullifiable]
    return _sentence(lead + modifiers.modifier(static.modifier, context)) + _aside(notes)


def _needs(holds: t.Condition | None, moments: tuple[t.Event, ...], context: Context) -> str:
    when = braced(events.any_of(moments, context), len(moments) > 1 and holds is not None)
    return ", and ".join(filter(None, [when, f"if {conditions.condition(holds, context)}" if holds else ""]))


def _where(zones: tuple[t.ZoneName, ...]) -> str:
    places = ["in a soul" if name == "soul" else f"{terms.at(name)} your {terms.zone(name)}" for name in zones]
    return f"works {listed(places or ['nowhere'], 'or')}"


def _limit(limit: t.Limit | None) -> list[str]:
    if limit is None:
        return []
    shared = f'for all your uses of "{limit.name}"' if limit.name else "for each copy"
    per = limit.per
    match per:
        case "battle" | "phase" | "turn" | "game":
            return [
                f"{terms.times(limit.times)} a {per} {shared}" + ", not counting when declined" * limit.unless_declined
            ]
    assert_never(per)


def _part_of(ability: t.Act | t.Triggered) -> list[str]:
    keyword = [f"part of {terms.keyword(ability.keyword)}"] if ability.keyword else []
    return keyword + ["it cannot be answered"] * (not ability.answerable)


def _cost_name(cost: t.Cost) -> str:
    of = cost.of
    match of:
        case "play":
            return "cost"
        case "transform" | "ride" | "impact transform" | "station" | "dragonify":
            return f"cost of {terms.keyword(of)}"
    assert_never(of)


def _meaning(keyword: t.Keyword) -> str:
    name = keyword.name
    match name:
        case "penetrate":
            return "when this card attacks and destroys the center monster, it deals its ATK to your opponent"
        case "soulguard":
            return "when this card would leave the field, you may drop one of its souls to keep it"
        case "move":
            return "as either attack phase starts, this card may go to an empty area"
        case "double attack" | "triple attack" | "quadruple attack" | "hextuple attack":
            return f"this card stands again after attacking, {terms.times(KEYWORD_TABLE[name].attacks - 1)} a turn"
        case "counterattack":
            return "if this card survives an attack, it may destroy an attacking monster whose DEF is at most its power"
        case "set":
            return "this card stays on the field once cast"
        case "lifelink":
            harm = "lose the game" if keyword.amount >= t.INFINITE else f"take {keyword.amount} damage"
            return f"when this card leaves the field, you {harm}"
        case "transform" | "ride":
            return "you can equip this card as an item from your hand or field"
        case "omni lord":
            return "any flag can use this card, but only one copy outside its own world"
        case "d-share":
            return "this card has the [D] abilities of the cards on your field"
        case "station" | "dragonify":
            return "you can equip this card as an item from your hand"
        case "impact transform":
            return "once a turn, in your final phase, you can equip this card from your hand, and it can attack then"
        case "chaos territory":
            return "while this card is in your center, the center holds two monsters"
        case "dragod":
            return "any flag can use this card"
        case "weaponry link":
            return "a label, which other cards ask for"
        case "overturn" | "overkill" | "overthrow" | "overkill:reboot":
            return "once a game, and it cannot be answered"
        case (
            "crossnize" | "equipment change" | "ambush" | "purge" | "spiral d-share" | "spiral dg-share" | "g.evo"
            | "g.boost" | "g.boost-base-" | "g.boost-craft-" | "g.boost-will-" | "g.boost-ex-" | "double buddy"
            | "triple buddy" | "release condition" | "medachange" | "galaxy f" | "galaxy f.dg"
        ):  # fmt: skip
            return ""  # the rules beside it say what it does
    assert_never(name)

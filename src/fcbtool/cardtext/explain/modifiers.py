"""What holds for a while, and what it changes in a card."""

from typing import assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import amounts, filters, rules, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed, spaced


def modifier(node: t.Modifier, context: Context, now: bool = False) -> str:
    """With `now` its cards are fixed as it is made, as a lasting effect's are."""
    what = t.closed(node)
    match what:
        case t.Affect():
            return f"{selectors.each(what.cards, context, now)} {_changes(what.changes, context)}"
        case t.Forbid():
            origin = f"from {terms.zones(what.origin, 'the')}" if what.origin else ""
            cause = (
                "by their opponent's effects"
                if what.by == "opponent_effects" and what.who != "you"
                else _cause(what.by)
            )
            areas = f"to the {terms.areas(what.areas)}" if what.areas else ""
            return spaced(_ban(what, context), origin, areas, cause * (what.by != "anything"))
        case t.Discount():
            change = f"{abs(what.amount)} {'less' if what.amount >= 0 else 'more'} {terms.resource(what.resource)}"
            way = "play" if what.of == "play" else terms.way(what.of)[0]
            per = "" if what.per == t.ONE else f", times {amounts.nested(what.per, context)}"
            return f"{terms.whose(what.who)} {filters.kind(what.cards, context, True)} cost {change} to {way}{per}"
        case t.LevelLimit():
            return (
                f"{terms.whose(what.who, 'each fighter')} level limit is {amounts.amount(t.Fixed(what.limit), context)}"
            )
        case t.Room():
            more = "any number of" if what.more >= t.ANY_NUMBER else what.more
            cards = filters.kind(what.cards, context, what.more != 1)
            return f"your {listed(map(terms.zone, what.places))} can hold {more} more {cards}"
        case t.OnceMore():
            more = "any number of" if what.times >= t.ANY_NUMBER else what.times
            use = f"use {terms.keyword(what.keyword)} in a game" if what.keyword else "call an impact monster in a turn"
            return f"you can {use} {more} more time{'s' * (more != 1)}"
        case t.AsIfThere():
            return f"counts of the cards on your field include {terms.blank(what.card)}"
        case t.MayCast():
            return f"you can cast {selectors.each(what.cards, context)} as if from your hand"
    assert_never(what)


def _ban(ban: t.Forbid, context: Context) -> str:
    cannot = "neither fighter can" if ban.who == "each" else f"{terms.fighter(ban.who)} cannot"
    action, cards = ban.action, filters.kind(ban.cards, context, True)
    narrowed = f" (for {cards})" if ban.cards else ""
    match action:
        case "call" | "cast" | "equip":
            return f"{cannot} {action} {cards}"
        case "act":
            return f"{cannot} use an [Act] of {cards}"
        case "counter":
            return f"{cannot} use a [Counter]{narrowed}"
        case "draw_any":
            return f"{cannot} draw at all{narrowed}"
        case "draw":
            return f"{cannot} draw by effects{narrowed}"
        case "charge" | "gain_life" | "link_attack":
            return f"{cannot} {action.replace('_', ' ')}{narrowed}"
        case "be_damaged":
            return f"{cannot} be dealt damage{narrowed}"
        case "link_attack_fighter":
            return f"{cannot} link attack a fighter directly{narrowed}"
        case "be_nullified":
            return f"nothing can nullify {terms.whose(ban.who)} casts and calls of {cards}"
        case "lose":
            return f"{cannot} lose the game{narrowed}"
        case "reduce_damage":
            return f"nothing can reduce damage to {terms.fighter(ban.who)}{narrowed}"
        case "lose_cards":
            return f"{cannot} have {cards} put into the drop zone"
        case "be_flipped":
            return f"{cannot} have a flag turned face down{narrowed}"
        case "anything":
            return f"{terms.whose(ban.who, 'each fighter')} time is stopped: no uses, triggers or keywords{narrowed}"
    assert_never(action)


def _changes(changes: tuple[t.Change, ...], context: Context) -> str:
    """Gifts share one "gets". Every other change has its own verb, and so its own qualifier."""
    phrases = [_change(change, context) for change in changes]
    gifts = [words.removeprefix("gets ") for words in phrases if words.startswith("gets ")]
    others = [words for words in phrases if not words.startswith("gets ")]
    return ", and ".join([f"gets {listed(gifts)}", *others] if gifts else others)


def _change(node: t.Change, context: Context) -> str:
    change = t.closed(node)
    match change:
        case t.Alter():
            return _altered(change, context)
        case t.Grant():
            return f"gets {terms.keyword(change.keyword)}"
        case t.Nullify():
            return f"loses {terms.keyword(change.keyword) if change.keyword else 'all its printed abilities'}"
        case t.Gain():
            return f"has as its own text {braced(rules.rule(change.rule).removesuffix('.'))}"
        case t.AlsoIs():
            return f"is also {article(filters.kind(change.trait, context))}"
        case t.AlsoNamed():
            return f"also has the name of {selectors.each(change.cards, context)}"
        case t.Mark():
            return _mark(change.mark)
        case t.Protect():
            source = f" of {article(filters.kind(change.source, context))}" if change.source else ""
            return f"cannot {_harm(change.against)} {_cause(change.by)}{source}"
        case t.Inherit():
            which = "the printed abilities" if change.only is None else f'the "{change.only}" abilities'
            return f"has {which} of {selectors.each(change.cards, context)}"
    assert_never(change)


def _altered(change: t.Alter, context: Context) -> str:
    stat, how, value = terms.stat(change.stat), change.how, change.amount
    match how:
        case "add":
            if isinstance(value, t.Fixed):
                return f"gets {stat}{'+' * (value.value >= 0)}{amounts.amount(value, context)}"
            if isinstance(value, t.Scaled) and value.per == 1:
                return f"gets {stat}{value.times:+} times {amounts.nested(value.amount, context)}"
            return f"gets extra {stat} equal to {amounts.nested(value, context)}"
        case "set":
            return f"has its {stat} set to {amounts.nested(value, context)}"
        case "cap":
            return f"has its {stat} capped at {amounts.nested(value, context)}"
    assert_never(how)


def _mark(mark: t.MarkName) -> str:
    match mark:
        case "attacks_past_center":
            return "can attack the fighter past a center monster"
        case "attacks_with_center":
            return "can attack although its own center is filled"
        case "attacks_in_final_phase":
            return "can attack in the final phase"
        case "attacks_all_monsters":
            return "attacks every opposing monster whenever it attacks one"
        case "attacks_everything":
            return "attacks every opposing monster and the fighter at once"
        case "cannot_attack" | "cannot_be_attacked" | "cannot_be_link_attacked" | "cannot_stand":
            return mark.replace("_", " ")
        case "cannot_attack_sides":
            return "cannot attack the left or right"
        case "cannot_attack_center":
            return "cannot attack the center"
        case "cannot_attack_fighter":
            return "cannot attack the fighter"
        case "cannot_link":
            return "cannot link attack"
        case "attack_cannot_be_nullified":
            return "cannot have its attack nullified"
        case "attack_cannot_be_redirected":
            return "cannot have its attack's target changed"
        case "damage_cannot_be_reduced":
            return "deals damage that cannot be reduced"
        case "must_attack":
            return "must attack for as long as it can"
        case "counts_as_buddy":
            return "counts as its owner's buddy"
        case "stays_rested":
            return "does not stand in the start phase"
    assert_never(mark)


def _harm(harm: t.Harm) -> str:
    match harm:
        case "destroy":
            return "be destroyed"
        case "return":
            return "be returned to hand"
        case "leave":
            return "be made to leave the field"
        case "rest":
            return "be rested"
        case "nullify":
            return "have its abilities nullified"
        case "soul_loss":
            return "have its souls taken"
        case "weaken":
            return "have its stats lowered"
        case "weaken_power" | "weaken_atk" | "weaken_defense":
            return f"have its {'power' if harm == 'weaken_power' else 'ATK' if harm == 'weaken_atk' else 'DEF'} lowered"
        case "strengthen":
            return "have its stats raised"
        case "stand":
            return "be stood"
        case "move":
            return "be moved to another area"
        case "affect":
            return "be affected"
        case "nullify_attack":
            return "have its attack nullified"
    assert_never(harm)


def _cause(cause: t.HarmCause) -> str:
    match cause:
        case "anything":
            return "by anything at all"
        case "attacks":
            return "by attacks"
        case "effects":
            return "by either fighter's effects"
        case "opponent_effects":
            return "by your opponent's effects"
    assert_never(cause)

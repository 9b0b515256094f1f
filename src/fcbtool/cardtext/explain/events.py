"""What happens, and what its cards are called afterwards."""

from dataclasses import dataclass
from typing import Final, Literal, assert_never

from fcbtool.abilities import tree as t
from fcbtool.cardtext.explain import conditions, filters, selectors, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed, spaced


@dataclass(frozen=True)
class Wording:
    """How one kind of event is told. See `tree.Event` for what its card, its other card and its fighter are."""

    happens: str  # with {card}, and perhaps {who} and the {s} of its verb, or {whose}
    card: str = "the {} of that event"  # as later words call it
    to_other: str = "through the effect of"
    other: str = "the {} whose effect did it"
    to_who: str = "(owned by {who})"
    unnamed: str = ""  # for when it is about no card in particular
    caused: bool = False  # an attack or an effect can do it, so to leave that open is worth saying
    quantity: str = "the amount of that event"
    at_once: bool = False  # it can happen to several cards together


_ATTACKER: Final = "the {} that attacked"
_TARGET: Final = "the {} that was attacked"
_VICTIM: Final = "the {} that was destroyed"
_AT_FIGHTER: Final = "with {who} (the fighter) as the target"


def _wording(kind: t.EventKind) -> Wording:
    match kind:
        case "start_phase" | "main_phase" | "attack_phase" | "final_phase" | "end_phase":
            return Wording(f"{{whose}} {kind.replace('_', ' ')} begins")
        case "attack_phase_end":
            return Wording("{whose} attack phase ends")
        case "trigger":
            return Wording("{who} use{s} a triggered ability of {card}", "the {} whose ability is used")
        case "station":
            return Wording("{who} station{s} at {card}", "the {} stationed at")
        case "hand_grows":
            return Wording("cards are added to {whose} hand", quantity="the number of cards added")
        case "reversal":
            return Wording("{card} is reversed", "the {} that was reversed")
        case "use":
            return Wording("{who} use{s} {card} other than by an effect", "the {} being used")
        case "call":
            return Wording("{who} call{s} {card}", "the {} being called")
        case "cast":
            return Wording("{who} cast{s} {card}", "the {} being cast")
        case "act":
            return Wording("{who} use{s} an [Act] of {card}", "the {} whose [Act] is used")
        case "enter":
            return Wording("{card} enters the field", "the {} that entered the field")
        case "equip":
            return Wording("{who} equip{s} {card}", "the {} that was equipped")
        case "transform":
            return Wording("{who} transform{s} into {card}", "the {} transformed into")
        case "ride":
            return Wording("{who} ride{s} {card}", "the {} that was ridden")
        case "set":
            return Wording("{who} set{s} {card}", "the {} that was set")
        case "buddy_call":
            return Wording("{who} buddy call{s} {card}", "the {} that was buddy called")
        case "attack":
            unnamed = "either fighter attacks"
            return Wording("{card} attacks", _ATTACKER, "", _TARGET, _AT_FIGHTER, unnamed, at_once=True)
        case "attacked":
            return Wording("{card} is attacked", _TARGET, "by", _ATTACKER, _AT_FIGHTER, "an attack is made")
        case "attack_nullified":
            unnamed = "either fighter's attack is nullified"
            return Wording("an attack by {card} is nullified", _ATTACKER, "against", _TARGET, _AT_FIGHTER, unnamed)
        case "battle_end":
            return Wording("a battle of {card} ends", "the {} that battled", to_who="in {whose} turn", at_once=True)
        case "destroy":
            return Wording("{card} destroys", "the destroying {}", "", _VICTIM, caused=True, at_once=True)
        case "destroyed":
            return Wording("{card} is destroyed", _VICTIM, "by", "the destroying {}", caused=True, at_once=True)
        case "put":
            return Wording("{card} is put", "the {} that was put there", at_once=True)
        case "soul_added":
            return Wording("{card} is put into the soul", "the new soul {}", "of", "the {} that got the soul")
        case "soul_changed":
            return Wording("the soul of {card} changes", "the {} whose soul changed")
        case "move":
            return Wording("{card} moves", "the {} that moved")
        case "rest":
            return Wording("{card} is rested", "the {} that was rested", at_once=True)
        case "stand":
            return Wording("{card} stands", "the {} that stood", at_once=True)
        case "soulguard":
            return Wording("{card} uses [Soulguard]", "the {} that used [Soulguard]")
        case "deal_damage":
            happens, card = "{card} deals damage to {who}", "the {} that dealt the damage"
            return Wording(happens, card, caused=True, quantity="the damage dealt", at_once=True)
        case "damaged":
            happens, other = "{who} take{s} damage", "the {} that dealt the damage"
            return Wording(happens, to_other="from", other=other, caused=True, quantity="the damage taken")
        case "gain_life":
            return Wording("{who} gain{s} life", quantity="the life gained")
        case "pay_life":
            return Wording("{who} pay{s} life", quantity="the life paid")
        case "draw":
            return Wording("{who} draw{s}")
        case "charge":
            return Wording("{who} charge{s}")
        case "would_be_damaged":
            happens, other = "{who} would take damage", "the {} that would deal the damage"
            return Wording(happens, to_other="from", other=other, caused=True, quantity="the damage about to be taken")
        case "would_be_destroyed":
            card = "the {} about to be destroyed"
            return Wording("{card} would be destroyed", card, "by", "the destroying {}", caused=True)
        case "would_leave":
            return Wording("{card} would leave the field", "the {} about to leave", "by", "the {} that removes it")
        case "would_lose":
            return Wording("{whose} life would become 0")
        case "would_discard":
            return Wording("{whose} hand cards would be dropped by the other fighter's effect")
        case "would_equip":
            return Wording("{who} would equip {card}", "the {} about to be equipped")
    assert_never(kind)


def event(what: t.Event, outer: Context) -> str:
    wording, context = _wording(what.kind), outer.after((what,))
    blanks = {"who": terms.fighter(what.who), "whose": terms.whose(what.who), "s": "s" * (what.who != "you")}
    happens = wording.unnamed if what.card is None and wording.unnamed else wording.happens
    tells_who = "{who" in happens
    card = _subject(what.card, "event", context, tells_who or what.who != "each")
    field = what.card.cards if isinstance(what.card, t.Only) else None
    if what.kind == "enter" and isinstance(what.card, t.Only) and isinstance(field, t.Zone) and field.zone == "field":
        card = article(filters.kind(what.card.filter, context))
        happens = f"{{card}} enters {terms.whose(field.whose)} field"
    words = [happens.format(card=card, **blanks)]
    if what.other or what.kind in ("destroy", "soul_added"):
        words += [wording.to_other, _subject(what.other, "other", context, False)]
    if not tells_who and (what.who != "each" or what.kind == "battle_end"):
        words.append(wording.to_who.format(**blanks))
    owner = terms.whose(context.owner(what.card), "its owner")
    if what.origin:
        words.append(f"from {terms.zones(what.origin, owner)}")
    if what.to:
        words.append(f"into {terms.zones(what.to, owner)}")
    words += ["at the bottom" * what.bottom, _cause(what, wording)]
    if what.during:
        compound = isinstance(what.during, (t.And, t.Or))
        words.append(f"while {braced(conditions.condition(what.during, context), compound)}")
    return spaced(*words)


def any_of(events: tuple[t.Event, ...], context: Context) -> str:
    return ", or ".join(f"when {event(one, context)}" for one in events)


def _subject(cards: t.Cards | None, role: t.Reference, context: Context, owner_told: bool) -> str:
    """An event that names its own card takes any card, wherever it is."""
    source, wanted = (cards.cards, cards.filter) if isinstance(cards, t.Only) else (cards, None)
    if cards is not None and source != t.Ref(role):
        return selectors.any_one(cards, context)
    words = filters.kind(wanted, context, where="" if owner_told else "of either fighter")
    return f"any {words}" if cards is None else article(words)


def _cause(what: t.Event, wording: Wording) -> str:
    if not (what.how or what.by != "each" or what.title or wording.caused):
        return ""
    means = _means(what.how)
    words = f"any {means}" if what.by == "each" else f"{terms.whose(what.by)} {means}"
    lead = wording.to_other if what.other is None and wording.to_other in ("by", "from") else "through"
    return f"{lead} {words}" + (f' of the ability or card "{what.title}"' if what.title else "")


def _means(how: Literal["attack", "effect"] | None) -> str:
    match how:
        case "attack" | "effect":
            return how
        case None:
            return "attack or effect"
    assert_never(how)


def party(which: Literal["event", "other"], context: Context) -> str:
    """One of the cards of the event that set this part off, by its part in that event."""
    names = []
    for one, cards in zip(context.events, context.parties(which), strict=True):
        wording = _wording(one.kind)
        name = (wording.card if which == "event" else wording.other).format(context.after(()).noun(cards))
        names.append(f"{name} (this card)" if cards == t.THIS else name)
    if not names:
        return "the triggering card" if which == "event" else "the other card involved"
    return braced(listed(dict.fromkeys(names), "or"), len(set(names)) > 1)


def quantity(context: Context) -> str:
    names = [_wording(one.kind).quantity for one in context.events]
    return listed(dict.fromkeys(names or [Wording.quantity]), "or")


def counts_each_card(what: t.Event, context: Context) -> bool:
    """Whether one happening can set an ability off several times."""
    return _wording(what.kind).at_once and what.card is not None and not context.is_one(what.card)

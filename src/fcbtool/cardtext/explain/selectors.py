"""Which cards: whose they are, where they are, and which earlier ones an "it" stands for."""

from typing import Final, assert_never

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import cards_of
from fcbtool.abilities.walk import walk
from fcbtool.cardtext.explain import amounts, events, filters, terms
from fcbtool.cardtext.explain.context import Context
from fcbtool.cardtext.explain.terms import article, braced, listed, spaced

_DONE: Final[dict[type, str]] = {
    t.Destroy: "destroyed", t.Put: "moved", t.Play: "played", t.Rest: "rested", t.Stand: "stood", t.MoveTo: "moved",
}  # fmt: skip


def every(node: t.Cards, context: Context, moving: bool = False, label: str = "") -> str:
    """The cards that an effect works on. Cards that it is `moving` come "from" their zone."""
    cards = t.closed(node)
    match cards:
        case t.Ref():
            return spaced(_reference(cards, context), label)
        case t.Recall():
            return spaced(_recalled(cards, context), label)
        case t.Named():
            return every(cards.cards, context, moving, spaced(f"({terms.label(cards.slot)})", label))
        case t.Top():
            return _top(cards, context, label)
        case t.Pick():
            return _picked(cards, context, moving, label)
        case t.Joined() if not place(cards, context):
            parts = [braced(every(part, context, moving), _trails(part, context)) for part in cards.parts]
            return f"{braced(listed(parts))} {label}" if label else listed(parts or ["no cards"])
        case t.Only() if is_known(cards, context):
            among = (
                isinstance(cards.filter, t.Related)
                and cards.filter == t.Related("among", cards.filter.cards)
                and cards.filter.cards
            )
            source = moving and among and place(among, context, moving)
            test = source or f"(if it {filters.fits(cards.filter, context)})"
            return f"{every(cards.cards, context, label=label)} {test}"
        case t.Zone() | t.SoulOf() | t.Only() | t.Joined():
            return f"all {described(cards, context, True, moving, label)}"
    assert_never(cards)


def is_known(cards: t.Cards, context: Context) -> bool:
    """Whether it is one card that has been spoken of, and not any that fits."""
    while isinstance(cards, t.Only):
        cards = cards.cards
    return isinstance(cards, (t.Ref, t.Recall)) and context.is_one(cards)


def is_group(cards: t.Cards, context: Context) -> bool:
    """Whether it is all the cards that fit a description."""
    if isinstance(cards, t.Joined):
        return not any(isinstance(node, (t.Pick, t.Named)) for node in walk(cards))
    return isinstance(cards, (t.Zone, t.SoulOf, t.Only)) and not is_known(cards, context)


def any_one(cards: t.Cards, context: Context) -> str:
    if isinstance(cards, t.Joined) and is_group(cards, context) and not place(cards, context):
        return f"either {listed([nested(part, context) for part in cards.parts], 'or')}"
    if is_group(cards, context):
        return article(described(cards, context))
    several = isinstance(cards, (t.Ref, t.Recall, t.Top)) and not context.is_one(cards)
    return "one of " * several + every(cards, context)


def nested(cards: t.Cards, context: Context) -> str:
    """Any one of them, within the description of another card."""
    return braced(any_one(cards, context), _trails(cards, context))


def _trails(cards: t.Cards, context: Context) -> bool:
    """Whether its words end in a qualifier, which what follows could be taken to continue."""
    if isinstance(cards, (t.Named, t.Pick)):
        return _trails(cards.cards if isinstance(cards, t.Named) else cards.among, context)
    if isinstance(cards, t.Only):
        return not is_known(cards, context) and filters.has_clauses(cards.filter)
    return isinstance(cards, t.Joined) and not place(cards, context)


def described(
    cards: t.Cards, context: Context, plural: bool = False, moving: bool = False, label: str = "", now: bool = False
) -> str:
    """Cards to count or pick from, without an article."""
    source, wanted = (cards.cards, cards.filter) if isinstance(cards, t.Only) else (cards, None)
    where = place(source, context, moving, filters.has_clauses(wanted))
    if where is None and isinstance(source, t.Joined):
        where = f"that {'are' if plural else 'is'} {braced(any_one(source, context), wanted is not None)}"
    elif where is None:
        where = f"among {braced(every(source, context), _trails(source, context))}"
    return filters.kind(wanted, context, plural, label, "now " * now + where)


def place(cards: t.Cards, context: Context, moving: bool = False, followed: bool = False) -> str | None:
    """None unless the cards are all that lie in some place."""
    if isinstance(cards, t.Zone):
        return f"{'from' if moving else terms.at(cards.zone)} {terms.whose(cards.whose)} {terms.zone(cards.zone)}"
    if isinstance(cards, t.SoulOf):
        return f"{'from' if moving else 'in'} {soul(cards.cards, context, followed)}"
    if isinstance(cards, t.Joined) and cards.parts:
        places = [place(part, context, moving, followed) or "" for part in cards.parts]
        return " or ".join(places) if all(places) else None
    return None


def soul(host: t.Cards, context: Context, followed: bool = False) -> str:
    if host == t.THIS:
        return "this card's soul"
    words = f"any {described(host, context)}" if is_group(host, context) else every(host, context)
    return f"the soul of {braced(words, _trails(host, context) or (followed and not is_known(host, context)))}"


def each(cards: t.Cards, context: Context, now: bool = False) -> str:
    """As the subject of a verb in the singular. With `now`, cards that come later are left out."""
    if is_group(cards, context) and not (isinstance(cards, t.Joined) and not place(cards, context)):
        return f"each {described(cards, context, now=now)}"
    return "each of " * (not context.is_one(cards)) + every(cards, context)


def _reference(cards: t.Ref, context: Context) -> str:
    which = cards.which
    match which:
        case "this":
            return "this card"
        case "host":
            return "the card holding this card in its soul"
        case "attackers":
            return "either fighter's attacking cards"
        case "target":
            return "either fighter's attacked monster"
        case "answered":
            return "the card being answered"
        case "event" | "other":
            return events.party(which, context)
    assert_never(which)


def _recalled(cards: t.Recall, context: Context) -> str:
    noun, name, part = context.noun(cards), terms.label(cards.slot), cards.part
    match part:
        case "all":
            namings, one = context.namings(cards.slot), context.is_one(cards)
            chosen = namings and all(isinstance(named, t.Pick) for named in namings)
            lead = "the chosen" if chosen else "that" if one else "those"
            elsewhere = ", named earlier on this card" * context.named_elsewhere(cards.slot)
            return f"{lead} {noun}{'s' * (not one)} ({name}{elsewhere})"
        case "affected":
            return f"the {noun}s of {name} that were really {done_to(cards.slot, context)}"
        case "rest":
            return f"the remaining {noun}s of {name}"
    assert_never(part)


def done_to(slot: int, context: Context) -> str:
    done = [
        _DONE[type(node)]
        for node in (*context.nodes, *context.shared)
        if isinstance(node, t.Effect) and type(node) in _DONE
        for part in walk(cards_of(node))
        if (isinstance(part, t.Named) and part.slot == slot) or part == t.Recall(slot)
    ]
    return listed(dict.fromkeys(done or ["affected"]), "or")


def _top(cards: t.Top, context: Context, label: str) -> str:
    deck, end = f"{terms.whose(cards.whose, 'each fighter')} deck", "bottom" if cards.bottom else "top"
    if cards.up_to:
        return spaced("up to", amounts.so_much(cards.count, "cards", context), label, f"from the {end} of {deck}")
    if not isinstance(cards.count, t.Fixed):
        return spaced("as many cards", label, f"from the {end} of {deck} as", amounts.nested(cards.count, context))
    return spaced("the", end, "card" if cards.count == t.ONE else f"{cards.count.value} cards", label, "of", deck)


def _picked(pick: t.Pick, context: Context, moving: bool, label: str) -> str:
    words = described(pick.among, context, pick.most != t.ONE, moving, label)
    least, most = amounts.nested(pick.least, context), amounts.nested(pick.most, context)
    if pick.least == pick.most and not isinstance(pick.most, t.Fixed):
        words = f"as many {words} as {most}"
    elif pick.least == pick.most:
        words = article(words) if pick.most == t.ONE else f"{most} {words}"
    elif pick.most == t.Fixed(t.ANY_NUMBER):
        words = f"any number of {words}" if least == "0" else f"{least} or more {words}"
    else:
        words = f"{'up' if least == '0' else least} to {most} {words}"
    notes = ["with different names"] * pick.different_names
    notes += ["of different people"] * pick.different_people
    notes += [f"of total level {pick.total_level} or less"] * (pick.total_level is not None)
    notes += [f"with {'equal' if pick.levels == 'same' else 'different'} levels"] * (pick.levels is not None)
    notes += ["needed to use this"] * pick.target
    notes += _chooser(pick)
    return f"{words} ({', '.join(notes)})" if notes else words


def _chooser(pick: t.Pick) -> list[str]:
    chooser = pick.chooser
    match chooser:
        case "you":
            return []
        case "opponent":
            return ["chosen by your opponent"]
        case "random":
            return ["chosen at random"]
    assert_never(chooser)

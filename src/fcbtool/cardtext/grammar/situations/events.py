"""Phrases for what happens: "this card enters the field", "your opponent casts a spell"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE
from fcbtool.abilities.selectors import ON_FIELD
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Place, Spot
from fcbtool.cardtext.grammar.doings.modifiers import keywords
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.conditions import (
    ALONE,
    ATTACKERS,
    LINK,
    YOUR_ITEM,
    both,
    hosted,
    uses_of,
    with_partner,
)
from fcbtool.cardtext.meaning.drafts import Unclear, all_hold, among, only, some

Events = tuple[t.Event, ...]
Fields = dict[str, Any]
SUBJECT: Final = t.Ref("event")
OTHER: Final = t.Ref("other")
_BLOWS: Final = ("destroy", "deal_damage")
_ANYWHERE: Final[tuple[t.ZoneName, ...]] = ("field", "hand", "deck", "gauge", "drop", "soul")


def _anywhere(nouns: Group, stand_in: t.Cards = SUBJECT) -> t.Cards:
    """Cards in no fixed place, such as one being cast: the event's own card, if it fits."""
    if all(noun.known is not None or noun.place for noun in nouns.nouns):
        return n.pool(nouns)
    return only(stand_in, n.description(nouns))


def _used(kind: t.EventKind, who: t.Who, nouns: Group | None) -> Events:
    cards = _anywhere(nouns) if nouns else None
    if cards == t.THIS and (kind == "cast" or who == "opponent"):
        raise Unclear("this card cannot watch for that")
    # A card's abilities work only once it has arrived.
    return (t.Event("enter" if (kind, cards) == ("call", t.THIS) else kind, cards, who=who),)


def _cause(nouns: Group | None, how: str | None = "effect") -> Fields:
    """As in "by the effect of your opponent's monster"."""
    if nouns is None:
        return {"how": how}
    noun = nouns.nouns[0]
    if len(nouns.nouns) > 1 or noun.known is not None or noun.place or how == "attack":
        return {"how": how, "other": n.pool(nouns)}
    cards = only(OTHER, n.description(Group((replace(noun, owner=None),))))
    return {"how": how, "by": noun.owner or "each", "other": None if cards == OTHER else cards}


def _zones(place: Place, owner: t.Who | None = None) -> tuple[tuple[t.ZoneName, ...], t.Who]:
    spots = [spot for spot in place if isinstance(spot, Spot)]
    owners = {spot.whose for spot in spots if spot.whose} | ({owner} if owner else set())
    if len(spots) < len(place) or len(owners) > 1:
        raise Unclear("it is unclear whose cards are meant")
    return tuple(spot.zone for spot in spots), next(iter(owners), "each")


def _enters(nouns: Group, place: Place | None, origin: Place | None = None, kind: t.EventKind = "enter") -> Events:
    cards = n.pool(nouns)
    zones, whose = _zones(place or n.FIELD)
    if any(zone not in ON_FIELD for zone in zones) or (cards == t.THIS and whose == "opponent"):
        raise Unclear("a card cannot enter there")
    if cards != t.THIS and not any(noun.place for noun in nouns.nouns):
        cards = n.pool(nouns, place or n.FIELD)
    elif zones != ("field",):
        cards = only(cards, among(n.located(place or (), "you" if cards == t.THIS else None)))
    return (t.Event(kind, cards, origin=_own_zones(origin) if origin else ()),)


def _own_zones(place: Place) -> tuple[t.ZoneName, ...]:
    zones, whose = _zones(place)
    if whose == "opponent":
        raise Unclear("it is unclear whose cards are meant")
    return zones


def _moved(nouns: Group, origin: Place | None, to: Place, cause: Fields | None = None) -> Events:
    if len(nouns.nouns) > 1:
        raise Unclear("only one kind of card can stand here")
    noun = nouns.nouns[0]
    start = (
        origin
        or noun.place
        or tuple(Spot(zone) for zone in _ANYWHERE if all(getattr(end, "zone", "") != zone for end in to))
    )
    zones, whose = _zones(start, noun.owner)
    ends, end_owner = _zones(to, None if whose == "each" else whose)
    if noun.known is not None:
        if end_owner == "opponent" or noun.known != t.THIS:
            raise Unclear("it is unclear whose cards are meant")
        return (t.Event("put", t.THIS, origin=zones, to=ends, **(cause or {})),)
    if not (origin or noun.place):
        wanted = n.description(Group((replace(noun, owner=None),)))
        return (t.Event("put", only(SUBJECT, wanted), who=end_owner, to=ends, **(cause or {})),)
    cards = n.pool(Group((replace(noun, place=start, owner=None if end_owner == "each" else end_owner),)))
    return (t.Event("put", cards, origin=zones, to=ends, **(cause or {})),)


def _souled(nouns: Group, origin: Place | None, host: Group, late: Place | None) -> Events:
    noun = nouns.nouns[0]
    if noun.known != t.THIS:
        raise Unclear("only this card can stand here")
    start = origin or noun.place or late or ()
    last = host.nouns[-1]
    if not start and any(isinstance(spot, Spot) and spot.zone not in ON_FIELD for spot in last.place):
        start, host = last.place, replace(host, nouns=(*host.nouns[:-1], replace(last, place=())))
    return (t.Event("soul_added", t.THIS, n.pool(n.owned_by(host, "you")), origin=_own_zones(start)),)


def _unsouled(nouns: Group, host: Group, cause: Fields) -> Events:
    """The event is matched before the soul moves, while it still has its host."""
    noun = nouns.nouns[0]
    if noun.known != t.THIS or noun.place:
        raise Unclear("only this card can stand here")
    during = both(hosted(host), some(only(t.THIS, *noun.filters)) if noun.filters else None)
    return (t.Event("put", t.THIS, origin=("soul",), to=("drop",), during=during, **cause),)


def _does(kind: t.EventKind, **fields: Any) -> Any:
    """A verb phrase, waiting for its subject."""
    return lambda nouns: (t.Event(kind, n.pool(nouns), **fields),)


def _leaves(kind: t.EventKind, whose: t.Who | None, fields: Fields) -> Any:
    return lambda nouns: (t.Event(kind, n.pool(n.owned_by(nouns, whose) if whose else nouns), **fields),)


def _deals_damage(nouns: Group, who: t.Who) -> Events:
    """ "Your card" and "your spell" may be one being cast, which is on no field."""
    noun = nouns.nouns[0]
    cast = noun.kind.filters[0] in (t.AllOf(()), trait("type", "spell"), trait("type", "impact"))
    if cast and len(nouns.nouns) == 1 and noun.known is None and not noun.place and n.HOLDING_THIS not in noun.filters:
        return (t.Event("damaged", who=who, **_cause(nouns, None)),)
    return (t.Event("deal_damage", n.pool(nouns), who=who),)


def _phase_begins(whose: t.Who | None, phase: str) -> Events:
    kind: Any = f"{phase}_phase"
    return (t.Event(kind, who=whose or "each"),)


def _battle_end(nouns: Group, during: t.Condition | None = None, attacked: bool | None = None) -> Events:
    """Attackers are the turn player's, so whose turn it is tells an attacker from a target."""
    role = [] if attacked is None else [t.State("attacked" if attacked else "attacking")]
    cards = n.pool(nouns)
    if cards == t.THIS and attacked is not None:
        return (t.Event("battle_end", cards, who="opponent" if attacked else "you", during=during),)
    return (t.Event("battle_end", only(cards, *role), during=during),)


def _souls_reach(bound: tuple[t.Comparison, t.Amount]) -> Events:
    return (t.Event("soul_changed", t.THIS, during=t.Compare(t.StatOf(t.THIS, "soul"), *bound)),)


def _hurt(kind: t.EventKind, who: t.Who, source: Fields | None) -> Events:
    return (t.Event(kind, who=who, **(source or {})),)


def timed(events: Events, during: t.Condition | None) -> Events:
    return tuple(replace(event, during=all_hold([during, event.during])) for event in events)


def _either(subject: Group | t.Who, first: Any, others: list[Any]) -> Events:
    subjects: list[Group | t.Who] = [subject]
    if isinstance(subject, Group) and any(noun.quantity.word == "all" for noun in subject.nouns):
        raise Unclear('an event happens to one card at a time; write "a"')
    if isinstance(subject, Group) and len(subject.nouns) > 1:
        if not subject.either:
            raise Unclear('an event happens to one card at a time; join them with "or"')
        # In "this card or a 《Drake》", this card must not count twice.
        other = [n.ANOTHER] if any(noun.known == t.THIS for noun in subject.nouns) else []
        subjects = [
            Group((noun if noun.known or n.ANOTHER in noun.filters else n.detailed(noun, other),))
            for noun in subject.nouns
        ]
    return _by_the_same_attack([event for one in subjects for verb in [first, *others] for event in verb(one)])


def _by_the_same_attack(events: list[t.Event]) -> Events:
    """In "attacks and destroys a monster, or deals damage", the attack does both."""
    if events[0].kind not in _BLOWS or events[0].how != "attack":
        return tuple(events)
    return tuple(replace(one, how="attack") if one.kind in _BLOWS and one.how is None else one for one in events)


def _by_attacking(events: Events) -> Events:
    if any(one.kind not in _BLOWS or one.how not in (None, "attack") for one in events):
        raise Unclear("an attack cannot do this")
    return tuple(replace(one, how="attack") for one in events)


def _two_places() -> Events:
    raise Unclear("the text gives these cards two places")


def _not_zero() -> Events:
    raise Unclear("only life that would become 0 can be replaced")


def _attack_nullified(nouns: Group, by: t.Who | None) -> Events:
    """A link attack is one attack, however many cards are in it."""
    cards = n.pool(nouns)
    if getattr(cards, "cards", cards) in (t.THIS, t.Ref("host")):
        return (t.Event("attack_nullified", cards, by=by or "each"),)
    if isinstance(cards, t.Zone) and cards.zone == "field":
        return (t.Event("attack_nullified", by=by or "each", during=t.During(cards.whose)),)
    return (t.Event("attack_nullified", by=by or "each", during=some(only(ATTACKERS, among(cards)))),)


_HAND: Final[Place] = (Spot("hand"),)
_DROP: Final[Place] = (Spot("drop"),)


TABLE: Final[Table] = {
    "Fighter": {"you|yourself": "you", "your|a|the opponent / they": "opponent", "a|each|either fighter": "each"},
    "Cause": {
        "by|with|from _This's attack~": {"how": "attack", "other": t.THIS},
        "by|with Whose ATTRIBUTE ' s attack": lambda whose, name: {
            "how": "attack",
            "other": only(t.Zone("field", whose), trait("attribute", name)),
        },
        "by|from a? link attack~": {"how": "attack", "during": LINK},
        "by|from (a|the)? attack~ (by|of|from Single)? / in a attack / in|by battle": lambda nouns: _cause(
            nouns, "attack"
        ),
        "by|from (the? effect~|ability|abilities of Title / Title effect~ / Title !in|attribute|Type)": lambda title: {
            "how": "effect",
            "title": title,
        },
        "by|from Whose attacks or card? effects": lambda whose: {"by": whose},
        "by|from Whose own? (card~|card's)? effect~": lambda whose: {"how": "effect", "by": whose},
        "by|from a card's effect": {"how": "effect"},
        "by|from a? Whose? !(card~ effect~) Head effect~": lambda whose, kind: _cause(
            Group((n.Noun(kind=kind, owner=whose),))
        ),
        "(by|from / due to) (a|the)? card? effect~ (of|from Single)?": _cause,
        "other than by|from your card? effects": {"by": "opponent"},
        "other than by|from a? attack~": {"how": "effect"},
        "by|from other than Single": lambda nouns: {"other": only(OTHER, t.Unlike(n.description(nouns)))},
        "by|from !PERSON Single": lambda nouns: _cause(nouns, None),
    },
    "Title": {
        "QUOTE": same,
        keywords(lambda one: one.form == "label"): lambda name: KEYWORD_TABLE[name].printed,
    },
    # How a card came to the field.
    "Arrival": {
        "(the|your field)? other than from your? hand": {"origin": ("deck", "drop", "gauge", "soul")},
        "(the|your field)? From": lambda place: {"origin": _own_zones(place)},
        "(the|your field)? Cause": same,
        "the|your field": {},
    },
    "_Is": {"is|are|was|were|been": None},
    "Into": {"into|to|in Spots": same, "into|to its|their owner's $hand|deck": lambda zone: (Spot(zone),)},
    "From": {"from Spots": same, "from the|a? soul !of": (Spot("soul"),)},
    "Verb": {
        "destroy~ Either (by|with a? attack~ / by battle)": lambda other: _does(
            "destroy", other=n.pool(other), how="attack"
        ),
        "use~|used soulguard": lambda: _does("soulguard"),
        "move~ to Spots": lambda place: lambda nouns: _enters(nouns, place, kind="move"),
        "use~|used move": lambda: _does("move"),
        "deal~ Bound damage to Fighter": lambda bound, who: _does(
            "deal_damage", who=who, during=t.Compare(t.Recalled("event"), *bound)
        ),
        "enter~ the|your field other than from your? hand": lambda: (
            lambda nouns: _enters(nouns, None, tuple(Spot(zone) for zone in ("deck", "drop", "gauge", "soul")))
        ),
        "enter~ the field by a? buddy call": lambda: _does("buddy_call"),
        "(enter~|entered Spots / _Is called (to Spots)?) &by Cause": lambda place, cause: (
            lambda nouns: tuple(replace(event, **cause) for event in _enters(nouns, place))
        ),
        "enter~ the|your field &on|in Place From?": lambda place, origin: lambda nouns: _enters(nouns, place, origin),
        "enter~ Whose field on the Areas": lambda whose, areas: (
            lambda nouns: _enters(nouns, tuple(Spot(area.zone, whose) for area in areas))
        ),
        "enter~|entered on? Spots From? / _Is put on Spots (From / &,)": lambda place, origin: (
            lambda nouns: _enters(nouns, place, origin)
        ),
        "_Is called (to Spots)? From?": lambda place, origin: lambda nouns: _enters(nouns, place, origin),
        "_Is set (on Spots)?": lambda place: lambda nouns: _enters(nouns, place, kind="set"),
        "_Is equipped": lambda: _does("equip"),
        "_Is buddy called": lambda: _does("buddy_call"),
        "transform~": lambda: _does("transform"),
        "ride~": lambda: _does("ride"),
        "use~ !QUOTE Title": lambda title: _does(uses_of(title), title=title),
        "would &(link? attack) Verb": same,
        "move~": lambda: _does("move"),
        "(_Is / become~)? rest~|rested Cause?": lambda cause: _does("rest", **(cause or {})),
        "_Is? stand~ Cause?": lambda cause: _does("stand", **(cause or {})),
        "attack~ and destroy~ Either": lambda other: _does("destroy", other=n.pool(other), how="attack"),
        "attack~ and deal~ damage to Fighter": lambda who: _does("deal_damage", who=who, how="attack"),
        "link~ attack~ with you": lambda: _does("attack", during=both(LINK, some(only(ATTACKERS, among(YOUR_ITEM))))),
        "link~ attack~ (with Either)?": lambda partner: _does("attack", during=with_partner(partner)),
        "attack~ (Either / Fighter) alone": lambda target: _does(
            "attack", during=ALONE, **({"other": n.pool(target)} if isinstance(target, Group) else {"who": target})
        ),
        "attack~ alone": lambda: _does("attack", during=ALONE),
        "attack~ Either": lambda other: _does("attack", other=n.pool(other)),
        "attack~ !(you !,|.|directly|and|or|if|during|]|END) Fighter &(_Pause / directly) directly?": lambda who: _does(
            "attack", who=who
        ),
        "attack~": lambda: _does("attack"),
        "_Is $link? attacked (by Single)?": lambda link, other: _does(
            "attacked", other=other and n.pool(other), during=LINK if link else None
        ),
        "destroy~ Either": lambda other: _does("destroy", other=n.pool(other)),
        "deal~ damage (to Fighter)?": lambda who: lambda nouns: _deals_damage(nouns, who or "each"),
        "_Is destroyed or returned Into Cause?": lambda to, cause: (
            lambda nouns: (
                *_does("destroyed", **(cause or {}))(nouns),
                *_moved(nouns, nouns.nouns[0].place or n.FIELD, to, cause),
            )
        ),
        "_Is destroyed on Spots": lambda place: (
            lambda nouns: (
                (t.Event("destroyed", n.pool(nouns, place)),)
                if not any(noun.place or noun.known for noun in nouns.nouns)
                else _two_places()
            )
        ),
        "_Is destroyed Cause?": lambda cause: _does("destroyed", **(cause or {})),
        "would be destroyed Cause? ,? or returned to (your|the)? hand (,? Cause)?": lambda cause, last: (
            lambda nouns: (
                t.Event("would_be_destroyed", n.pool(nouns), **(cause or last or {})),
                t.Event("would_leave", n.pool(nouns), to=("hand",), **(last or {})),
            )
        ),
        "would be destroyed Cause?": lambda cause: _does("would_be_destroyed", **(cause or {})),
        "would leave (Whose / the) field Cause?": lambda whose, cause: _leaves("would_leave", whose, cause or {}),
        "leave~ (Whose / the) field Cause?": lambda whose, cause: _leaves(
            "put", whose, {"origin": ("field",)} | (cause or {})
        ),
        "_Is discarded|dropped From? Cause?": lambda origin, cause: (
            lambda nouns: _moved(nouns, origin or nouns.nouns[0].place or _HAND, _DROP, cause)
        ),
        "_Is put From? into the soul of Either From?": lambda origin, host, late: (
            lambda nouns: _souled(nouns, origin, host, late)
        ),
        "_Is put|dropped from the soul of Either (into|to (the|your)? drop zone?)? Cause?": lambda host, cause: (
            lambda nouns: _unsouled(nouns, host, cause or {})
        ),
        "(_Is put / put &from) From? Into From? Cause?": lambda origin, to, late, cause: (
            lambda nouns: _moved(nouns, origin or late, to, cause)
        ),
        "(_Is returned / return~) From? Into From? Cause?": lambda origin, to, late, cause: (
            lambda nouns: _moved(nouns, origin or late or nouns.nouns[0].place or n.FIELD, to, cause)
        ),
    },
    "Deed": {
        "cast~ Either?": lambda nouns: lambda who: _used("cast", who, nouns),
        "buddy call~ Either?": lambda nouns: lambda who: _used("buddy_call", who, nouns),
        "call~ Either": lambda nouns: lambda who: _used("call", who, nouns),
        "equip~ Either": lambda nouns: lambda who: _used("equip", who, nouns),
        "set~ Either": lambda nouns: lambda who: _used("set", who, nouns),
        "use~ &(a? QUOTE) Either": lambda nouns: lambda who: _used("cast", who, nouns),
        "use~ a act": lambda: lambda who: _used("act", who, None),
        "transform~ (into Either)?": lambda nouns: lambda who: _used("transform", who, nouns),
        "station~ (at Either)?": lambda nouns: lambda who: _used("station", who, nouns),
        "would use a card other than from|by effects during their turn": lambda: (
            lambda who: (t.Event("use", who=who, during=t.During(who)),)
        ),
        "put~ a card on the bottom of (the|a|their|your) deck": lambda: (
            lambda who: (t.Event("put", by=who, to=("deck",), bottom=True),)
        ),
        "ride~ (on? Either)?": lambda nouns: lambda who: _used("ride", who, nouns),
        "link attack~ Either": lambda other: (
            lambda who: (t.Event("attacked", n.pool(other), during=both(LINK, t.During(who))),)
        ),
        "attack~ with Either": lambda nouns: lambda who: (t.Event("attack", n.pool(n.owned_by(nouns, who))),),
        "(_Is dealt / take~) damage Cause?": lambda cause: lambda who: _hurt("damaged", who, cause),
        "would (be dealt / take) damage Cause?": lambda cause: lambda who: _hurt("would_be_damaged", who, cause),
        "deal~|dealt damage to Fighter (with Single)?": lambda hurt, nouns: (
            lambda who: (t.Event("damaged", other=nouns and n.pool(n.owned_by(nouns, who)), who=hurt, by=who),)
        ),
        "$would? (be|is|are dealt / take~) Bound damage Cause?": lambda would, bound, cause: (
            lambda who: timed(
                _hurt("would_be_damaged" if would else "damaged", who, cause), t.Compare(t.Recalled("event"), *bound)
            )
        ),
        "gain~|gained life Cause?": lambda cause: lambda who: _hurt("gain_life", who, cause),
        "charge~ &,": lambda: lambda who: (t.Event("charge", who=who),),
        "attack~ &,": lambda: lambda who: (t.Event("attack", during=t.During(who)),),
        "pay~ life": lambda: lambda who: (t.Event("pay_life", who=who),),
        "draw~ (a card / cards / &by) Cause?": lambda cause: lambda who: _hurt("draw", who, cause),
        "_Is being? $link? attacked directly? (by Single)?": lambda link, other: (
            lambda who: (t.Event("attacked", other=other and n.pool(other), who=who, during=LINK if link else None),)
        ),
        "put _This From? into the soul of Either": lambda origin, host: (
            lambda who: _souled(Group((n.known(t.THIS if who == "you" else OTHER),)), origin, host, None)
        ),
        "put Single Into Cause?": lambda nouns, to, cause: (
            lambda who: _moved(nouns, None, to, {"by": who} | (cause or {}))
        ),
        "discard~|drop~ Single": lambda nouns: (
            lambda who: _moved(n.owned_by(nouns, who), nouns.nouns[0].place or _HAND, _DROP)
        ),
    },
    "Happening": {
        "a soul is put into _This / a card is put into _This's soul": (t.Event("soul_added", SUBJECT, t.THIS),),
        "(a soul (is put / goes) into / a card is put into the soul of) Either": lambda host: (
            t.Event("soul_added", None, n.pool(host)),
        ),
        "Whose card? effect~ deal~ damage to Fighter": lambda whose, who: _hurt(
            "damaged", who, {"how": "effect", "by": whose}
        ),
        "_This's attack destroys Either ,? or deals damage to Fighter": lambda other, who: (
            t.Event("destroy", t.THIS, n.pool(other), how="attack"),
            t.Event("deal_damage", t.THIS, who=who, how="attack"),
        ),
        "a link attack by|of Single is nullified": lambda nouns: timed(_attack_nullified(nouns, None), LINK),
        "the number of cards in Whose hand increases": lambda whose: (t.Event("hand_grows", who=whose),),
        "a card is put under Whose flag Cause?": lambda whose, cause: (
            t.Event("put", who=whose, to=("under_flag",), **(cause or {})),
        ),
        "Whose life would become NUMBER (&by Cause)?": lambda who, life, cause: (
            _hurt("would_lose", who, cause) if life == 0 else _not_zero()
        ),
        "your hand cards would be _Dropped by your opponent's card? effect~": (t.Event("would_discard", who="you"),),
        "damage would be dealt to Fighter Cause?": lambda who, cause: _hurt("would_be_damaged", who, cause),
        "a attack by|of Single destroys Either": lambda nouns, other: _does(
            "destroy", other=n.pool(other), how="attack"
        )(nouns),
        "_This's attack destroys Either": lambda other: (t.Event("destroy", t.THIS, n.pool(other), how="attack"),),
        "a|the attack by|of Single is nullified (by Fighter)?": lambda nouns, by: _attack_nullified(nouns, by),
        "_This's attack is nullified": (t.Event("attack_nullified", t.THIS),),
        "(the number of cards|souls in _This's soul / _This's soul) becomes Bound": _souls_reach,
        "there are Bound (cards in _This's soul / souls in _This)": _souls_reach,
        "a soul is put|dropped from Either (into|to (the|your|their)? drop zone?)? Cause?": lambda host, cause: (
            t.Event("put", t.SoulOf(n.pool(host)), origin=("soul",), to=("drop",), **(cause or {})),
        ),
        "this attacking card Verb (,? or Verb)*": lambda first, others: _by_attacking(
            _either(Group((n.known(t.THIS),)), first, others)
        ),
        "Subject Verb (,? or Verb)* (, &by Cause)?": lambda subject, first, others, cause: tuple(
            replace(event, **(cause or {})) for event in _either(subject, first, others)
        ),
        "(Fighter !(or your opponent) / you or your opponent) Deed (,? or Deed)*": lambda who, *deeds: _either(
            who or "each", *deeds
        ),
    },
    # With no subject, as in "when destroyed", it is this card.
    "Befalling": {
        "called / entering the field": (t.Event("enter", t.THIS),),
        "buddy called": (t.Event("buddy_call", t.THIS),),
        "equipped": (t.Event("equip", t.THIS),),
        "attacking": (t.Event("attack", t.THIS),),
        "attacked": (t.Event("attacked", t.THIS),),
        "destroyed Cause?": lambda cause: (t.Event("destroyed", t.THIS, **(cause or {})),),
    },
    "Event": {
        "Happening During?": timed,
    },
    "Events": {
        "Event (,? or (when|if)? Event / ,? or|and Moment)*": lambda first, others: tuple(
            event for part in [first, *others] for event in part
        )
    },
    "Moment": {
        "at the start of (Whose / the|a|each) Phase": _phase_begins,
        "at the start of (Turn / each turn)": lambda whose: (t.Event("start_phase", who=whose or "each"),),
        "at the? end of (Turn / (the|each|this)? turn)": lambda whose: (t.Event("end_phase", who=whose or "each"),),
        "at the end of (the|each|a battle of _This / _This's battle~)": (t.Event("battle_end", t.THIS),),
        "at the end of (Whose / the|each) attack phase": lambda whose: (
            t.Event("attack_phase_end", who=whose or "each"),
        ),
        "at the end of the Ordinal battle during Whose (turn / attack phase)": lambda count, whose: (
            t.Event(
                "battle_end", who=whose, during=t.Compare(t.TimesThisTurn(t.Event("attack")), "==", t.Fixed(count))
            ),
        ),
        "at the end of the|a battle (that / in which) Whose attack is|was nullified": lambda whose: (
            t.Event("battle_end", who=whose, during=t.InBattle("nullified")),
        ),
        "at the end of the|a battle (that|where / in which) Single link attacked"
        " (with Either)?": lambda nouns, partner: _battle_end(nouns, with_partner(partner), attacked=False),
        "at the end of the|a battle (that|where / in which) Either $was|is? attacked": lambda nouns, was: _battle_end(
            nouns, attacked=bool(was)
        ),
    },
}

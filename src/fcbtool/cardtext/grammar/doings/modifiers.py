"""Phrases for what holds for a time: "this card gets power+1000", "your opponent cannot draw cards"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.abilities.keywords import KEYWORD_TABLE, KeywordEntry
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Place, Spot
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.conditions import attack_count
from fcbtool.cardtext.meaning.drafts import (
    BEFORE_THEIR_TURN,
    LATER_TURNS,
    AlsoDeclared,
    Holds,
    Pronoun,
    Quoted,
    Unclear,
    only,
    some,
)

# Changes, each with the condition under which it holds.
Changes = list[tuple[t.Change, t.Condition | None]]
THIS: Final = Group((n.known(t.THIS),))
ANY: Final = t.AllOf(())
_ALONE_UNREDUCED: Final = (t.Mark("damage_cannot_be_reduced"), t.InBattle("alone"))
_ALONE_ITSELF: Final = t.And((t.InBattle("alone"), some(only(t.THIS, t.State("attacking")))))
_SURE_HIT: Final = {t.Mark("attack_cannot_be_nullified"), t.Mark("damage_cannot_be_reduced")}


def keywords(wanted: Callable[[KeywordEntry], bool]) -> str:
    """A pattern that gives the name of any such keyword."""
    return f"$({' / '.join(name for name, entry in KEYWORD_TABLE.items() if wanted(entry))})"


def plain(*changes: t.Change) -> Changes:
    return [(change, None) for change in changes]


def affect(nouns: Group, changes: Changes, until: t.Until | None = None) -> Holds:
    cards = n.target(nouns, n.FIELD, changed=True)
    if nouns == THIS:
        changes = [(one, _ALONE_ITSELF if (one, when) == _ALONE_UNREDUCED else when) for one, when in changes]
    conditions = dict.fromkeys(condition for _, condition in changes)
    modifiers = []
    for index, wanted in enumerate(conditions):
        same_cards = cards if index == 0 or nouns == THIS else Pronoun("same")
        modifiers.append((t.Affect(same_cards, tuple(one for one, when in changes if when == wanted)), wanted))
    return Holds(tuple(modifiers), until)


def holds(*modifiers: t.Modifier) -> Holds:
    return Holds(tuple((modifier, None) for modifier in modifiers))


def flat(first: Changes, others: list[Changes]) -> Changes:
    changes = [change for part in [first, *others] for change in part]
    # In "its attacks cannot be nullified and its damage cannot be reduced if it is attacking alone", "if" governs both.
    for at, ((one, unsaid), (other, when)) in enumerate(pairwise(changes)):
        if unsaid is None and when and {one, other} == _SURE_HIT:
            changes[at] = (one, when)
    return changes


def scaled(amount: t.Amount, times: int) -> t.Amount:
    if isinstance(amount, t.Fixed):
        return t.Fixed(amount.value * times)
    if isinstance(amount, t.Capped):
        return replace(amount, amount=scaled(amount.amount, times))  # the cap is on the total
    if isinstance(amount, t.Scaled):
        return replace(amount, times=amount.times * times)
    return amount if times == 1 else t.Scaled(amount, times)


def _never() -> t.Amount:
    raise Unclear("nothing can be counted in groups of 0")


def _never_itself() -> Holds:
    raise Unclear("the text does not say when")


def _for_each(changes: Changes, count: t.Amount | None) -> Changes:
    if count is None:
        return changes
    # In "[Penetrate], and power+1000 for each ...", the keyword is given once.
    result: Changes = list(takewhile(lambda one: isinstance(one[0], (t.Grant, t.Inherit)), changes[:-1]))
    for change, condition in changes[len(result) :]:
        if not (isinstance(change, t.Alter) and isinstance(change.amount, t.Fixed)) or change.how != "add":
            raise Unclear("only a number can be given for each card")
        result.append((replace(change, amount=scaled(count, change.amount.value)), condition))
    return result


def each_time(count: t.Amount, what: Holds) -> Holds:
    modifiers = []
    for modifier, condition in what.modifiers:
        if not isinstance(modifier, t.Affect):
            raise Unclear("only a number can be given for each card")
        changes = tuple(change for change, _ in _for_each(plain(*modifier.changes), count))
        modifiers.append((replace(modifier, changes=changes), condition))
    return replace(what, modifiers=tuple(modifiers))


def _shift(stat: t.PrintedStat, way: str, amount: t.Amount, count: t.Amount | None = None) -> Changes:
    down = way.startswith(("reduce", "decrease", "-"))
    return _for_each(plain(t.Alter(stat, "add", scaled(amount, -1 if down else 1))), count)


def _center_allows(blocker: Group) -> Changes:
    noun = blocker.nouns[0]
    if len(blocker.nouns) > 1 or noun.place not in ((Spot("center", "you"),), (Spot("center"),)):
        raise Unclear("only a monster in your center keeps an item from attacking")
    wanted = n.description(Group((replace(noun, place=()),)))
    mark = t.Mark("attacks_with_center")
    return [(mark, None if wanted == n.MONSTER else some(only(t.Zone("center", "you"), wanted)))]


def _areas(place: Place) -> tuple[t.Area, ...]:
    areas = tuple(spot.zone for spot in place if isinstance(spot, Spot) and spot.whose in (None, "you"))
    if len(areas) < len(place) or not set(areas) <= {"left", "center", "right", "field"}:
        raise Unclear("only your left, center and right can stand here")
    return tuple(area for area in ("left", "center", "right") if area in areas or "field" in areas)


def _forbid(action: Any, nouns: Group | None = None, areas: tuple[t.Area, ...] | None = None) -> Any:
    def forbid(who: t.Who) -> list[t.Modifier]:
        if nouns is None:
            return [t.Forbid(who, action)]
        spots = [spot for noun in nouns.nouns for spot in noun.place]
        origin = tuple(spot.zone for spot in spots if isinstance(spot, Spot) and spot.whose in (None, who))
        if len(origin) < len(spots):
            raise Unclear("it is unclear whose cards are meant")
        wanted = n.description(replace(nouns, nouns=tuple(replace(noun, place=()) for noun in nouns.nouns)))
        everything = wanted == ANY or (action == "call" and wanted == n.MONSTER)
        return [t.Forbid(who, action, None if everything else wanted, areas or (), origin)]

    return forbid


def _forbid_using(nouns: Group) -> Any:
    """Calling and equipping a card are using it too."""
    spells = all(noun.kind.filters == (trait("type", "spell"),) for noun in nouns.nouns)
    bans = [_forbid(action, nouns) for action in (("cast",) if spells else ("cast", "call", "equip"))]
    return lambda who: [modifier for ban in bans for modifier in ban(who)]


def _forbidden(who: t.Who, first: Any, others: list[Any]) -> Holds:
    return holds(*[modifier for forbid in [first, *others] for modifier in forbid(who)])


def _cast_from_soul(noun: n.Noun) -> Holds:
    if noun.place not in ((), (t.SoulOf(t.THIS),), (Spot("soul", "you"),)):
        raise Unclear("cards can be cast only from this card's soul")
    return holds(t.MayCast(only(t.SoulOf(t.THIS), n.description(Group((replace(noun, place=()),))))))


def _kind_or_any(noun: n.Noun, usual: t.Filter) -> t.Filter | None:
    wanted = n.description(Group((noun,)))
    return None if wanted in (usual, ANY) else wanted


def _more_items(many: n.Quantity | None, noun: n.Noun, details: list[Any], in_all: bool = False) -> Holds:
    most = many.most if many else t.ONE
    assert isinstance(most, t.Fixed)
    more = most.value - (in_all and 1 < most.value < t.ANY_NUMBER)
    return holds(t.Room(("item",), more, _kind_or_any(n.detailed(noun, details), trait("type", "item"))))


def _blank(noun: n.Noun) -> t.Blank:
    attributes, level = [], None
    for part in noun.filter.parts if isinstance(noun.filter, t.AllOf) else (noun.filter,):
        if isinstance(part, t.Is) and part.trait == "attribute":
            attributes.append(part.value)
        elif (
            isinstance(part, t.StatIs)
            and (part.stat, part.comparison) == ("level", "==")
            and isinstance(part.amount, t.Fixed)
        ):
            level = part.amount.value
        elif part != n.MONSTER:
            raise Unclear("only a level and attributes can stand here")
    return t.Blank(attributes=tuple(attributes), level=level)


def next_turn_of(whose: t.Who | None) -> Any:
    return next(name for name, (_, who) in LATER_TURNS.items() if who == (whose or "each"))


def capped(count: t.Amount, most: int | None) -> t.Amount:
    return count if most is None else t.Capped(count, most)


def _of(noun: n.Noun | None) -> Group:
    return THIS if noun is None else Group((noun,))


_OPPOSING: Final[tuple[t.HarmCause, ...]] = ("opponent_effects", "attacks")
_SIDES: Final = t.Mark("cannot_attack_sides")
_ITS: Final = Group((n.pronoun("its"),))


TABLE: Final[Table] = {
    "KeywordName": {keywords(lambda _: True): same},
    "Inherited": {"abilities": "", "Title": same},
    "Gift": {
        "GIVEN Quoted .? END_GIVEN": lambda draft: plain(t.Gain(Quoted(draft))),
        "Stat $reduced|increased by Number": lambda stat, way, value: _shift(stat, way, t.Fixed(value)),
        "Stat $PLUS|plus|- Number": lambda stat, sign, value: _shift(stat, sign, t.Fixed(value)),
        "$PLUS|- Number Stat": lambda sign, value, stat: _shift(stat, sign, t.Fixed(value)),
        "all? of? the? Inherited (originally? written on / of) Subject !cannot": lambda only, nouns: plain(
            t.Inherit(n.pool(nouns), only or None)
        ),
        "all? of? the? d of d-share Place": lambda place: plain(
            t.Inherit(only(n.located(place), trait("keyword", "d-share")), "D")
        ),
        "the chosen card's Inherited": lambda only: plain(t.Inherit(Pronoun("chosen"), only or None)),
        "ATTRIBUTE &_Break": lambda name: plain(t.AlsoIs(trait("attribute", name))),
        "Stat equal to Amount": lambda stat, amount: _shift(stat, "", amount),
        "KeywordName !(into|a|on|one|up|it / this !turn|battle)": lambda name: plain(t.Grant(name)),
        "shadow dive": plain(t.Mark("attacks_past_center")),
    },
    "Cap": {",? up to a maximum of PLUS|-? Number": same},
    "ForEach": {
        "for each|every NUMBER Counted Cap?": lambda per, count, most: capped(
            t.Scaled(count, 1, per) if per else _never(), most
        ),
        "for (each|every / the number of) Counted Cap?": capped,
        "(equal to &(the? number) / multiplied by) Amount": same,
    },
    "Gifts": {
        "(a? additional)? Gift ((,? and|AMPERSAND / ,|SLASH / &Stat) Gift)*"
        " (ForEach / , ForEach &(.|END))?": lambda first, others, count: _for_each(flat(first, others), count)
    },
    "_TheirCenter": {
        "even if (there is|are a? monster~ in|on (your opponent's / their) center"
        " / a? monster~ is|are in|on (your opponent's / their) center"
        " / (your opponent has / they have) a? monster~ in|on the|their center)": None
    },
    "Blocker": {
        "(there is|are / you have) Single": same,
        "Noun is|are Place": lambda noun, place: Group((n.detailed(noun, [{"place": place}]),)),
    },
    "Predicate": {
        "also? get~|gain~|has|have Gifts": same,
        "can|may attack your opponent directly? _TheirCenter": plain(t.Mark("attacks_past_center")),
        "can|may attack even if Blocker": _center_allows,
        "can|may also? attack (even? during your|the final phase / &(during this final phase))": plain(
            t.Mark("attacks_in_final_phase")
        ),
        "can|may only attack monsters &_Break": plain(t.Mark("cannot_attack_fighter")),
        "can|may attack twice per|a|each turn": plain(t.Grant("double attack")),
        "(cannot / do|does not) stand during (your|the|their / its owner's) start phase": plain(t.Mark("stays_rested")),
        "(cannot / may not) Inability (_Nor Inability)*": flat,
        "become~ a? level Number monster?": lambda level: plain(t.Alter("level", "set", t.Fixed(level))),
        "lose~ KeywordName": lambda name: plain(t.Nullify(name)),
        "lose~ all of? its|their? abilities": plain(t.Nullify()),
        "is|are also regarded|treated as (a? ATTRIBUTE)": lambda name: plain(t.AlsoIs(trait("attribute", name))),
        "is also regarded|treated as WORLD": lambda name: plain(t.AlsoIs(trait("world", name))),
        "is|are also? regarded|treated as your buddy monster~?": plain(t.Mark("counts_as_buddy")),
        "is also regarded|treated (to have / as having) the same card? name as Single": lambda nouns: plain(
            t.AlsoNamed(n.pool(nouns))
        ),
        "is|are not affected by the effect~ of QUOTE (and can attack &(.|END))?": lambda name: plain(
            *[t.Protect(harm, "effects", trait("name", name)) for harm in ("nullify", "affect")]
        ),
        "must (keep attacking / attack) $alone? if able": lambda alone: plain(
            t.Mark("must_attack"), *([t.Mark("cannot_link")] if alone else [])
        ),
        "is also regarded|treated as QUOTE": lambda name: plain(t.AlsoIs(trait("name", name))),
    },
    "MorePredicates": {"((,? and / ,) (it &can|cannot / they)? Predicate)+": lambda parts: flat([], parts)},
    "Owner": {"_This's": THIS, "its": _ITS, "Possessor": _of},
    "StatOf": {
        "Owner Stat (on the|your field)? !(on the Areas)": lambda nouns, stat: (nouns, stat),
        "Head ' s Stat (on Spots)?": lambda kind, stat, place: (
            Group((n.Noun(n.Quantity("all"), kind, place=place or ()),)),
            stat,
        ),
        "monsters' Stat on Spots": lambda stat, place: (
            Group((n.Noun(n.Quantity("all"), n.Kind((n.MONSTER,)), place=place),)),
            stat,
        ),
        "the Stat of Subject": lambda stat, nouns: (nouns, stat),
        "_This's Stat on the Areas": lambda stat, areas: (Group((n.Noun(known=t.THIS, place=areas),)), stat),
    },
    "Areas3": {"Spots": _areas},
    "Ban": {
        "call monsters by card? effects": lambda: lambda who: [t.Forbid(who, "call", by="effects")],
        "put monsters on the|your field": lambda: _forbid("call"),
        "lose the game": lambda: _forbid("lose"),
        "call Either (to|on|in Areas3)?": lambda nouns, areas: _forbid("call", nouns, areas),
        "(use or cast / cast or use / use|cast)? a? counter~ !against": lambda: _forbid("counter"),
        "use (or cast)? Either": _forbid_using,
        "cast|set Either": lambda nouns: _forbid("cast", nouns),
        "equip Either": lambda nouns: _forbid("equip", nouns),
        "use a? act~": lambda: _forbid("act"),
        "draw cards (by (the? effect~ of cards / card? effects))": lambda: _forbid("draw"),
        "draw cards !by|from": lambda: _forbid("draw_any"),
        "gain life !other": lambda: _forbid("gain_life"),
        "charge": lambda: _forbid("charge"),
        "(be dealt / take) any? damage": lambda: _forbid("be_damaged"),
        "link attack": lambda: _forbid("link_attack"),
    },
    "_NextStart": {"during (your opponent's / their) next stand|start phase": None},
    "Modifier": {
        "nullify Owner ability|abilities": lambda nouns: affect(nouns, plain(t.Nullify())),
        "(you may|can)? put monsters of? up to a total of? level of? (Number / infinite)"
        " (on your field)?": lambda most: holds(t.LevelLimit("you", t.INFINITE if most is None else most)),
        "you may|can put one|a additional Described on Areas3": lambda noun, areas: holds(
            t.Room(areas, 1, _kind_or_any(noun, n.MONSTER))
        ),
        "you may|can put up to Number monsters each? on Areas3": lambda most, areas: holds(t.Room(areas, most - 1)),
        "you may|can equip (Quantity additional / another) Described After* &(.|END|,)": _more_items,
        "you may|can equip Quantity Described After* &(.|END|,)": partial(_more_items, in_all=True),
        "you may|can call impact monsters (any number of / multiple) times (in one / per|a|each) turn": holds(
            t.OnceMore(None, t.ANY_NUMBER)
        ),
        "you may|can use KeywordName Times (during this / per) game": lambda name, times: holds(
            t.OnceMore(name, times - 1)
        ),
        "it is treated as if there is a Described on your field": lambda noun: holds(t.AsIfThere(_blank(noun))),
        "stop the time of your opponent (and all of? your opponent's cards)?": holds(t.Forbid("opponent", "anything")),
        "Whose hand cards cannot be _Dropped": lambda whose: holds(t.Forbid(whose, "lose_cards", origin=("hand",))),
        "cards from|in Whose $deck|hand|gauge cannot be _Dropped": lambda whose, zone: holds(
            t.Forbid(whose, "lose_cards", origin=(zone,))
        ),
        "the? damage (dealt to your opponent / your opponent takes) by|from your (card? $effects / cards) cannot"
        " be reduced": lambda effects: holds(
            *[t.Forbid("opponent", "reduce_damage", by=by) for by in _OPPOSING[: 1 if effects else 2]]
        ),
        "_This's world name (on the field)? is also treated as the chosen world name": holds(
            t.Affect(t.THIS, (AlsoDeclared(),))
        ),
        "_This can|may only attack once per|a|each turn": affect(
            THIS, [(t.Mark("cannot_attack"), attack_count(THIS, (">=", t.ONE)))]
        ),
        "you cannot attack with _This": affect(THIS, plain(t.Mark("cannot_attack"))),
        "give Group Gifts / give Gifts to Group": lambda one, two: (
            affect(one, two) if isinstance(one, Group) else affect(two, one)
        ),
        "$reduce|increase|decrease StatOf by (a amount equal to)? Amount ForEach?": lambda way, of, amount, count: (
            affect(of[0], _shift(of[1], way, amount, count))
        ),
        "StatOf is|are $reduced|increased|decreased by Amount"
        " ForEach? (on the|your field)?": lambda of, way, amount, count: affect(
            of[0], _shift(of[1], way, amount, count)
        ),
        "you (take no / will|do not take any?) damage": holds(t.Forbid("you", "be_damaged")),
        "Owner Stat and Stat become infinite": lambda nouns, *stats: affect(
            nouns, plain(*[t.Alter(stat, "set", t.Fixed(t.INFINITE)) for stat in stats])
        ),
        "StatOf become~ infinite": lambda of: affect(of[0], plain(t.Alter(of[1], "set", t.Fixed(t.INFINITE)))),
        "StatOf (become~ / is equal to) Amount": lambda of, amount: affect(of[0], plain(t.Alter(of[1], "set", amount))),
        "StatOf cannot be more than Amount": lambda of, amount: affect(of[0], plain(t.Alter(of[1], "cap", amount))),
        "nullify (all? the? / all of the) abilities of Group": lambda nouns: affect(nouns, plain(t.Nullify())),
        "nullify Owner KeywordName": lambda nouns, name: affect(nouns, plain(t.Nullify(name))),
        "(all of?)? the? abilities of Subject are nullified": lambda nouns: affect(nouns, plain(t.Nullify())),
        "reduce StatOf to Number": lambda of, value: affect(of[0], plain(t.Alter(of[1], "cap", t.Fixed(value)))),
        "you may|can only call Either &(.|END)": lambda nouns: (
            holds(t.Forbid("you", "call", t.Unlike(n.description(nouns))))
            if all(noun.known is None for noun in nouns.nouns)
            else _never_itself()
        ),
        "nullify the? KeywordName of|from Group": lambda name, nouns: affect(nouns, plain(t.Nullify(name))),
        "nullify all KeywordName Place": lambda name, place: holds(t.Affect(n.located(place), (t.Nullify(name),))),
        "you cannot attack the left or|and right with _This": affect(THIS, plain(_SIDES)),
        "you can|may attack with _This even if Blocker": lambda blocker: affect(THIS, _center_allows(blocker)),
        "cards on your opponent's field cannot link attack you directly?": holds(
            t.Forbid("opponent", "link_attack_fighter")
        ),
        "(neither (you nor your opponent / fighter) can|may / fighters cannot) Ban": lambda ban: _forbidden(
            "each", ban, []
        ),
        "you may (look at _This's soul ,? and)? cast !(Quantity? Described After* from your drop|hand|deck) Noun by"
        " paying its|their cast cost": _cast_from_soul,
        "Subject (cannot / do|does not) stand _NextStart": lambda nouns: affect(
            nouns, plain(t.Mark("stays_rested")), "opponent_turn"
        ),
        "&_This Subject Predicate ((,? and|but / ,) it|they? Predicate)*": lambda nouns, first, more: affect(
            nouns, flat(first, more)
        ),
        "Subject Predicate MorePredicates?": lambda nouns, first, more: affect(nouns, flat(first, [more or []])),
        "you and your opponent (cannot / may not) Ban (_Nor Ban)*": lambda first, others: _forbidden(
            "each", first, others
        ),
        "Fighter (cannot / may not) Ban (_Nor Ban)*": _forbidden,
    },
    "Duration": {
        "for|during this turn? and the next turn": "next_turn",
        "for|during (Whose / the) next turn": next_turn_of,
        "until the end of your next turn": "own_turn",
        "until the start of your opponent's next turn": BEFORE_THEIR_TURN,
        "for|during this attack? phase": "phase",
        "(for|during)? this turn / for|during that|the turn !that|this|when / until the? end of"
        " (the|this)? turn": "turn",
        "for the rest of the|this turn / during this final phase": "turn",
        "for|during this|that battle / until the? end of the|this battle": "battle",
        "until the end of your opponent's next? turn": "opponent_turn",
        "for the rest of the|this game / for|during this game": "game",
        "until (it / they / the|that card|monster) leave~ the field": "game",
        "until _This leaves the field": "source",
        "(as long as / while) _This is on the|your field": "source",
    },
}

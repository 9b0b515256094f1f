"""Phrases for what holds: "you have 5 life or less", "this card is attacking alone"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Noun, Place, Quantity
from fcbtool.cardtext.grammar.cards.qualities import holding
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.conditions import (
    ALONE,
    ATTACK,
    LINK,
    YOUR_ITEM,
    any_holds,
    attack_count,
    being,
    both,
    done_to,
    entered,
    happened,
    has_dealt,
    hosted,
    narrowed_to,
    parts_of_filter,
    uses_of,
    while_attacking,
    with_partner,
)
from fcbtool.cardtext.meaning.drafts import (
    About,
    Declared,
    Mention,
    Owned,
    Pronoun,
    SameCount,
    Unclear,
    all_of,
    among,
    any_of,
    nodes,
    only,
    rewritten,
    some,
)

_DROPPED: Final = Pronoun("dropped", plural=True)
_THEM: Final = Pronoun("that", plural=True)


def _has(who: str, negated: str, have: Any) -> t.Condition:
    """`have` gives the condition for one fighter."""
    if who in ("you", "opponent"):
        condition: t.Condition = have(who)
        return t.Not(condition) if negated else condition
    if negated:
        raise Unclear('it is unclear how far "not" reaches')
    parts = (have("you"), have("opponent"))
    return t.And(parts) if who == "both" else t.Or(parts) if who == "either" else t.Not(t.Or(parts))


def _life(bound: tuple[t.Comparison, t.Amount]) -> Any:
    return lambda who: t.Compare(t.LifeOf(who), *bound)


def _cards(nouns: Group) -> Any:
    def have(who: t.Who) -> t.Condition:
        counted = all(noun.quantity.word == "number" and noun.different and not noun.place for noun in nouns.nouns)
        noun = nouns.nouns[0]
        unplaced = len(nouns.nouns) == 1 and not noun.place and noun.known is None and who == "you"
        if unplaced and _is_buddy_kind(noun):
            wanted = [one for one in parts_of_filter(noun.filter) if one not in (t.State("buddy"), n.MONSTER)]
            return _buddy_is(all_of(wanted))
        condition = n.exists(n.owned_by(nouns, who), () if counted else n.FIELD)
        if unplaced and isinstance(condition, t.Compare) and isinstance(condition.left, t.Count):
            return replace(condition, left=SameCount(noun.filter, condition.left.different and "name", condition.left))
        return condition

    return have


def _is_buddy_kind(noun: Noun) -> bool:
    """ "A 《Knight》 buddy monster" says what your buddy is, wherever it may be."""
    parts = set(parts_of_filter(noun.filter))
    return (
        t.State("buddy") in parts
        and bool(parts - {t.State("buddy"), n.MONSTER})
        and noun.quantity.word in ("a", "bare")
    )


def _is_in(nouns: Group, negated: str, place: Place) -> t.Condition:
    if any(noun.place for noun in nouns.nouns):
        raise Unclear("the text gives these cards two places")
    condition = n.exists(replace(nouns, nouns=tuple(replace(noun, place=place) for noun in nouns.nouns)))
    return t.Not(condition) if negated else condition


def _equipped(ways: list[t.Filter], nouns: Group | None) -> t.Condition:
    cards = only(YOUR_ITEM, any_of(ways))
    noun = nouns.nouns[0] if nouns else Noun()
    if noun.known is not None:
        return some(only(noun.known, among(YOUR_ITEM), any_of(ways)))
    return some(Mention(only(cards, n.description(nouns)) if nouns else cards))


def _negated(word: str, condition: t.Condition) -> t.Condition:
    return t.Not(condition) if word else condition


def _fits(noun: Noun, negated: str, wanted: t.Filter) -> t.Condition:
    return some(only(n.pool(Group((noun,))), t.Unlike(wanted) if negated else wanted))


def _times(nouns: Group, kind: t.EventKind) -> t.Condition:
    if len(nouns.nouns) > 1:
        raise Unclear("only one kind of card can be counted here")
    noun = nouns.nouns[0]
    cards = n.pool(Group((replace(noun, quantity=Quantity("a")),)))
    return n.bounded(t.TimesThisTurn(t.Event(kind, cards)), noun.quantity)


def _played(who: t.Who, verb: str, noun: Noun) -> t.Condition:
    wanted = n.description(Group((replace(noun, quantity=Quantity("a")),)))
    event = t.Event("cast" if verb == "cast" else "call", only(t.Ref("event"), wanted), who=who)
    return n.bounded(t.TimesThisTurn(event), noun.quantity)


def _used(who: t.Who, first: str, others: list[str], period: Any) -> t.Condition:
    if period is None:
        raise Unclear("the text does not say when")
    events = [t.Event(uses_of(title), who=who, title=title) for title in [first, *others]]
    return any_holds([t.Compare(t.TimesThisTurn(event, period), ">=", t.ONE) for event in events])


def _theirs(count: t.Count, who: t.Who) -> t.Amount:
    """Counted for the fighter who is said to have the cards."""
    if any(isinstance(node, t.Zone) and node.whose not in (who, "each") for node in nodes(count)):
        raise Unclear("it is unclear whose cards are meant")
    return rewritten(
        count, lambda node: t.Zone(node.zone, who) if isinstance(node, t.Zone) and node.zone != "soul" else node
    )


def _one_card(host: Group) -> bool:
    noun = host.nouns[0]
    kinds = [node for node in nodes(noun.kind.filters) if node in n.ITEMS]
    return (
        noun.known is not None
        or bool(kinds and noun.quantity.word in ("a", "bare", "the") and (noun.owner or noun.place))
        or n.Spot("item", "you") in noun.place
    )


def _has_souls(host: Group, many: Quantity, noun: Noun, details: list[Any]) -> t.Condition:
    noun = n.detailed(noun, details)
    if noun.filter == t.AllOf(()) and not noun.different:
        bound = n.bounded(t.ONE, many)
        wanted = t.StatIs("soul", bound.comparison, bound.right)
        first = host.nouns[0]
        return _fits(first, "", wanted) if first.known is not None else n.exists(narrowed_to(host, wanted), n.FIELD)
    if not _one_card(host):
        return n.exists(narrowed_to(host, holding(many, noun)), n.FIELD)
    souls = Group((replace(noun, quantity=many, place=(t.SoulOf(n.pool(host)),)),))
    return _about(host, rewritten(n.exists(souls), lambda node: node.cards if isinstance(node, Mention) else node))


def _about(host: Group, condition: t.Condition) -> t.Condition:
    return About(n.pool(host) if host.nouns[0].known else Mention(n.pool(host)), condition)


def _souls_vary(host: Group, many: Quantity, count: t.Count) -> t.Condition:
    """As in "this card has two or more different world names of cards in its soul"."""
    its = t.SoulOf(Pronoun("its"))
    if its not in nodes(count) or not _one_card(host):
        raise Unclear("it is unclear which cards are counted")
    return _about(host, n.bounded(rewritten(count, lambda node: t.SoulOf(n.pool(host)) if node == its else node), many))


def _you_did(role: str, nouns: Group | None) -> t.Condition:
    cards = Pronoun(role, plural=True, asked=True)
    if nouns is None:
        return some(cards)
    noun = nouns.nouns[0]
    if len(nouns.nouns) > 1 or noun.known is not None:
        raise Unclear("only one kind of card can be counted here")
    # The cards have moved by now, so their place can only repeat whose they were.
    whose = noun.owner or next((spot.whose for spot in noun.place if isinstance(spot, n.Spot)), None)
    return n.bounded(t.Count(only(Owned(cards, whose) if whose else cards, noun.filter)), noun.quantity)


def _buddy_is(wanted: t.Filter) -> t.Condition:
    return some(only(t.Zone("buddy", "you"), wanted))


def _list(first: t.Condition, others: list[tuple[str, t.Condition]]) -> t.Condition:
    words = {word for word, _ in others if word}
    parts = (first, *[part for _, part in others])
    if len(words) > 1:
        raise Unclear('"and" and "or" are mixed')
    return t.Or(parts) if words == {"or"} else both(*parts)


def _unclear() -> Any:
    raise Unclear("it is unclear which cards are counted")


def _same_type(noun: Noun) -> list[t.Filter]:
    """In "you only have size 1 monsters", other types of card do not matter."""
    return [n.MONSTER] if noun.kind.filters == (n.MONSTER,) else []


TABLE: Final[Table] = {
    "Fighters": {
        "neither you nor your opponent": "neither",
        "both you and your opponent / you and your opponent both? / each fighter / both fighters": "both",
        "either? you or your opponent": "either",
        "you": "you",
        "your|the opponent / they": "opponent",
    },
    "Stock": {
        "life": lambda: t.LifeOf,
        "gauge": lambda: lambda who: t.Count(t.Zone("gauge", who)),
        "hand cards / cards in (your|their)? hand": lambda: lambda who: t.Count(t.Zone("hand", who)),
        "monsters (on the field)?": lambda: lambda who: t.Count(only(t.Zone("field", who), n.MONSTER)),
    },
    "Holding": {
        "no gauge": lambda: lambda who: t.Compare(t.Count(t.Zone("gauge", who)), "==", n.ZERO),
        "Number gauge or $less|more": lambda value, way: (
            lambda who: t.Compare(t.Count(t.Zone("gauge", who)), "<=" if way == "less" else ">=", t.Fixed(value))
        ),
        "Number life or $less|more": lambda value, way: _life(("<=" if way == "less" else ">=", t.Fixed(value))),
        "Bound life": _life,
        "Bound gauge": lambda bound: lambda who: t.Compare(t.Count(t.Zone("gauge", who)), *bound),
        "Number card~ in (your|their)? hand &_Pause": lambda count: (
            lambda who: t.Compare(t.Count(t.Zone("hand", who)), "==", t.Fixed(count))
        ),
        "Quantity Varieties": lambda many, count: lambda who: n.bounded(_theirs(count, who), many),
        "Number or less ,? or Number or more ,? Described Place": lambda most, least, noun, place: (
            lambda who: t.Or(
                tuple(
                    _cards(Group((replace(noun, place=place, quantity=many),)))(who)
                    for many in (Quantity("number", n.ZERO, t.Fixed(most)), Quantity("number", t.Fixed(least), n.MANY))
                )
            )
        ),
        "_This equipped": lambda: lambda who: some(only(t.THIS, among(t.Zone("item", who)))),
        "Quantity different? &_Pause": lambda many: (
            lambda who: n.bounded(SameCount(), many) if who == "you" else _unclear()
        ),
        "Noun set on your|the field": lambda noun: _cards(
            Group((replace(noun, filters=(*noun.filters, trait("keyword", "set"))),))
        ),
        "Group": _cards,
    },
    "Holdings": {
        "Holding (, $(!and) !Fact Holding &_Pause)* ,? $and|or !Fact !Events"
        " Holding &_Pause": lambda first, middle, word, last: (
            lambda who: _list(first(who), [(joint, have(who)) for joint, have in [*middle, (word, last)]])
        ),
        "Holding": same,
    },
    "_Pause": {
        ",|.|and|or|if|when|during|you|then|]|AMPERSAND|END|BULLET|this|draw|put|destroy"
        "|deal|for|call|pay|discard|return|choose|nullify|search|gain|rest|stand|drop|look|equip": None
    },
    "Fact": {
        "_This is the only monster on your field": both(
            some(only(t.THIS, n.MONSTER)), t.Not(some(only(t.Zone("field", "you"), n.MONSTER, n.ANOTHER)))
        ),
        "Whose $gauge|hand is (Number cards or $less|more)": lambda whose, zone, count, way: t.Compare(
            t.Count(t.Zone(zone, whose)), "<=" if way == "less" else ">=", t.Fixed(count)
        ),
        "Whose $deck|hand|gauge|drop zone? has Number cards or $less|more": lambda whose, zone, count, way: t.Compare(
            t.Count(t.Zone(zone, whose)), "<=" if way == "less" else ">=", t.Fixed(count)
        ),
        "&Whose Spots has Group": lambda place, nouns: _is_in(nouns, "", place),
        "Number cards or $less|more are Place": lambda count, way, place: t.Compare(
            t.Count(n.located(place)), "<=" if way == "less" else ">=", t.Fixed(count)
        ),
        "Quantity (different Variety / &world Variety) (of|among Described)?"
        " is|are Place": lambda many, what, noun, place: n.bounded(
            t.Count(n.pool(Group((replace(noun or Noun(), place=place),))), what), many
        ),
        "Single has|have Quantity Varieties": _souls_vary,
        "Single has|have Quantity Described After* in its|their soul~": _has_souls,
        "Quantity soul~ is|are in Single": lambda many, host: _has_souls(host, many, Noun(), []),
        "both you and your opponent have Number Described each Place": lambda count, noun, place: (
            both(
                *[
                    n.exists(
                        Group((replace(noun, place=place, owner=who, quantity=Quantity("exactly", t.Fixed(count))),))
                    )
                    for who in ("you", "opponent")
                ]
            )
            if place == n.FIELD
            else _unclear()
        ),
        "Whose $gauge|hand is Bound card~?": lambda whose, zone, bound: t.Compare(t.Count(t.Zone(zone, whose)), *bound),
        "Fighter has|have not $cast|called Noun during? this turn": lambda who, verb, noun: t.Not(
            _played(who, verb, noun)
        ),
        "Whose $left|center|right is $not? empty|open": lambda whose, area, negated: _negated(
            "" if negated else "not", some(t.Zone(area, whose))
        ),
        "Fighter have|has $more|less Stock than Fighter": lambda one, way, stock, other: t.Compare(
            stock(one), ">" if way == "more" else "<", stock(other)
        ),
        "your opponent is attacking Single with Single": lambda target, nouns: while_attacking(
            n.owned_by(nouns, "opponent"), being(target, t.State("attacked"))
        ),
        "you are being attacked and have Holding": lambda have: both(t.InBattle("you_attacked"), have("you")),
        "you have a buddy monster? with Having &_Pause": _buddy_is,
        "Fighters $(do|does not)? have|has Holdings": _has,
        "Fighters $(do|does not)? control~ Group": lambda who, negated, nouns: _has(who, negated, _cards(nouns)),
        "you only have Number Described After* Place": lambda count, noun, details, place: n.exists(
            Group(
                (
                    n.detailed(
                        replace(noun, quantity=Quantity("exactly", t.Fixed(count)), place=place, owner="you"), details
                    ),
                )
            )
        ),
        "you only have Noun": lambda noun: t.Not(
            some(only(n.located(noun.place or _unclear(), "you"), *_same_type(noun), t.Unlike(noun.filter)))
        ),
        "Whose life is Bound": lambda who, bound: _has("both" if who == "each" else who, "", _life(bound)),
        "your life is $less|more than your opponent's life?": lambda way: t.Compare(
            t.LifeOf("you"), "<" if way == "less" else ">", t.LifeOf("opponent")
        ),
        "your opponent's life is more than yours by Number or more": lambda lead: t.Compare(
            t.LifeOf("opponent"), ">=", t.Sum((t.LifeOf("you"), t.Fixed(lead)))
        ),
        "there is|are Quantity Varieties": lambda many, count: n.bounded(count, many),
        "there is|are Quantity &_Pause": lambda many: n.bounded(SameCount(), many),
        "there is|are Quantity Head revealed": lambda many, kind: n.bounded(
            t.Count(done_to(kind, "revealed", [])), many
        ),
        "a total level of Bound Described is|are Place": lambda bound, noun, place: t.Compare(
            t.StatOf(n.pool(Group((replace(noun, place=place),))), "level"), *bound
        ),
        "you dropped|discarded Number hand cards with the same card? name for the cast cost": lambda count: both(
            t.Compare(t.Count(_DROPPED), "==", t.Fixed(count)), t.Compare(t.Count(_DROPPED, "name"), "==", t.ONE)
        ),
        "all of them have different card? names": t.Compare(t.Count(_THEM, "name"), "==", t.Count(_THEM)),
        "you are Equipped &(Number or more) Quantity Described": lambda how, many, noun: n.bounded(
            t.Count(only(YOUR_ITEM, how, noun.filter)), many
        ),
        "there is|are any cards in battle": t.InBattle("battle"),
        "there (is|are / &(a total)) Group": n.exists,
        "Number or more &,": lambda least: t.Compare(SameCount(), ">=", t.Fixed(least)),
        "you are $not? (equipped with Single)": lambda negated, nouns: _negated(
            negated, some(Mention(only(YOUR_ITEM, n.description(nouns))))
        ),
        "you are $not? Equipped (,? or Equipped)* (!(_This _Verb) Single)?": lambda negated, how, others, nouns: (
            _negated(negated, _equipped([how, *others], nouns))
        ),
        "you are $not? transform|transformed": lambda negated: _negated(
            negated, _equipped([t.State("transformed")], None)
        ),
        "you are being attacked by Single &(, Modifier (.|END))": lambda nouns: both(
            t.InBattle("you_attacked"), being(nouns, t.State("attacking"))
        ),
        "you are being link attacked": both(t.InBattle("you_attacked"), LINK),
        "you are $not? being? attacked directly? / you have $not? been attacked": lambda negated: _negated(
            negated, t.InBattle("you_attacked")
        ),
        "your opponent is being attacked": t.InBattle("opponent_attacked"),
        "your opponent is attacking alone with Single": lambda nouns: while_attacking(
            n.owned_by(nouns, "opponent"), ALONE
        ),
        "(it / the attack) is $not? a link attack": lambda negated: _negated(negated, LINK),
        "_This's attack is not a link attack": while_attacking(Group((n.known(t.THIS),)), ALONE),
        "the attack is|was nullified": t.InBattle("nullified"),
        "it|this is During / it|this is &(Whose turn) Time": same,
        "your buddy monster? is Either and has Having": lambda nouns, more: both(
            _buddy_is(n.description(nouns)), _buddy_is(more)
        ),
        "your buddy monster? is $not? !Place Either": lambda negated, nouns: _negated(
            negated, _buddy_is(n.description(nouns))
        ),
        "your buddy monster? has Having": _buddy_is,
        "you Done !Quantity &_Pause / (any are|were)? Done &,": lambda role: _you_did(role, None),
        "you do? Done Quantity &_Pause": lambda role, many: n.bounded(
            t.Count(Pronoun(role, plural=True, asked=True)), many
        ),
        "Quantity cards? are|were Done &,": lambda many, role: n.bounded(
            t.Count(Pronoun(role, plural=True, asked=True)), many
        ),
        "you Done Single (into|to your? hand / on the bottom of your deck)? _ThisWay?": _you_did,
        "&all Those were|are Either": lambda noun, nouns: both(
            some(noun.known), t.Not(_fits(noun, "not", n.description(nouns)))
        ),
        "this is the only card attacking": while_attacking(Group((n.known(t.THIS),)), ALONE),
        "that is the only card attacking": while_attacking(Group((n.pronoun("that"),)), ALONE),
        "only one card on Whose field is attacking": lambda whose: both(t.During(whose), ATTACK, ALONE),
        "_This is $not? in? the soul of Either": lambda negated, host: _negated(negated, hosted(host)),
        "Subject (has|have? attacked / attack) Often _ThisTurn": attack_count,
        "Subject (did not attack / has|have not attacked) during? this turn": lambda nouns: attack_count(
            nouns, ("==", n.ZERO)
        ),
        "Subject has|have? attacked during? this turn": lambda nouns: attack_count(nouns, (">=", t.ONE)),
        "Subject has? dealt damage to Fighter $(in|by a attack)? during? this turn": has_dealt,
        "Fighter has|have? $cast|called Noun during? this turn": _played,
        "Fighter has|have? (been dealt / was|were dealt / taken|took) damage during? this turn": lambda who: t.Compare(
            t.TimesThisTurn(t.Event("damaged", who=who)), ">=", t.ONE
        ),
        "you (did not take / have not taken / were not dealt) damage during"
        " (this turn / $(your opponent's turn))": lambda theirs: both(
            t.During("opponent") if theirs else None,
            t.Compare(t.TimesThisTurn(t.Event("damaged", who="you")), "==", n.ZERO),
        ),
        "Fighter has|have? used Title (or Title)* Span?": _used,
        "Fighter has|have? (took|taken / was|were dealt) Bound damage in total Span": lambda who, bound, period: (
            t.Compare(t.TimesThisTurn(t.Event("damaged", who=who), period, summed=True), *bound)
        ),
        "_This was cast from the soul of Either": lambda host: t.Compare(
            t.TimesThisTurn(t.Event("cast", t.THIS, origin=("soul",), during=hosted(host))), ">=", t.ONE
        ),
        "you have? buddy called during? this game": _buddy_is(t.State("rested")),
        "Subject was|were attacked Span": lambda nouns, period: t.Compare(
            t.TimesThisTurn(t.Event("attacked", n.pool(nouns)), period), ">=", t.ONE
        ),
        "Subject was|were destroyed during? this turn": lambda nouns: _times(nouns, "destroyed"),
        "&(Subject (was|were|used|entered|moved / has|have been|used)) Subject has|have? Verb Span": happened,
        "Single (entered / enters &(the field by|other)) Arrival &_Pause": lambda nouns, fields: entered(
            nouns, fields, "game"
        ),
        "Subject is|are set &on Place": lambda nouns, place: _is_in(
            narrowed_to(nouns, trait("keyword", "set")), "", place
        ),
        "Subject is|are link attacking (with Either)?": lambda nouns, partner: while_attacking(
            nouns, with_partner(partner)
        ),
        "Subject is|are attacking Either $alone?": lambda nouns, target, alone: while_attacking(
            nouns, being(target, t.State("attacked")), ALONE if alone else None
        ),
        "Subject is|are (the only card attacking / attacking alone)": lambda nouns: while_attacking(nouns, ALONE),
        "Subject (is|are attacking / attacks) you $alone?": lambda nouns, alone: while_attacking(
            nouns, t.InBattle("you_attacked"), ALONE if alone else None
        ),
        "Subject is|are attacking": while_attacking,
        "Subject is|are being attacked": lambda nouns: both(ATTACK, being(nouns, t.State("attacked"))),
        "Subject is|are $not? State": lambda nouns, negated, state: _negated(negated, being(nouns, state)),
        "Subject is|are $not? Place": _is_in,
        "Known is of the declared card? type": lambda noun: _fits(noun, "", Declared()),
        "Known is a card that? you are Equipped": lambda noun, how: _equipped([how], Group((noun,))),
        "Known is|are $not? Either": lambda noun, negated, nouns: _fits(noun, negated, n.description(nouns)),
        "Known is $not? a? Measure": _fits,
        "Known has|have Having": lambda noun, wanted: _fits(noun, "", wanted),
        "Single has|have Having": lambda nouns, wanted: n.exists(narrowed_to(nouns, wanted), n.FIELD),
        "&(_This's / Possessor / its / the number|total) Amount is Bound": lambda amount, bound: t.Compare(
            amount, *bound
        ),
    },
    "Done": {
        "$destroyed|discarded|dropped|returned|put|called": same,
        "stand": "stood",
        "rest": "rested",
        "chosen": "chosen",
    },
    "State": {
        "in|at? stand|standing": t.State("standing"),
        "in|at? rest|rested": t.State("rested"),
        "in battle": t.State("in_battle"),
        "on a oppressed area": t.State("oppressing"),
        "your buddy monster?": t.State("buddy"),
    },
    # "If A, B, and C": a bare comma joins only when a last "and" or "or" says how.
    "Condition": {
        "Fact (, $(!and) if? Fact &_Pause)* ,? $and|or if? Fact &_Pause (,? $and|or if? Fact &_Pause)*": (
            lambda first, middle, word, last, more: _list(first, [*middle, (word, last), *more])
        ),
        "Fact": same,
    },
}

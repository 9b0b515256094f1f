"""Phrases for what is done once: "destroy a monster", "put the top card of your deck into your gauge"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.card import CARD_TYPES
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Noun, Place, Quantity, Spot
from fcbtool.cardtext.grammar.doings.modifiers import scaled
from fcbtool.cardtext.grammar.doings.placing import (
    Goal,
    disguised,
    from_place,
    placed,
    put_cards,
    returned,
    shuffled_in,
    top_cards,
)
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import (
    Answer,
    Aside,
    Declare,
    Elsewhere,
    Mention,
    Owned,
    Pronoun,
    Remain,
    ShuffleIt,
    ThatMany,
    Unclear,
    nodes,
    rewritten,
    steps,
)

_ALL_AREAS: Final[tuple[t.Area, ...]] = ("left", "center", "right")
_DEALT: Final = t.Recalled("event")
_IT: Final = Group((n.pronoun("it"),))


def _field(nouns: Group) -> t.Cards:
    return n.target(nouns, n.FIELD)


def discarding(nouns: Group, who: t.Who = "you", random: str = "") -> t.Effect:
    if who == "each":
        return steps([discarding(_side(nouns, side), side, random) for side in ("you", "opponent")])
    cards = n.target(n.owned_by(nouns, who) if who == "opponent" else nouns, (Spot("hand", who),))
    if cards == t.THIS:
        cards = n.target(Group((Noun(known=t.THIS, place=(Spot("hand"),)),)))
    return t.Put(chosen_by("random" if random else "opponent" if who == "opponent" else "you", cards), "drop")


def _side(nouns: Group, who: t.Who) -> Group:
    """The part that one fighter has in what each does to "his or her" cards."""
    if any(getattr(spot, "zone", None) != "hand" for noun in nouns.nouns for spot in noun.place):
        raise Unclear("each fighter can discard only from their hand")
    return replace(nouns, nouns=tuple(replace(noun, place=(Spot("hand", who),)) for noun in nouns.nouns))


def _drop(nouns: Group, random: str) -> t.Effect:
    if not all(noun.place or noun.known is not None or noun.owner for noun in nouns.nouns):
        raise Unclear("the text does not say where these cards are")
    return t.Put(chosen_by("random" if random else "you", n.target(nouns)), "drop")


def chosen_by(chooser: Any, cards: t.Cards) -> t.Cards:
    def choosing(node: Any) -> Any:
        return replace(node, chooser=chooser) if isinstance(node, t.Pick) and node.chooser == "you" else node

    return rewritten(cards, choosing)


def _by_opponent(effect: t.Effect) -> t.Effect:
    if not isinstance(effect, (t.Put, t.Destroy)):
        raise Unclear("your opponent cannot be given this choice")
    for node in nodes(effect.cards):
        hidden = isinstance(node, t.Top) or (isinstance(node, t.Zone) and node.zone in ("hand", "deck", "gauge"))
        if hidden and node.whose == "you":
            raise Unclear('it is unclear whose cards are meant; write "their"')
    return replace(effect, cards=chosen_by("opponent", effect.cards))


def _search(place: Place, nouns: Group) -> t.Effect:
    if any(noun.place not in ((), place) for noun in nouns.nouns):
        raise Unclear("the text gives these cards two places")
    return t.Choose(n.target(nouns, place))


def playing(how: Any, nouns: Group, details: list[dict[str, Any]]) -> t.Effect:
    fields: dict[str, Any] = {}
    for detail in details:
        fields |= detail
    if origin := fields.pop("origin", None):
        nouns = from_place(nouns, origin)
    if fields.pop("cost", how) not in (how, None) and how in ("transform", "ride"):
        raise Unclear("this is not the cost of playing the card so")
    if nouns.nouns[0].known == t.THIS and nouns.nouns[0].place == (Spot("field", "you"),) and how == "call":
        nouns = Group((n.known(t.THIS),))
    elsewhere = fields.pop("elsewhere", False)
    play = t.Play(how, n.target(nouns), **fields)
    return Elsewhere(play, _ALL_AREAS) if elsewhere else play


def _draw_up_to(most: int) -> t.Effect:
    if not 0 < most <= 10:
        raise Unclear("too many cards to offer")
    options = tuple(t.Draw("you", t.Fixed(count)) for count in range(most, 0, -1))
    return t.Attempt(t.OneOf(options) if most > 1 else options[0], optional=True)


def gauge_lost(count: int, who: t.Who = "you") -> t.Effect:
    sides: tuple[t.Who, ...] = ("you", "opponent") if who == "each" else (who,)
    return steps([t.Put(t.Pick(t.Zone("gauge", side), t.Fixed(count), t.Fixed(count)), "drop") for side in sides])


def _sacrifice(nouns: Group) -> t.Effect:
    if nouns.nouns[0].known is None:
        nouns = n.owned_by(nouns, "you")
    return t.Put(_field(nouns), "drop")


def _offered(who: t.Who, deed: Any) -> t.Effect:
    if who != "opponent":
        raise Unclear("only one fighter can be offered this choice")
    return t.Attempt(deed(who), optional=True, chooser="opponent")


def _as_many(nouns: Group, amount: t.Amount) -> Group:
    noun = nouns.nouns[0]
    if len(nouns.nouns) > 1 or noun.quantity.word != "bare" or noun.known is not None:
        raise Unclear("the text gives two numbers of cards")
    return Group((replace(noun, quantity=Quantity("number", amount, amount)),))


def for_each(count: t.Amount | None, effect: t.Effect) -> t.Effect:
    """Damage, life and draws for each card come all at once."""
    if count is None:
        return effect
    if isinstance(effect, (t.Damage, t.Life, t.Draw)) and isinstance(effect.amount, t.Fixed):
        return replace(effect, amount=scaled(count, effect.amount.value))
    if isinstance(count, t.Capped) and not (
        isinstance(effect, t.Put) and getattr(effect.cards, "plural", True) is False
    ):
        raise Unclear("it is unclear what the maximum is of")
    cards = getattr(effect, "cards", None)
    if isinstance(cards, Mention) and cards.bare and cards.plural and not isinstance(cards.cards, (t.Pick, t.Top)):
        return replace(effect, cards=Mention(t.Pick(cards.cards, count, count), plural=True))  # type: ignore[type-var]
    if isinstance(cards, Mention) and isinstance(pick := cards.cards, t.Pick) and isinstance(pick.most, t.Fixed):
        # They are chosen together, so none is chosen twice.
        least = pick.least if pick.least == n.ZERO else scaled(count, pick.most.value)
        many = Mention(replace(pick, least=least, most=scaled(count, pick.most.value)), plural=True)
        if pick.least in (n.ZERO, pick.most) and not isinstance(effect, t.Play):
            return replace(effect, cards=many)  # type: ignore[type-var]
    return t.Repeat(count, effect)


def _topped_up(place: Place, goal: Goal, size: int, soul: t.SoulOf) -> t.Effect:
    if goal.host != t.THIS or soul.cards not in (t.THIS, Pronoun("its")):
        raise Unclear("it is unclear which cards are counted")
    lack = t.Sum((t.Fixed(size), t.Scaled(t.StatOf(t.THIS, "soul"), -1)))
    return t.If(t.Compare(lack, ">=", t.ONE), t.Put(t.Pick(n.located(place), lack, lack), "soul", t.THIS))


def _damage(amount: t.Amount, victims: list[t.Who]) -> t.Effect:
    options = tuple(t.Damage(who, amount) for who in victims)
    return options[0] if len(options) == 1 else t.OneOf(options)


def life_change(who: t.Who | None, verb: str, amount: t.Amount) -> t.Effect:
    return t.Life(who or "you", "gain" if verb.startswith("gain") else "lose", amount)


def reduced(way: str, value: int) -> t.Effect:
    if way == "to" and value:
        return t.If(t.Compare(_DEALT, ">", t.Fixed(value)), t.ReduceDamage(t.Sum((_DEALT, t.Fixed(-value)))))
    return t.ReduceDamage(None if way == "to" else t.Fixed(value))


def damage_becomes(value: int) -> t.Effect:
    return t.ReduceDamage(t.Sum((_DEALT, t.Fixed(-value))) if value else None)


def _saved(nouns: Group) -> t.Effect:
    if nouns.nouns[0].known is None:
        raise Unclear("only the card that would leave can remain")
    return Remain(n.pool(nouns))


def _answer(kind: str, by: t.Who | None) -> t.Effect:
    if by == "you":
        raise Unclear("only your opponent's cards can be nullified")
    return Answer(trait("type", kind))


def _end_phase(phase: t.Phase) -> t.Effect:
    return t.If(t.During("each", (phase,)), t.Cancel("phase"))


def _rearranged(nouns: Group, whose: t.Who | None) -> t.Effect:
    cards = _field(nouns)
    return t.MoveTo(Owned(cards, whose) if whose else cards, rearrange=True)


def one_or(count: int | None) -> t.Amount:
    return t.Fixed(1 if count is None else count)


TABLE: Final[Table] = {
    "GoalOwner": {"(its|their|the)? owner's / their": None, "Whose": same, "the": None},
    "GoalZone": {
        "$hand|gauge|deck": same,
        "hands": "hand",
        "decks": "deck",
        "drop zone~?": "drop",
        "buddy zone": "buddy",
    },
    "Goal": {
        "into|to|in Soul": lambda soul: Goal("soul", host=soul.cards),
        "into &(Quantity? Whose? Trait) Either": lambda host: Goal("soul", host=n.target(host, n.FIELD)),
        "on|to|at the? $top|bottom of GoalOwner deck~": lambda end, whose: Goal(end, whose),
        "on the|your gauge": Goal("gauge", "you"),
        "into|to|in GoalOwner? GoalZone": lambda whose, zone: Goal(zone, whose),
    },
    "Goals": {
        "back? on the? top or the? bottom of GoalOwner deck": lambda whose: [Goal("top", whose), Goal("bottom", whose)],
        "back? Goal ,? or Goal": lambda one, two: [one, two],
        "back? Goal or Soul": lambda one, soul: [one, Goal("soul", host=soul.cards)],
        "back? Goal or (your|the)? GoalZone !a|this|one|up": lambda one, zone: [one, Goal(zone, one.whose)],
        "back? Goal": lambda goal: [goal],
    },
    "_Manner": {"facedown / faceup !or / in any order": None},
    "Placing": {
        "(Subject / &(into|to)) ,? $_Manner? Goals (&from Place)? $_Manner?": lambda nouns, *rest: (nouns or _IT, *rest)
    },
    "Victims": {
        "you|yourself or your opponent": ["you", "opponent"],
        "both? you|yourself and your opponent / both fighters": ["each"],
        "a fighter": ["you", "opponent"],
        "Fighter": lambda who: [who],
        "them": ["opponent"],
    },
    "PlayDetail": {
        "by paying for? (its|it|their|the)? (transform or ride &cost)?"
        " $call|cast|equip|transform|ride? cost~": lambda cost: {
            "pay": True,
            "cost": cost or None,
        },
        "without paying its call cost or ride|transform cost": {"pay": False},
        "without paying (its|their|the)? $call|cast|equip|transform|ride? cost~": lambda cost: {
            "pay": False,
            "cost": cost or None,
        },
        "on the? top of Single": lambda nouns: {"on_top_of": _field(nouns)},
        "from Spots": lambda place: {"origin": place},
        "on|to|in separate|different $open|empty? areas (on your field)?": lambda is_open: {"open_area": bool(is_open)},
        "on|to|in a open|empty monster? area (on your field)?": {"open_area": True},
        "on|to|in (your|the|a)? open|empty Areas3": lambda areas: {"areas": areas, "open_area": True},
        "on|to (another area / a area other than the area _This is on)": {"elsewhere": True},
        "(on|to|in / , in) Areas3": lambda areas: {"areas": areas},
    },
    "_SameCardAgain": {"OPEN you can|may destroy the same card multiple times .? CLOSE": None},
    "_Many": {"the|a number of": None},
    "_YouMay": {"you may|can (choose to)?": None},
    "Paying": {
        "up to Number $gauge|life": lambda most, what: t.Pay(what, n.ZERO, most),
        "any amount|number of $gauge|life / as much $gauge|life as you like": lambda what: t.Pay(
            what, n.ZERO, t.ANY_NUMBER
        ),
        "(another / a additional)? Number (of your &opponent's)? $opponent's?"
        " $gauge|life": lambda amount, whose, what: t.Pay(what, t.Fixed(amount), whose="opponent" if whose else "you"),
    },
    "Action": {
        "put Subject facedown on (the|your field / separate areas) as a? (monster~ with)? QUOTE monster~?": disguised,
        "put Subject facedown? into your opponent's spell area facedown? as QUOTE": lambda nouns, name: t.Disguise(
            Owned(n.target(nouns), "opponent"), t.Blank(name)
        ),
        "buddy call Group PlayDetail*": lambda nouns, details: playing("call", nouns, [*details, {"buddy": True}]),
        "get|take another attack phase": t.ExtraPhase(),
        "end this phase": t.Cancel("phase"),
        "end the|this Phase": _end_phase,
        "end the|this|that battle": t.Cancel("battle"),
        "nullify the card your opponent used": Answer(None),
        "$(impact transform / station) into|at|as? Group PlayDetail*": playing,
        "put (cards / a card) from Spots Goal until Number card~ is|are in Soul": _topped_up,
        "pay the call cost and call Group PlayDetail*": lambda nouns, details: playing(
            "call", nouns, [*details, {"pay": True}]
        ),
        "rest or destroy Group": lambda nouns: t.OneOf((t.Rest(_field(nouns)), t.Destroy(_field(nouns)))),
        "put from Spots ,? Placing (,? and? !Clause Placing)*": lambda place, first, others: steps(
            [placed(one, place) for one in [first, *others]]
        ),
        "choose from Spots ,? Group": lambda place, nouns: t.Choose(n.target(from_place(nouns, place))),
        "pay all of? your gauge": t.Pay("gauge", t.Count(t.Zone("gauge", "you"))),
        "pay Paying or Paying !and": lambda one, other: t.OneOf((one, other)),
        "pay Paying (,? and|AMPERSAND Paying)*": lambda first, others: steps([first, *others]),
        "put (_This / this|it) on top of Single": lambda nouns: t.OnTopOf(n.target(nouns, (Spot("field", "you"),))),
        "put _Many? cards from the top of Deck equal to Amount Goals": top_cards,
        "put _Many !(cards from the top) Single Goals equal to Amount": lambda nouns, goals, amount: put_cards(
            n.target(_as_many(nouns, amount)), goals
        ),
        "put _Many? cards from the top of Deck Goals ,? equal to Amount": lambda whose, goals, amount: top_cards(
            whose, amount, goals
        ),
        "put|add|send Placing (,? and? !Clause Placing)*": lambda first, others: steps(
            [placed(one, n.PICKED_FROM) for one in [first, *others]]
        ),
        "return Placing": returned,
        "discard Group $(at random)?": lambda nouns, random: discarding(nouns, "you", random),
        "drop Group $(at random)?": _drop,
        "sacrifice Group": _sacrifice,
        "mill Number card~?": lambda count: top_cards("you", t.Fixed(count), [Goal("drop")]),
        "lose Number gauge": gauge_lost,
        "destroy Single equal to Amount .? _SameCardAgain": lambda nouns, amount: t.Repeat(
            amount, t.Destroy(_field(_as_many(nouns, t.ONE)))
        ),
        "destroy Single Times .? _SameCardAgain": lambda nouns, times: t.Repeat(
            t.Fixed(times), t.Destroy(_field(nouns))
        ),
        "destroy or return to hand Group": lambda nouns: t.OneOf(
            (t.Destroy(_field(nouns)), t.Put(_field(nouns), "hand"))
        ),
        "choose &WORLD Traits &(, and)": lambda kind: Declare(kind.filters),
        "choose and &rest|stand|destroy Action": same,
        "destroy _Many? Single equal to Amount": lambda nouns, amount: t.Destroy(_field(_as_many(nouns, amount))),
        "destroy Group": lambda nouns: t.Destroy(_field(nouns)),
        "rest Group": lambda nouns: t.Rest(_field(nouns)),
        "stand Group": lambda nouns: t.Stand(_field(nouns)),
        "choose (_Many Single equal to Amount)": lambda nouns, count: t.Choose(_field(_as_many(nouns, count))),
        "choose Single up to Amount": lambda nouns, most: t.Choose(
            rewritten(
                _field(_as_many(nouns, most)),
                lambda node: replace(node, least=n.ZERO) if isinstance(node, t.Pick) else node,
            )
        ),
        "choose|select Group $(at random)?": lambda nouns, random: t.Choose(
            chosen_by("random" if random else "you", _field(nouns))
        ),
        "search Spots for Group": _search,
        "search for Group": lambda nouns: t.Choose(n.target(nouns)),
        "look at _Many? cards from the top of Deck equal to Amount": lambda whose, count: t.Look(
            Mention(t.Top(whose or "you", count), True)
        ),
        "(look at / check) Group": lambda nouns: t.Look(n.target(nouns)),
        "reveal Group (to your opponent)?": lambda nouns: t.Look(n.target(nouns), reveal=True),
        "if you (searched / looked in|through|at) your deck ,? shuffle (it / your deck)": t.Shuffle(
            "you", if_searched=True
        ),
        "shuffle !Deck Placing": shuffled_in,
        "shuffle Deck": lambda whose: t.Shuffle(whose) if whose else ShuffleIt("you"),
        "shuffle it / shuffle them &(.|END) / shuffle &(.|END)": ShuffleIt(),
        "draw (the number of)? cards equal to Amount": lambda amount: t.Draw("you", amount),
        "draw cards? until you have Number hand? cards (in your? hand)?": lambda size: t.Draw(
            "you", t.Sum((t.Fixed(size), t.Scaled(t.Count(t.Zone("hand", "you")), -1)))
        ),
        "gain life and deal damage to Victims equal to Amount": lambda victims, amount: steps(
            [t.Life("you", "gain", amount), _damage(amount, victims)]
        ),
        "draw cards and deal damage to Victims equal to Amount": lambda victims, amount: steps(
            [t.Draw("you", amount), _damage(amount, victims)]
        ),
        "make your life Number": lambda value: t.Life("you", "set", t.Fixed(value)),
        "draw that many cards": t.Draw("you", ThatMany()),
        "draw up to Number card~": _draw_up_to,
        "gain that much life": t.Life("you", "gain", _DEALT),
        "gain Number gauge / gauge PLUS Number / put Number cards into"
        " your gauge from the top of your deck": lambda count: top_cards("you", t.Fixed(count), [Goal("gauge")]),
        "discard Number &(.|END)": lambda count: discarding(
            Group((Noun(Quantity("number", t.Fixed(count), t.Fixed(count))),))
        ),
        "draw Number &(.|END|,|and)": lambda count: t.Draw("you", t.Fixed(count)),
        "draw (Number / a|another) additional|more? card~": lambda count: t.Draw("you", one_or(count)),
        "deal Number damage to Victims ,? and Number damage to Victims": lambda one, first, two, second: steps(
            [_damage(t.Fixed(one), first), _damage(t.Fixed(two), second)]
        ),
        "deal Number damage &(.|END|,|and|or|if|unless|BULLET|END_GIVEN)": lambda value: t.Damage(
            "opponent", t.Fixed(value)
        ),
        "(_This deals / deal) (a? additional)? Number additional|more?"
        " damage (to Victims / &instead)": lambda value, victims: _damage(t.Fixed(value), victims or ["opponent"]),
        "(_This deals / deal) damage to Victims equal to Amount": lambda victims, amount: _damage(amount, victims),
        "(_This deals / deal) damage equal to Amount to Victims": _damage,
        "take Number damage": lambda value: t.Damage("you", t.Fixed(value)),
        "$gain|lose Number life": lambda verb, value: life_change(None, verb, t.Fixed(value)),
        "$gain|lose life equal to Amount": lambda verb, amount: life_change(None, verb, amount),
        "nullify the|that|a link? attack !cannot": t.Cancel("attack"),
        "nullify the|that call": Answer(n.MONSTER),
        "nullify the|that|a $spell|impact card? (cast by Fighter / Fighter cast~)?": _answer,
        "nullify your opponent's $spell|impact": lambda kind: _answer(kind, "opponent"),
        "declare a card type": Declare(tuple(trait("type", kind) for kind in CARD_TYPES)),
        "declare either? Types": lambda kind: Declare(kind.filters),
        "nullify it &(.|END|,|and)": Answer(None),
        "nullify the|that act|ability": Answer(None),
        "nullify its|the|that destruction (of _This)?": t.Cancel("destruction"),
        "prevent Single from leaving the field": _saved,
        "reduce (it / that|the damage) $to|by Number": reduced,
        "change the target~ of the attack~ to you !_Verb": t.Redirect(None),
        "change|charge the target~ of the attack~ to Single": lambda nouns: t.Redirect(_field(nouns)),
        "move Single to a open|empty monster? area (on your field)?": lambda nouns: t.MoveTo(_field(nouns)),
        "move Single to (their / your opponent's) open|empty? Areas3": lambda nouns, areas: t.MoveTo(
            Owned(_field(nouns), "opponent"), areas
        ),
        "move Single to (the|a)? open|empty? Areas3": lambda nouns, areas: t.MoveTo(_field(nouns), areas),
        "put Single to a open|empty area (on your field)?": lambda nouns: t.MoveTo(_field(nouns)),
        "put Single to the? open|empty? &left|center|right Areas3": lambda nouns, areas: t.MoveTo(_field(nouns), areas),
        "put Single to|onto|on separate areas on (Whose / the) field": _rearranged,
        "attack with Group": lambda nouns: t.AttackWith(_field(nouns)),
        "$call|transform into? ,? or ride on? Single PlayDetail*": lambda how, nouns, details: t.OneOf(
            (playing(how, nouns, details), playing("ride", nouns, details))
        ),
        "$call|equip|cast Group PlayDetail*": playing,
        "$transform into|as Group PlayDetail* / $ride on? Group PlayDetail*": playing,
        "set Group PlayDetail*": lambda nouns, details: playing(
            "cast",
            replace(
                nouns,
                nouns=tuple(replace(noun, filters=(*noun.filters, trait("keyword", "set"))) for noun in nouns.nouns),
            ),
            details,
        ),
        "play rock-paper-scissors with your opponent (only? once)?": t.RockPaperScissors(),
        "win the game": t.Win("you"),
        "lose the game": t.Win("opponent"),
        "(get|take another / get|take a extra) turn (after this turn|one)?": t.ExtraTurn(),
        "end the|this turn": t.Cancel("turn"),
    },
    "Lured": {
        "Single must attack _This alone first (for|during this attack phase)? if able": lambda nouns: t.AttackWith(
            Owned(_field(nouns), "opponent"), at_this=True
        )
    },
    "Effect": {
        "the Phase ends": _end_phase,
        "after this turn ,? you get|take another turn": t.ExtraTurn(),
        "you? Action ForEach? (!once for? Times !(per|a|each))?": lambda effect, count, times: for_each(
            count, effect if times is None else t.Repeat(t.Fixed(times), effect)
        ),
        "Whose life become~ Amount": lambda who, amount: t.Life(who, "set", amount),
        "your opponent chooses Single ,? and destroys it|them": lambda nouns: _by_opponent(t.Destroy(_field(nouns))),
        "your opponent chooses Single ,? and puts it|them Goals": lambda nouns, goals: _by_opponent(
            put_cards(_field(nouns), goals)
        ),
        "your opponent chooses Single !(,? and discard~|drop~)": lambda nouns: t.Choose(
            chosen_by("opponent", _field(nouns))
        ),
        "your opponent reveals their hand": t.Look(Mention(t.Zone("hand", "opponent"), True), reveal=True),
        "your opponent puts Placing": lambda placing: _by_opponent(placed(placing)),
        "your opponent destroys Group": lambda nouns: _by_opponent(t.Destroy(_field(nouns))),
        "Actor may TheirDeed": _offered,
        "Actor TheirDeed (,? and then? &_TheyDo TheirDeed)*": lambda who, first, others: steps(
            [deed(who) for deed in [first, *others]]
        ),
        "your opponent loses the game": t.Win("you"),
        "(it / that|the damage) is reduced $to|by Number": reduced,
        "(it / that|the damage) is increased by Number": lambda value: t.ReduceDamage(t.Fixed(-value)),
        "that|the damage becomes Number": damage_becomes,
        "it becomes Number &instead": lambda value: t.Life("you", "set", t.Fixed(value)),
        "(it / that|the damage) is reduced by Amount": t.ReduceDamage,
        "make? Single remain~|stay~ on? the|your field": _saved,
        "your hand cards cannot be _Dropped by that effect": t.Cancel("discard"),
        "Lured": same,
        "_This cannot be nullified": Aside("unnullifiable"),
        "(_This's / the|this|its|that)? damage (dealt (to your opponent)? by _This / from _This / it deals)? cannot"
        " be reduced": Aside("unreducible"),
        "this ability cannot be nullified": Aside("ability_unnullifiable"),
    },
}

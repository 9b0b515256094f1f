"""From the ability tree's selectors, filters, amounts and conditions to the objects that play asks."""

from typing import Final, assert_never, get_args

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.traits import compare
from fcbtool.engine.codes import EACH, KEYWORDS, OPPONENT, PHASES, PLACES, YOU, place_bits
from fcbtool.engine.query import amounts, conditions, filters, selectors
from fcbtool.engine.query.kinds import ALL, EQUAL, GREATER, LESS, Matcher, Number, Selector, Test
from fcbtool.engine.query.stats import stat_code
from fcbtool.engine.query.traits import traits

DISTINCTIONS: Final[list[t.Distinction]] = list(get_args(t.Distinction))
ZERO: Final[Number] = amounts.Fixed(0)
NONE: Final[Selector] = selectors.Joined([])


def sides(who: t.Who) -> i64:
    if who == "you" or who == "opponent":
        return YOU if who == "you" else OPPONENT
    if who == "each":
        return EACH
    assert_never(who)


def is_personal(event: t.Event) -> bool:
    """It is about this card, not about its fighter."""
    return any(isinstance(node, t.Ref) and node.which in ("this", "host") for node in walk(event))


def _outcomes(comparison: t.Comparison) -> int:
    return sum([bit for bit, left in ((LESS, -1), (EQUAL, 0), (GREATER, 1)) if compare(left, comparison, 0)])


def selector(node: t.Cards) -> Selector:
    cards = t.closed(node)
    if isinstance(cards, t.Zone):
        return _zone(cards, None)
    if isinstance(cards, t.Only):
        inner, wanted = cards.cards, matcher(cards.filter)
        return _zone(inner, wanted) if isinstance(inner, t.Zone) else selectors.Only(selector(inner), wanted)
    if isinstance(cards, t.Ref):
        return selectors.Referred(_reference(cards.which))
    if isinstance(cards, t.Recall):
        return selectors.Recalled(cards.slot, _recalled_part(cards))
    if isinstance(cards, t.Pick):
        return selector(cards.among)
    if isinstance(cards, t.Named):
        return selector(cards.cards)
    if isinstance(cards, t.Top):
        return selectors.Top(sides(cards.whose), number(cards.count), cards.bottom)
    if isinstance(cards, t.SoulOf):
        return selectors.SoulOf(selector(cards.cards))
    if isinstance(cards, t.Joined):
        return selectors.Joined([selector(part) for part in cards.parts]) if cards.parts else NONE
    assert_never(cards)


def _zone(cards: t.Zone, wanted: Matcher | None) -> Selector:
    zone, whose = cards.zone, sides(cards.whose)
    if zone in ("field", "left", "center", "right", "item"):
        return selectors.OnField(place_bits((zone,)), whose, wanted)
    if zone in ("hand", "drop", "deck", "gauge", "buddy"):
        return selectors.InPile(PLACES[zone], whose, wanted)
    if zone == "soul" or zone == "flag":
        which = selectors.EVERY_SOUL if zone == "soul" else selectors.TOP_FLAGS
    elif zone == "under_flag" or zone == "first_flag":
        which = selectors.UNDER_FLAG if zone == "under_flag" else selectors.FIRST_FLAG
    else:
        assert_never(zone)
    whole = selectors.OfSide(which, whose)
    return whole if wanted is None else selectors.Only(whole, wanted)


def _reference(which: t.Reference) -> int:
    if which == "this" or which == "host":
        return selectors.THIS if which == "this" else selectors.HOST
    if which == "event" or which == "other":
        return selectors.EVENT if which == "event" else selectors.OTHER
    if which == "attackers" or which == "target":
        return selectors.ATTACKERS if which == "attackers" else selectors.TARGETS
    if which == "answered":
        return selectors.ANSWERED
    assert_never(which)


def _recalled_part(recall: t.Recall) -> int:
    if recall.part == "all":
        return selectors.NAMED
    if recall.part == "affected" or recall.part == "rest":
        return selectors.AFFECTED if recall.part == "affected" else selectors.REST
    assert_never(recall.part)


def matcher(node: t.Filter) -> Matcher:
    printed = traits(node)
    if printed is not None:
        return printed
    like = t.closed(node)
    if isinstance(like, t.Is):
        return filters.WithKeyword(KEYWORDS.get(like.key, 0))
    if isinstance(like, (t.AllOf, t.AnyOf)):
        # What is printed is asked first, and all in one.
        either, live = isinstance(like, t.AnyOf), [part for part in like.parts if traits(part) is None]
        fixed = tuple([part for part in like.parts if traits(part) is not None])
        parts: list[t.Filter] = [t.AnyOf(fixed) if either else t.AllOf(fixed), *live] if fixed else live
        found = matcher(parts[0])
        for part in parts[1:]:
            found = filters.Paired(found, matcher(part), either)
        return found
    if isinstance(like, t.Unlike):
        return filters.Unlike(matcher(like.filter))
    if isinstance(like, t.StatIs):
        return filters.WithStat(stat_code(like.stat), like.original, _outcomes(like.comparison), number(like.amount))
    if isinstance(like, t.State):
        return _state(like.state)
    if isinstance(like, t.Related):
        return filters.Related(_relation(like.relation), selector(like.cards), like.least)
    assert_never(like)


def _state(state: t.StateName) -> Matcher:
    if state == "in_battle":
        return filters.InRole(filters.FIGHTING)
    if state == "attacking" or state == "attacked":
        return filters.InRole(filters.ATTACKING if state == "attacking" else filters.ATTACKED)
    if state == "transformed":
        return filters.InForm(["transform", "impact transform"])
    if state == "ridden" or state == "stationed":
        return filters.InForm(["ride" if state == "ridden" else "station"])
    if state == "rested" or state == "standing":
        return filters.InState(filters.RESTED if state == "rested" else filters.STANDING)
    if state == "face_down" or state == "reversed":
        return filters.InState(filters.FACE_DOWN if state == "face_down" else filters.REVERSED)
    if state == "stopped" or state == "oppressing":
        return filters.InState(filters.STOPPED if state == "stopped" else filters.OPPRESSING)
    if state == "buddy":
        return filters.InState(filters.IS_BUDDY)
    assert_never(state)


def _relation(relation: t.Relation) -> int:
    if relation == "among" or relation == "holding":
        return filters.AMONG if relation == "among" else filters.HOLDING
    if relation == "same_name" or relation == "same_person":
        return filters.SAME_NAME if relation == "same_name" else filters.SAME_PERSON
    if relation == "battling" or relation == "in_front":
        return filters.BATTLING if relation == "battling" else filters.IN_FRONT
    if relation == "same_level":
        return filters.SAME_LEVEL
    assert_never(relation)


def number(node: t.Amount, enough: int = ALL) -> Number:
    """A count may stop at `enough`."""
    amount = t.closed(node)
    if isinstance(amount, t.Fixed):
        return amounts.Fixed(amount.value)
    if isinstance(amount, t.Count):
        cards = selector(amount.cards)
        if amount.different is not None:
            return amounts.Different(cards, DISTINCTIONS.index(amount.different), enough)
        zone = amount.cards.cards if isinstance(amount.cards, t.Only) else amount.cards
        whole = isinstance(zone, t.Zone) and zone.zone == "field"
        return amounts.Count(cards, cards if whole and isinstance(cards, selectors.OnField) else None, enough)
    if isinstance(amount, t.LifeOf):
        return amounts.LifeOf(sides(amount.who))
    if isinstance(amount, t.StatOf):
        return amounts.StatOf(selector(amount.cards), stat_code(amount.stat), amount.original, amount.greatest)
    if isinstance(amount, t.Sum):
        total = ZERO
        for part in amount.parts:
            total = number(part) if total is ZERO else amounts.Sum(total, number(part))
        return total
    if isinstance(amount, t.Scaled):
        return amounts.Scaled(number(amount.amount), amount.times, amount.per, None)
    if isinstance(amount, t.Capped):
        return amounts.Scaled(number(amount.amount), 1, 1, abs(amount.most))
    if isinstance(amount, t.Recalled):
        return amounts.Remembered(_remembered(amount))
    if isinstance(amount, t.TimesThisTurn):
        return amounts.Times(amount, is_personal(amount.event))
    assert_never(amount)


def _remembered(recalled: t.Recalled) -> int:
    if recalled.what == "event":
        return amounts.OF_EVENT
    if recalled.what == "paid" or recalled.what == "dealt":
        return amounts.PAID if recalled.what == "paid" else amounts.DEALT
    assert_never(recalled.what)


def test(node: t.Condition) -> Test:
    condition = t.closed(node)
    if isinstance(condition, t.Compare):
        right, outcomes = condition.right, _outcomes(condition.comparison)
        enough = ALL
        if isinstance(right, t.Fixed):
            enough = max(right.value if outcomes in (LESS, EQUAL | GREATER) else right.value + 1, 1)
        return conditions.Compare(number(condition.left, enough), outcomes, number(right))
    if isinstance(condition, t.InBattle):
        return conditions.InBattle(_battle_state(condition.state))
    if isinstance(condition, t.During):
        return conditions.During(sides(condition.whose), sum({PHASES[phase] for phase in condition.phases}))
    if isinstance(condition, (t.And, t.Or)):
        either = isinstance(condition, t.Or)
        if not condition.parts:
            return conditions.Compare(ZERO, LESS if either else EQUAL, ZERO)
        found = test(condition.parts[0])
        for part in condition.parts[1:]:
            found = conditions.Combined(found, test(part), either)
        return found
    if isinstance(condition, t.Not):
        return conditions.Not(test(condition.condition))
    assert_never(condition)


def _battle_state(state: t.BattleState) -> int:
    if state == "battle" or state == "attack":
        return conditions.ANY_BATTLE if state == "battle" else conditions.ATTACK
    if state == "link" or state == "alone":
        return conditions.LINK if state == "link" else conditions.ALONE
    if state == "you_attacked" or state == "opponent_attacked":
        return conditions.YOU_ATTACKED if state == "you_attacked" else conditions.OPPONENT_ATTACKED
    if state == "nullified":
        return conditions.NULLIFIED
    assert_never(state)

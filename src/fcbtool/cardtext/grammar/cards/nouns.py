"""Phrases that name cards, and what they mean to an effect, which picks, or to a condition, which counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal

from fcbtool.abilities import tree as t
from fcbtool.abilities.selectors import ON_FIELD
from fcbtool.cards.traits import trait
from fcbtool.cardtext.meaning.drafts import (
    Mention,
    Pronoun,
    SameCount,
    Unclear,
    all_of,
    among,
    any_of,
    joined,
    nodes,
    only,
    some,
)

MONSTER: Final = trait("type", "monster")
ITEMS: Final = (trait("type", "item"), trait("attribute", "Weapon"))  # a fighter has only one
ANOTHER: Final = t.Unlike(among(t.THIS))
HOLDING_THIS: Final = t.Related("holding", t.THIS)
ZERO: Final = t.Fixed(0)
MANY: Final = t.Fixed(t.ANY_NUMBER)


@dataclass(frozen=True)
class Spot:
    """A zone; `whose` is None where the text says only "the"."""

    zone: t.ZoneName
    whose: t.Who | None = None
    also: bool = field(default=False, compare=False)  # "and", not "or", joins it to the others


Place = tuple[Spot | t.Cards, ...]
FIELD: Final[Place] = (Spot("field"),)
PICKED_FROM: Final[Place] = (Pronoun("picked from"),)  # the cards looked at, of which some were just taken


@dataclass(frozen=True)
class Quantity:
    word: Literal["a", "bare", "all", "the", "no", "exactly", "number"]
    least: t.Amount = t.ONE
    most: t.Amount = t.ONE
    in_all: bool = field(default=False, compare=False)  # "a total of", which also counts the nouns after an "and"


@dataclass(frozen=True)
class Kind:
    """What a noun's head says: any of `filters` or, if `each`, one card for each."""

    filters: tuple[t.Filter, ...]
    each: bool = False
    plural: bool = False


@dataclass(frozen=True)
class Noun:
    quantity: Quantity = Quantity("bare")
    kind: Kind = Kind((t.AllOf(()),))
    filters: tuple[t.Filter, ...] = ()
    place: Place = ()
    owner: t.Who | None = None
    different: bool = False
    total_level: int | None = None
    levels: Literal["different", "same"] | None = None
    people: bool = False  # each is another person
    random: bool = False
    known: t.Cards | None = None  # for "this card" or "it", which need no place

    @property
    def several(self) -> bool:
        if self.known is not None:
            return False
        word = self.quantity.word
        return word == "all" or self.quantity.most != t.ONE or (word in ("bare", "the") and self.kind.plural)

    @property
    def limits_a_choice(self) -> bool:
        return self.random or self.people or self.total_level is not None or self.levels is not None

    @property
    def filter(self) -> t.Filter:
        return all_of([any_of(self.kind.filters), *self.filters])


@dataclass(frozen=True)
class Group:
    """Nouns joined by "and" or, if `either`, by "or"."""

    nouns: tuple[Noun, ...]
    either: bool = False


# A word before or after the noun is a filter, or some of the noun's fields.
Detail = t.Filter | Kind | dict[str, Any] | tuple[Any, ...]


def detailed(noun: Noun, details: Sequence[Detail | None]) -> Noun:
    for detail in details:
        if isinstance(detail, tuple):
            noun = detailed(noun, detail)
        elif isinstance(detail, Kind):
            if not noun.kind.plural or noun.kind.each or noun.quantity.word != "bare":
                raise Unclear("it is unclear whether one card is meant, or one for each name")
            each = tuple(all_of([any_of(noun.kind.filters), one]) for one in detail.filters)
            noun = replace(noun, kind=Kind(each, each=True))
        elif isinstance(detail, t.Filter):
            noun = replace(noun, filters=(*noun.filters, detail))
        elif detail:
            if "place" in detail and noun.place:
                detail = {"filters": (*noun.filters, among(located(detail["place"], noun.owner)))}
            elif "owner" in detail and noun.owner not in (None, detail["owner"]):
                raise Unclear("it is unclear whose cards are meant")
            noun = replace(noun, **detail)
    return noun


def known(cards: t.Cards) -> Noun:
    return Noun(known=cards)


def group(nouns: Sequence[Noun], either: bool) -> Group:
    """In "a monster or an item on your field", the last place holds for all."""
    shared: list[Noun] = []
    place: Place = ()
    for noun in reversed(nouns):
        placeless = not noun.place and noun.owner is None and noun.known is None
        place = noun.place or place
        shared.append(replace(noun, place=place) if placeless else noun)
    return Group(tuple(reversed(shared)), either)


def owned_by(nouns: Group, owner: t.Who) -> Group:
    if any(noun.owner not in (None, owner) for noun in nouns.nouns):
        raise Unclear("it is unclear whose cards are meant")
    return replace(nouns, nouns=tuple(replace(noun, owner=owner) for noun in nouns.nouns))


def located(place: Place, owner: t.Who | None = None) -> t.Cards:
    parts: list[t.Cards] = []
    for spot in place:
        if isinstance(spot, t.Cards):
            parts.append(spot)
            continue
        if owner and spot.whose not in (None, owner):
            raise Unclear("it is unclear whose cards are meant")
        whose = spot.whose or owner or ("each" if spot.zone in ON_FIELD else "you")
        parts.append(t.Zone(spot.zone, whose))
    return joined(parts)


def _pool(noun: Noun, default: Place) -> t.Cards:
    """Every card that fits."""
    if noun.known is not None:
        if not noun.place:
            return only(noun.known, *noun.filters)
        place = located(noun.place, "you" if noun.known == t.THIS else None)
        return only(noun.known, among(_unpicked(place)), *noun.filters)
    if HOLDING_THIS in noun.filters:
        if noun.owner == "opponent" or noun.place not in ((), FIELD, (Spot("field", "you"),)):
            return only(located(noun.place or FIELD, noun.owner), noun.filter)
        return only(t.Ref("host"), any_of(noun.kind.filters), *[one for one in noun.filters if one != HOLDING_THIS])
    fighting = any(isinstance(one, t.State) and one.state not in ("buddy", "face_down") for one in noun.filters)
    if default == PICKED_FROM and (fighting or noun.owner):
        default = ()
    place_ = noun.place or default or (FIELD if fighting or noun.owner else ())
    if not place_:
        raise Unclear("the text does not say where these cards are")
    return only(located(place_, noun.owner), noun.filter)


def pool(nouns: Group, default: Place = FIELD) -> t.Cards:
    """The cards that an event or an amount looks at, where "a" and "all" are the same."""
    for noun in nouns.nouns:
        counted = noun.quantity.least != t.ONE or noun.quantity.most not in (t.ONE, MANY)
        if noun.quantity.word in ("no", "exactly") or counted or noun.different or noun.limits_a_choice:
            raise Unclear("a number of cards has no meaning here")
    return _union([_unpicked(_pool(noun, default)) for noun in nouns.nouns])


def _union(pools: list[t.Cards]) -> t.Cards:
    narrowed = [cards for cards in pools if isinstance(cards, t.Only)]
    if len(narrowed) == len(pools) > 1 and len({cards.cards for cards in narrowed}) == 1:
        return t.Only(narrowed[0].cards, any_of([cards.filter for cards in narrowed]))
    return joined(pools)


def _unpicked(cards: t.Cards) -> t.Cards:
    """To a condition, "the soul of a monster" is that of any."""
    if isinstance(cards, Mention):
        return _unpicked(cards.cards)
    if isinstance(cards, t.Pick):
        if cards.least != t.ONE or cards.most != t.ONE:
            raise Unclear("a number of cards has no meaning here")
        return _unpicked(cards.among)
    if isinstance(cards, t.SoulOf):
        return t.SoulOf(_unpicked(cards.cards))
    if isinstance(cards, t.Only):
        wanted = cards.filter
        if isinstance(wanted, t.Related):
            wanted = replace(wanted, cards=_unpicked(wanted.cards))
        return t.Only(_unpicked(cards.cards), wanted)
    return joined([_unpicked(part) for part in cards.parts]) if isinstance(cards, t.Joined) else cards


def target(nouns: Group, default: Place = (), changed: bool = False) -> t.Cards:
    """The cards that an effect works on. Where they are `changed`, "《Drake》 on your field get" means them all."""
    if changed:
        nouns = replace(nouns, nouns=tuple(_all_if_bare(noun) for noun in nouns.nouns))
    first = nouns.nouns[0]
    if len(nouns.nouns) == 1:
        cards = _picked(first, default)
        plural = first.several or isinstance(cards, t.Joined)
        return cards if first.known is not None else Mention(cards, plural, first.quantity.word in ("bare", "the"))
    if not nouns.either and not first.quantity.in_all:
        return Mention(joined([_picked(noun, default) for noun in nouns.nouns]), plural=True)
    # "Up to one A or up to one B", "up to two A or B" and "a total of two A and B" are one choice.
    if any(noun.limits_a_choice or noun.different for noun in nouns.nouns[1:]) or first.levels:
        raise Unclear('it is unclear how many cards "or" offers')
    others = [noun for noun in nouns.nouns[1:] if noun.kind.each or not _adds_no_number(noun, first)]
    if any(noun.several or noun.quantity.least != t.ONE or noun.kind.each for noun in others):
        raise Unclear('it is unclear how many cards "or" offers')
    if first.quantity.most != t.ONE and any(noun.quantity.word == "a" for noun in nouns.nouns[1:]):
        raise Unclear('it is unclear how many cards "or" offers')
    among_all = _union([_pool(noun, default) for noun in nouns.nouns])
    return Mention(_pick(among_all, first, always=True), first.several)


def _adds_no_number(noun: Noun, first: Noun) -> bool:
    if first.quantity.word != "number":
        return False
    return noun.quantity.word == "bare" or (noun.quantity == first.quantity and not first.several)


def _all_if_bare(noun: Noun) -> Noun:
    traits = all(
        isinstance(one, t.Is) and one.trait in ("attribute", "world", "person", "keyword") for one in noun.kind.filters
    )
    traits = traits or noun.kind.filters == (t.State("buddy"),)
    bare = noun.quantity.word in ("bare", "the") and traits and noun.place and noun.known is None
    return replace(noun, quantity=Quantity("all")) if bare else noun


def _is_in_each(noun: Noun) -> bool:
    return any(isinstance(spot, Spot) and spot.also for spot in noun.place)


def _picked(noun: Noun, default: Place) -> t.Cards:
    if noun.known is not None:
        return _pool(noun, default)
    if noun.kind.each and noun.quantity.word not in ("all", "the") and not noun.several:
        return joined([_picked(replace(noun, kind=Kind((one,))), default) for one in noun.kind.filters])
    both_sides = any(isinstance(spot, Spot) and spot.whose == "each" for spot in noun.place)
    counted = noun.quantity.word in ("a", "number", "exactly")
    if (_is_in_each(noun) and not noun.several) or (both_sides and counted):
        raise Unclear("it is unclear whether one card is meant, or one from each place")
    return _pick(_pool(noun, default), noun)


def _pick(cards: t.Cards, noun: Noun, always: bool = False) -> t.Cards:
    word = noun.quantity.word
    if word == "no":
        raise Unclear("an effect needs cards to work on")
    if word == "all" or (word in ("the", "bare") and not always and not _needs_a_pick(cards, noun)):
        if noun.different or noun.limits_a_choice:
            raise Unclear("only a choice of cards can be limited so")
        return cards
    return t.Pick(
        cards,
        noun.quantity.least,
        noun.quantity.most,
        "random" if noun.random else "you",
        noun.different,
        noun.total_level,
        noun.levels,
        noun.people,
    )


def _needs_a_pick(cards: t.Cards, noun: Noun) -> bool:
    """Without "a" or "all", a plural on the field means all such cards, and a singular one of them."""
    base = cards.cards if isinstance(cards, t.Only) else cards
    zones = base.parts if isinstance(base, t.Joined) else (base,)
    if any(isinstance(zone, t.Zone) and zone.zone not in ON_FIELD for zone in zones) or isinstance(base, t.SoulOf):
        if noun.kind.plural and noun.quantity.word == "bare":
            raise Unclear("the text does not say how many")
        return not noun.kind.plural
    single = all(isinstance(zone, t.Zone) and zone.zone != "field" for zone in zones) and len(zones) == 1
    return not (noun.kind.plural or single or isinstance(base, t.Ref))


def exists(nouns: Group, default: Place = ()) -> t.Condition:
    """The condition that there are such cards, and as many as the text says."""
    parts = [part for noun in nouns.nouns for part in _counted(noun, default)]
    if len(parts) == 1:
        return parts[0]
    if nouns.either and any(noun.quantity.word == "no" for noun in nouns.nouns):
        raise Unclear('it is unclear how far "no" reaches')
    return t.Or(tuple(parts)) if nouns.either else t.And(tuple(parts))


def _counted(noun: Noun, default: Place) -> list[t.Condition]:
    quantity = noun.quantity
    if noun.limits_a_choice:
        raise Unclear("only a choice of cards can be limited so")
    if noun.kind.each and quantity.word in ("a", "bare"):
        return [t.And(tuple(_counted(replace(noun, kind=Kind((one,))), default)[0] for one in noun.kind.filters))]
    if _is_in_each(noun) and quantity.word in ("a", "bare"):
        places = [(replace(spot, also=False),) for spot in noun.place if isinstance(spot, Spot)]
        return [t.And(tuple(_counted(replace(noun, place=place), default)[0] for place in places))]
    if (host := _one_host(noun)) and (quantity.least, quantity.word) not in (
        (t.ONE, "a"),
        (t.ONE, "bare"),
        (t.ONE, "number"),
    ):
        if noun.filter != t.AllOf(()) or noun.different:
            raise Unclear("the engine cannot count such cards in each soul apart")
        bound = bounded(t.ONE, quantity)
        return [some(Mention(only(host, t.StatIs("soul", bound.comparison, bound.right))))]
    different: Literal["name"] | None = "name" if noun.different else None
    count: t.Amount
    if not (noun.place or default or noun.known is not None) and quantity.word == "number":
        count = SameCount(noun.filter, different)
    else:
        cards = _unpicked(_pool(noun, default or FIELD))
        count = t.Count(cards if noun.known is not None else Mention(cards, noun.several), different)
    if quantity.word == "all":
        raise Unclear('"all" has no meaning in a condition')
    return [bounded(count, quantity)]


def _one_host(noun: Noun) -> t.Cards | None:
    """The cards meant by "in the soul of a monster", if there can be several, whose souls must not be added up."""
    souls = noun.place[0] if len(noun.place) == 1 else None
    if not (isinstance(souls, t.SoulOf) and isinstance(souls.cards, Mention) and isinstance(souls.cards.cards, t.Pick)):
        return None
    hosts = _unpicked(souls.cards)
    return None if any(node in ITEMS or node == t.Zone("item", "you") for node in nodes(hosts)) else hosts


def bounded(amount: t.Amount, quantity: Quantity) -> t.Compare:
    """ "Two cards" is at least two, as with "if you have two items equipped"."""
    if quantity.word == "no":
        return t.Compare(amount, "==", ZERO)
    if quantity.word == "exactly":
        return t.Compare(amount, "==", quantity.least)
    if (quantity.least, quantity.most) == (ZERO, MANY):
        raise Unclear("a number of cards has no meaning here")
    if quantity.least == ZERO:
        return t.Compare(amount, "<=", quantity.most)
    return t.Compare(amount, ">=", quantity.least)


def description(nouns: Group) -> t.Filter:
    """What the cards are like, where the text must not say whose, where or how many."""
    for noun in nouns.nouns:
        counted = noun.quantity.word in ("no", "exactly", "number") and noun.quantity.least != t.ONE
        if noun.place or noun.owner or noun.different or noun.limits_a_choice or counted or noun.quantity.word == "no":
            raise Unclear("only a kind of card can stand here")
    return any_of([noun.filter if noun.known is None else among(noun.known) for noun in nouns.nouns])


def pronoun(role: str, kind: Kind | None = None, plural: bool = False) -> Noun:
    like = () if kind is None else tuple(one for one in kind.filters if one != t.AllOf(()))
    return known(Pronoun(role, like, plural or (kind is not None and kind.plural)))

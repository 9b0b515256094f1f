"""Phrases that name cards: "up to two size 1 《Drake》 monsters from your drop zone"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar import nouns as n
from fcbtool.cardtext.grammar.nouns import Detail, Group, Kind, Noun, Place, Quantity, Spot, detailed
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Declared, Mention, Pronoun, Unclear, all_of, any_of, only

ANY: Final = t.AllOf(())
_AREAS: Final = ("left", "center", "right")
_NO_MONSTERS: Final = (trait("type", "item"), trait("type", "spell"))


def _angled(name: str) -> t.Filter:
    if name.lower().endswith(" world") or name.lower() == "generic":
        return trait("world", name)
    return t.AnyOf((trait("world", name), trait("attribute", name)))


def _list(first: Kind, middle: list[Kind], word: str | None, last: Kind | None) -> Kind:
    kinds = [first, *middle, *([last] if last else [])]
    if any(kind.each for kind in kinds) and len(kinds) > 1:
        raise Unclear('"and" and "or" are mixed')
    return Kind(tuple(one for kind in kinds for one in kind.filters), word == "and", kinds[-1].plural)


def _crossed(traits: Kind, types: Kind | None) -> Kind:
    if types is None:
        return traits
    if types.each:
        return replace(types, filters=tuple(all_of([any_of(traits.filters), one]) for one in types.filters))
    if traits.each:
        return Kind(tuple(all_of([one, any_of(types.filters)]) for one in traits.filters), True, types.plural)
    return Kind((all_of([any_of(traits.filters), any_of(types.filters)]),), False, types.plural)


def _described(before: list[Detail], kind: Kind) -> Noun:
    """In "a size 2 or less monster or item", only the monster has a size."""
    levels = [one for one in before if isinstance(one, t.StatIs) and one.stat == "level"]
    if levels and any(one in _NO_MONSTERS for one in kind.filters):
        sized = [one if one in _NO_MONSTERS else all_of([one, *levels]) for one in kind.filters]
        kind, before = replace(kind, filters=tuple(sized)), [one for one in before if one not in levels]
    return detailed(Noun(kind=kind), before)


def _noun(quantity: Quantity | None, owner: t.Who | None, noun: Noun, *after: Any) -> Noun:
    early, place, late = after
    noun = replace(noun, quantity=quantity or noun.quantity)
    return detailed(noun, [owner and {"owner": owner}, *early, place and {"place": place}, *late])


def _souls(quantity: Quantity | None, plural: str, host: Group) -> Noun:
    kind = Kind((ANY,), plural=plural == "souls")
    return Noun(quantity or Quantity("bare"), kind, place=(t.SoulOf(n.target(host, n.FIELD)),))


def holding(many: Quantity | None, noun: Noun) -> t.Filter:
    """Of a card with such souls."""
    many = many or Quantity("a")
    if noun.filter == ANY and not noun.different:
        return _souls_held(many)
    least = many.least.value if isinstance(many.least, t.Fixed) else 0
    if noun.place or noun.different or many.word in ("exactly", "all") or not least or (noun.kind.each and least > 1):
        raise Unclear("the engine cannot count such cards in each soul apart")
    kinds = noun.kind.filters if noun.kind.each else [any_of(noun.kind.filters)]
    held = all_of(t.Related("holding", only(t.Zone("soul", "each"), one, *noun.filters), least) for one in kinds)
    return t.Unlike(held) if many.word == "no" else held


def _one_each(many: Quantity, noun: Noun, details: list[Detail], place: Place | None) -> Noun:
    if not noun.kind.each or many.most != t.ONE:
        raise Unclear('it is unclear what "each" is of')
    return _noun(many, None, noun, details, place, [])


def _both_or_either() -> t.Filter:
    raise Unclear('it is unclear whether a card needs both; write "both", or "or"')


def _some_of(many: Quantity, among: Place | Noun, details: list[Detail]) -> Noun:
    return detailed(_one_of(many, among) if isinstance(among, Noun) else Noun(many, place=among), details)


def _top(whose: t.Who | None, count: t.Amount, end: str = "top", up_to: bool = False) -> Noun:
    return n.known(Mention(t.Top(whose or "you", count, end == "bottom", up_to), count != t.ONE or whose == "each"))


def _spots(first: tuple[Any, ...], others: list[tuple[Any, ...]], word: str = "") -> Place:
    """In "your hand or deck", the owner carries on."""
    spots: list[Spot] = []
    for whose, zone in [first, *others]:
        spots.append(Spot(zone, spots[-1].whose if spots and whose is None else whose, word == "and"))
    return tuple(spots)


def _areas_of(areas: Place, whose: t.Who | None) -> Place:
    return tuple(replace(spot, whose=whose or spot.whose) for spot in areas if isinstance(spot, Spot))


def _stat(stat: t.Stat, bound: tuple[t.Comparison, t.Amount], original: str = "") -> t.Filter:
    return t.StatIs(stat, bound[0], bound[1], bool(original))


def _souls_held(quantity: Quantity) -> t.Filter:
    bound = n.bounded(t.ONE, quantity)
    return t.StatIs("soul", bound.comparison, bound.right)


def _names(kind: Any, names: list[str]) -> t.Filter:
    return any_of([trait(kind, name) for name in names])


def _each_level(first: Quantity, low: int, second: Quantity | None, high: int, noun: Noun) -> Group:
    if second and first.least == n.ZERO:
        second = _number(0, 1) if second.word == "a" else replace(second, least=n.ZERO)  # "up to" holds for both
    picks = ((first, low), (second or first, high))
    sized = [replace(noun, quantity=many, kind=replace(noun.kind, plural=False)) for many, _ in picks]
    levels = [t.StatIs("level", "==", t.Fixed(level)) for _, level in picks]
    return Group(tuple(detailed(one, [level]) for one, level in zip(sized, levels, strict=True)))


def _one_of(quantity: Quantity, noun: Noun) -> Noun:
    if noun.known is None:
        return replace(noun, quantity=quantity)
    return Noun(quantity, place=(n.pool(Group((noun,))),))


def _number(least: int, most: int) -> Quantity:
    return Quantity("number", t.Fixed(least), t.Fixed(most))


def _possessed(word: str) -> Kind:
    return Kind((ANY if word == "card's" else trait("type", word.removesuffix("'s")),))


def _or_one(count: int | None) -> int:
    return 1 if count is None else count


_DONE: Final = "chosen|revealed|discarded|dropped|destroyed|returned|called|nullified"

TABLE: Final[Table] = {
    "Number": {"NUMBER": same, "one": 1},
    "Whose": {
        "your opponent's / opponent &monster~|card~ / (a|the)? opponent's / their": "opponent",
        "you|your and your opponent's / each|both fighter's": "each",
        "your !opponent's own? / you &deck": "you",
    },
    "Zone": {
        "$field|left|center|right|hand|deck|gauge (area~ / position)?": same,
        "decks": "deck",
        "hands": "hand",
        "fields": "field",
        "drop (zone~ / !a|this|one|NUMBER|up|all|the|it|them|that|any)": "drop",
        "buddy zone|area": "buddy",
    },
    "Spot": {"(Whose / the)? Zone": lambda whose, zone: (whose, zone)},
    "Spots": {
        "the? Areas of|on Whose field": _areas_of,
        "Spot (, Spot)* ,? $or|and (in|on|from)? Spot !(card~ / monster~)": lambda first, middle, word, last: _spots(
            first, [*middle, last], word
        ),
        "Spot": lambda spot: _spots(spot, []),
    },
    "Areas": {
        "$left|center|right (,? $or|and? the? $left|center|right)*": lambda first, others: tuple(
            Spot(area, None, any(word == "and" for word, _ in others)) for area in [first, *[one for _, one in others]]
        )
    },
    "Soul": {
        "_This's soul~": t.SoulOf(t.THIS),
        "its|their soul~": t.SoulOf(Pronoun("its")),
        "Possessor soul~": lambda noun: t.SoulOf(n.target(Group((noun,)), n.FIELD)),
        "the|a soul~ of Either": lambda host: t.SoulOf(n.target(host, n.FIELD)),
    },
    "Place": {
        "in|from|on Soul (,? or (in|from|on)? Spots !_Verb)?": lambda soul, spots: (soul, *(spots or ())),
        "(from among? / among) (them / Those)": lambda those: (
            Pronoun("that", plural=True) if those is None else those.known,
        ),
        "from it": (Pronoun("that", plural=True),),  # a hand that was looked at
        "in|from|on either? Spots (,? or (in|from)? Soul)?": lambda spots, soul: (*spots, soul) if soul else spots,
        "from the|a|your? soul !of": (Spot("soul", "you"),),
    },
    "_This": {"this card~|monster|item|spell|impact": None},
    "_This's": {"this card's|monster's|item's|cards": None},
    "_Name": {"in its|their|the card? name~": None},
    "_Attribute": {"in|as its|their attribute~": None},
    # What follows a subject, so that "and a monster gets" is not taken for one more noun of a list.
    "_Verb": {
        "is|are|get~|gain~|has|have|can|cannot|may|would|enters|attacks|become~|remain~|were|was|does|do|deals": None
    },
    "Type": {
        "impact $monster~ $card~?": lambda word, _: Kind((trait("type", "impact monster"),), plural=word[-1] == "s"),
        "!(impact transform) $monster~|item~|spell~|impact~ $card~?": lambda word, card: Kind(
            (trait("type", word.removesuffix("s")),), plural=(card or word)[-1] == "s"
        ),
        "$card~": lambda word: Kind((ANY,), plural=word == "cards"),
    },
    "Types": {"Type (, Type / or Type &or)* ,? $or|and Type !is|would": _list, "Type": same},
    "Trait": {
        "ATTRIBUTE": lambda name: trait("attribute", name),
        "WORLD": _angled,
        "QUOTE attribute": lambda name: trait("attribute_part", name),
        "QUOTE &((or QUOTE)* monster~|item~|spell~ !card's)": lambda name: t.AnyOf(
            (trait("name", name), trait("attribute", name))
        ),
        "PERSON": lambda name: trait("person", name),
        "omni lord": trait("keyword", "omni lord"),
    },
    "TraitKind": {
        "&WORLD Trait &ATTRIBUTE Trait": lambda world, attribute: Kind((all_of([world, attribute]),)),
        "Trait": lambda one: Kind((one,)),
    },
    "Traits": {"TraitKind (, TraitKind / or TraitKind &or)* ,? $or|and TraitKind": _list, "TraitKind": same},
    "NameKind": {"(card~ named)? QUOTE": lambda name: Kind((trait("name", name),))},
    "Head": {
        "Traits buddy Types": lambda traits, types: _crossed(_crossed(traits, Kind((t.State("buddy"),))), types),
        "Traits Types?": _crossed,
        "NameKind (, NameKind / or NameKind &or)* ,? $or|and NameKind": _list,
        "NameKind": same,
        "Types": same,
        "buddy": Kind((t.State("buddy"),)),
    },
    "Stat": {"$level|power|atk|defense": same},
    "Bound": {
        "Number or|and less": lambda value: ("<=", t.Fixed(value)),
        "Number or|and more": lambda value: (">=", t.Fixed(value)),
        "Comparison Amount": lambda sign, amount: (sign, amount),
        "exactly? Number": lambda value: ("==", t.Fixed(value)),
    },
    "Comparison": {
        "less than or equal to / equal to or less than / at most": "<=",
        "more than or equal to / equal to or more than / at least": ">=",
        "less than": "<",
        "more than": ">",
        "equal to": "==",
    },
    "Measure": {
        "Stat originally Bound": lambda stat, bound: _stat(stat, bound, "originally"),
        "Stat Number or Number !(or less|more / life|gauge)": lambda stat, one, two: t.AnyOf(
            tuple(t.StatIs(stat, "==", t.Fixed(value)) for value in (one, two))
        ),
        "$originally|original? Stat of? Bound": lambda original, stat, bound: _stat(stat, bound, original),
        "Number Stat or $less|more": lambda value, stat, way: t.StatIs(
            stat, "<=" if way == "less" else ">=", t.Fixed(value)
        ),
        "$originally? Bound Stat !Number (or Stat)*": lambda original, bound, stat, others: any_of(
            [_stat(one, bound, original) for one in [stat, *others]]
        ),
    },
    "Before": {
        "Measure": same,
        "other": n.ANOTHER,
        "different": {"different": True},
        "non Trait": t.Unlike,
        "non impact &monster~": t.Unlike(trait("type", "impact monster")),
        "non $monster|item|spell|impact": lambda kind: t.Unlike(trait("type", kind)),
        "attacking": t.State("attacking"),
        "attacked": t.State("attacked"),
        "stand|standing": t.State("standing"),
        "rest|rested": t.State("rested"),
        "facedown": t.State("face_down"),
        "buddy &Head": t.State("buddy"),
        "equipped": {"place": (Spot("item"),)},
        "enemy|opposing": {"owner": "opponent"},
        "friendly|allied": {"owner": "you"},
        "random": {"random": True},
        "target": {},
        "Areas &Head": lambda areas: {"place": areas},
        "set &Trait": trait("keyword", "set"),
    },
    "Quotes": {"either? QUOTE (,? or? QUOTE)*": lambda first, others: [first, *others]},
    "Having": {
        "PERSON _Name": lambda name: trait("person", name),
        "Quotes _Name": lambda names: _names("name_part", names),
        "Quotes _Attribute": lambda names: _names("attribute_part", names),
        "Quotes !in|attribute": lambda names: _names("title", names),
        "shadow dive": trait("title", "Shadow Dive"),
        "this card is? in its|their soul~": n.HOLDING_THIS,
        "Quantity? Described After* in its|their soul~": lambda many, noun, details: holding(
            many, detailed(noun, details)
        ),
        "Quantity? facedown soul~": lambda many: holding(many, Noun(filters=(t.State("face_down"),))),
        "Quantity? Traits soul~": lambda many, kind: holding(many, Noun(kind=kind)),
        "Quantity? soul~ with Having": lambda many, wanted: holding(many, Noun(filters=(wanted,))),
        "!both &(TraitKind and TraitKind !in|as) Traits": lambda _: _both_or_either(),
        "both? Traits _Attribute?": lambda traits: all_of(traits.filters) if traits.each else any_of(traits.filters),
        "KeywordName (or KeywordName)*": lambda first, others: _names("keyword", [first, *others]),
        "Number soul~ or more": lambda count: t.StatIs("soul", ">=", t.Fixed(count)),
        "Quantity? (card~ in its|their soul~ / soul~)": lambda many: _souls_held(many or Quantity("a")),
        "the same card? name as|of Compared": lambda other: t.Related("same_name", n.pool(other)),
        "the same level as Compared": lambda other: t.Related("same_level", n.pool(other)),
        "a different card? name from|than Compared": lambda other: t.Unlike(t.Related("same_name", n.pool(other))),
        "the same $power|atk|defense as Compared": lambda stat, other: t.StatIs(
            stat, "==", t.StatOf(n.pool(other), stat)
        ),
        "a? Measure (or Measure !Head)*": lambda first, others: any_of([first, *others]),
        "$power|defense &Place": lambda stat: t.StatIs(stat, ">=", n.ZERO),
    },
    # In "of the same size as that monster from your deck", the place is not that monster's.
    "Compared": {"Known": lambda noun: Group((noun,)), "Single": same},
    "After": {
        "with QUOTE (, QUOTE)* ,? and QUOTE in their card? names": lambda first, middle, last: Kind(
            tuple(trait("name_part", name) for name in [first, *middle, last]), each=True
        ),
        "(and? with / and) different card? name~ !(from|than that|the|this|it)": {"different": True},
        "of the same level as Compared": lambda other: t.Related("same_level", n.pool(other)),
        "of the declared card? type": Declared(),
        "in total": {},
        "with different levels": {"levels": "different"},
        "of the same level !as": {"levels": "same"},
        "in stopped time": t.State("stopped"),
        "on (your|a) oppressed area~": (t.State("oppressing"), {"place": (Spot("field", "you"),)}),
        "set &(on Spots)": trait("keyword", "set"),
        "at State": same,
        "(that is|are)? not State": t.Unlike,
        "(in / that is|are) Equipped": same,
        "with a total level of? Number or less": lambda total: {"total_level": total},
        "(with / that has|have) Having (and (with Having / Having &(Place"
        " / _Pause / attacks|attacked|equipped / is !the)))*": lambda first, others: (
            first,
            *others,
        ),
        "without Having": t.Unlike,
        "(other than / except for?) _This": n.ANOTHER,
        "(,? other than / except for?) a? Head": lambda kind: t.Unlike(any_of(kind.filters)),
        "(other than / except for?) Measure Head": lambda measure, kind: t.Unlike(_described([measure], kind).filter),
        "that is|are not a? Head": lambda kind: t.Unlike(any_of(kind.filters)),
        "that is|are not a? Measure !Head": t.Unlike,
        "named QUOTE": lambda name: trait("name", name),
        "(that is|are)? in battle with !(QUOTE in) Single / battling Single": lambda other: t.Related(
            "battling", n.pool(other)
        ),
        "(that is|are)? in the? battle": t.State("in_battle"),
        "that is|are State": same,
        "in the link? attack / that attacked": t.State("attacking"),
        "under attack / being attacked": t.State("attacked"),
        "_This attacks": all_of([t.State("attacked"), t.Related("battling", t.THIS)]),
        "in front of Single": lambda other: t.Related("in_front", n.pool(other)),
        "equipped": {"place": (Spot("item"),)},
        "that? you (have? equipped / are equipped with)": {"place": (Spot("item", "you"),)},
        "you control": {"owner": "you"},
        "your opponent controls / they control": {"owner": "opponent"},
        "that? you are? Equipped (or Equipped)* (on your field)?": lambda how, others: (
            any_of([how, *others]),
            {"place": (Spot("item", "you"),)},
        ),
    },
    "Equipped": {
        "transform|transformed into|as?": t.State("transformed"),
        "ride|riding (on !your|the)?": t.State("ridden"),
        "station|stationed at|on?": t.State("stationed"),
        "impact transform into?": all_of([t.State("transformed"), trait("keyword", "impact transform")]),
    },
    "Quantity": {
        "more than Number": lambda least: _number(least + 1, t.ANY_NUMBER),
        "less than Number": lambda most: _number(0, most - 1),
        "(a total of)? up to (a total of / a additional)? Number / at most Number": lambda most: _number(0, most),
        "(a total of)? (Number or more / at least Number)": lambda least: _number(least, t.ANY_NUMBER),
        "(a total of)? Number or less": lambda most: _number(0, most),
        "exactly|only Number": lambda count: Quantity("exactly", t.Fixed(count), t.Fixed(count)),
        "any number of? / any &(cards from among)": _number(0, t.ANY_NUMBER),
        "one": Quantity("a"),
        "(a total of)? NUMBER": lambda count: _number(count, count),
        "all of? the? / each of? / every / both &(Head)": Quantity("all"),
        "no": Quantity("no"),
        "a|any": Quantity("a"),
    },
    "Described": {
        # In "a size 2 《Drake》 or 《Drake》 item", the item is a noun of its own.
        "&level Measure TraitKind &(or TraitKind item~|spell~)": lambda level, kind: _described([level], kind),
        "Before* Head": _described,
        "Measure &Place": lambda measure: Noun(filters=(measure,)),
    },
    "Those": {
        "those $chosen|revealed|called? Head": lambda role, kind: n.pronoun(role or "that", kind, plural=True),
        f"the|that ${_DONE} Head": n.pronoun,
        f"the Head (that was|were / you)? ${_DONE} _ThisWay?": lambda kind, role: n.pronoun(role, kind),
        "all? the? Head (that was|were|is / you)? put _IntoDrop? _ThisWay? &were|are": lambda kind: n.pronoun(
            "put", kind, plural=True
        ),
        "all chosen Head": lambda kind: n.pronoun("chosen", kind, plural=True),
        "the Head (that was|were|is / you)? put _IntoDrop? _ThisWay?": lambda kind: n.pronoun("put", kind),
    },
    "_ThisWay": {
        "(from your hand / into|to (the|your)? drop zone)? (this way / by|with this effect|ability"
        " / by|for (this card's / the) call|cast|equip cost (of this card)?)": None,
        "from your hand": None,
    },
    "Possessor": {
        "your buddy monster's": Noun(Quantity("a"), Kind((n.MONSTER,)), (t.State("buddy"),), owner="you"),
        "that|the $card's|monster's|item's": lambda word: n.pronoun("that", _possessed(word)),
        f"the ${_DONE} $card's|monster's|item's": lambda role, word: n.pronoun(role, _possessed(word)),
        "Whose $left|center|right monster's": lambda whose, area: n.known(only(t.Zone(area, whose), n.MONSTER)),
        "that|the attacking card's|monster's|cards": n.known(t.Ref("attackers")),
        "that|the attacked card's|monster's": n.known(t.Ref("target")),
    },
    "Known": {
        "this facedown card": Noun(known=t.THIS, filters=(t.State("face_down"),)),
        "this attacking card / _This / this"
        " !turn|battle|ability|damage|effect|way|hand|card's|monster's|item's|game|one|is": n.known(t.THIS),
        "this hand card": Noun(known=t.THIS, place=(Spot("hand"),)),
        "it": n.pronoun("it"),
        "them|they": n.pronoun("that", plural=True),
        "the rest (of the? cards / of them)?": n.pronoun("rest", plural=True),
        "that|the attacking monster": Noun(Quantity("a"), Kind((n.MONSTER,)), (t.State("attacking"),)),
        "the|those attacking monsters": n.known(only(t.Ref("attackers"), n.MONSTER)),
        "that|the attacking card~": n.known(t.Ref("attackers")),
        "that|the attacked monster~|card~": n.known(t.Ref("target")),
        "the Head that entered Spots": lambda kind, _: n.pronoun("entered", kind),
        "Those": same,
        "the Head (that stand|stood / stand &is)": lambda kind: n.pronoun("stood", kind),
        "that Head (in battle / being attacked)?": lambda kind: n.pronoun("that", kind),
        "the Head !After !Place": lambda kind: n.pronoun("that", kind),
    },
    "Deck": {"(Whose / the) deck~": same},
    "Noun": {
        "the? $top|bottom Number? card~ of|from? Deck": lambda end, count, whose: _top(
            whose, t.Fixed(_or_one(count)), end
        ),
        "up to the top Number? card~ of|from Deck": lambda most, whose: _top(whose, t.Fixed(_or_one(most)), up_to=True),
        "up to Number card~ from the top of Deck": lambda most, whose: _top(whose, t.Fixed(most), up_to=True),
        "Quantity? of? your? oppressed area~ (on your field)?": lambda many: Noun(
            many or Quantity("bare"), filters=(t.State("oppressing"),), place=(Spot("field", "you"),)
        ),
        "Quantity facedown soul~ from|in|of Either": lambda many, host: detailed(
            _souls(many, "soul", host), [t.State("face_down")]
        ),
        "the top of Deck &into|to": lambda whose: _top(whose, t.ONE),
        "up to one Head each of different levels Place": lambda kind, place: Noun(
            _number(0, t.ANY_NUMBER), kind, place=place, levels="different"
        ),
        "Quantity (each of? Described / Described each) After* Place?": _one_each,
        "Number $top|bottom cards of|from Deck": lambda count, end, whose: _top(whose, t.Fixed(count), end),
        "Whose entire|whole deck": lambda whose: Noun(Quantity("all"), place=(Spot("deck", whose),)),
        "all of (them / Those)": lambda those: those or n.pronoun("that", plural=True),
        "Quantity (&(from among) Place / &(them / those) Known) After*": _some_of,
        "(Number / a) card~ from the? $top|bottom of Deck": lambda count, end, whose: _top(
            whose, t.Fixed(_or_one(count)), end
        ),
        "all of? Whose $gauge|hand !card~": lambda whose, zone: Noun(Quantity("all"), place=(Spot(zone, whose),)),
        "Whose entire|whole? hand !card~": lambda whose: Noun(Quantity("all"), place=(Spot("hand", whose),)),
        "Quantity of? Whose? $different? Traits? hand card~ After*": lambda many, whose, different, kind, details: (
            detailed(Noun(many, kind or Kind((ANY,)), place=(Spot("hand", whose),), different=bool(different)), details)
        ),
        "Quantity gauge of|from your opponent": lambda many: Noun(many, place=(Spot("gauge", "opponent"),)),
        "Quantity? $soul~ from|in|of Either": _souls,
        "Quantity Traits soul~ from|in|of Either": lambda many, kind, host: replace(
            _souls(many, "soul", host), kind=kind
        ),
        "_This's soul~": Noun(Quantity("all"), place=(t.SoulOf(t.THIS),)),
        "Quantity of? &(its / Possessor / _This's) Soul": lambda many, soul: Noun(many, place=(soul,)),
        "&Possessor Soul": lambda soul: Noun(Quantity("all"), place=(soul,)),
        "Quantity of Whose gauge": lambda many, whose: Noun(many, place=(Spot("gauge", whose),)),
        "as many of? Noun as you like Place?": lambda noun, place: detailed(
            _one_of(_number(0, t.ANY_NUMBER), noun), [place and {"place": place}]
        ),
        "another of Noun": lambda noun: detailed(_one_of(Quantity("a"), noun), [n.ANOTHER]),
        "Quantity of Noun": _one_of,
        "Known (&(from / on the|your field / on your left|center|right / on the Areas _Verb"
        " / in the soul of Either _Verb) Place)? (in Equipped)?": lambda noun, place, how: detailed(
            replace(noun, place=place or noun.place), [how]
        ),
        "another Described After* Place? After*": lambda noun, *after: _noun(
            Quantity("a"), None, detailed(noun, [n.ANOTHER]), *after
        ),
        "Article? Whose? Described After* Place? After*": _noun,
        "Quantity &(into|to|on|facedown)": lambda many: Noun(many, place=(Pronoun("that", plural=True),)),
    },
    "Article": {"!Measure Quantity": same, "the !opponent's": Quantity("the")},
    "Single": {"Noun": lambda noun: Group((noun,))},
    "Either": {
        "either? Noun (, Noun)* ,? or Noun !_Verb": lambda first, middle, last: n.group([first, *middle, last], True),
        "Single": same,
    },
    "Group": {
        "Quantity level Number and Quantity? level Number Noun": _each_level,
        "Noun (, Noun)* ,? and Noun !_Verb !(into|to)": lambda first, middle, last: n.group(
            [first, *middle, last], False
        ),
        "Either": same,
    },
    # Before a verb or a destination, nothing is left to mistake the last noun for.
    "Subject": {
        "all cards and souls on Whose field": lambda whose: Group(
            tuple(Noun(Quantity("all"), place=(Spot(zone, whose),)) for zone in ("field", "soul"))
        ),
        "Quantity level Number and Quantity? level Number Noun": _each_level,
        "either? Noun (, Noun)* ,? $and|or Noun": lambda first, middle, word, last: n.group(
            [first, *middle, last], word == "or"
        ),
        "Single": same,
    },
}

"""Phrases for what cards are like: "size 2 or less 《Drake》 monsters with [Move]"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Detail, Group, Kind, Noun, Quantity, Spot, detailed
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Declared, Pronoun, Unclear, all_of, any_of, only

ANY: Final = t.AllOf(())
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


def _both_or_either() -> t.Filter:
    raise Unclear('it is unclear whether a card needs both; write "both", or "or"')


def _stat(stat: t.Stat, bound: tuple[t.Comparison, t.Amount], original: str = "") -> t.Filter:
    return t.StatIs(stat, bound[0], bound[1], bool(original))


def _souls_held(quantity: Quantity) -> t.Filter:
    bound = n.bounded(t.ONE, quantity)
    return t.StatIs("soul", bound.comparison, bound.right)


def _names(kind: Any, names: list[str]) -> t.Filter:
    return any_of([trait(kind, name) for name in names])


TABLE: Final[Table] = {
    "Number": {"NUMBER": same, "one": 1},
    "_Name": {"in its|their|the card? name~": None},
    "_Attribute": {"in|as its|their attribute~": None},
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
        "the same character-name as Compared": lambda other: t.Related("same_person", n.pool(other)),
        "a different character-name from|than Compared": lambda other: t.Unlike(
            t.Related("same_person", n.pool(other))
        ),
        "the same level as Compared": lambda other: t.Related("same_level", n.pool(other)),
        "a different card? name &(from Spots)": t.Unlike(t.Related("same_name", Pronoun("that"))),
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
        "with Quotes in their different card? names": lambda names: (_names("name_part", names), {"different": True}),
        "of the same level as Compared": lambda other: t.Related("same_level", n.pool(other)),
        "of the declared card? type": Declared(),
        "in total": {},
        "with different character-name": {"people": True},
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
        " / _Pause / attacks|attacked|equipped|cannot / is !the)))*": lambda first, others: (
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
    "Described": {
        "PERSON &(or !PERSON TraitKind Types)": lambda name: Noun(kind=Kind((trait("person", name),))),
        # In "a size 2 《Drake》 or 《Drake》 item", the item is a noun of its own.
        "&level Measure TraitKind &(or TraitKind item~|spell~)": lambda level, kind: _described([level], kind),
        "Before* Head": _described,
        "Measure &Place": lambda measure: Noun(filters=(measure,)),
    },
}

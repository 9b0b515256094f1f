"""Phrases for some cards: "up to two monsters from your drop zone", "the chosen card", "them"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import trait
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Detail, Group, Kind, Noun, Place, Quantity, Spot, detailed
from fcbtool.cardtext.grammar.cards.qualities import ANY
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Mention, Pronoun, Unclear, only


def _noun(quantity: Quantity | None, owner: t.Who | None, noun: Noun, *after: Any) -> Noun:
    early, place, late = after
    noun = replace(noun, quantity=quantity or noun.quantity)
    return detailed(noun, [owner and {"owner": owner}, *early, place and {"place": place}, *late])


def _souls(quantity: Quantity | None, plural: str, host: Group) -> Noun:
    kind = Kind((ANY,), plural=plural == "souls")
    if host.nouns == (Noun(Quantity("all"), place=(t.SoulOf(t.THIS),)),):  # "a soul from this card's soul"
        host = Group((n.known(t.THIS),))
    return Noun(quantity or Quantity("bare"), kind, place=(t.SoulOf(n.target(host, n.FIELD)),))


def _one_each(many: Quantity, noun: Noun, details: list[Detail], place: Place | None) -> Noun:
    if not noun.kind.each or many.most != t.ONE:
        raise Unclear('it is unclear what "each" is of')
    return _noun(many, None, noun, details, place, [])


def _some_of(many: Quantity, among: Place | Noun, details: list[Detail]) -> Noun:
    return detailed(_one_of(many, among) if isinstance(among, Noun) else Noun(many, place=among), details)


def _top(whose: t.Who | None, count: t.Amount, end: str = "top", up_to: bool = False) -> Noun:
    return n.known(Mention(t.Top(whose or "you", count, end == "bottom", up_to), count != t.ONE or whose == "each"))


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
    "_This": {"this card~|monster|item|spell|impact": None},
    "_This's": {"this card's|monster's|item's|cards": None},
    # What follows a subject, so that "and a monster gets" is not taken for one more noun of a list.
    "_Verb": {
        "is|are|get~|gain~|has|have|can|cannot|may|must|would|enters|attacks|become~|remain~|were|was|does|do"
        "|deals": None
    },
    "Quantity": {
        "more than Number": lambda least: _number(least + 1, t.ANY_NUMBER),
        "less than Number": lambda most: _number(0, most - 1),
        "a total of Quantity": lambda many: replace(many, in_all=True),
        "up to a total of Number": lambda most: replace(_number(0, most), in_all=True),
        "up to (a additional)? Number / at most Number": lambda most: _number(0, most),
        "Number or more / at least Number": lambda least: _number(least, t.ANY_NUMBER),
        "Number or less": lambda most: _number(0, most),
        "exactly|only Number": lambda count: Quantity("exactly", t.Fixed(count), t.Fixed(count)),
        "any number of? / any &(cards from among)": _number(0, t.ANY_NUMBER),
        "one": Quantity("a"),
        "NUMBER": lambda count: _number(count, count),
        "all of? the? / each of? / every / both &(Head)": Quantity("all"),
        "no": Quantity("no"),
        "a|any": Quantity("a"),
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
        "_This / this !turn|battle|ability|damage|effect|way|hand|card's|monster's|item's|game|one|is": n.known(t.THIS),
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
    "Noun": {
        "the? $top|bottom Number? card~ of|from? Deck": lambda end, count, whose: _top(
            whose, t.Fixed(_or_one(count)), end
        ),
        "the top Number cards from the top of Deck": lambda count, whose: _top(whose, t.Fixed(count)),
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
        "&(up to) Noun (, and &(up to) Noun)+ &(from|to|on|into|by|without)": lambda first, others: n.group(
            [first, *others], False
        ),
        "Noun (, Noun)* ,? and Noun !_Verb !(into / to !(separate areas))": lambda first, middle, last: n.group(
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

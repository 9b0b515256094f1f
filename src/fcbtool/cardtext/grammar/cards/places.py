"""Phrases for where cards are: "from your hand or deck", "in this card's soul"."""

from dataclasses import replace
from typing import Any, Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group, Place, Spot
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.meaning.drafts import Pronoun


def _spots(first: tuple[Any, ...], others: list[tuple[Any, ...]], word: str = "") -> Place:
    """In "your hand or deck", the owner carries on."""
    spots: list[Spot] = []
    for whose, zone in [first, *others]:
        spots.append(Spot(zone, spots[-1].whose if spots and whose is None else whose, word == "and"))
    return tuple(spots)


def _areas_of(areas: Place, whose: t.Who | None) -> Place:
    return tuple(replace(spot, whose=whose or spot.whose) for spot in areas if isinstance(spot, Spot))


TABLE: Final[Table] = {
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
    "Deck": {"(Whose / the) deck~": same},
}

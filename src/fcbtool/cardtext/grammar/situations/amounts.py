"""Phrases for amounts: "the number of cards in your hand", "that monster's size"."""

from dataclasses import replace
from typing import Final

from fcbtool.abilities import tree as t
from fcbtool.cardtext.grammar.cards import nouns as n
from fcbtool.cardtext.grammar.cards.nouns import Group
from fcbtool.cardtext.grammar.peg import Table, same
from fcbtool.cardtext.grammar.situations.conditions import (
    attack_count,
    done_to,
)
from fcbtool.cardtext.meaning.drafts import (
    Pronoun,
    Unclear,
    among,
    any_of,
    only,
)

_THE_OPPONENTS: Final = among(t.Joined((t.Zone("field", "opponent"), t.Zone("drop", "opponent"))))


def _count(nouns: Group) -> t.Amount:
    different = any(noun.different for noun in nouns.nouns)
    cards = n.pool(replace(nouns, nouns=tuple(replace(noun, different=False) for noun in nouns.nouns)), ())
    return t.Count(cards, "name" if different else None)


def _stat_of(stat: t.Stat, nouns: Group, total: str = "") -> t.Amount:
    noun = nouns.nouns[0]
    single = set(noun.kind.filters) <= set(n.ITEMS) and (
        noun.owner or any(getattr(spot, "whose", None) for spot in noun.place)
    )
    of_one = not total and noun.known is None and noun.quantity.word in ("a", "number")
    if of_one and not single:
        raise Unclear(f"it is unclear whose {stat} is meant")
    return t.StatOf(n.pool(nouns), stat, greatest=of_one)


TABLE: Final[Table] = {
    "Amount": {
        "the? total? number of times Tally": same,
        "the life you paid": t.Recalled("paid"),
        "Number minus Amount": lambda value, amount: t.Sum((t.Fixed(value), t.Scaled(amount, -1))),
        "Number plus Amount": lambda value, amount: t.Sum((t.Fixed(value), amount)),
        "the|that number|amount of life you paid": t.Recalled("paid"),
        "(the|that number|amount of / the) damage (dealt to you / dealt to your opponent / you took)": t.Recalled(
            "event"
        ),
        "the? total|same? number of Counted (PLUS|plus Number)?": lambda count, more: (
            count if more is None else t.Sum((count, t.Fixed(more)))
        ),
        "the number put _IntoDrop?": t.Count(Pronoun("put", plural=True)),
        "the $(total / sum of the) Stat of &Known Group / the $(total / sum of the)? Stat"
        " of Single": lambda total, stat, nouns: _stat_of(stat, nouns, total),
        "the total Stat &is": lambda stat: t.StatOf(Pronoun("chosen", plural=True), stat),
        "_This's $original? Stat": lambda original, stat: t.StatOf(t.THIS, stat, bool(original)),
        "its Stat": lambda stat: t.StatOf(Pronoun("its"), stat),
        "Possessor Stat": lambda noun, stat: t.StatOf(noun.known, stat),
        "Whose life": t.LifeOf,
        "Number": t.Fixed,
    },
    "_IntoDrop": {"into|to (the|your|their)? drop zone": None},
    "Counted": {
        "Head !(destroyed _ThisTurn) (that were / you)? $discarded|dropped|destroyed|returned|revealed|put|chosen"
        " _IntoDrop? _ThisWay? After*": (lambda *parts: t.Count(done_to(*parts))),
        "your? opponent's Head destroyed _ThisWay? !_ThisTurn": lambda kind: t.Count(
            only(done_to(kind, "destroyed", []), _THE_OPPONENTS)
        ),
        "time~ Tally": same,
        "of? Soul": t.Count,
        "gauge you have": t.Count(t.Zone("gauge", "you")),
        "soul~ dropped _ThisWay?": t.Count(Pronoun("dropped", plural=True)),
        "Head rest !in|on": lambda kind: t.Count(done_to(kind, "rested", [])),
        "Head your cards destroyed _ThisTurn": lambda kind: t.TimesThisTurn(
            t.Event("destroyed", only(t.Zone("field", "each"), any_of(kind.filters)), by="you")
        ),
        "Single destroyed _ThisTurn": lambda nouns: t.TimesThisTurn(t.Event("destroyed", n.pool(nouns))),
        "of (Possessor / _This's) Stat": lambda noun, stat: t.StatOf(noun.known if noun else t.THIS, stat),
        "of? Whose gauge !card~": lambda whose: t.Count(t.Zone("gauge", whose)),
        "attack of Single _ThisTurn": lambda nouns: attack_count(nouns, (">=", t.ONE)).left,
        "Varieties": same,
        "Noun you have Place": lambda noun, place: _count(Group((replace(noun, place=place, owner="you"),))),
        "Single": _count,
    },
    "Varieties": {
        "(different Variety / &world Variety) (on|of|among|in Single / Place)": lambda what, where: t.Count(
            n.pool(where, ()) if isinstance(where, Group) else n.located(where), what
        ),
    },
    "Span": {"during|in? this|that $turn|game": same},
    "_ThisTurn": {"during|in? this|that turn": None},
    "Tally": {"Subject has|have? attacked _ThisTurn": lambda nouns: attack_count(nouns, (">=", t.ONE)).left},
    "Often": {
        "Number time~ or more / Number or more times / at least Number times": lambda least: (">=", t.Fixed(least)),
    },
    "Variety": {"world name~ / worlds": "world", "attributes": "attribute", "card? types": "type", "levels": "level"},
}

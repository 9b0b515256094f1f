"""Filters that ask only what is printed on a card. Each card keeps its answers, for every matchup that it is in."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.cards.traits import printed_match
from fcbtool.engine.codes import ITEM
from fcbtool.engine.model.pieces import Piece, Scope
from fcbtool.engine.model.state import NO_TRAITS, State, Unit
from fcbtool.engine.query.kinds import Matcher

if TYPE_CHECKING:
    from fcbtool.engine.prepare.card_text import CardText

_UNASKED: Final = 0
_NO: Final = 1
_YES: Final = 2
_NUMBERS: Final = itertools.count(0, 2)


class Traits(Matcher):
    """`number` is the place of its answer on a card; the next is for that card as an item."""

    def __init__(self, like: t.Filter, parts: list[Traits], number: int) -> None:
        self.like = like
        self.parts = parts
        self.number: i64 = number

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if unit is None:
            also = NO_TRAITS if len(game.off_field) == 0 else _given(game, piece)
            as_item = False
        else:
            also, as_item = unit.also, unit.area == ITEM
        if len(also) > 0:
            return self._judge(piece.printed.text, as_item, also)
        return self.of(piece.printed.text, as_item)

    def of(self, text: CardText, as_item: bool) -> bool:
        at, size = self.number, len(text.answers)
        if as_item:
            at += 1
        answer = text.answers[at] if i64(size) > at else _UNASKED
        return self._learn(text, as_item, at) if answer == _UNASKED else answer == _YES

    def _learn(self, text: CardText, as_item: bool, at: int) -> bool:
        found, answers = self._judge(text, as_item, NO_TRAITS), bytearray(text.answers.ljust(at + 1, b"\0"))
        answers[at] = _YES if found else _NO
        text.answers = bytes(answers)
        return found

    def _judge(self, text: CardText, as_item: bool, also: list[t.Is]) -> bool:
        like = self.like
        if isinstance(like, t.Is):
            if as_item and like.trait == "type":
                return like.key == "item"
            if len(also) == 0:
                return printed_match(like, text.card)
            return self.of(text, as_item) or any(_covers(one, like) for one in also)
        fitting = 0
        for part in self.parts:
            fitting += 1 if (part._judge(text, as_item, also) if len(also) > 0 else part.of(text, as_item)) else 0
        if isinstance(like, t.AllOf):
            return fitting == len(self.parts)
        return fitting > 0 if isinstance(like, t.AnyOf) else fitting == 0


_KNOWN: Final[dict[t.Filter, Traits]] = {}


def traits(like: t.Filter) -> Traits | None:
    """None if the filter asks anything else. Equal filters are one object, so that they share their answers."""
    if isinstance(like, t.Is) and like.trait != "keyword":
        asked: list[t.Filter] = []
    elif isinstance(like, (t.AllOf, t.AnyOf)):
        asked = list(like.parts)
    elif isinstance(like, t.Unlike):
        asked = [like.filter]
    else:
        return None
    found = _KNOWN.get(like)
    if found is None:
        parts = [part for part in [traits(one) for one in asked] if part is not None]
        if len(parts) == len(asked):
            found = _KNOWN[like] = Traits(like, parts, next(_NUMBERS))
    return found


def _given(game: State, piece: Piece) -> list[t.Is]:
    """To a card off the field."""
    found = NO_TRAITS
    for active in game.off_field:
        change = active.part.change
        if active.target is piece and isinstance(change, t.AlsoIs):
            found = [*found, change.trait]
    return found


def _covers(also: t.Is, wanted: t.Is) -> bool:
    if wanted.trait == also.trait:
        return wanted.key == also.key
    return wanted.trait == also.trait + "_part" and wanted.key in also.key

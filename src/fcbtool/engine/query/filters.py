"""Filters that depend on the game."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import (
    BATTLE,
    BUDDY,
    COUNTS_AS_BUDDY,
    FIELDS,
    ITEM,
    LEFT,
    RESTING,
    RIGHT,
    SOUL,
    SOULS,
)
from fcbtool.engine.model.pieces import Piece, Scope, has
from fcbtool.engine.model.state import State, Unit
from fcbtool.engine.query.kinds import Matcher, Number, Selector, satisfies
from fcbtool.engine.query.stats import LEVEL, stat

# A card's part in a battle.
ATTACKING: Final = 1
ATTACKED: Final = 2
GUARDING: Final = 4  # an item with DEF, while its fighter is attacked
FIGHTING: Final = ATTACKING | ATTACKED | GUARDING

IS_BUDDY: Final = 0
FACE_DOWN: Final = 1
REVERSED: Final = 2
STOPPED: Final = 3
OPPRESSING: Final = 4
RESTED: Final = 5
STANDING: Final = 6

HOLDING: Final = 0
AMONG: Final = 1
SAME_NAME: Final = 2
SAME_PERSON: Final = 3
SAME_LEVEL: Final = 4
BATTLING: Final = 5
IN_FRONT: Final = 6


class Paired(Matcher):
    """Both filters or, with `either`, one of them."""

    def __init__(self, first: Matcher, second: Matcher, either: bool) -> None:
        self.first: Final = first
        self.second: Final = second
        self.either = either

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if self.first.fits(game, piece, unit, scope) == self.either:
            return self.either
        return self.second.fits(game, piece, unit, scope)


class Unlike(Matcher):
    def __init__(self, other: Matcher) -> None:
        self.other: Final = other

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        return not self.other.fits(game, piece, unit, scope)


class WithKeyword(Matcher):
    def __init__(self, bit: i64) -> None:
        self.bit = bit

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        return (piece.printed.keywords if unit is None else unit.keywords) & self.bit != 0


class WithStat(Matcher):
    def __init__(self, name: int, original: bool, comparison: i64, amount: Number) -> None:
        self.name: i64 = name
        self.original = original
        self.comparison: i64 = comparison
        self.amount: Final = amount

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        value = stat(game, piece, unit, self.name, self.original)
        return value >= 0 and satisfies(value, self.comparison, self.amount.value(game, scope))


class InForm(Matcher):
    def __init__(self, forms: list[t.Form]) -> None:
        self.forms = forms

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        return unit is not None and unit.form is not None and unit.form in self.forms


class InRole(Matcher):
    def __init__(self, roles: int) -> None:
        self.roles: i64 = roles

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        return _has_role(game, piece, unit, self.roles, scope)


def _has_role(game: State, piece: Piece, unit: Unit | None, roles: i64, scope: Scope) -> bool:
    game.read |= BATTLE
    battle = game.battle
    if battle is None:
        return False
    attacks = piece.owner == battle.player
    if roles & ATTACKING == 0 if attacks else roles & ATTACKED == 0:
        return False
    if unit is None:
        return piece is scope.fallen and has(battle.fallen, piece)
    if has(battle.attackers if attacks else battle.targets, piece):
        return True
    if attacks or roles & GUARDING == 0 or not battle.at_fighter or unit.area < ITEM:
        return False
    game.read |= FIELDS
    return unit.has_defense and game.fighter(piece.owner).guard() is unit


class InState(Matcher):
    def __init__(self, state: int) -> None:
        self.state: i64 = state

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        state = self.state
        if state == IS_BUDDY:
            return piece.printed.is_buddy or (unit is not None and unit.marks & COUNTS_AS_BUDDY != 0)
        if state == OPPRESSING:
            return unit is not None and unit.oppressing
        fighter = game.fighter(piece.owner)
        if state == FACE_DOWN:
            host = game.host(piece) if game.where[piece.id] == SOUL else None
            return piece.printed.is_blank or has(fighter.face_down if host is None else host.face_down, piece)
        if state == REVERSED:
            return has(fighter.reversed, piece)
        if state == STOPPED:
            return fighter.stopped
        game.read |= RESTING
        if unit is not None:
            return unit.rested == (state == RESTED)
        return game.where[piece.id] == BUDDY and has(fighter.rested_buddies, piece) == (state == RESTED)


class Related(Matcher):
    """To `least` of the cards."""

    def __init__(self, relation: i64, cards: Selector, least: int) -> None:
        self.relation: i64 = relation
        self.cards: Final = cards
        self.least = least

    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        if self.relation == AMONG and self.least == 1:
            return self.cards.covers(game, piece, unit, scope)
        if self.relation == HOLDING:
            game.read |= SOULS
            unit = game.holder(piece) if unit is None else unit
            if unit is None or len(unit.soul) < self.least:
                return self.least <= 0
        found = 0
        for other in self.cards.select(game, scope):
            found += 1 if self._relates(game, piece, unit, other, scope) else 0
        return found >= self.least

    def _relates(self, game: State, piece: Piece, unit: Unit | None, other: Piece, scope: Scope) -> bool:
        relation = self.relation
        if relation == HOLDING:
            return unit is not None and has(unit.soul, other)
        if relation == AMONG:
            return piece is other
        if relation == SAME_NAME:
            return piece.printed.name_key == other.printed.name_key
        if relation == SAME_PERSON:
            return piece.printed.person_key == other.printed.person_key
        if relation == SAME_LEVEL:
            level = stat(game, piece, unit, LEVEL, False)
            return level >= 0 and level == stat(game, other, game.last_seen(other), LEVEL, False)
        if piece.owner == other.owner:
            return False
        facing = game.locate(other)
        if relation == BATTLING:
            return _has_role(game, piece, unit, FIGHTING, scope) and _has_role(game, other, facing, FIGHTING, scope)
        return (
            unit is not None and facing is not None and unit.area <= RIGHT and unit.area + facing.area == LEFT + RIGHT
        )

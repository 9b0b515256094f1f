"""A card's stats, wherever it is."""

from typing import Final, assert_never

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import FIELD_BITS, RIGHT, SET, SOULS
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import State, Unit

LEVEL: Final = 0
POWER: Final = 1
ATK: Final = 2
DEFENSE: Final = 3
SOUL_COUNT: Final = 4


def stat_code(name: t.Stat) -> i64:
    if name == "level" or name == "soul":
        return LEVEL if name == "level" else SOUL_COUNT
    if name == "power" or name == "atk" or name == "defense":
        return POWER if name == "power" else ATK if name == "atk" else DEFENSE
    assert_never(name)


def stat(game: State, piece: Piece, unit: Unit | None, name: i64, original: bool) -> int:
    """-1 for a stat that the card lacks. `unit` is the card on the field, or as it last was there."""
    if name == SOUL_COUNT:
        game.read |= SOULS
        holder = game.holder(piece) if unit is None else unit
        return 0 if holder is None else len(holder.soul)
    printed = piece.printed
    if name == LEVEL:
        if unit is not None and unit.area > RIGHT:
            return -1
        if unit is not None and not original:
            return max(unit.level, 0) if printed.has_level or unit.level > 0 else -1
        if not printed.has_level:
            return -1
        if original or (len(printed.own_levels) == 0 and printed.level >= 0):
            return printed.level
        return own_level(game, piece, 1 << game.where[piece.id])
    if unit is None or original:
        card = printed.card
        value = card.power if name == POWER else card.atk if name == ATK else card.defense
        return -1 if value is None else value
    if name == DEFENSE:
        return max(unit.defense, 0) if printed.has_defense else -1
    return -1 if unit.area == SET else max(unit.power if name == POWER else unit.atk, 0)


def level_of(game: State, piece: Piece) -> int:
    return stat(game, piece, game.locate(piece), LEVEL, False)


def own_level(game: State, piece: Piece, zones: i64 = FIELD_BITS) -> int:
    """The level that the card's own text would give it in these zones."""
    level = piece.printed.level
    for part in piece.printed.own_levels:
        change, test = part.change, part.test
        assert isinstance(change, t.Alter)
        if part.zones & zones and (test is None or test.holds(game, piece.scope)):
            level = altered(level, change.how, part.amount.value(game, piece.scope))
    return max(level, 0)


def altered(value: int, how: t.Alteration, by: i64) -> int:
    if how == "add":
        return t.INFINITE if value >= t.INFINITE or by >= t.INFINITE else value + by
    if how == "set":
        return by
    if how == "cap":
        return min(value, by)
    assert_never(how)

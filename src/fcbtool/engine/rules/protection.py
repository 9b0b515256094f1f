"""What keeps a card or a fighter from harm, and what fighters may not do."""

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import ACTIONS, HARMS
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import State, Unit
from fcbtool.engine.model.steps import RULES, Cause
from fcbtool.engine.query.kinds import includes


def _causes(cause: Cause, victim: i64) -> i64:
    """The bits of `HARM_CAUSES` that cover it. The rules themselves are covered by none."""
    if cause.how == "":
        return 0
    return 1 | (2 if cause.how == "attack" else 4 if cause.player == victim else 12)


def protected(game: State, unit: Unit, harm: t.Harm, cause: Cause) -> bool:
    if unit.protections == 0 and len(unit.wards) == 0:
        return False
    causes = _causes(cause, unit.piece.owner)
    bits = causes << HARMS[harm] | causes << HARMS["affect"]
    for ward in unit.wards:
        source = ward.part.wanted if ward.part.bit & bits else None
        if source is not None and any(source.matches(game, piece, ward.scope) for piece in cause.pieces):
            return True
    return unit.protections & bits != 0


def soul_protected(game: State, soul: Piece, cause: Cause) -> bool:
    host = game.host(soul)
    if host is not None and protected(game, host, "soul_loss", cause):
        return True
    bits = _causes(cause, soul.owner) << HARMS["soul_loss"]
    return any(active.target is soul and active.part.bit & bits != 0 for active in game.off_field)


def forbidden(
    game: State, player: i64, action: t.Action, piece: Piece | None = None, area: i64 = -1, cause: Cause = RULES
) -> bool:
    """Whether a `Forbid` in force stops the fighter from doing this, with this card and to this area."""
    return game.fighter(player).ruled != 0 and barred(game, player, ACTIONS[action], piece, area, cause)


def barred(game: State, player: i64, action: i64, piece: Piece | None, area: i64, cause: Cause) -> bool:
    """The same for one of `ACTIONS`."""
    if game.fighter(player).ruled & action == 0:
        return False
    for in_force in game.fighter_rules:
        rule, scope = in_force.part, in_force.scope
        if rule.action != action or not includes(rule.whose, player, scope):
            continue
        if rule.causes and not rule.causes & _causes(cause, player):
            continue
        if rule.areas and (area < 0 or not rule.areas >> area & 1):
            continue
        if piece is not None:
            if rule.wanted is not None and not rule.wanted.matches(game, piece, scope):
                continue
            if len(rule.origins) > 0 and not any(zone.contains(game, piece, scope) for zone in rule.origins):
                continue
        return True
    return False


def once_more(game: State, player: i64, keyword: str | None) -> int:
    total = 0
    for in_force in game.fighter_rules:
        rule = in_force.part.modifier
        if isinstance(rule, t.OnceMore) and rule.keyword == keyword and in_force.scope.player == player:
            total += rule.times
    return total

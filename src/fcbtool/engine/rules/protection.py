"""What keeps a card or a fighter from harm, and what fighters may not do."""

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import HARM_CAUSES, HARMS, PLACES
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import State, Unit
from fcbtool.engine.model.steps import RULES, Cause
from fcbtool.engine.resolve.query import contains, is_who, matches


def _causes(cause: Cause, victim: int) -> int:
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
        change = ward.part.change
        source = change.source if isinstance(change, t.Protect) and ward.part.bit & bits else None
        if source is not None and any(matches(game, source, piece, ward.scope) for piece in cause.pieces):
            return True
    return unit.protections & bits != 0


def soul_protected(game: State, soul: Piece, cause: Cause) -> bool:
    host = game.host(soul)
    if host is not None and protected(game, host, "soul_loss", cause):
        return True
    bits = _causes(cause, soul.owner) << HARMS["soul_loss"]
    return any(active.target is soul and active.part.bit & bits != 0 for active in game.off_field)


def forbidden(
    game: State, player: int, action: t.Action, piece: Piece | None = None, area: int = -1, cause: Cause = RULES
) -> bool:
    """Whether a `Forbid` in force stops the fighter from doing this, with this card and to this area."""
    for in_force in game.fighter_rules:
        rule = in_force.part.modifier
        if not (isinstance(rule, t.Forbid) and rule.action == action and is_who(rule.who, player, in_force.scope)):
            continue
        if rule.by != "anything" and not HARM_CAUSES[rule.by] & _causes(cause, player):
            continue
        if rule.areas and not any(PLACES[name] == area for name in rule.areas):
            continue
        if piece is not None:
            if rule.cards is not None and not matches(game, rule.cards, piece, in_force.scope):
                continue
            if rule.origin and not any(contains(game, t.Zone(z, "each"), piece, in_force.scope) for z in rule.origin):
                continue
        return True
    return False


def once_more(game: State, player: int, keyword: str | None) -> int:
    total = 0
    for in_force in game.fighter_rules:
        rule = in_force.part.modifier
        if isinstance(rule, t.OnceMore) and rule.keyword == keyword and in_force.scope.player == player:
            total += rule.times
    return total

"""Leaving the field: protections, "would" effects, Soulguard, and then the move."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine import codes
from fcbtool.engine.codes import DROP, FIGHTING_FLAG, HAND, LEFT, SOULGUARD
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Option, Piece, added, has, is_first
from fcbtool.engine.model.state import Note, State, Unit
from fcbtool.engine.model.steps import NOBODY, RULES, Cause, Frame, Happening, Leaving
from fcbtool.engine.rules.continuous import tell
from fcbtool.engine.rules.events import announce, fire, interrupt
from fcbtool.engine.rules.protection import protected
from fcbtool.engine.rules.zones import put

_PROTECTION: Final = 0
_WOULD_LEAVE: Final = 1
_SOULGUARD: Final = 2


def can_leave(game: State, unit: Unit, to: i64, destroy: bool, cause: Cause) -> bool:
    if unit.area == FIGHTING_FLAG or protected(game, unit, "leave", cause):
        return False
    if destroy:
        return not protected(game, unit, "destroy", cause)
    return not (to == HAND and protected(game, unit, "return", cause))


def run_leaving(game: State, leaving: Leaving) -> None:
    while leaving.index < len(leaving.pieces):
        piece = leaving.pieces[leaving.index]
        unit = game.unit(piece)
        stage = leaving.stage
        leaving.stage += 1
        if unit is None or leaving.prevented:
            if unit is not None and leaving.remains and leaving.destroy:
                leaving.guarded = [*leaving.guarded, piece]
            _stays(game, unit)
            _next(leaving)
        elif stage == _PROTECTION:
            if not can_leave(game, unit, leaving.to, leaving.destroy, leaving.cause):
                _stays(game, unit)
                _next(leaving)
            elif leaving.destroy and _would(game, codes.WOULD_BE_DESTROYED, unit, leaving):
                return
        elif stage == _WOULD_LEAVE:
            if _would(game, codes.WOULD_LEAVE, unit, leaving):
                return
        elif stage == _SOULGUARD and unit.keywords & SOULGUARD and len(unit.soul) > 0:
            game.ask("soulguard", piece.owner, [*distinct(unit.soul), PASS]).scope = piece.scope
            return
        else:
            leaving.going = piece.alone if len(leaving.going) == 0 else leaving.going + piece.alone
            _next(leaving)
    game.stack.pop()
    _leave(game, leaving)


def resume_leaving(game: State, leaving: Leaving, option: Option) -> None:
    soul, piece = option.piece, leaving.pieces[leaving.index]
    if soul is not None:
        put(game, soul.alone, DROP, RULES)
        leaving.guarded = [*leaving.guarded, piece]
        _next(leaving)
        announce(game, codes.ON_SOULGUARD, piece.owner, piece.alone, leaving.cause)
        if game.observer is not None:
            tell(game, Note("soulguard", piece.owner, piece))


def distinct(pieces: list[Piece]) -> list[Option]:
    """An option for each different card."""
    return [piece.pick_option for piece in pieces if is_first(pieces, piece)]


def _stays(game: State, unit: Unit | None) -> None:
    if unit is not None and game.observer is not None:
        tell(game, Note("stays", unit.piece.owner, unit.piece))


def _next(leaving: Leaving) -> None:
    leaving.index += 1
    leaving.stage = _PROTECTION
    leaving.prevented = leaving.remains = False


def _happening(kind: i64, unit: Unit, leaving: Leaving) -> Happening:
    happening = Happening(kind, unit.piece.owner, unit.piece.alone, leaving.cause.pieces, leaving.cause)
    happening.origin, happening.to = unit.area, leaving.to
    return happening


def _would(game: State, kind: i64, unit: Unit, leaving: Leaving) -> bool:
    return game.hears_of(kind, unit.piece.alone) and interrupt(game, _happening(kind, unit, leaving))


def _leave(game: State, leaving: Leaving) -> None:
    going = NO_PIECES
    for piece in leaving.going:
        if game.where[piece.id] >= LEFT:
            going = added(going, piece)
    host = None if leaving.host is None else game.holder(leaving.host)
    if leaving.host is not None and host is None:
        going = NO_PIECES
    saved = len(leaving.guarded) > 0 and leaving.destroy and game.rules.soulguard_still_destroyed
    done = going + leaving.guarded if saved else going
    if leaving.destroy:
        game.clock += 1
        for piece in done:
            _announce_destroyed(game, piece, leaving)
        game.clock -= 1  # the move belongs to the same instant
    put(game, going, leaving.to, leaving.cause, host, leaving.face_down, leaving.bottom)
    if leaving.parent != NOBODY:
        frame = game.stack[leaving.parent]
        assert isinstance(frame, Frame)
        met = done if leaving.destroy else going + leaving.guarded
        record(frame, leaving.pieces, done, len(met) == len(leaving.pieces))
    elif game.battle is not None and leaving.cause.how == "attack":
        game.battle.destroyed = done
    if leaving.destroy and game.observer is not None:
        for piece in done:
            note = Note("destroy", piece.owner, piece)
            note.sources = leaving.cause.pieces
            tell(game, note)


def _announce_destroyed(game: State, piece: Piece, leaving: Leaving) -> None:
    unit, cause = game.unit(piece), leaving.cause
    if unit is not None and game.hears_of(codes.ON_DESTROYED, piece.alone):
        fire(game, _happening(codes.ON_DESTROYED, unit, leaving))
    if unit is not None and game.hears_of(codes.ON_DESTROY, cause.pieces):
        happening = _happening(codes.ON_DESTROY, unit, leaving)
        happening.cards, happening.others = cause.pieces, piece.alone
        fire(game, happening)


def record(frame: Frame, tried: list[Piece], done: list[Piece], succeeded: bool) -> None:
    """Tells an ability how its effect on some cards went."""
    scope = frame.scope = frame.scope.edited()
    earlier = scope.affected
    scope.affected = done if len(earlier) == 0 else [piece for piece in earlier if not has(tried, piece)] + done
    frame.failed = frame.failed or not succeeded

"""Effects that put cards onto the field or move them there, one card at a time."""

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import LEFT, NOWHERE, ON_ENTER, PLACES, REMOVED, RIGHT, SET, UNUSED
from fcbtool.engine.model.pieces import NO_PIECES, Option, Piece, has
from fcbtool.engine.model.state import Note, State, Unit
from fcbtool.engine.model.steps import Frame, Happening
from fcbtool.engine.prepare.program import Op
from fcbtool.engine.resolve.costs import base_in, call_areas, can_undergo, open_areas, ways_to_play
from fcbtool.engine.resolve.declaring import call_buddy, play_by_effect
from fcbtool.engine.resolve.picking import subjects
from fcbtool.engine.rules.continuous import tell
from fcbtool.engine.rules.events import fire
from fcbtool.engine.rules.leaving import record
from fcbtool.engine.rules.zones import lift, move


def place_each(game: State, frame: Frame, op: Op) -> None:
    """Calls, equips, casts or moves the cards one at a time, asking where when there is a choice."""
    if not frame.busy:
        frame.busy, frame.filled, frame.queue = True, 0, subjects(game, frame, op)
        record(frame, frame.queue, NO_PIECES, len(frame.queue) > 0)
    if not frame.queue:
        frame.busy = False
        return
    frame.next -= 1
    options = _placements(game, frame, op, frame.queue[0])
    if not options:
        frame.queue, frame.failed = frame.queue[1:], True
    elif len(options) == 1:
        place(game, frame, op, options[0])
    else:
        decision = game.ask("area", frame.scope.player, options)
        decision.scope, decision.effect = frame.scope, op.effect


def _placements(game: State, frame: Frame, op: Op, piece: Piece) -> list[Option]:
    effect, scope = op.effect, frame.scope
    if isinstance(effect, t.MoveTo):
        if not can_undergo(game, effect, piece, scope):
            return []
        areas = open_areas(game, 1 - piece.owner if effect.oppress else piece.owner, effect.areas)
        if effect.rearrange:
            areas = sorted(areas + _areas_to_trade(game, frame, effect, piece.owner))
        return [Option("move", piece, None, area) for area in areas]
    if isinstance(effect, t.Disguise):
        if not can_undergo(game, effect, piece, scope):
            return []
        areas = [a for a in range(LEFT, RIGHT + 1) if not (frame.filled >> a & 1 or game.is_closed(piece.owner, a))]
        blank = _spare_blank(game, effect, piece)
        return [Option("move", blank, None, area) for area in ([SET] if effect.card.power is None else areas)]
    assert isinstance(effect, t.Play)
    options: list[Option] = []
    for use in ways_to_play(game, effect, op.host, piece, scope):
        for area in call_areas(game, effect, op.host, use, piece, scope) if use.kind == "call" else [NOWHERE]:
            if area == NOWHERE or not frame.filled >> area & 1:
                options.append(Option(use.kind, piece, use, area))
    return options


def _areas_to_trade(game: State, frame: Frame, effect: t.MoveTo, player: i64) -> list[int]:
    """Those in which every card has yet to be given its place, and can be moved."""
    areas: list[int] = []
    for area in [PLACES[name] for name in effect.areas]:
        there = [unit.piece for unit in game.fighter(player).field if unit.area == area and not unit.oppressing]
        if there and all(has(frame.queue, p) and can_undergo(game, effect, p, frame.scope) for p in there):
            areas.append(area)
    return areas


def place(game: State, frame: Frame, op: Op, option: Option) -> None:
    piece = frame.queue[0]
    frame.queue = frame.queue[1:]
    frame.filled |= 1 << option.area
    record(frame, NO_PIECES, piece.alone, True)
    effect = op.effect
    if isinstance(effect, t.Disguise):
        _disguise(game, frame, _spare_blank(game, effect, piece), piece, option.area)
    elif option.use is None:
        unit = game.unit(piece)
        assert unit is not None
        if isinstance(effect, t.MoveTo) and effect.rearrange:
            _trade_places(game, frame, unit, option.area)
        else:
            move(game, unit, option.area, frame.as_cause(), isinstance(effect, t.MoveTo) and effect.oppress)
    else:
        base = None if op.hosts is None else base_in(game, op.hosts, option.area, frame.scope)
        called = play_by_effect(game, frame, option.use, piece, option.area, base)
        if isinstance(effect, t.Play) and effect.buddy:
            call_buddy(game, called)


def _trade_places(game: State, frame: Frame, unit: Unit, area: i64) -> None:
    origin = unit.area
    if area != origin:
        there = [other for other in game.fighter(unit.piece.owner).field if other.area == area and not other.oppressing]
        move(game, unit, area, frame.as_cause())
        for other in there:
            move(game, other, origin, frame.as_cause())
        game.crowded = True


def _spare_blank(game: State, effect: t.Disguise, piece: Piece) -> Piece:
    return next(blank for blank in game.matchup.blanks[effect.card][piece.owner] if game.where[blank.id] == UNUSED)


def _disguise(game: State, frame: Frame, blank: Piece, face: Piece, area: i64) -> None:
    fighter, unit = game.fighter(face.owner), Unit(blank, area)
    origin = game.where[face.id]
    game.clock += 1
    lift(game, face)
    fighter.piles[REMOVED].append(face)
    unit.face = face
    fighter.field.append(unit)
    game.relocate(face, REMOVED)
    game.relocate(blank, area)
    game.moved_at[blank.id] = game.clock
    game.crowded = True
    frame.scope = frame.scope.swapping(face, blank)
    if game.hears(ON_ENTER):
        happening = Happening(ON_ENTER, face.owner, blank.alone, frame.scope.source.alone, frame.as_cause())
        happening.origin, happening.to = origin, area
        fire(game, happening)
    if game.observer is not None:
        note = Note("disguise", face.owner, blank)
        note.place, note.sources = area, frame.scope.source.alone
        tell(game, note)

"""The phases of a turn."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine import codes
from fcbtool.engine.codes import GAUGE, LEFT, MOVE, RIGHT, TURNS_A_GAME
from fcbtool.engine.model.pieces import NO_PIECES, PASS, Option, has, is_new
from fcbtool.engine.model.state import NO_LURES, Note, State
from fcbtool.engine.model.steps import (
    ATTACK_TIMING,
    COUNTER_TIMING,
    FINAL_TIMING,
    MAIN_TIMING,
    QUIET_TIMING,
    RULES,
    Moving,
)
from fcbtool.engine.rules.battle import forget_spent
from fcbtool.engine.rules.check import check, end_game, is_settled
from fcbtool.engine.rules.continuous import expire, refresh, tell
from fcbtool.engine.rules.events import announce
from fcbtool.engine.rules.protection import forbidden
from fcbtool.engine.rules.zones import draw, move, put

BEGIN: Final = 0
DRAW: Final = 1
CHARGE: Final = 2
CHARGED: Final = 3
MAIN: Final = 4
ATTACK: Final = 5
BATTLES: Final = 6
ATTACKS_OVER: Final = 7
FINAL: Final = 8
END: Final = 9
EXPIRE: Final = 10
NEXT: Final = 11
_PARTS: Final[dict[t.Phase, list[int]]] = {
    "start": [BEGIN, DRAW, CHARGE, CHARGED],
    "main": [MAIN],
    "attack": [ATTACK, BATTLES, ATTACKS_OVER],
    "final": [FINAL],
    "end": [END, EXPIRE, NEXT],
}
_WHOLE_TURN: Final = [part for parts in _PARTS.values() for part in parts][::-1]


def skip_to(game: State, phase: t.Phase) -> None:
    """The turn goes on from the start of this phase."""
    game.agenda = _WHOLE_TURN[: _WHOLE_TURN.index(_PARTS[phase][0]) + 1]


def add_attack_phase(game: State) -> None:
    """It comes when this phase is over, and none comes once the turn is ending."""
    if game.phase != "end":
        at = _next_phase(game)
        game.agenda[at:at] = _PARTS["attack"][::-1]


def end_phase(game: State, then: t.Phase | None) -> None:
    """The turn goes on with that phase, or with None the next. The end phase cannot be cut short."""
    if game.phase != "end":
        game.cut_short = True
        if then is None:
            game.agenda = game.agenda[: _next_phase(game)] + ([ATTACKS_OVER] if game.phase == "attack" else [])
        else:
            skip_to(game, "end" if game.phase == "final" else then)


def _next_phase(game: State) -> i64:
    """The length that the agenda will have when this phase is over."""
    at = len(game.agenda)
    while game.agenda[at - 1] not in (MAIN, ATTACK, FINAL, END):
        at -= 1
    return at


def run_turn(game: State) -> None:
    game.cut_short = False
    stage, player = game.agenda.pop(), game.player
    if stage == ATTACKS_OVER and not game.hears(codes.ON_ATTACK_PHASE_END):
        stage = game.agenda.pop()
    if stage == BEGIN:
        _begin(game)
    elif stage == DRAW:
        if game.turn > 1 or game.rules.first_player_draws:
            draw(game, player, 1, RULES)
    elif stage == CHARGE:
        _offer_charge(game)
    elif stage == CHARGED:
        _settle(game)
    elif stage == MAIN:
        _enter_phase(game, "main", codes.MAIN_PHASE, codes.ON_MAIN_PHASE)
        game.stack.append(MAIN_TIMING)
    elif stage == ATTACK:
        _enter_phase(game, "attack", codes.ATTACK_PHASE, codes.ON_ATTACK_PHASE)
        game.stack.append(COUNTER_TIMING)
        _offer_moves(game)
    elif stage == BATTLES:
        game.stack.append(ATTACK_TIMING)
    elif stage == ATTACKS_OVER:
        announce(game, codes.ON_ATTACK_PHASE_END, player, NO_PIECES, RULES)
        _settle(game)
    elif stage == FINAL:
        _enter_phase(game, "final", codes.FINAL_PHASE, codes.ON_FINAL_PHASE)
        game.stack.append(FINAL_TIMING)
    elif stage == END:
        _enter_phase(game, "end", codes.END_PHASE, codes.ON_END_PHASE)
        _settle(game)
    elif stage == EXPIRE:
        ending = len(game.lasting) > 0
        expire(game, "turn")
        if ending:
            _settle(game)
    else:
        game.player = game.extra_turns.pop() if game.extra_turns else 1 - player
        game.agenda = _WHOLE_TURN.copy()


def _offer_moves(game: State) -> None:
    """The turn player moves first, which a static ability may answer by giving Move to an opposing card."""
    refresh(game)
    player = game.player
    moves = _has_mover(game, player)
    if _has_mover(game, 1 - player) or (moves and game.matchup.has_statics):
        game.stack.append(Moving(1 - player, NO_PIECES))
    if moves:
        game.stack.append(Moving(player, NO_PIECES))


def _has_mover(game: State, player: i64) -> bool:
    return any(unit.keywords & MOVE != 0 for unit in game.fighter(player).field)


def _settle(game: State) -> None:
    if not is_settled(game):
        game.stack.append(QUIET_TIMING)


def _set_phase(game: State, phase: t.Phase, bit: i64) -> None:
    game.phase, game.phase_bit = phase, bit
    game.touch(codes.PHASE)


def _enter_phase(game: State, phase: t.Phase, bit: i64, kind: i64) -> None:
    _set_phase(game, phase, bit)
    if len(game.lasting) + len(game.laters) + len(game.spent) > 0:
        expire(game, "phase")
        forget_spent(game, "phase")
    announce(game, kind, game.player, NO_PIECES, RULES)


def _begin(game: State) -> None:
    if game.turn >= TURNS_A_GAME:
        end_game(game, None, "unfinished")
        return
    game.turn += 1
    _set_phase(game, "start", codes.START_PHASE)
    game.touch(codes.TURN | codes.TALLIES)
    game.attacks = game.resolutions = 0
    game.impact_calls, game.impact_transformed = 0, False
    game.ordered = game.at_fighter = NO_PIECES
    game.lures = NO_LURES
    if len(game.departed) > 0:
        game.departed = []
    if len(game.tallies) > 0:
        game.tallies = [tally for tally in game.tallies if tally.counting.period == "game"]
    forget_spent(game, "turn")
    for fighter in game.fighters:
        fighter.counters = 0
        fighter.known = NO_PIECES
    if game.observer is not None:
        tell(game, Note("turn", game.player))
    refresh(game)
    for unit in game.fighter(game.player).field:
        unit.restands = 0
        if unit.rested and not unit.marks & (codes.STAYS_RESTED | codes.CANNOT_STAND):
            unit.rested = False
            game.touch(codes.RESTING)
    _enter_phase(game, "start", codes.START_PHASE, codes.ON_START_PHASE)
    if len(game.triggers) > 0 or len(game.offers) > 0:
        _settle(game)


def _offer_charge(game: State) -> None:
    if not check(game):
        game.agenda.append(CHARGE)
        return
    hand = game.fighter(game.player).hand
    if len(hand) > 0 and not (game.fighter(game.player).stopped or forbidden(game, game.player, "charge")):
        options: list[Option] = []
        seen: i64 = 0
        for piece in hand:
            if is_new(hand, piece, seen):
                options.append(piece.charge_option)
                seen |= piece.printed.twin_bit
        options.append(PASS)
        game.ask("charge", game.player, options)


def resume_turn(game: State, option: Option) -> None:
    piece = option.piece
    if piece is not None:
        put(game, piece.alone, GAUGE, RULES)
        draw(game, piece.owner, 1, RULES)
        announce(game, codes.ON_CHARGE, piece.owner, NO_PIECES, RULES)
        if game.observer is not None:
            tell(game, Note("charge", piece.owner, piece))


def run_moving(game: State, moving: Moving) -> None:
    fighter = game.fighter(moving.player)
    options: list[Option] = []
    for unit in fighter.field:
        if unit.keywords & MOVE and unit.is_monster and not has(moving.moved, unit.piece):
            for area in range(LEFT, RIGHT + 1):
                if game.is_open(moving.player, area):
                    options.append(Option("move", unit.piece, None, area))
    if len(options) > 0:
        options.append(PASS)
        game.ask("move", moving.player, options)
    else:
        game.stack.pop()


def resume_moving(game: State, moving: Moving, option: Option) -> None:
    game.stack.pop()
    unit = None if option.piece is None else game.unit(option.piece)
    if unit is not None:
        game.stack.append(Moving(moving.player, [*moving.moved, unit.piece]))
        move(game, unit, option.area, RULES)

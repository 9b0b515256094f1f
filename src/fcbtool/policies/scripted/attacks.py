"""Choosing the next attack."""

from mypy_extensions import i64

from fcbtool.engine.codes import FIGHTER, ITEM, LEFT
from fcbtool.engine.model.pieces import Option
from fcbtool.engine.resolve.costs import allowed, can_afford
from fcbtool.engine.resolve.query import select
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.weights import ZERO


def next_attack(pilot: Pilot, options: list[Option]) -> int:
    """The first attack of the best plan, or -1. Monsters are attacked first, unless the fighter can be finished."""
    pilot.sketch()
    board = pilot.board
    _hold_back(pilot)
    if not pilot.shared and len(options) == 2 and options[0].area == FIGHTER and _direct(pilot, options) == 0:
        return 0  # one card is left, and only the fighter to attack
    board.outlook()
    if board.first_group == 0 or (board.lethal and pilot.theirs.center.hits == 0 and board.reach_needs & 5 == 0):
        direct = _direct(pilot, options)
        if direct >= 0 and (board.first_group == 0 or pilot.ours.total_atk() >= pilot.theirs.life):
            return direct
    for index, option in enumerate(options):
        if option.area == board.first_target and board.first_group != 0 and pilot.group_of(option) == board.first_group:
            return index
    return _for_its_own_sake(pilot, options)


def _hold_back(pilot: Pilot) -> None:
    """A card that an impact in hand will strengthen and send to attack stays standing for it."""
    pilot.survey()
    piece = pilot.sender
    use = None if piece is None else pilot.profile(piece).sends
    if piece is None or use is None or pilot.game.decision.kind != "attack" or pilot.game.turn == 1:
        return
    if pilot.is_blind_to(use):
        return
    if allowed(pilot.game, use, piece.scope) and can_afford(pilot.game, use, piece.scope):
        picks = [op.cards for op in use.ops if op.slot == use.target_slot and op.pick is not None]
        for target in select(pilot.game, picks[0], piece.scope):
            body = pilot.ours.at(pilot.game.where[target.id])
            if body.piece is target and body.swings == 1:
                body.swings = 0
                pilot.marred()
                return


def _may_go(pilot: Pilot, group: i64) -> bool:
    ours = pilot.ours
    if (group & 1 and ours.left.swings == 0) or (group & 2 and ours.center.swings == 0):
        return False
    return (group & 4 == 0 or ours.right.swings != 0) and (group & 8 == 0 or ours.item.swings != 0)


def _direct(pilot: Pilot, options: list[Option]) -> int:
    """Single attacks, so that one shield stops little; links only to get past an item's DEF or on the first turn."""
    board, wall = pilot.board, pilot.theirs.item.defense
    weak: i64 = 0
    area: i64
    for area in range(LEFT, ITEM + 1):
        body = pilot.ours.at(area)
        weak |= 1 << (area - LEFT) if body.swings > 0 and body.power < wall else ZERO
    best = -1
    best_points: i64 = 0
    for index, option in enumerate(options):
        group = pilot.group_of(option)
        if option.area != FIGHTER or group == 0 or (group & (group - 1) != 0 and weak == 0 and not board.one_attack):
            continue
        atk = min(board.atk_of(group), 100)
        if atk == 0 or board.power_of(group) < wall or not _may_go(pilot, group):
            continue
        if board.one_attack:
            points = 1000 + atk
        else:
            points = 1000 + atk
            points += 200 * _size(group & weak) - 150 * _size(group & ~weak)
        if points > best_points:
            best, best_points = index, points
    return best


def _size(group: i64) -> i64:
    return (group & 1) + (group >> 1 & 1) + (group >> 2 & 1) + (group >> 3)


def _for_its_own_sake(pilot: Pilot, options: list[Option]) -> int:
    """A card that does something when it attacks does so even if it can beat nothing."""
    if not pilot.attack_triggers:
        return -1
    for index, option in enumerate(options):
        group = pilot.group_of(option)
        for area in range(LEFT, ITEM + 1):
            piece = pilot.ours.at(area).piece
            if piece is not None and group == 1 << (area - LEFT):
                risk = pilot.board.backlash(group, pilot.theirs.at(option.area))
                if pilot.profile(piece).on_attack > risk and _may_go(pilot, group):
                    return index
    return -1

"""The resolution check."""

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import CENTER, CHAOS_TERRITORY, DROP, ITEM, MOST_IN_AREA, MOST_ITEMS, Ending
from fcbtool.engine.model.pieces import NO_PIECES, Option, Piece, has
from fcbtool.engine.model.state import NO_UNITS, Fighter, Note, State, Unit
from fcbtool.engine.model.steps import OVERFLOW, RULES
from fcbtool.engine.rules.continuous import refresh, tell
from fcbtool.engine.rules.protection import forbidden
from fcbtool.engine.rules.zones import put


def check(game: State) -> bool:
    """False if the game ended or a fighter must first choose; the caller then checks again."""
    first, second = game.fighter(0), game.fighter(1)
    first_lost = first.life <= 0 or len(first.deck) == 0
    second_lost = second.life <= 0 or len(second.deck) == 0
    if first_lost or second_lost:
        refresh(game)
        first_lost = first_lost and not forbidden(game, 0, "lose")
        second_lost = second_lost and not forbidden(game, 1, "lose")
    if first_lost or second_lost:
        winner = None if first_lost and second_lost else 1 if first_lost else 0
        by_life = (first_lost and first.life <= 0) or (second_lost and second.life <= 0)
        end_game(game, winner, "life" if by_life else "deck_out")
        return False
    if not check_field(game):
        return False
    if game.observer is not None:
        tell(game, Note("check", game.player))
    return True


def is_settled(game: State) -> bool:
    """A check would do nothing, and no trigger, offer or ordered attack waits."""
    refresh(game)
    first, second = game.fighter(0), game.fighter(1)
    if first.life <= 0 or second.life <= 0 or len(first.deck) == 0 or len(second.deck) == 0:
        return False
    if game.crowded or game.shared or game.observer is not None:
        return False
    return len(game.triggers) == 0 and len(game.offers) == 0 and len(game.ordered) == 0


def check_field(game: State, levels: bool = True) -> bool:
    refresh(game)
    game.crowded = game.crowded or game.shared
    while game.crowded:
        game.crowded = game.shared = False
        for nth in range(2):
            player = game.player ^ nth
            fighter = game.fighter(player)
            surplus = _unusable(game, fighter) or without_room(game, fighter)
            if levels and len(surplus) == 0 and fighter.total_level() > fighter.level_limit:
                monsters = [unit.piece for unit in fighter.field if unit.is_monster]
                surplus = monsters[:-1] or monsters
            if len(surplus) > 1:
                game.crowded = True
                game.stack.append(OVERFLOW)
                game.ask("level", player, [piece.pick_option for piece in surplus])
                return False
            if len(surplus) == 1:
                put(game, surplus, DROP, RULES)
                refresh(game)
                game.crowded = True
                break
    game.crowded = not levels
    return True


def resume_overflow(game: State, option: Option) -> None:
    game.stack.pop()
    assert option.piece is not None
    put(game, option.piece.alone, DROP, RULES)


def _unusable(game: State, fighter: Fighter) -> list[Piece]:
    """Only a change of flag leaves such a card on the field."""
    for unit in fighter.field if fighter.usable is not fighter.side.usable else NO_UNITS:
        if not game.can_use(unit.piece):
            return unit.piece.alone
    return NO_PIECES


def without_room(game: State, fighter: Fighter) -> list[Piece]:
    """The older cards of a place that holds too many, one of which has to go."""
    taken = shared = 0
    for unit in fighter.field:
        shared |= taken & 1 << unit.area
        taken |= 0 if unit.oppressing else 1 << unit.area
    for unit in fighter.field if shared != 0 else NO_UNITS:
        if unit.area <= ITEM and not unit.oppressing and shared >> unit.area & 1:
            there = [other for other in fighter.field if other.area == unit.area and not other.oppressing]
            if not has_room(game, there):
                return [other.piece for other in there[:-1]]
            game.shared = True
    return NO_PIECES


def has_room(game: State, there: list[Unit]) -> bool:
    """Whether these cards of one fighter can share their place."""
    area, player = there[0].area, there[0].piece.owner
    spare = 2 if area == CENTER and any(unit.keywords & CHAOS_TERRITORY for unit in there) else 1
    unplaced = [unit.piece for unit in there]
    for in_force in game.fighter_rules:
        room = in_force.part.modifier
        if isinstance(room, t.Room) and in_force.scope.player == player and in_force.part.areas >> area & 1:
            wanted = in_force.part.wanted
            fitting = [p for p in unplaced if wanted is None or wanted.matches(game, p, in_force.scope)]
            if wanted is None:
                spare += room.more
            else:
                unplaced = [piece for piece in unplaced if not has(fitting[: room.more], piece)]
    return len(unplaced) <= spare and len(there) <= (MOST_ITEMS if area == ITEM else MOST_IN_AREA)


def end_game(game: State, winner: int | None, reason: Ending) -> None:
    game.over, game.winner, game.reason = True, winner, reason
    if game.observer is not None:
        tell(game, Note("end", game.player))

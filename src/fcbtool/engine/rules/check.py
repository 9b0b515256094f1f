"""The resolution check."""

from fcbtool.engine.codes import DROP, ITEM, Ending
from fcbtool.engine.model.pieces import Option, Piece
from fcbtool.engine.model.state import Fighter, Note, State
from fcbtool.engine.model.steps import OVERFLOW, RULES
from fcbtool.engine.rules.continuous import refresh, tell
from fcbtool.engine.rules.zones import put


def check(game: State) -> bool:
    """False if the game ended or a fighter must first choose; the caller then checks again."""
    first, second = game.fighters[0], game.fighters[1]
    first_lost = first.life <= 0 or len(first.deck) == 0
    second_lost = second.life <= 0 or len(second.deck) == 0
    if first_lost or second_lost:
        winner = None if first_lost and second_lost else 1 if first_lost else 0
        end_game(game, winner, "life" if first.life <= 0 or second.life <= 0 else "deck_out")
        return False
    if not check_field(game):
        return False
    if game.observer is not None:
        tell(game, Note("check", game.player))
    return True


def check_field(game: State, levels: bool = True) -> bool:
    refresh(game)
    while game.crowded:
        game.crowded = False
        for player in (game.player, 1 - game.player):
            fighter = game.fighters[player]
            older = _replaced(fighter)
            if levels and older is None and fighter.total_level() > fighter.level_limit:
                monsters = [unit.piece for unit in fighter.field if unit.is_monster]
                if len(monsters) > 2:
                    game.crowded = True
                    game.stack.append(OVERFLOW)
                    game.ask("level", player, [piece.pick_option for piece in monsters[:-1]])
                    return False
                older = monsters[0]
            if older is not None:
                put(game, older.alone, DROP, RULES)
                refresh(game)
                game.crowded = True
                break
    game.crowded = not levels
    return True


def resume_overflow(game: State, option: Option) -> None:
    game.stack.pop()
    assert option.piece is not None
    put(game, option.piece.alone, DROP, RULES)


def _replaced(fighter: Fighter) -> Piece | None:
    for unit in fighter.field:
        if unit.area <= ITEM and fighter.at(unit.area) is not unit:
            return unit.piece
    return None


def end_game(game: State, winner: int | None, reason: Ending) -> None:
    game.over, game.winner, game.reason = True, winner, reason
    if game.observer is not None:
        tell(game, Note("end", game.player))

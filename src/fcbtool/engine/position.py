"""Starting a game from a position that is laid out by hand, not dealt."""

from fcbtool.abilities.tree import Phase
from fcbtool.engine.codes import DECK, LEFT, SOUL
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Piece
from fcbtool.engine.model.state import Fighter, Unit
from fcbtool.engine.model.steps import TURN
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import CHANCE_STREAM, DECK_STREAM, stream
from fcbtool.engine.rules.flags import raise_flags
from fcbtool.engine.rules.turn import skip_to


def empty_game(matchup: Matchup, seed: int, turn: int, phase: Phase, player: int = 0) -> Game:
    """Every card is in its deck, the first listed on top. Lay some out with `place`, then call the game's `run`."""
    fighters = [Fighter(side, side.deal(), stream(seed, 0, DECK_STREAM + side.flag.owner)) for side in matchup.sides]
    for fighter in fighters:
        fighter.deck.reverse()
    game = Game(matchup, fighters, matchup.where.copy(), matchup.never_moved.copy(), stream(seed, 0, CHANCE_STREAM))
    skip_to(game, phase)
    game.turn = turn - 1 if phase == "start" else turn
    game.player, game.first = player, player if turn % 2 else 1 - player
    game.dirty = True
    raise_flags(game)
    game.stack.append(TURN)
    return game


def place(game: Game, piece: Piece, where: int, host: Unit | None = None) -> Unit | None:
    """Takes a card from its deck without any event. On the field, returns it as a unit."""
    fighter = game.fighter(piece.owner)
    assert game.where[piece.id] == DECK
    fighter.deck.remove(piece)
    game.relocate(piece, where)
    if where >= LEFT:
        fighter.field.append(Unit(piece, where))
        return fighter.field[-1]
    if where == SOUL and host is not None:
        host.soul = [*host.soul, piece]
    else:
        fighter.piles[where].append(piece)
    return None

"""How each game began for each fighter, kept game by game so that wins and losses can be told apart by it."""

from typing import Final

from fcbtool.engine import codes
from fcbtool.engine.model.state import Note, State
from fcbtool.lab.stats.tally import Tally

EARLY_TURNS: Final = 3  # of a fighter's own
_MOST: Final = 255


class OpeningWatch:
    """Watches one game, and gives the tally these small numbers for each fighter. Turns are the fighter's own.

    `held` and `played` of a card, and `buddy`, are 1 more than the first turn on which it happened, so the deal is 1.
    `gauge`, `hand` and `center` of a turn are as it ended, and `turns` counts those that the game went on after.
    """

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._facts: dict[tuple[int, str, str], int] = {}
        self._begun = [0, 0]
        self._playing: int | None = None

    def observe(self, game: State, note: Note) -> None:
        event, piece, facts = note.event, note.piece, self._facts
        if piece is not None:
            own_turn = piece.owner == self._playing
            turn = self._begun[piece.owner] + (not own_turn)
            if turn > EARLY_TURNS:
                return
            if event == "put" and note.place == codes.HAND:
                facts.setdefault((piece.owner, "held", piece.printed.name), turn + 1)
            elif event == "declare" and own_turn and note.use is not None and note.use.plays_card:
                # What is played on the opponent's turn tells of their attack, and not of this deck's start.
                facts.setdefault((piece.owner, "played", piece.printed.name), turn + 1)
            elif event == "call" and note.buddy:
                facts.setdefault((piece.owner, "buddy", ""), turn + 1)
        elif event == "turn":
            self._end_turn(game)
            self._playing = note.player
            self._begun[note.player] += 1
        elif event == "start":
            facts[1 - note.player, "second", ""] = 1
            for player, fighter in enumerate(game.fighters):
                facts |= {(player, "held", held.printed.name): 1 for held in fighter.hand}
        elif event == "end":
            if game.winner is not None:
                facts[game.winner, "won", ""] = 1
            self._tally.keep_opening(facts)

    def _end_turn(self, game: State) -> None:
        player = self._playing
        if player is not None and (turn := self._begun[player]) <= EARLY_TURNS:
            fighter = game.fighters[player]
            self._facts[player, "turns", ""] = turn
            self._facts[player, "gauge", str(turn)] = min(len(fighter.gauge), _MOST)
            self._facts[player, "hand", str(turn)] = min(len(fighter.hand), _MOST)
            self._facts[player, "center", str(turn)] = fighter.at(codes.CENTER) is not None

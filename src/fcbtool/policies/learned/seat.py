"""A practised fighter: the scripted player's choice, weighed against the others by what practice has taught."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.game import Game
from fcbtool.engine.view import View
from fcbtool.policies.learned.evaluation import Evaluation
from fcbtool.policies.learned.glance import Glance
from fcbtool.policies.learned.habits import HABIT, Habits
from fcbtool.policies.learned.outlook import features_of
from fcbtool.policies.learned.skill import Skill
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.player import Player
from fcbtool.policies.scripted.weights import Weights

MARGIN: Final[i64] = 40  # the lead in what was learnt for which the scripted choice is left
_DEPARTURES_A_TURN: Final[i64] = 16  # past this it may be going round in circles, which the script knows how to end


class Seat:
    """For one matchup. At a decision, `decide` is the whole choice; or `consult`, then `commit` to some option."""

    def __init__(self, game: Game, player: i64, skill: Skill) -> None:
        self.matchup = game.matchup
        self.player = player
        self.script = Player(Pilot(Weights(), game, player))
        self.glance = Glance(self.script.pilot, skill.names)
        self.habits = Habits(self.glance, skill.habits)
        self.evaluation = Evaluation(skill)
        self.trusted = skill.trusted
        self.usual: i64 = 0  # the scripted choice
        self._turn: i64 = 0
        self._departures: i64 = 0

    def is_for(self, view: View) -> bool:
        return self.matchup is view._game.matchup and self.player == view.player

    def forget(self) -> None:
        """Before it takes up another game."""
        self.script.forget()
        self._turn = 0

    def consult(self, game: Game) -> bool:
        """Finds the scripted choice, and says whether another is worth a thought."""
        self.usual = self.script.decide(game)
        if game.turn != self._turn:
            self._turn, self._departures, self.habits.last_use = game.turn, 0, None
        kind = game.decision.kind
        return self._departures < _DEPARTURES_A_TURN and kind != "order" and kind != "trigger"

    def scores(self, game: Game) -> list[int]:
        self.glance.take(game)
        return self.habits.rate(game, self.usual)

    def favourite(self, scores: list[int]) -> int:
        best = self.usual
        most: i64 = scores[best] - HABIT + MARGIN
        for index in range(len(scores) if self.trusted else 0):
            score: i64 = scores[index]
            if score > most and index != self.usual:
                best, most = index, score
        return best

    def commit(self, game: Game, index: int) -> int:
        self.habits.last_use = game.decision.options[index].use or self.habits.last_use
        if index != self.usual:
            self._departures += 1
            self.script.overruled(game, index)
        return index

    def decide(self, game: Game) -> int:
        if self.consult(game) and self.trusted:
            return self.commit(game, self.favourite(self.scores(game)))
        return self.commit(game, self.usual)

    def win_chance(self, game: Game) -> i64:
        """Out of `SURE`, for a game that is not over."""
        self.glance.take(game)
        return self.evaluation.chance(features_of(game, self.glance))

"""Win chances, by what one fighter can see: of a position, and of each option once it is played on."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.game import Game
from fcbtool.engine.view import View
from fcbtool.policies.learned.arithmetic import SURE
from fcbtool.policies.learned.seat import Seat
from fcbtool.policies.learned.skill import read_skill
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.player import Player
from fcbtool.policies.scripted.weights import Weights

WON: Final[i64] = 10_000  # only a game that is over gets this, or 0
_LONGEST_TURN: Final[i64] = 150  # choices that are played out
_DEAL_STEPS: Final[i64] = 3  # about what these cost, in choices
_EVALUATION_STEPS: Final[i64] = 2


class Horizon:
    """The turns at whose ends an option is judged. This one is 0."""

    def __init__(self, first: i64, last: i64) -> None:
        self.first: Final = first
        self.last: Final = last


THIS_TURN: Final = Horizon(0, 0)


class Weighed:
    """An option, with its win chance on each deal so far."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.samples: list[int] = []
        self.total: i64 = 0

    @property
    def chance(self) -> int:
        return self.total // max(len(self.samples), 1)


class Judge:
    """For one fighter at a time, who goes on as the skill would, against the scripted player.

    With no skill it knows no deck in particular. Chances are in ten-thousandths. An option's is the mean of those
    at the ends of the turns of a `Horizon`: the evaluation's errors then partly cancel.
    """

    def __init__(self, skill: bytes | None = None) -> None:
        self.skill = read_skill(skill)
        self.steps: i64 = 0  # how much it has played out
        self._players: tuple[Seat, Player] | None = None

    def win_chance(self, view: View) -> int:
        """It is at its best at the fighter's own choices, and at the first choice of a turn."""
        return _verdict(view._game, self._seated(view)[0])

    def weigh(
        self, view: View, deals: int, only: list[int] | None = None, horizon: Horizon = THIS_TURN
    ) -> list[Weighed]:
        indexes = list(range(len(view._game.decision.options))) if only is None else only
        options = [Weighed(index) for index in indexes]
        for _ in range(deals):
            self.deal(view, options, horizon)
        return options

    def deal(self, view: View, options: list[Weighed], horizon: Horizon) -> None:
        """Tries each of them on one new deal of the hidden cards."""
        seat, opponent = self._seated(view)
        dealt = view.sample(view.rng)
        self.steps += _DEAL_STEPS
        for at, option in enumerate(options):
            game = dealt if at == len(options) - 1 else dealt.copy()
            chance = self._play_out(game, option.index, horizon, seat, opponent)
            option.samples.append(chance)
            option.total += chance

    def _play_out(self, game: Game, index: int, horizon: Horizon, seat: Seat, opponent: Player) -> i64:
        now = game.turn
        seat.forget()
        opponent.forget()
        game.choose(index)
        total: i64 = 0
        ahead: i64
        for ahead in range(horizon.last + 1):
            steps: i64 = 0
            while not game.over and game.turn <= now + ahead and steps < _LONGEST_TURN:
                game.choose(seat.decide(game) if game.decision.player == seat.player else opponent.decide(game))
                steps += 1
            self.steps += steps + _EVALUATION_STEPS
            total += _verdict(game, seat) if ahead >= horizon.first else 0
        return total // (horizon.last + 1 - horizon.first)

    def _seated(self, view: View) -> tuple[Seat, Player]:
        game, players = view._game, self._players
        if players is None or not players[0].is_for(view):
            players = Seat(game, view.player, self.skill), Player(Pilot(Weights(), game, 1 - view.player))
            self._players = players
        return players


def _verdict(game: Game, seat: Seat) -> i64:
    if game.over:
        return WON // 2 if game.winner is None else WON if game.winner == seat.player else 0
    return min(max(seat.win_chance(game) * WON // SURE, 1), WON - 1)

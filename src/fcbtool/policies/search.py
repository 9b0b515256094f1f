"""Looking ahead: each option is played out by `balanced`, many times, with the hidden cards dealt afresh."""

from typing import Final

from fcbtool.engine.codes import LEFT, RIGHT
from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import Option
from fcbtool.engine.view import View
from fcbtool.policies.policy import Policy
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.player import Player
from fcbtool.policies.scripted.weights import Weights

STEPS: Final = 4_500  # decisions played out for one choice
_FULL_CHOICES: Final = 40  # each further choice of a long game gets less
_ROLLOUT_STEPS: Final = 400
_WIN: Final = 100
_LIFE: Final = 4  # a clear result counts for more than a narrow one, which tells options apart sooner


class Candidate:
    """An option, with how much better it has done than the scripted choice on the same deals."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.total = 0
        self.squares = 0


class Search(Policy):
    """Its budget counts steps, so a seed fixes its play. It leaves `balanced`'s choice only on good evidence."""

    def __init__(self, name: str, steps: int = STEPS) -> None:
        super().__init__(name)
        self.steps = steps
        self.doubt = 100  # how many hundredths of a standard error an option must lead by
        self.scripted: Player | None = None
        self.players: list[Player] = []
        self.choices = 0
        self.spent = 0

    def begin(self, view: View, seed: int, number: int) -> None:
        game, scripted = view._game, self.scripted
        if scripted is None or scripted.pilot.matchup is not game.matchup or scripted.pilot.player != view.player:
            self.players = [Player(Pilot(Weights(), game, player)) for player in range(2)]
            scripted = self.scripted = Player(self.players[view.player].pilot)
        scripted.forget()
        self.choices = 0

    def choose(self, view: View) -> int:
        assert self.scripted is not None
        game = view._game
        usual = self.scripted.decide(game)
        options = game.decision.options
        rivals = [Candidate(i) for i in range(len(options)) if i != usual and not _mirrors(game, options, i, usual)]
        if game.decision.kind in ("buddy", "order") or not rivals:
            return usual
        self.choices += 1
        budget = self.steps * _FULL_CHOICES // max(self.choices, _FULL_CHOICES)
        self.spent = deals = 0
        while rivals and self.spent < budget:
            deal = view.sample(view.rng)
            deals += 1
            par = self._play_out(deal.copy(), usual, view.player)
            for rival in rivals:
                lead = self._play_out(deal.copy(), rival.index, view.player) - par
                rival.total += lead
                rival.squares += lead * lead
            if deals % 4 == 0:
                rivals = _survivors(rivals, deals, self.spent, budget)
        best = max(rivals, key=lambda rival: rival.total, default=None)
        if best is None or best.total <= 0 or best.total**2 * 10_000 <= best.squares * self.doubt**2:
            return usual
        return best.index

    def _play_out(self, game: Game, index: int, player: int) -> int:
        first, second = self.players[0], self.players[1]
        first.forget()
        second.forget()
        game.choose(index)
        steps = 1
        while not game.over and steps < _ROLLOUT_STEPS:
            game.choose(first.decide(game) if game.decision.player == 0 else second.decide(game))
            steps += 1
        self.spent += steps + 2  # copying takes about as long as two steps
        if game.winner is None:
            return 0
        margin = _WIN + _LIFE * min(game.fighter(game.winner).life, 10)
        return margin if game.winner == player else -margin


def _survivors(rivals: list[Candidate], deals: int, spent: int, budget: int) -> list[Candidate]:
    """Drops those that trail clearly or never differ, and more of the weakest as the budget runs out."""
    kept = [r for r in rivals if (r.total >= 0 or r.total * r.total < 2 * r.squares) and (r.squares > 0 or deals < 16)]
    kept.sort(key=lambda rival: -rival.total)
    return kept[: max(1, budget // max(spent, 1))]


def _mirrors(game: Game, options: list[Option], index: int, usual: int) -> bool:
    """Going to one empty side is as good as going to the other."""
    option = options[index]
    if option.kind not in ("call", "move") or option.area not in (LEFT, RIGHT) or option.piece is None:
        return False
    fighter = game.fighter(option.piece.owner)
    if fighter.at(LEFT) is not None or fighter.at(RIGHT) is not None:
        return False
    for other_index, other in enumerate(options):
        if other.piece is option.piece and other.use is option.use and other.area == LEFT + RIGHT - option.area:
            return other_index == usual or other_index < index
    return False

"""The loop in which two policies play a game."""

from collections.abc import Sequence

from fcbtool.engine.game import Game, new_game
from fcbtool.engine.model.state import Observer
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import POLICY_STREAM, stream
from fcbtool.engine.view import View
from fcbtool.policies.policy import Policy


def seat(policy: Policy, game: Game, player: int, seed: int, number: int) -> View:
    """Readies a policy for a game, and returns the view to ask it with."""
    view = View(game, player, stream(seed, number, POLICY_STREAM + player))
    policy.begin(view, seed, number)
    return view


def play_game(
    matchup: Matchup, policies: Sequence[Policy], seed: int, number: int, first: int, observer: Observer | None = None
) -> Game:
    """Plays game `number` of the run with this seed to its end. Each seat needs a policy object of its own."""
    game = new_game(matchup, seed, number, first, observer)
    policy_a, policy_b = policies[0], policies[1]
    view_a, view_b = seat(policy_a, game, 0, seed, number), seat(policy_b, game, 1, seed, number)
    while not game.over:
        game.choose(policy_a.choose(view_a) if game.decision.player == 0 else policy_b.choose(view_b))
    return game

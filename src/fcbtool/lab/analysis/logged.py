"""Playing a game so that its log holds all that is needed to play it again."""

from collections.abc import Callable, Sequence

from fcbtool.engine.game import Game, new_game
from fcbtool.engine.model.state import Observer
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.lab.analysis.lists import listed
from fcbtool.lab.running.log import Event, EventLog
from fcbtool.lab.running.observers import Both
from fcbtool.policies.match import seat
from fcbtool.policies.policy import Policy


def play_logged(
    matchup: Matchup,
    policies: Sequence[Policy],
    seed: int,
    number: int,
    write: Callable[[Event], object],
    *,
    log_from: int = 0,
    practice: int | None = None,
    also: Observer | None = None,
) -> Game:
    """The game that `play_game` plays. `practice` is that of the policies, if either has practised."""
    choices: list[int] = []
    header: Event = {"seed": seed, "number": number, "policies": [policy.name for policy in policies]}
    header |= {} if practice is None else {"practice": practice}
    header["lists"] = [listed(side.deck) for side in matchup.sides]

    def add_choices(event: Event) -> None:
        write(event | {"choices": choices} if event["event"] == "end" else event)

    log = EventLog(add_choices, log_from + number, header)
    game = new_game(matchup, seed, number, number % 2, log if also is None else Both(log, also))
    views = [seat(policy, game, player, seed, number) for player, policy in enumerate(policies)]
    while not game.over:
        player = game.decision.player
        choices.append(policies[player].choose(views[player]))
        game.choose(choices[-1])
    return game

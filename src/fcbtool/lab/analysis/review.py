"""A game's analysis: the win chance as each turn starts, and the mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from fcbtool.engine.game import Game
from fcbtool.engine.view import View
from fcbtool.lab.analysis.mistakes import Choice, Mistake, find_mistakes
from fcbtool.lab.analysis.record import Record
from fcbtool.lab.analysis.weighing import WON
from fcbtool.lab.running.log import Event, EventLog
from fcbtool.lab.running.seeds import derive
from fcbtool.policies.learned.judge import Judge

TRIALS: Final = 8000
BOTH: Final = (0, 1)


class Turn(NamedTuple):
    """`chance` is deck A's. `game` is at the turn's first decision, or the next that there is."""

    number: int
    player: int
    chance: float
    game: Game


@dataclass(frozen=True)
class Review:
    """`players` are those whose sight and choices it goes by. `told` is how many events came before each move."""

    record: Record
    players: Sequence[int]
    events: list[Event]
    told: list[int]
    turns: list[Turn]
    mistakes: list[Mistake]
    end: Game

    @property
    def result(self) -> float | None:
        """Deck A's share of the win, once the game is over."""
        return _result(self.end) if self.end.over else None

    def cost(self, player: int) -> float:
        return sum(mistake.cost for mistake in self.mistakes if mistake.choice.player == player)


def review(
    record: Record,
    players: Sequence[int] = BOTH,
    *,
    skills: Sequence[bytes | None] = (None, None),
    trials: int = TRIALS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Review:
    """It depends on the game, the `skills` that the judges have practised and `trials`, and on nothing else."""
    events: list[Event] = []
    positions, told = list[Game](), list[int]()
    for game in record.positions(EventLog(events.append, record.deal.number)):
        positions.append(game)
        told.append(len(events))
    judges = [Judge(skill) for skill in skills]
    turns = []
    for event in (event for event in events if event["event"] == "turn"):
        game = next(game for game in positions if game.turn >= event["turn"])
        turns.append(Turn(event["turn"], event["player"], _chance(game, judges, players), game))
    choices = [Choice(move, positions[move], played) for move, played in enumerate(record.choices)]
    choices = [choice for choice in choices if choice.player in players and choice.move not in record.unasked]
    seed = derive(record.deal.seed, "analysis", record.deal.number)
    mistakes = find_mistakes(choices, judges, trials, seed, progress)
    return Review(record, players, events, told, turns, mistakes, positions[-1])


def _chance(game: Game, judges: Sequence[Judge], players: Sequence[int]) -> float:
    """Each fighter knows a hand that the other does not, so it is the mean of what they make of it."""
    if game.over:
        return _result(game)
    own = [(player, judges[player].win_chance(View(game, player))) for player in players]
    return sum(WON - chance if player else chance for player, chance in own) / len(own) / WON


def _result(game: Game) -> float:
    return 0.5 if game.winner is None else 1.0 - game.winner

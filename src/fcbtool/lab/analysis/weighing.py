"""The options of one decision, weighed by what its fighter can see.

A trial plays one option on, by default to the end of the turn, on one deal of the hidden cards.
Effort is counted in trials and never in seconds, so the figures are the same on every machine and build.
"""

import math
import statistics
from collections.abc import Sequence
from typing import Final, NamedTuple

from fcbtool.engine.codes import LEFT, RIGHT
from fcbtool.engine.game import Game
from fcbtool.engine.rng import Rng
from fcbtool.engine.view import View
from fcbtool.policies.learned import judge as judging
from fcbtool.policies.learned.judge import THIS_TURN, Horizon, Judge

WON: Final = int(judging.WON)  # a plain integer, which floats mix with
_HINT_TRIALS: Final = 240  # to find the best few, and as many again to weigh those
_HINTED: Final = 5

Results = list[int]  # of one option, deal by deal


class Ranked(NamedTuple):
    option: int
    chance: float
    wins: float  # the share of deals on which it wins this turn


def tried(
    judge: Judge, game: Game, options: Sequence[int], deals: int, rng: Rng, horizon: Horizon = THIS_TURN
) -> dict[int, Results]:
    """All the options meet the same deals."""
    view = View(game, game.decision.player, rng)
    return {one.index: list(one.samples) for one in judge.weigh(view, deals, list(options), horizon)}


def chance(results: Results) -> float:
    return sum(results) / len(results) / WON


def wins(results: Results) -> float:
    return results.count(WON) / len(results)


def error(results: Results) -> float:
    """The standard error of their `chance`."""
    return statistics.stdev(results) / math.sqrt(len(results)) / WON


def distinct(game: Game, kept: int) -> list[int]:
    """`kept`, then one of each other kind. Going to one empty side is as good as going to the other."""
    decision = game.decision
    even = game.is_open(decision.player, LEFT) and game.is_open(decision.player, RIGHT)
    kinds: dict[object, int] = {}
    for index in (kept, *range(len(decision.options))):
        option = decision.options[index]
        sideways = even and option.kind in ("call", "move") and option.area in (LEFT, RIGHT)
        kinds.setdefault((option.piece, option.use) if sideways else index, index)
    return list(kinds.values())


def ranking(judge: Judge, game: Game, usual: int, rng: Rng) -> list[Ranked]:
    """The best few options, best first. To the nearest point, ties go to a win at once, and then to `usual`."""
    options = distinct(game, usual)
    if len(options) > _HINTED:
        rough = tried(judge, game, options, max(2, _HINT_TRIALS // len(options)), rng)
        options = [usual, *sorted(options[1:], key=lambda index: -sum(rough[index]))[: _HINTED - 1]]
    results = tried(judge, game, options, _HINT_TRIALS // _HINTED, rng)
    ranked = [Ranked(index, chance(results[index]), wins(results[index])) for index in options]
    return sorted(ranked, key=lambda one: (-round(100 * one.chance), one.wins < 1))

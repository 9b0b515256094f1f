"""The choices that cost their fighter most.

Every option is tried on a few deals, and the promising ones on more. The best of many noisy figures flatters, so the
cost that is reported comes from a last comparison, of two options only, on deals that had no part in picking them.
The evaluation's own errors flatter too, so that comparison plays on for some turns, in which they show.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final

from fcbtool.engine.game import Game
from fcbtool.engine.model.pieces import PASS
from fcbtool.engine.rng import stream
from fcbtool.lab.analysis.weighing import WON, Results, chance, distinct, error, tried, wins
from fcbtool.policies.learned.judge import THIS_TURN, Horizon, Judge

LEAST_COST: Final = 0.04  # smaller leads over a sound player are mostly the evaluation's own error
_SURE: Final = 2.0  # standard errors
_FIRST_LOOK, _SECOND_LOOK = 0.4, 0.65  # the share of the trials that is spent when each is over
_MOST_FIRST_DEALS: Final = 16
_RIVALS: Final = 3
_LEAST_CONFIRMED: Final = 4  # however few the trials are
_FOUR_TURNS: Final = Horizon(0, 3)
_STEPS_A_TRIAL: Final = 40  # so that a game of long turns takes no longer than another
_WIN_BONUS: Final = WON // 10  # so that a missed win is looked at, however far ahead its fighter was


@dataclass(frozen=True)
class Choice:
    """`move` is its place in the game, and `game` the position before it."""

    move: int
    game: Game
    played: int

    @property
    def player(self) -> int:
        return self.game.decision.player


@dataclass(frozen=True)
class Mistake:
    """The chances are the chooser's. `wins` is the share of deals on which the better option wins in that turn."""

    choice: Choice
    better: int
    played_chance: float
    better_chance: float
    error: float
    wins: float
    missed_win: bool

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance


@dataclass
class _Case:
    """A choice, and its rivals with how far each has led it on every deal so far."""

    choice: Choice
    leads: dict[int, list[int]] = field(default_factory=dict)

    def lead(self, rival: int) -> float:
        return sum(self.leads[rival]) / len(self.leads[rival])

    def rivals(self) -> list[int]:
        return sorted((rival for rival in self.leads if self.lead(rival) > 0), key=self.lead, reverse=True)

    def suspicion(self) -> float:
        return max(map(self.lead, self.leads), default=0.0)


def find_mistakes(
    choices: Sequence[Choice],
    judges: Sequence[Judge],
    trials: int,
    seed: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Mistake]:
    """The costliest first. Each fighter has a judge, and about `trials` trials are made in all."""
    return _Inquiry(choices, judges, trials, seed, progress).run()


class _Inquiry:
    def __init__(
        self,
        choices: Sequence[Choice],
        judges: Sequence[Judge],
        trials: int,
        seed: int,
        progress: Callable[[int, int], None],
    ) -> None:
        self.cases = {choice.move: _Case(choice) for choice in choices}
        self.judges, self.trials, self.seed, self.progress = judges, trials, seed, progress
        self.spent = 0
        self.deals = min(max(trials // 200, 12), 2000)  # the last comparison has twice as many

    def run(self) -> list[Mistake]:
        options = {move: distinct(case.choice.game, case.choice.played) for move, case in self.cases.items()}
        deals = int(_FIRST_LOOK * self.trials) // max(sum(map(len, options.values())), 1)
        deals = min(max(deals, 1), max(_MOST_FIRST_DEALS, self.deals // 2))
        for move, case in self.cases.items():
            self._look(case, options[move][1:], deals, 0)
        begun = max(self.spent - int(_FIRST_LOOK * self.trials), 0)  # a huge game overruns its first look
        for case in self._suspects():
            if self.spent - begun < _SECOND_LOOK * self.trials:
                self._look(case, case.rivals()[:_RIVALS], self.deals // 3, 1)
        most_steps = self._steps() + _STEPS_A_TRIAL * self.trials
        found = [
            self._confirmed(case)
            for rank, case in enumerate(self._suspects())
            if rank < _LEAST_CONFIRMED or (self.spent - begun < self.trials and self._steps() < most_steps)
        ]
        return sorted(_each_once(filter(None, found)), key=lambda mistake: -mistake.cost)

    def _steps(self) -> int:
        return sum(judge.steps for judge in self.judges)

    def _suspects(self) -> list[_Case]:
        suspects = [case for case in self.cases.values() if case.suspicion() > LEAST_COST * WON / 2]
        return sorted(suspects, key=_Case.suspicion, reverse=True)

    def _try(self, choice: Choice, options: Sequence[int], deals: int, stage: int) -> dict[int, Results]:
        times, horizon = (2, _FOUR_TURNS) if stage >= 2 else (1, THIS_TURN)
        luck = stream(self.seed, choice.move, stage)
        results = tried(self.judges[choice.player], choice.game, options, times * deals, luck, horizon)
        self.spent += deals * len(options)
        self.progress(min(self.spent, self.trials), self.trials)
        return results

    def _look(self, case: _Case, rivals: Sequence[int], deals: int, stage: int) -> None:
        """Those that are not among `rivals` drop out."""
        if rivals:
            results = self._try(case.choice, [case.choice.played, *rivals], deals, stage)
            scores = {index: [one + _WIN_BONUS * (one == WON) for one in found] for index, found in results.items()}
            played = scores[case.choice.played]
            case.leads = {rival: case.leads.get(rival, []) + _less(scores[rival], played) for rival in rivals}

    def _confirmed(self, case: _Case) -> Mistake | None:
        choice, rival = case.choice, case.rivals()[0]
        results = self._try(choice, [choice.played, rival], self.deals, 2)
        played, better = results[choice.played], results[rival]
        mistake = _charged(choice, rival, played, better, error(_less(better, played)))
        for later, option in self._follow_ups(choice) if mistake else ():
            then = self._try(later, [option], self.deals, 3)[option]
            if chance(then) - chance(played) > _SURE * math.hypot(error(then), error(played)):
                played = then
                mistake = _charged(choice, rival, played, better, math.hypot(error(played), error(better)))
        return mistake

    def _follow_ups(self, choice: Choice) -> list[tuple[Choice, int]]:
        """A trial may not find the plan behind a choice, so the choice is worth as much as what it left open.

        These are the best option of the next decision, and the last that was taken before any luck came into it.
        """
        plan = [self.cases[choice.move]]
        while (case := self.cases.get(plan[-1].choice.move + 1)) and _is_foreseen(choice.game, case.choice.game):
            plan.append(case)
        if len(plan) == 1:
            return []
        first, last = plan[1], plan[-1].choice
        best = first.choice, (*first.rivals(), first.choice.played)[0]
        return [best] if best == (last, last.played) else [best, (last, last.played)]


def _less(results: Results, others: Results) -> list[int]:
    return [one - other for one, other in zip(results, others, strict=True)]


def _charged(choice: Choice, rival: int, played: Results, better: Results, doubt: float) -> Mistake | None:
    cost, missed_win = chance(better) - chance(played), wins(better) - wins(played) >= 0.5
    if cost <= _SURE * doubt or (cost < LEAST_COST and not missed_win):
        return None
    return Mistake(choice, rival, chance(played), chance(better), doubt, wins(better), missed_win)


def _each_once(mistakes: Iterable[Mistake]) -> Iterable[Mistake]:
    """An option that was passed over several times in a turn is one mistake: the costliest, or the last missed win."""

    def weight(mistake: Mistake) -> float:
        return 1 + mistake.choice.move if mistake.missed_win else mistake.cost

    kept: dict[object, Mistake] = {}
    for mistake in sorted(mistakes, key=weight):
        game = mistake.choice.game
        better = game.decision.options[mistake.better]
        # Holding back is better than each of several things that were done, and those are several mistakes.
        what = mistake.choice.move if better is PASS else better.use or repr(better)
        kept[game.turn, mistake.choice.player, what] = mistake
    return kept.values()


def _is_foreseen(before: Game, after: Game) -> bool:
    """The same fighter chooses again, with no card drawn, and no attack that an unseen hand let through."""
    player = before.decision.player
    return (
        (after.turn, after.decision.player) == (before.turn, player)
        and all(len(then.deck) == len(now.deck) for then, now in zip(before.fighters, after.fighters, strict=True))
        and ((after.attacks == before.attacks and before.battle is None) or not before.fighters[1 - player].hand)
    )

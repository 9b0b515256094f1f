"""The search: swaps race against the current deck until the budget is spent."""

import math
import time
from collections.abc import Callable
from typing import Final

from fcbtool.lab.experiments.field import Schedule
from fcbtool.lab.experiments.skills import Coach, Skill
from fcbtool.lab.experiments.versions import changes
from fcbtool.lab.optimizing.outcome import Optimized
from fcbtool.lab.optimizing.swaps import Swap, Swapper
from fcbtool.lab.running import seeds
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import OF_TOP_UP

_RACES: Final = 14  # a budget is cut into about this many, of between these numbers of games
_SMALLEST_RACE: Final = 800
_LARGEST_RACE: Final = 25_000
_FIRST_HEAT: Final = 100  # games for each swap, at least
_SURE: Final = 1.8  # standard errors by which a race's winner must lead
_PIECE: Final = 30  # games against one opponent, at least, since each pairing takes time to prepare
# Of a race's games, for each of the two decks in its final.
_TOP_UP_SHARE: Final = 0.025  # a game of practice takes as long as four others
_FINAL_SHARE: Final = 0.08


class Budget:
    """Games or seconds, told in games. A budget of games never looks at the clock, so that its runs repeat."""

    def __init__(self, runner: Runner, games: int | None, seconds: float) -> None:
        self._runner, self._games = runner, games
        self._began, self._earlier = time.monotonic(), runner.played
        self.deadline = self._began + seconds if games is None else math.inf
        self.practised = 0

    @property
    def spent(self) -> int:
        return self._runner.played - self._earlier + self.practised

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def left(self) -> int:
        if self._games is not None:
            return self._games - self.spent
        return int((self.deadline - time.monotonic()) * self.spent / max(self.seconds, 1e-3))


class Search:
    """One `skill` plays the current deck and every swap, so that they differ by their cards alone.

    It knows the deck's cards and not a swap's new one, which can only hold a swap back. So a race ends in a final, for
    which the winner and the deck get the same top-up.
    """

    def __init__(self, result: Optimized, swapper: Swapper, coach: Coach, skill: Skill) -> None:
        self.skill = skill
        self._result, self._swapper, self._coach = result, swapper, coach
        self._field, self._runner = coach.field, coach.runner
        self._schedule = Schedule(self._field.weights, seeds.derive(result.seed, "search"))

    def run(self, budget: Budget, kept: Callable[[int], int]) -> None:
        """`kept` says how many of the whole budget's games are not for the search."""
        result, runner = self._result, self._runner
        if budget.deadline < math.inf:  # to learn how many games a second holds
            runner.expect(seeds.MOST_GAMES if budget.deadline - time.monotonic() > 2 else None)
            until = time.monotonic() + min(1.0, (budget.deadline - time.monotonic()) / 20)
            self._field.play(runner, [result.best], self._schedule.shared(20_000, _PIECE), until, [self.skill])
        failures = 0
        while (left := budget.left - kept(budget.spent + budget.left)) >= _SMALLEST_RACE // 2:
            runner.expect(budget.left)
            # When races find nothing, the gains that are left are small and take more games to see.
            size = min(_LARGEST_RACE, max(_SMALLEST_RACE, (budget.spent + left) // _RACES))
            size = size * (2 + min(failures, 30)) // 2
            size = left if left < 1.5 * size else size
            won = self._race(size, budget, budget.deadline - (0.1 * budget.seconds if kept(size) else 0))
            if won is None:
                return
            failures = max(0, failures - 1) if won else failures + 1

    def _race(self, size: int, budget: Budget, deadline: float) -> bool | None:
        """Whether the deck changed, or None if there was no swap to try."""
        result = self._result
        top_up = min(int(size * _TOP_UP_SHARE), self._runner.practice // 4) if self._field.practised else 0
        final = int(size * _FINAL_SHARE) // 2 * 2 if top_up else 0
        size -= 2 * (top_up + final)
        if not (swaps := self._swapper.propose(_entrants(size))):
            return None
        result.swaps_tried += len(swaps)
        winner, skills, luck = self._heats(swaps, size, deadline), [self.skill] * 2, 0.0
        if final and winner.pairs.difference > -winner.pairs.error and time.monotonic() < deadline:
            decks = [result.best, winner.deck]
            skills = self._coach.topped_up(self.skill, decks, top_up)
            budget.practised += 2 * top_up
            stints = self._schedule.shared(final, _PIECE)
            pairs = Pairs.of(*self._field.play(self._runner, decks, stints, deadline, skills))
            winner.pairs += pairs
            luck = math.sqrt(2) * OF_TOP_UP * pairs.games / max(winner.pairs.games, 1)
        for swap in swaps:
            self._swapper.learn(swap)
        won = winner.pairs.difference > _SURE * math.hypot(winner.pairs.error, luck)
        self.skill = skills[won]
        if won:
            result.best = winner.deck if changes(result.original, winner.deck) else result.original
            self._swapper.move_to(result.best)
        return won

    def _heats(self, swaps: list[Swap], size: int, deadline: float) -> Swap:
        """Successive halving: in each heat all play the same new games, and the worse half of the swaps drops out."""
        heats = max(1, (len(swaps) - 1).bit_length())
        for _ in range(heats):
            decks = [self._result.best, *(swap.deck for swap in swaps)]
            stints = self._schedule.shared(max(2, size // heats // len(decks) // 2 * 2), _PIECE)
            base, *others = self._field.play(self._runner, decks, stints, deadline, [self.skill] * len(decks))
            for swap, won in zip(swaps, others, strict=True):
                swap.pairs += Pairs.of(base, won)
            swaps = sorted(swaps, key=lambda swap: -swap.pairs.difference)[: (len(swaps) + 1) // 2]
        return swaps[0]


def _entrants(size: int) -> int:
    return next((count for count in (32, 16, 8, 4) if (count + 1) * math.log2(count) * _FIRST_HEAT <= size), 2)

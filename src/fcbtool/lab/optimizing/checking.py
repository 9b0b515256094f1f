"""The last check of a search, on games and practice that the search never had."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.lab.experiments.field import WATCHED_GAMES, Field, Schedule
from fcbtool.lab.experiments.skills import Coach, Skill
from fcbtool.lab.experiments.versions import aligned
from fcbtool.lab.optimizing.outcome import Optimized, Step
from fcbtool.lab.optimizing.swaps import Swapper, swaps_between
from fcbtool.lab.running import seeds
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import OF_ONE_CARD, Gain
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.registry import needs_practice

_LONGEST_ROUND: Final = 2000
_GAMES_A_STEP: Final = 4000  # at most


class Check:
    """Each part writes into the result as it goes, so that Ctrl-C loses little."""

    def __init__(self, result: Optimized, coach: Coach) -> None:
        self._result, self._coach = result, coach
        self._changed = result.best is not result.original
        self._decks = list(aligned(result.original, result.best)) if self._changed else [result.original]
        self._skills: list[list[Skill]] = []  # by attempt, the original's and the new deck's

    def whole(self, games: int, attempts: int, deadline: float) -> None:
        """The original's first practice is left out, as the search chose its swaps for that very player."""
        old, new = self._decks[:1], self._decks[1:]
        self._skills = [self._coach.afresh(old, at + 1) + self._coach.afresh(new, at) for at in range(attempts)]
        self.with_skills(self._skills, games, deadline)

    def with_skills(self, skills: Sequence[Sequence[Skill]], games: int, deadline: float) -> None:
        result = self._result
        result.attempts = len(skills) if result.field.practised else 0
        watched = result.watched if self._changed else None
        for *_, pairs in self._rounds(result.field, "check", self._decks, skills, games, deadline, watched):
            result.check = Gain.over(pairs, result.field.luck)

    def steps(self, swapper: Swapper, games: int, deadline: float) -> None:
        """Each swap is made alone in the original. `games` are for all of them together.

        One skill plays them all, or the luck of practice would swamp a single swap. It has two turns: the original's
        after a top-up with the new deck, and the new deck's after as much with the original, so neither is favoured.
        """
        result, coach = self._result, self._coach
        swaps = swaps_between(result.original, result.best)
        if len(swaps) == 1:
            result.steps = [Step(swaps[0], result.check, True)]
            return
        decks = [result.original, *(swap.deck for swap in swaps)]
        (old, new), top_up = self._skills[0], coach.runner.practice // 4
        both = [*coach.topped_up(old, [result.best], top_up), *coach.topped_up(new, [result.original], top_up)]
        skills = [[skill] * len(decks) for skill in dict.fromkeys(both)]
        usual = OF_ONE_CARD if result.field.practised else 0.0
        each = max(2, min(_GAMES_A_STEP, games // len(decks)))
        for _, *pairs in self._rounds(result.field, "steps", decks, skills, each, deadline):
            made = zip(swaps, pairs, strict=True)
            steps = [Step(swap, Gain.over(own, usual), swapper.allows(swap.deck)) for swap, own in made]
            result.steps = sorted(steps, key=lambda step: -step.gain.difference)

    def second_opinion(self, games: int) -> None:
        """With the same practices, so with the same allowance for them."""
        result = self._result
        rival = result.field.policies[1]
        field = replace(result.field, policies=("search", "search" if needs_practice(rival) else rival))
        for _, pairs in self._rounds(field, "second opinion", self._decks, self._skills, games, math.inf):
            result.second_opinion = Gain(sum(pairs, Pairs()), result.check.reach)

    def _rounds(
        self,
        field: Field,
        purpose: str,
        decks: Sequence[Deck],
        skills: Sequence[Sequence[Skill]],
        games: int,
        deadline: float,
        watched: Tally | None = None,
    ) -> Iterator[list[list[Pairs]]]:
        """Each deck against the first, by attempt, after each round. All opponents and attempts share a round."""
        runner, seed = self._coach.runner, self._result.seed
        schedules = [Schedule(field.weights, seeds.derive(seed, purpose, attempt)) for attempt in range(len(skills))]
        pairs = [[Pairs()] * len(skills) for _ in decks]
        each, done = max(1, games // len(skills)), 0
        runner.expect(each * len(skills) * len(decks))
        while done < each and (time.monotonic() < deadline or not done):
            stretch = min(each - done, max(2 * len(field.opponents), min(_LONGEST_ROUND, done // 4 * 2)))
            watching = [watched if done * len(skills) < WATCHED_GAMES else None]
            for attempt, schedule in enumerate(schedules):
                won = field.play(runner, decks, schedule.shared(stretch), skills=skills[attempt], watching=watching)
                for own, other in zip(pairs, won, strict=True):
                    own[attempt] += Pairs.of(won[0], other)
            done += stretch
            yield pairs

"""Equal practice for the versions of a deck. Under a policy that needs none, every skill is None."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from fcbtool.cards.card import Deck
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field
from fcbtool.lab.running.runner import Runner
from fcbtool.policies.registry import needs_practice

ATTEMPTS: Final = 3
MOST_ATTEMPTS: Final = 100
_GAMES_AN_ATTEMPT: Final = 1000  # with fewer, the games' own luck is the greater

Skill = bytes | None


def check_attempts(asked: int | None) -> None:
    if asked is not None and not 1 <= asked <= MOST_ATTEMPTS:
        raise FcbError(f"--attempts is {asked}. Give a number from 1 to {MOST_ATTEMPTS}, or leave it out.")


def attempts_for(asked: int | None, games: int, field: Field) -> int:
    """How many times to practise a version that will play so many games."""
    check_attempts(asked)
    if not field.practised:
        return 1
    return max(1, min(asked, games) if asked else min(ATTEMPTS, math.ceil(games / _GAMES_AN_ATTEMPT)))


@dataclass(frozen=True)
class Coach:
    """Practises the decks that meet a field."""

    field: Field
    runner: Runner

    def ready_opponents(self) -> None:
        if needs_practice(self.field.policies[1]):
            self.runner.practise(self.field.opponents, self.field.rules)

    def afresh(self, decks: Sequence[Deck], attempt: int = 0) -> list[Skill]:
        if not needs_practice(self.field.policies[0]):
            return [None] * len(decks)
        return list(self.runner.practise(decks, self.field.rules, attempt))

    def topped_up(self, skill: Skill, decks: Sequence[Deck], games: int) -> list[Skill]:
        if skill is None or not (self.field.practised and games and decks):
            return [skill] * len(decks)
        return list(self.runner.top_up(skill, decks, self.field.rules, games))

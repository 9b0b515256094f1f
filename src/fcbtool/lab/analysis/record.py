"""A game as its deal and its choices, from which every position can be had again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.engine.game import Game, new_game
from fcbtool.engine.model.state import Observer
from fcbtool.engine.prepare.matchup import Matchup


@dataclass(frozen=True)
class Deal:
    """All that decides a game but its choices."""

    decks: Sequence[Deck]
    rules: RuleSet
    seed: int
    number: int
    first: int

    @cached_property
    def matchup(self) -> Matchup:
        return Matchup(self.decks[0], self.decks[1], self.rules)

    def game(self, observer: Observer | None = None) -> Game:
        return new_game(self.matchup, self.seed, self.number, self.first, observer)


@dataclass(frozen=True)
class Record:
    """The choices may stop before the game does. Those at the places in `unasked` were made on a person's behalf."""

    deal: Deal
    choices: Sequence[int]
    unasked: frozenset[int] = frozenset()

    def positions(self, observer: Observer | None = None) -> Iterator[Game]:
        """A copy of the game before each choice, and after the last."""
        game = self.deal.game(observer)
        for choice in self.choices:
            yield game.copy()
            game.choose(choice)
        yield game.copy()

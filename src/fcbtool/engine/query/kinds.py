"""What selectors, filters, amounts and conditions become. They hold nothing of a game, so any matchup can share them.

Each notes in `game.read` what its answer depends on, which tells continuous effects when to be worked out again.
"""

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from fcbtool.engine.codes import OPPONENT, YOU
from fcbtool.engine.model.pieces import Piece, Scope, has
from fcbtool.engine.model.state import State, Unit

ALL: Final = 1_000_000  # more cards than there are
# A comparison has the bit of each outcome that satisfies it.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4


class Matcher:
    """A filter."""

    @abstractmethod
    def fits(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        """`unit` is the card on the field, if it is there. The caller has noted that its place is read."""

    def matches(self, game: State, piece: Piece, scope: Scope) -> bool:
        return self.fits(game, piece, game.locate(piece), scope)


class Selector:
    """Some cards. A `Pick` stands for its candidates, so that costs can be checked and policies can look ahead."""

    @abstractmethod
    def select(self, game: State, scope: Scope) -> list[Piece]:
        """The caller must not change the list, and must copy it before moving any card."""

    def count(self, game: State, scope: Scope, enough: i64) -> i64:
        """How many there are. It may stop counting at `enough`."""
        return len(self.select(game, scope))

    def covers(self, game: State, piece: Piece, unit: Unit | None, scope: Scope) -> bool:
        """Whether the card is one of them. `unit` is as for a filter."""
        return has(self.select(game, scope), piece)

    def contains(self, game: State, piece: Piece, scope: Scope) -> bool:
        return self.covers(game, piece, game.locate(piece), scope)


class Number:
    """An amount."""

    @abstractmethod
    def value(self, game: State, scope: Scope) -> int: ...


class Test:
    """A condition."""

    @abstractmethod
    def holds(self, game: State, scope: Scope) -> bool: ...


def includes(whose: i64, player: i64, scope: Scope) -> bool:
    """Whether "you", "opponent" or "each", as bits, means this fighter."""
    return whose & YOU != 0 if player == scope.player else whose & OPPONENT != 0


def first_of(game: State, whose: i64, scope: Scope) -> int:
    """Of both fighters, the turn player comes first."""
    return scope.player if whose == YOU else 1 - scope.player if whose == OPPONENT else game.turn_player()


def satisfies(left: int, comparison: i64, right: int) -> bool:
    if left < right:
        return comparison & LESS != 0
    return comparison & EQUAL != 0 if left == right else comparison & GREATER != 0

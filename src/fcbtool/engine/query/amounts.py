"""How many, and how much."""

from typing import Final

from mypy_extensions import i64

from fcbtool.abilities import tree as t
from fcbtool.engine.codes import LIFE, TALLIES, USING
from fcbtool.engine.model.pieces import Scope
from fcbtool.engine.model.state import State
from fcbtool.engine.query.kinds import ALL, Number, Selector, includes
from fcbtool.engine.query.selectors import OnField
from fcbtool.engine.query.stats import SOUL_COUNT, stat

OF_EVENT: Final = 0
PAID: Final = 1
DEALT: Final = 2


class Fixed(Number):
    def __init__(self, number: int) -> None:
        self.number = number

    def value(self, game: State, scope: Scope) -> int:
        return self.number


class Count(Number):
    """`field` is the same cards, if those that are only counted as being on a field can be among them."""

    def __init__(self, cards: Selector, field: OnField | None, enough: int) -> None:
        self.cards: Final = cards
        self.field = field
        self.enough: i64 = min(enough, ALL)

    def value(self, game: State, scope: Scope) -> int:
        total = self.cards.count(game, scope, self.enough)
        if len(game.fighter_rules) > 0 and self.field is not None:
            total += _as_if_there(game, self.field, scope)
        return total


def _as_if_there(game: State, field: OnField, scope: Scope) -> int:
    total = 0
    for in_force in game.fighter_rules:
        rule, player = in_force.part.modifier, in_force.scope.player
        if isinstance(rule, t.AsIfThere) and includes(field.whose, player, scope):
            piece = game.matchup.blanks[rule.card][player][-1]
            total += 1 if field.wanted is None or field.wanted.matches(game, piece, scope) else 0
    return total


class Different(Number):
    """`what` is a place in a card's `distinctions`."""

    def __init__(self, cards: Selector, what: int, enough: int) -> None:
        self.cards: Final = cards
        self.what = what
        self.enough = enough

    def value(self, game: State, scope: Scope) -> int:
        seen: list[str] = []
        for piece in self.cards.select(game, scope):
            for key in piece.printed.text.distinctions[self.what]:
                if not any(other is key for other in seen):
                    seen.append(key)
            if len(seen) >= self.enough:
                break
        return len(seen)


class StatOf(Number):
    def __init__(self, cards: Selector, name: int, original: bool, greatest: bool) -> None:
        self.cards: Final = cards
        self.name: i64 = name
        self.original = original
        self.greatest = greatest

    def value(self, game: State, scope: Scope) -> int:
        total = 0
        for piece in self.cards.select(game, scope):
            entering = self.name == SOUL_COUNT and game.place_of(piece) == USING
            own = max(stat(game, piece, None if entering else game.last_seen(piece), self.name, self.original), 0)
            total = max(total, own) if self.greatest else total + own
        return total


class LifeOf(Number):
    def __init__(self, whose: i64) -> None:
        self.whose: i64 = whose

    def value(self, game: State, scope: Scope) -> int:
        total = 0
        for player in range(2):
            if includes(self.whose, player, scope):
                fighter = game.fighter(player)
                game.read |= LIFE << fighter.shift
                total += fighter.life
        return total


class Sum(Number):
    def __init__(self, first: Number, second: Number) -> None:
        self.first: Final = first
        self.second: Final = second

    def value(self, game: State, scope: Scope) -> int:
        return self.first.value(game, scope) + self.second.value(game, scope)


class Scaled(Number):
    """With `most`, no further from 0 than that."""

    def __init__(self, amount: Number, times: int, per: int, most: int | None) -> None:
        self.amount: Final = amount
        self.times = times
        self.per = per
        self.most = most

    def value(self, game: State, scope: Scope) -> int:
        total, most = self.amount.value(game, scope) // self.per * self.times, self.most
        return total if most is None else max(-most, min(total, most))


class Remembered(Number):
    def __init__(self, what: int) -> None:
        self.what: i64 = what

    def value(self, game: State, scope: Scope) -> int:
        return scope.amount if self.what == OF_EVENT else scope.paid if self.what == PAID else scope.dealt


class Times(Number):
    """What is not `personal` is counted on the fighter's first flag."""

    def __init__(self, counting: t.TimesThisTurn, personal: bool) -> None:
        self.counting = counting
        self.personal = personal

    def value(self, game: State, scope: Scope) -> int:
        game.read |= TALLIES
        piece, total = scope.source if self.personal else game.fighter(scope.player).side.flag, 0
        for tally in game.tallies:
            if tally.piece is piece and tally.counting is self.counting:
                total += tally.amount if self.counting.summed else 1
        return total

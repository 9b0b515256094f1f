"""Whether something holds."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.codes import BATTLE, EACH, PHASE, STAGE
from fcbtool.engine.model.pieces import Scope
from fcbtool.engine.model.state import State
from fcbtool.engine.query.kinds import Number, Test, includes, satisfies

ANY_BATTLE: Final = 0
LINK: Final = 1
ALONE: Final = 2
NULLIFIED: Final = 3
ATTACK: Final = 4
YOU_ATTACKED: Final = 5
OPPONENT_ATTACKED: Final = 6


class Compare(Test):
    def __init__(self, left: Number, comparison: i64, right: Number) -> None:
        self.left: Final = left
        self.comparison: i64 = comparison
        self.right: Final = right

    def holds(self, game: State, scope: Scope) -> bool:
        return satisfies(self.left.value(game, scope), self.comparison, self.right.value(game, scope))


class During(Test):
    """With no `phases`, at any time of that turn."""

    def __init__(self, whose: i64, phases: i64) -> None:
        self.whose: i64 = whose
        self.phases: i64 = phases

    def holds(self, game: State, scope: Scope) -> bool:
        if self.whose != EACH and not includes(self.whose, game.turn_player(), scope):
            return False
        if self.phases == 0:
            return True
        game.read |= PHASE
        return self.phases & game.phase_bit != 0


class InBattle(Test):
    def __init__(self, state: int) -> None:
        self.state: i64 = state

    def holds(self, game: State, scope: Scope) -> bool:
        game.read |= BATTLE
        battle, state = game.battle, self.state
        if battle is None or state == ANY_BATTLE:
            return battle is not None
        if state == LINK or state == ALONE:
            return len(battle.attackers) > 1 if state == LINK else len(battle.attackers) == 1
        game.read |= STAGE
        if state == NULLIFIED:
            return battle.nullified
        if not (battle.striking or battle.live):
            return False
        return state == ATTACK or (battle.at_fighter and (battle.player == scope.player) == (state != YOU_ATTACKED))


class Combined(Test):
    """Both conditions or, with `either`, one of them."""

    def __init__(self, first: Test, second: Test, either: bool) -> None:
        self.first: Final = first
        self.second: Final = second
        self.either = either

    def holds(self, game: State, scope: Scope) -> bool:
        return self.either if self.first.holds(game, scope) == self.either else self.second.holds(game, scope)


class Not(Test):
    def __init__(self, other: Test) -> None:
        self.other: Final = other

    def holds(self, game: State, scope: Scope) -> bool:
        return not self.other.holds(game, scope)

"""`search`: `expert`, which also looks ahead."""

from fcbtool.engine.view import View
from fcbtool.policies.learned.judge import Judge
from fcbtool.policies.learned.lookahead import STEPS, Lookahead
from fcbtool.policies.learned.seat import Seat
from fcbtool.policies.policy import Policy


class Search(Policy):
    def __init__(self, name: str, skill: bytes | None = None, steps: int = STEPS) -> None:
        super().__init__(name)
        self.skill = skill
        self.steps = steps
        self.lookahead: Lookahead | None = None

    def begin(self, view: View, seed: int, number: int) -> None:
        lookahead = self.lookahead
        if lookahead is None or not lookahead.seat.is_for(view):
            judge = Judge(self.skill)
            lookahead = self.lookahead = Lookahead(Seat(view._game, view.player, judge.skill), judge, self.steps)
        lookahead.forget()

    def choose(self, view: View) -> int:
        assert self.lookahead is not None
        return self.lookahead.decide(view)

"""`expert`: the scripted player, put right by practice with its deck."""

from fcbtool.engine.view import View
from fcbtool.policies.learned.seat import Seat
from fcbtool.policies.learned.skill import read_skill
from fcbtool.policies.policy import Policy


class Expert(Policy):
    def __init__(self, name: str, skill: bytes | None = None) -> None:
        super().__init__(name)
        self.skill = skill
        self.seat: Seat | None = None

    def begin(self, view: View, seed: int, number: int) -> None:
        seat = self.seat
        if seat is None or not seat.is_for(view):
            seat = self.seat = Seat(view._game, view.player, read_skill(self.skill))
        seat.forget()

    def choose(self, view: View) -> int:
        assert self.seat is not None
        return self.seat.decide(view._game)

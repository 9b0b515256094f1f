"""Choosing by looking ahead: the options that practice favours are played on a little, on shared deals."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.view import View
from fcbtool.policies.learned.arithmetic import NAT
from fcbtool.policies.learned.judge import WON, Judge, Weighed
from fcbtool.policies.learned.seat import Seat

STEPS: Final = 900  # the most that are played out for one choice
TURNS: Final = 2
_MOST_DEALS: Final[i64] = 32
_MOST_RIVALS: Final = 8
_HOPELESS: Final[i64] = 16 * NAT  # so far behind the favourite, an option is not tried
# In ten-thousandths of a win.
_TRUST: Final[i64] = 230  # for each NAT of score; a quarter of it still counts after many deals
_LEAD: Final[i64] = 50  # the favourite's, likewise
_DOUBT: Final[i64] = 900  # how far one deal may mislead, beyond the spread that the deals show
_FULL_CHOICES: Final[i64] = 60  # each further choice of a long game gets less


class Lookahead:
    """For one seat in one matchup. Its budget counts choices played out, so a seed fixes its play."""

    def __init__(self, seat: Seat, judge: Judge, steps: int) -> None:
        self.seat = seat
        self.judge = judge
        self.steps: i64 = steps
        self.choices: i64 = 0

    def forget(self) -> None:
        self.seat.forget()
        self.choices = 0

    def decide(self, view: View) -> int:
        seat, judge, game = self.seat, self.judge, view._game
        if not seat.consult(game):
            return seat.commit(game, seat.usual)
        scores = seat.scores(game)
        favourite = seat.favourite(scores)
        rivals = self._rivals(scores, favourite)
        if len(rivals) == 1:
            return seat.commit(game, favourite)
        self.choices += 1
        budget = self.steps * _FULL_CHOICES // max(self.choices, _FULL_CHOICES)
        hopes = [(score - scores[favourite]) * _TRUST // NAT for score in scores]
        hopes[favourite] += _LEAD
        judge.steps = 0
        deals: i64 = 0
        while len(rivals) > 1 and judge.steps < budget and deals < _MOST_DEALS:
            judge.deal(view, rivals)
            deals += 1
            rivals = _survivors(rivals, hopes, deals)
        return seat.commit(game, rivals[0].index)

    def _rivals(self, scores: list[int], favourite: int) -> list[Weighed]:
        near = [(-score, index) for index, score in enumerate(scores) if score > scores[favourite] - _HOPELESS]
        indexes = [favourite, self.seat.usual] + [index for _, index in sorted(near)[:_MOST_RIVALS]]
        return [Weighed(index) for index in dict.fromkeys(indexes)]


def _merit(option: Weighed, hopes: list[int], deals: i64) -> i64:
    """Its mean so far, with some regard for practice. A line that has won on every deal needs none."""
    if option.total == deals * WON:
        return 2 * WON + hopes[option.index] // 16
    return (option.total + hopes[option.index] * (deals + 3) // 4) // deals


def _survivors(rivals: list[Weighed], hopes: list[int], deals: i64) -> list[Weighed]:
    """The best first, and then those that could still overtake it."""
    best = rivals[0]
    for rival in rivals:
        if _merit(rival, hopes, deals) > _merit(best, hopes, deals):
            best = rival
    kept = [best]
    for rival in rivals:
        behind = min(_merit(best, hopes, deals), WON) - min(_merit(rival, hopes, deals), WON)
        squares = _DOUBT * _DOUBT
        mean = (best.total - rival.total) // deals
        same = deals >= 3
        for at in range(deals):
            lead: i64 = best.samples[at] - rival.samples[at]
            squares += (lead - mean) * (lead - mean)
            same = same and lead == 0
        if rival is not best and not same and behind * behind * deals * deals < squares:
            kept.append(rival)
    return kept

"""Choosing by looking ahead: the options that practice favours are played on a little, on shared deals."""

from typing import Final

from mypy_extensions import i64

from fcbtool.engine.game import Game
from fcbtool.engine.view import View
from fcbtool.policies.learned.arithmetic import NAT
from fcbtool.policies.learned.habits import HABIT
from fcbtool.policies.learned.judge import THIS_TURN, WON, Horizon, Judge, Weighed
from fcbtool.policies.learned.seat import MARGIN, Seat

STEPS: Final = 1500  # the most that are played out for one choice, before any second thought
_TWO_TURNS: Final = Horizon(0, 1)  # for what to play and what to attack; other choices gain nothing by it
_MOST_DEALS: Final[i64] = 48
_MOST_RIVALS: Final = 6
_HOPELESS: Final[i64] = 16 * NAT  # so far behind the favourite, an option is not tried
_FULL_CHOICES: Final[i64] = 60  # each further choice of a long game gets less
# In ten-thousandths of a win.
_TRUST: Final[i64] = 330  # for each NAT of score; a quarter of it still counts after many deals
_LEAD: Final[i64] = 50  # the favourite's, likewise
_DOUBT: Final[i64] = 900  # how far one deal may mislead, beyond the spread that the deals show; less when well ahead
_SLIGHT: Final[i64] = 250  # a rival drops out once it cannot well be ahead by more than this
# The second thought before the last gauge is spent. What it would have paid for shows only in later turns.
_LATER_TURNS: Final = Horizon(2, 3)
_FAR: Final[i64] = 2400  # behind on one deal, and less on more: past this it is not worth one
_KEEPING_DEALS: Final[i64] = 12  # at a time
_KEEPING_STEPS: Final[i64] = 6  # times the usual budget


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
        scores[seat.usual] -= HABIT - MARGIN  # as `expert` ranks them
        hopes = [(score - scores[favourite]) * _TRUST // NAT for score in scores]
        hopes[favourite] += _LEAD
        kind = game.decision.kind
        horizon = _TWO_TURNS if kind == "main" or kind == "attack" or kind == "final" else THIS_TURN
        judge.steps = 0
        deals: i64 = 0
        left = rivals
        while len(left) > 1 and judge.steps < budget and deals < _MOST_DEALS:
            judge.deal(view, left, horizon)
            deals += 1
            left = _survivors(left, hopes, deals)
        best = left[0]
        for rival in rivals:
            if _keeps_last_gauge(game, rival, best) and self._is_better_later(view, rival, best, budget):
                return seat.commit(game, rival.index)
        return seat.commit(game, best.index)

    def _rivals(self, scores: list[int], favourite: int) -> list[Weighed]:
        near = [(-score, index) for index, score in enumerate(scores) if score > scores[favourite] - _HOPELESS]
        indexes = [favourite, self.seat.usual] + [index for _, index in sorted(near)[:_MOST_RIVALS]]
        return [Weighed(index) for index in dict.fromkeys(indexes)]

    def _is_better_later(self, view: View, rival: Weighed, best: Weighed, budget: i64) -> bool:
        judge, one, other = self.judge, Weighed(rival.index), Weighed(best.index)
        judge.steps = 0
        deals: i64 = 0
        while judge.steps < budget * _KEEPING_STEPS:
            for _ in range(_KEEPING_DEALS):
                judge.deal(view, [one, other], _LATER_TURNS)
            deals += _KEEPING_DEALS
            if _is_clear(abs(one.total - other.total) // deals + _SLIGHT, one, other, _DOUBT):
                break
        return one.total > other.total


def _keeps_last_gauge(game: Game, rival: Weighed, best: Weighed) -> bool:
    """The rival ends the main phase, and on the deals that both had it is little behind spending all the gauge."""
    decision = game.decision
    use = decision.options[best.index].use
    if decision.kind != "main" or use is None or decision.options[rival.index].kind != "pass":
        return False
    if best.total == len(best.samples) * WON or not 0 < len(game.fighter(decision.player).gauge) <= use.gauge:
        return False
    deals = len(rival.samples)
    behind = (sum(best.samples[:deals]) - rival.total) // deals
    return behind <= 0 or behind * behind * deals < _FAR * _FAR


def _merit(option: Weighed, hopes: list[int], deals: i64) -> i64:
    """Its mean so far, with some regard for practice. A line that has won on every deal needs none."""
    if option.total == deals * WON:
        return 2 * WON + hopes[option.index] // 16
    return (option.total + hopes[option.index] * (deals + 3) // 4) // deals


def _is_clear(lead: i64, one: Weighed, other: Weighed, doubt: i64) -> bool:
    """The lead is two standard errors of the difference between them, or they have never differed."""
    deals: i64 = len(one.samples)
    squares, mean, same = doubt * doubt, (one.total - other.total) // deals, deals >= 3
    at: i64
    for at in range(deals):
        difference: i64 = one.samples[at] - other.samples[at]
        squares += (difference - mean) * (difference - mean)
        same = same and difference == 0
    return same or lead * lead * deals * deals >= 4 * squares


def _survivors(rivals: list[Weighed], hopes: list[int], deals: i64) -> list[Weighed]:
    """The best first, and then those that could still overtake it."""
    best = rivals[0]
    total: i64 = 0
    for rival in rivals:
        total += rival.total
        if _merit(rival, hopes, deals) > _merit(best, hopes, deals):
            best = rival
    at_stake = min(max(2 * (WON - total // deals // len(rivals)), WON // 4), WON)
    kept = [best]
    for rival in rivals:
        behind = min(_merit(best, hopes, deals), WON) - min(_merit(rival, hopes, deals), WON)
        if rival is not best and not _is_clear(behind + _SLIGHT, best, rival, _DOUBT * at_stake // WON):
            kept.append(rival)
    return kept

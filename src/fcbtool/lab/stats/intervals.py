"""Intervals and tests, all at 95%. `docs/statistics.md` gives the reasons for each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

Interval = tuple[float, float]
Z: Final = 1.959963984540054
ALPHA: Final = 0.05
# Shares of the largest safe stake. The best one is near the true difference over its variance, which is unknown.
_STAKES: Final = tuple(0.9 / 1.6**step for step in range(12))


def z_for(intervals: int) -> float:
    """How many standard errors wide to make so many intervals for all to hold at once, by Bonferroni's inequality."""
    return NormalDist().inv_cdf(1 - ALPHA / 2 / intervals)


def wilson(wins: float, games: float) -> Interval:
    if games <= 0:
        return 0.0, 1.0
    rate, pull = wins / games, Z * Z / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(rate * (1 - rate) / games + pull / (4 * games)) / (1 + pull)
    return 0.0 if wins == 0 else middle - reach, 1.0 if wins == games else middle + reach


def games_for_width(rate: float, width: float) -> int:
    """The fewest games at which Wilson's interval around this rate is no wider."""
    spread = rate * (1 - rate)
    return max(
        1, math.ceil(Z * Z * (2 * spread - width**2 + math.hypot(2 * spread, width * (1 - 2 * rate))) / width**2)
    )


def newcombe(wins: float, games: float, other_wins: float, other_games: float) -> Interval:
    """For one rate less another, from separate games."""
    rate, other = wins / games, other_wins / other_games
    (low, high), (other_low, other_high) = wilson(wins, games), wilson(other_wins, other_games)
    gap = rate - other
    return gap - math.hypot(rate - low, other_high - other), gap + math.hypot(high - rate, other - other_low)


def design_effect(runs: Sequence[bytes | bytearray]) -> float:
    """How much sharing a seed swells the variance of some runs' total wins. Each run has a 0 or 1 for each game."""
    games = min(map(len, runs))
    apart = sum(_variance(run[:games]) for run in runs)
    if games < 30 or apart == 0:
        return float(len(runs))  # too few to tell, so the worst case
    return max(1.0, _variance([sum(wins) for wins in zip(*runs, strict=False)]) / apart)


def _variance(values: Sequence[int]) -> float:
    count = len(values)
    return (count * sum(value * value for value in values) - sum(values) ** 2) / count**2 if count else 0.0


@dataclass(frozen=True)
class Pairs:
    """Pairs of games, one by each of two versions, counted by who won theirs."""

    both: int = 0
    only_a: int = 0
    only_b: int = 0
    neither: int = 0

    @classmethod
    def of(cls, a: bytes | bytearray, b: bytes | bytearray) -> "Pairs":
        """Games that only one version has played are left out."""
        games = min(len(a), len(b))
        a, b = a[:games], b[:games]
        both = (int.from_bytes(a) & int.from_bytes(b)).bit_count()
        only_a, only_b = a.count(1) - both, b.count(1) - both
        return cls(both, only_a, only_b, games - both - only_a - only_b)

    def __add__(self, more: "Pairs") -> "Pairs":
        return Pairs(
            self.both + more.both, self.only_a + more.only_a, self.only_b + more.only_b, self.neither + more.neither
        )

    @property
    def games(self) -> int:
        return self.both + self.only_a + self.only_b + self.neither

    @property
    def wins_a(self) -> int:
        return self.both + self.only_a

    @property
    def wins_b(self) -> int:
        return self.both + self.only_b

    @property
    def rate_a(self) -> float:
        return self.wins_a / max(self.games, 1)

    @property
    def rate_b(self) -> float:
        return self.wins_b / max(self.games, 1)

    @property
    def difference(self) -> float:
        """B's win rate less A's."""
        return (self.only_b - self.only_a) / max(self.games, 1)

    @property
    def error(self) -> float:
        """The difference's standard error, with Bonett and Price's pair added each way so that it is never 0."""
        games = self.games + 2
        return math.sqrt((self.only_a + self.only_b + 2) / games - ((self.only_b - self.only_a) / games) ** 2) / (
            math.sqrt(games)
        )

    def interval(self, z: float = Z) -> Interval:
        """Bonett and Price's, for a number of pairs that was fixed without looking at them."""
        middle = (self.only_b - self.only_a) / (self.games + 2)
        low, high = middle - z * self.error, middle + z * self.error
        return max(-1.0, min(low, self.difference)), min(1.0, max(high, self.difference))

    def anytime_interval(self) -> Interval:
        """A confidence sequence: it holds the true difference after every pair at once, in 95% of runs."""
        ties = self.both + self.neither
        return _lower_bound(self.only_b, ties, self.only_a), -_lower_bound(self.only_a, ties, self.only_b)


def _lower_bound(ups: int, ties: int, downs: int) -> float:
    """The largest mean against which betting on more would have won 2 / ALPHA times the stake."""

    def refuted(mean: float) -> bool:
        bets = [stake / (1 + mean) for stake in _STAKES]
        logs = [
            ups * math.log1p(bet * (1 - mean)) + ties * math.log1p(-bet * mean) + downs * math.log1p(-bet * (1 + mean))
            for bet in bets
        ]
        best = max(logs)
        return best + math.log(sum(math.exp(log - best) for log in logs) / len(logs)) >= math.log(2 / ALPHA)

    low, high = -1.0, (ups - downs) / max(1, ups + ties + downs)
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if refuted(middle) else (low, middle)
    return low


def rounded(interval: Interval) -> list[float]:
    """For JSON: platforms' mathematics may differ in the last digits."""
    return [round(interval[0], 6) + 0.0, round(interval[1], 6) + 0.0]

"""The luck of practice: two practices of one deck give players of different strength, however many games test them."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Final

from fcbtool.lab.stats.intervals import ALPHA, Interval, Pairs, rounded, wilson

# Standard deviations of a win rate, for a usual deck. `docs/statistics.md` has the measurements.
OF_PRACTICE: Final = 0.011
OF_TOP_UP: Final = 0.004
OF_ONE_CARD: Final = 0.0045  # between two decks that differ in one swap and are played by one skill
_SHORT: Final = 6000  # games
_SPREAD: Final = 0.6  # of their logarithm, from deck to deck
_STEPS: Final = tuple(step / 2 for step in range(-6, 13))  # of that spread, at which the belief is kept


def of_practice(games: int) -> float:
    """A short practice is up to twice as uncertain."""
    return OF_PRACTICE * min(max(math.sqrt(_SHORT / games), 1), 2) if games else 0.0


def noise(chance: random.Random) -> float:
    """Nearly normal, from arithmetic that is the same on every platform."""
    uniform = chance.random
    return 2 * (uniform() + uniform() + uniform() - 1.5)


def allowance(groups: Sequence[Sequence[Pairs]], usual: float, attempts: int | None = None) -> float:
    """How far the luck of practice moves the mean difference of some attempts, at most, in 95% of runs.

    In each attempt both versions have a practice of their own, whose luck is about `usual` until the attempts show
    otherwise. Those of one group measure the same difference. The mean is of `attempts`, by default these.
    """
    if not usual:
        return 0.0
    groups = [[pairs for pairs in group if pairs.games] for group in groups]
    sizes = [math.sqrt(2) * usual * math.exp(_SPREAD * step) for step in _STEPS]
    logs = [sum(_fit(group, size) for group in groups) - step**2 / 2 for size, step in zip(sizes, _STEPS, strict=True)]
    beliefs = [math.exp(log - max(logs)) for log in logs]
    above = NormalDist().cdf
    low, high = 0.0, 3 * sizes[-1]
    while high - low > 1e-7:
        reach = (low + high) / 2
        missed = sum(2 * belief * above(-reach / size) for belief, size in zip(beliefs, sizes, strict=True))
        low, high = (reach, high) if missed > ALPHA * sum(beliefs) else (low, reach)
    return high / math.sqrt(attempts or max(1, sum(map(len, groups))))


def _fit(group: Sequence[Pairs], size: float) -> float:
    """The log likelihood of how the attempts differ from one another, whatever their true mean is."""
    if not group:
        return 0.0
    weighted = [(1 / (size**2 + pairs.error**2), pairs.difference) for pairs in group]
    total = sum(weight for weight, _ in weighted)
    mean = sum(weight * value for weight, value in weighted) / total
    return (sum(math.log(weight) - weight * (value - mean) ** 2 for weight, value in weighted) - math.log(total)) / 2


def widened(interval: Interval, middle: float, reach: float) -> Interval:
    """For a difference that has a second, independent error, of up to `reach`."""
    if not reach:
        return interval
    low, high = middle - math.hypot(middle - interval[0], reach), middle + math.hypot(interval[1] - middle, reach)
    return max(-1.0, low), min(1.0, high)


@dataclass(frozen=True)
class Gain:
    """Version B's win rate less A's, from a number of pairs that was fixed beforehand.

    `reach` is the allowance for the luck of practice, and 0 for a policy that needs none.
    """

    pairs: Pairs = field(default_factory=Pairs)
    reach: float = 0.0

    @classmethod
    def over(cls, attempts: Sequence[Pairs], usual: float) -> "Gain":
        """The attempts have about as many games each."""
        return cls(sum(attempts, Pairs()), allowance([attempts], usual))

    @property
    def difference(self) -> float:
        return self.pairs.difference

    @property
    def interval(self) -> Interval:
        return widened(self.pairs.interval(), self.difference, self.reach)

    def rate_interval(self, version: int) -> Interval:
        """Of one version's own win rate, which has one of the two practices' luck."""
        wins, games = self.pairs.wins_b if version else self.pairs.wins_a, self.pairs.games
        low, high = widened(wilson(wins, games), wins / max(games, 1), self.reach / math.sqrt(2))
        return max(low, 0.0), high

    def as_json(self) -> dict[str, object]:
        return {"gain": self.difference, "interval": rounded(self.interval)}

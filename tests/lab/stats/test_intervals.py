import math
import random

import pytest

from fcbtool.lab.stats.intervals import Pairs, design_effect, games_for_width, newcombe, wilson


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    # The first is symmetric arithmetic; with no wins the upper end is z² / (n + z²).
    [(50, 100, (0.4038, 0.5962)), (540, 1000, (0.5090, 0.5707)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson(wins, games, expected):
    assert wilson(wins, games) == pytest.approx(expected, abs=1e-4)


def test_no_games_say_nothing():
    assert wilson(0, 0) == (0, 1)
    assert Pairs().anytime_interval() == (-1, 1)
    assert Pairs().interval()[0] < -0.9


@pytest.mark.parametrize("rate", [0.1, 0.35, 0.5])
def test_wilson_holds_the_rate_95_times_in_100(rate):
    def chance(wins):
        return math.comb(200, wins) * rate**wins * (1 - rate) ** (200 - wins)

    held = sum(chance(wins) for wins in range(201) if wilson(wins, 200)[0] <= rate <= wilson(wins, 200)[1])
    assert held == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("rate", [0, 0.03, 0.5, 0.8])
@pytest.mark.parametrize("width", [0.01, 0.2])
def test_games_for_width_is_the_fewest_that_do(rate, width):
    def width_at(games):
        low, high = wilson(rate * games, games)
        return high - low

    games = games_for_width(rate, width)
    assert width_at(games) <= width < width_at(games - 1)


def test_newcombe_joins_two_wilson_intervals():
    # 50 of 100 reaches 0.0962 each way, so two of them reach root 2 times that.
    assert newcombe(50, 100, 50, 100) == pytest.approx((-0.1360, 0.1360), abs=1e-4)
    assert newcombe(20, 20, 0, 20) == pytest.approx((1 - 0.1611 * math.sqrt(2), 1), abs=1e-3)


def test_runs_with_the_same_luck_count_once_and_unrelated_ones_in_full():
    chance = random.Random(1)
    runs = [bytes(chance.random() < 0.5 for _ in range(3000)) for _ in range(3)]
    assert design_effect([runs[0]] * 3) == pytest.approx(3)
    assert design_effect(runs) == pytest.approx(1, abs=0.06)
    assert design_effect([run[:10] for run in runs]) == 3


def test_pairs_are_counted_by_who_won():
    pairs = Pairs.of(bytes([1, 1, 0, 0, 0, 1]), bytes([1, 0, 1, 1, 0]))
    assert pairs == Pairs(both=1, only_a=1, only_b=2, neither=1)
    assert (pairs.rate_a, pairs.rate_b, pairs.difference) == (0.4, 0.6, 0.2)


def test_the_paired_interval_is_the_normal_one_when_games_are_many():
    reach = 1.96 * math.sqrt((0.25 - 0.05**2) / 100_000)
    assert Pairs(40_000, 10_000, 15_000, 35_000).interval() == pytest.approx((0.05 - reach, 0.05 + reach), abs=1e-5)


def looks(chance, rate_a, rate_b, most):
    pairs = Pairs()
    while pairs.games < most:
        count = max(100, pairs.games // 5)
        a, b = (bytes(chance.random() < rate for _ in range(count)) for rate in (rate_a, rate_b))
        pairs += Pairs.of(a, b)
        yield pairs


def test_looking_again_and_again_fools_a_fixed_interval_but_not_the_anytime_one():
    chance = random.Random(2)
    runs = [list(looks(chance, 0.5, 0.5, 2000)) for _ in range(100)]

    def fooled(interval):
        return sum(any(not interval(pairs)[0] <= 0 <= interval(pairs)[1] for pairs in run) for run in runs)

    assert fooled(Pairs.anytime_interval) <= 5 < 15 <= fooled(Pairs.interval)


def test_a_five_point_gap_is_found_within_ten_thousand_pairs():
    chance = random.Random(3)
    assert all(any(p.anytime_interval()[0] > 0 for p in looks(chance, 0.47, 0.52, 9000)) for _ in range(20))


def test_versions_that_never_differ_are_soon_known_to_be_close():
    low, high = Pairs(1000, 0, 0, 1000).anytime_interval()
    # No method could do better than the rule of three.
    assert 3 / 2000 < high == -low < 0.005

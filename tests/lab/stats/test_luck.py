import random

import pytest

from fcbtool.lab.stats.intervals import Pairs
from fcbtool.lab.stats.luck import OF_PRACTICE, Gain, allowance, of_practice, widened


def attempt(difference, games=100_000):
    ahead = round(games * difference / 2)
    return Pairs(games // 4, games // 4 - ahead, games // 4 + ahead, games // 4)


def test_errors_add_as_their_squares():
    assert widened((0.07, 0.13), 0.1, 0.04) == pytest.approx((0.05, 0.15))


def test_four_times_the_attempts_halve_the_allowance_and_more_games_do_not():
    once = allowance([[attempt(0.1)]], OF_PRACTICE)
    assert once > 1.96 * 2**0.5 * OF_PRACTICE
    assert allowance([[attempt(0.1, 10**8)]], OF_PRACTICE) == pytest.approx(once, abs=1e-6)
    assert allowance([[attempt(gain)] for gain in (0, 0.1, 0.2, 0.3)], OF_PRACTICE) == pytest.approx(once / 2, abs=1e-6)


def test_attempts_that_disagree_widen_it_unless_their_few_games_explain_that():
    def reach(gains, games):
        return allowance([[attempt(gain, games) for gain in gains]], OF_PRACTICE)

    unseen = allowance([], OF_PRACTICE, 3)
    assert reach([0.05] * 3, 100_000) < unseen < reach([-0.05, 0.05, 0.15], 100_000) / 2
    assert reach([-0.05, 0.05, 0.15], 40) == pytest.approx(unseen, rel=0.1)


@pytest.mark.parametrize(("times_the_usual", "most_missed"), [(1, 15), (2, 45)])
def test_the_interval_holds_the_truth_even_for_a_deck_whose_practice_varies_more(times_the_usual, most_missed):
    chance, luck = random.Random(1), times_the_usual * OF_PRACTICE * 2**0.5
    gains = [Gain.over([attempt(chance.gauss(0, luck)) for _ in range(3)], OF_PRACTICE) for _ in range(300)]
    assert sum(not gain.interval[0] <= 0 <= gain.interval[1] for gain in gains) <= most_missed


def test_a_short_practice_is_allowed_more_luck_and_none_is_allowed_none():
    times = [of_practice(games) / OF_PRACTICE for games in (0, 40, 1500, 3000, 6000, 100_000)]
    assert times == pytest.approx([0, 2, 2, 2**0.5, 1, 1])

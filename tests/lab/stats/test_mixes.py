import random
from itertools import combinations

import pytest

from fcbtool.lab.stats.mixes import leads_over, unbeaten_mix


def test_each_of_three_in_a_ring_gets_the_margin_between_the_other_two():
    leads = [[0, 0.1, -0.2, 0.5], [-0.1, 0, 0.3, 0.5], [0.2, -0.3, 0, -0.1], [-0.5, -0.5, 0.1, 0]]
    assert unbeaten_mix(leads).shares == pytest.approx([3 / 6, 2 / 6, 1 / 6, 0])


def test_a_narrow_winner_of_every_matchup_is_the_whole_mix():
    assert unbeaten_mix([[0, -0.01, 1], [0.01, 0, 0.01], [-1, -0.01, 0]]).shares == [0, 1, 0]


@pytest.mark.parametrize("values", [[0], [-1, 1], [-1, 0, 0, 1], [step / 100 for step in range(-100, 101)]])
def test_nothing_beats_the_mix_however_many_ties_there_are(values):
    chance = random.Random(1)
    for count in [*range(2, 14), 40]:
        leads = [[0] * count for _ in range(count)]
        for a, b in combinations(range(count), 2):
            leads[a][b] = chance.choice(values)
            leads[b][a] = -leads[a][b]
        shares = unbeaten_mix(leads).shares
        assert (sum(shares), max(leads_over(leads, shares))) == pytest.approx((1, 0), abs=1e-5)
        assert min(shares) >= 0

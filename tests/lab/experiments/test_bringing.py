import pytest

from fcbtool.lab.experiments.bringing import advise
from fcbtool.lab.stats.tally import Tally
from tests.lab.decks import deck

DECKS = [deck(name) for name in ("Rock", "Scissors", "Paper", "Sponge")]
RATES = {(0, 1): 0.7, (1, 2): 0.7, (0, 2): 0.3, (0, 3): 0.6, (1, 3): 0.9, (2, 3): 0.6}


def advice(games, weights=None, luck=0.0):
    results = {
        seats: Tally(games, wins=[round(rate * games), round((1 - rate) * games)]) for seats, rate in RATES.items()
    }
    return advise(DECKS, results, weights, luck, seed=1)


def test_more_games_make_the_same_mix_surer_but_not_past_the_luck_of_practice():
    rough, sure, practised = advice(10), advice(100_000), advice(100_000, luck=0.02)
    for result in (rough, sure):
        assert [one.share for one in result.mix] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
        assert [one.score for one in result.mix] == pytest.approx([0.5, 0.5, 0.5, 0.3])
    assert [one.chance for one in sure.mix] == [1, 1, 1, 0]
    assert sure.mix[0].interval == pytest.approx((1 / 3, 1 / 3), abs=0.01)
    assert rough.mix[0].interval[0] == 0 < rough.mix[3].chance
    assert 0.5 < sure.worst_case < 0.505 < practised.worst_case < 0.6 < rough.worst_case


def test_the_best_deck_against_a_field_need_not_lead_the_standings():
    best, *others = advice(1000, [0.75, 0, 0.25, 0]).against_field
    assert (best.deck.name, best.win_rate, best.chance) == ("Paper", pytest.approx(0.75 * 0.7 + 0.25 * 0.5), 1)
    assert best.interval[1] - best.interval[0] == pytest.approx(0.75 * 2 * 1.96 * (0.21 / 1000) ** 0.5, rel=0.01)
    assert [one.win_rate for one in others] == pytest.approx([0.45, 0.4, 0.4])

"""The statistics, on simulated games in which each card's true gain is known."""

import random

import pytest

from fcbtool.cards.card import Card
from fcbtool.cards.traits import printed_cost
from fcbtool.lab.balancing.ladders import changed, ladder
from fcbtool.lab.balancing.study import Study, conduct
from tests.cardtext.support import read

CRAB = Card("Crab", "Monster", level=2, power=5000, atk=2, defense=3000)
DIFFERING = 0.2  # the share of pairs whose two games end differently, as for four copies in real games


class Table:
    """Plays games in which a card adds `gain(study, card)` to a win rate of a half."""

    def __init__(self, gain, seed):
        self.gain, self.chance, self.games = gain, random.Random(seed), 0

    def __call__(self, asks):
        return list(map(self.won, asks))

    def won(self, ask):
        """In blocks, so that the start of a series is a fair sample of it."""
        self.games += len(ask.games)
        return b"".join(self.block(ask, len(ask.games[at : at + 450])) for at in range(0, len(ask.games), 450))

    def block(self, ask, games):
        hosts = b"\1" * (games // 2) + b"\0" * (games - games // 2)
        if ask.card is None:
            return hosts
        gain = max(-DIFFERING, min(DIFFERING, self.gain(ask.study, ask.card)))
        lost, gained = (self.drawn(games // 2, DIFFERING + way * gain) for way in (-1, 1))
        return b"\0" * lost + hosts[lost : games - gained] + b"\1" * gained

    def drawn(self, games, share):
        return max(0, round(self.chance.gauss(games * share, (games * share) ** 0.5)))


def rated(gains, seed):
    studies = [Study(number, CRAB, 3600, len(gains)) for number in range(len(gains))]
    conduct([study.rating() for study in studies], Table(lambda study, card: gains[study], seed))
    return studies


class TableWithoutLuck(Table):
    def drawn(self, games, share):
        return round(games * share)


def mended(card, gain):
    study, table = Study(0, card, 3600, 25), TableWithoutLuck(lambda _, card: gain(card), 0)
    conduct([study.rating()], table)
    conduct([study.mending()], table)
    return study


def test_among_equal_cards_few_runs_call_any_strong_or_weak():
    runs = [rated([0.0] * 25, seed) for seed in range(200)]
    assert sum(any(study.verdict in ("strong", "weak") for study in run) for run in runs) <= 10
    # The check can fail: plain 95% intervals would accuse some card far more often.
    plain = [[study.pairs.interval() for study in run] for run in runs]
    assert sum(any(low > 0 or high < 0 for low, high in run) for run in plain) > 40


def test_all_intervals_hold_at_once_although_cards_stop_early():
    gains = [(number - 12) / 100 for number in range(25)]
    runs = [rated(gains, seed) for seed in range(200)]
    missed = [
        any(not s.interval[0] <= gain <= s.interval[1] for s, gain in zip(run, gains, strict=True)) for run in runs
    ]
    assert sum(missed) <= 10


def test_games_go_to_the_cards_in_doubt():
    broken, doubtful, useless = zip(*(rated([0.18, 0.02, -0.18], seed) for seed in range(30)), strict=True)
    assert {(study.verdict, study.pairs.games) for study in broken} == {("strong", 900)}
    assert {(study.verdict, study.pairs.games) for study in useless} == {("weak", 900)}
    assert sum(study.pairs.games for study in doubtful) > 30 * 1800


@pytest.mark.parametrize("games", [1, 2, 7, 100, 3600])
def test_the_looks_cover_the_games_once(games):
    assert [game for stretch in Study(0, CRAB, games, 1).stretches for game in stretch] == list(range(games))


def test_a_card_that_is_played_in_part_gets_no_verdict():
    study = Study(0, read("It sings."), 3600, 1)
    conduct([study.rating()], Table(lambda *_: 0.2, 1))
    assert (study.verdict, study.pairs.games) == ("unclear", 900)


def test_a_strong_card_is_given_the_cost_that_makes_it_fair():
    study = mended(CRAB, lambda card: 0.18 - 0.06 * printed_cost(card, "gauge"))
    assert (study.mend.change, study.mend.verdict) == ({"gauge": 3}, "fair")


def test_where_a_gauge_is_too_large_a_step_the_stats_make_up_the_rest():
    study = mended(CRAB, lambda card: 0.18 - 0.12 * printed_cost(card, "gauge") + 0.06 * (card.power - 5000) / 1000)
    assert (study.mend.change, study.mend.verdict) == ({"gauge": 1, "power": 4000, "defense": 2000}, "fair")


def test_a_weak_card_is_made_cheaper_before_it_is_made_bigger():
    dear = changed(CRAB, {"gauge": 1})
    study = mended(dear, lambda card: -0.12 - 0.05 * printed_cost(card, "gauge") + 0.06 * (card.power - 5000) / 1000)
    assert study.mend.change == {"gauge": 0, "power": 7000, "defense": 5000}


def test_the_search_goes_by_what_a_rung_has_been_worth():
    """At the usual 3 points a gauge it would take 6. That shows a gauge to be worth 4.5, so it takes 4."""
    tried = []

    def gain(card):
        tried.append(printed_cost(card, "gauge"))
        return 0.18 - 0.045 * tried[-1]

    assert mended(CRAB, gain).mend.verdict == "fair"
    assert list(dict.fromkeys(tried)) == [0, 6, 4]


def test_with_luck_most_searches_end_at_a_change_that_is_truly_fair():
    def gain(_, card):
        return 0.09 - 0.03 * printed_cost(card, "gauge") + 0.01 * (card.power - 5000) / 1000

    studies = [Study(number, CRAB, 3600, 25) for number in range(40)]
    conduct([study.rating() for study in studies], table := Table(gain, 1))
    conduct([study.mending() for study in studies], table)
    fair = [study.mend.change for study in studies if study.mend and study.mend.verdict == "fair"]
    assert sum(abs(gain(0, changed(CRAB, change))) <= 0.02 for change in fair) > 20


def test_nothing_is_called_fair_where_no_change_helps():
    study = mended(read("Draw a card.", "Spell"), lambda card: -0.1)
    assert (study.verdict, study.mend, study.searched) == ("weak", None, True)


def test_ladders_stop_at_the_least_that_a_card_can_have():
    assert ladder(CRAB, "body", strong=True)[-1] == {"power": 1000, "defense": 1000}
    assert ladder(CRAB, "atk", strong=True) == [{"atk": 1}]
    assert ladder(CRAB, "gauge", strong=False) == []
    assert ladder(read("[Cast Cost] Pay up to 3 gauge.\nDraw a card.", "Spell"), "gauge", strong=True) == []

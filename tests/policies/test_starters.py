"""The starter decks under `basic`, with `balanced` on both sides."""

import itertools
from collections import Counter, defaultdict
from functools import cache

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.real_decks import starter_decks

GAMES = 100
pytestmark = pytest.mark.many_games


@cache
def wins():
    """Each deck's wins, by ending."""
    decks, won = starter_decks(), defaultdict(Counter)
    for seed, names in enumerate(itertools.combinations(decks, 2)):
        matchup, policies = Matchup(decks[names[0]], decks[names[1]], BASIC), [make_policy("balanced") for _ in names]
        for number in range(GAMES):
            game = play_game(matchup, policies, seed, number, number % 2)
            if game.winner is not None:
                won[names[game.winner]][game.reason] += 1
    return won


def test_each_wins_35_to_65_percent_against_the_other_three():
    rates = {name: wins()[name].total() / (3 * GAMES) for name in starter_decks()}
    assert len(rates) == 4 and all(0.35 <= rate <= 0.65 for rate in rates.values()), rates


def test_only_mirage_famine_wins_by_emptying_the_deck():
    usual = {name: endings.most_common(1)[0][0] for name, endings in wins().items()}
    assert [name for name, ending in usual.items() if ending == "deck_out"] == ["Mirage Famine"]

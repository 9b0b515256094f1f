import pytest

from fcbtool.cards.rulesets import OFFICIAL_2014
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.real_decks import real_deck


@pytest.mark.parametrize(("a", "b"), [("h-sd02", "h-td01"), ("td06", "td07")])
def test_a_game_does_not_depend_on_those_played_before_it(shared, a, b):
    """Workers reuse their policies, and each worker has played other games."""

    def policies():
        return [make_policy("balanced"), make_policy("aggro")]

    matchup, reused = Matchup(real_deck(a), real_deck(b), OFFICIAL_2014), policies()
    for number in range(25):
        games = [play_game(matchup, players, 1, number, number % 2) for players in (reused, policies())]
        assert games[0].where == games[1].where, f"game {number}"

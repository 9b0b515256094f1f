import pytest

from fcbtool.errors import FcbError
from fcbtool.lab.experiments.simulation import simulate
from fcbtool.lab.experiments.tournament import tournament
from fcbtool.lab.running.runner import Runner
from fcbtool.reports.tournament import tournament_page
from tests.lab.decks import EVEN, GIANTS, QUICK, RIDDLE, deck
from tests.lab.helpers import pressing_ctrl_c_after


def test_standings_add_up_the_matchups_and_each_matchup_is_a_simulation_with_its_own_seed():
    decks = {d.name: d for d in (EVEN, deck("Odd", RIDDLE), GIANTS)}
    result = tournament(list(decks.values()), 20, seed=1, policy="greedy").as_json()
    assert result["standings"][0]["name"] == "Giants"
    assert len({matchup["seed"] for matchup in result["matchups"]}) == 3
    wins = dict.fromkeys(decks, 0)
    for matchup in result["matchups"]:
        alone = simulate(decks[matchup["a"]], decks[matchup["b"]], 20, seed=matchup["seed"], **QUICK)
        assert matchup["wins"] == alone.tally.wins
        wins[matchup["a"]] += alone.tally.wins[0]
        wins[matchup["b"]] += alone.tally.wins[1]
    assert {row["name"]: row["win_rate"] for row in result["standings"]} == {n: w / 40 for n, w in wins.items()}
    assert result["ignored"] == [{"deck": "Odd", "card": "Riddle", "text": "It hums."}]


def test_the_grid_reads_from_the_rows_side():
    result = tournament([EVEN, GIANTS], 100, seed=1, policy="greedy")
    top, bottom = tournament_page(result).blocks[2].rows
    won = round(100 * result.standings[0].win_rate)
    assert [(cell.text, cell.tone) for cell in top] == [("1 Giants", ""), ("-", "faint"), (str(won), "good")]
    assert (bottom[1].text, bottom[1].tone) == (str(100 - won), "bad")


def test_namesakes_are_told_apart():
    result = tournament([EVEN, EVEN, deck("Even (2)")], 1, seed=1)
    assert [entrant.name for entrant in result.decks] == ["Even", "Even (3)", "Even (2)"]


def test_a_stopped_tournament_says_that_it_is_uneven():
    with Runner(1, progress=pressing_ctrl_c_after(1)) as runner:
        result = tournament([EVEN, EVEN, GIANTS], 1000, seed=1, runner=runner)
    assert (result.partial, len(result.as_json()["matchups"])) == (True, 1)
    assert result.as_json()["mix"] is None
    assert "after 0 of 3 pairings" in tournament_page(result).caveats[0]


def test_one_deck_is_no_tournament():
    with pytest.raises(FcbError, match="not 1"):
        tournament([EVEN])

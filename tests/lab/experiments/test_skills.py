"""`compare` and `rate` under a policy that practises."""

from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.errors import FcbError
from fcbtool.lab.experiments.comparison import compare
from fcbtool.lab.experiments.rating import rate
from fcbtool.lab.experiments.varying import Variation
from fcbtool.lab.stats.luck import OF_PRACTICE
from fcbtool.reports.rating import rating_page
from fcbtool.reports.versions import comparison_page
from tests.lab.decks import DUD, EVEN, GIANTS, deck, monster
from tests.lab.model import EXPERT, Model

TRICK, KNACK, OX = monster("Trick"), monster("Knack"), monster("Ox")


def renamed(listed, mark):
    return replace(listed, cards=tuple(replace(card, name=f"{card.name} {mark}") for card in listed.cards))


def test_the_luck_of_practice_is_not_taken_for_a_better_deck():
    runs = [
        compare(renamed(EVEN, n), renamed(EVEN, -n), [EVEN], 9000, seed=n, runner=Model(luck=OF_PRACTICE), **EXPERT)
        for n in range(1, 21)
    ]
    assert sum(run.verdict != "undecided" for run in runs) <= 2
    by_games_alone = [run.pairs.anytime_interval() for run in runs]
    assert sum(low > 0 or high < 0 for low, high in by_games_alone) >= 8
    assert "More --attempts" in next(run for run in runs if run.verdict == "undecided").explanation


@pytest.mark.parametrize(("worth", "attempts"), [(0.08, 1), (0.006, 3)])
def test_each_version_gets_its_own_practice_and_a_wide_gap_needs_only_one(worth, attempts):
    model = Model(practised={"Trick": worth})
    result = compare(EVEN, deck("Tricky", *[TRICK] * 4), [EVEN], seed=1, runner=model, **EXPERT).as_json()
    assert (result["verdict"], result["attempts"]) == ("b", attempts)
    assert result["interval"][0] < 4 * worth < result["interval"][1]
    assert Counter(practised.name for practised, _ in model.practices) == {"Even": attempts, "Tricky": attempts}


def test_lists_of_the_same_cards_share_their_practice_and_need_no_allowance():
    model = Model(luck=0.1)
    result = compare(EVEN, replace(EVEN, cards=EVEN.cards[::-1]), [EVEN], seed=1, runner=model, **EXPERT)
    assert (result.reason, result.allowance, {attempt for _, attempt in model.practices}) == ("too-close", 0, {0})


def test_a_cut_card_that_the_player_never_used_is_named():
    model = Model({"Dud": -0.1}, unused=["Dud", "Plain A"])
    result = compare(deck("A", DUD, DUD), EVEN, [EVEN], seed=1, runner=model)
    assert [side["underplayed"] for side in result.as_json()["decks"]] == [["Dud"], []]
    assert "seldom used by A: Dud (0%)" in comparison_page(result).caveats[0]


@pytest.mark.parametrize("attempts", [0, 101])
def test_absurd_attempts(attempts):
    with pytest.raises(FcbError, match="--attempts"):
        compare(EVEN, EVEN, [EVEN], attempts=attempts)


def test_a_card_its_peers_and_its_variations_are_all_practised():
    model = Model({"Ox": 0.01}, practised={"Trick": 0.025, "Knack": 0.05})
    options = {"hosts": [EVEN, GIANTS], "vary": Variation.parse("gauge=0,1"), "attempts": 4, "seed": 1}
    result = rate(TRICK, [KNACK, OX], 2880, runner=model, **options, **EXPERT).as_json()
    assert (result["verdict"], result["attempts"], result["rank"]) == ("strong", 4, 2)
    assert [result["gain"], *(row["gain"] for row in result["vary"]["values"])] == pytest.approx([0.1] * 3, abs=0.015)
    assert {peer["name"]: peer["gain"] for peer in result["peers"]} == pytest.approx(
        {"Knack": 0.2, "Ox": 0.04}, abs=0.03
    )
    assert Counter(TRICK in practised.cards for practised, _ in model.practices) == {True: 4, False: 4}
    assert result["gain"] - result["interval"][0] > result["practice_allowance"] > 0


def test_a_rated_card_that_goes_unused_or_has_a_doubtful_stat_is_told_of():
    result = rate(replace(DUD, doubts=("level",)), [], 100, hosts=[EVEN], seed=1, runner=Model(unused=["Dud"]))
    data, caveats = result.as_json(), " ".join(rating_page(result).caveats)
    assert (data["underplayed"], [row["card"] for row in data["doubtful"]]) == (["Dud"], ["Dud"])
    assert "Dud: its level is doubtful" in caveats
    assert "seldom used by the hosts: Dud" in caveats

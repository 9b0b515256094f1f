"""The search and its last check, on a model whose true gains are known."""

from collections import Counter

import pytest

from fcbtool.errors import FcbError
from fcbtool.lab.optimizing.optimizer import optimize
from fcbtool.lab.optimizing.swaps import Limits
from fcbtool.reports.versions import optimized_page
from tests.lab.decks import DUD, EVEN, deck, monster
from tests.lab.helpers import pressing_ctrl_c_after
from tests.lab.model import EXPERT, Model

PLAN, TRICK, OX = monster("Plan", 3, 1000, 1, 1000), monster("Trick"), monster("Ox")
DECK = deck("Mine", *[DUD] * 4, *[PLAN] * 4)
WORTH = {"Dud": -0.02, "Plan": -0.02, "Ox": 0.01}
PRACTISED = {"Plan": 0.05, "Trick": 0.03}


def run(model, pool=(TRICK, OX), games=30_000, **options):
    return optimize(DECK, [EVEN], Limits(pool), games=games, seed=1, runner=model, **EXPERT | options)


@pytest.fixture(scope="module")
def found():
    model = Model(WORTH, PRACTISED, unused=["Dud", "Plan"], luck=0.005)
    return run(model), model


def test_cards_that_need_practice_are_kept_and_added(found):
    held = Counter(card.name for card in found[0].deck.cards)
    assert [held[name] for name in ("Plan", "Trick", "Ox", "Dud")] == [4, 4, 4, 0]
    low, high = found[0].as_json()["interval"]
    assert low < 4 * (0.02 + 0.01 + 0.03) < high


def test_both_decks_are_practised_afresh_and_equally(found):
    result, model = found
    _, (_, searched_with), *afresh = model.practices
    old = [attempt for practised, attempt in afresh if DUD in practised.cards]
    assert len(old) == len(afresh) - len(old) == result.attempts == 3
    assert searched_with not in old


def test_each_swap_has_the_gain_that_it_makes_alone(found):
    result = found[0].as_json()
    worth = Counter(WORTH)
    worth.update(PRACTISED)
    assert len(result["swaps"]) == 2
    for swap in result["swaps"]:
        moved = [(swap["add"]["card"], swap["add"]["copies"]), *((c["card"], -c["copies"]) for c in swap["cut"])]
        assert swap["interval"][0] < sum(worth[name] * copies for name, copies in moved) < swap["interval"][1]
        assert swap["interval"][1] - swap["interval"][0] < 0.05
        assert next(row for row in result["changes"] if row["card"] == moved[0][0])["gain"] == swap["gain"]


def test_a_cut_card_that_went_unused_is_named(found):
    assert found[0].as_json()["underplayed"] == ["Dud"]
    assert "Dud (0%)" in optimized_page(found[0]).caveats[0]


def test_a_deck_that_search_plays_clearly_worse_is_not_taken():
    result = run(Model({"Ox": 0.05}, searched={"Ox": -0.15}), [OX], 10_000, second_opinion=100).as_json()
    assert (result["changes"], result["confirmed"], result["second_opinion"]["games"]) == ([], False, 100)
    assert result["rejected"]["interval"][0] > 0 > result["second_opinion"]["interval"][1]


def test_only_expert_gets_a_second_opinion():
    assert run(Model({"Ox": 0.05}), [OX], 10_000, second_opinion=0).second_opinion is None
    assert run(Model({"Ox": 0.05}), [OX], 10_000, policies=["balanced"] * 2).second_opinion is None
    with pytest.raises(FcbError, match="--second-opinion"):
        run(Model(), policies=["balanced"] * 2, second_opinion=10)


def test_ctrl_c_in_the_search_starts_no_new_practice(monkeypatch):
    monkeypatch.setattr("fcbtool.lab.optimizing.optimizer._LAST_LOOK_SECONDS", 0)
    model = Model(WORTH, PRACTISED, progress=pressing_ctrl_c_after(15_000))
    result = run(model)
    assert (result.partial, len(model.practices), bool(result.changes)) == (True, 2, True)
    assert result.as_json()["changes"][0]["gain"] is None
    assert "stopped early" in optimized_page(result).caveats[-1]

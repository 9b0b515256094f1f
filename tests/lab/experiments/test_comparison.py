import random
from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.cards.rulesets import OFFICIAL_2014
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.comparison import compare
from fcbtool.lab.experiments.field import Lottery, Schedule, split_weight
from fcbtool.lab.experiments.versions import aligned
from fcbtool.lab.running.runner import Runner
from tests.lab.decks import DUD, EVEN, GIANT, GIANTS, QUICK, RIDDLE, deck, timeless
from tests.lab.helpers import pressing_ctrl_c_after
from tests.real_decks import starter_decks


def reordered(listed, seed=0):
    return replace(listed, cards=tuple(random.Random(seed).sample(listed.cards, len(listed.cards))))


def test_shared_cards_take_the_same_places_whatever_the_order():
    a, b = aligned(reordered(deck("A", DUD, DUD)), reordered(deck("B", DUD, GIANT), 1))
    assert [(x.name, y.name) for x, y in zip(a.cards, b.cards, strict=True) if x != y] == [("Dud", "Giant")]
    assert (a, b) == aligned(deck("A", DUD, DUD), deck("B", GIANT, DUD))
    assert Counter(card.name for card in a.cards) == Counter(card.name for card in deck("A", DUD, DUD).cards)


def test_a_longer_list_is_dealt_nearly_the_same_hands():
    matchups = [Matchup(d, EVEN, OFFICIAL_2014) for d in aligned(EVEN, replace(EVEN, cards=(*EVEN.cards, GIANT)))]
    hands = [[[p.printed.name for p in new_game(t, 1, n).fighters[0].hand] for n in range(100)] for t in matchups]
    assert sum(a == b for a, b in zip(*hands, strict=True)) >= 75  # the extra card misses a hand 45 times in 51


@pytest.mark.parametrize(("a", "b", "verdict"), [(EVEN, GIANTS, "b"), (GIANTS, EVEN, "a")])
def test_a_wide_gap_is_found_at_the_first_look(a, b, verdict):
    result = compare(a, b, [EVEN], seed=1, **QUICK).as_json()
    assert (result["verdict"], result["games"]) == (verdict, 100)
    assert result["difference"] == pytest.approx(result["decks"][1]["win_rate"] - result["decks"][0]["win_rate"])
    assert result["interval"][0] < result["difference"] < result["interval"][1]


def test_one_list_in_two_orders_plays_the_same_games_until_the_margin_is_reached():
    result = compare(EVEN, reordered(EVEN), [EVEN], seed=1, margin=0.1, **QUICK)
    assert (result.verdict, result.reason, result.games) == ("undecided", "too-close", 100)
    assert result.pairs.only_a == result.pairs.only_b == 0
    assert f"not more than {100 * result.interval[1]:.1f}" in result.explanation


def test_alignment_more_than_halves_the_variance_of_a_one_card_swap():
    a, rival, *_ = starter_decks().values()
    b = replace(a, cards=(replace(DUD, worlds=a.buddy.worlds), *a.cards[1:]))
    on, off = (compare(a, b, [rival], 60, seed=1, align=align).pairs for align in (True, False))
    assert on.error**2 < off.error**2 / 2


def test_the_files_order_changes_nothing():
    runs = [compare(reordered(EVEN, n), reordered(GIANTS, n), [reordered(EVEN, n)], 11, seed=1) for n in (1, 2)]
    assert timeless(runs[0]) == timeless(runs[1])
    assert runs[0].games == 11


@pytest.mark.parametrize("b", [replace(GIANTS, cards=(*GIANTS.cards[1:], RIDDLE)), replace(GIANTS, buddy=RIDDLE)])
def test_lists_that_differ_in_a_partial_card_get_no_verdict_however_wide_the_gap(b):
    result = compare(EVEN, b, [EVEN], seed=1, **QUICK)
    assert result.interval[0] > 0
    assert (result.verdict, result.reason) == ("undecided", "partial-cards")
    assert "Riddle" in result.explanation


def test_a_partial_card_that_both_hold_is_only_listed():
    result = compare(deck("A", RIDDLE), deck("B", RIDDLE, *GIANTS.cards[:24]), [EVEN], seed=1, **QUICK).as_json()
    assert result["verdict"] == "b"
    assert {row["deck"] for row in result["ignored"]} == {"A", "B"}


def test_a_stopped_comparison_counts_only_whole_pairs():
    with Runner(1, progress=pressing_ctrl_c_after(1)) as runner:
        result = compare(EVEN, GIANTS, [EVEN], seed=1, runner=runner)
    assert (result.games, result.verdict, result.reason, result.interval) == (0, "undecided", "stopped", (-1, 1))


def test_opponents_are_met_by_weight_in_both_seats_and_never_in_a_game_twice():
    schedule = Schedule([0.75, 0.25], seed=1)
    first, second = schedule.shared(400), schedule.shared(400)
    assert [stint.games for stint in first + second] == [range(300), range(100), range(300, 600), range(100, 200)]
    assert first[0].seed != first[1].seed
    lottery = Lottery([0.75, 0.25], seed=1)
    drawn = {(stint.opponent, game) for _ in range(2) for stint in lottery.drawn(4000) for game in stint.games}
    assert Counter(game % 2 for _, game in drawn) == {0: 4000, 1: 4000}
    assert sum(opponent == 0 for opponent, _ in drawn) == pytest.approx(6000, abs=120)


def test_weights_reach_the_games():
    result = compare(EVEN, EVEN, [EVEN, GIANTS], 20, weights=[1, 1e-6], seed=1)
    assert [pairs.games for pairs in result.by_opponent] == [20, 0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("a.txt=2", ("a.txt", 2)), ("a.txt:0.5", ("a.txt", 0.5)), ("a.txt=40%", ("a.txt", 40)), ("a.txt", ("a.txt", 1)),
     ("v=2", ("v=2", 1)), (r"C:\decks\b.txt", (r"C:\decks\b.txt", 1))],
)  # fmt: skip
def test_weights_as_typed(typed, expected):
    assert split_weight(typed, {"a.txt", "v=2"}.__contains__) == expected


@pytest.mark.parametrize("weight", [0, -1, float("nan"), float("inf")])
def test_impossible_weights(weight):
    with pytest.raises(FcbError, match="weight of Even"):
        compare(EVEN, EVEN, [EVEN], weights=[weight])

from collections import Counter
from dataclasses import replace

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import BASIC
from fcbtool.cards.traits import printed_cost
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.field import Field
from fcbtool.lab.experiments.hosts import generated_hosts, mirrors, peers_of, trials
from fcbtool.lab.experiments.rating import judge, rate
from fcbtool.lab.experiments.varying import Variation
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.reports.rating import rating_page
from tests.lab.decks import DUD, EVEN, FLAG, GIANT, GIANTS, PLAIN, QUICK, RIDDLE, deck, monster
from tests.real_decks import starter_cards

FIELD = Field.of([EVEN, GIANTS], [3, 1], BASIC, ["balanced"] * 2)


def test_a_giant_gains_and_ranks_first_until_it_costs_too_much():
    pool = [monster("Mouse", 0, 1000, 1, 1000), *PLAIN]
    result = rate(GIANT, pool, 200, hosts=[EVEN], vary=Variation.parse("gauge=0,30"), seed=1, **QUICK).as_json()
    assert result["interval"][0] > 0
    assert result["gain"] == pytest.approx(result["with"] - result["without"])
    assert (result["verdict"], result["rank"], result["rank_of"]) == ("strong", 1, 2)
    free, dear = result["vary"]["values"]
    assert free["gain"] == result["gain"]
    assert dear["interval"][0] < 0 and dear["gain"] < free["gain"] / 3


def test_a_card_that_the_host_lacks_replaces_each_of_its_cards_in_turn():
    tests = trials(DUD, [EVEN], None, FIELD, seed=1)
    assert Counter(Counter(at for test in tests for at in test.places).values()) == {1: 48}
    assert all(test.holding(DUD).cards.count(DUD) == 4 and DUD not in test.without.cards for test in tests)
    assert sum(test.weight for test in tests if test.opponent == 0) == pytest.approx(0.75)


def test_a_card_that_the_host_holds_gives_way_to_the_hosts_other_cards():
    for test in trials(DUD, [deck("Host", DUD, DUD)], None, FIELD, seed=1):
        assert Counter(c.name for c in test.holding(DUD).cards) == Counter(c.name for c in deck("", DUD, DUD).cards)
        assert set(test.without.cards) <= set(PLAIN)


def test_the_default_opponents_are_the_hosts_without_the_card():
    (mirror,) = mirrors(DUD, [deck("Host", DUD, DUD)])
    assert (mirror.name, len(mirror.cards), DUD in mirror.cards) == ("Host without it", 50, False)


def test_generated_hosts_hold_the_card_but_not_as_their_buddy():
    pool = starter_cards()
    card = replace(GIANT, worlds=next(card.worlds for card in pool if card.is_monster))
    for host in generated_hosts(card, pool, seed=1):
        assert host.cards.count(card) == 4
        assert host.buddy.name != card.name


def test_peers_are_supported_cards_of_its_type_and_level_with_its_own_world_first():
    visitor = replace(monster("Visitor"), worlds=("Other World",))
    peers = peers_of(PLAIN[0], [visitor, RIDDLE, DUD, FLAG, *PLAIN[:2]], [EVEN], seed=1)
    assert [(peer.name, peer.worlds) for peer in peers] == [("Plain B", FLAG.worlds), ("Visitor", FLAG.worlds)]


def test_a_partial_card_gets_no_verdict_and_its_gap_is_told():
    result = rate(RIDDLE, [], 4, hosts=[EVEN], seed=1)
    result.played = [[Pairs(0, 0, 500, 500)]]
    assert result.verdict() == "unclear"
    assert result.as_json()["ignored"] == [{"deck": None, "card": "Riddle", "text": "It hums."}]
    assert "It hums." in rating_page(result).caveats[0]


@pytest.mark.parametrize(
    ("pairs", "verdict"),
    [(Pairs(0, 300, 700, 4000), "strong"), (Pairs(0, 700, 300, 4000), "weak"), (Pairs(0, 500, 520, 4000), "fair"),
     (Pairs(0, 5, 5, 40), "unclear"), (Pairs(0, 4, 7, 40), "unclear")],
)  # fmt: skip
def test_verdicts(pairs, verdict):
    assert judge(pairs) == verdict


def test_varying_a_cost_leaves_the_rest_of_it():
    cost = t.Cost(t.Steps((t.Pay("gauge", t.Fixed(2)), t.Pay("life", t.Fixed(1)))))
    card = replace(GIANT, abilities=(t.Ability("[Call Cost] [Pay 2 gauge & Pay 1 life]", (cost,)),))
    for value in (0, 2, 3):
        varied = Variation("gauge", (value,)).applied(card, value)
        assert (printed_cost(varied, "gauge"), printed_cost(varied, "life")) == (value, 1)
    assert Variation.parse("Critical = 3, 1..2") == Variation("atk", (1, 2, 3))
    assert Variation("atk", (1,)).applied(GIANT, 1) == replace(GIANT, atk=1)


@pytest.mark.parametrize("typed", ["gauge", "gauge=", "speed=1", "gauge=-1", "level=4", "power=1..9000", "power=5,000"])
def test_variations_that_mean_nothing(typed):
    with pytest.raises(FcbError, match="--vary"):
        Variation.parse(typed)


@pytest.mark.parametrize(
    ("card", "options", "message"),
    [(FLAG, {}, "is a flag"), (replace(DUD, worlds=("Other World",)), {}, "cannot use"), (DUD, {"copies": 5}, "1 to 4"),
     (replace(DUD, defense=None), {"vary": Variation("defense", (1,))}, "no defense")],
)  # fmt: skip
def test_refusals(card, options, message):
    with pytest.raises(FcbError, match=message):
        rate(card, [], hosts=[EVEN], **options)

"""Real games, a few of them."""

from dataclasses import replace

import pytest

from fcbtool.errors import FcbError
from fcbtool.lab.balancing.balance import balance
from fcbtool.lab.balancing.study import Ask
from fcbtool.reports.balance import balance_page, balance_rows
from fcbtool.reports.html import render
from tests.lab.decks import FLAG, GIANT, PLAIN, QUICK, RIDDLE


def test_every_card_is_ranked_in_decks_of_its_own_set():
    twins = [replace(PLAIN[0], name=f"Twin {number}") for number in range(13)]
    outsider = replace(GIANT, name="Outsider")
    result = balance([FLAG, GIANT, *twins], [outsider], 2, seed=1, mend=False, **QUICK)
    assert {card.name for bench in result.benches for host in bench.hosts for card in host.cards} <= {
        card.name for card in (GIANT, *twins)
    }
    cards = result.as_json()["cards"]
    assert len(cards) == 14 and [card["gain"] for card in cards] == sorted((c["gain"] for c in cards), reverse=True)
    assert all(card["interval"][0] <= card["gain"] <= card["interval"][1] for card in cards)
    assert result.games == 2 * 2 * 14 and not result.with_guests


def test_what_cannot_be_rated_is_told():
    stranger = replace(GIANT, name="Stranger", worlds=("Nowhere World",))
    result = balance([GIANT, RIDDLE, stranger], [FLAG, *PLAIN], 4, seed=1, **QUICK)
    page = balance_page(result)
    told = " ".join(page.caveats)
    assert "Stranger was not rated" in told and f"No verdict on {RIDDLE.name}" in told and "too small" in told
    assert {row["name"] for row in balance_rows(result)} == {GIANT.name, RIDDLE.name}
    assert RIDDLE.text in render(page, "") and "played every ability" not in render(page, "")


def test_a_part_of_a_series_is_those_very_games():
    (bench,) = balance([GIANT], [FLAG, *PLAIN], 2, seed=1, mend=False, **QUICK).benches

    def games(*asked, series=1):
        jobs = [job for part in asked for job in bench.jobs(Ask(0, GIANT, series, part))]
        return [(job.seed, number) for job in jobs for number in job.games]

    whole = games(range(200), range(200, 400))
    assert len(set(whole)) == 400
    assert games(range(101), range(101, 300)) == whole[:300]
    assert set(whole).isdisjoint(games(range(400), series=2))


def test_a_flag_alone_is_no_set():
    with pytest.raises(FcbError, match="no card to rate"):
        balance([FLAG])

import random

import pytest

from fcbtool.lab.stats import tally as tallies
from fcbtool.lab.stats.conditions import conditions
from fcbtool.lab.stats.tally import Tally
from tests.lab.decks import DUD, GIANT, deck, monster

DECK = deck("Deck", GIANT, monster("Imp", 0), DUD)


def played(games, facts_of):
    """`facts_of` takes a game's number and a source of luck, and gives player 0's facts."""
    tally, chance = Tally(), random.Random(1)
    for number in games:
        facts = {("turns", ""): 3} | facts_of(number, chance)
        tally.keep_opening({(0, *key): value for key, value in facts.items() if value})
        tally.count(number, 0, None, "life", 8)
    return tally


def test_a_kind_of_card_that_decides_games_is_found_and_told_once():
    def game(number, chance):
        turns = {("played", name): chance.choice([0, 0, 0, 2, 3, 4]) for name in ("Giant", "Imp", "Dud")}
        early = {turns["played", "Giant"], turns["played", "Imp"]} & {2, 3}
        return turns | {("won", ""): chance.random() < (0.7 if early else 0.3)}

    (found,) = conditions(DECK, 0, [played(range(2000), game)])
    assert found.text == "no level 0 played by turn 2"
    assert found.holding.games + found.otherwise.games == 1000
    assert (found.frequency, found.holding.rate, found.otherwise.rate) == pytest.approx((4 / 9, 0.3, 0.7), abs=0.05)


def test_a_fluke_of_the_half_that_finds_is_measured_as_nothing():
    def game(number, chance):
        second = number % 2
        return {("second", ""): second, ("won", ""): not second if number % 4 < 2 else number % 8 < 4}

    (found,) = conditions(DECK, 0, [played(range(400), game)])
    assert (found.text, found.holding.rate, found.otherwise.rate) == ("going second", 0.5, 0.5)


def test_a_finisher_is_not_taken_for_a_good_start():
    def game(number, chance):
        finished = chance.random() < 0.5
        return {("played", "Giant"): 4, ("turns", ""): 2, ("won", ""): 1} if finished else {}

    assert conditions(DECK, 0, [played(range(400), game)]) == []


def test_openings_merge_alike_however_the_games_were_split(monkeypatch):
    def game(number, chance):
        return {("held", "Giant"): number % 3, ("held", "Imp"): number == 5, ("held", "Dud"): number == 9}

    def columns(tally):
        return {key: column.ljust(8, b"\0") for key, column in tally.openings.items() if any(column)}

    monkeypatch.setattr(tallies, "OPENINGS_KEPT", 8)
    merged = Tally()
    for games in (range(4), range(4, 10), range(10, 12)):
        merged.add(played(games, game))
    assert columns(merged) == columns(played(range(12), game))
    assert columns(merged)[0, "held", "Giant"] == bytes([0, 1, 2, 0, 1, 2, 0, 1])

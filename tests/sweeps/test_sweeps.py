"""A seeded sample passes each check, and each check fails when the fault that it looks for is put in."""

import random
from collections import Counter

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import OFFICIAL_2014
from fcbtool.cardtext.explain import explain
from fcbtool.engine.rules.continuous import refresh
from fcbtool.lab.exercise.positions import Position, Seat, Standing
from tests.real import printed_game, read
from tests.real_decks import starter_decks
from tests.scenes import FILLER, PLAIN_FLAG, monster
from tests.sweeps import arrival, explanations, later_decks, leaving, seats
from tests.sweeps.games import Course
from tests.sweeps.run import sweep


def test_a_sample_of_the_whole_game(shared):
    rng, printed = random.Random(1), printed_game()
    drawn = [*rng.sample(printed, 300), *(card for card in printed if card.type == "Flag")]
    pool = [card for card in map(read, drawn) if card.support == "full"]
    for name, found in sweep(pool[:45], pool).items():
        assert (name, found.faults) == (name, [])
        assert found.compared > 40, name


def course(*cards):
    """Each card is on the first fighter's field, with a copy at the bottom of the deck."""
    units = [Standing(card, area) for card, area in zip(cards, ("left", "right"), strict=False)]
    own = Seat(PLAIN_FLAG, units=units, gauge=[FILLER] * 5, deck=[FILLER] * 12 + list(cards))
    other = Seat(PLAIN_FLAG, units=[Standing(monster(), "center")], deck=[FILLER] * 12)
    return Course("Scene", Position([own, other], keen=list(cards)), OFFICIAL_2014, 1)


def passes(found):
    return found.compared > 0 and not found.faults


def test_an_explanation_that_leaves_out_whose_card_it_is():
    cards = [
        monster("1000/1/1000", f"[Act] Destroy a monster on {whose} field.") for whose in ("your", "your opponent's")
    ]

    def vague(ability):
        return explain(ability).replace("your opponent's", "your")

    assert passes(explanations.check(cards))
    assert "differ" in explanations.check(cards, vague, misses=False).faults[0]
    assert "Zone.whose" in explanations.check(cards[:1], vague).faults[0]


def test_stats_that_depend_on_who_came_first():
    def favouring_the_first(game):
        refresh(game)
        game.fighters[0].field[0].atk += 1

    two = course(monster("1000/1/1000", "All monsters on your field get power+3000."), monster())
    assert passes(arrival.check(two))
    assert arrival.check(two, favouring_the_first).faults


@pytest.mark.parametrize(
    ("text", "memory"),
    [
        ("[Act] For this turn, this card gets power+5000. You may only use this ability once per turn.", "lasting"),
        (t.Act(t.Later(t.Event("end_phase"), t.Put(t.THIS, "gauge")), limit=t.Limit()), "moved_at"),
    ],
)
def test_an_effect_that_follows_a_card_off_the_field(text, memory):
    def forgetful(game, piece, to):
        kept = getattr(game, memory).copy()
        leaving.take_off(game, piece, to)
        getattr(game, memory)[:] = kept

    one = course(monster("1000/1/1000", text))
    assert passes(leaving.check(one))
    assert "unlike a new copy" in leaving.check(one, forgetful).faults[0]


def test_a_rule_that_favours_a_seat():
    def favouring_seat_0(game):
        if game.phase == "attack":
            game.fighters[0].life = 20

    one = course(monster())
    assert passes(seats.check(one))
    assert "life" in seats.check(one, favouring_seat_0).faults[0]


def test_the_sweep_of_decks_counts_every_game_and_fails_on_a_crash(monkeypatch):
    told = []
    endings = later_decks.play_all(starter_decks(), "random", 1, 1, 1, told.append)
    assert (endings.total(), later_decks.is_sound(endings), told) == (4, True, [])
    monkeypatch.setattr(later_decks, "misplaced_card", lambda game: "a card is in two places")
    endings = later_decks.play_all(starter_decks(), "random", 1, 1, 1, told.append)
    assert (endings["crash"], later_decks.is_sound(endings), len(told)) == (4, False, 1)
    assert not later_decks.is_sound(Counter(life=998, unfinished=1))

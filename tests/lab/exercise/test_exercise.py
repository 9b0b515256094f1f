import json
import random

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014
from fcbtool.cli.main import run
from fcbtool.lab.exercise.games import Exerciser
from tests.decks.cards import CARDS
from tests.decks.cards import card as deck_card
from tests.real import real_cards
from tests.real_decks import starter_cards
from tests.scenes import PLAIN_FLAG, monster, spell


def exercised(*text, world="Ember World"):
    return Exerciser(starter_cards(), BASIC, seed=1, games=6).exercise(monster("3000/2/3000", *text, world=world))


def test_an_ability_whose_condition_never_holds_is_reported():
    never = "When this card attacks, if you have 99 life or more, draw a card."
    result = exercised("When this card enters the field, you gain 1 life.", never)
    assert (result.abilities, result.never_fired, result.crashes, result.loops) == (2, [never], [], [])


def fires(card, games=20):
    result = Exerciser(starter_cards(), BASIC, seed=1, games=games).exercise(card)
    assert not (result.crashes or result.skipped)
    return not result.never_fired


@pytest.mark.parametrize(
    "text",
    [
        'When this card enters the field, put up to one "Nobody" from your deck into your hand, and shuffle your deck.',
        "[Act] You may pay 1 life and rest this card. If you do, destroy all size 9 monsters on your opponent's field.",
        "[Act] For this turn, all size 9 monsters on your field get power+1000. Once per turn.",
        "[Move]\nIf you have 1 life or more, this card gets [Move].",
        t.Act(t.Later(t.Event("ride"), t.Draw("you", t.ONE)), limit=t.Limit()),
    ],
)
def test_an_ability_that_is_used_and_changes_nothing_has_not_fired(text):
    card = monster("3000/2/3000", text, world="Ember World")
    result = Exerciser(starter_cards(), BASIC, seed=1, games=10).exercise(card)
    assert (result.never_fired, result.crashes) == ([card.abilities[-1].text], [])


def test_a_spell_that_only_goes_to_the_drop_zone_has_not_fired():
    assert not fires(spell("Destroy all size 9 monsters on your opponent's field.", world="Ember World"), games=8)


@pytest.mark.parametrize(
    "text",
    [
        "If you have 25 or more cards in your drop zone and you have 1 life, this card gets critical+1.",
        "When this card is put from your gauge into your hand, you gain 1 life.",
        "[Act] You may discard a card. If you do, stand this card.",
        "[Act] Look at your opponent's hand. Once per turn.",
    ],
)
def test_an_ability_with_a_rare_occasion_is_given_one(text):
    assert fires(monster("3000/2/3000", text, world="Ember World"))


def test_a_loop_is_reported():
    assert exercised("When this card enters the field, you gain 1 life.", "When you gain life, you gain 1 life.").loops


def test_a_crash_is_reported_with_its_game():
    broken = t.Static(t.Affect(t.THIS, (t.Alter("atk", "add", t.Scaled(t.ONE, 1, per=0)),)))
    (crash,) = exercised(broken).crashes
    assert crash.startswith("game ") and "ZeroDivisionError" in crash


def test_a_card_with_no_flag_is_told():
    assert "No flag" in exercised("[Move]", world="Lonely World").skipped


def test_a_card_with_too_few_others_for_a_deck_is_still_tried_in_positions():
    card = monster("3000/2/3000", "When this card attacks, you gain 1 life.")
    result = Exerciser([PLAIN_FLAG, card], BASIC, seed=1, games=10).exercise(card)
    assert "too few cards" in result.skipped and (result.never_fired, result.staged) == ([], [card.text])


def test_a_lost_card_is_tried_in_a_lost_deck_and_under_the_flag_that_opens_it():
    card = monster("3000/2/3000", "When this card attacks, you gain 1 life.", world="Lost World", level=None)
    hunters = [deck_card(f"Hunter {n}") for n in range(16)]
    exerciser = Exerciser([*CARDS, *hunters, card], BASIC, seed=1, games=12)
    deck, _ = next(exerciser.tables.pairings(card, exerciser.flag_for(card), 1))
    assert (deck.lost_deck.count(card), len(deck.lost_deck), card in deck.cards) == (4, 30, False)
    result = exerciser.exercise(card)
    assert (result.skipped, result.crashes, result.never_fired) == (None, [], [])


def test_the_command(tmp_path, capsys):
    assert run(["--db", str(tmp_path / "cards.db"), "card", "exercise", "ashwing drake", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["cards"], report["abilities"], report["fired"], report["problems"]) == (1, 2, 2, [])


def test_a_sample_of_real_cards(shared):
    exerciser = Exerciser(real_cards(), OFFICIAL_2014, seed=1, games=24)
    results = [exerciser.exercise(card) for card in random.Random(1).sample(exerciser.pool, 12)]
    assert [result.crashes for result in results if result.crashes] == []
    assert sum(len(result.never_fired) for result in results) < sum(result.abilities for result in results) / 6

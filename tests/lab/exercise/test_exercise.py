import json
import random

from fcbtool.abilities import tree as t
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014
from fcbtool.cli.main import run
from fcbtool.lab.exercise.games import Exerciser
from tests.real import real_cards
from tests.real_decks import starter_cards
from tests.scenes import monster


def exercised(*text, world="Ember World"):
    return Exerciser(starter_cards(), BASIC, seed=1, games=6).exercise(monster("3000/2/3000", *text, world=world))


def test_an_ability_whose_condition_never_holds_is_reported():
    never = "When this card attacks, if you have 99 life or more, draw a card."
    result = exercised("When this card enters the field, you gain 1 life.", never)
    assert (result.abilities, result.never_fired, result.crashes, result.loops) == (2, [never], [], [])


def test_a_loop_is_reported():
    assert exercised("When this card enters the field, you gain 1 life.", "When you gain life, you gain 1 life.").loops


def test_a_crash_is_reported_with_its_game():
    broken = t.Static(t.Affect(t.THIS, (t.Alter("atk", "add", t.Scaled(t.ONE, 1, per=0)),)))
    (crash,) = exercised(broken).crashes
    assert crash.startswith("game ") and "ZeroDivisionError" in crash


def test_a_card_with_no_flag_is_told():
    assert "No flag" in exercised("[Move]", world="Lonely World").skipped


def test_the_command(tmp_path, capsys):
    assert run(["--db", str(tmp_path / "cards.db"), "card", "exercise", "ashwing drake", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["cards"], report["abilities"], report["fired"], report["problems"]) == (1, 2, 2, [])


def test_a_sample_of_real_cards(shared):
    exerciser = Exerciser(real_cards(), OFFICIAL_2014, seed=1, games=6)
    results = [exerciser.exercise(card) for card in random.Random(1).sample(exerciser.pool, 25)]
    assert [result.crashes for result in results if result.crashes] == []
    assert sum(len(result.never_fired) for result in results) < sum(result.abilities for result in results) / 3

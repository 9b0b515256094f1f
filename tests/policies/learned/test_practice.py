import pickle

import pytest

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.catalog.limits import LARGEST_STAT
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.learned.learner import Learner
from fcbtool.policies.learned.practice import Sparring
from fcbtool.policies.learned.skill import is_whole, read_skill
from fcbtool.policies.match import play_game
from fcbtool.policies.registry import make_policy
from tests.real_decks import starter_decks
from tests.scenes import PLAIN_FLAG, monster, spell


def practised(deck, rules, rounds, size):
    learner = Learner(read_skill(None).knowing(sorted({card.name for card in deck.cards})))
    sparring = Sparring(Matchup(deck, deck, rules), learner.skill.names)
    for at in range(rounds):
        learner.learn(sparring.practise(learner.skill, 1, range(at * size, (at + 1) * size)), 1 - at / rounds)
    learner.skill.trusted = True
    return learner.skill


def results(deck, rules, policy, games):
    matchup, players = Matchup(deck, deck, rules), [policy, make_policy("balanced")]
    return [(game.winner, game.turn) for game in (play_game(matchup, players, 2, n, n % 2) for n in range(games))]


@pytest.mark.many_games
def test_practice_finds_a_combination_in_which_no_card_helps_by_itself():
    offering = spell("Put the top eight cards of your deck into your drop zone.", name="Offering")
    reaping = spell(
        "You may only cast this card if there are 16 or more cards in your drop zone.",
        "Deal 5 damage to your opponent.",
    )
    deck = Deck("Harvest", PLAIN_FLAG, None, (offering,) * 14 + (reaping,) * 14 + (monster("1000/1/1000"),) * 22)
    expert = make_policy("expert", practised(deck, BASIC, 50, 40).as_bytes())
    assert sum(winner == 0 for winner, _ in results(deck, BASIC, expert, 200)) > 150


def test_a_round_teaches_the_same_however_its_games_are_shared_out():
    deck = starter_decks()["Ember Rush"]
    skill = read_skill(None).knowing([card.name for card in deck.cards])
    whole = Sparring(Matchup(deck, deck, BASIC), skill.names).practise(skill, 1, range(4))
    other, sent = Sparring(Matchup(deck, deck, BASIC), skill.names), pickle.loads(pickle.dumps(skill))
    parts = pickle.loads(pickle.dumps(other.practise(sent, 1, range(3, 4))))
    parts.add(other.practise(sent, 1, range(3)))
    assert any(whole.habits) and any(whole.vectors)
    assert (parts.habits, parts.vectors, parts.outputs) == (whole.habits, whole.vectors, whole.outputs)


def test_a_skill_that_is_not_trusted_plays_as_balanced_does():
    deck = starter_decks()["Ember Rush"]
    skill = practised(deck, BASIC, 1, 2)
    trusted = results(deck, BASIC, make_policy("expert", skill.as_bytes()), 8)
    skill.trusted = False
    doubted = results(deck, BASIC, make_policy("expert", skill.as_bytes()), 8)
    assert doubted == results(deck, BASIC, make_policy("balanced"), 8) != trusted


def test_a_skill_is_kept_whole_and_damage_is_seen():
    data = practised(starter_decks()["Ember Rush"], BASIC, 1, 2).as_bytes()
    assert read_skill(data).as_bytes() == data
    for damaged in (b"", data[:-1], data[:500] + bytes([data[500] ^ 1]) + data[501:]):
        assert not is_whole(damaged)


def test_room_for_new_cards_changes_no_game():
    deck = starter_decks()["Ember Rush"]
    skill = practised(deck, BASIC, 1, 2)
    wider = skill.knowing([f"New card {number}" for number in range(100)])
    wider.trusted = True
    before, after = (results(deck, BASIC, make_policy("expert", one.as_bytes()), 4) for one in (skill, wider))
    assert before == after


def test_the_largest_stats_and_any_number_of_cards_can_be_practised():
    giants = [monster(f"{LARGEST_STAT}/{number}/{LARGEST_STAT}", level=0) for number in range(80)]
    deck = Deck("Giants", PLAIN_FLAG, None, (*giants, *[spell("Draw 12 cards.")] * 10, spell("You gain 900 life.")))
    skill = practised(deck, OFFICIAL_2018, 1, 2).as_bytes()
    assert all(winner is not None for winner, _ in results(deck, OFFICIAL_2018, make_policy("search", skill), 1))

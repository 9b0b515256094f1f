"""The rules of thumb, one at a time, and whole games."""

import pytest

from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014, OFFICIAL_2018
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import FcbError
from fcbtool.policies.match import play_game, seat
from fcbtool.policies.registry import make_policy
from fcbtool.policies.scripted.pilot import Pilot
from fcbtool.policies.scripted.player import Player
from fcbtool.policies.scripted.weights import Weights
from fcbtool.policies.search import Search
from tests.real_decks import real_deck, real_decks, starter_decks
from tests.scenes import FILLER, impact, item, monster, scene, side, spell

SCRIPTED = ("aggro", "control", "balanced")


def turn(you, opponent=None, name="balanced", rules="basic", phase="main"):
    """The policy's choices in the rest of this turn, against a passive opponent, and the game after it."""
    game = scene(you, opponent, rules=rules, phase=phase, pause=False).game
    policies = [make_policy(name), make_policy("passive")]
    views = [seat(policy, game, player, 1, 0) for player, policy in enumerate(policies)]
    taken = []
    while not game.over and game.turn == 3:
        player, options = game.decision.player, game.decision.options
        index = policies[player].choose(views[player])
        if player == 0 and options[index].kind != "pass":
            taken.append(options[index])
        game.choose(index)
    return taken, game


def kinds(taken):
    return [option.kind for option in taken]


@pytest.mark.parametrize("name", SCRIPTED)
@pytest.mark.parametrize(
    "text",
    [
        "Destroy a monster on the field.",
        "Destroy all monsters on your opponent's field.",
        "Search your deck for up to one item, put it into your hand, and shuffle your deck.",
        "Put up to one monster from your drop zone into your hand.",
        "Choose a monster on your field, and for this turn, give it power+3000.",
        "If you have 3 life or less, draw two cards.",
        "[Counter] The next time damage would be dealt to you this turn, it is reduced to 0.",
    ],
)
def test_it_does_not_pay_for_an_effect_that_does_nothing(name, text):
    taken, _ = turn(side(left=monster(), gauge=5, hand=[spell("[Cast Cost] Pay 1 gauge.", text)]), name=name)
    assert "cast" not in kinds(taken)


def test_a_search_that_failed_is_not_tried_again():
    text = "[Act] You may pay 1 gauge. If you do, "
    text += "search your deck for up to one monster, put it into your hand, and shuffle your deck."
    taken, _ = turn(side(left=monster("1000/1/1000", text), gauge=[monster("9000/3/9000"), *[FILLER] * 7]))
    assert kinds(taken).count("act") == 1


def test_a_use_that_was_overruled_has_not_failed():
    game = scene(side(left=monster("1000/1/1000", "[Act] Pay 1 gauge. Draw two cards."), gauge=5), pause=False).game
    player = Player(Pilot(Weights(), game, 0))
    choice = player.decide(game)
    assert game.decision.options[choice].kind == "act"
    player.overruled(game, len(game.decision.options) - 1)
    assert player.decide(game) == choice
    assert player.decide(game) != choice  # it was told of no other choice, and nothing came of this one


def test_a_free_ability_that_changes_nothing_is_not_used_for_ever():
    text = "[Act] For this turn, this card gets power+1000."
    taken, game = turn(side(left=monster("1000/1/1000", text)), side(center=monster("1000/1/2000")))
    assert kinds(taken) == ["act", "attack"]
    assert not game.fighters[1].field


@pytest.mark.parametrize("name", SCRIPTED)
def test_it_does_not_draw_its_last_card(name):
    taken, _ = turn(side(hand=[spell("Draw two cards.")], padding=2), name=name)
    assert not taken


def test_it_charges_the_card_that_it_cannot_use():
    hand = [monster("5000/2/5000"), FILLER, item("3000/2")]
    game = scene(side(), side(hand=hand), pause=False).game
    policy = make_policy("balanced")
    assert game.decision.kind == "charge"
    assert game.decision.options[policy.choose(seat(policy, game, 1, 1, 0))].piece.printed.card is FILLER


def test_it_makes_the_buddy_call():
    buddy = monster("5000/2/5000")
    _, game = turn(side(hand=[buddy], buddy=buddy))
    assert game.fighters[0].life == 11


def test_it_makes_no_attack_that_beats_nothing():
    taken, _ = turn(side(left=monster("1000/1/1000")), side(center=monster("1000/1/5000")))
    assert not taken


def test_it_attacks_anyway_for_what_the_attack_triggers():
    burner = monster("1000/1/1000", "When this card attacks, deal 1 damage to your opponent.")
    _, game = turn(side(left=burner), side(center=monster("1000/1/5000")))
    assert game.fighters[1].life == 9


def test_removal_goes_to_the_better_monster():
    big = monster("8000/3/8000", level=2)
    _, game = turn(side(hand=[spell("Destroy a monster on the field.")]), side(left=monster(), right=big))
    assert [piece.printed.card for piece in game.fighters[1].drop] == [big]


def test_numbers_of_any_size_are_played():
    huge = 10**9 - 1
    giant = monster(f"{huge}/{huge}/{huge}", "[Double Attack]")
    _, game = turn(side(hand=[giant, impact("Deal 999999 damage to your opponent!")]), side(center=giant))
    assert game.winner == 0


def test_greedy_calls_its_highest_atk_and_attacks_the_center_with_a_link():
    hand = [monster("3000/1/1000", level=2), monster("3000/3/1000", level=2), monster("3000/2/1000")]
    taken, _ = turn(side(hand=hand), side(left=monster(), center=monster("1000/1/6000")), name="greedy")
    assert [option.piece.printed.card for option in taken[:2]] == hand[1:]
    assert repr(taken[2]) == "attack left right to center"


def wins(matchup, names, games):
    policies = [make_policy(name) for name in names]
    return sum(play_game(matchup, policies, 1, number, number % 2).winner == 0 for number in range(games))


@pytest.mark.parametrize(
    ("names", "least"),
    [(("greedy", "random"), 0.8), (("balanced", "random"), 0.9), *[((name, "greedy"), 0.68) for name in SCRIPTED]],
)
def test_each_rung_of_the_ladder_beats_the_one_below(names, least):
    """A few games, so the bounds leave room for luck; `benchmarks/ladder.py` measures the real rates."""
    assert sum(wins(Matchup(deck, deck, BASIC), names, 20) for deck in starter_decks().values()) >= least * 80


def test_every_real_deck_is_played_to_an_end(shared):
    decks = list(real_decks().values())
    for index, deck in enumerate(decks):
        matchup = Matchup(deck, decks[index - 1], (OFFICIAL_2014, OFFICIAL_2018, BASIC)[index % 3])
        policies = [make_policy("balanced"), make_policy(SCRIPTED[index % 3])]
        assert all(play_game(matchup, policies, 1, number, number % 2).reason != "unfinished" for number in range(6))


def test_the_deck_with_extra_turns_does_not_loop(shared):
    deck = real_deck("champion-2014-tx-wizards")
    matchup, policies = Matchup(deck, deck, OFFICIAL_2014), [make_policy("balanced"), make_policy("balanced")]
    assert all(play_game(matchup, policies, 1, number, number % 2).reason != "unfinished" for number in range(20))


@pytest.mark.parametrize("name", ["random", "greedy", "balanced", "search"])
def test_a_game_does_not_depend_on_those_before_it(name):
    def pair():
        return [Search(name, steps=1) if name == "search" else make_policy(name), make_policy("balanced")]

    def ending(policies, number):
        game = play_game(matchup, policies, 9, number, 0)
        return game.winner, game.turn, game.where

    decks = list(starter_decks().values())
    matchup, veterans = Matchup(decks[0], decks[1], BASIC), pair()
    if name != "search":
        play_game(Matchup(decks[2], decks[3], BASIC), veterans[::-1], 1, 0, 0)
    ending(veterans, 0)
    assert ending(veterans, 1) == ending(pair(), 1)


@pytest.mark.parametrize(("rules", "winner", "turns"), [(BASIC, 0, 84), (OFFICIAL_2014, 0, 84), (OFFICIAL_2018, 1, 83)])
def test_passive_fighters_draw_until_a_deck_is_empty(rules, winner, turns):
    decks = list(starter_decks().values())
    game = play_game(Matchup(decks[0], decks[1], rules), [make_policy("passive"), make_policy("passive")], 1, 0, 0)
    assert (game.winner, game.turn, game.reason) == (winner, turns, "deck_out")


def test_search_finds_a_win_that_takes_two_cards():
    """Neither spell helps by itself, so the script casts neither."""
    boost = "Choose a monster on your field, and for this turn, give it power+{}."
    you = side(life=1, left=monster("1000/1/1000", "[Penetrate]"), hand=[spell(boost.format(n)) for n in (2000, 3000)])
    _, game = turn(you, side(life=1, center=monster("9000/3/6000")), name="search")
    assert game.winner == 0


def test_it_drops_no_monster_that_it_has_just_called():
    buddy = monster("5000/2/5000", level=2)
    hand = [buddy, *[monster("5000/2/1000")] * 2, monster("4000/2/2000")]
    _, game = turn(side(hand=hand, buddy=buddy), rules="official-2014")
    assert game.fighters[0].total_level() == 3 and not game.fighters[0].drop


def test_a_mistyped_policy_gets_a_suggestion():
    with pytest.raises(FcbError, match="Did you mean balanced"):
        make_policy("balansed")

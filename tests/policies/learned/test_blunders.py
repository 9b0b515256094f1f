"""Turns in which `balanced` once blundered against td01. The cards are read from the real lists, by part of a name."""

from functools import cache

import pytest

from fcbtool.lab.running.runner import Runner
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from tests.conftest import SHARED
from tests.scenes import scene, side
from training.decks import playable

SIEGER = SHARED / "faults" / "champion-2014-ph-duel-sieger.txt"
WIZARDS = SHARED / "decks" / "champion-2014-tx-wizards.txt"
SKULLS = SHARED / "decks" / "player-2017-skull-warriors.txt"
SEEDS = range(20)

pytestmark = [pytest.mark.usefixtures("shared"), pytest.mark.many_games]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FCB_CACHE", str(tmp_path))


@cache
def skill_of(path):
    deck, rules = playable(path)
    with Runner(1) as runner:
        return runner.practise([deck], rules)[0]


def laid_out(path, life, gauge, hand, drop=0, **field):
    """The rest of the list fills the gauge, the drop zone and the deck, and the hand if that is a number."""
    deck, _ = playable(path)
    rest = list(deck.cards)

    def take(part):
        return rest.pop(next(at for at, card in enumerate(rest) if part in card.name))

    field = {place: take(part) for place, part in field.items()}
    hand = [rest.pop() for _ in range(hand)] if isinstance(hand, int) else list(map(take, hand))
    rest = [card for start in range(7) for card in rest[start::7]]
    piles = {"gauge": rest[:gauge], "drop": rest[gauge : gauge + drop], "deck": rest[gauge + drop :]}
    return side(hand=hand, life=life, flag=deck.flag, buddy=deck.buddy, padding=0, **piles, **field)


def td01(life, gauge, hand, **field):
    return laid_out(SHARED / "decks" / "td01.txt", life, gauge, hand, 3, **field)


def turns(path, you, opponent, turn):
    """For each seed: the names of the cards that `search` calls in its main phase, and its side after that."""
    for seed in SEEDS:
        game, called = scene(you, opponent, turn=turn, seed=seed, pause=False).game, []
        players = [make_policy("search", skill_of(path)), make_policy("balanced")]
        views = [seat(player, game, at, seed, 0) for at, player in enumerate(players)]
        while not game.over and game.turn == turn and game.phase == "main":
            player = game.decision.player
            choice = players[player].choose(views[player])
            option = game.decision.options[choice]
            called += [option.card.name] if player == 0 and option.kind == "call" else []
            game.choose(choice)
        yield called, game.fighter(0)


def test_it_casts_its_tutor_and_calls_no_monster_without_atk():
    hand = ["Rise &", "Rise &", "Outlaw", "Forbolka", "Demonica", "Tempest", "Tempest", "Makings"]
    opponent = td01(10, 2, 3, left="Extreme Sword", item="Dragobrave")
    for called, _ in turns(SIEGER, laid_out(SIEGER, 6, 4, hand, 2), opponent, 2):
        assert any("Martial Arts" in name for name in called) and not any("Forbolka" in name for name in called)


def test_it_keeps_gauge_for_its_saves():
    you = laid_out(SIEGER, 12, 3, ["Wrath", "Tempest", "Creation", "Buddy Help"], 9, center="Martial Arts")
    for _, fighter in turns(SIEGER, you, td01(12, 1, 3, center="Rising Flare"), 3):
        assert fighter.gauge


def test_it_calls_the_pair_that_strengthen_each_other():
    hand = ["Grandfather", "Chillax", "Chillax", "Tempest Wing", "Dunkelheit", "Dunkelheit", "Licht", "Soichiro"]
    opponent = td01(11, 1, 4, left="Bear-Trap", center="Rising Flare")
    for called, _ in turns(WIZARDS, laid_out(WIZARDS, 7, 0, hand, 9, left="Qinus"), opponent, 3):
        assert any("Licht" in name for name in called) and any("Dunkelheit" in name for name in called)


def test_it_does_not_call_three_doomed_monsters():
    """Two can be right: when both fall, a spell in its hand draws three cards."""
    hand = ["Benishojo", "Benishojo", "Hiunmaru", "Serenity", "Arakuyou"]
    for called, _ in turns(SKULLS, laid_out(SKULLS, 10, 3, hand, set="Underworld"), td01(10, 2, 6), 1):
        assert len(called) < 3

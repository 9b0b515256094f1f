"""What the engine keeps, to spare itself work, is always what it would find afresh."""

import sys

import pytest

from fcbtool.abilities import tree as t
from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.cards.traits import trait
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rules.options import may_react
from fcbtool.lab.exercise.changes import board, worked_out
from tests.engine.test_whole_games import wander
from tests.engine.words import DRAGON, MONSTER, always, does, give, mine, n, plus, some, standing_rule, theirs
from tests.real_decks import later_deck, real_deck
from tests.scenes import PLAIN_FLAG, item, monster, scene, side


def _fighters(game):
    return [
        (one.level_limit, one.stopped, one.ruled, one.granted, may_react(game, player))
        for player, one in enumerate(game.fighters)
    ]


class Comparer:
    """Works everything out again in a copy, which keeps nothing."""

    def __init__(self):
        self.boards = set()

    def observe(self, game, note=None):
        fresh, kept = game.copy(), board(game)
        assert kept == worked_out(fresh)
        assert _fighters(game) == _fighters(fresh)
        self.boards.add(repr(kept))


def compared(matchup, seed, watched):
    """Returns how many different boards there were. A game that is not watched takes shorter ways."""
    comparer = Comparer()
    for game in wander(new_game(matchup, seed, observer=comparer if watched else None), seed):
        if not game.dirty:
            comparer.observe(game)
    return len(comparer.boards)


def _by(amount):
    return t.Alter("power", "add", amount)


def _while(condition):
    return always(t.THIS, plus("defense", 1), condition=condition)


def _in(state, cards=t.THIS):
    return some(t.Only(cards, t.State(state)))


# Each reads one thing that changes in play.
READERS = [
    *[always(t.THIS, _by(t.Count(zone(name)))) for zone in (mine, theirs) for name in ("hand", "gauge", "deck")],
    *[always(t.THIS, _by(t.Count(theirs(name, DRAGON)))) for name in ("drop", "field", "center", "soul", "buddy")],
    always(t.THIS, _by(t.LifeOf("opponent"))),
    always(t.THIS, _by(t.StatOf(t.THIS, "soul"))),
    always(t.THIS, _by(t.StatOf(t.Top("you", n(1)), "level"))),
    always(t.THIS, _by(t.TimesThisTurn(t.Event("call", who="you")))),
    always(t.THIS, _by(t.Count(mine("drop"), "name"))),
    always(mine("field", MONSTER), plus("atk", 1)),
    always(t.Ref("host"), plus("atk", 1), zones=("soul",)),
    always(mine("field", DRAGON), plus("power", 1), zones=("drop",)),
    *[_while(t.InBattle(state)) for state in ("battle", "attack", "link", "nullified", "you_attacked")],
    *[_while(_in(state)) for state in ("rested", "attacking", "attacked")],
    _while(_in("in_battle", theirs("item"))),
    _while(_in("rested", mine("buddy"))),
    _while(t.During("you")),
    _while(t.During("each", ("attack", "end"))),
    _while(some(t.Only(theirs(), t.Related("in_front", t.THIS)))),
]
MOVERS = [
    monster("2000/1/1000", "[Move]", "[Double Attack]", attributes="Dragon", name="Buddy"),
    item("1000/1/1000"),
    does(t.Put(t.Top("you", n(2)), "soul", t.Pick(mine("field", MONSTER))), t.Shuffle("you")),
    does(t.Put(t.Pick(theirs("soul")), "drop"), t.Rest(t.Pick(theirs())), t.Stand(mine("buddy")), counter=True),
    does(t.Cancel("attack"), counter=True),
    does(give(t.Pick(mine()), plus("power", 1), until="next_turn", condition=t.During("you")), counter=True),
    monster("1000/1/1000", t.Act(t.Draw("you", n(1)), t.Put(t.THIS, "bottom"), True, zones=("drop",))),
]


@pytest.mark.parametrize("number", range(len(READERS)))
def test_a_static_ability_follows_the_one_thing_that_it_reads(number):
    """Alone, so that no other ability has the stats worked out for it."""
    reader = monster("1000/1/9000", READERS[number], "[Move]", attributes="Dragon")
    deck = Deck("Reader", PLAIN_FLAG, MOVERS[0], (reader,) * 5 + tuple(MOVERS) * 2)
    matchup = Matchup(deck, deck, OFFICIAL_2018)
    assert compared(matchup, number, watched=True) + compared(matchup, number + 100, watched=False) > 4


@pytest.mark.parametrize("rules", [BASIC, OFFICIAL_2018], ids=lambda rules: rules.name)
def test_real_games_have_the_stats_that_a_full_reckoning_gives(shared, rules):
    later = [
        later_deck(name) for name in ("s-sd01", "d-ss03-hero", "x-ss02-purgatory", "x-td03", "d-ss02-star-guidance")
    ]
    decks = [real_deck("champion-2014-tx-wizards"), *later]
    for seed, deck in enumerate(decks):
        assert compared(Matchup(deck, decks[seed - 1], rules), seed, watched=seed % 2 == 0) > 5


def test_a_change_that_is_not_reported_is_found():
    fight = scene(you=side(left=monster("1000/1/1000", always(t.THIS, _by(t.LifeOf("you"))))))
    Comparer().observe(fight.game)
    fight.game.fighter(0).life -= 1
    with pytest.raises(AssertionError):
        Comparer().observe(fight.game)


def test_a_card_answers_a_filter_as_it_now_is():
    """What it keeps of its printed traits holds neither for it as an item nor once it has gained one."""
    counter = monster("1000/1/1000", always(t.THIS, _by(t.Count(mine("field", MONSTER, DRAGON)))))
    hero = monster("1000/1/1000", "[Transform] [Pay 1 gauge]", attributes="Dragon", name="Hero")
    gift = standing_rule(always(mine("left"), t.AlsoIs(trait("attribute", "Dragon"))))
    assert scene(you=side(left=counter, right=hero)).you.at("left").power == 1001
    assert scene(you=side(left=counter, right=hero, set=gift)).you.at("left").power == 1002
    assert scene(you=side(left=counter, item=hero)).you.at("left").power == 1000


def test_a_matchups_pieces_are_freed_with_it_and_need_no_collector():
    deck = Deck("Brief", PLAIN_FLAG, MOVERS[0], tuple(MOVERS) * 2)
    game = new_game(Matchup(deck, deck, BASIC), 1)
    piece = game.fighter(0).side.cards[0]
    alone = object()
    del game
    assert sys.getrefcount(piece) == sys.getrefcount(alone)
    assert piece.printed.name == "Buddy"

import itertools
import math
import random
from fractions import Fraction

import pytest

from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.decks.odds import Want, deal, odds_by_turn
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from tests.decks.cards import ANT, BEAR, OWL, PACK, WOLF, WOOD

FOUR_WOLVES = (WOLF,) * 4 + (ANT,) * 46


def one_of(*cards, at_least=1):
    return Want(lambda card: card in cards, at_least)


@pytest.mark.parametrize(
    ("flag", "rules", "second", "charge", "seen"),
    [
        (WOOD, BASIC, False, False, [6, 6, 7, 8]),
        (WOOD, BASIC, True, False, [6, 7, 8, 9]),
        (WOOD, OFFICIAL_2018, False, False, [6, 7, 8, 9]),
        (WOOD, BASIC, False, True, [6, 7, 9, 11]),
        (PACK, BASIC, True, True, [4, 6, 8, 10]),
    ],
)
def test_four_copies_among_fifty(flag, rules, second, charge, seen):
    rows = odds_by_turn(FOUR_WOLVES, flag, [one_of(WOLF)], rules, 3, second, charge)
    assert [row.probability for row in rows] == [1 - Fraction(math.comb(46, n), math.comb(50, n)) for n in seen]


def test_the_gauge_is_never_drawn():
    last = odds_by_turn(FOUR_WOLVES, WOOD, [one_of(WOLF, at_least=4)], BASIC, 100)[-1]
    assert (last.seen, last.probability) == (48, Fraction(math.comb(46, 2), math.comb(50, 2)))


@pytest.mark.parametrize(("at_least", "chance"), [(0, 1), (5, 0), (10**9, 0)])
def test_certain_and_impossible(at_least, chance):
    assert odds_by_turn(FOUR_WOLVES, WOOD, [one_of(WOLF, at_least=at_least)], BASIC, 2)[-1].probability == chance


def test_overlapping_wants_against_every_possible_hand():
    cards = [WOLF] * 2 + [BEAR] * 3 + [OWL] * 2 + [ANT] * 6
    wants = [one_of(WOLF, BEAR, at_least=3), one_of(BEAR, OWL, at_least=2), one_of(OWL)]
    for row in odds_by_turn(cards, WOOD, wants, BASIC, 2, second=True):
        hands = list(itertools.combinations(cards, row.seen))
        good = sum(all(sum(map(want.matches, hand)) >= want.at_least for want in wants) for hand in hands)
        assert row.probability == Fraction(good, len(hands))


def drawn_by_second_turn(matchup, number, first, charge):
    """The cards that player 0 has drawn once their second start phase is over, when nothing else is done."""
    game = new_game(matchup, 5, number, first)
    fighter = game.fighters[0]
    opening_gauge = set(fighter.gauge)
    while game.turn < 3 + first or (game.turn == 3 + first and game.phase == "start"):
        game.choose(0 if charge and game.decision.kind == "charge" else len(game.decision.options) - 1)
    return [piece.printed.card for piece in fighter.hand + fighter.gauge if piece not in opening_gauge]


@pytest.mark.parametrize(
    ("flag", "rules", "first", "charge"),
    [(WOOD, BASIC, 0, False), (WOOD, BASIC, 1, True), (WOOD, OFFICIAL_2018, 0, True), (PACK, BASIC, 0, False)],
)
def test_the_odds_agree_with_the_engines_own_deals(flag, rules, first, charge):
    deck = Deck("Wolves", flag, ANT, FOUR_WOLVES)
    matchup, games = Matchup(deck, deck, rules), 2000
    exact = odds_by_turn(deck.cards, flag, [one_of(WOLF)], rules, 2, bool(first), charge)[-1]
    hands = [drawn_by_second_turn(matchup, number, first, charge) for number in range(games)]
    assert {len(hand) for hand in hands} == {exact.seen}
    error = math.sqrt(exact.probability * (1 - exact.probability) / games)
    assert sum(WOLF in hand for hand in hands) / games == pytest.approx(float(exact.probability), abs=3.5 * error)


def test_a_sample_deal_keeps_the_flags_hand_and_gauge():
    hand, draws = deal(range(50), PACK, random.Random(1), draws=60)
    assert (len(hand), len(draws), len({*hand, *draws})) == (4, 44, 48)

"""Properties of whole games, played at random."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcbtool.cards.rulesets import OFFICIAL_2014, RULE_SETS
from fcbtool.engine.audit import illegal_field, misplaced_card
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.rng import stream
from tests.real_decks import real_decks, starter_decks


class Auditor:
    def __init__(self):
        self.checks = 0

    def observe(self, game, note):
        assert misplaced_card(game) is None, note.event
        if note.event in ("check", "call"):
            self.checks += 1
            assert illegal_field(game) is None


def wander(game, seed):
    """Passes less often than at random, so that more happens. Yields the game before each choice."""
    rng = random.Random(seed)
    while not game.over:
        yield game
        count = len(game.decision.options)
        assert count >= 2
        game.choose(min(rng.randrange(count), rng.randrange(count)) if rng.random() < 0.5 else rng.randrange(count))


def snapshot(game):
    fields = [[(u.area, u.rested, u.power, u.atk, u.defense, u.keywords) for u in f.field] for f in game.fighters]
    piles = [(f.life, [piece.id for piece in f.deck + f.hand]) for f in game.fighters]
    return list(game.where), fields, piles, game.turn, game.winner, game.decision.kind, repr(game.decision.options)


def audited(matchup, seed):
    auditor = Auditor()
    game = new_game(matchup, seed, observer=auditor)
    watched = [snapshot(position) for position in wander(game, seed)]
    assert auditor.checks > 0
    assert game.reason != "unfinished"
    return watched


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 3), st.integers(0, 3), st.sampled_from(sorted(RULE_SETS)), st.integers(0, 2**40))
def test_no_card_appears_or_vanishes_and_the_field_stays_legal(a, b, rules, seed):
    decks = list(starter_decks().values())
    assert audited(Matchup(decks[a], decks[b], RULE_SETS[rules]), seed)


def real_matchups():
    decks = list(real_decks().values())
    return [Matchup(a, b, OFFICIAL_2014) for a, b in zip(decks[::2], decks[1::2], strict=True)]


def test_real_games_stay_sound_and_an_observer_changes_nothing(shared):
    for seed, matchup in enumerate(real_matchups()):
        assert audited(matchup, seed) == [snapshot(position) for position in wander(new_game(matchup, seed), seed)]


def copies_agree(matchup, seed):
    """At every decision a copy takes another option, which must not touch the game; then play goes on in a copy."""
    expected = [snapshot(position) for position in wander(new_game(matchup, seed), seed)]
    game, rng, kinds = new_game(matchup, seed), random.Random(seed), set()
    for position in expected:
        assert snapshot(game) == position
        kinds.add(game.decision.kind)
        count, stray, going_on = len(game.decision.options), game.copy(), game.copy()
        for other in (stray, game):
            for _ in itertools.islice(wander(other, seed + 1), 3):
                pass
        game = going_on
        game.choose(min(rng.randrange(count), rng.randrange(count)) if rng.random() < 0.5 else rng.randrange(count))
    assert game.over
    return kinds


def test_a_game_can_be_copied_at_any_decision():
    unseen = {"charge", "main", "attack", "counter", "answer", "pick", "buddy", "move", "soulguard", "counterattack"}
    matchups = [Matchup(a, b, OFFICIAL_2014) for a, b in itertools.permutations(starter_decks().values(), 2)]
    for seed in range(200):
        unseen -= copies_agree(matchups[seed % len(matchups)], seed)
        if not unseen and seed >= len(matchups):
            break
    assert unseen == set()


def test_real_games_can_be_copied_at_any_decision(shared):
    assert "pick" in set().union(*(copies_agree(matchup, seed) for seed, matchup in enumerate(real_matchups())))


@pytest.mark.parametrize(
    ("rules", "turn", "winner"), [("basic", 84, 0), ("official-2014", 84, 0), ("official-2018", 83, 1)]
)
def test_declining_everything_ends_by_deck_out(rules, turn, winner):
    """50 cards less 6 and 2 leave 42 draws, on turns 2 to 84 or, for a first player who draws, 1 to 83."""
    a, b, *_ = starter_decks().values()
    game = new_game(Matchup(a, b, RULE_SETS[rules]), 1)
    while not game.over:
        game.choose(len(game.decision.options) - 1)
    assert (game.turn, game.winner, game.reason) == (turn, winner, "deck_out")


def test_an_option_that_is_not_on_offer_is_refused():
    a, b, *_ = starter_decks().values()
    game = new_game(Matchup(a, b, OFFICIAL_2014), 1)
    for index in (-1, len(game.decision.options)):
        with pytest.raises(IndexError):
            game.choose(index)


def test_every_order_of_a_shuffle_is_as_likely():
    """Over 24 orders, chi-squared stays under 49.7 in all but one run in a thousand."""
    counts = dict.fromkeys(itertools.permutations(range(4)), 0)
    for number in range(4800):
        items = list(range(4))
        stream(7, number).shuffle(items)
        counts[tuple(items)] += 1
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 49.7

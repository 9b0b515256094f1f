"""Whatever a fighter cannot see may be reshuffled, and no policy's choice changes."""

import random

import pytest

from fcbtool.cards.rulesets import BASIC, OFFICIAL_2018
from fcbtool.engine.codes import DECK, GAUGE, HAND, SOUL
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.engine.view import View
from fcbtool.policies.learned.judge import Judge
from fcbtool.policies.learned.skill import read_skill
from fcbtool.policies.match import seat
from fcbtool.policies.registry import POLICY_NAMES, make_policy, needs_practice
from fcbtool.policies.search import Search
from tests.real_decks import real_deck, starter_decks
from tests.scenes import monster, scene, side, spell

# Searches, looks at the top of the deck, face-down souls and forced discards.
REAL_PAIRS = [("h-td01", "td05"), ("suggested-201506-4", "suggested-201507-3"), ("player-2017-skull-warriors", "td03")]


def reshuffled(game, player, luck):
    """A copy with other cards in every hidden place, and other luck to come. It shares no code with `View.sample`."""
    game = game.copy()
    offered = [option.piece for option in game.decision.options]
    known = game.fighters[player].known
    for owner, fighter in enumerate(game.fighters):
        piles = [(DECK, fighter.deck), (GAUGE, fighter.gauge)]
        spots = [(place, pile, index) for place, pile in piles for index in range(len(pile))]
        hosts = []
        if owner != player:
            spots += [(HAND, fighter.hand, index) for index in range(len(fighter.hand))]
            for unit in fighter.field:
                unit.soul = unit.soul.copy()
                down = [index for index, soul in enumerate(unit.soul) if soul in unit.face_down]
                spots += [(SOUL, unit.soul, index) for index in down]
                hosts.append((unit, down))
        spots = [(place, pile, index) for place, pile, index in spots if pile[index] not in known]
        # A search shows that a card is in the deck, but not where.
        for group in (
            [spot for spot in spots if spot[1][spot[2]] not in offered],
            [spot for spot in spots if spot[0] == DECK],
        ):
            cards = [pile[index] for _, pile, index in group]
            luck.shuffle(cards)
            for (place, pile, index), card in zip(group, cards, strict=True):
                pile[index], game.where[card.id] = card, place
        for unit, down in hosts:
            unit.face_down = [unit.soul[index] for index in down]
        fighter.shuffler.a = luck.getrandbits(32)
    game.chance.a = luck.getrandbits(32)
    return game


def choice(policy, game):
    view = View(game, game.decision.player)
    policy.begin(view, 0, 0)
    return policy.choose(view)


def dealt(game):
    """All that `search` looks ahead on."""
    view = seat(make_policy("passive"), game, game.decision.player, 5, 0)
    sample = view.sample(view.rng)
    piles = [(f.deck, f.hand, f.gauge, [unit.soul for unit in f.field], f.shuffler.next()) for f in sample.fighters]
    return piles, sample.where, sample.chance.next()


def differences(make, matchup, games, every=1):
    """Plays on with `balanced` and some random moves, and counts the choices that a reshuffle changes."""
    luck, policies, changed = random.Random(1), [make(), make()], 0
    drivers = [make_policy("balanced"), make_policy("balanced")]
    for number in range(games):
        game = new_game(matchup, 1, number, number % 2)
        while not game.over and game.turn < 12:
            player, options = game.decision.player, game.decision.options
            if luck.randrange(every) == 0:
                changed += choice(policies[player], game) != choice(policies[player], reshuffled(game, player, luck))
            game.choose(choice(drivers[player], game) if luck.random() < 0.8 else luck.randrange(len(options)))
    return changed


def opinionated(matchup):
    """A skill with a random weight for everything, so that anything that it noticed would sway it."""
    luck, general = random.Random(1), read_skill(None)
    skill = general.knowing([piece.printed.name for piece in matchup.pieces])
    skill.habits = [luck.randbytes(skill.width) for _ in skill.habits]
    skill.vectors[:] = general.vectors + luck.choices(general.vectors, k=len(skill.vectors) - len(general.vectors))
    skill.trusted = True
    return skill.as_bytes()


def peeks(name, matchup):
    skill = opinionated(matchup) if needs_practice(name) else None
    if name == "search":
        return differences(lambda: Search(name, skill, steps=1), matchup, 1, every=10)
    return differences(lambda: make_policy(name, skill), matchup, 3)


@pytest.mark.parametrize("name", POLICY_NAMES)
def test_no_policy_peeks_in_the_starter_decks(name):
    decks = starter_decks()
    matchup = Matchup(decks["Bramble Siege"], decks["Mirage Famine"], BASIC)
    assert peeks(name, matchup) == 0


@pytest.mark.parametrize("pair", REAL_PAIRS, ids="-".join)
@pytest.mark.parametrize("name", ["greedy", "balanced", "expert", "search"])
def test_no_policy_peeks_in_real_decks(shared, name, pair):
    matchup = Matchup(*map(real_deck, pair), OFFICIAL_2018)
    assert peeks(name, matchup) == 0


@pytest.mark.parametrize("pair", REAL_PAIRS, ids="-".join)
def test_a_sample_depends_on_nothing_hidden(shared, pair):
    matchup, luck = Matchup(*map(real_deck, pair), OFFICIAL_2018), random.Random(1)
    for number in range(4):
        game = new_game(matchup, 1, number, number % 2)
        while not game.over:
            assert dealt(game) == dealt(reshuffled(game, game.decision.player, luck))
            game.choose(luck.randrange(len(game.decision.options)))


@pytest.mark.parametrize("pair", REAL_PAIRS, ids="-".join)
def test_a_win_chance_depends_on_nothing_hidden(shared, pair):
    matchup, luck = Matchup(*map(real_deck, pair), OFFICIAL_2018), random.Random(1)
    judges, game = [Judge(opinionated(matchup)) for _ in range(2)], new_game(matchup, 1)
    while not game.over:
        player = game.decision.player
        seen, other = View(game, player), View(reshuffled(game, player, luck), player)
        assert judges[player].win_chance(seen) == judges[player].win_chance(other)
        game.choose(luck.randrange(len(game.decision.options)))


@pytest.mark.parametrize("pile", ["deck", "gauge", "hand"])
def test_a_policy_that_peeks_is_caught(pile):
    class Cheat:
        def begin(self, view, seed, number):
            pass

        def choose(self, view):
            return sum(piece.id for piece in getattr(view._game.fighters[1 - view.player], pile)[:1])

    assert differences(Cheat, Matchup(*list(starter_decks().values())[:2], BASIC), 1) > 0


@pytest.mark.parametrize(
    "text",
    [
        "Put the top card of your deck into your drop zone. If that card is a monster, deal 5 damage to your opponent.",
        "Search your deck for up to one monster, put it into your hand, and shuffle your deck.",
    ],
)
def test_text_about_hidden_cards_is_judged_without_them(text):
    card, prize = spell("[Cast Cost] Pay 1 life.", text), monster("9000/3/9000")
    layouts = [side(hand=[card], deck=[prize], gauge=1), side(hand=[card], gauge=[prize], padding=21)]
    games = [scene(layout, side(life=5), pause=False).game for layout in layouts]
    assert len({choice(make_policy("balanced"), game) for game in games}) == 1


def test_a_sample_keeps_what_is_seen_and_every_card():
    game = new_game(Matchup(*list(starter_decks().values())[:2], BASIC), 1)
    view = seat(make_policy("passive"), game, 0, 1, 0)
    sample = view.sample(view.rng)
    assert sample.fighters[0].hand == game.fighters[0].hand
    assert sample.fighters[1].hand != game.fighters[1].hand
    for real, dealt in zip(game.fighters, sample.fighters, strict=True):
        piles = {DECK: dealt.deck, GAUGE: dealt.gauge, HAND: dealt.hand}
        assert [len(pile) for pile in piles.values()] == [len(real.deck), len(real.gauge), len(real.hand)]
        assert {piece for pile in piles.values() for piece in pile} == set(real.side.cards)
        assert all(sample.where[piece.id] == place for place, pile in piles.items() for piece in pile)

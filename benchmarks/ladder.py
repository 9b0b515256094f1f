"""The scripted policies against each other in mirror matches, the set positions, unused cards and unfinished games.

Usage: python -m benchmarks.ladder [--games 1000] [--only PART ...] [--decks]
The parts are ladder, positions, unused and unfinished. Run it on a compiled build.
"""

import argparse
import itertools
import sys

from benchmarks.common import machine, show
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014
from fcbtool.cli.main import version_line
from fcbtool.decks.validation.legality import is_legal
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.lab.stats.intervals import wilson
from fcbtool.policies.match import play_game, seat
from fcbtool.policies.registry import make_policy
from tests.policies.scripted.positions import positions, solves
from tests.real_decks import real_decks, starter_decks

PARTS = ("ladder", "positions", "unused", "unfinished")
RUNGS = (
    ("greedy", "random", 0.90),
    ("balanced", "random", 0.95),
    ("balanced", "greedy", 0.68),
    ("aggro", "greedy", 0.58),
    ("control", "greedy", 0.58),
    ("balanced", "aggro", None),
    ("balanced", "control", None),
    ("balanced", "balanced", None),
)
UNUSED_GAMES = 500
PAIRING_GAMES = 100


def matchup_for(deck_a, deck_b):
    """Under `basic` where both decks are legal there."""
    return Matchup(deck_a, deck_b, BASIC if is_legal(deck_a, BASIC) and is_legal(deck_b, BASIC) else OFFICIAL_2014)


def rate(wins, games):
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games:,}"


def rung(decks, names, target, games, options):
    """Each deck has a seed of its own, and the seats take turns to go first."""
    wins = {}
    for seed, (name, deck) in enumerate(decks.items(), options.seed):
        matchup, policies = matchup_for(deck, deck), [make_policy(name) for name in names]
        wins[name] = sum(play_game(matchup, policies, seed, n, n % 2).winner == 0 for n in range(games))
    total, played = sum(wins.values()), games * len(decks)
    met = None if target is None else total / played >= target
    missed = show(" against ".join(names), rate(total, played), f"at least {target:.0%}" if target else "", met)
    for name in wins if options.decks else ():
        show(f"  {name}", rate(wins[name], games))
    return missed


class Uses:
    def __init__(self):
        self.names = set()

    def observe(self, game, note):
        if note.event == "declare" and (note.use.plays_card or note.use.kind == "act"):
            self.names.add(note.piece.printed.name)


def unused_cards(deck, seed):
    """Those that `balanced` was offered and never used in a mirror match, and those that it was never offered."""
    matchup, policies, uses, offered = (
        matchup_for(deck, deck),
        [make_policy("balanced") for _ in range(2)],
        Uses(),
        set(),
    )
    for number in range(UNUSED_GAMES):
        game = new_game(matchup, seed, number, number % 2, uses)
        views = [seat(policy, game, player, seed, number) for player, policy in enumerate(policies)]
        while not game.over:
            decision = game.decision
            offered.update(option.piece.printed.name for option in decision.options if option.use is not None)
            game.choose(policies[decision.player].choose(views[decision.player]))
    left = {card.name for card in deck.cards} - uses.names
    return sorted(left & offered), sorted(left - offered)


def unused(decks, options):
    worst = 0
    for name, deck in decks.items():
        spurned, never_legal = unused_cards(deck, options.seed)
        distinct = len({card.name for card in deck.cards})
        worst = max(worst, len(spurned) / distinct)
        if spurned or never_legal:
            print(f"    {name}, of {distinct}: unused {spurned}, never legal {never_legal}")
    return show("Cards left unused, in the worst deck", f"{worst:.1%}", "at most 10%", worst <= 0.1)


def unfinished(decks, options):
    stopped = games = 0
    policies = [make_policy("balanced") for _ in range(2)]
    for seed, (a, b) in enumerate(itertools.combinations_with_replacement(decks, 2), options.seed):
        matchup = matchup_for(decks[a], decks[b])
        count = sum(play_game(matchup, policies, seed, n, n % 2).reason == "unfinished" for n in range(PAIRING_GAMES))
        stopped, games = stopped + count, games + PAIRING_GAMES
        if count:
            print(f"    {a} against {b}, seed {seed}: {count}")
    return show("Unfinished, over all pairings", f"{stopped} of {games:,}", "at most 0.1%", stopped <= games / 1000)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000, help="for each deck and pair of policies")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--decks", action="store_true", help="also show each deck's rate")
    options = parser.parse_args()
    real = real_decks()
    decks = starter_decks() | real
    print(f"{version_line()}; {machine()}; {len(decks)} decks")
    missed = []
    if "ladder" in options.only:
        missed += [rung(decks, (a, b), target, options.games, options) for a, b, target in RUNGS]
    if "positions" in options.only:
        solved = [solves(make_policy("balanced"), position) for position in positions().values()]
        met = all(solved) and len(solved) >= 30
        missed.append(show("Set positions solved", f"{sum(solved)} of {len(solved)}", "all, 30 or more", met))
    if "unused" in options.only:
        missed.append(unused(real, options))
    if "unfinished" in options.only:
        missed.append(unfinished(real, options))
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())

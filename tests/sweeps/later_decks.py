"""`python -m tests.sweeps.later_decks`: every later deck against ten others.

It exits with 1 on a crash or a misplaced card, or if more than 1 game in 1,000 is unfinished.
"""

import argparse
import random
import sys
import traceback
from collections import Counter

from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.engine.audit import misplaced_card
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from tests.real_decks import later_reports


def play_all(decks, policy, games, opponents, seed, tell=print):
    """How many games came to each ending, of which "crash" is one. Each fault is told with what replays it."""
    endings, told = Counter(), set()
    for name, deck in decks.items():
        for rival in random.Random(f"{seed} {name}").sample([other for other in decks if other != name], opponents):
            matchup = Matchup(deck, decks[rival], RULE_SETS["official-2018"])
            players = [make_policy(policy) for _ in range(2)]
            for number in range(games):
                try:
                    ending, trace = _ending(matchup, players, seed, number), ""
                except Exception:  # finding these is the point
                    ending, trace = "crash", traceback.format_exc(-4)
                endings[ending] += 1
                if ending == "unfinished" or (trace and trace not in told):
                    told.add(trace)
                    tell(f"{ending}: {name} against {rival}, {policy}, seed {seed}, game {number}\n{trace}".strip())
    return endings


def _ending(matchup, players, seed, number):
    game = new_game(matchup, seed, number, number % 2)
    views = [seat(policy, game, player, seed, number) for player, policy in enumerate(players)]
    while not game.over:
        player = game.decision.player
        game.choose(players[player].choose(views[player]))
    if fault := misplaced_card(game):
        raise RuntimeError(fault)
    return game.reason


def is_sound(endings):
    return not endings["crash"] and 1000 * endings["unfinished"] <= endings.total()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sweeps.later_decks", description=__doc__)
    parser.add_argument("--policy", action="append", help="may be repeated; the default is random and balanced")
    parser.add_argument("--games", type=int, default=20, help="against each opponent")
    parser.add_argument("--opponents", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    decks, sound = {name: report.playable() for name, report in later_reports().items()}, True
    for policy in asked.policy or ("random", "balanced"):
        endings = play_all(decks, policy, asked.games, asked.opponents, asked.seed)
        print(f"{policy}: {endings.total():,} games of {len(decks)} decks, {dict(endings)}", flush=True)
        sound = sound and is_sound(endings)
    return int(not sound)


if __name__ == "__main__":
    sys.exit(main())

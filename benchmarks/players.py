"""`expert` and `search` against `balanced`, in the mirrors of 20 real decks that no setting was chosen on.

Usage: python -m benchmarks.players [--only PART ...] [--practice N] [--games N] [--search-games N] [--workers N]
The parts are expert, search, calibration and champions. Run it on a compiled build. Practice is timed only where it is
not in the cache, so set FCB_CACHE to an empty folder for that figure.
"""

import argparse
import math
import statistics
import sys
import time

from benchmarks.common import machine, show
from fcbtool.cli.main import version_line
from fcbtool.engine.game import new_game
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE
from fcbtool.lab.running.runner import Job, Runner
from fcbtool.lab.stats.intervals import wilson
from fcbtool.policies.learned.judge import WON, Judge
from fcbtool.policies.learned.skill import read_skill
from fcbtool.policies.match import play_game, seat
from fcbtool.policies.registry import make_policy
from training.decks import STUDIED, for_tuning, held_out, playable

PARTS = ("expert", "search", "calibration", "champions")
PLAYERS = ("expert", "balanced")
_CACHED = 0.5  # seconds, under which a practice was only read


def rate(wins, games):
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def cost(deck, rules, policy, skill, games):
    """A game's processor time with the policy on both sides, as a multiple of `balanced`'s, taken in turns."""
    matchup, spent = Matchup(deck, deck, rules), {}
    seats = {name: [make_policy(name, skill) for _ in range(2)] for name in ("balanced", policy)}
    for turn in range(5):
        for name, count in (("balanced", 40), (policy, games)):
            began = time.process_time()
            for number in range(turn * count, (turn + 1) * count):
                play_game(matchup, seats[name], 1, number, number % 2)
            spent[name] = spent.get(name, 0) + (time.process_time() - began) / count * (turn > 0)  # the first warms up
    return spent[policy] / spent["balanced"]


def mirrors(policy, paths, games, runner, options):
    rates, costs, waits, below = [], [], [], 0
    for seed, path in enumerate(paths, options.seed):
        deck, rules = playable(path)
        began = time.perf_counter()
        [skill] = runner.practise([deck], rules)
        waits.append(time.perf_counter() - began)
        wins = sum(runner.wins([Job((deck, deck), rules, (policy, "balanced"), seed, range(games))])[0])
        rates.append(wins / games)
        costs.append(cost(deck, rules, policy, skill, 40 if policy == "expert" else 2))
        below += wilson(wins, games)[1] < 0.5
        note = "" if read_skill(skill).trusted else ", fell back"
        show(f"  {path.stem}", f"{rate(wins, games)}{note}", f"{costs[-1]:.1f} times, practice {waits[-1]:.0f} s")
    mean = statistics.mean(rates)
    error = math.sqrt(sum(one * (1 - one) for one in rates) / games) / len(rates)
    target = 0.8 if policy == "search" else 0.73 if runner.practice >= 100_000 else 0.66
    most, dearness = 150 if policy == "search" else 2, statistics.median(costs)
    missed = [
        show(f"{policy} against balanced", f"{mean:.1%} ± {1.96 * error:.1%}", f"{target:.0%}", mean >= target),
        show("Decks clearly below 50%", str(below), "none", below == 0),
        show("Time, the median deck's", f"{dearness:.1f} times (most {max(costs):.1f})", f"{most}", dearness <= most),
    ]
    if min(waits) > _CACHED and runner.practice == DEFAULT_PRACTICE:
        wait = statistics.median(waits)
        missed.append(show("Practice, the median deck's", f"{wait:.1f} s", "15 s", wait <= 15))
    return any(missed)


def calibration(paths, runner, options):
    """What each fighter's evaluation says as each turn starts, in games of `expert` against itself."""
    tenths = {kind: [[0, 0, 0] for _ in range(10)] for kind in ("the deck's", "the general")}
    for seed, path in enumerate(paths, options.seed):
        deck, rules = playable(path)
        [skill] = runner.practise([deck], rules)
        matchup, players = Matchup(deck, deck, rules), [make_policy("expert", skill) for _ in range(2)]
        judges = {"the deck's": [Judge(skill), Judge(skill)], "the general": [Judge(), Judge()]}
        for number in range(options.games // 4):
            game, turn, said = new_game(matchup, seed, number, number % 2), 0, []
            views = [seat(player, game, side, seed, number) for side, player in enumerate(players)]
            while not game.over:
                if game.turn != turn:
                    turn = game.turn
                    said += [(kind, i, both[i].win_chance(views[i])) for kind, both in judges.items() for i in (0, 1)]
                game.choose(players[game.decision.player].choose(views[game.decision.player]))
            for kind, side, chance in said:
                row = tenths[kind][chance * 10 // WON]
                row[:] = row[0] + 1, row[1] + chance / WON, row[2] + (game.winner == side)
    missed = []
    for kind, rows in tenths.items():
        for count, said, won in filter(any, rows):
            met = abs(said - won) / count <= 0.05
            figure = f"wins {won / count:.1%} of {count:,} positions"
            missed.append(show(f"When {kind} says {said / count:.1%}", figure, "within 5 points", met))
    return any(missed)


def champions(runner, options):
    *lists, (td01, rules) = map(playable, STUDIED)
    rates, missed = [], []
    for path, (deck, _) in zip(STUDIED, lists, strict=False):
        jobs = [Job((deck, td01), rules, (name, name), options.seed, range(options.games)) for name in PLAYERS]
        wins, before = map(sum, runner.wins(jobs))
        rates.append(wins / options.games)
        figure = f"{rate(wins, options.games)}; balanced {before / options.games:.1%}"
        missed.append(show(path.stem, figure, "55%", rates[-1] >= 0.55))
    mean = statistics.mean(rates)
    return show("Against td01, their mean", f"{mean:.1%}", "63%", mean >= 0.63) or any(missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--practice", type=int, default=DEFAULT_PRACTICE)
    parser.add_argument("--games", type=int, default=1000, help="for each deck")
    parser.add_argument("--search-games", type=int, default=100, help="for each deck")
    parser.add_argument("--tuning", type=int, metavar="N", help="play so many of the other decks, to try a setting")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    paths = for_tuning()[:: len(for_tuning()) // options.tuning][: options.tuning] if options.tuning else held_out()
    print(f"{version_line()}; {machine()}; {len(paths)} decks; practice {options.practice:,}")
    missed = []
    with Runner(options.workers, practice=options.practice) as runner:
        if "expert" in options.only:
            missed.append(mirrors("expert", paths, options.games, runner, options))
        if "search" in options.only:
            missed.append(mirrors("search", paths, options.search_games, runner, options))
        if "calibration" in options.only:
            missed.append(calibration(paths, runner, options))
        if "champions" in options.only:
            missed.append(champions(runner, options))
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())

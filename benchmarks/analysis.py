"""`fcb analyze` on real decks of all years: whom it charges, what it finds, and how long it takes.

Usage: python -m benchmarks.analysis [--games 24] [--pairs 6] [--practice N] [--only PART ...]
The parts are charges, wins, costs and command. Run it on a compiled build.
"""

import argparse
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import machine, show
from fcbtool.cards.rulesets import OFFICIAL_2018
from fcbtool.cli.main import version_line
from fcbtool.decks.files.shelf import files_in
from fcbtool.engine.rng import stream
from fcbtool.engine.view import View
from fcbtool.lab.analysis.review import review
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE
from fcbtool.lab.running.log import line
from fcbtool.lab.running.runner import Runner
from fcbtool.policies.match import seat
from fcbtool.policies.registry import make_policy
from tests.conftest import SHARED
from tests.lab.analysis.games import logged, played, with_a_missed_win
from tests.real_decks import later_deck, real_deck

PARTS = ("charges", "wins", "costs", "command")
SIZES = (0, 10, 100)
PLAYED_OUT = 50
RULES = OFFICIAL_2018


def pairs_of(options):
    """Neighbours in the folders, which are of about one time: a third of them early, and the rest later."""
    luck, pairs = random.Random(options.seed), []
    for index in range(options.pairs):
        folder, deck = (SHARED / "decks" / "later", later_deck) if index % 3 else (SHARED / "decks", real_deck)
        names = [path.stem for path in files_in(folder)]
        at = luck.randrange(len(names) - 1)
        print(f"    {names[at]} against {names[at + 1]}")
        pairs.append([deck(name) for name in names[at : at + 2]])
    return pairs


def charges(pairs, options):
    with Runner(options.workers, practice=options.practice) as runner:
        skills = runner.practise([pair[1] for pair in pairs], RULES)
    return any([_charges(pairs, skills, judge, options) for judge in ("auto", "general")])  # noqa: C419 - show both


def _charges(pairs, skills, judge, options):
    charged, counts, seconds = [0.0, 0.0], [0, 0], []
    for game in range(options.games):
        at = game % len(pairs)
        seed = 1000 * options.seed + game // len(pairs)
        record, _ = logged(seed, ("random", "expert"), pairs[at], RULES, (None, skills[at]))
        began = time.process_time()
        found = review(record, skills=(None, skills[at] if judge == "auto" else None))
        seconds.append(time.process_time() - began)
        for player in range(2):
            charged[player] += found.cost(player) / options.games
            counts[player] += sum(one.choice.player == player for one in found.mistakes) / options.games
    for player, name in enumerate(("random", "expert")):
        show(f"Charged to {name}, a game", f"{100 * charged[player]:.1f} points in {counts[player]:.1f} mistakes")
    show("CPU time of an analysis", f"median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")
    times = f"{charged[0] / charged[1]:.1f} times, over {options.games} games" if charged[1] else "all of it"
    target = ("at least 3", charged[0] >= max(3 * charged[1], 0.01)) if judge == "auto" else ()
    return show(f"random's over expert's, --judge {judge}", times, *target)


def wins(pairs, options):
    """In games of `balanced`, a last attack that had to win is replaced by a pass."""
    games = (played(seed, pairs[seed % len(pairs)], RULES) for seed in range(100 * options.games))
    planted = found = 0
    for record in filter(None, map(with_a_missed_win, games)):
        planted += 1
        found += any(one.missed_win and one.choice.move == len(record.choices) - 1 for one in review(record).mistakes)
        if planted == max(options.games // 2, 1):
            break
    return show("Planted missed wins found", f"{found} of {planted}", "all", 0 < planted == found)


def played_out(mistake, deals):
    """The mistake's cost when `balanced` plays both options on to the end of the game."""
    choice, policies, lead = mistake.choice, [make_policy("balanced") for _ in range(2)], 0
    for number in range(deals):
        dealt = View(choice.game, choice.player).sample(stream(choice.move, number))
        for option, sign in ((mistake.better, 1), (choice.played, -1)):
            game = dealt.copy()
            views = [seat(policy, game, player, 0, number) for player, policy in enumerate(policies)]
            game.choose(option)
            while not game.over:
                game.choose(policies[game.decision.player].choose(views[game.decision.player]))
            lead += sign * (game.winner == choice.player)
    return lead / deals


def costs(pairs, options):
    """Whether the costs are real, by a measure that owes nothing to the learned evaluation."""
    found = {"greedy": [], "balanced": []}
    for game in range(options.games):
        record, _ = logged(1000 * options.seed + game, list(found), pairs[game % len(pairs)], RULES)
        for mistake in review(record).mistakes:
            found[list(found)[mistake.choice.player]].append((mistake.cost, played_out(mistake, PLAYED_OUT)))
    for (name, all_sizes), (low, high) in itertools.product(found.items(), itertools.pairwise(SIZES)):
        if len(some := [pair for pair in all_sizes if low <= 100 * pair[0] < high]) > 1:
            said, real = ([100 * cost for cost in column] for column in zip(*some, strict=True))
            doubt = statistics.stdev(real) / len(real) ** 0.5
            figure = f"said {statistics.mean(said):.1f}, played out {statistics.mean(real):.1f} (s.e. {doubt:.1f})"
            show(f"{len(some)} of {name}'s, of {low} to {high} points", figure)
    return False


def command(pairs, options):
    """The whole command with its web page, on the game with most choices of five for each pair."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        log, page = Path(folder, "game.jsonl"), Path(folder, "game.html")
        for pair in pairs:
            games = [logged(seed, decks=pair, rules=RULES) for seed in range(5)]
            log.write_text("".join(map(line, max(games, key=lambda game: len(game[0].choices))[1])), "utf-8")
            began = os.times()
            run = [sys.executable, "-m", "fcbtool", "analyze", log, "--report", page]
            subprocess.run(run, check=True, capture_output=True)
            seconds.append(sum(os.times()[2:4]) - sum(began[2:4]))
    figure = f"median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s"
    return show("fcb analyze --report, CPU time", figure, "at most 5 s", max(seconds) <= 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--pairs", type=int, default=6, help="of decks")
    parser.add_argument("--practice", type=int, default=DEFAULT_PRACTICE, help="of expert")
    parser.add_argument("--workers", type=int, help="for the practice")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    print(f"{version_line()}; {machine()}")
    pairs = pairs_of(options)
    parts = {"charges": charges, "wins": wins, "costs": costs, "command": command}
    missed = [parts[part](pairs, options) for part in options.only]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())

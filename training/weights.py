"""Tunes `balanced`'s weights in self-play: `python -m training.weights [--write]`, on a compiled build.

Each weight in turn is tried a third higher and a quarter lower, against the best table so far, in the mirrors of the
starters and the decks that are not held out. A change that leads is played again on new games, and kept only if it
clearly leads in those too.
"""

import argparse
import math
import re
from pathlib import Path

from fcbtool.cards.rulesets import BASIC
from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.policies.match import play_game
from fcbtool.policies.scripted.player import Scripted
from fcbtool.policies.scripted.weights import balanced_table, on_trial
from tests.real_decks import starter_decks
from training.decks import for_tuning, playable

FILE = Path(__file__).resolve().parents[1] / "src" / "fcbtool" / "policies" / "scripted" / "weights.toml"
FACTORS = (4 / 3, 3 / 4)
SURE = 3  # standard errors, since some 150 changes are tried
LEAST_GAIN = 0.005  # a smaller one is not worth changing every seeded game for


def gain(matchups, changes, best, seed, deals):
    """In win rate, with its standard error. Each deal is played from both seats, so that the cards' luck cancels."""
    pair, leads = [Scripted("tried", on_trial(changes)), Scripted("best", on_trial(best))], []
    for at, matchup in enumerate(matchups):
        games = range(at * deals, (at + 1) * deals)
        first, second = (
            [play_game(matchup, seats, seed, number, number % 2).winner for number in games]
            for seats in (pair, pair[::-1])
        )
        leads += [((a == 0) - (a == 1) + (b == 1) - (b == 0)) / 4 for a, b in zip(first, second, strict=True)]
    return sum(leads) / len(leads), math.sqrt(sum(lead * lead for lead in leads)) / len(leads)


def tuned(matchups, names, deals):
    table, best = balanced_table(), {}
    for seed, name in enumerate(names):
        for value in sorted({round(table[name] * factor) for factor in FACTORS} - {table[name]}):
            changes = best | {name: value}
            if gain(matchups, changes, best, 2 * seed, deals)[0] < LEAST_GAIN:
                continue
            lead, error = gain(matchups, changes, best, 2 * seed + 1, 4 * deals)
            if lead >= max(SURE * error, LEAST_GAIN):
                print(
                    f"{name}: {table[name]} to {value}, {100 * lead:+.1f} points (s.e. {100 * error:.1f})", flush=True
                )
                best = changes
                break
    return best


def rewritten(text, changes):
    """`balanced` is the first table, so each name's first line is its."""
    for name, value in changes.items():
        text = re.sub(rf"^{name} = -?\d+", f"{name} = {value}", text, count=1, flags=re.MULTILINE)
    return text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=list(balanced_table()), metavar="WEIGHT")
    parser.add_argument("--deals", type=int, default=10, help="of each deck, for a first try")
    parser.add_argument("--write", action="store_true", help=f"put the changes into {FILE.name}")
    options = parser.parse_args()
    decks = [playable(path) for path in for_tuning()] + [(deck, BASIC) for deck in starter_decks().values()]
    mirrors = [Matchup(deck, deck, rules) for deck, rules in decks]
    found = tuned(mirrors, options.only or list(balanced_table()), options.deals)
    print(f"{len(found)} weights would change.")
    if options.write:
        FILE.write_text(rewritten(FILE.read_text(encoding="utf-8"), found), encoding="utf-8")

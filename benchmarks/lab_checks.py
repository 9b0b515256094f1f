"""Whether the lab's answers hold up, measured on real games. It plays some millions, so use a compiled build."""

import argparse
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from benchmarks import advice_checks
from benchmarks.common import DECKS, SHARED, decks_in, machine, real_catalog, show
from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import BASIC, OFFICIAL_2014
from fcbtool.catalog.importing.merging import import_list
from fcbtool.catalog.store import Catalog
from fcbtool.cli.main import version_line
from fcbtool.decks.files.shelf import files_in
from fcbtool.decks.validation.legality import tally
from fcbtool.lab.experiments.comparison import compare
from fcbtool.lab.experiments.field import Field, Schedule
from fcbtool.lab.experiments.rating import rate
from fcbtool.lab.experiments.simulation import Plan, overall, simulate, simulate_against
from fcbtool.lab.experiments.tournament import tournament
from fcbtool.lab.experiments.versions import aligned
from fcbtool.lab.optimizing.optimizer import optimize
from fcbtool.lab.optimizing.swaps import Limits
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE
from fcbtool.lab.running.runner import Runner
from fcbtool.lab.stats.intervals import Pairs
from fcbtool.reports.page import point_span, points

GIANT = Card("Test Giant", "Monster", ("Dragon World",), level=0, power=9000, atk=4, defense=9000)
DUD = Card("Test Dud", "Monster", ("Dragon World",), level=3, power=1000, atk=1, defense=1000)
SEEDS = 200
# The sequential test's errors do not depend on who plays, and measuring them takes five million games.
QUICK = "greedy"


def paired(a, b, opponents, games, runner, seed=0, policy="balanced", rules=BASIC):
    field = Field.of(opponents, None, rules, [policy, policy])
    return Pairs.of(*field.play(runner, aligned(a, b), Schedule(field.weights, seed).shared(games)))


def told(pairs):
    return f"{points(pairs.difference)} points ({point_span(pairs.interval())})"


def apart(a, b, rival, runner):
    options = {"align": False, "policies": [QUICK, QUICK], "runner": runner}
    return [compare(a, b, [rival], 10_000, seed=seed, **options) for seed in range(SEEDS)]


def equal(catalog, decks, runner):
    deck, rival = decks["td01"], decks["td02"]
    runs = apart(deck, deck, rival, runner)
    wrong = sum(run.verdict != "undecided" for run in runs)
    yield "compare: a winner between equals", f"{wrong} of {SEEDS} seeds", "at most 17", wrong <= 17


def gap(catalog, decks, runner):
    """The weaker deck has duds in place of as many cards as leaves it at most 5 points behind."""
    deck, rival = decks["td01"], decks["td02"]
    spoilt = [
        replace(deck, cards=tuple(DUD if at * 7 % 50 < n else c for at, c in enumerate(deck.cards)))
        for n in range(1, 13)
    ]
    weaker = [other for other in spoilt if paired(other, deck, [rival], 10_000, runner, 0, QUICK).difference <= 0.05][
        -1
    ]
    truth = paired(weaker, deck, [rival], 100_000, runner, 1, QUICK)
    runs = apart(weaker, deck, rival, runner)
    found = sum(run.verdict == "b" for run in runs)
    yield "compare: the true gap", told(truth), "at most 5", truth.interval()[0] <= 0.05
    yield (
        "  found",
        f"{found} of {SEEDS}, after {median(run.games for run in runs):,.0f} pairs",
        "at least 180",
        found >= 180,
    )
    held = sum(run.interval[0] <= truth.difference <= run.interval[1] for run in runs)
    yield "  held by the interval at the stop", f"{held} of {SEEDS}", "at least 183", held >= 183


def variance(catalog, decks, runner):
    """One copy of each card in turn gives way to a monster that the deck lacks."""
    deck, rival = decks["td01"], decks["td02"]
    new = [card for card in catalog.search('world:"dragon world" type:monster support:full') if card not in deck.cards]
    ratios = []
    for number, (card, _) in enumerate(tally(deck.cards)):
        at = deck.cards.index(card)
        other = replace(deck, cards=(*deck.cards[:at], *deck.cards[at + 1 :], new[number * 11 % len(new)]))
        pairs = paired(deck, other, [rival], 3000, runner, seed=number)
        apart = (pairs.rate_a * (1 - pairs.rate_a) + pairs.rate_b * (1 - pairs.rate_b)) / pairs.games
        ratios.append(pairs.error**2 / apart)
    figure = f"{mean(ratios):.2f}, and {max(ratios):.2f} at worst of {len(ratios)} swaps"
    yield "compare: variance, aligned over apart", figure, "at most 0.5", max(ratios) <= 0.5


def coverage(catalog, decks, runner):
    truth = simulate(decks["td01"], decks["td02"], 200_000, seed=0, runner=runner).win_rate()
    intervals = [simulate(decks["td01"], decks["td02"], 200, seed=s, runner=runner).interval() for s in range(1, 1001)]
    held = mean(low <= truth <= high for low, high in intervals)
    yield (
        "simulate: intervals that hold the rate",
        f"{held:.1%} of 1,000 (it is {truth:.1%})",
        "92 to 98%",
        0.92 <= held <= 0.98,
    )


def optimizing(catalog, decks, runner):
    deck, rivals = decks["td01"], [decks[f"td0{number}"] for number in range(2, 8)]
    limits, setting = Limits(catalog.search('flag:"dragon world"')), {"rules": OFFICIAL_2014, "runner": runner}
    result = optimize(deck, rivals, limits, seconds=120, seed=1, **setting)
    figure = f"{result.before:.1%} to {result.after:.1%}, in {result.games:,} games"
    yield "optimize: 120 s", figure, "10 points", result.after - result.before >= 0.1
    before, after = (
        overall(simulate_against(d, rivals, Plan(2000, 99, OFFICIAL_2014), runner))[0] for d in (deck, result.deck)
    )
    yield "  by simulate, on another seed", f"{before:.1%} to {after:.1%}", "10 points", after - before >= 0.1
    searched = paired(deck, result.deck, rivals, 120, seed=98, policy="search", **setting)
    yield "  under search, 120 games each", told(searched), "above 0", searched.interval()[0] > 0


def rating(catalog, decks, runner):
    giant, dud = (rate(card, catalog.all(), seed=1, runner=runner) for card in (GIANT, DUD))
    figure = f"{told(giant.pairs)}, rank {giant.rank} of {len(giant.peers) + 1}"
    yield "rate: level 0, 9000/4/9000", figure, "gain, rank 1", giant.pairs.interval()[0] > 0 and giant.rank == 1
    figure = f"{told(dud.pairs)}, rank {dud.rank} of {len(dud.peers) + 1}"
    yield "rate: level 3, 1000/1/1000", figure, "loss", dud.pairs.interval()[1] < 0


def round_robin(catalog, decks, runner):
    began = time.perf_counter()
    with Runner() as own:  # so that starting the workers counts
        result = tournament(list(decks.values()), 200, seed=1, rules=OFFICIAL_2014, runner=own)
    seconds, unfinished = time.perf_counter() - began, sum(pairing.tally.unfinished for pairing in result.pairings)
    yield (
        f"tournament: {len(decks)} decks, 200 games",
        f"{seconds:.0f} s, {unfinished} unfinished",
        "at most 120 s",
        seconds <= 120,
    )


CHECKS = {check.__name__: check for check in (variance, rating, round_robin, optimizing, coverage, gap, equal)}


def whole_game(path):
    """A catalog with the cards of all years. One that is there already is taken as it is."""
    new, catalog = not path.exists(), Catalog(path)
    for name in ("official-en-whole.sqlite", "community-late.csv") if new else ():
        import_list(catalog, SHARED / "cards" / name)
    return catalog


def under_balanced(names, folder, runner):
    with real_catalog(folder / "catalog.db") as catalog:
        decks = decks_in(catalog, files_in(DECKS))
        return [show(*row) for name in names for row in CHECKS[name](catalog, decks, runner)]


def under_expert(names, folder, runner, options):
    with whole_game(options.db or folder / "whole.db") as catalog:
        return [show(*row) for name in names for row in advice_checks.CHECKS[name](catalog, runner, options)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*CHECKS, *advice_checks.CHECKS], action="append")
    parser.add_argument("--workers", type=int)
    expert = parser.add_argument_group(f"for {', '.join(advice_checks.CHECKS)}, which run only if --only names them")
    expert.add_argument("--deck", choices=advice_checks.TEN, action="append", metavar="NAME", help="of the ten")
    expert.add_argument("--copy", type=int, action="append", help=f"from 1 to {advice_checks.COPIES}")
    expert.add_argument("--seconds", type=float, default=120, help="to optimize each deck")
    expert.add_argument("--practice", type=int, default=DEFAULT_PRACTICE, metavar="GAMES")
    expert.add_argument("--second-opinion", type=int, metavar="GAMES")
    expert.add_argument("--db", type=Path, help="keeps the catalog of all years here between runs")
    options = parser.parse_args()
    print(f"{version_line()} on {machine()}")
    asked, missed = options.only or list(CHECKS), []
    with tempfile.TemporaryDirectory() as folder, Runner(options.workers, practice=options.practice) as runner:
        if names := [name for name in asked if name in CHECKS]:
            missed += under_balanced(names, Path(folder), runner)
        if names := [name for name in asked if name not in CHECKS]:
            missed += under_expert(names, Path(folder), runner, options)
    sys.exit(any(missed))


if __name__ == "__main__":
    main()

"""Games a second, start-up, workers and memory, each measured in turns with its baseline. Run it with `make bench`."""

import argparse
import contextlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.common import CARD_LIST, DECKS, decks_in, machine, real_catalog, show
from fcbtool.abilities.walk import walk
from fcbtool.catalog.store import Catalog
from fcbtool.decks.files.shelf import files_in, starter_files
from fcbtool.lab.running.packing import Packer
from fcbtool.policies.registry import POLICY_NAMES

FCB = [sys.executable, "-m", "fcbtool"]
IMPORT = [sys.executable, "-c", "import typer, rich.table, sqlmodel"]
LOOP = "total = 0\nfor number in range({}):\n    total += number * number % 7"
# From a small process of its own, since a child's peak is never below its parent's size.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
PARTS = ("games", "commands", "workers", "memory")


class Player:
    """A process of one build that plays on request."""

    def __init__(self, environment):
        command = [sys.executable, "-m", "benchmarks.games"]
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def rate(self, kind, request, seconds):
        pickle.dump((kind, request, seconds), self.process.stdin)
        self.process.stdin.flush()
        return float(self.process.stdout.readline())

    def close(self):
        self.process.stdin.close()
        self.process.wait()


def in_turns(rounds, *measures):
    """Each measure's results. The order flips every round, so that neither gains from a drift."""
    results = [[] for _ in measures]
    for round_ in range(rounds):
        for index in sorted(range(len(measures)), reverse=round_ % 2 == 1):
            results[index].append(measures[index](round_))
    return results


def ratio(ours, baseline):
    ratios = [one / other for one, other in zip(ours, baseline, strict=True)]
    return median(ratios), f"{median(ratios):.3g}x ({min(ratios):.3g} to {max(ratios):.3g})"


def games(decks, pair, compiled, pure, rounds):
    packed = {name: Packer().deck(deck) for name, deck in decks.items()}

    def fcb(player, names, policy="balanced", seconds=0.6):
        return lambda seed: player.rate(
            "fcb", ([packed[name] for name in names], "official-2014", policy, seed), seconds
        )

    def beside_uno(what, measure, least=None):
        ours, uno = in_turns(rounds, measure, lambda seed: pure.rate("uno", seed, 0.4))
        times, words = ratio(ours, uno)
        target = f"at least {least}x" if least else ""
        figure = f"{median(ours):7,.{int(median(ours) < 100)}f}  UNO {median(uno):5,.0f}  {words}"
        show(what, figure, target, least and times >= least)

    print("Games a second on one core, against RLCard's UNO")
    fcb(compiled, pair)(0), fcb(pure, pair)(0), pure.rate("uno", 0, 0.1)  # imports and caches
    beside_uno(" against ".join(pair), fcb(compiled, pair), 4)
    heavy = sorted(decks, key=lambda name: len(walk([card.abilities for card in decks[name].cards])))[-2:]
    beside_uno(f"most abilities: {', '.join(name[:11] for name in heavy)}", fcb(compiled, heavy))
    mirrors = {name: fcb(compiled, [name, name], seconds=0.15)(0) for name in decks}
    slowest = min(sorted(mirrors, key=mirrors.get)[:3], key=lambda name: fcb(compiled, [name, name])(1))
    beside_uno(f"slowest mirror: {slowest[:24]}", fcb(compiled, [slowest, slowest]), 0.5)
    for policy in POLICY_NAMES:
        if policy != "balanced":
            beside_uno(f"{policy} on both sides", fcb(compiled, pair, policy, seconds=2 if policy == "search" else 0.4))
    print("Games a second on one core, against pure Python")
    fast, slow = in_turns(rounds, fcb(compiled, pair), fcb(pure, pair, seconds=1))
    times, words = ratio(fast, slow)
    show(" against ".join(pair), f"{median(fast):7,.0f} pure {median(slow):5,.0f}  {words}", "at least 4x", times >= 4)


def wall_time(commands, environment):
    """Of these commands run at once."""
    began = time.perf_counter()
    running = [subprocess.Popen(c, env=environment, stdout=subprocess.DEVNULL) for c in commands]
    if any([process.wait() for process in running]):  # noqa: C419 - wait for all
        sys.exit(f"This failed: {' '.join(commands[0])}")
    return time.perf_counter() - began


def commands(environment, folder, rounds):
    print('Whole commands, against python -c "import typer, rich.table, sqlmodel"')
    simulate = [*FCB, "simulate", "--games", "1000"]
    for what, command, most, catalog in [
        ("fcb --help", [*FCB, "--help"], 0.5, None),
        ("fcb simulate --games 1000", simulate, 3, None),
        ("  the first time, making its catalog", simulate, None, "new-{}.db"),
    ]:

        def ours(number, command=command, catalog=catalog):
            return wall_time(
                [command], environment | ({"FCB_DB": str(folder / catalog.format(number))} if catalog else {})
            )

        ours("warm")
        taken, baseline = in_turns(2 * rounds, ours, lambda _: wall_time([IMPORT], environment))
        times, words = ratio(taken, baseline)
        figure = f"{median(taken):.2f} s, import {median(baseline):.2f} s  {words}"
        show(what, figure, f"at most {most}x" if most else "", most and times <= most)


def workers(environment, pair, rounds):
    print("Two workers against one, over 50,000 games")
    results = []

    def playing(count):
        def measure(_):
            command = [*FCB, "simulate", *pair, "--games", "50000", "--seed", "1", "--workers", str(count), "--json"]
            results.append(json.loads(subprocess.run(command, env=environment, check=True, capture_output=True).stdout))
            return results[-1].pop("seconds")

        return measure

    def looping(count):
        return lambda _: wall_time([[sys.executable, "-c", LOOP.format(40_000_000 // count)]] * count, environment)

    one, two, loop_one, loop_two = in_turns(min(rounds, 3), playing(1), playing(2), looping(1), looping(2))
    ours, loop = ratio(one, two)[0], ratio(loop_one, loop_two)[0]
    figure = f"{ours:.2f}x, a plain loop {loop:.2f}x: {ours / loop:.0%}"
    show("speed-up, with the workers' start", figure, "at least 85%", ours / loop >= 0.85)
    same = all(result == results[0] for result in results)
    show("results", "the same" if same else "different", "the same", same)


def memory(environment, pair):
    print("Peak memory of the largest process")

    def peak(count):
        command = [sys.executable, "-c", PEAK, *FCB, "simulate", *pair, "--games", str(count)]
        return int(subprocess.check_output(command, env=environment)) / (2**20 if sys.platform == "darwin" else 2**10)

    few, many = peak(20_000), peak(200_000)
    show(
        "200,000 games against 20,000",
        f"{many:.0f} MB, {few:.0f} MB: {many / few:.2f}x",
        "at most 1.1x",
        many <= 1.1 * few,
    )
    show("200,000 games", f"{many:.0f} MB", "under 150 MB", many < 150)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiled", required=True, type=Path, help="a folder with the compiled package in it")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    parts = options.only or PARTS
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pure = {
            key: value for key, value in os.environ.items() if not key.startswith(("FCB_", "PYTHONDONT", "PYTHONPATH"))
        }
        pure |= {"FCB_DB": str(folder / "catalog.db"), "FCB_DECKS": str(folder)}
        compiled = pure | {"PYTHONPATH": str(options.compiled.resolve())}
        for environment, build in ((compiled, "compiled"), (pure, "pure Python")):
            if build not in subprocess.run([*FCB, "--version"], env=environment, capture_output=True, text=True).stdout:
                sys.exit(f"The build that should be {build} is not.")
        print(f"{machine()}. Ratios are medians of {options.rounds} rounds, with their range.")
        if CARD_LIST.exists():
            catalog, paths = real_catalog(folder / "catalog.db"), files_in(DECKS)
            pair = [DECKS / "td01.txt", DECKS / "td02.txt"]
        else:
            print("The real decks are not in ../shared, so the starter decks stand in for them.")
            catalog, paths = Catalog(folder / "catalog.db"), starter_files()
            pair = paths[:2]
        with catalog:
            decks = decks_in(catalog, paths)
        if "games" in parts:
            with contextlib.closing(Player(compiled)) as fast, contextlib.closing(Player(pure)) as slow:
                games(decks, [path.stem for path in pair], fast, slow, options.rounds)
        if "commands" in parts:
            commands(compiled, folder, options.rounds)
        if "workers" in parts:
            workers(compiled, [str(path) for path in pair], options.rounds)
        if "memory" in parts:
            memory(compiled, [str(path) for path in pair])


if __name__ == "__main__":
    main()

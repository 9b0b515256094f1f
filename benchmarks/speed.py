"""Games a second, pairings, start-up, workers and memory, each in turns with its baseline. Run it with `make bench`."""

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
from statistics import median, quantiles

from benchmarks.common import ALL_YEARS, CARD_LIST, DECKS, machine, show
from fcbtool.decks.files.shelf import files_in, starter_files
from fcbtool.lab.experiments.tournament import MOST_DECKS
from fcbtool.policies.registry import POLICY_NAMES

FCB = [sys.executable, "-m", "fcbtool"]
IMPORT = [sys.executable, "-c", "import typer, rich.table, sqlmodel"]
LOOP = "total = 0\nfor number in range({}):\n    total += number * number % 7"
# From a small process of its own, since a child's peak is never below its parent's size.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
PARTS = ("games", "policies", "pairings", "later", "commands", "workers", "memory")
WIZARDS = DECKS / "champion-2014-tx-wizards.txt"
_BETWEEN_UNOS = 8  # mirrors


class Player:
    """A process of one build that plays on request."""

    def __init__(self, environment):
        command = [sys.executable, "-m", "benchmarks.games"]
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, request, *arguments):
        pickle.dump((request, arguments), self.process.stdin)
        self.process.stdin.flush()
        try:
            return pickle.load(self.process.stdout)
        except EOFError:
            sys.exit(f"The request {request!r} failed, as told above.")

    def playing(self, paths, policy="balanced", seconds=0.5):
        """A measure, for `in_turns`."""
        return lambda seed: self.ask("rate", tuple(paths), policy, seed, seconds)

    def uno(self, seed):
        return self.ask("uno", seed, 0.25)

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


def beside_uno(what, measure, pure, rounds, least=None, released=None):
    ours, uno, *old = in_turns(rounds, measure, pure.uno, *([released] if released else []))
    times, words = ratio(ours, uno)
    figure = f"{median(ours):7,.{int(median(ours) < 100)}f}  UNO {median(uno):5,.0f}  {words}"
    show(what, figure, f"at least {least}x" if least else "", least and times >= least)
    if old:
        show("  against the first release", f"{median(old[0]):7,.0f}  {ratio(ours, old[0])[1]}")


def games(pair, compiled, pure, release, rounds):
    print("Games a second on one core, against RLCard's UNO")
    rows = [(" against ".join(path.stem for path in pair), pair, 8)]
    rows += [(f"mirror: {WIZARDS.stem}", (WIZARDS, WIZARDS), 2)] if pair[0].parent == DECKS else []
    for what, paths, least in rows:
        beside_uno(what, compiled.playing(paths), pure, rounds, least, release and release.playing(paths))
    fast, slow = in_turns(rounds, compiled.playing(pair), pure.playing(pair))
    times, words = ratio(fast, slow)
    show("against pure Python", f"{median(fast):7,.0f} pure {median(slow):5,.0f}  {words}", "at least 4x", times >= 4)


def later(paths, compiled, pure):
    print(f"The mirrors of {len(paths)} later decks, against UNO before and after every {_BETWEEN_UNOS}")
    ratios, before = {}, pure.uno(0)
    for start in range(0, len(paths), _BETWEEN_UNOS):
        rates = {path: compiled.playing((path, path), seconds=0.12)(1) for path in paths[start:][:_BETWEEN_UNOS]}
        after = pure.uno(start)
        ratios |= {path.stem: rate * 2 / (before + after) for path, rate in rates.items()}
        before = after
    low, middle, high = quantiles(ratios.values())
    show("the median", f"{middle:.3g}x (quartiles {low:.3g} and {high:.3g})", "at least 2.5x", middle >= 2.5)
    slowest = min(ratios, key=ratios.get)
    show(f"the slowest: {slowest}", f"{ratios[slowest]:.3g}x")


def policies(pair, compiled, pure, rounds):
    print(f"Each policy on both sides of {' against '.join(path.stem for path in pair)}")
    for path in pair:
        show(f"expert practising {path.stem}", f"{compiled.ask('practice', path):.1f} s of one core")
    for policy in POLICY_NAMES:
        measure = compiled.playing(pair, policy, 1 if policy == "search" else 0.25)
        beside_uno(policy, measure, pure, rounds, 4 if policy == "expert" else None)


def pairings(early, others, compiled, release):
    print("A tournament's time for each pairing, beside its games")
    fields = [("", compiled, early)] + ([("", compiled, (early + others)[:MOST_DECKS])] if others else [])
    fields += [("the first release, ", release, release.ask("playable", early))] if release else []
    for whose, player, paths in fields:
        once, each = (seconds * 1000 for seconds in player.ask("pairing", paths))
        target = () if whose else ("under 1 ms", each < 1)
        show(f"{whose}{len(paths)} decks", f"{each:.2f} ms; a deck's first game {once:.0f} ms", *target)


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
        ("  the first time, making its catalog", simulate, 3, "new-{}.db"),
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
            command += ["--policy", "balanced"]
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
        command = [sys.executable, "-c", PEAK, *FCB, "simulate", *pair, "--games", str(count), "--policy", "balanced"]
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
    parser.add_argument("--release", type=Path, help="another with the first release in it, compiled")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    parts = options.only or PARTS
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        folder = Path(scratch)
        pure = {
            key: value for key, value in os.environ.items() if not key.startswith(("FCB_", "PYTHONDONT", "PYTHONPATH"))
        }
        pure |= {"FCB_DB": str(folder / "catalog.db"), "FCB_DECKS": str(folder), "FCB_CACHE": str(folder)}
        compiled = pure | {"PYTHONPATH": str(options.compiled.resolve())}
        builds = [(compiled, "compiled"), (pure, "pure Python")]
        released = options.release and pure | {"PYTHONPATH": str(options.release.resolve())}
        for environment, build in builds + ([(released, "compiled")] if released else []):
            if build not in subprocess.run([*FCB, "--version"], env=environment, capture_output=True, text=True).stdout:
                sys.exit(f"The build that should be {build} is not.")
        print(f"{machine()}. Ratios are medians of {options.rounds} rounds, with their range.")
        fast, slow = (stack.enter_context(contextlib.closing(Player(build))) for build in (compiled, pure))
        real, old = all(path.exists() for path in ALL_YEARS), None
        if not real:
            print("The real decks are not in ../shared, so the starter decks stand in for them.")
        early = files_in(DECKS) if real else starter_files()
        pair = [DECKS / "td01.txt", DECKS / "td02.txt"] if real else early[:2]
        fast.ask("open", folder / "catalog.db", ALL_YEARS if real else ())
        slow.ask("open", folder / "catalog.db", ())
        if released and real and {"games", "pairings"} & set(parts):
            old = stack.enter_context(contextlib.closing(Player(released)))
            old.ask("open", folder / "release.db", [CARD_LIST])
        if "games" in parts:
            games(pair, fast, slow, old, options.rounds)
        if "policies" in parts:
            policies(pair, fast, slow, min(options.rounds, 3))
        others = fast.ask("playable", files_in(DECKS / "later")) if real and {"later", "pairings"} & set(parts) else []
        if "pairings" in parts:  # before the later decks have been met
            pairings(fast.ask("playable", early), others, fast, old)
        if "later" in parts and others:
            later(others, fast, slow)
        if "commands" in parts:
            commands(compiled, folder, options.rounds)
        if "workers" in parts:
            workers(compiled, [str(path) for path in pair], options.rounds)
        if "memory" in parts:
            memory(compiled, [str(path) for path in pair])


if __name__ == "__main__":
    main()

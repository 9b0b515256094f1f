"""Prints seeded results, which must be the same on every platform: `python -m tests.platforms.results WORKERS`."""

import hashlib
import sys
import tempfile
from pathlib import Path

from tests.promises.inputs import fcb, working_in

RUNS = [
    "simulate --games 20 --seed 1 --policy balanced --cards --log games.jsonl",
    "simulate --games 50 --seed 3 --policy-a aggro --policy-b control --rules official-2018",
    "simulate --games 1 --seed 2 --policy-a search --policy-b random --practice 40",
    "simulate --games 10 --seed 8 --policy expert --practice 40 --log practised.jsonl",
    "tournament --games 4 --seed 4 --policy greedy --rules official-2014",
    "deck compare ember-rush squall-barrage --against bramble-siege --games 20 --seed 5 --policy balanced",
]
WITHOUT_GAMES = ["deck generate --flag ember --seed 6", "deck draw ember-rush --seed 7", "deck odds ember-rush drake"]


def results(workers):
    with tempfile.TemporaryDirectory() as folder, working_in(Path(folder)):
        for line in [*(f"{run} --workers {workers}" for run in RUNS), *WITHOUT_GAMES]:
            yield from (row for row in fcb(*line.split(), "--json").splitlines() if '"seconds"' not in row)
        # A skill's first line names the build that learnt it.
        skills = [path.read_bytes().partition(b"\n")[2] for path in sorted(Path("cache").rglob("*.skill"))]
        assert len(skills) == 2
        for data in (Path("games.jsonl").read_bytes(), Path("practised.jsonl").read_bytes(), *skills):
            yield hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    sys.stdout.buffer.write("".join(f"{row}\n" for row in results(sys.argv[1])).encode())

"""Time the catalog's commands as a user runs them, each beside its baseline.

    python benchmarks/catalog.py [OFFICIAL_LIST] [--community FILE] [--runs 20] [--no-scale] [--cpu]

Exits with 1 if a target is missed.
"""

import argparse
import contextlib
import csv
import functools
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

BASELINE = [sys.executable, "-c", "import typer, rich.table, sqlmodel"]
COMMUNITY_ROWS = 6570
SEARCH = ["card", "search", "type:monster", "world:dragon", "level<=1", "power>=5000", "--limit", "20"]


def fcb(db: Path, *args: object) -> list[str]:
    return [sys.executable, "-m", "fcbtool", "--db", str(db), *map(str, args)]


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def timed(clock: Callable[[], float], command: list[str]) -> float:
    start = clock()
    subprocess.run(command, check=True, capture_output=True)
    return clock() - start


def multiplied(source: Path, target: Path, copies: int) -> Path:
    """So many copies of the list. Each has its own names and numbers, and no two cards share a text."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(source.read_bytes())
        database.row_factory = sqlite3.Row
        rows = [dict(row) for row in database.execute("SELECT * FROM card")]
        serials = {row["name"]: serial for serial, row in enumerate(rows)}
        database.execute("DELETE FROM card")
        for copy in range(1, copies + 1):
            for row in rows:
                name = f"{row['name']} Mk{copy}"
                text = row["ability_effect"].strip("-").replace(f'"{row["name"]}"', f'"{name}"')
                text = re.sub(r"(?<=[ +])\d+", lambda found, more=copy: str(int(found[0]) + more), text)
                text = (
                    f"■You may only call this card if you have {copy}{serials[row['name']]:04} life or less.<br/>{text}"
                )
                changed = row | {
                    "id": None,
                    "card_no": f"M{copy}-{row['card_no']}",
                    "name": name,
                    "ability_effect": text,
                }
                database.execute(f"INSERT INTO card VALUES ({', '.join('?' * len(row))})", list(changed.values()))
        database.commit()
        target.write_bytes(database.serialize())
    return target


def completed(source: Path, official: Path, target: Path) -> Path:
    """A part of the community list, made up to the whole list's length with the official cards that it lacks."""
    from fcbtool.catalog.importing.lists import read_list

    with open(source, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    names = {row["name"] for row in rows}
    early = [
        {"name": card.name, "type": card.type, "world": " / ".join(card.worlds), "size": card.level}
        | {"power": card.power, "defense": card.defense, "critical": card.atk, "skill": card.text.rstrip("…")}
        | {"attributes_text": " / ".join(card.attributes), "sets_text": card.numbers[0].partition("/")[0]}
        for card in read_list(official)
        if card.name not in names
    ]
    with open(target, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(early[: max(0, COMMUNITY_ROWS - len(rows))] + rows)
    return target


def report(what: str, figure: float, unit: str, target: float, detail: str) -> bool:
    verdict = "ok" if figure <= target else "MISSED"
    print(f"{what:<22}{figure:6.2f} {unit}  at most {target:g} {unit}: {verdict:<7}{detail}", flush=True)
    return figure <= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cards = Path(__file__).resolve().parents[2] / "shared" / "cards"
    parser.add_argument(
        "list", type=Path, nargs="?", default=cards / "official-en-whole.sqlite", help="a list in the official layout"
    )
    parser.add_argument("--community", type=Path, default=cards / "community-late.csv", help="a list in its layout")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--no-scale", action="store_true", help="skip the tenfold import, which takes longest")
    parser.add_argument("--cpu", action="store_true", help="CPU time of all cores, for a busy machine (not on Windows)")
    options = parser.parse_args()
    seconds = functools.partial(timed, children_cpu if options.cpu else time.perf_counter)
    for path in (options.list, options.community):
        if not path.is_file():
            parser.error(f"{path} is not there. Name the two public lists.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        db = folder / "catalog.db"
        community = completed(options.community, options.list, folder / "community.csv")
        times = [seconds(fcb(db, "card", "import", path)) for path in (options.list, community)]
        detail = f"{times[0]:.1f} s and {times[1]:.1f} s, into a new catalog"
        met = [report("import both lists", sum(times), "s", 30, detail)]
        commands = {"baseline": BASELINE, "search": fcb(db, *SEARCH), "help": fcb(db, "--help")}
        runs = [{what: seconds(command) for what, command in commands.items()} for _ in range(options.runs)]
        median = {what: statistics.median(run[what] for run in runs) for what in commands}
        for what, label, target in (("search", "20-row search", 1.5), ("help", "fcb --help", 0.5)):
            detail = f"{median[what]:.3f} s against {median['baseline']:.3f} s for the imports alone"
            met.append(report(label, median[what] / median["baseline"], "x", target, detail))
        if not options.no_scale:
            one, ten = (
                seconds(fcb(folder / f"{n}.db", "card", "import", multiplied(options.list, folder / f"{n}.sqlite", n)))
                for n in (1, 10)
            )
            met.append(report("ten times the texts", ten / one, "x", 12, f"{ten:.1f} s against {one:.1f} s"))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

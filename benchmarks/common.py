"""What the benchmarks share: the real cards and decks in a catalog of their own, and a table of targets."""

import contextlib
import io
import os
import platform
import sys
from pathlib import Path

SHARED = Path(os.environ.get("FCB_SHARED", Path(__file__).resolve().parents[2] / "shared"))
CARD_LIST = SHARED / "cards" / "official-en.sqlite"
ALL_YEARS = (SHARED / "cards" / "official-en-whole.sqlite", SHARED / "cards" / "community-late.csv")
DECKS = SHARED / "decks"


def real_catalog(path):
    from fcbtool.catalog.importing.merging import import_list
    from fcbtool.catalog.store import Catalog

    if not CARD_LIST.exists():
        sys.exit(f"This needs the real cards and decks. Put them in {SHARED}, or set FCB_SHARED.")
    catalog = Catalog(path)
    import_list(catalog, CARD_LIST)
    return catalog


def decks_in(catalog, paths):
    """By file name."""
    from fcbtool.cli.deck.loading import load_decks

    with contextlib.redirect_stderr(io.StringIO()):
        decks, _, _ = load_decks([str(path) for path in paths], rules="official-2014", catalog=catalog)
    return {Path(path).stem: deck for path, deck in zip(paths, decks, strict=True)}


def machine():
    from fcbtool.lab.running.workers import usable_cores

    name = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        name = next(line for line in lines if line.startswith("model name")).partition(":")[2].strip()
    return f"{name}, {usable_cores()} cores, Python {platform.python_version()}"


def show(what, figure, target="", met=None):
    """Prints a row as soon as it is known, and returns whether it misses its target."""
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"  {what:<40} {figure:<42} {target:<15} {verdict}".rstrip(), flush=True)
    return met is False

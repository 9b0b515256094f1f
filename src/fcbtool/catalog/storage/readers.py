"""Reading many cards' text into rows, on several cores if there are enough cards.

The helpers are plain child processes that run this module: `multiprocessing` would either fork an open database or
import a library user's script again.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from fcbtool.abilities.tree import Ability
from fcbtool.cards.card import Card
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.storage.rows import Row, row_for
from fcbtool.catalog.storage.trees import with_abilities

Progress = Callable[[int, int], None]
Entries = Sequence[tuple[int, Entry]]
CARDS_FOR_A_CORE = 600  # fewer are read before a helper has started
_MOST_CORES = 6


def read_rows(entries: Entries, progress: Progress = lambda done, total: None) -> list[Row]:
    """Each entry, with its text read, as the row with that id; 0 is a new row."""
    cores = _cores(len(entries))
    shares = [entries[start::cores] for start in range(cores)]
    with ThreadPoolExecutor(cores) as waiting, contextlib.ExitStack() as running:
        answers = [waiting.submit(_ask, _helper(running), share) for share in shares[1:]]
        read = [_read_here(shares[0], progress)]
        read += [
            answer.result() or _read_here(share, progress) for answer, share in zip(answers, shares[1:], strict=True)
        ]
    return [read[place % cores][place // cores] for place in range(len(entries))]


def _cores(cards: int) -> int:
    if cards < 2 * CARDS_FOR_A_CORE:
        return 1
    from fcbtool.lab.running.workers import usable_cores

    return min(usable_cores(), cards // CARDS_FOR_A_CORE, _MOST_CORES)


def _helper(running: contextlib.ExitStack) -> "subprocess.Popen[bytes] | None":
    """It is ended with `running`, and finds the same fcbtool as this process."""
    try:
        helper = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
    except OSError:
        return None
    running.callback(helper.kill)
    return helper


def _ask(helper: "subprocess.Popen[bytes] | None", share: Entries) -> list[Row] | None:
    """None if the helper failed; its share is then read here."""
    if helper is None:
        return None
    answer, _ = helper.communicate(pickle.dumps(share))
    try:
        return list(pickle.loads(answer))
    except (pickle.UnpicklingError, EOFError):
        return None


def _read_here(entries: Entries, progress: Progress) -> list[Row]:
    rows = []
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)  # reading makes a great many small objects and hardly any cycles
    try:
        for done, (id, entry) in enumerate(entries, 1):
            rows.append(row_for(replace(entry, card=read(entry.card)), id))
            progress(done, len(entries))
    finally:
        gc.set_threshold(*thresholds)
    return rows


def read(card: Card) -> Card:
    """A bug in the grammar must cost one card, not every command that opens the catalog."""
    try:
        return with_abilities(card)
    except Exception as error:
        problem = f"fcb has a bug in reading this text ({type(error).__name__}); please report it"
        return replace(card, abilities=(Ability(card.text, problem=problem, blocks_play=True),))


if __name__ == "__main__":
    pickle.dump(_read_here(pickle.load(sys.stdin.buffer), lambda done, total: None), sys.stdout.buffer)

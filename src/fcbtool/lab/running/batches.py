"""A batch of games, played alike in this process, in a worker or on a cluster."""

import gc
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

from fcbtool.engine.prepare.matchup import Matchup
from fcbtool.errors import FcbError
from fcbtool.lab.analysis.logged import play_logged
from fcbtool.lab.practice.drills import Drill, Drilled, play_drill
from fcbtool.lab.running.log import line
from fcbtool.lab.running.observers import CardWatch
from fcbtool.lab.running.packing import PackedDeck, PackedRules, unpack, unpack_rules
from fcbtool.lab.stats.tally import Tally
from fcbtool.policies.match import play_game
from fcbtool.policies.policy import Policy
from fcbtool.policies.registry import make_policy

MATCHUPS_KEPT: Final = 80
_GC_THRESHOLD: Final = 50_000


class Seating(NamedTuple):
    """Who plays what. `practice` is how many games the skills took, for a log to tell."""

    decks: tuple[PackedDeck, PackedDeck]
    policies: tuple[str, str]
    rules: PackedRules
    skills: tuple[bytes | None, bytes | None] = (None, None)
    practice: int | None = None


class Batch(NamedTuple):
    """With `log_from`, the games are logged, and that number is added to theirs in the log.

    `in_passing` says that the seating is not worth keeping for a later job.
    """

    seating: Seating
    seed: int
    games: range
    cards: bool = False
    log_from: int | None = None
    in_passing: bool = False


class Played(NamedTuple):
    """`won` has a byte for each game: 1 if deck A won it."""

    tally: Tally
    won: bytes
    log: bytes
    seconds: float


def _prepare(seating: Seating) -> tuple[Matchup, list[Policy]]:
    matchup = Matchup(unpack(seating.decks[0]), unpack(seating.decks[1]), unpack_rules(seating.rules))
    return matchup, list(map(make_policy, seating.policies, seating.skills))


class _Matchups(threading.local):
    """A policy plays one game at a time, and a Dask worker may run several threads."""

    def __init__(self) -> None:
        self.prepared: Callable[[Seating], tuple[Matchup, list[Policy]]] = lru_cache(MATCHUPS_KEPT)(_prepare)
        # Freed while it is still in the processor's cache, and before the collector has had to walk it.
        self.passing: Callable[[Seating], tuple[Matchup, list[Policy]]] = lru_cache(1)(_prepare)


_matchups = _Matchups()


def forget_matchups() -> None:
    """So that the next run starts with new policy objects."""
    _matchups.__init__()  # type: ignore[misc]


Work = Batch | Drill
Done = Played | Drilled


def play_batch(batch: Work) -> Done:
    # A matchup is thousands of lasting objects: at its usual pace, collecting takes longer than making them.
    usual = gc.get_threshold()
    gc.set_threshold(_GC_THRESHOLD)
    try:
        return _play(batch) if isinstance(batch, Batch) else play_drill(batch)
    finally:
        if usual[0] != _GC_THRESHOLD:  # else another thread has raised it, and will put it back
            gc.set_threshold(*usual)


def _play(batch: Batch) -> Played:
    matchup, policies = (_matchups.passing if batch.in_passing else _matchups.prepared)(batch.seating)
    began = time.perf_counter()
    tally, won = Tally(), bytearray()
    lines: list[str] = []
    for number in batch.games:
        watch = CardWatch(tally) if batch.cards else None
        try:
            if batch.log_from is None:
                game = play_game(matchup, policies, batch.seed, number, number % 2, watch)
            else:
                game = play_logged(
                    matchup, policies, batch.seed, number, lambda event: lines.append(line(event)),
                    log_from=batch.log_from, practice=batch.seating.practice, also=watch,
                )  # fmt: skip
        except FcbError:
            raise
        except Exception as error:
            decks = " against ".join(deck.name for deck in batch.seating.decks)
            raise RuntimeError(f"{error!r} in game {number} of {decks} with seed {batch.seed}") from error
        tally.count(number, number % 2, game.winner, game.reason, game.turn)
        won.append(game.winner == 0)
    return Played(tally, bytes(won), "".join(lines).encode(errors="replace"), time.perf_counter() - began)

"""Cuts runs of games into batches, has a backend play them, and hands back the results in order."""

import contextlib
import dataclasses
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, Self

from fcbtool.build import SLOW_BUILD, is_compiled
from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.running.batches import Batch, Played, Seating, forget_matchups
from fcbtool.lab.running.interrupts import uninterrupted
from fcbtool.lab.running.packing import Packer
from fcbtool.lab.running.workers import Backend, ThisProcess, Workers, usable_cores

MOST_WORKERS: Final = 256
BATCH_SECONDS: Final = 0.1
WORKER_SECONDS: Final = 0.4  # the least play that is worth starting a worker for
LONG_SECONDS: Final = 10.0  # a run that is worth a word about the build
_PURE_PACE: Final = 0.005  # seconds a game in pure Python, at best
_BATCHES_AHEAD: Final = 8  # for each slot: results wait in memory for all earlier ones

Progress = Callable[[int, int | None], None]  # games played, and games expected in all


@dataclass(frozen=True)
class Job:
    """Deck A starts the even-numbered games. `cards` and `log_from` are as in `Batch`."""

    decks: tuple[Deck, Deck]
    rules: RuleSet
    policies: tuple[str, str]
    seed: int
    games: range
    cards: bool = False
    log_from: int | None = None


class Runner:
    """Where games are played. Use it in a `with` block, which stops its workers.

    By default it plays in this process until the games that are left are worth starting a worker on every core.
    `workers=1` never starts one, and `scheduler` is the address of a Dask scheduler. In a pure build, `notify` is told
    so once, as soon as the run looks long.
    """

    def __init__(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise FcbError(f"--workers is {workers}. Give a number from 1 to {MOST_WORKERS}, or leave it out.")
        if workers is not None and scheduler is not None:
            raise FcbError("--workers and --scheduler disagree: a cluster brings its own workers. Give only one.")
        self.played = 0
        self.unfinished = 0
        self._progress = progress
        self._notify = notify if scheduler is None and not is_compiled() else None
        self._expected: int | None = None
        self._cores = usable_cores() if workers is None and scheduler is None else 1
        self._packer = Packer()
        self._pace = math.inf  # seconds a game
        self._size = 1
        self._spent = 0.0
        self._backend: Backend = Workers(workers) if workers and workers > 1 else ThisProcess()
        if scheduler is not None:
            from fcbtool.lab.running.cluster import Cluster

            self._backend = Cluster(scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.close()
        forget_matchups()

    def expect(self, games: int | None) -> None:
        """Says how many more games are likely, if known, for the progress bar and for starting workers."""
        self._expected = None if games is None else self.played + games
        self._mention_build(0)
        self._report()

    def run(self, jobs: Sequence[Job], take: Callable[[int, Played], None], deadline: float = math.inf) -> bool:
        """Calls `take` with a job's index and each piece of its result, in the order of jobs and games.

        Ctrl-C comes between two such calls. Returns False if `deadline`, on `time.monotonic`, cut the run short.
        """
        todo = deque((index, job.games) for index, job in enumerate(jobs) if job.games)
        left = sum(len(games) for _, games in todo)
        sent: deque[int] = deque()  # job indexes of the batches that are not yet taken
        finished: dict[int, Played] = {}
        taken = 0
        try:
            while todo or sent:
                if time.monotonic() > deadline:
                    todo.clear()
                self._mention_build(left)
                if len(sent) == len(finished):
                    self._consider_workers(left)
                slots = self._backend.slots
                while todo and len(sent) - len(finished) < slots and len(sent) < slots * _BATCHES_AHEAD:
                    index, games = todo.popleft()
                    # Smaller toward the end, so that all workers finish together.
                    size = min(self._size, max(math.ceil(left / slots), self._size // 8))
                    if games[size:]:
                        todo.appendleft((index, games[size:]))
                    self._backend.submit(taken + len(sent), self._batch(jobs[index], games[:size]))
                    sent.append(index)
                    left -= len(games[:size])
                ready = self._take_ready(finished, sent, taken, take)
                taken += ready
                if sent and not ready:
                    for ticket, played in self._backend.collect():
                        finished[ticket] = played
                        self._time(played)
        except BaseException:
            self._backend.cancel()
            raise
        return left == 0

    def _take_ready(
        self, finished: dict[int, Played], sent: deque[int], taken: int, take: Callable[[int, Played], None]
    ) -> int:
        count = 0
        while played := finished.pop(taken + count, None):
            with uninterrupted():
                take(sent.popleft(), played)
                self.played += played.tally.games
                self.unfinished += played.tally.unfinished
            count += 1
        if count:
            self._report()
        return count

    def wins(self, jobs: Sequence[Job], deadline: float = math.inf) -> list[bytearray]:
        """For each job, a byte a game: 1 where deck A won."""
        won = [bytearray() for _ in jobs]
        self.run(jobs, lambda index, played: won[index].extend(played.won), deadline)
        return won

    def _batch(self, job: Job, games: range) -> Batch:
        decks = self._packer.deck(job.decks[0]), self._packer.deck(job.decks[1])
        seating = Seating(decks, job.policies, tuple(dataclasses.asdict(job.rules).items()))
        return Batch(seating, job.seed, games, job.cards, job.log_from)

    def _time(self, played: Played) -> None:
        games = played.tally.games
        self._spent += played.seconds
        pace = max(played.seconds / games, 1e-6)
        # The first games are slow while caches fill, so a faster pace is believed at once.
        self._pace = min(pace, (self._pace + pace) / 2)
        self._size = max(1, min(int(BATCH_SECONDS / self._pace), max(self._size, 8 * games)))

    def _consider_workers(self, left: int) -> None:
        if self._cores == 1 or self.played < 2 or self._spent < BATCH_SECONDS / 5:
            return
        ahead = max(left, (self._expected or 0) - self.played) * self._pace
        if self._expected is None:  # an open-ended run is likely to go on for as long as it has
            ahead = max(ahead, self._spent)
        if (worth := min(self._cores, int(ahead / WORKER_SECONDS))) > max(1, self._backend.slots):
            if isinstance(self._backend, Workers):
                self._backend.slots = worth
            else:
                self._backend = Workers(worth)

    def _mention_build(self, left: int) -> None:
        # The very first game is no guide: it also fills the caches.
        pace = self._pace if self.played > 1 else _PURE_PACE
        ahead = max(left, (self._expected or 0) - self.played) * pace
        if self._notify and (self._spent + ahead) / max(self._cores, self._backend.slots) > LONG_SECONDS:
            self._notify(SLOW_BUILD)
            self._notify = None

    def _report(self) -> None:
        if self._progress:
            self._progress(self.played, self._expected and max(self._expected, self.played))


def borrowed(runner: Runner | None) -> contextlib.AbstractContextManager[Runner]:
    """The caller's runner, which stays open, or else one that plays in this process.

    Workers are left to callers who ask for them, since spawning runs the caller's script again.
    """
    return Runner(workers=1) if runner is None else contextlib.nullcontext(runner)

"""Cuts runs of games into batches, has a backend play them, and hands back the results in order."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, Self

from fcbtool.build import is_compiled
from fcbtool.cards.card import Deck
from fcbtool.cards.rulesets import RuleSet
from fcbtool.errors import FcbError
from fcbtool.lab.practice.courses import DEFAULT_PRACTICE, check_practice
from fcbtool.lab.practice.notices import Notices
from fcbtool.lab.practice.trainer import Trainer
from fcbtool.lab.running.batches import Batch, Played, Seating, forget_matchups
from fcbtool.lab.running.interrupts import uninterrupted
from fcbtool.lab.running.packing import Packer, pack_rules
from fcbtool.lab.running.workers import Backend, ThisProcess, Workers, usable_cores
from fcbtool.policies.registry import needs_practice

MOST_WORKERS: Final = 256
BATCH_SECONDS: Final = 0.1
WORKER_SECONDS: Final = 0.4  # the least play that is worth starting a worker for
_PURE_PACE: Final = 0.005  # seconds a game in pure Python, at best
_BATCHES_AHEAD: Final = 8  # for each slot: results wait in memory for all earlier ones

Progress = Callable[[int, int | None], None]  # games played, and games expected in all


@dataclass(frozen=True)
class Job:
    """Deck A starts the even-numbered games. `cards`, `log_from` and `in_passing` are as in `Batch`.

    A policy that needs practice plays with the skill in `skills`, or else with its deck's own.
    """

    decks: tuple[Deck, Deck]
    rules: RuleSet
    policies: tuple[str, str]
    seed: int
    games: range
    cards: bool = False
    log_from: int | None = None
    skills: tuple[bytes | None, bytes | None] = (None, None)
    in_passing: bool = False


class Runner:
    """Where games are played. Use it in a `with` block, which stops its workers.

    By default it plays in this process until the games that are left are worth starting a worker on every core.
    `workers=1` never starts one, and `scheduler` is the address of a Dask scheduler. `practice` is how many games
    `expert` and `search` practise each deck, and `practising` is told their progress. As soon as a run looks long,
    `notify` is told how long, and that the build is pure if it is.
    """

    def __init__(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        notify: Callable[[str], None] | None = None,
        practice: int = DEFAULT_PRACTICE,
        practising: Progress | None = None,
    ) -> None:
        check_practice(practice)
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise FcbError(f"--workers is {workers}. Give a number from 1 to {MOST_WORKERS}, or leave it out.")
        if workers is not None and scheduler is not None:
            raise FcbError("--workers and --scheduler disagree: a cluster brings its own workers. Give only one.")
        self.played = 0
        self.unfinished = 0
        self._progress = progress
        self._notices = Notices(notify, pure=scheduler is None and not is_compiled())
        self.practice = practice
        self._expected: int | None = None
        self._cores = usable_cores() if workers is None and scheduler is None else 1
        self._packer = Packer()
        self._trainer = Trainer(self._packer, self._backend_for, self._notices, practising)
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
        self._mention_waits(0, False)
        self._report()

    def run(self, jobs: Sequence[Job], take: Callable[[int, Played], None], deadline: float = math.inf) -> bool:
        """Calls `take` with a job's index and each piece of its result, in the order of jobs and games.

        Ctrl-C comes between two such calls. Returns False if `deadline`, on `time.monotonic`, cut the run short.
        """
        self.prepare(jobs)
        todo = deque((index, job.games) for index, job in enumerate(jobs) if job.games)
        left = sum(len(games) for _, games in todo)
        sent: deque[int] = deque()  # job indexes of the batches that are not yet taken
        finished: dict[int, Played] = {}
        taken = 0
        slow = any("search" in job.policies for job in jobs)
        try:
            while todo or sent:
                if time.monotonic() > deadline:
                    todo.clear()
                self._mention_waits(left, slow)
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
                        assert isinstance(played, Played)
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

    def prepare(self, jobs: Sequence[Job]) -> None:
        """Practises all the decks that these jobs need, side by side. `run` does so for its own."""
        needed: dict[RuleSet, dict[int, Deck]] = {}
        for job in jobs:
            for deck, policy, skill in zip(job.decks, job.policies, job.skills, strict=True):
                if skill is None and needs_practice(policy):
                    needed.setdefault(job.rules, {})[id(deck)] = deck
        for rules, decks in needed.items():
            self.practise(list(decks.values()), rules)

    def practise(self, decks: Sequence[Deck], rules: RuleSet, attempt: int = 0) -> list[bytes]:
        """Each deck's skill, from the cache if it is there. Another attempt is the same practice with other luck."""
        return self._trainer.practise(decks, rules, self.practice, attempt)

    def top_up(self, skill: bytes, decks: Sequence[Deck], rules: RuleSet, games: int) -> list[bytes]:
        """For each deck, that skill after so many more games with it."""
        return self._trainer.top_up(skill, decks, rules, games)

    def _skill(self, job: Job, side: int) -> bytes | None:
        if not needs_practice(job.policies[side]):
            return None
        return job.skills[side] or self.practise([job.decks[side]], job.rules)[0]

    def _batch(self, job: Job, games: range) -> Batch:
        decks = self._packer.deck(job.decks[0]), self._packer.deck(job.decks[1])
        skills = self._skill(job, 0), self._skill(job, 1)
        seating = Seating(decks, job.policies, pack_rules(job.rules), skills, self.practice if any(skills) else None)
        return Batch(seating, job.seed, games, job.cards, job.log_from, job.in_passing)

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
        self._backend_for(ahead)

    def _backend_for(self, seconds: float) -> Backend:
        """With as many workers as so much play is worth."""
        if (worth := min(self._cores, int(seconds / WORKER_SECONDS))) > 1 and worth > self._backend.slots:
            if isinstance(self._backend, Workers):
                self._backend.slots = worth
            else:
                self._backend = Workers(worth)
        return self._backend

    def _mention_waits(self, left: int, slow_policy: bool) -> None:
        # The very first game is no guide: it also fills the caches.
        pace = self._pace if self.played > 1 else _PURE_PACE
        ahead = max(left, (self._expected or 0) - self.played) * pace
        cores = max(self._cores, self._backend.slots)
        self._notices.lasting((self._spent + ahead) / cores)
        if slow_policy:
            self._notices.searching(self._spent, ahead / cores)

    def _report(self) -> None:
        if self._progress:
            self._progress(self.played, self._expected and max(self._expected, self.played))


def borrowed(runner: Runner | None) -> contextlib.AbstractContextManager[Runner]:
    """The caller's runner, which stays open, or else one that plays in this process.

    Workers are left to callers who ask for them, since spawning runs the caller's script again.
    """
    return Runner(workers=1) if runner is None else contextlib.nullcontext(runner)

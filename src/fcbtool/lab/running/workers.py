"""Who plays the batches: this process, or worker processes. `cluster` has the third kind."""

import contextlib
import math
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final, Protocol

from fcbtool.errors import FcbError
from fcbtool.lab.running.batches import Done, Work, play_batch
from fcbtool.lab.running.interrupts import uninterrupted

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

TRIES: Final = 3
MOST_AWAITED: Final = 60 if sys.platform == "win32" else sys.maxsize  # Windows waits on 63 handles at most


class Backend(Protocol):
    @property
    def slots(self) -> int:
        """How many batches it should hold at once."""

    def submit(self, ticket: int, batch: Work) -> None: ...

    def collect(self) -> list[tuple[int, Done]]:
        """Waits for batches to finish. It may return none, so that the caller can look at `slots` again."""

    def cancel(self) -> None:
        """Drops all unfinished batches. The backend can still be used."""

    def close(self) -> None: ...


def usable_cores() -> int:
    """Within this process's affinity and its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def readable(pipes: "Sequence[Connection]") -> "list[object]":
    """Waits only for a moment, since Windows does not wake a wait for Ctrl-C."""
    from multiprocessing.connection import wait

    groups = [pipes[start : start + MOST_AWAITED] for start in range(0, len(pipes), MOST_AWAITED)]
    moment = 0.2 if len(groups) == 1 else 0.002  # no group may keep the others waiting
    return [pipe for group in groups for pipe in wait(group, timeout=moment)]


class ThisProcess:
    slots = 1

    def __init__(self) -> None:
        self._waiting: list[tuple[int, Work]] = []

    def submit(self, ticket: int, batch: Work) -> None:
        self._waiting.append((ticket, batch))

    def collect(self) -> list[tuple[int, Done]]:
        ticket, batch = self._waiting.pop()
        return [(ticket, play_batch(batch))]

    def cancel(self) -> None:
        self._waiting.clear()

    close = cancel


@dataclass
class _Task:
    ticket: int
    batch: Work
    tries: int = 0


@dataclass
class _Worker:
    process: "BaseProcess"
    pipe: "Connection"
    task: _Task | None = None


class Workers:
    """Spawned processes, each with a pipe of its own.

    The standard pools share one queue, so a worker that is killed while it answers can hang them, and they cannot
    stop a batch that has begun.
    """

    def __init__(self, count: int) -> None:
        self.slots = count
        self._workers: list[_Worker] = []
        self._waiting: deque[_Task] = deque()

    def submit(self, ticket: int, batch: Work) -> None:
        self._waiting.append(_Task(ticket, batch))
        self._hand_out()

    def _hand_out(self) -> None:
        while self._waiting:
            worker = next((worker for worker in self._workers if worker.task is None), None) or self._start()
            worker.task = self._waiting.popleft()
            with contextlib.suppress(OSError):  # it has died, which `collect` will see
                worker.pipe.send(worker.task.batch)

    def _start(self) -> _Worker:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), name="fcb worker", daemon=True)
        with uninterrupted(), _deaf_children():
            try:
                process.start()
            except OSError as error:
                raise FcbError(f"A worker could not be started: {error.strerror}. Try fewer --workers.") from None
            theirs.close()
            self._workers.append(_Worker(process, ours))
        return self._workers[-1]

    def collect(self) -> list[tuple[int, Done]]:
        busy = [worker for worker in self._workers if worker.task]
        ready = readable([worker.pipe for worker in busy])
        finished = []
        for worker in busy:
            if worker.pipe in ready and worker.task:
                try:
                    answer = worker.pipe.recv()
                except (EOFError, OSError):
                    self._replace(worker, worker.task)
                    continue
                ticket, worker.task = worker.task.ticket, None
                if isinstance(answer, Exception):
                    raise answer
                finished.append((ticket, answer))
        self._hand_out()
        return finished

    def _replace(self, worker: _Worker, task: _Task) -> None:
        self._stop([worker])
        task.tries += 1
        if task.tries == TRIES:
            games = task.batch.games
            raise FcbError(
                f"Workers died {TRIES} times (exit code {worker.process.exitcode}) on games {games[0]} to {games[-1]} "
                f"with seed {task.batch.seed}, so the run has stopped. Try --workers 1 to see why."
            )
        self._waiting.appendleft(task)

    def _stop(self, workers: list[_Worker]) -> None:
        with uninterrupted():
            for worker in workers:
                worker.process.kill()
            for worker in workers:
                worker.process.join()
                worker.pipe.close()
                self._workers.remove(worker)

    def cancel(self) -> None:
        self._waiting.clear()
        self._stop([worker for worker in self._workers if worker.task])

    def close(self) -> None:
        self._waiting.clear()
        self._stop(list(self._workers))


@contextlib.contextmanager
def _deaf_children() -> Iterator[None]:
    """A terminal sends Ctrl-C to workers too. They inherit this mask, so even one that is starting prints nothing."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # it would lift the mask as it starts
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve(pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a user's policy prints is no part of the result
    threading.Thread(target=_follow_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(pipe.recv()))


def _answer(batch: Work) -> Done | Exception:
    try:
        return play_batch(batch)
    except FcbError as error:
        return FcbError(str(error))
    except Exception as error:  # not every exception can be pickled
        return RuntimeError(str(error))


def _follow_parent() -> None:
    """Ends this worker if its parent is killed outright."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

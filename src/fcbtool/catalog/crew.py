"""Sharing a long import's work among several cores.

The helpers are plain child processes that run this module: `multiprocessing` would either fork an open database or
import a library user's script again.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]
_MOST_CORES = 6
_BATCH = 60


class _Helper:
    """It finds the same fcbtool as this process. Its jobs wait in line on one thread."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        self.jobs = ThreadPoolExecutor(1)

    def ask(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result] | None:
        """None if it has failed."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((work, items), self.process.stdin)
            self.process.stdin.flush()
            return list(pickle.load(self.process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def end(self) -> None:
        self.process.kill()
        self.jobs.shutdown(cancel_futures=True)
        with contextlib.suppress(OSError), self.process:  # closes its pipes
            pass


class Crew:
    """This process and its helpers. A helper's failure costs only time."""

    def __init__(self, helpers: Sequence[_Helper] = ()) -> None:
        self._helpers = helpers

    def rehearse(self, work: Callable[[Item], object], item: Item) -> None:
        """The helpers load what this work needs, while this process goes on with something else."""
        for helper in self._helpers:
            helper.jobs.submit(helper.ask, work, [item])

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], progress: Progress = lambda done, total: None
    ) -> list[Result]:
        """Whoever is free takes the next batch. `work` must be a module's own function."""
        starts = range(0, len(items), _BATCH)
        waiting = deque(starts)
        done: dict[int, list[Result]] = {}

        def lend(helper: _Helper) -> None:
            for start in _drained(waiting.pop):  # from the far end: neighbours share lines, which are cached
                if (results := helper.ask(work, items[start : start + _BATCH])) is None:
                    return
                done[start] = results

        def do(start: int) -> None:
            done[start] = [work(item) for item in items[start : start + _BATCH]]
            progress(min(len(done) * _BATCH, len(items)), len(items))

        lent = [helper.jobs.submit(lend, helper) for helper in self._helpers if len(starts) > 1]
        for start in _drained(waiting.popleft):
            do(start)
        for job in lent:
            job.result()
        for start in starts:
            if start not in done:
                do(start)
        return [result for start in starts for result in done[start]]


ALONE = Crew()


def _drained(take: Callable[[], int]) -> Iterator[int]:
    with contextlib.suppress(IndexError):
        while True:
            yield take()


@contextlib.contextmanager
def crew_for(shares: int) -> Iterator[Crew]:
    """With a core for each of so many shares of work, as far as there are cores."""
    with contextlib.ExitStack() as running:
        running.callback(gc.set_threshold, *gc.get_threshold())
        _collect_seldom()
        helpers = []
        for _ in range(_cores(shares) - 1):
            with contextlib.suppress(OSError):
                helpers.append(_Helper())
                running.callback(helpers[-1].end)
        yield Crew(helpers)


def _cores(shares: int) -> int:
    if shares < 2:
        return 1
    from fcbtool.lab.running.workers import usable_cores

    return min(usable_cores(), shares, _MOST_CORES)


def _collect_seldom() -> None:
    gc.set_threshold(100_000)  # importing makes a great many small objects and hardly any cycles


def _serve() -> None:
    _collect_seldom()
    with contextlib.suppress(EOFError):
        while True:
            job: tuple[Any, list[Any]] = pickle.load(sys.stdin.buffer)
            pickle.dump(list(map(*job)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

"""Playing batches on a Dask cluster."""

import asyncio
import contextlib
import logging
import pickle
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cache
from importlib import metadata
from typing import Any, Final

from fcbtool.errors import FcbError
from fcbtool.fingerprint import fingerprint
from fcbtool.lab.running.batches import Done, Work, play_batch
from fcbtool.policies.learned.skill import GENERAL_FILE

CONNECT_SECONDS: Final = 5
PATIENCE_SECONDS: Final = 30  # for a cluster that has no workers


@cache
def version() -> str:
    """The release, and a digest of the code that decides games: two checkouts can share a release number."""
    code = fingerprint("abilities", "cards", "engine", "policies", f"policies/learned/{GENERAL_FILE}", "lab")
    return f"{metadata.version('fcbtool')} (code {code})"


def play_if_same(wanted: str, pickled_batch: bytes) -> Done:
    """Runs on a worker, which may have joined after the run began. Another version might misread the batch."""
    if version() != wanted:
        raise FcbError(_mismatch("A Dask worker", version(), wanted))
    return play_batch(pickle.loads(pickled_batch))


def _mismatch(worker: str, theirs: object, ours: str) -> str:
    has = f"has fcbtool {theirs}" if isinstance(theirs, str) else f"cannot run fcbtool ({theirs})"
    return f"{worker} {has}, but this is {ours}. Install the same version on every machine."


async def _dask_versions(dask: Any, address: str) -> dict[str, str]:
    """Each machine's. They are asked without a client, which another version may hang up on."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, timeout=CONNECT_SECONDS, connection_args=security) as scheduler:
        answers = {f"The Dask scheduler at {address}": await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS)}
        with contextlib.suppress(TimeoutError):  # a stalled worker is no reason to refuse the others
            asked = scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
            workers = await asyncio.wait_for(asked, CONNECT_SECONDS)
            answers |= {f"The Dask worker at {worker}": answer for worker, answer in workers.items()}
    return {machine: answer["packages"]["distributed"] for machine, answer in answers.items()}


class Cluster:
    def __init__(self, address: str, patience: float = PATIENCE_SECONDS) -> None:
        try:
            import distributed
        except ImportError:
            raise FcbError('--scheduler needs Dask. In fcbtool\'s folder, run: pip install ".[cluster]"') from None
        self._dask: Any = distributed
        self._address = address
        self._patience = patience
        self._tickets: dict[Any, int] = {}
        self._threads = 0
        self._counted_at = 0.0
        self._last_manned = time.monotonic()
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # its failures reach us as exceptions
        try:
            self._refuse_other_dasks()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise FcbError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give the address that "
                "it prints, such as tcp://127.0.0.1:8786."
            ) from None
        try:
            self._refuse_other_versions()
        except BaseException:
            self.close()
            raise

    def _refuse_other_dasks(self) -> None:
        """Dask's messages change from release to release, and a misread one looks like a broken connection."""
        with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop has this one
            versions = thread.submit(asyncio.run, _dask_versions(self._dask, self._address)).result()
        ours = metadata.version("distributed")
        for machine, theirs in versions.items():
            if theirs != ours:
                raise FcbError(
                    f"{machine} runs Dask {theirs}, but this machine has {ours}. Install the same version on every "
                    f"machine, such as with: pip install distributed=={ours}"
                )

    def _refuse_other_versions(self) -> None:
        with self._failures():
            answers = self._client.run(version, on_error="return")
        for worker, theirs in answers.items():
            if theirs != version() and not isinstance(theirs, OSError):  # one that has just died does no harm
                raise FcbError(_mismatch(f"The Dask worker at {worker}", theirs, version()))

    @property
    def slots(self) -> int:
        """Two batches a thread, so that none waits on the network."""
        if time.monotonic() - self._counted_at > 1:
            with self._failures():
                self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
            if self._threads:
                self._last_manned = self._counted_at
            elif self._counted_at - self._last_manned > self._patience:
                raise FcbError(
                    f"The Dask scheduler at {self._address} has had no workers for {self._patience:g} seconds. "
                    f"Start some with `dask worker {self._address}`."
                )
        return 2 * max(self._threads, 1)

    def submit(self, ticket: int, batch: Work) -> None:
        with self._failures():
            self._tickets[self._client.submit(play_if_same, version(), pickle.dumps(batch), pure=False)] = ticket

    def collect(self) -> list[tuple[int, Done]]:
        finished = []
        with self._failures(), self._client.as_current(), contextlib.suppress(TimeoutError):
            for future in self._dask.wait(list(self._tickets), timeout=1, return_when="FIRST_COMPLETED").done:
                # A result that is lost with its worker is played again, which needs another worker.
                played = future.result(timeout=1)
                finished.append((self._tickets.pop(future), played))
        return finished

    @contextlib.contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except FcbError:
            raise
        except self._dask.KilledWorker:
            raise FcbError("Dask workers kept dying on one batch of games. See their logs for why.") from None
        except ImportError as error:
            raise FcbError(_mismatch("A machine of the cluster", error, version())) from None
        except (Exception, CancelledError) as error:
            if self._client.status == "running" and not isinstance(error, (OSError, CancelledError)):
                raise
            if self._client.status == "running":  # a worker of another version may have joined
                with contextlib.suppress(OSError):
                    self._refuse_other_dasks()
            raise FcbError(f"The Dask scheduler at {self._address} was lost. Start it again, and repeat.") from None

    def cancel(self) -> None:
        for future in self._tickets:
            future.release()
        self._tickets.clear()

    def close(self) -> None:
        self._tickets.clear()
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)

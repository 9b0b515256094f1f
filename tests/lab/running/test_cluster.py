"""Against a real scheduler and real workers, on loopback."""

import importlib.util
import json
import os
import pickle
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from fcbtool.cards.rulesets import BASIC
from fcbtool.errors import FcbError
from fcbtool.lab.experiments.simulation import simulate
from fcbtool.lab.running.cluster import Cluster, play_if_same
from fcbtool.lab.running.runner import Runner
from fcbtool.policies.learned.skill import general_skill
from tests.conftest import need
from tests.lab.decks import EVEN, GIANTS, timeless
from tests.lab.helpers import environment, wait_for

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands, and stops them afterwards."""
    need(importlib.util.find_spec("distributed"), "Dask")
    started = []

    def start(*arguments, **variables):
        with open(tmp_path / f"dask-{len(started)}.log", "w") as log:
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            env = environment(FCB_DB=tmp_path / "unused.db", DASK_TEMPORARY_DIRECTORY=tmp_path, **variables)
            started.append(subprocess.Popen(command, env=env, cwd=tmp_path, stdout=log, stderr=log))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def scheduler_address(file):
    try:
        return json.loads(file.read_text())["address"]
    except (OSError, ValueError):
        return None


def test_a_cluster_from_start_to_end(dask, tmp_path, monkeypatch):
    """One test, since starting Dask is slow."""
    import distributed

    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
    address = wait_for(lambda: scheduler_address(tmp_path / "scheduler.json"))

    def worker(**variables):
        return dask("worker", address, "--nthreads", 2, "--no-nanny", **variables)

    def wait_for_workers(count):
        with distributed.Client(address, set_as_default=False) as client:
            wait_for(lambda: len(client.nthreads()) == count)

    empty = Cluster(address, patience=0)
    with pytest.raises(FcbError, match="no workers"):
        _ = empty.slots
    empty.close()

    with monkeypatch.context() as patch:
        patch.setattr("fcbtool.lab.running.cluster.metadata", SimpleNamespace(version=lambda name: "2020.1"))
        with pytest.raises(FcbError, match=rf"scheduler at .* runs Dask {distributed.__version__}, but .* has 2020.1"):
            Runner(scheduler=address)

    doomed, _ = worker(), worker()
    wait_for_workers(2)

    def kill_one(played, expected):
        if played >= 20:
            doomed.kill()

    with Runner(scheduler=address, progress=kill_one) as runner:
        match = simulate(EVEN, GIANTS, 200, seed=4, cards=True, runner=runner)
        skills = runner.top_up(general_skill(), [EVEN], BASIC, 8)
    with Runner(workers=1) as runner:
        assert skills == runner.top_up(general_skill(), [EVEN], BASIC, 8)
    assert doomed.wait(10) != 0
    assert timeless(match) == timeless(simulate(EVEN, GIANTS, 200, seed=4, cards=True))
    assert not (tmp_path / "unused.db").exists()

    older = tmp_path / "older" / "fcbtool-0.0.1.dist-info"
    older.mkdir(parents=True)
    (older / "METADATA").write_text("Metadata-Version: 2.1\nName: fcbtool\nVersion: 0.0.1\n")
    with Runner(scheduler=address) as connected_before:
        worker(PYTHONPATH=f"{older.parent}{os.pathsep}{environment()['PYTHONPATH']}")
        wait_for_workers(2)
        with pytest.raises(FcbError, match=r"worker at tcp://127.0.0.1:\d+ has fcbtool 0.0.1"):
            Runner(scheduler=address)
        with pytest.raises(FcbError, match=r"has fcbtool 0\.0\.1"):
            simulate(EVEN, GIANTS, 10**6, seed=4, runner=connected_before)
        scheduler.kill()
        scheduler.wait()
        with pytest.raises(FcbError, match="was lost"):
            simulate(EVEN, GIANTS, 200, seed=4, runner=connected_before)


def test_a_worker_reads_no_batch_of_another_version():
    with pytest.raises(FcbError, match="same version"):
        play_if_same("0.0.1", pickle.dumps(None))


def test_an_address_where_nothing_listens(monkeypatch):
    need(importlib.util.find_spec("distributed"), "Dask")
    monkeypatch.setattr("fcbtool.lab.running.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(FcbError, match="No Dask scheduler answers"):
            Runner(scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(FcbError, match=r"\[cluster\]"):
        Runner(scheduler="tcp://127.0.0.1:8786")

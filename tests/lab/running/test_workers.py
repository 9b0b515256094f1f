import json
import multiprocessing
import multiprocessing.connection
import os
import signal
import subprocess
import sys

import psutil
import pytest

from fcbtool.errors import FcbError
from fcbtool.lab.experiments.simulation import simulate
from fcbtool.lab.running import runner as runners
from fcbtool.lab.running import workers
from fcbtool.lab.running.interrupts import uninterrupted
from fcbtool.lab.running.runner import Runner
from tests.lab.decks import EVEN, GIANTS, timeless
from tests.lab.helpers import environment, pressing_ctrl_c_after, wait_for
from tests.real_decks import starter_decks

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def test_two_workers_give_the_result_and_the_log_of_one(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "77")
    decks, runs = list(starter_decks().values())[:2], []
    for count in (1, 2):
        log = []
        with Runner(count) as runner:
            match = simulate(*decks, 25, seed=3, cards=True, log=log.append, runner=runner)
            precise = simulate(EVEN, GIANTS, seed=3, precision=0.15, runner=runner)
            assert len(multiprocessing.active_children()) == (0 if count == 1 else 2)
        runs.append((timeless(match), b"".join(log), timeless(precise)))
    assert runs[0] == runs[1]
    assert not multiprocessing.active_children()


def test_workers_start_only_for_a_run_that_is_worth_them(monkeypatch):
    monkeypatch.setattr(runners, "usable_cores", lambda: 2)
    with Runner() as runner:
        simulate(EVEN, EVEN, 4, seed=1, runner=runner)
        assert not multiprocessing.active_children()
    monkeypatch.setattr(runners, "WORKER_SECONDS", 1e-6)
    monkeypatch.setattr(runners, "BATCH_SECONDS", 1e-3)
    with Runner() as runner:
        match = simulate(EVEN, EVEN, 40, seed=1, runner=runner)
        assert multiprocessing.active_children()
    assert timeless(match) == timeless(simulate(EVEN, EVEN, 40, seed=1))


def test_more_workers_are_heard_than_windows_can_wait_on(monkeypatch):
    def wait_as_windows_does(pipes, timeout):
        assert len(pipes) <= 63
        return wait(pipes, timeout)

    wait = multiprocessing.connection.wait
    if sys.platform != "win32":
        monkeypatch.setattr(workers, "MOST_AWAITED", 60)
        monkeypatch.setattr(multiprocessing.connection, "wait", wait_as_windows_does)
    ours, theirs = zip(*[multiprocessing.Pipe() for _ in range(130)], strict=True)
    for number in (0, 61, 129):
        theirs[number].send(number)
    assert sorted(pipe.recv() for pipe in workers.readable(ours)) == [0, 61, 129]


@pytest.mark.parametrize(("compiled", "games", "told_after"), [(False, 10**6, [0]), (False, 4, []), (True, 10**6, [])])
def test_a_pure_build_says_so_once_before_a_long_run(monkeypatch, compiled, games, told_after):
    monkeypatch.setattr(runners, "is_compiled", lambda: compiled)
    told = []
    with Runner(
        1, progress=pressing_ctrl_c_after(10), notify=lambda note: told.append((runner.played, note))
    ) as runner:
        simulate(EVEN, EVEN, games, seed=1, runner=runner)
    assert [played for played, _ in told] == told_after
    assert all("pure Python" in note and "pip install" in note for _, note in told)


def test_a_worker_that_dies_costs_no_games(monkeypatch, tmp_path):
    monkeypatch.setenv("FCB_TEST_FOLDER", str(tmp_path))
    with Runner(2) as runner:
        match = simulate(EVEN, EVEN, 40, seed=1, policies=["tests.lab.rogues:DiesOnce", "balanced"], runner=runner)
    assert (tmp_path / "died").exists()
    assert match.tally == simulate(EVEN, EVEN, 40, seed=1, policies=["tests.lab.rogues:First", "balanced"]).tally


@pytest.mark.parametrize(
    ("policy", "message"), [("Dies", r"died 3 times \(exit code 9\) on games 0 to 0"), ("Raises", "game 0.*no idea")]
)
def test_a_batch_that_cannot_be_played_fails_clearly(policy, message):
    with Runner(2) as runner, pytest.raises(FcbError, match=message):
        simulate(EVEN, EVEN, 1, seed=1, policies=[f"tests.lab.rogues:{policy}", "balanced"], runner=runner)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("options", [{"workers": 0}, {"workers": 10**6}, {"workers": 2, "scheduler": "127.0.0.1:1"}])
def test_impossible_backends_are_refused(options):
    with pytest.raises(FcbError, match="--workers"):
        Runner(**options)


def test_ctrl_c_waits_for_a_block_that_must_not_be_cut():
    done = []
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), uninterrupted():
        signal.raise_signal(signal.SIGINT)
        done.append(True)
    assert done
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler


@pytest.fixture
def stalled(tmp_path, starter_catalog):
    """A long run whose two workers are both stuck in a game, and all its processes."""
    options = ["--games", "1000000", "--workers", "2", "--json", "--policy-a", "tests.lab.rogues:Stalls"]
    with subprocess.Popen(
        [sys.executable, "-m", "fcbtool", "--db", starter_catalog, "simulate", *options],
        env=environment(FCB_TEST_FOLDER=tmp_path),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        try:
            wait_for(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
            yield process, psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
def test_ctrl_c_prints_the_result_so_far_and_leaves_no_process(stalled):
    process, children = stalled
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate(timeout=60)
    result = json.loads(out)
    assert (process.returncode, result["partial"]) == (130, True)
    assert 0 < result["games"] < 40
    assert b"Partial result" in errors
    assert b"Traceback" not in errors
    wait_for(lambda: all(map(gone, children)), 20)


@posix_only
def test_workers_follow_a_parent_that_is_killed(stalled):
    process, children = stalled
    assert len(children) >= 2
    process.kill()
    wait_for(lambda: all(map(gone, children)), 20)

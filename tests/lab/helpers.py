import os
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def pressing_ctrl_c_after(games):
    """A progress callback that interrupts once."""
    pressed = []

    def progress(played, expected):
        if played >= games and not pressed:
            pressed.append(True)
            raise KeyboardInterrupt

    return progress


def environment(**more):
    """For a process that can import the tests' policies."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return os.environ | {"PYTHONPATH": path} | {key: str(value) for key, value in more.items()}


def wait_for(condition, seconds=90):
    until = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.05)
    return found

"""Policies that misbehave. Each otherwise takes the first option, as `First` does."""

import os
import signal
import time
from pathlib import Path


class First:
    def choose(self, view):
        return 0


class Chatty(First):
    def __init__(self):
        print("Good luck!")


class Dies(First):
    def __init__(self):
        os._exit(9)


class DiesOnce(First):
    """The first process to begin its tenth game is killed."""

    games = 0

    def __init__(self):
        DiesOnce.games += 1
        if DiesOnce.games == 10:
            try:
                Path(os.environ["FCB_TEST_FOLDER"], "died").touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


class Stalls(First):
    """From its twentieth game on, a process leaves its id in the folder and hangs."""

    games = 0

    def __init__(self):
        Stalls.games += 1
        if Stalls.games >= 20:
            Path(os.environ["FCB_TEST_FOLDER"], f"{os.getpid()}.pid").touch()
            time.sleep(600)


class Raises:
    def choose(self, view):
        raise ValueError("no idea")

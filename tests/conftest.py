import gc
import os
import signal
import sys
from pathlib import Path

import pytest

from fcbtool.build import is_compiled

SHARED = Path(os.environ.get("FCB_SHARED", Path(__file__).resolve().parents[2] / "shared"))
os.environ["FCB_LANG"] = "en"  # whatever the locale is
os.environ["FCB_PRACTICE"] = "0"  # `expert` then plays as `balanced`, unless a test asks for practice
gc.set_threshold(100_000)  # the tests keep millions of objects, and the usual pace spends a tenth of the time on them


def need(available, what):
    """Skip a test that lacks something, except in CI, where nothing is skipped."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    """The folder of real cards and decks, which the project does not ship."""
    need((SHARED / "cards" / "official-en.sqlite").exists(), "the real cards in ../shared")
    return SHARED


def pytest_configure(config):
    config.addinivalue_line("markers", "many_games: runs on a compiled build, or when -m names it")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the tests that need the real cards, and leaves out those that are for another system or build."""
    for item in items:
        if "shared" in item.fixturenames:
            item.add_marker("real_cards")
    wanted = {"windows": sys.platform == "win32", "many_games": is_compiled() or "many_games" in config.option.markexpr}
    unwanted = {item for item in items if not all(wanted.get(mark.name, True) for mark in item.iter_markers())}
    config.hook.pytest_deselected(items=list(unwanted))
    # Side by side, the tests of real cards mostly go to one of xdist's workers, and the other need not read them all.
    items[:] = sorted((item for item in items if item not in unwanted), key=lambda item: not is_real(item))
    gc.freeze()


def is_real(item):
    return item.get_closest_marker("real_cards") is not None


@pytest.fixture(scope="session", autouse=True)
def signals_are_heard():
    """A shell's background job starts with Ctrl-C ignored, and `nohup` with hang-ups."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

import os
import signal
import sys
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("FCB_SHARED", Path(__file__).resolve().parents[2] / "shared"))
os.environ["FCB_LANG"] = "en"  # whatever the locale is
os.environ["FCB_PRACTICE"] = "0"  # `expert` then plays as `balanced`, unless a test asks for practice


def need(available, what):
    """Skip a test that lacks something, except in CI, where nothing is skipped."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    """The folder of real cards and decks, which the project does not ship."""
    need((SHARED / "cards" / "official-en.sqlite").exists(), "the real cards in ../shared")
    return SHARED


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the tests that need the real cards, and leaves out those for Windows where this is another system."""
    for item in items:
        if "shared" in item.fixturenames:
            item.add_marker("real_cards")
    if sys.platform != "win32":
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("windows")])
        items[:] = [item for item in items if not item.get_closest_marker("windows")]


@pytest.fixture(scope="session", autouse=True)
def signals_are_heard():
    """A shell's background job starts with Ctrl-C ignored, and `nohup` with hang-ups."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

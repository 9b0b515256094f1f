import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("FCB_SHARED", Path(__file__).resolve().parents[2] / "shared"))


def need(available, what):
    """Skip a test that lacks something, except in CI, where nothing is skipped."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    """The folder of real cards and decks, which the project does not ship."""
    need((SHARED / "cards" / "official-en.sqlite").exists(), "the real cards in ../shared")
    return SHARED

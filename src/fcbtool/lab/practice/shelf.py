"""Where skills are kept: the starter decks' in the package, and all others in the user's cache."""

import contextlib
import os
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Final

from fcbtool import files
from fcbtool.errors import FcbError
from fcbtool.fingerprint import fingerprint
from fcbtool.policies.learned.skill import GENERAL_FILE, is_whole

SUFFIX: Final = ".skill"
MOST_KEPT: Final = 1000  # of about 100 kB each
_LARGEST: Final = 2 * files.MEGABYTE


def folder() -> Path:
    if given := os.environ.get("FCB_CACHE"):
        return Path(given).expanduser() / "practice"
    import platformdirs

    return platformdirs.user_cache_path("fcbtool", appauthor=False) / "practice"


@cache
def _edition() -> str:
    """Of all the code that practice runs, so that no skill outlives a change to it."""
    return fingerprint("abilities", "cards", "engine", "policies", f"policies/learned/{GENERAL_FILE}", "lab/practice")


def _label(key: str) -> bytes:
    return f"{key} {_edition()}\n".encode()


def find(key: str) -> bytes | None:
    """None too if it is damaged or stale."""
    shipped = resources.files("fcbtool.db").joinpath("skills").joinpath(key + SUFFIX)
    if shipped.is_file() and is_whole(skill := shipped.read_bytes()):
        return skill
    path = folder() / (key + SUFFIX)
    try:
        with open(path, "rb") as file:
            label, skill = file.read(len(_label(key))), file.read(_LARGEST)
    except OSError:
        return None
    if label != _label(key) or not is_whole(skill):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # those used longest ago go first
    return skill


def keep(key: str, skill: bytes) -> str | None:
    """Returns why not, if it could not. Two commands that keep one key write the same bytes, each all at once."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        files.write_atomically(folder() / (key + SUFFIX), _label(key) + skill)
    except (OSError, FcbError) as error:
        return str(error.strerror if isinstance(error, OSError) else error)
    with contextlib.suppress(OSError):  # another command may be tidying too
        kept = list(folder().glob(f"*{SUFFIX}"))
        for path in sorted(kept, key=os.path.getmtime)[:-MOST_KEPT] if len(kept) > MOST_KEPT else ():
            path.unlink()
    return None

"""Seeds for runs, and for the parts of a run that must not share their luck."""

import hashlib
import os
from typing import Final

from fcbtool.errors import FcbError

SEED_LIMIT: Final = 2**64
MOST_GAMES: Final = 10**9


def settle(seed: int | None) -> int:
    """The seed as given, or a new one that is short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    if not -SEED_LIMIT // 2 <= seed < SEED_LIMIT:
        raise FcbError(f"--seed {seed} does not fit in 64 bits. Give a smaller number.")
    return seed


def derive(seed: int, *purpose: object) -> int:
    """An unrelated seed for each purpose, small enough for any JSON reader."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()[:6])


def check_games(games: int, least: int = 1) -> None:
    if not least <= games <= MOST_GAMES:
        raise FcbError(f"--games is {games}. Give a number from {least} to {MOST_GAMES:,}.")

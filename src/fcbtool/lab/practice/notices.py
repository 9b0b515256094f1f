"""What is said before a long wait."""

from pathlib import Path

QUICK_WAY = "--policy balanced is the quick way, and plays less well."


def about(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(round(seconds / 5), 1) * 5} seconds"
    return f"about {round(seconds / 60)} minutes" if seconds < 5400 else f"about {seconds / 3600:.1f} hours"


def long_practice(decks: int, seconds: float) -> str:
    which = "1 deck" if decks == 1 else f"{decks:,} decks"
    return f"Practising {which} will take {about(seconds)}, and is kept for later runs. {QUICK_WAY}"


def not_kept(folder: Path, fault: str) -> str:
    return f"Practice cannot be kept for later runs in {folder}: {fault.rstrip('.')}. Set FCB_CACHE to another folder."


def long_play(seconds: float) -> str:
    return f"These games will take {about(seconds)}. {QUICK_WAY}"

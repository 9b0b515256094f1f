"""What is said before a long wait."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from fcbtool.build import SLOW_BUILD
from fcbtool.language import tr, translatable, trn

LONG_SECONDS: Final = 10.0
SAMPLE_SECONDS: Final = 1.0  # of play, that a forecast rests on
QUICK_WAY = translatable("--policy balanced is the quick way, and plays less well.")


def about(seconds: float) -> str:
    if seconds < 90:
        return tr("about {n} seconds", n=max(round(seconds / 5), 1) * 5)
    if seconds < 5400:
        return tr("about {n} minutes", n=round(seconds / 60))
    return tr("about {n} hours", n=f"{seconds / 3600:.1f}")


def _long_practice(decks: int, seconds: float) -> str:
    which = trn("1 deck", "{n:,} decks", decks)
    words = tr("Practising {decks} will take {time}, and is kept for later runs.", decks=which, time=about(seconds))
    return f"{words} {tr(QUICK_WAY)}"


def _not_kept(folder: Path, fault: str) -> str:
    return f"Practice cannot be kept for later runs in {folder}: {fault.rstrip('.')}. Set FCB_CACHE to another folder."


def _long_play(seconds: float) -> str:
    return f"{tr('These games will take {time}.', time=about(seconds))} {tr(QUICK_WAY)}"


class Notices:
    """Says each thing once. `spent` is the seconds that have been played, and `ahead` those still to wait."""

    def __init__(self, notify: Callable[[str], None] | None, pure: bool) -> None:
        self._notify = notify
        self._said = set() if pure else {"build"}

    def practising(self, decks: int, spent: float, ahead: float) -> None:
        if spent > SAMPLE_SECONDS and ahead > LONG_SECONDS:
            self._say("practice", _long_practice(decks, ahead))
            self.lasting(ahead)

    def searching(self, spent: float, ahead: float) -> None:
        if spent > SAMPLE_SECONDS and ahead > 3 * LONG_SECONDS:
            self._say("play", _long_play(ahead))

    def lasting(self, seconds: float) -> None:
        """Of a whole run."""
        if seconds > LONG_SECONDS:
            self._say("build", SLOW_BUILD)

    def not_kept(self, folder: Path, fault: str) -> None:
        self._say("cache", _not_kept(folder, fault))

    def _say(self, topic: str, words: str) -> None:
        if self._notify and topic not in self._said:
            self._said.add(topic)
            self._notify(words)

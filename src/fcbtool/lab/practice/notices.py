"""What is said before a long wait."""

from pathlib import Path

from fcbtool.language import tr, translatable, trn

QUICK_WAY = translatable("--policy balanced is the quick way, and plays less well.")


def about(seconds: float) -> str:
    if seconds < 90:
        return tr("about {n} seconds", n=max(round(seconds / 5), 1) * 5)
    if seconds < 5400:
        return tr("about {n} minutes", n=round(seconds / 60))
    return tr("about {n} hours", n=f"{seconds / 3600:.1f}")


def long_practice(decks: int, seconds: float) -> str:
    which = trn("1 deck", "{n:,} decks", decks)
    words = tr("Practising {decks} will take {time}, and is kept for later runs.", decks=which, time=about(seconds))
    return f"{words} {tr(QUICK_WAY)}"


def not_kept(folder: Path, fault: str) -> str:
    return f"Practice cannot be kept for later runs in {folder}: {fault.rstrip('.')}. Set FCB_CACHE to another folder."


def long_play(seconds: float) -> str:
    return f"{tr('These games will take {time}.', time=about(seconds))} {tr(QUICK_WAY)}"

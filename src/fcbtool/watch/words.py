"""The game's small words: places, phases, stats and lists."""

from collections.abc import Sequence
from typing import Final

from fcbtool.abilities.tree import INFINITE
from fcbtool.language import tr, translatable

_PLACES: Final = {
    "left": translatable("left"),
    "center": translatable("center"),
    "right": translatable("right"),
    "item": translatable("item"),
    "flag": translatable("flag"),
    "set": translatable("Set cards"),
    "field": translatable("field"),
    "deck": translatable("deck"),
    "top": translatable("top of the deck"),
    "bottom": translatable("bottom of the deck"),
    "hand": translatable("hand"),
    "gauge": translatable("gauge"),
    "drop": translatable("drop zone"),
    "soul": translatable("soul"),
    "buddy": translatable("buddy zone"),
    "under_flag": translatable("cards under the flag"),
    "lost_deck": translatable("Lost Deck"),
    "removed": translatable("removed cards"),
    "using": translatable("card in use"),
}
_PHASES: Final = {
    "start": translatable("start phase"),
    "main": translatable("main phase"),
    "attack": translatable("attack phase"),
    "final": translatable("final phase"),
    "end": translatable("end phase"),
}


def place(name: object) -> str:
    """A log from a later version may have a place that this one does not know."""
    return tr(_PLACES[name]) if isinstance(name, str) and name in _PLACES else str(name)


def phase(name: str) -> str:
    return tr(_PHASES[name]) if name in _PHASES else name


def figure(value: object) -> str:
    return "∞" if isinstance(value, int) and value >= INFINITE else str(value)


def stats(*values: object) -> str:
    """As 5000/3/5000, without the stats that the card lacks."""
    return "/".join(figure(value) for value in values if value is not None)


def listed(words: Sequence[object]) -> str:
    names = [str(word) for word in words]
    if len(names) < 2:
        return "".join(names)
    has_commas = len(names) > 2 and any("," in name for name in names)
    most = "; ".join(names[:-1]) + ";" if has_commas else ", ".join(names[:-1])
    return tr("{most} and {last}", most=most, last=names[-1])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]

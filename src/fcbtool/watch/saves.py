"""A saved game: its log so far, whose first event also has the decks as printed, the moves and the build.

So it needs no catalog or deck file, and a build that would play it otherwise can still tell it.
"""

from collections.abc import Callable
from importlib import metadata
from typing import Final

from fcbtool.cards.card import Card
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.errors import FcbError
from fcbtool.fingerprint import fingerprint
from fcbtool.lab.analysis.lists import checked, listed, unlisted
from fcbtool.lab.running.log import Event, line
from fcbtool.language import tr
from fcbtool.watch.duel import Diverged, Duel, Move, Terms

_FORMAT: Final = 1


class CannotResume(FcbError):
    """Its message is the reason."""


def this_build() -> str:
    """The compiled and pure builds of one source play alike, so they have one name."""
    return f"fcb {metadata.version('fcbtool')} ({fingerprint('abilities', 'cards', 'cardtext', 'engine')})"


def saved_text(duel: Duel) -> str:
    terms = duel.terms
    saved = {
        "format": _FORMAT,
        "build": this_build(),
        "first": terms.first,
        "position": duel.position(),
        "moves": duel.moves,
        "decks": [listed(deck) for deck in terms.decks],
    }
    return "".join(map(line, [duel.events[0] | {"saved": saved}, *duel.events[1:]]))


def is_saved(start: Event) -> bool:
    return bool(start.get("saved"))


def build_of(start: Event) -> str:
    return str(start["saved"].get("build"))


def policy_of(start: Event) -> str | None:
    """None where two people played."""
    policy = (start.get("policies") or [None, None])[1]
    return None if policy is None else str(policy)


def resume(start: Event, policy: str | None, ask_always: bool, read: Callable[[Card], Card]) -> Duel:
    """`read` gives a printed card its abilities."""
    saved = start["saved"]
    try:
        if saved["format"] != _FORMAT:
            raise CannotResume(tr("it is in a newer format"))
        decks = unlisted(saved["decks"], read)
        moves = [Move(checked(at, int), checked(option, str), bool(asked)) for at, option, asked in saved["moves"]]
        if checked(saved["first"], int) not in (0, 1) or any(move.choice < 0 for move in moves):
            raise ValueError
        terms = Terms(decks, RULE_SETS[start["rules"]], policy, checked(start["seed"], int), saved["first"])
        position = checked(saved["position"], str) or "none"
    except (LookupError, TypeError, ValueError):
        raise CannotResume(tr("its decks or moves are damaged")) from None
    try:
        return Duel(terms, moves, ask_always, position)
    except Diverged:
        same = build_of(start) == this_build()
        why = tr("its decks or moves are damaged") if same else tr("this build plays its cards in another way")
        raise CannotResume(why) from None

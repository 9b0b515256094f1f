"""A saved game: its log so far, whose first event also has the decks as printed, the moves and the build.

So it needs no catalog or deck file, and a build that would play it otherwise can still tell it.
"""

from collections.abc import Callable, Sequence
from importlib import metadata
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.errors import FcbError
from fcbtool.fingerprint import fingerprint
from fcbtool.lab.analysis.lists import checked, listed, unlisted
from fcbtool.lab.analysis.record import Deal
from fcbtool.lab.running.log import Event, line
from fcbtool.language import tr
from fcbtool.watch.boards import ONLOOKER
from fcbtool.watch.duel import Duel, Move, Terms, position

_FORMAT: Final = 1


class CannotResume(FcbError):
    """Its message is the reason."""


def this_build() -> str:
    """The compiled and pure builds of one source play alike, so they have one name."""
    return f"fcb {metadata.version('fcbtool')} ({fingerprint('abilities', 'cards', 'cardtext', 'engine')})"


def saved_text(duel: Duel) -> str:
    deal = duel.terms.deal
    saved = {
        "format": _FORMAT,
        "build": this_build(),
        "first": deal.first,
        "position": position(duel.game),
        "moves": duel.moves,
        "decks": [listed(deck) for deck in deal.decks],
    }
    return "".join(map(line, [duel.events[0] | {"saved": saved}, *duel.events[1:]]))


def is_saved(start: Event) -> bool:
    return bool(start.get("saved"))


def build_of(start: Event) -> str:
    return str(start["saved"].get("build"))


def policies_of(start: Event) -> list[str | None]:
    """None for a person."""
    return [None if policy is None else str(policy) for policy in start.get("policies") or [None, None]]


def viewer_of(events: Sequence[Event]) -> int | None:
    """Whose sight a game is told by. Both hands are open, except in a saved game that may yet go on."""
    if not is_saved(events[0]) or events[-1]["event"] == "end":
        return None
    a, b = policies_of(events[0])
    return 0 if b else 1 if a else ONLOOKER


def deal_of(start: Event, decks: Sequence[Deck], first: object) -> Deal:
    """Damage raises `LookupError`, `TypeError` or `ValueError`."""
    if checked(first, int) not in (0, 1):
        raise ValueError
    seed, number = checked(start["seed"], int), checked(start.get("number", 0), int)
    return Deal(decks, RULE_SETS[start["rules"]], seed, number, 1 if first else 0)


def opened(start: Event, read: Callable[[Card], Card]) -> tuple[Terms, list[Move]]:
    """`read` gives a printed card its abilities. The moves are as this build numbers its options."""
    saved = start["saved"]
    try:
        if saved["format"] != _FORMAT:
            raise CannotResume(tr("it is in a newer format"))
        deal = deal_of(start, unlisted(saved["decks"], read), saved["first"])
        moves = [Move(checked(at, int), checked(option, str), bool(asked)) for at, option, asked in saved["moves"]]
        if any(move.choice < 0 for move in moves):
            raise ValueError
        reached = checked(saved["position"], str)
    except (LookupError, TypeError, ValueError):
        raise CannotResume(tr("its decks or moves are damaged")) from None
    if (same := _same_moves(deal, moves, reached)) is None:
        ours = build_of(start) == this_build()
        why = tr("its decks or moves are damaged") if ours else tr("this build plays its cards in another way")
        raise CannotResume(why)
    a, b = policies_of(start)
    return Terms(deal, b or a, 1 if a and not b else 0, start.get("practice")), same


def _same_moves(deal: Deal, moves: Sequence[Move], reached: str) -> list[Move] | None:
    """None if they are not those of the game as it is played now."""
    game, same = deal.game(), []
    for move in moves:
        offered = [] if game.over else [repr(option) for option in game.decision.options]
        if move.option not in offered:
            return None
        kept = offered[move.choice : move.choice + 1] == [move.option]
        same.append(move if kept else move._replace(choice=offered.index(move.option)))
        game.choose(same[-1].choice)
    return same if position(game) == reached else None

"""A saved game: its log so far, whose first event also has the decks as printed, the moves and the build.

So it needs no catalog or deck file, and a build that would play it otherwise can still tell it.
"""

import dataclasses
from collections.abc import Callable
from importlib import metadata
from typing import Any, Final

from fcbtool.cards.card import CARD_TYPES, Card, Deck
from fcbtool.cards.rulesets import RULE_SETS
from fcbtool.errors import FcbError
from fcbtool.fingerprint import fingerprint
from fcbtool.lab.running.log import Event, line
from fcbtool.language import tr
from fcbtool.watch.duel import Diverged, Duel, Move, Terms

_FORMAT: Final = 1
_MOST_CARDS: Final = 10_000
_WORDS: Final = ("name", "type", "text", "source")
_LISTS: Final = ("worlds", "attributes", "numbers", "aliases")
_STATS: Final = ("level", "power", "atk", "defense")
_PILES: Final = ("cards", "more_buddies", "extra_flags", "lost_deck")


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
        "decks": [_packed(deck) for deck in terms.decks],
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
        decks = [_unpacked(deck, read) for deck in saved["decks"]]
        moves = [Move(_checked(at, int), _checked(option, str), bool(asked)) for at, option, asked in saved["moves"]]
        if len(decks) != 2 or _checked(saved["first"], int) not in (0, 1) or any(move.choice < 0 for move in moves):
            raise ValueError
        terms = Terms(decks, RULE_SETS[start["rules"]], policy, _checked(start["seed"], int), saved["first"])
        position = _checked(saved["position"], str) or "none"
    except (LookupError, TypeError, ValueError):
        raise CannotResume(tr("its decks or moves are damaged")) from None
    try:
        return Duel(terms, moves, ask_always, position)
    except Diverged:
        same = build_of(start) == this_build()
        why = tr("its decks or moves are damaged") if same else tr("this build plays its cards in another way")
        raise CannotResume(why) from None


def _packed(deck: Deck) -> dict[str, object]:
    """Each different card once, and the piles as places in that list."""
    piles = {pile: getattr(deck, pile) for pile in _PILES} | {"flag": [deck.flag], "buddy": deck.buddies[:1]}
    printed = {pile: [dataclasses.replace(card, abilities=()) for card in cards] for pile, cards in piles.items()}
    different = list(dict.fromkeys(card for cards in printed.values() for card in cards))
    return {
        "name": deck.name,
        "printed": [{key: getattr(card, key) for key in (*_WORDS, *_LISTS, *_STATS)} for card in different],
        **{pile: [different.index(card) for card in cards] for pile, cards in printed.items()},
    }


def _unpacked(packed: Any, read: Callable[[Card], Card]) -> Deck:
    if sum(len(packed[pile]) for pile in (*_PILES, "printed")) > _MOST_CARDS:
        raise ValueError
    cards = [read(_card(printed)) for printed in packed["printed"]]
    piles = {pile: tuple(cards[at] for at in packed[pile]) for pile in _PILES}
    flag, buddy = cards[packed["flag"][0]], next((cards[at] for at in packed["buddy"]), None)
    return Deck(_checked(packed["name"], str), flag, buddy, **piles)


def _card(printed: Any) -> Card:
    if printed["type"] not in CARD_TYPES:
        raise ValueError
    fields: dict[str, Any] = {key: _checked(printed[key], str) for key in _WORDS}
    fields |= {key: tuple(_checked(word, str) for word in printed[key]) for key in _LISTS}
    fields |= {key: None if printed[key] is None else _checked(printed[key], int) for key in _STATS}
    return Card(**fields)


def _checked(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value

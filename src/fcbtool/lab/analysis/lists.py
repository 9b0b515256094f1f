"""A deck as logs and saved games hold it: as printed and in order, so that it can be dealt again with no catalog."""

from collections.abc import Callable
from typing import Any, Final

from fcbtool.cards.card import CARD_TYPES, Card, Deck

_MOST_CARDS: Final = 10_000
_WORDS: Final = ("name", "type", "text", "source")
_LISTS: Final = ("worlds", "attributes", "numbers", "aliases")
_STATS: Final = ("level", "power", "atk", "defense")
_KEYS: Final = (*_WORDS, *_LISTS, *_STATS)
_PILES: Final = ("cards", "more_buddies", "extra_flags", "lost_deck")


def listed(deck: Deck) -> dict[str, object]:
    """Each different card once, and the piles as places in that list."""
    piles = {pile: getattr(deck, pile) for pile in _PILES} | {"flag": [deck.flag], "buddy": deck.buddies[:1]}
    different: dict[tuple[object, ...], int] = {}
    places = {
        pile: [different.setdefault(tuple([getattr(card, key) for key in _KEYS]), len(different)) for card in cards]
        for pile, cards in piles.items()
    }
    printed = [
        {key: list(value) if isinstance(value, tuple) else value for key, value in zip(_KEYS, card, strict=True)}
        for card in different
    ]
    return {"name": deck.name, "printed": printed, **places}


def unlisted(lists: Any, read: Callable[[Card], Card]) -> list[Deck]:
    """Both decks. `read` gives a card its abilities. Damage raises `LookupError`, `TypeError` or `ValueError`."""
    first, second = checked(lists, list)
    return [_deck(first, read), _deck(second, read)]


def _deck(packed: Any, read: Callable[[Card], Card]) -> Deck:
    if sum(len(packed[pile]) for pile in (*_PILES, "printed")) > _MOST_CARDS:
        raise ValueError
    cards = [read(_card(printed)) for printed in packed["printed"]]
    piles = {pile: tuple(cards[at] for at in packed[pile]) for pile in _PILES}
    flag, buddy = cards[packed["flag"][0]], next((cards[at] for at in packed["buddy"]), None)
    return Deck(checked(packed["name"], str), flag, buddy, **piles)


def _card(printed: Any) -> Card:
    if printed["type"] not in CARD_TYPES:
        raise ValueError
    fields: dict[str, Any] = {key: checked(printed[key], str) for key in _WORDS}
    fields |= {key: tuple(checked(word, str) for word in printed[key]) for key in _LISTS}
    fields |= {key: None if printed[key] is None else checked(printed[key], int) for key in _STATS}
    return Card(**fields)


def checked(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value

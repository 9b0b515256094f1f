"""Which stored card, if any, each card of a list is."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from rapidfuzz import fuzz

from fcbtool.cards.card import Card
from fcbtool.cards.names import fold, name_key
from fcbtool.catalog.importing.entry import COMMUNITY, MINE, OFFICIAL, PRINTED, STARTER, Entry
from fcbtool.catalog.public.printings import near_keys, respelled, same_card
from fcbtool.catalog.public.twins import twins


def differing(old: Card, new: Card, fields: Iterable[str] = PRINTED) -> list[str]:
    return [field for field in fields if getattr(old, field) != getattr(new, field)]


def pair(incoming: Sequence[Entry], stored: Sequence[Entry]) -> dict[int, int]:
    """From places in `incoming` to places in `stored`. The surest signs go first, and a card is paired only once."""
    pairs: dict[int, int] = {}
    source = incoming[0].card.source if incoming else MINE
    other = {OFFICIAL: COMMUNITY, COMMUNITY: OFFICIAL}.get(source)
    # What only the other public list has had is paired by rules of its own, last.
    foreign = {at: old.card for at, old in enumerate(stored) if other in old.lists and source not in old.lists}
    taken = set(foreign)

    def round(keys: Callable[[Card], Iterable[Hashable]], fits: Callable[[Entry, Entry], bool]) -> None:
        if len(pairs) == len(incoming):
            return
        index = defaultdict(list)
        for at, old in enumerate(stored):
            for key in keys(old.card) if at not in taken else ():
                index[key].append(at)
        for place, new in enumerate(incoming if index else ()):
            if place not in pairs:
                candidates = (at for key in keys(new.card) for at in index.get(key, ())[:50] if at not in taken)
                if (found := next((at for at in candidates if fits(stored[at], new)), None)) is not None:
                    pairs[place] = found
                    taken.add(found)

    round(lambda card: [(name, number) for name in _names(card) for number in _numbers(card)], lambda old, new: True)
    round(lambda card: [tuple(getattr(card, field) for field in PRINTED)], lambda old, new: True)
    round(lambda card: [fold(card.name)], _alike)
    round(_names, _alike)
    round(lambda card: [fold(card.name)], _namesake)
    round(lambda card: [name_key(card.name)], _namesake)
    round(_numbers, _renamed)
    if source == MINE:
        return pairs
    round(near_keys, lambda old, new: source in old.lists and _is_public(old) and respelled(old.card, new.card))
    left = {place: new.card for place, new in enumerate(incoming) if place not in pairs}
    if source == OFFICIAL:
        return pairs | {place: at for at, place in twins(left, foreign).items()}
    round(_names, lambda old, new: source in old.lists and OFFICIAL in old.lists)
    return pairs | twins(foreign, {place: card for place, card in left.items() if place not in pairs})


def _names(card: Card) -> list[str]:
    return [name_key(name) for name in (card.name, *card.aliases)]


def _numbers(card: Card) -> list[str]:
    return [fold(number) for number in card.numbers]


def _is_public(entry: Entry) -> bool:
    return entry.card.source not in (MINE, STARTER)


def _alike(old: Entry, new: Entry) -> bool:
    """Two cards that only share a nickname are not one."""
    named = name_key(new.card.name) in _names(old.card) or name_key(old.card.name) in _names(new.card)
    return named and old.card.type == new.card.type and same_card(old.card, new.card)


def _namesake(old: Entry, new: Entry) -> bool:
    """Public printings with numbers of their own may be another card of that name; otherwise a name is one card."""
    if not (_is_public(old) and _is_public(new)) or same_card(old.card, new.card):
        return True
    overlap = not old.card.worlds or bool(set(old.card.worlds) & set(new.card.worlds))
    return overlap and old.card.type == new.card.type and not (old.card.numbers and new.card.numbers)


def _renamed(old: Entry, new: Entry) -> bool:
    """Two designers may both number a card 001, so a number alone is not enough."""
    if new.card.source != MINE:
        return new.card.source in old.lists
    rest = differing(old.card, new.card, (field for field in PRINTED[1:] if field not in new.unstated))
    similar = fuzz.ratio(fold(old.card.name), fold(new.card.name)) >= 85
    return old.card.type == new.card.type and (similar or (not rest and bool(old.card.text or old.card.power)))

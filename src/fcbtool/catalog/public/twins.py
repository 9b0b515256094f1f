"""The official list and the community's are separate translations: which of their cards are one, and what it says."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace

from rapidfuzz import fuzz

from fcbtool.cards.card import Card
from fcbtool.cards.eras import era_of_set, sets_of
from fcbtool.cards.names import attribute_key, fold, name_key
from fcbtool.catalog.importing.entry import CUT, MINE, STATS, Entry, joined
from fcbtool.catalog.public.printings import is_whole, likeness, near_keys, respelled, same_card, wording

_RIVALS = 60  # no real list has more cards of one type and stats in a set


def twins(official: Mapping[int, Card], community: Mapping[int, Card]) -> dict[int, int]:
    """From `community` to `official`. The likest go first, so it does not matter which list came first.

    Two cards wrongly taken for one would play wrongly, whereas one card taken for two is only listed twice.
    """
    pairs: dict[int, int] = {}
    if not (official and community):
        return pairs
    for keys, fits in ((_name_keys, _namesakes), (_body_keys, _translated)):
        taken = set(pairs.values())
        index = defaultdict(list)
        for at, card in official.items():
            for key in keys(card) if at not in taken else ():
                index[key].append(at)
        found = [
            (-_name_likeness(official[at], card) - likeness(official[at], card), card.name, place, at)
            for place, card in community.items()
            if place not in pairs
            for at in {at for key in keys(card) for at in index.get(key, ())[:_RIVALS]}
            if fits(official[at], card)
        ]
        for _, _, place, at in sorted(found):
            if place not in pairs and at not in taken:
                pairs[place] = at
                taken.add(at)
    return pairs


def _name_keys(card: Card) -> Iterator[Hashable]:
    return map(name_key, (card.name, *card.aliases))


def _body_keys(card: Card) -> Iterator[Hashable]:
    body = (card.type, card.level, card.power, card.atk, card.defense)
    yield from near_keys(card)
    yield from ((card.type, name) for name in _sets(card))
    yield body, _attributes(card), _figures(card.text)


def _sets(card: Card) -> set[str]:
    """Without promos. The official list writes a set that was sold inside another as D-BT02A-SS02."""
    found = set()
    for name in sets_of(card):
        series, *parts = name.split("-")
        found |= {f"{series}-{part}" for part in parts} or {name}
    return {name for name in found if era_of_set(name) and "PR" not in name}


def _attributes(card: Card) -> frozenset[str]:
    return frozenset(map(attribute_key, card.attributes))


def _figures(text: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\d+", wording(re.sub(r'"[^"\n]*"', "", text)))))


def _name_likeness(one: Card, other: Card) -> float:
    first, second = (" ".join(re.findall(r"\w+", fold(card.name))) for card in (one, other))
    return max(fuzz.ratio(first, second), fuzz.token_sort_ratio(first, second))


def _comparable(one: Card, other: Card) -> bool:
    return bool(wording(one.text) and wording(other.text))


def _share_a_world(official: Card, community: Card) -> bool:
    """The community list files a card of no world under Generic."""
    return not official.worlds or community.worlds == ("Generic",) or bool({*official.worlds} & {*community.worlds})


def _namesakes(official: Card, community: Card) -> bool:
    if "Flag" in (official.type, community.type):
        return official.type == community.type
    spelled_alike = fold(community.name) in map(fold, (official.name, *official.aliases))
    shared = bool(_sets(official) & _sets(community))
    if not (spelled_alike or shared) and _comparable(official, community) and likeness(official, community) < 55:
        return False  # only punctuation tells some cards apart
    return same_card(official, community) or (
        official.type == community.type and (shared or _share_a_world(official, community))
    )


def _translated(official: Card, community: Card) -> bool:
    """Whether two names are one card's. It takes less where both lists put the card in one set."""
    slips = sum(getattr(official, stat) != getattr(community, stat) for stat in STATS)
    if official.type != community.type or official.type == "Flag" or slips > 1:
        return False
    if not _share_a_world(official, community):
        return False
    names = _name_likeness(official, community)
    shared = bool(_sets(official) & _sets(community))
    if not _comparable(official, community):
        return shared and not slips and names >= 70 and _attributes(official) == _attributes(community)
    texts = likeness(official, community)
    if shared and names >= 85 and texts >= (85 if slips else 65):
        return True
    if slips or _attributes(official) != _attributes(community):
        return False
    if respelled(official, community):
        return True
    if is_whole(official.text) and _figures(official.text) != _figures(community.text):
        return False
    telling = min(len(wording(card.text)) for card in (official, community)) >= 40
    if shared:
        return texts >= 80 and (telling or names >= 55)
    first, second = sorted((name_key(official.name), name_key(community.name)), key=len)
    if _sets(community) or not telling or second.startswith(first) or second.endswith(first):
        return False  # a remake, or a reprint under a new name, is another card to the copy limit
    return texts >= 87 and names >= (90 if _sets(official) else 45)


def filled(best: Entry, other: Entry) -> Entry:
    """`best`, with what it has cut off or missing taken from `other`, and the names, numbers and sets of both."""
    card, spare = best.card, other.card
    blank = card.text == CUT and card.type in ("Monster", "Item")  # its own text is unknown, and may be none
    if (not card.text or not is_whole(card.text)) and is_whole(spare.text) and (spare.text or blank):
        whole = replace(card, text=spare.text.replace(f'"{spare.name}"', f'"{card.name}"'))
        card = card if _plays_better(card, whole) else whole
    if card.type != "Flag":
        # Generic would open it to every flag, and is also where the community list files cards of no world.
        worlds = card.worlds or (spare.worlds if spare.worlds != ("Generic",) else ())
        card = replace(card, worlds=worlds, attributes=card.attributes or spare.attributes)
    return with_labels(replace(best, card=card), best, other)


def _plays_better(cut: Card, whole: Card) -> bool:
    """We have our own words for some texts that are cut off, and another list's may be words that we cannot read."""
    from fcbtool.cardtext.rewordings import reworded
    from fcbtool.catalog.storage.trees import with_abilities

    if all(printed == wording for printed, wording in reworded(cut)):
        return False
    return with_abilities(cut).support == "full" != with_abilities(whole).support


def with_labels(entry: Entry, *both: Entry) -> Entry:
    """With the numbers, other names, sets and lists of them all."""
    cards = [one.card for one in both]
    names = joined(*(card.aliases for card in cards))
    if entry.card.source != MINE:
        names = joined(names, tuple(card.name for card in cards if fold(card.name) != fold(entry.card.name)))
    card = replace(
        entry.card,
        numbers=joined(*(card.numbers for card in cards)),
        aliases=tuple(name for name in names if name != entry.card.name),
        sets=joined(*(card.sets for card in cards)),
        likely_era=next((card.likely_era for card in cards if card.likely_era), ""),
    )
    return replace(entry, card=card, lists=joined(*(one.lists for one in both)))

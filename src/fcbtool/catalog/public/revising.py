"""Giving stored public cards the corrections that came after their import."""

from collections.abc import Mapping

from fcbtool.cards.names import name_key
from fcbtool.catalog.importing.entry import COMMUNITY, MINE, OFFICIAL, STATS, Entry
from fcbtool.catalog.public import community, printings
from fcbtool.catalog.public.corrections import correct_community, correct_official
from fcbtool.catalog.public.quotes import Quotes
from fcbtool.catalog.public.twins import filled, twins


def revised(stored: Mapping[int, Entry], edited_too: bool) -> dict[int, Entry]:
    """By id. A card that has become part of another is left out.

    With `edited_too`, a card that the user has edited gains the stats and type that still stand as wrongly listed.
    """
    official, fans = ({id: e for id, e in stored.items() if e.card.source == name} for name in (OFFICIAL, COMMUNITY))
    rest = {id: entry for id, entry in stored.items() if id not in official and id not in fans}
    official = dict(zip(official, correct_official(list(official.values()), [], None), strict=True))
    fans = _one_of_each_flag(dict(zip(fans, community.mend(list(fans.values()), []), strict=True)))
    quotes = Quotes([entry.card for entry in (*official.values(), *fans.values())])
    fans = {id: entry.but(text=quotes.mend(entry.card)) for id, entry in fans.items()}
    official, fans = ({id: community.without_lost_level(e) for id, e in part.items()} for part in (official, fans))
    # A flag that both lists have may yet have art variants under other names.
    open_to = {id: e.card for id, e in official.items() if COMMUNITY not in e.lists or e.card.type == "Flag"}
    for id, twin in twins(open_to, {id: entry.card for id, entry in fans.items()}).items():
        official[twin] = filled(official[twin], fans.pop(id))
    if edited_too:
        rest |= {id: _restated(entry) for id, entry in rest.items() if entry.card.source == MINE and entry.lists}
    return rest | official | fans


def _one_of_each_flag(entries: dict[int, Entry]) -> dict[int, Entry]:
    flags: dict[str, list[int]] = {}
    for id, entry in entries.items():
        if entry.card.type == "Flag":
            flags.setdefault(name_key(entry.card.name), []).append(id)
    for first, *others in flags.values():
        entries[first] = printings.one_card([entries[first], *map(entries.pop, others)], [])
    return entries


def _restated(entry: Entry) -> Entry:
    if OFFICIAL in entry.lists:
        (right,) = correct_official([entry], [], None)
    else:
        (right,) = correct_community([entry], [])
    return entry.but(**{field: getattr(right.card, field) for field in ("type", *STATS, "doubts")})

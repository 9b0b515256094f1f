"""The era of a card with no set code. The community list is in order of release, so its neighbours tell."""

import statistics
from collections.abc import Sequence

from fcbtool.cards.card import Card
from fcbtool.cards.eras import ERAS, printed_era
from fcbtool.cards.names import attribute_key
from fcbtool.catalog.importing.entry import Entry
from fcbtool.catalog.public.corrections import known_faults

_EACH_SIDE = 3  # dated rows that outvote a reprint or a late addition
_FEWEST_DATED = 100
_IN_ORDER = 0.9  # the share of dated rows that must agree with their neighbours


def dated(entries: Sequence[Entry]) -> list[Entry]:
    """An era runs until the next begins. A short list, or one that has been sorted otherwise, dates nothing."""
    marks = {
        attribute_key(name): era for era, names in known_faults("community")["era-marks"].items() for name in names
    }
    known = {at: rank for at, entry in enumerate(entries) if (rank := _rank(entry.card, marks)) is not None}
    ranks = list(known.values())
    voted = {
        at: statistics.median_high(ranks[max(0, nth - _EACH_SIDE) : nth + _EACH_SIDE + 1])
        for nth, at in enumerate(known)
    }
    if len(known) < _FEWEST_DATED or sum(voted[at] == known[at] for at in known) < _IN_ORDER * len(known):
        return list(entries)
    result, running = [], None
    for at, entry in enumerate(entries):
        running, card = voted.get(at, running), entry.card
        # Flags are printed again and again, so a row's place says nothing of the first time.
        if running is not None and card.type != "Flag" and not card.likely_era:
            printed = printed_era(card)
            # A code from after the row's time is a slip: SSD01, of the last era, stands for XSS01.
            if printed is None or ERAS.index(printed) > running:
                entry = entry.but(likely_era=ERAS[running if printed else known.get(at, running)])
        result.append(entry)
    return result


def _rank(card: Card, marks: dict[str, str]) -> int | None:
    signs = [printed_era(card), *(marks.get(attribute_key(one)) for one in card.attributes)]
    return next((rank for rank, era in enumerate(ERAS) if era in signs and card.type != "Flag"), None)

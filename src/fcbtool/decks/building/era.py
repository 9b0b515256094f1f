"""A real deck's era, the cards that are no newer, and opponents generated from those of that era."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.eras import ERAS, Era, era_of, sets_of
from fcbtool.cards.flags import may_start
from fcbtool.cards.rulesets import COPY_LIMIT
from fcbtool.cardtext.reading import PUBLIC
from fcbtool.decks.building.generate import candidates, generate
from fcbtool.decks.leaders import is_own_world, title_of
from fcbtool.errors import FcbError

OPPONENTS: Final = 6
_FEWEST_KINDS: Final = 16  # of a world's own cards, or the deck would be whatever there is


def _earliest_era(card: Card) -> Era | None:
    """A plain promo bears no date, and many were first put in a set in the next series."""
    era = era_of(card)
    return ERAS[max(ERAS.index(era) - 1, 0)] if era and "PR" in sets_of(card) else era


def era_of_cards(cards: Iterable[Card]) -> Era | None:
    """The newest era of which there are more than a few of these real cards, since a card may be misdated."""
    copies = Counter(_earliest_era(card) for card in cards if card.type != "Flag")
    held = [era for era in ERAS if copies[era]]
    return ([era for era in held if copies[era] > COPY_LIMIT] or held)[-1] if held else None


def no_newer_than(cards: Sequence[Card], era: Era) -> tuple[list[Card], str | None]:
    """The cards of this era and before, and what to tell the user of those that may be newer.

    Home-made cards are of no era and stay. A real card of unknown era stays only if nothing can be newer.
    """
    if era == ERAS[-1]:
        return list(cards), None
    allowed = ERAS[: ERAS.index(era) + 1]
    real = [(card, era_of(card) or (None if card.source in PUBLIC else era)) for card in cards]
    unknown = sum(of is None for _, of in real)
    note = (
        f"Left out, since their era is unknown: {unknown:,} of the real cards. To see them: fcb card search era:unknown"
    )
    return [card for card, of in real if of in allowed], note if unknown else None


def era_opponents(era: Era | None, real: Sequence[Card]) -> list[Deck]:
    """A deck for each of the worlds that have the most cards in that era, or with None in all."""
    flags = [card for card in real if card.type == "Flag"]
    pool = [card for card in real if card.type != "Flag" and era in (None, era_of(card))]
    supplies: dict[tuple[str, ...], tuple[int, Card]] = {}
    for flag in sorted(flags, key=lambda flag: (flag.support != "full", len(flag.name), flag.name)):
        if may_start(flag) and not title_of(flag) and flag.worlds and flag.worlds not in supplies:
            own = [card for card in candidates(flag, pool) if is_own_world(flag, card)]
            supplies[flag.worlds] = len(own), flag
    decks: list[Deck] = []
    for kinds, flag in sorted(supplies.values(), key=lambda pair: -pair[0]):
        if kinds >= _FEWEST_KINDS and len(decks) < OPPONENTS:
            deck = generate(flag, [*pool, *flags])
            decks.append(replace(deck, name=f"{flag.name} ({era or 'all eras'})"))
    if not decks:
        raise FcbError(f"The catalog has too few real cards of the era {era or 'asked for'}. Run: fcb card fetch")
    return decks

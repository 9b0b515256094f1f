"""Opponents for a real deck, generated from the real cards of its own era."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from fcbtool.cards.card import Card, Deck
from fcbtool.cards.eras import ERAS, Era, era_of
from fcbtool.cards.flags import may_start
from fcbtool.cards.rulesets import COPY_LIMIT
from fcbtool.decks.building.generate import candidates, generate
from fcbtool.decks.leaders import is_own_world, title_of
from fcbtool.errors import FcbError

OPPONENTS: Final = 6
_FEWEST_KINDS: Final = 16  # of a world's own cards, or the deck would be whatever there is


def dated(card: Card) -> Era | None:
    """The community list gives no set for most of its last cards, and for few of the others."""
    return era_of(card) or (None if card.numbers or card.sets else ERAS[-1])


def era_of_cards(cards: Iterable[Card]) -> Era | None:
    """The newest era of which there are more than a few of these real cards, since a card may be misdated."""
    cards = [card for card in cards if card.type != "Flag"]
    copies = Counter(map(era_of, cards))
    if copies[ERAS[-2]] <= COPY_LIMIT:  # or its undated cards are as likely from the end of that era
        copies = Counter(map(dated, cards))
    held = [era for era in ERAS if copies[era]]
    return ([era for era in held if copies[era] > COPY_LIMIT] or held)[-1] if held else None


def era_opponents(era: Era | None, real: Sequence[Card]) -> list[Deck]:
    """A deck for each of the worlds that have the most cards in that era, or with None in all."""
    flags = [card for card in real if card.type == "Flag"]
    pool = [card for card in real if card.type != "Flag" and era in (None, dated(card))]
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

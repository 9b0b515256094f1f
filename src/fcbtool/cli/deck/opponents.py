"""`--against era`, and telling a real deck that it meets only invented ones."""

import hashlib
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fcbtool.cli.common import note, open_catalog, warn
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.cards.card import Card, Deck
    from fcbtool.cards.eras import Era


def is_era(argument: str) -> bool:
    """`era`, or `era:x` for one by name. A file of that name comes first."""
    return re.fullmatch(r"era(?::[a-z -]+)?", argument, re.I) is not None and not os.path.isfile(argument)


def era_decks(argument: str, own: Sequence[str], cards: "Sequence[Card]" = ()) -> list[str]:
    """Files of opponents from the era of the `own` decks and these cards. They are kept, for `replay` and to read."""
    from fcbtool.decks.building.era import era_opponents
    from fcbtool.decks.files.shelf import new_path
    from fcbtool.decks.files.writing import list_of, render
    from fcbtool.files import data_folder, write_atomically
    from fcbtool.loading import lookup_in

    catalog = open_catalog()
    if not (real := catalog.search("source:official or source:community")):
        raise FcbError("--against era needs the real cards, and the catalog has none. Run: fcb card fetch")
    era = era_named(argument.partition(":")[2]) or _era_of(own, cards)
    decks = era_opponents(era, real)
    texts = [render(list_of(deck, lookup_in(catalog))) for deck in decks]
    # Other cards give other decks, and must not change those that an earlier result names.
    folder = data_folder() / "opponents" / f"{era or 'all'}-{hashlib.sha256(''.join(texts).encode()).hexdigest()[:8]}"
    paths = [folder / new_path(deck.flag.name).name for deck in decks]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FcbError(f"The opponents cannot be kept in {folder}: {error.strerror}. Name decks instead.") from None
    for path, text in zip(paths, texts, strict=True):
        write_atomically(path, text)
    whose = f"the era {era}" if era else "all eras, since yours are of none"
    note(f"The {len(decks)} opponents are generated from the real cards of {whose}. They are in {folder}")
    return [str(path) for path in paths]


def era_named(typed: str) -> "Era | None":
    from fcbtool.cards.eras import ERAS
    from fcbtool.cards.names import name_key

    era = next((era for era in ERAS if name_key(era) == name_key(typed)), None)
    if typed and era is None:
        raise FcbError(f"There is no era {typed}. Use one of {', '.join(ERAS)}.")
    return era


def _era_of(own: Sequence[str], cards: "Sequence[Card]") -> "Era | None":
    from fcbtool.cli.deck.loading import lookup_in, read_lists
    from fcbtool.decks.building.era import era_of_cards
    from fcbtool.decks.decklist import cards_of

    if "-" in own:
        raise FcbError("With a deck on standard input, name its era, as in --against era:first")
    held = [card for deck in read_lists(own, lookup_in(open_catalog())) for card in cards_of(deck.played)]
    return era_of_cards(filter(_is_real, [*held, *cards]))


def _is_real(card: "Card") -> bool:
    from fcbtool.catalog.importing.entry import COMMUNITY, OFFICIAL

    return card.source in (OFFICIAL, COMMUNITY)


def tell_of_starters(own: "Sequence[Deck]", against: Sequence[str]) -> None:
    from fcbtool.decks.files.shelf import is_starter

    real = [deck.name for deck in own if 2 * sum(map(_is_real, deck.cards)) > len(deck.cards)]
    if real and against and all(map(is_starter, against)):
        warn(
            f"{real[0]} is of real cards, and meets only starter decks, which are invented. "
            "For opponents from its own era, give --against era."
        )

"""`--pool` and `--limits`: the cards that a command may use."""

import contextlib
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli.common import note, warn
from fcbtool.cli.deck.loading import lookup_in, read_lists
from fcbtool.cli.deck.opponents import era_named
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.cards.card import Card, Deck
    from fcbtool.cards.eras import Era
    from fcbtool.catalog.store import Catalog
    from fcbtool.decks.building.pool import Pool
    from fcbtool.decks.lookup import Lookup
    from fcbtool.decks.validation.legality import Restriction

_WARNINGS_SHOWN = 20

PoolOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="QUERY|DECK",
        help="Cards to choose from: a search, or a deck or list of the cards that you own. Repeat it to join several. "
        "By default all that the flag can use.",
    ),
]
LimitsOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="A restricted list, as CSV with the columns card,copies,flag.")
]


def read_limits(path: str | None, lookup: "Lookup") -> "list[Restriction]":
    from fcbtool.decks.files.restrictions import read_restrictions

    if path is None:
        return []
    restricted, warnings = read_restrictions(path, lookup)
    _warn_of(warnings, path)
    return restricted


def read_pool(arguments: Sequence[str] | None, catalog: "Catalog") -> "Pool":
    """It also has no copy of every other flag, since flags tell which cards are a collaboration's."""
    from fcbtool.decks.building.pool import Pool

    pool, lookup = Pool(), lookup_in(catalog)
    if not arguments:
        pool.add(catalog.search("support:full or type:flag"))
    for argument in arguments or ():
        if _is_deck(argument, catalog):
            for listed in read_lists([argument], lookup):
                _warn_of(pool.add_list(listed, lookup), listed.source)
        elif found := catalog.search(argument):
            pool.add(found)
        else:
            warn(f"No card matches {argument}.")
    if not pool.cards and (hint := catalog.fetch_hint()):
        note(hint)
    pool.add(lookup.flags(), 0)
    return pool


def within_era(pool: "Sequence[Card]", asked: str | None, deck: "Deck") -> "tuple[Sequence[Card], Era | None]":
    """The cards that are no newer than `--era`, by default the deck's, and that era. The deck's own cards all stay.

    The invented starter cards are of no era, so they go too, unless the deck has some.
    """
    from fcbtool.catalog.importing.entry import STARTER
    from fcbtool.decks.building.era import era_of_cards, no_newer_than
    from fcbtool.decks.validation.legality import all_cards

    if asked is not None and asked.strip().lower() == "all":
        return pool, None
    held = all_cards(deck)
    if not (era := era_named(asked) if asked else era_of_cards(held)):
        return pool, None
    invented = any(card.source == STARTER for card in held)
    names = {card.name for card in held}
    own = [card for card in pool if card.type == "Flag" or card.name in names]
    others = [card for card in pool if card.type != "Flag" and card.name not in names]
    kept, left_out = no_newer_than([card for card in others if invented or card.source != STARTER], era)
    if left_out:
        note(left_out)
    return [*own, *kept], era


def is_search(argument: str) -> bool:
    """Whether it has a term such as `set:TD01`, and is no file."""
    return not os.path.exists(argument) and re.search(r"(?:^|[\s(-])[A-Za-z]{3,}[:<>=]", argument) is not None


def _is_deck(argument: str, catalog: "Catalog") -> bool:
    from fcbtool.decks.files import shelf

    if argument == "-" or os.path.isfile(argument):
        return True
    if is_search(argument):
        return False
    with contextlib.suppress(FcbError):
        paths = shelf.expand([argument])
        if re.fullmatch(r"[\w -]+", argument) and catalog.search(argument):
            note(f"--pool {argument} is taken as {' and '.join(paths[:3])}. To search, write name:{argument}")
        return True
    if argument.lower().endswith(shelf.ENDINGS):
        raise FcbError(f"--pool {argument}: there is no such file. Check the path, or give a search.")
    return False


def _warn_of(warnings: list[str], source: str) -> None:
    for warning in warnings[:_WARNINGS_SHOWN]:
        warn(warning)
    if more := warnings[_WARNINGS_SHOWN:]:
        warn(f"{source} has {len(more)} more lines like these.")

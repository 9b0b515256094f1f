"""`card explain` and `card coverage`."""

import enum
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common
from fcbtool.cli.card.find import typed_name
from fcbtool.cli.common import (
    Printer,
)
from fcbtool.cli.deck.loading import (
    lookup_in,
    read_lists,
)
from fcbtool.cli.options import (
    NameArgument,
    QueryArgument,
    deck_option,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.abilities.tree import Ability
    from fcbtool.cards.card import Card
    from fcbtool.cardtext.absent import Absent
    from fcbtool.cardtext.loose.advice import Advice
    from fcbtool.catalog.store import Catalog


class Grouping(enum.StrEnum):
    phrase = "phrase"
    card = "card"
    world = "world"
    set = "set"
    deck = "deck"
    absent = "absent"


def explain(
    name: NameArgument,
    *,
    printer: Printer,
) -> None:
    """Show each ability of a card beside what the engine will do with it. A keyword gets its rule."""
    from fcbtool.cli.card import text_views as views

    catalog = common.open_catalog()
    if catalog.find(typed_name(name)) is None and _explain_word(typed_name(name), printer):
        return
    card = catalog.get(typed_name(name))
    absent = _absent([card], catalog)
    advice = [_advice(card, ability) for ability in card.abilities]
    abilities = [views.ability_json(ability, card, own) for ability, own in zip(card.abilities, advice, strict=True)]
    data = {"name": card.name, "support": card.support, "abilities": abilities, "absent": list(map(asdict, absent))}
    rows = [{"name": card.name} | ability for ability in abilities]
    printer.show(views.explanation(card, absent, advice), data, rows, ("name", *views.ABILITY_KEYS))


def _explain_word(words: str, printer: Printer) -> bool:
    from fcbtool.cli.learn.glossary import show_terms
    from fcbtool.decks.files.shelf import choose_rules
    from fcbtool.learn import glossary

    if term := glossary.exact(words):
        common.note(f"No card has that name, so this is from `fcb rules {term.name.lower()}`.")
        show_terms([term], choose_rules(None), printer)
    return term is not None


def _advice(card: "Card", ability: "Ability") -> "Advice | None":
    """The grammar is loaded only for a card that needs it."""
    if ability.problem is None:
        return None
    from fcbtool.cardtext.loose.advice import advise

    return advise(card, ability)


def _absent(cards: "list[Card]", catalog: "Catalog") -> "list[Absent]":
    """Every card's abilities are loaded only if some name is printed on none, since a text may give it."""
    from fcbtool.cardtext.absent import absent

    return absent(cards, (row.entry().card for row in catalog.rows())) and absent(cards, catalog.all())


def coverage(
    query: QueryArgument = None,
    deck: Annotated[
        list[str] | None, deck_option("--deck", "Only the cards of this deck or folder of decks; may be repeated.")
    ] = None,
    by: Annotated[
        Grouping | None,
        typer.Option(case_sensitive=False, help="What the table lists: by default phrases, or decks with --deck."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="At most this many phrases or cards; 0 is all. A table shows 15."),
    ] = None,
    *,
    printer: Printer,
) -> None:
    """Count the cards that the engine plays in full, and rank the phrases that block the rest."""
    from fcbtool.cardtext.coverage import coverage as measure
    from fcbtool.cli.card import text_views as views

    if by is Grouping.deck and not deck:
        raise FcbError("--by deck needs decks. Give --deck with a deck or a folder of decks.")
    catalog = common.open_catalog()
    decks = _cards_by_deck(deck, query or [], catalog) if deck else {}
    cards = [card for listed in decks.values() for card in listed] if deck else catalog.search(query or [])
    cards = list({(card.name, card.text): card for card in cards}.values())
    found = measure(cards, decks, _absent(cards, catalog))
    grouping = (by or (Grouping.deck if deck else Grouping.phrase)).value
    most = printer.limit(limit, views.TABLE_ROWS)
    rows, columns = views.coverage_rows(found, grouping, most)
    printer.show(views.coverage(found, grouping, most), views.coverage_json(found, most), rows, columns)
    if not cards:
        common.note(f"No cards found. {catalog.fetch_hint()}".rstrip())


def _cards_by_deck(arguments: list[str], query: list[str], catalog: "Catalog") -> "dict[str, list[Card]]":
    """Illegal decks count too: their cards are as readable as any."""

    wanted = catalog.matcher(query)
    decks: dict[str, list[Card]] = {}
    for listed in read_lists(arguments, lookup_in(catalog)):
        entries = listed.section("flag", "buddy", "main")
        if unknown := list(dict.fromkeys(entry.typed for entry in entries if entry.card is None)):
            common.warn(f"{listed.source}: not in the catalog, so not counted: {'; '.join(unknown)}")
        name = listed.source if listed.name in decks else listed.name
        decks[name] = [entry.card for entry in entries if entry.card and wanted(entry.card)]
    return decks

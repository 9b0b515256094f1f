"""`fcb card sheet`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fcbtool.cli import common, outputs
from fcbtool.cli.card.find import nothing_found
from fcbtool.cli.deck.loading import lookup_in, read_lists
from fcbtool.cli.options import QueryArgument, deck_option
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.catalog.store import Catalog
    from fcbtool.reports.sheet import Stack


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="The page to write.")],
    query: QueryArgument = None,
    deck: Annotated[str | None, deck_option("--deck", "This deck's cards, each as often as it is held.")] = None,
    copies: Annotated[int | None, typer.Option(min=1, metavar="N", help="Print each card this many times.")] = None,
    official: Annotated[
        bool, typer.Option("--official", help="Show your own cards' text in official wording.")
    ] = False,
) -> None:
    """Write cards as one web page, to read or to print nine to a page."""
    from fcbtool.cardtext.loose import official_text
    from fcbtool.reports.faces import LEGIBLE, face_of
    from fcbtool.reports.html import by_type
    from fcbtool.reports.page import counted
    from fcbtool.reports.sheet import Stack, render_sheet

    if file.suffix.lower() not in outputs.PAGE.endings and not file.exists():
        raise FcbError(f"{file} is not the name of a web page. Give the file first: fcb card sheet cards.html QUERY")
    page = outputs.claim(file, outputs.PAGE)
    catalog = common.open_catalog()
    if deck is None:
        title = " ".join(query or ["All cards"])
        stacks = [Stack(card) for card in sorted(catalog.search(query or []), key=by_type)]
    else:
        title, stacks = _of_deck(deck, query or [], catalog)
    if not stacks:
        common.note(f"{'No cards found.' if deck else nothing_found(catalog, query or [])} Nothing was written.")
        return
    if official:
        stacks = [stack._replace(card=replace(stack.card, text=official_text(stack.card))) for stack in stacks]
    stacks = [stack._replace(copies=copies or stack.copies) for stack in stacks]
    page.write(render_sheet(title, stacks), counted(sum(stack.copies for stack in stacks), "card"))
    if small := dict.fromkeys(stack.card.name for stack in stacks if face_of(stack.card).text_size < LEGIBLE):
        common.warn(f"The text is so long that it will be hard to read in print: {'; '.join(small)}")


def _of_deck(argument: str, query: list[str], catalog: "Catalog") -> "tuple[str, list[Stack]]":
    """An illegal deck can be printed too."""
    from fcbtool.decks.decklist import TITLES
    from fcbtool.reports.html import by_type
    from fcbtool.reports.sheet import Stack

    (listed,) = read_lists([argument], lookup_in(catalog), folders=False)
    entries = listed.section(*(section for section in TITLES if section != "maybe"))
    if unknown := dict.fromkeys(entry.typed for entry in entries if entry.card is None):
        common.warn(f"{listed.source}: not in the catalog, so left out: {'; '.join(unknown)}")
    wanted, sections = catalog.matcher(query), list(TITLES)
    held = [(entry, entry.card) for entry in entries if entry.card and wanted(entry.card)]
    held.sort(key=lambda pair: (sections.index(pair[0].section), by_type(pair[1])))
    return listed.name, [
        Stack(card, entry.count, "Buddy" if entry.marked else "" if entry.section == "main" else TITLES[entry.section])
        for entry, card in held
    ]

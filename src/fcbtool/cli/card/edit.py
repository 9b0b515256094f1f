"""`card add`, `card edit` and `card remove`."""

import dataclasses
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fcbtool.cli import common
from fcbtool.cli.common import (
    Printer,
    PrinterWithoutCsv,
)
from fcbtool.cli.options import (
    card_argument,
)
from fcbtool.errors import FcbError

if TYPE_CHECKING:
    from fcbtool.catalog.editing import Edited

_TYPES = "Flag, Monster, Spell, Item, Impact or Impact Monster."


def _many(*names: str, help: str = "") -> Any:
    return typer.Option(*names, metavar="VALUE", help=f"{help} May be repeated.".strip())


def _number(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="N", help=help)


@dataclasses.dataclass
class Fields:
    """Named after the columns of our own layout."""

    world: Annotated[list[str] | None, _many()] = None
    attributes: Annotated[list[str] | None, _many("--attribute", "--attributes")] = None
    level: Annotated[str | None, _number("--level", "--size", help="A monster's level, normally 0 to 3.")] = None
    power: Annotated[str | None, _number(help="What its attack compares with DEF.")] = None
    atk: Annotated[str | None, _number("--atk", "--critical", help="The damage that it deals.")] = None
    defense: Annotated[str | None, _number("--defense", "--def", help="The power that destroys it.")] = None
    gauge: Annotated[str | None, _number(help="Its cost in gauge.")] = None
    life: Annotated[str | None, _number(help="Its cost in life.")] = None
    cost: Annotated[str | None, typer.Option(metavar="WORDS", help="Its cost, as in '1 gauge and 2 life'.")] = None
    text: Annotated[list[str] | None, _many(help="An ability, as on English cards.")] = None
    number: Annotated[list[str] | None, _many(help="A card number.")] = None
    aliases: Annotated[list[str] | None, _many("--alias", "--aliases", help="Another name.")] = None
    column: Annotated[list[str] | None, _many(help="A column of your own, which is not played, as in Rarity=RR.")] = (
        None
    )

    def extras(self) -> dict[str, str]:
        pairs = [column.partition("=") for column in self.column or ()]
        if bad := next((pair for pair in pairs if not (pair[0].strip() and pair[1])), None):
            raise FcbError(f"--column takes NAME=VALUE, as in Rarity=RR, and not '{''.join(bad)}'.")
        return {header: cell for header, _, cell in pairs}

    def cells(self, name: str | None, type: str | None) -> dict[str, str]:
        """Those that were given."""
        fields = {"name": name, "type": type} | vars(self) | {"column": None}
        given = {key: value for key, value in fields.items() if value is not None}
        cells = {key: "\n".join(value) if isinstance(value, list) else value for key, value in given.items()}
        # No shell makes a line break easy to type.
        return {key: cell.replace("\\n", "\n") if key == "text" else cell for key, cell in cells.items()}


def add(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new card's name.")],
    type: Annotated[str, typer.Option("--type", help=_TYPES)],
    *,
    fields: Fields,
    printer: PrinterWithoutCsv,
) -> None:
    """Add a card of your own, and see how the engine reads it."""
    from fcbtool.catalog.editing import add_card

    _print(add_card(common.open_catalog(), fields.cells(name, type), fields.extras()), printer, "Added")


def edit(
    card: Annotated[str, card_argument("NAME", "A name or number.")],
    name: Annotated[str | None, typer.Option("--name", help="A new name.")] = None,
    type: Annotated[str | None, typer.Option("--type", help=_TYPES)] = None,
    *,
    fields: Fields,
    printer: PrinterWithoutCsv,
) -> None:
    """Change any card, and see how the engine reads it.

    Each option replaces that field, and an empty value clears it. The card is yours from then on: no import overwrites
    it unasked.
    """
    from fcbtool.catalog.editing import edit_card

    if not (given := fields.cells(name, type)) and not fields.column:
        raise FcbError("Say what to change, as in: fcb card edit NAME --power 5000")
    edited = edit_card(common.open_catalog(), card, given, fields.extras())
    _print(edited, printer, "Changed" if edited.changes else "Nothing to change in")


def remove(
    names: Annotated[list[str], card_argument("NAME", "Names or numbers.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before removing a card of your own.")] = False,
    *,
    printer: PrinterWithoutCsv,
) -> None:
    """Remove cards from the catalog."""
    from fcbtool.catalog.editing import remove_cards
    from fcbtool.cli.card.views import card_json
    from fcbtool.reports.page import Page, sentences

    catalog = common.open_catalog()
    names = [" ".join(names)] if catalog.rows_named(" ".join(names)) else names
    own = [card.name for card in map(catalog.get, names) if card.source == "mine"]
    if own and not yes and sys.stdin.isatty() and not typer.confirm(f"Remove your own {', '.join(own)}?", err=True):
        common.note("Nothing was removed.")
        return
    removed = remove_cards(catalog, names)
    printer.show(Page(blocks=[sentences(*(f"Removed {card.name}." for card in removed))]), map(card_json, removed))


def _print(edited: "Edited", printer: Printer, verb: str) -> None:
    from fcbtool.cli.card import views
    from fcbtool.reports.page import Listing, Page

    card = edited.card
    for warning in edited.warnings:
        common.warn(f"{card.name}: {warning}{'' if warning.endswith('?') else '.'}")
    abilities = views.readings(card)
    told = Listing([("", f"{verb} {card.name}."), *views.change_lines(edited.changes)])
    page = Page(blocks=[told, dataclasses.replace(card, abilities=()), Listing(list(views.reading_lines(abilities)))])
    changes = list(map(dataclasses.asdict, edited.changes))
    printer.show(page, views.card_json(card) | {"abilities": abilities, "changes": changes})
